"""Runs a playtest, and reports it as terminal text, JSON and HTML."""
