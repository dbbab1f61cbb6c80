"""The reference search for an unseen win: breadth-first over every legal move."""

import math
from collections.abc import Mapping

from boardgen.engine import Move, State, apply_move, create_initial_state, get_legal_moves
from boardgen.engine.mechanic import Moves
from boardgen.engine.state import clear_round_flags
from boardgen.routing.level_compiler import ArrowLevel
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import SearchResult

type _ParentMap = dict[State, tuple[State, Move] | None]


def search_breadth_first(
    level: ArrowLevel, max_states: int, player_graph: PlayerGraph, start_state: State | None = None
) -> SearchResult:
    """Search up to `max_states` states from `start_state`, which defaults to the initial state."""
    start_state = start_state or create_initial_state(level)
    parent_by_state: _ParentMap = {start_state: None}
    frontier = [start_state]
    round_count = 0
    winning_state = None
    while frontier and not winning_state and len(parent_by_state) < max_states:
        frontier, winning_state = _expand_frontier(level, frontier, parent_by_state)
        round_count += 1

    def get_goal_distance(state: State) -> float:
        return player_graph.goal_distances.get_distances(player_graph.get_inventory(state))[str(state.player)]

    # `parent_by_state` is in discovery order, so the first minimum has a shortest path.
    closest_state = min(parent_by_state, key=get_goal_distance)
    reached_nodes = {state.player for state in parent_by_state}
    return SearchResult(
        start=str(start_state.player),
        winning_moves=_backtrack_moves(winning_state, parent_by_state) if winning_state else None,
        closest_moves=_backtrack_moves(closest_state, parent_by_state),
        goal_distance=int(get_goal_distance(closest_state)) if get_goal_distance(closest_state) < math.inf else None,
        reached_nodes=tuple(node for node in level.mission.map.nodes if node in reached_nodes),
        rounds_searched=round_count,
        is_complete=bool(winning_state) or not frontier,
    )


def _expand_frontier(
    level: ArrowLevel, frontier: list[State], parent_by_state: _ParentMap
) -> tuple[list[State], State | None]:
    """Return the new states that the player reaches unseen, and a winning state if there is one."""
    next_frontier: list[State] = []
    for state in frontier:
        for move in get_legal_moves(level, state):
            next_state, _ = apply_move(level, state, move)
            if next_state.outcome == "won":
                parent_by_state[next_state] = state, move
                return next_frontier, next_state
            if not next_state.seen and not next_state.outcome and clear_round_flags(next_state) not in parent_by_state:
                parent_by_state[clear_round_flags(next_state)] = state, move
                next_frontier.append(clear_round_flags(next_state))
    return next_frontier, None


def _backtrack_moves(final_state: State, parent_by_state: Mapping[State, tuple[State, Move] | None]) -> Moves:
    moves = []
    parent = parent_by_state[final_state]
    while parent:
        state, move = parent
        moves.append(move)
        parent = parent_by_state[state]
    return tuple(reversed(moves))
