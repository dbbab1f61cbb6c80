"""Parses YAML into a located tree, writes values as YAML, and edits a text without losing its formatting."""
