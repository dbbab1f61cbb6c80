"""Lays out the text and images of custom cards from their templates."""
