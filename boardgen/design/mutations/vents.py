"""Finds the pairs of nodes that a new vent can join, before or after the board is laid out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median

from boardgen.design.mutations.edges import build_unlocked_graph
from boardgen.geometry.polylines import to_linestring
from boardgen.layout.marks import MapMarks
from boardgen.lazy_imports import nx, shapely
from boardgen.model.map import Map

_VENT_LENGTH_FACTORS = (1.5, 2.2, 3.2)  # multiples of the median edge length, tried in order
_MIN_VENT_CANDIDATES = 6
_VENT_CLEARANCE = 0.3  # from other nodes, as a fraction of the median edge length
_MAX_DRAWN_SPAN = 1.7  # times the median drawn edge length


def find_vent_candidates(game_map: Map) -> list[tuple[str, str]]:
    """Return pairs of nearby nodes with an unobstructed line between them, preferring shortcuts."""
    graph = nx.Graph(build_unlocked_graph(game_map))
    distances_by_node = {node: nx.single_source_shortest_path_length(graph, node, 4) for node in game_map.nodes}
    positions = {name: node.position for name, node in game_map.nodes.items() if node.position is not None}
    if len(positions) < len(game_map.nodes):
        return _filter_planar_pairs(
            game_map, [(a, b) for a, b in combinations(game_map.nodes, 2) if distances_by_node[a].get(b, 0) > 2]
        )
    median_length = median(abs(positions[edge.start] - positions[edge.end]) for edge in game_map.edges)
    pairs = [
        (a, b)
        for a, b in combinations(positions, 2)
        if abs(positions[a] - positions[b]) <= _VENT_LENGTH_FACTORS[-1] * median_length
        and b not in game_map.adjacency[a]
        and game_map.floor_by_node[a] == game_map.floor_by_node[b]
    ]
    unobstructed_pairs = [
        pair for pair in pairs if _is_unobstructed(game_map, positions, pair, _VENT_CLEARANCE * median_length)
    ]
    shortcuts = [(a, b) for a, b in unobstructed_pairs if distances_by_node[a].get(b) != 2]
    if len(shortcuts) >= _MIN_VENT_CANDIDATES:
        unobstructed_pairs = shortcuts
    for factor in _VENT_LENGTH_FACTORS:
        candidates = [
            (a, b) for a, b in unobstructed_pairs if abs(positions[a] - positions[b]) <= factor * median_length
        ]
        if len(candidates) >= _MIN_VENT_CANDIDATES:
            break
    return candidates


def _is_unobstructed(game_map: Map, positions: dict[str, complex], pair: tuple[str, str], clearance: float) -> bool:
    def make_line(*nodes: str) -> shapely.LineString:
        return to_linestring([positions[node] for node in nodes])

    vent = make_line(*pair)
    midpoint = (positions[pair[0]] + positions[pair[1]]) / 2
    other_nodes = [
        node
        for node in positions
        if node not in pair and game_map.floor_by_node[node] == game_map.floor_by_node[pair[0]]
    ]
    nearby_points = (positions[node] for node in other_nodes if abs(positions[node] - midpoint) < vent.length)
    if any(vent.distance(shapely.Point(point.real, point.imag)) < clearance for point in nearby_points):
        return False
    same_floor_nodes = set(other_nodes)
    edges = (edge for edge in game_map.edges if edge.start in same_floor_nodes and edge.end in same_floor_nodes)
    return not any(vent.intersects(make_line(edge.start, edge.end)) for edge in edges)


def _filter_planar_pairs(game_map: Map, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return the non-adjacent `pairs` that keep the map planar, or all of them if none does."""
    pairs = [(a, b) for a, b in pairs if b not in game_map.adjacency[a]]
    is_planar, embedding = nx.check_planarity(
        nx.Graph({node: list(neighbors) for node, neighbors in game_map.adjacency.items()})
    )
    if not is_planar:
        return pairs

    def has_common_face(a: str, b: str) -> bool:
        return any(b in embedding.traverse_face(a, neighbor) for neighbor in embedding[a])

    return [pair for pair in pairs if has_common_face(*pair)] or pairs


def iter_drawable_vents(
    game_map: Map, marks: MapMarks, node_radius: float, nodes: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """Yield the ends of short vents that bypass `nodes` and cross none of the drawn edges in `marks`."""
    positions = {name: mark.position for name, mark in marks.nodes.items()}
    max_span = _MAX_DRAWN_SPAN * median(abs(positions[edge.start] - positions[edge.end]) for edge in game_map.edges)
    lines = [mark.polyline for mark in marks.edges.values()]
    lines += [(positions[edge.start], positions[edge.end]) for edge in game_map.edges if edge.kind == "vent"]
    obstacles = shapely.MultiLineString([to_linestring(line) for line in lines])
    neighbors = dict.fromkeys(
        neighbor for node in nodes for neighbor in game_map.adjacency[node] if neighbor not in nodes
    )
    for start in neighbors:
        for end in game_map.nodes:
            offset = positions[end] - positions[start]
            is_duplicate = end in game_map.adjacency[start] or (end in neighbors and end < start)
            is_same_floor = game_map.floor_by_node[start] == game_map.floor_by_node[end]
            if is_same_floor and not is_duplicate and 3 * node_radius < abs(offset) <= max_span:
                margin = 1.2 * node_radius * offset / abs(offset)
                inner_segment = to_linestring((positions[start] + margin, positions[end] - margin))
                if inner_segment.distance(obstacles) > node_radius / 2:
                    yield start, end
