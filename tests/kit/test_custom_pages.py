"""Tests for custom cover images, Markdown pages and the order of a kit's sections."""

import pytest
from PIL import Image

import boardgen
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.output_readers import make_color_mask, read_page_texts, read_text_by_bookmark, render_pdf_page
from tests.support.project_files import SQUARE_SPEC

MAGENTA = "#E000E0"
DECK_SPEC = {"decks": {"items": ["Rope"]}}


@pytest.fixture
def write_image(tmp_path):
    return lambda size, name="art.png": Image.new("RGB", size, MAGENTA).save(tmp_path / name)


def measure_magenta_area(pdf_path, page):
    """Return the width and height of the magenta area on `page`, in millimeters."""
    mask = make_color_mask(render_pdf_page(pdf_path, page, pixels_per_mm=2), MAGENTA)
    return mask.any(axis=0).sum() / 2, mask.any(axis=1).sum() / 2


@pytest.mark.parametrize("title_position", ["above", "over", "none"])
@pytest.mark.slow
def test_cover_image_is_uncropped_and_title_follows_setting(build_kit, write_image, title_position):
    write_image((900, 450))
    kit_pdf = build_kit(
        SQUARE_SPEC | {"title": "Dusk Raid", "cover": {"image": "art.png", "title": title_position}}
    ).files[0]
    width, height = measure_magenta_area(kit_pdf, 0)
    assert width > 170
    assert (height == pytest.approx(width / 2, abs=2)) == (title_position != "over")  # a title overlay hides the top
    # The board and the footer also have the title.
    assert read_page_texts(kit_pdf)[0].count("Dusk Raid") == (2 if title_position == "none" else 3)


def test_portrait_cover_gets_own_page_in_each_paper_variant(build_kit, write_image):
    write_image((700, 1000))
    result = build_kit(SQUARE_SPEC | {"cover": {"image": "art.png", "title": "none"}})
    texts = read_page_texts(result.folder / "print-and-play-letter.pdf")
    assert measure_magenta_area(result.files[0], 0)[1] > 230
    assert len(texts) == result.pages
    assert "Use Letter paper" in texts[1]
    assert "Rules, page" in texts[1]
    assert texts[2].startswith("The game")


STORY = """\
# The *long* night

It began with {braces}, 2 < 3 and a \\*star\\*.

## Who

1. The cook
   - and her cat
2. The [porter](https://example.com/p)

> Never again.

![](art%20work.png "The hall")
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_story_prints_text_and_image(build_kit, write_file, write_image, encoding):
    write_image((200, 100), "art work.png")
    write_file(STORY.replace("\n", "\r\n").encode(encoding), "story.md")
    kit_pdf = build_kit(DECK_SPEC | {"story": "story.md"}).files[0]
    story = read_text_by_bookmark(kit_pdf)["The long night"]
    for expected_text in ("It began with {braces}, 2 < 3 and a *star*.", "porter (https://example.com/p)", "The hall"):
        assert expected_text in story
    assert measure_magenta_area(kit_pdf, 1) == pytest.approx((50.8, 25.4), abs=1)  # at 100 dpi


def test_long_story_overflows_without_losing_text(build_kit):
    lines = [f"Line {number} of the tale." for number in range(120)]
    text_by_bookmark = read_text_by_bookmark(build_kit(DECK_SPEC | {"story": "\n\n".join(lines)}).files[0])
    assert [line for line in lines if line not in text_by_bookmark["The story"]] == []


def test_contents_and_rulebook_keys_select_and_order_sections(build_kit, write_file):
    write_file("# Afterword\nThanks.", "after.md")
    spec_keys = {
        "chapters": {"Etiquette": "Be kind."},
        "contents": ["board", "after.md", "rules"],
        "rulebook": ["arrows", "Etiquette", "game"],
    }
    result = build_kit(SQUARE_SPEC | spec_keys)
    texts = read_page_texts(result.files[0])
    assert list(read_text_by_bookmark(result.files[0]))[:4] == ["Cover", "Board", "Afterword", "Playing with arrows"]
    rules = " ".join(texts[3:])
    assert rules.index("Be kind.") < rules.index("You are the intruder.")
    assert "Waiting for a gap" not in rules
    assert "Print every page single-sided." in texts[0]
    assert result.sheets == result.pages


@pytest.mark.parametrize(
    ("spec_keys", "markdown", "expected_message"),
    [
        ({"story": "story.md"}, "Fine.\n\n![](gone.png)", r"story\.md:3:.*gone\.png"),
        ({"story": "story.md"}, "![](https://example.com/a.png)", r"story\.md:1:.*nothing is fetched"),
        ({"story": "story.md"}, "Fine.\n\n| a |\n| - |\n| b |", r"story\.md:3:.*cannot hold a table"),
        ({"story": "other.md"}, "", r"spec\.yaml:1:.*other\.md"),
        ({"cover": "story.md"}, "Not a picture.", r"spec\.yaml:1:.*story\.md"),
        ({"contents": ["rulez"]}, "", "no part 'rulez'.*rules"),
        ({"contents": ["story"]}, "", "the spec has no story"),
        ({"rulebook": ["rounds"]}, "", "no chapter 'rounds'.*round"),
    ],
)
def test_page_error_reports_file_and_line(write_file, spec_keys, markdown, expected_message):
    write_file(markdown, "story.md")
    with pytest.raises(boardgen.SpecError, match=expected_message):
        boardgen.check(write_file(SQUARE_SPEC | spec_keys))


@pytest.mark.slow
def test_front_matter_is_not_printed(tmp_path):
    kit_pdf = boardgen.build(INPUT_DIRECTORY / "specs/front-matter.yaml", tmp_path).files[0]
    story = read_text_by_bookmark(kit_pdf)["Real title"]
    assert story.startswith("Real title Text gone and {braces} and code*x* u ")
    assert "mail (a@b.c)" in story
    assert "☐ todo" in story
    assert "author" not in story


@pytest.mark.parametrize(
    ("text", "bookmark", "expected"),
    [
        ("---\ntitle: 'Dusk: a tale'\ntags: [a]\n---\nOnce.", "Dusk: a tale", "Dusk: a tale Once."),
        ("---\r\ntags:\r\n  - a\r\n...\r\nOnce.", "The story", "The story Once."),
        ("---\nOnce upon a time.\n\n---\nTwice.", "The story", "The story Once upon a time. Twice."),
        ("---\nAnn: Run.\nHe ran.\n\n---\nEnd.", "The story", "The story Ann: Run. He ran. End."),
        ("A bell.[^b]\n\n[^b]: Bronze", "The story", "The story A bell.1 1. Bronze"),
        ("Type `&copy;` or &amp;copy; for &copy;", "The story", "The story Type &copy; or &copy; for ©"),
    ],
    ids=["title", "no title", "scene breaks", "dialogue between scene breaks", "footnote", "entities"],
)
def test_only_front_matter_is_omitted_from_page(build_kit, write_file, text, bookmark, expected):
    write_file(text, "story.md")
    kit_pdf = build_kit(DECK_SPEC | {"story": "story.md"}).files[0]
    assert read_text_by_bookmark(kit_pdf)[bookmark].replace(" ", "").startswith(expected.replace(" ", ""))


def test_error_after_front_matter_reports_correct_line(write_file):
    write_file("---\ntitle: A\n---\n\n<div>x</div>", "story.md")
    with pytest.raises(boardgen.SpecError, match=r"story\.md:5:1: a page cannot hold HTML"):
        boardgen.load(write_file(DECK_SPEC | {"story": "story.md"}))
