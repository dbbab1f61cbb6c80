"""Readers for the cover, the table of contents and Markdown pages."""
