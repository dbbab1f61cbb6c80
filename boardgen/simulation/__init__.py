"""Simulated play: model players, seeded games, hints and difficulty measures."""
