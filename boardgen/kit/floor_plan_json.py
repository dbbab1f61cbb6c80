"""Serializes a floor plan for board.json."""

from collections import Counter

from boardgen.geometry.polylines import Line, to_xy_array
from boardgen.layout.marks import NodeBoard
from boardgen.layout.rooms.floor_plan import FloorPlan, RoomMark
from boardgen.layout.rooms.shapely_conversion import to_polyline, to_shapely_point
from boardgen.lazy_imports import shapely

_SLIT_HALF_WIDTH = 0.02  # mm


def _serialize_polyline(polyline: Line) -> list[list[float]]:
    return [[round(point.real, 3), round(point.imag, 3)] for point in polyline]


def serialize_floor_plan(board: NodeBoard, floor_plan: FloorPlan) -> dict[str, object]:
    rooms_by_name = {}
    name_counts: Counter[str] = Counter()
    explicit_names = {room_mark.room.name for room_mark in floor_plan.rooms if room_mark.room.is_named}
    for room_mark in sorted(
        floor_plan.rooms, key=lambda room_mark: (not room_mark.room.is_named, -len(room_mark.room.nodes))
    ):
        name = room_mark.room.name
        while name in rooms_by_name or (not room_mark.room.is_named and name in (room_mark.room.name, *explicit_names)):
            name_counts[room_mark.room.name] += 1
            name = f"{room_mark.room.name} {name_counts[room_mark.room.name] + room_mark.room.is_named}"
        rooms_by_name[name] = {
            "nodes": room_mark.room.nodes,
            "outline": _serialize_polyline(_make_hole_free_outline(board, room_mark)),
            "outdoor": room_mark.room.is_outdoor,
        }
    return {
        "rooms": rooms_by_name,
        "walls": [_serialize_polyline(wall) for wall in floor_plan.walls],
        "openings": [
            {"kind": opening.kind, "line": _serialize_polyline(opening.line)} for opening in floor_plan.openings
        ],
    }


def _make_hole_free_outline(board: NodeBoard, room_mark: RoomMark) -> Line:
    """Return the outline of `room_mark` as one ring, with a thin slit to each hole that avoids nodes."""
    if not room_mark.holes:
        return room_mark.outline
    polygon = shapely.Polygon(to_xy_array(room_mark.outline), [to_xy_array(hole) for hole in room_mark.holes])
    node_marks = [board.marks.nodes[name] for name in room_mark.room.nodes]
    node_discs = shapely.union_all(
        [to_shapely_point(node_mark.position).buffer(node_mark.radius + 0.1) for node_mark in node_marks]
    )
    for _ in room_mark.holes:
        corners = [to_shapely_point(corner) for hole in polygon.interiors for corner in to_polyline(hole.segmentize(5))]
        slits = sorted(shapely.shortest_line(corners, polygon.exterior), key=lambda slit: slit.length)
        slit = next((slit for slit in slits if not slit.intersects(node_discs)), slits[0])
        polygon = max(
            shapely.get_parts(polygon - slit.buffer(_SLIT_HALF_WIDTH, cap_style="square")), key=lambda part: part.area
        )
        if not polygon.interiors:
            break
    return to_polyline(polygon.exterior)[:-1]
