"""Internationalization: message lookup, gettext .po files and plural rules."""
