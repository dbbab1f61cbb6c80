"""Draws the rosette emblems that distinguish custom decks."""

import cmath
import math
from functools import cache

from boardgen.graphics.shapes import Circle, Group, Polygon, Shape
from boardgen.model.colors import get_text_color
from boardgen.model.custom_content import CustomDeck

_POINT_COUNTS = (6, 5, 8, 3, 4, 12)


@cache
def draw_rosette(style_index: int, color: str, background: str) -> list[Shape]:
    """Draw a 24 mm rosette. Each `style_index` has its own shape, so decks differ in grayscale too."""
    point_count = _POINT_COUNTS[style_index % len(_POINT_COUNTS)]
    has_petals = (style_index + style_index // len(_POINT_COUNTS)) % 2
    steps_per_point = 24 if has_petals else 2
    inner_radius = 3.5 if has_petals else min(7, 2.6 + 0.45 * point_count)
    outline = []
    for phase in (step / steps_per_point for step in range(point_count * steps_per_point)):
        radius_fraction = abs(math.cos(math.pi * phase)) ** 0.7 if has_petals else 1 - 2 * (phase % 1)
        outline.append(
            cmath.rect(
                inner_radius + (12 - inner_radius) * radius_fraction, 2 * math.pi * phase / point_count - math.pi / 2
            )
        )
    return [Polygon(outline, color), Circle(0j, 2, background)]


def draw_deck_badge(deck: CustomDeck, position: complex, radius: float) -> list[Shape]:
    return [
        Circle(position, radius, deck.color),
        Group(draw_rosette(deck.style_index, get_text_color(deck.color), deck.color), position, radius / 14.5),
    ]
