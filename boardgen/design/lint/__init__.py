"""Checks that warn about a valid spec with a probable design mistake."""
