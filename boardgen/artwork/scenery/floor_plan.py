"""Draws the scenery below a node board's nodes and edges: the floor plan, or else open ground."""

from collections import Counter
from collections.abc import Sequence

from boardgen.artwork.scenery.exterior import (
    draw_backdrop,
    draw_outdoor_furniture,
    find_free_slots,
    get_building_shadow_color,
)
from boardgen.artwork.scenery.furnishing import draw_furniture
from boardgen.artwork.scenery.openings import draw_opening
from boardgen.artwork.scenery.painting import (
    SHADOW_DIRECTION,
    compute_line_color,
    compute_shadow_color,
    extract_polylines,
    fill_outlines,
    make_polygon,
    merge_lines,
    stroke_lines,
    translate_lines,
)
from boardgen.artwork.scenery.room_styles import RoomStyle, choose_room_styles
from boardgen.artwork.scenery.textures import fill_with_texture
from boardgen.artwork.scenery.walls import draw_walls
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import to_linestring
from boardgen.graphics.shapes import GraphicInstance, Polylines, Rect, Shape, SharedGraphic, make_label
from boardgen.layout.marks import MapMarks, NodeBoard
from boardgen.layout.rooms.floor_plan import WALL_WIDTH, AreaLabel, FloorPlan, RoomMark
from boardgen.layout.rooms.furnishing import NAME_LINE_SPACING
from boardgen.lazy_imports import shapely
from boardgen.model.colors import mix_colors
from boardgen.model.game import Game
from boardgen.model.theme import Theme

_TRAIL_HALF_WIDTH = 7.0  # of the lighter ground under an outdoor edge
_OUTDOOR_CORNER_RADIUS = 5.0
_CORRIDOR_CARPET_WIDTH = 14.5
_FLOOR_BORDER_WIDTH = 2.0
_EMPTY_FLOOR_PLAN = FloorPlan((), (), ())


def draw_scenery(game: Game, board: NodeBoard) -> list[Shape]:
    theme = game.theme
    floor_plan = board.floor_plan or _EMPTY_FLOOR_PLAN
    room_styles = choose_room_styles(game, floor_plan.rooms)
    areas = [make_polygon(room_mark.outline, room_mark.holes) for room_mark in floor_plan.rooms]
    if theme.is_low_ink:
        shapes = _draw_outdoor_boundaries(floor_plan, areas, theme)
    else:
        shapes = _draw_ground_layers(board, floor_plan, areas, room_styles, theme)
    furniture_counts: Counter[str] = Counter()
    for room_mark, room_style in zip(floor_plan.rooms, room_styles):
        shapes += draw_furniture(
            room_mark.furniture_slots, room_style, room_mark.room.is_outdoor, theme, furniture_counts
        )
    for opening in floor_plan.openings:
        shapes += draw_opening(opening, theme)
    shapes += draw_walls(floor_plan.walls, WALL_WIDTH, theme)
    # A shared graphic is stored once for all the tiles and figures that show the board.
    shapes = [GraphicInstance(SharedGraphic(shapes, Box(0, 0, *board.size)))]
    for room_mark, room_style in zip(floor_plan.rooms, room_styles):
        if room_mark.label and room_mark.label.has_backdrop:
            shapes.append(Rect(room_mark.label.box.expand(1), theme.panel, theme.frame, 0.25, 0.6))
            shapes += draw_room_name(room_mark.label, theme.text)
        elif room_mark.label:
            shapes += draw_room_name(room_mark.label, get_room_name_color(room_style.color, theme))
    return shapes


def get_room_name_color(floor_color: str, theme: Theme) -> str:
    """Return a text color with less contrast than a node's label."""
    return mix_colors(theme.text, compute_line_color(floor_color, 0.35), 0.45)


def draw_room_name(name_label: AreaLabel, color: str) -> list[Shape]:
    center_row = (len(name_label.lines) - 1) / 2
    return [
        make_label(
            name_label.box.center + 1j * name_label.font_size * NAME_LINE_SPACING * (row - center_row),
            line,
            name_label.font_size,
            color,
        )
        for row, line in enumerate(name_label.lines)
    ]


def _draw_outdoor_boundaries(floor_plan: FloorPlan, areas: list[shapely.Geometry], theme: Theme) -> list[Shape]:
    """Draw dotted boundaries that stop at the building, to leave the doorways open."""
    indoor_area = shapely.union_all(
        [area for room_mark, area in zip(floor_plan.rooms, areas) if not room_mark.room.is_outdoor]
    )
    boundaries = shapely.union_all(
        [area.boundary for room_mark, area in zip(floor_plan.rooms, areas) if room_mark.room.is_outdoor]
    )
    lines = extract_polylines(boundaries - indoor_area.buffer(WALL_WIDTH))
    return stroke_lines(lines, theme.path, 0.35, (0.01, 1.8), has_round_caps=True)


def _draw_ground_layers(
    board: NodeBoard, floor_plan: FloorPlan, areas: list[shapely.Geometry], room_styles: list[RoomStyle], theme: Theme
) -> list[Shape]:
    page_box = Box(0, 0, *board.size)
    styled_rooms = list(zip(floor_plan.rooms, areas, room_styles))
    building_area = shapely.union_all([area for room_mark, area, _ in styled_rooms if not room_mark.room.is_outdoor])
    building_area = building_area.buffer(WALL_WIDTH / 2, join_style="mitre", mitre_limit=2)
    room_area = shapely.union_all([building_area, *areas])
    trail_area = shapely.Polygon() if theme.outside == "paper" else _compute_trail_area(board.marks, room_area)
    footprint = (
        (room_area | trail_area)
        .buffer(0.2, quad_segs=1)
        .buffer(-_OUTDOOR_CORNER_RADIUS)
        .buffer(_OUTDOOR_CORNER_RADIUS, quad_segs=5)
    )
    footprint |= building_area | trail_area
    shadow_outlines = translate_lines(extract_polylines(building_area), SHADOW_DIRECTION * 2.2)
    shapes = draw_backdrop(page_box, footprint, theme) + fill_outlines(
        shadow_outlines, get_building_shadow_color(theme)
    )
    shapes += _draw_outdoor_ground(trail_area, theme.outdoors[0], shadow_outlines, theme)
    for room_mark, area, room_style in styled_rooms:
        if room_mark.room.is_outdoor:
            shapes += _draw_outdoor_ground(area & footprint, room_style.texture, shadow_outlines, theme)
    walls = merge_lines(floor_plan.walls)
    for room_mark, _, room_style in styled_rooms:
        if not room_mark.room.is_outdoor:
            shapes += _draw_room_floor(room_mark, room_style, walls, board.marks, theme)
    if theme.outside != "paper":
        reserved_boxes = [board.heading.box, board.legend.box, *(floor_label.box for floor_label in board.floor_labels)]
        slots = (
            floor_plan.furniture_slots
            if board.floor_plan
            else find_free_slots(page_box, footprint.buffer(3, quad_segs=1), reserved_boxes)
        )
        shapes += draw_outdoor_furniture(slots, footprint, theme)
    return shapes


def _compute_trail_area(marks: MapMarks, room_area: shapely.Geometry) -> shapely.Geometry:
    """Return the area to lighten under the `marks` outside `room_area`, as the backdrop can be dark."""
    shapely.prepare(room_area)
    parts = [(to_linestring(edge_mark.polyline), _TRAIL_HALF_WIDTH) for edge_mark in marks.edges.values()]
    for node_mark in marks.nodes.values():
        parts.append((shapely.Point(node_mark.position.real, node_mark.position.imag), node_mark.radius + 3.5))
        if node_mark.tag:
            parts.append((shapely.box(*node_mark.tag.box.bounds), 2))
            if node_mark.tag.has_leader:
                parts.append((to_linestring([node_mark.position, node_mark.tag.box.center]), 2))
    outside_parts = [part.buffer(margin, quad_segs=5) for part, margin in parts if not room_area.covers(part)]
    return shapely.union_all(outside_parts).buffer(3, quad_segs=3).buffer(-3, quad_segs=3).simplify(0.08)


def _draw_outdoor_ground(
    area: shapely.Geometry, texture_name: str, shadow_outlines: Polylines, theme: Theme
) -> list[Shape]:
    """Draw `area` with a faded edge, so that the edge is not mistaken for a wall."""
    outlines = extract_polylines(area.buffer(0))
    color = theme.get_ground_color(texture_name)
    edge_color = mix_colors(color, theme.get_ground_color(theme.outside), 0.3)
    edge_shapes = stroke_lines(outlines, edge_color, 1.6) + stroke_lines(
        outlines, compute_line_color(edge_color, 0.1), 0.9, (2.2, 1.6), True
    )
    return fill_with_texture(
        outlines, texture_name, color, [*edge_shapes, *fill_outlines(shadow_outlines, compute_shadow_color(color))]
    )


def _draw_room_floor(
    room_mark: RoomMark, room_style: RoomStyle, walls: shapely.Geometry, marks: MapMarks, theme: Theme
) -> list[Shape]:
    outlines = [(*ring, ring[0]) for ring in (room_mark.outline, *room_mark.holes)]
    box = Box.from_points(room_mark.outline).expand(2 * WALL_WIDTH)
    nearby_walls = extract_polylines(shapely.clip_by_rect(walls, *box.bounds))
    border_width = WALL_WIDTH + 2 * _FLOOR_BORDER_WIDTH
    overlay = stroke_lines(outlines, compute_line_color(room_style.color, 0.14), border_width + 0.5)
    overlay += stroke_lines(outlines, compute_line_color(room_style.color, 0.04), border_width)
    if theme.runner and room_style.is_corridor:
        overlay += _draw_corridor_carpet(room_mark.room.nodes, marks, theme.runner, theme)
    for shadow_length, darkness in ((1.7, 0.1), (0.8, 0.2)):
        shadow_lines = translate_lines(nearby_walls, SHADOW_DIRECTION * shadow_length)
        overlay += stroke_lines(shadow_lines, compute_shadow_color(room_style.color, darkness), WALL_WIDTH)
    return fill_with_texture(outlines, room_style.texture, room_style.color, overlay)


def _draw_corridor_carpet(nodes: Sequence[str], marks: MapMarks, color: str, theme: Theme) -> list[Shape]:
    lines = [
        to_linestring(mark.polyline)
        for edge, mark in marks.edges.items()
        if edge.passability.guards and edge.start in nodes and edge.end in nodes
    ]
    centerline = shapely.line_merge(shapely.MultiLineString(lines))
    strip = centerline.buffer(_CORRIDOR_CARPET_WIDTH / 2, cap_style="square", join_style="mitre", mitre_limit=1.5)
    inner_border = extract_polylines(strip.buffer(-1.1, join_style="mitre"))
    return [
        *fill_outlines(extract_polylines(strip), color, compute_line_color(color, 0.2), 0.3),
        *stroke_lines(inner_border, mix_colors(compute_line_color(color, 0.1), theme.trim, 0.3), 0.6),
    ]
