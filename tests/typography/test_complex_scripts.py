"""Tests for scripts that need shaping, bidirectional reordering or dictionary line breaking."""

import re
import unicodedata

import numpy as np
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.custom_cards import (
    FONT_DIRECTORY,
    collect_errors,
    export_shop_pdf,
    make_block_font,
    make_deck_spec,
    make_template_spec,
    read_characters,
    read_text_lines,
    render_card_face,
)
from tests.support.output_readers import read_page_texts
from tests.support.project_files import SQUARE_SPEC
from tests.support.text_rendering import (
    FONT_SIZE,
    PIXELS_PER_MM,
    count_unmatched_pixels,
    crop_dark_mask,
    render_in_browser,
)

# The sentences are model-written.
SAMPLES = {
    "hindi": ("NotoSansDevanagari", "क्षत्रिय किला श्रृंखला द्वार"),
    "hindi and latin": ("NotoSansDevanagari", "Fire अग्नि शक्ति 3"),
    "arabic": ("NotoNaskhArabic", "اسحب بطاقتين لا أكثر"),
    "arabic with vowels": ("NotoNaskhArabic", "مَرْحَبًا بِاللَّاعِبِ ١٢"),
    "hebrew": ("NotoSansHebrew", "שָׁלוֹם, קח 25 קלפים!"),
    "hebrew and latin": ("NotoSansHebrew", "קלף Fire (x2) חזק."),
    "latin and hebrew": ("NotoSansHebrew", "Say (שלום עולם) 3x"),
    "thai": ("NotoSansThai", "ผู้เล่นทิ้งน้ำที่ป่านี้"),
}


def write_text_spec(write_file, font, text, right=-2, **box_keys):
    write_file((FONT_DIRECTORY / f"{font}.woff2").read_bytes(), "script.woff2")
    boxes = [
        {
            "text": "{text}",
            "at": [2, 4, right, -4],
            "size": f"{FONT_SIZE}mm",
            "fit": "none",
            "color": "#000",
            **box_keys,
        }
    ]
    return write_file(make_template_spec(boxes, {"name": "A", "text": text}, font="script.woff2"))


@pytest.mark.parametrize(("font", "text"), SAMPLES.values(), ids=SAMPLES)
def test_card_text_matches_browser_rendering(write_file, page, tmp_path, font, text):
    printed_mask = crop_dark_mask(
        render_card_face(write_text_spec(write_file, font, text), pixels_per_mm=PIXELS_PER_MM).mean(axis=2)
    )
    assert count_unmatched_pixels(printed_mask, render_in_browser(page, tmp_path, text)) < 10
    if font != "NotoSansHebrew":
        unshaped_text = "\u200c".join(text) if font != "NotoSansThai" else text[::-1]
        assert count_unmatched_pixels(printed_mask, render_in_browser(page, tmp_path, unshaped_text)) > 200


def test_arabic_joins_across_style_change(write_file, page, tmp_path):
    single_style = crop_dark_mask(
        render_card_face(write_text_spec(write_file, "NotoNaskhArabic", "بطاقتين"), pixels_per_mm=PIXELS_PER_MM).mean(
            axis=2
        )
    )
    mixed_style = crop_dark_mask(
        render_card_face(
            write_text_spec(write_file, "NotoNaskhArabic", "بطاقت**ين**"), pixels_per_mm=PIXELS_PER_MM
        ).mean(axis=2)
    )
    assert count_unmatched_pixels(single_style, mixed_style) < 10


@pytest.mark.parametrize("name", ["hindi", "hindi and latin", "arabic", "arabic with vowels", "hebrew", "thai"])
@pytest.mark.slow
def test_shaped_text_is_searchable_in_pdf(write_file, name):
    font, text = SAMPLES[name]
    pdf_path = export_shop_pdf(write_text_spec(write_file, font, text))
    for extracted_text in (read_page_texts(pdf_path)[0], pypdf.PdfReader(pdf_path).pages[0].extract_text()):
        for word in re.sub("[,!]", "", unicodedata.normalize("NFC", text)).split():
            assert word in unicodedata.normalize("NFC", extracted_text)


def test_rtl_paragraph_with_bullet_starts_at_right(write_file):
    characters = read_characters(
        export_shop_pdf(write_text_spec(write_file, "NotoSansHebrew", "- אב **גד** 12 " + "הו " * 9 + "ז"))
    )
    positions = {char: complex(*box[:2]) for char, _, _, box in reversed(characters)}
    x_positions = [positions[char].real for char in "•אבגד21"]
    assert x_positions == sorted(x_positions, reverse=True)
    assert x_positions[0] > 60
    assert positions["ז"].imag > positions["א"].imag + 3


@pytest.mark.slow
def test_thai_breaks_only_between_words(write_file):
    spaced_text = "ผู้เล่น ทุกคน จั่ว การ์ด สอง ใบ จาก กอง แล้ว บังคับ กลุ่ม บรรทัด ก่อน เริ่ม รอบ"
    words = spaced_text.split()
    word_ends = set(np.cumsum([len(word) for word in words]))
    for right in range(26, 60, 7):
        lines = read_text_lines(export_shop_pdf(write_text_spec(write_file, "NotoSansThai", "".join(words), right)))
        assert "".join(lines) == "".join(words)
        assert len(lines) > 1
        assert set(np.cumsum([len(line) for line in lines])) <= word_ends


CJK_FRAGMENTS = ["東京", "「山」", "ショー", "川。", "（海）、", "ちょっと…", "人！"]


@settings(max_examples=6)
@given(fragments=st.lists(st.sampled_from(CJK_FRAGMENTS), min_size=26, max_size=26), right=st.integers(30, 46))
def test_cjk_line_breaks_follow_punctuation_rules(write_file, fragments, right):
    text = "".join(fragments)
    write_file(make_block_font("".join(dict.fromkeys("".join(CJK_FRAGMENTS)))), "cjk.ttf")
    boxes = [{"text": "{text}", "at": [2, 2, right, -2], "size": "4mm"}]
    lines = read_text_lines(
        export_shop_pdf(write_file(make_template_spec(boxes, {"name": "A", "text": text}, font="cjk.ttf")))
    )
    assert "".join(lines) == text
    assert len(lines) > 4
    assert [line for line in lines if line[0] in "」ョー。）、ょっ…！" or line[-1] in "「（"] == []


def test_font_without_shaping_rules_for_script_is_error(write_file):
    write_file(make_block_font("क्ष"), "loose.ttf")
    [(_, _, message)] = collect_errors(write_file(make_deck_spec("क्ष", font="loose.ttf")))
    assert "cannot print 'क'" in message
    assert "rules of its script" in message


@pytest.mark.parametrize("text", ["िक", "**क**ि"])
def test_combining_mark_without_base_letter_is_error(write_file, text):
    [(_, _, message)] = collect_errors(write_text_spec(write_file, "NotoSansDevanagari", text))
    assert "no letter to stand on" in message


def test_hebrew_and_arabic_print_without_custom_font(build_kit):
    result = build_kit(SQUARE_SPEC | {"title": "שלום", "chapters": {"دورك": "اسحب بطاقة"}})
    printed_text = " ".join(read_page_texts(result.files[0]))
    assert all(word in printed_text for word in ("שלום", "دورك", "اسحب", "بطاقة"))


def test_rtl_chapter_starts_at_right(build_kit):
    result = build_kit(make_deck_spec("A", chapters={"תור": "- קח קלף"}))
    x_positions = {char: box[0] for char, _, _, box in read_characters(result.files[0], 1)}
    assert x_positions["•"] > x_positions["ח"] > 80
    assert x_positions["ת"] > 90
