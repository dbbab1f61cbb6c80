"""XML parsing, JSON parsing and decompression, with size limits and located errors."""
