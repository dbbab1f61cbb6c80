"""Deterministic operators on a walk, which is the tuple of a patrol's nodes."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from boardgen.model.map import Map

type Nodes = tuple[str, ...]


def iter_steps(nodes: Nodes, is_loop: bool) -> Iterator[tuple[str, str]]:
    return pairwise(nodes + nodes[:1] if is_loop else nodes)


def get_two_way_neighbors(game_map: Map, node: str) -> list[str]:
    """Return the neighbors that a guard can step to from `node`, and return from."""
    return [neighbor for neighbor, edge in game_map.get_guard_edges(node).items() if not edge.one_way]


def find_two_way_component(game_map: Map, nodes: Iterable[str]) -> set[str]:
    """Return the nodes that a guard can reach from `nodes` by two-way edges."""
    component = set(nodes)
    frontier = list(component)
    while frontier:
        unvisited_nodes = set(get_two_way_neighbors(game_map, frontier.pop())) - component
        component |= unvisited_nodes
        frontier += unvisited_nodes
    return component


def can_reverse_walk(game_map: Map, nodes: Nodes, is_loop: bool) -> bool:
    return not any(game_map.adjacency[start][end].one_way for start, end in iter_steps(nodes, is_loop))


def shift_walk(nodes: Nodes, start_index: int, is_reversed: bool = False) -> Nodes:
    """Return the walk that starts on `nodes[start_index]`. A beat must start at an end, and lead inward."""
    first, *rest = nodes[start_index:] + nodes[:start_index]
    return (first, *(reversed(rest) if is_reversed else rest))


def iter_resized_beats(game_map: Map, nodes: Nodes) -> Iterator[tuple[Nodes, str, str | None]]:
    """Yield each beat that is one node shorter or longer, with the changed end and any added node."""
    for direction in (1, -1):
        *rest, end = nodes[::direction]
        if len(rest) > 1:
            yield tuple(rest)[::direction], end, None
        for neighbor in get_two_way_neighbors(game_map, end):
            if neighbor not in rest:
                yield (*rest, end, neighbor)[::direction], end, neighbor


def grow_beat(game_map: Map, start: str, max_node_count: int, avoided_nodes: Collection[str]) -> Nodes:
    """Extend a beat greedily from `start`, entering `avoided_nodes` only if there is no other neighbor."""
    beat = [start]
    while len(beat) < max_node_count and (
        unvisited_nodes := [neighbor for neighbor in get_two_way_neighbors(game_map, beat[-1]) if neighbor not in beat]
    ):
        beat.append(min(unvisited_nodes, key=lambda neighbor: neighbor in avoided_nodes))
    return tuple(beat)
