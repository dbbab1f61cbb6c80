"""Test that every cell of a table is printed on its card, in every built-in template.

A slot is a placeholder in a template, such as `{stats}`.
"""

import random
import shutil

import numpy as np
import pytest
from PIL import Image

import boardgen
from boardgen.templates import list_built_in_templates
from tests.support.custom_cards import (
    FULL_CARD_BOX,
    collect_errors,
    export_shop_pdf,
    make_deck_spec,
    make_png,
    make_template_spec,
    read_characters,
    read_text_lines,
)
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import ROOT

EDGE_COLOR = "#111111"
for_each_template = pytest.mark.parametrize("template", list_built_in_templates())


@pytest.fixture
def input_directory(tmp_path):
    return shutil.copytree(ROOT / "tests/inputs/cards", tmp_path / "inputs")


@pytest.fixture
def print_cards(write_file):
    """Return a function that prints a list of cards or a CSV text, and returns the PDF of the faces."""

    def print_deck(cards, **deck_keys):
        source = write_file(cards, "cards.csv").name if isinstance(cards, str) else cards
        return export_shop_pdf(
            write_file({"decks": {"a": {"cards": source, **deck_keys}}, "print": {"duplex": "none"}})
        )

    return print_deck


def get_italic_text(pdf):
    return "".join(char for char, font, _, _ in read_characters(pdf) if "Italic" in font)


def test_column_named_stats_prints_beside_other_stats(input_directory):
    texts = read_page_texts(export_shop_pdf(input_directory / "stats-column.yaml"))
    assert [("STR 3" in text, "speed" in text) for text in texts] == 3 * [(True, True)]


@for_each_template
def test_columns_named_like_slots_are_printed(print_cards, template):
    headers = ("stats", "id", "deck", "game", "label", "value", "rank", "number", "suit")
    cells = {header: f"Q{index}" for index, header in enumerate(headers)}
    [text] = read_page_texts(print_cards([{"name": "Ferret", **cells}], template=template))
    assert [header for header, value in cells.items() if value not in text] == []


def test_back_template_prints_a_column_named_stats(write_file):
    back = {"template": {"boxes": [{"at": FULL_CARD_BOX, "text": "{stats}"}]}}
    spec_path = write_file({"decks": {"a": {"cards": [{"name": "A", "stats": "STR 3"}], "back": back}}})
    assert read_page_texts(export_shop_pdf(spec_path))[1] == "STR 3"


@pytest.mark.parametrize("page", [0, 1])
def test_text_and_stat_keep_their_line_breaks(input_directory, page):
    lines = read_text_lines(export_shop_pdf(input_directory / "stat-line-breaks.yaml"), page)
    assert "Gain 2" in lines
    assert any(line.endswith("Pay 2") for line in lines)
    assert sum(line.startswith("3 or more") for line in lines) == 2


@for_each_template
@pytest.mark.parametrize("line_break", ["\n", "<br>"])
def test_stat_trigger_and_ruling_keep_their_line_breaks(print_cards, template, line_break):
    cells = {header: f"A{line_break}Z{index}" for index, header in enumerate(("trade", "trigger", "ruling"))}
    lines = read_text_lines(print_cards([{"name": "Pedlar", **cells}], template=template))
    assert {"Z0", "Z1", "Z2"} <= set(lines)


def test_flavor_text_column_prints_in_italics(input_directory):
    pdf = export_shop_pdf(input_directory / "flavor-text.yaml")
    assert get_italic_text(pdf) == "Itwasinthepantrybeforeanybodyhadopenedthepantry."
    assert "Flavor" not in read_page_texts(pdf)[0]


@for_each_template
@pytest.mark.parametrize("header", ["flavor", "Flavour_Text", "flavorText", "Fluff"])
def test_each_flavor_header_prints_in_italics(print_cards, template, header):
    assert get_italic_text(print_cards([{"name": "A", header: "Quiet."}], template=template)) == "Quiet."


def test_flavor_is_stat_in_template_without_flavor_slot(print_cards):
    template = {"boxes": [{"at": FULL_CARD_BOX, "text": "{stats}"}]}
    assert read_page_texts(print_cards([{"name": "A", "Flavor": "Mint"}], template=template)) == ["Flavor Mint"]


def test_flavor_column_can_be_hidden_or_declared_a_stat(print_cards):
    cards = [{"name": "A", "Flavor": "Mint"}]
    assert "Mint" not in read_page_texts(print_cards(cards, hide="Flavor"))[0]
    assert "Flavor Mint" in read_page_texts(print_cards(cards, stats="Flavor", template="split"))[0]


def test_seven_stats_print_on_one_card(input_directory):
    text, _back = read_page_texts(export_shop_pdf(input_directory / "many-stats.yaml"))
    assert {*"abcdef123456", "class"} <= set(text.split())
    assert "Half-Giant" in text.replace("\ufffe", "-").replace("- ", "-")


@for_each_template
@pytest.mark.parametrize("size", ["mini-us", "small-square", "poker", "tarot"])
@pytest.mark.slow
def test_oversized_stats_cost_and_type_are_all_printed(write_file, print_cards, template, size):
    write_file(make_png("red", (900, 900)), "art.png")
    rng = random.Random(f"{template} {size}")
    cell_sets = [
        {f"Stat{index}": 100 + index for index in range(12)},
        dict(zip(("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"), range(10, 16))),
        {"trade": "Pay two coins to the pedlar at the gate, then draw a card and discard another.", "hp": 3},
        {"cost": "2 Wood and 1 Limestone", "suit": "Diamonds"},
        {"type": "Legendary Creature of the Northern Mountains"},
        *({f"S{index}": "W" * rng.randint(1, 7) for index in range(rng.randint(1, 7))} for _ in range(3)),
    ]
    cards = [
        {"name": "Ferret", **cells, **extra}
        for cells in cell_sets
        for extra in ({}, {"text": "Steal.", "image": "art.png"})
    ]
    pdf = print_cards(cards, template=template, card=size)
    for card, text in zip(cards, read_page_texts(pdf), strict=True):
        expected = [str(value) for header, value in card.items() if header != "image"]
        expected += card.keys() - {"name", "text", "image", "type", "cost", "suit"}
        assert [part for part in expected if "".join(part.split()) not in "".join(text.split())] == []


def test_oversized_stats_without_overflow_slot_are_error(write_file):
    boxes = [{"at": [5, 5, 15, 9], "text": "{stats}"}]
    [(_, _, message)] = collect_errors(write_file(make_template_spec(boxes, {"name": "A", "trade": "one two " * 9})))
    assert "too long for the box of {stats}" in message


def test_repeated_effect_header_prints_both_effects(input_directory):
    assert read_text_lines(export_shop_pdf(input_directory / "repeated-header.yaml"))[:3] == [
        "Otter",
        "Swim 2",
        "Draw a card",
    ]


@for_each_template
def test_repeated_headers_print_every_cell(print_cards, template):
    table = "name,type,type,effect,effect,skill,Skill,cost,cost,name\nOtter,Q0,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Otter"
    [text] = read_page_texts(print_cards(table, template=template))
    assert [text.count(word) for word in ("Otter", *(f"Q{index}" for index in range(8)))] == 9 * [1]


def test_json_keeps_both_values_of_a_repeated_stat(write_file, build_kit):
    write_file("name,skill,skill\nOtter,Swim,Dive", "cards.csv")
    [card] = read_output_json(build_kit("decks: {a: cards.csv}"), "cards")["decks"]["a"]
    assert card["stats"] == {"skill": "Swim\nDive"}


def has_border_color(image, color, width):
    """Return whether the outer `width` pixels are `color`, apart from the antialiased outermost one."""
    color_mask = make_color_mask(image, color, 8)[1:-1, 1:-1]
    color_mask[width:-width, width:-width] = True
    return bool(color_mask.all())


def test_image_card_fills_bleed_in_kit_pdf(input_directory, tmp_path):
    result = boardgen.build(input_directory / "picture-card-bleed.yaml", tmp_path / "out")
    dark_areas = [
        make_color_mask(render_pdf_page(result.folder / "cards.pdf", page), EDGE_COLOR, 8).sum() for page in (0, 1)
    ]
    assert dark_areas[0] == pytest.approx(dark_areas[1], rel=0.03)


@pytest.mark.parametrize("size", ["poker", "euro-poker", "mini"])
def test_image_card_fills_bleed_in_shop_pdf(input_directory, size):
    spec_path = input_directory / "sized.yaml"
    spec_path.write_text(f"decks: {{a: {{cards: [{{image: finished-card.png}}], card: {size}}}}}")
    # A mini card's border is under 3 mm wide.
    inner_bleed = render_pdf_page(export_shop_pdf(spec_path), bleed=True)[6:-6, 6:-6]
    assert has_border_color(inner_bleed, EDGE_COLOR, 12)


@pytest.mark.parametrize("target", ["png", "gamecrafter", "mpc"])
def test_image_card_fills_bleed_in_exported_images(input_directory, tmp_path, target):
    result = boardgen.export(input_directory / "picture-card-bleed.yaml", target, tmp_path / "out")
    [face] = result.folder.rglob("*finished-card.png")
    with Image.open(face) as image:
        assert has_border_color(np.array(image.convert("RGB"), int), EDGE_COLOR, 40)


def test_entity_is_decoded_and_only_tagged_word_is_underlined(input_directory):
    pdf = export_shop_pdf(input_directory / "html-literal.yaml")
    assert "Salt & pepper, once" in read_text_lines(pdf)
    characters = read_characters(pdf)
    start = "".join(char for char, *_ in characters).index("once")
    left, _, _, baseline = characters[start][3]
    right = characters[start + 3][3][2]
    image = render_pdf_page(pdf, pixels_per_mm=20, bleed=True)
    dark_mask = image[int(20 * baseline) + 4 : int(20 * baseline) + 20].max(axis=-1).min(axis=0) < 90
    assert dark_mask[int(20 * left) : int(20 * right)].all()
    assert not dark_mask[int(20 * left) - 16 : int(20 * left) - 8].any()


def test_strikethrough_crosses_the_gaps_between_letters(print_cards):
    template = {"boxes": [{"at": [9, 9, -9, -9], "text": "{text}", "size": "20pt"}]}
    pdf = print_cards([{"text": "<s>I I</s>"}, {"text": "I I"}], template=template)
    (*_, first_box), (*_, second_box) = read_characters(pdf)
    gap_column = round(10 * (first_box[2] + second_box[0]) / 2)
    assert [render_pdf_page(pdf, page, 10, bleed=True)[:, gap_column].min() < 90 for page in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("caf&eacute; &#8212; &#x2192; &quot;a&quot;", ['café — → "a"']),
        ("&lt;b&gt;a&lt;/b&gt; &#42;b&#42; &amp;amp; &#123;red&#125;", ["<b>a</b> *b* &amp; {red}"]),
        ("R&D; &notes; &copy a & b &#0; &#1;", ["R&D; &notes; &copy a & b &#0; &#1;"]),
        ("<u> <s> <name>a</name> 1 <p and q> 2", ["<u> <s> <name>a</name> 1 <p and q> 2"]),
        ('<p class="a_b">one</p> <p><span style="x: y">two</span></p>', ["one", "two"]),
        ('<h3>Head</h3>A <a href="https://example.com/a_b">link</a>', ["Head", "A link"]),
        ("Pick:<ol><li>one</li><li>two</li></ol>", ["Pick:", "1. one", "2. two"]),
        ("<ul><li>one</li></ul>two&#10;three", ["• one", "two", "three"]),
    ],
)
def test_html_is_parsed_and_non_html_prints_literally(print_cards, text, expected):
    template = {"boxes": [{"at": [2, 2, -2, -2], "text": "{text}", "size": "7pt"}]}
    assert read_text_lines(print_cards([{"text": text}], template=template)) == expected


def test_entity_without_a_glyph_is_an_error(write_file):
    [(_, _, message)] = collect_errors(write_file(make_deck_spec({"name": "A", "text": "&#x6771;"})))
    assert "cannot print '東'" in message


@pytest.mark.parametrize("shape", ["circle", "diamond", "hexagon", "shield"])
@pytest.mark.parametrize("text", ["10", "3 Gold", "2 gold + 1 wood"])
def test_text_stays_inside_shape_outline(print_cards, shape, text):
    def print_box(**keys):
        template = {"boxes": [{"at": [10, 10, 30, 30], "shape": shape, "fill": "#000000", **keys}]}
        return render_pdf_page(print_cards([{"name": text}], template=template), pixels_per_mm=12)

    outside_mask = make_color_mask(print_box(), "#FFFFFF")
    text_mask = make_color_mask(print_box(text="{name}", size="30pt", color="#FF0000"), "#FF0000")
    assert text_mask.sum() > 50
    assert not (text_mask & outside_mask).any()
