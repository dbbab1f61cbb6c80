"""Draws plates: the boxed labels of items, cameras, and vents or stairs to a distant node."""

from boardgen.artwork.board.feature_icons import BRASS, ICON_FACTORY_BY_FEATURE, draw_item_icon
from boardgen.artwork.board.signs import draw_edge_kind_sign, draw_padlock
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Group, Rect, Shape, make_label
from boardgen.layout.marks import Plate
from boardgen.layout.placement.plates import (
    CAMERA_ICON_WIDTH,
    PLATE_FONT_SIZE,
    PLATE_ICON_SIZE,
    PLATE_LINE_HEIGHT,
    PLATE_PADDING,
    measure_icon_width,
    measure_plate,
)
from boardgen.model.colors import DARK, WHITE, mix_colors

_CAMERA_COLOR = "#F8C9C4"
_STROKE_WIDTH = 0.25


def draw_plate(plate: Plate, position: complex) -> list[Shape]:
    """Draw `plate` in fixed colors that are legible on any background."""
    size = measure_plate(plate)
    box = Box.from_center(position, size.real, size.imag)
    left_center = complex(box.left, position.imag)
    if plate.kind == "camera":
        shapes = _draw_camera_background(plate, box, left_center)
    elif plate.kind == "item":
        shapes = _draw_item_background(plate, box, left_center)
    else:
        shapes = _draw_remote_link_background(plate, box, left_center)
    middle_row = (len(plate.lines) - 1) / 2
    text_position = (
        left_center + measure_icon_width(plate) + (PLATE_PADDING if plate.kind == "camera" else PLATE_PADDING / 2)
    )
    for row, line in enumerate(plate.lines):
        shapes.append(
            make_label(
                text_position + 1j * PLATE_LINE_HEIGHT * (row - middle_row), line, PLATE_FONT_SIZE, anchor="start"
            )
        )
    return shapes


def _draw_camera_background(plate: Plate, box: Box, left_center: complex) -> list[Shape]:
    steps_box = box._replace(left=box.left + measure_icon_width(plate))
    return [
        Rect(box, _CAMERA_COLOR, DARK, _STROKE_WIDTH, 0.9),
        Rect(steps_box, WHITE, DARK, _STROKE_WIDTH, 0.9),
        Group(ICON_FACTORY_BY_FEATURE["camera"](DARK), left_center + CAMERA_ICON_WIDTH / 2, 0.58),
        make_label(left_center + CAMERA_ICON_WIDTH, plate.letter, PLATE_FONT_SIZE, anchor="start"),
    ]


def _draw_item_background(plate: Plate, box: Box, left_center: complex) -> list[Shape]:
    """Draw the item's icon, and the strip on which the item's name is printed."""
    height = PLATE_LINE_HEIGHT * len(plate.lines) + PLATE_PADDING
    strip = Box(box.left + PLATE_ICON_SIZE / 2, left_center.imag - height / 2, box.right, left_center.imag + height / 2)
    return [
        Rect(strip, mix_colors(BRASS, WHITE, 0.7), DARK, _STROKE_WIDTH, 0.9),
        *draw_item_icon(plate.letter, left_center + PLATE_ICON_SIZE / 2, PLATE_ICON_SIZE / 2),
    ]


def _draw_remote_link_background(plate: Plate, box: Box, left_center: complex) -> list[Shape]:
    shapes: list[Shape] = [Rect(box, WHITE, DARK, _STROKE_WIDTH, 1.2)]
    shapes += draw_edge_kind_sign(plate.kind, left_center + PLATE_ICON_SIZE / 2, 0.52 * PLATE_ICON_SIZE)
    if plate.letter:
        shapes += draw_padlock(plate.letter, left_center + 1.45 * PLATE_ICON_SIZE + 0.25j, 0.49 * PLATE_ICON_SIZE)
    return shapes
