"""An A* planner for the player's moves in arrow mode, where the guards are deterministic."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from boardgen.engine import apply_move, get_legal_moves
from boardgen.engine.mechanic import CACHE_SIZE, Move, Moves, Throw
from boardgen.engine.state import State, clear_round_flags
from boardgen.routing.level_compiler import ArrowLevel

# Penalties, measured in rounds.
SEEN_COST = 3
CATCH_COST = 30
COIN_COST = 0.5


@dataclass(frozen=True)
class Plan:
    moves: Moves  # empty if every plan loses
    is_win: bool
    is_truncated: bool = False


# (estimated cost, negated depth, insertion order, cost so far, state, moves). The first three fields are the priority.
type _HeapEntry = tuple[float, int, int, float, State, Moves]


class Planner:
    def __init__(self, level: ArrowLevel) -> None:
        self.level = level
        self._get_successors = lru_cache(CACHE_SIZE)(self._compute_successors)

    def _compute_successors(self, state: State) -> list[tuple[Move, State, float]]:
        """Return (move, next state, cost) for each move from `state` that does not lose."""
        successors = []
        for move in get_legal_moves(self.level, state):
            next_state, _ = apply_move(self.level, state, move)
            if next_state.outcome == "lost":
                continue
            cost: float = 1 + COIN_COST if isinstance(move, Throw) else 1
            if next_state.seen:
                cost += SEEN_COST
            if next_state.caught:
                cost += CATCH_COST
            if not next_state.outcome:
                next_state = clear_round_flags(next_state)
            successors.append((move, next_state, cost))
        return successors

    def find_best_plan(
        self, state: State, heuristic: Callable[[State], float], max_depth: float, max_expansions: int
    ) -> Plan:
        """Run A* from `state`, and return the best plan within `max_depth` rounds and `max_expansions`."""
        open_heap: list[_HeapEntry] = [(0, 0, 0, 0, clear_round_flags(state), ())]
        closed_set: set[tuple[State, int]] = set()
        insertion_index = 0
        while open_heap:
            _, negated_depth, _, path_cost, state, moves = heapq.heappop(open_heap)
            if state.outcome:
                return Plan(moves, is_win=True)
            depth = -negated_depth
            if depth >= max_depth or len(closed_set) >= max_expansions:
                return Plan(moves, is_win=False, is_truncated=True)
            # Without a depth limit, the depth at which a state is reached is irrelevant.
            key = (state, depth if max_depth < math.inf else 0)
            if key in closed_set:
                continue
            closed_set.add(key)
            for move, next_state, cost in self._get_successors(state):
                insertion_index += 1
                total_cost = path_cost + cost
                # A win is popped first.
                estimate = -math.inf if next_state.outcome else total_cost + heuristic(next_state)
                if estimate < math.inf:
                    heapq.heappush(
                        open_heap,
                        (estimate, negated_depth - 1, insertion_index, total_cost, next_state, (*moves, move)),
                    )
        return Plan((), is_win=False)
