"""Converts cards to drawings of their fronts and backs."""
