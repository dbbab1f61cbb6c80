"""Exports a game as images, print service files, a Tabletop Simulator object or a release zip."""
