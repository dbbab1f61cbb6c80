"""Suggests the next move to a human player in the middle of a game."""

import math
import random
from typing import NamedTuple, cast

from boardgen.engine import Move, State
from boardgen.engine.mechanic import Moves
from boardgen.engine.state import clear_round_flags
from boardgen.routing.level_compiler import AnyLevel, ArrowLevel
from boardgen.simulation.balance import make_careful_player
from boardgen.simulation.coverage import compute_arrow_coverage, estimate_card_coverage
from boardgen.simulation.players import DistanceHeuristic
from boardgen.solver.breadth_first import search_breadth_first
from boardgen.solver.planner import Planner
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import Solution
from boardgen.solver.visibility import VisibilityCache

_MAX_STATES = 20_000  # per search, which takes about a second


class Hint(NamedTuple):
    move: Move
    rounds_to_win: int | None = None  # including this round; None if no win is certain
    is_unseen: bool = False  # whether the player stays unseen until that win


def find_hint(level: AnyLevel, state: State, past_moves: Moves, solution: Solution | None) -> Hint:
    """Return a hint for `state`, the result of `past_moves`, without looking at the order of any deck."""
    mission = level.mission
    if level.play_mode == "cards":
        return _make_heuristic_hint(level, state, estimate_card_coverage(level, 0))
    arrow_level = cast(ArrowLevel, level)
    solution_moves = solution.moves if solution else ()
    winning_moves: Moves | None
    if solution_moves and solution_moves[: len(past_moves)] == past_moves:
        winning_moves = solution_moves[len(past_moves) :]
    else:
        winning_moves = search_breadth_first(
            arrow_level, _MAX_STATES, PlayerGraph(mission), clear_round_flags(state)
        ).winning_moves
    if winning_moves:
        return Hint(winning_moves[0], len(winning_moves), is_unseen=True)
    plan = Planner(arrow_level).find_best_plan(
        state, DistanceHeuristic(level).get_remaining_cost, math.inf, _MAX_STATES
    )
    if plan.is_win:
        return Hint(plan.moves[0], len(plan.moves))
    return _make_heuristic_hint(level, state, compute_arrow_coverage(mission, VisibilityCache(mission))[0])


def _make_heuristic_hint(level: AnyLevel, state: State, coverage: dict[str, float]) -> Hint:
    return Hint(make_careful_player(level, coverage).choose_best_move(state, 1, random.Random(0)))
