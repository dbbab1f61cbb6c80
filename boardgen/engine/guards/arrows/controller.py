"""Guard movement in arrow mode."""

from collections.abc import Mapping
from functools import cache, lru_cache

from boardgen.engine.events import ChasedToken, Event, FollowedArrow, HeardNoise
from boardgen.engine.guards.arrows.tokens import TokenRules
from boardgen.engine.level import Level
from boardgen.engine.mechanic import CACHE_SIZE, DrawCard, GuardController, GuardStates, MovingGuards
from boardgen.engine.mechanics.noise import get_step_toward_noise
from boardgen.engine.state import GuardState, State


class ArrowGuardController(GuardController):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.arrow_table = level.arrow_table
        self._follow_arrow = cache(level.arrow_table.follow_arrow)
        self.token_rules = TokenRules(level, self.shortest_paths)
        self._patrol_by_guard = {guard.number: guard.patrol for guard in level.guards}
        self._move_guard_cached = lru_cache(CACHE_SIZE)(self._move_guard)
        self._move_all_guards_cached = lru_cache(CACHE_SIZE)(self._move_all_guards)

    def get_initial_states(self) -> GuardStates:
        return tuple(GuardState(guard.number, guard.node, guard.reversed_beat) for guard in self.level.guards)

    def get_visible_nodes(self, guard: GuardState) -> Mapping[str, int]:
        return self.token_rules.get_visible_nodes(guard.node, self.token_rules.vision_by_guard[guard.number])

    def is_alert(self, state: State, guard: GuardState) -> bool:
        return state.alert is not None

    def raise_alert(self, state: State, events: list[Event]) -> State:
        return self.token_rules.raise_alert(state, events) if state.guards else state

    def on_look(self, state: State, events: list[Event]) -> State:
        return self.token_rules.resolve_look(state, events)

    def on_round_end(self, state: State, events: list[Event]) -> State:
        return self.token_rules.decrement_countdown(state) if state.alert else state

    def move_guards(self, state: State, draw: DrawCard, events: list[Event], movers: MovingGuards) -> GuardStates:
        next_states, move_events = self._move_all_guards_cached(
            state.guards, state.alert, state.curiosity, state.noise, movers
        )
        events += move_events
        return next_states

    def _move_all_guards(
        self,
        guards: GuardStates,
        alert_node: str | None,
        curiosity_node: str | None,
        noise_node: str | None,
        movers: MovingGuards,
    ) -> tuple[GuardStates, list[Event]]:
        next_states = []
        events: list[Event] = []
        occupied_states = set()
        for guard in guards:
            if movers and guard.number not in movers:
                next_states.append(guard)
                continue
            next_state, event = self._move_guard_cached(guard, alert_node, curiosity_node, noise_node)
            color_name = self._patrol_by_guard[guard.number]
            is_patrolling = not alert_node and isinstance(event, FollowedArrow)
            # The later guard waits, since two guards of one patrol in the same state would never separate.
            if is_patrolling and (color_name, next_state.node, next_state.reversed_beat) in occupied_states:
                next_state = GuardState(guard.number, guard.node, next_state.reversed_beat)
            else:
                events.append(event)
            next_states.append(next_state)
            occupied_states.add((color_name, next_state.node, next_state.reversed_beat))
        return tuple(next_states), events

    def _move_guard(
        self, guard: GuardState, alert_node: str | None, curiosity_node: str | None, noise_node: str | None
    ) -> tuple[GuardState, Event]:
        for token, token_node in (("alert", alert_node), ("curiosity", curiosity_node)):
            if next_node := self._get_chase_step(guard, token_node):
                return GuardState(guard.number, next_node), ChasedToken(guard.number, token, next_node)
        if next_node := get_step_toward_noise(self, guard, noise_node):
            return GuardState(guard.number, next_node), HeardNoise(guard.number, next_node)
        color_name = self._patrol_by_guard[guard.number]
        if alert_node:
            color_name = self.arrow_table.get_alert_color(alert_node, color_name)
        next_state = self._follow_arrow(guard, color_name)
        is_white = self.arrow_table.uses_white_arrow(guard.node, color_name)
        return next_state, FollowedArrow(guard.number, color_name, next_state.node, is_white, bool(alert_node))

    def _get_chase_step(self, guard: GuardState, token_node: str | None) -> str | None:
        distances = self.token_rules.get_chase_distances(guard, token_node)
        return self.shortest_paths.get_next_node(guard.node, distances) if guard.node in distances else None

    def move_during_alert(self, guard: GuardState, color_name: str, alert_node: str) -> GuardState:
        """Return the next state of `guard` when the only token on the board is the alert on `alert_node`."""
        if next_node := self._get_chase_step(guard, alert_node):
            return GuardState(guard.number, next_node)
        return self._follow_arrow(guard, self.arrow_table.get_alert_color(alert_node, color_name))
