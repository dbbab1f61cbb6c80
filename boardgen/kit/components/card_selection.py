"""Selects cards by name, for a reprint."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from boardgen.diagnostics.errors import Problem, SourceLocation, SpecError, format_list
from boardgen.kit.components.decks import DrawnCard, DrawnDeck
from boardgen.spec.schema.reader import find_closest_match


def _normalize_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _get_card_aliases(deck: DrawnDeck, card: DrawnCard) -> tuple[str, ...]:
    """Return the names that select `card`. Built-in decks also match their English names."""
    return deck.name, card.name, card.id, deck.name if deck.kind == "custom" else deck.kind.capitalize()


def select_cards(decks: list[DrawnDeck], names: Sequence[str], location: SourceLocation) -> list[DrawnDeck]:
    """Return `decks` reduced to the cards whose deck, name or id is in `names`."""
    known_names = [name for deck in decks for card in deck.cards for name in _get_card_aliases(deck, card)]
    unknown_names = [name for name in names if _normalize_name(name) not in map(_normalize_name, known_names)]
    if unknown_names:
        raise SpecError(
            Problem.from_location(location, _format_unknown_card_error(name, known_names, decks))
            for name in unknown_names
        )
    requested_names = set(map(_normalize_name, names))
    selected_decks = []
    for deck in decks:
        cards = [
            card
            for card in deck.cards
            if requested_names.intersection(map(_normalize_name, _get_card_aliases(deck, card)))
        ]
        if cards:
            selected_decks.append(replace(deck, cards=cards))
    return selected_decks


def _format_unknown_card_error(name: str, known_names: list[str], decks: list[DrawnDeck]) -> str:
    if suggestion := find_closest_match(name, known_names):
        hint = f"did you mean '{suggestion}'?"
    else:
        hint = f"the decks are {format_list([deck.name for deck in decks])}" if decks else "this kit has no cards"
    return f"no card or deck is named '{name}'; {hint}"
