"""Test custom card backs and sizes in the kit and in every export, and partial reprints."""

import json
from pathlib import Path

import numpy as np
import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image

import boardgen
from boardgen.cli import main
from tests.support.custom_cards import FULL_CARD_BOX, collect_errors, export_shop_pdf, make_png, render_card_face
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import SQUARE_SPEC

CARD_COLORS = ["#E00000", "#00C000", "#0000E0", "#E0E000", "#E000E0", "#00E0E0", "#804000"]
TOP_BAR_COLOR = "#404040"
# Both faces are filled with the card's color, and have a bar along the top to show orientation.
ORIENTATION_TEMPLATE = {
    "boxes": [{"at": FULL_CARD_BOX, "fill": "{color}"}, {"at": ["30%", 2, "70%", 12], "fill": TOP_BAR_COLOR}]
}


def make_colored_deck(colors, **extra_keys):
    cards = [{"name": f"Card {color[1:]}", "color": color} for color in colors]
    return {"cards": cards, "template": ORIENTATION_TEMPLATE, "back": {"template": ORIENTATION_TEMPLATE}, **extra_keys}


MIXED_SIZE_DECKS = {
    "upright": make_colored_deck(CARD_COLORS[:2]),
    "wide": make_colored_deck(CARD_COLORS[2:4], landscape=True),
    "tall": make_colored_deck(CARD_COLORS[4:6], card="tarot"),
    "huge": make_colored_deck(CARD_COLORS[6:], card="7.5 x 5 in"),
}


def compute_color_overlap(image_a, image_b, color):
    mask_a, mask_b = make_color_mask(image_a, color, 6), make_color_mask(image_b, color, 6)
    return (mask_a & mask_b).sum() / max(1, (mask_a | mask_b).sum())


def align_fronts_and_backs(pdf_path, duplex):
    """Return each sheet's front image, paired with its back image mirrored to overlay the front."""
    pages = [render_pdf_page(pdf_path, page, 2) for page in range(len(read_page_texts(pdf_path)))]
    if duplex != "gutterfold":
        return [(front, np.flip(back, int(duplex == "long-edge"))) for front, back in zip(pages[::2], pages[1::2])]
    fold_axes = [
        max((0, 1), key=lambda axis: compute_color_overlap(page, np.flip(page, axis), TOP_BAR_COLOR)) for page in pages
    ]
    return [(page, np.flip(page, axis)) for page, axis in zip(pages, fold_axes)]


@pytest.mark.parametrize("duplex", ["long-edge", "short-edge", "gutterfold"])
@pytest.mark.slow
def test_each_back_aligns_with_its_front(build_kit, duplex):
    result = build_kit({"decks": MIXED_SIZE_DECKS, "print": {"duplex": duplex, "paper": "letter"}})
    sheets = align_fronts_and_backs(result.folder / "cards.pdf", duplex)
    for color in CARD_COLORS:
        assert max(compute_color_overlap(front, back, color) for front, back in sheets) > 0.95, color
    assert all(compute_color_overlap(front, back, TOP_BAR_COLOR) > 0.85 for front, back in sheets)
    areas = [sum(make_color_mask(front, color, 6).sum() for front, _ in sheets) / 4 for color in CARD_COLORS[::2]]
    face_count = 2 if duplex == "gutterfold" else 1
    sizes = [(63.5, 88.9), (88.9, 63.5), (69.85, 120.65), (190.5, 127)]
    assert areas == pytest.approx([face_count * (width * height - 4 * width) for width, height in sizes], rel=0.04)
    assert read_output_json(result, "cards")["sizes"] == {
        "wide": [88.9, 63.5],
        "tall": [69.85, 120.65],
        "huge": [190.5, 127],
    }


def test_portrait_and_landscape_cards_of_same_size_share_sheet(build_kit):
    assert (
        len(
            read_page_texts(
                build_kit({"decks": {key: MIXED_SIZE_DECKS[key] for key in ("upright", "wide")}}).folder / "cards.pdf"
            )
        )
        == 2
    )


def test_shop_pdf_has_each_card_at_its_size_with_its_back(write_file):
    pdf_path = export_shop_pdf(write_file({"decks": MIXED_SIZE_DECKS}))
    sizes = [(round(page.trimbox.width), round(page.trimbox.height)) for page in pypdf.PdfReader(pdf_path).pages]
    assert sizes == [(180, 252)] * 4 + [(252, 180)] * 4 + [(198, 342)] * 4 + [(540, 360)] * 2
    assert all(
        make_color_mask(render_pdf_page(pdf_path, page, bleed=True)[1, 1], CARD_COLORS[page // 2]) for page in range(14)
    )


def read_rgb_image(file_path):
    with Image.open(file_path) as image:
        return np.array(image.convert("RGB"), int)


@pytest.mark.slow
def test_vendor_export_has_portrait_images_and_one_back_per_card(write_file, tmp_path):
    spec_path = write_file({"decks": {key: MIXED_SIZE_DECKS[key] for key in ("wide", "tall")}})
    directory = boardgen.export(spec_path, "gamecrafter", tmp_path / "out").folder
    for deck, shape in (("01-wide", (1125, 825, 3)), ("02-tall", (1500, 900, 3))):
        faces = sorted((directory / deck / "faces").iterdir())
        assert len(faces) == 2
        for file_path in faces:
            front, back = read_rgb_image(file_path), read_rgb_image(directory / deck / "backs" / file_path.name)
            assert front.shape == back.shape == shape
            assert np.abs(front - back[:, ::-1]).mean() < 1
    with pytest.raises(boardgen.SpecError, match=r"69\.85 x 120\.65 mm; give the deck Tall `card:` poker"):
        boardgen.export(spec_path, "mpc", tmp_path / "mpc")


def test_png_export_keeps_landscape_orientation(write_file, tmp_path):
    directory = boardgen.export(
        write_file({"decks": {"wide": MIXED_SIZE_DECKS["wide"]}}), "png", tmp_path / "out", dpi=100
    ).folder
    for kind in ("cards", "backs"):
        images = [read_rgb_image(file_path) for file_path in sorted((directory / kind / "01-wide").iterdir())]
        assert [card_image.shape for card_image in images] == [(250, 350, 3)] * 2
        assert all(make_color_mask(card_image[-5, 5], color) for card_image, color in zip(images, CARD_COLORS[2:]))


@pytest.mark.slow
def test_tabletop_simulator_export_has_sheet_of_unique_backs(write_file, tmp_path):
    result = boardgen.export(write_file({"decks": {"wide": MIXED_SIZE_DECKS["wide"]}}), "tts", tmp_path / "out")
    [deck] = json.loads(result.files[-1].read_text("utf-8"))["ObjectStates"]
    [sheet] = deck["CustomDeck"].values()
    assert (deck["SidewaysCard"], sheet["UniqueBack"]) == (True, True)
    fronts, backs = (read_rgb_image(result.folder / Path(sheet[key]).name) for key in ("FaceURL", "BackURL"))
    assert all(compute_color_overlap(fronts, backs, color) > 0.8 for color in CARD_COLORS[2:4])


def test_card_back_overrides_deck_back(write_file):
    write_file(make_png(CARD_COLORS[0], (600, 600)), "own.png")
    write_file("name,Reverse\nA,\nB,own.png\nC,Level II\nD,#0000E0", "items.csv")
    deck = {"cards": "items.csv", "columns": {"back": "Reverse"}, "back": {"color": CARD_COLORS[1], "text": "Loot"}}
    pdf_path = export_shop_pdf(write_file({"decks": {"items": deck}}))
    assert read_page_texts(pdf_path)[1::2] == ["Loot", "", "Level II", "Loot"]
    assert "Reverse" not in " ".join(read_page_texts(pdf_path))
    for page, color in zip((1, 3, 5, 7), (CARD_COLORS[1], CARD_COLORS[0], CARD_COLORS[1], CARD_COLORS[2])):
        assert make_color_mask(render_pdf_page(pdf_path, page, bleed=True), color).mean() > 0.9


def test_back_image_column_is_detected_automatically(write_file):
    write_file(make_png(CARD_COLORS[0], (600, 600)), "own.png")
    assert (
        make_color_mask(
            render_card_face(write_file({"decks": {"items": [{"name": "A", "Back": "own.png"}]}}), 1), CARD_COLORS[0]
        ).mean()
        > 0.99
    )


def test_columns_mapping_accepts_header_as_key(write_file):
    deck = {"cards": [{"color": "Red", "back": "Answer"}], "columns": {"color": "name", "back": "text"}}
    assert read_page_texts(export_shop_pdf(write_file({"decks": {"items": deck}})))[0].startswith("Red Answer")


def test_back_image_bleed_lies_outside_trim(write_file):
    back_image = Image.new("RGB", (825, 1125), CARD_COLORS[0])
    back_image.paste(CARD_COLORS[1], (37, 37, 788, 1088))
    back_image.save(write_file(b"", "back.png"))
    spec_path = write_file({"decks": {"items": {"cards": ["A"], "back": {"image": "back.png", "bleed": "0.125in"}}}})
    assert make_color_mask(render_card_face(spec_path, 1)[2:-2, 2:-2], CARD_COLORS[1]).all()
    assert make_color_mask(render_card_face(spec_path, 1, bleed=True)[5, 5:-5], CARD_COLORS[0]).all()


def test_automa_mat_grows_with_card_size(build_kit):
    sizes = []
    for extra_keys in ({}, {"card": "jumbo"}):
        page = pypdf.PdfReader(build_kit({"automa": {"cards": ["Snap"], **extra_keys}}).folder / "mat.pdf").pages[0]
        sizes.append(page.trimbox.width * page.trimbox.height)
    assert sizes[1] > 1.3 * sizes[0]


@pytest.mark.parametrize(
    ("setting", "expected_message"),
    [
        ("card: 9 x 12 in", "does not fit A4 or US Letter paper"),
        ("card: 2.5 x 3.5", "for inches, add `in`"),
        ("back: none.png", "no file 'none.png'"),
        ("back: #102030", "put a hex colour in quotes"),
        ("back: {color: bleu}", "no colour 'bleu'"),
        ("back: {text: 東}", "cannot print"),
    ],
)
def test_invalid_size_or_back_error_has_line_number(write_file, setting, expected_message):
    [(_, line, message)] = collect_errors(write_file(f"decks:\n  items:\n    cards: [A]\n    {setting}\n"))
    assert line == 4
    assert expected_message in message


def test_reprint_reprints_named_cards_and_keeps_kit_unchanged(write_file, tmp_path):
    decks = {"items": [{"name": "**Rope**", "count": 2}, "Hook", "Lamp"], "events": ["Storm"]}
    spec_path = str(write_file(SQUARE_SPEC | {"decks": decks}))
    kit = boardgen.build(spec_path, tmp_path / "kit")
    original_contents = [file_path.read_bytes() for file_path in kit.files]
    arguments = ["--only", "rope", "--only", "IT04", "--only", "Events", "--only", "PU01"]
    result = CliRunner().invoke(main, ["build", spec_path, "-o", str(kit.folder), *arguments])
    assert "cards-a4.pdf or cards-letter.pdf at 100%, 1 sheet (double-sided)" in result.stdout
    fronts, backs = read_page_texts(kit.folder / "reprint/cards.pdf")
    counts = [fronts.count(word) for word in ("Rope", "Hook", "Lamp", "IT04", "Storm", "PURSUIT")]
    assert counts == [2, 0, 1, 1, 1, 1]
    assert backs.count("Items") == 3
    assert [file_path.read_bytes() for file_path in kit.files] == original_contents
    assert boardgen.build(spec_path, tmp_path / "new", only="Hook").files[0] == tmp_path / "new/cards.pdf"


def test_reprint_with_unknown_name_writes_nothing(build_kit, tmp_path):
    with pytest.raises(boardgen.SpecError, match="no card or deck is named 'Rop'; did you mean 'Rope'"):
        build_kit({"decks": {"items": ["Rope"]}}, only=["Rope", "Rop"])
    assert not (tmp_path / "out").exists()


def test_portrait_image_on_landscape_back_gives_warning(write_file):
    write_file(make_png(CARD_COLORS[0], (750, 1050)), "back.png")
    deck = {"cards": ["A"], "back": "back.png"}
    assert boardgen.check(write_file({"decks": {"items": deck}})) == ()
    [warning] = boardgen.check(write_file({"decks": {"items": deck | {"template": "split"}}}))
    assert "49% of it is cut off" in warning
