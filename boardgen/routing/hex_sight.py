"""Line of sight on a hex grid, in all directions or within a guard's cone."""

import cmath
import math
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from boardgen.geometry.hexes import NEIGHBOR_OFFSETS, axial_to_point, compute_hex_distance
from boardgen.model.topology import HexMap

_EPSILON = 1e-6
_WEDGE_EDGE_SLOPE = 1 / 3  # of the 30-degree boundary between two wedges


class _WedgeCell(NamedTuple):
    """A cell of a 60-degree wedge. Sets of sight lines are bitmasks, with one bit for each line."""

    distance: int
    center_mask: int  # the lines through this cell's center
    successors: tuple[tuple[int, int, int], ...]  # (turn, next cell's index, lines that enter it)


@cache
def _build_wedge(radius: int) -> tuple[_WedgeCell, ...]:
    """Return the cells within 30 degrees of side 0, in the order in which sight lines enter them.

    A cell is (forward, lateral). A straight step adds (2, 0), and a diagonal one (1, 1) or (1, -1).
    Each center has two lines, offset by _EPSILON, so sight passes a corner if either side is open.
    """
    cells = [
        (forward, lateral)
        for forward in range(2 * radius + 1)
        for lateral in range(-forward, forward + 1, 2)
        if 3 * abs(lateral) <= forward + 2 and forward + abs(lateral) <= 2 * radius
    ]
    index_by_cell = {cell: cell_index for cell_index, cell in enumerate(cells)}
    center_slopes = {lateral / forward for forward, lateral in cells if forward}
    offset_slopes = {slope + epsilon for slope in center_slopes for epsilon in (-_EPSILON, _EPSILON)}
    slopes = sorted(slope for slope in offset_slopes if abs(slope) < _WEDGE_EDGE_SLOPE)

    def make_slope_mask(low: float, high: float) -> int:
        return (1 << bisect_left(slopes, high)) - (1 << bisect_left(slopes, low))

    wedge = []
    for forward, lateral in cells:
        left_corner = (lateral - 1 / 3) / (forward + 1)
        right_corner = (lateral + 1 / 3) / (forward + 1)
        sides = (
            (-1, (forward + 1, lateral - 1), make_slope_mask(-math.inf, left_corner)),
            (0, (forward + 2, lateral), make_slope_mask(left_corner, right_corner)),
            (1, (forward + 1, lateral + 1), make_slope_mask(right_corner, math.inf)),
        )
        successors = tuple(
            (turn, index_by_cell[cell], line_mask) for turn, cell, line_mask in sides if cell in index_by_cell
        )
        center_slope = lateral / forward if forward else 0
        center_mask = make_slope_mask(center_slope - 2 * _EPSILON, center_slope + 2 * _EPSILON)
        wedge.append(_WedgeCell((forward + abs(lateral)) // 2, center_mask, successors))
    return tuple(wedge)


@cache
def is_in_cone(offset: complex, facing: int) -> bool:
    return (
        not offset
        or abs(cmath.phase(axial_to_point(offset) / axial_to_point(NEIGHBOR_OFFSETS[facing]))) <= math.pi / 3 + _EPSILON
    )


class HexSight:
    """Walls, the board's edge and most barriers block sight. Pits and windows do not."""

    def __init__(self, grid: HexMap, vision: int) -> None:
        self.grid = grid
        self.vision = vision
        self._get_visible_neighbors = cache(self._find_visible_neighbors)
        self._get_visible_floor = cache(self._find_visible_floor)

    def _find_visible_neighbors(self, hex_name: str) -> list[str | None]:
        """Return the neighbor across each side of `hex_name`, or None where sight is blocked."""
        grid = self.grid
        neighbors = [grid.get_neighbor(hex_name, side) for side in range(6)]
        return [
            neighbor
            if neighbor and grid.terrain[neighbor] != "wall" and grid.get_passability(hex_name, neighbor).sight
            else None
            for neighbor in neighbors
        ]

    def _cast_sight_lines(self, origin: str, radius: int) -> dict[str, int]:
        """Return the distance to each visible hex. All lines advance at once, skipping hexes in shadow."""
        wedge = _build_wedge(radius)
        distance_by_hex = {origin: 0}
        for side in range(6):
            line_masks = [0] * len(wedge)
            line_masks[0] = -1  # every line
            hex_by_index = {0: origin}
            for cell_index, line_mask in enumerate(line_masks):
                if not line_mask:
                    continue
                distance, center_mask, successors = wedge[cell_index]
                if line_mask & center_mask:
                    distance_by_hex[hex_by_index[cell_index]] = distance
                neighbors = self._get_visible_neighbors(hex_by_index[cell_index])
                for turn, next_index, exit_mask in successors:
                    if neighbor := neighbors[(side + turn) % 6]:
                        line_masks[next_index] |= line_mask & exit_mask
                        hex_by_index[next_index] = neighbor
        return distance_by_hex

    def _find_visible_floor(self, node: str) -> dict[str, int]:
        distance_by_hex = self._cast_sight_lines(node, self.vision)
        return {
            hex_name: distance
            for hex_name, distance in distance_by_hex.items()
            if self.grid.terrain[hex_name] == "floor"
        }

    def has_line_of_sight(self, a: str, b: str) -> bool:
        """Return whether the line from `a` to `b` is unobstructed, regardless of the vision range."""
        return b in self._cast_sight_lines(a, compute_hex_distance(self.grid.cells[b] - self.grid.cells[a]))

    def find_visible_nodes(self, nodes: Iterable[str]) -> dict[str, int]:
        """Return the distance to each floor hex that is visible from any of `nodes`, in any direction."""
        distance_by_hex: dict[str, int] = {}
        for node in nodes:
            for hex_name, distance in self._get_visible_floor(node).items():
                if distance < distance_by_hex.get(hex_name, math.inf):
                    distance_by_hex[hex_name] = distance
        return distance_by_hex

    def get_cone(self, node: str, facing: int) -> dict[str, int]:
        cells = self.grid.cells
        return {
            hex_name: distance
            for hex_name, distance in self._get_visible_floor(node).items()
            if is_in_cone(cells[hex_name] - cells[node], facing)
        }


def compute_obstacle_distance(grid: HexMap, hex_name: str, facing: int) -> int:
    """Return the distance to the first unwalkable hex in direction `facing`. A neighbor is at 1."""
    distance = 1
    while hex_ahead := grid.get_walkable_neighbor(hex_name, facing):
        hex_name = hex_ahead
        distance += 1
    return distance
