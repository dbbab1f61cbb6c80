"""Connects a patrol's waypoints into a route that visits no node twice.

A leg is the path between two consecutive waypoints.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise, product

from boardgen.geometry.hexes import compute_hex_distance, compute_side_difference
from boardgen.lazy_imports import nx
from boardgen.model.map import PatrolKind
from boardgen.model.topology import HexMap

_MAX_PATHS_PER_LEG = 8
_MAX_BACKTRACK_STEPS = 200
_MAX_NEGOTIATION_ROUNDS = 25


def connect_node_waypoints(
    graph: nx.DiGraph, waypoints: Sequence[str], allow_loop: bool
) -> tuple[PatrolKind, list[str]] | None:
    loop = _find_loop(graph, waypoints) if allow_loop else None
    if loop:
        return "loop", loop
    beat = _route_by_backtracking(_remove_one_way_edges(graph), waypoints)
    return ("beat", beat) if beat else None


def _find_loop(graph: nx.DiGraph, waypoints: Sequence[str]) -> list[str] | None:
    if len(waypoints) == 2:
        loop = _find_two_waypoint_loop(graph, *waypoints)
        if loop:
            return loop
    route = _route_by_backtracking(graph, [*waypoints, waypoints[0]])
    return route[:-1] if route else None


def connect_hex_waypoints(
    grid: HexMap, graph: nx.DiGraph, waypoints: Sequence[str], allow_loop: bool
) -> tuple[PatrolKind, list[str]] | None:
    """Return a loop or beat by negotiated congestion. Grids have too many equal paths to backtrack."""
    loop = None
    if allow_loop and len(waypoints) == 2:
        loop = _find_two_waypoint_loop(graph, *waypoints)
    elif allow_loop:
        loop = _route_by_negotiated_congestion(graph, [*waypoints, waypoints[0]])[:-1]
    if loop:
        return "loop", _minimize_turns(grid, loop, waypoints, is_loop=True)
    beat = _route_by_negotiated_congestion(graph, waypoints)
    return ("beat", _minimize_turns(grid, beat, waypoints, is_loop=False)) if beat else None


def _route_by_negotiated_congestion(graph: nx.DiGraph, stops: Sequence[str]) -> list[str]:
    """Route each leg by its cheapest path, raising the cost of shared hexes until none is shared."""
    legs: list[list[str]] = [[] for _ in stops[1:]]
    history_costs: Counter[str] = Counter()
    for attempt in range(_MAX_NEGOTIATION_ROUNDS):
        for index, (start, end) in enumerate(pairwise(stops)):
            legs[index] = []
            costs = history_costs + Counter({name: 1 + attempt**2 for leg in legs for name in leg})
            subgraph = nx.restricted_view(graph, set(stops) - {start, end}, [])
            try:
                legs[index] = nx.bidirectional_dijkstra(subgraph, start, end, partial(_get_step_cost, costs))[1][1:]
            except nx.NetworkXNoPath:
                return []
        route = [name for leg in legs for name in leg]
        contested_nodes = [name for name, count in Counter(route).items() if count > 1]
        if not contested_nodes:
            return [stops[0], *route]
        history_costs.update(dict.fromkeys(contested_nodes, 1 + attempt))
    return []


def _get_step_cost(costs: Counter[str], _start: str, end: str, _edge: object) -> int:
    return 1 + costs[end]


def _remove_one_way_edges(graph: nx.DiGraph) -> nx.DiGraph:
    two_way_graph = graph.copy()
    two_way_graph.remove_edges_from([(a, b) for a, b in graph.edges if not graph.has_edge(b, a)])
    return two_way_graph


def _find_two_waypoint_loop(graph: nx.DiGraph, first: str, second: str) -> list[str] | None:
    """Return the shortest loop through two nodes by min-cost flow, since greedy legs may block it."""
    if any(not graph.has_edge(b, a) for a, b in graph.edges):
        return None
    network = nx.DiGraph()
    for node in graph:
        network.add_edge((node, "in"), (node, "out"), capacity=int(node not in (first, second)))
    for a, b, cost in graph.edges(data="weight"):
        network.add_edge((a, "out"), (b, "in"), capacity=1, weight=cost)
    network.nodes[first, "out"]["demand"] = -2
    network.nodes[second, "in"]["demand"] = 2
    try:
        flow = nx.min_cost_flow(network)
    except nx.NetworkXUnfeasible:
        return None

    def get_flow_successors(node: str) -> list[str]:
        return [successor for (successor, _), amount in flow[node, "out"].items() if amount]

    outbound_path, return_path = ([step] for step in get_flow_successors(first))
    for path in (outbound_path, return_path):
        while path[-1] != second:
            path += get_flow_successors(path[-1])
    return [first, *outbound_path, *reversed(return_path[:-1])]


def _route_by_backtracking(graph: nx.DiGraph, stops: Sequence[str]) -> list[str] | None:
    """Route leg by leg, shortest path first, and backtrack when an earlier leg blocks a later one."""

    def iter_extended_routes(route: list[str], goal: str) -> Iterator[list[str]]:
        current = route[-1]
        blocked_nodes = {*route, *stops} - {current, goal}
        blocked_edges = [(current, goal)] if route == [goal, current] else []
        try:
            paths = nx.shortest_simple_paths(
                nx.restricted_view(graph, blocked_nodes, blocked_edges), current, goal, "weight"
            )
            for path in islice(paths, _MAX_PATHS_PER_LEG):
                yield route + path[1:]
        except nx.NetworkXNoPath:
            return

    candidate_stack = [iter_extended_routes([stops[0]], stops[1])]
    for _ in range(len(stops) + _MAX_BACKTRACK_STEPS):
        route = next(candidate_stack[-1], None)
        if route is None:
            candidate_stack.pop()
            if not candidate_stack:
                break
        elif len(candidate_stack) == len(stops) - 1:
            return route
        else:
            candidate_stack.append(iter_extended_routes(route, stops[len(candidate_stack) + 1]))
    return None


def _minimize_turns(grid: HexMap, route: list[str], waypoints: Sequence[str], is_loop: bool) -> list[str]:
    """Replace each leg of `route` with the path of the same length that turns least."""
    route = [*route, route[0]] if is_loop else list(route)
    for start_index, end_index in pairwise(index for index, name in enumerate(route) if name in waypoints):
        occupied_hexes = {*route[: start_index + 1], *route[end_index:]}
        goal = route[end_index]
        heading = grid.get_side_toward(route[start_index - 1], route[start_index]) if start_index else None
        best_leg_by_state: dict[tuple[str, int | None], tuple[int, tuple[str, ...]]] = {
            (route[start_index], heading): (0, ())
        }
        for remaining_steps in reversed(range(end_index - start_index)):
            next_leg_by_state: dict[tuple[str, int | None], tuple[int, tuple[str, ...]]] = {}
            for ((name, heading), (cost, leg)), side in product(best_leg_by_state.items(), range(6)):
                neighbor = grid.get_walkable_neighbor(name, side)
                if neighbor is None or (neighbor in occupied_hexes and remaining_steps) or neighbor in leg:
                    continue
                if compute_hex_distance(grid.cells[goal] - grid.cells[neighbor]) <= remaining_steps:
                    turn = 0 if heading is None else compute_side_difference(heading, side)
                    candidate = (cost + turn**2, (*leg, neighbor))
                    next_leg_by_state[neighbor, side] = min(
                        candidate, next_leg_by_state.get((neighbor, side), candidate)
                    )
            best_leg_by_state = next_leg_by_state
        if best_leg_by_state:
            route[start_index + 1 : end_index + 1] = min(best_leg_by_state.values())[1]
    return route[:-1] if is_loop else route
