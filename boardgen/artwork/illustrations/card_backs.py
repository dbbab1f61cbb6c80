"""Draws the card back of each setting: a background pattern, a frame and a medallion for the emblem."""

import math
from collections.abc import Callable
from typing import NamedTuple

from boardgen.artwork.board.feature_icons import BRASS
from boardgen.artwork.board.signs import STEEL
from boardgen.artwork.illustrations.buildings import draw_simplified_building
from boardgen.artwork.illustrations.outlines import Outline, parse_path, parse_symmetric_path, transform_outline
from boardgen.artwork.illustrations.palette import build_palette
from boardgen.artwork.scenery.painting import sample_regular_polygon
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Group, Polygon, Polyline, Rect, Shape, make_label
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.typography.fonts.text_metrics import fit_font_size, truncate_text
from boardgen.typography.labels import wrap_text

_MIN_FONT_SIZE = 3.3  # 6 pt on the smallest card
_BUILDING_SCALE = 0.29


def _draw_staggered_tiles(
    box: Box, x_spacing: float, y_spacing: float, draw_tile: Callable[[int], list[Shape]]
) -> list[Shape]:
    """Cover `box` with copies of one row, which is fast to write. Odd rows shift by half a tile."""
    max_column = math.ceil(box.width / x_spacing / 2)
    max_row = math.ceil(box.height / y_spacing / 2)
    row_shapes = [Group(draw_tile(column), x_spacing * column) for column in range(-max_column, max_column + 1)]
    return [
        Group(row_shapes, box.center + complex(x_spacing * (row % 2) / 2, y_spacing * row))
        for row in range(-max_row, max_row + 1)
    ]


def _draw_wallpaper(box: Box, tint: str) -> list[Shape]:
    lily = parse_symmetric_path("0,-3 1,-1.2 .4,.2 1.6,-.9 2.3,.1 1.6,1 .5,.9 .9,2 0,2.7")
    tile: list[Shape] = [Polyline(parse_path("-6,0 0,-8 6,0"), tint, 0.3), Polygon(lily, tint)]
    return _draw_staggered_tiles(box, 12, 8, lambda column: tile)


def _draw_guilloche(box: Box, tint: str) -> list[Shape]:
    """Draw intersecting waves, as on a banknote."""
    half_width = math.ceil(box.width / 2)
    wave = [complex(x, 2.6 * math.cos(x * math.pi / 7)) for x in range(-half_width, half_width + 1)]
    wave_pair: list[Shape] = [Polyline(line, tint, 0.3) for line in (wave, [point.conjugate() for point in wave])]
    max_row = math.ceil(box.height / 7)
    return [Group(wave_pair, box.center + 3.5j * row) for row in range(-max_row, max_row + 1)]


def _draw_hex_panels(box: Box, tint: str) -> list[Shape]:
    return _draw_staggered_tiles(
        box, 8.3, 7.2, lambda column: [Polygon(sample_regular_polygon(4.2, 6, 0.5), None, tint, 0.45)]
    )


def _draw_masonry(box: Box, tint: str) -> list[Shape]:
    colors = [mix_colors(tint, WHITE, fraction) for fraction in (0.1, 0.45, 0.25)]
    stone = Box.from_center(0j, 10.2, 4.8)
    return _draw_staggered_tiles(box, 11, 5.6, lambda column: [Rect(stone, colors[column % len(colors)], radius=0.9)])


def _draw_cameo(color: str, outline_color: str) -> list[Shape]:
    scallops = [Circle(position, 2.3, BRASS, outline_color, 0.3) for position in sample_regular_polygon(16.4, 24)]
    pearls = [Circle(position, 0.5, outline_color) for position in sample_regular_polygon(17.3, 24)]
    return [*scallops, *pearls, Circle(0j, 16.2, BRASS, outline_color, 0.3), Circle(0j, 15, color, outline_color, 0.4)]


def _draw_vault_door(color: str, outline_color: str) -> list[Shape]:
    bolt = parse_path("16,-1.3 20,-1.3 20,1.3 16,1.3")
    bolts = [
        Polygon(transform_outline(bolt, 0j, direction), BRASS, outline_color, 0.35)
        for direction in sample_regular_polygon(1, 8, 0.5)
    ]
    rivets = [Circle(position, 0.55, outline_color) for position in sample_regular_polygon(16.4, 24)]
    return [*bolts, Circle(0j, 17.9, STEEL, outline_color, 0.6), *rivets, Circle(0j, 15, color, outline_color, 0.4)]


def _draw_airlock_hatch(color: str, outline_color: str) -> list[Shape]:
    stripe = parse_path("15,-3.2 18,-1.7 18,.2 15,-1.3")
    stripes = [
        Polygon(transform_outline(stripe, direction * 1j * offset, direction), outline_color)
        for direction in sample_regular_polygon(1, 4)
        for offset in (-2, 1.5, 5)
    ]
    rim = Polygon(sample_regular_polygon(19.5, 8, 0.5), BRASS, outline_color, 0.6)
    return [rim, *stripes, Polygon(sample_regular_polygon(16.2, 8, 0.5), color, outline_color, 0.4)]


def _draw_shield(color: str, outline_color: str) -> list[Shape]:
    blade = parse_path("-19,-1.3 21,-1.3 24.5,0 21,1.3 -19,1.3")
    hilt = parse_path("-25,-1.4 -23,-.8 -20.5,-.8 -20.5,-4 -19,-4 -19,4 -20.5,4 -20.5,.8 -23,.8 -25,1.4")
    shapes: list[Shape] = []
    for direction in (0.74 - 0.67j, -0.74 - 0.67j):
        shapes += [
            Polygon(transform_outline(part, 0j, direction), fill, outline_color, 0.35)
            for part, fill in ((blade, STEEL), (hilt, BRASS))
        ]
    shield = parse_symmetric_path("0,-18 ~7,-14 15.5,-14.5 ~18,10 0,19.5")
    return [
        *shapes,
        Polygon(shield, STEEL, outline_color, 0.5),
        Polygon(transform_outline(shield, 0j, 0.9), color, outline_color, 0.3),
    ]


class _BackStyle(NamedTuple):
    draw_pattern: Callable[[Box, str], list[Shape]]
    draw_medallion: Callable[[str, str], list[Shape]]
    corner_path: str  # the ornament in the frame's top left corner
    plate_path: str  # the right half of the name plate, relative to its right end


_STYLES_BY_SETTING = {
    "manor": _BackStyle(
        _draw_wallpaper,
        _draw_cameo,
        "0,0 10,0 ~6,.6 5.4,2.6 ~3.4,1.6 4,4 ~1.6,3.4 2.6,5.4 ~.6,6 0,10",
        "0,-5 -2.6,0 0,5",
    ),
    "bank": _BackStyle(
        _draw_guilloche,
        _draw_vault_door,
        "0,0 9,0 9,1.4 5,1.4 5,3.2 3.2,3.2 3.2,5 1.4,5 1.4,9 0,9",
        "-2,-5 ~-2,-3 0,-3 0,3 ~-2,3 -2,5",
    ),
    "station": _BackStyle(
        _draw_hex_panels, _draw_airlock_hatch, "0,0 12,0 10.6,1.4 6,1.4 1.4,6 1.4,10.6 0,12", "-3,-5 0,-2 0,2 -3,5"
    ),
    "dungeon": _BackStyle(
        _draw_masonry,
        _draw_shield,
        "0,0 8,0 10,1.3 8,2.6 4,2.6 4.6,4.6 2.6,4 2.6,8 1.3,10 0,8",
        "0,-5 -1.6,-3 -.4,-1.4 -2,.6 0,2.4 -1,5",
    ),
}


def _draw_corner_ornaments(box: Box, path_data: str, color: str) -> list[Shape]:
    directions = ((1, 1), (1, -1), (-1, 1), (-1, -1))  # inward, in the order of `box.corners`
    return [
        Polygon([corner + complex(x * point.real, y * point.imag) for point in parse_path(path_data)], color, DARK, 0.1)
        for corner, (x, y) in zip(box.corners, directions)
    ]


def _compute_plate_outline(path_data: str, center: complex, width: float) -> Outline:
    right_half = transform_outline(parse_path(path_data), width / 2)
    return transform_outline([*right_half, *(-point.conjugate() for point in reversed(right_half))], center)


def draw_themed_back(game: Game, box: Box, name: str, color: str, emblem: list[Shape], subtitle: str) -> list[Shape]:
    """Draw the border, medallion and name plate in `color`, and the ornaments in the theme's color."""
    style = _STYLES_BY_SETTING[game.theme.setting]
    palette = build_palette(game.theme)
    background = mix_colors(color, WHITE, 0.93)  # a light fill saves ink
    inner_box = box.expand(-2)
    shapes: list[Shape] = [Rect(box.expand(-0.5), background, color, 1, 2)]
    # Low-ink mode omits the building, so the other elements move down to the center.
    center = box.center + (8j if game.print_settings.low_ink else 0)
    emblem_center = center - 17.5j
    plate_center = center + 7.4j
    if not game.print_settings.low_ink:
        pattern_box = inner_box._replace(bottom=plate_center.imag)
        building_position = complex(inner_box.center.real, inner_box.bottom)
        shapes.append(Group(style.draw_pattern(pattern_box, mix_colors(color, WHITE, 0.74)), clip=pattern_box))
        shapes.append(Group(draw_simplified_building(game.theme.setting, palette), building_position, _BUILDING_SCALE))
    shapes += [
        Rect(inner_box, None, palette.sky, 0.35),
        *_draw_corner_ornaments(inner_box, style.corner_path, palette.sky),
    ]
    shapes += [Group(style.draw_medallion(color, palette.sky), emblem_center, 0.93), Group(emblem, emblem_center, 0.85)]
    shapes.append(
        Polygon(_compute_plate_outline(style.plate_path, plate_center, inner_box.width), color, palette.sky, 0.35)
    )
    return [
        *shapes,
        *_draw_deck_name(name, plate_center, inner_box.width - 10),
        *_draw_subtitle(subtitle, plate_center + 8.2j, inner_box.width - 6, color),
    ]


def _draw_deck_name(name: str, center: complex, width: float) -> list[Shape]:
    font_size = max(_MIN_FONT_SIZE, fit_font_size(name, 7.4, width - 0.1, True))
    lines = wrap_text(name, font_size, width, True)
    return [
        make_label(center + 1j * font_size * (row - (len(lines) - 1) / 2), line, font_size, WHITE)
        for row, line in enumerate(lines)
    ]


def _draw_subtitle(subtitle: str, position: complex, width: float, color: str) -> list[Shape]:
    lines = wrap_text(truncate_text(subtitle, _MIN_FONT_SIZE, 1.6 * width), _MIN_FONT_SIZE, width)[:2]
    return [make_label(position + 3.6j * row, line, _MIN_FONT_SIZE, color, False) for row, line in enumerate(lines)]
