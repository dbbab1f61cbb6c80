"""The events that a round reports. `guard` is a guard's number."""

from typing import NamedTuple

from boardgen.engine.cards import GuardCard
from boardgen.engine.state import State

type Event = tuple[object, ...]  # an instance of a class below


class PlayerMoved(NamedTuple):
    start: str | None
    end: str


class TookLoot(NamedTuple):
    pass


class TookItem(NamedTuple):
    item: str


class PlayerWon(NamedTuple):
    pass


class ThrewCoin(NamedTuple):
    to: str


class MadeNoise(NamedTuple):
    pass


class HeardNoise(NamedTuple):
    guard: int
    to: str


class CameraSawPlayer(NamedTuple):
    camera: str


class CaughtPlayer(NamedTuple):
    guard: int


class RoundLimitReached(NamedTuple):
    pass


class SawPlayer(NamedTuple):
    guard: int
    distance: int


class GuardStepped(NamedTuple):
    guard: int
    to: str


class PlacedToken(NamedTuple):
    token: str


class ChasedToken(NamedTuple):
    guard: int
    token: str
    to: str


class FollowedArrow(NamedTuple):
    guard: int
    patrol: str
    to: str
    is_white: bool  # whether the guard followed the white (default) arrow
    in_alert: bool


class ChangedMode(NamedTuple):
    guard: int
    mode: str


class DrewCard(NamedTuple):
    guard: int
    card: GuardCard


class Turned(NamedTuple):
    guard: int
    node: str | None  # None for an impassable side of a hex


class ChoseLine(NamedTuple):
    guard: int
    patrol: str
    color_index: int  # zero-based position of the color on the card
    tie_break: str | None  # "left" or "right" if two lines had that color


class Waited(NamedTuple):
    guard: int


class EvaluatedPursuitCard(NamedTuple):
    distance: int | None  # None if the player is outside the cone
    range: int
    action: str


class LostSight(NamedTuple):
    guard: int


class EvaluatedSearchCard(NamedTuple):
    distance: int
    range: int
    action: str


class PlayerTurnEnded(NamedTuple):
    """The end of the first phase. `apply_move` reports phases only if `report_phases` is true."""

    state: State


class GuardsTurnEnded(NamedTuple):
    states: tuple[State, ...]  # after each guard step and its Look


class RoundEnded(NamedTuple):
    state: State
