"""Draws the horizon and the sky behind each setting's building. The ground is at y = 0."""

import math
import random
from collections.abc import Callable

from boardgen.artwork.illustrations.outlines import (
    fill_rect,
    make_tapered_stroke,
    mirror_outline,
    parse_path,
    parse_symmetric_path,
    transform_outline,
)
from boardgen.artwork.illustrations.palette import CREAM, LAMP_YELLOW, Palette
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Polygon, Polyline, Shape
from boardgen.model.colors import mix_colors

_AURORA_COLOR = "#6FE3B4"


def _sample_uniform(rng: random.Random, low: float, high: float) -> float:
    """Return a value from `low` to `high`, using `rng.random`, which is stable across Python versions."""
    return low + (high - low) * rng.random()


def _draw_city(viewport: Box, palette: Palette) -> list[Shape]:
    rng = random.Random(3)
    shapes: list[Shape] = []
    for color, min_height, max_height in (
        (mix_colors(palette.distant, palette.glow, 0.4), 20, 36),
        (palette.distant, 9, 22),
    ):
        points = [complex(viewport.left, 0)]
        while (left := points[-1].real) < viewport.right:
            right = left + _sample_uniform(rng, 7, 14)
            top = -_sample_uniform(rng, min_height, max_height)
            roof = complex((left + right) / 2, top - 4 * (rng.random() < 0.35))
            points += [complex(left, top), roof, complex(right, top)]
        shapes.append(Polygon([*points, complex(points[-1].real, 0)], color))
    for x in range(int(viewport.left), int(viewport.right), 5):
        y = -_sample_uniform(rng, 3, 8)
        shapes.append(fill_rect(x, y, x + 1, y + 1.5, mix_colors(palette.distant, LAMP_YELLOW, 0.7)))
    return shapes


def _draw_woods(viewport: Box, palette: Palette) -> list[Shape]:
    rng = random.Random(5)
    xs = range(int(viewport.left) - 4, int(viewport.right) + 8, 4)
    hill = [complex(x, -17 - 5 * math.sin(x / 24)) for x in xs]
    base_corners = [complex(xs[-1], 0), complex(xs[0], 0)]
    shapes: list[Shape] = [Polygon([*hill, *base_corners], mix_colors(palette.distant, palette.glow, 0.4))]
    fir = parse_symmetric_path("0,-10 1.3,-7 .7,-7 2,-4 1.2,-4 2.8,-1 2.8,0")
    shapes += [Polygon(transform_outline(fir, x, _sample_uniform(rng, 1.1, 2.3)), palette.distant) for x in xs[::2]]
    # Draw a fence on both sides of the house.
    shapes += [
        Polyline([complex(viewport.left, y), complex(viewport.right, y)], palette.highlight, 0.35) for y in (-1.5, -6)
    ]
    bar_xs = [x / 2 for x in range(-208, 209, 4) if abs(x) > 104]
    return shapes + [Polyline([complex(x, 0), complex(x, -7.6)], palette.highlight, 0.35) for x in bar_xs]


def _draw_peaks(viewport: Box, palette: Palette, lit_color: str, max_half_width: float) -> list[Shape]:
    rng = random.Random(8)
    shapes: list[Shape] = []
    x = viewport.left - 5
    while x < viewport.right + max_half_width:
        height = _sample_uniform(rng, 17, 34)
        half_width = _sample_uniform(rng, 0.7, 1) * max_half_width
        right_slope = "0,-1 .22,-.78 .34,-.74 .6,-.36 1,0"
        for path_data, color in (
            (f"-1,0 -.55,-.5 -.4,-.55 {right_slope}", palette.distant),
            (f".2,0 -.02,-.4 .1,-.62 {right_slope}", lit_color),
        ):
            shapes.append(
                Polygon(
                    [complex(x + half_width * point.real, height * point.imag) for point in parse_path(path_data)],
                    color,
                )
            )
        x += half_width * 1.1
    return shapes


def _draw_ice_peaks(viewport: Box, palette: Palette) -> list[Shape]:
    return _draw_peaks(viewport, palette, mix_colors(palette.glow, CREAM, 0.6), 26)


def _draw_rock_peaks(viewport: Box, palette: Palette) -> list[Shape]:
    return _draw_peaks(viewport, palette, mix_colors(palette.distant, palette.sky, 0.2), 15)


HORIZON_FACTORIES: dict[str, Callable[[Box, Palette], list[Shape]]] = {
    "plain": _draw_city,
    "manor": _draw_woods,
    "bank": _draw_city,
    "station": _draw_ice_peaks,
    "dungeon": _draw_rock_peaks,
}


def draw_stars(viewport: Box, color: str) -> list[Shape]:
    rng = random.Random(1)
    shapes: list[Shape] = []
    for _ in range(min(70, int(viewport.width * viewport.height / 90))):
        position = complex(
            _sample_uniform(rng, viewport.left, viewport.right), _sample_uniform(rng, viewport.top, viewport.bottom)
        )
        shapes.append(Circle(position, _sample_uniform(rng, 0.14, 0.38), color))
    return shapes


def draw_moon(position: complex, radius: float, palette: Palette) -> list[Shape]:
    craters = ((-0.35 - 0.3j, 0.22), (0.3 + 0.1j, 0.15), (-0.05 + 0.5j, 0.12), (0.35 - 0.5j, 0.09))
    gray = mix_colors(CREAM, palette.distant, 0.18)
    return [
        Circle(position, radius, CREAM),
        *(Circle(position + radius * offset, radius * relative_radius, gray) for offset, relative_radius in craters),
    ]


def _draw_clouds(palette: Palette) -> list[Shape]:
    cloud = parse_path("-16,0 ~-14,-2.6 -9,-2 ~-6,-6.6 0,-4 ~4,-5.6 7,-2.2 ~13,-2.8 17,0")
    color = mix_colors(palette.distant, palette.glow, 0.25)
    return [
        Polygon(transform_outline(cloud, 82 - 39j), color),
        Polygon(transform_outline(mirror_outline(cloud), -72 - 48j, 1.1), color),
    ]


def _draw_bats(palette: Palette) -> list[Shape]:
    bat = parse_symmetric_path("0,-.5 .4,-1.1 .6,-.3 ~2,-.6 2.6,-1.8 ~4.2,-1 4.8,.6 ~3.6,-.2 2.8,.9 ~1.4,0 0,1.5")
    placements = ((68 - 48j, 0.9 - 0.2j), (78 - 42j, 0.6 + 0.15j), (58 - 54j, 0.55 - 0.1j))
    return [Polygon(transform_outline(bat, position, scale), palette.shadow) for position, scale in placements]


def _draw_bats_and_tree(palette: Palette) -> list[Shape]:
    branches = (
        ("-98,1 -96,-16 -98,-30 -93,-44 -94,-56", 5.5, 0.3),
        ("-97,-27 -88,-36 -79,-38 -72,-45", 2.4, 0.2),
        ("-94,-42 -86,-48 -83,-55", 1.4, 0.2),
        ("-87,-36.5 -83,-43 -78,-47", 1, 0.2),
        ("-80,-38 -74,-37 -69,-39", 0.8, 0.2),
        ("-97,-34 -102,-43 -101,-51", 1.6, 0.2),
    )
    return [
        *_draw_bats(palette),
        *(Polygon(transform_outline(make_tapered_stroke(*branch), 6), palette.shadow) for branch in branches),
    ]


def _draw_aurora(palette: Palette) -> list[Shape]:
    shapes: list[Shape] = []
    for step in range(-70, 40):
        x = 1.5 * step
        base = complex(x, -42 - 5 * math.sin(x / 15) - 2 * math.sin(x / 6.3))
        height = (9 + 3 * math.sin(x / 4) + 2 * math.sin(x * 1.3)) * min(1, (40 - step) / 15)
        shapes.append(
            Polyline([base, base + height * (0.15 - 1j)], mix_colors(palette.highlight, _AURORA_COLOR, 0.6), 0.7)
        )
    return shapes


SKY_FACTORIES: dict[str, Callable[[Palette], list[Shape]]] = {
    "plain": _draw_clouds,
    "manor": _draw_bats_and_tree,
    "bank": _draw_clouds,
    "station": _draw_aurora,
    "dungeon": _draw_bats,
}
