"""The three guard decks, Patrol, Pursuit and Search, and the reference cards."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgen.engine.cards import ConditionalCard, PatrolCard

# The THEN actions and the ELSE actions of each deck of conditional cards.
ACTIONS_BY_DECK = {
    "pursuit": (("forward", "forward-twice"), ("rotate", "strafe")),
    "search": (("forward", "pause"), ("left", "right", "reverse")),
}
GUARD_DECKS = ("patrol", *ACTIONS_BY_DECK)
MIN_DECK_SIZE = 12
# The names of the reference cards.
ARROWS_REFERENCE = "With arrows"
CARDS_REFERENCE = "With cards"
HEX_MOVES_REFERENCE = "Cone and moves"
HEX_STATES_REFERENCE = "Guard states"


@dataclass(frozen=True)
class ReferenceCard:
    id: str
    name: str


type Card = PatrolCard | ConditionalCard | ReferenceCard
type Decks = dict[str, tuple[Card, ...]]


def get_min_patrol_deck_size(patrol_count: int) -> int:
    """Return the size of the smallest balanced Patrol deck. Every balanced size is a multiple of it."""
    return patrol_count if patrol_count % 2 == 0 else 2 * patrol_count
