"""Draws standees, tokens and tracks. Solid gray lines are cut lines, and dashed lines are folds."""

import math
from typing import NamedTuple

from boardgen.artwork.board.feature_icons import BRASS, ICON_FACTORY_BY_FEATURE
from boardgen.artwork.illustrations import figures
from boardgen.artwork.illustrations.icons import draw_icon, is_dog
from boardgen.geometry.boxes import Box
from boardgen.graphics.patrol_symbols import draw_patrol_swatch, draw_patrol_symbol
from boardgen.graphics.shapes import Circle, Drawing, Group, Polyline, Rect, Shape, make_fitted_label, make_label
from boardgen.i18n.translation import pgettext
from boardgen.model.colors import DARK, WHITE, get_text_color, mix_colors
from boardgen.model.map import Guard
from boardgen.typography.fonts.text_metrics import fit_font_size, measure_text_width
from boardgen.typography.labels import fit_widest_word, measure_widest_word, wrap_text

CUT_LINE_COLOR = "#7C838F"
TOKEN_COLORS = {"curiosity": "#FFE9A8", "alert": "#A3222B", "noise": "#CDE8F6"}
_STANDEE_WIDTH = 15.0
_STANDEE_HEIGHT = 27.0
_FLAP_HEIGHT = 13.0
_BASE_BOX = Box(-_STANDEE_WIDTH / 2, 19.8, _STANDEE_WIDTH / 2, _STANDEE_HEIGHT)  # below the figure
_FRONT_BACKGROUND = "#FFF6D8"
_BACK_BACKGROUND = "#B4BAC6"
TOKEN_RADIUS = 7.5
_CELL_SIZE = 15.0
_COUNTER_SIZE = 16.0
_COUNTER_MARGINS = 3.0  # the sum of the name's left and right margins
_MIN_NAME_FONT_SIZE = 2.15  # just over 6 pt
_MAX_NAME_LINES = 5


def draw_fold_line(start: complex, end: complex, color: str = CUT_LINE_COLOR) -> Shape:
    return Polyline([start, end], color, 0.25, (1.2, 0.8))


def _draw_standee(front: list[Shape], back: list[Shape]) -> Drawing:
    """Draw a strip that folds into an A-frame. Each face is upright, with its origin at top center."""
    height = 2 * (_STANDEE_HEIGHT + _FLAP_HEIGHT)
    fold_center = complex(_STANDEE_WIDTH / 2, height / 2)
    shapes = [
        Group(front, fold_center),
        Group(back, fold_center, rotation=180),
        make_fitted_label(
            complex(_STANDEE_WIDTH / 2, _FLAP_HEIGHT / 2),
            pgettext("standee", "glue"),
            2.6,
            _STANDEE_WIDTH - 1,
            CUT_LINE_COLOR,
            False,
        ),
        make_fitted_label(
            complex(_STANDEE_WIDTH / 2, height - _FLAP_HEIGHT / 2),
            pgettext("standee", "base"),
            2.6,
            _STANDEE_WIDTH - 1,
            CUT_LINE_COLOR,
            False,
        ),
        draw_fold_line(fold_center - _STANDEE_WIDTH / 2, fold_center + _STANDEE_WIDTH / 2, DARK),
        *(
            draw_fold_line(complex(0, y), complex(_STANDEE_WIDTH, y))
            for y in (_FLAP_HEIGHT - 0.15, height - _FLAP_HEIGHT + 0.15)
        ),
        Rect(Box(0, 0, _STANDEE_WIDTH, height), None, CUT_LINE_COLOR, 0.2),
    ]
    return Drawing((_STANDEE_WIDTH, height), shapes)


def _draw_figure_on_base(figure: list[Shape], background_color: str, base_color: str) -> list[Shape]:
    background_box = _BASE_BOX._replace(top=0, bottom=_BASE_BOX.top)
    # The low-ink filter whitens a shape whose stroke equals its fill.
    return [
        Rect(background_box, background_color, background_color, 0.01),
        Rect(_BASE_BOX, base_color),
        Group(figure, 1j * _BASE_BOX.top, 0.98),
    ]


def _draw_guard_face(guard: Guard, setting: str, is_front: bool) -> list[Shape]:
    patrol = guard.patrol
    if is_dog(patrol):
        figure = [
            *figures.draw_dog(patrol.color, is_front),
            *draw_patrol_symbol(patrol, figures.DOG_CHEST_POSITION, 3.2),
        ]
    else:
        figure = [
            *figures.draw_guard(setting, patrol.color, is_front),
            *draw_patrol_symbol(patrol, figures.GUARD_CHEST_POSITION, 3),
        ]
    color = get_text_color(patrol.color)
    number_text = str(guard.number)
    face_name = pgettext("standee", "front") if is_front else pgettext("standee", "back")
    return [
        *_draw_figure_on_base(figure, _FRONT_BACKGROUND if is_front else _BACK_BACKGROUND, patrol.color),
        *draw_patrol_symbol(patrol, _BASE_BOX.center - 3.5 - 1.1j, 4),
        make_label(_BASE_BOX.center + 3.3, number_text, fit_font_size(number_text, 7.6, 6.6, True), color),
        make_fitted_label(_BASE_BOX.center - 3.5 + 2.2j, face_name, 2.4, 7.4, color),
    ]


def draw_guard_standee(guard: Guard, setting: str) -> Drawing:
    return _draw_standee(_draw_guard_face(guard, setting, True), _draw_guard_face(guard, setting, False))


def draw_player_standee() -> Drawing:
    name_label = make_fitted_label(_BASE_BOX.center, pgettext("standee", "YOU"), 5, _STANDEE_WIDTH - 1.5, WHITE)
    face = [*_draw_figure_on_base(figures.draw_intruder(), _FRONT_BACKGROUND, DARK), name_label]
    return _draw_standee(face, face)


def draw_player_disc(position: complex, radius: float) -> list[Shape]:
    figure = Group(figures.draw_intruder(), position + 0.8j * radius, radius / 11.4)
    return [Circle(position, radius, _FRONT_BACKGROUND, DARK, radius / 14), figure]


def draw_token_face(kind: str, position: complex, radius: float = TOKEN_RADIUS) -> list[Shape]:
    color = TOKEN_COLORS[kind]
    symbol_shape: Shape
    if kind == "noise":
        symbol_shape = Group(ICON_FACTORY_BY_FEATURE["noisy"](get_text_color(color)), position, radius / 5.8)
    else:
        symbol_shape = make_label(position, "?" if kind == "curiosity" else "!", radius * 1.5, get_text_color(color))
    return [
        Circle(position, radius, color, DARK, 0.25),
        Circle(position, radius * 0.86, None, get_text_color(color), radius * 0.04),
        symbol_shape,
    ]


def _draw_double_sided_token(front_shapes: list[Shape], back_shapes: list[Shape]) -> Drawing:
    """Draw two squares that are folded and glued back to back. Each face is centered on the origin."""
    side_length = 2 * TOKEN_RADIUS + 1.5
    center = complex(side_length / 2, side_length)
    shapes = [
        Group(front_shapes, center - 0.5j * side_length),
        Group(back_shapes, center + 0.5j * side_length, rotation=180),
        draw_fold_line(center - side_length / 2, center + side_length / 2),
        Rect(Box(0, 0, side_length, 2 * side_length), None, CUT_LINE_COLOR, 0.2),
    ]
    return Drawing((side_length, 2 * side_length), shapes)


def draw_token(kind: str) -> Drawing:
    return _draw_double_sided_token(draw_token_face(kind, 0j), draw_token_face(kind, 0j))


def draw_beat_disc_faces(guard: Guard) -> tuple[list[Shape], list[Shape]]:
    """Return the solid and hollow faces of the disc that shows the direction of `guard` on a beat."""
    patrol = guard.patrol
    number_text = str(guard.number)
    solid_face = [
        Circle(0j, TOKEN_RADIUS, patrol.color, DARK, 0.25),
        *draw_patrol_symbol(patrol, -4.2j, 3.8),
        make_label(0.3j, number_text, 4.2, get_text_color(patrol.color)),
        make_fitted_label(4.1j, pgettext("beat disc", "solid"), 2.5, 10, get_text_color(patrol.color)),
    ]
    hollow_face = [
        solid_face[0],
        Circle(0j, TOKEN_RADIUS - 1.5, WHITE),
        *draw_patrol_swatch(patrol, -3.7j, 1.9),
        make_label(0.2j, number_text, 3.8),
        make_fitted_label(3.3j, pgettext("beat disc", "hollow"), 2.3, 8.4),
    ]
    return solid_face, hollow_face


def draw_beat_disc(guard: Guard) -> Drawing:
    return _draw_double_sided_token(*draw_beat_disc_faces(guard))


def draw_marker(text: str, icon_name: str = "", guard: Guard | None = None) -> Drawing:
    """Draw a square marker for a track or a goal."""
    box = Box(0, 0, 11, 11)
    fill = BRASS if icon_name == "loot" else DARK
    if guard:
        fill = guard.patrol.color
    color = get_text_color(fill)
    shapes: list[Shape] = [Rect(box, fill, CUT_LINE_COLOR, 0.2)]
    if guard:
        shapes += [
            *draw_patrol_symbol(guard.patrol, box.center - 2.4j, 3.6),
            make_label(box.center + 2.5j, text, 4, color),
        ]
    elif icon_name:
        shapes.append(draw_icon(icon_name, box.center - 1.5j, 6.4, color))
        shapes.append(make_label(box.center + 3.4j, text, fit_font_size(text, 2.7, 10.2, True), color))
    else:
        font_size = fit_widest_word(text, 2.9, 10, True)
        while len(lines := wrap_text(text, font_size, 10, True)) * font_size > 9:
            font_size *= 0.97
        for row, line in enumerate(lines):
            position = box.center + 1.1j * font_size * (row - (len(lines) - 1) / 2)
            shapes.append(make_label(position, line, font_size, color))
    return Drawing((11, 11), shapes)


def _wrap_counter_name(name: str) -> tuple[list[str], float, float]:
    """Return the lines of `name`, the font size and the wrap width."""
    width = _COUNTER_SIZE - _COUNTER_MARGINS
    font_size = max(_MIN_NAME_FONT_SIZE, fit_widest_word(name, 2.8, width - 0.1, True))
    width = max(width, measure_widest_word(name, font_size, True))
    if len(wrap_text(name, font_size, width, True)) > 2:
        font_size = _MIN_NAME_FONT_SIZE  # leaves space for the icon
    while len(lines := wrap_text(name, font_size, width, True)) > _MAX_NAME_LINES:
        width += 1
    return lines, font_size, width


def draw_counter(name: str, color: str, icon_shapes: list[Shape]) -> Drawing:
    """Draw a square token, widened if `name` does not fit at 6 pt. `icon_shapes` is 7 mm wide."""
    lines, font_size, name_width = _wrap_counter_name(name)
    box = Box(0, 0, math.ceil(name_width + _COUNTER_MARGINS), _COUNTER_SIZE)
    shapes: list[Shape] = [Rect(box, color, CUT_LINE_COLOR, 0.2), Rect(box.expand(-1.1), WHITE, color, 0.1, 1.5)]
    icon_height = max(0, 12.4 - 1.1 * font_size * len(lines))
    if icon_height > 4:
        shapes.append(Group(icon_shapes, complex(box.center.real, 2 + icon_height / 2), min(1.1, icon_height / 7.5)))
    last_line_position = complex(box.center.real, _COUNTER_SIZE - 2 - 0.5 * font_size)
    shapes += [
        make_label(last_line_position - 1.1j * font_size * row, line, font_size)
        for row, line in enumerate(reversed(lines))
    ]
    return Drawing((box.width, box.height), shapes)


class TrackCell(NamedTuple):
    text: str
    caption: str
    color: str
    column_span: int = 1


def draw_track(title: str, note: str, cells: list[TrackCell], width: float) -> Drawing:
    """Draw a titled row of `cells` that wraps at `width`."""
    note_size = fit_font_size(note, 2.8, width)
    shapes: list[Shape] = [
        make_label(2.2j, title, 3.6, anchor="start"),
        make_label(6.4j, note, note_size, DARK, False, "start"),
    ]
    left = 0.0
    top = 9.5
    content_width = max(measure_text_width(title, 3.6, True), measure_text_width(note, note_size))
    for text, caption, color, column_span in cells:
        if left + column_span * _CELL_SIZE > width:
            left = 0
            top = top + _CELL_SIZE + 1
        box = Box(left, top, left + column_span * _CELL_SIZE, top + _CELL_SIZE)
        shapes.append(Rect(box, mix_colors(color, WHITE, 0.9), color, 0.4, 2))
        text_position = box.center - 1.5j if caption else box.center
        shapes.append(make_fitted_label(text_position, text, 7 if len(text) < 3 else 5, box.width - 2, color))
        if caption:
            shapes.append(make_fitted_label(box.center + 4.8j, caption, 2.7, box.width - 1.5, color, False))
        left = box.right + 1
        content_width = max(content_width, box.right)
    return Drawing((min(width, content_width + 4), top + _CELL_SIZE + 1), shapes)
