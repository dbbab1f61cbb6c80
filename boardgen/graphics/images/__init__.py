"""Loads raster and SVG images, and converts them to bitmaps for printing."""
