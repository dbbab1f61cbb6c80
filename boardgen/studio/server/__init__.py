"""The studio's HTTP server, its session and its worker processes."""
