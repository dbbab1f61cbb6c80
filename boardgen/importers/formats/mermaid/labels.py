"""Converts the labels of a Mermaid flowchart to plain text, with their line breaks."""

import html
import re
from pathlib import Path

from markdown_it import MarkdownIt

from boardgen.diagnostics.errors import SourceLocation, SpecError, make_spec_error
from boardgen.importers.label_text import html_to_text
from boardgen.spec.yaml.parser import MappingNode, find_scalar_text, parse_document

_HTML_TAGS = (
    "a|b|big|br|center|code|del|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|script|small|span"
    "|strike|strong|style|sub|sup|table|tbody|td|th|thead|tr|tt|u|ul"
)
_LITERAL_LESS_THAN = re.compile(rf"<(?!/?(?:{_HTML_TAGS})(?:[\s/][^<>]*+)?>)", re.IGNORECASE)
_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]+")
_STRING = re.compile(r'"([^"]*)"')


def _unescape_entity(entity: re.Match[str]) -> str:
    """Mermaid writes `#35;` and `#quot;` where HTML has `&#35;` and `&quot;`."""
    code = entity[1]
    return html.unescape(f"&#{code};" if code.isdecimal() else f"&{code};")


def _render_text(text: str) -> str:
    if text.startswith("`") and text.endswith("`"):
        text = MarkdownIt().renderInline(text[1:-1])
    markup = _LITERAL_LESS_THAN.sub("&lt;", text.replace("\\n", "\n"))
    return re.sub(r"#(\w{1,32});", _unescape_entity, _ICON.sub("", html_to_text(markup, keep_newlines=True)))


def parse_label(source: str) -> str:
    """Return the text that Mermaid displays for the `source` between the delimiters of a node or a link."""
    source = source.strip()
    if string := _STRING.match(source):
        source = string[1] + source[string.end() :]
    return _render_text(source)


def parse_metadata_label(source: str, location: SourceLocation) -> str:
    """Return the `label` in `source`, the YAML inside `@{ }`, or an empty string if it has none."""
    if "label" not in source:
        return ""
    source = _STRING.sub(lambda string: string[0].replace("\n", "<br>"), source).replace("\t", " ")
    try:
        metadata = parse_document(Path(location.file), (source if "\n" in source else f"{{{source}}}").encode())
    except SpecError:
        metadata = None
    label = find_scalar_text(metadata, "label") if isinstance(metadata, MappingNode) else None
    if label is None:
        raise make_spec_error(
            location, 'cannot parse the metadata in `@{ }`; write it like `@{ shape: rect, label: "Great hall" }`'
        )
    return _render_text(label.strip())
