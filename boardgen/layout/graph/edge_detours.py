"""Finds bend points for edges whose straight line would pass over a node or across the map."""

from itertools import pairwise

from boardgen.geometry.polylines import (
    Array,
    find_crossing_pairs,
    make_segments,
    measure_extent,
    to_linestring,
    to_linestrings,
    to_xy_array,
)
from boardgen.layout.graph.initial_layout import InitialLayout
from boardgen.lazy_imports import np, shapely

_MAX_DETOURS = 150
_WAYPOINTS_PER_QUADRANT = 16
_CROSSING_COST = 1e6
_END_TRIM_FRACTION = 1e-4  # of the end segments, so that edges sharing a node do not intersect
_ARC_HEIGHTS = (0.1, 0.2, 0.35, 0.55)


def find_detours(initial_layout: InitialLayout) -> list[list[complex]]:
    """Return the bend points of each edge, in order from its start. Most edges have none."""
    points = initial_layout.points
    endpoints = initial_layout.endpoints
    router = _EdgeRouter(initial_layout)
    lengths = np.abs(points[endpoints[:, 0]] - points[endpoints[:, 1]])
    node_points = shapely.points(to_xy_array(points))
    edges, nodes = shapely.STRtree(node_points).query(
        router.lines, predicate="dwithin", distance=1e-3 * initial_layout.typical_length
    )
    edges_over_nodes = set(edges[(endpoints[edges] != nodes[:, None]).all(axis=1)].tolist())
    crossing_counts = np.bincount(find_crossing_pairs(points, endpoints).ravel(), minlength=len(endpoints))
    if not initial_layout.has_given_shape and not crossing_counts.any():
        return router.bends_by_edge
    crossing_counts[list(edges_over_nodes)] += 1
    extent = measure_extent(points)
    spans_map = (lengths > 0.55 * extent) & (lengths > 2.5 * np.median(lengths)) & (crossing_counts > 0)
    for edge_index in sorted(edges_over_nodes, key=lambda edge_index: lengths[edge_index]):
        router.apply_best_candidate(edge_index, router.make_arcs(edge_index, [0.003, 0.0003, 0.03]))
    is_reroutable = spans_map if initial_layout.has_given_shape else crossing_counts > 0
    for edge_index in sorted(
        np.flatnonzero(is_reroutable).tolist(), key=lambda edge_index: -crossing_counts[edge_index]
    )[:_MAX_DETOURS]:
        if router.count_crossings(edge_index, [router.bends_by_edge[edge_index]])[0] or (
            spans_map[edge_index] and edge_index in edges_over_nodes
        ):
            arcs = [] if initial_layout.has_given_shape else router.make_arcs(edge_index, list(_ARC_HEIGHTS))
            router.apply_best_candidate(
                edge_index, [router.bends_by_edge[edge_index], *arcs, *router.make_perimeter_routes(edge_index)]
            )
    return router.bends_by_edge


class _EdgeRouter:
    def __init__(self, initial_layout: InitialLayout) -> None:
        self.initial_layout = initial_layout
        self.bends_by_edge: list[list[complex]] = [[] for _ in initial_layout.endpoints]
        self.lines = make_segments(*initial_layout.points[initial_layout.endpoints].T)

    def make_polyline(self, edge_index: int, bends: list[complex]) -> list[complex]:
        start, end = self.initial_layout.points[self.initial_layout.endpoints[edge_index]].tolist()
        return [start, *bends, end]

    def count_intersections(self, edge_index: int, lines: Array) -> Array:
        """Return the number of edges other than `edge_index` that each of `lines` intersects."""
        line_indexes, edge_indexes = shapely.STRtree(self.lines).query(lines, predicate="intersects")
        return np.bincount(line_indexes[edge_indexes != edge_index], minlength=len(lines))

    def count_crossings(self, edge_index: int, candidates: list[list[complex]]) -> Array:
        """Return the crossing count for each candidate list of bends, ignoring the edge's endpoints."""
        lines = [self.make_polyline(edge_index, bends) for bends in candidates]
        for line in lines:
            line[0] += (line[1] - line[0]) * _END_TRIM_FRACTION
            line[-1] += (line[-2] - line[-1]) * _END_TRIM_FRACTION
        return self.count_intersections(edge_index, to_linestrings(lines))

    def apply_best_candidate(self, edge_index: int, candidates: list[list[complex]]) -> None:
        lines = to_linestrings([self.make_polyline(edge_index, bends) for bends in candidates])
        cost = self.count_crossings(edge_index, candidates) * _CROSSING_COST + shapely.length(lines)
        best_index = int(np.round(cost, 2).argmin())
        self.bends_by_edge[edge_index] = candidates[best_index]
        self.lines[edge_index] = lines[best_index]

    def make_arcs(self, edge_index: int, heights: list[float]) -> list[list[complex]]:
        start, end = self.make_polyline(edge_index, [])
        # A longer edge gets a steeper arc, so that arcs over one row of nodes nest.
        steepness = (abs(end - start) / self.initial_layout.typical_length) ** 0.1
        return [
            [start + (end - start) * complex(fraction, side * height * steepness) for fraction in (0.25, 0.75)]
            for height in heights
            for side in (-1, 1)
        ]

    def make_perimeter_routes(self, edge_index: int) -> list[list[complex]]:
        """Return the clockwise and counterclockwise routes along a ring around the whole map."""
        hull = shapely.linestrings(shapely.get_coordinates(self.lines)).convex_hull
        ring = hull.buffer(0.5 * self.initial_layout.typical_length, quad_segs=2).exterior
        distances = np.linspace(0, ring.length, 4 * _WAYPOINTS_PER_QUADRANT, endpoint=False)
        waypoints = shapely.get_coordinates(shapely.line_interpolate_point(ring, distances)) @ [1, 1j]
        end_waypoints = []  # the best waypoint index for each end of the edge
        for end in self.make_polyline(edge_index, []):
            crossing_counts = self.count_intersections(
                edge_index, make_segments(end + (waypoints - end) * _END_TRIM_FRACTION, waypoints)
            )
            cost = crossing_counts * _CROSSING_COST + np.abs(waypoints - end)
            end_waypoints.append(int(cost.argmin()))
        candidates = []
        for direction in (1, -1):
            step_count = (end_waypoints[1] - end_waypoints[0]) * direction % len(waypoints)
            route = [
                complex(waypoints[(end_waypoints[0] + direction * k) % len(waypoints)]) for k in range(step_count + 1)
            ]
            if len(route) > 2:
                corners = shapely.get_coordinates(
                    to_linestring(route).simplify(0.1 * self.initial_layout.typical_length)
                )
                route = _subdivide_polyline(
                    [complex(*point) for point in corners], 2 * self.initial_layout.typical_length
                )
            candidates.append(route)
        return candidates


def _subdivide_polyline(line: list[complex], max_segment_length: float) -> list[complex]:
    points = [line[0]]
    for a, b in pairwise(line):
        segment_count = 1 + int(abs(b - a) / max_segment_length)
        points += [a + (b - a) * (k + 1) / segment_count for k in range(segment_count)]
    return points
