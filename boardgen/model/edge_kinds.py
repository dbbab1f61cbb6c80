"""The kinds of edge, and whether the player, guards and sight can cross each."""

from typing import Literal, NamedTuple

type EdgeKind = Literal["open", "door", "stairs", "vent", "window"]


class Passability(NamedTuple):
    """Whether the player, a guard and a line of sight can each cross an edge."""

    player: bool
    guards: bool
    sight: bool


PASSABILITY_BY_KIND: dict[EdgeKind, Passability] = {
    "open": Passability(player=True, guards=True, sight=True),
    "door": Passability(player=True, guards=True, sight=False),
    "stairs": Passability(player=True, guards=True, sight=False),
    "vent": Passability(player=True, guards=False, sight=False),
    "window": Passability(player=False, guards=False, sight=True),
}


def get_default_edge_kind(required_item: str | None) -> EdgeKind:
    return "door" if required_item else "open"
