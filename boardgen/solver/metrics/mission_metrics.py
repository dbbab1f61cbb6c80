"""Metrics of how interesting a mission is, computed from its unseen wins."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.metrics.ablations import Ablation, iter_ablations
from boardgen.solver.metrics.distinct_routes import DistinctRoutes, find_distinct_routes
from boardgen.solver.metrics.win_graph import SearchState, WinGraph, build_win_graph
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import NodePath, SearchResult
from boardgen.solver.solve import QUICK_BUDGET, can_use_sweep, find_unseen_win
from boardgen.solver.visibility import VisibilityCache

MIN_ADDED_ROUNDS = 3  # guards that add fewer rounds make a mission dull
_ABLATION_BUDGET = 12_000  # number of searches times number of nodes
_SEARCH_BUDGET = 6 * QUICK_BUDGET
_NOISE_COST_FACTOR = 12  # relative to a search without noise


class AblationResult(NamedTuple):
    """The effect of removing one element from the mission."""

    ablation: Ablation
    round_count: int | None  # of the shortest unseen win without the element
    is_significant: bool | None  # None if unknown
    is_required: bool = False  # whether no win exists without the element, even with no guards


class TimingWindow(NamedTuple):
    """A point in a win at which the player can wait `slack` more rounds and stay in the win graph."""

    round_index: int
    node: str
    slack: int


@dataclass(frozen=True)
class WinGraphMetrics:
    """The metrics that require the whole graph of near-shortest wins."""

    max_rounds: int  # of any win in the graph
    routes: DistinctRoutes
    path: NodePath  # the shortest win with the fewest retreats, then the fewest waits
    wait_nodes: tuple[str, ...]  # the node of each round spent waiting or throwing
    retreat_nodes: tuple[str, ...]  # the target of each move away from the win
    close_pass_nodes: tuple[str, ...]  # nodes next to a guard, minimized over shortest wins
    timing_windows: tuple[TimingWindow, ...]  # one before each move of `path`
    shortest_win_nodes: frozenset[str]
    near_shortest_win_nodes: frozenset[str]

    @property
    def tightest_windows(self) -> list[TimingWindow]:
        min_slack = min(window.slack for window in self.timing_windows)
        return [window for window in self.timing_windows if window.slack == min_slack]


@dataclass(frozen=True)
class MissionMetrics:
    round_count: int
    unguarded_round_count: int  # with no guards or cameras
    graph_metrics: WinGraphMetrics | None  # None if the win graph was too large
    ablation_results: tuple[AblationResult, ...]

    @property
    def added_rounds(self) -> int:
        return self.round_count - self.unguarded_round_count

    @property
    def obstacles(self) -> list[AblationResult]:
        """The elements that are or may be significant. A patrol counts once, not once for each guard."""
        return [
            result
            for result in self.ablation_results
            if result.is_significant is not False and not result.ablation.is_subelement
        ]

    @property
    def has_single_route(self) -> bool:
        return bool(
            self.graph_metrics and self.graph_metrics.routes.is_complete and len(self.graph_metrics.routes.paths) == 1
        )

    @property
    def dullness_reasons(self) -> list[str]:
        """The reasons that apply, out of "one trick" and "little to do"."""
        conditions = {
            "one trick": self.has_single_route and len(self.obstacles) < 2,
            "little to do": self.added_rounds < MIN_ADDED_ROUNDS and len(self.obstacles) < 2,
        }
        return [reason for reason, applies in conditions.items() if applies]


def compute_mission_metrics(
    mission: Mission, result: SearchResult, visibility: VisibilityCache
) -> MissionMetrics | None:
    """Return the metrics, or None unless `result` has a win that is proven shortest."""
    if not (result.winning_moves and result.is_complete and can_use_sweep(mission)):
        return None
    player_graph = PlayerGraph(mission)
    round_count = len(result.winning_moves)
    win_graph = build_win_graph(mission, player_graph, visibility, round_count)
    graph_metrics = _compute_graph_metrics(mission, player_graph, win_graph, round_count) if win_graph else None
    return MissionMetrics(
        round_count,
        int(player_graph.min_moves_to_win),
        graph_metrics,
        _run_ablations(mission, result, player_graph, visibility),
    )


def _run_ablations(
    mission: Mission, result: SearchResult, player_graph: PlayerGraph, visibility: VisibilityCache
) -> tuple[AblationResult, ...]:
    path = result.winning_path or ()
    round_count = len(path) - 1
    remaining_searches = _ABLATION_BUDGET // (
        len(mission.map.nodes) * (_NOISE_COST_FACTOR if can_lure_guards(mission) else 1)
    )
    ablation_results = []
    for ablation in iter_ablations(mission):
        is_player_aid = ablation.kind in ("hiding place", "vent")
        if is_player_aid and not set(ablation.nodes) <= set(path):
            # The known win does not use this element.
            ablation_results.append(AblationResult(ablation, round_count, False))
        elif remaining_searches <= 0:
            ablation_results.append(AblationResult(ablation, None, None))
        else:
            remaining_searches -= 1
            is_same_map = ablation.kind in ("guard", "speed", "coins")
            ablated_result = find_unseen_win(
                ablation.ablated_mission, _SEARCH_BUDGET, *((visibility, player_graph) if is_same_map else ())
            )
            ablation_results.append(_make_ablation_result(ablation, ablated_result, round_count))
    return tuple(ablation_results)


def _make_ablation_result(ablation: Ablation, result: SearchResult, baseline_rounds: int) -> AblationResult:
    if not result.is_complete:
        return AblationResult(ablation, None, None)
    ablated_rounds = len(result.winning_moves) if result.winning_moves else None
    is_required = (
        not ablated_rounds and ablation.kind == "vent" and not PlayerGraph(ablation.ablated_mission).is_winnable
    )
    return AblationResult(ablation, ablated_rounds, ablated_rounds != baseline_rounds, is_required)


def _compute_graph_metrics(
    mission: Mission, player_graph: PlayerGraph, win_graph: WinGraph, round_count: int
) -> WinGraphMetrics:
    shortest_wins = win_graph.limit_rounds(round_count)

    def is_retreat(before: SearchState, after: SearchState) -> bool:
        distances = player_graph.win_distances.get_distances(win_graph.transitions.get_inventory(before.layer))
        return distances[after.node] > distances[before.node]

    def is_near_guard(_before: SearchState, after: SearchState) -> bool:
        if after.layer is None:
            return False
        guard_nodes = win_graph.transitions.get_guard_nodes(after.layer, after.round_index)
        return any(
            guard_node == after.node or after.node in mission.map.get_guard_edges(guard_node)
            for guard_node in guard_nodes
        )

    most_direct_win = _find_cheapest_win(
        shortest_wins, lambda a, b: round_count * is_retreat(a, b) + (a.node == b.node)
    )
    safest_win = _find_cheapest_win(shortest_wins, is_near_guard)
    moves = list(pairwise(most_direct_win))
    return WinGraphMetrics(
        max_rounds=win_graph.max_rounds,
        routes=find_distinct_routes(mission.map, win_graph),
        path=tuple(state.node for state in most_direct_win),
        wait_nodes=tuple(b.node for a, b in moves if a.node == b.node),
        retreat_nodes=tuple(b.node for a, b in moves if is_retreat(a, b)),
        close_pass_nodes=tuple(b.node for a, b in pairwise(safest_win) if is_near_guard(a, b)),
        timing_windows=tuple(
            TimingWindow(a.round_index, a.node, _compute_slack(win_graph, a)) for a, b in moves if a.node != b.node
        ),
        shortest_win_nodes=_collect_nodes(shortest_wins),
        near_shortest_win_nodes=_collect_nodes(win_graph),
    )


def _collect_nodes(win_graph: WinGraph) -> frozenset[str]:
    return frozenset(
        {
            win_graph.initial_state.node,
            *(successor.node for successors in win_graph.successors_by_state.values() for successor in successors),
        }
    )


def _find_cheapest_win(
    win_graph: WinGraph, get_move_cost: Callable[[SearchState, SearchState], int]
) -> list[SearchState]:
    """Return the win that minimizes the total `get_move_cost` of its moves, by dynamic programming."""
    best_step_by_state: dict[SearchState, tuple[float, SearchState]] = {}
    for state in reversed(win_graph.successors_by_state):
        min_cost = math.inf
        for successor in win_graph.successors_by_state[state]:
            total_cost = get_move_cost(state, successor) + (
                best_step_by_state[successor][0] if successor in best_step_by_state else 0
            )
            if total_cost < min_cost:
                min_cost = total_cost
                best_step_by_state[state] = total_cost, successor
    win = [win_graph.initial_state]
    while win[-1] in best_step_by_state:
        win.append(best_step_by_state[win[-1]][1])
    return win


def _compute_slack(win_graph: WinGraph, state: SearchState) -> int:
    waiting_states = {state}
    round_count = 0
    while waiting_states := {
        successor
        for waiting_state in waiting_states
        for successor in win_graph.successors_by_state[waiting_state]
        if successor.node == state.node
    }:
        round_count += 1
    return round_count
