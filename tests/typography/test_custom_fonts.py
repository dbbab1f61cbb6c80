"""Test custom fonts in each file format."""

import io
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import boardgen
from tests.support.custom_cards import (
    FULL_CARD_BOX,
    OTF_PATH,
    collect_errors,
    export_shop_pdf,
    make_block_font,
    make_deck_spec,
    make_template_spec,
    read_characters,
    render_card_face,
)
from tests.support.output_readers import make_color_mask, read_page_texts
from tests.support.project_files import ROOT, SQUARE_SPEC

BUNDLED_FONT_DIRECTORY = ROOT / "boardgen/typography/fonts"


def serialize_font(font):
    buffer = io.BytesIO()
    font.save(buffer)
    return buffer.getvalue()


def make_variable_font():
    """Return a font whose Q is 0.1 em wide at the default weight of 100, and 0.9 em wide at 900."""
    builder = FontBuilder(font=TTFont(io.BytesIO(make_block_font("Q"))))
    corners = builder.font["glyf"]["g81"].coordinates
    corners[2], corners[3] = (200, 700), (200, 0)
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [{"location": {"wght": 900}, "stylename": "Black"}])
    deltas = [(0, 0), (0, 0), (800, 0), (800, 0), *[(0, 0)] * 4]
    builder.setupGvar({"g81": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    return serialize_font(builder.font)


def measure_width_in_ems(write_file, text, font):
    spec = make_template_spec([{"text": text, "at": FULL_CARD_BOX, "size": "40mm", "color": "#000000"}], font=font)
    return make_color_mask(render_card_face(write_file(spec)), "#000000", 100).any(axis=0).sum() / 4 / 40


def test_custom_fonts_precede_bundled_fonts_in_fallback_chain(build_kit, write_file):
    write_file(make_block_font("東Q"), "first.ttf")
    write_file(make_block_font("東京", "Other"), "second.ttf")
    spec = make_deck_spec(
        {"name": "東京", "text": "Q Łódź " + "東京" * 20}, font=["first.ttf", "second.ttf"], title="東"
    )
    result = build_kit(SQUARE_SPEC | spec | {"nodes": {**SQUARE_SPEC["nodes"], "A": {"at": [0, 0], "label": "京"}}})
    assert "京" in read_page_texts(result.folder / "board.pdf")[0]
    font_by_char = {char: font for char, font, _, _ in read_characters(build_kit(spec).folder / "cards.pdf")}
    assert font_by_char["Q"] == font_by_char["東"] != font_by_char["京"]
    assert "Plex" in font_by_char["Ł"]
    assert "Plex" not in font_by_char["Q"] + font_by_char["京"]
    with pytest.raises(boardgen.SpecError, match="cannot print"):
        build_kit(make_deck_spec({"name": "東京"}))


def test_invalid_font_file_is_rejected(write_file):
    write_file(make_block_font("Q")[:200], "cut.ttf")
    with pytest.raises(boardgen.SpecError, match=r"cannot read 'cut\.ttf' as a font"):
        boardgen.load(write_file(make_deck_spec("A", font="cut.ttf")))


@pytest.mark.parametrize(
    "source", [OTF_PATH, BUNDLED_FONT_DIRECTORY / "IBMPlexSans-Italic.ttf"], ids=["cff", "truetype"]
)
@pytest.mark.parametrize("flavor", ["woff", "woff2"])
@pytest.mark.slow
def test_web_font_renders_same_as_uncompressed_font(write_file, source, flavor):
    font = TTFont(io.BytesIO(source.read_bytes()))
    write_file(source.read_bytes(), "plain.otf")
    font.flavor = flavor
    write_file(serialize_font(font), f"packed.{flavor}")
    card = {"name": "Quaff", "text": "A fine AVATAR office."}
    default_image, uncompressed_image, compressed_image = (
        render_card_face(write_file(make_deck_spec(card, font=name))) for name in ([], "plain.otf", f"packed.{flavor}")
    )
    assert np.array_equal(uncompressed_image, compressed_image)
    assert not np.array_equal(uncompressed_image, default_image)
    assert (
        "A fine AVATAR office."
        in read_page_texts(export_shop_pdf(write_file(make_deck_spec(card, font="plain.otf"))))[0]
    )


def test_title_and_body_use_separate_fonts(write_file):
    write_file(OTF_PATH.read_bytes(), "title.otf")
    write_file(make_block_font("QZ"), "body.ttf")
    spec = make_deck_spec({"name": "Q", "text": "Z"}, font={"title": "title.otf", "body": "body.ttf"})
    font_by_char = {char: font for char, font, _, _ in read_characters(export_shop_pdf(write_file(spec)))}
    assert len({font_by_char["Q"], font_by_char["Z"], font_by_char["I"]}) == 3
    assert "Plex" in font_by_char["I"]


def test_font_collection_provides_styles_and_named_members(write_file):
    collection = TTCollection()
    files = [BUNDLED_FONT_DIRECTORY / "IBMPlexSans-Regular.ttf", BUNDLED_FONT_DIRECTORY / "IBMPlexSans-Bold.ttf"]
    collection.fonts = [TTFont(io.BytesIO(data)) for data in (*map(Path.read_bytes, files), make_block_font("Q"))]
    write_file(serialize_font(collection), "all.ttc")
    font_by_char = {
        char: font
        for char, font, _, _ in read_characters(
            export_shop_pdf(write_file(make_deck_spec({"name": "Z", "text": "Q"}, font="all.ttc")))
        )
    }
    assert font_by_char["Z"] != font_by_char["Q"]
    assert "Plex" not in font_by_char["Z"] + font_by_char["Q"]
    assert measure_width_in_ems(write_file, "Q", "all.ttc") < 0.7
    assert measure_width_in_ems(write_file, "Q", {"file": "all.ttc", "style": "Blocks"}) == pytest.approx(0.8, abs=0.02)
    [(_, _, message)] = collect_errors(write_file(make_deck_spec("A", font={"file": "all.ttc", "style": "Thin"})))
    assert "has no style 'Thin'; it has IBM Plex Sans Regular, IBM Plex Sans Bold and Blocks Regular" in message


@pytest.mark.parametrize(
    ("text", "font", "expected_ems"),
    [("Q", "v.ttf", 0.4), ("**Q**", "v.ttf", 0.7), ("Q", {"file": "v.ttf", "style": "black"}, 0.9)],
)
def test_variable_font_uses_regular_bold_or_named_instance(write_file, text, font, expected_ems):
    write_file(make_variable_font(), "v.ttf")
    assert measure_width_in_ems(write_file, text, font) == pytest.approx(expected_ems, abs=0.02)


def test_truncated_glyph_table_is_error(write_file):
    font = bytearray((BUNDLED_FONT_DIRECTORY / "DejaVuSans.ttf").read_bytes())
    record = font.index(b"glyf")
    font[record + 8 : record + 12] = (len(font) - 1).to_bytes(4)
    write_file(bytes(font), "bad.ttf")
    [(_, line, message)] = collect_errors(write_file("decks: {a: [Rope]}\nfont: bad.ttf"))
    assert (line, "cannot read 'bad.ttf' as a font" in message) == (2, True)


def test_corrupt_glyph_is_error(write_file):
    data = bytearray(make_block_font("Q"))
    with TTFont(io.BytesIO(data)) as font:
        start = font.reader.tables["glyf"].offset + font["loca"][1]
    data[start : start + 2] = (500).to_bytes(2)  # an invalid contour count
    write_file(bytes(data), "bad.ttf")
    with pytest.raises(boardgen.SpecError, match=r"bad\.ttf:1:1: a font's glyphs are damaged"):
        export_shop_pdf(write_file(make_deck_spec("Q", font="bad.ttf")))


def test_font_that_forbids_embedding_is_rejected(write_file):
    font = TTFont(io.BytesIO(make_block_font("Q")))
    font["OS/2"].fsType = 2
    write_file(serialize_font(font), "locked.ttf")
    assert "forbids embedding" in collect_errors(write_file(make_deck_spec("Q", font="locked.ttf")))[0][2]


def test_board_svg_loads_custom_font(build_kit, write_file, page):
    write_file(make_block_font("東"), "blocks.ttf")
    result = build_kit(SQUARE_SPEC | {"title": "東東", "font": "blocks.ttf"})
    page.goto((result.folder / "board.svg").as_uri())
    statuses = page.evaluate("document.fonts.ready.then(() => [...document.fonts].map((font) => font.status))")
    assert set(statuses) == {"loaded"}
