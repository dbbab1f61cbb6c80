"""A mission's score: a star for winning, one for never being seen, and one for doing so within par."""

import math

_MIN_PAR_SLACK = 2  # rounds that par adds to the shortest unseen win
_PAR_SLACK_DIVISOR = 10  # par adds 1/10 of the rounds, if that is more


def compute_par_rounds(win_rounds: int, round_limit: int | None) -> int:
    """Return the par of a mission whose shortest known unseen win takes `win_rounds`."""
    par = win_rounds + max(_MIN_PAR_SLACK, math.ceil(win_rounds / _PAR_SLACK_DIVISOR))
    return min(par, round_limit or par)


def compute_stars(round_count: int, was_seen: bool, par: int | None) -> int:
    """Return the stars of a game that was won in round `round_count`."""
    if was_seen:
        return 1
    return 3 if par and round_count <= par else 2
