"""Builds the outline polygons of shapes, and finds the points that they contain."""

import cmath
from collections.abc import Mapping, Sequence

from boardgen.diagnostics import limits
from boardgen.lazy_imports import np, shapely

Outline = Sequence[complex]

# Each unit outline fills the square from -1 to 1.
_UNIT_RECTANGLE = [-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]
_UNIT_OUTLINES = {
    "diamond": [-1j, 1 + 0j, 1j, -1 + 0j],
    "ellipse": [cmath.rect(1, cmath.tau * step / 48) for step in range(48)],
}


def make_outline(kind: str, center: complex, size: complex, degrees: float) -> Outline:
    """Return an ellipse, a diamond or else a rectangle, rotated clockwise by `degrees` about `center`."""
    rotation = 1j ** (degrees / 90)
    vertices = _UNIT_OUTLINES.get(kind, _UNIT_RECTANGLE)
    return [center + rotation * complex(vertex.real * size.real, vertex.imag * size.imag) / 2 for vertex in vertices]


def _make_polygon(vertices: Outline) -> shapely.Polygon:
    return shapely.Polygon([(vertex.real, vertex.imag) for vertex in vertices])


def measure_distance(vertices: Outline, position: complex) -> float:
    """Return the distance from `position` to the polygon with these `vertices`, which is 0 inside it."""
    return float(_make_polygon(vertices).distance(shapely.Point(position.real, position.imag)))


def find_enclosed[Key](outlines: Mapping[Key, Outline], centers: Mapping[str, complex]) -> dict[Key, list[str]]:
    """Return the keys of the `centers` inside each outline, ordered by increasing outline area."""
    polygon_by_key = {key: _make_polygon(vertices) for key, vertices in outlines.items()}
    names = list(centers)
    points = np.array(list(centers.values()), complex)
    nesting_depths = np.zeros(len(names), int)
    enclosed_by_key = {}
    for key in sorted(polygon_by_key, key=lambda key: polygon_by_key[key].area):
        # Only the innermost outlines of a point matter, and skipping the rest keeps many overlaps fast.
        candidates = np.flatnonzero(nesting_depths < limits.NESTING)
        enclosed_indexes = candidates[
            shapely.contains_xy(polygon_by_key[key], points.real[candidates], points.imag[candidates])
        ]
        nesting_depths[enclosed_indexes] += 1
        enclosed_by_key[key] = [names[index] for index in enclosed_indexes]
    return enclosed_by_key
