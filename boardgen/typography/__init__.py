"""Typography: fonts, text shaping, markup parsing and line breaking."""
