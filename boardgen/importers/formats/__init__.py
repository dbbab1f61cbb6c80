"""One reader for each input file format. Each returns a `Diagram` or a `TileMap`."""
