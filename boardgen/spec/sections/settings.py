"""Reads the spec's `rules:` and `print:` sections, and the guard decks under `decks:`."""

from dataclasses import replace
from typing import cast

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model.declarations import Section
from boardgen.model.guard_cards import get_min_patrol_deck_size
from boardgen.model.mission import CARD_RANGE, DeckSettings, RuleSettings
from boardgen.model.print_settings import BACK_OFFSET, PrintSettings
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_key, read_section, read_value
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.yaml.parser import YamlNode


def read_rule_settings(reader: SpecReader, value: YamlNode | None, is_hex_board: bool) -> RuleSettings:
    section, defaults = (keys.HEX_RULES, RuleSettings(vision=4)) if is_hex_board else (keys.RULES, RuleSettings())
    return replace(defaults, **read_attributes(reader, section, read_section(reader, section, value)))


def read_print_settings(reader: SpecReader, value: YamlNode | None) -> PrintSettings:
    fields = read_section(reader, keys.PRINT, value)
    back_offset = _read_back_offset(reader, fields.get("back_offset"))
    return PrintSettings(back_offset=back_offset, **read_attributes(reader, keys.PRINT, fields))


def _read_back_offset(reader: SpecReader, value: YamlNode | None) -> tuple[float, float]:
    items = reader.read_list(value, "back_offset", "[1.5, -0.5]")
    if value and items and len(items) != 2:
        reader.add_error(value.location, "back_offset must be two lengths, like [1.5, -0.5]")
    offsets = [read_value(reader, BACK_OFFSET, item, "back_offset") for item in items]
    if len(offsets) != 2 or offsets[0] is None or offsets[1] is None:
        return 0, 0
    return offsets[0], offsets[1]


def read_guard_decks(
    reader: SpecReader, entries: list[tuple[str, SourceLocation, YamlNode]], patrol_count: int
) -> dict[str, DeckSettings]:
    settings_by_deck = {}
    for deck_name, _, body in entries:
        section = keys.GUARD_DECK_SECTIONS[deck_name]
        fields = read_section(reader, section, body, f"the {deck_name} deck")
        attributes = read_attributes(reader, section, fields)
        size = attributes.get("size")
        set_size = get_min_patrol_deck_size(max(1, patrol_count))
        if deck_name == "patrol" and patrol_count and size and size % set_size:
            reader.add_error(
                fields["size"].location,
                f"a fair Patrol deck for this map is a multiple of {set_size} cards; try {size + -size % set_size}",
            )
        items = reader.read_list(fields.get("ranges"), "ranges", "[0, 1]")
        ranges = [read_value(reader, CARD_RANGE, item, "a range") for item in items]
        settings_by_deck[deck_name] = DeckSettings(
            location=fields.get("ranges", body).location,
            ranges=tuple(distance for distance in ranges if distance is not None),
            weights=_read_weights(reader, section, fields["weights"]) if "weights" in fields else (),
            **attributes,
        )
    return settings_by_deck


def _read_weights(reader: SpecReader, deck_section: Section, value: YamlNode) -> tuple[tuple[str, int], ...]:
    section = cast(Section, deck_section.get_key("weights").value_type)
    fields = read_section(reader, section, value, "weights")
    return tuple((action, read_key(reader, section, fields, action) or 1) for action in fields)
