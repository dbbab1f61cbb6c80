"""Edits values in a YAML or JSON text, and preserves its comments, key order and formatting."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce

from boardgen.spec.yaml.parser import CollectionNode, MappingNode, ScalarNode, SequenceNode, YamlNode
from boardgen.spec.yaml.plain_values import (
    KeyPath,
    PlainValue,
    collapse_shorthand,
    copy_with_value,
    copy_without_key,
    drop_none_values,
    expand_shorthand,
    is_equivalent,
)
from boardgen.spec.yaml.text_editor import (
    UNSAFE_EDIT_MESSAGE,
    YamlEditError,
    YamlTextEditor,
    get_pairs,
    is_block_collection,
)

__all__ = ["UNSAFE_EDIT_MESSAGE", "EditableDocument", "YamlEditError"]
_ALIAS_PATTERN = re.compile(r"[\s\[{,]\*[\w-]")


class EditableDocument:
    """A document edited by key path. An edit that would also change an alias raises YamlEditError."""

    def __init__(self, text: str) -> None:
        self._editor = YamlTextEditor(text)
        self._has_aliases = bool(_ALIAS_PATTERN.search(text))

    @property
    def text(self) -> str:
        return self._editor.text

    def get(self, *key_path: str | int) -> PlainValue:
        """Return the value at `key_path`, or None if it is empty or absent."""
        node = self._editor.find_node(key_path, include_merged=True)
        return None if node is None else self._editor.to_plain_value(node)

    def get_line_number(self, key_path: KeyPath) -> int:
        """Return the 1-based line of the entry at `key_path`, or of its nearest ancestor if absent."""
        return self._editor.get_line_number(key_path)

    def set_value(self, key_path: KeyPath, value: PlainValue) -> None:
        """Set the value at `key_path`, changing only what differs and creating missing parents."""
        with self._verify_edit(lambda tree: copy_with_value(tree, key_path, value)):
            self._set_value(key_path, value)

    def set_values(self, values: Mapping[KeyPath, PlainValue]) -> None:
        """Set all `values` in one batch. No two key paths may share a parent that is missing."""

        def compute_expected(tree: PlainValue) -> PlainValue:
            return reduce(lambda tree, key_path: copy_with_value(tree, key_path, values[key_path]), values, tree)

        with self._verify_edit(compute_expected), self._editor.batch_edits():
            for key_path, value in values.items():
                self._set_value(key_path, value)

    def update_fields(self, key_path: KeyPath, fields: Mapping[str, PlainValue], main_key: str) -> None:
        """Merge `fields` into a mapping whose shorthand is `main_key`. A None value removes its key."""
        old_value = self.get(*key_path)
        merged_fields = drop_none_values(expand_shorthand(old_value, main_key) | dict(fields))
        is_mapping = isinstance(old_value, Mapping)
        self.set_value(key_path, merged_fields if is_mapping else collapse_shorthand(merged_fields, main_key))

    def set_lines(self, key_path: KeyPath, lines: Sequence[str]) -> None:
        """Set the `lines` of a value that is written as a `|` block or as a list."""
        node = self._editor.find_node(key_path)
        if not (isinstance(node, ScalarNode) and node.block_location):
            self.set_value(key_path, lines if isinstance(node, SequenceNode) else "\n".join(lines))
            return
        self._editor.replace_block_lines(node, lines)

    def rename_key(self, key_path: KeyPath, new_name: str) -> None:
        """Rename the mapping key at `key_path`, and keep its position."""

        def compute_expected(tree: PlainValue) -> PlainValue:
            return copy_with_value(copy_without_key(tree, key_path), (*key_path[:-1], new_name), self.get(*key_path))

        with self._verify_edit(compute_expected):
            self._editor.rename_key(key_path, new_name)

    def remove(self, key_path: KeyPath) -> None:
        with self._verify_edit(lambda tree: copy_without_key(tree, key_path)):
            self._remove(key_path)

    def remove_entries(self, key_path: KeyPath, entries: Iterable[str | int]) -> None:
        """Remove `entries`, which are keys or indexes, from the collection at `key_path`."""
        removed_paths = [(*key_path, entry) for entry in sorted(entries, reverse=True)]
        if not removed_paths:
            return
        parent = self._editor.find_node(key_path)
        with self._verify_edit(lambda tree: reduce(copy_without_key, removed_paths, tree)):
            # Block entries can be removed in one batch, provided that one entry remains.
            if parent and is_block_collection(parent) and len(removed_paths) > 1:
                with self._editor.batch_edits():
                    for entry_path in removed_paths[:-1]:
                        self._remove(entry_path)
                removed_paths = removed_paths[-1:]
            for entry_path in removed_paths:
                self._remove(entry_path)

    @contextmanager
    def _verify_edit(self, compute_expected: Callable[[PlainValue], PlainValue]) -> Iterator[None]:
        expected = compute_expected(self.get()) if self._has_aliases else None
        yield
        if self._has_aliases and not is_equivalent(self.get(), expected):
            raise YamlEditError(UNSAFE_EDIT_MESSAGE)

    def _set_value(self, key_path: KeyPath, value: PlainValue) -> None:
        node = self._editor.find_node(key_path)
        if node is not None:
            self._update_node(key_path, node, value)
        elif isinstance(parent := self._editor.find_node(key_path[:-1]), CollectionNode) and parent.entries:
            is_inherited = value is not None and is_equivalent(self.get(*key_path), value)
            if not is_inherited:
                self._editor.append_entry(parent, key_path[-1], value)
        else:
            self._set_value(key_path[:-1], {key_path[-1]: value} if isinstance(key_path[-1], str) else [value])

    def _remove(self, key_path: KeyPath) -> None:
        parent = self._editor.find_node(key_path[:-1])
        if self._editor.find_node(key_path) is None or not isinstance(parent, CollectionNode):
            return
        is_mapping = isinstance(parent, MappingNode)
        if len(parent.entries) == 1:
            self._editor.replace_value(key_path[:-1], {} if is_mapping else [])
            return
        last_key = key_path[-1]
        index = list(get_pairs(parent)).index(last_key) if isinstance(last_key, str) else last_key
        self._editor.remove_entry(parent, index)

    def _update_node(self, key_path: KeyPath, node: YamlNode, value: PlainValue) -> None:
        old_value = self._editor.to_plain_value(node)
        if is_equivalent(old_value, value):
            return
        if isinstance(old_value, dict) and isinstance(value, Mapping) and old_value and value:
            for name in value:
                self._set_value((*key_path, name), value[name])
            for name in [name for name in old_value if name not in value]:
                self._remove((*key_path, name))
        elif isinstance(node, SequenceNode) and isinstance(old_value, list) and isinstance(value, list | tuple):
            self._update_list(key_path, node, old_value, value)
        else:
            self._editor.replace_value(key_path, value)

    def _update_list(
        self, key_path: KeyPath, node: SequenceNode, old_items: list[PlainValue], new_items: Sequence[PlainValue]
    ) -> None:
        if self._editor.is_reordered(node, old_items, new_items):
            self._editor.reorder_lines(node, new_items)
        elif len(old_items) == len(new_items) and all(isinstance(item, str) for item in old_items):
            with self._editor.batch_edits():
                for index, item in enumerate(new_items):
                    self._set_value((*key_path, index), item)
        elif (
            is_block_collection(node) and new_items and (removed_indexes := _find_removed_indexes(old_items, new_items))
        ):
            for index in reversed(removed_indexes):
                self._remove((*key_path, index))
        elif new_items and self._editor.is_multiline(node):
            for index, item in enumerate(new_items):
                self._set_value((*key_path, index), item)
            for index in reversed(range(len(new_items), len(old_items))):
                self._remove((*key_path, index))
        else:
            self._editor.replace_value(key_path, new_items)


def _find_removed_indexes(old_items: Sequence[PlainValue], new_items: Sequence[PlainValue]) -> list[int]:
    """Return the indexes whose removal turns `old_items` into `new_items`, or [] if no removal does."""
    removed_indexes = []
    kept_count = 0
    for index, item in enumerate(old_items):
        if kept_count < len(new_items) and is_equivalent(item, new_items[kept_count]):
            kept_count += 1
        else:
            removed_indexes.append(index)
    return removed_indexes if kept_count == len(new_items) else []
