"""Scores a set of patrol walks, and improves it by simulated annealing, one walk at a time."""

import math
from collections import defaultdict

from boardgen.design.mutations.walk_generator import Walk, WalkGenerator, get_coverage_mask
from boardgen.design.mutations.walks import iter_steps
from boardgen.solver.node_bitsets import union_masks

TARGET_COVERAGE = 0.9
_ITERATIONS_PER_PATROL = 160
_ITERATION_BUDGET = 900_000  # iterations times number of nodes


def _has_junction(walks: list[Walk]) -> bool:
    neighbors = defaultdict(set)
    for walk in walks:
        for a, b in iter_steps(walk.nodes, walk.is_loop):
            neighbors[a].add(b)
            neighbors[b].add(a)
            if len(neighbors[a]) > 2 or len(neighbors[b]) > 2:
                return True
    return False


class PatrolOptimizer:
    def __init__(self, generator: WalkGenerator) -> None:
        self.generator = generator
        self.mission = generator.mission
        self.visibility = generator.visibility
        self.rng = generator.rng
        self.start_mask = self.visibility.to_mask(self.mission.map.get_nodes_with_role("start"))
        self.goal_mask = self.visibility.to_mask(self.mission.map.get_nodes_with_role("goal"))
        # On hexes, even a tiny loop sees far, so require a longer walk.
        self.min_walk_length = max(3, min(14, len(generator.area) // 5)) if self.mission.map.hex_map else 5

    def compute_coverage(self, walks: list[Walk]) -> float:
        return get_coverage_mask(walks).bit_count() / len(self.mission.map.nodes)

    def compute_score(self, walks: list[Walk]) -> float:
        """Return one point for each percent of the map that `walks` see, plus bonuses and penalties."""
        walk_lengths = [len(walk.nodes) for walk in walks]
        coverage = self.compute_coverage(walks)
        target_bonus = 20 if coverage >= TARGET_COVERAGE else 0
        score = 100 * min(coverage, TARGET_COVERAGE) + target_bonus + 3 * coverage

        length_ratio = max(walk_lengths) / min(walk_lengths)
        score -= 2 * max(0, length_ratio - 1.3) + 12 * max(0, length_ratio - 2)

        target_length = min(self.min_walk_length, 1 + len(self.generator.area) // len(walks))
        length_deficit = max(0, target_length - min(walk_lengths))
        score -= 3 * sum(walk_lengths) / len(self.mission.map.nodes) + 2 * length_deficit

        for index, walk in enumerate(walks):
            other_walks = walks[:index] + walks[index + 1 :]
            max_overlap = max(((walk.node_mask & other.node_mask).bit_count() for other in other_walks), default=0)
            overlap_ratio = max_overlap / len(walk.nodes)
            same_start_cost = 2 if any(walk.nodes[0] == other.nodes[0] for other in other_walks) else 0
            score -= 14 * max(0, overlap_ratio - 0.5) + same_start_cost

            if walk.is_loop:
                score += max(3, 9 / len(walks))

            others_mask = union_masks(other.node_mask for other in other_walks)
            shared_ratio = (walk.node_mask & others_mask).bit_count() / len(walk.nodes)
            intersection_bonus = 11 if shared_ratio else 0
            shape_score = intersection_bonus - 10 * max(0, shared_ratio - 0.35) - 1.5 * walk.self_adjacency_count
            on_start_cost = 6 if walk.node_mask & self.start_mask else 0
            on_goal_cost = 1.5 if walk.node_mask & self.goal_mask else 0
            score += shape_score / len(walks) - on_start_cost - on_goal_cost

        if get_coverage_mask(walks) & self.start_mask:
            score -= 1.5
        if _has_junction(walks):
            score += 1.5
        return score

    def optimize_walks(self, walks: list[Walk], walk_count: int) -> list[Walk]:
        """Greedily extend `walks` to `walk_count` walks, then improve them by simulated annealing."""
        while len(walks) < walk_count:
            walk_length = None if walks else self._estimate_walk_length(walk_count)
            attempts = [self.generator.reroute_walk(walks, len(walks), walk_length) for _ in range(12)]
            candidates = [candidate for candidate in attempts if candidate]
            sentry = self.generator.make_walk([self.rng.choice(self.generator.area)], False)
            walks = max([*candidates, [*walks, sentry]], key=self.compute_score)
        iteration_count = max(
            10 * walk_count,
            min(_ITERATIONS_PER_PATROL * (walk_count + 2), _ITERATION_BUDGET // len(self.mission.map.nodes)),
        )
        best_score = score = self.compute_score(walks)
        best_walks = walks
        for iteration in range(iteration_count):
            if candidate := self.generator.reroute_walk(walks, self.rng.randrange(walk_count)):
                temperature = 2 / walk_count * (1 - iteration / iteration_count)
                candidate_score = self.compute_score(candidate)
                if candidate_score >= score + temperature * math.log(1 - self.rng.random()):
                    walks = candidate
                    score = candidate_score
                    if score > best_score:
                        best_walks = walks
                        best_score = score
        return best_walks

    def _estimate_walk_length(self, walk_count: int) -> float:
        """Estimate the length that each of `walk_count` walks needs, from the coverage of short sample walks."""
        sample_walks = [
            self.generator.grow_walk([node], 8, -1, False) for node in self.rng.choices(self.generator.area, k=6)
        ]
        coverage_per_node = max(walk.visible_mask.bit_count() / (len(walk.nodes) + 2) for walk in sample_walks if walk)
        return max(self.min_walk_length, 1.3 * len(self.mission.map.nodes) / coverage_per_node / walk_count)
