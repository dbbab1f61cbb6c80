"""The bundled fonts, and font loading, fallback, shaping, measurement and subsetting."""
