"""The immutable game state. It uses named tuples because searches hash millions of states."""

from typing import Literal, NamedTuple

type GuardMode = Literal["patrol", "pursuit", "search", "return"]
type Outcome = Literal["won", "lost"]
# Builds a named tuple twice as fast as its constructor. A playtest creates millions of states.
make_tuple = tuple.__new__


class GuardState(NamedTuple):
    """The position and mode of one guard."""

    number: int
    node: str
    reversed_beat: str = ""  # arrow mode: the beat whose hollow (return) arrows it follows
    facing: int = 0  # card mode, like the fields below: clockwise index of an edge or hex side
    mode: GuardMode = "patrol"
    search_countdown: int = 0  # the number of Search cards left to draw

    def with_position(self, node: str, facing: int) -> GuardState:
        """Return a copy with `node` and `facing` replaced. This is much faster than `_replace`."""
        return make_tuple(GuardState, (self.number, node, self.reversed_beat, facing, self.mode, self.search_countdown))

    def with_mode(self, mode: GuardMode, search_countdown: int = 0) -> GuardState:
        return make_tuple(GuardState, (self.number, self.node, self.reversed_beat, self.facing, mode, search_countdown))


class State(NamedTuple):
    player: str | None  # None in a simulation without a player
    guards: tuple[GuardState, ...]
    lives: int
    loot: bool = False  # whether the goals are complete
    head_start: int = 0
    alert: str | None = None
    countdown: int = 0
    curiosity: str | None = None
    goals: frozenset[str] = frozenset()  # the goals whose loot is collected
    items: frozenset[str] = frozenset()
    coins: int = 0
    noise: str | None = None
    camera_tick: int = 0  # modulo the cameras' common period
    round_count: int = 0  # counted only under a round limit, so that states can otherwise repeat
    flags: frozenset[str] = frozenset()  # named flags for any other mechanic
    # The remaining fields are reset each round.
    moved: bool = False
    seen: bool = False
    caught: bool = False
    outcome: Outcome | None = None


PERSISTENT_FIELD_COUNT = State._fields.index("moved")  # the fields that carry over to the next round
DEFAULT_ROUND_FLAGS = State(None, (), 0)[PERSISTENT_FIELD_COUNT:]
_GUARDS_INDEX = State._fields.index("guards")
_SEEN_INDEX = State._fields.index("seen")


def replace_guards(state: State, guards: tuple[GuardState, ...]) -> State:
    """Return `state` with `guards` replaced. This is four times as fast as `_replace`."""
    fields: list[object] = [*state]
    fields[_GUARDS_INDEX] = guards
    return make_tuple(State, fields)


def mark_seen(state: State) -> State:
    fields: list[object] = [*state]
    fields[_SEEN_INDEX] = True
    return make_tuple(State, fields)


def clear_round_flags(state: State) -> State:
    """Return `state` with its per-round fields reset, since they do not affect the next round."""
    return make_tuple(State, state[:PERSISTENT_FIELD_COUNT] + DEFAULT_ROUND_FLAGS)
