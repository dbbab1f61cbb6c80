"""Measures, cuts and rounds polylines, and converts them for shapely. Points are complex numbers."""

import cmath
import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from boardgen.geometry.boxes import Box
from boardgen.lazy_imports import np, shapely

if TYPE_CHECKING:
    from numpy.typing import NDArray


type Line = tuple[complex, ...]

type Array = NDArray[Any]
# A dataclass or a NamedTuple evaluates its annotations, and this alias keeps that from importing shapely.
type Geometry = shapely.Geometry
_CACHE_SIZE = 512  # lines


def to_xy_array(points: Sequence[complex] | Array) -> Array:
    """Return complex `points` as an array of (x, y) floats, by reinterpreting their memory."""
    return np.array(points, complex, order="C")[..., None].view(float)


def to_linestring(line: Sequence[complex] | Array) -> shapely.LineString:
    return shapely.linestrings(to_xy_array(line))


def to_linestrings(lines: Sequence[Sequence[complex]]) -> Array:
    """Convert all `lines` in one shapely call, which is much faster than one call each."""
    if not lines:
        return np.zeros(0, object)
    line_indexes = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    return np.asarray(
        shapely.linestrings(to_xy_array([point for line in lines for point in line]), indices=line_indexes)
    )


def make_segments(starts: Array, ends: Array) -> Array:
    return np.asarray(shapely.linestrings(np.stack([to_xy_array(starts), to_xy_array(ends)], axis=1)))


def compute_cross_product(a: Array, b: Array) -> Array:
    return np.asarray(a.real * b.imag - a.imag * b.real)


def measure_extent(points: Array) -> float:
    return float(max(np.ptp(points.real), np.ptp(points.imag))) if len(points) else 0


def normalize_vector(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1 + 0j


def get_reading_direction(direction: complex) -> int:
    """Return 1 if `direction` points more right or down than left or up, and otherwise -1."""
    return 1 if direction.real + direction.imag >= 0 else -1


def find_crossing_pairs(points: Array, endpoints: Array) -> Array:
    """Return the pairs (i, j), i < j, of segments that intersect and share no index in `endpoints`."""
    if not len(endpoints):
        return np.zeros((0, 2), int)
    lines = make_segments(points[endpoints[:, 0]], points[endpoints[:, 1]])
    pairs = shapely.STRtree(lines).query(lines, predicate="intersects").T
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    shares_no_endpoint = (endpoints[pairs[:, 0], :, None] != endpoints[pairs[:, 1], None, :]).all(axis=(1, 2))
    return np.asarray(pairs[shares_no_endpoint])


def measure_length(line: Sequence[complex]) -> float:
    return sum(abs(b - a) for a, b in pairwise(line))


@lru_cache(_CACHE_SIZE)
def _compute_cumulative_lengths(line: Line) -> list[float]:
    """Return the arc length at each point. It is cached, since each crossing of an edge needs it."""
    return [0.0, *accumulate(abs(b - a) for a, b in pairwise(line))]


def interpolate_along(line: Sequence[complex], distance: float) -> tuple[complex, complex]:
    """Return the point at `distance` along `line`, and the unit direction there."""
    distances = _compute_cumulative_lengths(tuple(line))
    next_index = bisect_left(distances, distance, 1)
    if next_index == len(line):
        return line[-1], normalize_vector(line[-1] - line[-2])
    direction = normalize_vector(line[next_index] - line[next_index - 1])
    return line[next_index - 1] + direction * (distance - distances[next_index - 1]), direction


def extract_subpath(line: Sequence[complex], start: float, end: float) -> Line:
    distances = _compute_cumulative_lengths(tuple(line))
    first_index = bisect_right(distances, start + 0.01, 1)
    last_index = bisect_left(distances, end - 0.01, hi=len(line) - 1)
    return (interpolate_along(line, start)[0], *line[first_index:last_index], interpolate_along(line, end)[0])


def offset_polyline(line: Sequence[complex], distance: float) -> Line:
    """Return a parallel polyline, `distance` to the right of the direction of travel."""
    directions = [normalize_vector(b - a) for a, b in pairwise(line)]
    normals = [
        normalize_vector(before + after) * 1j
        for before, after in zip([directions[0], *directions], [*directions, directions[-1]])
    ]
    return tuple(point + normal * distance for point, normal in zip(line, normals))


def inset_polygon(outline: Sequence[complex], distance: float) -> Line:
    inner = shapely.polygons(to_xy_array(outline)).buffer(-distance, join_style="mitre")
    return tuple(complex(x, y) for x, y in shapely.get_coordinates(inner))


def round_corners(line: Sequence[complex], straight_start: float, straight_end: float, max_depth: float) -> Line:
    """Round each corner with a quadratic curve up to `max_depth` deep, keeping the given end lengths straight."""
    points = [line[0]]
    for index in range(1, len(line) - 1):
        before, corner, after = line[index - 1 : index + 2]
        turn_angle = abs(cmath.phase(normalize_vector(after - corner) / normalize_vector(corner - before)))
        if turn_angle < 0.01:
            continue
        length_before = abs(corner - before) - straight_start if index == 1 else abs(corner - before) / 2
        length_after = abs(after - corner) - straight_end if index == len(line) - 2 else abs(after - corner) / 2
        max_cut = 2 * max_depth / math.sin(turn_angle / 2)
        curve_start = corner + normalize_vector(before - corner) * min(max(length_before, 0.1), max_cut)
        curve_end = corner + normalize_vector(after - corner) * min(max(length_after, 0.1), max_cut)
        step_count = 2 + int(turn_angle * 12)
        for t in (k / step_count for k in range(step_count + 1)):
            point = curve_start * (1 - t) ** 2 + corner * 2 * t * (1 - t) + curve_end * t**2
            if abs(point - points[-1]) > 0.05:
                points.append(point)
    return (*points, line[-1])


def would_overlap(offsets: Array, box: Box, other: Box) -> Array:
    """Return, for each of `offsets`, whether `box` translated by that offset overlaps `other`."""
    separation = offsets + box.center - other.center
    overlaps_x = np.abs(separation.real) < (box.width + other.width) / 2
    overlaps_y = np.abs(separation.imag) < (box.height + other.height) / 2
    return np.asarray(overlaps_x & overlaps_y)
