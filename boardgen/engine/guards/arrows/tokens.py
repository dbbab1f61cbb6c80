"""Guard sight in arrow mode, and the alert and curiosity tokens that a sighting places."""

from collections.abc import Mapping
from functools import cache

from boardgen.engine.events import Event, PlacedToken, SawPlayer
from boardgen.engine.level import Level
from boardgen.engine.mechanics.hiding import remove_hiding_places
from boardgen.engine.shortest_paths import ShortestPaths
from boardgen.engine.state import GuardState, State


class TokenRules:
    def __init__(self, level: Level, shortest_paths: ShortestPaths) -> None:
        self.level = level
        self.shortest_paths = shortest_paths
        self.vision_by_guard = {guard.number: guard.vision for guard in level.guards}
        hiding_places = level.get_nodes_with_feature("hide")
        self.get_visible_nodes = cache(
            lambda node, vision: remove_hiding_places(hiding_places, level.sight[vision][node])
        )

    def get_chase_distances(self, guard: GuardState, token_node: str | None) -> Mapping[str, int]:
        """Return the distance to `token_node` from each node within the vision range of `guard`."""
        return (
            self.shortest_paths.get_distances_within(token_node, self.vision_by_guard[guard.number])
            if token_node
            else {}
        )

    def resolve_look(self, state: State, events: list[Event]) -> State:
        player_node = state.player
        get_visible_nodes = self.get_visible_nodes
        vision_by_guard = self.vision_by_guard
        for guard in state.guards:
            visible_distances = get_visible_nodes(guard.node, vision_by_guard[guard.number])
            if player_node in visible_distances:
                events.append(SawPlayer(guard.number, visible_distances[player_node]))
                state = self._handle_sighting(state, events)
                break
        if state.caught and not state.seen:  # caught in a hiding place
            state = self.raise_alert(state, events)
        if state.curiosity and self._should_remove_curiosity(state, state.curiosity):
            return state._replace(curiosity=None)
        return state

    def raise_alert(self, state: State, events: list[Event]) -> State:
        if state.alert != state.player:
            events.append(PlacedToken("alert"))
        return state._replace(alert=state.player, countdown=self.level.countdown)

    def _handle_sighting(self, state: State, events: list[Event]) -> State:
        if state.caught or state.alert:
            return self.raise_alert(state._replace(seen=True), events)
        if state.curiosity != state.player:
            events.append(PlacedToken("curiosity"))
        return state._replace(seen=True, curiosity=state.player)

    def _should_remove_curiosity(self, state: State, token_node: str) -> bool:
        if token_node != state.player and token_node in [guard.node for guard in state.guards]:
            return True
        return not any(guard.node in self.get_chase_distances(guard, token_node) for guard in state.guards)

    @staticmethod
    def decrement_countdown(state: State) -> State:
        if state.alert and not state.seen:
            remaining_rounds = state.countdown - 1
            return state._replace(countdown=remaining_rounds, alert=state.alert if remaining_rounds else None)
        return state
