"""Places the routing arrows in a hex, each in the 60-degree sector of the side that it points through."""

import math
from functools import cache

from boardgen.layout.hexes.marks import HEX_INRADIUS, HUB_RADIUS, Strand
from boardgen.layout.hexes.side_signs import SIGN_DEPTH
from boardgen.layout.marks import ArrowMark
from boardgen.layout.placement.edge_marks import make_arrow_mark
from boardgen.layout.placement.mark_sizes import ARROW_HALF_WIDTH, ARROW_LENGTH, ARROW_SYMBOL_SIZE
from boardgen.model.topology import HexMap
from boardgen.routing.arrows import Arrow

_MAX_SCALE = 0.78  # relative to a node board's arrow
_LENGTH_RATIO = 0.92
_RIM_WIDTH = 1.8  # space for a thin wall or a door
_GAP = 0.45


def place_hex_arrows(
    grid: HexMap,
    hex_name: str,
    arrows: list[Arrow],
    strands: list[Strand],
    is_junction: bool,
    neighbors_with_signs: list[str],
) -> tuple[ArrowMark, ...]:
    """Place `arrows` in `hex_name`. The sides toward `neighbors_with_signs` leave space for signs."""
    marks = []
    for neighbor in dict.fromkeys(arrow.to for arrow in arrows):
        direction = grid.get_side_direction(grid.get_side_toward(hex_name, neighbor))
        side_arrows = [arrow for arrow in arrows if arrow.to == neighbor]
        rim_width = SIGN_DEPTH if neighbor in neighbors_with_signs else _RIM_WIDTH
        scale, tails = _pack_sector(len(side_arrows), HUB_RADIUS + 0.4 if is_junction else 2.5, rim_width)
        # Each color's arrow takes the position nearest to its lane.
        lane_offset_by_color = {}
        for strand in strands:
            for end in (strand.polyline[0], strand.polyline[-1]):
                local_point = end / direction  # as if this side were on the right
                if local_point.real > HEX_INRADIUS - 0.1:
                    lane_offset_by_color[strand.patrol.name] = local_point.imag
        free_tails = list(tails)
        for arrow in sorted(side_arrows, key=lambda arrow: -abs(lane_offset_by_color.get(arrow.color_name, 0))):
            tail = min(
                free_tails,
                key=lambda position: abs(
                    position - complex(HEX_INRADIUS, lane_offset_by_color.get(arrow.color_name, 0))
                ),
            )
            free_tails.remove(tail)
            mark = make_arrow_mark(arrow, direction * tail, direction * scale, ARROW_LENGTH * _LENGTH_RATIO)
            marks.append(ArrowMark(arrow, mark.outline, mark.symbol_position, ARROW_SYMBOL_SIZE * scale))
    return tuple(marks)


@cache
def _pack_sector(arrow_count: int, inner_radius: float, rim_width: float) -> tuple[float, tuple[complex, ...]]:
    """Return the largest scale at which `arrow_count` arrows fit in a sector, and their tails along +x."""
    scale = _MAX_SCALE
    while True:
        length = ARROW_LENGTH * _LENGTH_RATIO * scale
        pitch = 2 * ARROW_HALF_WIDTH * scale + _GAP
        tails: list[complex] = []
        tail_x = HEX_INRADIUS - rim_width - length
        while tail_x >= inner_radius and len(tails) < arrow_count:
            half_width = tail_x * math.tan(math.pi / 6) - 0.6 * ARROW_HALF_WIDTH * scale - _GAP
            row_size = min(arrow_count - len(tails), 1 + math.floor(2 * half_width / pitch))
            tails += [complex(tail_x, pitch * (k - (row_size - 1) / 2)) for k in range(row_size)]
            row_pitch = length * 0.88 + _GAP
            if row_size != 1:
                row_pitch += 0.12 * length  # Only a single column of arrows can nest.
            tail_x -= row_pitch
        if len(tails) == arrow_count:
            return scale, tuple(tails)
        scale *= 0.96
