"""Places the signs for stairs, vents, windows and locks on the sides of a hex."""

import cmath
import math
from dataclasses import dataclass

from boardgen.geometry.polylines import Line, get_reading_direction
from boardgen.layout.hexes.marks import HEX_INRADIUS
from boardgen.layout.marks import Sign
from boardgen.layout.placement.mark_sizes import SIGN_RADIUS, get_sign_kinds
from boardgen.layout.placement.plates import get_lock_letter
from boardgen.model.map import Edge, Map
from boardgen.model.topology import HexMap

SIGN_DEPTH = 4.8  # how far into a hex the signs on a side may reach
_TILE_SIGN_RADIUS = 2.5


@dataclass(frozen=True)
class SideSigns:
    neighbor: str
    board_signs: tuple[Sign, ...]
    tile_signs: tuple[Sign, ...]  # smaller and inside the hex, so that cutting it out leaves them intact
    owns_shared_side: bool  # of two hexes that share a side, only one prints its signs on the board

    @property
    def outlines(self) -> list[Line]:
        ring = [cmath.rect(1, math.pi * corner / 6) for corner in range(12)]
        signs = (*self.board_signs, *self.tile_signs)
        return [tuple(sign.position + sign.radius * point for point in ring) for sign in signs]


def place_side_signs(game_map: Map, grid: HexMap, hex_name: str) -> list[SideSigns]:
    sides = []
    for neighbor, edge in game_map.adjacency.get(hex_name, {}).items():
        if (hex_name, neighbor) in grid.stair_sides:
            sides.append(_place_remote_stairs(grid, hex_name, neighbor))
        elif grid.are_adjacent(hex_name, neighbor) and (edge.required_item or edge.kind not in ("open", "door")):
            direction = grid.get_side_direction(grid.get_side_toward(hex_name, neighbor))
            boundary_signs = _place_sign_row(game_map, edge, direction, HEX_INRADIUS, SIGN_RADIUS)
            inner_signs = _place_sign_row(game_map, edge, direction, HEX_INRADIUS - SIGN_DEPTH / 2, _TILE_SIGN_RADIUS)
            sides.append(SideSigns(neighbor, boundary_signs, inner_signs, hex_name == edge.start))
    return sides


def _place_remote_stairs(grid: HexMap, hex_name: str, neighbor: str) -> SideSigns:
    """Return the signs of stairs to a non-adjacent hex. Any lock is shown on their destination label instead."""
    side = grid.get_side_toward(hex_name, neighbor)
    boundary_signs = (Sign("stairs", grid.get_side_direction(side) * HEX_INRADIUS, SIGN_RADIUS),)
    inner_signs = (Sign("stairs", grid.get_side_direction(side) * (HEX_INRADIUS - SIGN_DEPTH / 2), _TILE_SIGN_RADIUS),)
    # If another hex adjoins `side`, a sign on the boundary would seem to lead there, so use `inner_signs`.
    return SideSigns(
        neighbor, inner_signs if grid.get_floor_neighbor(hex_name, side) else boundary_signs, inner_signs, True
    )


def _place_sign_row(
    game_map: Map, edge: Edge, direction: complex, center_distance: float, radius: float
) -> tuple[Sign, ...]:
    kinds = [kind for kind in get_sign_kinds(edge) if kind != "door"]  # the side itself is drawn as a door
    step = direction * 1j * get_reading_direction(direction * 1j) * 2 * radius
    signs = []
    for index, kind in enumerate(kinds):
        position = direction * center_distance + step * (index - (len(kinds) - 1) / 2)
        signs.append(Sign(kind, position, radius, get_lock_letter(game_map, edge) if kind == "lock" else ""))
    return tuple(signs)
