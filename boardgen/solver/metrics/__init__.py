"""Measurements of a mission's solutions: distinct routes, slack, exposure and ablations."""
