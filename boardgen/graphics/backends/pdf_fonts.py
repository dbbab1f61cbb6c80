"""Embeds a font subset in a PDF as a CID font, with its glyph widths and its ToUnicode CMap."""

import hashlib
import zlib

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFDocument, PDFStream

from boardgen.graphics.backends.pdf_text import FontEncoding
from boardgen.typography.fonts.fallback import load_font
from boardgen.typography.fonts.subsetting import subset_font

_MAX_CMAP_BLOCK_ENTRIES = 100
_CMAP_TEMPLATE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
_SYMBOLIC_FLAG = 4


def make_flate_stream(data: bytes, **entries: object) -> PDFStream:
    """Return a PDF stream for `data`, which must already be compressed with zlib."""
    return PDFStream(PDFDictionary({"Filter": "/FlateDecode", **entries}), data)


def _build_unicode_cmap(font: FontEncoding) -> bytes:
    lines = [
        f"<{cid:04x}> <{encoded_glyph.text.encode('utf-16-be').hex()}>"
        for encoded_glyph, cid in font.code_by_glyph.items()
    ]
    blocks = []
    for start in range(0, len(lines), _MAX_CMAP_BLOCK_ENTRIES):
        block = lines[start : start + _MAX_CMAP_BLOCK_ENTRIES]
        blocks += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return _CMAP_TEMPLATE.format("\n".join(blocks)).encode()


def make_font_object(document: PDFDocument, font: FontEncoding) -> PDFDictionary:
    font_subset = subset_font(font.face, frozenset(encoded_glyph.glyph_id for encoded_glyph in font.code_by_glyph))
    # A subset's name starts with a unique tag of six capital letters.
    tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(font_subset.data).digest()[:6])
    name = f"/{tag}+{font.face.name}"
    full_font = load_font(font.face)
    extents = full_font.get_font_extents("ltr")
    ascent = round(1000 * extents.ascender / full_font.face.upem)
    descent = round(1000 * extents.descender / full_font.face.upem)
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC_FLAG,
        "FontBBox": f"[-1000 {descent} 2000 {ascent}]",
        "ItalicAngle": 0,
        "Ascent": ascent,
        "Descent": descent,
        "CapHeight": ascent,
        "StemV": 80,
        "FontFile2": make_flate_stream(zlib.compress(font_subset.data), Length1=len(font_subset.data)),
    }
    glyph_ids = [0, *(font_subset.new_ids[encoded_glyph.glyph_id] for encoded_glyph in font.code_by_glyph)]
    widths = " ".join(f"{1000 * encoded_glyph.width:.2f}" for encoded_glyph in font.code_by_glyph)
    cid_font = {
        "Type": "/Font",
        "Subtype": "/CIDFontType2",
        "BaseFont": name,
        "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
        "FontDescriptor": document.Reference(PDFDictionary(descriptor)),
        "W": f"[1 [{widths}]]",
        "CIDToGIDMap": make_flate_stream(zlib.compress(b"".join(glyph_id.to_bytes(2) for glyph_id in glyph_ids))),
    }
    return PDFDictionary(
        {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": PDFArray([document.Reference(PDFDictionary(cid_font))]),
            "ToUnicode": make_flate_stream(zlib.compress(_build_unicode_cmap(font))),
        }
    )
