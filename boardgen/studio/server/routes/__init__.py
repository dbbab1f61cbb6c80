"""The studio's HTTP route handlers and middleware."""
