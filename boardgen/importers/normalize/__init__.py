"""Converts a `Diagram` or `TileMap` to the nodes, edges, rooms and patrols of a valid spec."""
