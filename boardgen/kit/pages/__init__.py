"""Builds the sections of a kit: cover, rulebook, missions, pieces, solutions and others."""
