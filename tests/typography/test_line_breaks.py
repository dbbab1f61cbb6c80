"""Tests for line breaking in card text, titles, labels and tokens, read back from the PDF."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import boardgen
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text
from boardgen.typography.line_breaks import find_line_breaks
from tests.support.custom_cards import (
    collect_errors,
    export_shop_pdf,
    make_block_font,
    make_deck_spec,
    make_template_spec,
    read_characters,
    read_text_lines,
)
from tests.support.output_readers import read_page_texts
from tests.support.project_files import SQUARE_SPEC

PASTED_URL = (
    "https://example.com/pictures/2024/05/"
    "a-long-address-that-a-designer-pasted-as-a-note-for-the-artist-0123456789abcdef.jpg"
)


def read_all_page_lines(pdf_path):
    return [line for page in range(len(read_page_texts(pdf_path))) for line in read_text_lines(pdf_path, page)]


def render_text_box(write_file, text, width, **spec_keys):
    """Return the printed lines of `text` in a box that is `width` mm wide, at a type size of 4 mm."""
    boxes = [{"text": "{text}", "at": [2, 2, 2 + width, -2], "size": "4mm", "fit": "none", "padding": 0}]
    return read_text_lines(
        export_shop_pdf(write_file(make_template_spec(boxes, {"name": "A", "text": text}, **spec_keys)))
    )


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("Draw a card. The once-in-a-lifetime-never-to-be-repeated-offer ends.", "-"),
        ("Choose Strength/Dexterity/Constitution/Intelligence/Wisdom.", "/"),
        ("Choose Strength—Dexterity—Constitution—Intelligence—Wisdom.", "—"),
    ],
)
def test_compound_wider_than_card_breaks_at_its_separators(write_file, text, separator):
    spec = {"decks": {"d": {"card": "mini", "cards": [{"name": "A", "text": text}]}}}
    printed_text = "\n".join(read_text_lines(export_shop_pdf(write_file(spec))))
    assert text.replace(" ", "") in re.sub(r"\s", "", printed_text)
    assert f"{separator}\n" in printed_text
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", printed_text))


@pytest.mark.parametrize(
    "url",
    [
        PASTED_URL,
        "https://example.com/d/" + "aBcDeFgHiJ" * 9 + "/view",
        r"C:\Users\designer\Pictures\final_version_of_the_rope_card_with_no_background.png",
        "the.artist.who.paints.all.the.ropes.and.ladders.for.this.game@example.com",
    ],
)
def test_pasted_url_prints_unchanged_inside_card(write_file, url):
    write_file(f"name,text,reference\nRope,Climb one wall.,{url}\n", "cards.csv")
    pdf_path = export_shop_pdf(write_file({"decks": {"a": "cards.csv"}}))
    assert url in "".join(read_text_lines(pdf_path))
    card_center = (63.5 + 2 * 3.175) / 2
    assert all(abs(x - card_center) < 30 for *_, box in read_characters(pdf_path) for x in box[::2])


def test_ordinary_word_wider_than_card_is_error(write_file):
    [(_, _, message)] = collect_errors(write_file(make_deck_spec({"name": "A", "text": "Donau" * 15 + "."})))
    assert "is wider than the card" in message


def test_card_title_breaks_after_hyphen(write_file):
    lines = read_text_lines(export_shop_pdf(write_file(make_deck_spec("Quartermaster-Sergeant-Extraordinary"))))
    assert lines[:2] == ["Quartermaster-Sergeant-", "Extraordinary"]


@pytest.mark.parametrize(
    "notation", ["+1/+1", "-2", "–2", "+X/+X", "-X/-X", "*/*", "1–3", "2d6-1", "d6/d8", "3+/4+", "(-X)", "50%"]
)
def test_notation_stays_on_one_line(write_file, notation):
    escaped = notation.replace("*", r"\*")
    lines = render_text_box(write_file, " ".join("i" * count + f" {escaped}" for count in range(1, 13)), 22)
    assert sum(line.split().count(notation) for line in lines) == 12


@pytest.mark.parametrize(
    "expected",
    [
        "Pay |2\ufffc, |+\ufffc |or |\ufffc/\ufffc.",
        "\ufffc\ufffc\ufffc|\ufffc\ufffc\ufffc|\ufffc",
        "Gain |2🔑 |and |🎲 |dice",
        "Quoi ? |« Oui » !",
        "10\u00a0gold |re\u2011roll |one\u200b|two",
        "카드를 |뽑습니다",
        "获|得|+X/+X。",
        "เลือก|มอนสเตอร์|มากๆ",
        "ພາສາ|ລາວ",
        "ខ្ញុំ|ស្រលាញ់|អ្នក",
    ],
)
def test_break_opportunities_match_expected_positions(expected):
    text = expected.replace("|", "")
    breaks = find_line_breaks(text)
    assert "|".join(text[start:end] for start, end in zip([0, *breaks], breaks)) == expected


def test_style_change_inside_word_is_no_break_opportunity(write_file):
    assert render_text_box(write_file, "iiiiiiii re**inforce**ment", 30) == ["iiiiiiii", "reinforcement"]


@pytest.mark.parametrize(
    ("name", "expected_lines"),
    [
        ("Reinforcement", ["Reinforcement"]),
        ("Unterstützungstruppen", ["Unterstützungstruppen"]),
        ("Counter-intelligence", ["Counter-", "intelligence"]),
        ("Reinforce\u00adment", ["Reinforce-", "ment"]),
    ],
)
def test_token_name_prints_whole_words_at_6_pt_or_more(build_kit, name, expected_lines):
    pdf_path = build_kit(make_deck_spec("One", tokens={name: 1})).files[0]
    lines = read_text_lines(pdf_path, 1)
    assert set(expected_lines) <= set(lines)
    assert min(size for _, _, size, _ in read_characters(pdf_path, 1)) >= 6


def test_token_widens_only_for_word_that_does_not_fit(write_file, tmp_path):
    spec_path = write_file(make_deck_spec("One", tokens={"Wound": 1, "Reinforcement": 1}))
    output_directory = boardgen.export(spec_path, "png", tmp_path / "images").folder
    aspect_ratios = {}
    for name in ("wound", "reinforcement"):
        [file_path] = output_directory.rglob(f"*{name}*.png")
        with Image.open(file_path) as image:
            aspect_ratios[name] = image.width / image.height
    assert aspect_ratios == pytest.approx({"wound": 1, "reinforcement": 18 / 16}, abs=0.01)


def test_board_label_breaks_after_slash(build_kit):
    label = "Quartermaster/Storekeeper/Cellarman/Gardener"
    nodes = SQUARE_SPEC["nodes"] | {"A": {"at": [0, 0], "label": label}}
    printed_text = " ".join(read_page_texts(build_kit(SQUARE_SPEC | {"nodes": nodes}).folder / "board.pdf"))
    assert all(word in printed_text for word in label.split("/"))


def test_japanese_title_line_never_starts_with_closing_mark(build_kit, write_file):
    title = "東京、" * 14
    write_file(make_block_font("東京、"), "cjk.ttf")
    lines = read_all_page_lines(build_kit(make_deck_spec("One", title=title, font="cjk.ttf")).files[0])
    title_lines = [line for line in lines if line and set(line) <= set(title)]
    assert len(title_lines) > 1
    assert [line for line in title_lines if line.startswith("、")] == []


def test_word_wider_than_rulebook_column_is_split_with_hyphen(build_kit):
    word = "Donau" * 30
    lines = read_all_page_lines(build_kit(make_deck_spec("One", chapters={"River": word})).files[0])
    *first_lines, last_line = [line for line in lines if len(line) > 1 and line.removesuffix("-") in word]
    assert first_lines
    assert all(line.endswith("-") for line in first_lines)
    assert "".join(first_lines).replace("-", "") + last_line == word


FRAGMENTS = ["guard", "Wall", " ", "  ", "/", "\u00ad", "\u200b", "+1", "(", ")", "!", "🔑", "é", "\n"]


@settings(max_examples=500)
@given(text=st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join), width=st.floats(8, 40))
def test_wrapped_lines_fit_width_and_keep_all_characters(text, width):
    lines = wrap_text(text, 3, width)
    assert all(measure_text_width(line, 3) <= width + 1e-6 for line in lines)
    assert re.sub(r"[-\s\u00ad\u200b]", "", "".join(lines)) == re.sub(r"[\s\u00ad\u200b]", "", text)
    if "\u00ad" not in text:
        assert "-" not in "".join(wrap_text(text, 3, measure_widest_word(text, 3)))
