"""Tests that text is shaped in the kit's language, so that a font's localized forms (`locl`) print."""

import io

import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from PIL import Image

from boardgen.typography.fonts import text_metrics
from tests.support.custom_cards import (
    FONT_DIRECTORY,
    export_shop_pdf,
    make_block_font,
    make_template_spec,
    read_characters,
    read_text_lines,
    render_card_face,
)
from tests.support.project_files import SQUARE_SPEC
from tests.support.text_rendering import (
    FONT_SIZE,
    PIXELS_PER_MM,
    count_unmatched_pixels,
    crop_dark_mask,
    render_in_browser,
)


def write_catalog(write_file, language):
    """Write a catalog with no entries, and return the spec keys that select it."""
    write_file(f'msgid ""\nmsgstr "Language: {language}\\n"\n', "words.po")
    return {"language": language, "wording": "words.po"}


def write_card_spec(write_file, text, language, **spec_keys):
    boxes = [{"text": "{text}", "at": [2, 4, -2, -4], "size": f"{FONT_SIZE}mm", "fit": "none", "color": "#000"}]
    return write_file(
        make_template_spec(boxes, {"name": "A", "text": text}, **write_catalog(write_file, language), **spec_keys)
    )


def render_text_mask(spec_path):
    return crop_dark_mask(render_card_face(spec_path, pixels_per_mm=PIXELS_PER_MM).mean(axis=2))


def make_localized_font(char, script_tag, language_tag):
    """Return a font in which `char` is a square, and a narrow bar in the language system `language_tag`."""
    font = TTFont(io.BytesIO(make_block_font(char + "|")))
    corners = font["glyf"]["g124"].coordinates
    corners[2], corners[3] = (300, 700), (300, 0)
    addOpenTypeFeaturesFromString(
        font,
        f"languagesystem {script_tag} dflt; languagesystem {script_tag} {language_tag};"
        f"feature locl {{ script {script_tag}; language {language_tag}; sub g{ord(char)} by g124; }} locl;",
    )
    font["cmap"].tables = [table for table in font["cmap"].tables if table.cmap.pop(124, True)]
    data = io.BytesIO()
    font.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("char", "script_tag", "language_tag", "language", "other_language"),
    [
        ("б", "cyrl", "SRB", "sr", "ru"),
        ("i", "latn", "TRK", "tr", "en"),
        ("骨", "hani", "JAN", "ja", "zh"),
        ("骨", "hani", "ZHT", "zh-TW", "zh-CN"),
    ],
)
def test_custom_font_prints_localized_form_only_in_its_language(
    write_file, char, script_tag, language_tag, language, other_language
):
    write_file(make_localized_font(char, script_tag, language_tag), "local.ttf")
    # The first language is built again last, to detect a cache that is not keyed by language.
    for tag, expected_ems in ((other_language, 0.8), (language, 0.2), (other_language, 0.8)):
        spec_path = write_card_spec(write_file, char, tag, font="local.ttf")
        assert render_text_mask(spec_path).shape[1] / PIXELS_PER_MM / FONT_SIZE == pytest.approx(expected_ems, abs=0.05)
        assert read_text_lines(export_shop_pdf(spec_path)) == [char]


def test_bundled_font_prints_bulgarian_forms_as_browser_does(write_file, page, tmp_path):
    text = "вдигни жетон"
    write_file((FONT_DIRECTORY / "NotoSansThai.woff2").read_bytes(), "script.woff2")
    printed_mask = render_text_mask(write_card_spec(write_file, text, "bg"))
    html = '<span lang="{}">' + text + "</span>"
    assert count_unmatched_pixels(printed_mask, render_in_browser(page, tmp_path, html.format("bg"))) < 10
    assert count_unmatched_pixels(printed_mask, render_in_browser(page, tmp_path, html.format("ru"))) > 200


def test_localized_form_does_not_move_other_letters(write_file):
    text = "AVATAR fi To ş"
    english_boxes, romanian_boxes = (
        np.array([box for *_, box in read_characters(export_shop_pdf(write_card_spec(write_file, text, language)))])
        for language in ("en", "ro")
    )
    assert romanian_boxes[:-1] == pytest.approx(english_boxes[:-1], abs=0.01)
    assert romanian_boxes[-1] != pytest.approx(english_boxes[-1], abs=0.01)


def test_text_width_follows_language():
    default_width = text_metrics.measure_text_width("вдигни жетон", 1)
    with text_metrics.use_language("bg"):
        assert text_metrics.measure_text_width("вдигни жетон", 1) != pytest.approx(default_width)


def test_board_svg_embeds_and_shows_localized_form(build_kit, write_file, page):
    write_file(make_localized_font("骨", "hani", "JAN"), "local.ttf")
    ink_areas = {}
    for language in ("zh", "ja"):
        spec = SQUARE_SPEC | {"title": "骨骨骨", "font": "local.ttf", **write_catalog(write_file, language)}
        page.goto((build_kit(spec).folder / "board.svg").as_uri())
        page.evaluate("document.fonts.ready")
        screenshot = page.locator("text", has_text="骨骨骨").screenshot()
        ink_areas[language] = (np.asarray(Image.open(io.BytesIO(screenshot)).convert("L")) < 128).sum()
    assert ink_areas["ja"] / ink_areas["zh"] == pytest.approx(0.25, abs=0.08)
