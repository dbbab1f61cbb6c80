"""Breaks paragraphs into lines, and lays out the lines as text blocks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from boardgen.geometry.boxes import Box
from boardgen.model.card_templates import MIN_FONT_SIZE, HorizontalAlign
from boardgen.typography.fonts.fallback import get_script
from boardgen.typography.fonts.shaping import ALPHABETIC_SCRIPTS, split_graphemes
from boardgen.typography.spans import Span, is_right_to_left, measure_line_width
from boardgen.typography.words import Word, split_words

LEADING = 1.24
_TALL_LEADING = 1.5
_NORMAL_LEADING_SCRIPTS = {None, "Latn", "Grek", "Cyrl", "Hebr", "Armn", "Geor", "Hani", "Hira", "Kana", "Hang"}
_WIDTH_TOLERANCE = 1e-6  # mm; the sum of the words' widths may exceed the whole text's by a rounding error
_MAX_JOINT_KERNING = 0.2  # in font sizes; the most that kerning adds or removes between two words
_MIN_URL_WIDTH = 2  # in font sizes; a narrower line might not hold one character
_BULLETS = ("- ", "• ")


class TextOverflowError(Exception):
    """Raised when text does not fit in its box. The message gives the reason."""


class Line(NamedTuple):
    top: float  # relative to the top of the block
    spans: list[Span]
    indent: float = 0
    right_to_left: bool = False
    is_list_item: bool = False  # if so, it ignores the block's alignment


@dataclass(frozen=True)
class TextBlock:
    box: Box
    size: float
    lines: tuple[Line, ...]
    align: HorizontalAlign = "start"
    leading: float = LEADING

    def shift_down(self, distance: float) -> TextBlock:
        return replace(self, box=self.box.translate(distance * 1j))


@cache
def list_font_sizes(max_size: float) -> list[float]:
    """Return the font sizes to try when fitting text, from `max_size` down to 6 pt."""
    sizes = [max_size]
    while sizes[-1] > MIN_FONT_SIZE:
        sizes.append(max_size * 0.97 ** len(sizes))
    return [*sizes[:-1], MIN_FONT_SIZE]


def _split_word(word: Word, size: float, width: float) -> list[Word]:
    """Return `word` in pieces of at most `width`. A split between alphabetic letters gets a hyphen."""
    pieces = []
    piece_spans: list[Span] = []
    for span in word.spans:
        text = ""
        for letter in split_graphemes(span.text) or [""]:
            can_hyphenate = not word.is_url and _is_alphabetic(letter)
            candidate = Word([*piece_spans, span.with_text(text + letter)], None, can_hyphenate or word.is_hyphenated)
            if (piece_spans or text) and candidate.measure_width(size) > width:
                piece_spans += [span.with_text(text)] if text else []
                is_hyphenated = can_hyphenate and _is_alphabetic(piece_spans[-1].text[-1:])
                pieces.append(Word(piece_spans, None, is_hyphenated))
                piece_spans = []
                text = ""
            text += letter
        piece_spans.append(span.with_text(text))
    pieces.append(Word(piece_spans, None, word.is_hyphenated))
    return [pieces[0]._replace(space=word.space), *pieces[1:]]


def _is_alphabetic(letter: str) -> bool:
    return bool(letter) and get_script(letter[0]) in ALPHABETIC_SCRIPTS


def break_lines(
    spans: list[Span],
    size: float,
    width: float,
    split_wide_word: Callable[[Word, float, float], list[Word]] = _split_word,
) -> list[list[Span]]:
    """Return the lines of one paragraph, each with as many words as fit in `width`. All printed text wraps here.

    A word that is wider than `width` is passed to `split_wide_word`, which by default splits it between letters.
    """
    max_width = width + _WIDTH_TOLERANCE
    measured_words = []
    for word in split_words(spans):
        word_width = word.measure_width(size)
        if word_width <= max_width:
            measured_words.append((word, word_width))
        else:
            measured_words += [(part, part.measure_width(size)) for part in split_wide_word(word, size, width)]
    lines: list[list[Span]] = []
    used_width = 0.0
    kerning_tolerance = 0.0
    hyphen: list[Span] = []
    space = None
    space_width = 0.0
    for word, word_width in measured_words:
        if word.space is not space:  # the words of one span share a space, which is measured once
            space = word.space
            space_width = space.measure_width(size) if space else 0
        used_width += space_width + word_width
        if not space or space.faces:  # the bundled font kerns nothing against a space
            kerning_tolerance += _MAX_JOINT_KERNING * size
        word_spans = [space, *word.spans] if space else word.spans
        if lines and abs(used_width - max_width) < kerning_tolerance:
            # The sum of the words lacks the kerning between them, which decides only near the margin.
            used_width = measure_line_width(lines[-1] + word_spans + word.get_hyphen(), size)
        if lines and used_width <= max_width:
            lines[-1] += word_spans
        else:
            if lines:
                lines[-1] += hyphen
            lines.append(list(word.spans))
            used_width = word_width
            kerning_tolerance = 0.0
        if hyphen := word.get_hyphen():
            used_width -= measure_line_width(hyphen, size)  # it prints only if the next word starts a line
    return lines


def choose_leading(paragraphs: list[list[Span]]) -> float:
    """Return the line spacing for `paragraphs`, which is larger for scripts that stack marks."""
    text = "".join([span.text for spans in paragraphs for span in spans])
    return LEADING if text.isascii() or _NORMAL_LEADING_SCRIPTS.issuperset(map(get_script, text)) else _TALL_LEADING


def _split_url(word: Word, size: float, width: float, container_name: str) -> list[Word]:
    """Return `word` in pieces of at most `width`. Raises TextOverflowError unless it is part of a URL."""
    if word.is_url and width > _MIN_URL_WIDTH * size:
        return _split_word(word, size, width)
    text = "".join(span.text for span in word.spans)
    raise TextOverflowError(f"the word '{text[:40]}' is wider than {container_name}; break it up")


def layout_text_block(
    paragraphs: list[list[Span]],
    size: float,
    left: float,
    right: float,
    top: float,
    container_name: str = "the card even at 6 pt",
) -> TextBlock:
    """Lay out `paragraphs`. A word that is too wide raises TextOverflowError naming `container_name`."""
    lines = []
    leading = choose_leading(paragraphs)
    y = 0.0
    for index, spans in enumerate(paragraphs):
        if index:
            y += 0.3 * size
        right_to_left = is_right_to_left(spans)
        indent = 0.0
        if spans and spans[0].text.startswith(_BULLETS):
            indent = size
            lines.append(Line(y, [Span("•")], 0, right_to_left, is_list_item=True))
            spans = [spans[0].with_text(spans[0].text[2:]), *spans[1:]]
        width = right - left - indent
        for line in break_lines(spans, size, width, partial(_split_url, container_name=container_name)):
            lines.append(Line(y, line, indent, right_to_left, is_list_item=indent > 0))
            y += leading * size
    return TextBlock(Box(left, top, right, top + y), size, tuple(lines), leading=leading)
