"""Builds, typesets and draws the guard decks and the designer's custom decks."""
