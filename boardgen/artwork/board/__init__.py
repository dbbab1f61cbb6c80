"""Draws node boards: nodes, edges, arrows, signs, the title and the legend."""
