"""The reader for hex maps from the Tiled map editor."""
