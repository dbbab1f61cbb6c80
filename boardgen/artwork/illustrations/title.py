"""Draws a game's title, at the largest font size that fits, over the night scene."""

from boardgen.artwork.illustrations.night_scene import draw_night_banner, draw_night_scene
from boardgen.artwork.illustrations.outlines import parse_symmetric_path, transform_outline
from boardgen.artwork.illustrations.palette import CREAM, LAMP_YELLOW, darken_accent
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Polygon, Rect, Shape, make_label
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.typography.fonts.text_metrics import fit_font_size, measure_text_width
from boardgen.typography.labels import fit_widest_word, measure_widest_word, wrap_text

_LEADING = 1.08
_MIN_TITLE_FONT_SIZE = 2.6
_MIN_SUBTITLE_FONT_SIZE = 2.6
_TITLE_HEIGHT_RATIO = 0.3  # relative to the illustration's height


def _wrap_title(title: str, width: float, height: float) -> tuple[list[str], float]:
    """Return balanced lines and their font size. Split a word only if the font would be too small."""
    font_size = width / 8
    font_size = max(fit_widest_word(title, font_size, width - 0.1, True), font_size / 3)
    while (
        font_size > _MIN_TITLE_FONT_SIZE
        and len(wrap_text(title, font_size, width, True)) * font_size * _LEADING > height
    ):
        font_size *= 0.97
    lines = wrap_text(title, font_size, width, True)
    min_width = measure_widest_word(title, font_size, True)
    while lines and (width := 0.95 * width) > min_width:
        narrower_lines = wrap_text(title, font_size, width, True)
        if len(narrower_lines) != len(lines):
            break
        lines = narrower_lines
    return lines, font_size


def _draw_flourishes(center: complex, gap: float, length: float) -> list[Shape]:
    """Draw a tapered rule on each side of `center`, starting at the distance `gap`."""
    diamond = parse_symmetric_path("0,-.9 .9,0 0,.9")
    shapes: list[Shape] = []
    for sign in (-1, 1):
        start = center + sign * gap
        rule = [start + 2 * sign - 0.25j, start + length * sign, start + 2 * sign + 0.25j]
        shapes += [Polygon(transform_outline(diamond, start), LAMP_YELLOW), Polygon(rule, LAMP_YELLOW)]
    return shapes


def draw_title_illustration(game: Game, subtitle: str, size: Size) -> Drawing:
    text_shapes, text_bottom = draw_title_text(game.title, subtitle, size)
    frame = Rect(Box(0, 0, *size), None, darken_accent(game.theme.accent), 0.5)
    return Drawing(size, [*draw_night_scene(game, size, text_bottom + 1), frame, *text_shapes])


def draw_title_text(title: str, subtitle: str, size: Size) -> tuple[list[Shape], float]:
    """Return light text for the top of an illustration of `size`, and the y at which the text ends."""
    width, height = size
    max_width = 0.88 * width
    lines, title_size = _wrap_title(title, max_width, _TITLE_HEIGHT_RATIO * height)
    top = 0.05 * height
    text_shapes: list[Shape] = []
    for line in lines:
        text_shapes.append(make_label(complex(width / 2, top + 0.5 * title_size), line, title_size, CREAM))
        top += title_size * _LEADING
    subtitle_size = max(_MIN_SUBTITLE_FONT_SIZE, fit_font_size(subtitle, width / 46, max_width - 0.1))
    subtitle_lines = wrap_text(subtitle, subtitle_size, max_width)
    for line in subtitle_lines:
        center = complex(width / 2, top + 0.8 * subtitle_size)
        text_shapes.append(make_label(center, line, subtitle_size, LAMP_YELLOW, False))
        top += 1.3 * subtitle_size
    gap = measure_text_width(subtitle, subtitle_size) / 2 + 4
    if len(subtitle_lines) == 1 and max_width / 2 - gap > 8:
        text_shapes += _draw_flourishes(center, gap, min(width / 7, max_width / 2 - gap))
    return text_shapes, top


def draw_title_banner(game: Game, title: str, size: Size) -> Drawing:
    """Draw a banner with `title` between two illustrations."""
    width, height = size
    lines, title_size = _wrap_title(title, width - 4.2 * height, 0.62 * height)
    center = complex(width, height) / 2
    text_shapes = [
        make_label(center + 1j * _LEADING * title_size * (row - (len(lines) - 1) / 2), line, title_size, CREAM)
        for row, line in enumerate(lines)
    ]
    return Drawing(size, [*draw_night_banner(game, size), *text_shapes])
