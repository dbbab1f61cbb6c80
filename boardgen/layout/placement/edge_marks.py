"""Places the arrows, length numbers, signs and bridges (overpasses) on the edges of an optimized graph."""

from collections import defaultdict

from boardgen.geometry.polylines import (
    Line,
    get_reading_direction,
    interpolate_along,
    measure_length,
    normalize_vector,
    round_corners,
    to_linestring,
    to_xy_array,
)
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.layout.marks import ArrowMark, EdgeMark, MapMarks, NodeMark, Sign
from boardgen.layout.placement.mark_sizes import (
    ARROW_LENGTH,
    ARROW_SYMBOL_SIZE,
    BAND_WIDTH,
    MARK_GAP,
    NO_ENTRY_RADIUS,
    SIGN_GAP,
    SIGN_RADIUS,
    SpaceRequirements,
    get_number_radius,
    get_sign_kinds,
    make_arrow_outline,
    measure_signs_length,
)
from boardgen.layout.placement.plates import get_lock_letter
from boardgen.lazy_imports import shapely
from boardgen.model.map import Edge, Map
from boardgen.routing.arrows import Arrow

_CORNER_DEPTH = 2.6
_SIGN_SEARCH_STEP = 0.2
type Span = tuple[float, float]


def place_marks(graph: PlanarizedGraph) -> MapMarks:
    requirements = graph.requirements
    line_by_edge = {
        edge: round_corners(
            graph.get_polyline(index),
            requirements.measure_end_length(edge.start, edge.end),
            requirements.measure_end_length(edge.end, edge.start),
            _CORNER_DEPTH,
        )
        for index, edge in enumerate(requirements.map.edges)
    }
    crossings_by_edge = _find_crossing_spans(graph, line_by_edge)
    arrows = []
    for edge, line in line_by_edge.items():
        for node, neighbor, (center, next_point) in (
            (edge.start, edge.end, line[:2]),
            (edge.end, edge.start, line[:-3:-1]),
        ):
            stack = requirements.get_arrow_stack(node, neighbor)
            direction = normalize_vector(next_point - center)
            for arrow, tail in zip(requirements.arrows_by_edge.get((node, neighbor), ()), stack.tails):
                arrows.append(
                    make_arrow_mark(
                        arrow,
                        center + direction * (requirements.node_radii[node] + tail),
                        direction,
                        stack.arrow_length,
                    )
                )
    return MapMarks(
        {
            name: NodeMark(position, requirements.node_radii[name])
            for name, position in zip(graph.node_names, graph.points.tolist())
        },
        {
            edge: _make_edge_mark(requirements, edge, line, crossings_by_edge[edge])
            for edge, line in line_by_edge.items()
        },
        tuple(arrows),
    )


def make_arrow_mark(arrow: Arrow, tail: complex, direction: complex, length: float = ARROW_LENGTH) -> ArrowMark:
    outline = tuple(tail + direction * point for point in make_arrow_outline(length))
    return ArrowMark(
        arrow, outline, tail + direction * length * 0.5, ARROW_SYMBOL_SIZE * (length / ARROW_LENGTH) ** 0.5
    )


def _find_crossing_spans(graph: PlanarizedGraph, line_by_edge: dict[Edge, Line]) -> dict[Edge, list[tuple[Span, bool]]]:
    """Return, for each edge, the spans that crossings occupy and whether the edge is on top there."""
    edges_by_crossing = defaultdict(list)  # (edge, distance along it) pairs
    for (edge, line), vertices in zip(line_by_edge.items(), graph.vertices_by_edge):
        crossing_vertices = [vertex for vertex in vertices[1:-1] if vertex in graph.crossing_vertices]
        if crossing_vertices:
            crossing_points = shapely.points(to_xy_array(graph.points[crossing_vertices]))
            for vertex, distance in zip(
                crossing_vertices, shapely.line_locate_point(to_linestring(line), crossing_points).tolist()
            ):
                edges_by_crossing[vertex].append((edge, distance))
    spans_by_edge = defaultdict(list)
    for crossing_edges in edges_by_crossing.values():
        edges, distances = zip(*crossing_edges)
        first_direction, second_direction = (
            interpolate_along(line_by_edge[edge], distance)[1] for edge, distance in crossing_edges
        )
        relative_direction = first_direction / second_direction
        for is_upper, (edge, other_edge, distance) in enumerate(zip(edges, edges[::-1], distances)):
            clearance = graph.requirements.get_edge_width(other_edge) / 2 + (
                graph.requirements.get_edge_width(edge) / 2 + 0.8
            ) * abs(relative_direction.real)
            half_length = clearance / max(abs(relative_direction.imag), 0.5) + 1
            spans_by_edge[edge].append(((distance - half_length, distance + half_length), bool(is_upper)))
    return spans_by_edge


def _compute_line_start(requirements: SpaceRequirements, node: str, neighbor: str) -> float:
    """Return the distance from `node` at which the line starts: under the last arrowhead, or the node."""
    stack = requirements.get_arrow_stack(node, neighbor)
    is_single_column = stack.tails and not stack.tails[0].imag
    rim_offset = stack.length - 0.48 * stack.arrow_length if is_single_column else -2
    return requirements.node_radii[node] + rim_offset


def subtract_span(spans: list[Span], removed_span: Span) -> list[Span]:
    remaining_spans = []
    for start, end in spans:
        if end <= removed_span[0] or removed_span[1] <= start:
            remaining_spans.append((start, end))
        else:
            remaining_spans += [(start, removed_span[0]), (removed_span[1], end)]
    return [(start, end) for start, end in remaining_spans if end > start]


def _make_edge_mark(
    requirements: SpaceRequirements, edge: Edge, line: Line, crossings: list[tuple[Span, bool]]
) -> EdgeMark:
    total_length = measure_length(line)
    radius = get_number_radius(edge.length)
    half_extent = radius + measure_signs_length(edge) / 2  # Half the length of the number and its signs.
    usable_span = (
        requirements.measure_end_length(edge.start, edge.end),
        total_length - requirements.measure_end_length(edge.end, edge.start),
    )
    spans = [usable_span]
    for span, _ in crossings:
        spans = subtract_span(spans, span)
    start, end = max(spans or [usable_span], key=lambda span: span[1] - span[0])
    distance = (start + end) / 2
    if requirements.map.patrols_by_edge[edge] and 2 * (half_extent + MARK_GAP) < end - start < 2 * half_extent + 7:
        # Neither side would have enough visible line for a symbol, so move the number to one end.
        distance = start + half_extent + MARK_GAP if distance > total_length / 2 else end - half_extent - MARK_GAP
    reading_sign = get_reading_direction(interpolate_along(line, distance)[1])
    number_distance = distance - reading_sign * (half_extent - radius)
    sign_span = distance - half_extent, distance + half_extent
    no_entry_distance = total_length - requirements.node_radii[edge.end] - MARK_GAP - NO_ENTRY_RADIUS
    return EdgeMark(
        edge,
        line,
        requirements.get_edge_width(edge),
        BAND_WIDTH if requirements.map.patrols_by_edge[edge] else 0,
        (
            _compute_line_start(requirements, edge.start, edge.end),
            total_length - _compute_line_start(requirements, edge.end, edge.start),
        ),
        interpolate_along(line, number_distance)[0],
        radius,
        tuple(subtract_span(spans, sign_span)),
        interpolate_along(line, no_entry_distance)[0] if edge.one_way else None,
        tuple(span for span, is_upper in crossings if is_upper),
        place_signs(requirements.map, edge, line, number_distance, reading_sign),
        sign_span,
    )


def place_signs(game_map: Map, edge: Edge, line: Line, distance: float, reading_sign: int) -> tuple[Sign, ...]:
    """Place the signs of `edge` after its number, which is at `distance` along `line`."""
    signs = []
    radius = get_number_radius(edge.length)
    for kind in get_sign_kinds(edge):
        previous_position = interpolate_along(line, distance)[0]
        min_separation = radius + SIGN_RADIUS
        distance += reading_sign * (min_separation + SIGN_GAP)
        # Around a bend, the straight distance between two marks is less than their distance along the line.
        while abs(
            interpolate_along(line, distance)[0] - previous_position
        ) <= min_separation and 0 < distance < measure_length(line):
            distance += reading_sign * _SIGN_SEARCH_STEP
        letter = get_lock_letter(game_map, edge) if kind == "lock" else ""
        signs.append(Sign(kind, interpolate_along(line, distance)[0], SIGN_RADIUS, letter))
        radius = SIGN_RADIUS
    return tuple(signs)
