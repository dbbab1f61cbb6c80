"""Compiles the tables of card mode, which hold every difference between the rules on nodes and on hexes."""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial

from boardgen.engine.level import FacingTable, Level
from boardgen.engine.shortest_paths import ShortestPaths
from boardgen.engine.state import GuardState
from boardgen.model.mission import Mission
from boardgen.model.topology import HexMap
from boardgen.routing.computed_table import ComputedTable
from boardgen.routing.hex_sight import HexSight, compute_obstacle_distance
from boardgen.routing.sight import NodeSight, get_initial_faced_node, get_patrol_exits

type ExitDirections = Mapping[str, Mapping[str, complex]]  # the printed direction of each edge at each node
type SightFactory = Callable[[int], NodeSight | HexSight]  # by vision range; lazy and cached
HEX_HALF_TURN = 3


def compile_facing_table(
    mission: Mission, level: Level, exit_directions: ExitDirections, get_sight: SightFactory
) -> FacingTable:
    """Return the card-mode tables for `level`, the arrow-mode level of `mission`. Hexes ignore `exit_directions`."""
    nodes = mission.map.nodes
    grid = mission.map.hex_map
    rules: _HexFacingRules | _NodeFacingRules
    rules = _HexFacingRules(mission, level, grid) if grid else _NodeFacingRules(level, exit_directions)

    def make_table[T](compute_value: Callable[[str, int], T]) -> Mapping[str, Mapping[int, T]]:
        return ComputedTable(
            nodes, lambda node: ComputedTable(range(len(rules.neighbors[node])), partial(compute_value, node))
        )

    def compute_cone(vision: int, node: str, facing: int) -> dict[str, int]:
        sight = get_sight(vision)
        if isinstance(sight, HexSight):
            return sight.get_cone(node, facing)
        return sight.compute_cone(node, str(rules.neighbors[node][facing]))

    def get_exit_colors(node: str) -> dict[str, tuple[str, ...]]:
        exits = get_patrol_exits(mission, node)
        return {neighbor: tuple(patrol.name for patrol in patrols) for neighbor, patrols in exits.items()}

    return FacingTable(
        neighbors=rules.neighbors,
        headings=rules.headings,
        facing_by_neighbor=ComputedTable(nodes, rules.get_facing_by_neighbor),
        initial_faced_nodes=tuple(get_initial_faced_node(mission, guard) for guard in mission.map.guards),
        cones={vision: make_table(partial(compute_cone, vision)) for vision in mission.vision_ranges},
        distances_ahead=make_table(rules.get_distance_ahead),
        forward_steps=make_table(rules.get_forward_step),
        reverse_rotation=HEX_HALF_TURN if grid else 1,
        patrol_exits=ComputedTable(nodes, get_exit_colors),
        return_steps={
            patrol.name: ComputedTable(nodes, partial(rules.get_return_step, patrol.name))
            for patrol in mission.map.patrols
        },
    )


def _to_degrees(directions: Iterable[complex]) -> tuple[float, ...]:
    return tuple(round(math.degrees(cmath.phase(direction)), 1) % 360 for direction in directions)


class _NodeFacingRules:
    def __init__(self, level: Level, exit_directions: ExitDirections) -> None:
        self._level = level
        self.neighbors: dict[str, tuple[str, ...]] = {}
        self.headings: dict[str, tuple[float, ...]] = {}
        for node, directions in exit_directions.items():
            clockwise_exits = sorted(directions.items(), key=lambda item: cmath.phase(item[1]))
            self.neighbors[node] = tuple(neighbor for neighbor, _ in clockwise_exits)
            self.headings[node] = _to_degrees(direction for _, direction in clockwise_exits)

    def get_facing_by_neighbor(self, node: str) -> dict[str, int]:
        return {neighbor: facing for facing, neighbor in enumerate(self.neighbors[node])}

    def get_distance_ahead(self, node: str, facing: int) -> int:
        """Return the length of the faced edge, or 0 if a guard cannot take it."""
        return self._level.guard_steps[node].get(self.neighbors[node][facing], 0)

    def get_forward_step(self, node: str, facing: int) -> tuple[str, int]:
        """Return the faced node and its first edge clockwise from `node`, unless a guard cannot step there."""
        faced_node = self.neighbors[node][facing]
        if faced_node not in self._level.guard_steps[node]:
            return node, facing
        neighbors = self.neighbors[faced_node]
        return faced_node, (neighbors.index(node) + 1) % len(neighbors)

    def get_return_step(self, color_name: str, node: str) -> str:
        """Return the target of the arrow for `color_name`, or `node` if it has no such arrow."""
        arrow_table = self._level.arrow_table
        if arrow_table.uses_white_arrow(node, color_name) and node not in arrow_table.white_arrows:
            return node
        return arrow_table.follow_arrow(GuardState(0, node), color_name).node


class _HexFacingRules:
    def __init__(self, mission: Mission, level: Level, grid: HexMap) -> None:
        self._map = mission.map
        self._level = level
        self._grid = grid
        self._shortest_paths = ShortestPaths(level.guard_steps)
        self._get_patrol_distances = cache(
            lambda color_name: self._shortest_paths.compute_distances(mission.map.patrols_by_color[color_name].nodes)
        )
        neighbors = {node: [grid.get_walkable_neighbor(node, side) for side in range(6)] for node in mission.map.nodes}
        for (node, neighbor), side in grid.stair_sides.items():
            neighbors[node][side] = neighbor
        self.neighbors = {node: tuple(row) for node, row in neighbors.items()}
        self.headings = dict.fromkeys(mission.map.nodes, _to_degrees(map(grid.get_side_direction, range(6))))

    def get_facing_by_neighbor(self, node: str) -> dict[str, int]:
        """Return the side toward each neighbor, including hexes that a guard can face but not enter."""
        grid = self._grid
        side_by_neighbor = {neighbor: side for side in range(6) if (neighbor := grid.get_neighbor(node, side))}
        remote_neighbors = (neighbor for neighbor in self._map.adjacency[node] if (node, neighbor) in grid.stair_sides)
        return side_by_neighbor | {neighbor: grid.stair_sides[node, neighbor] for neighbor in remote_neighbors}

    def get_distance_ahead(self, node: str, facing: int) -> int:
        return compute_obstacle_distance(self._grid, node, facing)

    def get_forward_step(self, node: str, facing: int) -> tuple[str, int]:
        """Return the hex ahead, unless a guard cannot step there or it is a non-adjacent end of stairs."""
        hex_ahead = self.neighbors[node][facing]
        if hex_ahead and hex_ahead in self._level.guard_steps[node] and self._grid.are_adjacent(node, hex_ahead):
            return hex_ahead, facing
        return node, facing

    def get_return_step(self, color_name: str, node: str) -> str:
        """Return the next hex toward the line of `color_name` or along it, or `node` if there is none."""
        distances = self._get_patrol_distances(color_name)
        if distances.get(node):
            return self._shortest_paths.get_next_node(node, distances)
        for neighbor in self._level.guard_steps[node]:
            patrols = self._map.patrols_by_edge[self._map.adjacency[node][neighbor]]
            if any(patrol.name == color_name for patrol in patrols):
                return neighbor
        return node
