"""The map as a planarized graph, which the optimizer moves without changing which edges cross.

Its vertices are the nodes, then the edges' bends and crossings, and one vertex for each tag (a node's
label block) that needs reserved space. Nodes, vertices and edges are identified by index.
"""

import cmath
import copy
import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from boardgen.geometry.polylines import Array, compute_cross_product, find_crossing_pairs, measure_length
from boardgen.layout.graph.budget import WorkBudget
from boardgen.layout.graph.crossing_limit import validate_crossing_count
from boardgen.layout.graph.initial_layout import InitialLayout
from boardgen.layout.placement.mark_sizes import SpaceRequirements, Spacing
from boardgen.lazy_imports import np

BEND_RADIUS = 4.5
_MAX_STRAIGHT_ROTATION = math.radians(14)  # An edge that must rotate further gets a bend.


class PlanarizedGraph:
    def __init__(
        self,
        requirements: SpaceRequirements,
        initial_layout: InitialLayout,
        bends_by_edge: list[list[complex]],
        budget: WorkBudget,
    ) -> None:
        self.requirements = requirements
        self.initial_layout = initial_layout
        self.node_names = list(requirements.map.nodes)
        self.points: Array = initial_layout.points.copy()
        self.radii = [requirements.node_radii[name] for name in self.node_names]
        self.vertices_by_edge = [
            [start, *(self.add_vertex(bend, BEND_RADIUS) for bend in edge_bends), end]
            for (start, end), edge_bends in zip(initial_layout.endpoints.tolist(), bends_by_edge)
        ]
        self.crossing_vertices: set[int] = set()
        self.rerouted_edges: set[int] = set()  # These no longer follow their given direction.
        self.tag_vertex_by_node: dict[int, int] = {}
        self.extra_lengths = [0.0] * len(self.vertices_by_edge)
        self.budget = budget
        self._split_at_crossings()

    def copy(self) -> PlanarizedGraph:
        """Return an independent copy that shares this graph's work budget."""
        clone = copy.copy(self)
        clone.points = self.points.copy()
        clone.radii = self.radii.copy()
        clone.vertices_by_edge = [vertices.copy() for vertices in self.vertices_by_edge]
        clone.rerouted_edges = self.rerouted_edges.copy()
        clone.tag_vertex_by_node = self.tag_vertex_by_node.copy()
        clone.extra_lengths = self.extra_lengths.copy()
        return clone

    def set_spacing(self, spacing: Spacing) -> None:
        """Change the sizes of the marks. The energy must then be minimized again."""
        requirements = self.requirements = SpaceRequirements(self.requirements.game, self.requirements.routing, spacing)
        self.radii[: len(self.node_names)] = [requirements.node_radii[name] for name in self.node_names]
        typical_length = float(np.median([requirements.measure_min_length(edge) for edge in requirements.map.edges]))
        self.initial_layout = replace(self.initial_layout, typical_length=typical_length)

    def add_vertex(self, point: complex, radius: float) -> int:
        self.points = np.append(self.points, point)
        self.radii.append(radius)
        return len(self.radii) - 1

    def remove_unused_vertices(self) -> None:
        """Remove the bends that no edge uses, and renumber the vertices."""
        edge_vertices = (vertex for vertices in self.vertices_by_edge for vertex in vertices)
        used_vertices = sorted({*range(len(self.node_names)), *edge_vertices, *self.tag_vertex_by_node.values()})
        new_index_by_vertex = {vertex: index for index, vertex in enumerate(used_vertices)}
        self.points = self.points[used_vertices]
        self.radii = [self.radii[vertex] for vertex in used_vertices]
        self.vertices_by_edge = [
            [new_index_by_vertex[vertex] for vertex in vertices] for vertices in self.vertices_by_edge
        ]
        self.crossing_vertices = {new_index_by_vertex[vertex] for vertex in self.crossing_vertices}
        self.tag_vertex_by_node = {
            node: new_index_by_vertex[tag_vertex] for node, tag_vertex in self.tag_vertex_by_node.items()
        }

    def get_polyline(self, edge: int) -> list[complex]:
        return list(self.points[self.vertices_by_edge[edge]].tolist())

    def _split_at_crossings(self) -> None:
        segment_edges = [edge for edge, vertices in enumerate(self.vertices_by_edge) for _ in vertices[1:]]
        endpoints = np.array([pair for vertices in self.vertices_by_edge for pair in pairwise(vertices)])
        pairs = find_crossing_pairs(self.points, endpoints)
        validate_crossing_count(self.requirements.map, len(pairs))
        splits_by_segment = defaultdict(list)
        for i, j in pairs.tolist():
            a, b = self.points[endpoints[i]]
            c, d = self.points[endpoints[j]]
            fraction = float(compute_cross_product(c - a, d - c) / (compute_cross_product(b - a, d - c) or 1))
            point = a + (b - a) * min(max(fraction, 0), 1)
            vertex = self.add_vertex(point, BEND_RADIUS)
            self.crossing_vertices.add(vertex)
            splits_by_segment[i].append((abs(point - a), vertex))
            splits_by_segment[j].append((abs(point - c), vertex))
        self.vertices_by_edge = [vertices[:1] for vertices in self.vertices_by_edge]
        for segment, edge in enumerate(segment_edges):
            self.vertices_by_edge[edge] += [vertex for _, vertex in sorted(splits_by_segment[segment])] + [
                int(endpoints[segment, 1])
            ]

    def get_incident_segments(self) -> dict[int, list[tuple[float, int, int]]]:
        """Return each vertex's (angle, next vertex, edge) tuples, sorted by angle."""
        segments_by_vertex = defaultdict(list)
        points = self.points.tolist()
        for edge, vertices in enumerate(self.vertices_by_edge):
            for a, b in pairwise(vertices):
                segments_by_vertex[a].append((cmath.phase(points[b] - points[a]), b, edge))
                segments_by_vertex[b].append((cmath.phase(points[a] - points[b]), a, edge))
        return {vertex: sorted(incident_segments) for vertex, incident_segments in segments_by_vertex.items()}

    def compute_clearance_angle(self, node: int, edge: int) -> float:
        """Return the angle that the marks of `edge` need on each side of it at `node`."""
        vertices = self.vertices_by_edge[edge]
        return self.requirements.compute_clearance_angle(
            self.node_names[node], self.node_names[vertices[0] + vertices[-1] - node]
        )

    def has_narrow_angle(self) -> bool:
        """Return whether two edges leave some node at too small an angle for their marks."""
        for node, incident_segments in self.get_incident_segments().items():
            if node >= len(self.node_names) or len(incident_segments) < 2:
                continue
            for (first_angle, _, first_edge), (second_angle, _, second_edge) in pairwise(
                [*incident_segments, incident_segments[0]]
            ):
                if (second_angle - first_angle) % math.tau < self.compute_clearance_angle(
                    node, first_edge
                ) + self.compute_clearance_angle(node, second_edge):
                    return True
        return False

    def add_bend_near_end(self, edge: int, end: int) -> None:
        """Add a bend, beyond the arrows, on the segment of `edge` that touches the vertex `end`."""
        vertices = self.vertices_by_edge[edge]
        if vertices[0] == end:
            index = 1
            next_vertex = vertices[1]
        else:
            index = len(vertices) - 1
            next_vertex = vertices[-2]
        fraction = 0.5 if len(vertices) > 2 else 0.45
        point = self.points[end] + (self.points[next_vertex] - self.points[end]) * fraction
        vertices.insert(index, self.add_vertex(point, BEND_RADIUS))

    def split_longest_segment(self, edge: int) -> None:
        """Let `edge` curve, by adding a bend at the midpoint of its longest segment."""
        line = self.get_polyline(edge)
        index = max(range(1, len(line)), key=lambda k: abs(line[k] - line[k - 1]))
        self.vertices_by_edge[edge].insert(index, self.add_vertex((line[index - 1] + line[index]) / 2, BEND_RADIUS))

    def add_bends_at_narrow_angles(self) -> None:
        """Add bends to edges that leave a node too close together to stay straight."""
        for node, incident_segments in self.get_incident_segments().items():
            if node >= len(self.node_names) or len(incident_segments) < 2:
                continue
            angles = np.array([angle for angle, _, _ in incident_segments])
            clearance_angles = np.array([self.compute_clearance_angle(node, edge) for _, _, edge in incident_segments])
            min_gaps = clearance_angles + np.roll(clearance_angles, -1)
            adjusted_angles = angles.copy()
            # An edge that already has a bend rotates first.
            rotation_weights = np.array([20.0 if self.count_bends(edge) else 1.0 for _, _, edge in incident_segments])
            fraction = rotation_weights / (rotation_weights + np.roll(rotation_weights, -1))
            for _ in range(20 * len(incident_segments) ** 2):
                deficit = np.maximum(0, min_gaps - np.diff(adjusted_angles, append=adjusted_angles[0] + 2 * np.pi))
                if deficit.max() < 0.01:
                    break
                adjusted_angles += 0.8 * (np.roll(deficit * (1 - fraction), 1) - deficit * fraction)
            for (_, neighbor, edge), rotation in zip(incident_segments, np.abs(adjusted_angles - angles)):
                is_pinned = self.initial_layout.is_pinned[self.initial_layout.endpoints[edge]].all()
                is_straight = neighbor < len(self.node_names) or neighbor in self.crossing_vertices
                if is_straight and rotation > (0.01 if is_pinned else _MAX_STRAIGHT_ROTATION):
                    self.add_bend_near_end(edge, node)

    def reserve_tag_space(self, node: int, radius: float) -> None:
        """Add a tag vertex of `radius` in the widest angle at `node`. If it has one, enlarge that by 1 mm instead."""
        if node in self.tag_vertex_by_node:
            self.radii[self.tag_vertex_by_node[node]] += 1
            return
        incident_segments = self.get_incident_segments()[node]
        angles = [angle for angle, _, _ in incident_segments]
        gap, angle = max((b - a, a) for a, b in pairwise([*angles, angles[0] + 2 * math.pi]))
        distance = min(
            self.radii[node],
            *(abs(self.points[neighbor] - self.points[node]) / 2 for _, neighbor, _ in incident_segments),
        )
        self.tag_vertex_by_node[node] = self.add_vertex(
            self.points[node] + cmath.rect(distance, angle + gap / 2), radius
        )

    def count_bends(self, edge: int) -> int:
        return sum(vertex not in self.crossing_vertices for vertex in self.vertices_by_edge[edge][1:-1])

    def compute_length_ratio(self, edge: int) -> float:
        """Return the ratio of the current length of `edge` to its minimum length."""
        return measure_length(self.get_polyline(edge)) / self.requirements.measure_min_length(
            self.requirements.map.edges[edge]
        )
