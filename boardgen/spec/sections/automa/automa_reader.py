"""Reads the spec's `automa:` section, and assigns its cards to piles."""

import re

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.model.automa import DEFAULT_PILE_NAME
from boardgen.model.custom_content import (
    QUEUE,
    TRIGGERS,
    Automa,
    CustomCard,
    CustomDeck,
    DeckStyle,
    QueueSettings,
    TriggerSettings,
)
from boardgen.model.value_types import SentencesType
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section, read_section_or_shorthand, read_value
from boardgen.spec.schema.reader import SpecReader, describe_value
from boardgen.spec.sections.automa.horde import read_horde, validate_list_name
from boardgen.spec.sections.automa.pile_names import normalize_text, read_pile_name
from boardgen.spec.sections.cards.card_list import CardList, read_cards
from boardgen.spec.sections.cards.slot_binding import TemplateContext
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode
from boardgen.tables.table_reader import Row

_NO_PILE = "none"
# Each condition is (column indexes, keywords), and holds if any keyword is in any of the columns. The rule `rest` has
# no conditions.
type PileRule = list[tuple[list[int], list[str]]]


def read_automa(reader: SpecReader, value: YamlNode, context: TemplateContext) -> Automa:
    fields = read_section(reader, keys.AUTOMA, value)
    if "cards" not in fields:
        reader.add_error(value.location, "the automa has no cards; add `cards: horde.csv`, or a list")
    card_list = read_cards(reader, fields, context) if "cards" in fields else None
    pile_entries = reader.read_entries(fields.get("piles"), "piles", "Main: rest")
    reader.enforce_limit(value.location, len(pile_entries), limits.PILES, "piles")
    pile_entries = pile_entries or [(DEFAULT_PILE_NAME, value.location, ScalarNode(value.location, "rest", False))]
    pile_names = [name for name, _, _ in pile_entries]
    error_count = len(reader.problems)
    rule_by_pile = _read_pile_rules(reader, pile_entries, card_list)
    cards_by_pile = (
        _assign_cards_to_piles(reader, card_list, rule_by_pile)
        if card_list and len(reader.problems) == error_count
        else {}
    )
    style = card_list.style if card_list else DeckStyle()
    horde = read_horde(reader, fields, pile_names)
    priorities = {}
    for name, location, items in reader.read_entries(fields.get("priorities"), "priorities", "Move: [A door]"):
        validate_list_name(reader, horde, name, location)
        priorities[name] = read_value(reader, SentencesType(), items, f"the {name} list")
    return Automa(
        piles=tuple(
            CustomDeck(name, style_index, tuple(cards_by_pile.get(name, ())), style)
            for style_index, name in enumerate(pile_names)
        ),
        excluded_cards=tuple(cards_by_pile.get(None, ())),
        queue=_read_queue(reader, fields["queue"], pile_names) if "queue" in fields else None,
        triggers=_read_triggers(reader, fields["triggers"], pile_names) if "triggers" in fields else None,
        priorities=priorities,
        horde=horde,
        **read_attributes(reader, keys.AUTOMA_OWN_KEYS, fields),
    )


def _matches_keyword(keyword: str, cell_text: str) -> bool:
    """Return whether `cell_text` contains `keyword`. `=x` requires equality, and 1 does not match 10."""
    if keyword.startswith("="):
        return cell_text == keyword[1:].strip()
    pattern = re.escape(keyword)
    if keyword[0].isdigit():
        pattern = r"(?<![\d.,])" + pattern
    if keyword[-1].isdigit():
        pattern += r"(?!\d|[.,]\d*[1-9])"
    return bool(re.search(pattern, cell_text))


def _read_pile_rules(
    reader: SpecReader, entries: list[tuple[str, SourceLocation, YamlNode]], card_list: CardList | None
) -> dict[str, PileRule]:
    rule_by_pile: dict[str, PileRule] = {}
    for name, location, body in entries:
        if normalize_text(name) in (_NO_PILE, *map(normalize_text, rule_by_pile)):
            reader.add_error(location, f"'{name}' would be ambiguous in a `pile` column; rename the pile")
        rule: PileRule = []
        if isinstance(body, ScalarNode) and body.text.strip().lower() == "rest":
            if [] in rule_by_pile.values():
                reader.add_error(body.location, "only one pile can take the `rest`; give this one a rule")
        elif isinstance(body, MappingNode) and body.pairs:
            for column, column_location, keywords_value in reader.read_entries(body, f"pile '{name}'", ""):
                keywords = [
                    normalize_text(reader.read_text(item, "a pile's word") or "")
                    for item in reader.read_one_or_many(keywords_value)
                ]
                if not keywords or not all(keywords):
                    reader.add_error(column_location, f"pile '{name}' must say what '{column}' contains")
                rule.append(
                    (card_list.columns.find_columns(reader, column, column_location) if card_list else [], keywords)
                )
        else:
            reader.add_error(
                body.location, f"a pile is `rest`, or a rule like {{timing: dawn}}, not {describe_value(body)}"
            )
            rule = [([], [])]
        rule_by_pile[name] = rule
    return rule_by_pile


def _matches_rule(rule: PileRule, row: Row) -> bool:
    for column_indexes, keywords in rule:
        texts = [
            normalize_text(text) for index in column_indexes for text in (row[index].text, row[index].display_text)
        ]
        if not any(_matches_keyword(keyword, text) for text in texts for keyword in keywords):
            return False
    return True


def _assign_cards_to_piles(
    reader: SpecReader, card_list: CardList, rule_by_pile: dict[str, PileRule]
) -> dict[str | None, list[CustomCard]]:
    """Return the cards of each pile. The key None holds the cards that are not used in the game."""
    cards_by_pile: dict[str | None, list[CustomCard]] = {}
    piles_by_normalized_name = {normalize_text(name): name for name in rule_by_pile}
    piles_by_priority = sorted(rule_by_pile, key=lambda name: not rule_by_pile[name])
    for card, row in card_list.cards:
        if pile_cell := card_list.columns.find_cell(row, "pile"):
            pile = piles_by_normalized_name.get(normalize_text(pile_cell[0].text))
            if pile is None and normalize_text(pile_cell[0].text) != _NO_PILE:
                hint = reader.suggest_fix(
                    pile_cell[0].text, rule_by_pile, f"use {format_list([*rule_by_pile, _NO_PILE], 20, 'or')}"
                )
                reader.add_error(pile_cell[0].location, f"card '{card.name}': no pile '{pile_cell[0].text}'; {hint}")
        else:
            pile = next((name for name in piles_by_priority if _matches_rule(rule_by_pile[name], row)), None)
            if pile is None and card.count:
                hint = "add a rule or a `rest` pile, or set its `pile` column"
                reader.add_error(card.location, f"no pile takes card '{card.name}'; {hint}")
        if card.count:
            cards_by_pile.setdefault(pile, []).append(card)
    return cards_by_pile


def _read_source_pile(
    reader: SpecReader, fields: dict[str, YamlNode], location: SourceLocation, pile_names: list[str]
) -> str:
    if "from" not in fields:
        reader.add_error(location, f"say which pile the cards come from, like `from: {pile_names[-1]}`")
        return pile_names[0]
    return read_pile_name(reader, fields["from"], pile_names) or pile_names[0]


def _read_queue(reader: SpecReader, value: YamlNode, pile_names: list[str]) -> QueueSettings:
    fields = read_section_or_shorthand(reader, QUEUE, value)
    pile = _read_source_pile(reader, fields, value.location, pile_names)
    return QueueSettings(pile, **read_attributes(reader, QUEUE, fields, "from"))


def _read_triggers(reader: SpecReader, value: YamlNode, pile_names: list[str]) -> TriggerSettings:
    fields = read_section(reader, TRIGGERS, value)
    if "when" not in fields:
        reader.add_error(value.location, "the triggers have no moments; add `when: [A fight starts]`")
    pile = _read_source_pile(reader, fields, value.location, pile_names)
    events = read_value(reader, SentencesType(), fields.get("when"), "when") or ()
    return TriggerSettings(pile, events=events, **read_attributes(reader, TRIGGERS, fields, "from"))
