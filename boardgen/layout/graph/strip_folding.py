"""Folds a long, narrow layout into rows, so that its board fits on a table.

The strip is cut where few edges run. With given positions, the rows wrap like lines of text and
keep their directions. Otherwise every other row is rotated 180 degrees, so the cut edges stay short.
"""

from dataclasses import dataclass
from itertools import pairwise

from boardgen.geometry.polylines import Array
from boardgen.layout.graph.planarized_graph import BEND_RADIUS, PlanarizedGraph
from boardgen.lazy_imports import np

_MAX_ASPECT_RATIO = 2.5
_ASPECT_SAFETY_FACTOR = 0.85  # Rows get longer when the solver runs.
_MIN_FOLDED_LENGTH = 400.0  # A shorter board fits any table.
_BOARD_PADDING = 28 + 40j  # around the node centers, for marks, margins and the title
_LANE_WIDTH = 10.0
_CUT_TOLERANCE = 0.15  # from the evenly spaced position, in row lengths
_CUT_EDGE_COST = 60.0  # A cut moves this many mm to cross one edge fewer.

type _CutCrossing = tuple[float, tuple[int, int]]  # the y at which a segment crosses a cut, and its vertices


@dataclass(frozen=True)
class _RowTransform:
    """The transform from one section of the strip to its row."""

    sign: int  # -1 if the row is rotated 180 degrees
    offset: complex

    def transform_point(self, point: complex) -> complex:
        return self.sign * point + self.offset


def fold_strip(graph: PlanarizedGraph) -> bool:
    """Fold `graph` into rows. Return False and leave it unchanged if it is compact or has pinned nodes."""
    is_vertical = np.ptp(graph.points.imag) > np.ptp(graph.points.real)
    axis = 1j if is_vertical else 1
    points = graph.points / axis
    row_count = _compute_row_count(graph, complex(np.ptp(points.real), np.ptp(points.imag)))
    if row_count == 1:
        return False
    endpoints = np.array([pair for vertices in graph.vertices_by_edge for pair in pairwise(vertices)])
    # A patrol's line is harder to follow across a cut, so its segments count twice.
    game_map = graph.requirements.map
    patrol_vertex_lists = [
        vertices for edge, vertices in zip(game_map.edges, graph.vertices_by_edge) if game_map.patrols_by_edge[edge]
    ]
    patrol_segments = [pair for vertices in patrol_vertex_lists for pair in pairwise(vertices)]
    cuts = _choose_cuts(points.real, np.array([*endpoints, *patrol_segments]), row_count)
    vertex_rows = np.searchsorted(cuts, points.real)
    if len(np.unique(vertex_rows)) < row_count:
        return False
    rows = [_RowTransform(1, 0j)]
    bends_by_segment: dict[tuple[int, int], list[complex]] = {}  # keyed by the segment's vertices, leftmost first
    crossings_by_cut = [_find_cut_crossings(points, endpoints, cut) for cut in cuts]
    y_ranges = [
        _measure_y_range(graph, points, vertex_rows == row, crossings_by_cut[max(0, row - 1) : row + 1])
        for row in range(row_count)
    ]
    for cut, crossings, (current_range, next_range) in zip(cuts, crossings_by_cut, pairwise(y_ranges)):
        crossing_ys = [y for y, _ in crossings]
        if graph.initial_layout.has_given_shape:
            row, routes = _make_wrapped_row(rows[-1], cut, crossing_ys, current_range, next_range, points.real.min())
        else:
            row, routes = _make_reversed_row(rows[-1], cut, crossing_ys, current_range, next_range)
        rows.append(row)
        for (_, segment), route in zip(crossings, routes):
            bends_by_segment.setdefault(segment, []).extend(axis * bend for bend in route)
    graph.points = axis * np.array([rows[row].transform_point(point) for row, point in zip(vertex_rows, points)])
    _insert_bends(graph, bends_by_segment)
    return True


def _compute_row_count(graph: PlanarizedGraph, span: complex) -> int:
    size = span + _BOARD_PADDING
    requested_size = graph.requirements.game.print_settings.board_size
    max_aspect_ratio = max(_MAX_ASPECT_RATIO, max(requested_size) / min(requested_size) if requested_size else 0)
    max_length = max(_MIN_FOLDED_LENGTH, max(requested_size) if requested_size else 0)
    if graph.initial_layout.is_pinned.any() or size.real <= max(max_length, max_aspect_ratio * size.imag):
        return 1
    # The solver packs rows together, so each is lower than the padded strip.
    row_height = span.imag + 2 * _LANE_WIDTH
    row_count = 2
    while (
        span.real / row_count + _BOARD_PADDING.real > _ASPECT_SAFETY_FACTOR * max_aspect_ratio * row_count * row_height
    ):
        row_count += 1
    return row_count


def _choose_cuts(xs: Array, endpoints: Array, row_count: int) -> list[float]:
    """Return the x of each cut: in a gap between vertices, near its evenly spaced position."""
    unique_xs = np.unique(xs)
    midpoints = (unique_xs[1:] + unique_xs[:-1]) / 2
    lefts, rights = np.sort(np.sort(xs[endpoints], axis=1), axis=0).T
    cut_edge_counts = np.searchsorted(lefts, midpoints) - np.searchsorted(rights, midpoints)
    row_length = np.ptp(xs) / row_count
    cuts = []
    for row in range(1, row_count):
        deviation = np.abs(midpoints - unique_xs[0] - row * row_length)
        excess = np.maximum(0, deviation - _CUT_TOLERANCE * row_length)
        cost = (
            _CUT_EDGE_COST * cut_edge_counts + deviation + 10 * excess - np.minimum(np.diff(unique_xs), 2 * _LANE_WIDTH)
        )
        cuts.append(float(midpoints[cost.argmin()]))
    return sorted(cuts)


def _find_cut_crossings(points: Array, endpoints: Array, cut: float) -> list[_CutCrossing]:
    """Return the segments that cross `cut`, in descending order of y."""
    crossings = []
    for pair in endpoints.tolist():
        left, right = sorted(pair, key=lambda vertex: points[vertex].real)
        if points[left].real < cut < points[right].real:
            vector = points[right] - points[left]
            y = points[left].imag + vector.imag * (cut - points[left].real) / vector.real
            crossings.append((float(y), (left, right)))
    return sorted(crossings, reverse=True)


def _measure_y_range(
    graph: PlanarizedGraph, points: Array, is_in_row: Array, crossings: list[list[_CutCrossing]]
) -> tuple[float, float]:
    """Return the top and bottom of a row's marks, including the edges that leave at `crossings`."""
    crossing_ys = [y for side_crossings in crossings for y, _ in side_crossings]
    radii = np.array(graph.radii)[is_in_row]
    center_ys = points[is_in_row].imag
    return min((center_ys - radii).min(), *crossing_ys), max((center_ys + radii).max(), *crossing_ys)


def _make_wrapped_row(
    row: _RowTransform,
    cut: float,
    crossing_ys: list[float],
    current_range: tuple[float, float],
    next_range: tuple[float, float],
    left_x: float,
) -> tuple[_RowTransform, list[list[complex]]]:
    """Start the next row at `left_x`, and route the cut edges to it in parallel lanes."""
    bottom = current_range[1] + row.offset.imag
    total_lane_width = _LANE_WIDTH * (len(crossing_ys) + 1)
    next_row = _RowTransform(1, complex(left_x - cut, bottom + total_lane_width - next_range[0]))
    routes = []
    for rank, y in enumerate(crossing_ys, 1):
        exit_point = row.transform_point(complex(cut, y))
        entry_point = next_row.transform_point(complex(cut, y))
        outward = exit_point + rank * _LANE_WIDTH
        inward = entry_point - (total_lane_width - rank * _LANE_WIDTH)
        lane_y = bottom + rank * _LANE_WIDTH
        routes.append(
            [exit_point, outward, complex(outward.real, lane_y), complex(inward.real, lane_y), inward, entry_point]
        )
    return next_row, routes


def _make_reversed_row(
    row: _RowTransform,
    cut: float,
    crossing_ys: list[float],
    current_range: tuple[float, float],
    next_range: tuple[float, float],
) -> tuple[_RowTransform, list[list[complex]]]:
    """Rotate the next row 180 degrees about a pivot below this one, with the cut edges nested around it."""
    top = min(current_range[0], next_range[0]) - _LANE_WIDTH / 2
    bottom = max(current_range[1], next_range[1]) + _LANE_WIDTH / 2
    pivot_y = bottom if row.sign == 1 else top
    pivot = row.transform_point(complex(cut, pivot_y))
    next_row = _RowTransform(-row.sign, 2 * pivot - row.offset)
    routes = []
    for y in crossing_ys:
        exit_point = row.transform_point(complex(cut, y))
        entry_point = next_row.transform_point(complex(cut, y))
        outward = row.sign * abs(y - pivot_y) / 2
        routes.append([exit_point, pivot + outward, entry_point])
    return next_row, routes


def _insert_bends(graph: PlanarizedGraph, bends_by_segment: dict[tuple[int, int], list[complex]]) -> None:
    for edge, vertices in enumerate(graph.vertices_by_edge):
        new_vertices = vertices[:1]
        for start, end in pairwise(vertices):
            route = bends_by_segment.get((start, end)) or bends_by_segment.get((end, start), [])[::-1]
            new_vertices += [graph.add_vertex(bend, BEND_RADIUS) for bend in route]
            new_vertices.append(end)
        if new_vertices != vertices:
            graph.vertices_by_edge[edge] = new_vertices
            graph.rerouted_edges.add(edge)
