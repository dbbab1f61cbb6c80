"""Places guards and mechanics on a map by simulated annealing."""
