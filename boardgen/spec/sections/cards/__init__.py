"""Readers for custom decks: card tables, column roles, templates and backs."""
