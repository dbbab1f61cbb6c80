"""Builds the walls around the rooms, with an opening wherever an edge passes through."""

from collections import defaultdict
from collections.abc import Iterator

from boardgen.geometry.polylines import Array, Line, extract_subpath, interpolate_along, to_linestring, to_linestrings
from boardgen.layout.marks import EdgeMark, MapMarks
from boardgen.layout.placement.collision_detection import Collider, ObstacleIndex, build_colliders
from boardgen.layout.rooms.claims import measure_opening_width
from boardgen.layout.rooms.floor_plan import WALL_WIDTH, WallOpening
from boardgen.layout.rooms.room_outlines import SNAP_GRID_SIZE
from boardgen.layout.rooms.shapely_conversion import extract_linestrings, to_polyline, to_shapely_point
from boardgen.lazy_imports import np, shapely

_CLEARANCE = 0.2
_MIN_WALL_LENGTH = 1.5
_KINDS_NEEDING_WALL = ("door", "vent", "window")
_MAX_SIGN_DISTANCE = 4.3  # A sign this close to an opening belongs to it.
_WING_LENGTH = 5.0  # of the short wall on each side of a freestanding door


def build_walls(
    marks: MapMarks, indoor_rooms: list[shapely.Polygon]
) -> tuple[tuple[Line, ...], tuple[WallOpening, ...]]:
    boundaries = shapely.line_merge(
        shapely.union_all([room.boundary for room in indoor_rooms], grid_size=SNAP_GRID_SIZE)
    )
    walls = extract_linestrings(shapely.simplify(boundaries, SNAP_GRID_SIZE))
    obstacles = ObstacleIndex(build_colliders(marks))
    wall_tree = shapely.STRtree(walls)
    room_tree = shapely.STRtree(indoor_rooms)
    gaps = []
    openings: list[WallOpening] = []
    wing_walls = []
    lines = to_linestrings([mark.polyline for mark in marks.edges.values()])
    walls_by_edge = defaultdict(list)
    for edge, wall in wall_tree.query(lines, predicate="intersects").T.tolist():
        walls_by_edge[edge].append(walls[wall])
    for index, (mark, line) in enumerate(zip(marks.edges.values(), lines)):
        edge_openings = []
        if index in walls_by_edge:
            gap = _make_gap(mark, line, walls_by_edge[index])
            # A room that the edge does not enter keeps its wall.
            for room in room_tree.geometries[room_tree.query(gap, predicate="intersects")]:
                if not room.intersects(line):
                    gap -= room.buffer(_CLEARANCE, quad_segs=1)
            gaps.append(gap)
            edge_openings = list(
                _iter_openings(mark, line, shapely.intersection(wall_tree.geometries[wall_tree.query(gap)], gap))
            )
        if mark.edge.kind in _KINDS_NEEDING_WALL and all(opening.kind == "open" for opening in edge_openings):
            opening, wings = _make_freestanding_opening(mark, obstacles)
            edge_openings.append(opening)
            wing_walls += wings
        openings += edge_openings
    # Subtract the gaps first, since they remove nearly all overlaps with marks.
    remaining_walls = _subtract_gaps(walls, gaps)
    remaining_walls = _subtract_gaps(remaining_walls, _find_overlapping_marks(remaining_walls, obstacles))
    return (*(to_polyline(wall) for wall in remaining_walls if wall.length > _MIN_WALL_LENGTH), *wing_walls), tuple(
        openings
    )


def _subtract_gaps(walls: list[shapely.LineString], gaps: list[shapely.Geometry]) -> list[shapely.LineString]:
    if not walls or not gaps:
        return walls
    pieces = list(walls)
    for wall, gap in shapely.STRtree(gaps).query(walls, predicate="intersects").T.tolist():
        pieces[wall] -= gaps[gap]
    lines = [line for piece in pieces for line in extract_linestrings(piece)]
    return extract_linestrings(shapely.line_merge(shapely.MultiLineString(lines)))


def _make_gap(mark: EdgeMark, line: shapely.LineString, crossed_walls: list[shapely.LineString]) -> shapely.Geometry:
    """Return a strip along the edge around each point where it crosses one of `crossed_walls`."""
    width = measure_opening_width(mark)
    crossings = shapely.points(shapely.get_coordinates(shapely.intersection(crossed_walls, line)))
    distances = shapely.line_locate_point(line, crossings).tolist()
    subpaths = [extract_subpath(mark.polyline, max(0, distance - width), distance + width) for distance in distances]
    strips = shapely.buffer(to_linestrings(subpaths), width / 2, quad_segs=1, cap_style="flat")
    return strips[0] if len(strips) == 1 else shapely.union_all(strips)


def _iter_openings(mark: EdgeMark, line: shapely.LineString, removed_walls: Array) -> Iterator[WallOpening]:
    """Yield the edge's openings. Only the one at its sign is a door, a vent or a window."""
    pieces = [
        piece for shape in removed_walls[~shapely.is_empty(removed_walls)] for piece in extract_linestrings(shape)
    ]
    if len(pieces) > 1:
        pieces = extract_linestrings(shapely.line_merge(shapely.MultiLineString(pieces)))
    for piece in pieces:
        if not piece.intersects(line):
            continue
        if mark.signs and piece.distance(to_shapely_point(mark.signs[0].position)) <= _MAX_SIGN_DISTANCE:
            yield WallOpening(mark.edge.kind, to_polyline(piece), bool(mark.edge.required_item))
        else:
            yield WallOpening("open", to_polyline(piece))


def _make_freestanding_opening(mark: EdgeMark, obstacles: ObstacleIndex) -> tuple[WallOpening, list[Line]]:
    """Return an opening across the edge, and those of its two wing walls that are unobstructed."""
    position = mark.signs[0].position
    normal = 1j * interpolate_along(mark.polyline, to_linestring(mark.polyline).project(to_shapely_point(position)))[1]
    half_width = measure_opening_width(mark) / 2
    wings = [
        (position + side * normal * half_width, position + side * normal * (half_width + _WING_LENGTH))
        for side in (1, -1)
    ]
    blocked_indexes = obstacles.find_overlaps(np.array(list(map(to_linestring, wings))), np.full(2, WALL_WIDTH / 2))[0]
    opening = WallOpening(mark.edge.kind, (wings[0][0], wings[1][0]), bool(mark.edge.required_item))
    return opening, [wing for index, wing in enumerate(wings) if index not in blocked_indexes]


def _find_overlapping_marks(walls: list[shapely.LineString], obstacles: ObstacleIndex) -> list[shapely.Geometry]:
    """Return the marks that overlap `walls`, such as wide arrow stacks. Signs may overlap a wall."""
    if not walls:
        return []
    collider_indexes = set(obstacles.find_overlaps(np.array(walls), np.full(len(walls), _CLEARANCE / 2))[1].tolist())
    return [
        _buffer_collider(obstacles.colliders[index])
        for index in sorted(collider_indexes)
        if not obstacles.colliders[index].is_sign
    ]


def _buffer_collider(collider: Collider) -> shapely.Geometry:
    return collider.shape.buffer(collider.padding + _CLEARANCE)
