"""Map queries that guard movement needs: routing arrows, shortest paths, sight and junctions."""
