"""Draws the building of each setting, up to 116 x 62 mm, with the origin at its bottom center."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, product

from boardgen.artwork.illustrations.outlines import (
    Outline,
    fill_path,
    fill_rect,
    mirror_outline,
    parse_path,
    parse_symmetric_path,
    stroke_path,
    transform_outline,
)
from boardgen.artwork.illustrations.palette import CREAM, LAMP_YELLOW, Palette
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Polygon, Polyline, Rect, Shape, sample_arc
from boardgen.model.colors import mix_colors

BUILDING_SIZE = (116.0, 62.0)
_ORANGE = "#F2862E"


def _make_arch_outline(bottom_center: complex, width: float, height: float) -> Outline:
    arc_center = bottom_center - 1j * (height - width / 2)
    return [bottom_center - width / 2, *sample_arc(arc_center, width / 2, 180, 360), bottom_center + width / 2]


def _draw_window(bottom_center: complex, width: float, height: float, is_lit: bool, palette: Palette) -> list[Shape]:
    bar_color = palette.shadow if is_lit else palette.highlight
    center = bottom_center - 0.55j * height
    return [
        Rect(
            Box.from_center(bottom_center - 0.5j * height, width, height),
            LAMP_YELLOW if is_lit else palette.shadow,
            bar_color,
            0.3,
        ),
        Polyline([bottom_center, bottom_center - 1j * height], bar_color, 0.3),
        Polyline([center - width / 2, center + width / 2], bar_color, 0.3),
    ]


def _draw_window_row(
    center_xs: tuple[float, ...], y: float, height: float, lit_pattern: str, palette: Palette
) -> list[Shape]:
    """Draw a window at each of `center_xs`. `lit_pattern` has an "x" for each window that is lit."""
    shapes: list[Shape] = []
    for x, pattern_char in zip(center_xs, lit_pattern, strict=True):
        shapes += _draw_window(complex(x, y), 3.6, height, pattern_char == "x", palette)
    return shapes


def _draw_clock(position: complex, radius: float, palette: Palette) -> list[Shape]:
    hands = transform_outline(parse_path("-.35,-.4 0,0 0,-.75"), position, radius)
    return [Circle(position, radius, CREAM, palette.highlight, radius / 5), Polyline(hands, palette.shadow, radius / 7)]


def _draw_steps(half_width: float, step_count: int, palette: Palette) -> list[Shape]:
    boxes = [Box.from_center(-1.3j * (step + 0.5), 2 * half_width - 3 * step, 1.3) for step in range(step_count)]
    return [Rect(box, palette.distant, palette.wall, 0.25) for box in boxes]


def _draw_town(palette: Palette) -> list[Shape]:
    gable = "0,-41 2.5,-41 2.5,-38 5.5,-38 5.5,-35 8.5,-35 8.5,-32 11,-32 11,0"
    return [
        fill_rect(-49, -33, -46, -24, palette.shadow),
        fill_path("-57,-20 -52,-28 -35,-28 -33,-20", palette.shadow),
        fill_rect(-55, -20, -33, 0, palette.wall),
        *_draw_window_row((-50, -44, -38), -12, 5, ".x.", palette),
        *_draw_window_row((-50, -44, -38), -3, 5, "...", palette),
        Polygon(transform_outline(parse_symmetric_path(gable), -22), palette.shadow),
        Circle(-22 - 34j, 1.7, LAMP_YELLOW),
        *_draw_window_row((-28, -22, -16), -22, 5.5, "x..", palette),
        *_draw_window_row((-28, -22, -16), -13, 5.5, ".xx", palette),
        Polygon(_make_arch_outline(-22, 5, 9), palette.highlight),
        Polygon(parse_symmetric_path("0,-62 ~2,-52 9.5,-46"), palette.shadow),
        fill_rect(-8, -46, 8, 0, palette.wall),
        Polygon(parse_symmetric_path("8,-25 11,-22 11,0"), palette.wall),
        *(fill_rect(-9, y, 9, y + 1, palette.highlight) for y in (-46.5, -32)),
        *_draw_clock(-39j, 4.4, palette),
        *(Polygon(_make_arch_outline(complex(x, -20), 2.6, 8), palette.shadow) for x in (-3, 3)),
        Polygon(_make_arch_outline(0j, 11, 15), palette.highlight),
        Polygon(_make_arch_outline(0j, 8.4, 13.6), LAMP_YELLOW),
        stroke_path("0,0 0,-13.6", palette.shadow, 0.4),
        fill_path(
            "11,0 11,-30 20,-30 20,-33 19,-33 19,-39 23.5,-42 28,-39 28,-33 27,-33 27,-30 34,-30 34,0", palette.shadow
        ),
        fill_rect(10.5, -29, 35, -28, palette.highlight),
        *_draw_window_row((16.5, 22.5, 28.5), -20, 5, "..x", palette),
        *_draw_window_row((16.5, 22.5, 28.5), -11.5, 5, "x..", palette),
        fill_rect(15, -7.5, 30, -2, palette.highlight),
        fill_rect(49, -29, 52, -20, palette.shadow),
        fill_path("34,0 34,-18 44.5,-28 55,-18 55,0", palette.wall),
        stroke_path("33.5,-17.5 44.5,-28 56.5,-16.6", palette.shadow, 1.5),
        *_draw_window_row((44.5,), -15, 5, "x", palette),
        *_draw_window_row((40, 49), -4, 6, "..", palette),
    ]


def _draw_manor(palette: Palette) -> list[Shape]:
    shapes: list[Shape] = []
    for x, top in ((-27, -43), (-17, -45), (19, -44), (48, -40)):
        shapes += [
            fill_rect(x - 1.5, top, x + 1.5, -26, palette.shadow),
            fill_rect(x - 2.1, top, x + 2.1, top + 1, palette.shadow),
        ]
    shapes += [
        Polygon(parse_symmetric_path("33,-37 38,-25"), palette.shadow),
        fill_rect(-36, -25, 36, 0, palette.wall),
        fill_rect(-36, -25.4, 36, -24.5, palette.highlight),
        fill_rect(-36, -13, 36, -12.4, palette.highlight),
        *_draw_window_row((-26, -19, -12, 12, 19, 26), -15, 7, ".x..xx", palette),
        *_draw_window_row((-26, -19, -12, 12, 19, 26), -3, 7, "x..x..", palette),
    ]
    for dormer_x in (-22.5, -13, 13, 22.5):
        shapes.append(
            Polygon(
                transform_outline(parse_symmetric_path("0,-7 3,-4 2.1,-4 2.1,0"), dormer_x - 27j), palette.highlight
            )
        )
        shapes.append(
            Polygon(_make_arch_outline(dormer_x - 27.6j, 2.2, 3.8), LAMP_YELLOW if dormer_x == -13 else palette.shadow)
        )
    for x, lit_pattern in ((-42, "x."), (42, "..")):
        shapes += [
            Polygon(transform_outline(parse_symmetric_path("0,-39 10.5,-25 10.5,0"), x), palette.wall),
            Polyline(transform_outline(parse_path("-12,-23.4 0,-39 12,-23.4"), x), palette.shadow, 1.7),
            Polyline([x - 39j, x - 44j], palette.shadow, 0.5),
            Polyline([0.75 * x - 24j, 0.75 * x], palette.shadow, 0.5),
            Circle(x - 29j, 1.8, palette.shadow, palette.highlight, 0.5),
            *_draw_window_row((x - 3.4, x + 3.4), -15, 7, lit_pattern, palette),
            *_draw_window_row((x - 4, x, x + 4), -3, 7.5, "xxx" if x > 0 else "...", palette),
        ]
    return [
        *shapes,
        Rect(Box(-7.5, -42, 7.5, 0), palette.wall, palette.shadow, 0.5),
        Polygon(parse_symmetric_path("0,-57 1,-54.5 3.6,-54 ~4.6,-45 9.5,-41.5"), palette.shadow),
        stroke_path("0,-56 0,-62", palette.shadow, 0.4),
        fill_path(
            "-2.6,-60.2 1.6,-60.2 1.6,-61 3.2,-60 1.6,-59 1.6,-59.8 -2.6,-59.8 -3.4,-59 -3.4,-61", palette.shadow
        ),
        fill_rect(-8.6, -41.8, 8.6, -40.8, palette.highlight),
        Circle(-47j, 1.5, palette.highlight),
        Polygon(_make_arch_outline(-29j, 5.4, 9), LAMP_YELLOW),
        stroke_path("0,-29 0,-38", palette.shadow, 0.35),
        stroke_path("-2.7,-34.5 2.7,-34.5", palette.shadow, 0.35),
        *_draw_window_row((-2.6, 2.6), -19.5, 6, "..", palette),
        Polygon(parse_symmetric_path("0,-18.5 9,-14 9,-13 7.4,-13 7.4,0 5.8,0 5.8,-13"), palette.distant),
        Polygon(_make_arch_outline(-2j, 6.4, 9.6), LAMP_YELLOW),
        stroke_path("0,-2 0,-11.6", palette.shadow, 0.4),
        *_draw_steps(11, 2, palette),
    ]


def _draw_street_lamp(x: float, palette: Palette) -> list[Shape]:
    post = parse_symmetric_path("0,-23 2.2,-20.8 .4,-20.8 .4,-5 1.1,-3.5 1.3,0")
    glass = parse_symmetric_path("1.8,-20.8 1.1,-17")
    return [
        Polygon(transform_outline(post, x), palette.shadow),
        Polygon(transform_outline(glass, x), LAMP_YELLOW, palette.shadow, 0.35),
    ]


def _draw_bank(palette: Palette) -> list[Shape]:
    stone_color = mix_colors(palette.distant, palette.glow, 0.4)
    shapes: list[Shape] = [
        Polygon(
            parse_symmetric_path("0,-62 .5,-59.5 2,-58.6 2,-56.4 ~13.5,-55 14,-44 15.5,-44 15.5,-30"), palette.shadow
        ),
        *(stroke_path(f"{x / 5},-56 ~{x},-54 {x},-44.5", palette.highlight, 0.35) for x in (-10, -4.5, 4.5, 10)),
        fill_rect(-51, -28, 51, 0, palette.wall),
        fill_rect(-52, -28.6, 52, -27, palette.highlight),
        fill_rect(-51, -32.4, 51, -31.6, palette.wall),
        *(fill_rect(x - 0.45, -32, x + 0.45, -28.6, palette.wall) for x in range(-50, 51, 2) if abs(x) > 29),
        *(Polyline([complex(-51, y), complex(51, y)], palette.shadow, 0.3) for y in (-2, -4, -6)),
    ]
    for x in (-45, -36.5, 36.5, 45):
        shapes.append(
            Polygon(
                _make_arch_outline(x - 9j, 5, 14),
                LAMP_YELLOW if x in (-36.5, 45) else palette.shadow,
                palette.highlight,
                0.6,
            )
        )
        shapes += [Polyline([x + bar_x - 9j, x + bar_x - 22.6j], palette.wall, 0.35) for bar_x in (-0.9, 0.9)]
        shapes.append(Polyline([x - 2.5 - 18j, x + 2.5 - 18j], palette.wall, 0.35))
    shapes += [fill_rect(-29, -29, 29, -4, palette.shadow), Polygon(_make_arch_outline(-5j, 8.4, 16), LAMP_YELLOW)]
    shapes += [Polyline([complex(x, -5), complex(x, -17)], palette.shadow, 0.35) for x in (-2.1, 0, 2.1)]
    shapes.append(stroke_path("-4.2,-17 4.2,-17", palette.shadow, 0.6))
    column = parse_symmetric_path("2.7,-28 2.7,-27 1.6,-26 1.9,-7 2.7,-6.3 2.7,-5.2")
    for x in (-26, -17, -8, 8, 17, 26):
        shapes.append(Polygon(transform_outline(column, x), stone_color))
        shapes += [
            Polyline([x + groove_x - 25.6j, x + groove_x - 7.2j], palette.highlight, 0.25) for groove_x in (-0.7, 0.7)
        ]
    return [
        *shapes,
        Polygon(parse_symmetric_path("0,-46 32,-33.6 32,-32.4 30,-32.4 30,-28"), stone_color),
        Polygon(parse_symmetric_path("0,-43.9 25.5,-34"), palette.wall),
        *(fill_rect(x - 0.6, -31.4, x + 0.6, -29.4, palette.highlight) for x in range(-27, 28, 3)),
        Circle(-38.2j, 3.3, LAMP_YELLOW),
        Circle(-38.2j, 2.5, None, palette.wall, 0.25),
        Polygon(transform_outline(parse_symmetric_path("0,-1.8 ~.35,-.35 1.6,0 ~.35,.35 0,1.8"), -38.2j), palette.wall),
        *_draw_steps(35, 4, palette),
        *_draw_street_lamp(-55.5, palette),
        *_draw_street_lamp(55.5, palette),
    ]


def _draw_station_module(left: float, right: float, lit_pattern: str, palette: Palette) -> list[Shape]:
    """Draw a cabin on stilts, with one porthole per character of `lit_pattern`."""
    leg = parse_path("-2.6,0 0,-7 2.6,0")
    shapes: list[Shape] = [Polyline(transform_outline(leg, x), palette.shadow, 1) for x in (left + 6, right - 6)]
    shapes.append(Rect(Box(left, -20, right, -6), palette.wall, palette.shadow, 0.5, 5))
    shapes.append(fill_rect(left + 0.6, -10, right - 0.6, -8.8, _ORANGE))
    for index, pattern_char in enumerate(lit_pattern):
        x = left + (right - left) * (index + 1) / (len(lit_pattern) + 1)
        shapes.append(
            Circle(x - 14.4j, 2, LAMP_YELLOW if pattern_char == "x" else palette.shadow, palette.distant, 0.6)
        )
    return shapes


def _draw_dome(center: complex, radius: float, palette: Palette) -> list[Shape]:
    shapes: list[Shape] = [Polygon(sample_arc(center, radius, 180, 360), palette.highlight, palette.shadow, 0.6)]
    rings = []
    for elevation in (0, 22, 44, 66):
        profile_point = cmath.rect(radius, math.radians(elevation))
        x_fractions = [math.cos(math.pi * step / 12) for step in range(13)]
        rings.append([center + complex(profile_point.real * x, -profile_point.imag) for x in x_fractions])
    # Struts zigzag between each ring and the next.
    for row, (lower_ring, upper_ring) in enumerate(pairwise(rings)):
        struts = [(lower_ring, upper_ring)[(row + step) % 2][step] for step in range(13)]
        shapes += [
            Polyline(struts, palette.shadow, 0.35),
            Polyline([upper_ring[0], upper_ring[-1]], palette.shadow, 0.35),
        ]
    lit_panes = [(rings[1][5], rings[0][4], rings[0][6]), (rings[1][7], rings[2][8], rings[1][9])]
    return [*shapes, *(Polygon(pane, LAMP_YELLOW, palette.shadow, 0.35) for pane in lit_panes)]


def _draw_station(palette: Palette) -> list[Shape]:
    mast = [complex(43 + (-1) ** step * (3 - 0.26 * step), -20 - 3.4 * step) for step in range(11)]
    return [
        stroke_path("40,-20 42.7,-55 43,-60 43.3,-55 46,-20", palette.shadow, 0.6),
        Polyline(mast, palette.shadow, 0.4),
        stroke_path("38.5,-47 47.5,-47", palette.shadow, 0.6),
        stroke_path("40,-51 46,-51", palette.shadow, 0.6),
        Circle(43 - 60j, 1.1, _ORANGE),
        fill_path("-46,-20 -43,-32 -40,-32 -37,-20", palette.shadow),
        stroke_path("-52,-31 -49.5,-44.5 -36,-45", palette.shadow, 0.4),
        stroke_path("-42,-35 -49.5,-44.5", palette.shadow, 0.6),
        fill_path("-54,-29.4 ~-45,-25.6 ~-33,-35.6 -34.4,-46.4", palette.wall),
        fill_path("-54,-29.4 ~-42,-34.4 -34.4,-46.4 ~-47,-41.6 -54,-29.4", palette.distant),
        Circle(-49.5 - 44.5j, 1, _ORANGE),
        fill_rect(-30, -16, 30, -10, palette.shadow),
        *_draw_station_module(-57, -26, "x.x", palette),
        *_draw_station_module(26, 57, ".xx", palette),
        stroke_path("0,-43 0,-51", palette.shadow, 0.5),
        *_draw_dome(-20j, 23, palette),
        Polygon(parse_symmetric_path("24.5,-21 24.5,-12 20,-5 20,0 17,0 15,-4"), palette.wall),
        fill_rect(-25, -21.4, 25, -19.8, palette.shadow),
        *(Rect(Box.from_center(x - 16j, 4.4, 2.8), LAMP_YELLOW, radius=0.8) for x in (-19, -13, 13, 19)),
        Polygon(parse_symmetric_path("4,-17.6 7,-14.6 7,-3"), palette.distant),
        Polygon(parse_symmetric_path("3.2,-16 5.2,-14 5.2,-3.8"), LAMP_YELLOW),
        stroke_path("0,-16 0,-11 1.2,-10 0,-9 0,-3.8", palette.shadow, 0.45),
        *_draw_steps(10, 3, palette),
    ]


def _make_battlement_outline(left: float, right: float, top: float, merlon_count: int, bottom: float) -> Outline:
    step = (right - left) / (2 * merlon_count - 1)
    points = [complex(left, bottom)]
    for index in range(2 * merlon_count - 1):
        y = top + 3 * (index % 2)
        points += [complex(left + index * step, y), complex(left + (index + 1) * step, y)]
    return [*points, complex(right, bottom)]


def _draw_wall_torch(position: complex, palette: Palette) -> list[Shape]:
    flame = parse_path("0,0 ~-3,-1 -.8,-4 0,-6.4 ~3.4,-1 0,0")
    return [
        Circle(position - 2j, 5, mix_colors(palette.wall, _ORANGE, 0.25)),
        Polygon(transform_outline(flame, position), _ORANGE),
        Polygon(transform_outline(flame, position, 0.55), LAMP_YELLOW),
        Polygon(transform_outline(parse_symmetric_path("1.5,0 .5,1.6 .3,5"), position), palette.shadow),
    ]


def _draw_dungeon(palette: Palette) -> list[Shape]:
    shapes: list[Shape] = [
        Polygon(_make_battlement_outline(-57, 57, -22, 17, 0), palette.shadow),
        Polygon(transform_outline(parse_symmetric_path("0,-62 8,-48 6,-48 6,-30"), 7), palette.shadow),
        Polygon(_make_arch_outline(7 - 42.5j, 1.8, 4), LAMP_YELLOW),
        Polygon(_make_battlement_outline(-22, 22, -39, 7, 0), palette.wall),
    ]
    for x in (-31, 31):
        shapes += [
            Polygon(transform_outline(parse_symmetric_path("9,-41 10.5,0"), x), palette.wall, palette.shadow, 0.6),
            Polygon(_make_battlement_outline(x - 11.5, x + 11.5, -49, 4, -41), palette.wall, palette.shadow, 0.6),
            *(
                fill_rect(x + x_offset - 0.9, -41, x + x_offset + 0.9, -38.6, palette.shadow)
                for x_offset in (-8, -4, 0, 4, 8)
            ),
            Polygon(_make_arch_outline(x - 27j, 2.4, 7.5), LAMP_YELLOW if x < 0 else palette.shadow),
        ]
    stone_positions = parse_path("36,-22 33,-19.6 26,-10 29,-7.6 36,-4 25,-33 17,-31 14,-33.4 48,-12 51,-9.6 46,-5")
    for side, position in product((1, -1), stone_positions):
        center = complex(side * position.real, position.imag + side)
        shapes.append(
            Rect(Box.from_center(center, 4.4, 1.9), mix_colors(palette.wall, palette.highlight, 0.5), radius=0.4)
        )
    shapes += [
        Polygon(_make_arch_outline(0j, 27, 29), palette.distant),
        Polygon(_make_arch_outline(0j, 20, 25.5), _ORANGE),
    ]
    shapes += [
        Polyline([-15.5j + direction, -15.5j + 1.35 * direction], palette.wall, 0.4)
        for direction in sample_arc(0j, 10, 180, 360)[::3]
    ]
    shapes.append(Polygon(_make_arch_outline(0j, 13, 17), LAMP_YELLOW))
    for bar_x in (-7.5, -4.5, -1.5, 1.5, 4.5, 7.5):
        top = -15.5 - (100 - bar_x**2) ** 0.5
        shapes.append(
            Polygon(transform_outline(parse_symmetric_path(f".45,{top:.1f} .45,-8 0,-6"), bar_x), palette.shadow)
        )
    shapes += [
        fill_rect(-half_width, y, half_width, y + 0.8, palette.shadow)
        for half_width, y in ((8.4, -21.5), (10, -16.5), (10, -11.5))
    ]
    eye_socket = parse_path(".5,-31.4 2.2,-32 ~2.2,-29.8 .5,-30.4")
    return [
        *shapes,
        Polygon(parse_symmetric_path("0,-34.6 ~3.5,-34.6 3.1,-29.8 1.8,-29 1.6,-27"), CREAM),
        *(
            Polygon(outline, palette.shadow)
            for outline in (eye_socket, mirror_outline(eye_socket), parse_symmetric_path("0,-30 .5,-29"))
        ),
        *(Polyline([x - 28.2j, x - 27j], palette.shadow, 0.25) for x in (-0.55, 0.55)),
        *_draw_wall_torch(-18.5 - 16j, palette),
        *_draw_wall_torch(18.5 - 16j, palette),
    ]


_BUILDING_FACTORIES: dict[str, Callable[[Palette], list[Shape]]] = {
    "plain": _draw_town,
    "manor": _draw_manor,
    "bank": _draw_bank,
    "station": _draw_station,
    "dungeon": _draw_dungeon,
}


@lru_cache(16)
def draw_building(setting: str, palette: Palette) -> list[Shape]:
    return _BUILDING_FACTORIES[setting](palette)


@lru_cache(16)
def draw_simplified_building(setting: str, palette: Palette) -> list[Shape]:
    """Draw the building without thin straight lines, such as window bars, which vanish when small."""
    return [
        shape
        for shape in draw_building(setting, palette)
        if not (isinstance(shape, Polyline) and len(shape.points) == 2 and shape.width < 0.4)
    ]
