"""The cards that guards draw in card mode."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class PatrolCard:
    id: str
    color_order: tuple[str, ...]
    turn: str


@dataclass(frozen=True)
class ConditionalCard:
    """An IF/THEN/ELSE card of the Pursuit or Search deck."""

    id: str
    range: int
    then_action: str
    else_action: str

    def select_action(self, distance: int | None) -> str:
        """Return `then_action` if `distance` exceeds `range`, else `else_action`. None means out of sight."""
        return self.then_action if distance is not None and distance > self.range else self.else_action


type GuardCard = PatrolCard | ConditionalCard
type GuardDecks = Mapping[str, tuple[GuardCard, ...]]
