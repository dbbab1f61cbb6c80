"""Reads a custom font file into faces: TrueType, OpenType, WOFF, a collection or a variable font."""

import hashlib
import io
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont

from boardgen.diagnostics.errors import format_list
from boardgen.model.font_face import FontFace, FontStack

# Embedding permission bits of the fsType field in the OS/2 table.
_RESTRICTED_LICENSE = 0x0002
_NO_SUBSETS_OR_OUTLINES = 0x0300
_OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
_REGULAR_WEIGHT = 400
_BOLD_WEIGHT = 700
_MIN_BOLD_WEIGHT = 600

# Silence fontTools' warnings about timestamps and padding, which a designer cannot act on.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class _FontStyle:
    index: int
    family: str
    name: str
    bold: bool
    italic: bool
    axes: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class _ParsedFont:
    data: bytes
    default_styles: list[_FontStyle]  # regular, bold and italic, where present
    named_styles: list[_FontStyle]  # all styles that a spec can name
    has_outlines: bool
    is_embeddable: bool


def read_faces(path: Path, style_name: str = "") -> FontStack:
    """Return the default faces in `path`, or the face `style_name`. Raises ValueError if unusable."""
    try:
        parsed_font = _parse_font(path.read_bytes())
    except Exception:  # a damaged table can make fontTools raise any exception
        raise ValueError(
            f"cannot read '{path.name}' as a font; use an undamaged TTF, OTF, TTC, WOFF or WOFF2 file"
        ) from None
    if not parsed_font.has_outlines:
        raise ValueError(f"'{path.name}' has only bitmap glyphs, which cannot be printed; use another font")
    if not parsed_font.is_embeddable:
        raise ValueError(f"the maker of '{path.name}' forbids embedding it in a PDF; use another font")
    styles = [_find_named_style(parsed_font, style_name, path)] if style_name else parsed_font.default_styles
    digest = hashlib.sha256(parsed_font.data).hexdigest()
    faces = []
    for style in styles:
        name = "own-" + hashlib.sha256(f"{digest} {style.index} {style.axes}".encode()).hexdigest()[:12]
        family = style.family or path.stem
        faces.append(FontFace(name, path, style.bold, style.italic, family, parsed_font.data, style.index, style.axes))
    return tuple(faces)


def _find_named_style(parsed_font: _ParsedFont, style_name: str, path: Path) -> _FontStyle:
    for style in parsed_font.named_styles:
        spellings = (style.name, f"{style.family} {style.name}", style.family)
        if style_name.casefold() in map(str.casefold, spellings):
            return style
    has_multiple_families = len({style.family for style in parsed_font.named_styles}) > 1
    names = [
        f"{style.family} {style.name}" if has_multiple_families else style.name for style in parsed_font.named_styles
    ]
    raise ValueError(f"'{path.name}' has no style '{style_name}'; it has {format_list(names, 20)}")


@lru_cache(16)
def _parse_font(data: bytes) -> _ParsedFont:
    """Parse the font file `data`. The result is cached, since the studio reloads on each save."""
    if data.startswith(b"wOF"):
        woff_font = TTFont(io.BytesIO(data), recalcTimestamp=False, recalcBBoxes=False)
        woff_font.flavor = None
        sfnt_buffer = io.BytesIO()
        woff_font.save(sfnt_buffer)
        data = sfnt_buffer.getvalue()
    is_collection = data.startswith(b"ttcf")
    fonts = TTCollection(io.BytesIO(data), lazy=True).fonts if is_collection else [TTFont(io.BytesIO(data))]
    default_styles: list[_FontStyle] = []
    named_styles: list[_FontStyle] = []
    for index, font in enumerate(fonts):
        for tag in ("hhea", "maxp", "cmap", "hmtx", *_OUTLINE_TABLES):
            if tag in font or tag not in _OUTLINE_TABLES:
                font.getTableData(tag)  # raises if the file is truncated
        base_style = _read_base_style(font, index)
        default_styles += _iter_default_styles(font, base_style) if "fvar" in font else [base_style]
        named_styles += _iter_named_instances(font, base_style) if "fvar" in font else [base_style]
    embedding_flags = fonts[0]["OS/2"].fsType if "OS/2" in fonts[0] else 0
    return _ParsedFont(
        data,
        default_styles,
        named_styles,
        has_outlines=any(tag in fonts[0] for tag in _OUTLINE_TABLES),
        is_embeddable=embedding_flags != _RESTRICTED_LICENSE and not embedding_flags & _NO_SUBSETS_OR_OUTLINES,
    )


def _read_base_style(font: TTFont, index: int) -> _FontStyle:
    flags = font["head"].macStyle
    family = font["name"].getBestFamilyName() or ""
    return _FontStyle(index, family, font["name"].getBestSubFamilyName() or "", bool(flags & 1), bool(flags & 2))


def _make_instance_style(base_style: _FontStyle, name: str, axes: dict[str, float]) -> _FontStyle:
    """Return the style of a variable font at the coordinates `axes`."""
    bold = axes["wght"] >= _MIN_BOLD_WEIGHT if "wght" in axes else base_style.bold
    italic = base_style.italic or bool(axes.get("ital") or axes.get("slnt"))
    return _FontStyle(base_style.index, base_style.family, name, bold, italic, tuple(axes.items()))


def _iter_default_styles(font: TTFont, base_style: _FontStyle) -> Iterator[_FontStyle]:
    """Yield regular and bold styles with explicit weights, since many variable fonts default to thin."""
    axis_by_tag = {axis.axisTag: axis for axis in font["fvar"].axes}
    slants: list[dict[str, float]] = [{}]
    if "ital" in axis_by_tag:
        slants.append({"ital": 1})
    elif "slnt" in axis_by_tag:
        slants.append({"slnt": axis_by_tag["slnt"].minValue})
    for slant in slants:
        for weight in (_REGULAR_WEIGHT, _BOLD_WEIGHT):
            requested_coordinates = {"wght": weight, **slant}
            coordinates = {
                tag: min(max(requested_coordinates.get(tag, axis.defaultValue), axis.minValue), axis.maxValue)
                for tag, axis in axis_by_tag.items()
            }
            yield _make_instance_style(base_style, "", coordinates)


def _iter_named_instances(font: TTFont, base_style: _FontStyle) -> Iterator[_FontStyle]:
    for instance in font["fvar"].instances:
        yield _make_instance_style(
            base_style, font["name"].getDebugName(instance.subfamilyNameID) or "", instance.coordinates
        )
