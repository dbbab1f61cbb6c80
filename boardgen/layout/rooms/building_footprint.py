"""Computes the rectilinear outline of a building or its grounds, without small steps or gaps."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Line, interpolate_along, measure_length
from boardgen.layout.marks import MapMarks
from boardgen.layout.rooms.shapely_conversion import extract_polygons, to_polyline
from boardgen.lazy_imports import np, shapely
from boardgen.model.rooms import Room

COLLINEAR_TOLERANCE = 16.0  # mm; nodes this close to one row or column form a corridor
_MIN_COLLINEAR_NODES = 4
_NODE_MARGIN = 3.6
_TAG_MARGIN = 2.6
_EDGE_MARGIN = 7.5
_MAX_STEP_LENGTH = 48.0  # of the staircase of boxes that covers a diagonal edge
# A room that fills this fraction of its bounding box takes all of it. A possible corridor must fill more.
_MIN_HALL_FILL_RATIO = 0.48
_MIN_FILL_RATIO = 0.62
_MIN_COURTYARD_WIDTH = 20.0
_MAX_RECESS_WIDTH = 44.0  # A narrower gap between two arms of a named room is filled.
_MIN_COURTYARD_AREA = 1_600.0  # square mm
_MIN_STEP_LENGTH = 11.0
_MIN_CORNER_AREA = 520.0  # square mm
_MAX_SMOOTHING_PASSES = 14


def iter_covering_boxes(line: Line) -> Iterator[Box]:
    """Yield axis-aligned boxes that together cover `line`."""
    if len(line) < 2:
        return
    box = Box.from_points(line)
    if min(box.width, box.height) < _MAX_STEP_LENGTH / 2:
        yield box.expand(_EDGE_MARGIN)
        return
    total_length = measure_length(line)
    count = math.ceil(total_length / _MAX_STEP_LENGTH)
    for first, last in pairwise(total_length * step / count for step in range(count + 1)):
        points = [interpolate_along(line, first + (last - first) * sample / 4)[0] for sample in range(5)]
        yield Box.from_points(points).expand(_EDGE_MARGIN)


def compute_unconstrained_room_shape(marks: MapMarks, room: Room, lines: Iterable[Line]) -> shapely.Geometry:
    """Return the area that `room` would occupy if it had no neighbors."""
    boxes = [box for line in lines for box in iter_covering_boxes(line)]
    for name in room.nodes:
        node = marks.nodes[name]
        boxes.append(Box.from_center(node.position, 0, 0).expand(node.radius + _NODE_MARGIN))
        if node.tag:
            boxes.append(node.tag.box.expand(_TAG_MARGIN).union(Box.from_center(node.position, 0, 0)))
    is_hall = room.is_named and not _is_mostly_collinear([marks.nodes[name].position for name in room.nodes])
    parts = extract_polygons(_close_gaps(merge_boxes(boxes), _MAX_RECESS_WIDTH) if is_hall else merge_boxes(boxes))
    filled_parts = [shapely.Polygon(part.exterior) for part in parts]
    min_fill_ratio = _MIN_HALL_FILL_RATIO if is_hall else _MIN_FILL_RATIO
    return shapely.union_all(
        [part.envelope if part.area >= min_fill_ratio * part.envelope.area else part for part in filled_parts]
    )


def _is_mostly_collinear(points: list[complex]) -> bool:
    """Return whether most of `points` lie in one row or column, as in a corridor with alcoves."""
    for coordinates in ([point.real for point in points], [point.imag for point in points]):
        collinear_count = max(
            sum(first <= coordinate <= first + COLLINEAR_TOLERANCE for coordinate in coordinates)
            for first in coordinates
        )
        if collinear_count >= _MIN_COLLINEAR_NODES and collinear_count > len(points) / 2:
            return True
    return False


def merge_boxes(boxes: list[Box]) -> shapely.Geometry:
    return shapely.union_all(shapely.box(*np.array(boxes).T))


def compute_footprint(room_shapes: list[shapely.Geometry]) -> shapely.Geometry:
    outline = _close_gaps(_fill_small_courtyards(_merge_areas(room_shapes)))
    for _ in range(_MAX_SMOOTHING_PASSES):
        fillers = [filler for part in extract_polygons(outline) for filler in _iter_fillers(part)]
        if not fillers:
            break
        outline = shapely.simplify(_merge_areas([outline, *fillers]), 0.01)
    return _close_gaps(outline)


def _merge_areas(areas: list[shapely.Geometry]) -> shapely.Geometry:
    """Merge `areas` in one pass with a zero-width buffer, which is faster here than `union_all`."""
    return shapely.GeometryCollection(areas).buffer(0)


def _fill_small_courtyards(shape: shapely.Geometry) -> shapely.Geometry:
    """Fill small holes early, since a large map has hundreds that would slow each later step."""
    parts = []
    for part in extract_polygons(shape):
        courtyards = [ring for ring in part.interiors if shapely.Polygon(ring).area >= _MIN_COURTYARD_AREA]
        parts.append(shapely.Polygon(part.exterior, courtyards))
    return shapely.union_all(parts)


def _close_gaps(shape: shapely.Geometry, min_gap: float = _MIN_COURTYARD_WIDTH) -> shapely.Geometry:
    """Fill every gap in `shape` that is narrower than `min_gap`, by morphological closing."""
    dilated_shape = shape.buffer(min_gap / 2, join_style="mitre")
    return shapely.simplify(dilated_shape.buffer(-min_gap / 2, join_style="mitre") | shape, 0.01)


def _iter_fillers(part: shapely.Polygon) -> Iterator[shapely.Geometry]:
    """Yield shapes that fill the small holes and the small concave corners of `part`."""
    part = shapely.orient_polygons(part)
    for ring in (part.exterior, *part.interiors):
        if ring is not part.exterior and not ring.is_ccw and shapely.Polygon(ring).area < _MIN_COURTYARD_AREA:
            yield shapely.Polygon(ring)
            continue
        points = to_polyline(ring)[:-1]
        for index, corner in enumerate(points):
            before = points[index - 1]
            after = points[(index + 1) % len(points)]
            turns_inward = ((after - corner) / (corner - before)).imag < 0
            sides = abs(corner - before), abs(after - corner)
            if turns_inward and (min(sides) < _MIN_STEP_LENGTH or math.prod(sides) < _MIN_CORNER_AREA):
                yield shapely.box(*Box.from_points([before, corner, after]).bounds)
