"""Tests for YAML merge keys, boards without patrols, outlier nodes and grouped warnings."""

import re

import pytest

import boardgen
from boardgen.spec.yaml.patching import YamlEditError
from tests.support.output_readers import read_output_json, read_page_texts
from tests.support.project_files import SQUARE_SPEC
from tests.support.studio_edits import move_nodes

SPEC_WITHOUT_PATROLS = {key: SQUARE_SPEC[key] for key in ("nodes", "paths")}
MERGE_KEY_SPEC = """
nodes:
  A: &room {at: [0, 0], label: Room}
  B: {<<: *room, at: [1, 0]}
  C: &far {label: Far, at: [1, 1], <<: *room}
  D: {<<: [*far, *room], role: goal}
paths:
  - &chute {from: A, to: B, length: 4, one_way: true}
  - {<<: *chute, from: B, to: C}
  - {<<: *chute, from: C, to: A, one_way: false}
  - [C, D, 1]
patrols: {red: [A, B, C]}
"""


def test_merge_keys_follow_yaml_semantics(write_file):
    game = boardgen.load(write_file(MERGE_KEY_SPEC))
    assert [(node.label, node.position) for node in game.nodes.values()] == [
        *(("Room", 0), ("Room", 1), ("Far", 1 + 1j), ("Far", 1 + 1j))
    ]
    assert [(edge.length, edge.one_way) for edge in game.map.edges[:3]] == [(4, True), (4, True), (4, False)]


def test_moving_node_with_merged_position_affects_only_that_node(write_file):
    game = boardgen.load(write_file(move_nodes(write_file(MERGE_KEY_SPEC), {"D": 5 + 6j})))
    assert [game.nodes[name].position for name in "CD"] == [1 + 1j, 5 + 6j]
    with pytest.raises(YamlEditError):
        move_nodes(write_file(MERGE_KEY_SPEC), {"C": 5 + 6j})


@pytest.mark.parametrize(
    "spec",
    [SPEC_WITHOUT_PATROLS, SPEC_WITHOUT_PATROLS | {"destinations": {"exit": ["A"]}}, {"hex": {"grid": ["...", "..."]}}],
)
def test_map_without_patrols_builds_plain_board(build_kit, spec):
    result = build_kit(spec)
    [warning] = result.warnings
    assert "plain board" in warning
    assert (read_output_json(result, "cards")["decks"], result.sheets) == ({}, result.pages)
    assert not [
        file_path for file_path in result.files if file_path.name.startswith("cards") and file_path.suffix == ".pdf"
    ]
    printed_text = " ".join(read_page_texts(result.files[0]))
    assert "Print every page single-sided" in printed_text
    assert not re.search("(?i)guard|patrol|card", printed_text)
    assert build_kit(spec | {"patrols": {}}).warnings == ()


def test_disconnected_plain_board_is_error(write_file):
    with pytest.raises(boardgen.SpecError, match=":3:6: no way joins D and E to the rest"):
        boardgen.load(write_file("paths:\n  - [A, B]\n  - [D, E]\n  - [B, C]"))


def make_outlier_spec(distance, **overrides):
    return SQUARE_SPEC | {"nodes": SQUARE_SPEC["nodes"] | {"A": [-distance, -distance]}} | overrides


@pytest.mark.parametrize("spec", [make_outlier_spec(10_000), make_outlier_spec(300, layout="exact")])
def test_outlier_node_error_names_node_instead_of_board_size(write_file, spec):
    with pytest.raises(boardgen.SpecError) as error:
        boardgen.check(write_file(spec))
    assert re.fullmatch(r".*:1:12: 'A' is at .*, far from the other nodes; check that position", str(error.value))


def test_recoverable_outlier_node_warns(write_file):
    assert "'A' is at [-20, -20], far from" in boardgen.check(write_file(make_outlier_spec(20)))[0]
    assert not any("far from" in warning for warning in boardgen.check(write_file(make_outlier_spec(3))))


@pytest.mark.parametrize(
    ("spec", "warning_text", "expected_parts"),
    [
        ("title: A #x\nauthor: B #y\ndecks: {a: [C]}", "starts a comment", ["'#x'", "'#y' on line 2"]),
        ("decks: {a: [{name: A, text: '{gem} {orb}'}]}", "prints as typed", ["{gem}", "{orb}"]),
        ("decks: {a: [{name: A, desc: D}], b: [{name: B, txt: C}]}", "as a stat", ["'desc'", "'txt'"]),
        ("paths: [[“A”, “B”]]", "curly quotes", ["“A”", "“B”"]),
        ("paths: [[a, A], [A, b], [b, B]]", "are two nodes", ["'a' and 'A'", "'b' and 'B'"]),
        ("automa: {cards: [X], piles: {a: {name: Y}, b: {name: Z}, c: rest}}", "empty", ["'a'", "'b'"]),
        (
            "nodes: {A: {role: start}, B: }\npaths: [[A, B]]\npatrols: {red: [A], blue: [A]}",
            "starts on the player's start",
            ["guard 1", "guard 2"],
        ),
        (SQUARE_SPEC | {"layout": "exact", "scale": "15mm"}, "collides with", ["node A", "node D"]),
    ],
)
def test_warnings_of_same_kind_are_grouped_on_one_line(write_file, spec, warning_text, expected_parts):
    [line] = [warning for warning in boardgen.check(write_file(spec)) if warning_text in warning]
    assert all(expected_text in line for expected_text in expected_parts)
