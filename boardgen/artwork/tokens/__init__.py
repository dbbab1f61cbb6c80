"""Draws standees, tokens, markers and tracks."""
