"""Test that moving a node changes its position in the spec, and no other byte."""

import codecs
import json

import pytest

import boardgen
from boardgen.files.atomic_writes import replace_file
from boardgen.spec.yaml.patching import YamlEditError
from tests.support.studio_edits import move_nodes

SPEC_SUFFIX = "paths: [[A, É]]  # ☂\npatrols: {red: [A]}\n"
NEW_POSITION = 7 - 2j


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("É: [1,2]  # here", "É: [7,-2]  # here"),
        ("É:", "É: [7, -2]"),
        ("É:   # nowhere", "É: [7, -2]   # nowhere"),
        ("'É': ~", "'É': [7, -2]"),
        ("É: {}", "É: [7, -2]"),
        ("É: {label: 😀, at: [ 1, 2 ]}", "É: {label: 😀, at: [ 7, -2 ]}"),
        ("É: {label: x, at: }", "É: {label: x, at: [7, -2]}"),
        ("É: {role: goal}", "É: {role: goal, at: [7, -2]}"),
        ("É:\n    # why\n    role: goal", "É:\n    # why\n    role: goal\n    at: [7, -2]"),
        ("É:\n    at:\n    - 1  # x\n    - 2", "É:\n    at:\n    - 7  # x\n    - -2"),
    ],
)
@pytest.mark.parametrize(
    ("bom", "encoding", "newline"),
    [(b"", "utf-8", "\n"), (codecs.BOM_UTF8, "utf-8", "\r\n"), (codecs.BOM_UTF16_BE, "utf-16-be", "\r\n")],
)
def test_move_preserves_every_node_syntax_and_encoding(write_file, before, after, bom, encoding, newline):
    original, expected = (
        bom + f"nodes:\n  A: [0, 0]\n  {line}\n{SPEC_SUFFIX}".replace("\n", newline).encode(encoding)
        for line in (before, after)
    )
    assert move_nodes(write_file(original), {"É": NEW_POSITION}) == expected
    assert boardgen.load(write_file(expected)).nodes["É"].position == 7 - 2j


@pytest.mark.parametrize("nodes", [{"nodes": {"A": None, "B": {"label": "x"}}}, {}, {"nodes": {}}])
def test_moving_node_keeps_json_spec_valid(write_file, nodes):
    raw = json.dumps(nodes | {"paths": [["A", "B"]], "patrols": {"red": ["A"]}}, indent="\t").encode()
    edited = json.loads(move_nodes(write_file(raw), {"A": 1j, "B": NEW_POSITION}))
    assert [node.position for node in boardgen.load(write_file(edited)).nodes.values()] == [1j, 7 - 2j]


@pytest.mark.parametrize("node", ["A", "É"])
def test_moving_aliased_position_is_rejected(write_file, node):
    with pytest.raises(YamlEditError, match="alias"):
        move_nodes(write_file(f"nodes:\n  A: &spot [0, 0]\n  É: *spot\n{SPEC_SUFFIX}"), {node: NEW_POSITION})


def test_replace_keeps_symlink_and_mode_and_detects_concurrent_write(tmp_path):
    (target := tmp_path / "real").write_bytes(b"old")
    target.chmod(0o640)
    mode = target.stat().st_mode
    (link := tmp_path / "link").symlink_to(target)
    assert (replace_file(link, b"other", b"new"), target.read_bytes()) == (False, b"old")
    assert (replace_file(link, b"old", b"new"), target.read_bytes()) == (True, b"new")
    assert (link.is_symlink(), target.stat().st_mode, len(list(tmp_path.iterdir()))) == (True, mode, 2)


def test_moving_nodes_writes_missing_edge_lengths(write_file):
    rows = "- [A, B]\n- [B, C, 9]\n- {from: C, to: D}\n- from: D\n  to: E\n- - E\n  - A  # last\n"
    spec_path = write_file(f"patrols: {{red: [A]}}\npaths:\n{rows}")
    edited = move_nodes(spec_path, {name: complex(index, index * index) for index, name in enumerate("ABCDE")})
    assert [edge.length for edge in boardgen.load(write_file(edited)).map.edges] == [1, 9, 1, 1, 1]
