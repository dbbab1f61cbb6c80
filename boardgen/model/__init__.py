"""Frozen dataclasses and tables that every other stage reads."""
