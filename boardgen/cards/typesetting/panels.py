"""Typesets a panel (a framed card with title, image and text) at the largest font size that fits.

A stat is a (label, value) pair, such as ("Cost", "3"). A ruling is a clarifying note.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from boardgen.geometry.boxes import Box
from boardgen.i18n.translation import _, pgettext, translate_custom_text
from boardgen.model.card_templates import MIN_FONT_SIZE, Panel
from boardgen.model.custom_content import CustomDeck
from boardgen.model.font_face import FontStack
from boardgen.model.game import Game
from boardgen.model.images import SourceImage
from boardgen.model.print_settings import CARD_SIZES, SAFE_BORDER, Size, compute_scale_between
from boardgen.typography.markup import parse_inline_markup, parse_paragraphs, prepend_label
from boardgen.typography.spans import Span, measure_line_width, split_by_direction
from boardgen.typography.text_blocks import (
    LEADING,
    Line,
    TextBlock,
    TextOverflowError,
    layout_text_block,
    list_font_sizes,
)

_BORDER_WIDTH = 3.5
_FOOTER_HEIGHT = 3.6
_MAX_BOXED_STAT_WIDTH = 7  # relative to the font size
_MAX_CENTERED_LINES = 6


@dataclass(frozen=True)
class PanelContents:
    size: Size
    text_fields: Panel
    image: SourceImage | None
    stats: tuple[tuple[str, str], ...]
    long_stat_labels: set[str]  # typeset as lines instead of boxes
    has_sorting_list: bool  # an automa's sorting list also prints the ruling

    @property
    def is_image_only(self) -> bool:
        return bool(self.image) and self.text_fields == Panel() and not self.stats


@dataclass
class TypesetPanel:
    frame: Box
    header: Box
    title: TextBlock
    subtitle_box: Box | None = None
    image_box: Box | None = None  # holds the image, or else the deck's emblem
    texts: list[TextBlock] = field(default_factory=list)
    stats: list[TextBlock] = field(default_factory=list)
    is_image_only: bool = False


def get_title_style(game: Game) -> tuple[FontStack, bool]:
    """Return the title's (typefaces, is bold). A custom title font is not made bold."""
    return (*game.custom.title_fonts, *game.custom.body_fonts), not game.custom.title_fonts


def compute_card_scale(size: Size) -> float:
    return compute_scale_between(CARD_SIZES["poker"], size)


@cache
def compute_card_frame(size: Size) -> Box:
    """Return the box inside the unprinted border and above the footer with the deck name and card id."""
    box = Box(0, 0, *size).expand(-max(SAFE_BORDER, _BORDER_WIDTH * compute_card_scale(size)))
    return box._replace(bottom=box.bottom - _FOOTER_HEIGHT)


def find_long_stat_labels(game: Game, deck: CustomDeck) -> set[str]:
    """Return the labels that have a long value on any card. All cards of `deck` print those as lines."""
    return {
        translate_custom_text(label)
        for card in deck.cards
        for label, value in card.face.stats
        if measure_line_width(parse_inline_markup(game, translate_custom_text(value)), 1) > _MAX_BOXED_STAT_WIDTH
        or len(parse_paragraphs(game, translate_custom_text(value))) > 1
    }


def make_titled_panel(title_spans: list[list[Span]], card_size: Size, max_font_size: float = 99) -> TypesetPanel:
    """Return a panel with only its title, on the fewest lines that allow a large enough font."""
    frame = compute_card_frame(card_size)
    scale = compute_card_scale(card_size)
    padding = 2 * scale
    error = TextOverflowError("its name does not fit even at 6 pt; shorten it")
    for max_lines, min_font_size in ((1, 3.9 * scale), (2, 3.1 * scale), (4, 0)):
        initial_font_size = min(max_font_size, (5.2 if max_lines == 1 else 4.2) * scale)
        for font_size in list_font_sizes(initial_font_size):
            if font_size < min_font_size:
                break
            try:
                title = layout_text_block(title_spans, font_size, frame.left + padding, frame.right - padding, 0)
            except TextOverflowError as width_error:
                error = width_error
                continue
            if len(title.lines) <= max_lines:
                height = max(min(9.5 * scale, 2.4 * max_font_size), title.box.height + padding)
                header = frame._replace(bottom=frame.top + height)
                title = replace(title, align="center").shift_down(header.center.imag - title.box.height / 2)
                return TypesetPanel(frame, header, title)
    raise error


def _make_untitled_panel(card_size: Size) -> TypesetPanel:
    """Return a panel with a thin, empty header."""
    frame = compute_card_frame(card_size)
    header_box = frame._replace(bottom=frame.top + 2.2)
    return TypesetPanel(frame, header_box, TextBlock(header_box, MIN_FONT_SIZE, ()))


def typeset_panel(game: Game, contents: PanelContents) -> TypesetPanel:
    """Typeset `contents` at the largest font size that fits. Raise TextOverflowError if none fits."""
    card_size = contents.size
    text_fields = contents.text_fields
    if contents.is_image_only:
        return replace(_make_untitled_panel(card_size), image_box=Box(0, 0, *card_size), is_image_only=True)
    font_sizes = list_font_sizes(4.1 * compute_card_scale(card_size))
    # A ruling that is also in the sorting list is replaced by a reference before the font becomes small.
    if text_fields.ruling and contents.has_sorting_list:
        abridged_contents = replace(contents, text_fields=replace(text_fields, ruling=_("See the sorting list.")))
        attempts = [(contents, candidate_size) for candidate_size in font_sizes if candidate_size >= 2.5]
        attempts += [(abridged_contents, candidate_size) for candidate_size in font_sizes]
    else:
        attempts = [(contents, candidate_size) for candidate_size in font_sizes]
    title_spans = parse_paragraphs(game, text_fields.title, *get_title_style(game))
    for attempt_contents, font_size in attempts:
        try:
            panel = (
                make_titled_panel(title_spans, card_size, 1.75 * font_size)
                if title_spans
                else _make_untitled_panel(card_size)
            )
            _typeset_panel_body(game, attempt_contents, panel, font_size)
        except TextOverflowError as error:
            last_error = error
        else:
            return panel
    raise last_error


def _starts_with_trigger_keyword(trigger: str) -> bool:
    translated_list = pgettext("triggers that begin so get no “When:”", "when, whenever, if, after, before, at")
    keywords = filter(None, map(str.strip, translated_list.split(",")))
    return any(re.match(rf"{re.escape(keyword)}(?![\w-])", trigger, re.IGNORECASE) for keyword in keywords)


def _build_subtitle_lines(game: Game, text_fields: Panel) -> list[list[Span]]:
    """Return the lines of the card's type and trigger, which are printed below the title."""
    typefaces = game.custom.body_fonts
    lines = []
    if text_fields.type:
        lines.append(parse_inline_markup(game, text_fields.type, typefaces, bold=True))
    if text_fields.trigger and _starts_with_trigger_keyword(text_fields.trigger):
        lines += parse_paragraphs(game, text_fields.trigger, typefaces, bold=True)
    elif text_fields.trigger:
        label = Span(pgettext("card", "When:") + " ", True, faces=typefaces)
        lines += prepend_label(label, parse_paragraphs(game, text_fields.trigger, typefaces))
    return lines


def _typeset_panel_body(game: Game, contents: PanelContents, panel: TypesetPanel, font_size: float) -> None:
    text_fields = contents.text_fields
    image = contents.image
    typefaces = game.custom.body_fonts
    scale = compute_card_scale(contents.size)
    frame = panel.frame
    gap = 1.6 * scale * min(1, font_size / 3)
    left = frame.left + 1.4 * gap
    right = frame.right - 1.4 * gap
    top = panel.header.bottom
    note_font_size = max(MIN_FONT_SIZE, 0.8 * font_size)
    subtitle_lines = _build_subtitle_lines(game, text_fields)
    if subtitle_lines:
        subtitle = layout_text_block(subtitle_lines, max(MIN_FONT_SIZE, 0.86 * font_size), left, right, top + 0.6 * gap)
        subtitle = replace(subtitle, align="center")
        panel.subtitle_box = Box(frame.left, top, frame.right, subtitle.box.bottom + 0.6 * gap)
        panel.texts.append(subtitle)
        top = panel.subtitle_box.bottom
    boxed_stats = []
    note_lines = []
    for label, value in contents.stats:
        line = [Span(f"{label} ", faces=typefaces), *parse_inline_markup(game, value, typefaces, bold=True)]
        if (
            label not in contents.long_stat_labels
            and measure_line_width(line, note_font_size) + note_font_size < right - left
        ):
            boxed_stats.append(split_by_direction(line))
        else:
            note_lines += prepend_label(
                Span(f"{label}: ", True, faces=typefaces), parse_paragraphs(game, value, typefaces)
            )
    bottom = _typeset_stat_boxes(panel, boxed_stats, note_font_size, gap) - gap
    if text_fields.ruling:
        ruling_label = Span(pgettext("card", "Ruling:") + " ", italic=True, faces=typefaces)
        note_lines += prepend_label(ruling_label, parse_paragraphs(game, text_fields.ruling, typefaces, italic=True))
    if note_lines:
        block = layout_text_block(note_lines, note_font_size, left, right, 0)
        panel.texts.append(block.shift_down(bottom - block.box.height))
        bottom -= block.box.height + gap
    body = layout_text_block(parse_paragraphs(game, text_fields.text, typefaces), font_size, left, right, 0)
    free_height = bottom - top - gap - body.box.height
    # The image gets a third of the card at the largest font size, and shrinks with the font.
    full_image_height = (right - left) / image.aspect_ratio if image else 0
    required_height = min(full_image_height, frame.height * (0.14 + 0.24 * (font_size - MIN_FONT_SIZE) / (2 * scale)))
    if image:
        required_height += gap
    if free_height < required_height:
        excess_line_count = round((required_height - free_height) / (body.leading * font_size) + 0.5)
        unit = "lines" if excess_line_count > 1 else "line"
        raise TextOverflowError(
            f"its text is {excess_line_count} {unit} too long even at 6 pt; shorten it, or use a larger card"
        )
    if image:
        image_height = min(full_image_height, free_height - gap)
    elif text_fields.text:
        image_height = min(free_height - 4 * gap, frame.height * 0.36)
    else:
        image_height = min(free_height - 4 * gap, frame.height)
    if image or image_height > 13 * scale:
        panel.image_box = Box(left, top + gap, right, top + gap + image_height)
        if not text_fields.text:
            panel.image_box = panel.image_box.translate(0.5j * (free_height - image_height))
        top = panel.image_box.bottom
        free_height = free_height - image_height - gap
    has_bullets = any(line.indent for line in body.lines)
    if len(body.lines) <= _MAX_CENTERED_LINES and not has_bullets:
        body = replace(body, align="center")
    panel.texts.append(body.shift_down(top + gap + free_height * 0.45))


def _typeset_stat_boxes(panel: TypesetPanel, stats: list[list[Span]], font_size: float, gap: float) -> float:
    """Add `stats` as rows of boxes at the bottom of `panel`, and return the y of their top edge."""
    rows: list[list[tuple[float, list[Span]]]] = []
    for line in stats:
        width = measure_line_width(line, font_size) + font_size + 0.8
        if not rows or sum(stat[0] for stat in rows[-1]) + width > panel.frame.width - gap:
            rows.append([])
        rows[-1].append((width, line))
    box_height = 1.6 * font_size
    top = panel.frame.bottom
    if rows:
        top -= gap - 0.7 + (box_height + 0.7) * len(rows)
    for index, row in enumerate(rows):
        position = complex(panel.frame.center.real - sum(stat[0] for stat in row) / 2, top + index * (box_height + 0.7))
        for width, line in row:
            lines = (Line((box_height - LEADING * font_size) / 2, line),)
            panel.stats.append(
                TextBlock(Box(0.4, 0, width - 0.4, box_height).translate(position), font_size, lines, align="center")
            )
            position += width
    return top
