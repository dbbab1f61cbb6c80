"""Renders a drawing as a self-contained SVG file, with embedded fonts and images, using svgwrite."""

import base64
import io
from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import svgwrite

from boardgen.geometry.boxes import Box
from boardgen.graphics.images.bitmaps import to_image_file
from boardgen.graphics.shapes import (
    Circle,
    CompoundPath,
    Drawing,
    GraphicInstance,
    Group,
    ImageShape,
    Polygon,
    Polyline,
    Polylines,
    Rect,
    Shape,
    SharedGraphic,
    Text,
)
from boardgen.i18n.translation import get_current_language
from boardgen.model.font_face import FontFace
from boardgen.typography.fonts import text_metrics
from boardgen.typography.fonts.direction import starts_right_to_left
from boardgen.typography.fonts.fallback import FALLBACK_FACE, PLEX_FACES
from boardgen.typography.fonts.subsetting import make_web_font

_BUNDLED_FAMILIES = dict.fromkeys(PLEX_FACES, "IBM Plex Sans") | {FALLBACK_FACE: "DejaVu Sans"}


def render_svg(drawing: Drawing, title: str) -> bytes:
    width, height = drawing.size
    svg = svgwrite.Drawing(size=(f"{width:g}mm", f"{height:g}mm"), viewBox=f"0 0 {width:g} {height:g}", debug=False)
    svg["xml:lang"] = get_current_language()  # the viewer shapes the text, and selects localized forms by this
    svg.set_desc(title=title)
    writer = _SvgWriter(svg)
    # With geometricPrecision, a viewer kerns text of any size, and does not round its advances to pixels.
    root = svg.add(svg.g(stroke_linejoin="round", text_rendering="geometricPrecision"))
    for shape in drawing.shapes:
        root.add(writer.convert_shape(shape))
    faces = sorted(writer.faces, key=lambda face: face.name)
    # Arial is nearly as wide as Plex, for programs that ignore embedded fonts.
    custom_families = "".join(f"'{face.name}', " for face in faces if face not in _BUNDLED_FAMILIES)
    root["font-family"] = f"'IBM Plex Sans', {custom_families}Arial, 'DejaVu Sans', sans-serif"
    for face in faces:
        family = _BUNDLED_FAMILIES.get(face, face.name)
        weight = "bold" if face.bold else "normal"
        source = _make_data_url("font/ttf", make_web_font(face, "".join(writer.texts)))
        svg.embed_stylesheet(f"@font-face{{font-family:'{family}';font-weight:{weight};src:url({source})}}")
    buffer = io.StringIO()
    svg.write(buffer)
    return buffer.getvalue().encode()


def _make_data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _round_point(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)


def _get_origin_and_size(box: Box) -> tuple[tuple[float, float], tuple[float, float]]:
    return _round_point(box.top_left), _round_point(complex(box.width, box.height))


def _format_points(points: Sequence[complex]) -> str:
    """Format `points` with one `%` operation, which is twice as fast as one per number."""
    coordinates = tuple([coordinate for point in points for coordinate in (point.real, point.imag)])
    text = ("%.2f,%.2f " * len(points)) % coordinates
    return text.replace("0,", ",").replace("0 ", " ").rstrip()  # drop a trailing zero


def _format_path_data(polylines: Polylines, is_closed: bool) -> str:
    end = "Z" if is_closed else ""
    return "".join([f"M{_format_points(polyline)}{end}" for polyline in polylines])


def _format_transform(shape: Group | GraphicInstance) -> str:
    x, y = _round_point(shape.position)
    rotation = f" rotate({shape.rotation:g})" if shape.rotation else ""
    scale = f" scale({shape.scale:g})" if shape.scale != 1 else ""
    return f"translate({x} {y}){rotation}{scale}"


def _get_paint_attributes(shape: CompoundPath | Circle | Polygon | Rect) -> dict[str, object]:
    stroke = {"stroke": shape.stroke, "stroke_width": round(shape.width, 3)} if shape.stroke else {}
    return {"fill": shape.fill or "none", **stroke}


class _RawElement(NamedTuple):
    """An XML element that svgwrite outputs unchanged, several times faster than its own elements."""

    xml: Element

    def get_xml(self) -> Element:
        return self.xml


def _make_raw_element(tag: str, attributes: dict[str, object]) -> _RawElement:
    return _RawElement(Element(tag, {key.replace("_", "-"): str(value) for key, value in attributes.items()}))


def _convert_compound_path(shape: CompoundPath) -> _RawElement:
    attributes = {
        "d": _format_path_data(shape.lines, bool(shape.fill)),
        "fill_rule": "evenodd",
        **_get_paint_attributes(shape),
    }
    if shape.has_round_caps:
        attributes["stroke_linecap"] = "round"
    if shape.dash:
        attributes["stroke_dasharray"] = " ".join(str(round(length, 3)) for length in shape.dash)
    return _make_raw_element("path", attributes)


class _SvgWriter:
    def __init__(self, svg: svgwrite.Drawing) -> None:
        self.svg = svg
        self.faces: set[FontFace] = set()
        self.texts: list[str] = []
        self.graphic_ids: dict[SharedGraphic, str] = {}

    def convert_shape(self, shape: Shape) -> Any:
        svg = self.svg
        match shape:
            case Circle():
                return svg.circle(_round_point(shape.position), round(shape.radius, 2), **_get_paint_attributes(shape))
            case Polygon():
                return _make_raw_element(
                    "polygon", {**_get_paint_attributes(shape), "points": _format_points(shape.points)}
                )
            case Rect():
                return svg.rect(
                    *_get_origin_and_size(shape.box), rx=round(shape.radius, 2), **_get_paint_attributes(shape)
                )
            case Polyline():
                attributes = {"fill": "none", "stroke": shape.stroke, "stroke_width": round(shape.width, 3)}
                if shape.dash:
                    attributes["stroke_dasharray"] = " ".join(map(str, shape.dash))
                return _make_raw_element("polyline", {**attributes, "points": _format_points(shape.points)})
            case CompoundPath():
                return _convert_compound_path(shape)
            case GraphicInstance():
                link = f"#{self.define_graphic(shape.graphic)}"
                return _make_raw_element("use", {"xlink:href": link, "transform": _format_transform(shape)})
            case Text():
                self.faces.update(run.face for run in text_metrics.shape_text(shape.text, shape.bold))
                self.texts.append(shape.text)
                # SVG text has a left-to-right base direction, regardless of its first character.
                is_right_to_left = starts_right_to_left(shape.text)
                return svg.text(
                    f"\u202b{shape.text}\u202c" if is_right_to_left else shape.text,
                    _round_point(shape.position),
                    fill=shape.fill,
                    font_size=round(shape.size, 2),
                    font_weight="bold" if shape.bold else "normal",
                    text_anchor=shape.anchor,
                )
            case ImageShape():
                return svg.image(_make_data_url(*to_image_file(shape.bitmap)), *_get_origin_and_size(shape.box))
            case Group():
                group = svg.g(transform=_format_transform(shape))
                if shape.clip:
                    clip = svg.defs.add(svg.clipPath(id=f"clip{len(svg.defs.elements)}"))
                    clip.add(svg.rect(*_get_origin_and_size(shape.clip)))
                    group["clip-path"] = clip.get_funciri()
                parent = group.add(self.make_clipped_group(shape.mask)) if shape.mask else group
                for child in shape.shapes:
                    parent.add(self.convert_shape(child))
                return group

    def make_clipped_group(self, mask: Polylines) -> Any:
        svg = self.svg
        clip = svg.defs.add(svg.clipPath(id=f"clip{len(svg.defs.elements)}"))
        clip.add(svg.path(_format_path_data(mask, True), clip_rule="evenodd"))
        return svg.g(clip_path=clip.get_funciri())

    def define_graphic(self, graphic: SharedGraphic) -> str:
        """Return the id of `graphic`, adding it to `<defs>` on first use."""
        if graphic not in self.graphic_ids:
            self.graphic_ids[graphic] = f"motif{len(self.graphic_ids)}"
            group = self.svg.defs.add(self.svg.g(id=self.graphic_ids[graphic]))
            for shape in graphic.shapes:
                group.add(self.convert_shape(shape))
        return self.graphic_ids[graphic]
