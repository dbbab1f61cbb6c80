"""Test `boardgen import`, and what all formats share: names, lengths, normalization and patrols."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from boardgen.cli import main
from tests.support.diagrams import ImportedMap

UNCLOSED_SQUARE_DOT = "graph { a -- b -- c -- d -- a; d -- e "


@pytest.fixture
def import_dot(write_file):
    return lambda text, **options: ImportedMap(write_file(text, "map.dot"), propose_patrols=True, **options)


@pytest.fixture
def run_import(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["import", *arguments], catch_exceptions=False)


def test_import_command_writes_buildable_spec(run_import, write_file, tmp_path):
    write_file(UNCLOSED_SQUARE_DOT + "note }", "old-keep.dot")
    result = run_import("old-keep.dot")
    assert result.exit_code == 0
    assert "Wrote old-keep.yaml: 5 nodes, 5 paths" in result.output and "'note'" in result.output
    spec_path = tmp_path / "old-keep.yaml"
    text = spec_path.read_text("utf-8")
    assert "title: Old Keep\n" in text and "\npatrols:\n  red: " in text
    assert boardgen.build(spec_path, tmp_path / "out").pages > 0


def test_overwrite_requires_force_and_never_replaces_input(run_import, write_file, tmp_path):
    write_file(UNCLOSED_SQUARE_DOT + "}", "a.dot")
    write_file("graph {", "bad.dot")
    spec_path = write_file("mine", "a.yaml")
    result = run_import("a.dot")
    assert result.exit_code == 1 and "--force" in result.output
    assert run_import("bad.dot", "-o", "a.yaml", "--force").exit_code == 1
    assert spec_path.read_text() == "mine"
    assert run_import("a.dot", "-o", "a.dot", "--force").exit_code == 2
    assert run_import("a.dot", "--force").exit_code == 0
    assert "paths:" in spec_path.read_text()
    assert sorted(file_path.name for file_path in tmp_path.iterdir()) == [
        "a.dot",
        "a.yaml",
        "bad.dot",
        "boardgen.schema.json",
    ]


@pytest.mark.parametrize("arguments", ["--wall stone", "--wall 0", "--pit 5-3", "--wall 1-3 --pit 2"])
def test_invalid_tile_numbers_are_usage_error(run_import, arguments):
    assert run_import("a.tmx", *arguments.split()).exit_code == 2


@pytest.mark.parametrize("label", ["no", "010", "a: b", "#", "Room #3", "~", "[x], {y}", "it's \\", "- é", "1e3"])
def test_yaml_special_labels_stay_strings(write_file, label):
    imported = ImportedMap(write_file(f'from,to\n"{label}",B\n', "map.csv"))
    assert list(imported.nodes) == [label, "B"] and not imported.warnings


def test_long_or_unprintable_labels_give_warning(import_dot):
    long_label = "word " * 20
    imported = import_dot(f'graph {{ "{long_label}a" -- "{long_label}b" -- "金庫" -- "Hall 😀🦄" -- N1 }}')
    assert len(imported.nodes) == 5 and {"N1", "N2"} <= imported.nodes.keys()
    assert "limit of 60 characters: 'word word" in imported.warnings and "'金庫'" in imported.warnings


def test_start_and_goal_labels_set_roles(import_dot):
    imported = import_dot('graph { Entrance -- START -- x -- y; x [label="Goal!"]; y [role=spawn] }')
    assert [node.role for node in imported.nodes.values()] == [None, "start", "goal", "spawn"]
    assert "not: 'Entrance'" in imported.warnings


@pytest.mark.parametrize(
    "label, length, expects_warning",
    [
        *[("3", 3, False), ("3.0", 3, False), ("(4)", 4, False), ("3 m", 3, True), ("2,5", 3, True)],
        *[("0", 1, True), ("250", 99, True), ("uses 3 things", 1, True), ("-3", 1, True), ("1,250", 1, True)],
    ],
)
def test_edge_label_is_parsed_as_length(import_dot, label, length, expects_warning):
    imported = import_dot(f'graph {{ a -- b [label="{label}"] }}')
    assert imported.lengths == {"a-b": length}
    assert (f"'{label}'" in imported.warnings) == expects_warning


def test_rescaled_lengths_keep_proportions(import_dot):
    imported = import_dot("graph { a -- b [label=900]; b -- c [label=300]; c -- d [label=120] }")
    assert list(imported.lengths.values()) == [9, 3, 1] and "900 is now 9" in imported.warnings


def test_dropped_nodes_and_edges_give_warnings(import_dot):
    imported = import_dot("graph { a -- b; b -- a [label=4]; a -- b [label=5]; b -- c; c -- c; x -- y; Title }")
    assert imported.lengths == {"a-b": 4, "b-c": 1}
    for phrase in ("itself, at: 'c'", "joins: 'Title'", "map: 'x' and 'y'", "length 4 stays, not 5"):
        assert phrase in imported.warnings


def test_edge_colors_become_loops_and_beats(import_dot):
    imported = import_dot('digraph { a -> e; e -> f -> g [color="#6c8ebf"]; c -> b -> a -> c [color=red] }')
    assert imported.patrols == {"red": ("loop", "c", "b", "a"), "blue": ("beat", "e", "f", "g")}
    assert not imported.warnings and not imported.one_way


def test_unknown_color_name_becomes_patrol_name(import_dot):
    imported = import_dot(UNCLOSED_SQUARE_DOT + 'e -- f [color="night shift"] }')
    assert imported.patrols == {"night shift": ("beat", "e", "f")} and "free ink" in imported.warnings


def test_patrols_can_share_edge(import_dot):
    imported = import_dot(UNCLOSED_SQUARE_DOT + 'a -- b [color="red:green"]; b -- c [color=red] }')
    assert imported.patrols == {"red": ("beat", "a", "b", "c"), "green": ("beat", "a", "b")}


@pytest.mark.parametrize("color", ["black", "gray40", "#B3B3B3", "white", "blue"])
def test_default_edge_color_makes_no_patrol(import_dot, color):
    prefix = f'graph {{ edge [color="{color}"]; a -- b -- c -- a -- d; '
    assert import_dot(prefix + "}").patrols == {}
    assert list(import_dot(prefix + "d -- e [color=red] }").patrols) == ["red"]


def test_branching_or_disconnected_color_is_split_with_warning(import_dot):
    imported = import_dot("graph { d -- e -- f -- g -- h -- i -- x; edge [color=red]; a -- b -- c -- a -- d; x -- y }")
    assert list(imported.patrols.values()) == [("loop", "a", "b", "c"), ("beat", "x", "y")]
    assert "2 pieces" in imported.warnings and "plain paths: 'a'–'d'" in imported.warnings


def test_patrols_are_limited_to_twelve_distinct_colors(import_dot):
    edges = "".join(f'n{i} -- n{i + 1} [color="#{240 - i:02x}0000"];' for i in range(14))
    imported = import_dot(f"graph {{ {edges} }}")
    assert len({color.color for color in imported.game.colors.values()}) == 12
    assert "limit of 12 colours" in imported.warnings


def test_one_way_option_follows_arrowheads(import_dot):
    imported = import_dot("digraph { a -> b -> a; b -> c; a -> c [dir=back]; c -> d [dir=both] }", one_way=True)
    assert imported.one_way == ["b-c", "c-a"] and len(imported.lengths) == 4 and not imported.warnings


def test_beat_makes_its_edges_two_way(import_dot):
    imported = import_dot("digraph { a -> b [color=red]; b -> c -> a }", one_way=True)
    assert imported.one_way == ["b-c", "c-a"] and "two-way" in imported.warnings


def test_one_way_dead_end_gives_error_or_drops_patrol(import_dot):
    with pytest.raises(boardgen.SpecError, match="lead to 'b' and 'c' with no way"):
        import_dot("digraph { a -> {b c} }", one_way=True)
    imported = import_dot("digraph { a -> b -> c -> a [color=red]; c -> d }", one_way=True)
    assert imported.patrols == {} and "no way back to: 'a', 'b' and 'c'" in imported.warnings


@settings(max_examples=25)
@given(rng=st.randoms(use_true_random=True), one_way=st.booleans())
@pytest.mark.slow
def test_random_colored_graph_imports_with_all_edges(import_dot, rng, one_way):
    pairs = [(i, (i + 1) % 9) for i in range(9)] + [tuple(rng.choices(range(9), k=2)) for _ in range(12)]
    colors = ["", "red", "Red", "#f00", "red3", "white", "gray", "navy", "night shift", "金red", "#FFF0F5"]
    edges = "".join(f"{a} -> {b} [color={json.dumps(rng.choice(colors), ensure_ascii=False)}];" for a, b in pairs)
    imported = import_dot(f"digraph {{ {edges} }}", one_way=one_way)
    expected_edges = {frozenset(map(str, pair)) for pair in pairs if pair[0] != pair[1]}
    assert {frozenset((edge.start, edge.end)) for edge in imported.game.map.edges} == expected_edges


def test_parses_parenthesized_role_and_length_and_warns_of_no_unseen_win(import_dot):
    imported = import_dot('graph { start -- b [label="2 (muddy)"]; b -- c -- "Safe (goal)" }')
    assert (imported.nodes["Safe (goal)"].role, imported.lengths["start-b"]) == ("goal", 2)
    assert "the mission cannot be won unseen" in imported.warnings
