"""Draws the frame around a board, and the plates (backing panels) of the title and the legend."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from boardgen.artwork.scenery.painting import (
    SHADOW_DIRECTION,
    darken_color,
    draw_dots,
    fill_outlines,
    make_rectangle,
    stroke_lines,
    translate_lines,
)
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import normalize_vector
from boardgen.graphics.shapes import Circle, Rect, Shape, sample_arc
from boardgen.layout.page.heading_and_legend import PLAQUE_RIM
from boardgen.model.colors import compute_contrast, get_text_color, mix_colors
from boardgen.model.theme import Theme

FRAME_INSET = 3.0  # to the centerline of the frame
_FRAME_WIDTH = 3.2
_SIDE_DIRECTIONS = (1, 1j, -1, -1j)  # of the side that starts at each corner


def _list_corners_with_directions(box: Box) -> list[tuple[complex, complex]]:
    return list(zip(make_rectangle(box.center, box.width, box.height), _SIDE_DIRECTIONS))


def _sample_perimeter(box: Box, spacing: float) -> list[tuple[complex, complex, float]]:
    """Return (position, direction, interval) at evenly spaced points along the sides of `box`."""
    corners = make_rectangle(box.center, box.width, box.height)
    samples = []
    for start, end in pairwise([*corners, corners[0]]):
        sample_count = max(1, round(abs(end - start) / spacing))
        step = (end - start) / sample_count
        samples += [(start + step * (index + 0.5), normalize_vector(step), abs(step)) for index in range(sample_count)]
    return samples


def _draw_scroll_ornaments(box: Box, theme: Theme) -> list[Shape]:
    samples = _sample_perimeter(box, 6)
    leaves = [
        [position + direction * point for point in (-1.7, 0.6j, 1.7, -0.6j)] for position, direction, _ in samples
    ]
    shapes = fill_outlines(leaves, theme.trim)
    shapes += draw_dots([position + direction * length / 2 for position, direction, length in samples], theme.trim, 0.7)
    for position, _ in _list_corners_with_directions(box):
        shapes.append(Circle(position, 2.5, theme.frame, theme.trim, 0.35))
        shapes += draw_dots([position + direction for direction in _SIDE_DIRECTIONS], theme.trim, 1.2)
    return shapes


def _draw_art_deco_ornaments(box: Box, theme: Theme) -> list[Shape]:
    shapes: list[Shape] = [Rect(box.expand(margin), None, theme.trim, 0.3) for margin in (-0.6, 0.6)]
    for position, _ in _list_corners_with_directions(box):
        shapes += fill_outlines([make_rectangle(position, 5, 5)], theme.frame, theme.trim, 0.35)
        shapes += fill_outlines([[position + 1.7 * direction for direction in _SIDE_DIRECTIONS]], theme.trim)
    return shapes


def _draw_hazard_stripes(box: Box, theme: Theme) -> list[Shape]:
    stripes = []
    for corner, direction in _list_corners_with_directions(box):
        for side in (direction, direction * 1j):
            for step in range(1, 8):
                position = corner + side * step * 3.4
                stripes.append([position + side * point for point in (1j, 1.7 + 1j, 3 - 1j, 1.3 - 1j)])
    rivets = [position for position, _, _ in _sample_perimeter(box, 12)]
    return draw_dots(rivets, mix_colors(theme.frame, theme.paper, 0.55), 0.8) + fill_outlines(stripes, theme.trim)


def _draw_stone_blocks(box: Box, theme: Theme) -> list[Shape]:
    rng = Random(0)
    blocks_by_shade: list[list[list[complex]]] = [[], []]
    for position, direction, length in _sample_perimeter(box, 9):
        rng.choice(blocks_by_shade).append(make_rectangle(position, length - 0.6, _FRAME_WIDTH - 0.9, direction))
    shapes: list[Shape] = []
    for blocks, fraction in zip(blocks_by_shade, (0.2, 0.32)):
        shapes += fill_outlines(blocks, mix_colors(theme.frame, theme.trim, fraction))
    cornerstones = [make_rectangle(position, 4.8, 4.8) for position, _ in _list_corners_with_directions(box)]
    return shapes + fill_outlines(cornerstones, mix_colors(theme.frame, theme.trim, 0.45), theme.frame, 0.6)


ORNAMENT_FACTORIES: dict[str, Callable[[Box, Theme], list[Shape]]] = {
    "scrolls": _draw_scroll_ornaments,
    "deco": _draw_art_deco_ornaments,
    "hazard": _draw_hazard_stripes,
    "blocks": _draw_stone_blocks,
}
# The outline of a plate's top left corner.
_PLATE_CORNER_BY_BORDER: dict[str, list[complex]] = {
    "line": sample_arc(2 + 2j, 2, 180, 270),
    "scrolls": sample_arc(0j, 2.4, 90, 0),
    "deco": [2.4j, 1.2 + 2.4j, 1.2 + 1.2j, 2.4 + 1.2j, 2.4],
    "hazard": [2.8j, 2.8],
    "blocks": [2.2j, 0.7 + 1.5j, 0.5 + 0.6j, 1.7 + 0.5j, 2.6],
}


def draw_frame(page_box: Box, theme: Theme) -> list[Shape]:
    if theme.border == "line":
        inner_box = page_box.expand(-2.5)
        return [Rect(inner_box, None, theme.frame, 0.7, 3), Rect(inner_box.expand(-1.1), None, theme.frame, 0.2, 2)]
    box = page_box.expand(-FRAME_INSET)
    return [Rect(box, None, theme.frame, _FRAME_WIDTH), *ORNAMENT_FACTORIES[theme.border](box, theme)]


def _compute_plate_outline(box: Box, theme: Theme) -> list[complex]:
    outline = [
        position + direction * point
        for position, direction in _list_corners_with_directions(box)
        for point in _PLATE_CORNER_BY_BORDER[theme.border]
    ]
    return [*outline, outline[0]]


def draw_title_plaque(text_box: Box, theme: Theme) -> tuple[list[Shape], str]:
    """Return the shapes of the plate behind the title, and the title's text color."""
    box = text_box.expand(PLAQUE_RIM)
    outline = [_compute_plate_outline(box, theme)]
    if theme.border == "line":
        color = theme.paper if theme.is_low_ink else theme.panel
        return fill_outlines(outline, color, theme.path, 0.25), theme.text
    shapes = fill_outlines(translate_lines(outline, SHADOW_DIRECTION * 0.8), darken_color(theme.frame, 0.4))
    shapes += fill_outlines(outline, theme.frame)
    shapes += stroke_lines([_compute_plate_outline(box.expand(-0.9), theme)], theme.trim, 0.35)
    color = mix_colors(theme.trim, theme.paper, 0.65)
    return shapes, color if compute_contrast(color, theme.frame) > 4.5 else get_text_color(theme.frame)


def draw_legend_plate(box: Box, theme: Theme) -> list[Shape]:
    if theme.border == "line":
        return [Rect(box, theme.panel, theme.path, 0.25, 2)]
    return [
        *fill_outlines([_compute_plate_outline(box.expand(0.8), theme)], theme.panel, theme.frame, 0.6),
        *stroke_lines([_compute_plate_outline(box.expand(-0.2), theme)], theme.trim, 0.25),
    ]
