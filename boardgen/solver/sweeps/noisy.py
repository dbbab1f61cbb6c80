"""The bitset search for games in which coins or noisy ground can lure guards off their patrols.

Each noise changes the guards' positions, so the number of layers can explode. Beam-search passes
first find some win. The exhaustive pass then prunes every layer that cannot match it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from boardgen.engine import create_initial_state
from boardgen.engine.mechanic import CACHE_SIZE, GuardStates, Throw
from boardgen.engine.mechanics.noise import get_hearing_distances
from boardgen.engine.round_sequence import play_guards_turn, play_player_turn, reject_draw
from boardgen.model.mission import Mission
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.routing.mission_queries import get_throw_targets, is_camera_active
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.result import SearchResult
from boardgen.solver.sweeps.base import Sweep
from boardgen.solver.visibility import VisibilityCache

_BEAM_WIDTH = 4  # layers kept for each inventory and coin count
_BEAM_BUDGET_DIVISOR = 4  # each beam pass gets 1/4 of the budget
_SIMULATED_ROUND_COST = 4  # in search steps, for a round that is not cached


class _Layer(NamedTuple):
    inventory: Inventory
    coins: int
    config_id: int  # an index into `_GuardConfigs.entries`


class _GuardConfigs:
    """Interned (guards, noise token) pairs. Their transitions do not depend on an unseen player's node."""

    def __init__(self, mission: Mission, visibility: VisibilityCache) -> None:
        self._level = build_arrow_level(mission, compute_routing(mission))
        self._visibility = visibility
        self._vision_ranges = [guard.patrol.vision for guard in mission.map.guards]
        self._playerless_state = create_initial_state(self._level)._replace(player=None)
        self.entries: list[tuple[GuardStates, str | None]] = []
        self.intern_config = cache(self._add_config)
        self.initial_id = self.intern_config(self._playerless_state.guards, None)
        self.get_transition = cache(self._simulate_round)
        self.get_effective_noise_mask = lru_cache(CACHE_SIZE)(self._compute_effective_noise_mask)
        self.simulated_round_count = 0
        self._audible_masks = dict.fromkeys(mission.map.nodes, 0)
        for noise_node in mission.map.nodes:
            for node in get_hearing_distances(self._level.guard_controller, noise_node):
                self._audible_masks[node] |= visibility.bit_by_node[noise_node]
        self.noisy_mask = visibility.to_mask(mission.map.get_nodes_with_feature("noisy"))
        self.throw_origin_masks = {
            node: visibility.to_mask(get_throw_targets(mission, node)) for node in mission.map.nodes
        }
        self.get_throw_target_mask = visibility.make_expander(lambda node: get_throw_targets(mission, node))
        self.camera_masks = [(camera, visibility.get_camera_round_masks(camera)) for camera in mission.map.cameras]

    def _add_config(self, guards: GuardStates, noise_node: str | None) -> int:
        self.entries.append((guards, noise_node))
        return len(self.entries) - 1

    def _compute_effective_noise_mask(self, config_id: int) -> int:
        """Return the mask of nodes on which a new noise has an effect: all nodes, if it replaces an old noise."""
        guards, noise_node = self.entries[config_id]
        return -1 if noise_node else union_masks(self._audible_masks[guard.node] for guard in guards)

    def _simulate_round(self, config_id: int, new_noise_node: str | None) -> tuple[int, int]:
        """Return the configuration ID after one round, and the nodes that the guards see during it."""
        self.simulated_round_count += 1
        guards, noise_node = self.entries[config_id]
        initial_state = play_player_turn(
            self._level, self._playerless_state._replace(guards=guards, noise=new_noise_node or noise_node), None, []
        )
        states = [initial_state, *play_guards_turn(self._level, initial_state, reject_draw, [])]
        get_visible_mask = self._visibility.get_visible_mask
        seen_mask = 0
        for state in states:
            for guard, vision in zip(state.guards, self._vision_ranges):
                seen_mask |= get_visible_mask(guard.node, vision)
        return self.intern_config(states[-1].guards, states[-1].noise), seen_mask


class _NoisySweep(Sweep[_Layer]):
    def __init__(
        self,
        mission: Mission,
        player_graph: PlayerGraph,
        configs: _GuardConfigs,
        coin_count: int,
        step_budget: int,
        is_beam_search: bool,
        best_result: SearchResult | None,
    ) -> None:
        super().__init__(mission, player_graph, _Layer(player_graph.initial_inventory, coin_count, configs.initial_id))
        self._configs = configs
        self._coin_count = coin_count
        self._is_beam_search = is_beam_search
        self._best_result = best_result
        self._max_steps = step_budget + _SIMULATED_ROUND_COST * configs.simulated_round_count
        self._step_count = 0
        # Each list is indexed by the minimum coins left.
        self._visited_masks: dict[tuple[Inventory, int, int], list[int]] = {}
        self._get_camera_masks = cache(self._compute_camera_masks)
        self._get_predecessor_mask = cache(self._compute_predecessor_mask)
        self.has_dropped_layers = False

    def get_inventory(self, layer: _Layer) -> Inventory:
        return layer.inventory

    def is_budget_exhausted(self) -> bool:
        return self._step_count + _SIMULATED_ROUND_COST * self._configs.simulated_round_count > self._max_steps

    def _compute_camera_masks(self, items: frozenset[str]) -> list[int]:
        """Return the nodes that the active cameras see in each round of their common period."""
        active_masks = [masks for camera, masks in self._configs.camera_masks if is_camera_active(camera, items)]
        period = math.lcm(*map(len, active_masks))
        return [union_masks(masks[round_index % len(masks)] for masks in active_masks) for round_index in range(period)]

    def _compute_predecessor_mask(self, items: frozenset[str], node: str) -> int:
        player_graph = self.player_graph
        return player_graph.to_mask(
            name for name in self.mission.map.adjacency[node] if node in player_graph.get_moves(items, name)
        )

    def _iter_moves_by_noise(self, layer: _Layer, mask: int) -> Iterator[tuple[int, str | None, Throw | None]]:
        """Yield (end nodes, noise node, throw) for the player's moves, grouped by the noise they make."""
        player_graph = self.player_graph
        configs = self._configs
        effective_mask = configs.get_effective_noise_mask(layer.config_id)
        reachable_mask = player_graph.expand_mask(layer.inventory, mask)
        noise_mask = reachable_mask & configs.noisy_mask & effective_mask
        yield (reachable_mask & ~noise_mask) | mask, None, None
        for node in player_graph.iter_nodes(noise_mask):
            if mask & self._get_predecessor_mask(layer.inventory.items, node):
                yield player_graph.bit_by_node[node], node, None
        if layer.coins:
            for node in player_graph.iter_nodes(configs.get_throw_target_mask(mask) & effective_mask):
                yield mask & configs.throw_origin_masks[node], node, Throw(node)

    def iter_successors(self, layer: _Layer, mask: int, round_index: int) -> Iterator[tuple[_Layer, int, Throw | None]]:
        for reachable_mask, noise_node, throw in self._iter_moves_by_noise(layer, mask):
            self._step_count += 1
            config_id, seen_mask = self._configs.get_transition(layer.config_id, noise_node)
            coin_count = layer.coins - 1 if throw else layer.coins
            for inventory, node_mask in self.player_graph.partition_by_inventory(
                layer.inventory, reachable_mask & ~seen_mask
            ):
                camera_masks = self._get_camera_masks(inventory.items)
                if unseen_mask := node_mask & ~camera_masks[round_index % len(camera_masks)]:
                    yield _Layer(inventory, coin_count, config_id), unseen_mask, throw

    def advance_round(self) -> bool:
        round_index = len(self.history) - 1
        successors: dict[_Layer, int] = defaultdict(int)
        for layer, mask in self.history[-1].items():
            for next_layer, node_mask, _ in self.iter_successors(layer, mask, round_index):
                successors[next_layer] |= node_mask
            if self.is_budget_exhausted():
                return True  # `run` stops next; the partial round is discarded
        layers = {}
        # Visit layers with more coins first, so that a win throws no unnecessary coin.
        for layer in sorted(successors, key=lambda layer: -layer.coins):
            if unvisited_mask := self._visit_new_nodes(
                layer, successors[layer] & self._get_viable_mask(layer.inventory, round_index + 1), round_index
            ):
                layers[layer] = unvisited_mask
        self.history.append(self._prune_to_beam(layers) if self._is_beam_search else layers)
        return bool(layers)

    def _get_viable_mask(self, inventory: Inventory, round_index: int) -> int:
        """Return the nodes from which the best win or the best route so far can still be matched."""
        best_result = self._best_result
        if not (best_result and best_result.winning_moves):
            return -1
        viable_mask = self.player_graph.win_distances.get_mask_within(
            inventory, len(best_result.winning_moves) - round_index
        )
        return viable_mask | self.player_graph.goal_distances.get_mask_within(
            inventory, len(best_result.closest_moves) - round_index
        )

    def _visit_new_nodes(self, layer: _Layer, mask: int, round_index: int) -> int:
        """Mark and return the nodes of `mask` not yet visited in this state with at least as many coins."""
        if not mask:
            return 0
        key = (layer.inventory, layer.config_id, round_index % len(self._get_camera_masks(layer.inventory.items)))
        visited_masks = self._visited_masks.setdefault(key, [0] * (self._coin_count + 1))
        unvisited_mask = mask & ~visited_masks[layer.coins]
        for coin_count in range(layer.coins + 1):
            visited_masks[coin_count] |= unvisited_mask
        return unvisited_mask

    def _prune_to_beam(self, layers: dict[_Layer, int]) -> dict[_Layer, int]:
        def get_priority(layer: _Layer) -> tuple[float, int]:
            return self.player_graph.win_distances.get_min_distance(layer.inventory, layers[layer]), -layers[
                layer
            ].bit_count()

        groups = defaultdict(list)
        for layer in layers:
            groups[layer.inventory, layer.coins].append(layer)
        beam = []
        for group in groups.values():
            beam += sorted(group, key=get_priority)[:_BEAM_WIDTH] if len(group) > _BEAM_WIDTH else group
        self.has_dropped_layers |= len(beam) < len(layers)
        return {layer: layers[layer] for layer in beam}


class NoisyTransitions:
    """The transitions of the exhaustive search, for callers that expand one move at a time."""

    def __init__(self, mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache) -> None:
        self._configs = _GuardConfigs(mission, visibility)
        sweep = _NoisySweep(
            mission, player_graph, self._configs, mission.rules.coins, 0, is_beam_search=False, best_result=None
        )
        (self.initial_layer,) = sweep.history[0]
        self.get_inventory = sweep.get_inventory
        self.iter_successors = sweep.iter_successors

    def get_guard_nodes(self, layer: _Layer, round_index: int) -> set[str]:
        guards, _noise = self._configs.entries[layer.config_id]
        return {guard.node for guard in guards}


def run_noisy_sweep(
    mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache, step_budget: int
) -> SearchResult:
    configs = _GuardConfigs(mission, visibility)
    best_result: SearchResult | None = None
    total_coins = mission.rules.coins
    beam_passes = [(coin_count, True, step_budget // _BEAM_BUDGET_DIVISOR) for coin_count in sorted({0, total_coins})]
    for coin_count, is_beam_search, max_steps in (*beam_passes, (total_coins, False, step_budget)):
        sweep = _NoisySweep(mission, player_graph, configs, coin_count, max_steps, is_beam_search, best_result)
        result = sweep.run()
        if result.is_complete and coin_count == total_coins and not sweep.has_dropped_layers:
            return result
        best_result = min(filter(None, (best_result, result)), key=_rank_result)
    assert best_result
    return replace(best_result, is_complete=False)


def _rank_result(result: SearchResult) -> tuple[float, float]:
    return len(
        result.winning_moves
    ) if result.winning_moves else math.inf, math.inf if result.goal_distance is None else result.goal_distance
