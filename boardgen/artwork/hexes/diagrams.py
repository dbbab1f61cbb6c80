"""Draws line-of-sight diagrams, and the hex diagrams on cards (about 22 x 19 mm around the origin)."""

from collections.abc import Iterable, Mapping

from boardgen.artwork.card_diagrams import (
    GRAY,
    draw_arrow,
    draw_facing_guard,
    draw_pause_bars,
    draw_player_on_node,
    draw_range_bracket,
    draw_stop_bar,
)
from boardgen.geometry.boxes import Box
from boardgen.geometry.hexes import axial_to_point, list_cells_within
from boardgen.graphics.shapes import Circle, Drawing, Group, Polygon, Polyline, Shape, make_label, sample_arc
from boardgen.i18n.translation import _
from boardgen.layout.hexes.marks import compute_hexagon_corners
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.topology import HexMap, Terrain
from boardgen.routing.hex_sight import HexSight, is_in_cone

_HEX_SIZE = 7.4
_WALL_COLOR = "#666C78"
_UP = -1j
_DIAGRAM_GAP = 12


def _draw_hexes(
    centers: Iterable[complex], direction: complex = 1, fill: str = WHITE, hex_size: float = _HEX_SIZE
) -> list[Shape]:
    return [Polygon(compute_hexagon_corners(center, hex_size, direction), fill, GRAY, 0.35) for center in centers]


def _compute_cell_center(cell: complex, origin: complex, size: float = _HEX_SIZE) -> complex:
    """Convert the axial coordinate `cell` to a point, on a grid whose first side faces up."""
    return origin + axial_to_point(cell) * _UP * size


def _draw_ellipsis(position: complex) -> list[Shape]:
    """Draw dots that represent any number of hexes, so that one diagram suits every range."""
    return [Circle(position + x, 0.45, DARK) for x in (-1.5, 0, 1.5)]


def draw_condition_diagram(deck_key: str, distance: int, color: str) -> list[Shape]:
    if deck_key == "search":
        centers = [complex(x * _HEX_SIZE, -2.5) for x in (-1, 0, 1)]
        shapes = [
            *_draw_hexes(centers[:2]),
            *_draw_hexes(centers[2:], fill=_WALL_COLOR),
            *draw_facing_guard(centers[0], 1),
        ]
        return [*shapes, *_draw_ellipsis(centers[1]), *draw_range_bracket(distance, color, _HEX_SIZE, 6.5)]
    hex_size = 6.0
    origin = -6 - 3.2j
    cone_centers = [origin + axial_to_point(cell) * hex_size for cell in (1, 2, 1j, 1 - 1j, 1 + 1j, 2 - 1j)]
    scene_shapes = [
        *_draw_hexes([origin], hex_size=hex_size),
        *_draw_hexes(cone_centers, fill=mix_colors(color, WHITE, 0.72), hex_size=hex_size),
        Group(draw_facing_guard(0j, 1), origin, 0.9),
        *_draw_ellipsis(cone_centers[0]),
        *draw_player_on_node(cone_centers[1]),
    ]
    return [Group(scene_shapes, -0.2j, 0.76), *draw_range_bracket(distance, color, 5.6, 6.8)]


def _compute_row_centers(count: int) -> list[complex]:
    """Return the centers of `count` adjacent hexes in a horizontal row."""
    center_index = (count - 1) / 2
    return [complex((index - center_index) * _HEX_SIZE, 2.5) for index in range(count)]


def _draw_step_arrow(position: complex, color: str) -> list[Shape]:
    return draw_arrow([position + 0.6 - 6.2j, position + 4.8 - 6.2j], color, 0.9)


def draw_action_diagram(action: str, color: str) -> list[Shape]:
    match action:
        case "forward" | "forward-twice":
            row_centers = _compute_row_centers(3 if action == "forward-twice" else 2)
            shapes = [*_draw_hexes(row_centers), *draw_facing_guard(row_centers[0], 1)]
            for position in row_centers[:-1]:
                shapes += _draw_step_arrow(position, color)
            return shapes
        case "pause":
            origin = -5 + 4.2j
            player_center = _compute_cell_center(2j, origin)
            centers = [origin, _compute_cell_center(1, origin), _compute_cell_center(1j, origin), player_center]
            return [
                *_draw_hexes(centers, _UP),
                *draw_facing_guard(origin, _UP),
                *draw_player_on_node(player_center),
                *draw_arrow(sample_arc(origin, 5, -112, -48), color, 0.9),
                Group(draw_pause_bars(color), 2.5 + 6j, 0.6),
            ]
        case "strafe":
            row_centers = _compute_row_centers(3)
            return [
                *_draw_hexes(row_centers),
                *draw_facing_guard(row_centers[0], 1),
                *draw_player_on_node(row_centers[2]),
                *_draw_step_arrow(row_centers[0], color),
                draw_stop_bar(_HEX_SIZE / 2 + 2.5j, color),
            ]
        case "reverse":
            column_centers = [_compute_cell_center(cell, -2 + 0j, 6.6) for cell in (-1, 0, 1)]
            turn_arrow = draw_arrow([*sample_arc(-2 + 0j, 6.2, -58, 0), 4.2 + 6j], color)
            return [*_draw_hexes(column_centers, _UP, hex_size=6.6), *draw_facing_guard(-2 + 0j, _UP), *turn_arrow]
    sign = -1 if action == "left" else 1
    origin = complex(-3.2 * sign, 4.2)
    side_center = _compute_cell_center(1j if sign > 0 else 1 - 1j, origin)
    turn_arrow = draw_arrow(sample_arc(origin, 5, -90 - 22 * sign, -90 + 42 * sign), color, 0.9)
    centers = [origin, _compute_cell_center(1, origin), side_center]
    if action == "rotate":
        far_center = _compute_cell_center(2j, origin)
        return [
            Group(
                [
                    *_draw_hexes([*centers, far_center], _UP),
                    *draw_facing_guard(origin, _UP),
                    *draw_player_on_node(far_center),
                    *turn_arrow,
                ],
                -3,
            )
        ]
    return [*_draw_hexes(centers, _UP), *draw_facing_guard(origin, _UP), *turn_arrow]


def _make_hex_map(cells: Iterable[complex], terrain_by_cell: Mapping[complex, Terrain]) -> HexMap:
    return HexMap(
        cells={str(cell): cell for cell in cells},
        terrain={str(cell): terrain_by_cell.get(cell, "floor") for cell in cells},
    )


def _crop_to_cells(shapes: list[Shape], cells: Iterable[complex], size: float) -> Drawing:
    corners = []
    for cell in cells:
        corners += compute_hexagon_corners(_compute_cell_center(cell, 0j, size), size, _UP)
    box = Box.from_points(corners).expand(0.3)
    return Drawing((box.width, box.height), [Group(shapes, -box.top_left)])


def draw_vision_cone(vision_range: int, hex_size: float, color: str, wall_cells: tuple[complex, ...] = ()) -> Drawing:
    """Draw the hexes that a guard facing up can see, using the same sight code as the board."""
    cells = [cell for cell in list_cells_within(vision_range) if is_in_cone(cell, 0)]
    hex_map = _make_hex_map(cells, dict.fromkeys(wall_cells, "wall"))
    visible_nodes = HexSight(hex_map, vision_range).get_cone(str(0j), 0)
    shapes: list[Shape] = []
    for cell in cells:
        if cell in wall_cells:
            fill = _WALL_COLOR
        elif str(cell) in visible_nodes:
            fill = mix_colors(color, WHITE, 0.68)
        else:
            fill = WHITE
        shapes += _draw_hexes([_compute_cell_center(cell, 0j, hex_size)], _UP, fill, hex_size)
    return _crop_to_cells([*shapes, Group(draw_facing_guard(0j, _UP), scale=hex_size / _HEX_SIZE)], cells, hex_size)


def draw_boundary_sight_line(wall_count: int, hex_size: float, color: str) -> Drawing:
    """Draw a sight line along the boundary of two hexes, of which `wall_count` are walls."""
    target_cell = -1 + 2j
    flanking_cells = (1j, -1 + 1j)
    cells = [0j, target_cell, *flanking_cells]
    shapes: list[Shape] = []
    for cell in cells:
        fill = _WALL_COLOR if cell in flanking_cells[:wall_count] else WHITE
        shapes += _draw_hexes([_compute_cell_center(cell, 0j, hex_size)], _UP, fill, hex_size)
    end = _compute_cell_center(target_cell, 0j, hex_size)
    is_clear = wall_count < 2
    line = Polyline([0j, end], color, 0.8) if is_clear else Polyline([0j, end * 0.34], DARK, 0.8)
    return _crop_to_cells(
        [*shapes, line, *draw_facing_guard(0j, axial_to_point(1j) * _UP), *draw_player_on_node(end)], cells, hex_size
    )


def draw_boundary_sight_cases(color: str) -> Drawing:
    """Draw the one-wall and two-wall sight lines side by side, each with a caption."""
    shapes: list[Shape] = []
    left = 0.0
    for wall_count, caption in ((1, _("one wall: clear")), (2, _("two walls: blocked"))):
        diagram = draw_boundary_sight_line(wall_count, 9, color)
        width, height = diagram.size
        shapes += [
            Group(diagram.shapes, left),
            make_label(complex(left + width / 2, height + 2.5), caption, 3, bold=False),
        ]
        left += width + _DIAGRAM_GAP
    return Drawing((left - _DIAGRAM_GAP, height + 5), shapes)
