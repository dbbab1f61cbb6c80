"""Tests for the pages of a built kit: margins, rules text, board tiles and card sheets."""

import io
import re
from collections import Counter

import networkx as nx
import numpy as np
import pypdf
import pytest
import yaml

import boardgen
from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.shapes import Circle, Drawing
from boardgen.kit.components.decks import DrawnCard, DrawnDeck, DrawnFace
from boardgen.kit.imposition.card_sheets import impose_cards
from boardgen.kit.imposition.sheet import render_numbered_pages
from boardgen.kit.pipeline import plan_kit, render_kit_files
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import TILE_OVERLAP, plan_tiles
from boardgen.model.print_settings import CARD_SIZES, PAPER_SIZES, PrintSettings
from tests.support.kit_cache import load_spec, render_example
from tests.support.map_generators import COLORS, generate_map_spec
from tests.support.output_readers import (
    POINTS_PER_MM,
    iter_page_images,
    make_color_mask,
    measure_margins,
    read_output_json,
    read_page_texts,
    render_pdf_page,
)
from tests.support.project_files import MUSEUM_PATH, PLAIN_MUSEUM_YAML, SQUARE_SPEC


def assert_content_within_margins(pdf):
    for page_number, image in enumerate(iter_page_images(pdf, 2), 1):
        assert measure_margins(image, 2, tolerance=24).min() >= 6, f"page {page_number}"


@pytest.mark.slow
def test_single_sided_pages_fit_both_a4_and_letter_unscaled():
    pdf = render_example("museum", duplex="none")["print-and-play.pdf"]
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert {
        (round(page.mediabox.width / POINTS_PER_MM), round(page.mediabox.height / POINTS_PER_MM))
        for page in reader.pages
    } == {(210, 279)}
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"
    assert_content_within_margins(pdf)


@pytest.mark.slow
def test_long_text_and_many_pieces_stay_within_margins(build_kit):
    spec = generate_map_spec("towns", 20, use_long_names=True) | {
        "title": "W" * 120,
        "author": "An Author " * 12,
        "intro": "word " * 90,
    }
    name = next(iter(spec["nodes"]))
    spec["patrols"] = {f"{color} watch of the long and winding road": [name] for color in COLORS}
    result = build_kit(
        spec | {"version": "1." * 15, "license": "x" * 120, "rules": {"countdown": 99, "lives": 99}}, duplex="none"
    )
    assert_content_within_margins(result.files[0])


def test_every_page_shows_page_number_and_version(build_kit):
    result = build_kit(SQUARE_SPEC | {"version": "2.1"})
    for number, text in enumerate(read_page_texts(result.files[0]), 1):
        assert f"page {number} of {result.pages}" in text
        assert "version 2.1" in text


@pytest.mark.slow
def test_ruler_measures_50_mm(museum_kit):
    footer_mask = ~make_color_mask(
        render_pdf_page(museum_kit.folder / "print-and-play-letter.pdf", 0, 10)[2715:2730], "#FFFFFF", 60
    )
    longest_run = max(
        len(run) for row in footer_mask for run in "".join(" x"[int(is_dark)] for is_dark in row).split() or [""]
    )
    assert longest_run == pytest.approx(500, abs=4)


def test_cover_lists_correct_page_ranges(museum_kit):
    texts = read_page_texts(museum_kit.files[0])
    for part, footer in (("Rules", "Rules ·"), ("Board", "Board tile"), ("Pieces", "Pieces ·")):
        first, last = re.search(rf"{part}, pages? (\d+)(?:–(\d+))?", texts[0]).groups()
        assert [index for index, text in enumerate(texts, 1) if footer in text] == list(
            range(int(first), int(last or first) + 1)
        )


@pytest.mark.slow
def test_rules_use_map_settings_and_node_names(build_kit):
    text = " ".join(
        read_page_texts(build_kit(MUSEUM_PATH.read_text().replace("countdown: 5", "countdown: 7\n  lives: 4")).files[0])
    )
    for expected_text in (
        "from R (Entrance) to S (Vault)",
        "You have 4 lives",
        "countdown on 7",
        "starts on D, facing C",
        "as at C, D, K, L and N",
    ):
        assert expected_text in text
    # Which nodes the worked example uses depends on the lengths of the map's edges.
    guard_node, player_node = re.search(
        r"Guard (\d) is on (?P<guard>\w)\. You move to (?P<player>\w)\. Guard \1 sees you, 2 away", text
    ).group("guard", "player")
    edges = [edge for edge in yaml.safe_load(MUSEUM_PATH.read_text())["paths"] if isinstance(edge, list)]
    graph = nx.Graph((start, end, {"weight": length}) for start, end, length in edges)
    assert nx.dijkstra_path_length(graph, guard_node, player_node) == 2


def test_rules_distinguish_numeric_node_names_from_lengths_and_name_metric(build_kit):
    spec = {"paths": [["1", "2", 2], ["2", "3", 1]], "patrols": {"red": {"beat": ["1", "2"]}}}
    text = " ".join(read_page_texts(build_kit(spec | {"rules": {"metric": "steps"}}).files[0]))
    assert "starts on node 1, facing node 2" in text
    assert "by the fewest moves to it" in text


def test_examples_heading_is_omitted_without_examples(build_kit):
    result = build_kit(SQUARE_SPEC | {"patrols": {"red": ["A"]}, "rules": {"vision": 0}})
    with_arrows, with_cards = " ".join(read_page_texts(result.files[0])).split("Playing with cards")
    assert ("Examples" in with_arrows, "Examples" in with_cards) == (False, True)


@pytest.mark.slow
def test_tiles_match_their_regions_of_board():
    plan = plan_kit(load_spec(generate_map_spec("building", 50) | {"print": {"duplex": "none"}}))
    files, _ = render_kit_files(plan)
    tiling = plan_tiles(plan.map.board, get_max_tile_size(PrintSettings().sheet))
    pages = [index for index, text in enumerate(read_page_texts(files["print-and-play.pdf"])) if "Board tile" in text]
    board = render_pdf_page(files["board.pdf"])
    assert len(pages) == len(tiling.cells) > 2
    for page, cell in zip(pages, tiling.cells.values()):
        left, top, right, bottom = (round(4 * edge) for edge in cell.bounds)
        expected = board[top : bottom + round(4 * TILE_OVERLAP), left : right + round(4 * TILE_OVERLAP)]
        expected = np.rot90(expected) if tiling.is_rotated else expected
        height, width = expected.shape[:2]
        y, x = round(4 * 136.2 - height / 2), round(4 * 105 - width / 2)
        actual = render_pdf_page(files["print-and-play.pdf"], page)[y : y + height, x : x + width]
        dark_masks = expected.min(axis=2) < 128, actual.min(axis=2) < 128
        assert (dark_masks[0] & dark_masks[1]).sum() > 0.6 * (dark_masks[0] | dark_masks[1]).sum()


def test_seams_avoid_nodes_and_length_labels_when_possible(write_file):
    board = plan_kit(boardgen.load(write_file(PLAIN_MUSEUM_YAML))).map.board
    first, second = plan_tiles(board, get_max_tile_size(PrintSettings().sheet)).cells.values()
    discs = [(node.position, node.radius) for node in board.marks.nodes.values()]
    discs += [(edge.number_position, edge.number_radius) for edge in board.marks.edges.values()]
    assert first.right == second.left
    assert all(abs(position.real - first.right) > radius for position, radius in discs)


def test_wide_board_is_rotated_and_empty_tiles_are_skipped(build_kit):
    base_spec = {"layout": "exact", "scale": "1mm", "patrols": {"red": ["A"]}}
    assert build_kit(base_spec | {"nodes": {"A": [0, 0], "B": [190, 0]}, "paths": [list("AB")]}).tiles == 1
    corner_spec = base_spec | {
        "nodes": {"A": [0, 0], "B": [0, 650], "C": [480, 650]},
        "paths": [list("AB"), list("BC")],
    }
    assert build_kit(corner_spec).tiles < 9


@pytest.mark.parametrize("card", CARD_SIZES)
@pytest.mark.slow
def test_each_card_is_printed_once_within_the_margins(build_kit, card):
    result = build_kit(SQUARE_SPEC, card=card, duplex="none")
    texts = read_page_texts(result.folder / "cards.pdf")
    ids = [entry["id"] for deck in read_output_json(result, "cards")["decks"].values() for entry in deck]
    assert Counter(re.findall(r"(?:PA|PU|SE)\d\d|REF\d", " ".join(texts))) == dict.fromkeys(ids, 1)
    assert_content_within_margins(result.folder / "cards.pdf")


@pytest.mark.parametrize("card", ["poker", "tarot", "mini-us"])
@pytest.mark.parametrize("duplex", ["long-edge", "short-edge", "gutterfold"])
@pytest.mark.slow
def test_each_back_aligns_with_its_front_in_same_orientation(duplex, card):
    """A dot at the front's top left must align with a dot at the back's top right."""
    size, is_folded = CARD_SIZES[card], duplex == "gutterfold"
    colors = [f"#FF{20 * index:02X}00" for index in range(11)]

    def make_dotted_face(x, color):
        return DrawnFace(lambda _: Drawing(size, [Circle(complex(x, 12), 4, color)]), color)

    cards = [
        DrawnCard("", "", "", make_dotted_face(9, color), make_dotted_face(size[0] - 9, color)) for color in colors
    ]
    print_settings = PrintSettings(PAPER_SIZES["a4"], size, duplex)
    pages = render_numbered_pages(
        impose_cards([DrawnDeck("", size, cards)], print_settings), print_settings.sheet, "", ""
    )
    images = list(iter_page_images(render_pdf(pages, "", ""), 2))
    for color in colors:
        page = next(page for page, image in enumerate(images) if make_color_mask(image, color, 3).any())
        front, back = (make_color_mask(images[index], color, 3) for index in (page, page + (not is_folded)))
        flip_axes = {"long-edge": [1], "short-edge": [0], "gutterfold": [0, 1]}[duplex]
        assert max((front & np.flip(back, axis)).sum() for axis in flip_axes) > 0.85 * front.sum()


def test_each_deck_has_its_own_back(museum_kit):
    texts = read_page_texts(museum_kit.folder / "cards.pdf")[:-2]  # without the sheet of reference cards
    for front, back in zip(texts[::2], texts[1::2], strict=True):
        assert re.findall("PATROL|PURSUIT|SEARCH", front) == re.findall("PATROL|PURSUIT|SEARCH", back) != []
    first, last = (render_pdf_page(museum_kit.folder / "cards.pdf", page, 2) for page in (1, len(texts) - 1))
    assert (
        make_color_mask(first, DECK_COLORS["patrol"]).mean() > 0.1 < make_color_mask(last, DECK_COLORS["search"]).mean()
    )


def test_printed_cards_match_json(museum_kit):
    text, decks = (
        " ".join(read_page_texts(museum_kit.folder / "cards.pdf")),
        read_output_json(museum_kit, "cards")["decks"],
    )
    for card in decks["patrol"]:
        order = " ".join(f"{rank} {name}" for rank, name in enumerate(card["order"], 1))
        assert re.search(rf"{card['id']} [^\d]*{order} [^\d]*{card['turn'].upper()}", text)
    for card in decks["pursuit"] + decks["search"]:
        then_action = card["then"].replace("-", " ")
        pattern = rf"{card['id']} [^\d]*farther than {card['range']} > {card['range']} "
        pattern += rf"THEN {then_action} [a-z ]*ELSE (rotate )?{card['else']}"
        assert re.search(pattern, text, re.IGNORECASE)
