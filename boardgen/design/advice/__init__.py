"""Balance advice: searches for small changes to a spec, and evaluates them by simulation."""
