"""Being caught, lives, and the head start that follows a catch."""

from boardgen.engine.events import CaughtPlayer, Event
from boardgen.engine.level import Level
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.mechanics.hiding import is_hidden_from
from boardgen.engine.state import Outcome, State

HEAD_START_ROUNDS = 3  # includes the round of the catch; without it, every catch would be fatal


class CatchingMechanic(Mechanic):
    @staticmethod
    def is_enabled(level: Level) -> bool:
        return bool(level.guards)

    def on_look(self, state: State, events: list[Event]) -> State:
        if state.head_start:
            return state
        player = state.player
        for guard in state.guards:
            if guard.node == player and not is_hidden_from(self.guard_controller, state, guard):
                events.append(CaughtPlayer(guard.number))
                lives = state.lives - 1
                outcome: Outcome | None = None if lives else "lost"
                return state._replace(lives=lives, head_start=HEAD_START_ROUNDS, caught=True, outcome=outcome)
        return state

    def are_guards_frozen(self, state: State) -> bool:
        return state.head_start > 0

    def on_round_end(self, state: State, events: list[Event]) -> State:
        if state.head_start:
            return state._replace(head_start=state.head_start - 1)
        return state
