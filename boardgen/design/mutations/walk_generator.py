"""Random operators that grow, reroute and shift walks (patrol routes), biased toward unseen nodes."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from boardgen.design.mutations.walks import can_reverse_walk, get_two_way_neighbors, shift_walk
from boardgen.lazy_imports import nx
from boardgen.model.mission import Mission
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.visibility import VisibilityCache

_MAX_SEGMENT_SEARCH_NODES = 150
_MAX_SEGMENT_CANDIDATES = 12
_MAX_FREE_NODES_CHECKED = 30
_MAX_LOOP_SEARCH_NODES = 1500
type Adjacency = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Walk:
    nodes: tuple[str, ...]
    is_loop: bool
    node_mask: int
    visible_mask: int
    self_adjacency_count: int  # on hexes: adjacent pairs that are not steps


def get_coverage_mask(walks: list[Walk]) -> int:
    return union_masks(walk.visible_mask for walk in walks)


def _has_free_nodes(visited_nodes: set[str], end: str, adjacency: Adjacency, required_count: int) -> bool:
    queue = [end]
    for node in queue:
        if len(queue) > min(required_count, _MAX_FREE_NODES_CHECKED):
            return True
        queue += [neighbor for neighbor in adjacency[node] if neighbor not in visited_nodes]
        visited_nodes.update(adjacency[node])
    return False


class WalkGenerator:
    def __init__(self, mission: Mission, visibility: VisibilityCache, area: set[str], rng: random.Random) -> None:
        self.mission = mission
        self.visibility = visibility
        self.rng = rng
        self.area = [name for name in mission.map.nodes if name in area]
        successors = {
            name: [neighbor for neighbor in mission.map.get_guard_edges(name) if neighbor in area] for name in self.area
        }
        self.two_way_adjacency = {
            name: [neighbor for neighbor in get_two_way_neighbors(mission.map, name) if neighbor in area]
            for name in self.area
        }
        bridges = set(map(frozenset, nx.bridges(nx.Graph(successors))))
        self.bridgeless_adjacency = {
            name: [neighbor for neighbor in neighbors if frozenset((name, neighbor)) not in bridges]
            for name, neighbors in successors.items()
        }

    def make_walk(self, nodes: Sequence[str], is_loop: bool) -> Walk:
        visible_mask = union_masks(map(self.visibility.get_visible_mask, nodes))
        node_set = set(nodes)
        self_adjacency_count = 0
        if self.mission.map.hex_map:
            adjacent_pair_count = (
                sum(neighbor in node_set for node in nodes for neighbor in self.mission.map.adjacency[node]) // 2
            )
            step_count = len(nodes) if is_loop else len(nodes) - 1
            self_adjacency_count = adjacent_pair_count - step_count
        return Walk(tuple(nodes), is_loop, self.visibility.to_mask(nodes), visible_mask, self_adjacency_count)

    def grow_walk(self, prefix: Sequence[str], node_count: int, unseen_mask: int, is_loop: bool) -> Walk | None:
        """Extend `prefix` to about `node_count` nodes, as a loop or a beat. Return None if that is impossible."""
        nodes = list(prefix)
        adjacency = self.bridgeless_adjacency if is_loop else self.two_way_adjacency
        if any(b not in adjacency[a] for a, b in pairwise(nodes)):
            return None
        for node in nodes:
            unseen_mask &= ~self.visibility.get_visible_mask(node)
        target_length = round(node_count * self.rng.uniform(0.5, 0.9)) if is_loop else node_count
        is_reversed = is_loop
        while len(nodes) < target_length:
            if segment := self._choose_segment(
                nodes, adjacency, target_length - len(nodes), max(3, node_count // 3), unseen_mask
            ):
                nodes += segment
                for node in segment:
                    unseen_mask &= ~self.visibility.get_visible_mask(node)
            elif is_reversed:
                break
            else:
                nodes = nodes[::-1]
                is_reversed = True
        if not is_loop:
            return self.make_walk(nodes, False)
        for length in dict.fromkeys(max(2, len(nodes) - trim_count) for trim_count in (0, 1, 2, 4)):
            if loop := self._close_loop(nodes[:length]):
                return self.make_walk(loop, True)
        return None

    def _choose_segment(
        self, nodes: list[str], adjacency: Adjacency, remaining_length: int, max_length: int, unseen_mask: int
    ) -> list[str]:
        """Return a shortest path from the last node that sees many new nodes and can be extended further."""
        visited_nodes = set(nodes)
        candidates = []
        paths: list[tuple[list[str], int]] = [(nodes[-1:], 0)]
        for path, gained_mask in paths:
            if len(path) > min(remaining_length, max_length) or len(paths) > _MAX_SEGMENT_SEARCH_NODES:
                break
            for neighbor in adjacency[path[-1]]:
                if neighbor not in visited_nodes:
                    visited_nodes.add(neighbor)
                    extended_path = [*path, neighbor]
                    seen_mask = gained_mask | (self.visibility.get_visible_mask(neighbor) & unseen_mask)
                    paths.append((extended_path, seen_mask))
                    score = (seen_mask.bit_count() + 0.3) / len(path) ** 0.5 * self.rng.uniform(0.5, 1)
                    candidates.append((score, extended_path[1:]))
        segments = [segment for _, segment in sorted(candidates, reverse=True)[:_MAX_SEGMENT_CANDIDATES]]
        extendable_segments = (
            segment
            for segment in segments
            if _has_free_nodes({*nodes, *segment}, segment[-1], adjacency, remaining_length - len(segment))
        )
        return next(extendable_segments, segments[0] if segments else [])

    def _close_loop(self, nodes: list[str]) -> list[str] | None:
        visited_nodes = set(nodes)
        paths = [nodes[-1:]]
        for path in paths:
            if len(paths) > _MAX_LOOP_SEARCH_NODES:
                break
            if nodes[0] in self.bridgeless_adjacency[path[-1]] and len(nodes) + len(path) > 3:
                return nodes + path[1:]
            for neighbor in self.bridgeless_adjacency[path[-1]]:
                if neighbor not in visited_nodes:
                    visited_nodes.add(neighbor)
                    paths.append([*path, neighbor])
        return None

    def randomize_start(self, walk: Walk) -> Walk:
        """Return `walk` with a random start node and, where possible, a random direction."""
        start_index = self.rng.randrange(len(walk.nodes))
        if not walk.is_loop:
            start_index = 0  # a beat starts at an end
        is_reversed = self.rng.random() < 0.5 and can_reverse_walk(self.mission.map, walk.nodes, walk.is_loop)
        return replace(
            walk, nodes=shift_walk(walk.nodes, -1 - start_index if is_reversed else start_index, is_reversed)
        )

    def reroute_walk(self, walks: list[Walk], index: int, node_count: float | None = None) -> list[Walk] | None:
        """Regrow `walks[index]` from a slice of it or from one node. If `index == len(walks)`, append a walk."""
        rng = self.rng
        other_walks = walks[:index] + walks[index + 1 :]
        unseen_mask = ~get_coverage_mask(other_walks)
        random_value = rng.random()
        node_count = node_count or sum(len(walk.nodes) for walk in walks) / len(walks)
        is_loop = rng.random() < 0.5
        prefix: tuple[str, ...]
        if index < len(walks) and random_value < 0.7:
            original_walk = self.randomize_start(walks[index])
            start_index = rng.randrange(len(original_walk.nodes) // 3 + 1)
            if rng.randrange(2) == 0:
                start_index = 0
            prefix = original_walk.nodes[start_index : rng.randint(start_index + 1, len(original_walk.nodes))]
            if random_value < 0.5:
                is_loop = original_walk.is_loop
        elif other_walks and random_value < 0.85:
            prefix = (rng.choice(rng.choice(other_walks).nodes),)
        else:
            sampled_nodes = rng.choices(self.area, k=4)
            prefix = (
                max(sampled_nodes, key=lambda node: (self.visibility.get_visible_mask(node) & unseen_mask).bit_count()),
            )
        walk = self.grow_walk(prefix, max(2, round(node_count * rng.uniform(0.7, 1.45))), unseen_mask, is_loop)
        return [*walks[:index], walk, *walks[index + 1 :]] if walk else None
