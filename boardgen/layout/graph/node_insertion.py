"""Inserts the nodes that have no position among those that the spec positions."""

from boardgen.geometry.polylines import Array, compute_cross_product, find_crossing_pairs
from boardgen.lazy_imports import np, nx

_INSERTION_PASSES = 2
_UNTANGLING_PASSES = 14
_MAX_UNTANGLED_NODES = 60
_MAX_ANCHORS = 4


def insert_unpositioned_nodes(
    graph: nx.Graph, given_positions: Array, is_fixed: Array, endpoints: Array, typical_length: float
) -> Array:
    """Put each node near its neighbors with the fewest crossings. Unfixed nodes may move to untangle."""
    points = given_positions.copy()
    known_nodes = np.flatnonzero(~np.isnan(given_positions)).tolist()
    movable_nodes = [node for layer in list(nx.bfs_layers(graph, known_nodes))[1:] for node in layer]
    for pass_index in range(_INSERTION_PASSES + _UNTANGLING_PASSES):
        if pass_index >= _INSERTION_PASSES:
            tangled_nodes = np.unique(endpoints[find_crossing_pairs(points, endpoints)]).tolist()
            movable_nodes = [node for node in tangled_nodes if not is_fixed[node]]
            if not 0 < len(movable_nodes) <= _MAX_UNTANGLED_NODES:
                break
        # Each pass rotates the candidate offsets, to escape the previous local minimum.
        ring = np.exp(2j * np.pi * np.arange(10) / 10 + (pass_index + 0.01) * 1j)
        offsets = typical_length * np.concatenate(
            [ring * radius * (1 + pass_index % 3 / 2) for radius in (0.06, 0.3, 0.8)]
        )
        for node in movable_nodes:
            points[node] = _find_best_position(
                node, list(graph[node]), points, given_positions[node], endpoints, offsets, typical_length
            )
    return points


def _find_best_position(
    node: int,
    neighbors: list[int],
    points: Array,
    given_position: complex,
    endpoints: Array,
    offsets: Array,
    typical_length: float,
) -> complex:
    is_placed = ~np.isnan(points)
    anchors = [points[node]] if is_placed[node] else []
    is_placed[node] = False
    neighbors = [neighbor for neighbor in neighbors if is_placed[neighbor]]
    anchors += [points[neighbors].mean(), *points[neighbors][:_MAX_ANCHORS]]
    candidates = np.concatenate([anchors[:2], np.add.outer(anchors, offsets).ravel()])
    cost = 3 * typical_length / (np.abs(candidates[:, None] - points[is_placed]).min(axis=1) + 1e-4 * typical_length)
    if not np.isnan(given_position):
        cost += 30 * np.abs(candidates - given_position) / typical_length
    placed_edges = endpoints[is_placed[endpoints].all(axis=1)]
    for neighbor in neighbors:
        crossing_counts = _count_crossings(
            points[neighbor], candidates, *points[placed_edges[(placed_edges != neighbor).all(axis=1)]].T
        )
        cost += 1000 * crossing_counts + np.abs((candidates - points[neighbor]) / typical_length) ** 2
    return complex(candidates[cost.argmin()])


def _count_crossings(start: complex, candidates: Array, a: Array, b: Array) -> Array:
    """Count, for the line from `start` to each of `candidates`, the segments `a`-`b` that it meets."""
    # Filter by bounding box first, since each remaining segment is tested against every line.
    ray_points = np.append(candidates, start)
    is_near = np.ones(len(a), bool)
    for coordinate in (np.real, np.imag):
        is_near &= np.minimum(coordinate(a), coordinate(b)) <= coordinate(ray_points).max()
        is_near &= np.maximum(coordinate(a), coordinate(b)) >= coordinate(ray_points).min()
    a = a[is_near]
    b = b[is_near]
    rays = (candidates - start)[:, None]
    straddles_ray = compute_cross_product(rays, a - start) * compute_cross_product(rays, b - start) <= 0
    candidate, segment = np.divmod(np.flatnonzero(straddles_ray), max(1, len(a)))
    segment_vectors = b - a
    straddles_segment = (
        compute_cross_product(segment_vectors, start - a)[segment]
        * compute_cross_product(segment_vectors[segment], candidates[candidate] - a[segment])
        <= 0
    )
    return np.bincount(candidate[straddles_segment], minlength=len(candidates))
