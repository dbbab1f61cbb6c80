"""Formats plain values as YAML text that any YAML parser reads back unchanged."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from boardgen.spec.yaml.plain_values import PlainValue, UnquotedString, format_json_scalar

_LINE_WIDTH = 108
_FOLDED_TEXT_WIDTH = 110
_PLAIN_SCALAR = re.compile(r"[^\W\d_][\w.'/-]*( [\w.'/-]+)*")
_RESERVED_WORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off"))
# JSON leaves these unescaped, but YAML rejects them or reads them as line breaks.
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def quote_string(text: str) -> str:
    """Return `text` in double quotes, with escapes that are valid in both YAML and JSON."""
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def format_scalar(text: str) -> str:
    """Return `text` as a YAML scalar, quoted unless every YAML parser would read it unchanged."""
    is_plain = _PLAIN_SCALAR.fullmatch(text) and text.lower() not in _RESERVED_WORDS
    return text if is_plain else quote_string(text)


def format_flow(value: PlainValue, as_json: bool = False) -> str:
    """Format `value` on one line. If `as_json` is set, strings are always quoted."""
    if isinstance(value, UnquotedString):
        return value
    if isinstance(value, str):
        return quote_string(value) if as_json else format_scalar(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(format_pair(key, item, as_json) for key, item in value.items()) + "}"
    if isinstance(value, Sequence):
        return "[" + ", ".join(format_flow(item, as_json) for item in value) + "]"
    return format_json_scalar(value)


def format_pair(key: str, value: PlainValue, as_json: bool = False) -> str:
    """Format a mapping entry on one line. YAML limits a formatted `key` to 1,024 characters."""
    return f"{format_flow(key, as_json)}: {format_flow(value, as_json)}".rstrip()


def format_item(value: PlainValue) -> str:
    """Format an item of a block list on one line."""
    return f"- {format_flow(value)}"


def format_wrapped_pair(key: str, value: PlainValue, indent: str = "") -> list[str]:
    """Format a mapping entry in flow style, with line breaks between the items of its lists."""
    first_chunk, *chunks = _split_after_list_items(value).split("\n")
    lines = [f"{indent}{format_scalar(key)}: {first_chunk}"]
    for chunk in chunks:
        if len(lines[-1]) + len(chunk) <= _LINE_WIDTH:
            lines[-1] += f" {chunk}"
        else:
            lines.append(f"{indent}  {chunk}")
    return lines


def _split_after_list_items(value: PlainValue) -> str:
    """Format `value` in flow style, with a newline at each point where a line may break."""
    if isinstance(value, Mapping):
        pairs = (f"{format_scalar(key)}: {_split_after_list_items(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return "[" + ",\n".join(map(format_flow, value)) + "]" if isinstance(value, list | tuple) else format_flow(value)


def format_folded_scalar(key: str, text: str, indent: str = "") -> list[str]:
    """Format a mapping entry as a `>-` block, or on one line if folding would change `text`."""
    if not (text.isprintable() and all(text.split(" "))):
        return [indent + format_pair(key, text)]
    wrapper = textwrap.TextWrapper(
        _FOLDED_TEXT_WIDTH, f"{indent}  ", f"{indent}  ", break_long_words=False, break_on_hyphens=False
    )
    return [f"{indent}{format_scalar(key)}: >-", *wrapper.wrap(text)]


def format_comment(text: str, hanging_indent: str = "") -> list[str]:
    """Wrap `text`, which must have no control characters, as comment lines."""
    return textwrap.wrap(text, _LINE_WIDTH, initial_indent="# ", subsequent_indent=f"# {hanging_indent}")


def format_section(key: str, lines: Iterable[str]) -> list[str]:
    """Return `lines`, indented under `key`."""
    return [f"{key}:", *(f"  {line}" for line in lines)]


def join_sections(sections: Iterable[list[str]]) -> str:
    """Return the text of a document, with a blank line between its non-empty `sections`."""
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"
