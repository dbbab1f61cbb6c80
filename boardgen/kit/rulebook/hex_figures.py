"""Draws views of a hex board with pieces on it, for the worked examples and arena setup diagrams."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.hexes.guard_tokens import draw_guard_token_face
from boardgen.artwork.tokens.pieces import draw_player_disc, draw_token_face
from boardgen.geometry.boxes import Box
from boardgen.geometry.hexes import ROTATE_60
from boardgen.graphics.shapes import Drawing, Group, Polygon, Rect, Shape, make_label
from boardgen.kit.rulebook.example_figures import (
    compute_viewport,
    draw_card_and_view,
    draw_framed_view,
    draw_step_arrow,
)
from boardgen.kit.rulebook.piece_placement import Obstacle, choose_min_overlap_position
from boardgen.layout.hexes.marks import HexBoard, compute_hexagon_corners
from boardgen.model.colors import DARK, HALO_WHITE, WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.rulebook.worked_examples import WorkedExample

_NAME_FONT_SIZE = 2.5
_MAX_VIEW_HEIGHT = 46.0
_MAX_HEX_WIDTH = 26.0  # mm, as printed in a figure
_PIECE_SIZE_RATIO = 0.52  # relative to the hex size
_BLANK_HEX_STROKE = mix_colors(DARK, WHITE, 0.86)


@dataclass(frozen=True)
class HexExampleRenderer:
    game: Game
    board: HexBoard
    board_drawing: Drawing
    width: float

    def draw_example(self, example: WorkedExample) -> Drawing:
        if example.card:
            return draw_card_and_view(self.game, example, self.width, partial(self._draw_view, example))
        return self._draw_view(example, self.width, _MAX_VIEW_HEIGHT)

    def _get_center(self, hex_name: str) -> complex:
        return self.board.cells[hex_name].position

    def _compute_direction(self, start: str, end: str) -> complex:
        return (self._get_center(end) - self._get_center(start)) / self.board.grid.size

    def _draw_pieces(self, example: WorkedExample) -> list[Shape]:
        grid = self.board.grid
        hex_size = grid.size
        pieces: list[Shape] = []
        if example.card and example.deck == "pursuit":
            for hex_name in example.visible_nodes:
                ring = compute_hexagon_corners(self._get_center(hex_name), 0.86 * hex_size, grid.get_side_direction(0))
                pieces.append(Polygon(ring, None, DECK_COLORS["pursuit"], hex_size / 22))
        position = self._get_center(example.start)
        direction = self._compute_direction(example.start, example.end)
        pieces += draw_step_arrow(
            [position + direction * hex_size * fraction for fraction in (0.3, 0.62)], hex_size / 15
        )
        facing = self._compute_direction(example.start, example.faced_node_before or example.end)
        pieces.append(
            Polygon(
                compute_hexagon_corners(position, 1.12 * _PIECE_SIZE_RATIO * hex_size, facing), HALO_WHITE, HALO_WHITE
            )
        )
        pieces += draw_guard_token_face(example.guard, position, _PIECE_SIZE_RATIO * hex_size, facing)
        if player_node := example.after.player:
            pieces += draw_player_disc(self._get_center(player_node), _PIECE_SIZE_RATIO * hex_size / 2.2)
        if alert_node := example.before.alert:
            pieces += draw_token_face("alert", self._get_center(alert_node), _PIECE_SIZE_RATIO * hex_size / 2.2)
        return pieces

    def _draw_hex_names(self, example: WorkedExample, scale: float) -> list[Shape]:
        """Draw the name of each hex of `example`, moved if the guard's arrow would cover the name."""
        hex_size = self.board.grid.size
        step = self._compute_direction(example.start, example.end) * hex_size
        arrow_points = [self._get_center(example.start) + fraction * step for fraction in (0.35, 0.5, 0.65)]
        obstacles: list[Obstacle] = [
            (Box.from_center(point, hex_size / 12, hex_size / 12), 1) for point in arrow_points
        ]
        shapes: list[Shape] = []
        for hex_name in example.nodes:
            default_position = _get_name_position(self.board, hex_name)
            center = self._get_center(hex_name)
            candidates = [center + (default_position - center) * rotation for rotation in (1, ROTATE_60, 1 / ROTATE_60)]
            shapes += _draw_hex_name(
                self.board,
                hex_name,
                scale,
                choose_min_overlap_position(candidates, hex_size / 8, obstacles, default_position),
            )
        return shapes

    def _draw_blank_hexes(self, viewport: Box) -> list[Shape]:
        """Draw empty hexes over those that `viewport` clips, and over the area outside the grid."""
        grid = self.board.grid
        origin = next(iter(self.board.cells.values())).position
        column_step = grid.get_side_direction(0) * grid.size

        def to_axial(point: complex) -> tuple[int, int]:
            grid_point = (point - origin) / column_step
            axial_row = grid_point.imag / ROTATE_60.imag
            return round(grid_point.real - axial_row * ROTATE_60.real), round(axial_row)

        board_cells = {to_axial(cell.position) for cell in self.board.cells.values()}
        columns, rows = zip(*map(to_axial, viewport.expand(grid.size).corners))
        blank_hexes: list[Shape] = []
        for column, row in product(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)):
            corners = compute_hexagon_corners(
                origin + column_step * (column + row * ROTATE_60), grid.size, grid.get_side_direction(0)
            )
            box = Box.from_points(corners)
            is_fully_visible = viewport.union(box.expand(-grid.size / 30)) == viewport
            if box.intersects(viewport) and not (is_fully_visible and (column, row) in board_cells):
                blank_hexes.append(Polygon(corners, HALO_WHITE, _BLANK_HEX_STROKE, grid.size / 70))
        return blank_hexes

    def _draw_view(self, example: WorkedExample, width: float, height: float) -> Drawing:
        grid = self.board.grid
        corners = [
            point
            for hex_name in example.nodes
            for point in compute_hexagon_corners(self._get_center(hex_name), grid.size, grid.get_side_direction(0))
        ]
        focus_box = Box.from_points(corners).expand(grid.size / 25)
        scale = min(_MAX_HEX_WIDTH / grid.size, width / focus_box.width, height / focus_box.height)
        size = (width, height)
        blank_hexes = self._draw_blank_hexes(compute_viewport(self.board_drawing, focus_box, size, scale))
        pieces = [*blank_hexes, *self._draw_pieces(example), *self._draw_hex_names(example, scale)]
        return draw_framed_view(self.board, self.board_drawing, focus_box, pieces, size, scale)


def _get_name_position(board: HexBoard, hex_name: str) -> complex:
    cell = board.cells[hex_name]
    return cell.position + cell.badges[0].box.center * board.scale


def _draw_hex_name(board: HexBoard, hex_name: str, scale: float, position: complex) -> list[Shape]:
    """Redraw the name of a hex, large enough to be legible at `scale`."""
    cell = board.cells[hex_name]
    font_size = max(_NAME_FONT_SIZE / scale, cell.badges[0].text_size * board.scale)
    return [
        Rect(
            Box.from_center(position, font_size * (0.65 * len(hex_name) + 0.4), font_size * 1.1),
            WHITE,
            radius=font_size / 4,
        ),
        make_label(position, hex_name, font_size),
    ]


def draw_arena_overview(board: HexBoard, drawing: Drawing, max_size: tuple[float, float]) -> Drawing:
    scale = min(max_size[0] / board.size[0], max_size[1] / board.size[1])
    name_shapes = [
        shape
        for hex_name in board.cells
        for shape in _draw_hex_name(board, hex_name, scale, _get_name_position(board, hex_name))
    ]
    return Drawing(
        (board.size[0] * scale, board.size[1] * scale), [Group([*drawing.shapes, *name_shapes], scale=scale)]
    )
