"""Draws walls in each style along given centerlines."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from boardgen.artwork.scenery.painting import (
    darken_color,
    extract_polylines,
    fill_outlines,
    lighten_color,
    make_rectangle,
    merge_lines,
    stroke_lines,
)
from boardgen.geometry.polylines import normalize_vector
from boardgen.graphics.shapes import Polygon, Polylines, Shape
from boardgen.model.colors import mix_colors
from boardgen.model.theme import Theme

_LOW_INK_STROKE = "#8D94A0"


def draw_walls(centerlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    if not centerlines:
        return []
    merged_lines = merge_lines(centerlines)
    outlines = extract_polylines(merged_lines.buffer(width / 2, cap_style="flat", join_style="mitre", mitre_limit=2))
    if theme.is_low_ink:
        return fill_outlines(outlines, theme.paper, _LOW_INK_STROKE, 0.2)
    return WALL_FACTORIES[theme.wall_style](extract_polylines(merged_lines), outlines, width, theme)


def _iter_subdivisions(centerlines: Polylines, length: float) -> Iterator[tuple[complex, complex, float]]:
    """Split each segment into equal parts of about `length`. Yield (center, direction, length)."""
    for line in centerlines:
        for start, end in pairwise(line):
            part_count = max(1, round(abs(end - start) / length))
            step = (end - start) / part_count
            for index in range(part_count):
                yield start + step * (index + 0.5), normalize_vector(step), abs(step)


def _iter_free_ends(centerlines: Polylines, inset: float) -> Iterator[tuple[complex, complex]]:
    """Yield (point `inset` from the end, direction) for each wall end that meets no other wall."""
    endpoint_counts = Counter(end for line in centerlines for end in (line[0], line[-1]))
    for line in centerlines:
        for end, neighbor in ((line[0], line[1]), (line[-1], line[-2])):
            if endpoint_counts[end] == 1:
                direction = normalize_vector(neighbor - end)
                yield end + direction * inset, direction


def _draw_solid_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    return fill_outlines(outlines, theme.wall)


def _draw_outlined_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    hatching = [
        (position - direction * slant, position + direction * slant)
        for position, direction, _ in _iter_subdivisions(centerlines, 1.8)
        for slant in [complex(0.6, -width / 2)]
    ]
    return [
        *fill_outlines(outlines, mix_colors(theme.wall, theme.paper, 0.72), theme.wall, 0.45),
        *stroke_lines(hatching, theme.wall, 0.2),
    ]


def _draw_brick_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    mortar_color = mix_colors(theme.wall, theme.trim, 0.45)
    joints = []
    for position, direction, length in _iter_subdivisions(centerlines, 4):
        for side in (-1, 1):
            start = position + direction * side * length / 4
            joints.append((start, start + direction * side * 0.5j * (width - 0.3)))
    end_blocks = [
        make_rectangle(position, width, width + 0.5, direction)
        for position, direction in _iter_free_ends(centerlines, width / 2)
    ]
    stroke_color = darken_color(theme.wall, 0.45)
    return [
        *fill_outlines(outlines, theme.wall, stroke_color, 0.35),
        *stroke_lines([*centerlines, *joints], mortar_color, 0.16),
        *_draw_separate_polygons(end_blocks, mix_colors(theme.trim, theme.paper, 0.35), stroke_color),
    ]


def _draw_pillared_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    pillar_size = width * 1.4
    placements = list(_iter_free_ends(centerlines, pillar_size / 2))
    placements += [
        (position, direction) for position, direction, length in _iter_subdivisions(centerlines, 40) if length > 28
    ]
    pillars = [make_rectangle(position, pillar_size, pillar_size, direction) for position, direction in placements]
    caps = [
        make_rectangle(position, pillar_size * 0.45, pillar_size * 0.45, direction)
        for position, direction in placements
    ]
    inlay_color = mix_colors(theme.wall, theme.trim, 0.65)
    return [
        *fill_outlines(outlines, theme.wall),
        *stroke_lines(centerlines, inlay_color, 0.25),
        *_draw_separate_polygons(pillars, theme.wall),
        *fill_outlines(caps, theme.wall, inlay_color, 0.3),
    ]


def _draw_hull_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    # The stripe is continuous, since a dashed line denotes a vent.
    ribs = [
        (position - direction * 0.5j * width, position + direction * 0.5j * width)
        for position, direction, _ in _iter_subdivisions(centerlines, 16)
    ]
    seals = [
        make_rectangle(position, 1.6, width + 0.5, direction)
        for position, direction in _iter_free_ends(centerlines, 0.8)
    ]
    stroke_color = darken_color(theme.wall, 0.4)
    return [
        *fill_outlines(outlines, theme.wall, stroke_color, 0.3),
        *stroke_lines(centerlines, lighten_color(theme.wall, 0.4), width * 0.25),
        *stroke_lines(ribs, stroke_color, 0.9, has_round_caps=True),
        *_draw_separate_polygons(seals, theme.trim, stroke_color),
    ]


def _draw_stone_walls(centerlines: Polylines, outlines: Polylines, width: float, theme: Theme) -> list[Shape]:
    """Draw the blocks as interleaved dash patterns, one per shade, which is far cheaper than polygons."""
    mortar_color = darken_color(theme.wall, 0.35)
    shapes = fill_outlines(outlines, mortar_color, mortar_color, 0.6)
    for fraction, thickness, dash in (
        (0.24, 0.85, (3.8, 3.6, 2.6, 5.9, 4.4, 4.3)),
        (0.12, 0.75, (0.01, 4.29, 2.6, 13.9, 3.3, 0.5)),
        (0.36, 0.9, (0.01, 10.49, 4.9, 9.2)),
    ):
        shapes += stroke_lines(centerlines, mix_colors(theme.wall, theme.trim, fraction), width * thickness, dash)
    return shapes


def _draw_separate_polygons(outlines: Polylines, color: str, stroke_color: str | None = None) -> list[Shape]:
    """Draw one polygon per outline, since overlapping outlines in a compound path would form holes."""
    return [Polygon(outline, color, stroke_color, 0.3) for outline in outlines]


WALL_FACTORIES: dict[str, Callable[[Polylines, Polylines, float, Theme], list[Shape]]] = {
    "solid": _draw_solid_walls,
    "brick": _draw_brick_walls,
    "pillars": _draw_pillared_walls,
    "hull": _draw_hull_walls,
    "stone": _draw_stone_walls,
    "outline": _draw_outlined_walls,
}
