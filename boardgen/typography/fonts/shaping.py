"""Shapes text into positioned glyphs with HarfBuzz. Lengths are in ems."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from boardgen.model.font_face import FontFace, FontStack
from boardgen.typography.fonts import direction
from boardgen.typography.fonts.fallback import (
    EMOJI_FACE,
    FALLBACK_FACE,
    PLEX_FACES,
    get_script,
    has_glyph,
    is_invisible,
    load_font,
)

ZERO_WIDTH_JOINER = "\u200d"
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
_DOTTED_CIRCLE = "\u25cc"  # HarfBuzz inserts it for a combining mark with no base letter
ALPHABETIC_SCRIPTS = ("Latn", "Grek", "Cyrl")
_KANA = ("Hira", "Kana")
UNDETERMINED_LANGUAGE = "und"  # with no language at all, HarfBuzz would take the machine's locale
_COMMON_CHARS = "".join(map(chr, range(0x20, 0x100))) + "–—‘’“”•…−"
_WORD = re.compile("[^ ]+ *| +")


class Glyph(NamedTuple):
    id: int
    advance: float
    offset: complex  # from the pen position, with y upward


class Cluster(NamedTuple):
    """A group of characters and the glyphs that they are shaped into."""

    text: str
    glyphs: tuple[Glyph, ...]


class GlyphRun(NamedTuple):
    """A segment of a line in one face.

    Most runs have one glyph for each character, with no offset. Those have `glyph_ids` and
    `advances`, which are much faster to build and to print. The others have `clusters`.
    """

    face: FontFace
    text: str
    width: float
    glyph_ids: tuple[int, ...] = ()
    advances: tuple[int, ...] = ()  # in font units, with kerning
    clusters: tuple[Cluster, ...] = ()  # from left to right
    right_to_left: bool = False


def split_graphemes(text: str) -> list[str]:
    """Split `text` into grapheme clusters: a character with its marks, or an emoji sequence."""
    graphemes: list[str] = []
    for char in text:
        is_mark = unicodedata.category(char)[0] == "M" or char in _SKIN_TONES or is_invisible(char)
        if graphemes and (is_mark or graphemes[-1].endswith(ZERO_WIDTH_JOINER)):
            graphemes[-1] += char
        else:
            graphemes.append(char)
    return graphemes


@cache
def _select_grapheme_faces(grapheme: str, fallback_chain: FontStack) -> tuple[FontFace | None, ...]:
    """Return a face per character, shared if possible, since a font positions only its own marks."""
    visible_chars = [char for char in grapheme if not is_invisible(char)]
    if len(visible_chars) > 1 and has_glyph(EMOJI_FACE, visible_chars[-1]):
        fallback_chain = tuple(face for face in fallback_chain if face is not FALLBACK_FACE)  # it lacks emoji sequences
    shared_face = next((face for face in fallback_chain if all(has_glyph(face, char) for char in visible_chars)), None)
    if shared_face:
        return (shared_face,) * len(grapheme)
    faces = [next((face for face in fallback_chain if has_glyph(face, char)), None) for char in grapheme]
    # A generic accent may come from another font, but a script-specific mark may not.
    return tuple(
        None if index and get_script(char) and face != faces[0] else face
        for index, (char, face) in enumerate(zip(grapheme, faces))
    )


def _select_faces(text: str, fallback_chain: FontStack) -> list[FontFace | None]:
    return [face for grapheme in split_graphemes(text) for face in _select_grapheme_faces(grapheme, fallback_chain)]


def _resolve_scripts(text: str) -> list[str | None]:
    """Return each character's script. One with none inherits the previous script, or else the next."""
    char_scripts = ["Kana" if script in _KANA else script for script in map(get_script, text)]
    current_script = next(filter(None, char_scripts), None)
    resolved_scripts = []
    for script in char_scripts:
        current_script = script or current_script
        resolved_scripts.append(current_script)
    return resolved_scripts


@cache
def _get_common_chars(face: FontFace) -> frozenset[str]:
    """Return the Latin letters, digits and punctuation that `face` can shape one word at a time.

    Plex kerns nothing against a space. Another font may, so it has no such characters.
    """
    chars = _COMMON_CHARS if face in PLEX_FACES else ""
    return frozenset(char for char in chars if unicodedata.category(char)[0] != "C" and has_glyph(face, char))


def _shape_run(face: FontFace, text: str, span: range, right_to_left: bool, language: str) -> GlyphRun:
    """Shape `span` of `text`. The rest of `text` is context, to which a letter may join."""
    font = load_font(face)
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)), span.start, len(span))
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = language
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    infos = buffer.glyph_infos
    positions = buffer.glyph_positions or ()
    units_per_em = font.face.upem
    run_text = text[span.start : span.stop] if infos else ""
    advances = tuple([position.x_advance for position in positions])
    width = sum(advances) / units_per_em
    has_offsets = any(position.x_offset or position.y_offset for position in positions)
    if not right_to_left and not has_offsets and [info.cluster for info in infos] == list(span):
        return GlyphRun(face, run_text, width, tuple([info.codepoint for info in infos]), advances)
    glyphs_by_cluster: dict[int, list[Glyph]] = {}
    for info, position in zip(infos, positions):
        glyph = Glyph(
            info.codepoint,
            position.x_advance / units_per_em,
            complex(position.x_offset, position.y_offset) / units_per_em,
        )
        glyphs_by_cluster.setdefault(info.cluster, []).append(glyph)
    cluster_ends = dict(pairwise([*sorted(glyphs_by_cluster), span.stop]))
    clusters = tuple(
        Cluster(text[start : cluster_ends[start]], tuple(glyphs)) for start, glyphs in glyphs_by_cluster.items()
    )
    return GlyphRun(face, run_text, width, clusters=clusters, right_to_left=right_to_left)


@lru_cache(20_000)
def _shape_word(face: FontFace, word: str, language: str) -> GlyphRun:
    return _shape_run(face, word, range(len(word)), False, language)


def _shape_by_word(face: FontFace, text: str, language: str) -> GlyphRun:
    """Shape `text` by joining its cached words, which is faster, unless one of them has a ligature."""
    words = [_shape_word(face, word, language) for word in _WORD.findall(text)]
    if len(words) == 1:
        return words[0]
    _, _, widths, glyph_ids, advances, clusters, _ = zip(*words)
    if any(clusters):
        return _shape_run(face, text, range(len(text)), False, language)
    return GlyphRun(face, text, sum(widths), tuple(chain(*glyph_ids)), tuple(chain(*advances)))


def shape_line(text: str, fallback_chain: FontStack, language: str) -> tuple[GlyphRun, ...]:
    """Return one line's runs, from left to right, in the forms of the BCP 47 tag `language`.

    Each character uses the first face of `fallback_chain` that has it.
    """
    if text and _get_common_chars(fallback_chain[0]).issuperset(text):
        return (_shape_by_word(fallback_chain[0], text, language),)
    text = re.sub(r"[\t\n\r]", " ", text)
    runs = []
    start = 0
    for (level, face, _), group in groupby(
        zip(direction.compute_embedding_levels(text), _select_faces(text, fallback_chain), _resolve_scripts(text))
    ):
        span = range(start, start + len(list(group)))
        run = _shape_run(face or FALLBACK_FACE, text, span, level % 2 == 1, language)
        if run.text:
            runs.append((level, run))
        start = span.stop
    return tuple(direction.reorder_visually(runs))


def find_missing_characters(text: str, fallback_chain: FontStack) -> str:
    missing_chars = (char for char, face in zip(text, _select_faces(text, fallback_chain)) if not face)
    return "".join(char for char in dict.fromkeys(missing_chars) if not char.isspace() and not is_invisible(char))


def find_orphan_marks(text: str, fallback_chain: FontStack) -> str:
    """Return the combining marks in `text` that have no valid base and would print on a dotted circle."""
    orphan_marks = ""
    for run in shape_line(text, fallback_chain, UNDETERMINED_LANGUAGE):
        dotted_circle_id = load_font(run.face).get_nominal_glyph(ord(_DOTTED_CIRCLE))
        for cluster in run.clusters:
            if _DOTTED_CIRCLE not in cluster.text and any(glyph.id == dotted_circle_id for glyph in cluster.glyphs):
                orphan_marks += cluster.text[-1]
    return orphan_marks
