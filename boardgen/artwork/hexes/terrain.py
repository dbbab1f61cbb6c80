"""Draws the terrain of a hex and the barriers on its sides. Each kind is distinct in grayscale."""

import cmath
import math
from functools import cache

from boardgen.artwork.board.signs import GLASS, STEEL, WOOD
from boardgen.artwork.scenery.hex_textures import draw_thin_wall
from boardgen.geometry.polylines import to_xy_array
from boardgen.graphics.shapes import Polygon, Polyline, Shape, sample_arc
from boardgen.layout.hexes.marks import DEFAULT_HEX_SIZE, HEX_CIRCUMRADIUS, HEX_INRADIUS, compute_hexagon_corners
from boardgen.lazy_imports import shapely
from boardgen.model.colors import DARK, WHITE, get_text_color, mix_colors
from boardgen.model.theme import Theme
from boardgen.model.topology import Barrier, Terrain

_OPENING_COLORS = {"stairs": WHITE, "vent": STEEL, "window": GLASS}
_BARRIER_HALF_WIDTH = 1.5  # each hex draws half of a barrier


def get_terrain_color(terrain: Terrain, theme: Theme) -> str:
    if terrain == "wall":
        return mix_colors(theme.frame, theme.paper, 0.22)
    if terrain == "pit":
        return "#04101C" if get_text_color(theme.paper) == WHITE else mix_colors("#4E9DB8", theme.paper, 0.55)
    return theme.panel


@cache
def draw_terrain(terrain: Terrain, is_junction: bool, direction: complex, theme: Theme) -> tuple[Shape, ...]:
    color = get_terrain_color(terrain, theme)
    shapes: list[Shape] = [Polygon(compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction), color)]
    if terrain == "wall":
        shapes += _draw_bricks(direction, mix_colors(color, theme.paper, 0.38))
    elif terrain == "pit":
        shapes += _draw_ripples(direction, mix_colors(color, theme.text, 0.38))
    elif is_junction:
        shapes.append(draw_junction_background(direction, theme))
    return (*shapes, draw_grid_outline(direction, theme))


def draw_grid_outline(direction: complex, theme: Theme) -> Shape:
    return Polygon(
        compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, direction), None, mix_colors(theme.path, theme.outline, 0.25), 0.4
    )


def draw_junction_background(direction: complex, theme: Theme) -> Shape:
    return Polygon(compute_hexagon_corners(0j, DEFAULT_HEX_SIZE - 2.6, direction), theme.node, theme.frame, 0.5)


def _clip_lines_to_hex(
    lines: list[list[complex]], size: float, direction: complex, color: str, width: float
) -> list[Shape]:
    clip_polygon = shapely.polygons(to_xy_array(compute_hexagon_corners(0j, size, direction)))
    geometries = [shapely.linestrings(to_xy_array(line)) for line in lines]
    shapes: list[Shape] = []
    for part in shapely.get_parts(shapely.intersection(geometries, clip_polygon)):
        if part.length > 1:
            shapes.append(Polyline([complex(*point) for point in part.coords], color, width))
    return shapes


def _draw_bricks(direction: complex, color: str) -> list[Shape]:
    """Draw brick rows that align across adjacent hexes, so that walls look continuous."""
    is_pointy = abs(direction.imag) < 0.1
    if is_pointy:
        brick_width = HEX_INRADIUS / 2
        brick_height = HEX_CIRCUMRADIUS / 4
    else:
        brick_width = HEX_CIRCUMRADIUS / 2
        brick_height = HEX_INRADIUS / 4
    lines = []
    for row in range(-5, 5):
        y = (row + 0.5) * brick_height
        lines.append([complex(-30, y), complex(30, y)])
    for row in range(-5, 6):
        stagger = 0.5 if row % 2 else 0
        for brick in range(-3, 3):
            x = (brick + stagger + 0.25) * brick_width
            lines.append([complex(x, (row - 0.5) * brick_height), complex(x, (row + 0.5) * brick_height)])
    return _clip_lines_to_hex(lines, DEFAULT_HEX_SIZE, direction, color, 0.35)


def _draw_ripples(direction: complex, color: str) -> list[Shape]:
    rim = Polygon(compute_hexagon_corners(0j, DEFAULT_HEX_SIZE - 2, direction), None, color, 0.7)
    shapes: list[Shape] = [rim]
    for y, half_width in ((-6.5, 16), (0, 20), (6.5, 16)):
        wave = [complex(x / 2, y + 0.9 * math.sin(x / 2.4 + y)) for x in range(-half_width, half_width + 1, 2)]
        shapes.append(Polyline(wave, color, 0.8))
    return shapes


def draw_barrier(kind: Barrier, direction: complex, theme: Theme, is_textured: bool) -> list[Shape]:
    """Draw one hex's half of a thin wall, with any opening, on the side toward `direction`.

    The wall uses the theme's wall style if `is_textured` is set, and is otherwise a plain bar.
    """
    half_length = HEX_CIRCUMRADIUS / 2
    inner_radius = HEX_INRADIUS - _BARRIER_HALF_WIDTH
    inner_half_length = half_length * inner_radius / HEX_INRADIUS

    def make_bar(start: float, inner_start: float, end: float, inner_end: float) -> list[complex]:
        corners = (
            (HEX_INRADIUS + 0.05, start),
            (HEX_INRADIUS + 0.05, end),
            (inner_radius, inner_end),
            (inner_radius, inner_start),
        )
        return [direction * complex(*corner) for corner in corners]

    wall = (
        draw_thin_wall(direction, theme)
        if is_textured
        else Polygon(make_bar(-half_length, -inner_half_length, half_length, inner_half_length), theme.outline)
    )
    if kind == "wall":
        return [wall]
    opening = make_bar(-7, -7, 7, 7)
    opening_border = Polyline([opening[0], opening[3], opening[2], opening[1]], DARK, 0.35)
    if kind != "door":
        # Without a stroke, the low-ink filter would fill a white opening with gray.
        return [wall, Polygon(opening, _OPENING_COLORS[kind], DARK, 0.05), opening_border]
    shapes: list[Shape] = [wall, Polygon(opening, WOOD), opening_border]
    for y in (-3.5, 0, 3.5):
        plank_gap = [direction * complex(inner_radius, y), direction * complex(HEX_INRADIUS, y)]
        shapes.append(Polyline(plank_gap, DARK, 0.25))
    return shapes


def draw_post(corner: complex, color: str) -> list[Shape]:
    """Draw one hex's third of the round post at `corner`, where a barrier ends."""
    inward_angle = math.degrees(cmath.phase(-corner))
    return [
        Polygon([corner, *sample_arc(corner, _BARRIER_HALF_WIDTH * 1.15, inward_angle - 62, inward_angle + 62)], color)
    ]
