"""Subsets a font face to the glyphs that a file uses, as TrueType for maximum compatibility."""

import io
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb

from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.model.font_face import FontFace
from boardgen.typography.fonts.fallback import load_font

_MAX_CURVE_ERROR = 1 / 2000  # in ems


class FontSubset(NamedTuple):
    data: bytes
    new_ids: dict[int, int]  # keyed by glyph ID in the original font


@lru_cache(64)
def subset_font(face: FontFace, glyph_ids: frozenset[int]) -> FontSubset:
    if not face.data:
        return _subset_with_harfbuzz(face, glyph_ids)
    try:
        return _rebuild_from_outlines(face, glyph_ids)
    except Exception:  # a damaged outline can make fontTools raise any exception
        raise make_spec_error(
            SourceLocation(str(face.file_path)), "a font's glyphs are damaged; use another copy"
        ) from None


def _subset_with_harfbuzz(face: FontFace, glyph_ids: frozenset[int]) -> FontSubset:
    """Subset a bundled font, which is already TrueType and so does not need fontTools."""
    subset_input = hb.SubsetInput()
    subset_input.glyph_set.update(glyph_ids)
    subset_input.layout_feature_tag_set.clear()
    subset_input.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"MATH")})
    plan = hb.SubsetPlan(load_font(face).face, subset_input)
    return FontSubset(plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items()))


def _rebuild_from_outlines(face: FontFace, glyph_ids: frozenset[int]) -> FontSubset:
    """Build a TrueType subset from HarfBuzz's outlines, which works for every font format."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    font = load_font(face)
    units_per_em = font.face.upem
    name_by_glyph_id = {glyph_id: f"glyph{glyph_id}" if glyph_id else ".notdef" for glyph_id in sorted({0, *glyph_ids})}
    outline_by_name = {}
    for glyph_id, name in name_by_glyph_id.items():
        pen = TTGlyphPen(None)
        font.draw_glyph_with_pen(glyph_id, Cu2QuPen(pen, _MAX_CURVE_ERROR * units_per_em))
        outline_by_name[name] = pen.glyph()
        if glyph_id not in (0, font.get_nominal_glyph(ord(" "))) and not outline_by_name[name].numberOfContours:
            _validate_glyph(face, glyph_id)
    builder = FontBuilder(units_per_em)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(outline_by_name))
    builder.setupCharacterMap({})
    builder.setupGlyf(outline_by_name)
    builder.setupHorizontalMetrics(
        {
            name: (font.get_glyph_h_advance(glyph_id), outline_by_name[name].xMin)
            for glyph_id, name in name_by_glyph_id.items()
        }
    )
    extents = font.get_font_extents("ltr")
    builder.setupHorizontalHeader(ascent=extents.ascender, descent=extents.descender)
    builder.setupNameTable({"familyName": face.family, "styleName": "Regular", "psName": face.name})
    builder.setupPost(keepGlyphNames=False)
    buffer = io.BytesIO()
    builder.save(buffer)
    return FontSubset(buffer.getvalue(), {glyph_id: new_id for new_id, glyph_id in enumerate(name_by_glyph_id)})


def _validate_glyph(face: FontFace, glyph_id: int) -> None:
    """Raise fontTools' exception if `glyph_id` is damaged. HarfBuzz would silently draw it blank."""
    from fontTools.pens.basePen import NullPen
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(face.data), fontNumber=face.index, lazy=True)
    font.getGlyphSet()[font.getGlyphName(glyph_id)].draw(NullPen())


def make_web_font(face: FontFace, text: str) -> bytes:
    """Return a subset of `face` with the glyphs and shaping rules that a browser needs for `text`."""
    subset_input = hb.SubsetInput()
    subset_input.unicode_set.update(set(map(ord, text)))
    full_face = load_font(face).face
    for tag, value in face.axes:
        subset_input.pin_axis_location(full_face, tag, value)
    data: bytes = subset_input.subset(full_face).blob.data
    return data
