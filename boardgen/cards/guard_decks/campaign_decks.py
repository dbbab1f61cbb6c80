"""Builds the guard decks that all missions of a campaign share."""

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.cards.guard_decks.conditional_decks import build_pursuit_deck, build_search_deck
from boardgen.cards.guard_decks.patrol_deck import SharedPatrolCard, build_patrol_cards
from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.map import Patrol
from boardgen.routing.sight import find_junction_patrols

_ARROWS_ONLY_HINT = "give the campaign `rules: {play: arrows}`"


def build_campaign_decks(campaign: Game) -> tuple[Decks, dict[str, Decks]]:
    """Return the decks to print, and for each mission its used decks and reference cards.

    Hex maps and node maps need different Pursuit and Search decks, so a campaign with both kinds
    prints two of each.
    """
    card_mode_games = [game for game in campaign.missions.values() if game.mission.has_card_mode]
    patrols_by_color = _collect_shared_patrols(card_mode_games, campaign)
    printed_decks: Decks = {"patrol": _build_shared_patrol_cards(patrols_by_color)} if patrols_by_color else {}
    for space_type in dict.fromkeys(game.map.space_type for game in card_mode_games):
        matching_missions = [game.mission for game in card_mode_games if game.map.space_type == space_type]
        printed_decks[get_campaign_deck_key("pursuit", space_type, card_mode_games)] = build_pursuit_deck(
            *matching_missions
        )
        printed_decks[get_campaign_deck_key("search", space_type, card_mode_games)] = build_search_deck(
            *matching_missions
        )
    decks_by_mission = {}
    for name, game in campaign.missions.items():
        decks = build_guard_decks(game)
        for deck_key in ("patrol", "pursuit", "search"):
            if decks.get(deck_key):
                decks[deck_key] = printed_decks[get_campaign_deck_key(deck_key, game.map.space_type, card_mode_games)]
        decks_by_mission[name] = decks
    return printed_decks, decks_by_mission


def _build_shared_patrol_cards(patrols_by_color: dict[str, Patrol]) -> tuple[SharedPatrolCard, ...]:
    return tuple(
        SharedPatrolCard(
            card.id, card.color_order, card.turn, tuple(patrols_by_color[name] for name in card.color_order)
        )
        for card in build_patrol_cards(list(patrols_by_color))
    )


def get_campaign_deck_key(deck_key: str, space_type: str, games: list[Game]) -> str:
    """Return `deck_key`, prefixed with "hex" for a hex-only deck if `games` also has node maps."""
    has_both_space_types = len({game.map.space_type for game in games}) > 1
    return f"hex {deck_key}" if has_both_space_types and space_type == "hex" and deck_key != "patrol" else deck_key


def _collect_shared_patrols(games: list[Game], campaign: Game) -> dict[str, Patrol]:
    patrols_by_color: dict[str, Patrol] = {}
    for game in games:
        junction_patrols = (
            {patrol.name: patrol for patrol in game.map.patrols} if game.arena else find_junction_patrols(game.mission)
        )
        for name, patrol in junction_patrols.items():
            existing_patrol = patrols_by_color.setdefault(name, patrol)
            if (existing_patrol.color, existing_patrol.symbol) != (patrol.color, patrol.symbol):
                raise make_spec_error(
                    patrol.location,
                    f"'{name}' has another ink or symbol in {existing_patrol.location.file}, and the missions "
                    f"share their Patrol cards; make the two alike, rename one, or {_ARROWS_ONLY_HINT}",
                )
    if len(patrols_by_color) > limits.COLORS:
        message = (
            f"the shared Patrol cards would list {len(patrols_by_color)} colours, over the limit of {limits.COLORS}"
        )
        raise make_spec_error(
            campaign.location, f"{message}; use the same names in more missions, or {_ARROWS_ONLY_HINT}"
        )
    return patrols_by_color
