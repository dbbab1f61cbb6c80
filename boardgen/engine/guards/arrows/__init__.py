"""Arrow mode, in which guards move deterministically by the arrows printed on the board."""
