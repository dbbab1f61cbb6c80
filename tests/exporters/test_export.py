"""Test exports by reading them back as a print service or a virtual tabletop would."""

import json
import re
from urllib.parse import urlparse
from urllib.request import url2pathname

import numpy as np
import pypdf
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

import boardgen
from boardgen.cli import main
from tests.support.output_readers import POINTS_PER_MM, make_color_mask, read_page_texts, to_pixel_array
from tests.support.project_files import ROOT, SQUARE_SPEC

GAME_CRAFTER_PIXEL_SIZES = {
    "poker": (825, 1125),
    "bridge": (750, 1125),
    "mini": (600, 825),
    "tarot": (900, 1500),
    "square": (1125, 1125),
    "small-square": (825, 825),
    "jumbo": (1125, 1725),
}


@pytest.fixture
def export_spec(write_file, tmp_path):
    return lambda spec, target, **options: boardgen.export(write_file(spec), target, tmp_path / "out", **options)


def make_items_spec(*cards):
    return {"decks": {"items": {"cards": list(cards)}}}


def read_image_size(file_path):
    with Image.open(file_path) as image:
        return image.size


def read_image(file_path):
    with Image.open(file_path) as image:
        return to_pixel_array(image)


def test_png_export_writes_file_for_each_card_board_and_token(export_spec):
    result = export_spec(SQUARE_SPEC | make_items_spec("Rope", "Rope", "a/b\\..", "Ж", "CON"), "png", dpi=100)
    names = [file_path.relative_to(result.folder).as_posix() for file_path in result.files]
    assert all(re.fullmatch(r"([a-z0-9-]+/)*[\w-]+\.png", name) for name in names)
    assert len({name.casefold() for name in names}) == len(names)
    cards = [result.folder / name for name in names if name.startswith("cards/")]
    assert (len(cards), {read_image_size(file_path) for file_path in cards}) == (24 + 2 + 5, {(250, 350)})
    assert "board.png" in names
    guard = read_image(result.folder / "tokens/02-guard-1.png")
    assert (guard[0, 0, 3], guard[len(guard) // 2, len(guard) // 2, 3]) == (0, 255)


@pytest.mark.parametrize(
    ("target", "card", "expected_size"),
    [*(("gamecrafter", *entry) for entry in GAME_CRAFTER_PIXEL_SIZES.items()), ("mpc", "poker", (822, 1122))],
)
@pytest.mark.slow
def test_vendor_images_have_exact_size_and_blank_margin(export_spec, target, card, expected_size):
    result = export_spec(
        make_items_spec({"name": "A long name for a card", "text": "gypsy " * 20, "cost": 1}), target, card=card
    )
    face, back = map(read_image, result.files)
    assert {read_image_size(file_path) for file_path in result.files} == {expected_size}
    margin = 75 if target == "gamecrafter" else 72
    for image in (face, back):
        image[margin:-margin, margin:-margin] = image[5, 5]
        assert np.abs(image - image[5, 5]).max() <= 2
    assert face[5, 5].tolist() != [255] * 3 != back[5, 5].tolist()


@pytest.mark.parametrize("card", ["poker", "mini", "jumbo"])
def test_guard_card_text_stays_in_safe_area(export_spec, card):
    pdf_path = (
        export_spec({"hex": {"grid": ["..."]}, "patrols": {"red": ["A1"]}}, "shop", card=card).folder / "cards.pdf"
    )
    with pypdfium2.PdfDocument(pdf_path) as document:
        for page in document:
            text, trim = page.get_textpage(), np.array(page.get_trimbox())
            boxes = np.array(
                [
                    text.get_charbox(index)
                    for index in range(text.count_chars())
                    if text.get_text_range(index, 1).strip()
                ]
            )
            assert ((boxes - trim) * [1, 1, -1, -1]).min() / POINTS_PER_MM >= 3.175


@pytest.mark.parametrize(
    ("board", "name", "expected_size"),
    [
        ("18in x 9in", "bi-fold", (2775, 5475)),
        ("10in x 18in", "quad-fold", (5475, 5475)),
        ("17in x 21in", "six-fold", (8175, 5475)),
    ],
)
@pytest.mark.slow
def test_export_selects_smallest_folding_board(export_spec, board, name, expected_size):
    spec = {"paths": [["A", "B"]], "automa": {"cards": ["X"], "print_cards": False}, "print": {"board": board}}
    assert read_image_size(export_spec(spec, "gamecrafter").folder / f"board-{name}.png") == expected_size


@pytest.mark.slow
def test_unsupported_vendor_size_is_reported(export_spec):
    with pytest.raises(boardgen.SpecError, match="use --card poker"):
        export_spec(make_items_spec("Rope"), "mpc", card="tarot")
    spec = {"paths": [["A", "B"]], "automa": {"cards": ["X"]}, "print": {"board": "21in x 21in"}}
    assert any("no folding board holds" in warning for warning in export_spec(spec, "mpc").warnings)


def test_shop_pdf_has_one_card_per_page_with_bleed(export_spec):
    pdf_path = export_spec(make_items_spec("Rope", "Hook"), "shop").folder / "cards.pdf"
    assert [text.split()[0] for text in read_page_texts(pdf_path)] == ["Rope", "Items", "Hook", "Items"]
    for page in pypdf.PdfReader(pdf_path).pages:
        assert np.array([page.trimbox.width, page.trimbox.height]) / 72 == pytest.approx([2.5, 3.5])
        assert np.array([page.bleedbox.width, page.bleedbox.height]) / 72 == pytest.approx([2.75, 3.75])


@pytest.mark.parametrize(("duplex", "page_count"), [("none", 2), ("gutterfold", 4), ("short-edge", 4)])
def test_shop_pdf_has_backs_unless_duplex_is_none(export_spec, duplex, page_count):
    result = export_spec(make_items_spec("Rope", "Hook") | {"print": {"duplex": duplex}}, "shop")
    assert len(read_page_texts(result.folder / "cards.pdf")) == page_count


def read_tts_objects(result):
    return json.loads(result.files[-1].read_text())["ObjectStates"]


@pytest.mark.slow
def test_large_tts_deck_spans_sheets_with_cards_in_correct_slots(export_spec, write_file):
    colors = [f"#{3 * index:02X}{250 - 3 * index:02X}80" for index in range(75)]
    for index, color in enumerate(colors):
        Image.new("RGB", (400, 400), color).save(write_file(b"", f"{index}.png"))
    (deck_object,) = read_tts_objects(
        export_spec(make_items_spec(*({"name": f"N{index}", "image": f"{index}.png"} for index in range(75))), "tts")
    )
    assert deck_object["DeckIDs"] == [*range(100, 170), *range(200, 205)]
    sheets = {
        key: read_image(url2pathname(urlparse(definition["FaceURL"]).path))
        for key, definition in deck_object["CustomDeck"].items()
    }
    for color, card in zip(colors, deck_object["ContainedObjects"], strict=True):
        key, slot = divmod(card["CardID"], 100)
        layout, sheet = card["CustomDeck"][str(key)], sheets[str(key)]
        assert layout["BackIsHidden"]
        assert 2 <= layout["NumWidth"] <= 10
        assert 2 <= layout["NumHeight"] <= 7
        assert max(sheet.shape) <= 4096
        (card_height, height_remainder), (card_width, width_remainder) = (
            divmod(len(sheet), layout["NumHeight"]),
            divmod(sheet.shape[1], layout["NumWidth"]),
        )
        assert (height_remainder, width_remainder, sheet.shape[2]) == (0, 0, 3)
        row, column = divmod(slot, layout["NumWidth"])
        face = sheet[row * card_height : (row + 1) * card_height, column * card_width : (column + 1) * card_width]
        assert make_color_mask(face[card_height // 3, card_width // 2], color, 1)
        assert (face[[0, -1]] == 255).all()
        assert (face[:, [0, -1]] == 255).all()


@pytest.mark.slow
def test_tts_object_has_decks_board_and_tokens_at_base_url(export_spec):
    result = export_spec(
        SQUARE_SPEC | make_items_spec("**Only** {red}") | {"tokens": {"Key": 2}},
        "tts",
        base_url="https://example.com/a/",
    )
    objects = read_tts_objects(result)
    kinds = [tts_object["Name"] for tts_object in objects]
    assert (kinds.count("DeckCustom"), kinds.count("Card"), kinds.count("Custom_Board")) == (3, 1, 1)
    assert [tts_object["Nickname"] for tts_object in objects].count("Key") == 2
    assert objects[kinds.index("Card")]["Nickname"] == "Only red"
    assert len({(tts_object["Transform"]["posX"], tts_object["Transform"]["posZ"]) for tts_object in objects}) == len(
        objects
    )
    urls = set(re.findall(r'URL": "([^"]+)"', result.files[-1].read_text()))
    assert urls == {f"https://example.com/a/{file_path.name}" for file_path in result.files[:-1]}


def test_export_removes_only_its_own_stale_files(export_spec):
    first_result = export_spec(make_items_spec("Rope", "Hook", "Lamp"), "png", dpi=30)
    (user_file := first_result.files[0].with_name("notes.txt")).write_text("mine")
    first_result.files[2].write_bytes(b"retouched")
    second_result = export_spec(make_items_spec("Rope"), "png", dpi=30)
    assert set(second_result.folder.rglob("*.png")) == {*second_result.files, first_result.files[2]}
    assert user_file.read_text() == "mine"


def test_long_export_reports_progress(write_file, tmp_path):
    spec_path = write_file(make_items_spec({"name": "Rope", "count": 119}))
    result = CliRunner().invoke(
        main, ["export", str(spec_path), "--to", "png", "--dpi", "20", "-o", str(tmp_path / "out")]
    )
    assert re.findall(r"(\d+) of 120", result.stderr) == ["30", "60", "90", "120"]


@pytest.mark.parametrize(
    "arguments", ["--to pdf", "--to png --dpi 0", "--to mpc --dpi 600", "--to tts --base-url images"]
)
def test_invalid_option_is_usage_error(arguments):
    assert CliRunner().invoke(main, ["export", str(ROOT / "layouts/tiny.yaml"), *arguments.split()]).exit_code == 2
