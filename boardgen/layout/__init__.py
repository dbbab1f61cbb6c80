"""Board layout: computes the position, in millimetres, of every mark (a printed node, edge, arrow or label)."""
