"""Draws the strands (segments of patrol lines), junctions and badges (labels) inside a hex."""

from collections.abc import Sequence

from boardgen.artwork.board.feature_icons import draw_feature_icon
from boardgen.artwork.board.plates import draw_plate
from boardgen.artwork.card_diagrams import DECK_COLORS, draw_deck_emblem
from boardgen.geometry.polylines import normalize_vector
from boardgen.graphics.patrol_symbols import draw_patrol_swatch, draw_patrol_symbol
from boardgen.graphics.shapes import Circle, Group, Polygon, Polyline, Rect, Shape, make_label
from boardgen.layout.hexes.marks import DOT_RADIUS, HUB_RADIUS, Badge, Strand, compute_hexagon_corners
from boardgen.layout.placement.plates import PLATE_FONT_SIZE
from boardgen.model.colors import DARK, WHITE, get_text_color, mix_colors
from boardgen.model.map import Patrol
from boardgen.model.theme import Theme

_MIN_PATTERNED_LANE_WIDTH = 1.5
_LINE_OVERLAP = 0.08


def _extend_ends(line: Sequence[complex]) -> list[complex]:
    """Extend `line` slightly past the hex's sides, so that no hairline shows between two hexes."""
    first_point = line[0] + _LINE_OVERLAP * normalize_vector(line[0] - line[1])
    last_point = line[-1] + _LINE_OVERLAP * normalize_vector(line[-1] - line[-2])
    return [first_point, *line[1:-1], last_point]


def draw_patrol_lines(strands: Sequence[Strand], lane_width: float, theme: Theme) -> list[Shape]:
    shapes: list[Shape] = []
    border_color = mix_colors(theme.outline, theme.paper, 0.15)
    fill_width = lane_width - min(0.5, lane_width / 6)
    cap_extra_width = lane_width * 0.6 if len(strands) == 1 else 0  # only a single line has space for a wider cap
    for strand in strands:
        strokes = (
            (strand.polyline, border_color, lane_width),
            (_extend_ends(strand.polyline), strand.patrol.color, fill_width),
        )
        for line, color, width in strokes:
            shapes.append(Polyline(line, color, width))
            if strand.ends_here:
                shapes.append(Circle(strand.polyline[-1], (width + cap_extra_width) / 2, color))
        if lane_width >= _MIN_PATTERNED_LANE_WIDTH:
            for position in strand.symbol_positions:
                shapes += draw_patrol_symbol(strand.patrol, position, lane_width * 0.68)
    return shapes


def draw_junction_marker(position: complex = 0j, radius: float = HUB_RADIUS) -> list[Shape]:
    """Draw the emblem of the Patrol deck, since a guard draws a Patrol card at a junction."""
    return [
        Circle(position, radius - 0.3, DECK_COLORS["patrol"], WHITE, radius / 10),
        Group(draw_deck_emblem("patrol", WHITE), position, radius / 17.5),
    ]


def draw_center_dot() -> Shape:
    """Draw a dark dot in a white ring, which is visible on any background or line."""
    return Circle(0j, DOT_RADIUS - 0.2, DARK, WHITE, 0.4)


def draw_guard_start(
    patrol: Patrol, number_text: str, position: complex, radius: float, direction: complex, outline_color: str
) -> list[Shape]:
    """Draw a guard's start marker: a hexagon with a pointer toward `direction`."""
    body = compute_hexagon_corners(position - direction * radius * 0.16, radius * 1.42, direction)
    pointer = [body[0], position + direction * radius * 1.04, body[1]]
    color = get_text_color(patrol.color)
    center = position - direction * radius * 0.2
    return [
        Polygon([*pointer, *body[2:]], WHITE, WHITE, radius / 5),
        Polygon(body, patrol.color, outline_color, radius / 18),
        Polygon(pointer, DARK),
        *draw_patrol_symbol(patrol, center - 0.36j * radius, radius * 0.42),
        make_label(center + 0.2j * radius, number_text, radius * 0.74, color),
    ]


def draw_badge(badge: Badge, theme: Theme, background_color: str) -> list[Shape]:
    box = badge.box
    position = badge.box.center
    if badge.patrol and badge.kind == "guard":
        return draw_guard_start(badge.patrol, badge.lines[0], position, box.width / 2, badge.facing, DARK)
    if badge.patrol:
        return draw_patrol_swatch(badge.patrol, position, box.width / 2, theme.outline)
    if badge.plate:
        return [Group(draw_plate(badge.plate, 0j), position, badge.text_size / PLATE_FONT_SIZE)]
    if badge.kind == "feature":
        return draw_feature_icon(badge.lines[0], position, box.width / 2)
    if badge.kind == "name":
        return [Rect(box.expand(0.3), background_color, background_color, 0.2, 1)]  # the board draws the name's text
    if badge.kind == "role":
        fill = theme.text
        color = theme.paper
    else:
        fill = background_color
        has_paper_contrast = get_text_color(background_color) == get_text_color(theme.paper)
        color = theme.text if has_paper_contrast else get_text_color(background_color)
    shapes: list[Shape] = [Rect(box, fill, background_color, 0.3, 0.9)]
    middle_row = (len(badge.lines) - 1) / 2
    for row, line in enumerate(badge.lines):
        shapes.append(make_label(position + 1.1j * badge.text_size * (row - middle_row), line, badge.text_size, color))
    return shapes
