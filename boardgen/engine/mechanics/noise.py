"""Thrown coins and noisy ground, which attract guards to the noise token."""

from collections.abc import Mapping
from functools import cache

from boardgen.engine.events import Event, MadeNoise, ThrewCoin
from boardgen.engine.level import Level
from boardgen.engine.mechanic import GuardController, Mechanic, Moves, Throw
from boardgen.engine.state import GuardState, State


def get_hearing_distances(guard_controller: GuardController, noise_node: str) -> Mapping[str, int]:
    """Return the walking distance to `noise_node` from each node within hearing range."""
    return guard_controller.shortest_paths.get_distances_within(noise_node, guard_controller.level.hearing)


def get_step_toward_noise(guard_controller: GuardController, guard: GuardState, noise_node: str | None) -> str | None:
    """Return the next node of `guard` toward `noise_node`, or None if the noise is out of hearing range."""
    distances = get_hearing_distances(guard_controller, noise_node) if noise_node else {}
    return guard_controller.shortest_paths.get_next_node(guard.node, distances) if guard.node in distances else None


class NoiseMechanic(Mechanic):
    def __init__(self, level: Level, guard_controller: GuardController) -> None:
        super().__init__(level, guard_controller)
        self.noisy_nodes = level.get_nodes_with_feature("noisy")
        self._get_throws = cache(lambda node: tuple(map(Throw, level.throw_targets[node])))

    @staticmethod
    def is_enabled(level: Level) -> bool:
        return bool(level.guards and (level.coins or level.get_nodes_with_feature("noisy")))

    def on_setup(self, state: State) -> State:
        return state._replace(coins=self.level.coins)

    def filter_moves(self, state: State, moves: Moves) -> Moves:
        return moves + self._get_throws(state.player) if state.coins else moves

    def on_throw(self, state: State, move: Throw, events: list[Event]) -> State:
        events.append(ThrewCoin(move.to))
        return state._replace(coins=state.coins - 1, noise=move.to)

    def on_arrival(self, state: State, events: list[Event]) -> State:
        if state.moved and state.player in self.noisy_nodes:
            events.append(MadeNoise())
            return state._replace(noise=state.player)
        return state

    def on_look(self, state: State, events: list[Event]) -> State:
        """Remove a reached or unheard token, so that a coin on a guard's node cannot stall the guard."""
        if not state.noise:
            return state
        guard_nodes = [guard.node for guard in state.guards]
        if state.noise in guard_nodes or get_hearing_distances(self.guard_controller, state.noise).keys().isdisjoint(
            guard_nodes
        ):
            return state._replace(noise=None)
        return state
