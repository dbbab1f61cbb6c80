"""Shortest paths for guards, with ties broken by node name as in the printed rules."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from boardgen.engine.level import Distances


class ShortestPaths:
    """Cached shortest-path queries. The graphs are built lazily, as a level without guards needs none."""

    def __init__(self, guard_steps: Mapping[str, Distances]) -> None:
        self._guard_steps = guard_steps
        self.get_distances_within = lru_cache(4096)(self._compute_distances_within)

    @cached_property
    def successors(self) -> dict[str, Distances]:
        """The neighbors that a guard can step to from each node, in name order, with the edge lengths."""
        return dict(self._guard_steps)

    @cached_property
    def _predecessors(self) -> dict[str, dict[int, list[str]]]:
        """The nodes from which a guard can step to each node, grouped by edge length."""
        predecessors: dict[str, dict[int, list[str]]] = {node: {} for node in self.successors}
        for node, length_by_neighbor in self.successors.items():
            for neighbor, length in length_by_neighbor.items():
                predecessors[neighbor].setdefault(length, []).append(node)
        return predecessors

    @cached_property
    def _total_length(self) -> int:
        return sum(sum(length_by_neighbor.values()) for length_by_neighbor in self.successors.values())

    def compute_distances(self, targets: Iterable[str], max_distance: float = math.inf) -> dict[str, int]:
        """Return each node's distance to the nearest of `targets`, if it is at most `max_distance`.

        This is Dijkstra's algorithm with a bucket queue, which is as fast as BFS if all lengths are 1.
        """
        predecessors = self._predecessors
        distances: dict[str, int] = {}
        buckets = defaultdict(list, {0: list(targets)})
        while buckets and (distance := min(buckets)) <= max_distance:
            for node in buckets.pop(distance):
                if node not in distances:
                    distances[node] = distance
                    for length, nodes in predecessors[node].items():
                        buckets[distance + length] += nodes
        return distances

    def _compute_distances_within(self, target: str, max_distance: float) -> dict[str, int]:
        return self.compute_distances([target], max_distance)

    def get_distances_covering(self, target: str, node: str) -> dict[str, int]:
        """Return distances to `target` over a radius that includes `node`, if `node` can reach `target`."""
        max_distance = 8
        while (
            node not in (distances := self.get_distances_within(target, max_distance))
            and max_distance < self._total_length
        ):
            max_distance *= 4
        return distances

    def get_next_node(self, node: str, distances: Mapping[str, int]) -> str:
        """Return the first neighbor on a shortest path by `distances`, or `node` if it is the target."""
        for neighbor, length in self.successors[node].items():
            if length + distances.get(neighbor, math.inf) == distances[node]:
                return neighbor
        return node
