"""Orders right-to-left and mixed-direction text by the Unicode bidirectional algorithm.

Each character has an embedding level. Odd levels are right-to-left, and higher levels are nested.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

RIGHT_TO_LEFT_OVERRIDE = "\u202e"
LEFT_TO_RIGHT_MARK = "\u200e"
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "RLE", "RLO", "RLI"}


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and not _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, text))


def starts_right_to_left(text: str) -> bool:
    """Return whether the base direction of `text`, which its first letter sets, is right-to-left."""
    if not has_right_to_left(text):
        return False
    import bidi

    return bool(bidi.get_base_level(text))


def isolate_direction(name: str) -> str:
    """Append a left-to-right mark to a right-to-left `name`, so that a following number stays right."""
    return name + LEFT_TO_RIGHT_MARK if has_right_to_left(name) else name


def compute_embedding_levels(text: str) -> list[int]:
    if not has_right_to_left(text):
        return [0] * len(text)
    import bidi

    # python-bidi exposes levels only in its debug report, with one level for each UTF-8 byte.
    debug_report = bidi.get_display(text, debug=True).rpartition("\n    levels:")[2]
    byte_levels = re.findall(r"Level\(\s*(\d+)", debug_report)
    levels = []
    byte_offset = 0
    for char in text:
        levels.append(int(byte_levels[byte_offset]))
        byte_offset += len(char.encode())
    return levels


def reorder_visually[T](segments: Sequence[tuple[int, T]]) -> list[T]:
    """Return one line's `segments`, given as (embedding level, value), in left-to-right visual order."""
    ordered_segments = list(segments)
    for depth in range(max((level for level, _ in segments), default=0), 0, -1):
        reordered_segments = []
        flagged_segments = [(segment[0] >= depth, segment) for segment in ordered_segments]
        for is_nested, group in groupby(flagged_segments, itemgetter(0)):
            run = [segment for _, segment in group]
            reordered_segments += run[::-1] if is_nested else run
        ordered_segments = reordered_segments
    return [segment for _, segment in ordered_segments]
