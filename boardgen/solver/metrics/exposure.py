"""Finds the win that undisturbed guards would see in the fewest rounds.

Guards react to a sighting, so this is not a proof. It is a heuristic for the advice search.
"""

import math
from typing import NamedTuple

from boardgen.model.mission import Mission
from boardgen.solver.metrics.win_graph import SilentTransitions
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.visibility import VisibilityCache

_EXTRA_ROUNDS = 30  # searched beyond twice the minimum number of moves
type _MaskByInventory = dict[Inventory, int]


class Exposure(NamedTuple):
    sighting_count: float  # infinite if it exceeds `max_sightings`
    path: tuple[str, ...] = ()
    sighting_nodes: tuple[str, ...] = ()


def find_min_exposure(
    mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache, max_sightings: int
) -> Exposure:
    """Return the win with the fewest sightings, if it has at most `max_sightings`."""
    if player_graph.min_moves_to_win == math.inf:
        return Exposure(math.inf)
    transitions = SilentTransitions(mission, player_graph, visibility)
    # history[round][n] holds the nodes that the player can reach with at most n sightings.
    history = [[{player_graph.initial_inventory: player_graph.bit_by_node[player_graph.start]}] * (max_sightings + 1)]
    best_win = None
    for round_index in range(min(mission.round_limit or 999, 2 * int(player_graph.min_moves_to_win) + _EXTRA_ROUNDS)):
        layers_by_sightings = history[-1]
        for sighting_count, layers in enumerate(layers_by_sightings):
            if win := _find_winning_exit(player_graph, layers):
                best_win = round_index, sighting_count, win
                layers_by_sightings = layers_by_sightings[:sighting_count]
                break
        if not layers_by_sightings:
            break
        history.append(_advance_round(player_graph, transitions, layers_by_sightings, round_index))
    return _backtrack_path(mission, player_graph, transitions, history, *best_win) if best_win else Exposure(math.inf)


def _find_winning_exit(player_graph: PlayerGraph, layers: _MaskByInventory) -> tuple[Inventory, str] | None:
    for inventory, mask in layers.items():
        if exit_mask := player_graph.get_winning_exit_mask(inventory, mask):
            return inventory, next(player_graph.iter_nodes(exit_mask))
    return None


def _advance_round(
    player_graph: PlayerGraph,
    transitions: SilentTransitions,
    layers_by_sightings: list[_MaskByInventory],
    round_index: int,
) -> list[_MaskByInventory]:
    next_layers = []
    previous_successors: _MaskByInventory = {}
    for layers in layers_by_sightings:
        successors = player_graph.advance_layers(layers)
        reachable_masks = {
            inventory: node_mask & ~transitions.get_seen_mask(round_index, inventory.items)
            | previous_successors.get(inventory, 0)
            for inventory, node_mask in successors.items()
        }
        next_layers.append({inventory: node_mask for inventory, node_mask in reachable_masks.items() if node_mask})
        previous_successors = successors
    return next_layers


def _backtrack_path(
    mission: Mission,
    player_graph: PlayerGraph,
    transitions: SilentTransitions,
    history: list[list[_MaskByInventory]],
    last_round: int,
    sighting_count: int,
    win: tuple[Inventory, str],
) -> Exposure:
    inventory, node = win
    path = [node]
    sighting_nodes = []
    for round_index in range(last_round, -1, -1):
        if (
            round_index < last_round
            and transitions.get_seen_mask(round_index, inventory.items) & player_graph.bit_by_node[node]
        ):
            sighting_nodes.append(node)
        inventory, node = next(
            (layer, previous_node)
            for layer, mask in history[round_index][sighting_count - len(sighting_nodes)].items()
            for previous_node in (node, *mission.map.adjacency[node])
            if mask & player_graph.bit_by_node[previous_node]
            and inventory == (layer if round_index == last_round else player_graph.get_pickups(layer).get(node, layer))
            and player_graph.expand_mask(layer, player_graph.bit_by_node[previous_node])
            & player_graph.bit_by_node[node]
        )
        path.append(node)
    return Exposure(sighting_count, tuple(reversed(path)), tuple(reversed(sighting_nodes)))
