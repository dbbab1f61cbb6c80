"""Removes unnecessary bends from an optimized graph, without changing which edges cross."""

import cmath
import math
from collections import defaultdict
from itertools import pairwise

from boardgen.geometry.polylines import Array, compute_cross_product
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.lazy_imports import np

_STRAIGHTNESS_TOLERANCE = 0.01  # radians
_MIN_TURN_REDUCTION = 0.1  # radians that removing one bend must save
_NODE_CLEARANCE = 4.5  # from a straightened segment to a node's rim
_BEND_CLEARANCE = 6.0  # from a straightened segment to a bend or a crossing
_MIN_CROSSING_SINE = math.sin(math.radians(35))
_CROSSING_CLEARANCE = 5.0

type CrossingPositions = dict[int, complex]  # by vertex index


def straighten_edges(graph: PlanarizedGraph, excluded_edges: set[int]) -> set[int]:
    """Straighten whole edges where they fit, and otherwise single bends. Return the changed edges."""
    straightener = _EdgeStraightener(graph, excluded_edges)
    edges = [
        edge for edge, vertices in enumerate(graph.vertices_by_edge) if len(vertices) > 2 and edge not in excluded_edges
    ]
    # Two passes, since straightening one edge may free space for another.
    for _ in range(2):
        for edge in edges:
            if _sum_turn_angles(graph.get_polyline(edge)) > _STRAIGHTNESS_TOLERANCE:
                straightener.straighten_subpath(edge, 0, len(graph.vertices_by_edge[edge]) - 1)
    for edge in edges:
        for index in range(len(graph.vertices_by_edge[edge]) - 2, 0, -1):
            before = graph.points[graph.vertices_by_edge[edge][max(0, index - 2) : index]].tolist()
            bend, *after = graph.points[graph.vertices_by_edge[edge][index : index + 3]].tolist()
            if _sum_turn_angles([*before, bend, *after]) - _sum_turn_angles(before + after) > _MIN_TURN_REDUCTION:
                straightener.straighten_subpath(edge, index - 1, index + 1)
    graph.remove_unused_vertices()
    return straightener.changed_edges


def _sum_turn_angles(line: list[complex]) -> float:
    vectors = [b - a for a, b in pairwise(line)]
    return sum(abs(cmath.phase(after * before.conjugate())) for before, after in pairwise(vectors))


class _EdgeStraightener:
    def __init__(self, graph: PlanarizedGraph, excluded_edges: set[int]) -> None:
        self.graph = graph
        self.excluded_edges = excluded_edges
        self.changed_edges: set[int] = set()
        self.edges_by_vertex = defaultdict(list)
        for edge, vertices in enumerate(graph.vertices_by_edge):
            for vertex in vertices:
                self.edges_by_vertex[vertex].append(edge)
        self.clearances = np.array(graph.radii) + _NODE_CLEARANCE
        self.clearances[len(graph.node_names) :] = _BEND_CLEARANCE
        for tag_vertex in graph.tag_vertex_by_node.values():
            self.clearances[tag_vertex] = graph.radii[tag_vertex]
        self.segments_by_edge = [np.array(list(pairwise(vertices))) for vertices in graph.vertices_by_edge]

    def straighten_subpath(self, edge: int, first_index: int, last_index: int) -> None:
        """Straighten `edge` between its vertices at `first_index` and `last_index`, if there is space."""
        graph = self.graph
        vertices = graph.vertices_by_edge[edge]
        subpath = vertices[first_index : last_index + 1]
        new_positions = self._relocate_crossings(edge, subpath)
        if new_positions is None:
            return
        points = graph.points.copy()
        points[list(new_positions)] = list(new_positions.values())
        new_vertices = [*vertices[: first_index + 1], *new_positions, *vertices[last_index:]]
        vertices_by_edge = {
            other_edge: graph.vertices_by_edge[other_edge]
            for vertex in new_positions
            for other_edge in self.edges_by_vertex[vertex]
        }
        vertices_by_edge[edge] = new_vertices
        if self.excluded_edges & vertices_by_edge.keys():
            return
        if not all(
            self._has_space_for_marks(other_edge, other_vertices, points)
            for other_edge, other_vertices in vertices_by_edge.items()
        ):
            return
        if not self._has_angular_clearance(edge, new_vertices, points):
            return
        if not self._is_line_unobstructed(subpath, points):
            return
        graph.points = points
        graph.vertices_by_edge[edge] = new_vertices
        self.clearances[[vertex for vertex in subpath[1:-1] if vertex not in new_positions]] = 0
        self.segments_by_edge[edge] = np.array(list(pairwise(new_vertices)))
        self.changed_edges |= vertices_by_edge.keys()

    def _relocate_crossings(self, edge: int, subpath: list[int]) -> CrossingPositions | None:
        """Return the positions of the crossings on the straightened `subpath`, or None if they are invalid."""
        graph = self.graph
        start, end = graph.points[[subpath[0], subpath[-1]]].tolist()
        new_positions = {}
        previous_fraction = 0.0
        for vertex in subpath[1:-1]:
            if vertex not in graph.crossing_vertices:
                continue
            (other_edge,) = set(self.edges_by_vertex[vertex]) - {edge} or {edge}
            vertices = graph.vertices_by_edge[other_edge]
            index = vertices.index(vertex)
            # Transform to coordinates in which the straight line runs from 0 to 1.
            before, crossing, after = ((graph.points[vertices[index - 1 : index + 2]] - start) / (end - start)).tolist()
            if other_edge == edge or before.imag * after.imag >= 0:
                return None
            vector = (before if before.imag * crossing.imag < 0 else after) - crossing
            fraction = crossing.real - crossing.imag * vector.real / vector.imag
            if not previous_fraction < fraction < 1 or abs(vector.imag) < _MIN_CROSSING_SINE * abs(vector):
                return None
            previous_fraction = fraction
            new_positions[vertex] = start + fraction * (end - start)
        return new_positions

    def _has_space_for_marks(self, edge: int, vertices: list[int], points: Array) -> bool:
        """Return whether the arrows end before any bend or crossing, and the number fits on a segment."""
        requirements = self.graph.requirements
        map_edge = requirements.map.edges[edge]
        clearances = [_CROSSING_CLEARANCE if vertex in self.graph.crossing_vertices else 0.0 for vertex in vertices]
        clearances[0] = requirements.measure_end_length(map_edge.start, map_edge.end)
        clearances[-1] = requirements.measure_end_length(map_edge.end, map_edge.start)
        lengths = [abs(b - a) for a, b in pairwise(points[vertices].tolist())]
        slack = [length - before - after for length, (before, after) in zip(lengths, pairwise(clearances))]
        return bool(min(slack) >= 0 and max(slack) >= requirements.measure_middle_length(map_edge) - 1)

    def _has_angular_clearance(self, edge: int, vertices: list[int], points: Array) -> bool:
        """Return whether the arrows of `edge` clear the other edges at both of its nodes."""
        graph = self.graph
        for node, next_vertex in ((vertices[0], vertices[1]), (vertices[-1], vertices[-2])):
            direction = points[next_vertex] - points[node]
            if direction == self._get_exit_vector(node, edge):
                continue
            for other_edge in self.edges_by_vertex[node]:
                angle = abs(cmath.phase(direction / self._get_exit_vector(node, other_edge)))
                if other_edge != edge and angle < graph.compute_clearance_angle(
                    node, edge
                ) + graph.compute_clearance_angle(node, other_edge):
                    return False
        return True

    def _get_exit_vector(self, node: int, edge: int) -> complex:
        vertices = self.graph.vertices_by_edge[edge]
        next_vertex = vertices[1] if vertices[0] == node else vertices[-2]
        return complex(self.graph.points[next_vertex] - self.graph.points[node])

    def _is_line_unobstructed(self, subpath: list[int], points: Array) -> bool:
        """Return whether the straight line clears every other vertex and adds no crossing."""
        start = points[subpath[0]]
        vector = points[subpath[-1]] - start
        local_points = (points - start) / vector
        is_too_close = np.abs(local_points - local_points.real.clip(0, 1)) * abs(vector) < self.clearances
        is_too_close[subpath] = False
        if is_too_close.any():
            return False
        is_in_subchain = np.zeros(len(points), bool)
        is_in_subchain[subpath] = True
        endpoints = np.concatenate(self.segments_by_edge)
        a, b = local_points[endpoints[~is_in_subchain[endpoints].any(axis=1)]].T
        return not (
            (a.imag * b.imag < 0) & (compute_cross_product(a, b) * compute_cross_product(a - 1, b - 1) < 0)
        ).any()
