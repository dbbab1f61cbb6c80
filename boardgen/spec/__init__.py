"""Parses and validates a YAML or JSON spec into a `Game`, and edits a spec's text."""
