"""Draws the edges that guards cannot use: dashes for a vent, and dots for a window."""

from boardgen.artwork.board.signs import STEEL
from boardgen.geometry.polylines import interpolate_along
from boardgen.graphics.shapes import Circle, Polygon, Shape
from boardgen.layout.marks import EdgeMark
from boardgen.layout.placement.mark_sizes import VENT_WIDTH
from boardgen.model.colors import mix_colors
from boardgen.model.theme import Theme

_DASH_SPACING_BY_KIND = {"vent": 3.3, "window": 1.8}
_DASH_LENGTH = 2.3
_DASH_STROKE_WIDTH = 0.3
_DOT_RADIUS = 0.5


def _compute_dash_distance_pairs(mark: EdgeMark) -> list[tuple[float, float]]:
    """Return (before, after) distances along the edge, outward from the signs, which clip no dash."""
    spacing = _DASH_SPACING_BY_KIND[mark.edge.kind]
    signs_start, signs_end = mark.sign_span
    offsets = [spacing * (index + 0.5) for index in range(int(mark.visible_span[1] / spacing))]
    return [(signs_start - dash_offset, signs_end + dash_offset) for dash_offset in offsets]


def compute_chevron_distances(mark: EdgeMark) -> list[float]:
    """Return the distances at which a chevron replaces every second dash of a one-way edge."""
    if not mark.edge.one_way:
        return []
    distances = [distance for pair in _compute_dash_distance_pairs(mark)[::2] for distance in pair]
    return [distance for distance in distances if any(start + 1 < distance < end - 1 for start, end in mark.free_spans)]


def draw_dashed_edge(mark: EdgeMark, start: float, end: float, theme: Theme) -> list[Shape]:
    """Draw the dashes or dots between the distances `start` and `end` along the edge."""
    chevron_distances = set(compute_chevron_distances(mark))
    shapes = []
    for distance in (distance for pair in _compute_dash_distance_pairs(mark) for distance in pair):
        if start <= distance <= end and distance not in chevron_distances:
            shapes.append(draw_dash_or_dot(mark.edge.kind, *interpolate_along(mark.polyline, distance), theme))
    return shapes


def draw_dash_or_dot(kind: str, position: complex, direction: complex, theme: Theme) -> Shape:
    color = mix_colors(theme.outline, theme.paper, 0.2)
    if kind == "window":
        return Circle(position, _DOT_RADIUS, color)
    half_size = complex(_DASH_LENGTH, VENT_WIDTH - _DASH_STROKE_WIDTH) / 2
    corners = (half_size, half_size.conjugate(), -half_size, -half_size.conjugate())
    return Polygon(
        [position + direction * corner for corner in corners],
        mix_colors(STEEL, theme.paper, 0.2),
        color,
        _DASH_STROKE_WIDTH,
    )
