"""Measures a mission's difficulty for the model players, as a score and as easy, normal or hard."""

import math
from collections.abc import Iterable, Sequence
from statistics import mean

from boardgen.model.mission import Difficulty, Mission
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.simulation.balance import Balance, play_both_players
from boardgen.simulation.coverage import compute_arrow_coverage
from boardgen.simulation.game_series import Z_SCORE, GameSeries
from boardgen.solver.visibility import VisibilityCache

# The half-open range of scores for each difficulty.
DIFFICULTY_RANGES: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, 0.35),
    "normal": (0.35, 0.55),
    "hard": (0.55, 1),
}
_MIN_NOTICEABLE_DIFFERENCE = 0.03


def compute_difficulty_score(series: Iterable[GameSeries]) -> float:
    """Return the mean fraction of games that the careless and the careful player do not win."""
    return 1 - mean(player_series.win_rate for player_series in series)


def compare_difficulty(before: Sequence[GameSeries], after: Sequence[GameSeries]) -> int:
    """Return 1 if `after` is harder, -1 if it is easier, or 0 if the difference is insignificant."""
    difference = compute_difficulty_score(after) - compute_difficulty_score(before)
    margin_of_error = Z_SCORE * math.sqrt(_estimate_variance(before) + _estimate_variance(after))
    if abs(difference) < max(_MIN_NOTICEABLE_DIFFERENCE, margin_of_error):
        return 0
    return 1 if difference > 0 else -1


def _estimate_variance(series: Sequence[GameSeries]) -> float:
    """Return the score's variance, with two wins and two losses added as in Agresti-Coull."""
    total = 0.0
    for player_series in series:
        game_count = len(player_series.games) + 4
        rate = (player_series.count_outcome("won") + 2) / game_count
        total += rate * (1 - rate) / game_count
    return total / len(series) ** 2


def classify_difficulty(score: float) -> Difficulty:
    return next(
        (difficulty for difficulty, (_, upper_bound) in DIFFICULTY_RANGES.items() if score < upper_bound), "hard"
    )


def play_with_arrows(mission: Mission, game_count: int, seed: int = 0) -> tuple[GameSeries, GameSeries]:
    """Return the careless and the careful player's series with arrows, which need no layout."""
    coverage, _ = compute_arrow_coverage(mission, VisibilityCache(mission))
    return play_both_players(build_arrow_level(mission, compute_routing(mission)), coverage, game_count, seed)


def classify_balance(balance: Balance) -> Difficulty:
    return classify_difficulty(compute_difficulty_score((balance.careless_series, balance.careful_series)))
