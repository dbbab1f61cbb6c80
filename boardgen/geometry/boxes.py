"""A rectangle on the page, in millimetres, with y downward."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_center(cls, center: complex, width: float, height: float) -> Box:
        x = center.real
        y = center.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def from_points(cls, points: Sequence[complex]) -> Box:
        xs = [point.real for point in points]
        ys = [point.imag for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def top_left(self) -> complex:
        return complex(self.left, self.top)

    @property
    def center(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    @property
    def corners(self) -> list[complex]:
        return [complex(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    def translate(self, offset: complex) -> Box:
        return Box(self.left + offset.real, self.top + offset.imag, self.right + offset.real, self.bottom + offset.imag)

    def scale(self, factor: float) -> Box:
        return Box(*(bound * factor for bound in self.bounds))

    def expand(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def union(self, other: Box) -> Box:
        return Box(*map(min, self.bounds[:2], other.bounds[:2]), *map(max, self.bounds[2:], other.bounds[2:]))

    def intersects(self, other: Box) -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def contains(self, point: complex) -> bool:
        return self.clamp_point(point) == point

    def clamp_point(self, point: complex) -> complex:
        return complex(min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom))
