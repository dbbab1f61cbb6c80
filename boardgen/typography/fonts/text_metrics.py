"""Measures text and checks that the fonts can print it. Sizes are in millimetres."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from boardgen.diagnostics.errors import format_list
from boardgen.model.font_face import FontStack
from boardgen.typography.fonts.fallback import build_fallback_chain
from boardgen.typography.fonts.shaping import (
    UNDETERMINED_LANGUAGE,
    GlyphRun,
    find_missing_characters,
    find_orphan_marks,
    shape_line,
    split_graphemes,
)

CAP_HEIGHT = 0.698
SOFT_HYPHEN = "\u00ad"
# Any text in a kit may need the designer's fonts, so they are a context variable and not a parameter.
_CUSTOM_FONTS: ContextVar[FontStack] = ContextVar("fonts", default=())
_LANGUAGE: ContextVar[str] = ContextVar("language", default=UNDETERMINED_LANGUAGE)


@contextmanager
def use_fonts(faces: FontStack) -> Iterator[None]:
    """Use `faces` as fallback fonts for the characters that the bundled fonts lack."""
    with _CUSTOM_FONTS.set(faces):
        yield


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Measure and shape text with the fonts' localized forms for the BCP 47 tag `language`."""
    with _LANGUAGE.set(language):
        yield


def get_custom_fonts() -> FontStack:
    return _CUSTOM_FONTS.get()


@lru_cache(100_000)
def _shape_and_measure(
    text: str, bold: bool, italic: bool, preferred_faces: FontStack, fallback_faces: FontStack, language: str
) -> tuple[tuple[GlyphRun, ...], float]:
    runs = shape_line(text, build_fallback_chain(bold, italic, preferred_faces, fallback_faces), language)
    return runs, sum([run.width for run in runs])


def shape_text(text: str, bold: bool, italic: bool = False, faces: FontStack = ()) -> tuple[GlyphRun, ...]:
    """Return the runs of `text` from left to right. `faces` are tried before the bundled fonts."""
    return _shape_and_measure(text, bold, italic, faces, _CUSTOM_FONTS.get(), _LANGUAGE.get())[0]


def measure_text_width(
    text: str, size: float, bold: bool = False, italic: bool = False, faces: FontStack = ()
) -> float:
    return _shape_and_measure(text, bold, italic, faces, _CUSTOM_FONTS.get(), _LANGUAGE.get())[1] * size


def fit_font_size(text: str, size: float, width: float, bold: bool = False) -> float:
    """Return the largest font size, up to `size`, at which `text` fits in `width`."""
    return min(size, width / max(measure_text_width(text, 1, bold), 1e-9))


def truncate_text(text: str, size: float, width: float, bold: bool = False) -> str:
    """Return `text`, truncated with an ellipsis if it is wider than `width`."""
    while len(text) > 1 and measure_text_width(text, size, bold) > width + 1e-6:
        text = "".join(split_graphemes(text.removesuffix("…"))[:-1]).rstrip() + "…"
    return text


def _find_unsupported_characters(text: str) -> str:
    control_chars = [char for char in dict.fromkeys(text) if unicodedata.category(char) == "Cc"]
    fallback_chain = build_fallback_chain(False, False, (), _CUSTOM_FONTS.get())
    unsupported_chars = dict.fromkeys([*control_chars, *find_missing_characters(text, fallback_chain)])
    return "".join(char for char in unsupported_chars if not char.isspace())


def find_unprintable_characters(text: str) -> str:
    """Return the characters of `text` that would print as a missing-glyph box or on a dotted circle."""
    if text.isascii() and text.isprintable():
        return ""
    return _find_unsupported_characters(text) or find_orphan_marks(
        text, build_fallback_chain(False, False, _CUSTOM_FONTS.get(), ())
    )


def format_unprintable_error(unprintable_chars: str) -> str:
    char_list = format_list([f"{char!r} (U+{ord(char):04X})" for char in dict.fromkeys(unprintable_chars)], 4)
    if not _find_unsupported_characters(unprintable_chars):
        return f"cannot print {char_list} there, since that mark has no letter to stand on; retype the word"
    coverage_note = "the bundled fonts cover Latin, Greek, Cyrillic, Hebrew, Arabic and emoji"
    if _CUSTOM_FONTS.get():
        return f"cannot print {char_list}; {coverage_note}, and no `font:` has it with the rules of its script"
    return f"cannot print {char_list}; {coverage_note}, and `font:` adds others"
