"""The search's cost function. Penalties are yielded fastest first, so that a caller can stop early."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from boardgen.design.caching_solver import CachingSolver
from boardgen.design.mutations.mechanics import iter_missions_without
from boardgen.model.mission import Difficulty, Mission
from boardgen.solver.metrics.ablations import Ablation, iter_ablations
from boardgen.solver.metrics.mission_metrics import MIN_ADDED_ROUNDS
from boardgen.solver.node_bitsets import union_masks

VIOLATION_PENALTY = 10.0
_INEFFECTIVE_ELEMENT_PENALTY = 2.0
_INEFFECTIVE_GUARD_PENALTY = 5.0
_MAX_WAIT_ROUNDS = 2
# The rounds that staying unseen should add, as fractions of the shortest win with no guards.
_DELAY_RANGES: dict[Difficulty, tuple[float, float]] = {"easy": (0.1, 0.3), "normal": (0.25, 0.5), "hard": (0.4, 0.7)}


class Scorer:
    def __init__(self, solver: CachingSolver, mechanics: tuple[str, ...], difficulty: Difficulty) -> None:
        self._solver = solver
        self._mechanics = mechanics
        self._difficulty = difficulty
        # Coins shorten the win, so they require a larger delay.
        self._min_delay = MIN_ADDED_ROUNDS + 2 * ("coins" in mechanics)
        self.winning_route: list[str] = []  # a shortest win of the last winnable mission
        self.violations: list[str] = []  # the failed requirements found so far in the last mission
        self.ineffective_elements: list[Ablation] = []  # the last mission's elements that have no effect

    def compute_win_rounds(self, mission: Mission) -> int | None:
        """Return the length of the shortest noiseless unseen win, or None if it is absent or too long."""
        unguarded_rounds = self._solver.get_unguarded_rounds(mission)
        return unguarded_rounds and self._solver.solve_without_noise(mission, 2 * unguarded_rounds + 8)

    def iter_noiseless_penalties(self, mission: Mission) -> Iterator[float]:
        """Yield the noiseless penalties of `mission`. Record its route, violations and ineffective elements."""
        self.violations = []
        self.ineffective_elements = []
        yield self._score_placement(mission)
        win_rounds = self.compute_win_rounds(mission)
        unguarded_rounds = self._solver.get_unguarded_rounds(mission)
        if not (win_rounds and unguarded_rounds):
            yield math.inf
            return
        delay = win_rounds - unguarded_rounds
        min_delay, max_delay = (
            max(self._min_delay, fraction * unguarded_rounds) for fraction in _DELAY_RANGES[self._difficulty]
        )
        yield max(0, min_delay - delay) + max(0, delay - max_delay - 1) + self._score_short_delay(delay)
        for mechanic in self._mechanics:
            if mechanic != "coins":
                for ablated_mission in iter_missions_without(mission, mechanic):
                    yield self._score_requirement(
                        mechanic, self._solver.solve_without_noise(ablated_mission, win_rounds) != win_rounds
                    )
        self.winning_route, route_mask = self._solver.find_winning_routes(mission, win_rounds)
        wait_lengths = [len(list(repeats)) - 1 for _, repeats in groupby(self.winning_route)]
        yield 1.5 * sum(max(0, wait - _MAX_WAIT_ROUNDS) for wait in wait_lengths) + 0.25 * sum(wait_lengths)
        yield 20 * (1 - route_mask.bit_count() / len(mission.map.nodes))
        # Penalize a lack of alternative routes: few usable nodes outside `winning_route`.
        yield 0.7 * max(0, 4 - (route_mask.bit_count() - len(set(self.winning_route))))
        elements = list(iter_ablations(mission))
        kind_counts = Counter(element.kind for element in elements)
        for element in elements:
            # A mechanic's only element was already tested by the ablations above.
            if element.kind == "guard" or kind_counts[element.kind] > 1:
                is_ineffective = self._solver.solve_without_noise(element.ablated_mission, win_rounds) == win_rounds
                self.ineffective_elements += [element] * is_ineffective
                yield is_ineffective * (
                    _INEFFECTIVE_GUARD_PENALTY if element.kind == "guard" else _INEFFECTIVE_ELEMENT_PENALTY
                )

    def iter_noise_penalties(self, mission: Mission) -> Iterator[float]:
        """Yield the requirement penalties again with noise enabled, which needs much slower searches."""
        win_rounds, is_complete = self._solver.solve_with_noise(mission, self.compute_win_rounds(mission) or 0)
        unguarded_rounds = self._solver.get_unguarded_rounds(mission)
        if not (win_rounds and unguarded_rounds and is_complete):
            yield math.inf
            return
        yield self._score_short_delay(win_rounds - unguarded_rounds)
        for mechanic in reversed(self._mechanics):
            for ablated_mission in iter_missions_without(mission, mechanic):
                ablation_rounds, is_complete = self._solver.solve_with_noise(ablated_mission, win_rounds)
                yield self._score_requirement(mechanic, is_complete and ablation_rounds != win_rounds)

    def _score_requirement(self, name: str, is_satisfied: bool) -> float:
        self.violations += [name] * (not is_satisfied)
        return 0 if is_satisfied else VIOLATION_PENALTY

    def _score_short_delay(self, delay: int) -> float:
        return self._score_requirement("delay", delay >= MIN_ADDED_ROUNDS) + 2 * max(0, MIN_ADDED_ROUNDS - delay)

    def _score_placement(self, mission: Mission) -> float:
        """Return the penalty for visible flaws: overlapping patrols, unguarded areas and crowded nodes."""
        visibility = self._solver.get_visibility(mission)
        patrol_counts = Counter(node for patrol in mission.map.patrols for node in patrol.nodes)
        patrol_overlap = sum((count - 1) ** 2 for count in patrol_counts.values())
        shared_start_count = len(mission.map.guards) - len({guard.node for guard in mission.map.guards})
        beat_count = sum(patrol.kind == "beat" for patrol in mission.map.patrols)
        camera_counts = Counter(
            node for camera in mission.map.cameras for node in set().union(*camera.watched_nodes_by_step)
        )
        visible_mask = union_masks(
            mask for patrol in mission.map.patrols for mask in visibility.get_patrol_round_masks(patrol)
        ) | visibility.to_mask(camera_counts)
        coverage_deficit = max(0, 0.75 - visible_mask.bit_count() / len(mission.map.nodes))
        hiding_places = mission.map.get_nodes_with_feature("hide")
        patrolled_hiding_count = sum(node in patrol_counts for node in hiding_places)
        adjacent_hiding_count = sum(
            neighbor in hiding_places for node in hiding_places for neighbor in mission.map.adjacency[node]
        )
        camera_overlap = camera_counts.total() - len(camera_counts)
        overlap_penalty = 24 * patrol_overlap / len(mission.map.nodes) + 5 * (shared_start_count + camera_overlap)
        door_crossing_count = sum(
            mission.map.adjacency[step.start][step.end].kind == "door"
            for patrol in mission.map.patrols
            for step in patrol.walk
        )
        route_penalty = 0.4 * beat_count + 0.3 * door_crossing_count
        static_camera_count = sum(
            len(set().union(*camera.watched_nodes_by_step)) == 1 for camera in mission.map.cameras
        )
        return (
            overlap_penalty
            + route_penalty
            + 16 * coverage_deficit
            + 0.8 * (patrolled_hiding_count + static_camera_count)
            + adjacent_hiding_count
        )
