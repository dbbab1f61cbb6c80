"""Measures a mission's difficulty by simulation, and tunes the player's lives to meet a target."""

from typing import NamedTuple

from boardgen.design.difficulty_band import measure_deviation
from boardgen.model.edits import update_rules
from boardgen.model.mission import Difficulty, Mission
from boardgen.simulation.difficulty import DIFFICULTY_RANGES, compute_difficulty_score, play_with_arrows

_INITIAL_GAME_COUNT = 40
_INITIAL_TOLERANCE = 0.04  # the largest initial error that justifies more games
_SCORE_MARGIN = 0.025  # so that a playtest with more games stays within the score range
_WIN_RATE_MARGIN = 0.06
_MAX_LIVES = 4
_GAMES_PER_WORK_UNIT = 0.6  # pairs of games that take as long as one noiseless solve
DEFAULT_LIVES: dict[Difficulty, int] = {"easy": 3, "normal": 2, "hard": 1}


class DifficultyTarget(NamedTuple):
    level: Difficulty
    score_range: tuple[float, float]
    game_count: int = 250  # per model player, for the final measurement


class Evaluation(NamedTuple):
    mission: Mission
    difficulty: float
    error: float  # the distance from the target range
    are_win_rates_within_limits: bool  # neither trivial nor nearly unwinnable
    is_confirmed: bool  # measured with the target's full game count
    work_units: int


def make_difficulty_target(level: Difficulty) -> DifficultyTarget:
    low, high = DIFFICULTY_RANGES[level]
    return DifficultyTarget(level, (low + _SCORE_MARGIN, high - _SCORE_MARGIN))


def evaluate_difficulty(mission: Mission, target: DifficultyTarget, game_count: int) -> Evaluation:
    careless, careful = play_with_arrows(mission, game_count)
    difficulty = compute_difficulty_score((careless, careful))
    deviation = measure_deviation(careless.win_rate, careful.win_rate, target.score_range, _WIN_RATE_MARGIN)
    are_win_rates_within_limits = not (deviation.careless_rate_excess or deviation.careful_rate_deficit)
    work = round((game_count + 60) / _GAMES_PER_WORK_UNIT)
    return Evaluation(
        mission, difficulty, sum(deviation), are_win_rates_within_limits, game_count == target.game_count, work
    )


def tune_lives(mission: Mission, target: DifficultyTarget, can_set_lives: bool) -> Evaluation:
    """Hill-climb the number of lives toward `target`. Lives do not affect unseen wins."""
    best_evaluation = evaluate_difficulty(mission, target, _INITIAL_GAME_COUNT)
    work_units = best_evaluation.work_units
    step = 1 if best_evaluation.difficulty > max(target.score_range[1], 0.3) else -1
    while (
        can_set_lives
        and best_evaluation.error > _INITIAL_TOLERANCE / 2
        and 1 <= (lives := best_evaluation.mission.rules.lives + step) <= _MAX_LIVES
    ):
        candidate = evaluate_difficulty(update_rules(mission, lives=lives), target, _INITIAL_GAME_COUNT)
        work_units += candidate.work_units
        if candidate.error >= best_evaluation.error:
            break
        best_evaluation = candidate
    if best_evaluation.error <= _INITIAL_TOLERANCE:
        best_evaluation = evaluate_difficulty(best_evaluation.mission, target, target.game_count)
        work_units += best_evaluation.work_units
    return best_evaluation._replace(work_units=work_units)
