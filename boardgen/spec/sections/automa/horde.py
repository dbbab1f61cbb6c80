"""Reads the horde keys of `automa:`. areas.py validates them against the map."""

from typing import get_args

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.model.automa import HUNGER, Horde, HungerSettings, MoveCriterion, SpawnCriterion, Zone
from boardgen.spec.schema.key_reader import read_attributes, read_key, read_section_or_shorthand
from boardgen.spec.schema.keys import HORDE
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.automa.pile_names import normalize_text, read_pile_name
from boardgen.spec.yaml.parser import ScalarNode, YamlNode

_BOOLEAN_KEYWORDS = {"true": True, "yes": True, "false": False, "no": False}
_BUILT_IN_LIST_NAMES = ("hunger", "move", "spawn", "items")  # each is printed as a priority list


def read_horde(reader: SpecReader, fields: dict[str, YamlNode], pile_names: list[str]) -> Horde:
    horde = Horde(
        hunger=_read_hunger(reader, fields["hunger"]) if "hunger" in fields else None,
        center_zone=_read_zone(reader, fields.get("centre"), "the central zone"),
        move=_read_criteria(reader, fields.get("move"), "move", get_args(MoveCriterion)),
        move_pile=read_pile_name(reader, fields["move_pile"], pile_names) if "move_pile" in fields else "",
        spawn=_read_criteria(reader, fields.get("spawn"), "spawn", get_args(SpawnCriterion)),
        extra_draw_pile=read_pile_name(reader, fields["extra_draws"], pile_names) if "extra_draws" in fields else "",
        shares_discards=read_key(reader, HORDE, fields, "discards") == "shared",
        overriding_rule=_read_overriding_rule(reader, fields.get("overriding_rule")),
        arbiter_formula=_read_arbiter_formula(reader, fields.get("arbiter")),
        **read_attributes(reader, HORDE, fields, "move_pile", "extra_draws", "discards", "arbiter"),
    )
    if "hunger" in horde.spawn and not horde.hunger:
        message = "the spawn rank `hunger` needs a range; add `hunger: 2`, or list the ranks without it"
        reader.add_error(horde.spawn["hunger"], message)
    if "hero" in horde.move and "centre" not in fields:
        message = "the move rank `hero` needs a central zone; name its rooms, like `centre: [Square]`"
        reader.add_error(horde.move["hero"], message)
    if "die" in list(horde.spawn)[:-1]:
        reader.add_error(horde.spawn["die"], "`die` leaves no tie for the ranks after it; put it last")
    return horde


def validate_list_name(reader: SpecReader, horde: Horde, name: str, location: SourceLocation) -> None:
    """Report a priority list whose `name` duplicates a built-in list, which would be ambiguous."""
    key = normalize_text(name)
    if key in _BUILT_IN_LIST_NAMES and getattr(horde, key):
        reader.add_error(location, f"`{key}` already prints a list named '{name}'; rename this one")


def _parse_boolean(value: YamlNode) -> bool | None:
    return _BOOLEAN_KEYWORDS.get(value.text.strip().lower()) if isinstance(value, ScalarNode) else None


def _read_hunger(reader: SpecReader, value: YamlNode) -> HungerSettings:
    fields = read_section_or_shorthand(reader, HUNGER, value)
    if "range" not in fields:
        reader.add_error(value.location, "hunger has no range; give it in steps, like `range: 2`")
    zone = _read_zone(reader, fields.get("unlimited"), "the zone of unlimited hunger")
    return HungerSettings(unlimited_zone=zone, **read_attributes(reader, HUNGER, fields))


def _read_zone(reader: SpecReader, value: YamlNode | None, description: str) -> Zone:
    items = reader.read_one_or_many(value)
    if value and not items:
        reader.add_error(value.location, f"{description} has no rooms; list them like [Square], or remove it")
    return {name: item.location for item in items if (name := reader.read_name(item, f"a room of {description}"))}


def _read_criteria[Word: str](
    reader: SpecReader, value: YamlNode | None, key: str, criterion_names: tuple[Word, ...]
) -> dict[Word, SourceLocation]:
    if value is None or _parse_boolean(value) is False:
        return {}
    if _parse_boolean(value):
        return dict.fromkeys(criterion_names, value.location)
    items = reader.read_one_or_many(value)
    if not items:
        reader.add_error(
            value.location,
            f"`{key}` has no ranks; write `true`, or list some of {format_list(list(criterion_names), 9)}",
        )
    location_by_criterion: dict[Word, SourceLocation] = {}
    for item in items:
        criterion = reader.read_choice(item, f"a rank of `{key}`", criterion_names)
        if criterion in location_by_criterion:
            reader.add_error(item.location, f"`{key}` has the rank `{criterion}` twice; keep one")
        elif criterion:
            location_by_criterion[criterion] = item.location
    return location_by_criterion


def _read_overriding_rule(reader: SpecReader, value: YamlNode | None) -> str | None:
    if value is None or _parse_boolean(value) is False:
        return None
    if _parse_boolean(value):
        return ""
    text = reader.read_text(value, "the overriding rule", limits.CARD_CHARS)
    if text == "":
        reader.add_error(value.location, "the overriding rule is empty; write `true`, or your own sentence")
    return text


def _read_arbiter_formula(reader: SpecReader, value: YamlNode | None) -> str:
    if value is None:
        return ""
    formula = reader.read_text(value, "the arbiter's score")
    if formula == "" or _parse_boolean(value) is not None:
        reader.add_error(value.location, "the arbiter needs the formula of a score, like `arbiter: items − wounds`")
    return formula or ""
