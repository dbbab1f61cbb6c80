"""Natural sorting, abbreviation and case-collision detection for node names."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from string import ascii_uppercase

MAX_CODE_LENGTH = 4
# Offensive words that ordinary names, such as Japan, would be abbreviated to.
_BLOCKED_CODES = {
    "abo",
    "ass",
    "cum",
    "fag",
    "fuk",
    "jap",
    "kkk",
    "ngr",
    "nig",
    "nip",
    "pak",
    "sex",
    "tit",
    "wog",
    "wop",
    "yid",
}


def get_natural_sort_key(name: str) -> tuple[list[tuple[int, int, str]], str]:
    """Return a key that sorts numbers by value and before letters: 2, 10, A, b, C."""
    parts = re.findall(r"\d+|\D+", name.casefold())
    return [(0, int(part), "") if part.isdecimal() else (1, 0, part) for part in parts], name


def _iter_abbreviations(name: str, counters: dict[str, Iterator[int]]) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]+|\d+", re.sub("['’]", "", name)) or [name]
    first_word = words[0]
    if len(words) > 1:
        initials = "".join(word if word.isdecimal() else word[0].upper() for word in words)
        if len(initials) <= MAX_CODE_LENGTH:
            yield initials
        yield first_word[:2] + words[-1][0].upper()
        yield first_word[0].upper() + words[-1][:2]
    yield first_word[:3]
    yield first_word[0] + re.sub("[aeiou]", "", first_word[1:])[:2]
    for letter in "".join(words)[3:]:
        yield first_word[:2] + letter
    for number in counters.setdefault(first_word[:2], count(1)):  # resumes after the used numbers
        letter_count = max(0, min(2, MAX_CODE_LENGTH - len(str(number))))
        yield first_word[:letter_count] + str(number)


def assign_short_codes(names: Sequence[str]) -> dict[str, str]:
    """Return a short code for each of `names`. The codes are unique, ignoring case."""
    used_codes = _BLOCKED_CODES | {name.casefold() for name in names if len(name) <= MAX_CODE_LENGTH}
    code_by_name = {}
    counters: dict[str, Iterator[int]] = {}
    for name in names:
        if len(name) <= MAX_CODE_LENGTH:
            code_by_name[name] = name
        else:
            code_by_name[name] = next(
                code for code in _iter_abbreviations(name, counters) if code.casefold() not in used_codes
            )
            used_codes.add(code_by_name[name].casefold())
    return code_by_name


def find_case_collisions(names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the pairs of `names` that differ only in case, with the earlier name first."""
    first_spellings: dict[str, str] = {}
    collisions = []
    for name in names:
        first_spelling = first_spellings.setdefault(name.casefold(), name)
        if first_spelling != name:
            collisions.append((first_spelling, name))
    return collisions


def assign_initials(
    names: Iterable[str], used_letters: Iterable[str] = (), avoided_letters: Collection[str] = ()
) -> dict[str, str]:
    """Assign each name its first letter not in `used_letters`, preferably not in `avoided_letters`."""
    excluded_letters = {*used_letters, "I", "O"}  # I and O resemble 1 and 0
    letter_by_name: dict[str, str] = {}
    for name in dict.fromkeys(names):
        candidates = [*(word[0] for word in name.split()), *name, *ascii_uppercase]
        capitals = (candidate.upper()[0] for candidate in candidates if candidate.isalpha())
        available_letters = [
            letter for letter in capitals if letter not in {*excluded_letters, *letter_by_name.values()}
        ]
        letter_by_name[name] = min(available_letters, key=avoided_letters.__contains__)
    return letter_by_name
