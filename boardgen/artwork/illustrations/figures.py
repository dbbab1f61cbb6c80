"""Draws the intruder, guards and dog, each up to 14 x 19 mm with the origin at its bottom center."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from boardgen.artwork.board.feature_icons import BRASS
from boardgen.artwork.board.signs import GLASS, STEEL
from boardgen.artwork.illustrations.outlines import (
    Outline,
    fill_path,
    make_tapered_stroke,
    mirror_outline,
    parse_path,
    parse_symmetric_path,
    sample_circle,
    sample_ellipse,
    stroke_path,
    transform_outline,
)
from boardgen.graphics.shapes import Circle, Polygon, Shape
from boardgen.model.colors import DARK, WHITE

GUARD_CHEST_POSITION = -9.3j
DOG_CHEST_POSITION = -7j
_SKIN = "#E9B98F"
_CLOTH = "#333947"
_LEATHER = "#6B4526"
_SACK = "#D9B26F"
_FUR = "#4A382F"
_TAN = "#D79B5B"
_FLAME = "#FFB43C"
_LAMP = "#FFF0B3"
_STROKE_WIDTH = 0.22


def _draw_outlined_polygon(outline: Outline, fill: str) -> Shape:
    """Return a stroked polygon, which the low-ink filter keeps as line art."""
    return Polygon(outline, fill, DARK, _STROKE_WIDTH)


def _draw_mirrored_pair(outline: Outline, fill: str) -> list[Shape]:
    return [_draw_outlined_polygon(outline, fill), _draw_outlined_polygon(mirror_outline(outline), fill)]


@cache
def draw_intruder() -> list[Shape]:
    """Draw the intruder tiptoeing to the right with a sack."""
    stripe = parse_path("-.1,-2.05 .65,-2.05 .65,2.05 -.1,2.05")
    torso_direction = 0.6 - 0.8j
    return [
        _draw_outlined_polygon(parse_path("0,-13.6 ~-2,-17.2 ~-6.6,-16.6 ~-7.4,-11.4 ~-3.6,-9.4 0,-12.6"), _SACK),
        stroke_path("-1,-13.5 ~-2.4,-14.6 -3.6,-14.6", _LEATHER, 0.2),
        stroke_path("-1.2,-12.9 ~-2.4,-12.4 -3.6,-12.6", _LEATHER, 0.2),
        _draw_outlined_polygon(make_tapered_stroke("-1.7,-7.4 -1.5,-4.1 -4.7,-2.3", 2.6, 1.2), _CLOTH),
        _draw_outlined_polygon(
            parse_path("-5.3,-3 ~-6,-2.4 -5.4,-1.6 -4.3,0 -2.3,0 ~-2.3,-.7 -3.6,-.9 -4.2,-2.6"), _CLOTH
        ),
        _draw_outlined_polygon(make_tapered_stroke("-1.4,-7.5 3.1,-6.7 2.5,-3.2", 2.7, 1.2), _CLOTH),
        _draw_outlined_polygon(parse_path("1.9,-3.6 ~1.4,-2.6 2.2,-2.3 5.2,-.9 ~6,-1.3 5.2,-1.9 3.1,-3.5"), _CLOTH),
        _draw_outlined_polygon(make_tapered_stroke("-1.1,-8.9 .9,-11.6", 4.1, 4.1), WHITE),
        *(
            Polygon(transform_outline(stripe, -1.3 - 8.65j + torso_direction * offset, torso_direction), DARK)
            for offset in (0, 1.45, 2.9)
        ),
        _draw_outlined_polygon(make_tapered_stroke("1.1,-11.4 3.3,-9.2 5.4,-10.8", 1.7, 1.2), _CLOTH),
        _draw_outlined_polygon(parse_path("4.9,-11.2 ~6,-12 ~7.1,-11 6.9,-9.7 6.3,-10.3 5.5,-10.2"), _SKIN),
        _draw_outlined_polygon(parse_path("1,-15.4 ~.4,-12.6 ~3.6,-11.8 5,-13.6 6.1,-13.9 5.3,-15 5,-16.3"), _SKIN),
        fill_path(".9,-15.5 5.1,-16.1 5.4,-14.5 4.3,-14.5 ~3,-13.7 2.2,-14.5 .9,-14.7", DARK),
        fill_path("1,-15.1 -.7,-15.9 -.3,-15.1 -.7,-14.2", DARK),
        _draw_outlined_polygon(sample_ellipse(3.7 - 15j, 0.75, 0.52), WHITE),
        Circle(4 - 15j, 0.3, DARK),
        stroke_path("3,-13.4 ~3.6,-12.9 4.4,-13.2", DARK, 0.2),
        _draw_outlined_polygon(parse_path(".8,-16 ~.5,-18.6 ~4.3,-19 5.1,-16.7"), _CLOTH),
        _draw_outlined_polygon(make_tapered_stroke(".9,-15.95 5,-16.6", 0.95, 0.95), _CLOTH),
    ]


def _draw_flashlight() -> list[Shape]:
    return [
        _draw_outlined_polygon(parse_path("-3.9,-9.2 -5.7,-9.8 -6.4,-10.6 -6.9,-8.7 -5.9,-8.9 -4.1,-8.3"), STEEL),
        _draw_outlined_polygon(make_tapered_stroke("-6.45,-10.4 -6.85,-8.9", 0.5, 0.5), _LAMP),
    ]


def _draw_lantern() -> list[Shape]:
    position = -5.5 - 8.6j
    return [
        _draw_outlined_polygon(transform_outline(parse_symmetric_path("0,0 .4,.4 1.3,1.3"), position), _CLOTH),
        _draw_outlined_polygon(transform_outline(parse_symmetric_path("1.15,1.3 .85,3.7"), position), _LAMP),
        Polygon(transform_outline(parse_symmetric_path("0,1.7 ~.8,3.2 0,3.3"), position), _FLAME),
        _draw_outlined_polygon(transform_outline(parse_symmetric_path("1,3.7 1,4.1"), position), _CLOTH),
    ]


def _draw_torch_and_spear() -> list[Shape]:
    return [
        _draw_outlined_polygon(make_tapered_stroke("-4.7,-6.8 -5.4,-11.4", 0.5, 0.9), _LEATHER),
        _draw_outlined_polygon(parse_path("-5.4,-11.4 ~-7.3,-12 -5.9,-14 -5.6,-15.2 ~-3.3,-12 -5.4,-11.4"), _FLAME),
        _draw_outlined_polygon(make_tapered_stroke("4.9,-.3 4.9,-15", 0.5, 0.5), _LEATHER),
        _draw_outlined_polygon(transform_outline(parse_symmetric_path("0,-3.8 .95,-1.1 .25,0"), 4.9 - 14.8j), STEEL),
    ]


def _draw_peaked_cap(color: str, is_front: bool) -> list[Shape]:
    crown = _draw_outlined_polygon(parse_symmetric_path("0,-18.3 ~2.4,-18.1 3.4,-17.1 2.4,-15.6"), color)
    band = _draw_outlined_polygon(parse_symmetric_path("2.45,-16 2.45,-15.3"), _CLOTH)
    if not is_front:
        return [crown, band]
    peak = _draw_outlined_polygon(parse_symmetric_path("2.7,-15.4 ~1.6,-14.6 0,-14.6"), _CLOTH)
    return [crown, band, peak, _draw_outlined_polygon(sample_circle(-17j, 0.6), BRASS)]


def _draw_top_hat(color: str, is_front: bool) -> list[Shape]:
    hat = [
        _draw_outlined_polygon(parse_symmetric_path("2.3,-18.8 1.95,-15.6"), _CLOTH),
        _draw_outlined_polygon(parse_symmetric_path("2.08,-16.7 1.95,-15.6"), color),
        _draw_outlined_polygon(parse_symmetric_path("0,-15.7 2.2,-15.7 3.5,-16.1 ~3.3,-15 0,-15"), _CLOTH),
    ]
    if not is_front:
        return hat
    moustache = Polygon(parse_symmetric_path("0,-13.3 ~.9,-13.6 1.9,-12.7 ~.8,-12.3 0,-12.8"), DARK)
    return [*hat, moustache, _draw_outlined_polygon(parse_symmetric_path("0,-11.4 1.1,-11.8 1.1,-10.8 0,-11.2"), WHITE)]


def _draw_constable_helmet(color: str, is_front: bool) -> list[Shape]:
    helmet = [
        _draw_outlined_polygon(sample_circle(-18.5j, 0.45), STEEL),
        _draw_outlined_polygon(parse_symmetric_path("0,-18.4 ~2.3,-18.3 2.5,-15.5 3.1,-14.7 0,-14.9"), _CLOTH),
        _draw_outlined_polygon(parse_symmetric_path("2.45,-15.9 2.55,-15.35"), color),
    ]
    star = parse_symmetric_path("0,-17.9 .3,-17.3 .9,-17.3 .5,-16.8 .7,-16.2 0,-16.5")
    return [*helmet, Polygon(star, BRASS)] if is_front else helmet


def _draw_space_helmet(color: str, is_front: bool) -> list[Shape]:
    helmet = [
        stroke_path("2.9,-15 3.5,-18", DARK, 0.25),
        _draw_outlined_polygon(sample_circle(3.5 - 18.2j, 0.45), color),
        *_draw_mirrored_pair(make_tapered_stroke("3,-14.9 3,-13.7", 1.1, 1.1), color),
        _draw_outlined_polygon(sample_circle(-14.5j, 3.1), WHITE),
    ]
    if not is_front:
        return [*helmet, _draw_outlined_polygon(parse_symmetric_path("0,-17.6 .6,-17.55 .6,-11.5"), color)]
    visor = _draw_outlined_polygon(parse_symmetric_path("0,-16.1 ~2.4,-16.1 ~2.5,-12.7 0,-12.6"), _CLOTH)
    eyes = [Polygon(sample_ellipse(complex(x, -14.4), 0.4, 0.6), GLASS) for x in (-0.95, 0.95)]
    return [*helmet, visor, *eyes]


def _draw_iron_helmet(color: str, is_front: bool) -> list[Shape]:
    plume = _draw_outlined_polygon(parse_path("0,-17.2 ~0,-19.4 ~2.8,-19 3.2,-17 ~1.8,-18.2 0,-17.2"), color)
    if not is_front:
        helmet = _draw_outlined_polygon(parse_symmetric_path("0,-17.7 ~2.7,-17 2.7,-14.6 3,-11.7"), STEEL)
        return [plume, helmet, _draw_outlined_polygon(parse_symmetric_path("2.7,-15.5 2.7,-14.8"), BRASS)]
    open_face = "0,-17.7 ~2.7,-17 2.7,-14.6 2.9,-11.8 1.8,-12.3 1.8,-14.8 .35,-14.8 .3,-13.3"
    return [
        plume,
        _draw_outlined_polygon(parse_symmetric_path(open_face), STEEL),
        _draw_outlined_polygon(parse_symmetric_path("2.65,-15.6 2.7,-14.95"), BRASS),
    ]


class _Outfit(NamedTuple):
    draw_hat: Callable[[str, bool], list[Shape]]
    draw_equipment: Callable[[], list[Shape]]
    light_position: complex
    hem_path: str  # the right half of the coat, below the waist
    sleeve_color: str | None = None  # None selects the patrol's color
    leg_color: str = _CLOTH
    hand_color: str = _SKIN


_OUTFITS = {
    "plain": _Outfit(_draw_peaked_cap, _draw_flashlight, -6.4 - 9.6j, "2.9,-5.2"),
    "manor": _Outfit(_draw_top_hat, _draw_lantern, -5.5 - 6j, "3.6,-2.6 1.6,-3.2 0,-6", hand_color=WHITE),
    "bank": _Outfit(_draw_constable_helmet, _draw_flashlight, -6.4 - 9.6j, "3.3,-4.1", hand_color=WHITE),
    "station": _Outfit(_draw_space_helmet, _draw_flashlight, -6.4 - 9.6j, "2.7,-5.6 0,-5", WHITE, WHITE, STEEL),
    "dungeon": _Outfit(
        _draw_iron_helmet, _draw_torch_and_spear, -5.4 - 12.4j, "3.2,-3.6 2.1,-4.4 1.1,-3.4 0,-4.4", STEEL, STEEL
    ),
}


def get_light_position(setting: str) -> complex:
    return _OUTFITS[setting].light_position


def _draw_head(is_front: bool) -> list[Shape]:
    ears = _draw_mirrored_pair(sample_circle(2.35 - 13.7j, 0.5), _SKIN)
    head = _draw_outlined_polygon(sample_circle(-13.9j, 2.35), _SKIN)
    if not is_front:
        return [*ears, head, _draw_outlined_polygon(parse_symmetric_path("2.3,-15.4 ~2.5,-12.3 0,-12.3"), _LEATHER)]
    eyes = [Circle(complex(x, -13.95), 0.33, DARK) for x in (-1, 1)]
    return [*ears, head, *eyes, stroke_path("-.6,-12.5 ~0,-12.8 .6,-12.5", DARK, 0.2)]


@lru_cache(128)
def draw_guard(setting: str, color: str, is_front: bool) -> list[Shape]:
    """Draw a guard from the front or the back, with the light source on the left in both views."""
    outfit = _OUTFITS[setting]
    sleeve_color = outfit.sleeve_color or color
    shapes = [
        *_draw_mirrored_pair(make_tapered_stroke("1.35,-6 1.6,-1.4", 2.3, 1.8), outfit.leg_color),
        *_draw_mirrored_pair(parse_path(".65,-1.6 2.5,-1.6 2.6,-1 ~3.6,-.9 3.5,0 .65,0"), _CLOTH),
        _draw_outlined_polygon(make_tapered_stroke("-2.6,-10.6 -3.9,-8 -5,-8.6", 1.8, 1.3), sleeve_color),
        _draw_outlined_polygon(make_tapered_stroke("2.6,-10.6 4.3,-8.6 4.7,-7", 1.8, 1.4), sleeve_color),
        _draw_outlined_polygon(
            parse_symmetric_path(f"0,-11.8 2,-11.7 ~3.1,-11.5 3,-10 2.7,-6.8 {outfit.hem_path}"), color
        ),
        _draw_outlined_polygon(parse_symmetric_path("2.75,-7.1 2.8,-6.3"), _CLOTH),
        *outfit.draw_equipment(),
        _draw_outlined_polygon(sample_circle(-5.05 - 8.7j, 0.75), outfit.hand_color),
        _draw_outlined_polygon(sample_circle(4.8 - 6.6j, 0.75), outfit.hand_color),
        *_draw_head(is_front),
        *outfit.draw_hat(color, is_front),
    ]
    if is_front:
        shapes.append(_draw_outlined_polygon(parse_symmetric_path(".55,-7.2 .55,-6.2"), BRASS))
    return shapes


@lru_cache(32)
def draw_dog(color: str, is_front: bool) -> list[Shape]:
    """Draw a sitting dog that wears a coat in `color`."""
    haunches = [
        *_draw_mirrored_pair(parse_path("2,-6 ~5.4,-5.6 4.8,-1 2,-.4"), _FUR),
        *_draw_mirrored_pair(parse_path("3,0 3,-1.2 ~5.9,-1.7 5.8,0"), _TAN),
    ]
    body = _draw_outlined_polygon(parse_symmetric_path("0,-12 2.1,-12 ~3.5,-8 3,-3 ~3,-.2 0,-.3"), _FUR)
    coat = _draw_outlined_polygon(parse_symmetric_path("0,-9.6 2.7,-10.1 ~3.5,-8 3.25,-5.4 0,-4.2"), color)
    collar = _draw_outlined_polygon(parse_symmetric_path("0,-10.4 2.4,-11.2 2.7,-10.1 0,-9.2"), BRASS)
    ears = _draw_mirrored_pair(parse_path(".9,-15.6 ~1.8,-17.8 3,-18.7 ~3.8,-16.4 2.7,-14.2"), _FUR)
    head = _draw_outlined_polygon(parse_symmetric_path("0,-16.1 ~2.8,-16.1 3,-13.4 ~2.8,-11.6 0,-10.9"), _FUR)
    if not is_front:
        tail = _draw_outlined_polygon(
            parse_path("-.7,-1.6 ~3.6,-2.8 ~5.6,-5.4 5.6,-8.6 ~7.6,-4.6 ~4,-.6 -.3,-.5"), _TAN
        )
        return [*haunches, body, coat, collar, tail, *ears, head]
    eye = sample_ellipse(1.35 - 13.9j, 0.62, 0.5)
    brow = parse_path(".5,-14.4 2,-15.1 2,-14.7 .6,-14.1")
    return [
        _draw_outlined_polygon(parse_path("4,-3 ~5.9,-5 5.6,-8.6 ~7.6,-4.6 4.6,-1.6"), _TAN),
        *haunches,
        body,
        *_draw_mirrored_pair(make_tapered_stroke("1.7,-6 1.5,-1", 2, 1.5), _TAN),
        *_draw_mirrored_pair(parse_path(".5,0 ~.4,-1.4 ~2.7,-1.4 2.6,0"), _TAN),
        coat,
        collar,
        *ears,
        *_draw_mirrored_pair(parse_path("1.8,-15.7 2.8,-17.6 2.75,-15.2"), _TAN),
        head,
        _draw_outlined_polygon(parse_symmetric_path("0,-11 .55,-11 ~.7,-9.7 0,-9.7"), "#E8797F"),
        _draw_outlined_polygon(parse_symmetric_path("0,-13.7 ~.9,-13.6 1.6,-12 ~1.7,-10.4 0,-11"), _TAN),
        Polygon(parse_symmetric_path("0,-12.7 .8,-12.6 ~.7,-11.8 .1,-11.7 .1,-11"), DARK),
        *_draw_mirrored_pair(eye, WHITE),
        *(Circle(complex(x, -13.9), 0.33, DARK) for x in (-1.25, 1.25)),
        *(Polygon(outline, _TAN) for outline in (brow, mirror_outline(brow))),
    ]
