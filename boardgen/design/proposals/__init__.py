"""Automatic generation of patrols for a map that has none."""
