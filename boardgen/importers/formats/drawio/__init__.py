"""The reader for draw.io files."""
