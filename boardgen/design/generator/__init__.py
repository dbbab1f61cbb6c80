"""Generates missions and campaigns from a seed. The entry point is `pipeline.generate_specs`."""
