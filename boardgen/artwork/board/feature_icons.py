"""Draws the icons of node features, items and cameras, for the board, the rulebook and tokens."""

import cmath
import math
from collections.abc import Callable

from boardgen.graphics.shapes import Circle, Group, Polygon, Shape, make_label, sample_arc
from boardgen.model.colors import DARK, WHITE

BRASS = "#F3C969"  # the color of items and padlocks
_UNSCALED_RADIUS = 5.0


# The icons are polygons without a stroke, so the low-ink filter keeps them filled.
def _draw_crossed_out_eye(color: str) -> list[Shape]:
    upper_lid = [*sample_arc(2.1j, 4.4, 208.5, 331.5), *sample_arc(3.1j, 4.65, 318, 222)]
    lower_lid = [point.conjugate() for point in upper_lid]
    rotation = cmath.rect(1, math.radians(-45))
    slash = [rotation * corner for corner in (-3.8 - 0.4j, 3.8 - 0.4j, 3.8 + 0.4j, -3.8 + 0.4j)]
    return [Polygon(outline, color) for outline in (upper_lid, lower_lid, sample_arc(0j, 1.15, 0, 350), slash)]


def _draw_loudspeaker(color: str) -> list[Shape]:
    horn = [-3.4 - 1.1j, -2 - 1.1j, -0.1 - 2.8j, -0.1 + 2.8j, -2 + 1.1j, -3.4 + 1.1j]
    waves = [[*sample_arc(-1, radius, -38, 38), *sample_arc(-1, radius - 0.7, 38, -38)] for radius in (2.9, 4.5)]
    return [Polygon(outline, color) for outline in (horn, *waves)]


def _draw_camera(color: str) -> list[Shape]:
    """Draw a wall-mounted camera that points down and to the right."""
    tilt = cmath.rect(1, math.radians(18))
    body = [-3 - 1.4j, 2.1 - 1.4j, 1.5 + 1.3j, -3 + 1.3j]
    lens = [2.35 - 0.7j, 3.6 - 1.15j, 3.1 + 1.45j, 2 + 0.85j]
    arm = [-1.3, -0.5, -0.5 + 2.5j, -2.6 + 2.5j, -2.6 + 1.75j, -1.3 + 1.75j]
    wall_plate = [-3.05 + 1j, -2.4 + 1j, -2.4 + 3.1j, -3.05 + 2.55j]
    tilted_outlines = [[point * tilt - 0.75j for point in outline] for outline in (body, lens)]
    return [Polygon(outline, color) for outline in (*tilted_outlines, arm, wall_plate)]


# Each factory draws its icon in one color, within an 8 mm circle around the origin.
ICON_FACTORY_BY_FEATURE: dict[str, Callable[[str], list[Shape]]] = {
    "hide": _draw_crossed_out_eye,
    "noisy": _draw_loudspeaker,
    "camera": _draw_camera,
}


def draw_feature_icon(feature: str, position: complex, radius: float) -> list[Shape]:
    disc = Circle(0j, _UNSCALED_RADIUS, WHITE, DARK, 0.5)
    return [Group([disc, *ICON_FACTORY_BY_FEATURE[feature](DARK)], position, radius / _UNSCALED_RADIUS)]


def draw_item_icon(letter: str, position: complex, radius: float) -> list[Shape]:
    """Draw a brass diamond that shows `letter`, with its corners `radius` from `position`."""
    stroke_width = radius / 11
    outline = []
    for quadrant in range(4):
        corner = position + 1j**quadrant * (0.76 * radius - stroke_width / 2)
        outline += sample_arc(corner, 0.24 * radius, 90 * quadrant - 45, 90 * quadrant + 45)
    return [Polygon(outline, BRASS, DARK, stroke_width), make_label(position, letter, 1.02 * radius)]
