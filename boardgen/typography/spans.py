"""Text spans: the segments of a paragraph that each have one style and one direction."""

import unicodedata
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from boardgen.model.font_face import FontStack
from boardgen.model.images import SourceImage
from boardgen.model.map import Patrol
from boardgen.typography.fonts import direction
from boardgen.typography.fonts.shaping import ZERO_WIDTH_JOINER
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.line_breaks import ICON_PLACEHOLDER

SWATCH_WIDTH = 1.32  # of an inline patrol symbol on its color, in ems
ICON_HEIGHT = 1.12
SCRIPT_SCALE = 0.7  # the relative size of a superscript or a subscript
_MAX_ICON_ASPECT = 4


class Span(NamedTuple):
    text: str
    bold: bool = False
    swatch_patrol: Patrol | None = None
    italic: bool = False
    icon: SourceImage | None = None
    faces: FontStack = ()  # custom fonts, which are tried first
    baseline_shift: float = 0  # in ems; a shifted span is also smaller
    bidi_level: int = 0  # odd for right-to-left text
    underline: bool = False
    strikethrough: bool = False

    def with_text(self, text: str) -> Span:
        return Span(text, *self[1:])

    def measure_width(self, size: float) -> float:
        if self.icon:
            return size * (ICON_HEIGHT * min(self.icon.aspect_ratio, _MAX_ICON_ASPECT) + 0.12)
        if self.swatch_patrol:
            return SWATCH_WIDTH * size
        effective_size = SCRIPT_SCALE * size if self.baseline_shift else size
        return measure_text_width(self.text, effective_size, self.bold, self.italic, self.faces)


def merge_spans(line: list[Span]) -> list[Span]:
    """Return `line` with adjacent spans of one style merged, so that they are kerned together."""
    merged_spans: list[Span] = []
    for span in line:
        if merged_spans and span.text and merged_spans[-1][1:] == span[1:]:
            merged_spans[-1] = span.with_text(merged_spans[-1].text + span.text)
        else:
            merged_spans.append(span)
    return merged_spans


def measure_line_width(spans: list[Span], size: float) -> float:
    if len(spans) == 1:
        return spans[0].measure_width(size)
    return sum([span.measure_width(size) for span in merge_spans(spans)])


def is_right_to_left(spans: list[Span]) -> bool:
    return bool(spans) and all(span.bidi_level for span in spans)


def split_by_direction(spans: list[Span]) -> list[Span]:
    """Return one paragraph's `spans`, split wherever the bidirectional level changes."""
    text = "".join([span.text or ICON_PLACEHOLDER for span in spans])
    if not direction.has_right_to_left(text):
        return spans
    levels = iter(direction.compute_embedding_levels(text))
    split_spans = []
    for span in spans:
        start = 0
        for level, group in groupby(islice(levels, len(span.text) or 1)):
            end = start + len(list(group))
            split_spans.append(span._replace(text=span.text[start:end], bidi_level=level))
            start = end
    return _insert_joiners(split_spans)


def _has_presentation_form(letter: str, form: str) -> bool:
    try:
        unicodedata.lookup(f"{unicodedata.name(letter)} {form} FORM")
    except KeyError, ValueError:
        return False
    return True


def _insert_joiners(spans: list[Span]) -> list[Span]:
    """Add zero-width joiners so that Arabic letters join across spans, which are shaped separately."""
    spans = list(spans)
    for index, next_index in pairwise(range(len(spans))):
        last_char = [char for char in spans[index].text if not unicodedata.combining(char)][-1:]
        first_char = spans[next_index].text[:1]
        if (
            last_char
            and first_char
            and _has_presentation_form(last_char[0], "INITIAL")
            and _has_presentation_form(first_char, "FINAL")
        ):
            spans[index] = spans[index].with_text(spans[index].text + ZERO_WIDTH_JOINER)
            spans[next_index] = spans[next_index].with_text(ZERO_WIDTH_JOINER + spans[next_index].text)
    return spans


def to_visual_order(line: list[Span]) -> list[Span]:
    """Return the spans of `line` from left to right, with adjacent spans of one style merged."""
    merged_spans = merge_spans(line)
    if all(span.text.isascii() and not span.bidi_level for span in merged_spans):
        return merged_spans
    return direction.reorder_visually([(span.bidi_level, _add_direction_mark(span)) for span in merged_spans])


def _add_direction_mark(span: Span) -> Span:
    """Prefix `span` with a direction control, since its own first letter may be absent or misleading."""
    if span.text and span.bidi_level % 2:
        return span.with_text(direction.RIGHT_TO_LEFT_OVERRIDE + span.text)
    if direction.has_right_to_left(span.text):
        return span.with_text(direction.LEFT_TO_RIGHT_MARK + span.text)
    return span
