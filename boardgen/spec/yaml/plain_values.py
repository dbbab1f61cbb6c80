"""Compares, traverses and updates spec data held as plain lists, mappings and scalars."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

type PlainValue = str | int | float | bool | Sequence[PlainValue] | Mapping[str, PlainValue] | None
type KeyPath = tuple[str | int, ...]  # from the root of the document


class UnquotedString(str):
    """A scalar that is written without quotes, such as a number that keeps its original spelling."""


def format_json_scalar(value: float | None) -> str:
    """Format a number, a boolean or None. YAML reads an exponent as a number only after a decimal point."""
    return re.sub(r"^(-?\d)e", r"\1.0e", json.dumps(value))


def is_equivalent(old: PlainValue, new: PlainValue) -> bool:
    """Compare parsed `old` with `new`. Parsed scalars are all strings, so "2" is equivalent to 2."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return old.keys() == new.keys() and all(is_equivalent(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(is_equivalent, old, new))
    if isinstance(old, str) and isinstance(new, int | float):
        return old == format_json_scalar(new)
    return old == new


def expand_shorthand(value: PlainValue, main_key: str) -> dict[str, PlainValue]:
    """Return `value` as a mapping. Any other value is shorthand for `{main_key: value}`."""
    if isinstance(value, Mapping):
        return dict(value)
    return {} if value is None else {main_key: value}


def collapse_shorthand(fields: Mapping[str, PlainValue], main_key: str) -> PlainValue:
    """Return `fields` without its None values, or only the value of `main_key` if no other remains."""
    fields = drop_none_values(fields)
    return fields[main_key] if list(fields) == [main_key] else fields


def drop_none_values(fields: Mapping[str, PlainValue]) -> dict[str, PlainValue]:
    return {key: value for key, value in fields.items() if value is not None}


def iter_children(value: PlainValue) -> Iterator[tuple[str | int, PlainValue]]:
    """Yield the (key, child) pairs of a mapping, or the (index, child) pairs of a list."""
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def iter_scalars(value: PlainValue, key_path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Yield each string in `value`, which is at `key_path`, with its own key path."""
    if isinstance(value, str):
        yield key_path, value
    for key, child in iter_children(value):
        yield from iter_scalars(child, (*key_path, key))


def copy_with_value(tree: PlainValue, key_path: KeyPath, value: PlainValue) -> PlainValue:
    if not key_path:
        return value
    entries = dict(iter_children(tree))
    entries[key_path[0]] = copy_with_value(entries.get(key_path[0]), key_path[1:], value)
    return _build_container(entries, is_list=isinstance(key_path[0], int))


def copy_without_key(tree: PlainValue, key_path: KeyPath) -> PlainValue:
    entries = dict(iter_children(tree))
    if key_path[0] not in entries:
        return tree
    if len(key_path) > 1:
        entries[key_path[0]] = copy_without_key(entries[key_path[0]], key_path[1:])
    else:
        del entries[key_path[0]]
    return _build_container(entries, is_list=isinstance(key_path[0], int))


def _build_container(entries: dict[str | int, PlainValue], is_list: bool) -> PlainValue:
    return list(entries.values()) if is_list else {str(key): value for key, value in entries.items()}
