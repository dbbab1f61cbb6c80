"""Parses a YAML or JSON file into a tree of string-valued nodes with source locations and text spans."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

import yaml

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, get_location_after, make_spec_error
from boardgen.files.encodings import decode_spec

_YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_NESTING_LIMIT_MESSAGE = f"the spec is nested past the limit of {limits.NESTING} levels"
_SIZE_LIMIT_MESSAGE = f"the spec is over the limit of 5 MB or {limits.SPEC_VALUES:,} values, aliases expanded"
_UNQUOTED_HEX_COLOR = re.compile(r"(?<=[:,\s])(#(?:[0-9a-fA-F]{3}){1,2})(?=\s*(?:[,}\]]|$))")
_AMBIGUOUS_COMMENT = re.compile(r" (#(?:\w| \d).{0,30})")  # like `#word`, `#7` or `# 7`, after one space
_COMMENT_BEFORE_BRACKET = re.compile(r"[\w:] (#\w[^,}\]\"']{0,30})[^\"']*[}\]]")


@dataclass(slots=True)
class _Node:
    """The base of all YAML nodes. An alias is represented by its anchored node."""

    location: SourceLocation
    _: KW_ONLY
    start: int = 0  # the offset of its first character in the parsed text
    end: int = 0  # exclusive; a block's span includes the comments and blank lines after it


@dataclass(slots=True)
class ScalarNode(_Node):
    text: str
    is_quoted: bool  # also set for a `|` or `>` block
    is_folded: bool = False
    block_location: SourceLocation | None = None  # of the first line of a `|` block
    comment: str = ""  # a trailing comment that may be the rest of the text, as in `Room #3`

    @property
    def is_null(self) -> bool:
        return not self.is_quoted and self.text in ("", "~", "null")


@dataclass(slots=True)
class SequenceNode(_Node):
    items: list[YamlNode] = field(default_factory=list)
    is_flow: bool = False

    @property
    def entries(self) -> list[NodePair]:
        """The first and the last node of each entry in the text, which for a list are the same."""
        return [(item, item) for item in self.items]


@dataclass
class MappingNode(_Node):
    pairs: list[NodePair] = field(default_factory=list)  # with `<<` merge keys expanded
    is_flow: bool = False
    entries: list[NodePair] = field(default_factory=list)  # the pairs as written in the text

    @cached_property
    def pairs_by_name(self) -> dict[str, NodePair] | None:
        return _index_by_name(self.pairs)

    @cached_property
    def entries_by_name(self) -> dict[str, NodePair] | None:
        return _index_by_name(self.entries)


CollectionNode = SequenceNode | MappingNode
YamlNode = ScalarNode | SequenceNode | MappingNode
type NodePair = tuple[YamlNode, YamlNode]


def _index_by_name(pairs: list[NodePair]) -> dict[str, NodePair] | None:
    """Return `pairs` by normalized key text, or None if a key is a collection."""
    pairs_by_name = {}
    for pair in pairs:
        if not isinstance(pair[0], ScalarNode):
            return None
        pairs_by_name[" ".join(unicodedata.normalize("NFC", pair[0].text).split())] = pair
    return pairs_by_name


def find_scalar_text(mapping: MappingNode, key: str) -> str | None:
    """Return the text under `key`: empty if `key` is absent, and None if it holds a list or a mapping."""
    for candidate, value in mapping.pairs:
        if isinstance(candidate, ScalarNode) and candidate.text == key:
            return value.text if isinstance(value, ScalarNode) else None
    return ""


def read_spec_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(limits.SPEC_BYTES + 1)
    except OSError as error:
        hint = f"; did you mean {path}.yaml?" if os.path.isfile(f"{path}.yaml") else ""
        raise make_spec_error(SourceLocation(str(path)), f"cannot read the file: {error.strerror}{hint}") from None


def parse_document(path: Path, data: bytes | None = None) -> YamlNode:
    file_location = SourceLocation(str(path))
    data = read_spec_bytes(path) if data is None else data
    if len(data) > limits.SPEC_BYTES:
        raise make_spec_error(file_location, "the spec is over the limit of 5 MB")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise make_spec_error(file_location, "this is a word processor's file; save it as plain text")
    return parse_text(_decode_and_validate(data, file_location.file), file_location.file)


def parse_text(text: str, file_name: str) -> YamlNode:
    """Return the root of the single document in `text`. Raises SpecError if `text` is invalid."""
    try:
        _validate_size(text, file_name)
        return _TreeBuilder(file_name, text).build_root()
    except yaml.MarkedYAMLError as error:
        raise _make_syntax_error(error, text, file_name) from None


def _validate_size(text: str, file_name: str) -> None:
    """Reject an oversized spec by counting parser events, which is much faster than building the tree."""
    if len(text) > 2 * limits.SPEC_VALUES:
        node_events = (event for event in yaml.parse(text, _YAML_LOADER) if isinstance(event, yaml.NodeEvent))
        excess_event = next(islice(node_events, limits.SPEC_VALUES, None), None)
        if excess_event and excess_event.start_mark:
            raise make_spec_error(
                SourceLocation(file_name, excess_event.start_mark.line + 1, excess_event.start_mark.column + 1),
                _SIZE_LIMIT_MESSAGE,
            )


def _decode_and_validate(data: bytes, file_name: str) -> str:
    text = decode_spec(data, file_name)
    if match := _CONTROL_CHARACTER.search(text):
        location = get_location_after(text[: match.start()], file_name)
        raise make_spec_error(location, f"a control character (U+{ord(match[0]):04X}) is not allowed; delete it")
    return text


def _has_unclosed_bracket(text: str) -> bool:
    return text.count("{") + text.count("[") > text.count("}") + text.count("]")


def describe_ignored_comment(comment: str) -> str:
    return f"'{comment}' is left out, since # starts a comment; put the text in quotes"


def _make_syntax_error(error: yaml.MarkedYAMLError, text: str, file_name: str) -> SpecError:
    lines = text.split("\n")
    marks = [mark for mark in (error.context_mark, error.problem_mark) if mark is not None]
    for line_number, line in enumerate(lines[: marks[-1].line + 1], 1):
        hex_match = _UNQUOTED_HEX_COLOR.search(line)
        if hex_match and _has_unclosed_bracket(line[: hex_match.start()]):
            location = SourceLocation(file_name, line_number, hex_match.start(1) + 1)
            return make_spec_error(location, f'# starts a comment; put the colour in quotes: "{hex_match[1]}"')
        comment_match = _COMMENT_BEFORE_BRACKET.search(line) if line_number > marks[0].line else None
        if comment_match and _has_unclosed_bracket(line[: comment_match.start()]):
            return make_spec_error(
                SourceLocation(file_name, line_number, comment_match.start(1) + 1),
                describe_ignored_comment(comment_match[1]),
            )
    problem = error.problem or "this is not YAML"
    context = error.context or ""
    for line_number in sorted({max(0, marks[0].line - 1), *(mark.line for mark in marks)}):
        line = lines[line_number] if line_number < len(lines) else ""
        if line.startswith("```"):
            return make_spec_error(
                SourceLocation(file_name, line_number + 1),
                "this line is left over from a chat or a web page; delete it",
            )
        if re.search(r"\\u[dD][89abAB]", line):
            message = "YAML cannot read a character that is escaped in two halves; write the character itself"
            return make_spec_error(
                SourceLocation(file_name, line_number + 1), f"{message} (in Python, use `ensure_ascii=False`)"
            )
        if "\xa0" in line:
            return make_spec_error(
                SourceLocation(file_name, line_number + 1, line.index("\xa0") + 1),
                "this is a no-break space; retype it",
            )
        if re.match(r" *\t", line):
            return make_spec_error(
                SourceLocation(file_name, line_number + 1, line.index("\t") + 1), "indent with spaces, not tabs"
            )
    mark = marks[-1]
    hint = "check the indentation, and put text that holds : # [ or { in quotes"
    marked_line = lines[min(mark.line, len(lines) - 1)]
    is_row_of_hexes = re.fullmatch(r"\s*[.#~-][\s.#~-]*", marked_line)
    if is_row_of_hexes and re.search(r"\bgrid:", text):
        problem = "this row is not read as part of the grid"
        hint = "write `grid: |`, and indent no row less than the first"
    elif context.startswith("while parsing a flow") and "node" not in context:
        mark = marks[0]
        hint = "close the bracket that opens here, and put commas between its items"
    elif "nesting depth" in problem:  # the parser reads ahead, so it may reach its own limit first
        problem = _NESTING_LIMIT_MESSAGE
        hint = "remove some brackets"
    elif "alias" in context:
        problem = "text cannot start with *"
        hint = "put it in quotes"
    elif "quoted" in context:
        mark = marks[0]
        hint = "close the quote that opens here, and use single quotes round a backslash"
    elif "simple key" in context:
        mark = marks[0]
        hint = "write `key: value`, with a space after the colon"
    return make_spec_error(
        SourceLocation(file_name, min(mark.line + 1, len(lines)), mark.column + 1), f"{problem}; {hint}"
    )


def _get_merge_sources(key: YamlNode, value: YamlNode) -> list[MappingNode]:
    """Return the mappings that a `<<` merge key refers to, or an empty list for any other `key`."""
    if not isinstance(key, ScalarNode) or key.is_quoted or key.text != "<<":
        return []
    candidates = value.items if isinstance(value, SequenceNode) else [value]
    sources = [node for node in candidates if isinstance(node, MappingNode)]
    return sources if len(sources) == len(candidates) else []


def _expand_merge_keys(pairs: list[NodePair]) -> list[NodePair]:
    """Expand `<<` keys. An explicit key overrides a merged one, and an earlier source a later one."""
    seen_keys = {key.text for key, _ in pairs if isinstance(key, ScalarNode)}
    if "<<" not in seen_keys:
        return pairs
    expanded_pairs = []
    for pair in pairs:
        sources = _get_merge_sources(*pair)
        if not sources:
            expanded_pairs.append(pair)
        for source in sources:
            inherited_pairs = [
                (key, value) for key, value in source.pairs if getattr(key, "text", None) not in seen_keys
            ]
            seen_keys.update(key.text for key, _ in inherited_pairs if isinstance(key, ScalarNode))
            expanded_pairs += inherited_pairs
    return expanded_pairs


class _TreeBuilder:
    """Builds the tree from parser events, so that limits apply before a large spec is in memory."""

    def __init__(self, file_name: str, text: str) -> None:
        self.file_name = file_name
        self.text = text
        self.lines = text.split("\n")
        self.events: Iterator[yaml.Event] = yaml.parse(text, _YAML_LOADER)
        self.anchors: dict[str, tuple[YamlNode, int, int]] = {}
        self.node_count = 0
        self.char_count = 0

    def build_root(self) -> YamlNode:
        roots = [self.build_node(event, 1) for event in self.events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if not isinstance(root, ScalarNode) or root.text]
        if not roots:
            raise make_spec_error(
                SourceLocation(self.file_name), "the spec is empty; `boardgen new NAME` writes a starter"
            )
        if len(roots) > 1:
            raise make_spec_error(roots[1].location, "a second document starts here; remove the --- above it")
        return roots[0]

    def build_node(self, event: yaml.NodeEvent, depth: int) -> YamlNode:
        mark = event.start_mark
        assert mark and event.end_mark
        location = SourceLocation(self.file_name, mark.line + 1, mark.column + 1)
        if depth > limits.NESTING:
            raise make_spec_error(location, _NESTING_LIMIT_MESSAGE)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise make_spec_error(
                    location, f"no anchor &{event.anchor} above; put a name that starts with * in quotes"
                )
            anchored_node, node_count, char_count = self.anchors[event.anchor]
            self.add_to_totals(location, node_count, char_count)
            return anchored_node
        node_count = self.node_count
        char_count = self.char_count
        node: YamlNode
        if isinstance(event, yaml.ScalarEvent):
            self.add_to_totals(location, 1, len(event.value))
            end = event.end_mark.index
            node = ScalarNode(location, event.value, bool(event.style), event.style == ">", start=mark.index, end=end)
            if event.style == "|":
                node.block_location = self.locate_block_start(location, event.value)
            elif not event.style and (comment := _AMBIGUOUS_COMMENT.match(self.text, end)):
                node.comment = comment[1]
        else:
            assert isinstance(event, yaml.CollectionStartEvent)
            self.add_to_totals(location, 1, 0)
            children, end = self.build_children(depth)
            is_flow = bool(event.flow_style)
            if isinstance(event, yaml.SequenceStartEvent):
                node = SequenceNode(location, children, is_flow, start=mark.index, end=end)
            else:
                entries = list(zip(children[::2], children[1::2]))
                node = MappingNode(location, _expand_merge_keys(entries), is_flow, entries, start=mark.index, end=end)
        if event.anchor:
            self.anchors[event.anchor] = node, self.node_count - node_count, self.char_count - char_count
        return node

    def locate_block_start(self, location: SourceLocation, text: str) -> SourceLocation:
        line_pairs = zip(self.lines[location.line : location.line + text.count("\n") + 1], text.split("\n"))
        indent = next(
            (len(source_line) - len(content_line) for source_line, content_line in line_pairs if content_line), 0
        )
        return SourceLocation(self.file_name, location.line + 1, max(0, indent) + 1)

    def build_children(self, depth: int) -> tuple[list[YamlNode], int]:
        """Return the children of the current collection, and the offset at which it ends."""
        children = []
        while isinstance(event := next(self.events), yaml.NodeEvent):
            children.append(self.build_node(event, depth + 1))
        assert event.end_mark
        return children, event.end_mark.index

    def add_to_totals(self, location: SourceLocation, node_count: int, char_count: int) -> None:
        self.node_count += node_count
        self.char_count += char_count
        if self.node_count > limits.SPEC_VALUES or self.char_count > limits.SPEC_BYTES:
            raise make_spec_error(location, _SIZE_LIMIT_MESSAGE)
