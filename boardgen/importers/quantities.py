"""Parses the number and the unit in a label."""

import re
import unicodedata
from typing import NamedTuple

from boardgen.importers.label_text import normalize_whitespace

_UNITS = r"[mck]?m|ft|yd|mi|min|s|h|(?:met(?:er|re)|mile|yard|step|pace|space|move|turn|minute|unit)s?|feet"
_QUANTITY = re.compile(
    r"(?:(?:length|len|distance|dist|cost|weight|[dlw]) ?[=:] ?|length )?[(\[]?\+?"
    rf"([0-9]{{1,12}}(?:[.,][0-9]*)?(?:e[+-]?[0-9]{{1,2}})?|\.[0-9]+) ?({_UNITS}|\([^\d()]+\))?\.?[)\]]?",
    re.IGNORECASE,
)
_AMBIGUOUS_COMMA = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


class Quantity(NamedTuple):
    value: float
    unit: str
    text: str


def parse_quantity(text: str) -> Quantity | None:
    """Parse `text` as one number with an optional unit. Return None for the ambiguous form 1,250."""
    text = unicodedata.normalize("NFKC", normalize_whitespace(text))
    match = _QUANTITY.fullmatch(text)
    if not match or _AMBIGUOUS_COMMA.fullmatch(match[1]):
        return None
    return Quantity(float(match[1].replace(",", ".")), match[2] or "", text)
