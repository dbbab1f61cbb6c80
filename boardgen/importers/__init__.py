"""Converts a diagram from another program to a spec. The entry point is `pipeline.import_file`."""
