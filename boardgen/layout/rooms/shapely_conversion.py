"""Converts between shapely geometries and polylines, points and boxes."""

from collections.abc import Iterable

from boardgen.geometry.polylines import Line, to_xy_array
from boardgen.layout.rooms.floor_plan import RoomMark
from boardgen.lazy_imports import shapely


def to_polyline(shape: shapely.Geometry) -> Line:
    return tuple(complex(x, y) for x, y in shapely.get_coordinates(shape).tolist())


def to_shapely_point(position: complex) -> shapely.Point:
    return shapely.Point(position.real, position.imag)


def extract_polygons(shape: shapely.Geometry) -> list[shapely.Polygon]:
    """Return the polygons in `shape`, without the stray lines and points that clipping can leave."""
    return [part for part in _flatten_geometry(shape) if isinstance(part, shapely.Polygon) and part.area > 0]


def to_polygonal(shape: shapely.Geometry) -> shapely.Geometry:
    """Return `shape` reduced to its polygons."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    return shapely.MultiPolygon(extract_polygons(shape))


def extract_linestrings(shape: shapely.Geometry) -> list[shapely.LineString]:
    return [part for part in _flatten_geometry(shape) if isinstance(part, shapely.LineString) and part.length > 0]


def _flatten_geometry(shape: shapely.Geometry) -> list[shapely.Geometry]:
    if isinstance(shape, shapely.Polygon | shapely.LineString):
        return [shape]
    if isinstance(shape, shapely.MultiPolygon | shapely.MultiLineString):
        return list(shapely.get_parts(shape))
    return list(shapely.get_parts(shapely.get_parts(shape)))  # a collection may hold collections


def merge_indoor_rooms(rooms: Iterable[RoomMark]) -> shapely.Geometry:
    """Return the union of all rooms that are not outdoors."""
    polygons = [shapely.polygons(to_xy_array(room.outline)) for room in rooms if not room.room.is_outdoor]
    # A small buffer closes the hairline gaps between rooms.
    return shapely.union_all(shapely.buffer(polygons, 0.01, join_style="mitre"))
