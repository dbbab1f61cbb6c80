"""Collecting the loot: from any one goal, from several, or from all in a fixed order."""

from boardgen.engine.events import Event, TookLoot
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.state import State


class GoalsMechanic(Mechanic):
    def on_setup(self, state: State) -> State:
        return state._replace(loot=True) if self.level.is_escape else state

    def on_arrival(self, state: State, events: list[Event]) -> State:
        goal = state.player
        if goal not in self.level.goals or state.loot or goal in state.goals:
            return state
        if self.level.goal_order and goal != self.level.goal_order[len(state.goals)]:
            return state
        events.append(TookLoot())
        goals = state.goals | {str(goal)}
        return state._replace(goals=goals, loot=len(goals) == self.level.goals_needed)
