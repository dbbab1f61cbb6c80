"""Splits a paragraph's spans into words, which are the segments between its line break opportunities."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from boardgen.typography.fonts.text_metrics import SOFT_HYPHEN
from boardgen.typography.line_breaks import ICON_PLACEHOLDER, find_line_breaks, find_url_indexes
from boardgen.typography.spans import Span, measure_line_width

_SEPARATORS = f" \u200b{SOFT_HYPHEN}"


class Word(NamedTuple):
    """Spans with no line break opportunity inside them."""

    spans: list[Span]
    space: Span | None = None  # the space that precedes the word
    is_hyphenated: bool = False  # whether a hyphen is added when a line ends with the word
    is_url: bool = False  # whether it is part of a URL, which may be split anywhere and gets no hyphen

    def get_hyphen(self) -> list[Span]:
        """Return the spans to append when a line ends with this word."""
        return [self.spans[-1].with_text("-")] if self.is_hyphenated and self.spans[-1].text else []

    def measure_width(self, size: float) -> float:
        """Return the word's width at the end of a line, which includes its hyphen."""
        return measure_line_width(self.spans + self.get_hyphen() if self.is_hyphenated else self.spans, size)


@lru_cache(4096)
def _find_word_ranges(text: str) -> tuple[tuple[int, int, int, bool, bool], ...]:
    """Return (start, end, space_index, is_hyphenated, is_url) for each word of `text`.

    `space_index` is that of the preceding space, or -1. The result is cached, since fitting tries many sizes.
    """
    text = text.replace("\t", " ")
    ranges = []
    previous_end = 0
    url_indexes = find_url_indexes(text)
    for start, next_start in pairwise([0, *find_line_breaks(text)]):
        end = start + len(text[start:next_start].rstrip(_SEPARATORS))
        if end > start:
            space_index = text.rfind(" ", previous_end, start)
            is_hyphenated = text[next_start - 1] == SOFT_HYPHEN and next_start < len(text)
            ranges.append((start, end, space_index, is_hyphenated, start in url_indexes))
            previous_end = end
    return tuple(ranges)


def split_words(spans: list[Span]) -> list[Word]:
    """Return the words of one paragraph. Consecutive spaces between two words collapse to one."""
    spans = [span for span in spans if span.text or span.icon or span.swatch_patrol]
    texts = [span.text or ICON_PLACEHOLDER for span in spans]
    offsets = [0, *accumulate(map(len, texts))]
    spaces = [span.with_text(" ") for span in spans]
    words = []
    for start, end, space_index, is_hyphenated, is_url in _find_word_ranges("".join(texts)):
        word_spans = []
        index = bisect_right(offsets, start) - 1
        while (offset := offsets[index]) < end:
            span = spans[index]
            word_spans.append(span.with_text(span.text[max(0, start - offset) : end - offset]))
            index += 1
        space = spaces[bisect_right(offsets, space_index) - 1] if space_index >= 0 else None
        words.append(Word(word_spans, space, is_hyphenated, is_url))
    return words
