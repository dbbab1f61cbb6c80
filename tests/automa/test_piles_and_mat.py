"""Test an automa's piles, sorting list, mat and reference cards."""

import csv
import itertools

import networkx as nx
import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from tests.support.kit_json import compute_kit_json
from tests.support.map_generators import generate_map_spec
from tests.support.output_readers import POINTS_PER_MM, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import ROOT

CARDS = [
    {"name": "Bite", "text": "**CLASH:** one wound.", "timing": "dawn", "count": 2},
    {"name": "Fog", "timing": "at Dusk"},
    {"name": "Snare", "trigger": "A hero runs", "ruling": "Only once a round."},
    {"name": "Moved", "timing": "dawn", "pile": "ambush", "trigger": "Ever"},
    {"name": "Spare", "pile": "None"},
]
PILES = {"Clash": {"text": "Clash:"}, "Ambush": "rest", "Clock": {"Timing": ["dawn", "dusk"]}}


def make_automa_spec(**overrides):
    return {"automa": {"name": "The Horde", "cards": CARDS, "piles": PILES, **overrides}}


def get_card_names_by_deck(cards_json):
    return {deck: [card["name"] for card in cards] for deck, cards in cards_json["decks"].items()}


def test_card_goes_to_first_matching_pile_unless_pile_column_is_set(write_file):
    spec_path = write_file(make_automa_spec())
    assert get_card_names_by_deck(compute_kit_json(spec_path, "cards")) == {
        "Clash": ["Bite", "Bite"],
        "Ambush": ["Snare", "Moved"],
        "Clock": ["Fog"],
        "reference": ["The turn"],
    }
    assert not boardgen.check(spec_path)


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"piles": {"Ambush": {"text": "clash"}, "Clock": {"timing": "d"}}}, "no pile takes card 'Snare'"),
        ({"piles": {"Ambsh": "rest"}}, "card 'Moved': no pile 'ambush'; did you mean 'Ambsh'"),
        ({"piles": PILES | {"Late": {"timng": "x"}}}, "no column 'timng'; did you mean 'timing'"),
        ({"piles": PILES | {"Late": "rest"}}, "only one pile"),
        ({"queue": {"from": "Ambsh"}}, "did you mean 'Ambush'"),
        ({"triggers": {"from": "Ambush"}}, "no moments"),
        ({"priorities": {"Move": []}}, "the Move list is empty"),
    ],
)
def test_invalid_automa_raises_one_error(write_file, overrides, expected_message):
    with pytest.raises(boardgen.SpecError, match=expected_message) as error:
        boardgen.load(write_file(make_automa_spec(**overrides)))
    assert len(error.value.problems) == 1


def test_empty_pile_gives_warning(write_file):
    (warning,) = boardgen.check(write_file(make_automa_spec(piles=PILES | {"Late": {"timing": "dawn"}})))
    assert "'Late' is empty" in warning


def test_pile_backs_are_distinct_in_grayscale(build_kit):
    cards = [{"name": "X", "pile": f"P{index}"} for index in range(9)]
    result = build_kit(make_automa_spec(cards=cards, piles={f"P{index}": {"name": "never"} for index in range(9)}))
    dark_mask = render_pdf_page(result.folder / "cards.pdf", 1, pixels_per_mm=2).mean(axis=2) < 170
    center_crops = [
        dark_mask[y - 26 : y + 26, x - 26 : x + 26]
        for y in (round(2 * (139.7 - 9 + 88.9 * index)) for index in (-1, 0, 1))
        for x in (round(2 * (105 + 63.5 * index)) for index in (-1, 0, 1))
    ]
    assert min((a != b).mean() for a, b in itertools.combinations(center_crops, 2)) > 0.04


def test_sorting_list_is_printed_when_card_faces_are_not(build_kit):
    result = build_kit(
        make_automa_spec(print_cards=False, cards=[*CARDS, *({"name": f"Filler {index}"} for index in range(90))])
    )
    assert list(get_card_names_by_deck(read_output_json(result, "cards"))) == ["reference"]
    assert "Bite" not in " ".join(read_page_texts(result.folder / "cards.pdf"))
    pages = [text for text in read_page_texts(result.files[0]) if "Sorting list · page" in text]
    assert len(pages) > 1
    assert all("Card Copies Pile Trigger Ruling" in text for text in pages)
    for row in ("Bite 2 Clash", "Snare 1 Ambush A hero runs Only once a round.", "Spare 1 stays in the box"):
        assert row in " ".join(pages)


@pytest.mark.parametrize(("card", "size"), [("poker", (63.5, 88.9)), ("mini-us", (41, 63))])
def test_mat_has_card_sized_space_for_every_pile_and_slot(build_kit, card, size):
    result = build_kit(
        make_automa_spec(queue={"from": "Ambush", "limit": 4}, turn=["Wake up.", "Last: trim."]), card=card
    )
    with pypdfium2.PdfDocument(result.folder / "mat.pdf") as document:
        boxes = np.array([shape.get_bounds() for shape in document[0].get_objects()]) / POINTS_PER_MM
    size_excess = boxes[:, 2:] - boxes[:, :2] - size  # The outline's stroke width.
    assert ((size_excess > 0) & (size_excess < 1.7)).all(axis=1).sum() == 2 * 3 + 4
    (mat_text,) = read_page_texts(result.folder / "mat.pdf")
    assert (mat_text.count("DRAW"), mat_text.count("DISCARD")) == (3, 3)
    assert all(phrase in mat_text for phrase in ("oldest leaves", "1 Wake up.", "2 Last: trim."))
    tile_text = " ".join(text for text in read_page_texts(result.files[0]) if "Mat tile" in text)
    assert tile_text.count("DISCARD") >= 3


def test_long_priority_list_continues_on_next_card(build_kit):
    items = [f"Option number {index} of many, in rank." for index in range(1, 21)]
    triggers = {"from": "Ambush", "draw": 2, "when": ["A fight starts"]}
    result = build_kit(
        make_automa_spec(priorities={"Move": items, "Steal": ["A weapon"]}, triggers=triggers, tie_break="Roll.")
    )
    titles = get_card_names_by_deck(read_output_json(result, "cards"))["reference"]
    move_card_count = len(titles) - 4
    assert move_card_count > 1
    assert titles == [
        "The turn",
        *(f"Move ({index + 1}/{move_card_count})" for index in range(move_card_count)),
        "Steal",
        "Moments",
        "Tie-break",
    ]
    printed_text = " ".join(read_page_texts(result.folder / "cards.pdf"))
    assert all(printed_text.count(item) == 1 for item in [*items, "A fight starts", "Roll."])


def test_spawn_points_are_ranked_and_arrows_lead_to_goal_and_center(build_kit):
    nodes = {name: {"role": "spawn"} for name in "ABZ"} | {"G": {"role": "goal"}, "M": None, "N": None, "O": None}
    edges = [["G", "A", 4], ["G", "M", 2], ["M", "B", 2], ["M", "N", 1], ["N", "O", 1], ["O", "Z", 5]]
    result = build_kit(make_automa_spec() | {"nodes": nodes, "paths": edges})
    board = read_output_json(result)
    assert {name: color["nodes"] for name, color in board["colors"].items()} == {"objective": ["G"], "centre": ["M"]}
    assert [board["nodes"][name]["spawn_rank"] for name in "BAZ"] == [1, 2, 3]
    assert {(arrow["node"], arrow["to"]) for arrow in board["arrows"]} >= {("Z", "O"), ("M", "G"), ("G", "M")}
    assert "SPAWN 3" in read_page_texts(result.folder / "board.pdf")[0]
    assert "patrol" not in " ".join(read_page_texts(result.files[0])).lower()


@pytest.mark.parametrize("kind", ["towns", "caves", "corridors"])
def test_center_node_has_minimum_eccentricity(write_file, kind):
    spec = generate_map_spec(kind, 120)
    graph = nx.Graph((a, b, {"weight": length}) for a, b, length in spec["paths"])
    (center,) = boardgen.load(write_file(spec | make_automa_spec())).colors["centre"].nodes
    assert center in nx.center(graph, weight="weight")


@pytest.mark.parametrize("patrols", [{}, {"patrols": {"red": ["A1", "B1", "A2"]}}])
def test_automa_on_hex_board_has_arrows(build_kit, patrols):
    result = build_kit(
        make_automa_spec() | {"hex": {"grid": ["...."] * 3}, "nodes": {"D3": {"role": "goal"}}} | patrols
    )
    assert read_output_json(result)["arrows"]
    assert ("patrol" in read_output_json(result, "cards")["decks"]) == bool(patrols)
    printed_text = " ".join(read_page_texts(result.folder / "cards.pdf")).split()
    assert {
        printed_text.count(card["id"]) for deck in read_output_json(result, "cards")["decks"].values() for card in deck
    } == {1}


@pytest.mark.slow
def test_horde_example_prints_each_row_count_times(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, ["new", "my game", "--from", "drowned-bell"]).exit_code == 0
    result = boardgen.build("my game.yaml")
    printed_text = " ".join(read_page_texts(result.folder / "cards.pdf"))
    with (ROOT / "layouts/drowned-bell/horde.csv").open(encoding="utf-8") as table:
        count_by_name = {row["name"]: int(row["count"]) for row in csv.DictReader(table)}
    assert {name: printed_text.count(name) for name in count_by_name} == count_by_name
    assert result.warnings == ()
    first_build = [file_path.read_bytes() for file_path in result.files]
    assert [file_path.read_bytes() for file_path in boardgen.build("my game.yaml").files] == first_build


def test_number_and_exact_filters_do_not_match_substrings(write_file):
    cards = [{"name": "A", "level": 1}, {"name": "B", "level": 10}, {"name": "Attack"}, {"name": "Counterattack"}]
    piles = {"One": {"level": 1}, "Hit": {"name": "=attack"}, "Else": "rest"}
    names_by_pile = get_card_names_by_deck(
        compute_kit_json(write_file(make_automa_spec(cards=cards, piles=piles)), "cards")
    )
    assert [names_by_pile[pile] for pile in piles] == [["A"], ["Attack"], ["B", "Counterattack"]]


def test_custom_deck_may_use_guard_deck_name_without_guards(write_file):
    spec = "paths: [[A, B]]\nautoma: {cards: [Snap]}\ndecks: {search: {cards: [Rope]}, pursuit: {size: 12}}"
    assert [deck.name for deck in boardgen.load(write_file(spec)).custom.decks] == ["search"]


def test_draft_fingerprint_changes_with_chapters_and_tokens(build_kit):
    versions = set()
    for extra_yaml in ("", "chapters: {Aim: Win.}", "chapters: {Aim: Lose.}", "tokens: {Key: 1}"):
        cover = read_page_texts(build_kit(f"decks: {{items: [Rope]}}\n{extra_yaml}").files[0])[0]
        versions.add(cover.split("draft-")[1][:5])
    assert len(versions) == 4
