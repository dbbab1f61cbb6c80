"""Formats text as PDF operators, and assigns the character codes of each embedded font.

A code identifies a glyph together with its source characters, so shaped text stays searchable.
"""

from typing import NamedTuple

from boardgen.graphics.backends.pdf_operators import format_rgb
from boardgen.graphics.shapes import Text
from boardgen.model.font_face import FontFace
from boardgen.typography.fonts import text_metrics
from boardgen.typography.fonts.fallback import is_invisible, load_font
from boardgen.typography.fonts.shaping import Cluster, GlyphRun

_SYNTHETIC_ITALIC_SLANT = 0.2
_SYNTHETIC_BOLD_STROKE = 1 / 28  # as a fraction of the font size


class EncodedGlyph(NamedTuple):
    glyph_id: int
    text: str
    width: float  # in ems


class FontEncoding(dict[tuple[str, int, int], str]):
    """The codes of one font. As a mapping, it caches the `TJ` operand of each (character, glyph, advance)."""

    def __init__(self, face: FontFace, name: str) -> None:
        self.face = face
        self.name = name
        self.code_by_glyph: dict[EncodedGlyph, int] = {}

    def get_advance(self, glyph_id: int) -> float:
        font = load_font(self.face)
        return float(font.get_glyph_h_advance(glyph_id) / font.face.upem)

    def encode_glyph(self, glyph_id: int, text: str, width: float) -> str:
        return f"{self.code_by_glyph.setdefault(EncodedGlyph(glyph_id, text, width), len(self.code_by_glyph) + 1):04x}"

    def __missing__(self, key: tuple[str, int, int]) -> str:
        char, glyph_id, advance = key
        width = self.get_advance(glyph_id)
        kerning = round(1000 * (width - advance / load_font(self.face).face.upem), 2)
        self[key] = f"<{self.encode_glyph(glyph_id, char, width)}>" + (f"{kerning:g}" if kerning else "")
        return self[key]


class _PathPen:
    """A glyph pen that collects PDF path operators. HarfBuzz requires these method names."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.position = 0j

    def _add_operator(self, operator: str, *points: complex) -> None:
        self.operators += [*(f"{point.real:.1f} {point.imag:.1f}" for point in points), operator]
        self.position = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add_operator("m", complex(*point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add_operator("l", complex(*point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add_operator("c", *(complex(*point) for point in points))

    def qCurveTo(self, handle: tuple[float, float], end: tuple[float, float]) -> None:
        doubled_handle = 2 * complex(*handle)
        self._add_operator(
            "c", (self.position + doubled_handle) / 3, (complex(*end) + doubled_handle) / 3, complex(*end)
        )

    def closePath(self) -> None:
        self.operators.append("h")


def _format_glyph_outline(face: FontFace, glyph: int, position: complex, is_synthetic_bold: bool) -> str:
    """Return the operators that draw `glyph` as a path, in em units."""
    font = load_font(face)
    pen = _PathPen()
    font.draw_glyph_with_pen(glyph, pen)
    if not pen.operators:
        return ""
    units_per_em = font.face.upem
    transform = f"{1 / units_per_em:.7f} 0 0 {1 / units_per_em:.7f} {position.real:.4f} {position.imag:.4f} cm"
    return (
        f"q {transform} {units_per_em * _SYNTHETIC_BOLD_STROKE:.1f} w "
        f"{' '.join(pen.operators)} {'B' if is_synthetic_bold else 'f'} Q"
    )


def _encode_cluster(font: FontEncoding, cluster: Cluster, glyph: int, width: float, right_to_left: bool) -> str:
    """Return the hex codes for `glyph`, which represents the characters of `cluster`.

    Viewers reverse right-to-left text, and some also reverse the characters within one code. In
    such text, each character after the first gets a separate code with an empty glyph.
    """
    text = "".join(char for char in cluster.text if not is_invisible(char)) or cluster.text
    space_glyph = load_font(font.face).get_nominal_glyph(ord(" "))
    if not right_to_left or not space_glyph:
        return font.encode_glyph(glyph, text, width)
    extra_codes = [font.encode_glyph(space_glyph, char, 0) for char in reversed(text[1:])]
    return "".join([*extra_codes, font.encode_glyph(glyph, text[0], width)])


def _format_clusters(font: FontEncoding, run: GlyphRun, size: float, is_synthetic_bold: bool) -> tuple[str, list[str]]:
    """Return the text operators and the glyph outlines for `run`.

    One glyph of each cluster is written as text, and represents all its characters. The others are
    outlines, because a viewer would extract each as an extra character.
    """
    text_operators = []
    outlines = []
    pen_x = 0.0
    pdf_cursor_x = 0.0  # the PDF's current text position
    rise = 0.0
    for cluster in run.clusters:
        base_glyph = next((glyph for glyph in cluster.glyphs if glyph.advance), cluster.glyphs[0])
        for glyph in cluster.glyphs:
            position = pen_x + glyph.offset
            pen_x += glyph.advance
            if glyph is not base_glyph:
                outlines.append(_format_glyph_outline(run.face, glyph.id, position, is_synthetic_bold))
                continue
            if position.imag != rise:
                rise = position.imag
                text_operators.append(f"] TJ {rise * size:.4f} Ts [")
            if abs(position.real - pdf_cursor_x) > 1e-6:
                text_operators.append(f"{1000 * (pdf_cursor_x - position.real):.2f}")
            width = sum(font.get_advance(member.id) for member in cluster.glyphs if member.advance)
            text_operators.append(f"<{_encode_cluster(font, cluster, glyph.id, width, run.right_to_left)}>")
            pdf_cursor_x = position.real + width
    return f"[{' '.join(text_operators)}] TJ{' 0 Ts' if rise else ''}", outlines


class TextWriter:
    def __init__(self) -> None:
        self.fonts: dict[str, FontEncoding] = {}  # by the face's name

    def _get_font(self, face: FontFace) -> FontEncoding:
        if face.name not in self.fonts:
            self.fonts[face.name] = FontEncoding(face, f"F{len(self.fonts) + 1}")
        return self.fonts[face.name]

    def format_text(self, text: Text, resource_names: set[str]) -> str:
        """Return the operators for `text`, adding its fonts to `resource_names`. Styles may be synthetic."""
        left = text.left
        size = text.size
        color = format_rgb(text.fill)
        parts = [f"{color} rg"]
        for run in text_metrics.shape_text(text.text, text.bold, text.italic, text.typefaces):
            font = self._get_font(run.face)
            resource_names.add(font.name)
            slant = _SYNTHETIC_ITALIC_SLANT if text.italic and not run.face.italic else 0
            is_synthetic_bold = text.bold and not run.face.bold
            if run.clusters:
                text_operators, outlines = _format_clusters(font, run, size, is_synthetic_bold)
            else:
                operands = "".join(map(font.__getitem__, zip(run.text, run.glyph_ids, run.advances)))
                text_operators = f"[{operands.replace('><', '')}] TJ"
                outlines = []
            origin = f"{left:.3f} {text.position.imag:.3f}"
            text_object = f"BT 1 0 {slant} -1 {origin} Tm /{font.name} {size:.4f} Tf {text_operators} ET"
            parts.append(
                f"{color} RG {size * _SYNTHETIC_BOLD_STROKE:.3f} w 2 Tr {text_object} 0 Tr"
                if is_synthetic_bold
                else text_object
            )
            if outlines:
                parts += [f"q {size:.4f} 0 {slant * size:.4f} {-size:.4f} {origin} cm", *outlines, "Q"]
            left += run.width * size
        return " ".join(parts)
