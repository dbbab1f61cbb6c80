"""Hex grid geometry. A cell is a pair of axial coordinates, stored as one complex number."""

import cmath
import math
from typing import Literal

Orientation = Literal["pointy", "flat"]

NEIGHBOR_OFFSETS = (1 + 0j, 1j, -1 + 1j, -1 + 0j, -1j, 1 - 1j)  # indexed by side, clockwise
ROTATE_60 = cmath.rect(1, math.pi / 3)
CIRCUMRADIUS = 1 / math.sqrt(3)  # of a hex that measures 1 from flat to flat


def axial_to_point(cell: complex) -> complex:
    """Return the center of `cell` on a pointy-top grid of unit-width hexes."""
    return cell.real + cell.imag * ROTATE_60


def compute_hex_distance(offset: complex) -> int:
    return int(max(abs(offset.real), abs(offset.imag), abs(offset.real + offset.imag)))


def list_cells_within(radius: int) -> list[complex]:
    span = range(-radius, radius + 1)
    cells = []
    for r in span:
        cells += [complex(q, r) for q in span if abs(q + r) <= radius]
    return cells


def compute_side_difference(a: int, b: int) -> int:
    """Return the number of 60-degree turns between sides `a` and `b`, from 0 to 3."""
    return min((a - b) % 6, (b - a) % 6)


def format_column_letters(column: int) -> str:
    """Return the spreadsheet-style name of the zero-based `column`: A to Z, then AA."""
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return letters


def format_cell_name(column: int, row: int) -> str:
    """Return the name of the cell at the zero-based `column` and `row`, such as "A1" for (0, 0)."""
    return f"{format_column_letters(column)}{row + 1}"


def parse_cell_name(name: str) -> tuple[int, int]:
    """Return the zero-based column and row of `name`, such as (0, 0) for "A1"."""
    letters = name.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1, int(name[len(letters) :]) - 1


def offset_to_axial(column: int, row: int, orientation: Orientation) -> complex:
    return complex(column - row // 2, row) if orientation == "pointy" else complex(column, row - column // 2)
