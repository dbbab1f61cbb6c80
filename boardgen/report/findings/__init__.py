"""Converts playtest results into findings, which are messages for the designer."""
