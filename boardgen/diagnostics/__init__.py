"""Source locations, spec errors and warnings, and the limits on input size."""
