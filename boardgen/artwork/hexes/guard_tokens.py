"""Draws a guard as a flat hexagonal token that shows its facing."""

from boardgen.artwork.illustrations.icons import draw_icon, get_patrol_icon_name
from boardgen.artwork.tokens.pieces import CUT_LINE_COLOR
from boardgen.geometry.hexes import CIRCUMRADIUS
from boardgen.graphics.patrol_symbols import draw_patrol_symbol
from boardgen.graphics.shapes import Drawing, Polygon, Shape, make_label
from boardgen.layout.hexes.marks import compute_hexagon_corners
from boardgen.model.colors import DARK, WHITE, get_text_color
from boardgen.model.map import Guard
from boardgen.model.topology import HexMap


def compute_guard_token_size(grid: HexMap) -> float:
    """Return a size small enough to leave the hex's name and any arrows visible."""
    fraction = 0.55 if grid.has_arrows else 0.66
    return min(40, max(14, grid.size * fraction))


def draw_guard_token_face(guard: Guard, position: complex, size: float, direction: complex) -> list[Shape]:
    corners = compute_hexagon_corners(position, size, direction)
    color = get_text_color(guard.patrol.color)

    def transform_point(point: complex) -> complex:
        """Map `point` from a right-facing token of size 1 onto this token."""
        return position + direction * size * point

    pointer = [transform_point(0.46), transform_point(0.25 + 0.2j), transform_point(0.25 - 0.2j)]
    pointer_background = [corners[0], corners[1], transform_point(0.21 + 0.456j), transform_point(0.21 - 0.456j)]
    # The icon and the number are side by side, and upright for every `direction`.
    center = transform_point(-0.04)
    side_vector = 1j * direction * size
    if side_vector.real < 0:
        side_vector = -side_vector
    number_scale = 0.46 if guard.number < 10 else 0.32
    return [
        Polygon(corners, guard.patrol.color),
        Polygon(pointer_background, DARK, WHITE, size / 60),
        Polygon(pointer, WHITE),
        draw_icon(get_patrol_icon_name(guard.patrol), center - 0.22 * side_vector, 0.39 * size, color),
        *draw_patrol_symbol(guard.patrol, transform_point(-0.35), size * 0.21),
        make_label(center + 0.22 * side_vector, str(guard.number), size * number_scale, color),
        Polygon(corners, None, CUT_LINE_COLOR, 0.2),
    ]


def draw_guard_token(guard: Guard, size: float) -> Drawing:
    width = 2 * CIRCUMRADIUS * size
    return Drawing((width, size), draw_guard_token_face(guard, complex(width, size) / 2, size, -1j))
