"""The map without guards or cameras: the player's moves, pickups and distances, queried from the engine.

A mask is a bitmask of nodes. A layer is the set of player positions that share one inventory.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from boardgen.engine import State, create_initial_state, get_legal_moves
from boardgen.engine.round_sequence import play_player_turn
from boardgen.lazy_imports import nx
from boardgen.model.mission import Mission
from boardgen.routing.arrows import Routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.routing.mission_queries import get_winning_nodes, is_escape_mission
from boardgen.solver.node_bitsets import NodeBitsets

type EntryCosts = Callable[[frozenset[str]], Mapping[str, float]]  # extra cost of each node, by items held
_SINK_NODE = 0  # an integer, so that it cannot collide with a node name


class Inventory(NamedTuple):
    """The items and goals that the player holds, omitting those that no longer affect play."""

    items: frozenset[str]
    goals: frozenset[str]
    loot: bool


class PlayerGraph(NodeBitsets):
    """The player's movement graph. It is valid for any patrols and edge lengths on one map."""

    def __init__(self, mission: Mission) -> None:
        super().__init__(mission.map)
        self.mission = mission
        self._level = build_arrow_level(mission.replace_map(patrols_by_color={}, cameras=()), Routing({}, (), {}))
        self._initial_state = create_initial_state(self._level)
        self.start = str(self._initial_state.player)
        self.exit_mask = self.to_mask(get_winning_nodes(mission))
        self._useful_items = frozenset(mission.map.referenced_items)
        self._pickup_nodes = [node.name for node in mission.map.nodes.values() if node.role == "goal" or node.item]
        self._lock_endpoints = [
            end for edge in mission.map.edges if edge.required_item for end in (edge.start, edge.end)
        ]
        self._normalize_inventory_cached = cache(self._normalize_inventory)
        self.get_pickups = cache(self._compute_pickups)
        self._get_pickup_mask = cache(lambda inventory: self.to_mask(self.get_pickups(inventory)))
        self._get_unlocked_moves = cache(self._compute_unlocked_moves)
        self._expand_without_items = lru_cache(4096)(self.make_expander(lambda node: self.get_moves(frozenset(), node)))
        self.initial_inventory = self.get_inventory(self._initial_state)

    def get_inventory(self, state: State) -> Inventory:
        return self._normalize_inventory_cached(state.items, state.goals, state.loot)

    def _normalize_inventory(self, items: frozenset[str], goals: frozenset[str], has_loot: bool) -> Inventory:
        return Inventory(items & self._useful_items, frozenset() if has_loot else goals, has_loot)

    def get_moves(self, items: frozenset[str], node: str) -> list[str]:
        """Return the nodes that a player with `items` can move to from `node`, with `node` first."""
        return list(map(str, get_legal_moves(self._level, State(node, (), 1, items=items))))

    def _compute_pickups(self, inventory: Inventory) -> dict[str, Inventory]:
        """Map each node on which `inventory` would change to the resulting inventory."""
        state = self._initial_state._replace(items=inventory.items, goals=inventory.goals, loot=inventory.loot)
        inventory_by_node = {
            node: self.get_inventory(play_player_turn(self._level, state, node, [])) for node in self._pickup_nodes
        }
        return {
            node: next_inventory for node, next_inventory in inventory_by_node.items() if next_inventory != inventory
        }

    def _compute_unlocked_moves(self, items: frozenset[str]) -> list[tuple[int, int]]:
        return [(self.bit_by_node[node], self.to_mask(self.get_moves(items, node))) for node in self._lock_endpoints]

    def expand_mask(self, inventory: Inventory, mask: int) -> int:
        """Return `mask` plus every node that is one move away from it."""
        expanded_mask = self._expand_without_items(mask)
        if inventory.items:
            for node_bit, successor_mask in self._get_unlocked_moves(inventory.items):
                if mask & node_bit:
                    expanded_mask |= successor_mask
        return expanded_mask

    def partition_by_inventory(self, inventory: Inventory, mask: int) -> Iterator[tuple[Inventory, int]]:
        """Partition `mask` by the inventory that the player has after arriving on each node."""
        pickup_mask = mask & self._get_pickup_mask(inventory)
        if mask != pickup_mask:
            yield inventory, mask ^ pickup_mask
        if pickup_mask:
            pickups = self.get_pickups(inventory)
            for node in self.iter_nodes(pickup_mask):
                yield pickups[node], self.bit_by_node[node]

    def advance_layers(self, layers: Mapping[Inventory, int]) -> dict[Inventory, int]:
        """Return the nodes reachable with each inventory one move after `layers`."""
        successors: dict[Inventory, int] = {}
        for layer, mask in layers.items():
            for inventory, node_mask in self.partition_by_inventory(layer, self.expand_mask(layer, mask)):
                successors[inventory] = successors.get(inventory, 0) | node_mask
        return successors

    def get_winning_exit_mask(self, inventory: Inventory, mask: int) -> int:
        """Return the mask of exits on which a player in `mask` can win with the next move."""
        return self.expand_mask(inventory, mask) & self.exit_mask if inventory.loot else 0

    @cached_property
    def win_distances(self) -> DistanceTable:
        return DistanceTable(self)

    @cached_property
    def goal_distances(self) -> DistanceTable:
        """The distances to completing the goals. In an escape mission, they equal `win_distances`."""
        return self.win_distances if is_escape_mission(self.mission) else DistanceTable(self, should_stop_at_goals=True)

    @cached_property
    def start_eccentricity(self) -> int:
        """The number of moves from the start to the farthest node, for a player with every key."""
        full_inventory = Inventory(self._useful_items, frozenset(), loot=False)
        reached_mask = self.bit_by_node[self.start]
        move_count = 0
        while (expanded_mask := self.expand_mask(full_inventory, reached_mask)) != reached_mask:
            reached_mask = expanded_mask
            move_count += 1
        return move_count

    @property
    def min_moves_to_win(self) -> float:
        return self.win_distances.get_distances(self.initial_inventory)[self.start]

    @property
    def is_winnable(self) -> bool:
        """Whether the player can win within the round limit if there are no guards or cameras."""
        return self.min_moves_to_win < math.inf and self.min_moves_to_win <= (self.mission.round_limit or math.inf)


class DistanceTable:
    """The number of moves from each node to the target, by inventory. It is infinite if unreachable."""

    def __init__(
        self, player_graph: PlayerGraph, entry_costs: EntryCosts = lambda _: {}, should_stop_at_goals: bool = False
    ) -> None:
        self._player_graph = player_graph
        self._entry_costs = entry_costs
        self._should_stop_at_goals = should_stop_at_goals
        self._get_reverse_graph = cache(self._build_reverse_graph)
        self.get_distances = cache(self._compute_distances)
        self.get_mask_within = cache(self._compute_mask_within)

    def _build_reverse_graph(self, items: frozenset[str]) -> nx.DiGraph:
        entry_costs = self._entry_costs(items)
        graph = nx.DiGraph()
        for node in self._player_graph.node_names:
            for neighbor in self._player_graph.get_moves(items, node)[1:]:
                graph.add_edge(neighbor, node, weight=1 + entry_costs.get(neighbor, 0))
        return graph

    def _compute_distances(self, inventory: Inventory) -> dict[str, float]:
        player_graph = self._player_graph
        if inventory.loot and self._should_stop_at_goals:
            return dict.fromkeys(player_graph.node_names, 0)
        distance_by_target = {
            node: self.get_distances(next_inventory)[node]
            for node, next_inventory in player_graph.get_pickups(inventory).items()
        }
        if inventory.loot:
            distance_by_target |= dict.fromkeys(player_graph.iter_nodes(player_graph.exit_mask), 0)
        graph = self._get_reverse_graph(inventory.items)
        graph.add_node(_SINK_NODE)
        graph.add_weighted_edges_from(
            (_SINK_NODE, target, remaining_distance)
            for target, remaining_distance in distance_by_target.items()
            if remaining_distance < math.inf
        )
        distances = nx.single_source_dijkstra_path_length(graph, _SINK_NODE)
        graph.remove_node(_SINK_NODE)
        return {node: distances.get(node, math.inf) for node in player_graph.node_names}

    def _compute_mask_within(self, inventory: Inventory, max_moves: float) -> int:
        return self._player_graph.to_mask(
            node for node, distance in self.get_distances(inventory).items() if distance <= max_moves
        )

    def get_min_distance(self, inventory: Inventory, mask: int) -> float:
        """Return the smallest distance of any node in `mask`."""
        distances = self.get_distances(inventory)
        return min(distances[node] for node in self._player_graph.iter_nodes(mask))
