"""Translated display names for colors, decks, node roles and output files."""

from boardgen.i18n.translation import N_, NP_, _, mark_translated, pgettext, translate_custom_text
from boardgen.model import guard_cards
from boardgen.model.game import Game

_COLOR_NAMES = (
    NP_("colour", "red"),
    NP_("colour", "green"),
    NP_("colour", "yellow"),
    NP_("colour", "blue"),
    NP_("colour", "purple"),
    NP_("colour", "orange"),
    NP_("colour", "cyan"),
    NP_("colour", "pink"),
    NP_("colour", "brown"),
    NP_("colour", "black"),
    NP_("colour", "lime"),
    NP_("colour", "grey"),
)
_DECK_NAMES = {"patrol": N_("Patrol"), "pursuit": N_("Pursuit"), "search": N_("Search"), "reference": N_("Reference")}
_REFERENCE_CARD_TITLES = {
    guard_cards.ARROWS_REFERENCE: N_("With arrows"),
    guard_cards.CARDS_REFERENCE: N_("With cards"),
    guard_cards.HEX_MOVES_REFERENCE: N_("Cone and moves"),
    guard_cards.HEX_STATES_REFERENCE: N_("Guard states"),
}
_FILE_TITLES = {
    "board": NP_("file", "board"),
    "mat": NP_("file", "mat"),
    "cards": NP_("file", "cards"),
    "tiles": NP_("file", "tiles"),
}
_ROLE_NAMES = {
    "start": NP_("badge", "START"),
    "goal": NP_("badge", "GOAL"),
    "exit": NP_("badge", "EXIT"),
    "spawn": NP_("badge", "SPAWN"),
}


def translate_color_name(name: str) -> str:
    """Translate a built-in color name or "centre" as a message, and any other `name` as custom text."""
    if name == "centre":
        return pgettext("legend", "centre")
    return pgettext("colour", name) if ("colour", name) in _COLOR_NAMES else translate_custom_text(name)


def translate_deck_name(kind: str) -> str:
    """Return the name of a built-in deck, which is also that of the guard state that draws from it."""
    return _(_DECK_NAMES[kind])


def translate_reference_title(name: str) -> str:
    return _(_REFERENCE_CARD_TITLES[name])


def translate_role_name(role: str) -> str:
    return pgettext(*_ROLE_NAMES[role])


def format_role_badge(game: Game, node_name: str) -> str:
    """Return the badge text of the node `node_name`, or an empty string if it has no role."""
    if rank := game.map.spawn_ranks.get(node_name):
        return pgettext("badge", "SPAWN {number}").format(number=rank)
    goal_order = game.mission.settings.goal_order
    if len(goal_order) > 1 and node_name in goal_order:
        return pgettext("badge", "GOAL {number}").format(number=goal_order.index(node_name) + 1)
    role = game.nodes[node_name].role
    return translate_role_name(role) if role else ""


def format_signpost(destination: str) -> str:
    return mark_translated(pgettext("signpost", "to {place}").format(place=destination))


def format_file_title(game: Game, stem: str) -> str:
    """Return the document title for the file `stem`. A mission's file keeps its directory prefix."""
    directory, slash, kind = stem.rpartition("/")
    return f"{game.title}: {directory}{slash}{pgettext(*_FILE_TITLES[kind])}"
