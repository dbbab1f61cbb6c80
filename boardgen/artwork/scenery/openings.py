"""Draws the door, window, vent or stairs in a wall opening, below the edge's sign."""

from boardgen.artwork.board.signs import GLASS, STEEL, WOOD
from boardgen.artwork.scenery.painting import darken_color, fill_outlines, make_rectangle, stroke_lines
from boardgen.geometry.polylines import Line, interpolate_along, measure_length, offset_polyline
from boardgen.graphics.shapes import Shape
from boardgen.layout.rooms.floor_plan import WALL_WIDTH, WallOpening
from boardgen.model.colors import mix_colors
from boardgen.model.theme import Theme

_STAIR_STEP_COUNT = 6
_STAIR_STEP_DEPTH = 1.7


def draw_opening(opening: WallOpening, theme: Theme) -> list[Shape]:
    line = opening.line
    if measure_length(line) < 1:
        return []
    stroke_color = theme.path if theme.is_low_ink else theme.wall

    def draw_strip(width: float, color: str, border_color: str = stroke_color) -> list[Shape]:
        outline = [*offset_polyline(line, width / 2), *offset_polyline(line, -width / 2)[::-1]]
        if theme.is_low_ink or theme.is_dark:
            color = theme.paper
        return fill_outlines([outline], color, border_color, 0.25)

    threshold_color = mix_colors(theme.paper, theme.wall, 0.12)
    threshold = (
        [] if theme.is_low_ink else draw_strip(WALL_WIDTH, threshold_color, mix_colors(theme.paper, theme.wall, 0.3))
    )
    match opening.kind:
        case "door":
            is_steel = opening.is_locked or theme.wall_style == "hull"
            door_shapes = draw_strip(1.7, darken_color(STEEL, 0.15) if is_steel else darken_color(WOOD, 0.15))
            return [
                *threshold,
                *door_shapes,
                *stroke_lines(_make_crossbars(line, 3, 1.7), stroke_color, 0.5 if is_steel else 0.18),
            ]
        case "window":
            return [
                *draw_strip(WALL_WIDTH, GLASS),
                *stroke_lines([line, *_make_crossbars(line, 5, WALL_WIDTH)], stroke_color, 0.22),
            ]
        case "vent":
            return [
                *draw_strip(WALL_WIDTH, STEEL),
                *stroke_lines(_make_crossbars(line, 1, WALL_WIDTH), stroke_color, 0.35),
            ]
        case "stairs":
            return _draw_stairs(line, stroke_color, theme)
    return threshold


def _make_crossbars(line: Line, spacing: float, width: float) -> list[tuple[complex, complex]]:
    length = measure_length(line)
    interval_count = max(2, round(length / spacing))
    samples = [interpolate_along(line, length * index / interval_count) for index in range(1, interval_count)]
    return [
        (position - direction * 0.5j * width, position + direction * 0.5j * width) for position, direction in samples
    ]


def _draw_stairs(line: Line, stroke_color: str, theme: Theme) -> list[Shape]:
    length = measure_length(line)
    center, direction = interpolate_along(line, length / 2)
    shapes: list[Shape] = []
    for step in range(_STAIR_STEP_COUNT):
        position = center + direction * 1j * _STAIR_STEP_DEPTH * (step - (_STAIR_STEP_COUNT - 1) / 2)
        color = theme.paper if theme.is_low_ink else mix_colors(theme.paper, theme.wall, 0.04 * step)
        shapes += fill_outlines(
            [make_rectangle(position, length, _STAIR_STEP_DEPTH, direction)],
            color,
            mix_colors(stroke_color, theme.paper, 0.45),
            0.2,
        )
    return shapes
