"""Three-way merge of a spec: applies the change from `base` to `target` to the `current` text.

The merge of the parsed values decides the result and the conflicts. A merge of the lines and words is used
if it gives those values, because it restores the original formatting. Otherwise the values are patched in.
"""

from contextlib import suppress

from boardgen.spec.yaml.patching import EditableDocument, YamlEditError
from boardgen.spec.yaml.plain_values import PlainValue, is_equivalent, iter_scalars
from boardgen.studio.merge.sequences import find_first_changed_line, merge_text
from boardgen.studio.merge.values import GRID_KEYS, ValueConflict, merge_values


class MergeConflict(Exception):
    """The external change at the 1-based `line_number` of the current text prevents the merge."""

    def __init__(self, line_number: int, reason: str = "conflicts with this edit") -> None:
        super().__init__(f"line {line_number} {reason}")
        self.line_number = line_number
        self.reason = reason


def merge_specs(base: str, target: str, current: str) -> str:
    """Return `current` with the change from `base` to `target`, or raise MergeConflict."""
    if current == base:
        return target
    if not base.strip() or not target.strip():
        raise MergeConflict(find_first_changed_line(base, current))
    document = EditableDocument(current)
    try:
        values = merge_values(EditableDocument(base).get(), EditableDocument(target).get(), document.get())
    except ValueConflict as conflict:
        raise MergeConflict(document.get_line_number(conflict.keys) + conflict.line_offset) from None
    with suppress(YamlEditError):
        text = merge_text(base, target, current)
        if text is not None and is_equivalent(EditableDocument(text).get(), values):
            return text
    try:
        _patch_values(document, values)
    except YamlEditError:  # an alias would carry the change to other values
        raise MergeConflict(find_first_changed_line(base, current)) from None
    return document.text


def _patch_values(document: EditableDocument, values: PlainValue) -> None:
    grid = dict(iter_scalars(values, ())).get(GRID_KEYS)
    if grid and document.get(*GRID_KEYS) not in (grid, None):
        document.set_lines(GRID_KEYS, grid.splitlines())  # keeps the grid as a literal block
    document.set_value((), values)
