"""Build decks, images and fonts for custom-card tests, and read the printed cards back."""

import ctypes
import io

import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

import boardgen
from tests.support.output_readers import POINTS_PER_MM, render_pdf_page
from tests.support.project_files import ROOT

FONT_DIRECTORY = ROOT / "tests/files/fonts"
OTF_PATH = ROOT / "layouts/lantern-tide/fonts/LobsterTwo-Bold.otf"
FULL_CARD_BOX = [0, 0, "100%", "100%"]


def make_deck_spec(*cards, **extra_keys):
    return {"decks": {"items": {"cards": list(cards)}}, "print": {"duplex": "none"}, **extra_keys}


def make_png(color, size=(40, 40)):
    buffer = io.BytesIO()
    Image.new("RGBA", size, color).save(buffer, "PNG")
    return buffer.getvalue()


def make_block_font(chars, family="Blocks"):
    """Return a TrueType font in which each character of `chars` is a filled square."""
    pen, builder, buffer = TTGlyphPen(None), FontBuilder(1000), io.BytesIO()
    pen.moveTo((100, 0))
    for point in ((100, 700), (900, 700), (900, 0)):
        pen.lineTo(point)
    pen.closePath()
    glyph_names, square_glyph = [".notdef", *(f"g{ord(char)}" for char in chars)], pen.glyph()
    builder.setupGlyphOrder(glyph_names)
    builder.setupCharacterMap(dict(zip(map(ord, chars), glyph_names[1:])))
    builder.setupGlyf(dict.fromkeys(glyph_names, square_glyph))
    builder.setupHorizontalMetrics(dict.fromkeys(glyph_names, (1000, 100)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(buffer)
    return buffer.getvalue()


def read_characters(pdf_path, page=0):
    """Return (character, font name, size in points, box in millimetres) for each glyph on `page`."""
    characters, pdfium = [], pypdfium2.raw
    with pypdfium2.PdfDocument(pdf_path) as document:
        text_page, height = document[page].get_textpage(), document[page].get_height()
        for index in range(text_page.count_chars()):
            char, font_name, matrix = (
                chr(pdfium.FPDFText_GetUnicode(text_page, index)),
                ctypes.create_string_buffer(99),
                pdfium.FS_MATRIX(),
            )
            if not char.isspace():
                pdfium.FPDFText_GetFontInfo(text_page, index, font_name, 99, None)
                pdfium.FPDFText_GetMatrix(text_page, index, matrix)
                left, bottom, right, top = text_page.get_charbox(index)
                box = [coordinate / POINTS_PER_MM for coordinate in (left, height - top, right, height - bottom)]
                size = pdfium.FPDFText_GetFontSize(text_page, index) * abs(complex(matrix.a, matrix.b))
                characters.append((char, font_name.value.decode(), size, box))
    return characters


def make_template_spec(boxes, *cards, **extra_keys):
    """Return a spec with one deck whose template consists of `boxes`."""
    spec = make_deck_spec(*(cards or ["A"]), **extra_keys)
    spec["decks"]["items"]["template"] = {"boxes": boxes}
    return spec


def export_shop_pdf(spec_path):
    """Export a PDF with one page for each face of each card, and return its path."""
    return boardgen.export(spec_path, "shop", spec_path.parent / "shop").folder / "cards.pdf"


def render_card_face(spec_path, page=0, pixels_per_mm=4, bleed=False):
    return render_pdf_page(export_shop_pdf(spec_path), page, pixels_per_mm, bleed)


def read_text_lines(pdf_path, page=0):
    with pypdfium2.PdfDocument(pdf_path) as document:
        text = document[page].get_textpage().get_text_range()
    return [line.strip() for line in text.replace("\ufffe", "-\n").splitlines()]


def collect_errors(spec_path):
    """Return (file name, line, message) for each error that `check` finds in `spec_path`."""
    try:
        boardgen.check(spec_path)
    except boardgen.SpecError as error:
        return [
            (problem.file.replace("\\", "/").rpartition("/")[2], problem.line, problem.message)
            for problem in error.problems
        ]
    return []
