"""The round limit, after which an unfinished mission is lost."""

from boardgen.engine.events import Event, RoundLimitReached
from boardgen.engine.level import Level
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.state import State


class RoundLimitMechanic(Mechanic):
    @staticmethod
    def is_enabled(level: Level) -> bool:
        return level.round_limit is not None

    def on_round_end(self, state: State, events: list[Event]) -> State:
        round_count = state.round_count + 1
        if round_count == self.level.round_limit and state.player and not state.outcome:
            events.append(RoundLimitReached())
            return state._replace(round_count=round_count, outcome="lost")
        return state._replace(round_count=round_count)
