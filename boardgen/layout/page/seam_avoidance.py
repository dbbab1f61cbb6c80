"""Moves a heading or legend that a seam (a boundary between tiles) would cut. The map and board size are unchanged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from boardgen.geometry.polylines import Array
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.marks import Heading, Legend, NodeBoard
from boardgen.layout.page.block_positions import (
    POSITION_STEP,
    SEAM_CLEARANCE,
    BlockPositionFinder,
    CandidatePositions,
    place_at_lowest_cost,
)
from boardgen.layout.page.heading_and_legend import (
    PLAQUE_RIM,
    SMALL_SCALE,
    build_legend_variants,
    build_smaller_headings,
    iter_split_legends,
    scale_legend,
)
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import Tiling, iter_candidate_tilings, plan_tiles
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.routing.arrows import Routing

_MAX_TILINGS = 8
_PANEL_GAP = 2 * SEAM_CLEARANCE + POSITION_STEP
# Each cost is equivalent to moving a block this many millimetres.
_HEADING_SHRINK_COST = 120.0  # per millimetre of font size
_SPLIT_LEGEND_COST = 400.0
_SPLIT_COLORS_COST = 300.0  # A list of patrols that is split over two panels misleadingly looks complete.
_LEGEND_SHRINK_COST = 600.0


def move_heading_and_legend_off_seams[AnyBoard: (NodeBoard, HexBoard)](
    game: Game, routing: Routing, board: AnyBoard, occupied_boxes: Array
) -> AnyBoard:
    """Move the heading and the legend to positions clear of seams and `occupied_boxes`, if any exist."""
    max_tile_size: Size = get_max_tile_size(game.print_settings.sheet)
    best_board = board
    min_cut_count = _count_cut_blocks(plan_tiles(board, max_tile_size), board)
    if not min_cut_count:
        return board
    heading_finder = BlockPositionFinder(
        board, occupied_boxes, board.heading, _list_heading_variants(game, board.heading)
    )
    legend_finder = BlockPositionFinder(
        board, occupied_boxes, board.legend, _list_legend_variants(game, routing, board.legend)
    )
    for tiling in islice(iter_candidate_tilings(board, max_tile_size), _MAX_TILINGS):
        for heading, legend in _iter_arrangements(
            board, heading_finder.find_positions(tiling), legend_finder.find_positions(tiling)
        ):
            candidate = replace(board, heading=heading, legend=legend)
            # Printing plans the tiles again, and may then choose different seams.
            if (
                _count_cut_blocks(tiling, candidate) < min_cut_count
                and (cut_count := _count_cut_blocks(plan_tiles(candidate, max_tile_size), candidate)) < min_cut_count
            ):
                best_board = candidate
                min_cut_count = cut_count
            if not min_cut_count:
                return best_board
    return best_board


def _list_heading_variants(game: Game, heading: Heading) -> list[tuple[Heading, float]]:
    return [
        (variant, _HEADING_SHRINK_COST * (heading.font_size - variant.font_size))
        for variant in build_smaller_headings(game, heading)
    ]


def _list_legend_variants(game: Game, routing: Routing, current_legend: Legend) -> list[tuple[Legend, float]]:
    variants = []
    for scale in dict.fromkeys((current_legend.scale, SMALL_SCALE)):
        cost = _LEGEND_SHRINK_COST if scale < current_legend.scale else 0
        for legend in build_legend_variants(game, routing):
            variants.append((scale_legend(legend, scale), cost))
            variants += [
                (scale_legend(split_variant, scale), cost + _compute_split_cost(split_variant))
                for split_variant in iter_split_legends(legend, _PANEL_GAP / scale)
            ]
    return variants


def _compute_split_cost(legend: Legend) -> float:
    color_positions = [entry.position for entry in legend.entries if entry.kind in ("color", "line", "place")]
    has_colors = [any(map(panel.contains, color_positions)) for panel in legend.panels]
    return _SPLIT_LEGEND_COST + _SPLIT_COLORS_COST * all(has_colors)


def _count_cut_blocks(tiling: Tiling, board: NodeBoard | HexBoard) -> int:
    """Return how many of the two blocks (the heading and the legend) a seam passes through."""
    return sum(
        any(seam.intersects(panel.expand(PLAQUE_RIM)) for seam in tiling.seams for panel in block.panels)
        for block in (board.heading, board.legend)
    )


def _iter_arrangements(
    board: NodeBoard | HexBoard, headings: list[CandidatePositions[Heading]], legends: list[CandidatePositions[Legend]]
) -> Iterator[tuple[Heading, Legend]]:
    """Yield placements in which neither block displaces the other, then with each one placed first."""
    heading = place_at_lowest_cost(headings, board.legend.box) or board.heading
    yield heading, place_at_lowest_cost(legends, heading.box) or board.legend
    if (legend := place_at_lowest_cost(legends)) and (
        heading_placed_second := place_at_lowest_cost(headings, legend.box)
    ):
        yield heading_placed_second, legend
    if (heading_placed_first := place_at_lowest_cost(headings)) and (
        legend := place_at_lowest_cost(legends, heading_placed_first.box)
    ):
        yield heading_placed_first, legend
