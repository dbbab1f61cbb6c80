"""Reads the custom components of a spec: `decks:`, `automa:`, `icons:`, `chapters:` and `tokens:`."""

import re

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.files.file_resolver import FileResolver
from boardgen.model.custom_content import CustomContent, CustomDeck
from boardgen.model.guard_cards import GUARD_DECKS
from boardgen.model.images import SourceImage
from boardgen.spec.schema import card_keys, keys
from boardgen.spec.schema.key_reader import read_section_or_shorthand, read_value
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.automa.automa_reader import read_automa
from boardgen.spec.sections.cards.card_list import read_cards, warn_unread_worksheets
from boardgen.spec.sections.cards.slot_binding import TemplateContext
from boardgen.spec.sections.fonts import CardFonts
from boardgen.spec.sections.images import read_validated_image
from boardgen.spec.yaml.parser import YamlNode

type MappingEntry = tuple[str, SourceLocation, YamlNode]


def read_custom_components(
    reader: SpecReader,
    top_fields: dict[str, YamlNode],
    deck_entries: list[MappingEntry],
    resolver: FileResolver,
    fonts: CardFonts,
    patrol_names: tuple[str, ...],
    has_guards: bool,
) -> CustomContent:
    """Read all custom components. `deck_entries` are the entries of `decks:`, without guard decks."""
    icons = _read_icons(reader, top_fields.get("icons"), resolver)
    context = TemplateContext(resolver, icons, patrol_names)
    automa = read_automa(reader, top_fields["automa"], context) if "automa" in top_fields else None
    piles = automa.piles if automa else ()
    decks: list[CustomDeck] = []
    reserved_names = ["reference"]
    if has_guards:
        reserved_names += GUARD_DECKS
    for pile in piles:
        if pile.name in reserved_names:
            message = f"boardgen makes a deck named '{pile.name}' itself; rename the pile"
            reader.add_error(top_fields["automa"].location, message)
    if deck_entries:
        reader.enforce_limit(deck_entries[-1][1], len(deck_entries), limits.CUSTOM_DECKS, "custom decks")
    for name, location, body in deck_entries:
        fields = read_section_or_shorthand(reader, card_keys.CUSTOM_DECK, body, f"the deck '{name}'")
        if name in (*reserved_names, *(pile.name for pile in piles)):
            reader.add_error(location, f"the kit already has a deck or pile named '{name}'; rename this one")
        if "cards" not in fields:
            hint = reader.suggest_fix(name, GUARD_DECKS, "add `cards: items.csv`")
            reader.add_error(location, f"the deck '{name}' has no cards; {hint}")
        elif card_list := read_cards(reader, fields, context):
            cards = tuple(card for card, _ in card_list.cards if card.count)
            if not cards and card_list.cards:
                reader.add_error(location, f"every count in the deck '{name}' is 0; raise one, or remove the deck")
            decks.append(CustomDeck(name, len(piles) + len(decks), cards, card_list.style))
    warn_unread_worksheets(reader)
    card_count = 0
    for deck in (*piles, *decks):
        for card in deck.cards:
            card_count += card.count
            reader.enforce_limit(card.location, card_count, limits.CARDS, "cards")
    token_entries = reader.read_entries(top_fields.get("tokens"), "tokens", "Wound: 10")
    for name, location, _ in token_entries:
        if len(name) > limits.TOKEN_CHARS:
            reader.add_error(
                location, f"'{name}' is too long for a token; the limit is {limits.TOKEN_CHARS} characters"
            )
    text_by_chapter = {}
    for title, _, text in reader.read_entries(top_fields.get("chapters"), "chapters", "Your turn: Move twice."):
        text_by_chapter[title] = read_value(reader, keys.CHAPTER, text, f"the chapter '{title}'") or ""
    token_counts = {}
    for name, _, count in token_entries:
        token_counts[name] = read_value(reader, keys.TOKEN_COUNT, count, f"the count of '{name}'") or 1
    all_fonts = tuple(dict.fromkeys((*fonts.body, *fonts.title, *reader.template_fonts)))
    return CustomContent(tuple(decks), automa, all_fonts, fonts.title, fonts.body, icons, text_by_chapter, token_counts)


def _read_icons(reader: SpecReader, value: YamlNode | None, resolver: FileResolver) -> dict[str, SourceImage]:
    icons = {}
    for name, location, item in reader.read_entries(value, "icons", "coin: coin.png"):
        if re.search("[{}]", name):
            reader.add_error(location, "name an icon without braces here; a card's text puts them round it")
        if image := read_validated_image(reader, item, resolver, f"the icon '{name}'"):
            icons[name.casefold()] = image
    return icons
