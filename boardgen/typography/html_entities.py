"""Decoding of HTML character references in a designer's text."""

import html
import re
from html.entities import html5

_ENTITY_PATTERN = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")


def decode_entities(text: str) -> str:
    """Decode each complete reference once. `html.unescape` alone would also decode the start of `&notes;`."""
    return _ENTITY_PATTERN.sub(_decode_entity, text)


def _decode_entity(match: re.Match[str]) -> str:
    decoded_text = html.unescape(match[0]) if match[1].startswith("#") else html5.get(f"{match[1]};", "")
    if decoded_text in ("\t", "\n", "\r"):
        return " "
    return match[0] if decoded_text in ("", "\ufffd") else decoded_text
