"""Draws the small views of the board that are printed beside individual rules."""

from boardgen.artwork.card_diagrams import draw_player_pawn
from boardgen.artwork.tokens.pieces import draw_token_face
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Drawing, Polygon, Rect, Shape, make_label, sample_arc
from boardgen.i18n.translation import pgettext
from boardgen.kit.rulebook.example_figures import draw_framed_view
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.map_layout import MapLayout
from boardgen.layout.marks import NodeBoard
from boardgen.model.colors import DARK, WHITE, get_text_color
from boardgen.model.map import Map
from boardgen.rulebook.writer import BoardExcerpt

_THUMBNAIL_SIZE = (30.0, 20.0)
_LARGE_THUMBNAIL_SIZE = (40.0, 26.0)
_MAX_SCALE = 0.8
_PIECE_RADIUS = 3.0  # mm, as printed
_MAX_PIECES = 20


def draw_board_thumbnail(excerpt: BoardExcerpt, layout: MapLayout, board_drawing: Drawing) -> Drawing:
    board = layout.board
    if excerpt.pieces or excerpt.guard:
        return _draw_thumbnail_with_pieces(excerpt, layout.game.map, board, board_drawing)
    focus_box = (
        _compute_hex_focus_box(excerpt, board)
        if isinstance(board, HexBoard)
        else _compute_node_focus_box(excerpt, layout, board)
    )
    scale = min(_MAX_SCALE, _THUMBNAIL_SIZE[0] / focus_box.width, _THUMBNAIL_SIZE[1] / focus_box.height)
    return draw_framed_view(board, board_drawing, focus_box, [], _THUMBNAIL_SIZE, scale)


def _draw_thumbnail_with_pieces(
    excerpt: BoardExcerpt, game_map: Map, board: NodeBoard | HexBoard, board_drawing: Drawing
) -> Drawing:
    """Draw each piece on its node, at a size that is legible at any view scale."""
    if isinstance(board, HexBoard):
        position_by_node = {name: cell.position for name, cell in board.cells.items()}
        margin = 0.55 * board.grid.size
    else:
        position_by_node = {name: node.position for name, node in board.marks.nodes.items()}
        margin = board.marks.nodes[excerpt.node].radius + 3
    floor_by_node = game_map.floor_by_node
    pieces = [piece for piece in excerpt.pieces if floor_by_node[piece[0]] == floor_by_node[excerpt.node]][:_MAX_PIECES]
    focus_box = Box.from_points(
        [position_by_node[excerpt.node], *(position_by_node[node] for node, _ in pieces)]
    ).expand(margin)
    scale = min(_MAX_SCALE, _LARGE_THUMBNAIL_SIZE[0] / focus_box.width, _LARGE_THUMBNAIL_SIZE[1] / focus_box.height)
    radius = min(_PIECE_RADIUS / scale, 1.3 * margin)
    shapes: list[Shape] = []
    if excerpt.guard:
        position = position_by_node[excerpt.node]
        shapes.append(
            Rect(Box.from_center(position, 2 * radius, 2 * radius), excerpt.guard.color, DARK, radius / 9, radius / 3)
        )
        letter = pgettext("first letter of guard", "G")
        shapes.append(make_label(position, letter, 1.3 * radius, get_text_color(excerpt.guard.color)))
    for node, kind in pieces:
        shapes += _draw_piece(kind, position_by_node[node], radius)
    return draw_framed_view(board, board_drawing, focus_box, shapes, _LARGE_THUMBNAIL_SIZE, scale)


def _draw_piece(kind: str, position: complex, radius: float) -> list[Shape]:
    if kind == "noise":
        return draw_token_face(kind, position, radius)
    disc = Circle(position, radius, WHITE, DARK, radius / 9)
    if kind == "you":
        return [disc, *draw_player_pawn(position, 1.35 * radius, DARK)]
    if kind == "seen":
        eye_outline = [point.real + 0.55j * point.imag for point in sample_arc(0j, 0.75 * radius, 0, 360)]
        return [
            disc,
            Polygon([position + point for point in eye_outline], None, DARK, radius / 9),
            Circle(position, radius / 4, DARK),
        ]
    return [disc, make_label(position, kind, 1.3 * radius)]


def _compute_node_focus_box(excerpt: BoardExcerpt, layout: MapLayout, board: NodeBoard) -> Box:
    if excerpt.to:
        edge_mark = board.marks.get_edge_mark(excerpt.node, layout.game.map.adjacency[excerpt.node][excerpt.to])
        return Box.from_points([edge_mark.number_position, *(sign.position for sign in edge_mark.signs)]).expand(7)
    node_mark = board.marks.nodes[excerpt.node]
    node_box = Box.from_center(node_mark.position, 2 * node_mark.radius, 2 * node_mark.radius)
    return (node_box.union(node_mark.tag.box) if node_mark.tag else node_box).expand(1.5)


def _compute_hex_focus_box(excerpt: BoardExcerpt, board: HexBoard) -> Box:
    hex_size = board.grid.size
    position = board.cells[excerpt.node].position
    if excerpt.to and board.grid.are_adjacent(excerpt.node, excerpt.to):
        return Box.from_center((position + board.cells[excerpt.to].position) / 2, 0.8 * hex_size, 0.8 * hex_size)
    return Box.from_center(position, hex_size, hex_size)
