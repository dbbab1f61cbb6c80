"""Color shading functions, and conversions between shapely geometry, polylines and shapes."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import islice

from boardgen.geometry.polylines import to_linestrings, to_xy_array
from boardgen.graphics.shapes import CompoundPath, Polylines, Shape
from boardgen.lazy_imports import shapely
from boardgen.model.colors import DARK, WHITE, compute_luminance, mix_colors, parse_rgb

SHADOW_DIRECTION = 0.6 + 0.8j  # the light comes from the top left


@cache
def darken_color(color: str, fraction: float) -> str:
    """Darken `color` and increase its saturation, since mixing in black would look muddy."""
    channels = parse_rgb(color)
    darkened_channels = [channel * (1 - fraction) - (max(channels) - channel) * fraction * 0.7 for channel in channels]
    return "#" + "".join(f"{max(0, round(channel)):02X}" for channel in darkened_channels)


def lighten_color(color: str, fraction: float) -> str:
    return mix_colors(color, WHITE, fraction)


@cache
def compute_line_color(color: str, fraction: float) -> str:
    """Return a shade of the background `color` that contrasts with it by `fraction`."""
    return darken_color(color, fraction) if compute_luminance(color) > 0.12 else lighten_color(color, fraction * 0.7)


@cache
def compute_highlight_color(color: str, fraction: float) -> str:
    """Lighten `color` by `fraction` times its luminance, since white stands out more on a dark color."""
    return lighten_color(color, fraction * max(0.1, compute_luminance(color)))


def compute_shadow_color(color: str, fraction: float = 0.14) -> str:
    return mix_colors(darken_color(color, fraction / 2), DARK, fraction * 0.7)


def make_polygon(outline: Sequence[complex], holes: Polylines = ()) -> shapely.Geometry:
    return shapely.Polygon(to_xy_array(outline), [to_xy_array(hole) for hole in holes]).buffer(0)


def merge_lines(lines: Polylines) -> shapely.Geometry:
    return shapely.line_merge(shapely.MultiLineString(list(to_linestrings(lines))))


def extract_polylines(geometry: shapely.Geometry) -> list[list[complex]]:
    """Return the lines and polygon rings of `geometry`. Each ring repeats its first point."""
    parts = shapely.get_parts(geometry)
    lines = [*shapely.get_rings(parts), *parts[shapely.get_dimensions(parts) == 1]]
    points = iter(shapely.get_coordinates(lines).view(complex).ravel().tolist())
    point_counts = shapely.get_num_coordinates(lines).tolist()
    return [list(islice(points, point_count)) for point_count in point_counts if point_count]


def translate_lines(lines: Polylines, offset: complex) -> list[list[complex]]:
    return [[point + offset for point in line] for line in lines]


def make_rectangle(center: complex, length: float, width: float, direction: complex = 1) -> list[complex]:
    half_size = complex(length, width) / 2
    return [
        center + direction * corner for corner in (-half_size, half_size.conjugate(), half_size, -half_size.conjugate())
    ]


def sample_regular_polygon(radius: float, count: int, phase: float = 0) -> list[complex]:
    return [cmath.rect(radius, math.tau * (index + phase) / count) for index in range(count)]


def fill_outlines(lines: Polylines, color: str, stroke_color: str | None = None, width: float = 0.2) -> list[Shape]:
    return [CompoundPath(lines, color, stroke_color, width)] if lines else []


def stroke_lines(
    lines: Polylines, color: str, width: float, dash: tuple[float, ...] = (), has_round_caps: bool = False
) -> list[Shape]:
    return [CompoundPath(lines, None, color, width, dash, has_round_caps)] if lines else []


def draw_dots(points: Sequence[complex], color: str, diameter: float) -> list[Shape]:
    return stroke_lines([(point, point + 0.02) for point in points], color, diameter, has_round_caps=True)
