"""Tests for inline markup in card text."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.custom_cards import (
    collect_errors,
    export_shop_pdf,
    make_deck_spec,
    make_template_spec,
    read_characters,
    read_text_lines,
)
from tests.support.output_readers import read_output_json


def render_card_text(write_file, text, right=-2):
    boxes = [{"text": "{text}", "at": [2, 2, right, -2], "size": "9pt", "fit": "none"}]
    return export_shop_pdf(write_file(make_template_spec(boxes, {"name": "A", "text": text})))


def encode_styles(pdf_path):
    """Return the printed characters without spaces: bold in upper case, italic after a slash."""
    return "".join(
        ("/" if "Italic" in font else "") + (char.upper() if "Bold" in font else char.lower())
        for char, font, _, _ in read_characters(pdf_path)
    )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("gain 2*N coins, or 3*N", "gain2*ncoins,or3*n"),
        ("a*b or c*d, level*2 or (x)*y", "a*borc*d,level*2or(x)*y"),
        ("2 * 3 * 4", "2*3*4"),
        ("*a 2*n b*", "/a/2/*/n/b"),
        ("**use:**draw", "USE:draw"),
        ("**use: **draw 2 ** 3", "USE:draw2**3"),
        ("*no:*go un*fi*t", "/n/o/:goun/f/it"),
        ("**a *b*** ***c** d*", "A/B/C/d"),
        ("__ab__ ____ a_b_c", "AB____a_b_c"),
        ("<b>a</b><I>b</I><strong>c</strong><em>d</em>", "A/bC/d"),
        ("<b>a<br>b</b>c", "ABc"),
        ("a <b> b <x>c</x> <i>d", "a<b>b<x>c</x><i>d"),
        (r"\<b>a\</b> c:\\new \*b\*", r"<b>a</b>c:\new*b*"),
        ("see note* and this*", "seenote*andthis*"),
    ],
)
def test_markup_sets_bold_and_italic(write_file, markup, expected):
    assert encode_styles(render_card_text(write_file, markup)) == expected


def test_every_line_break_syntax_breaks_line(write_file):
    assert read_text_lines(render_card_text(write_file, "one\\ntwo<br>three<BR />four\nfive")) == [
        "one",
        "two",
        "three",
        "four",
        "five",
    ]


def test_title_supports_line_break(write_file):
    assert read_text_lines(export_shop_pdf(write_file(make_deck_spec("Old<br>Rope"))))[:2] == ["Old", "Rope"]


def test_superscript_and_subscript_are_smaller_and_offset_from_baseline(write_file):
    normal, superscript, subscript = read_characters(render_card_text(write_file, "H<sup>H</sup><sub>H</sub>"))
    assert superscript[2] == subscript[2] < 0.8 * normal[2]
    assert superscript[3][3] + 0.5 < normal[3][3] < subscript[3][3] - 0.3


def test_soft_hyphen_prints_only_at_line_break(write_file, build_kit):
    word = "Schlüssel\u00addienst\u00admitarbeiter\u00adausweis"
    assert read_text_lines(render_card_text(write_file, word)) == ["Schlüsseldienstmitarbeiterausweis"]
    assert read_text_lines(render_card_text(write_file, word, 28)) == ["Schlüsseldienst-", "mitarbeiter-", "ausweis"]
    [card] = read_output_json(build_kit(make_deck_spec({"name": "A", "text": word})), "cards")["decks"]["items"]
    assert card["text"] == "Schlüsseldienstmitarbeiterausweis"


@pytest.mark.parametrize("emoji", ["🔑", "🎲", "🗡️", "❤️", "👍🏽", "🧙‍♀️", "1️⃣"])
def test_emoji_prints_as_single_glyph(write_file, emoji):
    _, *emoji_chars, _ = read_characters(render_card_text(write_file, f"a{emoji}b"))
    assert "".join(char for char, *_ in emoji_chars).encode("utf-16", "surrogatepass").decode("utf-16")[0] == emoji[0]
    assert 1.5 < max(box[2] for *_, box in emoji_chars) - min(box[0] for *_, box in emoji_chars) < 4.3


@settings(max_examples=3)
@given(rng=st.randoms(use_true_random=True))
def test_random_markup_keeps_all_letters_inside_box(write_file, rng):
    fragments = ["*", "**", "_", "<b>", "</b>", "<sup>", "</sup>", "<br>", " ", "\u00ad", "{red}", "2", "Q", "QQ", "ש"]
    texts = [" ".join("Q" + "".join(rng.choices(fragments, k=4)) for _ in range(8)) for _ in range(25)]
    boxes = [{"text": "{text}", "at": [5, 5, 45, -5]}]
    pdf_path = export_shop_pdf(write_file(make_template_spec(boxes, *({"name": "A", "text": text} for text in texts))))
    for page, text in enumerate(texts):
        characters = read_characters(pdf_path, page)
        assert sum(char == "Q" for char, *_ in characters) == text.count("Q")
        assert all(box[0] > 7.5 and box[2] < 48.7 for *_, box in characters)


def test_json_surrogate_pair_escape_has_specific_error(write_file):
    [(_, _, message)] = collect_errors(write_file(json.dumps(make_deck_spec("🔑"))))
    assert "write the character itself" in message
