"""Draws a complete node board, and the background, title and legend that hex boards share."""

from collections.abc import Callable, Sequence

from boardgen.artwork.board import marks as mark_drawing
from boardgen.artwork.board.dashed_edges import draw_dash_or_dot, draw_dashed_edge
from boardgen.artwork.board.feature_icons import draw_feature_icon, draw_item_icon
from boardgen.artwork.board.plates import draw_plate
from boardgen.artwork.board.signs import draw_edge_kind_sign, draw_padlock, draw_sign
from boardgen.artwork.board.stubs import draw_stub
from boardgen.artwork.scenery.floor_plan import draw_room_name, draw_scenery
from boardgen.artwork.scenery.frames import draw_frame, draw_legend_plate, draw_title_plaque
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import extract_subpath
from boardgen.graphics.images.loader import make_background_bitmap
from boardgen.graphics.patrol_symbols import draw_patrol_swatch
from boardgen.graphics.shapes import Circle, Drawing, Group, ImageShape, Polygon, Polyline, Rect, Shape, make_label
from boardgen.i18n.display_names import translate_role_name
from boardgen.layout.marks import Heading, Legend, LegendEntry, NodeBoard
from boardgen.layout.page.heading_and_legend import ICON_COLUMN_WIDTH, LEGEND_FONT_SIZE, LINE_SPACING
from boardgen.layout.placement.edge_marks import make_arrow_mark
from boardgen.layout.placement.mark_sizes import ARROW_LENGTH, PLAIN_EDGE_WIDTH
from boardgen.layout.placement.plates import make_camera_plate, measure_plate
from boardgen.layout.rooms.floor_plan import AreaLabel
from boardgen.model.colors import mix_colors
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.model.theme import Theme
from boardgen.routing.arrows import Arrow, Routing

_FRAME_INSET = 2.5
_GRID_SPACING = 10  # mm between the background's grid lines
_MAJOR_GRID_SPACING = 50
_PLAQUE_TITLE_SCALE = 0.9  # leaves a margin between the title and the plaque's border
_ICON_WIDTH = 11.6
_ICON_RADIUS = 3.9


def draw_node_board(game: Game, routing: Routing, board: NodeBoard) -> Drawing:
    theme = game.theme
    marks = board.marks
    shapes = draw_background(game, board.size, board.background, draw_scenery(game, board) if game.is_scenic else ())
    for edge_mark in marks.edges.values():
        shapes += mark_drawing.draw_patrol_band(edge_mark, game.map.patrols_by_edge[edge_mark.edge], theme)
    for edge_mark in marks.edges.values():
        polyline = extract_subpath(edge_mark.polyline, *edge_mark.visible_span)
        if board.background and not edge_mark.band_width:
            shapes.append(Polyline(polyline, theme.paper, edge_mark.width + 1))
        if board.background:
            shapes += [Circle(sign.position, sign.radius + 0.4, theme.paper, theme.paper) for sign in edge_mark.signs]
        if edge_mark.edge.passability.guards:
            shapes += mark_drawing.draw_edge_line(
                polyline, edge_mark.width, game.map.patrols_by_edge[edge_mark.edge], theme
            )
        else:
            shapes += draw_dashed_edge(edge_mark, *edge_mark.visible_span, theme)
    for edge_mark in marks.edges.values():
        shapes += mark_drawing.draw_bridges(edge_mark, game.map.patrols_by_edge[edge_mark.edge], theme)
    # An outline in the paper color separates each arrow from a line of the same color.
    shapes += [Polygon(arrow_mark.outline, theme.paper, theme.paper, 0.95) for arrow_mark in marks.arrows]
    for edge_mark in marks.edges.values():
        shapes += mark_drawing.draw_edge_pattern(edge_mark, game.map.patrols_by_edge[edge_mark.edge], theme)
        shapes += mark_drawing.draw_length_badge(
            edge_mark.number_position, edge_mark.number_radius, edge_mark.edge.length
        )
        for sign in edge_mark.signs:
            shapes += draw_sign(sign)
        if edge_mark.no_entry_position is not None:
            shapes += mark_drawing.draw_no_entry_sign(edge_mark.no_entry_position)
    for arrow_mark in marks.arrows:
        shapes += mark_drawing.draw_arrow_mark(
            arrow_mark, game.map.patrols_by_color.get(arrow_mark.arrow.color_name), theme
        )
    for node_name, node_mark in marks.nodes.items():
        pip_patrol = game.map.patrols_by_color[routing.pips[node_name]] if node_name in routing.pips else None
        if node_mark.stub_letter:
            shapes += draw_stub(node_mark.stub_letter, node_mark.position, node_mark.radius)
        else:
            shapes += mark_drawing.draw_node(
                node_mark, game.map.node_codes[node_name], game.map.patrols_by_node[node_name], pip_patrol, theme
            )
        if node_mark.tag:
            shapes += mark_drawing.draw_node_tag(
                node_mark, node_mark.tag, theme, has_background_image=bool(board.background)
            )
    for floor_name in board.floor_labels:
        shapes += _draw_floor_name(floor_name, theme)
    shapes += draw_board_heading(board.heading, theme, has_plaque=game.is_scenic)
    shapes += draw_legend(board.legend, theme, draw_legend_icon)
    return Drawing(board.size, shapes)


def draw_background(game: Game, size: Size, image_box: Box | None = None, scenery: Sequence[Shape] = ()) -> list[Shape]:
    theme = game.theme
    page_box = Box(0, 0, *size)
    inner_box = page_box.expand(-_FRAME_INSET)
    shapes: list[Shape] = [Rect(page_box, theme.paper)]
    if theme.grid != theme.paper:
        for x in range(_GRID_SPACING, int(inner_box.right), _GRID_SPACING):
            vertical_line = [complex(x, inner_box.top), complex(x, inner_box.bottom)]
            shapes.append(Polyline(vertical_line, theme.grid, _get_grid_line_width(x)))
        for y in range(_GRID_SPACING, int(inner_box.bottom), _GRID_SPACING):
            horizontal_line = [complex(inner_box.left, y), complex(inner_box.right, y)]
            shapes.append(Polyline(horizontal_line, theme.grid, _get_grid_line_width(y)))
    if game.map.background and image_box:
        bitmap = make_background_bitmap(
            game.map.background.image, image_box.width, theme.paper, game.map.background.fade
        )
        shapes.append(ImageShape(image_box, bitmap))
    return [*shapes, *scenery, *draw_frame(page_box, theme)]


def _get_grid_line_width(coordinate: int) -> float:
    return 0.45 if coordinate % _MAJOR_GRID_SPACING == 0 else 0.2


def _draw_floor_name(floor_label: AreaLabel, theme: Theme) -> list[Shape]:
    backing_shapes = draw_legend_plate(floor_label.box.expand(1.6), theme) if theme.is_scenic else []
    return [*backing_shapes, *draw_room_name(floor_label, theme.text)]


def draw_board_heading(heading: Heading, theme: Theme, has_plaque: bool) -> list[Shape]:
    shapes, primary_color = draw_title_plaque(heading.box, theme) if has_plaque else ([], theme.text)
    secondary_color = primary_color if has_plaque else mix_colors(theme.text, theme.paper, 0.25)
    text_scale = _PLAQUE_TITLE_SCALE if has_plaque else 1
    top = heading.box.top + heading.padding
    for text, font_size, bold in heading.lines:
        position = complex(heading.box.center.real, top + font_size * LINE_SPACING * 0.45)
        shapes.append(
            make_label(position, text, font_size * text_scale, primary_color if bold else secondary_color, bold)
        )
        top += font_size * LINE_SPACING
    return shapes


def draw_legend(legend: Legend, theme: Theme, icon_factory: Callable[[LegendEntry, Theme], list[Shape]]) -> list[Shape]:
    shapes = [shape for panel in legend.panels for shape in draw_legend_plate(panel, theme)]
    for entry in legend.entries:
        position = legend.box.top_left + entry.position
        shapes.append(Group(icon_factory(entry, theme), position, 0.8 * legend.scale))
        text_position = position + ICON_COLUMN_WIDTH / 2 * legend.scale
        shapes.append(
            make_label(text_position, entry.text, LEGEND_FONT_SIZE * legend.scale, theme.text, False, "start")
        )
    return shapes


def draw_legend_icon(entry: LegendEntry, theme: Theme) -> list[Shape]:
    """Draw the sample mark for the legend `entry` at full size, centered on the origin."""
    if entry.kind == "feature":
        return draw_feature_icon(entry.symbol, 0j, 3.4)
    if entry.kind == "stub":
        return draw_stub(entry.symbol, 0j, 4.4)
    if entry.kind == "item":
        return draw_item_icon(entry.symbol, 0j, 3.6)
    if entry.kind == "lock":
        return draw_padlock(entry.symbol, 0.3j, _ICON_RADIUS)
    if entry.kind == "camera":
        plate = make_camera_plate(entry.symbol, [1])
        return [Group(draw_plate(plate, 0j), scale=_ICON_WIDTH / measure_plate(plate).real)]
    if entry.kind == "exit":
        return mark_drawing.draw_role_badge(translate_role_name("exit"), Box.from_center(0j, 10, 4.2), theme)
    if entry.kind in ("door", "stairs", "vent", "window"):
        return _draw_edge_icon(entry, theme)
    if entry.kind == "length":
        return mark_drawing.draw_length_badge(0j, 3.1, 2)
    if entry.kind == "one-way":
        polyline = Polyline([-5.5, 3], theme.path, PLAIN_EDGE_WIDTH)
        return [
            polyline,
            *mark_drawing.draw_chevron(-3.5, 1, 2, theme),
            *mark_drawing.draw_chevron(-1, 1, 2, theme),
            *mark_drawing.draw_no_entry_sign(3.5),
        ]
    if entry.kind == "pip" and entry.patrol:
        return [
            Rect(Box.from_center(0j, 10, 5.6), theme.node, radius=1),
            *draw_patrol_swatch(entry.patrol, 0j, 2.1, theme.outline),
        ]
    sample_arrow = make_arrow_mark(Arrow("", "", "", is_return=entry.kind == "hollow"), -ARROW_LENGTH / 2, 1)
    return mark_drawing.draw_arrow_mark(sample_arrow, entry.patrol, theme)


def _draw_edge_icon(entry: LegendEntry, theme: Theme) -> list[Shape]:
    """Draw the sign of a door, stairs, vent or window on a short segment of its edge."""
    if entry.is_remote:
        return draw_edge_kind_sign(entry.kind, 0j, _ICON_RADIUS)
    if entry.kind == "vent":
        line_shapes = [draw_dash_or_dot("vent", x, 1, theme) for x in (1.5, 4.6)]
    elif entry.kind == "window":
        line_shapes = [draw_dash_or_dot("window", x, 1, theme) for x in (1.4, 3.2, 5)]
    else:
        line_shapes = [Polyline([-3, 5.6], theme.path, PLAIN_EDGE_WIDTH)]
    return [*line_shapes, *draw_edge_kind_sign(entry.kind, -3, _ICON_RADIUS)]
