"""Draws the signs (icons on an edge) of doors, stairs, vents, windows and locks."""

from collections.abc import Callable

from boardgen.artwork.board.feature_icons import BRASS
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, Group, Polygon, Polyline, Rect, Shape, make_label, sample_arc
from boardgen.layout.marks import Sign
from boardgen.layout.placement.mark_sizes import SIGN_RADIUS
from boardgen.model.colors import DARK, WHITE

WOOD = "#EDCF9B"
STEEL = "#CDD2DA"
GLASS = "#BFE5F7"
_STROKE_WIDTH = 0.35
_SIGN_BOX = Box.from_center(0j, 6.5, 6.5)


def _draw_door() -> list[Shape]:
    door_outline = [-2.5 + 3.4j, *sample_arc(-1.5j, 2.5, 180, 270), *sample_arc(-1.5j, 2.5, 270, 360), 2.5 + 3.4j]
    planks = [Polyline([complex(x, -3.85), complex(x, 3.4)], DARK, 0.15) for x in (-0.85, 0.85)]
    return [Polygon(door_outline, WOOD, DARK, _STROKE_WIDTH), *planks, Circle(1.6 + 0.5j, 0.5, DARK)]


def _draw_stairs() -> list[Shape]:
    outline = [2.4 + 2.4j]
    for step in range(4):
        step_corner = complex(-2.4 + 1.2 * step, 2.4 - 1.2 * step)
        outline += [step_corner, step_corner - 1.2j]
    return [Rect(_SIGN_BOX, WHITE, DARK, _STROKE_WIDTH, 1), Polygon([*outline, 2.4 - 2.4j], DARK)]


def _draw_vent() -> list[Shape]:
    slots = [Rect(Box.from_center(1j * y, 4.6, 0.7), DARK, radius=0.35) for y in (-1.95, -0.65, 0.65, 1.95)]
    return [Rect(_SIGN_BOX, STEEL, DARK, _STROKE_WIDTH, 1), *slots]


def _draw_window() -> list[Shape]:
    panes = [Box.from_center(1.35 * corner, 2.2, 2.2) for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)]
    return [Rect(_SIGN_BOX, WHITE, DARK, _STROKE_WIDTH, 0.9), *(Rect(pane, GLASS, DARK, 0.25) for pane in panes)]


_SIGN_FACTORIES: dict[str, Callable[[], list[Shape]]] = {
    "door": _draw_door,
    "stairs": _draw_stairs,
    "vent": _draw_vent,
    "window": _draw_window,
}


def draw_edge_kind_sign(kind: str, position: complex, radius: float) -> list[Shape]:
    return [Group(_SIGN_FACTORIES[kind](), position, radius / SIGN_RADIUS)]


def draw_padlock(letter: str, position: complex, radius: float) -> list[Shape]:
    scale = radius / SIGN_RADIUS
    # The shackle has a light fill, to be visible on a dark background too.
    shackle = Rect(Box(-2.1, -4.1, 2.1, 1), STEEL, DARK, 0.3, 2.1)
    opening = Rect(Box(-1.15, -3.15, 1.15, 1), WHITE, DARK, 0.3, 1.15)
    body = Rect(Box(-2.9, -1.4, 2.9, 3.3), BRASS, DARK, _STROKE_WIDTH, 0.8)
    return [Group([shackle, opening, body], position, scale), make_label(position + 0.95j * scale, letter, 4.1 * scale)]


def draw_sign(sign: Sign) -> list[Shape]:
    if sign.kind == "lock":
        return draw_padlock(sign.letter, sign.position, sign.radius)
    return draw_edge_kind_sign(sign.kind, sign.position, sign.radius)
