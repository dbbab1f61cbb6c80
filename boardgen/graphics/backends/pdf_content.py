"""Converts drawings to PDF content streams, caching what several pages or files share."""

import cmath
import math
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from boardgen.diagnostics import limits
from boardgen.geometry.boxes import Box
from boardgen.graphics.backends.pdf_operators import format_closed_paths, format_rect_path, format_shape
from boardgen.graphics.backends.pdf_text import TextWriter
from boardgen.graphics.shapes import Drawing, GraphicInstance, Group, ImageShape, Shape, Text
from boardgen.model.images import Bitmap

POINTS_PER_MM = 72 / 25.4
_MIN_USES_FOR_FORM = 6  # a drawing used this often, such as a card back, becomes a form XObject
_CARD_FORM_BOUNDS = Box(0, 0, 0, 0).expand(2000)
_LARGE_DRAWING_SHAPES = 3000  # such a board is stored once for all its scaled-down copies
_BOARD_FORM_BOUNDS = Box(0, 0, 0, 0).expand(2 * limits.BOARD_SIDE)
_ROUND_JOINS = "1 j"
_ZLIB_LEVEL = 4  # the default level takes twice as long, for a file that is 5% smaller


class ContentStream(NamedTuple):
    compressed: bytes
    resource_names: set[str]  # of fonts, forms, images and opacities


class FormXObject(NamedTuple):
    content: ContentStream
    box: Box


def _format_transform(shape: Group | GraphicInstance) -> str:
    if shape.scale == 1 and not shape.rotation:
        return f"1 0 0 1 {shape.position.real:.3f} {shape.position.imag:.3f} cm"
    if not shape.rotation:
        return f"{shape.scale:f} 0 0 {shape.scale:f} {shape.position.real:.3f} {shape.position.imag:.3f} cm"
    rotation = cmath.rect(shape.scale, math.radians(shape.rotation))
    a = round(rotation.real, 6) + 0.0
    b = round(rotation.imag, 6) + 0.0
    return f"{a:f} {b:f} {0 - b:f} {a:f} {shape.position.real:.3f} {shape.position.imag:.3f} cm"


class ContentWriter:
    def __init__(self) -> None:
        self.text_writer = TextWriter()
        self.forms: dict[str, FormXObject] = {}
        self.image_names: dict[Bitmap, str] = {}
        self.opacities: dict[str, float] = {}
        # Each cache is keyed by `id()`, and keeps a reference to the object so that the id is not reused.
        self._page_cache: dict[int, tuple[Drawing, ContentStream]] = {}
        self._shape_list_cache: dict[int, tuple[Sequence[Shape], str, set[str]]] = {}
        self._shape_cache: dict[int, tuple[Shape, str]] = {}
        self._form_cache: dict[int, tuple[Sequence[Shape], str]] = {}

    def render_pages(self, pages: Sequence[Drawing]) -> list[ContentStream]:
        group_shapes = [shape.shapes for page in pages for shape in page.shapes if isinstance(shape, Group)]
        use_counts = Counter(map(id, group_shapes))
        for shapes in group_shapes:
            if use_counts[id(shapes)] >= _MIN_USES_FOR_FORM:
                self._register_form(shapes, _CARD_FORM_BOUNDS)
        return [self._render_page(page) for page in pages]

    def _render_page(self, page: Drawing) -> ContentStream:
        if id(page) not in self._page_cache:
            left = page.bleed * POINTS_PER_MM
            top = (page.size[1] + page.bleed) * POINTS_PER_MM
            mm_transform = f"{POINTS_PER_MM:f} 0 0 {-POINTS_PER_MM:f} {left:.4f} {top:.4f} cm"
            self._page_cache[id(page)] = page, self._make_stream(page.shapes, mm_transform)
        return self._page_cache[id(page)][1]

    def _make_stream(self, shapes: Sequence[Shape], prefix: str = "") -> ContentStream:
        resource_names: set[str] = set()
        operators = f"{prefix} {_ROUND_JOINS}\n{self._format_shapes(shapes, resource_names)}\n"
        return ContentStream(zlib.compress(operators.encode(), _ZLIB_LEVEL), resource_names)

    def _register_form(self, shapes: Sequence[Shape], box: Box) -> str:
        if id(shapes) not in self._form_cache:
            form = FormXObject(self._make_stream(shapes), box)
            name = f"Form{len(self.forms) + 1}"
            self.forms[name] = form
            self._form_cache[id(shapes)] = shapes, name
        return self._form_cache[id(shapes)][1]

    def _format_shapes(self, shapes: Sequence[Shape], resource_names: set[str]) -> str:
        if id(shapes) not in self._shape_list_cache:
            shape_resources: set[str] = set()
            self._shape_list_cache[id(shapes)] = (
                shapes,
                "\n".join([self._format_shape(shape, shape_resources) for shape in shapes]),
                shape_resources,
            )
        _, operators, shape_resources = self._shape_list_cache[id(shapes)]
        resource_names |= shape_resources
        return operators

    def _format_shape(self, shape: Shape, resource_names: set[str]) -> str:
        match shape:
            case Text():
                return self.text_writer.format_text(shape, resource_names)
            case Group():
                return self._format_group(shape, resource_names)
            case GraphicInstance():
                name = self._register_form(shape.graphic.shapes, shape.graphic.box)
                resource_names.add(name)
                return f"q {_format_transform(shape)} /{name} Do Q"
            case ImageShape():
                return self._format_image(shape, resource_names)
        # The tiles of a board have separate shape lists, but share the shapes themselves.
        if id(shape) not in self._shape_cache:
            self._shape_cache[id(shape)] = shape, format_shape(shape)
        return self._shape_cache[id(shape)][1]

    def _format_group(self, group: Group, resource_names: set[str]) -> str:
        prefix = f"q {_format_transform(group)}"
        if group.clip:
            prefix += f" {format_rect_path(group.clip)} W n"
        if group.mask:
            prefix += f" {format_closed_paths(group.mask)} W* n"
        if group.opacity < 1:
            name = f"Opacity{round(100 * group.opacity)}"
            self.opacities[name] = group.opacity
            resource_names.add(name)
            prefix += f" /{name} gs"
        if group.scale < 1 and not group.clip and len(group.shapes) >= _LARGE_DRAWING_SHAPES:
            self._register_form(group.shapes, _BOARD_FORM_BOUNDS)
        if id(group.shapes) in self._form_cache:
            name = self._form_cache[id(group.shapes)][1]
            resource_names.add(name)
            return f"{prefix} /{name} Do Q"
        return f"{prefix}\n{self._format_shapes(group.shapes, resource_names)}\nQ"

    def _format_image(self, image: ImageShape, resource_names: set[str]) -> str:
        name = self.image_names.setdefault(image.bitmap, f"Picture{len(self.image_names) + 1}")
        resource_names.add(name)
        left, top, right, bottom = image.box
        if image.flip_x:
            left, right = right, left
        if image.flip_y:
            top, bottom = bottom, top
        return f"q {right - left:.3f} 0 0 {top - bottom:.3f} {left:.3f} {bottom:.3f} cm /{name} Do Q"
