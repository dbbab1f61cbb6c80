"""Draws the diagrams on Pursuit and Search cards. Each is about 22 x 19 mm, centered on the origin."""

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import normalize_vector
from boardgen.graphics.shapes import Circle, Group, Polygon, Polyline, Rect, Shape, make_label, sample_arc
from boardgen.model.colors import DARK, WHITE, mix_colors

DECK_COLORS = {"patrol": "#2B4162", "pursuit": "#A3222B", "search": "#8A5A00", "reference": "#39414F"}
GRAY = "#A9AFB9"
_THREE_NODE_POSITIONS = (-8.4 + 2j, 0.1 + 2j, 8.6 + 2j)


def draw_arrow(points: list[complex], color: str, width: float = 1.0) -> list[Shape]:
    """Draw a polyline through `points`, with an arrowhead beyond the last point."""
    end = points[-1]
    direction = normalize_vector(points[-1] - points[-2])
    arrowhead = [end + direction * width * point for point in (-0.15 - 1.45j, 2.1, -0.15 + 1.45j)]
    return [Polyline(points, color, width), Polygon(arrowhead, color)]


def draw_facing_guard(position: complex, direction: complex, color: str = DARK) -> list[Shape]:
    pointer = [position + direction * point for point in (1.75, -1.1 + 1.35j, -0.45, -1.1 - 1.35j)]
    return [Circle(position, 2.7, color), Polygon(pointer, WHITE)]


def _draw_node(position: complex) -> Shape:
    return Circle(position, 2.0, WHITE, GRAY, 0.5)


def draw_player_on_node(position: complex) -> list[Shape]:
    return [Circle(position, 2.4, WHITE, DARK, 0.45), *draw_player_pawn(position, 3.3, DARK)]


def draw_player_pawn(position: complex, height: float, color: str) -> list[Shape]:
    """Draw the player as a small human figure."""
    right_half = (0.1 - 0.17j, 0.42 - 0.1j, 0.42 + 0.05j, 0.18 + 0.06j, 0.36 + 0.46j, 0.1 + 0.46j, 0.28j)
    left_half = [-point.conjugate() for point in reversed(right_half)]
    body = [position + height * point for point in (*right_half, *left_half)]
    return [Circle(position - 0.31j * height, 0.19 * height, color), Polygon(body, color)]


def _draw_edges(start: complex, *ends: complex) -> list[Shape]:
    return [Polyline([start, end], GRAY, 0.7) for end in ends]


def draw_range_bracket(distance: int, color: str, half_width: float, y: float) -> list[Shape]:
    bracket = [
        complex(-half_width, y - 2.1),
        complex(-half_width, y),
        complex(half_width, y),
        complex(half_width, y - 2.1),
    ]
    return [
        Polyline(bracket, color, 0.4),
        Rect(Box.from_center(y * 1j, 7.5 + 2 * len(str(distance)), 5), color, radius=1.2),
        make_label(y * 1j, f"> {distance}", 3.9, WHITE),
    ]


def draw_pause_bars(color: str) -> list[Shape]:
    return [Rect(Box.from_center(complex(x), 2.2, 8), color, radius=0.5) for x in (3, 6.8)]


def draw_stop_bar(position: complex, color: str) -> Shape:
    return Rect(Box.from_center(position, 1.1, 7), color, radius=0.4)


def draw_condition_diagram(deck_key: str, distance: int, color: str) -> list[Shape]:
    guard_position = -8 - 2.5j
    far_position = 8 - 2.5j
    bracket = draw_range_bracket(distance, color, 8, 6.5)
    if deck_key == "pursuit":
        cone = Polygon([guard_position, *sample_arc(guard_position, 19.5, -18, 18)], mix_colors(color, WHITE, 0.72))
        return [
            cone,
            *_draw_edges(guard_position, far_position),
            *draw_facing_guard(guard_position, 1),
            *draw_player_on_node(far_position),
            *bracket,
        ]
    return [
        *_draw_edges(guard_position, far_position),
        _draw_node(far_position),
        *draw_facing_guard(guard_position, 1),
        *bracket,
    ]


def draw_action_diagram(action: str, color: str) -> list[Shape]:
    match action:
        case "forward":
            return _draw_forward(color)
        case "forward-twice":
            return _draw_forward_twice(color)
        case "pause":
            return [*_draw_rotate(color), Group(draw_pause_bars(color), 3 - 4.5j, 0.6)]
        case "rotate":
            return _draw_rotate(color)
        case "strafe":
            return _draw_strafe(color)
        case "reverse":
            return _draw_reverse(color)
        case "left":
            return _draw_turn(-1, color)
        case _:
            return _draw_turn(1, color)


def _draw_forward(color: str) -> list[Shape]:
    guard_position = -7 + 2j
    ahead_position = 7 + 2j
    step_arrow = draw_arrow(sample_arc(7j, 11.5, -122, -70), color)
    return [
        *_draw_edges(guard_position, ahead_position),
        _draw_node(ahead_position),
        *draw_facing_guard(guard_position, 1),
        *step_arrow,
    ]


def _draw_step_arrow(x: float, color: str) -> list[Shape]:
    return draw_arrow(sample_arc(x + 1.2j, 4.6, -140, -65), color, 0.9)


def _draw_forward_twice(color: str) -> list[Shape]:
    guard_position, middle_position, far_position = _THREE_NODE_POSITIONS
    row_shapes = [
        *_draw_edges(guard_position, far_position),
        _draw_node(middle_position),
        _draw_node(far_position),
        *draw_facing_guard(guard_position, 1),
    ]
    return [*row_shapes, *_draw_step_arrow(-4.4, color), *_draw_step_arrow(4.2, color)]


def _draw_strafe(color: str) -> list[Shape]:
    guard_position, middle_position, far_position = _THREE_NODE_POSITIONS
    row_shapes = [
        *_draw_edges(guard_position, far_position),
        _draw_node(middle_position),
        *draw_player_on_node(far_position),
        *draw_facing_guard(guard_position, 1),
    ]
    return [*row_shapes, *_draw_step_arrow(-4.4, color), draw_stop_bar(4.2 + 2j, color)]


def _draw_rotate(color: str) -> list[Shape]:
    guard_position = -5 + 5j
    ahead_position = -5 - 6.5j
    player_position = 8 + 5j
    turn_arrow = draw_arrow(sample_arc(guard_position, 7.5, -82, -25), color)
    return [
        *_draw_edges(guard_position, ahead_position, player_position),
        _draw_node(ahead_position),
        *draw_player_on_node(player_position),
        *draw_facing_guard(guard_position, -1j),
        *turn_arrow,
    ]


def _draw_reverse(color: str) -> list[Shape]:
    """Draw three edges, to show that the next edge clockwise need not be directly behind the guard."""
    ends = (-7.5j, 6.5 + 6j, -6.5 + 6j)
    turn_arrow = draw_arrow(sample_arc(0j, 6, -70, 5), color)
    return [*_draw_edges(0j, *ends), *map(_draw_node, ends), *draw_facing_guard(0j, -1j), *turn_arrow]


def _draw_turn(sign: int, color: str) -> list[Shape]:
    """Draw a right turn if `sign` is 1, or a left turn if it is -1."""
    guard_position = complex(-5 * sign, 5)
    ahead_position = guard_position - 11.5j
    side_position = complex(8 * sign, 5)
    turn_arrow = draw_arrow(sample_arc(guard_position, 7.5, -90 + 8 * sign, -90 + 65 * sign), color)
    return [
        *_draw_edges(guard_position, ahead_position, side_position),
        _draw_node(ahead_position),
        _draw_node(side_position),
        *draw_facing_guard(guard_position, -1j),
        *turn_arrow,
    ]


def draw_deck_emblem(deck_key: str, color: str) -> list[Shape]:
    """Draw the emblem of a built-in deck, about 24 mm wide and centered on the origin."""
    if deck_key == "patrol":
        return [
            *draw_arrow(sample_arc(0j, 9, 195, 320), color, 2.6),
            *draw_arrow(sample_arc(0j, 9, 15, 140), color, 2.6),
        ]
    if deck_key == "pursuit":
        crosshairs = [Polyline([direction * 5, direction * 12.5], color, 2.2) for direction in (1, 1j, -1, -1j)]
        return [Circle(0j, 8.8, None, color, 2.2), Circle(0j, 2.2, color), *crosshairs]
    if deck_key == "reference":
        return [Circle(0j, 10, None, color, 2.2), Circle(-4.6j, 1.8, color), Polyline([-1.4j, 6j], color, 2.8)]
    return [Circle(-2.5 - 2.5j, 7.4, None, color, 2.4), Polyline([2.8 + 2.8j, 10 + 10j], color, 3.6)]
