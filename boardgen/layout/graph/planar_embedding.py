"""Computes a crossing-free drawing of a planar graph that has no positions.

Most planar embeddings put large subgraphs inside small faces. This module picks one with a long
outer face and small inner faces, then draws it with Tutte's barycentric method.
"""

from collections import defaultdict
from itertools import combinations

from boardgen.geometry.polylines import Array, find_crossing_pairs
from boardgen.lazy_imports import np, nx

type RotationSystem = dict[int, list[int]]  # each node's neighbors in cyclic order
_MAX_UNKNOWNS = 3000  # Tutte's method solves a dense system


def compute_planar_layout(graph: nx.Graph) -> Array | None:
    """Return positions for nodes 0..n-1 of a connected graph, or None if it is not planar."""
    rotation = _choose_rotation_system(graph)
    if rotation is None:
        return None
    points = _solve_tutte(rotation)
    endpoints = np.array(graph.edges)
    if points is not None:
        lengths = np.abs(points[endpoints[:, 0]] - points[endpoints[:, 1]])
        if lengths.min() > 1e-5 * lengths.max() and not len(find_crossing_pairs(points, endpoints)):
            return points
    embedding = nx.PlanarEmbedding()
    embedding.set_data(rotation)
    grid = nx.combinatorial_embedding_to_pos(embedding)
    return np.array([complex(grid[node][0], 1.7 * grid[node][1]) for node in range(len(graph))])


def _trace_faces(rotation: RotationSystem) -> list[list[int]]:
    next_node = {
        (before, node): after
        for node, neighbors in rotation.items()
        for before, after in zip(neighbors, neighbors[1:] + neighbors[:1])
    }
    faces = []
    for a, b in list(next_node):
        face = []
        while (a, b) in next_node:
            face.append(a)
            a, b = b, next_node.pop((a, b))
        if face:
            faces.append(face)
    return faces


def _choose_rotation_system(graph: nx.Graph) -> RotationSystem | None:
    """Embed each biconnected block, then join the blocks through their largest faces."""
    rotation: RotationSystem = defaultdict(list)
    for edges in nx.biconnected_component_edges(graph):
        block = nx.Graph(edges)
        if len(edges) > len(block):
            is_planar, embedding = nx.check_planarity(block)
            if not is_planar:
                return None
            neighbor_order = embedding.get_data()
        else:
            neighbor_order = {node: list(block[node]) for node in block}
        # A node with more edges outside the block has a stronger preference for the outer face.
        weight_by_node = {node: 1 + graph.degree(node) - block.degree(node) for node in block}
        while _apply_best_flip(neighbor_order, weight_by_node):
            pass
        visited_nodes = set()
        for face in sorted(_trace_faces(neighbor_order), key=lambda face: -sum(weight_by_node[node] for node in face)):
            for node, after in zip(face, face[1:] + face[:1]):
                if node not in visited_nodes:
                    visited_nodes.add(node)
                    start_index = neighbor_order[node].index(after)
                    rotation[node] += neighbor_order[node][start_index:] + neighbor_order[node][:start_index]
    return dict(rotation)


def _apply_best_flip(neighbor_order: RotationSystem, weight_by_node: dict[int, int]) -> bool:
    """Mirror the subgraph at a separation pair that most enlarges a large face. Return False if none."""
    faces = _trace_faces(neighbor_order)
    prefix_sums = [np.cumsum([0] + [weight_by_node[node] for node in face]).tolist() for face in faces]
    corners_by_node = defaultdict(list)
    for index, face in enumerate(faces):
        for offset, node in enumerate(face):
            if len(neighbor_order[node]) > 2:
                corners_by_node[node].append((index, offset))
    shared_corners = defaultdict(list)
    for node_corners in corners_by_node.values():
        for (face_a, i), (face_b, j) in combinations(node_corners, 2):
            shared_corners[face_a, face_b].append((i, j))

    def sum_weights_between(face: int, start: int, end: int) -> int:
        return int((prefix_sums[face][end] - prefix_sums[face][start + 1]) % prefix_sums[face][-1])

    best_gain = 0
    best_flip = None
    for (face_a, face_b), offset_pairs in shared_corners.items():
        for (a_u, b_u), (a_v, b_v) in combinations(offset_pairs, 2):
            gain = (sum_weights_between(face_a, a_u, a_v) - sum_weights_between(face_b, b_v, b_u)) * (
                sum_weights_between(face_b, b_u, b_v) - sum_weights_between(face_a, a_v, a_u)
            )
            if gain > best_gain:
                best_gain = gain
                best_flip = (faces[face_a], faces[face_b], a_u, b_u, a_v, b_v)
    if best_flip is None:
        return False
    _mirror_subgraph(neighbor_order, *best_flip)
    return True


def _mirror_subgraph(
    neighbor_order: RotationSystem, face_a: list[int], face_b: list[int], a_u: int, b_u: int, a_v: int, b_v: int
) -> None:
    """Mirror the subgraph between the two faces. `a_u` is the index of node u in `face_a`, and so on."""
    u = face_a[a_u]
    v = face_a[a_v]
    pending_nodes = []
    for node, first, last in (
        (u, face_a[(a_u + 1) % len(face_a)], face_b[b_u - 1]),
        (v, face_b[(b_v + 1) % len(face_b)], face_a[a_v - 1]),
    ):
        start_index = neighbor_order[node].index(first)
        neighbors = neighbor_order[node][start_index:] + neighbor_order[node][:start_index]
        count = neighbors.index(last) + 1
        pending_nodes += neighbors[:count]
        neighbor_order[node] = neighbors[:count][::-1] + neighbors[count:]
    visited_nodes = {u, v}
    while pending_nodes:
        node = pending_nodes.pop()
        if node not in visited_nodes:
            visited_nodes.add(node)
            neighbor_order[node].reverse()
            pending_nodes += neighbor_order[node]


def _solve_tutte(rotation: RotationSystem) -> Array | None:
    """Put each node at the mean of its neighbors. Dummy nodes keep the faces from collapsing."""
    outer_face, *inner_faces = sorted(_trace_faces(rotation), key=len, reverse=True)
    edges = []
    for node, neighbors in rotation.items():
        edges += [(node, neighbor) for neighbor in neighbors if node < neighbor]
    vertex_count = len(rotation)
    for face in inner_faces:
        if len(set(face)) < len(face):
            dummy_ring = list(range(vertex_count, vertex_count + len(face)))
            edges += [*zip(face, dummy_ring), *zip(dummy_ring, dummy_ring[1:] + dummy_ring[:1])]
            vertex_count += len(face)
            face = dummy_ring
        if len(face) > 3:
            edges += [(node, vertex_count) for node in face]
            vertex_count += 1
    if vertex_count > _MAX_UNKNOWNS:
        return None
    laplacian = np.zeros((vertex_count, vertex_count))
    right_side = np.zeros(vertex_count, complex)
    a, b = np.array(edges).T
    laplacian[a, b] = laplacian[b, a] = -1
    laplacian[np.diag_indices(vertex_count)] = -laplacian.sum(axis=1)
    np.add.at(laplacian, (outer_face, outer_face), 1)
    np.add.at(right_side, outer_face, np.exp(2j * np.pi * np.arange(len(outer_face)) / len(outer_face)))
    solution = np.linalg.solve(laplacian, np.stack([right_side.real, right_side.imag], axis=1))
    return np.asarray(solution[: len(rotation), 0] + 1j * solution[: len(rotation), 1])
