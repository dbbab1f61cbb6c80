"""Measures how far the model players' win rates are from a range of difficulty scores."""

from typing import NamedTuple

from boardgen.simulation.balance import TOO_HARD_WIN_RATE, TRIVIAL_WIN_RATE


class Deviation(NamedTuple):
    """The amount by which each bound is violated, which is 0 if it holds."""

    below_min_score: float
    above_max_score: float
    careless_rate_excess: float
    careful_rate_deficit: float


def measure_deviation(
    careless_rate: float, careful_rate: float, score_range: tuple[float, float], win_rate_margin: float
) -> Deviation:
    """Return the deviation from `score_range`, and from win rate bounds tightened by `win_rate_margin`."""
    difficulty_score = 1 - (careless_rate + careful_rate) / 2
    return Deviation(
        max(0, score_range[0] - difficulty_score),
        max(0, difficulty_score - score_range[1]),
        max(0, careless_rate - TRIVIAL_WIN_RATE + win_rate_margin),
        max(0, TOO_HARD_WIN_RATE + win_rate_margin - careful_rate),
    )
