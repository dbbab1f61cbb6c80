"""Guard facing and vision cones. A facing is a clockwise index into a node's entry in `FacingTable`."""

from collections.abc import Collection
from functools import cache, lru_cache

from boardgen.engine.events import Event, Turned
from boardgen.engine.level import FacingTable, Level
from boardgen.engine.mechanic import CACHE_SIZE
from boardgen.engine.mechanics.hiding import remove_hiding_places
from boardgen.engine.shortest_paths import ShortestPaths
from boardgen.engine.state import GuardState

type MoveResult = tuple[GuardState, tuple[Event, ...]]  # a guard's new state, and its events


class FacingModel:
    def __init__(self, level: Level, table: FacingTable, shortest_paths: ShortestPaths) -> None:
        self.level = level
        self.table = table
        self.shortest_paths = shortest_paths
        self.neighbors = table.neighbors
        hiding_places = level.get_nodes_with_feature("hide")
        # These are cached because a playtest calls them millions of times.
        self._get_cone_at = cache(
            lambda vision, node, facing: remove_hiding_places(hiding_places, table.cones[vision][node][facing])
        )
        self.get_cone = lru_cache(CACHE_SIZE)(self._get_guard_cone)
        self.get_facing_toward = cache(lambda node, neighbor: table.facing_by_neighbor[node][neighbor])
        self.get_nodes_in_sight = cache(self._find_nodes_in_sight)
        self.get_step_toward = lru_cache(CACHE_SIZE)(self._find_step_toward)
        self.get_patrol_exits = cache(lambda node: table.patrol_exits[node])

    def _get_guard_cone(self, guard: GuardState) -> dict[str, int]:
        """Return the distance to each node on which `guard` would see the player."""
        return self._get_cone_at(self.level.guards[guard.number - 1].vision, guard.node, guard.facing)

    def _find_nodes_in_sight(self, node: str | None) -> Collection[str]:
        """Return the nodes visible from `node`. Sight is symmetric, so only guards on them can see `node`."""
        return self.level.sight[max(self.level.sight)][node] if node else ()

    def get_initial_state(self, guard_number: int) -> GuardState:
        guard_state = GuardState(guard_number, self.level.guards[guard_number - 1].node)
        return self.face_neighbor(guard_state, self.table.initial_faced_nodes[guard_number - 1])

    def get_faced_node(self, guard: GuardState) -> str | None:
        return self.neighbors[guard.node][guard.facing]

    def face_neighbor(self, guard: GuardState, neighbor: str) -> GuardState:
        return guard.with_position(guard.node, self.get_facing_toward(guard.node, neighbor))

    def step_to(self, guard: GuardState, neighbor: str) -> GuardState:
        """Return `guard` moved to `neighbor`, facing the node that it came from."""
        return guard.with_position(neighbor, self.get_facing_toward(neighbor, guard.node))

    def rotate(self, guard: GuardState, clockwise_steps: int) -> GuardState:
        return guard.with_position(guard.node, (guard.facing + clockwise_steps) % len(self.neighbors[guard.node]))

    def list_neighbors_clockwise(self, node: str, first_neighbor: str) -> list[str]:
        """Return the other neighbors of `node` in clockwise order, starting after `first_neighbor`."""
        neighbors = self.neighbors[node]
        start_index = neighbors.index(first_neighbor)
        return [neighbor for neighbor in neighbors[start_index + 1 :] + neighbors[:start_index] if neighbor]

    def _find_step_toward(self, node: str, target: str | None) -> str | None:
        """Return the next node on the shortest path, or None if `target` is `node` or is unreachable."""
        if target is None or target == node:
            return None
        distances = self.shortest_paths.get_distances_covering(target, node)
        return self.shortest_paths.get_next_node(node, distances) if node in distances else None

    def face_target(self, guard: GuardState, target: str | None) -> GuardState:
        neighbor = self.get_step_toward(guard.node, target)
        return self.face_neighbor(guard, neighbor) if neighbor else guard

    def make_turn_events(self, before: GuardState, after: GuardState) -> tuple[Event, ...]:
        if (before.node, before.facing) == (after.node, after.facing):
            return ()
        return (Turned(after.number, self.get_faced_node(after)),)
