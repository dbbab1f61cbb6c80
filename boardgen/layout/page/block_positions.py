"""Finds the positions to which a block (the board's heading or legend) can move, and their costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, would_overlap
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.marks import Heading, Legend, NodeBoard
from boardgen.layout.page.framing import BLOCK_CLEARANCE, BOARD_MARGIN, count_box_coverage
from boardgen.layout.page.tiling import Tiling
from boardgen.layout.rooms.shapely_conversion import merge_indoor_rooms
from boardgen.lazy_imports import np, shapely

POSITION_STEP = 1.0  # between candidate positions
SEAM_CLEARANCE = 1.8  # for a panel's rim and shadow
_EPSILON = 0.01  # so that rounding cannot exclude a position that just fits
# A block moves as little as possible. Each cost is equivalent to moving it this many millimetres.
_INDOOR_COST = 500.0
_EDGE_DISTANCE_COST = 3.0  # for each millimetre from the nearest side of the board


@dataclass(frozen=True)
class CandidatePositions[Block: (Heading, Legend)]:
    """The possible top left corners for one variant of a block, and their costs."""

    variant: Block
    corners: Array
    costs: Array


def place_at_lowest_cost[Block: (Heading, Legend)](
    candidates: Sequence[CandidatePositions[Block]], other_box: Box | None = None
) -> Block | None:
    """Return the block at its cheapest position clear of `other_box`, or None if there is none."""
    best_block = None
    min_cost = np.inf
    for positions in candidates:
        costs = positions.costs
        if other_box:
            overlaps_other = would_overlap(
                positions.corners, positions.variant.box, other_box.expand(BLOCK_CLEARANCE - _EPSILON)
            )
            costs = np.where(overlaps_other, np.inf, costs)
        if costs.min(initial=np.inf) < min_cost:
            min_cost = costs.min()
            corner = complex(positions.corners[costs.argmin()])
            best_block = replace(positions.variant, box=positions.variant.box.translate(corner))
    return best_block


class BlockPositionFinder[Block: (Heading, Legend)]:
    """Finds free positions for each (variant, cost) pair of one block."""

    def __init__(
        self,
        board: NodeBoard | HexBoard,
        occupied_boxes: Array,
        current_block: Block,
        variants: Sequence[tuple[Block, float]],
    ) -> None:
        self._inner_box = Box(0, 0, *board.size).expand(-BOARD_MARGIN)
        self._occupied_boxes = occupied_boxes
        self._current_box = current_block.box
        self._variants: Sequence[tuple[Block, float]] = variants
        rooms = board.floor_plan.rooms if isinstance(board, NodeBoard) and board.floor_plan else ()
        self._indoor_area = merge_indoor_rooms(rooms)
        shapely.prepare(self._indoor_area)
        self._get_free_corners = cache(self._compute_free_corners)

    def find_positions(self, tiling: Tiling) -> list[CandidatePositions[Block]]:
        """Return the positions at which each panel of the block lies within one tile of `tiling`."""
        positions = []
        for variant, variant_cost in self._variants:
            corners, costs = self._get_free_corners(variant.box)
            for panel in variant.panels:
                is_fitting = _fits_on_one_tile(corners, panel.expand(SEAM_CLEARANCE), tiling)
                corners = corners[is_fitting]
                costs = costs[is_fitting]
            positions.append(CandidatePositions(variant, corners, costs + variant_cost))
        return positions

    def _compute_free_corners(self, box: Box) -> tuple[Array, Array]:
        xs, ys = (self._sample_axis(axis, box) for axis in (0, 1))
        padded_box = box.expand(BLOCK_CLEARANCE - _EPSILON)
        forbidden_boxes = self._occupied_boxes - [padded_box.right, padded_box.bottom, padded_box.left, padded_box.top]
        columns = np.searchsorted(xs, forbidden_boxes[:, 0::2])
        rows = np.searchsorted(ys, forbidden_boxes[:, 1::2])
        low, high = np.stack([columns, rows]).T
        free_cells = np.nonzero(count_box_coverage(low, high, (len(xs) + 1, len(ys) + 1))[:-1, :-1] == 0)
        corners = xs[free_cells[0]] + 1j * ys[free_cells[1]]
        return corners, self._compute_costs(corners, box)

    def _sample_axis(self, axis: int, box: Box) -> Array:
        """Return evenly spaced coordinates on `axis`, plus those at which `box` may only just fit."""
        length = box[axis + 2]
        first = self._inner_box[axis]
        last = self._inner_box[axis + 2] - length
        current_coordinates = [self._current_box[axis], self._current_box[axis + 2] - length]
        coordinates = np.concatenate([np.arange(first, last, POSITION_STEP), [last], current_coordinates])
        return np.unique(coordinates[(coordinates > first - _EPSILON) & (coordinates < last + _EPSILON)])

    def _compute_costs(self, corners: Array, box: Box) -> Array:
        centers = corners + box.center
        center_offsets = centers - self._inner_box.center
        x_margins = (self._inner_box.width - box.width) / 2 - np.abs(center_offsets.real)
        y_margins = (self._inner_box.height - box.height) / 2 - np.abs(center_offsets.imag)
        min_margins = np.minimum(x_margins, y_margins)
        is_indoors = shapely.contains_xy(self._indoor_area, centers.real, centers.imag)
        return np.asarray(
            np.abs(centers - self._current_box.center) + _EDGE_DISTANCE_COST * min_margins + _INDOOR_COST * is_indoors
        )


def _fits_on_one_tile(corners: Array, panel: Box, tiling: Tiling) -> Array:
    """Return, for each of the block's `corners`, whether `panel` lies within a single tile."""
    is_fitting = np.zeros(len(corners), bool)
    for tile_box in tiling.cells.values() if len(corners) else ():
        fits_x = (corners.real >= tile_box.left - panel.left) & (corners.real <= tile_box.right - panel.right)
        fits_y = (corners.imag >= tile_box.top - panel.top) & (corners.imag <= tile_box.bottom - panel.bottom)
        is_fitting |= fits_x & fits_y
    return is_fitting
