"""Computes the next step from each node toward each color, and the minimal set of arrows to print."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from boardgen.model.graph import build_graph, build_guard_graph, compute_distances_to
from boardgen.model.mission import Mission
from boardgen.model.node_names import get_natural_sort_key
from boardgen.model.route import Route

WHITE_ARROW = "white"
UNREACHABLE_ROUTE = Route(None, None)


@dataclass(frozen=True)
class Arrow:
    node: str
    to: str
    color_name: str
    is_return: bool = False


@dataclass(frozen=True)
class Routing:
    """`table` holds routes by node and color. `pips` holds the nearest patrol's color by unpatrolled node."""

    table: Mapping[str, Mapping[str, Route]]
    arrows: tuple[Arrow, ...]
    pips: Mapping[str, str]


def compute_routing(mission: Mission) -> Routing:
    graph = build_guard_graph(mission.map.nodes, mission.map.edges, mission.rules.metric)
    distances_by_color = {
        color_name: compute_distances_to(graph, patrol.nodes)
        for color_name, patrol in mission.map.patrols_by_color.items()
    }
    next_node_by_step = {
        (patrol.name, step.start, step.is_return): step.end for patrol in mission.map.patrols for step in patrol.walk
    }
    table: dict[str, dict[str, Route]] = {}
    for node in mission.map.nodes:
        neighbors = sorted(graph[node], key=lambda neighbor: get_natural_sort_key(mission.map.node_codes[neighbor]))
        best_neighbors_by_color = {}
        for color_name, distances in distances_by_color.items():
            if node in distances:
                cost_by_neighbor = {
                    neighbor: graph[node][neighbor]["weight"] + distances[neighbor]
                    for neighbor in neighbors
                    if neighbor in distances
                }
                best_neighbors_by_color[color_name] = [
                    neighbor for neighbor in cost_by_neighbor if cost_by_neighbor[neighbor] == distances[node]
                ]
        color_counts = Counter(
            neighbor for best_neighbors in best_neighbors_by_color.values() for neighbor in best_neighbors
        )
        white_target = max(
            (neighbor for neighbor in neighbors if color_counts[neighbor] > 1),
            key=color_counts.__getitem__,
            default=None,
        )
        table[node] = dict.fromkeys(mission.map.patrols_by_color, UNREACHABLE_ROUTE)
        for color_name, best_neighbors in best_neighbors_by_color.items():
            if not distances_by_color[color_name][node]:
                route = Route(
                    next_node_by_step.get((color_name, node, False)),
                    0,
                    back=next_node_by_step.get((color_name, node, True)),
                )
            else:
                uses_white = white_target in best_neighbors
                route = Route(
                    white_target if uses_white else best_neighbors[0], distances_by_color[color_name][node], uses_white
                )
            table[node][color_name] = route
    arrows = tuple(
        arrow for node, route_by_color in table.items() for arrow in _build_node_arrows(node, route_by_color)
    )
    return Routing(table, arrows, _compute_pips(mission, distances_by_color))


def _compute_pips(mission: Mission, distances_by_color: Mapping[str, Mapping[str, int]]) -> dict[str, str]:
    """Map each unpatrolled node to its nearest patrol, using all edges if no guard can reach the node."""
    guard_distances = {patrol.name: distances_by_color[patrol.name] for patrol in mission.map.patrols}
    fallback_distances = guard_distances
    if not all(edge.passability.guards for edge in mission.map.edges):
        two_way_edges = [replace(edge, one_way=False) for edge in mission.map.edges]
        graph = build_graph(mission.map.nodes, two_way_edges, mission.rules.metric)
        fallback_distances = {patrol.name: compute_distances_to(graph, patrol.nodes) for patrol in mission.map.patrols}
    pips = {}
    for node in mission.map.nodes:
        distance_by_color = _get_distances_from(node, guard_distances) or _get_distances_from(node, fallback_distances)
        if distance_by_color and all(distance_by_color.values()):
            pips[node] = min(distance_by_color, key=distance_by_color.__getitem__)
    return pips


def _get_distances_from(node: str, distances_by_color: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    return {color_name: distances[node] for color_name, distances in distances_by_color.items() if node in distances}


def _build_node_arrows(node: str, route_by_color: Mapping[str, Route]) -> list[Arrow]:
    """Return the arrows of `node`, from the innermost: its own colors first, and white last."""
    arrows = []
    for color_name, route in sorted(route_by_color.items(), key=lambda item: (item[1].white, item[1].distance != 0)):
        if route.to is not None:
            arrows.append(Arrow(node, route.to, WHITE_ARROW if route.white else color_name))
        if route.back is not None:
            arrows.append(Arrow(node, route.back, color_name, is_return=True))
    return list(dict.fromkeys(arrows))
