"""Placement of arrows, numbers and labels on a drawn graph, and collision handling."""
