"""Defines the bundled font faces, their character coverage and the font fallback order."""

import unicodedata
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from boardgen.model.font_face import FontFace, FontStack


def _make_bundled_face(name: str) -> FontFace:
    return FontFace(name, Path(__file__).with_name(f"{name}.ttf"), "Bold" in name, "Italic" in name)


PLEX_FACES = tuple(_make_bundled_face(f"IBMPlexSans-{style}") for style in ("Regular", "Bold", "Italic", "BoldItalic"))
FALLBACK_FACE = _make_bundled_face("DejaVuSans")
EMOJI_FACE = _make_bundled_face("NotoEmoji-Regular")
BUNDLED_FACES = (*PLEX_FACES, FALLBACK_FACE, EMOJI_FACE)
# These scripts join or reorder their letters, so a font needs shaping rules for them.
_COMPLEX_SCRIPTS = {
    *("Arab", "Syrc", "Nkoo", "Mong", "Tibt", "Mymr", "Khmr", "Sinh"),
    *("Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym"),
}
_COLOR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}


def read_font_data(face: FontFace) -> bytes:
    return face.data or face.file_path.read_bytes()


@cache
def load_font(face: FontFace) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob(read_font_data(face)), face.index))
    font.set_variations(dict(face.axes))
    return font


@cache
def get_script(char: str) -> str | None:
    """Return the ISO 15924 code of `char`, or None for a space, digit, punctuation mark or accent."""
    buffer = hb.Buffer()
    buffer.add_str(char)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


@cache
def is_invisible(char: str) -> bool:
    """Return whether `char` is a format character that needs no glyph, such as a soft hyphen."""
    if unicodedata.category(char) == "Cf":
        return unicodedata.bidirectional(char) not in ("AN", "AL")  # Arabic has visible signs in Cf
    return "VARIATION SELECTOR" in unicodedata.name(char, "")


@cache
def _has_shaping_rules(face: FontFace, script: str) -> bool:
    hb_face = load_font(face).face
    scripts = map(hb.ot_tag_to_script, hb_face.get_table_script_tags("GSUB"))
    return script in scripts or "morx" in hb_face.table_tags


@cache
def has_glyph(face: FontFace, char: str) -> bool:
    font = load_font(face)
    glyph_id = font.get_nominal_glyph(ord(char))
    if not glyph_id:
        return False
    script = get_script(char)
    if script in _COMPLEX_SCRIPTS and not _has_shaping_rules(face, script):
        return False
    if _COLOR_TABLES.intersection(font.face.table_tags) and not char.isspace():
        return _has_outline(font, glyph_id)
    return True


def _has_outline(font: hb.Font, glyph_id: int) -> bool:
    """Return whether `glyph_id` has an outline. Only outlines print, and many color glyphs have none."""
    contour_starts: list[tuple[float, float]] = []
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, _: contour_starts.append((x, y)))
    font.draw_glyph(glyph_id, pen, None)
    return bool(contour_starts)


def _sort_by_style_match(faces: FontStack, bold: bool, italic: bool) -> list[FontFace]:
    """Sort `faces` by family and then by style match. Bold and italic can be added, but not removed."""
    families = list(dict.fromkeys(face.family for face in faces))

    def get_sort_key(face: FontFace) -> tuple[int, bool, bool, bool]:
        has_extra_style = face.bold > bold or face.italic > italic
        return families.index(face.family), has_extra_style, face.bold != bold, face.italic != italic

    return sorted(faces, key=get_sort_key)


@cache
def build_fallback_chain(bold: bool, italic: bool, preferred_faces: FontStack, fallback_faces: FontStack) -> FontStack:
    """Return the faces to try in order: `preferred_faces`, bundled text fonts, `fallback_faces`, emoji."""
    plex_face = next(face for face in PLEX_FACES if face.bold == bold and face.italic == italic)
    leading_faces = _sort_by_style_match(preferred_faces, bold, italic)
    trailing_faces = _sort_by_style_match(fallback_faces, bold, italic)
    return (*leading_faces, plex_face, FALLBACK_FACE, *trailing_faces, EMOJI_FACE)
