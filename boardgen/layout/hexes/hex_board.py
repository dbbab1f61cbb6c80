"""Lays out a hex board: the grid at true size, the marks in each hex, the title and the legend."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import partial

from boardgen.diagnostics.errors import format_list, make_spec_error
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, interpolate_along, measure_length
from boardgen.layout.hexes.arrows import place_hex_arrows
from boardgen.layout.hexes.badges import build_badges, place_badges
from boardgen.layout.hexes.marks import DEFAULT_HEX_SIZE, HUB_RADIUS, HexBoard, HexCell, Strand, compute_hexagon_corners
from boardgen.layout.hexes.patrol_lanes import lay_out_strands
from boardgen.layout.hexes.rooms import add_rooms
from boardgen.layout.hexes.side_signs import SideSigns, place_side_signs
from boardgen.layout.page.framing import compute_frame
from boardgen.layout.page.heading_and_legend import build_legend_variants
from boardgen.layout.page.seam_avoidance import move_heading_and_legend_off_seams
from boardgen.layout.placement.plates import build_node_plates
from boardgen.lazy_imports import np
from boardgen.model.game import Game
from boardgen.model.topology import HexMap
from boardgen.routing.arrows import Routing
from boardgen.routing.sight import find_junctions

_MIN_SYMBOL_SIZE = 1.6  # on an arrow, as printed
_MIN_LANE_WIDTH = 1.3


def lay_out_hex_board(game: Game, grid: HexMap, routing: Routing) -> HexBoard:
    side_signs_by_hex = {name: place_side_signs(game.map, grid, name) for name in grid.cells}
    occupied_boxes = _compute_occupied_boxes(grid, side_signs_by_hex)
    requested_size = game.print_settings.board_size
    for max_size in (requested_size, requested_size[::-1], None) if requested_size else (None,):
        size, heading, legend, offset = compute_frame(
            game, build_legend_variants(game, routing), occupied_boxes, max_size
        )
        if size == max_size:
            break
    if requested_size and max_size is None:
        if size[0] > requested_size[0] or size[1] > requested_size[1]:
            raise make_spec_error(
                game.print_location,
                f"the grid does not fit a board of {requested_size[0]:.0f} x {requested_size[1]:.0f} mm; "
                f"it needs `board: {size[0]:.0f}mm x {size[1]:.0f}mm`, or smaller hexes",
            )
        size = requested_size
    junction_hexes = set(find_junctions(game.mission))
    strands_by_hex, lane_width = lay_out_strands(game.map, grid, junction_hexes)
    arrows_by_hex = defaultdict(list)
    if grid.has_arrows:
        for arrow in routing.arrows:
            arrows_by_hex[arrow.node].append(arrow)
    plates_by_hex = build_node_plates(game.map)
    cells = {}
    crowded_hexes = []
    for name in grid.cells:
        hex_strands = strands_by_hex.get(name, [])
        is_junction = name in junction_hexes
        arrow_marks = place_hex_arrows(
            grid,
            name,
            arrows_by_hex[name],
            hex_strands,
            is_junction,
            [side.neighbor for side in side_signs_by_hex[name]],
        )
        obstacles = [mark.outline for mark in arrow_marks]
        obstacles += [outline for side in side_signs_by_hex[name] for outline in side.outlines]
        pip_color = routing.pips.get(name) if grid.has_arrows else None
        badges, is_free = place_badges(
            grid,
            partial(build_badges, game, grid, name, pip_color, plates_by_hex.get(name, [])),
            sorted(obstacles, key=str),
            [strand.polyline for strand in hex_strands],
            lane_width,
            is_junction,
        )
        signs = tuple(sign for side in side_signs_by_hex[name] if side.owns_shared_side for sign in side.board_signs)
        tile_signs = tuple(sign for side in side_signs_by_hex[name] for sign in side.tile_signs)
        cell = HexCell(grid.get_center(name) + offset, is_junction, (), arrow_marks, tuple(badges), signs, tile_signs)
        cells[name] = replace(cell, strands=tuple(_place_symbols(strand, cell, grid) for strand in hex_strands))
        if not is_free:
            crowded_hexes.append(name)
    board = HexBoard(size, grid, cells, lane_width, heading, legend)
    if game.map.has_rooms or game.theme.is_scenic:
        board = add_rooms(game, board)
    board = move_heading_and_legend_off_seams(game, routing, board, occupied_boxes + [offset.real, offset.imag] * 2)
    return replace(board, warnings=tuple(_format_warnings(board, crowded_hexes)))


def _compute_occupied_boxes(grid: HexMap, side_signs_by_hex: dict[str, list[SideSigns]]) -> Array:
    """Return rows of (left, top, right, bottom) that cover every hex and any protruding signs."""
    outline = Box.from_points(compute_hexagon_corners(0j, grid.size, grid.get_side_direction(0)))
    scale = grid.size / DEFAULT_HEX_SIZE
    boxes = [outline.translate(grid.get_center(name)) for name in grid.cells]
    for name, hex_sides in side_signs_by_hex.items():
        for side in hex_sides:
            for sign in side.board_signs:
                boxes.append(
                    Box.from_center(grid.get_center(name) + sign.position * scale, 0, 0).expand(sign.radius * scale)
                )
    return np.array([box.bounds for box in boxes])


def _place_symbols(strand: Strand, cell: HexCell, grid: HexMap) -> Strand:
    """Return `strand` with its color symbols at the positions where no other mark covers them."""
    length = measure_length(strand.polyline)
    count = max(1, round(length / 12.5))
    distances = [length * (k + 0.5) / count for k in range(count)]
    if cell.is_junction:
        distances = [7.5] if strand.ends_here else [7.5, length - 7.5]

    def is_uncovered(position: complex) -> bool:
        # A modular tile is printed without its guards, so it needs the symbols under them.
        boxes = [] if grid.is_modular else [badge.box for badge in cell.badges]
        return (
            not (cell.is_junction and abs(position) < HUB_RADIUS + 1.6)
            and all(abs(box.clamp_point(position) - position) > 1.2 for box in boxes)
            and all(abs(arrow.symbol_position - position) > 1.5 + 1.7 * arrow.symbol_size for arrow in cell.arrows)
            and all(abs(sign.position - position) > sign.radius + 1.2 for sign in cell.tile_signs)
        )

    positions = (interpolate_along(strand.polyline, distance)[0] for distance in distances)
    return replace(strand, symbol_positions=tuple(filter(is_uncovered, positions)))


def _format_warnings(board: HexBoard, crowded_hexes: list[str]) -> list[str]:
    warnings = []
    if crowded_hexes:
        warnings.append(
            f"the marks collide on {format_list(crowded_hexes)}; shorten a label, move a role or a guard's start, or "
            "use larger hexes"
        )
    symbol_size_by_hex = {
        name: min(arrow.symbol_size for arrow in cell.arrows) for name, cell in board.cells.items() if cell.arrows
    }
    if illegible_hexes := [name for name, size in symbol_size_by_hex.items() if size * board.scale < _MIN_SYMBOL_SIZE]:
        required_size = math.ceil(DEFAULT_HEX_SIZE * _MIN_SYMBOL_SIZE / min(symbol_size_by_hex.values()))
        warnings.append(
            f"the arrows on {format_list(illegible_hexes, 6)} are too small to read well; set `size: {required_size}mm`"
        )
    if board.lane_width * board.scale < _MIN_LANE_WIDTH:
        required_size = math.ceil(DEFAULT_HEX_SIZE * _MIN_LANE_WIDTH / board.lane_width)
        warnings.append(f"so many patrols share a way that their lines are very thin; set `size: {required_size}mm`")
    return warnings
