"""Finds the substantially different routes among a mission's near-shortest unseen wins."""

from functools import cache
from typing import NamedTuple

from boardgen.model.map import Map
from boardgen.solver.metrics.win_graph import SearchState, WinGraph
from boardgen.solver.player_graph import Inventory

MAX_ROUTES = 9
_MIN_UNIQUE_WAYPOINTS = 2  # for two routes to count as distinct
_MAX_PREFIXES_PER_STATE = 64
_PREFIX_BUDGET = 400_000  # prefixes times number of graph edges


class Waypoint(NamedTuple):
    node: str
    inventory: Inventory | None  # on leaving the node; None at the exit


type WaypointPath = tuple[Waypoint, ...]  # a win with its waits and cycles removed


class DistinctRoutes(NamedTuple):
    paths: list[tuple[str, ...]]
    is_complete: bool  # False if there may be more


def find_distinct_routes(game_map: Map, win_graph: WinGraph) -> DistinctRoutes:
    """Greedily select routes, shortest first, that differ from every route already selected."""
    routes, is_complete = _enumerate_routes(win_graph)
    get_neighborhood = cache(lambda route: _compute_neighborhood(game_map, route))
    selected_routes: list[WaypointPath] = []
    for route in sorted(routes, key=len):
        if all(
            _are_distinct(route, get_neighborhood(route), other, get_neighborhood(other)) for other in selected_routes
        ):
            selected_routes.append(route)
        if len(selected_routes) == MAX_ROUTES:
            is_complete = False
            break
    return DistinctRoutes([tuple(waypoint.node for waypoint in route) for route in selected_routes], is_complete)


def _enumerate_routes(win_graph: WinGraph) -> tuple[list[WaypointPath], bool]:
    def to_waypoint(state: SearchState) -> Waypoint:
        return Waypoint(state.node, None if state.layer is None else win_graph.transitions.get_inventory(state.layer))

    # Routes are interned as indexes into this list, since integers hash faster than tuples.
    routes: list[WaypointPath] = []

    @cache
    def intern_route(route: WaypointPath) -> int:
        routes.append(route)
        return len(routes) - 1

    @cache
    def extend_route(route_id: int, waypoint: Waypoint) -> int:
        route = routes[route_id]
        return intern_route(route[: route.index(waypoint) + 1] if waypoint in route else (*route, waypoint))

    max_prefixes = max(
        2, min(_MAX_PREFIXES_PER_STATE, _PREFIX_BUDGET // sum(map(len, win_graph.successors_by_state.values())))
    )
    prefixes_by_state: dict[SearchState, dict[int, None]] = {
        win_graph.initial_state: {intern_route((to_waypoint(win_graph.initial_state),)): None}
    }
    is_complete = True
    for state, successors in win_graph.successors_by_state.items():
        route_ids = list(prefixes_by_state.pop(state))
        if len(route_ids) > max_prefixes:
            is_complete = False
            route_ids = [route_ids[k * (len(route_ids) - 1) // (max_prefixes - 1)] for k in range(max_prefixes)]
        for successor in successors:
            waypoint = to_waypoint(successor)
            prefixes_by_state.setdefault(successor, {}).update(
                (extend_route(route_id, waypoint), None) for route_id in route_ids
            )
    winning_ids = dict.fromkeys(route_id for route_ids in prefixes_by_state.values() for route_id in route_ids)
    return [routes[route_id] for route_id in winning_ids], is_complete


def _compute_neighborhood(game_map: Map, route: WaypointPath) -> set[Waypoint]:
    """Return the waypoints of `route`, plus on hexes their neighbors, which count as the same route."""
    adjacent_waypoints = (
        (Waypoint(neighbor, waypoint.inventory) for waypoint in route for neighbor in game_map.adjacency[waypoint.node])
        if game_map.hex_map
        else ()
    )
    return {*route, *adjacent_waypoints}


def _are_distinct(
    route: WaypointPath, neighborhood: set[Waypoint], other: WaypointPath, other_neighborhood: set[Waypoint]
) -> bool:
    return max(len(set(route) - other_neighborhood), len(set(other) - neighborhood)) >= _MIN_UNIQUE_WAYPOINTS
