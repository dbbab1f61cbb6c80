"""Top-view drawings of furniture, grouped by setting."""
