"""Arranges cut-out hex tiles corner to corner, so that every cut runs straight across the sheet."""

import math
from dataclasses import dataclass
from itertools import product

from boardgen.artwork.hexes.hex_board import draw_hex_tile
from boardgen.artwork.scenery.room_styles import choose_room_styles
from boardgen.geometry.boxes import Box
from boardgen.geometry.hexes import CIRCUMRADIUS
from boardgen.graphics.shapes import Group, Polyline, Shape, make_fitted_label
from boardgen.i18n.translation import N_, _
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.layout.hexes.marks import HexBoard, compute_hexagon_corners
from boardgen.layout.page.printable_area import get_body_area
from boardgen.model.colors import DARK
from boardgen.model.game import Game
from boardgen.model.print_settings import Paper

_CUT_OVERSHOOT = 2.5
_CUTTING_NOTE = N_(
    "Every line is one straight cut; the triangles are waste. With a knife, leave the sheet's rim whole."
)


@dataclass(frozen=True)
class _Packing:
    direction: complex  # the normal of one side of each hex
    centers: list[complex]


def _pack_hexes(area: Box, hex_size: float, board_direction: complex) -> _Packing:
    """Return the packing with the most hexes in `area`, preferring one that needs no rotation."""
    candidates = []
    diameter = 2 * CIRCUMRADIUS * hex_size
    for row_axis, first_row_shift in product((1, 1j), (0, 1)):
        length, depth = (area.width, area.height) if row_axis == 1 else (area.height, area.width)
        positions = [
            complex(diameter * (column + (row + first_row_shift) % 2 / 2), row * hex_size)
            for row in range(int(depth / hex_size))
            for column in range(math.floor(length / diameter - (row + first_row_shift) % 2 / 2))
        ]
        if positions:
            positions = [position if row_axis == 1 else position.conjugate() * 1j for position in positions]
            center = Box.from_points(positions).center
            sorted_points = sorted(positions, key=lambda position: (round(position.imag), position.real))
            candidates.append(_Packing(row_axis * 1j, [area.center + position - center for position in sorted_points]))
    return max(
        candidates,
        key=lambda candidate: (len(candidate.centers), not _get_rotation(board_direction, candidate.direction)),
    )


def _get_rotation(board_direction: complex, direction: complex) -> float:
    return 0 if ((direction / board_direction) ** 6).real > 0 else -90


def _get_tile_area(paper: Paper) -> Box:
    body_area = get_body_area(paper)
    return Box(body_area.left, body_area.top, body_area.right, body_area.bottom - 5).expand(-_CUT_OVERSHOOT)


def can_fit_hex(size: float, paper: Paper) -> bool:
    area = _get_tile_area(paper)
    return size <= area.width and 2 * CIRCUMRADIUS * size <= area.height


def impose_hexes(game: Game, board: HexBoard) -> list[Sheet]:
    body_area = get_body_area(game.print_settings.sheet)
    grid = board.grid
    hex_names = list(board.cells)
    packing = _pack_hexes(_get_tile_area(game.print_settings.sheet), grid.size, grid.get_side_direction(0))
    room_styles = choose_room_styles(game, board.rooms)
    sheets = []
    for start_index in range(0, len(hex_names), len(packing.centers)):
        batch = list(zip(hex_names[start_index:], packing.centers))
        outlines = [compute_hexagon_corners(position, grid.size, packing.direction) for _name, position in batch]
        shapes: list[Shape] = [
            Group(
                draw_hex_tile(game, board, hex_name, room_styles),
                position,
                rotation=_get_rotation(grid.get_side_direction(0), packing.direction),
            )
            for hex_name, position in batch
        ]
        shapes += _draw_cut_lines(outlines)
        note_position = complex(body_area.center.real, body_area.bottom - 1.5)
        shapes.append(make_fitted_label(note_position, _(_CUTTING_NOTE), 2.7, body_area.width, MUTED_COLOR, bold=False))
        title = _("Modular tiles") if grid.is_modular else _("Hex tiles")
        sheets.append(Sheet(title, shapes, body_area, "" if start_index else title))
    return sheets


def _draw_cut_lines(outlines: list[list[complex]]) -> list[Shape]:
    """Draw one line through each set of collinear sides, extending slightly past the outermost."""
    points_by_line: dict[tuple[int, int], list[complex]] = {}
    directions = [
        (outlines[0][index + 1] - outlines[0][index]) / abs(outlines[0][1] - outlines[0][0]) for index in range(3)
    ]
    for corners, side in product(outlines, range(6)):
        offset = ((corners[side] - outlines[0][0]) / directions[side % 3]).imag
        points_by_line.setdefault((side % 3, round(offset * 10)), []).extend((corners[side], corners[(side + 1) % 6]))
    shapes: list[Shape] = []
    for (direction_index, _offset), points in points_by_line.items():
        direction = directions[direction_index]
        sorted_points = sorted(points, key=lambda point: (point / direction).real)
        shapes.append(
            Polyline(
                [sorted_points[0] - _CUT_OVERSHOOT * direction, sorted_points[-1] + _CUT_OVERSHOOT * direction],
                DARK,
                0.15,
            )
        )
    return shapes
