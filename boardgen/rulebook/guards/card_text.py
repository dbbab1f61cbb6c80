"""The text that is printed on the Patrol, Pursuit and Search cards."""

from boardgen.cards.guard_decks.patrol_deck import SharedPatrolCard
from boardgen.engine.cards import PatrolCard
from boardgen.i18n.translation import NP_, pgettext
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.routing.sight import find_junction_patrols

PATROL_INSTRUCTION = NP_("card", "Face the first colour that leads on")
PATROL_TIE_PROMPT = NP_("card", "Two such lines?")
PATROL_TURN_LABELS = {"left": NP_("card", "LEFT"), "right": NP_("card", "RIGHT")}
PATROL_TURN_HINTS = {
    "left": NP_("card", "first clockwise\nfrom behind it"),
    "right": NP_("card", "first anticlockwise\nfrom behind it"),
}

PURSUIT_CONDITION_MESSAGE = NP_("card, after IF", "you are in\nits cone AND\n*farther than {range}*")
PURSUIT_ACTION_HINTS = {
    "forward": NP_("under an action", "toward you"),
    "forward-twice": NP_("under an action", "toward you"),
    "rotate": NP_("under an action", "to face you"),
    "strafe": NP_("under an action", "but not onto you"),
}

_ACTION_LABELS = {
    "forward": NP_("action", "Forward"),
    "forward-twice": NP_("action", "Forward twice"),
    "rotate": NP_("action", "Rotate"),
    "strafe": NP_("action", "Strafe"),
    "pause": NP_("action", "Pause"),
    "left": NP_("action", "Rotate left"),
    "right": NP_("action", "Rotate right"),
    "reverse": NP_("action", "Reverse"),
}


def get_action_label(action: str) -> str:
    return pgettext(*_ACTION_LABELS[action])


def get_printed_patrols(mission: Mission, card: PatrolCard) -> list[Patrol]:
    """Return the patrols of `card`, omitting those that leave no junction and so are never selected."""
    if isinstance(card, SharedPatrolCard):
        return list(card.patrols)
    patrols = mission.map.patrols_by_color if mission.has_tile_set else find_junction_patrols(mission)
    return [patrols[name] for name in card.color_order if name in patrols]


def get_search_condition_message(mission: Mission) -> tuple[str, str]:
    """Return the (context, message) pair for the IF text of a Search card."""
    if mission.map.hex_map:
        return NP_("card, after IF", "the obstacle\nahead is\n*farther than {range}*")
    return NP_("card, after IF", "the end of the\nfaced path is\n*farther than {range}*")


def get_search_action_hints(mission: Mission) -> dict[str, tuple[str, str]]:
    """Return the (context, message) pair printed under each action's label."""
    return {
        "pause": NP_("under an action", "and face you"),
        "left": NP_("under an action", "anticlockwise"),
        "right": NP_("under an action", "clockwise"),
        "reverse": NP_("under an action", "and step")
        if mission.map.hex_map
        else NP_("under an action", "right, then step"),
    }
