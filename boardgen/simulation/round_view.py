"""The public, read-only view of a `Match`: the player and the guards after each round."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GuardView:
    number: int
    color: str
    node: str
    sees: frozenset[str]
    state: str | None  # this and the next two fields are None in arrow mode
    heading: float | None  # degrees clockwise from the board's right
    card: str | None  # the ID of the card drawn in this round


@dataclass(frozen=True)
class Round:
    """The game state after a round."""

    number: int
    player: str
    lives: int
    loot: bool
    seen: bool
    caught: bool
    head_start: int
    alert: str | None
    countdown: int
    curiosity: str | None
    guards: tuple[GuardView, ...]
    outcome: str | None
    items: frozenset[str] = frozenset()
    goals: tuple[str, ...] = ()  # in the order in which they were taken
    coins: int = 0
    noise: str | None = None
    stars: int = 0  # 0 until the game is won
