"""Builds outlines for the illustrations: curves parsed from text, tapered strokes, ellipses and holes."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import normalize_vector
from boardgen.graphics.shapes import Polygon, Polyline, Rect, sample_arc

Outline = Sequence[complex]
_CURVE_STEP_COUNT = 5


def _sample_quadratic_bezier(start: complex, control: complex, end: complex) -> list[complex]:
    """Return points along a quadratic Bézier curve, excluding `start`."""
    parameters = [step / _CURVE_STEP_COUNT for step in range(1, _CURVE_STEP_COUNT + 1)]
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in parameters]


@cache
def parse_path(path_data: str) -> Outline:
    """Parse "x,y" points. A "~x,y" point is an off-curve control point, as in a TrueType glyph."""
    tokens = path_data.split()
    coordinates = [complex(*map(float, token.lstrip("~").split(","))) for token in tokens]
    points: list[complex] = []
    for index, token in enumerate(tokens):
        if not token.startswith("~"):
            if not points or points[-1] != coordinates[index]:
                points.append(coordinates[index])
            continue
        end = coordinates[index + 1]
        if tokens[index + 1].startswith("~"):
            end = (coordinates[index] + end) / 2
        points += _sample_quadratic_bezier(points[-1], coordinates[index], end)
    return tuple(points)


def mirror_outline(outline: Outline) -> Outline:
    return [-point.conjugate() for point in outline]


def parse_symmetric_path(path_data: str) -> Outline:
    """Return the symmetric outline whose right half is `path_data`."""
    right_half = parse_path(path_data)
    return [*right_half, *reversed(mirror_outline(right_half))]


def transform_outline(outline: Outline, offset: complex, scale: complex = 1) -> Outline:
    """Multiply `outline` by `scale`, which also rotates it if complex, then add `offset`."""
    return [offset + point * scale for point in outline]


def sample_ellipse(center: complex, radius_x: float, radius_y: float) -> Outline:
    return [center + complex(radius_x * point.real, radius_y * point.imag) / 4 for point in sample_arc(0j, 4, 0, 353)]


def sample_circle(center: complex, radius: float) -> Outline:
    return sample_arc(center, radius, 0, 360)[:-1]


def make_tapered_stroke(path_data: str, start_width: float, end_width: float) -> Outline:
    """Return the outline of a tapered line along `path_data`, with round caps and rounded joints."""
    centerline = parse_path(path_data)
    directions = [normalize_vector(end - start) for start, end in pairwise(centerline)]
    sides = []
    for sign in (-1j, 1j):
        edge = []
        for index, point in enumerate(centerline):
            half_width = (start_width + (end_width - start_width) * index / len(directions)) / 2
            mean_direction = (directions[max(0, index - 1)] + directions[min(index, len(directions) - 1)]) / 2
            edge.append(point + sign * half_width / mean_direction.conjugate())
        sides.append(_round_joints(edge))
    end_cap = _make_round_cap(centerline[-1], directions[-1], end_width)
    start_cap = _make_round_cap(centerline[0], -directions[0], start_width)
    return [*sides[0], *end_cap, *reversed(sides[1]), *start_cap]


def _make_round_cap(position: complex, direction: complex, width: float) -> list[complex]:
    angle = math.degrees(cmath.phase(direction))
    return sample_arc(position, width / 2, angle - 75, angle + 75)


def _round_joints(line: list[complex]) -> list[complex]:
    points = [line[0]]
    for previous_point, joint, next_point in zip(line, line[1:], line[2:]):
        start = joint + (previous_point - joint) * 0.3
        points += [start, *_sample_quadratic_bezier(start, joint, joint + (next_point - joint) * 0.3)]
    return [*points, line[-1]]


def _is_clockwise(outline: Outline) -> bool:
    return sum((start.conjugate() * end).imag for start, end in pairwise([*outline, outline[0]])) > 0


def cut_holes(outline: Outline, *holes: Outline) -> Outline:
    """Join `holes` to `outline` with zero-width slits. The result can be filled, but not stroked."""
    points = [*outline, outline[0]]
    for hole in holes:
        hole_points = list(hole[::-1] if _is_clockwise(hole) == _is_clockwise(outline) else hole)
        points += [*hole_points, hole_points[0], outline[0]]
    return points


def fill_path(path_data: str, fill: str) -> Polygon:
    return Polygon(parse_path(path_data), fill)


def stroke_path(path_data: str, color: str, width: float) -> Polyline:
    return Polyline(parse_path(path_data), color, width)


def fill_rect(left: float, top: float, right: float, bottom: float, fill: str) -> Rect:
    return Rect(Box(left, top, right, bottom), fill)
