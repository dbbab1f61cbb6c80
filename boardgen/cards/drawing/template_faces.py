"""Draws one face of a card from its typeset boxes. Boxes at the card's edge extend into the bleed."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from boardgen.cards.drawing.panels import draw_panel
from boardgen.cards.typesetting.custom_cards import TypesetCard
from boardgen.cards.typesetting.template_faces import TypesetBox, TypesetFace
from boardgen.geometry.boxes import Box
from boardgen.graphics.images.bitmaps import tint_black_icon
from boardgen.graphics.paragraphs import draw_text_block
from boardgen.graphics.shapes import (
    Circle,
    Drawing,
    Group,
    ImageShape,
    Polygon,
    Rect,
    Shape,
    sample_arc,
    sample_rounded_rect,
)
from boardgen.model.images import Bitmap, SourceImage

_EDGE_TOLERANCE = 0.01
# A full-card image is extended to the card's edge if the gap is at most this fraction of the card's size.
_MAX_GAP_RATIO = 0.02
# Both coordinates of each outline range from -1 to 1.
_UNIT_OUTLINE_BY_SHAPE = {
    "diamond": [-1j, 1, 1j, -1],
    "hexagon": [-1j, 1 - 0.5j, 1 + 0.5j, 1j, -1 + 0.5j, -1 - 0.5j],
    "shield": [
        *(-1 - 1j, 1 - 1j),
        *(complex(1 - (step / 12) ** 2.2, step / 12) for step in range(12)),
        *(complex((step / 12) ** 2.2 - 1, step / 12) for step in range(12, -1, -1)),
    ],
}


def draw_template_face(
    face: TypesetFace, card_copy: TypesetCard, bitmaps: Mapping[SourceImage, Bitmap], bleed: float
) -> Drawing:
    card_box = Box(0, 0, *face.size)
    shapes: list[Shape] = []
    for typeset_box in face.boxes:
        image = (
            ImageShape(typeset_box.image_box, tint_black_icon(bitmaps[typeset_box.image], typeset_box.color))
            if typeset_box.image and typeset_box.image_box
            else None
        )
        box_shapes: list[Shape]
        if image and typeset_box.panel and typeset_box.panel.is_image_only:
            image = replace(image, box=image.box.translate(typeset_box.box.top_left))
            max_gap = _MAX_GAP_RATIO * max(face.size)
            clip = _extend_past_card_edges(typeset_box.box, card_box, bleed)
            box_shapes = [Group(_mirror_into_bleed(image, card_box, bleed, max_gap), clip=clip)]
        elif typeset_box.panel and typeset_box.fill:
            box_shapes = [
                Group(draw_panel(typeset_box.panel, typeset_box.fill, image, card_copy), typeset_box.box.top_left)
            ]
        else:
            box_shapes = _draw_box(typeset_box, image, card_box, bleed)
        shapes += _apply_box_rotation(box_shapes, typeset_box)
    return Drawing(face.size, [Group(shapes, clip=card_box.expand(bleed))])


def _apply_box_rotation(shapes: list[Shape], typeset_box: TypesetBox) -> list[Shape]:
    center = typeset_box.box.center
    return (
        [Group([Group(shapes, -center)], center, rotation=typeset_box.source.rotation)]
        if typeset_box.source.rotation
        else shapes
    )


def _draw_box(typeset_box: TypesetBox, image: ImageShape | None, card_box: Box, bleed: float) -> list[Shape]:
    template_box = typeset_box.source
    radius = min(template_box.radius * typeset_box.scale, typeset_box.box.width / 2, typeset_box.box.height / 2)
    # Transform `card_box` into the unrotated coordinates of `typeset_box`.
    inverse_rotation = cmath.rect(1, -math.radians(template_box.rotation))
    card_box = Box.from_points(
        [typeset_box.box.center + (corner - typeset_box.box.center) * inverse_rotation for corner in card_box.corners]
    )
    # Extend far enough to hide rounded corners, and low-ink outlines, beyond the card's edge.
    extended_box = (
        _extend_past_card_edges(typeset_box.box, card_box, bleed + radius + 1)
        if template_box.shape == "rectangle"
        else typeset_box.box
    )
    shapes: list[Shape] = []
    if typeset_box.fill:
        shapes.append(_make_outline_shape(typeset_box, extended_box, radius, typeset_box.fill, None))
    if image:
        images = _mirror_into_bleed(image, card_box, bleed)
        clip_box = (
            extended_box.expand(-template_box.padding * typeset_box.scale)
            if template_box.fit == "cover"
            else extended_box
        )
        if template_box.shape == "rectangle" and not radius:
            shapes.append(Group(images, clip=clip_box))
        else:
            shapes.append(Group(images, mask=[_compute_outline(typeset_box, clip_box, radius)]))
    if template_box.opacity < 1:
        shapes = [Group(shapes, opacity=template_box.opacity)]
    if typeset_box.stroke:
        shapes.append(_make_outline_shape(typeset_box, typeset_box.box, radius, None, typeset_box.stroke))
    if typeset_box.block:
        shapes += draw_text_block(typeset_box.block, typeset_box.color)
    return shapes


def _extend_past_card_edges(box: Box, card_box: Box, margin: float) -> Box:
    """Return `box` with each side that lies on an edge of `card_box` moved outward by `margin`."""
    outer_box = card_box.expand(margin)
    return Box(
        *(
            outer_edge if abs(box_edge - card_edge) < _EDGE_TOLERANCE else box_edge
            for box_edge, card_edge, outer_edge in zip(box, card_box, outer_box)
        )
    )


def _mirror_into_bleed(image: ImageShape, card_box: Box, bleed: float, max_gap: float = _EDGE_TOLERANCE) -> list[Shape]:
    """Return `image`, mirrored at each side that ends in the bleed or up to `max_gap` inside the trim."""
    box = image.box
    # For each edge of the card: the image's overhang, and the offset of the mirrored copy.
    overhangs = (
        (card_box.left - box.left, -box.width),
        (box.right - card_box.right, box.width),
        (card_box.top - box.top, -box.height),
        (box.bottom - card_box.bottom, box.height),
    )
    offsets = [offset if -max_gap < overhang < bleed - _EDGE_TOLERANCE else 0 for overhang, offset in overhangs]
    copies = []
    for dx, dy in product(dict.fromkeys([0, *offsets[:2]]), dict.fromkeys([0, *offsets[2:]])):
        # Each copy overlaps the image slightly, so that no seam is visible.
        offset = complex(dx, dy) * (1 - 0.1 / max(box.width, box.height))
        copies.append(replace(image, box=box.translate(offset), flip_x=dx != 0, flip_y=dy != 0))
    return list(reversed(copies))


def _compute_outline(typeset_box: TypesetBox, outline_box: Box, radius: float) -> list[complex]:
    shape_name = typeset_box.source.shape
    if shape_name == "circle":
        return sample_arc(outline_box.center, outline_box.width / 2, 0, 360)
    if shape_name == "rectangle":
        return sample_rounded_rect(outline_box, radius)
    corners = map(complex, _UNIT_OUTLINE_BY_SHAPE[shape_name])
    return [
        outline_box.center + complex(corner.real * outline_box.width, corner.imag * outline_box.height) / 2
        for corner in corners
    ]


def _make_outline_shape(
    typeset_box: TypesetBox, outline_box: Box, radius: float, fill: str | None, stroke: str | None
) -> Shape:
    stroke_width = typeset_box.source.stroke_width * typeset_box.scale
    if typeset_box.source.shape == "rectangle":
        return Rect(outline_box, fill, stroke, stroke_width, radius)
    if typeset_box.source.shape == "circle":
        return Circle(outline_box.center, outline_box.width / 2, fill, stroke, stroke_width)
    return Polygon(_compute_outline(typeset_box, outline_box, radius), fill, stroke, stroke_width)
