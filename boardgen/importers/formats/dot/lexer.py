"""Splits a Graphviz DOT file into tokens, each with its line and column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardgen.diagnostics.errors import SourceLocation, SpecError, make_spec_error
from boardgen.importers.diagram import MAX_ELEMENTS, make_limit_error
from boardgen.importers.label_text import quote_label

_WHITESPACE = r"(?:[ \t\n\f\v]+|//[^\n]*|\#[^\n]*|/\*.*?\*/)*+"
_TOKEN = re.compile(
    _WHITESPACE
    + r"""(?:(?P<sign>->|--|[{}\[\];,:=+])
    |(?P<name>[A-Za-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*|-?(?:\.[0-9]+|[0-9]+\.?[0-9]*)\w*)
    |"(?P<string>(?:[^"\\]+|\\.)*+)"
    |(?P<html><)|(?P<end>\Z)|(?P<stray>.))""",
    re.DOTALL | re.VERBOSE,
)
DOT_HEADER = re.compile(
    rf'{_WHITESPACE}(?:strict\b{_WHITESPACE})?(?:di)?graph\b{_WHITESPACE}(?:"[^"]*"|[\w.]+)?{_WHITESPACE}\{{',
    re.DOTALL | re.IGNORECASE,
)
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_BRACKET = re.compile("<!--[^<>]*-->|[<>]")
_ID_KINDS = ("name", "string", "html")


class Token(NamedTuple):
    kind: str  # for punctuation and keywords, the text itself
    text: str
    line: int
    column: int


class HtmlString(str):
    """A string that was written in angle brackets."""


class Lexer:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self._tokens = self._iter_tokens(text)
        self.lookahead = next(self._tokens)

    @property
    def location(self) -> SourceLocation:
        return SourceLocation(self.file, self.lookahead.line, self.lookahead.column)

    @property
    def is_at_id(self) -> bool:
        return self.lookahead.kind in _ID_KINDS

    def accept(self, *kinds: str) -> Token | None:
        if self.lookahead.kind not in kinds:
            return None
        token = self.lookahead
        self.lookahead = next(self._tokens)
        return token

    def expect(self, expected: str, *kinds: str) -> Token:
        if token := self.accept(*kinds):
            return token
        raise self.make_unexpected_token_error(expected)

    def expect_id(self, expected: str) -> str:
        token = self.expect(expected, *_ID_KINDS)
        fragments = [token.text]
        while self.accept("+"):
            fragments.append(self.expect("a quoted string", "string").text)
        return HtmlString(token.text) if token.kind == "html" else "".join(fragments)

    def make_error(self, message: str) -> SpecError:
        return make_spec_error(self.location, message)

    def make_unexpected_token_error(self, expected: str) -> SpecError:
        if self.lookahead.kind == "end":
            return self.make_error(f"the file ends where {expected} should be; close every {{ and [")
        is_unclosed = self.lookahead.kind == "stray" and self.lookahead.text in '"<'
        fix = "close it" if is_unclosed else "put a name that is more than letters and digits in double quotes"
        return self.make_error(f"expected {expected}, not {quote_label(self.lookahead.text)}; {fix}")

    def _iter_tokens(self, source: str) -> Iterator[Token]:
        position = previous_start = line_start = 0
        line = 1
        for _ in range(MAX_ELEMENTS):
            match = _TOKEN.match(source, position)
            assert match and match.lastgroup  # the last two alternatives match any remaining input
            kind = match.lastgroup
            position = match.end()
            text = match[kind]
            start = match.start(kind)
            if kind == "string":
                start -= 1  # at its opening quote
            if newline_count := source.count("\n", previous_start, start):
                line += newline_count
                line_start = source.rfind("\n", previous_start, start) + 1
            previous_start = start
            if kind == "sign" or (kind == "name" and text.lower() in _KEYWORDS):
                kind = text.lower()
            elif kind == "string":
                text = text.replace("\\\n", "").replace('\\"', '"')
            elif kind == "html":
                if end := _find_html_end(source, start):
                    text = source[position : end - 1]
                    position = end
                else:
                    kind = "stray"
            yield Token(kind, text, line, start - line_start + 1)
        raise make_limit_error(SourceLocation(self.file, line), MAX_ELEMENTS, "DOT words")


def _find_html_end(source: str, start: int) -> int | None:
    depth = 0
    for _, bracket in zip(range(MAX_ELEMENTS), _BRACKET.finditer(source, start)):
        if bracket[0] == "<":
            depth += 1
        elif bracket[0] == ">":
            depth -= 1
        if not depth:
            return bracket.end()
    return None
