"""Three-way merge of sequences, and of text by lines and words."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_MAX_WORD_COUNT = 2000  # per overlap that is merged by words, since the comparison takes quadratic time
# Merges the slices of base, target and current that both sides changed. The int is the index in current.
type Resolver[T] = Callable[[Sequence[T], Sequence[T], Sequence[T], int], Sequence[T]]


class _Hunk(NamedTuple):
    """One side replaces `base[start:end]` with its own items from `new_start` to `new_end`."""

    start: int
    end: int
    side: int  # 0 for target, 1 for current
    new_start: int
    new_end: int


class _OverlapError(Exception):
    """Both sides changed the same words."""


def merge_sequences[T](
    base: Sequence[T],
    target: Sequence[T],
    current: Sequence[T],
    resolve: Resolver[T],
    key: Callable[[T], Hashable] = str,
) -> list[T]:
    """Apply the changes of both `target` and `current` to `base`, comparing items by `key`.

    Adjacent changes are both applied. Overlapping changes go to `resolve`, unless they are equal.
    """
    sides = target, current
    base_keys = list(map(key, base))
    hunks = [hunk for side in (0, 1) for hunk in _iter_hunks(base_keys, list(map(key, sides[side])), side)]
    merged_items: list[T] = []
    base_index = 0
    offsets = [0, 0]  # from an index of base to the same position in each side
    for group in _group_overlapping_hunks(hunks):
        start, end = group[0].start, max(hunk.end for hunk in group)
        starts = [start + offset for offset in offsets]
        for hunk in group:
            offsets[hunk.side] += (hunk.new_end - hunk.new_start) - (hunk.end - hunk.start)
        slices = [sides[side][starts[side] : end + offsets[side]] for side in (0, 1)]
        merged_items += base[base_index:start]
        base_index = end
        if len(group) == 1 or list(map(key, slices[0])) == list(map(key, slices[1])):
            merged_items += slices[group[0].side]
        elif start == end:
            merged_items += [*slices[0], *slices[1]]
        else:
            merged_items += resolve(base[start:end], slices[0], slices[1], starts[1])
    return [*merged_items, *base[base_index:]]


def _iter_hunks(old: Sequence[Hashable], new: Sequence[Hashable], side: int) -> Iterator[_Hunk]:
    """Yield the hunks from `old` to `new`, splitting equal-length replacements to reduce overlaps."""
    for operation, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if operation == "replace" and end - start == new_end - new_start:
            for index, new_index in zip(range(start, end), range(new_start, new_end)):
                yield _Hunk(index, index + 1, side, new_index, new_index + 1)
        elif operation != "equal":
            yield _Hunk(start, end, side, new_start, new_end)


def _group_overlapping_hunks(hunks: list[_Hunk]) -> list[list[_Hunk]]:
    """Group the `hunks` that overlap. Two insertions at the same index count as overlapping."""
    groups: list[list[_Hunk]] = []
    group_end = -1
    for hunk in sorted(hunks):
        if groups and (hunk.start < group_end or hunk.end == groups[-1][0].start):
            groups[-1].append(hunk)
        else:
            groups.append([hunk])
        group_end = max(group_end, hunk.end)
    return groups


def _split_lines(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def merge_text(base: str, target: str, current: str) -> str | None:
    """Merge by lines, and by words where both sides changed a line. Return None if both changed a word."""
    try:
        return "".join(merge_sequences(_split_lines(base), _split_lines(target), _split_lines(current), _merge_words))
    except _OverlapError:
        return None


def _merge_words(base: Sequence[str], target: Sequence[str], current: Sequence[str], _index: int) -> list[str]:
    def raise_overlap(*_slices: object) -> list[str]:
        raise _OverlapError

    # A comment is one token, so that its words are never matched with those of a value.
    token_pattern = re.compile(r"[ \t]*(?<!\S)#[^\r\n]*|[\w.]+|[ \t]+|\r\n|.", re.DOTALL)
    words = [token_pattern.findall("".join(lines)) for lines in (base, target, current)]
    if max(map(len, words)) > _MAX_WORD_COUNT:
        raise _OverlapError
    return merge_sequences(words[0], words[1], words[2], raise_overlap)


def find_first_changed_line(old: str, new: str) -> int:
    """Return the 1-based number of the first line of `new` that differs from `old`."""
    hunk = next(_iter_hunks(_split_lines(old), _split_lines(new), 1), None)
    return hunk.new_start + 1 if hunk else 1


def map_line_number(old: str, new: str, line_number: int) -> int:
    """Return the 1-based line of `new` that corresponds to `line_number` of `old`."""
    offset = 0
    for hunk in _iter_hunks(_split_lines(old), _split_lines(new), 1):
        if hunk.start < line_number <= hunk.end:
            return hunk.new_start + 1
        if hunk.end < line_number:
            offset = hunk.new_end - hunk.end
    return line_number + offset
