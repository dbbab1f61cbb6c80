"""Typesets the rulebook's text in columns, and draws its icons and figures."""
