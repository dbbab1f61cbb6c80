"""Matches the pile names that automa keys refer to."""

import re

from boardgen.diagnostics.errors import format_list
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import YamlNode


def normalize_text(text: str) -> str:
    return " ".join(re.sub("[*_]", "", text).replace("’", "'").casefold().split())


def read_pile_name(reader: SpecReader, value: YamlNode, pile_names: list[str]) -> str:
    """Return the name in `pile_names` that `value` refers to, or an empty string if there is none."""
    requested_name = reader.read_text(value, "a pile's name") or ""
    pile = next((name for name in pile_names if normalize_text(name) == normalize_text(requested_name)), "")
    if not pile:
        hint = reader.suggest_fix(requested_name, pile_names, f"the piles are {format_list(pile_names)}")
        reader.add_error(value.location, f"no pile '{requested_name}'; {hint}")
    return pile
