"""Finds where an edge between two rooms may cross the wall, and moves its signs to that point."""

from dataclasses import replace

from boardgen.geometry.polylines import interpolate_along, measure_length
from boardgen.layout.marks import EdgeMark, MapMarks
from boardgen.layout.placement.edge_marks import Span, place_signs, subtract_span
from boardgen.layout.placement.mark_sizes import MARK_GAP, SIGN_GAP, SIGN_RADIUS, measure_signs_length
from boardgen.model.map import Map

_MAX_HALF_SPAN = 13.0  # from the midpoint of an edge with no sign
_NODE_CLEARANCE = 3.0
_MIN_HALF_SPAN = 0.6


def find_doorway_span(mark: EdgeMark, marks: MapMarks, are_signs_fixed: bool) -> Span:
    """Return the span of the edge in which a wall may cross. Movable signs allow their whole range."""
    if mark.signs:
        distances = (
            [_find_sign_distance(mark)]
            if are_signs_fixed
            else [end for sign_order in (1, -1) for end in _get_sign_range(mark, sign_order)]
        )
        return min(distances) - _MIN_HALF_SPAN, max(distances) + _MIN_HALF_SPAN
    first = marks.nodes[mark.edge.start].radius + _NODE_CLEARANCE
    last = measure_length(mark.polyline) - marks.nodes[mark.edge.end].radius - _NODE_CLEARANCE
    midpoint = (first + last) / 2
    half_span = max(_MIN_HALF_SPAN, min(_MAX_HALF_SPAN, last - midpoint))
    return midpoint - half_span, midpoint + half_span


def _get_first_sign_offset(mark: EdgeMark) -> float:
    """Return the distance from the far side of the number to the center of the first sign."""
    return 2 * mark.number_radius + SIGN_GAP + SIGN_RADIUS


def _find_sign_distance(mark: EdgeMark) -> float:
    start, end = mark.sign_span
    distances = (start + _get_first_sign_offset(mark), end - _get_first_sign_offset(mark))
    return min(
        distances, key=lambda distance: abs(interpolate_along(mark.polyline, distance)[0] - mark.signs[0].position)
    )


def _get_available_span(mark: EdgeMark) -> Span:
    """Return the span of the number and the signs, extended by the free spans on both sides."""
    start, end = mark.sign_span
    free_starts = [first + MARK_GAP for first, last in mark.free_spans if last == start]
    free_ends = [last - MARK_GAP for first, last in mark.free_spans if first == end]
    return min([start, *free_starts]), max([end, *free_ends])


def _get_sign_range(mark: EdgeMark, sign_order: int) -> Span:
    """Return the range of the first sign, with the number before it, or after if `sign_order` is -1."""
    start, end = _get_available_span(mark)
    number_length = _get_first_sign_offset(mark)
    lock_length = measure_signs_length(mark.edge) - SIGN_GAP - SIGN_RADIUS
    if sign_order > 0:
        return start + number_length, end - lock_length
    return start + lock_length, end - number_length


def move_signs_to_wall(game_map: Map, mark: EdgeMark, wall_distance: float) -> EdgeMark:
    """Return `mark` with its first sign as close as possible to `wall_distance` along the edge."""
    candidates = []
    for sign_order in (1, -1):
        first, last = _get_sign_range(mark, sign_order)
        distance = min(max(wall_distance, first), last)
        # Ties are broken toward the midpoint of the edge.
        candidates.append(
            (
                round(abs(distance - wall_distance), 1),
                sign_order * (measure_length(mark.polyline) / 2 - distance),
                sign_order,
                distance,
            )
        )
    *_, sign_order, distance = min(candidates)
    number_distance = distance - sign_order * (_get_first_sign_offset(mark) - mark.number_radius)
    endpoints = (
        number_distance - sign_order * mark.number_radius,
        number_distance + sign_order * (mark.number_radius + measure_signs_length(mark.edge)),
    )
    sign_span = min(endpoints), max(endpoints)
    start, end = mark.sign_span
    unaffected_spans = [span for span in mark.free_spans if span[1] != start and span[0] != end]
    adjacent_bounds = [
        bound for span in (*mark.free_spans, mark.sign_span) if span not in unaffected_spans for bound in span
    ]
    return replace(
        mark,
        number_position=interpolate_along(mark.polyline, number_distance)[0],
        signs=place_signs(game_map, mark.edge, mark.polyline, number_distance, sign_order),
        sign_span=sign_span,
        free_spans=tuple(
            sorted(unaffected_spans + subtract_span([(min(adjacent_bounds), max(adjacent_bounds))], sign_span))
        ),
    )
