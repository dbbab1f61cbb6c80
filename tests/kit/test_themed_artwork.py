"""Tests for each theme's cover, card backs, pieces and example figures, read from rendered PDFs."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

import boardgen
from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.illustrations.icons import ICON_NAMES, draw_icon
from boardgen.artwork.low_ink import LowInkFilter
from boardgen.artwork.tokens.pieces import draw_guard_standee
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.shapes import Drawing, Group
from boardgen.kit.assembly import assemble_kit
from boardgen.kit.components.boards import draw_map
from boardgen.kit.components.decks import draw_decks
from boardgen.kit.components.flat_tokens import build_flat_tokens
from boardgen.kit.pages.cover import draw_poster
from boardgen.kit.rulebook.example_figures import NodeExampleRenderer
from boardgen.kit.rulebook.hex_figures import HexExampleRenderer
from boardgen.kit.rulebook.typesetting import write_stealth_rules
from boardgen.model.colors import DARK, WHITE
from boardgen.model.print_settings import CARD_SIZES, PAPER_SIZES, SAFE_BORDER
from boardgen.model.theme import THEME_SETTINGS, THEMES
from boardgen.rulebook.worked_examples import WorkedExample
from tests.support.kit_cache import plan_example, restyle_plan
from tests.support.output_readers import (
    POINTS_PER_MM,
    iter_page_images,
    make_color_mask,
    read_page_texts,
    render_pdf_page,
    to_grayscale,
)
from tests.support.project_files import SQUARE_SPEC

THEMED_SETTINGS = [setting for setting in THEME_SETTINGS if setting != "plain"]
LONG_TITLE = "The Extraordinary and Lamentable Affair of the Duchess and Her Second-Best Diamond Tiara"


def make_themed_plan(setting, name="bank", **print_settings):
    return restyle_plan(plan_example(name), THEMES["clean" if setting == "plain" else setting], **print_settings)


def render_drawings(*drawings):
    return render_pdf(drawings, "", "")


def render_cover(plan):
    return render_drawings(assemble_kit(plan, "").pages[0])


@cache
def render_bank_cover(setting, low_ink):
    return render_cover(make_themed_plan(setting, low_ink=low_ink))


def compute_difference_ratio(first_image, second_image):
    """Return the fraction of pixels whose gray levels differ by more than 40."""
    return (np.abs(to_grayscale(first_image - second_image)) > 40).mean()


def compute_ink_coverage(image):
    return 1 - image.mean() / 255


def iter_character_boxes(pdf):
    """Yield each character of the first page with its box in millimeters, y downward."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        height = document[0].get_height()
        for index in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(index)
            yield (
                text.get_text_range(index, 1),
                np.array([left, height - top, right, height - bottom]) / POINTS_PER_MM,
            )


@pytest.mark.slow
def test_each_setting_has_distinct_cover_with_same_text():
    pdf_by_setting = {setting: render_bank_cover(setting, False) for setting in THEME_SETTINGS}
    assert len({read_page_texts(pdf)[0] for pdf in pdf_by_setting.values()}) == 1
    image_by_setting = {setting: render_pdf_page(pdf, pixels_per_mm=2) for setting, pdf in pdf_by_setting.items()}
    for setting, image in image_by_setting.items():
        assert make_color_mask(image, make_themed_plan(setting).game.theme.accent, 2).mean() > 0.05
        assert compute_ink_coverage(image) < 0.3
    for first, second in combinations(image_by_setting.values(), 2):
        assert compute_difference_ratio(first[100:220], second[100:220]) > 0.1


def test_cover_lists_mission_feature_counts():
    expected_text = "2 guards 1 dog 1 camera 1 lock 2 vents 3 hiding places 2 goals 1 exit"
    assert expected_text in read_page_texts(render_bank_cover("bank", False))[0]


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.slow
def test_cover_is_legible_with_long_title_and_intro_on_every_paper(build_kit, paper):
    intro = "Nobody knows why the lamps went out. " * 12
    spec = SQUARE_SPEC | {"title": LONG_TITLE, "intro": intro, "author": "Ann Author", "theme": "manor"}
    pdf_path = build_kit(spec, paper=paper).files[0]
    cover_text, *other_texts = read_page_texts(pdf_path)
    for expected_text in (LONG_TITLE, "by Ann Author", "In this kit", "How to print", "must measure 50 mm"):
        assert expected_text in cover_text
    assert "lamps went out" in " ".join([cover_text, *other_texts])
    gray = to_grayscale(render_pdf_page(pdf_path, pixels_per_mm=8))
    characters = list(iter_character_boxes(pdf_path))
    start = "".join(letter for letter, _ in characters).index("In this kit")
    for letter, box in characters[: len(LONG_TITLE)] + characters[start:]:
        if letter.isupper():
            left, top, right, bottom = (8 * box).round().astype(int)
            assert np.ptp(gray[top - 1 : bottom + 1, left - 1 : right + 1]) > 120
            assert box[3] - box[1] > 1.6


def test_pale_accent_is_darkened_behind_title():
    plan = make_themed_plan("bank")
    pale_game = replace(plan.game, theme=replace(plan.game.theme, accent="#FFEE99"))
    assert to_grayscale(render_pdf_page(render_cover(replace(plan, game=pale_game)))[46:56, 60:780]).max() < 90


@pytest.mark.parametrize("setting", THEME_SETTINGS)
@pytest.mark.slow
def test_low_ink_cover_has_same_text_and_under_third_of_ink(setting):
    color_pdf, low_ink_pdf = (render_bank_cover(setting, low_ink) for low_ink in (False, True))
    assert read_page_texts(low_ink_pdf) == read_page_texts(color_pdf)
    low_ink_image = render_pdf_page(low_ink_pdf)
    assert compute_ink_coverage(low_ink_image) < compute_ink_coverage(render_pdf_page(color_pdf)) / 3
    assert 0.01 < compute_ink_coverage(low_ink_image[220:440]) < 0.06


@pytest.mark.slow
def test_poster_and_mission_banner_use_theme_accent():
    accent = THEMES["dungeon"].accent
    plan = make_themed_plan("dungeon")
    kit = assemble_kit(plan, "")
    mission_page = render_pdf_page(render_drawings(kit.pages[1]))
    assert make_color_mask(mission_page[44:100, 44:796], accent, 2).mean() > 0.6
    poster = render_pdf_page(render_drawings(draw_poster(plan.game, kit.cover_image)), pixels_per_mm=2)
    assert make_color_mask(poster, accent, 2).mean() > 0.1


@pytest.mark.slow
def test_themed_kit_is_reproducible_and_adds_no_pages(write_file, tmp_path):
    plain = boardgen.build(write_file(SQUARE_SPEC), tmp_path / "plain")
    first, second = (boardgen.build(write_file(SQUARE_SPEC | {"theme": "station"}), tmp_path / name) for name in "ab")
    assert first.files[0].read_bytes() == second.files[0].read_bytes()
    assert first.pages == plain.pages


@pytest.mark.parametrize("card", ["poker", "mini-us", "tarot", "small-square"])
@pytest.mark.parametrize("setting", THEMED_SETTINGS)
@pytest.mark.slow
def test_card_backs_keep_border_and_bleed_and_differ_in_grayscale(setting, card):
    decks = draw_decks(make_themed_plan(setting, "museum", card_size=CARD_SIZES[card]))
    border_pixels = int(4 * SAFE_BORDER) - 1
    pdf = render_drawings(*(deck.unique_backs[0].trimmed_drawing for deck in decks))
    backs = list(iter_page_images(pdf, 4))
    for deck, image, text in zip(decks, backs, read_page_texts(pdf), strict=True):
        assert deck.name.upper() in text
        assert make_color_mask(image, DECK_COLORS[deck.name.lower()]).mean() > 0.12
        assert compute_ink_coverage(image) < 0.4
        for strip in (
            image[:border_pixels],
            image[-border_pixels:],
            image[:, :border_pixels],
            image[:, -border_pixels:],
        ):
            assert make_color_mask(strip, WHITE, 0).all()
        assert make_color_mask(
            render_pdf_page(render_drawings(deck.unique_backs[0].draw_with_bleed(3)), bleed=True)[
                1 : 10 + border_pixels, 1:-1
            ],
            DECK_COLORS[deck.name.lower()],
            1,
        ).all()
    assert all(compute_difference_ratio(first, second) > 0.02 for first, second in combinations(backs, 2))


@pytest.mark.parametrize("name", ["museum", "magpie"])
def test_each_setting_has_distinct_backs_for_guard_and_custom_decks(name):
    backs = [
        render_pdf_page(render_drawings(draw_decks(make_themed_plan(setting, name))[0].unique_backs[0].trimmed_drawing))
        for setting in THEME_SETTINGS
    ]
    assert all(compute_difference_ratio(first, second) > 0.05 for first, second in combinations(backs, 2))


def test_standee_has_setting_artwork_patrol_color_and_two_faces():
    guard = plan_example("bank").game.map.guards[0]
    pdfs = [render_drawings(draw_guard_standee(guard, setting)) for setting in THEME_SETTINGS]
    images = [render_pdf_page(pdf, pixels_per_mm=8) for pdf in pdfs]
    for pdf, image in zip(pdfs, images):
        assert {"1", "front", "back"} <= set(read_page_texts(pdf)[0].split())
        front = image[320:536]
        back = np.rot90(image[104:320], 2)
        assert min(make_color_mask(face, guard.patrol.color).mean() for face in (front, back)) > 0.2
        assert compute_difference_ratio(front, back) > 0.3
    assert all(compute_difference_ratio(first, second) > 0.015 for first, second in combinations(images, 2))


def test_fast_guard_is_drawn_as_dog_on_standee_and_token():
    plan = plan_example("bank")
    dog = plan.game.map.guards[2]
    slow_patrol = replace(dog.patrol, speed=1)
    standees = [
        render_pdf_page(render_drawings(draw_guard_standee(guard, "bank")))
        for guard in (dog, replace(dog, patrol=slow_patrol))
    ]
    assert compute_difference_ratio(*standees) > 0.08
    plan_without_dog = replace(
        plan, game=plan.game.replace_map(patrols_by_color={**plan.game.colors, slow_patrol.name: slow_patrol})
    )
    faces = [
        {token.name: token.face for token in build_flat_tokens(variant)}["Guard 3"]
        for variant in (plan, plan_without_dog)
    ]
    assert (
        compute_difference_ratio(*(render_pdf_page(render_drawings(face), pixels_per_mm=8) for face in faces)) > 0.015
    )


def test_key_item_token_shows_key_icon():
    plan = plan_example("bank")
    unlocked_edges = tuple(replace(edge, required_item=None) for edge in plan.game.map.edges)
    pdfs = [
        render_drawings(next(token.face for token in build_flat_tokens(variant) if token.name == "Token brass key"))
        for variant in (plan, replace(plan, game=plan.game.replace_map(edges=unlocked_edges)))
    ]
    key_pixels, no_key_pixels = (
        make_color_mask(render_pdf_page(pdf, pixels_per_mm=8)[20:80, 95:115], DARK).sum() for pdf in pdfs
    )
    assert key_pixels > 100 > no_key_pixels
    assert "B" in read_page_texts(pdfs[0])[0].split()


def test_icons_are_distinct_within_bounds_and_preserved_in_low_ink():
    drawings = [Drawing((10, 10), [draw_icon(name, 5 + 5j, 8, DARK)]) for name in ICON_NAMES]
    images = [render_pdf_page(render_drawings(drawing), pixels_per_mm=8) for drawing in drawings]
    assert all(compute_difference_ratio(first, second) > 0.08 for first, second in combinations(images, 2))
    for drawing, image in zip(drawings, images):
        mask = image.min(axis=2) < 128
        assert mask.sum() == mask[6:-6, 6:-6].sum()
        low_ink_mask = (
            render_pdf_page(render_drawings(LowInkFilter(plan_example("bank").game.map)(drawing)), pixels_per_mm=8).min(
                axis=2
            )
            < 185
        )
        assert (low_ink_mask & mask).sum() > 0.9 * (low_ink_mask | mask).sum()


def draw_example_figures(name, renderer_class):
    plan = plan_example(name)
    renderer = renderer_class(plan.game, plan.map.board, draw_map(plan.map), 90)
    rulebook = write_stealth_rules(plan.map, plan.decks, plan.proofs.par_by_difficulty)
    figures = [paragraph.figure for paragraph in rulebook.paragraphs]
    return [(figure, renderer.draw_example(figure)) for figure in figures if isinstance(figure, WorkedExample)]


@pytest.mark.parametrize("name", ["museum", "bank", "tiny", "night-market"])
@pytest.mark.slow
def test_example_figure_pieces_cover_no_labels_and_legend_is_omitted(name):
    plan = plan_example(name)
    for example, drawing in draw_example_figures(name, NodeExampleRenderer):
        view = drawing.shapes[1].shapes if example.card else drawing.shapes
        pieces = render_pdf_page(
            render_drawings(Drawing(plan.map.board.size, [Group(view[1].shapes)])), pixels_per_mm=2
        )
        for node in plan.map.board.marks.nodes.values():
            x, y = round(2 * node.position.real), round(2 * node.position.imag)
            assert make_color_mask(pieces[y - 8 : y + 8, x - 8 : x + 8], WHITE, 60).all()
            if node.tag:
                left, top, right, bottom = (round(2 * edge) for edge in node.tag.box.bounds)
                assert make_color_mask(pieces[top:bottom, left:right], WHITE, 60).mean() > 0.95
        assert plan.map.board.legend.entries[0].text not in read_page_texts(render_drawings(drawing))[0]


def test_junction_example_is_legible_and_labels_its_nodes():
    example, drawing = next(
        pair for pair in draw_example_figures("museum", NodeExampleRenderer) if pair[0].deck == "patrol"
    )
    assert drawing.shapes[1].shapes[0].scale > 0.4
    assert set(example.nodes) <= set(read_page_texts(render_drawings(drawing))[0].split())


@pytest.mark.slow
def test_hex_example_has_no_clipped_hexes_at_its_sides():
    for example, drawing in draw_example_figures("foundry", HexExampleRenderer):
        pdf = render_drawings(drawing)
        assert set(example.nodes) <= set(read_page_texts(pdf)[0].split())
        assert make_color_mask(render_pdf_page(pdf)[4:-4, -4], WHITE, 45).mean() > 0.7
