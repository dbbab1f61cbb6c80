"""Draws the textured floor, walls and pits of one hex, relative to the hex's center."""

import math
from functools import cache
from random import Random

from boardgen.artwork.scenery.exterior import (
    draw_backdrop,
    draw_outdoor_furniture,
    find_free_slots,
    get_building_shadow_color,
)
from boardgen.artwork.scenery.furnishing import draw_furniture_piece
from boardgen.artwork.scenery.furniture.catalog import FURNITURE_BY_NAME
from boardgen.artwork.scenery.painting import (
    SHADOW_DIRECTION,
    compute_shadow_color,
    darken_color,
    draw_dots,
    extract_polylines,
    fill_outlines,
    lighten_color,
    make_rectangle,
    stroke_lines,
    translate_lines,
)
from boardgen.artwork.scenery.room_styles import RoomStyle
from boardgen.artwork.scenery.textures import draw_tiled_texture
from boardgen.artwork.scenery.walls import draw_walls
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import to_xy_array
from boardgen.graphics.shapes import CompoundPath, GraphicInstance, Group, Shape, SharedGraphic, sample_arc
from boardgen.layout.hexes.marks import (
    DEFAULT_HEX_SIZE,
    HEX_CIRCUMRADIUS,
    HEX_INRADIUS,
    HexBoard,
    compute_hexagon_corners,
)
from boardgen.lazy_imports import shapely
from boardgen.model.colors import mix_colors
from boardgen.model.theme import Theme
from boardgen.model.topology import HexMap

THIN_WALL_WIDTH = 3.0
_FLOOR_TEXTURE_FADE = 0.3  # keeps the texture fainter than the grid lines
_HEX_BOX = Box.from_center(0j, 2 * HEX_CIRCUMRADIUS, 2 * HEX_CIRCUMRADIUS)
_COLOR_BY_PIT_STYLE = {"water": "#8FC0D2", "ice": "#6FA9C9", "chasm": "#332E3A"}


def _get_side_endpoints(direction: complex) -> tuple[complex, complex]:
    return direction * complex(HEX_INRADIUS, -HEX_CIRCUMRADIUS / 2), direction * complex(
        HEX_INRADIUS, HEX_CIRCUMRADIUS / 2
    )


def draw_surroundings(board: HexBoard, theme: Theme) -> list[Shape]:
    """Draw the scenery outside the hex grid."""
    if theme.outside == "paper":
        return []
    page_box = Box(0, 0, *board.size)
    grid = board.grid
    hex_outlines = [
        to_xy_array(compute_hexagon_corners(cell.position, grid.size + 0.1, grid.get_side_direction(0)))
        for cell in board.cells.values()
    ]
    footprint = shapely.union_all(shapely.polygons(hex_outlines)).simplify(0.2)
    shadow_shapes = fill_outlines(
        translate_lines(extract_polylines(footprint), SHADOW_DIRECTION * 1.6), get_building_shadow_color(theme)
    )
    slots = find_free_slots(page_box, footprint.buffer(4.5, quad_segs=1), [board.heading.box, board.legend.box])
    shapes = [
        *draw_backdrop(page_box, footprint, theme),
        *shadow_shapes,
        *draw_outdoor_furniture(slots, footprint, theme),
    ]
    return [GraphicInstance(SharedGraphic(shapes, page_box))]


def draw_floor(grid: HexMap, hex_name: str, room_style: RoomStyle) -> list[Shape]:
    """Draw a floor whose texture is continuous across hexes, unless `grid.is_modular` is set."""
    outline = [compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, grid.get_side_direction(0))]
    origin = -36 - 36j if grid.is_modular else -grid.get_center(hex_name) * DEFAULT_HEX_SIZE / grid.size
    shapes = draw_tiled_texture(room_style.texture, room_style.color, _HEX_BOX, origin, _FLOOR_TEXTURE_FADE)
    wall_sides = [
        _get_side_endpoints(grid.get_side_direction(side)) for side in range(6) if _has_wall(grid, hex_name, side)
    ]
    shapes += stroke_lines(
        translate_lines(wall_sides, SHADOW_DIRECTION * 1.2),
        compute_shadow_color(room_style.color),
        3,
        has_round_caps=True,
    )
    return [CompoundPath(outline, room_style.color), Group(shapes, mask=outline)]


def _has_wall(grid: HexMap, hex_name: str, side: int) -> bool:
    neighbor = grid.get_neighbor(hex_name, side)
    if not neighbor or grid.is_modular:
        return False
    return grid.terrain[neighbor] == "wall" or grid.get_barrier(hex_name, neighbor) is not None


def draw_floor_clutter(hex_name: str, slot: Box, room_style: RoomStyle, theme: Theme) -> list[Shape]:
    """Draw a small flat piece. Upright furniture would appear to block the hex."""
    flat_piece_names = [piece for piece in theme.furniture if FURNITURE_BY_NAME[piece].placement == "flat"]
    if not flat_piece_names:
        return []
    piece = FURNITURE_BY_NAME[
        Random(hex_name).choice(
            [*flat_piece_names, *(piece for piece in room_style.pieces if piece in flat_piece_names)]
        )
    ]
    scale = min(slot.width / piece.width, slot.height / piece.depth)
    return draw_furniture_piece(piece, slot.center, -1j, scale, room_style.color, theme)


def get_wall_color(theme: Theme) -> str:
    return mix_colors(theme.wall, theme.paper, 0.45 if theme.is_dark else 0.2)


def get_pit_color(theme: Theme) -> str:
    color = _COLOR_BY_PIT_STYLE[theme.pit]
    return mix_colors(color, "#04101C", 0.85) if theme.is_dark else color


@cache
def draw_wall_hex(direction: complex, theme: Theme) -> GraphicInstance:
    outline = [compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction)]
    color = get_wall_color(theme)
    surface = (
        _draw_hull_plating(direction, color, theme)
        if theme.wall_style == "hull"
        else _draw_masonry(direction, color, theme)
    )
    if theme.wall_style == "pillars":
        surface += fill_outlines([compute_hexagon_corners(0j, 17, direction)], theme.wall, theme.trim, 0.4)
        surface += fill_outlines([compute_hexagon_corners(0j, 13, direction)], color, theme.trim, 0.2)
    border = stroke_lines([[*outline[0], outline[0][0]]], theme.wall, 1.6)
    return GraphicInstance(
        SharedGraphic([CompoundPath(outline, color), Group([*surface, *border], mask=outline)], _HEX_BOX)
    )


def _draw_masonry(direction: complex, color: str, theme: Theme) -> list[Shape]:
    """Draw rows of blocks that align across adjacent hexes, so that walls look continuous."""
    is_pointy = abs(direction.imag) < 0.1
    block_width = HEX_INRADIUS / 2 if is_pointy else HEX_CIRCUMRADIUS / 2
    block_height = HEX_CIRCUMRADIUS / 4 if is_pointy else HEX_INRADIUS / 4
    if theme.wall_style == "brick":
        block_width /= 2
        block_height /= 2
    roughness = 1.1 if theme.wall_style == "stone" else 0
    rng = Random(0)
    blocks_by_shade: list[list[list[complex]]] = [[], [], []]
    for row in range(-math.ceil(HEX_CIRCUMRADIUS / block_height), math.ceil(HEX_CIRCUMRADIUS / block_height) + 1):
        for column in range(
            -math.ceil(HEX_CIRCUMRADIUS / block_width) - 1, math.ceil(HEX_CIRCUMRADIUS / block_width) + 1
        ):
            block = make_rectangle(
                complex((column + row % 2 / 2) * block_width, row * block_height),
                block_width - 0.45,
                block_height - 0.45,
            )
            offsets = [complex(rng.random() - 0.5, rng.random() - 0.5) * roughness for _ in block]
            rng.choice(blocks_by_shade).append([corner + offset for corner, offset in zip(block, offsets)])
    mortar = darken_color(color, 0.3) if roughness else mix_colors(color, theme.trim, 0.3)
    shapes = fill_outlines([compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction)], mortar)
    for blocks, shade in zip(blocks_by_shade, (color, darken_color(color, 0.07), lighten_color(color, 0.07))):
        shapes += fill_outlines(blocks, shade)
    return shapes


def _draw_hull_plating(direction: complex, color: str, theme: Theme) -> list[Shape]:
    spokes = list(
        zip(compute_hexagon_corners(0j, 18, direction), compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction))
    )
    vent_slats = [(complex(-5, y), complex(5, y)) for y in (-4.5, -1.5, 1.5, 4.5)]
    return [
        *fill_outlines([compute_hexagon_corners(0j, 30, direction)], lighten_color(color, 0.08), theme.wall, 0.4),
        *stroke_lines(spokes, theme.wall, 0.4),
        *fill_outlines([compute_hexagon_corners(0j, 18, direction)], color, mix_colors(color, theme.trim, 0.6), 0.5),
        *stroke_lines(vent_slats, theme.wall, 1.3, has_round_caps=True),
        *draw_dots(compute_hexagon_corners(0j, 27, direction * 1j), lighten_color(color, 0.45), 0.8),
    ]


@cache
def draw_pit_hex(direction: complex, bank_directions: tuple[complex, ...], theme: Theme) -> GraphicInstance:
    """Draw a pit with a rim only toward `bank_directions`, so that adjacent pits merge."""
    outline = [compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction)]
    color = get_pit_color(theme)
    rng = Random(len(bank_directions))
    edges = [_get_side_endpoints(bank_direction) for bank_direction in bank_directions]
    shapes: list[Shape] = []
    if theme.pit == "chasm":
        for depth, fraction in ((7.5, 0.1), (5, 0.22), (2.6, 0.42)):
            for bank_direction in bank_directions:
                shapes += fill_outlines(
                    [_make_ledge_outline(rng, bank_direction, depth)],
                    mix_colors(color, theme.get_ground_color("stone"), fraction),
                )
    else:
        shapes += stroke_lines(edges, darken_color(color, 0.1), 7, has_round_caps=True)
        shapes += _draw_ice_floes(rng, color) if theme.pit == "ice" else _draw_waves(color)
        rim_color = theme.get_ground_color("snow" if theme.pit == "ice" else "stone")
        shapes += stroke_lines(edges, darken_color(rim_color, 0.35), 4, has_round_caps=True)
        shapes += stroke_lines(edges, rim_color, 3.4, () if theme.pit == "ice" else (4.1, 0.35))
    return GraphicInstance(SharedGraphic([CompoundPath(outline, color), Group(shapes, mask=outline)], _HEX_BOX))


def _make_ledge_outline(rng: Random, bank_direction: complex, depth: float) -> list[complex]:
    start, end = _get_side_endpoints(bank_direction)
    fractions = [step / 6 for step in range(7)]
    inner_edge = [
        start + (end - start) * fraction - bank_direction * depth * rng.uniform(0.7, 1.15) for fraction in fractions
    ]
    return [start + (start - end) * 0.3, *inner_edge, end + (end - start) * 0.3]


def _draw_waves(color: str) -> list[Shape]:
    centers = (-5 - 7j, 6 - 3j, -6 + 3j, 4 + 8j)
    waves = [sample_arc(center + x - 1j, 1.9, 35, 145) for center in centers for x in (-3.1, 0, 3.1)]
    return stroke_lines(waves, lighten_color(color, 0.55), 0.45, has_round_caps=True)


def _draw_ice_floes(rng: Random, color: str) -> list[Shape]:
    outlines = [
        [position + (corner - position) * rng.uniform(0.6, 1.1) for corner in compute_hexagon_corners(position, size)]
        for position, size in ((-5 - 4j, 8), (6 + 2j, 6), (-2 + 8j, 4.5), (4 - 8j, 3))
    ]
    return fill_outlines(translate_lines(outlines, SHADOW_DIRECTION), darken_color(color, 0.12)) + fill_outlines(
        outlines, lighten_color(color, 0.6)
    )


@cache
def draw_thin_wall(direction: complex, theme: Theme) -> GraphicInstance:
    """Draw one hex's half of a wall. Both halves are clipped from one drawing, so the stones match."""
    tangent = direction * 1j if (round(direction.real, 3), direction.imag) > (0, 0) else direction * -1j
    line = [-tangent * HEX_CIRCUMRADIUS / 2, tangent * HEX_CIRCUMRADIUS / 2]
    wall = Group(draw_walls([line], THIN_WALL_WIDTH, theme), direction * HEX_INRADIUS)
    return GraphicInstance(
        SharedGraphic(
            [Group([wall], mask=[compute_hexagon_corners(0j, DEFAULT_HEX_SIZE + 0.1, direction)])], _HEX_BOX.expand(1)
        )
    )
