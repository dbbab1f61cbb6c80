"""Chooses and draws a piece of furniture for each slot (a free box on the floor)."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from boardgen.artwork.scenery.furniture.catalog import FURNITURE_BY_NAME
from boardgen.artwork.scenery.furniture_canvas import FurnitureCanvas, FurniturePiece
from boardgen.artwork.scenery.painting import SHADOW_DIRECTION, compute_shadow_color
from boardgen.artwork.scenery.room_styles import RoomStyle, is_unsuitable_for_texture
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import CompoundPath, GraphicInstance, Shape, SharedGraphic
from boardgen.layout.rooms.floor_plan import FurnitureSlot
from boardgen.model.colors import mix_colors
from boardgen.model.theme import FURNITURE_SETS, Theme

_MIN_SCALE = 0.68
_MAX_SCALE = 1.25
_FADE_FRACTION = 0.22  # blend toward the floor color, so that game marks stand out
_FLAT_FADE_FRACTION = 0.45
_SHADOW_LENGTH = 0.8
_LOW_INK_STROKE = "#CBCFD5"
# The first filler piece that the theme has is used in slots too small for the room's preferred pieces.
_FILLER_PIECES = ("plant", "lockers", "brazier")
_UNIQUE_PIECES = {
    *("dining", "piano", "billiards", "fireplace", "statue", "fossil", "globe"),
    *("scanner", "altar", "fountain", "well", "pond", "planet"),
}
_NATURAL_PIECES = {"tree", "bush", "boulders", "floe"}  # no limit on copies
_MAX_REUSE_PENALTY = 4
_SLOTS_PER_COPY = 6  # a room with more slots allows more copies of a piece


def draw_furniture(
    slots: Sequence[FurnitureSlot],
    room_style: RoomStyle,
    is_outdoor: bool,
    theme: Theme,
    board_piece_counts: Counter[str],
) -> list[Shape]:
    """Fill `slots`, and update `board_piece_counts`, which makes similar rooms differ."""
    # A piece's cost is its rank in the preference list, plus a penalty for each earlier use.
    cost_by_piece = {name: float(rank) for rank, name in enumerate(room_style.pieces)}
    cost_by_piece = dict.fromkeys(_list_fallback_pieces(room_style, is_outdoor, theme), 7.0) | cost_by_piece
    room_piece_counts: Counter[str] = Counter()
    shapes: list[Shape] = []
    for slot in slots:
        rng = Random(round(slot.box.left * 31 + slot.box.top))
        candidates = []
        for name, cost in cost_by_piece.items():
            piece = FURNITURE_BY_NAME[name]
            back_direction = _choose_back_direction(piece, slot, rng)
            scale = _compute_scale(piece, slot.box, back_direction)
            if scale >= _MIN_SCALE and room_piece_counts[name] < _compute_max_copies(name, len(slots)):
                cost += _compute_fit_penalty(piece, slot, scale) + room_piece_counts[name] * (
                    2 if name in _NATURAL_PIECES else 6
                )
                cost += min(2 * board_piece_counts[name], _MAX_REUSE_PENALTY)
                candidates.append((cost + rng.random(), piece, back_direction, scale))
        if candidates:
            _, piece, back_direction, scale = min(candidates, key=lambda candidate: candidate[0])
            room_piece_counts[piece.name] += 1
            shapes += draw_furniture_piece(
                piece,
                _compute_position(piece, slot, back_direction, scale),
                back_direction,
                scale,
                room_style.color,
                theme,
            )
    board_piece_counts.update(room_piece_counts)
    return shapes


def _list_fallback_pieces(room_style: RoomStyle, is_outdoor: bool, theme: Theme) -> list[str]:
    """Return the pieces that are allowed in addition to `room_style.pieces`."""
    if room_style.pieces and room_style.is_backdrop:
        return []
    if room_style.pieces and not is_outdoor:
        return [name for name in _FILLER_PIECES if name in theme.furniture][:1] + _list_custom_indoor_pieces(theme)
    candidates = [name for name in theme.furniture if (FURNITURE_BY_NAME[name].placement == "outdoor") == is_outdoor]
    return [name for name in candidates if not is_unsuitable_for_texture(room_style.texture, name)]


def _list_custom_indoor_pieces(theme: Theme) -> list[str]:
    """Return the indoor pieces of `theme` that are not defaults of `theme.setting`."""
    default_pieces = FURNITURE_SETS[theme.setting]
    return [
        name
        for name in theme.furniture
        if name not in default_pieces and FURNITURE_BY_NAME[name].placement != "outdoor"
    ]


def _compute_max_copies(name: str, slot_count: int) -> int:
    if name in _UNIQUE_PIECES:
        return 1
    return slot_count if name in _NATURAL_PIECES else max(2, slot_count // _SLOTS_PER_COPY)


def _choose_back_direction(piece: FurniturePiece, slot: FurnitureSlot, rng: Random) -> complex:
    if slot.wall_direction and piece.placement == "wall":
        return slot.wall_direction
    if slot.box.height > slot.box.width + 1:
        return -1
    is_square = abs(slot.box.width - slot.box.height) <= 1
    return rng.choice((-1j, -1, 1j)) if is_square and piece.placement == "outdoor" else -1j


def _compute_scale(piece: FurniturePiece, box: Box, back_direction: complex) -> float:
    width, depth = (box.height, box.width) if back_direction.real else (box.width, box.height)
    return min(_MAX_SCALE, width / piece.width, depth / piece.depth)


def _compute_fit_penalty(piece: FurniturePiece, slot: FurnitureSlot, scale: float) -> float:
    """Penalize a small piece in a large slot, a wall piece without a wall, and a flat piece."""
    empty_fraction = 1 - piece.width * piece.depth * scale**2 / (slot.box.width * slot.box.height)
    lacks_wall = piece.placement == "wall" and not slot.wall_direction
    return 7 * empty_fraction + (4 if lacks_wall else 0) + (4 if piece.placement == "flat" else 0)


def _compute_position(piece: FurniturePiece, slot: FurnitureSlot, back_direction: complex, scale: float) -> complex:
    if piece.placement != "wall" or not slot.wall_direction:
        return slot.box.center
    depth = slot.box.width if back_direction.real else slot.box.height
    return slot.box.center + back_direction * (depth - piece.depth * scale) / 2


def draw_furniture_piece(
    piece: FurniturePiece, position: complex, back_direction: complex, scale: float, ground_color: str, theme: Theme
) -> list[Shape]:
    rotation = round(math.degrees(cmath.phase(back_direction * 1j)))
    shadows = []
    if theme.is_low_ink:
        graphic = _build_line_art(piece, theme.paper, _LOW_INK_STROKE)
    elif theme.is_dark:
        graphic = _build_line_art(piece, ground_color, mix_colors(ground_color, theme.text, 0.38))
    elif piece.placement == "flat":
        graphic = _build_colored_graphic(piece, ground_color, _FLAT_FADE_FRACTION)
    else:
        graphic = _build_colored_graphic(piece, ground_color, _FADE_FRACTION)
        silhouette = _build_silhouette(piece, compute_shadow_color(ground_color))
        shadows.append(GraphicInstance(silhouette, position + SHADOW_DIRECTION * _SHADOW_LENGTH, scale, rotation))
    return [*shadows, GraphicInstance(graphic, position, scale, rotation)]


@cache
def _draw_on_canvas(piece: FurniturePiece) -> FurnitureCanvas:
    canvas = FurnitureCanvas()
    piece.draw(canvas)
    return canvas


def _make_shared_graphic(piece: FurniturePiece, shapes: list[Shape]) -> SharedGraphic:
    return SharedGraphic(shapes, Box.from_center(0j, piece.width, piece.depth).expand(2))


@cache
def _build_colored_graphic(piece: FurniturePiece, ground_color: str, fade_fraction: float) -> SharedGraphic:
    shapes: list[Shape] = []
    for shape in _draw_on_canvas(piece).shapes:
        fill = shape.fill and mix_colors(shape.fill, ground_color, fade_fraction)
        stroke = shape.stroke and mix_colors(shape.stroke, ground_color, fade_fraction)
        shapes.append(replace(shape, fill=fill, stroke=stroke))
    return _make_shared_graphic(piece, shapes)


@cache
def _build_silhouette(piece: FurniturePiece, color: str) -> SharedGraphic:
    return _make_shared_graphic(
        piece, [replace(shape, fill=color, stroke=None) for shape in _draw_on_canvas(piece).shapes if shape.fill]
    )


@cache
def _build_line_art(piece: FurniturePiece, ground_color: str, color: str) -> SharedGraphic:
    shapes: list[Shape] = []
    for shape in _draw_on_canvas(piece).shapes:
        if shape.fill:
            shapes.append(replace(shape, fill=ground_color, stroke=color, width=0.16))
        elif isinstance(shape, CompoundPath):
            shapes.append(replace(shape, stroke=color, width=min(shape.width, 0.16)))
    return _make_shared_graphic(piece, shapes)
