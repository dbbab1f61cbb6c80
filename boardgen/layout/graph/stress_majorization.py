"""Positions the nodes of a graph so that Euclidean distances approximate graph distances."""

from boardgen.geometry.polylines import Array
from boardgen.lazy_imports import np, nx

_PIVOT_COUNT = 40
_MAX_MAJORIZATION_NODES = 700  # Majorization compares every pair of nodes.
_ITERATIONS = 60


def _compute_hop_distances(graph: nx.Graph, source: int) -> Array:
    distances = nx.single_source_shortest_path_length(graph, source)
    return np.array([distances[node] for node in range(len(graph))], float)


def compute_stress_layout(graph: nx.Graph) -> Array:
    """Run pivot MDS, then stress majorization. Edges come out about 1 long."""
    points = _run_pivot_mds(graph)
    if len(graph) > _MAX_MAJORIZATION_NODES:
        return points
    return _majorize_stress(graph, points)


def _run_pivot_mds(graph: nx.Graph) -> Array:
    """Run MDS on the distances to a few pivots, each chosen farthest from the previous ones."""
    columns = [_compute_hop_distances(graph, 0)]
    while len(columns) < min(_PIVOT_COUNT, len(graph)):
        pivot_distances = np.min(columns, axis=0)
        columns.append(_compute_hop_distances(graph, int(pivot_distances.argmax())))
    squared_distances = np.array(columns).T ** 2
    centered_distances = (
        squared_distances
        - squared_distances.mean(axis=0)
        - squared_distances.mean(axis=1, keepdims=True)
        + squared_distances.mean()
    )
    axes, singular_values, _ = np.linalg.svd(centered_distances, full_matrices=False)
    points = axes[:, 0] * np.sqrt(singular_values[0]) + 1j * axes[:, 1] * np.sqrt(singular_values[1])
    endpoints = np.array(graph.edges)
    mean_edge_length = np.abs(points[endpoints[:, 0]] - points[endpoints[:, 1]]).mean()
    points /= mean_edge_length
    points += 0.05 * np.exp(2.4j * np.arange(len(points)))  # Separate nodes that MDS puts at one point.
    return np.asarray(points)


def _majorize_stress(graph: nx.Graph, points: Array) -> Array:
    """Move each pair of nodes toward its hop distance, weighted by the inverse squared distance."""
    distances = np.array([_compute_hop_distances(graph, node) for node in range(len(graph))])
    np.fill_diagonal(distances, np.inf)
    weights = distances**-2
    laplacian = np.diag(weights.sum(axis=1)) - weights
    inverse = np.linalg.inv(laplacian + 1)  # Adding 1 fixes the centroid.
    for _ in range(_ITERATIONS):
        differences = points[:, None] - points
        force = (differences / (distances * (np.abs(differences) + 1e-9))).sum(axis=1)
        points = inverse @ force.real + 1j * (inverse @ force.imag)
    return np.asarray(points)
