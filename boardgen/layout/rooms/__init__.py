"""Computes a node board's floor plan: the region of each room, and the walls between them."""
