"""Operators on existing edges: their lengths, kinds, directions and locks."""

from collections.abc import Iterator
from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.lazy_imports import nx
from boardgen.model.graph import build_guard_graph, build_player_graph
from boardgen.model.map import Edge, Map

_MAX_LOCK_DISTANCE = 3  # moves from a goal to its locks, on a map with no rooms


def build_unlocked_graph(game_map: Map) -> nx.DiGraph:
    """Return the graph of the moves of a player who holds every key."""
    return build_player_graph(game_map.nodes, game_map.edges, game_map.referenced_items)


def iter_sight_blocking_edges(edge: Edge, vision: int) -> Iterator[Edge]:
    """Yield the variants of `edge` that hinder guards with `vision` from seeing along it."""
    if not edge.passability.sight or edge.length > vision:
        return
    for length in dict.fromkeys((edge.length + 1, vision + 1)):
        if length <= limits.LENGTH:
            yield replace(edge, length=length)
    if edge.kind == "open":
        yield replace(edge, kind="door")


def iter_exposed_edges(edge: Edge, vision: int) -> Iterator[Edge]:
    """Yield the variants of `edge` that help guards with `vision` to see along it."""
    if edge.passability.sight and edge.length > 1:
        for length in dict.fromkeys((max(1, min(edge.length - 1, vision)), 1)):
            yield replace(edge, length=length)
    if edge.kind == "door" and not edge.required_item:
        yield replace(edge, kind="open")


def unblock_edge(edge: Edge) -> Edge:
    """Return `edge` unlocked and two-way. A window becomes a door."""
    return replace(edge, kind="door" if edge.kind == "window" else edge.kind, required_item=None, one_way=False)


def can_remove_vent(game_map: Map, vent: Edge) -> bool:
    """Return whether the ends of `vent` stay connected, in both directions, by edges that guards use."""
    graph = build_guard_graph(game_map.nodes, game_map.edges)
    return bool(nx.has_path(graph, vent.start, vent.end) and nx.has_path(graph, vent.end, vent.start))


def find_edges_to_lock(game_map: Map, node: str) -> list[Edge]:
    """Return the cheapest edge cut around the room or a neighborhood of `node`, preferring doors."""
    graph = build_unlocked_graph(game_map)
    node_sets = [set(nx.ego_graph(graph, node, radius)) for radius in reversed(range(_MAX_LOCK_DISTANCE))]
    if room := game_map.find_room(node):
        node_sets.insert(0, set(room.nodes))
    (start,) = game_map.get_nodes_with_role("start")
    cuts = [
        [
            game_map.adjacency[source][target]
            for source, target in graph.edges
            if source not in node_set and target in node_set
        ]
        for node_set in node_sets
        if start not in node_set
    ]
    cuts = [edges for edges in cuts if edges and not any(edge.required_item for edge in edges)]
    return min(cuts, key=lambda edges: sum(1 if edge.kind == "door" else 3 for edge in edges), default=[])
