"""Builds the directed acyclic graph of all unseen wins that are close to the shortest in length."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol

from boardgen.engine.mechanic import Throw
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.sweeps.noisy import NoisyTransitions
from boardgen.solver.visibility import VisibilityCache, compute_guard_offsets

_MIN_EXTRA_ROUNDS = 4  # allowed beyond the shortest win
_EXTRA_ROUNDS_DIVISOR = 4  # 1/4 of the shortest win is allowed, if that is more
_MAX_STATES = 25_000


class SearchState(NamedTuple):
    """The state of an unseen player between two rounds."""

    round_index: int
    node: str
    layer: Hashable  # the state without the player's node; None once the game is won


class TransitionModel(Protocol):
    """The round transitions of an unseen player. Each `layer` argument must come from the same model."""

    @property
    def initial_layer(self) -> Hashable: ...

    def get_inventory(self, layer: Any) -> Inventory: ...

    def iter_successors(
        self, layer: Any, mask: int, round_index: int
    ) -> Iterator[tuple[Hashable, int, Throw | None]]: ...

    def get_guard_nodes(self, layer: Any, round_index: int) -> set[str]: ...


class SilentTransitions:
    def __init__(self, mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache) -> None:
        self.initial_layer = player_graph.initial_inventory
        self._player_graph = player_graph
        self.get_seen_mask = cache(visibility.make_seen_mask_lookup(mission))
        self._walks = [
            ([step.start for step in patrol.walk] or patrol.nodes, compute_guard_offsets(patrol))
            for patrol in mission.map.patrols
        ]

    def get_inventory(self, layer: Inventory) -> Inventory:
        return layer

    def iter_successors(self, layer: Inventory, mask: int, round_index: int) -> Iterator[tuple[Inventory, int, None]]:
        for inventory, node_mask in self._player_graph.partition_by_inventory(
            layer, self._player_graph.expand_mask(layer, mask)
        ):
            if unseen_mask := node_mask & ~self.get_seen_mask(round_index, inventory.items):
                yield inventory, unseen_mask, None

    def get_guard_nodes(self, layer: Inventory, round_index: int) -> set[str]:
        return {
            walk_nodes[offset] for walk_nodes, offsets in self._walks for offset in offsets[round_index % len(offsets)]
        }


@dataclass(frozen=True)
class WinGraph:
    transitions: TransitionModel
    initial_state: SearchState
    successors_by_state: dict[SearchState, list[SearchState]]  # in round order; only states that lead to a win
    max_rounds: int

    def limit_rounds(self, max_rounds: int) -> WinGraph:
        return WinGraph(
            self.transitions, self.initial_state, _prune_dead_ends(self.successors_by_state, max_rounds), max_rounds
        )


def build_win_graph(
    mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache, min_rounds: int
) -> WinGraph | None:
    """Return the graph of near-shortest wins, or of only the shortest if it exceeds `_MAX_STATES`, or else None."""
    extra_rounds = max(_MIN_EXTRA_ROUNDS, math.ceil(min_rounds / _EXTRA_ROUNDS_DIVISOR))
    transitions: TransitionModel = (
        NoisyTransitions(mission, player_graph, visibility)
        if can_lure_guards(mission)
        else SilentTransitions(mission, player_graph, visibility)
    )
    initial_state = SearchState(0, player_graph.start, transitions.initial_layer)
    for max_rounds in dict.fromkeys(
        (min(min_rounds + extra_rounds, mission.round_limit or min_rounds + extra_rounds), min_rounds)
    ):
        if successors := _explore_states(transitions, player_graph, initial_state, max_rounds):
            return WinGraph(transitions, initial_state, _prune_dead_ends(successors, max_rounds), max_rounds)
    return None


def _explore_states(
    transitions: TransitionModel, player_graph: PlayerGraph, initial_state: SearchState, max_rounds: int
) -> dict[SearchState, list[SearchState]]:
    """Return the successors of each reachable state, or {} if there are more than _MAX_STATES."""
    successors: dict[SearchState, list[SearchState]] = {}
    frontier = [initial_state]
    for _ in range(max_rounds):
        if len(successors) + len(frontier) > _MAX_STATES:
            return {}
        new_successors = {state: _get_successors(transitions, player_graph, state, max_rounds) for state in frontier}
        successors |= new_successors
        reached_states = dict.fromkeys(
            successor for next_states in new_successors.values() for successor in next_states
        )
        frontier = [state for state in reached_states if state.layer is not None]
    return successors


def _get_successors(
    transitions: TransitionModel, player_graph: PlayerGraph, state: SearchState, max_rounds: int
) -> list[SearchState]:
    round_index = state.round_index + 1
    node_bit = player_graph.bit_by_node[state.node]
    exit_mask = player_graph.get_winning_exit_mask(transitions.get_inventory(state.layer), node_bit)
    successors = [SearchState(round_index, node, None) for node in player_graph.iter_nodes(exit_mask)]
    for layer, mask, _throw in transitions.iter_successors(state.layer, node_bit, state.round_index):
        winnable_mask = player_graph.win_distances.get_mask_within(
            transitions.get_inventory(layer), max_rounds - round_index
        )
        successors += [
            SearchState(round_index, node, layer) for node in player_graph.iter_nodes(mask & winnable_mask & ~exit_mask)
        ]
    return successors


def _prune_dead_ends(
    successors: dict[SearchState, list[SearchState]], max_rounds: int
) -> dict[SearchState, list[SearchState]]:
    pruned_successors: dict[SearchState, list[SearchState]] = {}
    for state in reversed(successors):
        live_successors = [
            successor
            for successor in successors[state]
            if successor in pruned_successors or (successor.layer is None and successor.round_index <= max_rounds)
        ]
        if live_successors:
            pruned_successors[state] = live_successors
    return dict(reversed(pruned_successors.items()))
