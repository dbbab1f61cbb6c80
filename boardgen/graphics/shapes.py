"""The drawing primitives. Units are millimeters, y points down, and shapes are painted in order."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array
from boardgen.lazy_imports import np
from boardgen.model.colors import DARK
from boardgen.model.font_face import FontStack
from boardgen.model.images import Bitmap
from boardgen.model.print_settings import Size
from boardgen.typography.fonts.text_metrics import CAP_HEIGHT, fit_font_size, measure_text_width

type Anchor = Literal["start", "middle", "end"]
type Polylines = Sequence[Sequence[complex]]
_MIN_POINTS_TO_CROP = 40


@dataclass(frozen=True)
class Circle:
    position: complex
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.3


@dataclass(frozen=True)
class Polygon:
    points: Sequence[complex]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.3


@dataclass(frozen=True)
class Rect:
    box: Box
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.3
    radius: float = 0


@dataclass(frozen=True)
class Polyline:
    points: Sequence[complex]
    stroke: str = DARK
    width: float = 0.3
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class CompoundPath:
    """Several polylines in one path. With a `fill` they are closed, and nested ones form holes."""

    lines: Polylines
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.3
    dash: tuple[float, ...] = ()
    has_round_caps: bool = False


@dataclass(frozen=True)
class Text:
    position: complex  # on the baseline
    text: str
    size: float
    fill: str = DARK
    bold: bool = False
    anchor: Anchor = "start"
    italic: bool = False
    typefaces: FontStack = ()  # the designer's fonts, which take precedence

    @property
    def width(self) -> float:
        return measure_text_width(self.text, self.size, self.bold, self.italic, self.typefaces)

    @property
    def left(self) -> float:
        anchor_fraction = {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return self.position.real - anchor_fraction * self.width


@dataclass(frozen=True)
class ImageShape:
    box: Box
    bitmap: Bitmap
    flip_x: bool = False
    flip_y: bool = False


@dataclass(frozen=True)
class Group:
    """Shapes that are clipped, scaled, rotated clockwise by `rotation` degrees, then translated."""

    shapes: Sequence[Shape]
    position: complex = 0j
    scale: float = 1
    rotation: float = 0
    clip: Box | None = None
    mask: Polylines = ()  # a clipping path, which can have holes
    opacity: float = 1  # applied to each shape separately


@dataclass(frozen=True, eq=False)
class SharedGraphic:
    """Shapes that an output file stores once, however many `GraphicInstance`s refer to them."""

    shapes: Sequence[Shape]
    box: Box  # the bounding box of `shapes`
    is_scenery: bool = True  # the low-ink filter skips scenery, which its theme controls


@dataclass(frozen=True)
class GraphicInstance:
    graphic: SharedGraphic
    position: complex = 0j
    scale: float = 1
    rotation: float = 0


Shape = Circle | Polygon | Rect | Polyline | CompoundPath | Text | ImageShape | Group | GraphicInstance


@dataclass(frozen=True)
class Drawing:
    size: Size
    shapes: Sequence[Shape]
    bookmark: str = ""
    bleed: float = 0  # printed beyond `size` on every side, and trimmed off

    def add_bleed(self, bleed: float, color: str) -> Drawing:
        if not bleed:
            return self
        background = Rect(Box(0, 0, *self.size).expand(bleed), color)
        return Drawing(self.size, [background, Group(self.shapes)], self.bookmark, bleed)

    @cached_property
    def _shape_bounds(self) -> Array:
        return np.array([compute_bounds(shape).bounds for shape in self.shapes])

    def crop(
        self,
        box: Box,
        position: complex,
        scale: float = 1,
        text_box: Box | None = None,
        excluded_boxes: Sequence[Box] = (),
    ) -> Group:
        """Return the part of the drawing inside `box`, with its top left corner at `position`.

        Text must also intersect `text_box`, if given. Shapes inside any of `excluded_boxes` are omitted.
        """
        min_corners = self._shape_bounds[:, :2]
        max_corners = self._shape_bounds[:, 2:]

        def compute_containment_mask(outer: Box) -> Array:
            return np.asarray(
                (min_corners >= outer.bounds[:2]).all(axis=1) & (max_corners <= outer.bounds[2:]).all(axis=1)
            )

        is_visible = (min_corners < box.bounds[2:]).all(axis=1) & (max_corners > box.bounds[:2]).all(axis=1)
        for excluded_box in excluded_boxes:
            is_visible &= ~compute_containment_mask(excluded_box)
        shapes = []
        for index, is_contained in zip(
            np.flatnonzero(is_visible).tolist(), compute_containment_mask(box)[is_visible].tolist()
        ):
            shapes += [self.shapes[index]] if is_contained else _crop_polyline(self.shapes[index], box)
        if text_box:
            shapes = [
                shape for shape in shapes if not isinstance(shape, Text) or compute_bounds(shape).intersects(text_box)
            ]
        return Group(shapes, position - box.top_left * scale, scale, clip=box)

    def center_at(self, center: complex, scale: float = 1, rotation: float = 0) -> Group:
        half_size = complex(*self.size) / 2 * cmath.rect(scale, math.radians(rotation))
        return Group(self.shapes, center - half_size, scale, rotation)


def _crop_polyline(shape: Shape, box: Box) -> list[Shape]:
    """Trim a long polyline to `box`, so that it is not written in full for every tile it overlaps."""
    if not isinstance(shape, Polyline) or shape.dash or len(shape.points) < _MIN_POINTS_TO_CROP:
        return [shape]
    left, top, right, bottom = box.expand(shape.width)
    points = np.array(shape.points)
    is_outside = np.array([points.real < left, points.imag < top, points.real > right, points.imag > bottom])
    # A segment is invisible if both of its ends are outside the same side of `box`.
    visible_segments = np.flatnonzero(~(is_outside[:, :-1] & is_outside[:, 1:]).any(axis=0))
    return (
        [replace(shape, points=shape.points[int(visible_segments[0]) : int(visible_segments[-1]) + 2])]
        if len(visible_segments)
        else []
    )


def make_label(
    position: complex, text: str, size: float, fill: str = DARK, bold: bool = True, anchor: Anchor = "middle"
) -> Text:
    """Return text whose capital letters are vertically centered on `position`."""
    return Text(position + 0.5j * CAP_HEIGHT * size, text, size, fill, bold, anchor)


def make_fitted_label(
    position: complex, text: str, size: float, width: float, fill: str = DARK, bold: bool = True
) -> Text:
    """Return a label whose font size is reduced, if necessary, to fit `width`."""
    return make_label(position, text, fit_font_size(text, size, width, bold), fill, bold)


def sample_arc(center: complex, radius: float, start_angle: float, end_angle: float) -> list[complex]:
    """Return points along an arc. Angles are in degrees, clockwise from the positive x axis."""
    step_count = 1 + int(abs(end_angle - start_angle) / (7 if radius > 3 else 18))
    return [
        center + cmath.rect(radius, math.radians(start_angle + (end_angle - start_angle) * k / step_count))
        for k in range(step_count + 1)
    ]


def sample_rounded_rect(box: Box, radius: float) -> list[complex]:
    """Return the outline of `box` with its corners rounded to `radius`."""
    top_left, bottom_left, top_right, bottom_right = box.expand(-radius).corners
    centers = (bottom_right, bottom_left, top_left, top_right)
    return [point for k, center in enumerate(centers) for point in sample_arc(center, radius, 90 * k, 90 * k + 90)]


def compute_bounds(shape: Shape) -> Box:
    match shape:
        case Circle():
            return Box.from_center(shape.position, 0, 0).expand(shape.radius + shape.width / 2)
        case Polygon() | Polyline():
            return Box.from_points(list(shape.points)).expand(shape.width / 2)
        case CompoundPath():
            return _compute_polyline_bounds(shape.lines).expand(shape.width / 2)
        case Rect():
            return shape.box.expand(shape.width / 2)
        case ImageShape():
            return shape.box
        case Text():
            right = shape.left + shape.width
            return Box(shape.left, shape.position.imag - shape.size, right, shape.position.imag + 0.3 * shape.size)
        case GraphicInstance() if shape.scale == 1 and not shape.rotation:
            return shape.graphic.box.translate(shape.position)
        case Group() | GraphicInstance():
            boxes = _compute_child_bounds(shape)
            transform = cmath.rect(shape.scale, math.radians(shape.rotation))
            corners = [corner for box in boxes for corner in box.corners]
            return Box.from_points([shape.position + corner * transform for corner in corners])


def _compute_polyline_bounds(lines: Polylines) -> Box:
    return Box.from_points([point for line in lines for point in line])


def _compute_child_bounds(shape: Group | GraphicInstance) -> list[Box]:
    if isinstance(shape, GraphicInstance):
        return [shape.graphic.box]
    if shape.clip:
        return [shape.clip]
    if shape.mask:
        return [_compute_polyline_bounds(shape.mask)]
    return [compute_bounds(child) for child in shape.shapes]
