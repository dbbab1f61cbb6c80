"""Adds rooms, floors and furniture to a board whose marks are laid out."""

from dataclasses import replace

from boardgen.diagnostics.errors import format_list, validate_board_side
from boardgen.layout.floors import MultiFloorLayout
from boardgen.layout.graph.compaction import compute_max_area_with_rooms
from boardgen.layout.marks import MapMarks, NodeBoard
from boardgen.layout.page.framing import center_board, frame_board, make_board_too_small_error
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import plan_tiles
from boardgen.layout.rooms.floor_plan import FloorPlan
from boardgen.layout.rooms.floor_planner import plan_rooms
from boardgen.layout.rooms.furnishing import place_names_and_furniture
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.routing.arrows import Routing


def build_board_with_rooms(
    game: Game, routing: Routing, marks: MapMarks, size: Size | None, floor_layout: MultiFloorLayout | None = None
) -> NodeBoard:
    """Return a board of `size` if everything fits in it, and otherwise the smallest possible board."""
    floor_plan = None
    warnings: tuple[str, ...] = ()
    if game.map.has_rooms:
        room_layout = plan_rooms(floor_layout.game if floor_layout else game, marks)
        marks = room_layout.marks
        floor_plan = room_layout.floor_plan
        warnings = room_layout.warnings
    if floor_layout:
        marks = floor_layout.resolve_stubs(marks)
    floor_labels = floor_layout.floor_labels if floor_layout else ()
    max_area = compute_max_area_with_rooms(len(game.nodes)) if floor_plan else 0
    return replace(frame_board(game, routing, marks, None, size, floor_plan, floor_labels, max_area), warnings=warnings)


def build_multi_floor_board(game: Game, routing: Routing, floor_layout: MultiFloorLayout) -> NodeBoard:
    """Frame `floor_layout` as one board. Floors are never compressed or stretched to fit a requested size."""
    min_board = build_board_with_rooms(game, routing, floor_layout.marks, None, floor_layout)
    min_board = replace(min_board, warnings=floor_layout.warnings + min_board.warnings)
    validate_board_side(game.location, max(min_board.size), "use fewer floors, or smaller ones")
    requested_size = game.print_settings.board_size
    if not requested_size:
        return min_board
    for size in (requested_size, requested_size[::-1]):
        board = frame_board(game, routing, min_board.marks, None, size, min_board.floor_plan, min_board.floor_labels)
        if board.size == size:
            return replace(board, warnings=min_board.warnings)
        if min_board.size[0] <= size[0] and min_board.size[1] <= size[1]:
            return center_board(min_board, size)
    raise make_board_too_small_error(game, requested_size, min_board.size)


def add_room_names_and_furniture(game: Game, board: NodeBoard) -> NodeBoard:
    """Place room names and furniture. This runs last, since the heading and legend may cover floor."""
    if not board.floor_plan:
        return board
    has_names = any(mark.room.is_named for mark in board.floor_plan.rooms)
    seams = plan_tiles(board, get_max_tile_size(game.print_settings.sheet)).seams if has_names else []
    floor_plan = place_names_and_furniture(board, board.floor_plan, seams)
    return replace(board, floor_plan=floor_plan, warnings=board.warnings + _format_missing_name_warnings(floor_plan))


def _format_missing_name_warnings(floor_plan: FloorPlan) -> tuple[str, ...]:
    placed_names = {mark.room.name for mark in floor_plan.rooms if mark.label}
    missing_names = {
        f"'{mark.room.name}'": None
        for mark in floor_plan.rooms
        if mark.room.is_named and mark.room.name not in placed_names
    }
    if not missing_names:
        return ()
    return (f"the board has no space for the name of room {format_list(list(missing_names))}; use a shorter one",)
