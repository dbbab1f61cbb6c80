"""Readers for the `automa:` section, and its validation against the map."""
