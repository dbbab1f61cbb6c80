"""Detects the encoding of a designer's text files and decodes them."""

import codecs
import json
import re
from dataclasses import dataclass

from boardgen.diagnostics.errors import format_list, get_location_after, make_spec_error

_UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Excel and Notepad save in these. With DOS and Mac code pages as candidates, short tables are misread.
_WINDOWS_CODE_PAGES = (*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))), "gb18030", "big5")
_CONFIDENCE_WEIGHTS = {"cp1252": 1.5}  # an English table with one £ or ½ otherwise ties with other code pages
_MAX_SAMPLE_CHARS = 1_000_000


@dataclass(frozen=True)
class DecodedText:
    text: str  # with no byte order mark, and every line ended by \n
    warning: str = ""  # set if the encoding is a statistical guess


def decode_text(data: bytes, file_name: str, declared_encoding: str | None = None) -> DecodedText:
    """Decode a table, page, catalog or drawing. Raises SpecError if `data` is invalid in its encoding.

    `declared_encoding` overrides a guessed code page, but not detected Unicode, because an editor that
    converts a file leaves its declaration unchanged.
    """
    import chardet

    candidates = chardet.detect_all(
        data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_UNICODE_ENCODINGS + _WINDOWS_CODE_PAGES
    )
    best_match = max(
        candidates, key=lambda match: match["confidence"] * _CONFIDENCE_WEIGHTS.get(match["encoding"] or "", 1)
    )
    encoding = best_match["encoding"] or "utf-8"
    if encoding in _UNICODE_ENCODINGS:
        return DecodedText(_decode(data, encoding, file_name))
    text = _decode(data, declared_encoding or encoding, file_name)
    return DecodedText(text, "" if declared_encoding else _format_encoding_warning(text, encoding))


def decode_spec(data: bytes, file_name: str) -> str:
    """Decode YAML or JSON. Raises SpecError if `data` is not valid Unicode."""
    return _decode(data, detect_spec_encoding(data), file_name)


def _decode(data: bytes, encoding: str, file_name: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        prefix = data[: getattr(error, "start", 0)].decode(encoding, "replace")
        message = f"this character is not valid in the encoding {encoding}; save the file as UTF-8"
        raise make_spec_error(get_location_after(prefix, file_name), message) from None
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _format_encoding_warning(text: str, encoding: str) -> str:
    words = dict.fromkeys(word[:30] for word in re.findall(r"[^\s,;\"]+", text[:_MAX_SAMPLE_CHARS]))
    # Code pages share most of their punctuation, so words with letters show a wrong guess best.
    non_ascii_words = sorted((word for word in words if not word.isascii()), key=_lacks_non_ascii_letter)
    sample = format_list([f"'{word}'" for word in non_ascii_words[:3]], conjunction="or") or "an accent"
    return f"this is not UTF-8, so it is read as {encoding}; if {sample} is wrong, save it as UTF-8"


def _lacks_non_ascii_letter(word: str) -> bool:
    return all(char.isascii() or not char.isalpha() for char in word)


def detect_spec_encoding(data: bytes) -> str:
    """Return the codec that round-trips a spec's bytes, with any byte order mark kept as a character."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    return encoding


def decode_spec_lines(data: bytes) -> list[str]:
    return data.decode(detect_spec_encoding(data)).splitlines(keepends=True)
