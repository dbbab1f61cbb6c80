"""Tests for loading specs: error locations, defaults, limits and format 1 compatibility."""

import json
from itertools import pairwise

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import boardgen
from boardgen.model.colors import compute_contrast
from tests.support.output_readers import read_output_json, read_page_texts
from tests.support.project_files import MUSEUM_PATH, ROOT, SQUARE_SPEC

BASE_SPEC = "nodes: {A: , B: , C: , Vault: }\npaths:\n  - [A, B]\n  - [B, C]\n  - [C, A]\n  - [C, Vault]\n"
RED_PATROL = "patrols: {red: [A, B, C]}\n"


def get_problems(file_path):
    with pytest.raises(boardgen.SpecError) as error_info:
        boardgen.check(file_path)
    return error_info.value.problems


@pytest.mark.parametrize(
    ("appended_text", "expected_line", "expected_text"),
    [
        ("  - [A, Valut]\n" + RED_PATROL, 7, "no node 'Valut'; did you mean 'Vault'?"),
        ("  - [B, A]\n" + RED_PATROL, 7, "already joined on line 3"),
        ("  - [A, A]\n" + RED_PATROL, 7, "to itself"),
        ("  - [A, Vault, 100]\n" + RED_PATROL, 7, "from 1 to 99"),
        ("  - [A, Vault, 1.5]\n" + RED_PATROL, 7, "whole number"),
        ("  - A to Vault\n" + RED_PATROL, 7, "a path is [A, B]"),
        ("  - {from: A, to: Vault, oneway: true}\n" + RED_PATROL, 7, "did you mean 'one_way'?"),
        ("  - [A, Vault\n" + RED_PATROL, 7, "close the bracket"),
        ("\t- [A, Vault]\n" + RED_PATROL, 7, "spaces, not tabs"),
        (RED_PATROL + RED_PATROL, 8, "already on line 7"),
        (RED_PATROL + "rule: {}", 8, "did you mean 'rules'?"),
        (RED_PATROL + "rules: {metric: step}", 8, "did you mean 'steps'?"),
        (RED_PATROL + "print: {paper: b5}", 8, "no paper 'b5'"),
        (RED_PATROL + "print: {node: 5mm}", 8, "room for a pawn"),
        (RED_PATROL + "print: {card: 170x180mm, duplex: gutterfold}", 8, "does not fit"),
        (RED_PATROL + "title: 東京", 8, "cannot print '東'"),
        (RED_PATROL + "title: नमस्ते", 8, "cannot print"),
        (RED_PATROL + "print: {card: 30x40mm}", 8, "must be at least 41 x 63 mm"),
        (RED_PATROL + "title: a\x07b", 8, "control character"),
        (RED_PATROL + "title:\xa0A\nauthor: B", 8, "no-break space"),
        (RED_PATROL + "vision: 3", 8, "put it under `rules:`"),
        (RED_PATROL + "theme: {paper: black, text: navy, panel: white}", 8, "`text` would not show on its `paper`"),
        ("patrols: {red: [X]}", 7, "no node 'X'"),
        ("patrols: {red: A}", 7, "must be a list"),
        ("patrols: {red: [A, B, C, B, A]}", 7, "use a beat"),
        (RED_PATROL + "format: 2", 8, "upgrade"),
        (RED_PATROL + "layout: exact", 1, "needs a position for A, B, C and Vault"),
        (RED_PATROL + "decks: {patrol: {size: 13}}", 8, "try 14"),
        (RED_PATROL + "decks: {search: {ranges: [5]}}", 8, "ever farther than 5"),
        (RED_PATROL + "---\ntitle: B", 9, "second document"),
        ("patrols: {red: []}", 7, "has no nodes"),
        ("patrols: {white: [A]}", 7, "white is reserved"),
        ("patrols: {x: {loop: [A], color: snow}}", 7, "white is reserved"),
        ("patrols: {red: [A], x: {loop: [B], color: red}}", 7, "the ink of 'red'"),
        ("patrols:\n  x: {loop: [A], color: #0072B2}", 8, 'in quotes: "#0072B2"'),
        ("patrols:\n  x:\n    loop: [A]\n    color: #0072B2", 10, "# starts a comment"),
        ("patrols: {red: [A, C, Vault, C]}", 7, "use a beat"),
        ("patrols: {red: [A, B, C, A]}", 7, "closes by itself"),
        ("patrols: {red: [A, C, Vault]}", 7, "make it a beat"),
        ("patrols: {red: {loop: [A], guards: 2}}", 7, "room for 1"),
        ("  - {from: A, to: Vault, one_way: yes}\npatrols: {red: {beat: [A, Vault]}}", 8, "is a beat"),
        ("  - {from: A, to: Vault, one_way: yes}\npatrols: {red: [A, C, Vault]}", 8, "against a one-way"),
    ],
)
def test_spec_error_reports_line_and_fix(write_file, appended_text, expected_line, expected_text):
    (problem,) = get_problems(write_file(BASE_SPEC + appended_text))
    assert problem.line == expected_line
    assert expected_text in problem.message


def test_all_errors_are_reported_in_one_run(write_file):
    file_path = write_file(BASE_SPEC + "  - [A, Valut, 0]\npatrols: {red: [A, Z]}\nrules: {lives: none}\ncolour: 1\n")
    assert [(problem.line, problem.column) for problem in get_problems(file_path)] == [
        (7, 9),
        (7, 16),
        (8, 20),
        (9, 16),
        (10, 1),
    ]
    assert str(get_problems(file_path)[0]).startswith(f"{file_path}:7:9: ")


def test_unreachable_patrol_error_names_nodes(write_file):
    edges = [["A", "B"], {"from": "B", "to": "C", "one_way": True}, ["C", "D"]]
    (problem,) = get_problems(write_file({"paths": edges, "patrols": {"red": ["A"]}}))
    assert "'red' cannot be reached from C and D" in problem.message


def test_node_names_are_parsed_as_strings(write_file):
    game = boardgen.load(write_file("paths: [[no, on], [on, 010], [010, 1:30], [null, no]]\npatrols: {red: [010]}"))
    assert list(game.nodes) == ["no", "on", "010", "1:30", "null"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_unicode_encodings_load_identically(write_file, encoding, line_end):
    text = MUSEUM_PATH.read_text().replace("Vault", "Łódź")
    utf8_game = boardgen.load(write_file(text))
    assert boardgen.load(write_file(text.replace("\n", line_end).encode(encoding))) == utf8_game
    assert utf8_game.nodes["S"].label == "Łódź"


def test_non_unicode_encoding_error_reports_its_line(write_file):
    (problem,) = get_problems(write_file((BASE_SPEC + RED_PATROL + "title: Café").encode("cp1252")))
    assert (problem.line, "UTF-8" in problem.message) == (8, True)


def test_tab_indented_json_loads_like_yaml(write_file):
    json_path = write_file(json.dumps(yaml.safe_load(MUSEUM_PATH.read_text()), indent="\t"), "spec.json")
    assert boardgen.route(json_path) == boardgen.route(MUSEUM_PATH)


def test_missing_lengths_are_derived_from_positions(write_file):
    nodes = {"A": [0, 0], "B": [10, 0], "C": [40, 0], "D": None}
    spec = {"nodes": nodes, "paths": [["A", "B", 2], ["B", "C"], ["C", "D"]], "patrols": {"red": ["A"]}}
    assert [edge.length for edge in boardgen.load(write_file(spec)).map.edges] == [2, 6, 1]


@pytest.mark.parametrize(
    ("edges", "via", "kind", "nodes"),
    [
        ("AB BC CD DA", "AC", "loop", "ABCD"),
        ("AB BC CA", "AB", "loop", "ABC"),
        ("AB BC CD", "AD", "beat", "ABCD"),
        ("AB BC CD DE EA BD", "ACE", "loop", "ABCDE"),
        # The shortest outbound path, A B C D, would block every return path.
        ("AB BC CD AE EF FC BG GH HD", "AD", "loop", "ABCDEFGH"),
    ],
)
def test_waypoints_form_loop_if_possible_and_otherwise_beat(write_file, edges, via, kind, nodes):
    spec = {"paths": [list(pair) for pair in edges.split()], "patrols": {"red": {"via": list(via)}}}
    game = boardgen.load(write_file(spec))
    red = game.colors["red"]
    assert (red.kind, sorted(red.nodes)) == (kind, list(nodes))
    assert len(red.walk) >= len(nodes)
    assert all(step.end in game.map.get_guard_edges(step.start) for step in red.walk)


def test_guards_start_evenly_spaced_along_patrol(write_file):
    game = boardgen.load(write_file(SQUARE_SPEC | {"patrols": {"red": {"beat": list("ABCD"), "guards": 3}}}))
    assert [(guard.node, guard.first_step.is_return) for guard in game.map.guards] == [
        ("A", False),
        ("C", False),
        ("C", True),
    ]


def test_wraparound_edge_does_not_affect_length_scale(write_file):
    nodes = {f"n{index}": [x, 0] for index, x in enumerate([0, 10, 30, 40, 60, 70, 100])}
    edges = [*map(list, pairwise(nodes)), ["n0", "n6", 2]]
    game = boardgen.load(write_file({"nodes": nodes, "paths": edges, "patrols": {"red": ["n0"]}}))
    assert [edge.length for edge in game.map.edges] == [1, 2, 1, 2, 1, 3, 2]


def test_node_codes_avoid_slurs(write_file):
    codes = boardgen.load(write_file({"paths": [["Japan", "Pakistan"]], "patrols": {"red": ["Japan"]}})).map.node_codes
    assert list(codes.values()) == ["Jpn", "Pks"]


def test_named_color_has_same_symbol_in_every_game(write_file):
    for patrols in ({"yellow": ["A"]}, {"mine": {"loop": ["A"], "color": "teal"}, "red": ["B"], "yellow": ["C"]}):
        colors = boardgen.load(write_file(SQUARE_SPEC | {"patrols": patrols})).colors
        assert colors["yellow"].symbol == "star"
        assert len({color.symbol for color in colors.values()}) == len(colors)


def test_dark_paper_gets_light_text(write_file):
    theme = boardgen.load(write_file(SQUARE_SPEC | {"theme": {"paper": "black"}})).theme
    assert compute_contrast(theme.text, theme.paper) > 10


def test_long_names_get_unique_codes(write_file):
    names = [
        "Salt Lake City",
        "SLC",
        "Salt Lick Creek",
        "Santa Fe",
        "San Francisco",
        *(f"Room {index}" for index in range(99)),
    ]
    codes = boardgen.load(write_file({"paths": list(pairwise(names)), "patrols": {"red": ["SLC"]}})).map.node_codes
    assert len({code.lower() for code in codes.values()}) == len(names)
    assert max(map(len, codes.values())) <= 4
    assert (codes["SLC"], codes["Room 12"]) == ("SLC", "R12")


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("#" * 5_000_001, "5 MB"),
        ("a: " + "[" * 100_000, "32 levels"),
        ("a0: &a0 [x]\n" + "".join(f"a{k + 1}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(30)), "aliases"),
        ("nodes:\n" + "".join(f"  n{k}:\n" for k in range(5001)), "limit of 5,000"),
        ("paths:\n" + "  - [A, B]\n" * 20_001, "limit of 20,000"),
        (BASE_SPEC + "patrols:\n" + "".join(f"  p{k}: [A]\n" for k in range(13)), "limit of 12"),
        (json.dumps(SQUARE_SPEC | {"layout": "exact", "scale": "6m"}), "5 m a side"),
    ],
    ids=["bytes", "depth", "aliases", "nodes", "paths", "colours", "board"],
)
def test_exceeded_limit_is_named_in_error(write_file, text, expected_text):
    assert any(expected_text in problem.message for problem in get_problems(write_file(text)))


@pytest.mark.parametrize(
    ("name", "expected_text"), [("../a.png", "outside"), ("no.png", "no file"), ("spec.yaml", "PNG or JPEG")]
)
def test_invalid_background_is_rejected(write_file, name, expected_text):
    assert expected_text in get_problems(write_file(SQUARE_SPEC | {"background": name}))[0].message


def test_oversized_background_is_rejected(write_file, tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    assert "64 megapixels" in get_problems(write_file(SQUARE_SPEC | {"background": "huge.png"}))[0].message


@pytest.mark.slow
def test_corrupted_spec_loads_or_reports_located_error(write_file):
    text = (ROOT / "tests/specs/format-1.yaml").read_text()
    write_file((ROOT / "tests/specs/plan.png").read_bytes(), "plan.png")
    rejected_texts = []

    @settings(max_examples=300)
    @given(
        st.sampled_from(range(len(text))),
        st.integers(0, 5),
        st.sampled_from(["", "[", "}", ": ", "\n", "*", "&", "-", "0", "~", '"']),
    )
    def load_corrupted_spec(offset, deleted_length, inserted_text):
        corrupted_text = text[:offset] + inserted_text + text[offset + deleted_length :]
        try:
            boardgen.load(write_file(corrupted_text))
        except boardgen.SpecError as error:
            rejected_texts.append(corrupted_text)
            assert error.problems
            assert all(1 <= problem.line <= corrupted_text.count("\n") + 1 for problem in error.problems)

    load_corrupted_spec()
    assert len(rejected_texts) > 150


@pytest.mark.slow
def test_format_1_spec_builds(tmp_path):
    result = boardgen.build(ROOT / "tests/specs/format-1.yaml", tmp_path)
    board, cards = read_output_json(result), read_output_json(result, "cards")
    assert (board["size"], board["metric"], len(board["guards"])) == ([457.2, 304.8], "steps", 6)
    assert list(board["colors"]) == ["purple", "green", "red", "blue", "night shift", "centre", "exit"]
    assert [len(deck) for deck in cards["decks"].values()] == [20, 14, 13, 2]
    assert not any("collides" in warning for warning in result.warnings)


@pytest.mark.slow
def test_format_1_spec_with_hexes_and_automa_builds(tmp_path):
    result = boardgen.build(ROOT / "tests/specs/format-1-hex-automa.yaml", tmp_path)
    board, decks = read_output_json(result), read_output_json(result, "cards")["decks"]
    assert (board["hex"]["size"], len(board["cells"]), board["doors"]) == (38.1, 14, [["D2", "E2"]])
    assert [len(decks[name]) for name in ("items", "Clock", "Odd", "Ambush", "reference")] == [2, 1, 1, 1, 7]
    assert decks["items"][0]["stats"] == {"cost": "1"}


def test_format_1_spec_with_templates_and_backs_builds(tmp_path):
    result = boardgen.build(ROOT / "tests/specs/format-1-cards.yaml", tmp_path)
    cards = read_output_json(result, "cards")
    assert cards["sizes"] == {"items": [120.65, 69.85]}
    assert (cards["decks"]["items"][0]["back"], cards["decks"]["items"][0]["color"]) == ("Tools", "#000080")
    assert "Reach 1" in read_page_texts(result.folder / "cards.pdf")[0]


def test_format_1_spec_with_print_settings_loads():
    print_settings = boardgen.load(ROOT / "tests/specs/format-1-printing.yaml").print_settings
    assert (print_settings.paper_size, print_settings.margin, print_settings.gap, print_settings.bleed) == (
        (148, 210),
        5,
        1,
        3.175,
    )
    assert (print_settings.back_offset, print_settings.low_ink) == ((-1.5, 0.5), True)


def test_format_1_spec_with_proposed_patrols_and_chances_playtests(tmp_path):
    game = boardgen.load(ROOT / "tests/specs/format-1-proposed.yaml")
    assert (len(game.map.patrols), list(boardgen.playtest(game, tmp_path, games=5).facts["queue"]["cards"])) == (
        2,
        ["Creak"],
    )


def test_null_is_empty_as_text_but_literal_as_name(write_file):
    game = boardgen.load(
        write_file("title: null\nauthor: ~\nnodes: {null: {label: null}, B: }\npaths: [[null, B]]\npatrols: 1")
    )
    assert (game.title, game.metadata.author, game.nodes["null"].label) == ("spec", "", "")


def test_curly_quotes_and_code_fences_are_reported(write_file):
    spec = "paths: [[A, B], [“B”, A]]\npatrols: {red: [A]}\n"
    assert "spec.yaml:1:18: the curly quotes in “B”" in boardgen.check(write_file(spec))[0]
    with pytest.raises(boardgen.SpecError, match="1:1: this line is left over from a chat"):
        boardgen.load(write_file(f"```yaml\n{spec}```"))


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [("{\\rtf1 paths}", "save it as plain text"), ("print: {bleed: 1,5mm}", "a decimal with a point")],
)
def test_rich_text_and_decimal_comma_are_reported(write_file, text, expected_text):
    with pytest.raises(boardgen.SpecError, match=expected_text):
        boardgen.load(write_file(text))
