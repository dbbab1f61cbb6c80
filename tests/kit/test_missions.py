"""Tests for a mission's page, pieces and printed solution in the kit."""

import io
import re

import pypdf
import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

import boardgen
from boardgen.artwork.board.feature_icons import BRASS
from boardgen.solver.proof import prove_mission
from tests.support.kit_cache import render_example
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.output_readers import make_color_mask, read_output_json, read_page_texts, render_pdf_page
from tests.support.project_files import BANK_PATH, ROOT, SQUARE_SPEC
from tests.support.seeded_examples import SEEDS, limit_examples

ALL_KEYS_SPEC = ROOT / "tests/specs/format-1-mission.yaml"


@pytest.fixture
def bank_pdf():
    return render_example("bank")["print-and-play.pdf"]


def find_page_index(pdf, name):
    [page_index] = [index for index, text in enumerate(read_page_texts(pdf)) if f"{name} · page" in text]
    return page_index


@pytest.mark.slow
def test_mission_page_shows_goals_stars_and_tracks(bank_pdf):
    assert find_page_index(bank_pdf, "Mission") == 1
    text = read_page_texts(bank_pdf)[1]
    for expected_text in (
        "Sneak from ST (Street) to V2 (Gold) and V3 (Ledger)",
        "Put the brass key token on O2 (Desk).",
        "in round 38 or sooner",
        "Camera V: vault After the last step comes 1. Off once you hold the fuse. 1 V1 2 V1, V2 3 V1, V3",
        "36 37 38 par 39 40 last",
    ):
        assert expected_text in text


@pytest.mark.slow
def test_each_mission_rule_has_figure_from_board(bank_pdf):
    rules_text = read_page_texts(bank_pdf)[2]
    for figure_text, rule in (
        ("brass key", "Take an item"),
        ("Cloakroom", "On a hiding place"),
        ("V 1–3", "A camera sees"),
    ):
        assert re.search(f"{figure_text}.{{0,60}}{rule}", rules_text)
    assert make_color_mask(render_pdf_page(bank_pdf, 2), BRASS).sum() > 100


@pytest.mark.slow
def test_printed_solution_wins_unseen_and_is_upside_down(bank_pdf):
    page_index = find_page_index(bank_pdf, "Solution")
    texts = read_page_texts(bank_pdf)
    steps = re.findall(r"You (?:move to|stay on) (\w+)[^[]*?(?:\[(.*?)\]|You win)", texts[page_index])
    match = boardgen.Match(BANK_PATH)
    for node, guards in steps:
        round_result = match.play(node)
        assert not round_result.seen
        assert round_result.outcome or guards == ", ".join(guard.node for guard in round_result.guards)
    assert (len(steps), match.round.stars) == (34, 3)
    assert [index for index, text in enumerate(texts) if "These moves win" in text] == [page_index]
    is_upright_by_text = {}

    def record_orientation(text, matrix, text_matrix, *_):
        is_upright_by_text[text.strip()] = matrix[0] * text_matrix[0] > 0

    pypdf.PdfReader(io.BytesIO(bank_pdf)).pages[page_index].extract_text(visitor_text=record_orientation)
    assert is_upright_by_text["Spoiler: the solution"]
    assert {is_upright for text, is_upright in is_upright_by_text.items() if "You move" in text} == {False}


@pytest.mark.slow
def test_mission_without_unseen_win_prints_no_solution_or_par(build_kit):
    result = build_kit(BANK_PATH.read_text("utf-8").replace("rounds: 40", "rounds: 20"))
    assert not re.search(r"olution|\bpar\b", " ".join(read_page_texts(result.files[0])))


def test_format_1_spec_with_all_mission_keys_builds(tmp_path):
    result = boardgen.build(ALL_KEYS_SPEC, tmp_path)
    texts = read_page_texts(result.files[0])
    assert result.warnings == ()
    assert [room.is_outdoor for room in boardgen.load(ALL_KEYS_SPEC).map.rooms] == [False, True]
    assert [len(deck) for deck in read_output_json(result, "cards")["decks"].values()] == [0, 0, 0, 1]
    assert "Take the deeds." in texts[1] and "One marker for the tens" in texts[1]
    pieces_text = texts[find_page_index(result.files[0], "Pieces")]
    assert [
        pieces_text.count(expected_text) for expected_text in ("coin", "brass key", "camera S", "round tens", "unseen")
    ] == [2, 1, 1, 1, 1]


@pytest.mark.slow
def test_long_briefing_and_many_cameras_overflow_to_more_pages(build_kit):
    spec = yaml.safe_load(BANK_PATH.read_text("utf-8"))
    spec["mission"]["brief"] = " ".join(f"word{index}" for index in range(600))
    spec["cameras"] = {f"camera {index}": {"watches": [list(spec["nodes"])[6:]] * 11 + [[]]} for index in range(12)}
    result = build_kit(spec, paper="a5")
    pages = [index for index, text in enumerate(read_page_texts(result.files[0])) if "Mission · page" in text]
    text = " ".join(read_page_texts(result.files[0])[index] for index in pages)
    assert "word599" in text and text.count("After the last step comes 1.") == 12
    for page in pages:
        image = render_pdf_page(result.files[0], page)
        assert image[:, -12:].min() == image[-12:].min() == 255


@pytest.mark.slow
def test_export_includes_mission_pieces_and_tracks(tmp_path):
    names = " ".join(file_path.stem for file_path in boardgen.export(ALL_KEYS_SPEC, "png", tmp_path, dpi=72).files)
    for piece in ("brass-key", "coin", "noise", "camera-s-track", "round-track", "marker-unseen"):
        assert piece in names


@pytest.mark.slow
@pytest.mark.parametrize("make_spec", [generate_mixed_mission, generate_mixed_hex_mission])
@limit_examples(2)
@given(seed=SEEDS, low_ink=st.just(False), has_patrols=st.just(True), should_playtest=st.just(False))
@example(seed=1, low_ink=True, has_patrols=True, should_playtest=True)
@example(seed=2, low_ink=False, has_patrols=False, should_playtest=True)
def test_random_mission_builds_and_playtests(
    write_file, tmp_path, make_spec, seed, low_ink, has_patrols, should_playtest
):
    spec = make_spec(seed)
    if not has_patrols:
        spec["patrols"] = {}
    result = boardgen.build(file_path := write_file(spec), tmp_path, low_ink=low_ink)
    par = prove_mission(boardgen.load(file_path).mission).par
    if should_playtest:  # Its search for advice takes several times as long as the build.
        assert boardgen.playtest(file_path, tmp_path, games=5).facts["par"] == par
    text = " ".join(read_page_texts(result.files[0]))
    assert ("Spoiler: the solution" in text, "Your mission" in text) == (par is not None, True)


def test_item_and_camera_letters_differ_from_node_names(write_file):
    spec = SQUARE_SPEC | {"cameras": {"deck": {"watches": [["C"]], "off_with": "brass key"}}}
    spec["nodes"] = SQUARE_SPEC["nodes"] | {"B": {"at": [1, 0], "item": "brass key"}}
    game = boardgen.load(write_file(spec))
    assert (game.map.item_letters, game.map.camera_letters) == ({"brass key": "K"}, {"deck": "E"})
