"""Tests that a studio edit removes as little as possible, and reports whatever it removes."""

import pytest
from playwright.sync_api import expect

import boardgen
from tests.support.studio_edits import HEX_YARD_SPEC, SHOP_SPEC, apply_edits

YARD_WITH_FEATURES = HEX_YARD_SPEC.replace("{role: start}", "{role: start}\n  C3: {label: Well, hide: true}").replace(
    "  doors:", "  walls: [[A3, B3]]\n  doors:"
)


def make_set_node_edit(name, key, value):
    return {"edit": "set-node", "name": name, "key": key, "value": value}


def make_set_path_edit(start, end, key, value):
    return {"edit": "set-path", "ends": [[start, end]], "key": key, "value": value}


def make_paint_edit(name, terrain):
    return {"edit": "paint", "hexes": [name], "terrain": terrain}


def make_setting_edit(setting_id, value):
    return {"edit": "change-setting", "id": setting_id, "value": value}


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        (SHOP_SPEC, make_set_node_edit("A", "role", "goal"), "the start on A"),
        (SHOP_SPEC, make_set_node_edit("B", "role", "start"), "the start on A"),
        (SHOP_SPEC, make_set_node_edit("D", "role", "exit"), "the goal on D and D from the order of goals"),
        (SHOP_SPEC, make_set_node_edit("D", "item", None), "the key on D"),
        (SHOP_SPEC, make_set_path_edit("B", "E", "kind", "window"), "the door on B–E and the lock on B–E"),
        (SHOP_SPEC, make_set_path_edit("B", "E", "kind", "vent"), "the door on B–E"),
        (
            SHOP_SPEC,
            {"edit": "gather-room", "nodes": ["B", "E"]},
            "B from the room 'Front', the room 'Loft' and the floor 'Upstairs'",
        ),
        (SHOP_SPEC, {"edit": "remove-camera", "name": "till"}, "the camera 'till'"),
        (
            SHOP_SPEC,
            {"edit": "lay-patrol", "name": "red", "stops": ["A", "B"]},
            "guard 3 of the red patrol and the hard set-up's positions for the red patrol",
        ),
        (
            SHOP_SPEC.replace("guards: 3", "guards: 3, color: '#123456'"),
            {"edit": "rename-patrol", "name": "red", "to": "blue"},
            "the colour '#123456' of the red patrol",
        ),
        (SHOP_SPEC + "layout: exact\nscale: 1mm\n", make_setting_edit("layout", False), "the board's `scale`"),
        (YARD_WITH_FEATURES, make_paint_edit("C1", "wall"), "the door on B1–C1 and the red patrol's route A1 B1 C1 D1"),
        (YARD_WITH_FEATURES, make_paint_edit("A3", "pit"), "the thin wall on A3–B3"),
        (YARD_WITH_FEATURES, make_paint_edit("C3", "none"), "the hiding place on C3 and the label 'Well' on C3"),
        (YARD_WITH_FEATURES, make_set_path_edit("A3", "B3", "kind", "door"), "the thin wall on A3–B3"),
        (YARD_WITH_FEATURES, {"edit": "lock-path", "ends": [["A3", "B3"]]}, "the thin wall on A3–B3"),
    ],
)
def test_edit_reports_what_it_removed(write_file, text, edit, expected):
    assert apply_edits(write_file(text), edit).notes[0].startswith(f"That removed {expected}. Undo restores ")


def test_removing_node_reports_all_dependents(write_file):
    note = apply_edits(write_file(SHOP_SPEC), {"edit": "remove-nodes", "nodes": ["E"]}).notes[0]
    parts = ["the goal on E", "the lock on B–E", "camera 'till'", "room 'Loft'", "floor 'Upstairs'", "node E"]
    assert [part for part in parts if part not in note] == []


@pytest.mark.parametrize(
    "edit",
    [
        {"edit": "rename-node", "name": "B", "to": "Hall"},
        {"edit": "rename-room", "name": "Loft", "to": "Attic"},
        {"edit": "rename-patrol", "name": "red", "to": "blue"},
        {"edit": "reverse-path", "ends": [["B", "E"]]},
        {"edit": "lock-path", "ends": [["C", "D"]]},
        make_set_node_edit("D", "item", "pass"),
        make_set_node_edit("C", "hide", True),
        make_setting_edit("title", "Shop"),
    ],
)
def test_edit_that_removes_nothing_has_no_note(write_file, edit):
    assert apply_edits(write_file(SHOP_SPEC), edit).notes == []


def test_wall_or_pit_keeps_label_of_hex(write_file):
    spec_path = write_file(YARD_WITH_FEATURES)
    notes = apply_edits(spec_path, make_paint_edit("C3", "wall")).notes
    assert notes == ["That removed the hiding place on C3. Undo restores it."]
    apply_edits(spec_path, make_paint_edit("C3", "pit"), make_paint_edit("C3", "floor"))
    assert boardgen.load(spec_path).nodes["C3"].label == "Well"


@pytest.mark.parametrize(
    ("text", "tool", "target", "expected"),
    [
        (HEX_YARD_SPEC, "wall", "C1", "the door on B1–C1"),
        (SHOP_SPEC.replace("floors:\n  Upstairs: [Loft]\n", ""), "window", ("B", "E"), "the lock on B–E"),
        (SHOP_SPEC, "goal", "A", "the start on A"),
    ],
    ids=["wall", "window", "goal"],
)
def test_page_reports_removal_and_undo_restores_it(open_studio, write_file, text, tool, target, expected):
    spec_path = write_file(text)
    driver = open_studio(spec_path, jobs=["proof"])
    driver.apply_tool(tool, target)
    driver.expect_text("#toast", expected)
    driver.expect_text("#toast", "Undo restores")
    driver.click_button("Undo")
    assert (spec_path.read_text(), driver.page.is_visible("#toast")) == (text, False)


def test_tool_key_selects_tool_after_drawing_naming_or_choosing(open_studio, write_file):
    spec_path = write_file(SHOP_SPEC.partition("rooms:")[0])
    driver = open_studio(spec_path, jobs=["proof"])

    def draw_room(node):
        x, y = driver.get_node_center(node)
        driver.press_keys("r")
        driver.drag_without_release((x - 40, y - 40), (x + 40, y + 40))
        driver.page.mouse.up()
        driver.expect_text("#tool-hint", "Press Enter to name")

    def press_tool_key(key, tool):
        driver.press_keys(key)
        expect(driver.page.locator("#sheet")).to_have_attribute("data-tool", tool)

    draw_room("A")
    press_tool_key("p", "patrol")
    draw_room("C")
    driver.press_keys("Enter")
    driver.page.keyboard.type("Store")
    driver.press_keys("Enter")
    press_tool_key("v", "select")
    driver.click_targets("A")
    driver.get_field("Role").focus()
    press_tool_key("g", "goal")
    game = boardgen.load(spec_path)
    assert ([room.name for room in game.map.rooms], game.nodes["A"].role) == (["Room 1", "Store"], "start")
