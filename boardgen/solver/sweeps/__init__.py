"""Breadth-first searches that advance all possible player positions at once, as bitsets."""
