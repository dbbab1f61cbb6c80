"""Converts a building's grid cells to board positions, as compact as the printed symbols allow."""

import math
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import to_xy_array
from boardgen.layout.graph.compaction import compute_max_area_with_rooms
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.marks import NodeBoard
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import plan_tiles
from boardgen.layout.placement.mark_sizes import SpaceRequirements
from boardgen.layout.rooms.shapely_conversion import extract_polygons, merge_indoor_rooms, to_shapely_point
from boardgen.lazy_imports import shapely
from boardgen.model.game import Game
from boardgen.routing.arrows import compute_routing

_MIN_GRID_SPACING = 48  # mm, which leaves space for a room's name and furniture
_MAX_AREA_PER_NODE = 4200  # square mm; a sparser grid wastes paper and separates the rooms


class LayoutDefects(NamedTuple):
    """Defect counts, most severe first, so that the smallest tuple is the best layout."""

    warning_count: int
    is_too_large: bool
    empty_tile_count: int
    cosmetic_defect_count: int


def list_layout_candidates(game: Game) -> list[Game]:
    """Return variants of `game` with its cell positions converted to mm, the most promising first."""
    aligned_game = _convert_cells_to_mm(game)
    positions = {name: node.position or 0j for name, node in aligned_game.nodes.items()}
    transposed_game = _set_positions(
        aligned_game, {name: complex(position.imag, position.real) for name, position in positions.items()}
    )
    auto_layout_game = aligned_game.replace_map(has_exact_layout=False)
    box = Box.from_points(list(positions.values()))
    is_sparse = box.width * box.height > _MAX_AREA_PER_NODE * len(positions)
    return (
        [auto_layout_game, aligned_game, transposed_game]
        if is_sparse
        else [aligned_game, transposed_game, auto_layout_game]
    )


def measure_layout_defects(game: Game) -> LayoutDefects:
    board = lay_out_map(game).board
    assert isinstance(board, NodeBoard) and board.floor_plan
    positions = [node.position for node in board.marks.nodes.values()]
    tiles = plan_tiles(board, get_max_tile_size(game.print_settings.sheet)).cells.values()
    empty_tiles = [
        tile
        for tile in tiles
        if not any(
            tile.left <= position.real <= tile.right and tile.top <= position.imag <= tile.bottom
            for position in positions
        )
    ]
    # Narrow rooms that are far apart leave holes in the building. One hole is not a defect.
    room_union = shapely.union_all(
        [shapely.Polygon(to_xy_array(room.outline)).buffer(1) for room in board.floor_plan.rooms]
    )
    hole_count = sum(len(part.interiors) for part in extract_polygons(room_union))
    has_title_indoors = merge_indoor_rooms(board.floor_plan.rooms).contains(to_shapely_point(board.heading.box.center))
    is_too_large = board.area > compute_max_area_with_rooms(len(game.nodes))
    return LayoutDefects(
        len(board.warnings), is_too_large, len(empty_tiles), max(0, hole_count - 1) + has_title_indoors
    )


def _set_positions(game: Game, positions: dict[str, complex]) -> Game:
    return game.replace_map(nodes={name: replace(node, position=positions[name]) for name, node in game.nodes.items()})


def _convert_cells_to_mm(game: Game) -> Game:
    """Space the grid's rows and columns in mm. The automatic layout would misalign the rooms."""
    space_requirements = SpaceRequirements(game, compute_routing(game.mission))
    cell_by_node = {name: node.position or 0j for name, node in game.nodes.items()}

    def compute_offsets(grid_index_by_node: dict[str, int]) -> list[int]:
        gaps = [_MIN_GRID_SPACING] * max(grid_index_by_node.values())
        for edge in game.map.edges:
            first, second = sorted((grid_index_by_node[edge.start], grid_index_by_node[edge.end]))
            if first != second:
                gaps[first] = max(gaps[first], math.ceil(space_requirements.measure_min_length(edge)))
        return [0, *accumulate(gaps)]

    xs = compute_offsets({name: int(cell.real) for name, cell in cell_by_node.items()})
    ys = compute_offsets({name: int(cell.imag) for name, cell in cell_by_node.items()})
    positions = {name: complex(xs[int(cell.real)], ys[int(cell.imag)]) for name, cell in cell_by_node.items()}
    return _set_positions(game, positions)
