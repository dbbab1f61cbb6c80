"""Lays out patrol lines as smooth curves across each hex, in parallel lanes where they overlap."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, cmp_to_key, partial
from itertools import combinations, pairwise

from boardgen.geometry.hexes import compute_side_difference
from boardgen.geometry.polylines import Line
from boardgen.layout.hexes.marks import HEX_INRADIUS, Strand
from boardgen.model.map import Map, Patrol
from boardgen.model.topology import HexMap

_MAX_LANE_WIDTH = 4.0
_MAX_LANE_WIDTH_WITH_ARROWS = 3.0
_MAX_BUNDLE_WIDTH = 14.5
type Step = tuple[str, str]


@dataclass(frozen=True)
class _Track:
    """A sequence of hexes along which one patrol's line is drawn."""

    patrol: Patrol
    hexes: tuple[str, ...]
    is_closed: bool

    @cached_property
    def steps(self) -> list[Step]:
        if self.is_closed:
            return list(pairwise((*self.hexes, self.hexes[0])))
        return list(pairwise(self.hexes))

    @cached_property
    def adjacency(self) -> dict[str, list[str]]:
        neighbors = defaultdict(list)
        for a, b in self.steps:
            neighbors[a].append(b)
            neighbors[b].append(a)
        return neighbors

    def get_next_hex(self, previous_hex: str, current_hex: str) -> str | None:
        return next((name for name in self.adjacency[current_hex] if name != previous_hex), None)


def lay_out_strands(game_map: Map, grid: HexMap, junctions: set[str]) -> tuple[dict[str, list[Strand]], float]:
    """Return each hex's strands (the parts of patrol lines that cross it), and the lane width."""
    tracks = [
        _Track(patrol, patrol.nodes, patrol.kind == "loop" and len(patrol.nodes) > 2)
        for patrol in game_map.patrols
        if patrol.walk
    ]
    tracks += [_Track(game_map.patrols_by_color[spur.color_name], spur.hexes, False) for spur in grid.branches]
    lanes_by_step = _order_lanes(grid, tracks)
    lane_width = min(
        _MAX_LANE_WIDTH_WITH_ARROWS if grid.has_arrows else _MAX_LANE_WIDTH,
        _MAX_BUNDLE_WIDTH / max(map(len, lanes_by_step.values()), default=1),
    )
    strands_by_hex = defaultdict(list)
    for index, track in enumerate(tracks):
        for hex_name, neighbors in track.adjacency.items():
            sides = [grid.get_side_toward(hex_name, neighbor) for neighbor in neighbors]
            side_points = []
            for side, neighbor in zip(sides, neighbors):
                lane_order = lanes_by_step[hex_name, neighbor]
                lane_offset = lane_width * (lane_order.index(index) - (len(lane_order) - 1) / 2)
                side_points.append(grid.get_side_direction(side) * complex(HEX_INRADIUS, lane_offset))
            if len(side_points) == 1:
                line: Line = (side_points[0], side_points[0] - grid.get_side_direction(sides[0]) * HEX_INRADIUS)
            else:
                # Arrows would hide a sharp bend that stays close to its corner.
                crosses_hub = hex_name in junctions or (
                    grid.has_arrows
                    and compute_side_difference(*sides) == 1
                    and len(lanes_by_step[hex_name, neighbors[0]]) == 1
                )
                line = _make_bezier_curve(grid, sides, side_points, crosses_hub)
            strands_by_hex[hex_name].append(Strand(track.patrol, line, len(side_points) == 1))
    return strands_by_hex, lane_width


def _order_lanes(grid: HexMap, tracks: list[_Track]) -> dict[Step, list[int]]:
    """Return, for each step, its track indexes from left to right in the direction of travel."""
    tracks_by_step = defaultdict(list)
    for index, track in enumerate(tracks):
        for a, b in track.steps:
            tracks_by_step[min(a, b), max(a, b)].append(index)
    order_by_pair: dict[tuple[Step, int, int], int] = {}
    lanes_by_step = {}
    for step, track_indexes in tracks_by_step.items():
        for first_index, second_index in combinations(track_indexes, 2):
            if (step, first_index, second_index) not in order_by_pair:
                for (a, b), side in _order_shared_steps(grid, tracks[first_index], tracks[second_index], step).items():
                    order_by_pair[(a, b), first_index, second_index] = order_by_pair[
                        (b, a), second_index, first_index
                    ] = side
                    order_by_pair[(b, a), first_index, second_index] = order_by_pair[
                        (a, b), second_index, first_index
                    ] = -side
        lanes_by_step[step] = sorted(
            track_indexes, key=cmp_to_key(partial(lambda lane_step, a, b: order_by_pair[lane_step, a, b], step))
        )
        lanes_by_step[step[::-1]] = lanes_by_step[step][::-1]
    return lanes_by_step


def _order_shared_steps(grid: HexMap, first_track: _Track, second_track: _Track, step: Step) -> dict[Step, int]:
    """Map the steps that two tracks share to 1 if `first_track` is on the right, else -1, minimizing crossings."""
    sign_by_step: dict[Step, int] = {}
    vote_sum = 0
    for (a, b), sign in ((step, 1), (step[::-1], -1)):
        sign_by_step[a, b] = sign
        next_hex = first_track.get_next_hex(a, b)
        while next_hex and next_hex == second_track.get_next_hex(a, b) and (b, next_hex) not in sign_by_step:
            a, b = b, next_hex
            sign_by_step[a, b] = sign
            next_hex = first_track.get_next_hex(a, b)
        first_turn = _measure_turn(grid, a, b, first_track.get_next_hex(a, b))
        second_turn = _measure_turn(grid, a, b, second_track.get_next_hex(a, b))
        if first_turn > second_turn:
            vote_sum += sign
        elif first_turn < second_turn:
            vote_sum -= sign
        # On a loop that both tracks share, the reverse pass would visit every step again.
        if next_hex and (b, next_hex) in sign_by_step:
            break
    side = 1 if vote_sum > 0 else -1
    return {shared_step: sign * side for shared_step, sign in sign_by_step.items()}


def _measure_turn(grid: HexMap, previous_hex: str, current_hex: str, next_hex: str | None) -> int:
    """Return the turn at `current_hex` in sixths, from its sides alone, since stairs may use any side."""
    return (
        (grid.get_side_toward(current_hex, next_hex) - grid.get_side_toward(current_hex, previous_hex)) % 6 - 3
        if next_hex
        else 0
    )


def _make_bezier_curve(grid: HexMap, sides: list[int], side_points: list[complex], crosses_hub: bool) -> Line:
    """Return a cubic Bezier curve perpendicular to both `sides`, approximating an arc where possible."""
    turn_angle = math.radians(60 * (3 - compute_side_difference(*sides)))
    handle_ratio = 2 / 3 * math.tan(turn_angle / 4) / math.sin(turn_angle / 2) if turn_angle else 1 / 3
    handle = abs(side_points[1] - side_points[0]) * handle_ratio
    if crosses_hub and turn_angle:
        handle = HEX_INRADIUS * (1.08 if turn_angle > 2 else 0.85)
    a, d = side_points
    b, c = (side_point - grid.get_side_direction(side) * handle for side_point, side in zip(side_points, sides))
    # Short first and last segments keep the line's ends flush with the sides.
    parameters = (0, 0.004, *(k / 16 for k in range(1, 16)), 0.996, 1)
    return tuple((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in parameters)
