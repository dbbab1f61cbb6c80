"""Tests that each studio edit is a minimal change to the spec's text, with byte-exact undo."""

import json
import random
import re
import shutil

import pytest
import yaml

import boardgen
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio.canvas.json_export import serialize_canvas
from boardgen.studio.request_body import BadRequest, RequestBody
from boardgen.studio.settings import serialize_settings
from boardgen.studio.spec_sources import read_sources
from tests.support.project_files import BANK_PATH, MUSEUM_PATH
from tests.support.studio_edits import (
    HEX_YARD_SPEC,
    SHOP_SPEC,
    apply_edits,
    encode_spec,
    make_random_edit,
    memoize_spec_parsing,
    open_session,
    read_source,
)

LAYOUTS_DIRECTORY = MUSEUM_PATH.parent


def get_changed_lines(old, new):
    return [line for line in new.splitlines() if line not in old.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("shop", "windows"),
        ("shop", "block"),
        ("yard", "utf-16"),
        ("yard", "json"),
        ("bank", "json"),
        ("tiny", "plain"),
        ("foundry", "windows"),
        ("night-market", "utf-16"),
    ],
)
@memoize_spec_parsing()
def test_random_edits_preserve_formatting_and_undo_to_same_bytes(write_file, name, style):
    text = {"shop": SHOP_SPEC, "yard": HEX_YARD_SPEC}.get(name) or (LAYOUTS_DIRECTORY / f"{name}.yaml").read_text(
        "utf-8"
    )
    spec_path = write_file(encode_spec(text, style))
    encoding = "utf-16" if style == "utf-16" else "utf-8"
    comments = re.findall(r"(?m)(?:^| )(# [A-Za-z][^\r\n]*)", spec_path.read_bytes().decode(encoding))
    session = open_session(spec_path)
    rng = random.Random(f"{name} {style}")
    versions = [spec_path.read_bytes()]
    for _ in range(120):
        try:
            session.apply_edit(RequestBody(make_random_edit(session.sources[""], rng) | {"version": session.version}))
        except YamlEditError, BadRequest:
            assert spec_path.read_bytes() == versions[-1]
        if spec_path.read_bytes() == versions[-1]:
            continue
        versions.append(spec_path.read_bytes())
        current_text = versions[-1].decode(encoding)
        assert not session.sources[""].errors
        assert [comment for comment in comments if comment not in current_text] == []
        assert current_text.count("\r\n") == (current_text.count("\n") if style in ("windows", "utf-16") else 0)
        assert versions[-1][:2] == versions[0][:2]
        assert style != "json" or json.loads(current_text)
    assert len(versions) > 60
    for earlier_bytes in reversed(versions[:-1]):
        session.undo_or_redo(is_undo=True)
        assert spec_path.read_bytes() == earlier_bytes
    for _ in versions[1:]:
        session.undo_or_redo(is_undo=False)
    assert spec_path.read_bytes() == versions[-1]


def test_renaming_node_updates_all_references(write_file):
    spec_path = write_file(SHOP_SPEC)
    renames = [{"edit": "rename-node", "name": old, "to": f"{old}x"} for old in "BE"]
    apply_edits(spec_path, *renames)
    assert spec_path.read_text() == re.sub(r"\b([BE])\b", r"\1x", SHOP_SPEC)


def test_removing_node_clears_references_and_repairs_patrol(write_file):
    spec_path = write_file(SHOP_SPEC)
    result = apply_edits(spec_path, {"edit": "remove-nodes", "nodes": ["B", "E"]})
    game = boardgen.load(spec_path)
    assert [(patrol.kind, patrol.nodes, patrol.guard_count) for patrol in game.map.patrols] == [
        ("beat", ("C", "D", "A"), 3)
    ]
    assert game.map.cameras[0].watched_nodes_by_step == (("C",), (), ())
    assert (game.mission.settings.goal_order, game.mission.settings.setups, game.map.floors) == (("D",), (), ())
    assert [room.nodes for room in game.map.rooms] == [("A",), ("C", "D")]
    assert "# the long aisle" in spec_path.read_text()
    assert "That broke the red patrol, whose guard now walks C D A and back." in result.notes


@pytest.mark.parametrize(
    ("edit", "expected_lines"),
    [
        ({"edit": "set-path", "ends": [["C", "B"]], "key": "length", "value": 7}, ["  - [B, C, 7]   # the long aisle"]),
        (
            {"edit": "set-path", "ends": [["C", "B"]], "key": "kind", "value": "door"},
            ["  - {from: B, to: C, length: 2, kind: door}   # the long aisle"],
        ),
        (
            {"edit": "set-node", "name": "B", "key": "role", "value": "start"},
            ["  A: {at: [0, 0]}   # the door", "  B: {at: [100, 0], role: start}"],
        ),
        (
            {"edit": "set-node", "name": "D", "key": "item", "value": "pass"},
            [
                "  D: {at: [0, 100], role: goal, item: pass}",
                "  - {from: B, to: E, length: 5, locked: pass}",
                "  till: {watches: [[B, C], B, [E]], off_with: pass}",
            ],
        ),
        ({"edit": "lay-patrol", "stops": ["E", "C"]}, ["  green: {beat: [E, B, C]}"]),
        ({"edit": "lay-patrol", "stops": ["B", "A", "D"], "loop": True}, ["  green: [B, A, D, C]"]),
        ({"edit": "rename-room", "name": "Loft", "to": "Attic"}, ["  Attic: [E]", "  Upstairs: [Attic]"]),
        ({"edit": "remove-room", "name": "Loft"}, ["  Upstairs: [E]"]),
        (
            {"edit": "gather-room", "name": "Back", "nodes": ["D", "B"]},
            ["  Front: [A]", "  Back: {nodes: [D, B], outdoor: true}"],
        ),
        ({"edit": "change-setting", "id": "print.paper", "value": "a4"}, ["print:", "  paper: a4"]),
    ],
)
def test_edit_changes_only_relevant_lines(write_file, edit, expected_lines):
    spec_path = write_file(SHOP_SPEC)
    apply_edits(spec_path, edit)
    assert get_changed_lines(SHOP_SPEC, spec_path.read_text()) == expected_lines


def test_new_node_inherits_floor_of_its_neighbor(write_file):
    spec_path = write_file(SHOP_SPEC)
    source = read_source(spec_path)
    position = source.transform.get_canvas_position(source.parsed.game.map, "E") + 60
    assert (
        apply_edits(spec_path, {"edit": "add-path", "from": "E", "at": [position.real, position.imag]}).created_name
        == "F"
    )
    game = boardgen.load(spec_path)
    assert (game.map.floor_by_node["F"], game.nodes["F"].position) == ("Upstairs", 300)


@pytest.mark.parametrize(
    ("edit", "expected_message"),
    [
        ({"edit": "rename-node", "name": "A", "to": "B"}, "the name 'B' is taken"),
        ({"edit": "set-node", "name": "A", "key": "label", "value": "x" * 61}, "the limit is 60"),
        ({"edit": "set-node", "name": "A", "key": "label", "value": "\ud800"}, "cannot be"),
        ({"edit": "set-path", "ends": [["A", "B"]], "key": "length", "value": 100}, "1 to 99"),
        ({"edit": "set-patrol", "name": "red", "key": "guards", "value": 5}, "has room for 4"),
        ({"edit": "lay-patrol", "stops": ["B", "E"], "loop": True}, "no way from E back to B"),
        ({"edit": "change-setting", "id": "print.margin", "value": "wide"}, "margin"),
    ],
)
def test_invalid_edit_is_rejected_with_reason(write_file, edit, expected_message):
    with pytest.raises(YamlEditError, match=expected_message):
        apply_edits(write_file(SHOP_SPEC), edit)


def test_incomplete_map_is_saved_and_lists_remaining_steps(write_file):
    edits = [{"edit": "add-node", "at": [9, 300]}, {"edit": "set-node", "name": "D", "key": "item", "value": None}]
    source = apply_edits(write_file(SHOP_SPEC), *edits).source
    assert [step["words"] for step in serialize_canvas(source.parsed, source.transform)["to_do"]] == [
        "No path touches 'F'; add one, or remove it.",
        "Put the key where the player can fetch it.",
    ]


def test_painting_changes_single_cells_and_grows_grid(write_file):
    spec_path = write_file(HEX_YARD_SPEC)
    assert (
        "the start on B2"
        in apply_edits(spec_path, {"edit": "paint", "hexes": ["B1", "B2"], "terrain": "wall"}).notes[0]
    )
    apply_edits(spec_path, {"edit": "paint", "hexes": ["E3", "D4"], "terrain": "floor"})
    rows = "    . # . . -\n     . # . . -\n    . . . . .\n     - - - . -\n"
    assert spec_path.read_text() == (
        f"hex:\n  grid: |   # rows\n{rows}  doors: []\nnodes: {{}}\npatrols:\n  red: {{beat: [C1, D1]}}\n"
    )


def test_changing_hex_barrier_keeps_single_entry(write_file):
    spec_path = write_file(HEX_YARD_SPEC.replace("role: start", "item: key"))
    for key, value, barrier in [("locked", "key", "door"), ("kind", "vent", "vent"), ("kind", "wall", "wall")]:
        apply_edits(spec_path, {"edit": "set-path", "ends": [["C1", "B1"]], "key": key, "value": value})
        assert boardgen.load(spec_path).map.hex_map.barriers == {frozenset(("B1", "C1")): barrier}


def load_edges_and_patrols(spec):
    game = boardgen.load(spec)
    return game.map.edges, [(patrol.kind, patrol.nodes) for patrol in game.map.patrols]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["measured", "half measured", "no positions", "proposed"])
def test_moving_node_preserves_edges_and_patrols(write_file, kind):
    museum = yaml.safe_load(MUSEUM_PATH.read_text())
    for row in museum["paths"][:: 2 if kind == "half measured" else 1]:
        del row[2 if isinstance(row, list) else "length"]
    if kind == "no positions":
        del museum["nodes"]
    if kind == "proposed":
        museum["patrols"] = "auto"
    rng = random.Random(kind)
    before = load_edges_and_patrols(write_file(museum))
    for node in rng.sample("ABCDEFGHIJKLMNOPQRS", 4):
        spec_path = write_file(museum)
        position = [rng.uniform(0, 400), rng.uniform(0, 300)]
        apply_edits(spec_path, {"edit": "move-nodes", "places": [{"node": node, "at": position}]})
        assert load_edges_and_patrols(spec_path) == before


def test_setting_one_length_preserves_derived_lengths(write_file):
    spec_path = write_file("nodes: {A: [0, 0], B: [1, 0], C: [3, 0], D: [6, 0]}\npaths: [[A, B], [B, C], [C, D]]\n")
    result = apply_edits(spec_path, {"edit": "set-path", "ends": [["A", "B"]], "key": "length", "value": 9})
    assert [edge.length for edge in boardgen.load(spec_path).map.edges] == [9, 2, 3]
    assert result.notes == ["Each path's length is now written in the spec, so that the game stays the same."]


def test_campaign_level_settings_belong_to_campaign_file(write_file, tmp_path):
    shutil.copy(BANK_PATH, tmp_path)
    sources = read_sources(write_file("missions: [bank.yaml]\nrules: {lives: 3}\n"), (), {}, True)
    settings_by_id = {
        setting["id"]: setting for group in serialize_settings(sources, "bank") for setting in group["settings"]
    }
    owners = [settings_by_id[key]["mission"] for key in ("rules.lives", "print.paper", "rules.vision", "theme")]
    assert (owners, settings_by_id["rules.lives"]["value"]) == (["", "", "bank", "bank"], "3")


@pytest.mark.parametrize("spacing", [35, 60, 130])
def test_evenly_spaced_edges_get_vision_length_at_any_spacing(write_file, spacing):
    spec_path = write_file("nodes:\npaths:\npatrols: {}\n")
    edits = [
        {"edit": "add-path", "from": name, "at": [spacing * index, 0]} for index, name in enumerate("ABCDEFGHIJ", 1)
    ]
    longer_edge_edit = {"edit": "add-path", "from": "K", "at": [spacing * 11.5, 0]}
    apply_edits(spec_path, {"edit": "add-node", "at": [0, 0]}, *edits, longer_edge_edit)
    assert [edge.length for edge in boardgen.load(spec_path).map.edges] == [2] * 10 + [3]


def test_edit_that_causes_overlap_adds_note(write_file):
    spec_text = "nodes: {A: [0, 0], B: [100, 0], C: [200, 0]}\npaths: [[A, B, 3], [B, C, 3]]\npatrols: {red: [A]}\n"
    edge_result = apply_edits(write_file(spec_text), {"edit": "add-path", "from": "A", "to": "C"})
    assert edge_result.notes == ["The path A–C passes over B without joining it."]
    move_result = apply_edits(write_file(spec_text), {"edit": "move-nodes", "places": [{"node": "C", "at": [60, 0]}]})
    assert move_result.notes == ["C lies on top of B. Drag it aside."]
    steps = serialize_canvas(edge_result.source.parsed, edge_result.source.transform)["to_do"]
    assert steps[-1]["words"].startswith("No guard sees past its own node.")
