"""A common interface to node boards and hex boards, for the canvas and the edits."""

from boardgen.model.map import Map
from boardgen.studio.boards.base import EditableBoard
from boardgen.studio.boards.hexes import EditableHexBoard
from boardgen.studio.boards.nodes import EditableNodeBoard


def make_editable_board(game_map: Map) -> EditableBoard:
    return EditableHexBoard(game_map, game_map.hex_map) if game_map.hex_map else EditableNodeBoard(game_map)
