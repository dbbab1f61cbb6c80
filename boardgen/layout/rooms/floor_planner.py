"""Builds the floor plan of a laid-out map, moving signs onto the walls and tags into their rooms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from boardgen.diagnostics.errors import format_list
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import to_linestring, to_linestrings, to_xy_array
from boardgen.layout.marks import EdgeMark, MapMarks
from boardgen.layout.placement.collision_detection import ObstacleIndex, build_colliders
from boardgen.layout.placement.node_tags import RoomArea, build_tag_variants, place_tags
from boardgen.layout.rooms.auto_rooms import group_nodes_into_rooms
from boardgen.layout.rooms.claims import EDGE_HALF_WIDTH, RoomClaims, compute_claims
from boardgen.layout.rooms.doorways import move_signs_to_wall
from boardgen.layout.rooms.floor_plan import FloorPlan, RoomMark
from boardgen.layout.rooms.room_outlines import compute_room_outlines
from boardgen.layout.rooms.shapely_conversion import to_polyline, to_shapely_point
from boardgen.layout.rooms.space_partition import RoomShapes, partition_space
from boardgen.layout.rooms.walls import build_walls
from boardgen.lazy_imports import np, nx, shapely
from boardgen.model.game import Game
from boardgen.model.map import Map
from boardgen.model.rooms import Room

_PARTITION_MARGIN = 200.0  # mm; more than any tag or wall reaches
_PERIMETER_DISTANCE = 12.0
_MAX_CORRIDOR_WIDTH = 34.0
_MIN_CORRIDOR_ASPECT_RATIO = 5.5


@dataclass(frozen=True)
class RoomLayout:
    marks: MapMarks
    floor_plan: FloorPlan
    warnings: tuple[str, ...]


def plan_rooms(game: Game, marks: MapMarks) -> RoomLayout:
    rooms = _assign_rooms(game.map, marks)
    bounds = Box.from_points([point for mark in marks.edges.values() for point in mark.polyline]).expand(
        _PARTITION_MARGIN
    )
    untagged_marks = replace(marks, nodes={name: replace(node, tag=None) for name, node in marks.nodes.items()})
    claims = compute_claims(untagged_marks, rooms, are_signs_fixed=False)
    regions = partition_space(claims, bounds)
    untagged_marks = _move_signs_to_walls(game.map, untagged_marks, claims, regions)
    marks = _move_tags_into_rooms(game, marks, untagged_marks, _build_room_areas(rooms, claims, regions))
    claims = compute_claims(marks, rooms, are_signs_fixed=True)
    if not all(_contains_claim(regions.get(index), claim) for index, claim in claims.shapes.items()):
        regions = partition_space(claims, bounds)
    outlines = compute_room_outlines(marks, rooms, claims, regions, game.map.floor_by_node)
    room_marks = []
    warnings = []
    for index, room in enumerate(rooms):
        parts = list(_iter_room_marks(marks, room, outlines[index]))
        room_marks += parts
        if len(parts) > 1 and room.is_named:
            warnings.append(_format_split_room_warning(room, parts))
    indoor_polygons = [part for index, parts in outlines.items() if not rooms[index].is_outdoor for part in parts]
    return RoomLayout(marks, FloorPlan(tuple(room_marks), *build_walls(marks, indoor_polygons)), tuple(warnings))


def _assign_rooms(game_map: Map, marks: MapMarks) -> list[Room]:
    """Return rooms that contain every node. A stub's end is in the room of the node that it leaves."""
    stub_ends_by_node = defaultdict(list)
    for name, node in marks.nodes.items():
        if node.stub_letter:
            stub_ends_by_node[next(iter(game_map.adjacency[name]))].append(name)
    stub_ends = {name for names in stub_ends_by_node.values() for name in names}
    nodes = {name: node for name, node in marks.nodes.items() if name not in stub_ends}
    edges = {edge: mark for edge, mark in marks.edges.items() if stub_ends.isdisjoint((edge.start, edge.end))}
    rooms = _group_nodes(game_map, replace(marks, nodes=nodes, edges=edges))
    return [
        replace(room, nodes=(*room.nodes, *(end for name in room.nodes for end in stub_ends_by_node[name])))
        for room in rooms
    ]


def _group_nodes(game_map: Map, marks: MapMarks) -> list[Room]:
    if game_map.auto_rooms:
        groups = group_nodes_into_rooms(game_map, marks)
        return [
            Room("Room", tuple(nodes), _is_outdoor_entrance(game_map, marks, nodes), is_named=False) for nodes in groups
        ]
    rooms = list(game_map.rooms)
    outside_graph = nx.Graph((edge.start, edge.end) for edge in marks.edges)
    outside_graph.add_nodes_from(marks.nodes)
    outside_graph.remove_nodes_from(name for room in rooms for name in room.nodes)
    for nodes in nx.connected_components(outside_graph):
        ordered_nodes = tuple(name for name in marks.nodes if name in nodes)
        rooms.append(Room("Outside", ordered_nodes, is_outdoor=True, is_named=False))
    return rooms


def _is_outdoor_entrance(game_map: Map, marks: MapMarks, nodes: list[str]) -> bool:
    """Return whether `nodes` is a single start or exit at a dead end near the building's perimeter."""
    node = game_map.nodes[nodes[0]]
    if not (len(nodes) == len(game_map.adjacency[node.name]) == 1 and node.role in ("start", "exit")):
        return False
    floor_positions = [
        mark.position
        for name, mark in marks.nodes.items()
        if game_map.floor_by_node[name] == game_map.floor_by_node[node.name]
    ]
    interior = shapely.multipoints(to_xy_array(floor_positions)).convex_hull.buffer(-_PERIMETER_DISTANCE)
    return not interior.contains(to_shapely_point(marks.nodes[node.name].position))


def _contains_claim(region: shapely.Geometry | None, claim: shapely.Geometry) -> bool:
    return region is not None and bool(region.contains(claim) or (claim - region).area < 0.05)


def _move_signs_to_walls(game_map: Map, marks: MapMarks, claims: RoomClaims, regions: RoomShapes) -> MapMarks:
    doorways_with_signs = [
        doorway for doorway in claims.doorways if marks.edges[doorway.edge].signs and doorway.rooms[0] in regions
    ]
    if not doorways_with_signs:
        return marks
    obstacles = ObstacleIndex(build_colliders(marks))
    edges = dict(marks.edges)
    moved_marks: list[EdgeMark] = []
    for doorway in doorways_with_signs:
        mark = edges[doorway.edge]
        crossings = to_polyline(to_linestring(doorway.line) & regions[doorway.rooms[0]].boundary)
        if not crossings:
            continue
        new_mark = move_signs_to_wall(
            game_map, mark, to_linestring(mark.polyline).project(to_shapely_point(crossings[0]))
        )
        if _is_collision_free(new_mark, obstacles, moved_marks):
            edges[doorway.edge] = new_mark
            moved_marks.append(new_mark)
    return replace(marks, edges=edges)


def _get_sign_discs(mark: EdgeMark) -> list[tuple[complex, float]]:
    return [(mark.number_position, mark.number_radius), *((sign.position, sign.radius) for sign in mark.signs)]


def _is_collision_free(mark: EdgeMark, obstacles: ObstacleIndex, moved_marks: list[EdgeMark]) -> bool:
    """Return whether the number and signs of `mark` hit nothing but its own line and former signs."""
    discs = _get_sign_discs(mark)
    points = np.array([to_shapely_point(position) for position, _ in discs])
    for index in obstacles.find_overlaps(points, np.array([radius for _, radius in discs]))[1].tolist():
        collider = obstacles.colliders[index]
        if collider.edge != mark.edge or isinstance(collider.shape, shapely.Polygon):
            return False
    other_discs = [disc for other in moved_marks for disc in _get_sign_discs(other)]
    return all(
        abs(position - other_position) > radius + other_radius
        for position, radius in discs
        for other_position, other_radius in other_discs
    )


def _build_room_areas(rooms: Sequence[Room], claims: RoomClaims, regions: RoomShapes) -> dict[str, RoomArea]:
    lines = to_linestrings([doorway.line for doorway in claims.doorways])
    strips = shapely.buffer(lines, EDGE_HALF_WIDTH, quad_segs=1, cap_style="flat")
    claimed_shapes = np.array([*claims.shapes.values(), *strips])
    # The two rooms that may use each shape. They differ only for a doorway.
    owners = np.array([*((index, index) for index in claims.shapes), *(doorway.rooms for doorway in claims.doorways)])
    room_areas: dict[str, RoomArea] = {}
    for index, region in regions.items():
        room_area = RoomArea(region, claimed_shapes[(owners != index).all(axis=1)])
        room_areas |= dict.fromkeys(rooms[index].nodes, room_area)
    return room_areas


def _move_tags_into_rooms(
    game: Game, original_marks: MapMarks, untagged_marks: MapMarks, room_areas: dict[str, RoomArea]
) -> MapMarks:
    """Place each tag in its own room if possible. Return `original_marks` if any tag is blocked."""
    previous_positions = {name: node.tag.box.center for name, node in original_marks.nodes.items() if node.tag}
    tag_variants = {name: rows for name, rows in build_tag_variants(game).items() if name in previous_positions}
    marks, blocked_nodes = place_tags(untagged_marks, tag_variants, previous_positions, room_areas)
    return original_marks if blocked_nodes else marks


def _iter_room_marks(marks: MapMarks, room: Room, parts: list[shapely.Polygon]) -> Iterator[RoomMark]:
    for part in parts:
        nodes = tuple(
            name
            for name in room.nodes
            if not marks.nodes[name].stub_letter and part.contains(to_shapely_point(marks.nodes[name].position))
        )
        simplified = shapely.simplify(part, 0)
        width = 2 * part.area / part.length
        is_corridor = width < _MAX_CORRIDOR_WIDTH and part.area / width**2 > _MIN_CORRIDOR_ASPECT_RATIO
        yield RoomMark(
            replace(room, nodes=nodes),
            to_polyline(simplified.exterior)[:-1],
            tuple(to_polyline(hole)[:-1] for hole in simplified.interiors),
            is_corridor and len(nodes) > 1 and not room.is_outdoor,
        )


def _format_split_room_warning(room: Room, parts: list[RoomMark]) -> str:
    main_nodes, *other_parts = sorted((part.room.nodes for part in parts), key=len, reverse=True)
    separated_nodes = format_list([node for nodes in other_parts for node in nodes])
    return (
        f"room '{room.name}' is drawn in {len(parts)} parts, since other rooms or their paths cut {separated_nodes} "
        f"off from {format_list(main_nodes)}; move those nodes, or make them a room of their own"
    )
