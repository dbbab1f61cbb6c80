"""The careless and careful model players. Neither knows the order of a deck."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from boardgen.engine import create_initial_state, get_legal_moves
from boardgen.engine.mechanic import CACHE_SIZE, Move, Moves
from boardgen.engine.state import State, clear_round_flags
from boardgen.model.mission import Mission
from boardgen.routing.level_compiler import AnyLevel, ArrowLevel
from boardgen.routing.mission_queries import get_camera_view, is_camera_active
from boardgen.solver.planner import SEEN_COST, Planner
from boardgen.solver.player_graph import DistanceTable, EntryCosts, PlayerGraph

IDLE_PROBABILITY = 0.2  # that a careless player stays still
MISTAKE_PROBABILITY = 0.05  # that a careful player makes a careless move
LOOKAHEAD_ROUNDS = 6  # of a careful player, with arrows
_MAX_EXPANSIONS = 80
_STALL_ROUNDS = 6  # without progress, after which the progress weight increases
_WEIGHT_GROWTH_FACTOR = 1.5
_MAX_WEIGHT_INCREASES = 6
SCORE_TOLERANCE = 1e-9  # scores that differ by less are equal
CAMERA_COST_FACTOR = 3  # the cost of a camera alert, relative to a guard's sighting
_MIN_SPARE_ROUNDS = 4  # before the round limit; with fewer, a careful player stops waiting


class DistanceHeuristic:
    """Estimates the cost from a state to a win. `penalties` adds a cost to some nodes."""

    def __init__(self, level: AnyLevel, penalties: EntryCosts = lambda _: {}) -> None:
        self._player_graph = PlayerGraph(level.mission)
        self._distances = DistanceTable(self._player_graph, penalties)

    def get_costs_by_node(self, state: State) -> Mapping[str, float]:
        """Return the remaining cost from each node, for the inventory in `state`."""
        return self._distances.get_distances(self._player_graph.get_inventory(state))

    def get_remaining_cost(self, state: State) -> float:
        return self.get_costs_by_node(state)[str(state.player)]


def _compute_exposure_penalties(
    mission: Mission, coverage: Mapping[str, float], items: frozenset[str]
) -> dict[str, float]:
    """Return each node's expected cost of being seen by a guard or by an active camera."""
    penalties = {node: SEEN_COST * fraction for node, fraction in coverage.items()}
    for camera in mission.map.cameras:
        if is_camera_active(camera, items):
            for step in range(len(camera.watched_nodes_by_step)):
                for node in get_camera_view(mission, camera, step):
                    penalties[node] += CAMERA_COST_FACTOR * SEEN_COST / len(camera.watched_nodes_by_step)
    return penalties


def select_best_moves(scores: Iterable[tuple[float, Move]]) -> list[Move]:
    scored_moves = list(scores)
    threshold = min([score for score, _ in scored_moves]) + SCORE_TOLERANCE
    best_entries = [entry for entry in scored_moves if entry[0] <= threshold]
    if len(best_entries) > 1:
        best_entries.sort(key=lambda entry: (entry[0], str(entry[1])))
    return [move for _, move in best_entries]


def break_tie(best_moves: list[Move], rng: random.Random) -> Move:
    return best_moves[0] if len(best_moves) == 1 else rng.choice(best_moves)


class CarelessPlayer:
    """Follows a shortest path, sometimes stays still at random, and ignores the guards."""

    name = "careless"

    def __init__(self, level: AnyLevel) -> None:
        self.level = level
        self.heuristic = DistanceHeuristic(level)
        self._initial_state = create_initial_state(level)
        self._get_shortest_moves = lru_cache(CACHE_SIZE)(self._find_shortest_moves)

    def start_game(self) -> None:
        """Reset any per-game state."""

    def choose_move(self, state: State, rng: random.Random) -> Move:
        current_node = str(state.player)
        if rng.random() < IDLE_PROBABILITY:
            return current_node
        return break_tie(self._get_shortest_moves(current_node, state.items, state.goals, state.loot, state.flags), rng)

    def _find_shortest_moves(
        self, current_node: str, items: frozenset[str], goals: frozenset[str], has_loot: bool, flags: frozenset[str]
    ) -> list[Move]:
        state = self._initial_state._replace(player=current_node, items=items, goals=goals, loot=has_loot, flags=flags)
        distances = self.heuristic.get_costs_by_node(state)
        return select_best_moves(
            (distances[move], move) for move in get_legal_moves(self.level, state) if isinstance(move, str)
        )


class CarefulPlayer(CarelessPlayer, ABC):
    """Minimizes risk, sometimes makes a careless move, and accepts more risk when it is stalled."""

    name = "careful"

    def __init__(self, level: AnyLevel, coverage: Mapping[str, float]) -> None:
        super().__init__(level)
        self.risk_heuristic = DistanceHeuristic(level, partial(_compute_exposure_penalties, level.mission, coverage))
        self.start_game()

    def start_game(self) -> None:
        self._min_remaining_cost = math.inf
        self._stalled_rounds = 0

    def choose_move(self, state: State, rng: random.Random) -> Move:
        remaining_cost = self.risk_heuristic.get_remaining_cost(state)
        if remaining_cost < self._min_remaining_cost:
            self._min_remaining_cost = remaining_cost
            self._stalled_rounds = 0
        else:
            self._stalled_rounds += 1
        if rng.random() < MISTAKE_PROBABILITY:
            return super().choose_move(state, rng)
        increase_count = self._stalled_rounds // _STALL_ROUNDS
        round_limit = self.level.mission.round_limit
        if (
            round_limit
            and round_limit - state.round_count - self.heuristic.get_remaining_cost(state) < _MIN_SPARE_ROUNDS
        ):
            increase_count = _MAX_WEIGHT_INCREASES
        return self.choose_best_move(state, _WEIGHT_GROWTH_FACTOR ** min(_MAX_WEIGHT_INCREASES, increase_count), rng)

    @abstractmethod
    def choose_best_move(self, state: State, progress_weight: float, rng: random.Random) -> Move:
        """Return the best move, valuing one step toward a win at `progress_weight` rounds."""


class CarefulArrowPlayer(CarefulPlayer):
    def __init__(self, level: ArrowLevel, coverage: Mapping[str, float]) -> None:
        super().__init__(level, coverage)
        self.planner = Planner(level)
        self._get_plan = lru_cache(CACHE_SIZE)(self._compute_plan)

    def _compute_plan(self, state: State, progress_weight: float) -> Moves:
        get_remaining_cost = self.risk_heuristic.get_remaining_cost

        def estimate_cost(next_state: State) -> float:
            return progress_weight * get_remaining_cost(next_state)

        return self.planner.find_best_plan(state, estimate_cost, LOOKAHEAD_ROUNDS, _MAX_EXPANSIONS).moves

    def choose_best_move(self, state: State, progress_weight: float, rng: random.Random) -> Move:
        moves = self._get_plan(clear_round_flags(state), progress_weight)
        return moves[0] if moves else CarelessPlayer.choose_move(self, state, rng)
