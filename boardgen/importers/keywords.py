"""Parses keywords in labels and attributes: roles, features and passages (an edge's kind and lock)."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from boardgen.importers.label_text import normalize_whitespace, split_lines
from boardgen.importers.quantities import parse_quantity
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, EdgeKind

FLAG_FEATURES = ("hide", "noisy")  # the boolean features
FEATURE_KEYS = ("item", *FLAG_FEATURES)
EDGE_DATA_KEYS = ("kind", "locked", "one_way", "oneway")

_ROLE_BY_KEYWORD = dict.fromkeys(
    ("start", "starthere", "playerstart", "playerspawn", "begin", "entrance", "entry"), "start"
)
_ROLE_BY_KEYWORD |= dict.fromkeys(("goal", "objective", "target", "finish", "end"), "goal")
_FLAG_BY_KEYWORD = {"hide": "hide", "hiding place": "hide", "noisy": "noisy"}
_EDGE_KIND_BY_KEYWORD: dict[str, EdgeKind] = {kind: kind for kind in PASSABILITY_BY_KIND if kind != "open"}
_TRUE_VALUES = ("true", "yes", "y", "1", "1.0", "x")
_MISSING_VALUES = ("", "-", "none", "null", "na", "nan")
_EMPTY_VALUES = ("false", *_MISSING_VALUES)
_FALSE_VALUES = ("no", "n", "0", "0.0", *_EMPTY_VALUES)
_OUTDOOR_KEYWORDS = ("outdoor", "outdoors", "outside")

_KIND_PATTERN = "|".join(_EDGE_KIND_BY_KEYWORD)
_PASSAGE_KEYWORD = re.compile(rf"\b({_KIND_PATTERN}|locked)\b", re.IGNORECASE)
_LOCK = re.compile(
    rf"\blocked(?: (?:{_KIND_PATTERN}))? ?(?:[:=] ?(?P<after>[^,;()]+)|\((?P<within>[^()]+)\))", re.IGNORECASE
)
_VENT_SYNONYMS = re.compile(r"\b(?:air ?(?:vent|duct)|duct)\b", re.IGNORECASE)
_STRAY_PUNCTUATION = re.compile(r"\([ ,;]*\)|(?<!\S)[-–/](?!\S)")
_PARENTHESES = re.compile(r" ?\(([^()]*)\)")
_NAMED_ITEM = re.compile(r"item(?: ?[:=] ?(.*))?", re.IGNORECASE)
# `Vault (needs key)` is a comment, and does not put a key on the node.
_NAMED_KEY = re.compile(r"(?!(?:no|needs?|requires?|uses?|with|without|by|locked) )\w+ key", re.IGNORECASE)


class Passage(NamedTuple):
    """The kind and the lock of an edge."""

    kind: EdgeKind = "open"
    lock: str | None = None  # the required item's name, "" for a bare `locked`, or None if unlocked


class Feature(NamedTuple):
    key: str  # one of FEATURE_KEYS
    item: str = ""


def parse_boolean(text: str) -> bool | None:
    """Return the boolean value of `text`, or None if it is not a recognized spelling."""
    keyword = normalize_whitespace(text).casefold()
    if keyword in _TRUE_VALUES:
        return True
    return False if keyword in _FALSE_VALUES else None


def parse_one_way(data: Mapping[str, str]) -> bool | None:
    """Return the value of `one_way` in an edge's `data`, or None if it has none.

    The key's punctuation is ignored, since igraph and Gephi remove some of it on export.
    """
    for key, value in data.items():
        if (
            re.sub(r"[\W_]", "", key.casefold()) == "oneway"
            and normalize_whitespace(value).casefold() not in _MISSING_VALUES
        ):
            return parse_boolean(value)
    return None


def is_empty_value(text: str) -> bool:
    return normalize_whitespace(text).casefold() in _EMPTY_VALUES


def normalize_keyword(text: str) -> str:
    """Return only the letters of `text`, casefolded: `Start here!` becomes `starthere`."""
    return re.sub(r"[\W\d_]", "", normalize_whitespace(text).casefold())


def find_role(keywords: list[str]) -> str:
    """Return the role that `keywords` name, or "". Only `keywords[0]`, the explicit role, can be `spawn`."""
    if keywords[0] in ("spawn", "exit"):
        return keywords[0]
    for keyword in keywords:
        if keyword in _ROLE_BY_KEYWORD:
            return _ROLE_BY_KEYWORD[keyword]
    # Exit has the lowest priority, since a map needs a start and a goal: `Exit (goal)` is a goal.
    return "exit" if "exit" in keywords else ""


def parse_passage(label: str) -> tuple[Passage | None, str]:
    """Return the passage in an edge's `label`, and the remaining text, which may be a length.

    If `label` has any other word, as in `no door here`, return None and the unchanged label.
    """
    text, item = _split_lock_item(_VENT_SYNONYMS.sub("vent", normalize_whitespace(label)))
    keywords = {keyword.casefold() for keyword in _PASSAGE_KEYWORD.findall(text)}
    kinds = [kind for keyword, kind in _EDGE_KIND_BY_KEYWORD.items() if keyword in keywords]
    if not keywords or len(kinds) > 1:
        return None, label
    remainder = _STRAY_PUNCTUATION.sub("", _PASSAGE_KEYWORD.sub("", text)).strip(" ,;:=")
    if remainder and not _is_plain_number(remainder):
        return None, label
    kind = kinds[0] if kinds else "open"
    lock = item if "locked" in keywords else None
    return Passage(kind, lock), remainder


def has_length(label: str) -> bool:
    _, remainder = parse_passage(label)
    return parse_quantity(remainder) is not None


def _is_plain_number(text: str) -> bool:
    """Return whether `text` is a number with no parenthesized comment, unlike `2 (not locked)`."""
    number = parse_quantity(text)
    return number is not None and not number.unit.startswith("(")


def _split_lock_item(text: str) -> tuple[str, str]:
    """Return `text` without the item name in its lock clause, and that item name."""
    lock_match = _LOCK.search(text)
    if not lock_match:
        return text, ""
    group = "after" if lock_match["after"] else "within"
    item = lock_match[group].strip()
    if parse_quantity(item) or item.casefold() in _EDGE_KIND_BY_KEYWORD:
        return text, ""
    return text[: lock_match.start(group)] + text[lock_match.end(group) :], item


def parse_feature(text: str) -> Feature | None:
    """Return the feature that all of `text` names, or None."""
    text = normalize_whitespace(text)
    if flag := _FLAG_BY_KEYWORD.get(text.casefold()):
        return Feature(flag)
    if item_match := _NAMED_ITEM.fullmatch(text):
        return Feature("item", item_match[1] or "")
    return Feature("item", text) if text.casefold() in ("key", "keycard", "key card") else None


def _parse_parenthesized_feature(text: str) -> Feature | None:
    """Like `parse_feature`, but accept `brass key` too. Outside parentheses, Long Key is a node name."""
    return Feature("item", text) if _NAMED_KEY.fullmatch(text) else parse_feature(text)


def _extract_parenthesized(label: str, predicate: Callable[[str], object]) -> tuple[list[str], str]:
    """Return the parenthesized parts of `label` that satisfy `predicate`, and `label` without them."""
    extracted_parts: list[str] = []

    def remove_matching(match: re.Match[str]) -> str:
        parts = [part.strip() for part in re.split("[,;]", match[1])]
        matching_parts = [part for part in parts if predicate(part)]
        if not matching_parts:
            return match[0]
        extracted_parts.extend(matching_parts)
        other_parts = [part for part in parts if part and part not in matching_parts]
        return f" ({', '.join(other_parts)})" if other_parts else ""

    remainder = _PARENTHESES.sub(remove_matching, normalize_whitespace(label))
    return extracted_parts, remainder.strip() if extracted_parts else label


def extract_features(label: str) -> tuple[list[Feature], str]:
    """Return the features in the parentheses of `label`, and `label` without them."""
    parts, remainder = _extract_parenthesized(label, _parse_parenthesized_feature)
    return list(filter(None, map(_parse_parenthesized_feature, parts))), remainder


def extract_outdoor(label: str) -> tuple[bool, str]:
    """Return whether `label` contains `(outdoor)`, and `label` without that keyword."""
    parts, remainder = _extract_parenthesized(label, lambda part: part.casefold() in _OUTDOOR_KEYWORDS)
    return bool(parts), normalize_whitespace(remainder)


def remove_outdoor(label: str) -> str:
    """Return `label` without `(outdoor)`, keeping its line breaks."""
    return "\n".join(remainder for _, remainder in map(extract_outdoor, split_lines(label)))


def remove_role(label: str) -> str:
    """Return `label` without its parenthesized role: `Vault (goal)` becomes `Vault`."""
    _, remainder = _extract_parenthesized(label, lambda part: find_role([normalize_keyword(part)]))
    return remainder
