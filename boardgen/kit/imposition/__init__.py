"""Arranges cards, board tiles, hexes and text blocks on sheets of paper."""
