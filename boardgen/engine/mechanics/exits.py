"""The win condition: the player steps onto an exit after completing the goals."""

from boardgen.engine.events import Event, PlayerWon
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.state import State


class ExitsMechanic(Mechanic):
    def on_arrival(self, state: State, events: list[Event]) -> State:
        if state.loot and state.player in self.level.exits:
            events.append(PlayerWon())
            return state._replace(outcome="won")
        return state
