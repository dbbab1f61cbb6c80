"""The base classes of game mechanics, which hook into a round."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from boardgen.engine.cards import GuardCard
from boardgen.engine.events import Event
from boardgen.engine.level import Level
from boardgen.engine.shortest_paths import ShortestPaths
from boardgen.engine.state import GuardState, State

type DrawCard = Callable[[str], GuardCard]  # returns the top card of the named deck
type GuardStates = tuple[GuardState, ...]
type MovingGuards = frozenset[int] | None  # guard numbers; None means all guards
CACHE_SIZE = 100_000  # entries in each LRU cache


class Throw(NamedTuple):
    """A move in which the player stays and throws a coin to node `to`."""

    to: str


type Move = str | Throw  # a string is the node to move to or stay on
type Moves = tuple[Move, ...]


class Mechanic:
    """One part of the rules. Hooks do nothing by default, and append what happens to `events`."""

    def __init__(self, level: Level, guard_controller: GuardController) -> None:
        self.level = level
        self.guard_controller = guard_controller

    @staticmethod
    def is_enabled(level: Level) -> bool:
        return True

    def on_setup(self, state: State) -> State:
        return state

    def filter_moves(self, state: State, moves: Moves) -> Moves:
        """Return `moves` with this mechanic's forbidden moves removed and its extra moves added."""
        return moves

    def on_throw(self, state: State, move: Throw, events: list[Event]) -> State:
        return state

    def on_arrival(self, state: State, events: list[Event]) -> State:
        """Run after the player has moved or stayed, before the first Look (the detection step)."""
        return state

    def on_look(self, state: State, events: list[Event]) -> State:
        return state

    def are_guards_frozen(self, state: State) -> bool:
        return False

    def on_guards_move(self, state: State) -> State:
        """Run once a round after the guards move, unless they are frozen."""
        return state

    def get_extra_steps(self) -> list[MovingGuards]:
        """Return the guards that move in each extra step after the second Look."""
        return []

    def on_round_end(self, state: State, events: list[Event]) -> State:
        return state


class GuardController(Mechanic, ABC):
    """The mechanic that moves the guards. Each play mode has one subclass."""

    def __init__(self, level: Level) -> None:
        super().__init__(level, self)
        self.shortest_paths = ShortestPaths(level.guard_steps)
        self.hiding_places = level.get_nodes_with_feature("hide")

    @abstractmethod
    def get_initial_states(self) -> GuardStates: ...

    @abstractmethod
    def get_visible_nodes(self, guard: GuardState) -> Mapping[str, int]:
        """Return the distance to each node that `guard` sees."""

    @abstractmethod
    def move_guards(self, state: State, draw: DrawCard, events: list[Event], movers: MovingGuards) -> GuardStates: ...

    @abstractmethod
    def is_alert(self, state: State, guard: GuardState) -> bool:
        """Return whether `guard` is actively looking for the player."""

    @abstractmethod
    def raise_alert(self, state: State, events: list[Event]) -> State:
        """Make every guard look for the player."""

    def get_heading(self, guard: GuardState) -> float | None:
        """Return the facing of `guard` in degrees clockwise from the x axis, or None in arrow mode."""
        return None
