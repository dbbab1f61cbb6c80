"""Computes an initial position for every node, using the spec's positions where they exist."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from boardgen.geometry.polylines import Array, find_crossing_pairs, normalize_vector, to_xy_array
from boardgen.layout.graph.node_insertion import insert_unpositioned_nodes
from boardgen.layout.graph.planar_embedding import compute_planar_layout
from boardgen.layout.graph.stress_majorization import compute_stress_layout
from boardgen.layout.placement.mark_sizes import SpaceRequirements
from boardgen.lazy_imports import np, nx, shapely
from boardgen.model.map import Map

_MAX_INSERTED_NODES = 400


@dataclass(frozen=True)
class InitialLayout:
    points: Array  # one for each node, in the spec's order
    endpoints: Array  # two node indexes for each edge
    given_positions: Array  # the spec's positions in millimetres; NaN where it has none
    is_pinned: Array
    scale: float  # millimetres per unit of the spec
    natural_scale: float  # the scale at which the pinned nodes have enough space
    typical_length: float  # of an edge
    has_given_shape: bool  # whether the spec's positions determine the map's shape


def make_initial_layout(requirements: SpaceRequirements, scale: float | None) -> InitialLayout:
    game_map = requirements.map
    index_by_node = {name: i for i, name in enumerate(game_map.nodes)}
    endpoints = np.array([(index_by_node[edge.start], index_by_node[edge.end]) for edge in game_map.edges])
    min_lengths = np.array([requirements.measure_min_length(edge) for edge in game_map.edges])
    typical_length = float(np.median(min_lengths))
    given_positions = np.array(
        [np.nan if node.position is None else node.position for node in game_map.nodes.values()], complex
    )
    is_pinned = np.array([game_map.has_exact_layout or node.is_pinned for node in game_map.nodes.values()])
    graph = nx.Graph()
    graph.add_nodes_from(range(len(index_by_node)))
    graph.add_edges_from(endpoints.tolist())
    natural_scale = _compute_natural_scale(graph, given_positions, is_pinned, endpoints, min_lengths)
    scale = scale or natural_scale
    given_positions *= scale
    points, has_given_shape = _fill_missing_positions(
        _connect_room_components(graph, game_map, index_by_node), given_positions, is_pinned, endpoints, typical_length
    )
    if has_given_shape or len(find_crossing_pairs(points, endpoints)):
        points = _separate_coincident_nodes(graph, points, is_pinned, typical_length)
    return InitialLayout(
        points, endpoints, given_positions, is_pinned, scale, natural_scale, typical_length, has_given_shape
    )


def _connect_room_components(graph: nx.Graph, game_map: Map, index_by_node: dict[str, int]) -> nx.Graph:
    """Return `graph` with extra edges between the components of each room, to keep them adjacent."""
    if all(node.position is not None for node in game_map.nodes.values()):
        return graph
    augmented_graph = graph.copy()
    is_planar = None
    for room in game_map.rooms:
        components = list(
            nx.connected_components(graph.subgraph(index_by_node[name] for name in room.nodes if name in index_by_node))
        )
        for component, next_component in pairwise(sorted(components, key=min)):
            shortest_paths = nx.multi_source_dijkstra(graph, component)[1]
            path = min((shortest_paths[node] for node in sorted(next_component)), key=len)
            if is_planar is None:
                is_planar = nx.is_planar(graph)
            augmented_graph.add_edge(path[0], path[-1])
            if is_planar and not nx.is_planar(augmented_graph):  # A split room is better than a crossing.
                augmented_graph.remove_edge(path[0], path[-1])
    return augmented_graph


def _compute_natural_scale(
    graph: nx.Graph, given_positions: Array, is_pinned: Array, endpoints: Array, min_lengths: Array
) -> float:
    """Return the scale at which typical edges, and all pinned nodes, have enough space."""
    typical_length = float(np.median(min_lengths))
    given_lengths = np.abs(given_positions[endpoints[:, 0]] - given_positions[endpoints[:, 1]])
    has_length = given_lengths > 0
    known_nodes = np.flatnonzero(~np.isnan(given_positions))
    scale = 1.0
    if has_length.sum() * 4 >= len(endpoints):
        scale = float(np.percentile(min_lengths[has_length] / given_lengths[has_length], 60))
    elif len(known_nodes) > 1:
        total_distance = np.abs(given_positions[known_nodes] - given_positions[known_nodes[0]]).sum()
        if total_distance:
            hop_counts = nx.single_source_shortest_path_length(graph, int(known_nodes[0]))
            scale = 0.75 * typical_length * sum(hop_counts[node] for node in known_nodes) / total_distance
    is_pinned_edge = has_length & is_pinned[endpoints].all(axis=1)
    if is_pinned_edge.any():
        scale = max(scale, 1.02 * float((min_lengths[is_pinned_edge] / given_lengths[is_pinned_edge]).max()))
    pinned_positions = np.unique(given_positions[is_pinned])
    if len(pinned_positions) > 1:
        pinned_points = shapely.points(to_xy_array(pinned_positions))
        gaps = shapely.STRtree(pinned_points).query_nearest(pinned_points, exclusive=True, return_distance=True)[1]
        scale = max(scale, 0.7 * typical_length / gaps.min())
    return scale


def _fill_missing_positions(
    graph: nx.Graph, given_positions: Array, is_pinned: Array, endpoints: Array, typical_length: float
) -> tuple[Array, bool]:
    is_known = ~np.isnan(given_positions)
    if is_known.all():
        return given_positions.copy(), True
    inserted_points = None
    if len(np.unique(given_positions[is_known])) > 2 and (~is_known).sum() <= min(
        _MAX_INSERTED_NODES, 2 * int(is_known.sum())
    ):
        given_crossing_count = len(find_crossing_pairs(given_positions, endpoints[is_known[endpoints].all(axis=1)]))
        inserted_points = insert_unpositioned_nodes(
            graph, given_positions, is_known if given_crossing_count else is_pinned, endpoints, typical_length
        )
        if given_crossing_count or not len(find_crossing_pairs(inserted_points, endpoints)):
            return inserted_points, True
    points = compute_planar_layout(graph)
    if points is None and inserted_points is not None:
        return inserted_points, True
    stress_points = compute_stress_layout(graph)
    if points is None:
        points = insert_unpositioned_nodes(graph, stress_points, np.zeros(len(graph), bool), endpoints, 1)
    elif not len(find_crossing_pairs(stress_points, endpoints)):
        points = stress_points
    points = points * typical_length / np.mean(np.abs(points[endpoints[:, 0]] - points[endpoints[:, 1]]))
    return align_to_given_positions(points, given_positions), False


def align_to_given_positions(points: Array, given_positions: Array) -> Array:
    """Rotate, translate and possibly mirror `points` to best match `given_positions` (Procrustes)."""
    known_nodes = np.flatnonzero(~np.isnan(given_positions))
    if not len(known_nodes):
        return points
    center = given_positions[known_nodes].mean()
    candidates = [candidate - candidate[known_nodes].mean() for candidate in (points, points.conj())]
    rotations = [
        complex(((given_positions[known_nodes] - center) * candidate[known_nodes].conj()).sum())
        for candidate in candidates
    ]
    best_index = 1 if abs(rotations[1]) > abs(rotations[0]) * 1.001 else 0
    return np.asarray(candidates[best_index] * normalize_vector(rotations[best_index]) + center)


def _separate_coincident_nodes(graph: nx.Graph, points: Array, is_pinned: Array, typical_length: float) -> Array:
    """Separate nodes that share a position, and jitter all nodes to avoid degenerate geometry."""
    nodes_by_position = defaultdict(list)
    for node, point in enumerate(points.tolist()):
        nodes_by_position[point].append(node)
    jitter = np.exp(2.4j * np.arange(len(points)))
    new_points = points + jitter * 1e-6 * typical_length
    for position, nodes in nodes_by_position.items():
        if len(nodes) == 1:
            continue
        for node in nodes:
            direction = normalize_vector(
                complex(points[list(graph[node])].mean() - position) + jitter[node] * 0.1 * typical_length
            )
            new_points[node] += direction * typical_length * (1e-4 if is_pinned[node] else 0.02)
    return np.asarray(new_points)
