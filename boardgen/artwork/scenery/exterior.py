"""Draws the area around a building: the backdrop, the border along the walls, and the shadow.

A footprint is the area that contains the game's nodes and edges. A slot is a box for furniture.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from boardgen.artwork.scenery.frames import FRAME_INSET
from boardgen.artwork.scenery.furnishing import draw_furniture
from boardgen.artwork.scenery.painting import (
    SHADOW_DIRECTION,
    compute_highlight_color,
    compute_line_color,
    compute_shadow_color,
    darken_color,
    extract_polylines,
    fill_outlines,
    stroke_lines,
    translate_lines,
)
from boardgen.artwork.scenery.room_styles import get_backdrop_style
from boardgen.artwork.scenery.textures import draw_tiled_texture, fill_with_texture
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Group, Polylines, Rect, Shape
from boardgen.layout.rooms.floor_plan import FurnitureSlot
from boardgen.lazy_imports import np, shapely
from boardgen.model.colors import mix_colors
from boardgen.model.theme import Theme

_SLOT_SIZES = (24, 16, 10)
_MIN_SLOT_SPACING = 7
_BOARD_AREA_PER_SLOT = 2_500.0  # mm²
_MAX_SLOTS = 60
_SIDEWALK_FURNITURE = ("planter", "tree", "bench", "fountain")


def _buffer_outline(footprint: shapely.Geometry, distance: float) -> Polylines:
    return extract_polylines(footprint.buffer(distance, quad_segs=4).simplify(0.08))


def _draw_gravel_border(footprint: shapely.Geometry, color: str, theme: Theme) -> list[Shape]:
    outlines = _buffer_outline(footprint, 3)
    return [
        *stroke_lines(outlines, darken_color(color, 0.2), 2.4, (0.01, 1.7), has_round_caps=True),
        *fill_with_texture(outlines, "gravel", compute_line_color(theme.get_ground_color("gravel"), 0.05)),
    ]


def _compute_city_block(footprint: shapely.Geometry) -> shapely.Geometry:
    """Return `footprint` with small recesses filled, so that the curb is straight."""
    return footprint.buffer(18, join_style="mitre").buffer(-16, join_style="mitre")


def _draw_sidewalk(footprint: shapely.Geometry, color: str, theme: Theme) -> list[Shape]:
    curb = _buffer_outline(_compute_city_block(footprint), 3)
    paving_color = mix_colors(theme.get_ground_color("paving"), color, 0.25)
    return [
        *stroke_lines(curb, darken_color(color, 0.18), 2.2),
        *fill_with_texture(curb, "paving", paving_color),
        *stroke_lines(curb, compute_highlight_color(paving_color, 0.6), 1, (5.7, 0.3)),
    ]


def _draw_snowbank(footprint: shapely.Geometry, color: str, theme: Theme) -> list[Shape]:
    outlines = _buffer_outline(footprint.buffer(5, quad_segs=3), -2)
    return [
        *stroke_lines(
            translate_lines(outlines, SHADOW_DIRECTION),
            darken_color(color, 0.07),
            3.6,
            (9, 6, 2, 7),
            has_round_caps=True,
        ),
        *fill_outlines(outlines, compute_highlight_color(color, 0.8)),
        *stroke_lines(outlines, compute_highlight_color(color, 0.8), 3.6, (9, 6, 2, 7), has_round_caps=True),
    ]


def _draw_hatched_border(footprint: shapely.Geometry, color: str, theme: Theme) -> list[Shape]:
    """Draw the clustered hatching that is conventional on dungeon maps."""
    outlines = _buffer_outline(footprint, 4.5)
    border_color = compute_line_color(color, 0.07)
    return [
        *stroke_lines(outlines, border_color, 3, (3, 4, 0.5, 3.5), has_round_caps=True),
        *fill_with_texture(outlines, "hatching", border_color),
    ]


def _draw_glow(footprint: shapely.Geometry, color: str, theme: Theme) -> list[Shape]:
    rings = [
        fill_outlines(_buffer_outline(footprint, distance), mix_colors(color, "#6FA3CC", fraction))
        for distance, fraction in ((6, 0.1), (3.5, 0.25))
    ]
    return [shape for ring in rings for shape in ring]


_BORDER_FACTORIES: dict[str, Callable[[shapely.Geometry, str, Theme], list[Shape]]] = {
    "lawn": _draw_gravel_border,
    "street": _draw_sidewalk,
    "drifts": _draw_snowbank,
    "rock": _draw_hatched_border,
    "stars": _draw_glow,
}


def draw_backdrop(page_box: Box, footprint: shapely.Geometry, theme: Theme) -> list[Shape]:
    """Draw the ground of `page_box` and a border around `footprint`."""
    if theme.outside == "paper":
        return []
    box = page_box.expand(-FRAME_INSET)
    color = theme.get_ground_color(theme.outside)
    shapes = draw_tiled_texture(theme.outside, color, box)
    if draw_border := _BORDER_FACTORIES.get(theme.outside):
        shapes += draw_border(footprint, color, theme)
    return [Rect(box, color), Group(shapes, clip=box)]


def get_building_shadow_color(theme: Theme) -> str:
    border_texture_by_backdrop = {"lawn": "gravel", "street": "paving"}
    return compute_shadow_color(
        theme.get_ground_color(border_texture_by_backdrop.get(theme.outside, theme.outside)), 0.24
    )


def draw_outdoor_furniture(slots: Sequence[FurnitureSlot], footprint: shapely.Geometry, theme: Theme) -> list[Shape]:
    style = get_backdrop_style(theme)
    if theme.outside != "street":
        return draw_furniture(slots, style, True, theme, Counter())
    city_block = _compute_city_block(footprint)
    sidewalk_slots = [
        slot for slot in slots if shapely.contains_xy(city_block, slot.box.center.real, slot.box.center.imag)
    ]
    sidewalk_style = replace(style, pieces=tuple(name for name in _SIDEWALK_FURNITURE if name in theme.furniture))
    road_slots = [slot for slot in slots if slot not in sidewalk_slots]
    return draw_furniture(sidewalk_slots, sidewalk_style, True, theme, Counter()) + draw_furniture(
        road_slots, style, True, theme, Counter()
    )


def find_free_slots(
    page_box: Box, occupied_area: shapely.Geometry, reserved_boxes: Sequence[Box]
) -> list[FurnitureSlot]:
    """Return empty squares for furniture, on a board that has no floor plan."""
    occupied_area = shapely.union_all([occupied_area, *(shapely.box(*box.expand(3).bounds) for box in reserved_boxes)])
    shapely.prepare(occupied_area)
    rng = Random(0)
    max_slots = min(_MAX_SLOTS, page_box.width * page_box.height / _BOARD_AREA_PER_SLOT)
    spacing = max(_MIN_SLOT_SPACING, round((page_box.width + page_box.height) / 130))
    slot_boxes: list[Box] = []
    for slot_size in _SLOT_SIZES:
        area = page_box.expand(-2 * FRAME_INSET - slot_size / 2)
        xs = range(int(area.left), int(area.right), spacing)
        ys = range(int(area.top), int(area.bottom), spacing)
        boxes = [Box.from_center(complex(x, y), slot_size, slot_size) for x, y in product(xs, ys)]
        if not boxes:
            continue
        blocked_mask = shapely.intersects(occupied_area, shapely.box(*np.array(boxes).T))
        free_boxes = [box for box, is_blocked in zip(boxes, blocked_mask.tolist()) if not is_blocked]
        rng.shuffle(free_boxes)
        for box in free_boxes:
            if len(slot_boxes) < max_slots and not any(map(box.expand(slot_size / 3).intersects, slot_boxes)):
                slot_boxes.append(box)
    return [FurnitureSlot(box) for box in slot_boxes]
