"""File access: atomic writes, text decoding, and resolution of names within allowed directories."""
