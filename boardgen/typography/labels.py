"""Wraps and measures plain text with no markup, such as a title, a board's label or a token's name."""

import re

from boardgen.typography.spans import Span
from boardgen.typography.text_blocks import break_lines
from boardgen.typography.words import split_words

_BREAKING_WHITESPACE = re.compile(r"[^\S\u00a0\u2007\u202f]+")


def _make_spans(text: str, bold: bool) -> list[Span]:
    return [Span(_BREAKING_WHITESPACE.sub(" ", text), bold)]


def wrap_text(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Return the lines of `text`, each at most `width` wide at font size `size`."""
    lines = break_lines(_make_spans(text, bold), size, width)
    return ["".join([span.text for span in line]) for line in lines]


def measure_widest_word(text: str, size: float, bold: bool = False) -> float:
    """Return the minimum width at which `wrap_text` splits no word of `text`."""
    return max((word.measure_width(size) for word in split_words(_make_spans(text, bold))), default=0)


def fit_widest_word(text: str, max_size: float, width: float, bold: bool = False) -> float:
    """Return the largest font size, up to `max_size`, at which each word of `text` fits in `width`."""
    return min(max_size, width / max(measure_widest_word(text, 1, bold), 1e-9))
