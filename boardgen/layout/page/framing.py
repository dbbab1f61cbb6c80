"""Places the two blocks (the heading and the legend) in the map's empty corners, and computes the board's size."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from boardgen.diagnostics.errors import SpecError, make_spec_error
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, to_linestring
from boardgen.layout.marks import Heading, Legend, MapMarks, NodeBoard
from boardgen.layout.page.heading_and_legend import (
    SMALL_SCALE,
    build_heading_variants,
    build_legend_variants,
    scale_legend,
)
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.placement.collision_detection import build_colliders
from boardgen.layout.rooms.floor_plan import WALL_WIDTH, AreaLabel, FloorPlan
from boardgen.lazy_imports import np, shapely
from boardgen.model.game import Game
from boardgen.model.print_settings import PrintSettings, Size
from boardgen.routing.arrows import Routing

BOARD_MARGIN = 7.0
WALL_MARGIN = 5.0  # from the outermost marks to the outside of a wall
BLOCK_CLEARANCE = 3.5  # around the heading and the legend
_MAX_DISTANCE_FROM_MAP = 20.0
_MAX_TILE_WIDTH = 235.0  # on landscape A4 or Letter
_TILE_WIDTH, _TILE_HEIGHT = map(math.floor, get_max_tile_size(PrintSettings().sheet))
_SINGLE_SHEET_SIZES = ((_TILE_WIDTH, _TILE_HEIGHT), (_TILE_HEIGHT, _TILE_WIDTH))  # These fit both A4 and Letter.
_SEAM_FREE_DISTANCE = 95.0  # from the board's side; beyond it a block is likely to meet a seam
_MAX_SEAM_PENALTY = 0.11  # as a fraction of the board's area
_SHEET_AREA = 45_000.0
_MAX_SMALL_TEXT_AREA_RATIO = 0.97  # relative to the area with the default text size


def frame_board(
    game: Game,
    routing: Routing,
    marks: MapMarks,
    background: Box | None,
    size: Size | None,
    floor_plan: FloorPlan | None = None,
    floor_labels: tuple[AreaLabel, ...] = (),
    max_area: float = 0,
) -> NodeBoard:
    """Return a board of `size` if everything fits in it, and otherwise the smallest possible board.

    `max_area` is the area that a board with rooms should not exceed.
    """
    occupied_boxes = compute_occupied_boxes(marks, floor_plan, floor_labels, background)
    if game.map.has_rooms and not floor_plan:
        occupied_boxes += np.array([-1, -1, 1, 1]) * WALL_MARGIN  # A floor plan is too slow to compute for every trial.
    size, heading, legend, offset = compute_frame(
        game, build_legend_variants(game, routing), occupied_boxes, size, max_area
    )
    board = NodeBoard(
        size,
        marks,
        heading,
        legend,
        background,
        floor_plan=floor_plan,
        floor_labels=floor_labels,
        is_scenic=game.is_scenic,
    )
    return _translate_map(board, offset)


def make_board_too_small_error(game: Game, requested_size: Size, required_size: Size, hint: str = "") -> SpecError:
    return make_spec_error(
        game.print_location,
        f"the map does not fit a board of {requested_size[0]:.0f} x {requested_size[1]:.0f} mm; "
        f"it needs about `board: {required_size[0]:.0f}mm x {required_size[1]:.0f}mm`{hint}",
    )


def _translate_map(board: NodeBoard, offset: complex) -> NodeBoard:
    return replace(
        board,
        marks=board.marks.translate(offset),
        background=board.background and board.background.translate(offset),
        floor_plan=board.floor_plan and board.floor_plan.translate(offset),
        floor_labels=tuple(label.translate(offset) for label in board.floor_labels),
    )


def compute_frame(
    game: Game, legends: list[Legend], occupied_boxes: Array, size: Size | None, max_area: float = 0
) -> tuple[Size, Heading, Legend, complex]:
    """Return the board's size, its placed heading and legend, and the offset for `occupied_boxes`."""
    bounds = Box(*occupied_boxes[:, :2].min(axis=0).tolist(), *occupied_boxes[:, 2:].max(axis=0).tolist())
    arrange = partial(_arrange_blocks, game, legends, occupied_boxes, bounds)
    if size or not max_area:
        heading, legend, bounds = arrange(size, 1)
    else:
        heading, legend, bounds = _find_smallest_arrangement(arrange, bounds, max_area)
    if not size or bounds.width > size[0] or bounds.height > size[1]:
        size = math.ceil(bounds.width), math.ceil(bounds.height)
    offset = complex(*size) / 2 - bounds.center
    return (
        size,
        replace(heading, box=heading.box.translate(offset)),
        replace(legend, box=legend.box.translate(offset)),
        offset,
    )


class _Arrangement(NamedTuple):
    heading: Heading
    legend: Legend
    board_box: Box

    @property
    def area(self) -> int:
        return math.ceil(self.board_box.width) * math.ceil(self.board_box.height)


def _find_smallest_arrangement(
    arrange: Callable[[Size | None, float], _Arrangement], map_bounds: Box, max_area: float
) -> _Arrangement:
    """Use a small heading and legend if that brings the board under `max_area` or saves much area.

    To fit on one sheet, a board may grow to `max_area`, or without limit if it is already larger.
    """
    best_arrangement = arrange(None, 1)
    scale = SMALL_SCALE if best_arrangement.area > max_area else 1
    if scale < 1 and (small_arrangement := arrange(None, scale)).area <= max(
        max_area, _MAX_SMALL_TEXT_AREA_RATIO * best_arrangement.area
    ):
        best_arrangement = small_arrangement
    if any(_fits_within(best_arrangement.board_box, sheet_size) for sheet_size in _SINGLE_SHEET_SIZES):
        return best_arrangement
    sheet_sizes = [
        sheet_size for sheet_size in _SINGLE_SHEET_SIZES if _fits_within(map_bounds.expand(BOARD_MARGIN), sheet_size)
    ]
    fitting_arrangements = [
        arrangement
        for sheet_size in sheet_sizes
        if _fits_within((arrangement := arrange(sheet_size, scale)).board_box, sheet_size)
    ]
    acceptable_arrangements = [
        arrangement
        for arrangement in fitting_arrangements
        if arrangement.area <= max_area or best_arrangement.area > max_area
    ]
    return min(acceptable_arrangements, key=lambda arrangement: arrangement.area, default=best_arrangement)


def _fits_within(box: Box, size: Size) -> bool:
    return box.width <= size[0] and box.height <= size[1]


def _arrange_blocks(
    game: Game, legends: list[Legend], occupied_boxes: Array, bounds: Box, size: Size | None, scale: float
) -> _Arrangement:
    """Place the heading and the legend at `scale`, keeping the board within `size` if possible."""
    max_size = (size[0] - 2 * BOARD_MARGIN, size[1] - 2 * BOARD_MARGIN) if size else None

    def place_clear_of[Block: (Heading, Legend)](other_box: Box, variants: list[Block], prefer_top: bool) -> Block:
        return _place_block(
            variants, np.vstack([occupied_boxes, other_box.bounds]), bounds.union(other_box), max_size, prefer_top
        )

    headings = build_heading_variants(game, bounds.width, scale)
    legends = [scale_legend(legend, scale) for legend in legends]
    initial_heading_box = _place_block(headings, occupied_boxes, bounds, max_size, prefer_top=True).box
    legend = place_clear_of(initial_heading_box, legends, prefer_top=False)
    # The legend may have enlarged the board and freed a better position for the heading.
    heading = place_clear_of(legend.box, headings, prefer_top=True)
    if game.map.has_rooms and not heading.box.intersects(initial_heading_box):
        # Along a straight wall, the heading's previous position would be a visible gap.
        legend = place_clear_of(heading.box, legends, prefer_top=False)
    return _Arrangement(heading, legend, bounds.union(legend.box).union(heading.box).expand(BOARD_MARGIN))


def center_board(board: NodeBoard, size: Size) -> NodeBoard:
    """Return `board` centered on a larger board of `size`."""
    offset = (complex(*size) - complex(*board.size)) / 2
    return replace(
        _translate_map(board, offset),
        size=size,
        heading=replace(board.heading, box=board.heading.box.translate(offset)),
        legend=replace(board.legend, box=board.legend.box.translate(offset)),
    )


def compute_occupied_boxes(
    marks: MapMarks, floor_plan: FloorPlan | None, floor_labels: Sequence[AreaLabel] = (), background: Box | None = None
) -> Array:
    """Return rows of (left, top, right, bottom) that cover everything but the heading and the legend."""
    colliders = build_colliders(marks)
    solid_colliders = [collider for collider in colliders if not collider.is_line]
    bounds = shapely.bounds([collider.shape for collider in solid_colliders])
    bounds += np.array([collider.padding for collider in solid_colliders])[:, None] * [-1, -1, 1, 1]
    sample_points = shapely.get_coordinates(
        shapely.segmentize([collider.shape for collider in colliders if collider.is_line], 5)
    )
    boxes = [
        bounds,
        np.hstack([sample_points - 3.5, sample_points + 3.5]),
        *(label.box.bounds for label in floor_labels),
    ]
    if background:
        boxes.append(background.bounds)
    if floor_plan:
        rings = [to_linestring((*ring, ring[0])) for room in floor_plan.rooms for ring in (room.outline, *room.holes)]
        sample_points = shapely.get_coordinates(shapely.segmentize(rings, 4))
        boxes.append(np.hstack([sample_points - WALL_WIDTH / 2, sample_points + WALL_WIDTH / 2]))
    return np.vstack(boxes)


def count_box_coverage(low: Array, high: Array, shape: tuple[int, int]) -> Array:
    """Count the boxes that cover each grid cell. Each box spans `low` inclusive to `high` exclusive."""
    differences = np.zeros(shape, int)
    for xs, ys, sign in ((low, low, 1), (high, high, 1), (low, high, -1), (high, low, -1)):
        np.add.at(differences, (xs[:, 0], ys[:, 1]), sign)
    return differences.cumsum(0).cumsum(1)


def _find_positions_near_marks(summed_area_table: Array, width: int, height: int, margin: int) -> Array:
    """Return, for each position of a block, whether a mark is within `margin` cells of it."""
    sums = np.pad(summed_area_table, margin, mode="edge")
    width = width + 2 * margin
    height = height + 2 * margin
    return np.asarray(
        sums[width:, height:] - sums[:-width, height:] - sums[width:, :-height] + sums[:-width, :-height] > 0
    )


def _place_block[Block: (Heading, Legend)](
    variants: list[Block], occupied_boxes: Array, bounds: Box, max_size: Size | None, prefer_top: bool
) -> Block:
    """Return the variant, at a free position near the top or bottom, that adds the least area."""
    cell_size = max(1.5, math.sqrt(bounds.width * bounds.height) / 220)
    search_box = bounds.expand(
        min(max(variant.box.width, variant.box.height) for variant in variants) + 3 * cell_size + BLOCK_CLEARANCE
    )
    column_count = int(search_box.width / cell_size) + 2
    row_count = int(search_box.height / cell_size) + 2
    origin = np.array([search_box.left, search_box.top])
    low = ((occupied_boxes[:, :2] - BLOCK_CLEARANCE - origin) / cell_size).astype(int)
    high = ((occupied_boxes[:, 2:] + BLOCK_CLEARANCE - origin) / cell_size).astype(int) + 1
    is_occupied = count_box_coverage(low, high, (column_count + 1, row_count + 1)) > 0
    summed_area_table = np.pad(is_occupied.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    is_tiled = bounds.width > _MAX_TILE_WIDTH
    candidates = []
    for rank, variant in enumerate(variants):
        column_span = math.ceil(variant.box.width / cell_size)
        row_span = math.ceil(variant.box.height / cell_size)
        if column_span > column_count or row_span > row_count:
            continue
        is_blocked = _find_positions_near_marks(summed_area_table, column_span, row_span, 0)
        is_near_map = _find_positions_near_marks(
            summed_area_table, column_span, row_span, math.ceil(_MAX_DISTANCE_FROM_MAP / cell_size)
        )
        left = search_box.left + cell_size * np.arange(is_blocked.shape[0])[:, None]
        top = search_box.top + cell_size * np.arange(is_blocked.shape[1])[None, :]
        width = np.maximum(bounds.right, left + variant.box.width) - np.minimum(bounds.left, left)
        height = np.maximum(bounds.bottom, top + variant.box.height) - np.minimum(bounds.top, top)
        center_distance = np.abs(left + variant.box.width / 2 - bounds.center.real)
        corner_distance = np.abs(center_distance - (bounds.width - variant.box.width) / 2)
        top_distance = np.abs(top - bounds.top)
        bottom_distance = np.abs(top + variant.box.height - bounds.bottom)
        # The position penalty is converted to square millimetres, so that it trades off against area.
        if prefer_top:
            position_penalty = (
                0.4 * np.minimum(top_distance, bottom_distance + 15)
                + 0.05 * np.minimum(center_distance, corner_distance + 10)
                + 2 * rank
            )
        else:
            position_penalty = 0.12 * np.minimum(bottom_distance, top_distance + 5) + 0.06 * np.minimum(
                center_distance, corner_distance
            )
        cost = width * height + position_penalty * bounds.width + 0.3 * variant.box.width * variant.box.height
        if is_tiled:
            # Seams between tiles can most easily avoid a block that is in a corner.
            side_distance = np.minimum(left + variant.box.width - bounds.left, bounds.right - left)
            cost += (
                _MAX_SEAM_PENALTY
                * width
                * height
                * np.clip((side_distance - _SEAM_FREE_DISTANCE) / _SEAM_FREE_DISTANCE, 0, 1)
            )
        cost += _SHEET_AREA * ~is_near_map  # An isolated block would need its own tile.
        if max_size:
            cost = cost + 1e5 * (np.maximum(0, width - max_size[0]) + np.maximum(0, height - max_size[1]))
        cost[is_blocked] = np.inf
        column, row = np.unravel_index(cost.argmin(), cost.shape)
        corner = complex(left[column, 0], top[0, row])
        candidates.append((cost[column, row], replace(variant, box=variant.box.translate(corner))))
    return min(candidates, key=lambda candidate: candidate[0])[1]
