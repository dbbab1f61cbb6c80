"""Tests that text is kerned alike when it is measured, wrapped, and drawn in a PDF or an SVG."""

import io

import pypdf
import pytest
import uharfbuzz as hb

from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.backends.svg import render_svg
from boardgen.graphics.shapes import Drawing, Text
from boardgen.typography.fonts.fallback import PLEX_FACES, load_font
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import wrap_text
from tests.support.custom_cards import read_characters
from tests.support.output_readers import read_page_texts

FONT_SIZE = 10  # mm
KERNED_TEXTS = ["AVATAR To", "Two fine flags, AVATAR", "ГАУДА Tower"]


def make_text_drawing(text, bold=False):
    return Drawing((200, 20), [Text(15j, text, FONT_SIZE, bold=bold)])


def measure_unkerned_width(text, bold=False):
    return sum(measure_text_width(char, FONT_SIZE, bold) for char in text)


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("text", KERNED_TEXTS)
def test_pdf_text_is_kerned_and_drawn_at_measured_width(write_file, text, bold):
    width = measure_text_width(text, FONT_SIZE, bold)
    assert width < measure_unkerned_width(text, bold) - 1
    start_x, end_x = (
        read_characters(write_file(render_pdf([make_text_drawing(line, bold)], "", ""), "line.pdf"))[-1][3][0]
        for line in ("|", f"{text} |")
    )
    assert end_x - start_x == pytest.approx(width + measure_text_width(" ", FONT_SIZE, bold), abs=0.01)


@pytest.mark.parametrize("bold", [False, True])
def test_kerned_text_and_ligatures_are_extracted_as_whole_words(bold):
    lines = [*KERNED_TEXTS, "P.T., F.Y. https://a.org (just) your’s", "The first office"]
    shapes = [Text(15j * number, line, FONT_SIZE, bold=bold) for number, line in enumerate(lines, 1)]
    data = render_pdf([Drawing((250, 100), shapes)], "", "")
    assert read_page_texts(data) == [" ".join(lines)]
    assert pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text().splitlines() == lines


def test_browser_draws_svg_text_at_measured_width(write_file, page):
    shapes = [Text(15j, text, FONT_SIZE, bold=bold) for text in KERNED_TEXTS for bold in (False, True)]
    page.goto(write_file(render_svg(Drawing((200, 20), shapes), ""), "lines.svg").as_uri())
    page.evaluate("document.fonts.ready")
    widths = page.evaluate("[...document.querySelectorAll('text')].map(text => text.getComputedTextLength())")
    assert widths == pytest.approx([shape.width for shape in shapes], abs=0.05)


@pytest.mark.parametrize("text", ["Anti-Tank", "over/Ant", "self-Worth re-Take"])
def test_text_wraps_exactly_at_its_kerned_width(text):
    width = measure_text_width(text, FONT_SIZE)
    assert wrap_text(text, FONT_SIZE, width) == [text]
    assert len(wrap_text(text, FONT_SIZE, width - 0.01)) == 2


@pytest.mark.parametrize("face", PLEX_FACES, ids=lambda face: face.name)
def test_bundled_font_kerns_nothing_against_space(face):
    """Shaping and line breaking rely on this when they add up the widths of words."""
    font = load_font(face)
    buffer = hb.Buffer()
    buffer.add_str(
        " ".join(char for char in map(chr, sorted(font.face.unicodes)) if char.isalnum() or "!" <= char <= "~")
    )
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    advances = [font.get_glyph_h_advance(info.codepoint) for info in buffer.glyph_infos]
    assert [position.x_advance for position in buffer.glyph_positions] == advances
