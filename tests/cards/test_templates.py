"""Tests for card templates: boxes, slots (placeholders such as `{name}`), errors and built-in templates."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from boardgen.model.print_settings import CARD_SIZES
from boardgen.templates import list_built_in_templates
from tests.support.custom_cards import (
    FULL_CARD_BOX,
    OTF_PATH,
    collect_errors,
    export_shop_pdf,
    make_deck_spec,
    make_png,
    make_template_spec,
    read_characters,
    read_text_lines,
    render_card_face,
)
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import MANUAL_TEXT

BLEED = 3.175
RED = "#FF0000"
BLUE = "#0000FF"


def measure_color_bounds(image, color, pixels_per_mm=4):
    rows, columns = np.nonzero(make_color_mask(image, color, 60))
    edges = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    return pytest.approx([edge / pixels_per_mm for edge in edges], abs=0.4)


def measure_text_bounds(pdf_path):
    boxes = np.array([box for *_, box in read_characters(pdf_path)]) - BLEED
    return [*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)]


@pytest.mark.parametrize(
    ("bounds", "expected_bounds"),
    [
        (["5mm", "58%", "-5mm", "-8mm"], [5, 51.56, 58.5, 80.9]),
        ([0, "1in", "-50%", "4cm"], [0, 25.4, 31.75, 40]),
        ([-10, -10, "100%", "100%"], [53.5, 78.9, 63.5, 88.9]),
    ],
)
def test_box_is_drawn_at_its_coordinates(write_file, bounds, expected_bounds):
    assert expected_bounds == measure_color_bounds(
        render_card_face(write_file(make_template_spec([{"at": bounds, "fill": RED}]))), RED
    )


def test_template_is_scaled_to_card_size(write_file):
    spec = make_template_spec([{"at": [10, 10, 20, -10], "fill": RED}])
    spec["decks"]["items"]["template"]["card"] = "poker"
    spec["decks"]["items"]["card"] = "5 x 7 in"
    assert measure_color_bounds(render_card_face(write_file(spec)), RED) == [20, 20, 40, 157.8]


@pytest.mark.parametrize(
    ("settings", "expected_bounds"),
    [
        ({}, [10, 20, 50, 40]),
        ({"valign": "top"}, [10, 10, 50, 30]),
        ({"fit": "cover"}, [10, 10, 50, 50]),
        ({"fit": "stretch"}, [10, 10, 50, 50]),
        ({"padding": 4}, [14, 22, 46, 38]),
        ({"turn": 90}, [20, 10, 40, 50]),
    ],
)
def test_image_fit_options_give_expected_bounds(write_file, settings, expected_bounds):
    write_file(make_png(RED, (400, 200)), "wide.png")
    assert expected_bounds == measure_color_bounds(
        render_card_face(write_file(make_template_spec([{"at": [10, 10, 50, 50], "image": "wide.png", **settings}]))),
        RED,
    )


@pytest.mark.parametrize("kind", ["fill", "image"])
@pytest.mark.parametrize(
    ("shape", "expected_area_ratio"),
    [("rectangle", 1), ("circle", 0.785), ("diamond", 0.5), ("hexagon", 0.75), ("shield", 0.84)],
)
def test_shape_clips_fill_or_image(write_file, kind, shape, expected_area_ratio):
    write_file(make_png(RED), "red.png")
    box = {"at": [10, 10, 50, 50], "shape": shape, kind: RED if kind == "fill" else "red.png"}
    assert make_color_mask(
        render_card_face(write_file(make_template_spec([box]))), RED, 128
    ).sum() / 160**2 == pytest.approx(expected_area_ratio, abs=0.025)


def test_tint_and_opacity_blend_colors(write_file):
    boxes = [{"at": FULL_CARD_BOX, "fill": BLUE, "tint": 50}, {"at": [0, 0, 20, 20], "fill": RED, "opacity": 50}]
    image = render_card_face(write_file(make_template_spec(boxes)))
    assert make_color_mask(image[200, 200], "#8080FF", 2)
    assert make_color_mask(image[40, 40], "#C04080", 2)


@pytest.mark.parametrize(
    ("align", "valign", "expected_center"),
    [("left", "top", 11 + 12j), ("centre", "middle", 30 + 40j), ("right", "bottom", 49 + 68j)],
)
def test_text_follows_align_and_valign(write_file, align, valign, expected_center):
    box = {"at": [10, 10, 50, 70], "text": "H", "align": align, "valign": valign}
    left, top, right, bottom = measure_text_bounds(export_shop_pdf(write_file(make_template_spec([box]))))
    assert abs(complex(left + right, top + bottom) / 2 - expected_center) < 0.3


def test_text_shrinks_to_fit_or_error_names_box(write_file):
    box = {"at": [10, 10, 50, 25], "text": "{text}", "size": "14pt"}
    file_path = export_shop_pdf(write_file(make_template_spec([box], {"name": "A", "text": "word " * 25})))
    assert all(6 <= size < 14 for _, _, size, _ in read_characters(file_path))
    assert (np.sign(np.array(measure_text_bounds(file_path)) - [10, 10, 50, 25]) == [1, 1, -1, -1]).all()
    write_file('boxes:\n  - {at: [10, 10, 50, 25], text: "{text}"}', "small.yaml")
    write_file("name,text\nA,Short\nB," + "word " * 90, "items.csv")
    [(file_path, line, message)] = collect_errors(
        write_file("decks: {items: {cards: items.csv, template: small.yaml}}")
    )
    assert (file_path, line) == ("items.csv", 3)
    assert "too long for the box of {text} on line 2 of small.yaml even at 6 pt" in message


def test_snug_box_shrinks_to_text_height(write_file):
    box = {"at": [10, 10, 50, 70], "text": "H", "size": "5mm", "fill": RED, "snug": True, "valign": "bottom"}
    assert measure_color_bounds(render_card_face(write_file(make_template_spec([box]))), RED) == [10, 61.8, 50, 70]


def test_box_is_hidden_when_its_cells_are_empty(write_file):
    boxes = [
        {"at": [4, 4, 14, 14], "text": "{cost}", "shape": "circle", "fill": RED},
        {"at": [20, 4, 30, 14], "fill": BLUE, "if": "rare", "unless": "{cost}"},
        {"at": [4, 20, -4, -4], "text": "Cost: {cost}\nAlways\n{rare|name}"},
    ]
    pdf_path = export_shop_pdf(
        write_file(make_template_spec(boxes, {"name": "A", "cost": 0}, {"name": "B", "rare": "Gold"}, "C"))
    )
    visibility = [
        (
            make_color_mask(render_pdf_page(pdf_path, page), RED).any(),
            make_color_mask(render_pdf_page(pdf_path, page), BLUE).any(),
        )
        for page in range(3)
    ]
    assert visibility == [(True, False), (False, True), (False, False)]
    assert read_page_texts(pdf_path) == ["0 Cost: 0 Always A", "Always Gold", "Always C"]


def test_cell_text_is_not_expanded_and_builtin_slots_are_filled(write_file):
    boxes = [{"at": FULL_CARD_BOX, "text": "{text}\n{id} {deck} {game}\n{stats}"}]
    card = {"name": "A", "text": "{name}", "Range": 2, "count": 2}
    pdf_path = export_shop_pdf(write_file(make_template_spec(boxes, card, title="Heist")))
    assert read_text_lines(pdf_path, 1) == ["{name}", "IT02 Items Heist", "Range 2"]


def test_card_color_falls_back_to_deck_color_and_text_contrasts(write_file):
    boxes = [{"at": FULL_CARD_BOX, "fill": "{color}"}, {"at": [9, 9, -9, -9], "text": "H", "size": "90pt"}]
    spec = make_template_spec(boxes, {"name": "A", "Ink": "FFFF00"}, {"name": "B", "Ink": "navy"}, "C")
    spec["decks"]["items"] |= {"columns": {"color": "Ink"}, "color": "#800000"}
    pdf_path = export_shop_pdf(write_file(spec))
    for page, (background_color, text_color) in enumerate(
        [("#FFFF00", "#1B1F27"), ("#000080", "#FFFFFF"), ("#800000", "#FFFFFF")]
    ):
        image = render_pdf_page(pdf_path, page)[4:-4, 4:-4]
        assert make_color_mask(image, background_color, 2).mean() > 0.8
        assert make_color_mask(image, text_color, 2).mean() > 0.01


def test_color_and_back_columns_are_stats_in_classic_template(write_file):
    spec = make_deck_spec({"name": "A", "color": "Spades", "back": "Row 2"})
    assert "color Spades back Row 2" in read_page_texts(export_shop_pdf(write_file(spec)))[0]


def test_template_assets_resolve_relative_to_template(write_file, tmp_path):
    (tmp_path / "looks").mkdir()
    write_file(OTF_PATH.read_bytes(), "looks/Body.otf")
    write_file(make_png(RED), "looks/frame.png")
    boxes = [{"at": FULL_CARD_BOX, "image": "frame.png"}, {"at": FULL_CARD_BOX, "text": "{name}", "font": "Body.otf"}]
    write_file({"boxes": boxes}, "looks/a.yaml")
    pdf_path = export_shop_pdf(write_file("decks: {items: {cards: [Q], template: looks/a.yaml}}"))
    assert make_color_mask(render_pdf_page(pdf_path), RED).mean() > 0.5
    assert "Plex" not in read_characters(pdf_path)[0][1]


def test_box_at_card_edge_extends_into_bleed_without_scaling(write_file, tmp_path):
    write_file(
        '<svg viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="#F00"/><path d="M3 0h3v9H3z" fill="#00F"/></svg>', "a.svg"
    )
    boxes = [{"at": [0, 0, "100%", 63.5], "image": "a.svg"}, {"at": [0, 63.5, "100%", "100%"], "fill": BLUE}]
    spec_path = write_file(make_template_spec(boxes))
    image_with_bleed = render_card_face(spec_path, bleed=True)[1:-1, 1:-1]
    assert (image_with_bleed[..., 1] < 40).all()
    assert measure_color_bounds(render_card_face(spec_path)[:200], BLUE) == [21.17, 0, 42.33, 50]


@pytest.mark.parametrize(
    ("box", "expected_text"),
    [
        ('{text: "{nmae}", at: [0, 0, 9, 9]}', "{nmae} is no column of spec.yaml; did you mean 'name'?"),
        ("{text: {name}, at: [0, 0, 9, 9]}", "put text in quotes"),
        ("{txet: A, at: [0, 0, 9, 9]}", "did you mean 'text'?"),
        ("{text: A}", "a box needs `at`"),
        ("{text: A, at: [0, 0, 9, wide]}", "'wide' is not a length"),
        ("{text: A, at: [9, 0, 5, 9]}", "has no room"),
        ("{text: A, at: [0, 0, 70, 9]}", "off the card"),
        ("{at: [0, 0, 9, 9]}", "shows nothing"),
        ("{fill: blurple, at: [0, 0, 9, 9]}", "no colour 'blurple'"),
        ("{fill: red, size: 9, at: [0, 0, 9, 9]}", "`size` is for text"),
        ("{text: A, size: 4pt, at: [0, 0, 9, 9]}", "from 6pt"),
        ("{text: A, fit: cover, at: [0, 0, 9, 9]}", "shrink or none"),
        ("{text: 東, at: [0, 0, 9, 9]}", "cannot print"),
        ("{text: A, font: no.otf, at: [0, 0, 9, 9]}", "no file 'no.otf'"),
        ("{image: no.png, at: [0, 0, 9, 9]}", "no file 'no.png'"),
        ("{image: ../a.png, at: [0, 0, 9, 9]}", "outside the spec's folder"),
        ("{fill: red, if: cost > 1, at: [0, 0, 9, 9]}", "only ask whether a cell is filled"),
        ("{text: A, font: Arial, at: [0, 0, 9, 9]}", "installed cannot be named"),
        ("{fill: red, if: rare, at: [0, 0, 9, 9]}", "{rare} is no column"),
    ],
)
def test_template_error_reports_file_and_line(write_file, box, expected_text):
    write_file(f"boxes:\n  - {{fill: red, at: [0, 0, 9, 9]}}\n  - {box}\n", "weapon.yaml")
    [(file_path, line, message)] = collect_errors(write_file("decks: {items: {cards: [A, B], template: weapon.yaml}}"))
    assert (file_path, line) == ("weapon.yaml", 3)
    assert expected_text in message


def test_invalid_cell_color_and_unknown_template_get_suggestions(write_file):
    write_file("name,Ink\nA,red\nB,bleu", "items.csv")
    [problem] = collect_errors(write_file("decks: {items: {cards: items.csv, columns: {color: Ink}}}"))
    assert problem == ("items.csv", 3, "the colour of card 'B': no colour 'bleu'; did you mean 'blue'?")
    assert "did you mean 'full-art'?" in collect_errors(write_file("decks: {a: {cards: [A], template: fullart}}"))[0][2]


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("name", list_built_in_templates())
@pytest.mark.slow
def test_builtin_template_prints_all_columns_inside_safe_border_at_every_size(write_file, name, landscape):
    write_file(make_png(RED, (900, 900)), "art.png")
    card = {"name": "Rope", "type": "Tool", "text": "Cross a pit.", "cost": 7, "Reach": 9, "image": "art.png"}
    decks = {size: {"cards": [card], "template": name, "card": size, "landscape": landscape} for size in CARD_SIZES}
    pdf_path = export_shop_pdf(write_file({"decks": decks, "print": {"duplex": "none"}}))
    for page, (text, size) in enumerate(zip(read_page_texts(pdf_path), CARD_SIZES.values())):
        assert all(word in text for word in ("Rope", "Tool", "Cross a pit.", "7", "Reach", "9")), size
        width, height = size[::-1] if landscape else size
        for _, _, points, (left, top, right, bottom) in read_characters(pdf_path, page):
            assert points >= 6
            assert min(left, top, width + 2 * BLEED - right, height + 2 * BLEED - bottom) > BLEED + 2.3, size


@pytest.mark.parametrize("name", list_built_in_templates())
def test_saved_copy_of_builtin_template_prints_identically(write_file, name):
    write_file(CliRunner().invoke(main, ["template", name]).stdout, "copy.yaml")
    spec = make_deck_spec({"name": "Rope", "text": "Cross a pit.", "cost": 1})
    faces = [
        render_card_face(write_file({"decks": {"items": spec["decks"]["items"] | {"template": template}}}))
        for template in (name, "copy.yaml")
    ]
    assert np.array_equal(*faces)
    assert np.array_equal(faces[0], render_card_face(write_file(spec))) == (name == "classic")


def test_ambiguous_count_column_is_error_with_custom_template(write_file):
    [(_, _, message)] = collect_errors(
        write_file(make_template_spec([{"at": FULL_CARD_BOX, "text": "{name}"}], {"name": "A", "amount": 3}))
    )
    assert "`columns: {count: amount}`" in message


def test_manual_template_prints(write_file):
    [example] = re.findall(r"```yml\n(.*?)```", MANUAL_TEXT, re.DOTALL)
    write_file(example, "weapon.yaml")
    spec = {"decks": {"items": {"cards": [{"name": "Axe", "cost": 2, "text": "Chop."}], "template": "weapon.yaml"}}}
    assert read_page_texts(export_shop_pdf(write_file(spec)))[0] == "2 Axe Chop."


@pytest.mark.parametrize("align", ["center", "right"])
def test_bullet_stays_next_to_text_for_any_alignment(write_file, align):
    box = {"at": [5, 5, -5, -5], "text": "- Climb", "align": align}
    bullet, first, *_ = read_characters(export_shop_pdf(write_file(make_template_spec([box]))))
    assert 0.5 < first[3][0] - bullet[3][2] < 3


def test_only_black_icon_inherits_text_or_box_color(write_file):
    for name, color in (("black", "currentColor"), ("red", RED)):
        write_file(f'<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="{color}"/></svg>', f"{name}.svg")
    boxes = [
        {"at": [5, 5, -5, 40], "text": "{a}{b}", "size": "40pt", "color": BLUE},
        {"at": [5, 50, 25, 70], "image": "a", "color": "#00FF00"},
    ]
    image = render_card_face(write_file(make_template_spec(boxes, icons={"a": "black.svg", "b": "red.svg"})))
    assert [make_color_mask(image, color).sum() > 1000 for color in (BLUE, RED, "#00FF00", "#000000")] == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("boxes", "expected_text"),
    [
        ([{"at": FULL_CARD_BOX, "text": "A", "color": "white"}], "too like what is under it"),
        ([{"at": [5, 5, 20, 20], "text": "A"}, {"at": FULL_CARD_BOX, "image": "a.png", "fit": "cover"}], "hides it"),
    ],
)
def test_invisible_text_warns(write_file, boxes, expected_text):
    write_file(make_png(RED, (900, 900)), "a.png")
    [warning] = boardgen.check(write_file(make_template_spec(boxes, "A", "B")))
    assert expected_text in warning
    assert boardgen.check(write_file(make_template_spec([{"at": FULL_CARD_BOX, "image": "a.png"}, boxes[0]]))) == ()


def test_playing_cards_need_no_names(write_file, build_kit):
    write_file("value,suit,count\n10,♥,2\nQ,♠,1", "cards.csv")
    result = build_kit("decks: {a: {cards: cards.csv, template: playing-card}}")
    assert [card["name"] for card in read_output_json(result, "cards")["decks"]["a"]] == ["10 ♥", "10 ♥", "Q ♠"]
    assert (read_page_texts(result.folder / "cards.pdf")[0].count("Q"), result.warnings) == (2, ())
