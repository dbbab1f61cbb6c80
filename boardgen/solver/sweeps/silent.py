"""The bitset search for games without noise, in which an unseen player never disturbs the guards."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from boardgen.model.map import Camera
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import is_camera_active
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.player_graph import Inventory, PlayerGraph
from boardgen.solver.sweeps.base import Sweep
from boardgen.solver.visibility import VisibilityCache

_LAYER_BUDGET_PER_ROUND = 4  # the search stops early if the average exceeds this


class _Observer(NamedTuple):
    """The bitsets of nodes that one patrol or camera sees."""

    coverage_mask: int
    round_masks: list[int]  # one for each round of its period
    camera: Camera | None


def _build_observers(mission: Mission, visibility: VisibilityCache) -> list[_Observer]:
    sources: list[tuple[list[int], Camera | None]] = [
        (visibility.get_patrol_round_masks(patrol), None) for patrol in mission.map.patrols
    ]
    sources += [(visibility.get_camera_round_masks(camera), camera) for camera in mission.map.cameras]
    return [_Observer(union_masks(masks), masks, camera) for masks, camera in sources]


class SilentSweep(Sweep[Inventory]):
    """Expands rounds until the player wins, or a full period of the patrols reaches no new state.

    The period includes only the observers whose coverage the player has reached, which often makes
    it much shorter.
    """

    def __init__(
        self, mission: Mission, player_graph: PlayerGraph, visibility: VisibilityCache, max_rounds: int
    ) -> None:
        super().__init__(mission, player_graph, player_graph.initial_inventory)
        self._max_rounds = max_rounds
        self._layer_budget = _LAYER_BUDGET_PER_ROUND * max_rounds
        self._inactive_observers = _build_observers(mission, visibility)
        self._active_observers: list[_Observer] = []
        self._period = 1
        self._period_start = 0
        self._visited_masks: dict[Inventory, int] = {}  # the nodes reached at the start of any period

    def get_inventory(self, layer: Inventory) -> Inventory:
        return layer

    def is_budget_exhausted(self) -> bool:
        return len(self.history) > self._max_rounds or self._layer_budget < 0

    def iter_successors(self, layer: Inventory, mask: int, round_index: int) -> Iterator[tuple[Inventory, int, None]]:
        for inventory, node_mask in self.player_graph.partition_by_inventory(
            layer, self.player_graph.expand_mask(layer, mask)
        ):
            yield inventory, node_mask, None

    def advance_round(self) -> bool:
        round_index = len(self.history) - 1
        successors = self.player_graph.advance_layers(self.history[-1])
        self._layer_budget -= len(successors)
        if self._inactive_observers:
            self._activate_observers(union_masks(successors.values()), round_index)
        layers = self._remove_seen_nodes(successors, round_index)
        self.history.append(layers)
        if layers and (round_index - self._period_start) % self._period:
            return True
        has_new_states = any(mask & ~self._visited_masks.get(inventory, 0) for inventory, mask in layers.items())
        for inventory, mask in layers.items():
            self._visited_masks[inventory] = self._visited_masks.get(inventory, 0) | mask
        return has_new_states

    def _activate_observers(self, reached_mask: int, round_index: int) -> None:
        new_observers = [observer for observer in self._inactive_observers if observer.coverage_mask & reached_mask]
        if new_observers:
            self._inactive_observers = [
                observer for observer in self._inactive_observers if observer not in new_observers
            ]
            self._active_observers += new_observers
            self._period = math.lcm(*(len(observer.round_masks) for observer in self._active_observers))
            self._period_start = round_index
            self._visited_masks = {}

    def _remove_seen_nodes(self, successors: dict[Inventory, int], round_index: int) -> dict[Inventory, int]:
        guard_mask = 0
        camera_masks = []
        for _, round_masks, camera in self._active_observers:
            seen_mask = round_masks[round_index % len(round_masks)]
            if camera:
                camera_masks.append((camera, seen_mask))
            else:
                guard_mask |= seen_mask
        layers = {}
        for inventory, mask in successors.items():
            mask &= ~guard_mask
            for camera, seen_mask in camera_masks:
                if mask & seen_mask and is_camera_active(camera, inventory.items):
                    mask &= ~seen_mask
            if mask:
                layers[inventory] = mask
        return layers
