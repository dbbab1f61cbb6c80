"""Reads SVG files as a browser would, and renders them with resvg. External resources are not loaded."""
