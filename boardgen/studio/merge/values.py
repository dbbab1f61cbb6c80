"""Three-way merge of a spec's parsed values."""

import json
from collections.abc import Sequence
from itertools import zip_longest

from boardgen.spec.yaml.plain_values import KeyPath, PlainValue, expand_shorthand, is_equivalent
from boardgen.studio.merge.sequences import merge_sequences

GRID_KEYS = ("hex", "grid")
# For the entries of each section, the key whose value can be written in place of the whole mapping.
_SHORTHAND_KEY_BY_SECTION = {"nodes": "at", "patrols": "loop", "cameras": "watches", "rooms": "nodes"}


class ValueConflict(Exception):
    """Both sides changed the value at `keys`, which is `line_offset` lines below its key."""

    def __init__(self, keys: KeyPath, line_offset: int = 0) -> None:
        super().__init__(keys)
        self.keys = keys
        self.line_offset = line_offset


def merge_values(base: PlainValue, target: PlainValue, current: PlainValue, keys: KeyPath = ()) -> PlainValue:
    """Return `current` with the change from `base` to `target`. None stands for an empty or absent value."""
    if is_equivalent(base, target) or is_equivalent(target, current):
        return current
    if is_equivalent(base, current):
        return target
    if len(keys) == 2 and None not in (base, target, current):
        if keys == GRID_KEYS and isinstance(base, str) and isinstance(target, str) and isinstance(current, str):
            return _merge_grids(base, target, current)
        if any(isinstance(value, dict) for value in (base, target, current)):
            base, target, current = (_expand_shorthand(value, keys) for value in (base, target, current))
    values = [base, target, current]
    if len(keys) == 1 or keys in (("hex", "walls"), ("hex", "doors")):
        # A missing section counts as empty. At deeper levels, a removal conflicts with any change.
        empty_value: PlainValue = [] if isinstance(current or base, list) else {}
        values = [value or empty_value for value in values]
    match values:
        case [dict(base_entries), dict(target_entries), dict(current_entries)]:
            return _merge_mappings(base_entries, target_entries, current_entries, keys)
        case [list(base_items), list(target_items), list(current_items)]:
            return _merge_lists(base_items, target_items, current_items, keys)
    raise ValueConflict(keys)


def _expand_shorthand(value: PlainValue, keys: KeyPath) -> PlainValue:
    if keys[0] == "paths" and isinstance(value, list):
        return dict(zip(("from", "to", "length"), value))
    return (
        expand_shorthand(value, _SHORTHAND_KEY_BY_SECTION[keys[0]]) if keys[0] in _SHORTHAND_KEY_BY_SECTION else value
    )


def _merge_mappings(
    base: dict[str, PlainValue], target: dict[str, PlainValue], current: dict[str, PlainValue], keys: KeyPath
) -> dict[str, PlainValue]:
    merged_entries = {}
    for name in current | target | base:
        value = merge_values(base.get(name), target.get(name), current.get(name), (*keys, name))
        is_present = name in (current if (name in base) == (name in target) else target)
        if value or is_present:
            merged_entries[name] = value
    return merged_entries


def _merge_lists(
    base: list[PlainValue], target: list[PlainValue], current: list[PlainValue], keys: KeyPath
) -> list[PlainValue]:
    def resolve_overlap(
        base_items: Sequence[PlainValue],
        target_items: Sequence[PlainValue],
        current_items: Sequence[PlainValue],
        index: int,
    ) -> list[PlainValue]:
        if not len(base_items) == len(target_items) == len(current_items):
            raise ValueConflict((*keys, index))
        rows = enumerate(zip(base_items, target_items, current_items), index)
        return [merge_values(*values, (*keys, row_index)) for row_index, values in rows]

    def serialize_item(item: PlainValue) -> str:
        return json.dumps(item, sort_keys=True)

    return merge_sequences(base, target, current, resolve_overlap, serialize_item)


def _merge_grids(base: str, target: str, current: str) -> str:
    """Merge by row and column, since a hex is identified by its position, and equal rows mislead a diff."""
    merged_rows = []
    grids = (grid.split("\n") for grid in (base, target, current))
    for row_number, rows in enumerate(zip_longest(*grids, fillvalue=""), 1):
        # After a resize, a hex that already has the target's value may only have shifted.
        is_resized = base.count("\n") != current.count("\n") or len(rows[0]) != len(rows[2])
        merged_row = ""
        for base_symbol, target_symbol, current_symbol in zip_longest(*rows, fillvalue=""):
            if base_symbol not in (target_symbol, current_symbol) and (is_resized or target_symbol != current_symbol):
                raise ValueConflict(GRID_KEYS, row_number)
            merged_row += current_symbol if base_symbol == target_symbol else target_symbol
        merged_rows.append(merged_row)
    return "\n".join(merged_rows).rstrip("\n") + ("\n" if current.endswith("\n") else "")
