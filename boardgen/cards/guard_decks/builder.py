"""Builds the guard decks and reference cards of a game."""

from boardgen.cards.guard_decks.conditional_decks import build_pursuit_deck, build_search_deck
from boardgen.cards.guard_decks.patrol_deck import build_patrol_deck
from boardgen.model.game import Game
from boardgen.model.guard_cards import (
    ARROWS_REFERENCE,
    CARDS_REFERENCE,
    HEX_MOVES_REFERENCE,
    HEX_STATES_REFERENCE,
    Decks,
    ReferenceCard,
)


def build_guard_decks(game: Game) -> Decks:
    """Return the guard decks of `game` by key. A deck that can never be drawn from is empty."""
    if not game.map.patrols:
        return {}
    if not game.mission.has_card_mode:
        return {"patrol": (), "pursuit": (), "search": (), "reference": _build_reference_cards(game)}
    return {
        "patrol": build_patrol_deck(game),
        "pursuit": build_pursuit_deck(game.mission),
        "search": build_search_deck(game.mission),
        "reference": _build_reference_cards(game),
    }


def _build_reference_cards(game: Game) -> tuple[ReferenceCard, ...]:
    arrow_names = [ARROWS_REFERENCE] if game.mission.has_arrow_mode else []
    if not game.mission.has_card_mode:
        names = arrow_names
    elif game.map.hex_map:
        names = [HEX_MOVES_REFERENCE, HEX_STATES_REFERENCE, *arrow_names]
    else:
        names = [*arrow_names, CARDS_REFERENCE]
    return tuple(ReferenceCard(f"REF{number}", name) for number, name in enumerate(names, 1))
