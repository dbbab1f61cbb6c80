"""The geometry and JSON of the canvas on which the designer draws a map."""
