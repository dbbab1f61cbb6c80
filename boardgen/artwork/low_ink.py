"""Converts drawings to outlines to save ink. White shapes on a color become gray on white."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from PIL import Image

from boardgen.graphics.images.bitmaps import decode_bitmap, encode_bitmap
from boardgen.graphics.shapes import (
    Circle,
    CompoundPath,
    Drawing,
    GraphicInstance,
    Group,
    ImageShape,
    Polygon,
    Polyline,
    Rect,
    Shape,
    Text,
)
from boardgen.layout.placement.mark_sizes import make_arrow_outline
from boardgen.model.colors import DARK, HALO_WHITE, WHITE, compute_luminance, mix_colors, parse_rgb
from boardgen.model.images import Bitmap
from boardgen.model.map import Map

_FOREGROUND_GRAY = "#555B66"
_LINE_WIDTH = 0.16
_MAX_FILLED_POLYGON_AREA = 46.0  # mm²: a symbol or a thin wall
_MAX_FILLED_RECT_AREA = 6.0
_MIN_FRAME_AREA = 5_000.0
_MAX_TINTED_AREA = 150.0  # the area of a hex in a diagram
_MAX_SINGLE_LINE_WIDTH = 2.0
_MIN_LIGHT_CHANNEL = 150
_ARROW_VERTEX_COUNT = len(make_arrow_outline())
_MAX_ICON_WIDTH = 12.0


class LowInkFilter:
    def __init__(self, game_map: Map) -> None:
        self.patrol_colors = {patrol.color for patrol in game_map.patrols_by_color.values()}
        # Many cards share a shape list. Each entry references the source list, so that the list's `id` is not reused.
        self.shape_cache: dict[tuple[int, float], tuple[Sequence[Shape], list[Shape]]] = {}
        self.bitmap_cache: dict[tuple[Bitmap, float], Bitmap] = {}

    def __call__(self, drawing: Drawing) -> Drawing:
        return replace(drawing, shapes=self.convert_shapes(drawing.shapes, 1))

    def convert_shapes(self, shapes: Sequence[Shape], scale: float) -> list[Shape]:
        key = (id(shapes), scale)
        if key not in self.shape_cache:
            self.shape_cache[key] = shapes, [part for shape in shapes for part in self.convert_shape(shape, scale)]
        return self.shape_cache[key][1]

    def is_light_color(self, color: str) -> bool:
        return color not in self.patrol_colors and min(parse_rgb(color)) >= _MIN_LIGHT_CHANNEL

    def convert_shape(self, shape: Shape, scale: float) -> list[Shape]:
        line_width = _LINE_WIDTH / max(scale, 0.6)
        match shape:
            case Group():
                return [replace(shape, shapes=self.convert_shapes(shape.shapes, scale * shape.scale))]
            case GraphicInstance() if not shape.graphic.is_scenery:
                outlined_shapes = self.convert_shapes(shape.graphic.shapes, scale * shape.scale)
                return [Group(outlined_shapes, shape.position, shape.scale, shape.rotation)]
            case CompoundPath() | GraphicInstance():
                return [shape]  # the theme controls the scenery's ink use
            case Text():
                # Large bold text stays legible in a lighter gray.
                white_fraction = 0.3 if shape.bold and shape.size * scale > 3.7 else 0.0
                return [replace(shape, fill=mix_colors(_FOREGROUND_GRAY, WHITE, white_fraction))]
            case ImageShape():
                fade_fraction = 0.75 if shape.box.width > _MAX_ICON_WIDTH else 0.0
                return [replace(shape, bitmap=self.fade_bitmap(shape.bitmap, fade_fraction))]
            case Polyline():
                return self.convert_polyline(shape, line_width)
        return self.convert_closed_shape(shape, line_width, scale)

    def fade_bitmap(self, bitmap: Bitmap, fraction: float) -> Bitmap:
        """Return `bitmap` in grayscale, blended toward white by `fraction`."""
        if (bitmap, fraction) not in self.bitmap_cache:
            gray_channel, alpha_channel = decode_bitmap(bitmap).convert("LA").split()
            lightened_channel = gray_channel.point(lambda value: value + (255 - value) * fraction)
            self.bitmap_cache[bitmap, fraction] = encode_bitmap(
                Image.merge("LA", (lightened_channel, alpha_channel)).convert("RGBA")
            )
        return self.bitmap_cache[bitmap, fraction]

    def convert_polyline(self, shape: Polyline, line_width: float) -> list[Shape]:
        if shape.stroke == HALO_WHITE:
            return [replace(shape, stroke=WHITE)]
        if shape.width <= _MAX_SINGLE_LINE_WIDTH or shape.stroke == WHITE:
            should_keep_color = self.is_light_color(shape.stroke) and shape.stroke != WHITE
            color = shape.stroke if should_keep_color else _darken_for_legibility(shape.stroke)
            return [replace(shape, stroke=color, width=min(shape.width, line_width + 0.14 * shape.width))]
        if self.is_light_color(shape.stroke):
            return []
        if shape.stroke not in (*self.patrol_colors, DARK) and _darken_for_legibility(shape.stroke) == _FOREGROUND_GRAY:
            # `shape` is the border under an edge's patrol lines, which are outlined individually.
            return [replace(shape, stroke=WHITE)]
        outline = replace(shape, stroke=_darken_for_legibility(shape.stroke))
        return [outline, replace(shape, stroke=WHITE, width=shape.width - 2.4 * line_width)]

    def convert_closed_shape(self, shape: Circle | Polygon | Rect, line_width: float, scale: float) -> list[Shape]:
        fill = shape.fill
        stroke = shape.stroke
        area = _compute_area(shape)
        if fill is None:
            is_faint = stroke != WHITE and min(parse_rgb(stroke or WHITE)) > _MIN_LIGHT_CHANNEL + 30
            is_inner_frame = isinstance(shape, Rect) and area > _MIN_FRAME_AREA and shape.width <= 0.2
            if is_faint or is_inner_frame:
                return []
            return [replace(shape, stroke=_darken_for_legibility(stroke or DARK), width=min(shape.width, line_width))]
        if stroke == fill:  # a halo or backing, which only masks the background
            return [replace(shape, fill=WHITE, stroke=WHITE)]
        is_knockout = fill == WHITE and not stroke and (area < _MAX_FILLED_RECT_AREA or not isinstance(shape, Rect))
        if self.is_light_color(fill) and not is_knockout:
            is_tinted = area < _MAX_TINTED_AREA and min(parse_rgb(fill)) < 205
            is_watermark = isinstance(shape, Polygon) and len(shape.points) > 6
            new_stroke = None
            if stroke and stroke != WHITE:
                new_stroke = stroke if self.is_light_color(stroke) else _darken_for_legibility(stroke)
            elif is_watermark:
                new_stroke = fill
            new_fill = mix_colors(fill, WHITE, 0.45) if is_tinted else WHITE
            return [replace(shape, fill=new_fill, stroke=new_stroke, width=min(shape.width, line_width))]
        if scale < 0.16 and fill == WHITE:
            area *= scale**2  # use the printed area in a thumbnail
        max_filled_area = {Circle: 3, Rect: _MAX_FILLED_RECT_AREA, Polygon: _MAX_FILLED_POLYGON_AREA}[type(shape)]
        if not stroke and area < max_filled_area:
            return [replace(shape, fill=mix_colors(_darken_for_legibility(fill), WHITE, 0.15))]
        # A light tint distinguishes a solid arrow from a hollow or white one.
        is_arrow = (
            fill in self.patrol_colors and isinstance(shape, Polygon) and len(shape.points) == _ARROW_VERTEX_COUNT
        )
        new_fill = mix_colors(_darken_for_legibility(fill), WHITE, 0.8) if is_arrow else WHITE
        return [replace(shape, fill=new_fill, stroke=_darken_for_legibility(fill), width=line_width)]


@cache
def _darken_for_legibility(color: str) -> str:
    """Return `color`, darkened just enough to be visible on a monochrome printer."""
    if color == WHITE or max(parse_rgb(color)) - min(parse_rgb(color)) < 30:
        return _FOREGROUND_GRAY
    while compute_luminance(color) > 0.25:
        color = mix_colors(color, DARK, 0.1)
    return color


def _compute_area(shape: Circle | Polygon | Rect) -> float:
    match shape:
        case Circle():
            return 3.14 * shape.radius**2
        case Rect():
            return shape.box.width * shape.box.height
    return abs(sum((start.conjugate() * end).imag for start, end in pairwise([*shape.points, shape.points[0]]))) / 2
