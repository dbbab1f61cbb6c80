"""Conversion of the map to networkx graphs."""

from collections.abc import Collection, Iterable

from boardgen.lazy_imports import nx
from boardgen.model.map import Edge
from boardgen.model.mission import DistanceMetric


def build_guard_graph(nodes: Iterable[str], edges: Iterable[Edge], metric: DistanceMetric = "length") -> nx.DiGraph:
    """Return the directed graph of the steps that a guard can take, weighted by `metric`."""
    return build_graph(nodes, (edge for edge in edges if edge.passability.guards), metric)


def build_player_graph(nodes: Iterable[str], edges: Iterable[Edge], items: Collection[str]) -> nx.DiGraph:
    """Return the directed graph of the moves of a player who holds `items`, with unit weights."""
    return build_graph(nodes, (edge for edge in edges if can_player_traverse(edge, items)), "steps")


def can_player_traverse(edge: Edge, items: Collection[str]) -> bool:
    return edge.passability.player and (not edge.required_item or edge.required_item in items)


def build_graph(nodes: Iterable[str], edges: Iterable[Edge], metric: DistanceMetric = "length") -> nx.DiGraph:
    """Return the directed graph of all `edges`, regardless of their kind, weighted by `metric`."""
    graph = nx.DiGraph()
    graph.add_nodes_from(nodes)
    for edge in edges:
        cost = edge.length if metric == "length" else 1
        graph.add_edge(edge.start, edge.end, weight=cost)
        if not edge.one_way:
            graph.add_edge(edge.end, edge.start, weight=cost)
    return graph


def compute_distances_to(graph: nx.DiGraph, targets: Iterable[str]) -> dict[str, int]:
    """Return each node's distance to the nearest of `targets`, omitting nodes that cannot reach one."""
    return dict(nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), list(targets)))
