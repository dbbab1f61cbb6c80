"""End-to-end browser tests that draw missions, from a blank canvas to a kit, without typing YAML."""

import io
import os
import random
import shutil
import zipfile

import pypdf
import pytest
from playwright.sync_api import expect

import boardgen
from tests.support.project_files import BANK_PATH, MUSEUM_PATH
from tests.support.studio_driver import follow_tutorial


@pytest.fixture
def new_spec_path(tmp_path):
    return tmp_path / "night-job.yaml"


def choose_starter(driver, button_name):
    driver.page.get_by_role("button", name=button_name).click()
    driver.page.wait_for_selector("#sheet")
    driver.wait_until_saved()
    return driver


def test_node_mission_can_be_drawn_fixed_won_and_downloaded(open_studio, new_spec_path):
    driver = open_studio(new_spec_path, jobs=(jobs := ["proof", "advice"]))
    assert not new_spec_path.exists()
    choose_starter(driver, "A blank sheet")
    driver.expect_text("#verdict", "Next: Draw some nodes")
    driver.click_targets((120, 300), (260, 300), (400, 300), (400, 160), (260, 160), "B")
    driver.click_targets("C", (540, 300), (540, 160), "D")
    driver.drag_through("F", (700, 300))
    driver.apply_tool("node", (400, 440))
    driver.expect_text("#verdict", "No path touches 'I'")
    driver.apply_tool("path", "I", "C")
    driver.apply_tool("start", "A")
    driver.apply_tool("goal", "H")
    driver.expect_text("#verdict", "can be won unseen in 8 rounds")
    driver.apply_tool("lock", ("F", "H"))
    driver.expect_text("#verdict", "Put the key")
    driver.apply_tool("key", "G")
    driver.fill_field("Item", "brass key")
    driver.apply_tool("hide", "I")
    driver.apply_tool("door", ("A", "B"))
    driver.apply_tool("select", ("D", "G"))
    driver.press_keys("3")
    driver.click_targets("H")
    driver.fill_field("Name", "Safe")
    driver.apply_tool("camera", "Safe", "F")
    driver.select_tool("room")
    driver.drag_through((200, 100), (460, 350))
    driver.fill_field("Name", "Hall")
    driver.apply_tool("patrol", "B", "D", "E", "B")
    driver.click_button("Settings")
    driver.fill_field("Title", "The <Night> Job")
    driver.select_field_option("Theme", "bank")
    driver.select_field_option("Paper", "a4")

    game = boardgen.load(new_spec_path)
    assert (len(game.nodes), len(game.map.edges), game.map.adjacency["D"]["G"].length) == (9, 10, 3)
    assert (game.map.adjacency["F"]["Safe"].required_item, game.map.adjacency["A"]["B"].kind) == ("brass key", "door")
    assert [(patrol.kind, patrol.nodes) for patrol in game.map.patrols] == [("loop", ("B", "C", "D", "E"))]
    assert (game.map.cameras[0].watched_nodes_by_step[0], game.map.rooms[0].name) == (("Safe", "F"), "Hall")

    driver.expect_text("#verdict", "cannot be won unseen")
    jobs.append("build")
    driver.page.locator("#verdict").get_by_role("button", name="Apply").click()
    driver.expect_text("#verdict", "can be won unseen in")
    verdict_text = driver.page.inner_text("#verdict strong")
    assert f" {driver.win_by_hints()} rounds" in verdict_text
    driver.expect_text("#turn", "★★★")
    kit = zipfile.ZipFile(io.BytesIO(driver.download_file("Download the kit")))
    pdf = pypdf.PdfReader(io.BytesIO(kit.read("night-job/print-and-play.pdf")))
    assert (pdf.metadata.title, round(float(pdf.pages[0].mediabox.height))) == ("The <Night> Job", 842)
    assert os.listdir(new_spec_path.parent) == [new_spec_path.name]


def test_hex_mission_can_be_painted_and_proved(open_studio, new_spec_path):
    driver = choose_starter(open_studio(new_spec_path, jobs=(jobs := ["proof"])), "A blank hex board")
    driver.select_tool("wall")
    driver.drag_through("D1", "D2", "D3")
    driver.apply_tool("pit", "B4")
    driver.apply_tool("floor", "I3")
    driver.apply_tool("erase", "A6")
    driver.apply_tool("thin wall", ("F5", "G5"))
    driver.apply_tool("door", ("H3", "I3"))
    driver.apply_tool("vent", "C1", "E1")
    driver.apply_tool("start", "A1")
    driver.apply_tool("goal", "I3")
    jobs.append("build")
    driver.apply_tool("patrol", "E6", "H6")
    driver.click_button("Done")
    driver.expect_text("#verdict", "can be won unseen")
    game = boardgen.load(new_spec_path)
    terrain = [game.map.hex_map.terrain.get(name) for name in ("D1", "D2", "D3", "B4", "I3", "A6")]
    assert terrain == ["wall", "wall", "wall", "pit", "floor", None]
    assert game.map.hex_map.barriers == {frozenset(("F5", "G5")): "wall", frozenset(("H3", "I3")): "door"}
    assert (game.map.adjacency["C1"]["E1"].kind, game.map.patrols[0].nodes) == ("vent", ("E6", "F6", "G6", "H6"))
    assert driver.download_file("Download the kit").startswith(b"PK")
    jobs.clear()
    saved_bytes = new_spec_path.read_bytes()
    driver.page.focus("#sheet")
    driver.press_keys(*["Control+z"] * 12)
    expect(driver.page.locator("#start")).to_be_visible()
    driver.press_keys(*["Control+y"] * 12)
    assert new_spec_path.read_bytes() == saved_bytes


def test_mission_can_be_drawn_and_played_by_keyboard_in_narrow_window(open_studio, page, new_spec_path):
    page.set_viewport_size({"width": 390, "height": 800})
    driver = open_studio(new_spec_path, jobs=(jobs := ["proof"]))
    page.focus("#blank-nodes")
    driver.press_keys("Enter")
    right_keys = ["ArrowRight"] * 2
    driver.press_keys("a", "Enter", "Enter", *right_keys, "Enter", *right_keys, "Enter", "Escape")
    driver.press_keys("g", "Enter", "s", "ArrowLeft", "ArrowLeft", "Enter", "F2")
    page.keyboard.type("Gate")
    jobs.append("build")
    driver.press_keys("Enter", "Shift+ArrowDown")
    driver.expect_text("#verdict", "can be won unseen in 4 rounds")
    game = boardgen.load(new_spec_path)
    assert [(node.name, node.role) for node in game.nodes.values()] == [("Gate", "start"), ("B", None), ("C", "goal")]
    assert game.nodes["Gate"].position.imag > game.nodes["B"].position.imag
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.focus("#tab-play")
    driver.press_keys("Enter")
    for round_number, key in enumerate([*right_keys, "ArrowLeft", "ArrowLeft"], 1):
        driver.expect_text("#turn h2", f"Round {round_number}")
        driver.press_keys(key)
    driver.expect_text("#turn", "You win")


@pytest.mark.parametrize("name", ["museum", "night-market", "ice-station", "stolen-hour"])
def test_dragged_node_stays_at_drop_position_and_others_do_not_move(open_studio, tmp_path, name):
    shutil.copytree(MUSEUM_PATH.parent, tmp_path / "game")
    spec_path = tmp_path / f"game/{name}.yaml"
    driver = open_studio(spec_path, jobs=[])
    before = boardgen.load(spec_path)
    names = list(next(iter(before.missions.values()), before).nodes)
    rng = random.Random(name)
    fixed_node, *dragged_nodes = rng.sample(names, 7)
    fixed_center = driver.get_node_center(fixed_node)
    for node in dragged_nodes:
        drop_position = driver.drag_node_by(node, rng.choice((-22, 9, 17)), rng.choice((-14, 8, 21)))
        assert driver.get_node_center(node) == pytest.approx(drop_position, abs=4)  # it may snap to another node
        assert driver.get_node_center(fixed_node) == pytest.approx(fixed_center, abs=1)
    after = boardgen.load(spec_path)
    games = zip((before, *before.missions.values()), (after, *after.missions.values()))
    assert all(old.map.edges == new.map.edges for old, new in games)


def test_drag_follows_pointer_changes_one_line_and_can_be_canceled(open_studio, write_file):
    spec_path = write_file(MUSEUM_PATH.read_text().replace("M: [250, 55]", "M: [250, 55]   # the atrium"))
    before = spec_path.read_text()
    driver = open_studio(spec_path, jobs=[])
    x, y = driver.get_node_center("M")
    driver.drag_without_release((x, y), (x + 40, y + 30))
    assert driver.get_node_center("M") == pytest.approx((x + 40, y + 30), abs=1)
    driver.press_keys("Escape")
    driver.page.mouse.up()
    assert (driver.get_node_center("M"), spec_path.read_text()) == ((x, y), before)
    driver.drag_node_by("M", 40, 30)
    lines = zip(before.splitlines(), spec_path.read_text().splitlines(), strict=True)
    position = boardgen.load(spec_path).nodes["M"].position
    assert [new for old, new in lines if old != new] == [f"  M: [{position.real:g}, {position.imag:g}]   # the atrium"]


def test_rapid_clicks_are_all_saved_in_order(open_studio, new_spec_path):
    driver = choose_starter(open_studio(new_spec_path, jobs=["proof"]), "A blank sheet")
    for position in [driver.resolve_point((100 + 110 * index, 200 + 90 * (index % 2))) for index in range(7)]:
        driver.page.mouse.click(*position)
    expect(driver.page.locator("#sheet .node")).to_have_count(7)
    assert [edge.name for edge in boardgen.load(new_spec_path).map.edges] == [
        f"{a}–{b}" for a, b in zip("ABCDEF", "BCDEFG")
    ]


def test_rejected_value_shows_reason_and_typing_survives_state_update(open_studio, write_file):
    spec_path = write_file(BANK_PATH.read_text())
    driver = open_studio(spec_path, jobs=[])
    driver.click_targets("WC")
    driver.fill_field("Name", "L1")
    driver.expect_text("#toast", "the name 'L1' is taken")
    expect(driver.get_field("Name")).to_have_value("L1")
    driver.get_field("Label").fill("Half typ")
    spec_path.write_text(spec_path.read_text().replace("Street", "Quay"))
    driver.expect_text("#sheet", "Quay")
    driver.page.keyboard.type("ed")
    driver.press_keys("Enter")
    labels = {name: node.label for name, node in boardgen.load(spec_path).nodes.items()}
    assert (labels["WC"], labels["ST"]) == ("Half typed", "Quay")


def test_proof_updates_after_edit_and_slider_shows_guards(open_studio, write_file):
    spec_path = write_file(BANK_PATH.read_text())
    driver = open_studio(spec_path, jobs=["proof"])
    driver.expect_text("#verdict", "The mission can be won unseen in 34 rounds")
    driver.expect_text("#verdict", "without any one of these: the vault camera, the vent O3–WC")
    driver.page.locator("#round").fill("3")
    driver.expect_text("#moment", "Round 1 of 34")
    match = boardgen.Match(spec_path)
    round_result = match.play(driver.page.get_attribute("#sheet .player", "data-node"))
    for guard in round_result.guards:
        seen_marks = driver.page.locator(f'#sheet .seen[data-guard="{guard.number}"]')
        assert {mark.get_attribute("data-node") for mark in seen_marks.all()} == guard.sees
    driver.page.route("**/edit", lambda _: None)  # the request never gets a response
    driver.select_tool("hide")
    driver.page.mouse.click(*driver.get_node_center("CB"))
    expect(driver.page.locator("#verdict")).to_have_text("Checking…")
    expect(driver.page.locator("#sheet .piece")).to_have_count(0)


def test_new_spec_can_start_from_example_import_or_generator(open_studio, new_spec_path, tmp_path):
    driver = choose_starter(open_studio(new_spec_path, jobs=["proof"]), "The Harbour Bank")
    driver.expect_text("#verdict", "34 rounds")
    driver.click_button("Undo")
    upload = {"name": "ring.csv", "mimeType": "text/csv", "buffer": b"from,to\nA,B\nB,C\nC,A\n"}
    driver.page.set_input_files("#drawing", upload | {"name": "notes.doc", "buffer": b"\0\1"})
    driver.expect_text("#toast", "Not done: notes.doc:1:")
    driver.page.set_input_files("#drawing", upload)
    expect(driver.page.locator("#sheet .node")).to_have_count(3)
    driver.expect_text("#verdict", "Mark where the player starts")
    driver.click_button("Undo")
    driver.page.fill("#node-count", "12")
    driver.page.fill("[name=seed]", "3")
    choose_starter(driver, "Generate")
    driver.expect_text("#verdict", "can be won unseen")
    assert (len(boardgen.load(new_spec_path).nodes), os.listdir(tmp_path)) == (12, [new_spec_path.name])


def test_tutorial_produces_spec_without_warnings(open_studio, new_spec_path):
    follow_tutorial(open_studio(new_spec_path, jobs=["proof", "advice"]))
    assert [(room.name, len(room.nodes)) for room in boardgen.load(new_spec_path).map.rooms] == [
        ("Hall", 4),
        ("Vault", 3),
    ]
    assert boardgen.check(new_spec_path) == ()


def test_typed_text_applies_to_selection_at_time_of_typing(open_studio, write_file):
    spec_path = write_file(BANK_PATH.read_text())
    driver = open_studio(spec_path, jobs=[])
    driver.click_targets("L1")
    driver.get_field("Label").fill("Gate")
    driver.click_targets("L2")
    driver.get_field("Name").fill("Q")
    driver.click_targets("L3")
    driver.expect_text("#chosen h2", "Node L3")
    expect(driver.get_field("Name")).to_have_value("L3")
    nodes = boardgen.load(spec_path).nodes
    assert [nodes[name].label for name in ("L1", "Q", "L3")] == ["Gate", "", ""]


def test_clicks_during_pending_edits_are_not_lost(open_studio, write_file):
    spec_path = write_file(BANK_PATH.read_text())
    driver = open_studio(spec_path, jobs=[])
    driver.click_targets("L1")
    driver.get_field("Name").fill("Hall")
    driver.get_field("Hiding place").click()
    driver.wait_until_saved()
    driver.page.get_by_role("button", name="vault camera", exact=True).click()
    driver.get_field("Name").fill("safe")
    driver.page.get_by_role("button", name="Step 2:").click()
    driver.click_targets("C3")
    driver.select_tool("exit")
    driver.page.mouse.dblclick(*driver.get_node_center("O3"))
    driver.wait_until_saved()
    game = boardgen.load(spec_path)
    assert ("hide" in game.nodes["Hall"].features, game.nodes["O3"].role) == (True, "exit")
    assert (game.map.cameras[0].name, game.map.cameras[0].watched_nodes_by_step[1]) == ("safe", ("V1", "V2", "C3"))


def test_edge_chain_continues_after_undo_and_ends_on_double_click(open_studio, new_spec_path):
    driver = choose_starter(open_studio(new_spec_path, jobs=["proof"]), "A blank sheet")
    driver.click_targets((100, 200), (240, 200), (240, 80))
    driver.press_keys("Control+z")
    driver.page.mouse.dblclick(*driver.resolve_point((380, 200)))
    expect(driver.page.locator("#sheet .node")).to_have_count(3)
    expect(driver.page.locator("#tool-done")).to_be_hidden()
    assert [edge.name for edge in boardgen.load(new_spec_path).map.edges] == ["A–B", "B–C"]
