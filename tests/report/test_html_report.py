"""Browser tests for playtest.html."""

from unittest.mock import patch

import pytest
from playwright.sync_api import expect

import boardgen
from tests.support.project_files import BANK_PATH, MUSEUM_PATH


def run_playtest_without_advice(spec_path, output_directory, game_count):
    with patch("boardgen.report.analysis.find_advice", return_value=[]):
        return boardgen.playtest(spec_path, output_directory, games=game_count)


@pytest.fixture(scope="module")
def playtest_result(tmp_path_factory):
    return boardgen.playtest(MUSEUM_PATH, tmp_path_factory.mktemp("report"), games=30)


@pytest.fixture(scope="module")
def foundry_result(tmp_path_factory):
    return run_playtest_without_advice(MUSEUM_PATH.with_stem("foundry"), tmp_path_factory.mktemp("foundry"), 10)


def test_report_is_self_contained_and_shows_heat_map_and_findings(page, playtest_result):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(playtest_result.files[0].as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [playtest_result.files[0].as_uri()]
    labels = page.locator(".heat text").all_text_contents()
    assert dict(zip(labels[::2], labels[1::2])) == {
        node: f"{fraction:.0%}" for node, fraction in playtest_result.facts["watched"].items()
    }
    fills = [page.locator(f'.heat [data-node="{node}"]').get_attribute("fill") for node in "RSO"]
    assert fills[0] == fills[1] != fills[2]
    page.locator(".finding", has_text="No patrolling guard ever sees R").get_by_text("Show").click()
    assert page.locator(".pointed circle").last.get_attribute("data-node") == "S"


def test_unseen_win_replay_supports_step_play_and_slider(page, playtest_result):
    page.goto(playtest_result.files[0].as_uri())
    page.select_option("#view", label="The unseen win (28 rounds)")
    player, match = page.locator(".player"), boardgen.Match(MUSEUM_PATH)
    for node in playtest_result.facts["unseen_win"][1:-1]:
        page.click("#step")
        page.click("#step")
        assert player.get_attribute("data-node") == node
        for guard in match.play(node).guards:
            seen_marks = page.locator(f'.seen[data-guard="{guard.number}"]')
            assert set(seen_marks.evaluate_all("marks => marks.map(mark => mark.dataset.node)")) == guard.sees
    page.click("#step")  # The winning move ends the game before the guards move.
    assert player.get_attribute("data-node") == "R"
    expect(page.locator("#step")).to_be_disabled()
    page.fill("#slider", "22")
    expect(page.locator("#status")).to_contain_text("Round 11 of 28")
    page.fill("#slider", "23")
    expect(page.locator("#story")).to_contain_text("takes the loot")
    page.fill("#slider", "53")
    page.click("#play")
    expect(page.locator("#story")).to_contain_text("wins the game")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize("fixture_name", ["playtest_result", "foundry_result"])
def test_every_replay_ends_with_outcome_in_its_title(page, request, fixture_name):
    page.goto(request.getfixturevalue(fixture_name).files[0].as_uri())
    titles = page.locator("#view option", has_text=" game with ").all_text_contents()
    assert titles
    for title in titles:
        page.select_option("#view", label=title)
        page.fill("#slider", page.get_attribute("#slider", "max"))
        expect(page.locator("#story")).to_contain_text("wins the game" if ", won" in title else "Game over")


def test_user_text_is_html_escaped(page, write_file, tmp_path):
    name = '</script><img id=x>"$a'
    spec = {
        "title": name,
        "nodes": {name: {"role": "start", "label": name}, "B": None, "C": {"role": "goal"}},
        "paths": [[name, "B", 3], ["B", "C", 1]],
        "patrols": {name: {"beat": ["B", "C"]}},
    }
    page.goto(boardgen.playtest(write_file(spec), tmp_path, games=5).files[0].as_uri())
    page.click("#watch")
    expect(page.locator("h1")).to_have_text(name)
    assert (page.locator("img").count(), page.locator(".player").count()) == (0, 1)


def test_mission_replay_shows_inventory_and_camera_coverage(page, tmp_path):
    page.goto(run_playtest_without_advice(BANK_PATH, tmp_path, 10).files[0].as_uri())
    page.select_option("#view", label="The unseen win (34 rounds)")
    assert page.locator(".filmed").evaluate_all("marks => marks.map(mark => mark.dataset.node)") == ["V1"]
    page.fill("#slider", "3")
    expect(page.locator("#story")).to_have_text("The fast guards move again.")
    page.fill("#slider", page.get_attribute("#slider", "max"))
    expect(page.locator("#status")).to_contain_text("loot from V2, V3 · brass key · fuse")
    assert page.locator(".filmed").count() == 0
