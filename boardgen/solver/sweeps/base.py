"""The base class of the bitset searches, which advance all possible player positions at once.

A layer is the game state without the player's node. For each round, the search maps each layer
to the bitmask of nodes that the player can occupy without having been seen.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator

from boardgen.engine.mechanic import Move, Moves, Throw
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import is_escape_mission
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.result import SearchResult


class Sweep[Layer: Hashable](ABC):
    def __init__(self, mission: Mission, player_graph: PlayerGraph, initial_layer: Layer) -> None:
        self.mission = mission
        self.player_graph = player_graph
        # The node mask of each layer, by round.
        self.history: list[dict[Layer, int]] = [{initial_layer: player_graph.bit_by_node[player_graph.start]}]

    @abstractmethod
    def get_inventory(self, layer: Layer) -> Inventory: ...

    @abstractmethod
    def iter_successors(self, layer: Layer, mask: int, round_index: int) -> Iterator[tuple[Layer, int, Throw | None]]:
        """Yield (next layer, node mask, throw) for each outcome of one round from the nodes in `mask`."""

    @abstractmethod
    def advance_round(self) -> bool:
        """Append the next round to `history`. Return False if no later round can reach a new state."""

    @abstractmethod
    def is_budget_exhausted(self) -> bool:
        pass

    def run(self) -> SearchResult:
        while not (winning_moves := self._find_winning_moves()):
            if len(self.history) == self.mission.round_limit:
                break
            if self.is_budget_exhausted():
                return self._build_result(None, is_complete=False)
            if not self.advance_round():
                break
        return self._build_result(winning_moves, is_complete=True)

    def _find_winning_moves(self) -> Moves | None:
        """Return the moves of a win in the next round, if any. A win precedes that round's detection."""
        player_graph = self.player_graph
        for layer, mask in self.history[-1].items():
            inventory = self.get_inventory(layer)
            if exit_mask := player_graph.get_winning_exit_mask(inventory, mask):
                exit_node = next(player_graph.iter_nodes(exit_mask))
                neighbors = (
                    node for node in self.mission.map.adjacency[exit_node] if mask & player_graph.bit_by_node[node]
                )
                previous_node = next(
                    node for node in neighbors if exit_node in player_graph.get_moves(inventory.items, node)
                )
                return (*self._backtrack_moves(len(self.history) - 1, layer, previous_node), exit_node)
        return None

    def _build_result(self, winning_moves: Moves | None, is_complete: bool) -> SearchResult:
        reached_mask = union_masks(mask for layers in self.history for mask in layers.values())
        closest_moves, goal_distance = (
            (winning_moves, 0) if winning_moves and is_escape_mission(self.mission) else self._find_closest_approach()
        )
        return SearchResult(
            start=self.player_graph.start,
            winning_moves=winning_moves,
            closest_moves=closest_moves,
            goal_distance=None if goal_distance == math.inf else int(goal_distance),
            reached_nodes=tuple(self.player_graph.iter_nodes(reached_mask)),
            rounds_searched=len(self.history) - 1,
            is_complete=is_complete,
        )

    def _find_closest_approach(self) -> tuple[Moves, float]:
        """Return the shortest move sequence that gets closest to completing the goals, and that distance."""
        goal_distances = self.player_graph.goal_distances
        mask_by_inventory: dict[Inventory, int] = {}
        for layers in self.history:
            for layer, mask in layers.items():
                inventory = self.get_inventory(layer)
                mask_by_inventory[inventory] = mask_by_inventory.get(inventory, 0) | mask
        if not is_escape_mission(self.mission) and any(inventory.loot for inventory in mask_by_inventory):
            # This avoids computing distances for the other inventories.
            mask_by_inventory = {inventory: mask for inventory, mask in mask_by_inventory.items() if inventory.loot}
        min_distance = min(
            goal_distances.get_min_distance(inventory, mask) for inventory, mask in mask_by_inventory.items()
        )
        for round_index, layers in enumerate(self.history):
            for layer, mask in layers.items():
                inventory = self.get_inventory(layer)
                if inventory in mask_by_inventory and (
                    closest_mask := mask & goal_distances.get_mask_within(inventory, min_distance)
                ):
                    return self._backtrack_moves(
                        round_index, layer, next(self.player_graph.iter_nodes(closest_mask))
                    ), min_distance
        raise AssertionError("the nearest node is in some round")

    def _backtrack_moves(self, round_index: int, layer: Layer, node: str) -> Moves:
        """Return the moves that reach `node` in `layer` after `round_index` rounds."""
        moves: list[Move] = []
        for previous_round in reversed(range(round_index)):
            layer, previous_node, throw = next(self._iter_predecessors(previous_round, layer, node))
            moves.append(throw or node)
            node = previous_node
        return tuple(reversed(moves))

    def _iter_predecessors(
        self, round_index: int, target_layer: Layer, node: str
    ) -> Iterator[tuple[Layer, str, Throw | None]]:
        """Yield the predecessors of `node`, staying first, so that solutions wait instead of oscillating."""
        bit_by_node = self.player_graph.bit_by_node
        layers = self.history[round_index]
        for layer in sorted(layers, key=lambda layer: layer != target_layer):
            inventory = self.get_inventory(layer)
            if self.player_graph.get_pickups(inventory).get(node, inventory) != self.get_inventory(target_layer):
                continue
            for previous_node in (node, *self.mission.map.adjacency[node]):
                if layers[layer] & bit_by_node[previous_node]:
                    for next_layer, mask, throw in self.iter_successors(layer, bit_by_node[previous_node], round_index):
                        if next_layer == target_layer and mask & bit_by_node[node]:
                            yield layer, previous_node, throw
