"""Solves many variants of one map quickly, by caching the graphs that a mutation leaves unchanged."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from boardgen.model.edits import set_round_limit
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import QUICK_BUDGET, find_unseen_win
from boardgen.solver.sweeps.silent import SilentSweep
from boardgen.solver.visibility import VisibilityCache

_SEARCH_BUDGET = 4 * QUICK_BUDGET
_ROUTE_SLACK_ROUNDS = 3  # a win up to this many rounds longer than the shortest counts as a route
_NOISE_SEARCH_WORK_UNITS = 25  # a search with noise takes about as long as this many noiseless searches
type _Layers = dict[Inventory, int]


class WinningRoutes(NamedTuple):
    shortest_route: list[str]  # the player's node after each round
    node_mask: int  # a bitmask of the nodes on any near-shortest win


class _MemoizedVisibility(VisibilityCache):
    def __init__(self, mission: Mission) -> None:
        super().__init__(mission)
        self.get_patrol_round_masks = cache(super().get_patrol_round_masks)  # type: ignore[method-assign]
        self.get_camera_round_masks = cache(super().get_camera_round_masks)  # type: ignore[method-assign]


def _make_graph_key(mission: Mission) -> Hashable:
    return (
        tuple(
            (edge.start, edge.end, edge.one_way, edge.required_item)
            for edge in mission.map.edges
            if edge.passability.player
        ),
        tuple((node.name, node.role, node.item) for node in mission.map.nodes.values() if node.role or node.item),
    )


def _make_visibility_key(mission: Mission) -> Hashable:
    sight_edges = tuple((edge.start, edge.end, edge.length) for edge in mission.map.edges if edge.passability.sight)
    return mission.rules.vision, sight_edges, tuple(mission.map.get_nodes_with_feature("hide"))


class CachingSolver:
    """A solver that counts its work, so that a search has a deterministic budget instead of a timeout."""

    def __init__(self) -> None:
        self.work_units = 0
        self._player_graphs: dict[Hashable, PlayerGraph] = {}
        self._visibility_caches: dict[Hashable, VisibilityCache] = {}
        self._unguarded_rounds_by_graph: dict[Hashable, int | None] = {}

    def get_player_graph(self, mission: Mission) -> PlayerGraph:
        key = _make_graph_key(mission)
        if key not in self._player_graphs:
            self.work_units += 2
            self._player_graphs[key] = PlayerGraph(mission)
        return self._player_graphs[key]

    def get_visibility(self, mission: Mission) -> VisibilityCache:
        key = _make_visibility_key(mission)
        if key not in self._visibility_caches:
            self.work_units += 1
            self._visibility_caches[key] = _MemoizedVisibility(mission)
        return self._visibility_caches[key]

    def find_unseen_win(self, mission: Mission) -> SearchResult:
        return find_unseen_win(mission, _SEARCH_BUDGET, self.get_visibility(mission), self.get_player_graph(mission))

    def get_unguarded_rounds(self, mission: Mission) -> int | None:
        """Return the length of the shortest win with no guards or cameras, or None."""
        graph = self.get_player_graph(mission)
        if graph not in self._unguarded_rounds_by_graph:
            self._unguarded_rounds_by_graph[graph] = _count_min_moves(graph)
        return self._unguarded_rounds_by_graph[graph]

    def solve_without_noise(self, mission: Mission, max_rounds: int) -> int | None:
        """Return the length of the shortest noiseless unseen win within `max_rounds`, or None."""
        graph = self.get_player_graph(mission)
        visibility = self.get_visibility(mission)
        self.work_units += 1
        sweep = SilentSweep(mission, graph, visibility, max_rounds)
        while not _can_win_next_move(graph, sweep.history[-1]):
            if len(sweep.history) >= min(max_rounds, mission.round_limit or max_rounds) or not sweep.advance_round():
                return None
        return len(sweep.history)

    def solve_with_noise(self, mission: Mission, max_rounds: int) -> tuple[int | None, bool]:
        """Return the shortest unseen win's length within `max_rounds`, and whether the search completed."""
        if not can_lure_guards(mission):
            return self.solve_without_noise(mission, max_rounds), True
        self.work_units += _NOISE_SEARCH_WORK_UNITS
        result = self.find_unseen_win(set_round_limit(mission, min(max_rounds, mission.round_limit or max_rounds)))
        return len(result.winning_moves) if result.winning_moves else None, result.is_complete

    def find_winning_routes(self, mission: Mission, win_rounds: int) -> WinningRoutes:
        """Return the winning routes of `mission`, whose shortest noiseless win takes `win_rounds` rounds."""
        graph = self.get_player_graph(mission)
        self.work_units += 2
        sweep = SilentSweep(mission, graph, self.get_visibility(mission), win_rounds + _ROUTE_SLACK_ROUNDS)
        for _ in range(win_rounds + _ROUTE_SLACK_ROUNDS - 1):
            sweep.advance_round()
        route_mask = union_masks(
            node_mask for layers in _filter_winning_states(graph, sweep.history) for node_mask in layers.values()
        )
        return WinningRoutes(
            _extract_route(graph, _filter_winning_states(graph, sweep.history[:win_rounds])),
            route_mask | graph.exit_mask,
        )


def _can_win_next_move(graph: PlayerGraph, layers: _Layers) -> bool:
    return any(graph.get_winning_exit_mask(inventory, node_mask) for inventory, node_mask in layers.items())


def _count_min_moves(graph: PlayerGraph) -> int | None:
    """Return the shortest win's length by breadth-first search, without computing every distance."""
    layers = {graph.initial_inventory: graph.bit_by_node[graph.start]}
    move_count = 1
    while not _can_win_next_move(graph, layers):
        next_layers = graph.advance_layers(layers)
        if next_layers == layers:
            return None
        layers = next_layers
        move_count += 1
    return move_count


def _filter_winning_states(graph: PlayerGraph, history: list[_Layers]) -> list[_Layers]:
    """Keep the states in `history` that can still win in time. All edges are treated as two-way."""
    winning_layers: list[_Layers] = [{}]
    for layers in reversed(history):
        next_layers = winning_layers[-1]
        current_layers = {}
        for inventory, node_mask in layers.items():
            target_mask = next_layers.get(inventory, 0) | (graph.exit_mask if inventory.loot else 0)
            for node, next_inventory in graph.get_pickups(inventory).items():
                target_mask |= next_layers.get(next_inventory, 0) & graph.bit_by_node[node]
            if target_mask:
                current_layers[inventory] = node_mask & graph.expand_mask(inventory, target_mask)
        winning_layers.append(current_layers)
    return winning_layers[:0:-1]


def _extract_route(graph: PlayerGraph, winning_layers: list[_Layers]) -> list[str]:
    """Return one winning route. Waiting is preferred to moving, so that spare rounds appear as waits."""
    inventory = graph.initial_inventory
    route = [graph.start]
    for layers in winning_layers[1:]:
        current_mask = graph.bit_by_node[route[-1]]
        for next_inventory, node_mask in graph.partition_by_inventory(
            inventory, graph.expand_mask(inventory, current_mask)
        ):
            if winning_mask := node_mask & layers.get(next_inventory, 0):
                route.append(next(graph.iter_nodes(winning_mask & current_mask or winning_mask)))
                inventory = next_inventory
                break
    return route
