"""Draws the symbol of each patrol, so that patrols can be identified without color vision."""

import cmath
import math
from functools import lru_cache

from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Polygon, Shape, SharedGraphic, sample_arc
from boardgen.model.colors import DARK, get_text_color
from boardgen.model.map import Patrol

_OVERHANG_RATIO = 0.1  # how far a star's points extend past its square, relative to its size


def _make_rectangle(half_width: float, half_height: float, y: float = 0) -> list[complex]:
    return [
        complex(-half_width, y - half_height),
        complex(half_width, y - half_height),
        complex(half_width, y + half_height),
        complex(-half_width, y + half_height),
    ]


# Each outline is two units wide and centered on the origin.
_OUTLINES_BY_SYMBOL: dict[str, list[list[complex]]] = {
    "dot": [sample_arc(0, 0.74, 0, 350)],
    "star": [[0.08j + cmath.rect(0.5 if k % 2 else 1.15, math.radians(36 * k - 90)) for k in range(10)]],
    "plus": [_make_rectangle(0.95, 0.29), _make_rectangle(0.29, 0.95)],
    "moon": [[*sample_arc(0.1, 0.95, 50, 310), *sample_arc(0.55, 0.74, 282, 78)]],
    "heart": [[0.95j, *sample_arc(-0.47 - 0.35j, 0.52, 140, 335), *sample_arc(0.47 - 0.35j, 0.52, 205, 400)]],
    "bars": [_make_rectangle(0.85, 0.26, -0.48), _make_rectangle(0.85, 0.26, 0.48)],
    "bolt": [[0.45 - 1.1j, -0.8 + 0.25j, -0.12 + 0.25j, -0.45 + 1.1j, 0.8 - 0.25j, 0.12 - 0.25j]],
    "hourglass": [[-0.78 - 0.88j, 0.78 - 0.88j, 0.14, 0.78 + 0.88j, -0.78 + 0.88j, -0.14]],
    "triangle": [[-0.98j, 0.95 + 0.68j, -0.95 + 0.68j]],
    "ring": [[*sample_arc(0, 0.95, 0, 360), *sample_arc(0, 0.52, 360, 0)]],
    "square": [_make_rectangle(0.74, 0.74)],
    "clover": [sample_arc(centre, 0.43, 0, 350) for centre in (-0.5j, 0.54 + 0.42j, -0.54 + 0.42j)],
}


def draw_patrol_symbol(patrol: Patrol, position: complex, size: float, fill: str | None = None) -> list[Shape]:
    """Draw the symbol of `patrol`. `fill` defaults to a color that contrasts with the patrol's."""
    return _make_symbol_polygons(patrol.symbol, position, size, fill or get_text_color(patrol.color))


def get_shared_symbol(patrol: Patrol, size: float) -> SharedGraphic:
    """Return the symbol as a shared graphic, since a large board repeats it thousands of times."""
    return _build_shared_symbol(patrol.symbol, size, get_text_color(patrol.color))


@lru_cache(256)
def _build_shared_symbol(name: str, size: float, color: str) -> SharedGraphic:
    return SharedGraphic(
        _make_symbol_polygons(name, 0j, size, color),
        Box.from_center(0j, size, size).expand(size * _OVERHANG_RATIO),
        is_scenery=False,
    )


def _make_symbol_polygons(name: str, position: complex, size: float, color: str) -> list[Shape]:
    return [Polygon([position + point * size / 2 for point in outline], color) for outline in _OUTLINES_BY_SYMBOL[name]]


def draw_patrol_swatch(patrol: Patrol, position: complex, radius: float, outline_color: str = DARK) -> list[Shape]:
    return [
        Circle(position, radius, patrol.color, outline_color, min(0.35, radius / 9)),
        *draw_patrol_symbol(patrol, position, radius * 1.25),
    ]
