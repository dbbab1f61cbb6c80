"""Generates the map of a building: its floor plan, its names and its node positions."""
