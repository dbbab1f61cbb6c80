"""Draws hex boards, and the card diagrams and tokens that are specific to them."""
