"""Primitives for drawing furniture in top view, centered on the origin with the back at the top."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from boardgen.artwork.scenery.painting import darken_color, sample_regular_polygon
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, CompoundPath, Polygon, Polylines, Rect

OAK = "#C49A68"
WALNUT = "#93664A"
LINEN = "#F4EEDF"
WINE = "#AD6F6C"
SAGE = "#7FA08A"
SLATE = "#66707E"
STEEL = "#B4BDC7"
ENAMEL = "#E9EDF0"
STONE = "#BDB7AB"
GOLD = "#E0BE62"
WATER = "#A5CFDF"
SCREEN = "#8FD0D2"
LEAF = "#7BA468"
RUST = "#D98E58"
FLAME = "#F0B45E"
SOOT = "#4F4A48"

# A "flat" piece lies on the floor, and is the only kind that is allowed on a hex.
type Placement = Literal["wall", "open", "outdoor", "flat"]


class FurnitureCanvas:
    def __init__(self) -> None:
        self.shapes: list[CompoundPath | Circle | Polygon | Rect] = []
        self.rng = Random(1)

    def add_rect(self, position: complex, width: float, height: float, color: str, radius: float = 0.2) -> None:
        self.shapes.append(
            Rect(Box.from_center(position, width, height), color, darken_color(color, 0.35), 0.2, radius)
        )

    def add_circle(self, position: complex, radius: float, color: str) -> None:
        self.shapes.append(Circle(position, radius, color, darken_color(color, 0.35), 0.2))

    def add_polygon(self, points: Sequence[complex], color: str) -> None:
        self.shapes.append(Polygon(points, color, darken_color(color, 0.35), 0.2))

    def add_polygons(self, outlines: Polylines, color: str) -> None:
        self.shapes.append(CompoundPath(outlines, color, darken_color(color, 0.35), 0.15))

    def add_lines(self, lines: Polylines, color: str, width: float = 0.2) -> None:
        self.shapes.append(CompoundPath(lines, None, color, width, has_round_caps=True))

    def add_dots(self, points: Sequence[complex], color: str, diameter: float) -> None:
        self.add_lines([(point, point + 0.02) for point in points], color, diameter)

    def add_lobed_circle(self, position: complex, radius: float, lobe_count: int, color: str) -> None:
        """Add a round outline with `lobe_count` uneven lobes, such as foliage."""
        points = []
        for lobe in range(lobe_count):
            bulge = self.rng.uniform(0.1, 0.2)
            for fraction in (0, 0.2, 0.5, 0.8):
                point_radius = radius * (0.8 + bulge * math.sqrt(math.sin(fraction * math.pi)))
                points.append(position + cmath.rect(point_radius, math.tau * (lobe + fraction) / lobe_count))
        self.add_polygon(points, color)

    def add_irregular_polygon(self, position: complex, radius: float, color: str, vertex_count: int = 7) -> None:
        self.add_polygon(
            [
                position + point * self.rng.uniform(0.8, 1)
                for point in sample_regular_polygon(radius, vertex_count, 0.3)
            ],
            color,
        )

    def add_chair(self, position: complex, facing: complex, color: str) -> None:
        self.add_rect(position, 3, 3, color, 0.8)
        back = position - facing * 1.4
        self.add_lines([(back - facing * 1.3j, back + facing * 1.3j)], darken_color(color, 0.3), 0.7)


def make_centered_offsets(count: int, spacing: float) -> list[float]:
    """Return `count` coordinates that are `spacing` apart and centered on zero."""
    return [(index - (count - 1) / 2) * spacing for index in range(count)]


@dataclass(frozen=True)
class FurniturePiece:
    name: str
    width: float
    depth: float
    placement: Placement
    draw: Callable[[FurnitureCanvas], None]


def define_furniture(
    width: float, depth: float, placement: Placement
) -> Callable[[Callable[[FurnitureCanvas], None]], FurniturePiece]:
    """Return a decorator that turns a `draw_<name>` function into the `FurniturePiece` called <name>."""
    return lambda draw: FurniturePiece(draw.__name__.removeprefix("draw_"), width, depth, placement, draw)
