"""Tests for paper sizes, bleed, duplex alignment, calibration, low ink and the release zip."""

import io
import json
import random
import re
import zipfile
from collections import Counter

import numpy as np
import pypdf
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

import boardgen
from boardgen.cli import main
from boardgen.graphics.shapes import GraphicInstance
from boardgen.kit.components.boards import draw_map
from boardgen.kit.pipeline import plan_kit
from boardgen.model.colors import WHITE, mix_colors
from boardgen.model.custom_content import CUSTOM_DECK_COLORS
from boardgen.model.print_settings import CARD_SIZES, DUPLEX_MODES, PAPER_SIZES
from tests.support.kit_cache import load_spec, plan_example, render_board_pdf, render_example, restyle_plan
from tests.support.mixed_missions import generate_mixed_hex_mission
from tests.support.output_readers import (
    POINTS_PER_MM,
    iter_page_images,
    make_color_mask,
    measure_margins,
    read_output_json,
    read_page_texts,
    render_pdf_page,
    to_grayscale,
)
from tests.support.project_files import ROOT, SQUARE_SPEC


def make_deck_spec(*counts, **print_settings):
    deck_specs = {
        f"{'abc'[index]}x": {"cards": [{"name": "Rope", "count": count}]} for index, count in enumerate(counts)
    }
    return {"decks": deck_specs, "print": print_settings}


@pytest.mark.parametrize(("card_count", "expected_page_count"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_letter_page_holds_nine_poker_cards(build_kit, card_count, expected_page_count):
    result = build_kit(make_deck_spec(card_count), paper="letter", duplex="none")
    assert len(read_page_texts(result.folder / "cards.pdf")) == expected_page_count


@pytest.mark.parametrize("paper", [*PAPER_SIZES, "200mm x 300mm", "13in x 19in"])
@pytest.mark.slow
def test_every_card_prints_once_on_every_paper_with_no_blank_page(build_kit, paper):
    rng = random.Random(paper)
    for card in [*CARD_SIZES, "50mm x 75mm"]:
        print_options = rng.choice([{}, {}, {"gap": 2}, {"bleed": "3mm"}, {"margin": 5, "bleed": 1.5, "gap": 1}])
        duplex = rng.choice(DUPLEX_MODES[:3] if paper == "a5" else DUPLEX_MODES)
        result = build_kit(
            make_deck_spec(rng.randint(1, 7), rng.randint(1, 4), **print_options), paper=paper, card=card, duplex=duplex
        )
        pdf_path = result.folder / "cards.pdf"
        texts = read_page_texts(pdf_path)
        ids = [entry["id"] for deck in read_output_json(result, "cards")["decks"].values() for entry in deck]
        assert Counter(re.findall(r"[AB]X\d\d", " ".join(texts))) == dict.fromkeys(ids, 1), card
        assert all(re.search("Ax|Bx", text) for text in texts), card
        for page in {0, len(texts) - 1}:
            assert (
                measure_margins(render_pdf_page(pdf_path, page, 1), 1).min() >= print_options.get("margin", 6.35) - 1.5
            ), card


def test_cards_are_rotated_when_that_saves_sheets(build_kit):
    # Upright, only 2 x 2 fit with this bleed.
    assert (
        len(read_page_texts(build_kit(make_deck_spec(6, bleed=3), paper="a4", duplex="none").folder / "cards.pdf")) == 1
    )


@pytest.mark.parametrize("spec", ["museum", "hexes", "drowned-bell"])
@pytest.mark.slow
def test_kit_stays_within_margins_of_small_paper(write_file, tmp_path, spec):
    if spec == "hexes":
        file_path = write_file(generate_mixed_hex_mission(8) | {"theme": "dungeon", "rooms": "auto"})
    else:
        file_path = ROOT / "layouts" / f"{spec}.yaml"
    result = boardgen.build(file_path, tmp_path, paper="5.5in x 8.5in", duplex="none")
    assert all(measure_margins(image, 2).min() >= 5.5 for image in iter_page_images(result.files[0], 2))


def test_custom_margin_applies_to_every_page(build_kit):
    result = build_kit(SQUARE_SPEC | {"print": {"margin": "20mm", "paper": "a4"}})
    assert all(measure_margins(image, 2).min() >= 19.4 for image in iter_page_images(result.files[0], 2))


@pytest.mark.parametrize("offset", [(0, 0), (1.5, -2)])
@pytest.mark.parametrize("card", ["poker", "mini"])
@pytest.mark.parametrize("duplex", DUPLEX_MODES[1:])
@pytest.mark.slow
def test_backs_align_with_fronts_when_decks_share_partial_sheet(build_kit, duplex, card, offset):
    spec = make_deck_spec(1, 2, bleed=2, gap=2, back_offset=list(offset))
    pdf_path = build_kit(spec, paper="a3", card=card, duplex=duplex).folder / "cards.pdf"
    front, back = render_pdf_page(pdf_path, 0), render_pdf_page(pdf_path, duplex != "gutterfold")
    assert len(read_page_texts(pdf_path)) == 1 + (duplex != "gutterfold")
    for color in CUSTOM_DECK_COLORS[:2]:
        front_mask = make_color_mask(front, mix_colors(color, WHITE, 0.93), 0)
        back_mask = make_color_mask(back, color, 0)
        overlap_ratios = []
        for axis in {"long-edge": [1], "short-edge": [0], "gutterfold": [0, 1]}[duplex]:
            shift = (0, 0) if duplex == "gutterfold" else (round(-4 * offset[1]), round(-4 * offset[0]))
            mirrored_back = np.flip(np.roll(back_mask, shift, (0, 1)), axis)
            # `front_mask` is the bleed and border; all of it must have this deck's back behind it.
            overlap_ratios.append(mirrored_back[front_mask].mean())
        assert max(overlap_ratios) > 0.9, color


def locate_color_on_sheet(pdf, page, color, paper):
    """Return the offset in mm of `color` from the center of `paper`, for each page alignment at 100% scale."""
    mask = make_color_mask(render_pdf_page(pdf, page), color, 0)
    rows, columns = np.nonzero(mask)
    center = complex(columns.min() + columns.max() + 1, rows.min() + rows.max() + 1) / 8
    return {"centered": center - complex(*mask.shape[::-1]) / 8, "top left": center - complex(*PAPER_SIZES[paper]) / 2}


def measure_duplex_misalignment(pdf, front_page, paper, duplex):
    """Return the largest distance in mm between the centers of a sheet's fronts and its mirrored backs."""
    fronts = locate_color_on_sheet(pdf, front_page, mix_colors(CUSTOM_DECK_COLORS[0], WHITE, 0.93), paper)
    backs = locate_color_on_sheet(pdf, front_page + 1, CUSTOM_DECK_COLORS[0], paper)
    flip_sign = -1 if duplex == "long-edge" else 1
    return max(abs(fronts[alignment] - flip_sign * backs[alignment].conjugate()) for alignment in fronts)


@pytest.mark.parametrize("duplex", ["long-edge", "short-edge"])
@pytest.mark.slow
def test_default_backs_align_with_fronts_for_any_page_alignment(build_kit, duplex):
    directory = build_kit(make_deck_spec(1, bleed=2), duplex=duplex).folder
    for suffix, paper in (("", "a4"), ("-a4", "a4"), ("-letter", "letter")):
        for stem, front_page in (("print-and-play", 1), ("cards", 0)):
            file_path = directory / f"{stem}{suffix}.pdf"
            assert measure_duplex_misalignment(file_path, front_page, paper, duplex) < 0.5, file_path.name


@pytest.mark.parametrize(
    ("spec_keys", "options"), [({}, {}), ({"contents": ["rules"]}, {}), ({}, {"only": "items"})], ids=str
)
@pytest.mark.slow
def test_every_duplex_file_has_exact_paper_size(build_kit, spec_keys, options):
    result = build_kit({"decks": {"items": ["Rope"]}} | spec_keys, **options)
    card_files = {file_path.name: file_path for file_path in result.files if file_path.name.startswith("cards")}
    for name, paper in (("cards.pdf", "a4"), ("cards-a4.pdf", "a4"), ("cards-letter.pdf", "letter")):
        for page in pypdf.PdfReader(card_files[name]).pages:
            assert np.array(page.mediabox) / POINTS_PER_MM == pytest.approx([0, 0, *PAPER_SIZES[paper]])


@pytest.mark.slow
def test_each_paper_variant_names_its_paper_and_default_file_is_a4(museum_kit):
    _cover, *pages = read_page_texts(museum_kit.files[0])
    assert museum_kit.files[0].read_bytes() == (museum_kit.folder / "print-and-play-a4.pdf").read_bytes()
    for paper in ("A4", "Letter"):
        file_path = museum_kit.folder / f"print-and-play-{paper.lower()}.pdf"
        variant_cover, *variant_pages = read_page_texts(file_path)
        assert variant_pages == pages
        assert f"Use {paper} paper" in variant_cover
        assert ".pdf" not in variant_cover
        for page in pypdf.PdfReader(file_path).pages:
            assert np.array(page.mediabox) / POINTS_PER_MM == pytest.approx([0, 0, *PAPER_SIZES[paper.lower()]])


@pytest.mark.parametrize("options", [{"paper": "a4"}, {"duplex": "none"}, {"duplex": "gutterfold"}])
def test_no_paper_variants_when_paper_is_fixed_or_kit_is_single_sided(build_kit, options):
    result = build_kit(make_deck_spec(1), **options)
    assert [file_path.name for file_path in result.files] == ["print-and-play.pdf", "cards.pdf", "cards.json"]
    assert ".pdf" not in read_page_texts(result.files[0])[0]


def test_calibration_sheet_is_written_for_each_paper_size(tmp_path):
    output = CliRunner().invoke(main, ["calibrate", "-o", str(tmp_path / "sheet.pdf")]).stdout
    assert "Print sheet-a4.pdf or sheet-letter.pdf" in output
    assert (tmp_path / "sheet.pdf").read_bytes() == (tmp_path / "sheet-a4.pdf").read_bytes()
    for paper in ("a4", "letter"):
        for page in pypdf.PdfReader(tmp_path / f"sheet-{paper}.pdf").pages:
            assert np.array(page.mediabox) / POINTS_PER_MM == pytest.approx([0, 0, *PAPER_SIZES[paper]])


@pytest.mark.slow
def test_cut_marks_lie_outside_artwork_and_bleed(build_kit):
    image = render_pdf_page(
        build_kit(make_deck_spec(6, bleed=3), paper="a4", duplex="none").folder / "cards.pdf", pixels_per_mm=10
    )
    rows, columns = np.nonzero(make_color_mask(image, mix_colors(CUSTOM_DECK_COLORS[0], WHITE, 0.93), 0))
    block = image[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert np.array(block.shape[:2]) / 10 == pytest.approx([3 * 69.5, 2 * 94.9], abs=0.3)
    for y, x in np.ndindex(3, 2):
        card = block[
            round(695 * y) + 2 : round(695 * (y + 1)) - 2, round(949 * x) + 2 : round(949 * (x + 1)) - 3
        ].copy()
        card[58:-58, 58:-58] = 255
        assert card.min() > 225
    mark_row_mask = image[rows.min() - 15].min(axis=1) < 200
    mark_offsets = np.flatnonzero(np.diff(mark_row_mask.astype(int)) == 1) - columns.min()
    assert mark_offsets / 10 == pytest.approx([3, 91.9, 97.9, 186.8], abs=0.35)


@pytest.mark.parametrize("duplex", ["long-edge", "short-edge"])
@pytest.mark.slow
def test_calibration_sheet_reading_cancels_printer_drift(tmp_path, duplex):
    file_path, drift = tmp_path / "sheet.pdf", (-2.0, 3.5)
    assert CliRunner().invoke(main, ["calibrate", "-o", str(file_path), "--duplex", duplex]).exit_code == 0
    front = np.flip(render_pdf_page(file_path, 0, 10).min(axis=2) < 128, 1 if duplex == "long-edge" else 0)
    # If the back drifts in one direction, the front's cross appears shifted in the opposite one.
    shifted_front = np.roll(front, (round(-10 * drift[1]), round(-10 * drift[0])), (0, 1))[900:1900, 550:1550]
    cross_position = (shifted_front.sum(axis=0).argmax() + 551) / 10, (shifted_front.sum(axis=1).argmax() + 901) / 10
    with pypdfium2.PdfDocument(file_path) as document:
        text, height = document[1].get_textpage(), document[1].get_height()
        chars = [
            (text.get_text_range(index, 1), np.array(text.get_charbox(index)) / POINTS_PER_MM)
            for index in range(text.count_chars())
        ]
    char_centers = [
        (char, (box[0] + box[2]) / 2, height / POINTS_PER_MM - (box[1] + box[3]) / 2) for char, box in chars
    ]
    for axis, name in enumerate("xy"):
        axis_label = next(
            char_center for char_center in char_centers if char_center[0] == name and 90 < char_center[2] < 190
        )
        zero_position, five_positions = (
            [
                char_center[1 + axis]
                for char_center in char_centers
                if char_center[0] == digit and abs(complex(*char_center[1:]) - complex(*axis_label[1:])) < 9
            ]
            for digit in "05"
        )
        zero_position = min(zero_position, key=lambda position: abs(position - axis_label[1 + axis]))
        assert five_positions[-1] - zero_position == pytest.approx(5, abs=0.2)
        assert cross_position[axis] - zero_position == pytest.approx(-drift[axis], abs=0.25)


def measure_total_ink(pdf):
    return sum((255 - image.mean()) * image.size for image in iter_page_images(pdf, 3))


@pytest.mark.parametrize("name", ["museum", "foundry", "magpie"])
@pytest.mark.slow
def test_low_ink_uses_at_most_third_of_ink_and_keeps_all_text(name):
    color_pdf = render_example(name)["print-and-play.pdf"]
    low_ink_pdf = render_example(name, low_ink=True)["print-and-play.pdf"]
    assert measure_total_ink(low_ink_pdf) <= measure_total_ink(color_pdf) / 3
    assert read_page_texts(low_ink_pdf) == read_page_texts(color_pdf)


@pytest.mark.parametrize("name", ["tiny", "foundry", "ice-station"])
@pytest.mark.slow
def test_low_ink_board_text_has_grayscale_contrast(name):
    pdf = render_board_pdf(restyle_plan(plan_example(name), low_ink=True))
    gray = to_grayscale(render_pdf_page(pdf, pixels_per_mm=8, bleed=True))
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        for index in (
            char_index for char_index in range(text.count_chars()) if text.get_text_range(char_index, 1).isalnum()
        ):
            left, bottom, right, top = (round(8 * side / POINTS_PER_MM) for side in text.get_charbox(index))
            patch = gray[len(gray) - top - 2 : len(gray) - bottom + 2, left - 2 : right + 2]
            assert patch.min() < 150 < 230 < patch.max()


@pytest.mark.slow
@pytest.mark.parametrize("low_ink", [False, True])
def test_edge_symbols_contrast_with_their_lane(low_ink):
    plan = plan_kit(load_spec(SQUARE_SPEC | {"layout": "exact", "scale": "120mm"}))
    gray = to_grayscale(render_pdf_page(render_board_pdf(restyle_plan(plan, low_ink=low_ink)), pixels_per_mm=12))
    shapes = draw_map(plan.map).shapes
    positions = [12 * shape.position for shape in shapes if isinstance(shape, GraphicInstance)]
    assert len(positions) > 20
    for x, y in ((round(position.real), round(position.imag)) for position in positions):
        assert np.ptp(gray[y - 8 : y + 9, x - 8 : x + 9]) > 80


@pytest.mark.slow
def test_low_ink_colored_arrows_differ_from_white_in_grayscale():
    files = render_example("museum", low_ink=True)
    gray = to_grayscale(render_pdf_page(files["board.pdf"], pixels_per_mm=8))
    for arrow in json.loads(files["board.json"])["arrows"]:
        x, y = (8 * (np.array(arrow["outline"][0]) * 0.57 + np.array(arrow["outline"][4]) * 0.43)).astype(int)
        assert (gray[y - 9 : y + 10, x - 9 : x + 10].min() < 160) == (arrow["color"] != "white")
        assert (gray[y - 9 : y + 10, x - 9 : x + 10].max() < 240) == (arrow["color"] != "white")


def test_low_ink_hex_board_shows_guard_facing(build_kit):
    result = build_kit({"hex": {"grid": ["..."]}, "patrols": {"red": {"beat": ["B1", "C1"]}}}, low_ink=True)
    x, y = (8 * np.array(read_output_json(result)["cells"]["B1"]["at"]) + [8 * 5.2, 0]).astype(int)
    assert render_pdf_page(result.folder / "board.pdf", pixels_per_mm=8)[y - 3 : y + 4, x - 3 : x + 4].max() < 150


@pytest.mark.parametrize(
    ("print_settings", "expected_text"), [({"bleed": 0.125}, "for inches"), ({"back_offset": [0, 10]}, "margin: 14mm")]
)
def test_risky_print_setting_warns(write_file, print_settings, expected_text):
    (warning,) = boardgen.check(write_file(make_deck_spec(1, **print_settings)))
    assert expected_text in warning


def test_colors_confusable_under_color_blindness_warn(write_file):
    def get_color_warnings(first, second):
        patrols = {"a": {"loop": ["A"], "color": first}, "b": {"loop": ["C"], "color": second}}
        return [
            warning for warning in boardgen.check(write_file(SQUARE_SPEC | {"patrols": patrols})) if "'b'" in warning
        ]

    assert "colour-blind players" in get_color_warnings("#B5651D", "#5E8C1E")[0]
    assert get_color_warnings("#0072B2", "#E69F00") == []


def test_board_pdf_has_bleed_and_every_pdf_has_metadata(build_kit):
    result = build_kit(SQUARE_SPEC | {"title": "Heist", "author": "A. Designer", "theme": "blueprint"})
    page = pypdf.PdfReader(result.folder / "board.pdf").pages[0]
    assert np.array([page.trimbox.width, page.trimbox.height]) / POINTS_PER_MM == pytest.approx(
        result.board_size, abs=0.01
    )
    assert np.subtract(page.trimbox, page.bleedbox) / POINTS_PER_MM == pytest.approx(
        [3.175, 3.175, -3.175, -3.175], abs=0.01
    )
    assert make_color_mask(render_pdf_page(result.folder / "board.pdf", bleed=True)[:12, :-1], "#12304F").all()
    for reader in (pypdf.PdfReader(file_path) for file_path in result.files if file_path.suffix == ".pdf"):
        assert (reader.metadata.title[:5], reader.metadata.author) == ("Heist", "A. Designer")
        assert reader.outline
        assert reader.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"


@pytest.mark.slow
def test_release_zip_has_all_variants_and_ignores_printer_settings(build_kit):
    spec = SQUARE_SPEC | {"title": "A/B Heist", "author": "A. Designer", "version": "1.2", "license": "CC BY 4.0"}
    data = build_kit(spec, release=True).files[-1].read_bytes()
    assert (
        build_kit(spec | {"print": {"back_offset": [3, 3], "paper": "a3", "margin": 0}}, release=True)
        .files[-1]
        .read_bytes()
        == data
    )
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert len(files) == 6
    assert all(
        expected_text in files["README.txt"].decode() for expected_text in ("Version: 1.2", "A. Designer", "CC BY 4.0")
    )
    assert Image.open(io.BytesIO(files["cover.png"])).size == (1600, 1400)
    for paper in ("A4", "Letter"):
        color_pdf, low_ink_pdf = (files[f"a-b-heist-{paper}-{style}.pdf"] for style in ("colour", "low-ink"))
        sizes = {
            (round(page.mediabox.width / POINTS_PER_MM, 1), round(page.mediabox.height / POINTS_PER_MM, 1))
            for page in pypdf.PdfReader(io.BytesIO(low_ink_pdf)).pages
        }
        assert sizes == {PAPER_SIZES[paper.lower()]}
        assert measure_total_ink(low_ink_pdf) < measure_total_ink(color_pdf) / 3
