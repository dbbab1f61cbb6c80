"""Applies low-level edits to a YAML or JSON text by source offset, in the text's existing style."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, pairwise

from yaml import YAMLError

from boardgen.diagnostics.errors import SpecError
from boardgen.spec.yaml.parser import (
    CollectionNode,
    MappingNode,
    NodePair,
    ScalarNode,
    SequenceNode,
    YamlNode,
    parse_text,
)
from boardgen.spec.yaml.plain_values import KeyPath, PlainValue, UnquotedString
from boardgen.spec.yaml.writer import format_flow, format_item, format_pair, quote_string

UNSAFE_EDIT_MESSAGE = "this part of the spec is written in a way that cannot be changed alone, as through an alias"
UNENCODABLE_TEXT_MESSAGE = "that text holds a character that cannot be saved"
type _Edit = tuple[int, int, str]  # (start offset, end offset, replacement)
_COMMENT = re.compile(r"(?:^|(?<=\s))#[^\r\n]*")
_UNSPACED_COMMENT = re.compile(r"[ \t]+#\S")
_LINE_END = re.compile(r"[\r\n]|\Z")
_SINGLE_WORD = re.compile(r"[\w.+-]+")


class YamlEditError(Exception):
    """Raised when an edit cannot be applied safely. The message is for the designer."""


@lru_cache(maxsize=4)  # an edit or a merge starts from a text that the previous one parsed
def _parse_root(text: str) -> MappingNode:
    # The parser rejects tabs and the DOS EOF character, and omits a byte order mark from its offsets.
    try:
        root = parse_text(re.sub("[\t\x1a]", " ", re.sub("^\ufeff", "\n", text)), file_name="")
    except UnicodeError:
        raise YamlEditError(UNENCODABLE_TEXT_MESSAGE) from None
    except SpecError, YAMLError:
        raise YamlEditError(UNSAFE_EDIT_MESSAGE) from None
    if not isinstance(root, MappingNode):
        raise YamlEditError(UNSAFE_EDIT_MESSAGE)
    return root


def get_pairs(node: YamlNode | None, include_merged: bool = False) -> dict[str, NodePair]:
    """Return the pairs of the mapping `node` by name. `include_merged` adds those that `<<` merges in."""
    if not isinstance(node, MappingNode):
        return {}
    pairs = node.pairs_by_name if include_merged else node.entries_by_name
    if pairs is None:
        raise YamlEditError("a key must be a name, not a list or a mapping")
    return pairs


class YamlTextEditor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._tree: MappingNode | None = None
        self._pending_edits: list[_Edit] | None = None
        self._newline = next((newline for newline in ("\r\n", "\r") if newline in text), "\n")

    def find_node(self, key_path: KeyPath, include_merged: bool = False) -> YamlNode | None:
        node: YamlNode | None = self._root
        for key in key_path:
            if isinstance(key, str):
                node = get_pairs(node, include_merged).get(key, (None, None))[1]
            else:
                node = node.items[key] if isinstance(node, SequenceNode) and key < len(node.items) else None
        return node

    def _get_key_node(self, key_path: KeyPath) -> YamlNode:
        parent = self.find_node(key_path[:-1], include_merged=True)
        return get_pairs(parent, include_merged=True)[str(key_path[-1])][0]

    def get_line_number(self, key_path: KeyPath) -> int:
        """Return the 1-based line of the entry at `key_path`, or of its nearest ancestor if absent."""
        node = self.find_node(key_path, include_merged=True)
        if node is None:
            return self.get_line_number(key_path[:-1])
        if key_path and isinstance(key_path[-1], str):
            node = self._get_key_node(key_path)
        return len(re.findall(r"\r\n?|\n", self.text[: node.start])) + 1

    def to_plain_value(self, node: YamlNode) -> PlainValue:
        if isinstance(node, MappingNode):
            pairs = get_pairs(node, include_merged=True)
            return {name: self.to_plain_value(value) for name, (_, value) in pairs.items()}
        if isinstance(node, SequenceNode):
            return list(map(self.to_plain_value, node.items))
        if node.is_null:
            return None
        return UnquotedString(node.text) if _SINGLE_WORD.fullmatch(self.text, node.start, node.end) else node.text

    @contextmanager
    def batch_edits(self) -> Iterator[None]:
        """Defer edits until the context exits. They must not overlap, as the text is not reparsed."""
        if self._pending_edits is not None:
            yield
            return
        edits = self._pending_edits = []
        try:
            yield
        finally:
            self._pending_edits = None
        self._apply_edits(*edits)

    def append_entry(self, parent: CollectionNode, key: str | int, value: PlainValue) -> None:
        """Append an entry to the non-empty mapping or list `parent`."""
        self._apply_edits(self._make_append_edit(parent, key, value))

    def remove_entry(self, parent: CollectionNode, index: int) -> None:
        """Remove entry `index` of `parent`, which must have others, and keep its comments."""
        self._apply_edits(self._make_removal_edit(parent, index))

    def rename_key(self, key_path: KeyPath, new_name: str) -> None:
        key = self._get_key_node(key_path)
        self._apply_edits((key.start, key.end, self._format_flow(new_name)))

    def replace_block_lines(self, node: YamlNode, lines: Sequence[str]) -> None:
        """Replace the lines of the `|` block `node`."""
        start = self._find_line_end(node.start)
        end = self._find_content_end(node)
        first_line = next(line for line in self.text[start:end].splitlines() if line.strip())
        indent = first_line[: len(first_line) - len(first_line.lstrip())]
        self._apply_edits((start, end, "".join(self._newline + (new_line and indent + new_line) for new_line in lines)))

    @property
    def _root(self) -> MappingNode:
        self._tree = self._tree or _parse_root(self.text)
        return self._tree

    @property
    def _is_json(self) -> bool:
        return self._root.is_flow and all(self.text.startswith('"', key.start) for key, _ in self._root.entries)

    def is_reordered(self, node: SequenceNode, old_items: list[PlainValue], new_items: Sequence[PlainValue]) -> bool:
        """Return whether `node` is a block list of strings, some of which move in `new_items`."""
        if not is_block_collection(node) or not all(isinstance(item, str) for item in old_items):
            return False
        is_one_per_line = self._get_line_prefix(node.items[0].start).strip() == "-"
        return is_one_per_line and any(
            item in old_items and old_items.index(item) != index for index, item in enumerate(new_items)
        )

    def reorder_lines(self, node: SequenceNode, items: Sequence[PlainValue]) -> None:
        """Rewrite the list `node` as `items`. A comment moves with its item, or else to the end."""
        first_offset = node.items[0].start
        prefix = self._get_line_prefix(first_offset)
        start = self._find_previous_line_end(first_offset)
        ends = [self._find_line_end(self._find_content_end(item)) for item in node.items]
        span_by_item: dict[object, tuple[int, int]] = {
            self.to_plain_value(item): span for item, span in zip(node.items, pairwise([start, *ends]))
        }
        lines = []
        for item in items:
            span = span_by_item.pop(item, None)
            lines.append(self.text[slice(*span)] if span else f"{self._newline}{prefix}{self._format_flow(item)}")
        orphaned_comments = [comment for span in span_by_item.values() for comment in self._find_comments(node, *span)]
        lines += [f"{self._newline}{' ' * prefix.index('-')}{comment}" for comment in orphaned_comments]
        self._apply_edits((start, ends[-1], "".join(lines)))

    def _get_line_prefix(self, offset: int) -> str:
        """Return the text between the start of the line and `offset`."""
        return self.text[:offset].rpartition("\n")[2].rpartition("\r")[2]

    def is_multiline(self, node: YamlNode) -> bool:
        return is_block_collection(node) or self._find_line_end(node.start) < node.end

    def replace_value(self, key_path: KeyPath, value: PlainValue) -> None:
        node = self.find_node(key_path)
        assert node is not None
        start = node.start
        end = self._find_content_end(node)
        replacement = self._format_flow(value)
        parent = self.find_node(key_path[:-1])
        if isinstance(key_path[-1], str) and (start == end or is_block_collection(node) or len(key_path) == 1):
            key = get_pairs(parent)[key_path[-1]][0]
            start = key.end
            end = max(start, end)
            is_top_level = len(key_path) == 1 and not self._root.is_flow
            replacement = ":" + (self._format_block(value, _get_indent(key)) if is_top_level else f" {replacement}")
        if isinstance(value, str) and _UNSPACED_COMMENT.match(self.text, end) and not replacement.endswith('"'):
            # Without quotes, `text #7` would be ambiguous: the comment could be part of the text.
            replacement = replacement.removesuffix(self._format_flow(value)) + quote_string(value)
        comments = self._find_comments(node, start, end)
        self._apply_edits((start, end, replacement), *self._make_comment_edits(comments, end, _get_indent(node)))

    def _make_append_edit(self, parent: CollectionNode, key: str | int, value: PlainValue) -> _Edit:
        entries = parent.entries
        end = self._find_content_end(entries[-1][1])
        if parent.is_flow:
            entry = format_pair(key, value, self._is_json) if isinstance(key, str) else self._format_flow(value)
            return end, end, f", {entry}"
        if isinstance(key, str):
            prefix, column = f"{self._format_flow(key)}:", _get_indent(entries[0][0])
        else:
            prefix, column = "-", len(self._get_line_prefix(self.text.rfind("-", 0, entries[0][0].start)))
        body = self._format_block(value, column) if parent is self._root else f" {self._format_flow(value)}"
        offset = self._find_line_end(end)
        return offset, offset, f"{self._newline}{' ' * column}{prefix}{body}"

    def _make_removal_edit(self, parent: CollectionNode, index: int) -> _Edit:
        entries = parent.entries
        first_node, last_node = entries[index]
        start = first_node.start
        end = self._find_content_end(last_node)
        line_prefix = self._get_line_prefix(start)
        shares_line = line_prefix.strip() != ("-" if isinstance(parent, SequenceNode) else "")
        if parent.is_flow or shares_line:
            if index + 1 < len(entries):
                end = entries[index + 1][0].start
            else:
                start = self._find_content_end(entries[index - 1][1])
            comments = self._find_comments(parent, start, end)
            return start, end, "".join(f" {comment}{self._newline}{' ' * len(line_prefix)}" for comment in comments)
        indent = " " * (len(line_prefix) - len(line_prefix.lstrip()))
        start = self._find_previous_line_end(start)
        end = self._find_line_end(end)
        lines = [f"{self._newline}{indent}{comment}" for comment in self._find_comments(parent, start, end)]
        return start, end, "".join(lines)

    def _find_comments(self, node: YamlNode, start: int, end: int) -> list[str]:
        """Return the comments from `start` to `end`, ignoring any # inside the scalars of `node`."""
        masked_chars = list(self.text[start:end])
        for scalar_node in _iter_scalar_nodes(node):
            for index in range(max(start, scalar_node.start), min(end, scalar_node.end)):
                masked_chars[index - start] = "x"
        return _COMMENT.findall("".join(masked_chars))

    def _make_comment_edits(self, comments: list[str], after_offset: int, column: int) -> list[_Edit]:
        offset = self._find_line_end(after_offset)
        return [(offset, offset, "".join(f"{self._newline}{' ' * column}{comment}" for comment in comments))]

    def _find_content_end(self, node: YamlNode) -> int:
        """Return the offset at which `node` ends, excluding trailing comments and blank lines."""
        if not isinstance(node, ScalarNode) and is_block_collection(node):
            return self._find_content_end(node.entries[-1][1])
        return node.start + len(self.text[node.start : node.end].rstrip())

    def _find_previous_line_end(self, offset: int) -> int:
        """Return the end offset of the line before `offset`. Line endings may be mixed."""
        preceding_text = self.text[: offset - len(self._get_line_prefix(offset))]
        return len(preceding_text.removesuffix("\n").removesuffix("\r"))

    def _find_line_end(self, offset: int) -> int:
        match = _LINE_END.search(self.text, offset)
        assert match
        return match.start()

    def _format_block(self, value: PlainValue, column: int) -> str:
        """Format a top-level `value` in block style, with one line for each entry."""
        indent = self._newline + " " * (column + 2)
        if isinstance(value, Mapping) and value:
            return "".join(indent + format_pair(key, item) for key, item in value.items())
        if isinstance(value, list) and value and all(isinstance(item, list | dict) for item in value):
            return "".join(indent + format_item(item) for item in value)
        return f" {format_flow(value)}"

    def _format_flow(self, value: PlainValue) -> str:
        return format_flow(value, self._is_json)

    def _apply_edits(self, *edits: _Edit) -> None:
        """Apply `edits`, or queue them during a batch. Insertions at one offset keep their order."""
        if self._pending_edits is not None:
            self._pending_edits += edits
            return
        for start, end, replacement in sorted(edits, key=lambda edit: edit[:2])[::-1]:
            self.text = self.text[:start] + replacement + self.text[end:]
            self._tree = None


def is_block_collection(node: YamlNode) -> bool:
    return not isinstance(node, ScalarNode) and not node.is_flow


def _get_indent(node: YamlNode) -> int:
    return node.location.column - 1


def _iter_scalar_nodes(node: YamlNode) -> Iterator[ScalarNode]:
    if isinstance(node, ScalarNode):
        yield node
        return
    for child in node.items if isinstance(node, SequenceNode) else chain.from_iterable(node.entries):
        yield from _iter_scalar_nodes(child)
