"""The readers that convert each section of a spec to model objects."""
