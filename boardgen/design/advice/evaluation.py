"""Solves and simulates a candidate game, and measures its distance from the objective."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.design.advice.changes import Candidate, Change
from boardgen.design.caching_solver import CachingSolver
from boardgen.design.difficulty_band import measure_deviation
from boardgen.diagnostics.errors import SpecError
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.model.mission import Difficulty
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import AnyLevel, build_arrow_level, build_card_level
from boardgen.simulation.balance import Balance, count_min_moves, play_both_players
from boardgen.simulation.coverage import compute_arrow_coverage, estimate_card_coverage
from boardgen.simulation.difficulty import DIFFICULTY_RANGES, classify_balance
from boardgen.simulation.game_series import play_series
from boardgen.simulation.players import CarelessPlayer
from boardgen.solver.metrics.mission_metrics import compute_mission_metrics
from boardgen.solver.solve import find_unseen_win

CONFIRMATION_GAME_COUNT = 300  # for the statistics that are reported with the advice
_TRIAL_GAME_COUNT = 50
_SCREENING_GAME_COUNT = 30
# Margins for the sampling error of a short trial.
_RATE_MARGIN = 0.1
_SCORE_MARGIN = 0.04
_MIN_IMPROVEMENT = 0.05
_NO_WIN_PENALTY = 10  # for a game with no unseen win
_NO_DETOUR_PENALTY = 0.3


@dataclass(frozen=True, eq=False)
class Advice:
    candidate: Candidate
    balance: Balance
    is_dull: bool = False  # set by `Evaluator.confirm_advice`

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.candidate.changes


def lacks_unseen_win(balance: Balance) -> bool:
    return balance.verdict == "no-way" or bool(balance.search_result and not balance.search_result.winning_moves)


@dataclass(frozen=True)
class Objective:
    """Requires the verdict "sound", and the difficulty `target` if that is not None."""

    target: Difficulty | None

    def is_met_by(self, balance: Balance) -> bool:
        if balance.verdict != "sound" or lacks_unseen_win(balance):
            return False
        return self.target in (None, classify_balance(balance))

    def compute_excess_ease(self, careless_rate: float, careful_rate: float) -> float:
        """Return the win rates' deviation from the objective: positive if too easy, negative if too hard."""
        low, high = DIFFICULTY_RANGES[self.target] if self.target else (0, 1)
        score_range = low + _SCORE_MARGIN if low else 0, high - _SCORE_MARGIN if high < 1 else 1
        deviation = measure_deviation(careless_rate, careful_rate, score_range, _RATE_MARGIN)
        return max(deviation.careless_rate_excess, deviation.below_min_score) or -max(
            deviation.careful_rate_deficit, deviation.above_max_score
        )

    def needs_harder_game(self, balance: Balance) -> bool:
        excess = self.compute_excess_ease(balance.careless_series.win_rate, balance.careful_series.win_rate)
        return excess > 0 or (not excess and balance.detour_rounds == 0)

    def compute_loss(self, balance: Balance) -> float:
        """Return the distance from the objective, which is 0 if it is met with a margin."""
        if lacks_unseen_win(balance):
            return _NO_WIN_PENALTY
        rate_loss = abs(self.compute_excess_ease(balance.careless_series.win_rate, balance.careful_series.win_rate))
        return rate_loss + (_NO_DETOUR_PENALTY if balance.detour_rounds == 0 else 0)

    def is_improvement(self, before: Balance, after: Balance) -> bool:
        return self.compute_loss(after) <= self.compute_loss(before) - _MIN_IMPROVEMENT

    def get_sort_key(self, advice: Advice) -> tuple[float, float]:
        return self.compute_loss(advice.balance), advice.candidate.cost


class Evaluator:
    """Evaluates candidate versions of one map in one play mode, and caches their shared data."""

    def __init__(self, layout: MapLayout, play_mode: str, seed: int) -> None:
        self.layout = layout
        self.play_mode = play_mode
        self._seed = seed
        self.solver = CachingSolver()

    def has_unseen_win(self, candidate: Candidate) -> bool:
        return bool(self.solver.find_unseen_win(candidate.mission).winning_moves)

    def _build_level(self, game: Game) -> AnyLevel:
        """Return the level of `game`. Raise SpecError if the spec's explicit deck ranges are invalid for it."""
        decks = build_guard_decks(game)
        if self.play_mode == "arrows":
            return build_arrow_level(game.mission, compute_routing(game.mission))
        return build_card_level(game.mission, compute_routing(game.mission), decks, self.layout.exit_directions)

    def estimate_careless_win_rate(self, candidate: Candidate) -> float | None:
        """Return the win rate over a few games, or None if `candidate` cannot be built."""
        try:
            level = self._build_level(candidate.game)
        except SpecError:
            return None
        return play_series(level, CarelessPlayer(level), _SCREENING_GAME_COUNT, self._seed).win_rate

    def _evaluate_candidate(self, candidate: Candidate, game_count: int) -> Advice:
        mission = candidate.mission
        level = self._build_level(candidate.game)
        if self.play_mode == "arrows":
            coverage, _ = compute_arrow_coverage(mission, self.solver.get_visibility(mission))
        else:
            coverage = estimate_card_coverage(level, self._seed)
        search_result = self.solver.find_unseen_win(mission) if self.play_mode == "arrows" else None
        series = play_both_players(level, coverage, game_count, self._seed)
        return Advice(candidate, Balance(search_result, count_min_moves(mission), *series))

    def evaluate_candidates(self, candidates: Iterable[Candidate]) -> list[Advice]:
        results = []
        for candidate in candidates:
            try:
                results.append(self._evaluate_candidate(candidate, _TRIAL_GAME_COUNT))
            except SpecError:
                continue
        return results

    def breaks_arrow_mode(self, advice: Advice) -> bool:
        """Return whether `advice` is for card mode, and leaves the mission's arrow mode unbalanced."""
        if self.play_mode == "arrows" or not advice.candidate.mission.has_arrow_mode:
            return False
        arrow_advice = Evaluator(self.layout, "arrows", self._seed).confirm_advice(advice)
        return not Objective(None).is_met_by(arrow_advice.balance)

    def confirm_advice(self, advice: Advice) -> Advice:
        """Return `advice` with the statistics that a playtest of the changed spec would give."""
        candidate = advice.candidate
        balance = self._evaluate_candidate(candidate, CONFIRMATION_GAME_COUNT).balance
        search_result = balance.search_result
        if not search_result:
            return Advice(candidate, balance)
        if not search_result.is_complete:
            search_result = find_unseen_win(candidate.mission)
        metrics = compute_mission_metrics(
            candidate.mission, search_result, self.solver.get_visibility(candidate.mission)
        )
        return Advice(
            candidate, replace(balance, search_result=search_result), bool(metrics and metrics.dullness_reasons)
        )
