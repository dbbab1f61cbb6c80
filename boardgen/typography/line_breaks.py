"""Finds the line break opportunities of a text by UAX 14, with ICU.

The tailorings are for inline icons, game notation, Korean and Thai.
"""

import re
import unicodedata
from itertools import accumulate

ICON_PLACEHOLDER = "\ufffc"
_ICU_LOCALE = "und@lb=strict"  # strict: no line starts with a small kana or a prolonged sound mark
# ICU gets a Latin letter for each of these, so an icon stays with its number and a Korean word is whole.
# The pattern is compiled on first use, since its ranges take milliseconds and ASCII text does not need it.
_TREATED_AS_LETTER = f"[{ICON_PLACEHOLDER}\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff]"
_ICON_GROUP = re.compile(f"{ICON_PLACEHOLDER}{{3}}(?={ICON_PLACEHOLDER})")
# No break follows a match. UAX 14 keeps "+1/+1" whole, but not "+X/+X", a range, or a count of an emoji.
_NOTATION_PREFIX = re.compile(
    rf"[-–/+%](?=[-–−+±*?(\d{ICON_PLACEHOLDER}]|[A-Za-z](?![A-Za-zÀ-ɏḀ-ỿ]))"
    r"|\d(?=[\u2600-\u27bf\U0001f000-\U0001faff])"
)
_ASCII_RUN = re.compile("[!-~]+")
_URL_SYNTAX = re.compile(r"://|[A-Za-z\d][._@=\\][A-Za-z]")
_THAI_RUN = re.compile("[\u0e01-\u0e5b]+")
_THAI_SUFFIXES = "ๆฯ"


def find_line_breaks(text: str) -> list[int]:
    """Return the sorted indices of `text` at which a new line may start, followed by `len(text)`."""
    from icu4py.breakers import LineBreaker  # commands that measure no text do not load ICU

    tailored_text = text if text.isascii() else re.sub(_TREATED_AS_LETTER, "a", text)
    # LineBreaker.segments() counts UTF-16 code units, so the indices come from the substrings' lengths.
    breaks = set(accumulate(map(len, LineBreaker(tailored_text, _ICU_LOCALE))))
    breaks.difference_update(match.end() for match in _NOTATION_PREFIX.finditer(text))
    breaks.update(match.end() for match in _ICON_GROUP.finditer(text))
    for run in _THAI_RUN.finditer(text):
        breaks.difference_update(range(run.start() + 1, run.end()))
        breaks.update(run.start() + index for index in _find_thai_breaks(run[0]))
    return sorted(breaks)


def find_url_indexes(text: str) -> set[int]:
    """Return the indexes in `text` that are part of a URL, a file path or an email address."""
    if not _URL_SYNTAX.search(text):
        return set()
    urls = (run for run in _ASCII_RUN.finditer(text) if _URL_SYNTAX.search(run[0]))
    return {index for url in urls for index in range(*url.span())}


def _find_thai_breaks(text: str) -> list[int]:
    """Return the word boundaries inside `text`. ICU's Thai dictionary splits loanwords such as มอนสเตอร์."""
    from newmm_tokenizer.tokenizer import word_tokenize  # its dictionary takes a second to load

    boundaries = accumulate(map(len, word_tokenize(text)[:-1]))
    return [
        index
        for index in boundaries
        if text[index] not in _THAI_SUFFIXES and unicodedata.category(text[index])[0] not in "MP"
    ]
