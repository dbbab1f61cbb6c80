"""Splits a board into page-sized tiles, minimizing the sheet count and then the marks that tile edges (seams) cut."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product

from boardgen.geometry.boxes import Box
from boardgen.geometry.hexes import format_cell_name
from boardgen.geometry.polylines import Array, to_xy_array
from boardgen.layout.hexes.marks import HUB_RADIUS, HexBoard, compute_hexagon_corners
from boardgen.layout.marks import Heading, NodeBoard
from boardgen.layout.page.heading_and_legend import get_entry_boxes
from boardgen.layout.placement.collision_detection import (
    Collider,
    ObstacleIndex,
    build_colliders,
    widen_patrol_edge_colliders,
)
from boardgen.lazy_imports import np, shapely
from boardgen.model.print_settings import Size
from boardgen.typography.fonts.text_metrics import measure_text_width

TILE_OVERLAP = 8.0
_MIN_TILE_SIZE = 25
# Penalties for cutting, on the scale of `_get_cut_penalty`. A seam that must cross the heading or the legend goes
# between words.
_HEADING_PENALTY = 16
_WORD_PENALTY = 14
_LEGEND_PENALTY = 13.0
_LEGEND_ENTRY_PENALTY = 5
_AREA_LABEL_PENALTY = 4  # of a room or a floor
_SEAM_EXCLUSION_RADIUS = 2.0
_POSITION_BIASES = (0, -0.8, 0.8, -100, 100)  # penalty per mm; the last two outweigh any mark
_TILE_NAME_PATTERN = re.compile("[A-D][1-4]")
type TileBoxes = dict[tuple[int, int], Box]  # by (column, row)
type PenaltyBoxes = list[tuple[Box, float]]  # boxes, and the penalty for cutting each


@dataclass(frozen=True)
class Tiling:
    is_rotated: bool  # whether tiles are printed at 90 degrees
    cells: TileBoxes  # empty tiles are left out
    prefix: str | None  # If set, tiles are numbered, since a name like B2 would be ambiguous.

    @property
    def seams(self) -> list[Box]:
        """The left and top sides of the tiles, as boxes with no thickness."""
        tile_boxes = self.cells.values()
        vertical_seams = [box._replace(right=box.left) for box in tile_boxes if box.left]
        horizontal_seams = [box._replace(bottom=box.top) for box in tile_boxes if box.top]
        return vertical_seams + horizontal_seams

    def get_tile_name(self, column: int, row: int) -> str:
        if self.prefix is None:
            # Names start at A1 even if an empty row or column is omitted, or a page would seem to be missing.
            columns, rows = zip(*self.cells)
            return format_cell_name(column - min(columns), row - min(rows))
        return f"{self.prefix}{list(self.cells).index((column, row)) + 1}"


def _collect_node_board_marks(board: NodeBoard) -> tuple[ObstacleIndex, Array, Array]:
    """Return all printed shapes, the boxes that seams should avoid, and the penalty for cutting each."""
    colliders = widen_patrol_edge_colliders(build_colliders(board.marks), board.marks)
    obstacles = ObstacleIndex(colliders)
    is_solid = [not collider.is_line for collider in colliders]
    bounds = shapely.bounds(obstacles.shapes[is_solid]) + obstacles.paddings[is_solid, None] * [-1, -1, 1, 1]
    penalties = np.array([_get_cut_penalty(collider) for collider in colliders])[is_solid]
    rooms = board.floor_plan.rooms if board.floor_plan else ()
    labels = [*board.floor_labels, *(room.label for room in rooms if room.label)]
    bounds = np.vstack([bounds, *(label.box.bounds for label in labels)])
    return obstacles, bounds, np.append(penalties, [_AREA_LABEL_PENALTY] * len(labels))


def _collect_hex_board_marks(board: HexBoard) -> tuple[ObstacleIndex, Array, Array]:
    grid = board.grid
    colliders = []
    rows = []
    for name, cell in board.cells.items():
        colliders.append(
            Collider(
                name,
                shapely.polygons(
                    to_xy_array(compute_hexagon_corners(cell.position, grid.size, grid.get_side_direction(0)))
                ),
                0,
            )
        )
        for sign in cell.signs:  # A sign on the grid's edge lies partly outside every hex.
            position = cell.position + sign.position * board.scale
            colliders.append(Collider(name, shapely.Point(position.real, position.imag), sign.radius * board.scale))
        boxes = [(badge.box.expand(1), 20) for badge in cell.badges]
        boxes += [(Box.from_points(arrow.outline), 1) for arrow in cell.arrows]
        boxes += [(Box.from_center(sign.position, 0, 0).expand(sign.radius), 12) for sign in cell.signs]
        if cell.room_label:
            boxes.append((cell.room_label.box, _AREA_LABEL_PENALTY))
        if cell.is_junction:
            boxes.append((Box.from_center(0j, 0, 0).expand(HUB_RADIUS), 4))
        for box, penalty in boxes:
            rows.append((*box.scale(board.scale).translate(cell.position).bounds, penalty))
    table = np.array(rows)
    return ObstacleIndex(colliders), table[:, :4], table[:, 4]


def _get_heading_word_boxes(heading: Heading) -> list[Box]:
    """Return a box per word, trimmed by the padding of `_compute_cut_costs` so that seams fit between."""
    boxes = []
    for text, font_size, is_bold in heading.lines:
        start = heading.box.center.real - measure_text_width(text, font_size, is_bold) / 2
        for word in re.finditer(r"\S+", text):
            left = start + measure_text_width(text[: word.start()], font_size, is_bold) + 1
            right = start + measure_text_width(text[: word.end()], font_size, is_bold) - 1
            boxes.append(heading.box._replace(left=left, right=max(left, right)))
    return boxes


def _get_heading_and_legend_penalties(board: NodeBoard | HexBoard) -> PenaltyBoxes:
    legend = board.legend
    # Trimmed by the padding of `_compute_cut_costs`, which would otherwise close the gap between two rows.
    entry_boxes = [box._replace(top=box.top + 1, bottom=box.bottom - 1) for box in get_entry_boxes(legend)]
    return [
        (board.heading.box, _HEADING_PENALTY),
        *((word, _WORD_PENALTY) for word in _get_heading_word_boxes(board.heading)),
        *((panel, _LEGEND_PENALTY) for panel in legend.panels),
        *((entry, _LEGEND_ENTRY_PENALTY) for entry in entry_boxes),
    ]


def plan_tiles(board: NodeBoard | HexBoard, max_tile_size: Size, protected_boxes: PenaltyBoxes | None = None) -> Tiling:
    """Return the best tiling. Seams avoid the map and `protected_boxes`, by default the heading and legend."""
    obstacles, bounds, penalties = (
        _collect_hex_board_marks(board) if isinstance(board, HexBoard) else _collect_node_board_marks(board)
    )
    protected_boxes = _get_heading_and_legend_penalties(board) if protected_boxes is None else protected_boxes
    bounds = np.vstack([bounds, *(box.bounds for box, _ in protected_boxes)])
    penalties = np.append(penalties, [penalty for _, penalty in protected_boxes])
    required_boxes = [board.heading.box, board.legend.box]
    if board.is_scenic:
        # A missing tile would leave a hole in its scenery and its frame.
        required_boxes.append(Box(0, 0, *board.size))
    elif isinstance(board, NodeBoard) and board.background:
        required_boxes.append(board.background)
    filter_tiles = partial(_filter_required_tiles, obstacles=obstacles, required_boxes=required_boxes)
    has_tile_like_names = isinstance(board, HexBoard) or any(
        _TILE_NAME_PATTERN.fullmatch(name) for name in board.marks.nodes
    )
    return find_best_tiling(
        board.size, bounds, penalties, max_tile_size, filter_tiles, "" if has_tile_like_names else None
    )


def iter_candidate_tilings(board: NodeBoard | HexBoard, max_tile_size: Size) -> Iterator[Tiling]:
    """Yield tilings for a movable heading and legend, starting with the best for the map alone."""
    yield plan_tiles(board, max_tile_size, [])
    penalty_by_box: dict[Box, float] = {}
    tiling = plan_tiles(board, max_tile_size)
    while new_boxes := _get_seam_end_boxes(tiling) - penalty_by_box.keys():
        yield tiling
        penalty_by_box |= dict.fromkeys(new_boxes, _LEGEND_PENALTY)
        tiling = plan_tiles(board, max_tile_size, list(penalty_by_box.items()))


def _get_seam_end_boxes(tiling: Tiling) -> set[Box]:
    """Return a small box where each seam meets the board's edge, where it blocks no other seam."""
    endpoints = {complex(seam.left, 0) if seam.height else complex(0, seam.top) for seam in tiling.seams}
    return {Box.from_center(end, 0, 0).expand(_SEAM_EXCLUSION_RADIUS) for end in endpoints}


def find_best_tiling(
    size: Size,
    bounds: Array,
    penalties: Array,
    max_tile_size: Size,
    filter_tiles: Callable[[TileBoxes], TileBoxes],
    prefix: str | None,
) -> Tiling:
    costs = [_compute_cut_costs(bounds[:, axis::2], penalties, size[axis]) for axis in (0, 1)]
    candidates = []
    for is_rotated in (False, True):
        spans = max_tile_size[::-1] if is_rotated else max_tile_size
        for xs, ys in product(*(_find_seam_candidates(costs[axis], size[axis], spans[axis]) for axis in (0, 1))):
            tile_boxes = {
                (column, row): Box(left, top, right, bottom)
                for row, (top, bottom) in enumerate(pairwise(ys))
                for column, (left, right) in enumerate(pairwise(xs))
            }
            required_tiles = filter_tiles(tile_boxes)
            total_penalty = sum(cost[int(seam)] for cost, seams in zip(costs, (xs, ys)) for seam in seams[1:-1])
            candidates.append((len(required_tiles), total_penalty, Tiling(is_rotated, required_tiles, prefix)))
    return min(candidates, key=lambda candidate: candidate[:2])[2]


def _filter_required_tiles(tile_boxes: TileBoxes, obstacles: ObstacleIndex, required_boxes: list[Box]) -> TileBoxes:
    """Return the tiles that contain something not already shown by an earlier tile's overlap."""
    required_tiles: TileBoxes = {}
    for (column, row), tile_box in tile_boxes.items():
        covered_width = TILE_OVERLAP - 2
        left = tile_box.left + covered_width if (column - 1, row) in required_tiles else tile_box.left
        top = tile_box.top + covered_width if (column, row - 1) in required_tiles else tile_box.top
        uncovered_box = Box(left, top, tile_box.right, tile_box.bottom)
        if any(map(uncovered_box.intersects, required_boxes)) or obstacles.has_any_within(uncovered_box, 1):
            required_tiles[column, row] = tile_box
    return required_tiles


def _get_cut_penalty(collider: Collider) -> float:
    """Return the penalty for cutting a mark: highest for a node, then a number, a label and an arrow."""
    if collider.node:
        return 50
    if not collider.edge:
        return 8
    return 12 if collider.padding else 1.5


def _compute_cut_costs(spans: Array, penalties: Array, length: float) -> Array:
    """Return the total penalty of a cut at each whole millimetre."""
    differences = np.zeros(int(length) + 3)
    np.add.at(differences, (spans[:, 0] - 0.5).clip(0).astype(int), penalties)
    np.add.at(differences, (spans[:, 1] + 2).clip(0, length + 2).astype(int), -penalties)
    return differences.cumsum()


def _find_seam_candidates(costs: Array, length: float, max_tile_size: float) -> list[list[float]]:
    """Find seam positions by dynamic programming, once per bias. A bias may leave a corner tile empty."""
    step = int(max_tile_size - TILE_OVERLAP)
    seam_count = max(0, math.ceil((length - max_tile_size) / step))
    positions = np.arange(len(costs))
    candidates = []
    for bias in _POSITION_BIASES:
        total_costs = np.where(positions == 0, 0.0, np.inf)
        predecessors = []
        for k in range(1, seam_count + 1):
            padded_costs = np.concatenate([np.full(step, np.inf), total_costs])
            previous_costs = np.lib.stride_tricks.sliding_window_view(padded_costs, step - _MIN_TILE_SIZE + 1)[
                : len(positions)
            ]
            predecessors.append(positions - step + previous_costs.argmin(axis=1))
            total_costs = (
                previous_costs.min(axis=1)
                + costs
                + bias * positions
                + 1e-3 * np.abs(positions - k * length / (seam_count + 1))
            )
        is_valid_last_seam = (length - positions <= max_tile_size) & (length - positions >= min(_MIN_TILE_SIZE, length))
        seams = [int(np.where(is_valid_last_seam, total_costs, np.inf).argmin())]
        for predecessor in reversed(predecessors):
            seams.insert(0, int(predecessor[seams[0]]))
        candidate = [*map(float, seams), length]
        if candidate not in candidates:
            candidates.append(candidate)
    return candidates
