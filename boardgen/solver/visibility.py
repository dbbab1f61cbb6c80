"""The nodes that undisturbed guards and cameras see in each round of arrow mode, as bitsets."""

import math
from collections.abc import Callable
from functools import cache

from boardgen.model.map import Camera, Patrol
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import (
    compute_camera_period,
    exclude_hiding_places,
    get_camera_view,
    is_camera_active,
)
from boardgen.routing.sight import make_sight
from boardgen.solver.node_bitsets import NodeBitsets, union_masks


def compute_guard_offsets(patrol: Patrol, step: int = 0) -> list[list[int]]:
    """Return each guard's index in the walk, `step` steps into each round of the period of `patrol`."""
    start_offsets = patrol.start_offsets
    cycle_length = patrol.cycle_length
    step_counts = (round_index * patrol.speed + step for round_index in range(patrol.period))
    return [[(start + step_count) % cycle_length for start in start_offsets] for step_count in step_counts]


def compute_common_period(mission: Mission) -> int:
    return math.lcm(compute_camera_period(mission), *(patrol.period for patrol in mission.map.patrols))


class VisibilityCache(NodeBitsets):
    """Cached visibility bitsets for one map. They are valid for any patrols on that map."""

    def __init__(self, mission: Mission) -> None:
        super().__init__(mission.map)
        self._mission = mission
        self._get_sight = cache(lambda vision: make_sight(mission, vision))
        self.get_visible_mask = cache(self._compute_visible_mask)

    def _compute_visible_mask(self, node: str, vision: int | None = None) -> int:
        """Return the mask of nodes visible from `node`. `vision` defaults to that of the mission's rules."""
        sight = self._get_sight(self._mission.rules.vision if vision is None else vision)
        return self.to_mask(exclude_hiding_places(self._mission, sight.find_visible_nodes([node])))

    def get_patrol_step_masks(self, patrol: Patrol, step: int = 0) -> list[int]:
        """Return the nodes that `patrol` sees `step` steps into each round of its period."""
        walk_nodes = [patrol_step.start for patrol_step in patrol.walk] or patrol.nodes
        return [
            union_masks(self.get_visible_mask(walk_nodes[offset], patrol.vision) for offset in offsets)
            for offsets in compute_guard_offsets(patrol, step)
        ]

    def get_patrol_round_masks(self, patrol: Patrol) -> list[int]:
        """Return the nodes that `patrol` sees at any time during each round of its period."""
        masks_by_step = [self.get_patrol_step_masks(patrol, step) for step in range(patrol.speed + 1)]
        return list(map(union_masks, zip(*masks_by_step)))

    def get_camera_step_masks(self, camera: Camera) -> list[int]:
        """Return the nodes that `camera` sees at the start of each round of its cycle."""
        return [
            self.to_mask(get_camera_view(self._mission, camera, tick))
            for tick in range(len(camera.watched_nodes_by_step))
        ]

    def get_camera_round_masks(self, camera: Camera) -> list[int]:
        start_masks = self.get_camera_step_masks(camera)
        end_masks = [*start_masks[1:], start_masks[0]]
        return list(map(union_masks, zip(start_masks, end_masks)))

    def make_seen_mask_lookup(self, mission: Mission) -> Callable[[int, frozenset[str]], int]:
        """Return a function that maps a round index and the held items to the nodes seen in that round."""
        patrol_masks = list(map(self.get_patrol_round_masks, mission.map.patrols))
        camera_masks = [(camera, self.get_camera_round_masks(camera)) for camera in mission.map.cameras]

        def get_seen_mask(round_index: int, items: frozenset[str]) -> int:
            active_camera_masks = [masks for camera, masks in camera_masks if is_camera_active(camera, items)]
            return union_masks(masks[round_index % len(masks)] for masks in (*patrol_masks, *active_camera_masks))

        return get_seen_mask
