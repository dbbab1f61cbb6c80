"""Boxes, polylines and hex coordinates. Points are complex numbers, with y downward."""
