"""Draws single-color icons, each within a circle about 8 mm wide around the origin."""

from collections.abc import Callable
from functools import cache

from boardgen.artwork.board.feature_icons import ICON_FACTORY_BY_FEATURE
from boardgen.artwork.illustrations.outlines import (
    Outline,
    cut_holes,
    mirror_outline,
    parse_path,
    parse_symmetric_path,
    sample_circle,
    transform_outline,
)
from boardgen.graphics.shapes import Group, Polygon, Shape
from boardgen.model.map import Patrol

_UNSCALED_SIZE = 8.0


def _make_key_outlines() -> list[Outline]:
    blade = parse_path("-1,-.5 4,-.5 4.4,0 4,.5 3.8,.5 3.8,2 2.9,2 2.9,1.2 2.3,1.2 2.3,2 1.4,2 1.4,.5 -1,.5")
    bow = cut_holes(sample_circle(-2.4, 2), sample_circle(-2.6, 0.85))
    return [transform_outline(part, 0j, 0.766 - 0.643j) for part in (blade, bow)]


def _make_lock_outlines() -> list[Outline]:
    body = parse_symmetric_path("0,-.9 2.2,-.9 ~2.9,-.9 2.9,-.2 2.9,2.7 ~2.9,3.4 2.2,3.4")
    keyhole = parse_symmetric_path("0,0 ~.8,0 ~.8,1.1 .3,1.3 .55,2.5")
    shackle = parse_path("-2.1,-1.2 ~-2.2,-3.9 ~2.2,-3.9 2.1,-1.2 1.2,-1.2 ~1.3,-3 ~-1.3,-3 -1.2,-1.2")
    return [cut_holes(body, keyhole), shackle]


def _make_vent_outlines() -> list[Outline]:
    plate = parse_symmetric_path("0,-3.1 2.3,-3.1 ~3.1,-3.1 3.1,-2.3 3.1,2.3 ~3.1,3.1 2.3,3.1")
    slot = parse_symmetric_path("2.2,-.33 2.2,.33")
    return [cut_holes(plate, *(transform_outline(slot, 1j * y) for y in (-1.9, -0.63, 0.63, 1.9)))]


def _make_coin_outlines() -> list[Outline]:
    gem = parse_symmetric_path("0,-1.8 ~.35,-.35 1.6,0 ~.35,.35 0,1.8")
    return [cut_holes(sample_circle(0j, 3.6), sample_circle(0j, 3.02)), cut_holes(sample_circle(0j, 2.55), gem)]


def _make_exit_outlines() -> list[Outline]:
    frame = parse_path("1,-1.9 1,-3.4 -3.2,-3.4 -3.2,3.4 1,3.4 1,1.9 .2,1.9 .2,2.6 -2.4,2.6 -2.4,-2.6 .2,-2.6 .2,-1.9")
    return [frame, parse_path("-1.3,-.6 1.8,-.6 1.8,-1.9 4,0 1.8,1.9 1.8,.6 -1.3,.6")]


def _make_loot_outlines() -> list[Outline]:
    sack = parse_symmetric_path("0,-1.6 1,-1.6 ~3.3,.2 ~3.6,3.6 1.2,3.6")
    gem = parse_symmetric_path("0,0 .85,0 1.5,.85 0,2.7")
    tuft = parse_symmetric_path("0,-3.3 .6,-3.8 1.8,-3.6 1,-2.05")
    return [cut_holes(sack, gem), tuft]


def _make_guard_outlines() -> list[Outline]:
    crown = cut_holes(parse_symmetric_path("0,-3.9 3,-2.9 2.1,-1.5"), sample_circle(-2.6j, 0.5))
    peak = parse_symmetric_path("0,-1.2 2.2,-1.2 ~1.6,-.3 0,-.3")
    face = parse_symmetric_path("0,.05 ~1.1,.05 1.75,-.35 ~1.6,1.6 0,1.6")
    shoulders = parse_symmetric_path("0,3 1.2,1.7 ~3.2,2 3.3,3.7")
    return [crown, peak, face, shoulders]


def _make_dog_outlines() -> list[Outline]:
    head = parse_symmetric_path("0,-1.9 .9,-1.8 2.7,-4 ~3.3,-2.4 2.6,-.9 ~3.1,.9 1.7,1.9 ~1.6,3.8 0,3.8")
    eye = parse_path(".6,.1 1.8,-.6 ~1.7,.5 .6,.1")
    nose = parse_symmetric_path("0,1.6 .8,1.6 ~.8,2.4 .15,2.5 .15,2.9 .7,3 0,3.25")
    return [cut_holes(head, eye, mirror_outline(eye), nose)]


_OUTLINE_FACTORIES: dict[str, Callable[[], list[Outline]]] = {
    "key": _make_key_outlines,
    "lock": _make_lock_outlines,
    "vent": _make_vent_outlines,
    "coin": _make_coin_outlines,
    "exit": _make_exit_outlines,
    "loot": _make_loot_outlines,
    "guard": _make_guard_outlines,
    "dog": _make_dog_outlines,
}
ICON_NAMES = (*_OUTLINE_FACTORIES, "camera", "hide")


@cache
def _build_icon_shapes(name: str, color: str) -> list[Shape]:
    if name in ICON_FACTORY_BY_FEATURE:
        return ICON_FACTORY_BY_FEATURE[name](color)
    # The polygons have no stroke, so the low-ink filter keeps them filled.
    return [Polygon(outline, color) for outline in _OUTLINE_FACTORIES[name]()]


def draw_icon(name: str, position: complex, size: float, color: str) -> Shape:
    return Group(_build_icon_shapes(name, color), position, size / _UNSCALED_SIZE)


def is_dog(patrol: Patrol) -> bool:
    return patrol.speed > 1


def get_patrol_icon_name(patrol: Patrol) -> str:
    return "dog" if is_dog(patrol) else "guard"
