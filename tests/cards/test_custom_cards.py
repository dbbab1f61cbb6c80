"""Test how custom cards are printed."""

import random
import re

import pytest

import boardgen
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.print_settings import CARD_SIZES
from tests.support.custom_cards import make_deck_spec, make_png, read_characters
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page


def test_each_row_is_printed_count_times(build_kit):
    result = build_kit(
        make_deck_spec({"name": "Rope", "count": 7}, {"name": "Hook", "count": 4, "cost": 3}, {"name": "Rope"})
    )
    printed_text, cards = (
        " ".join(read_page_texts(result.folder / "cards.pdf")),
        read_output_json(result, "cards")["decks"]["items"],
    )
    assert (printed_text.count("Rope"), printed_text.count("Hook"), printed_text.count("cost 3")) == (8, 4, 4)
    assert [printed_text.count(card["id"]) for card in cards] == [1] * 12
    assert [file_path.name for file_path in result.files] == ["print-and-play.pdf", "cards.pdf", "cards.json"]


def test_markup_is_styled_and_non_markup_prints_literally(build_kit):
    result = build_kit(
        make_deck_spec({"name": "A", "text": r"**Q** *Z* _J_ ***X*** 2*3*4 snake_case_name \*V\* <b>&amp;"})
    )
    style_by_char = {char: font.partition("-")[2] for char, font, _, _ in read_characters(result.folder / "cards.pdf")}
    assert [re.sub(r"\d|-", "", style_by_char[char]) for char in "QZJXV"] == [
        "Bold",
        "Italic",
        "Italic",
        "BoldItalic",
        "Regular",
    ]
    assert "2*3*4 snake_case_name *V* <b>& Items" in read_page_texts(result.folder / "cards.pdf")[0]


def test_icons_and_images_are_drawn_inside_card(build_kit, write_file):
    write_file(make_png("#00FF00"), "coin.png")
    write_file(make_png("#FF00FF", (300, 100)), "art.png")
    card = {"name": "A", "text": "{coin}" * 30 + " {blue} {Coin} {nothing}", "image": "art.png"}
    result = build_kit(make_deck_spec(card, icons={"coin": "coin.png"}))
    image = render_pdf_page(result.folder / "cards.pdf")
    rows, columns = make_color_mask(image, "#00FF00").nonzero()
    assert 9.75 + 3 < columns.min() / 4 < columns.max() / 4 < 9.75 + 60.5
    assert rows.max() - rows.min() > 4 * 10
    rows, columns = make_color_mask(image, "#FF00FF").nonzero()
    assert (columns.max() - columns.min()) / (rows.max() - rows.min()) == pytest.approx(3, abs=0.1)
    assert make_color_mask(image, PATROL_COLORS["blue"]).any()
    assert [warning[:9] for warning in result.warnings] == ["{nothing}"]


@pytest.mark.parametrize("size", CARD_SIZES)
@pytest.mark.slow
def test_text_shrinks_to_fit_but_never_under_6_points(build_kit, size):
    rng, font_sizes = random.Random(size), []
    for word_count in (4, 30, 45, 70, 110, 200, 330):
        text = " ".join(
            rng.choice(["Draw", "a", "**card**", "then", "_everybody_", "moves."]) for _ in range(word_count)
        )
        card = {"name": "The long and winding name of a card", "type": "Trap", "text": text + " Q", "cost": 2}
        try:
            characters = read_characters(build_kit(make_deck_spec(card), card=size).folder / "cards.pdf")
        except boardgen.SpecError as error:
            assert "too long even at 6 pt" in str(error)
            break
        characters = characters[: [char for char, *_ in characters].index("Q") + 1]
        spans = [
            max(box[axis + 2] for *_, box in characters) - min(box[axis] for *_, box in characters) for axis in (0, 1)
        ]
        assert all(span < side - 6 for span, side in zip(sorted(spans), CARD_SIZES[size]))
        font_sizes.append(characters[-1][2])
        assert min(points for _, _, points, _ in characters) >= 6
    assert font_sizes == sorted(font_sizes, reverse=True)
    assert font_sizes[-1] < font_sizes[0]


def test_all_unprintable_cards_are_reported_in_one_run(write_file):
    cards = [
        {"name": "Saga", "text": "word " * 700},
        {"name": "Shout", "text": "W" * 60},
        {"name": "Portrait", "image": "gone.png"},
        {"name": "Capital", "text": "東京"},
        {"name": "Łódź"},
    ]
    with pytest.raises(boardgen.SpecError) as error:
        boardgen.check(write_file(make_deck_spec(*cards)))
    expected = ["'Saga': its text is", "'Shout': the word", "'Portrait': no file 'gone.png'", "'Capital': cannot print"]
    assert len(error.value.problems) == 4
    assert all(phrase in problem.message for phrase, problem in zip(expected, error.value.problems))
    assert "`font:`" in str(error.value)
