"""Readers for the map: nodes, edges, hex grids, rooms and patrols."""
