"""Tests that undo and redo preserve external changes to the spec, and report conflicts by line."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from boardgen.spec.yaml.patching import EditableDocument, YamlEditError
from boardgen.studio.request_body import BadRequest, RequestBody
from tests.support.project_files import BANK_PATH
from tests.support.studio_edits import (
    HEX_YARD_SPEC,
    SHOP_SPEC,
    encode_spec,
    make_random_edit,
    memoize_spec_parsing,
    open_session,
)

SPEC = SHOP_SPEC + "rules: {vision: 2}\n"
HIDE_EDIT = {"edit": "set-node", "name": "B", "key": "hide", "value": True}
ADD_PATH_EDIT = {"edit": "add-path", "from": "A", "to": "C"}
SET_VISION_EDIT = {"edit": "change-setting", "id": "rules.vision", "value": 3}


def start_session(spec_path, *edits):
    session = open_session(spec_path)
    for edit in edits:
        session.apply_edit(RequestBody(edit | {"version": session.version}))
    return session


def replace_text(spec_path, old, new):
    assert old in spec_path.read_text()
    spec_path.write_text(spec_path.read_text().replace(old, new))


def step_history(session, count, is_undo=True):
    for _ in range(count):
        assert session.undo_or_redo(is_undo)[1] == []


EXTERNAL_CHANGES = {
    "comment above": lambda text: text.replace("  B: ", "  # mine\n  B: ").encode(),
    "comment below": lambda text: text.replace("  C: [", "  # mine\n  C: [").encode(),
    "comment on the line": lambda text: re.sub(r"(?m)^(  B: .*)", r"\1  # mine", text).encode(),
    "rule on the line": lambda text: re.sub(r"(vision: \d)", r"\1, lives: 4", text).encode(),
    "path": lambda text: text.replace("\n\npatrols", "\n  - [B, D, 6]\n\npatrols").encode(),
    "section": lambda text: f"{text}author: Me".encode(),
    "indentation": lambda text: text.replace("\n  ", "\n    ").encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte order mark": lambda text: encode_spec(text, "windows"),
    "utf-16": lambda text: encode_spec(text, "utf-16"),
}


@pytest.mark.parametrize("name", EXTERNAL_CHANGES)
def test_undo_reverts_three_edits_and_keeps_external_change(write_file, name):
    apply_change = EXTERNAL_CHANGES[name]
    spec_path = write_file(SPEC)
    session = start_session(spec_path, HIDE_EDIT, ADD_PATH_EDIT, SET_VISION_EDIT)
    write_file(edited_bytes := apply_change(spec_path.read_text()))
    step_history(session, 3)
    assert spec_path.read_bytes() == apply_change(SPEC)
    step_history(session, 3, is_undo=False)
    assert spec_path.read_bytes() == edited_bytes


@pytest.mark.parametrize("name", EXTERNAL_CHANGES)
def test_redo_repeats_three_edits_and_keeps_external_change(write_file, name):
    apply_change = EXTERNAL_CHANGES[name]
    spec_path = write_file(SPEC)
    session = start_session(spec_path, HIDE_EDIT, ADD_PATH_EDIT, SET_VISION_EDIT)
    expected_game = boardgen.load(write_file(apply_change(spec_path.read_text()), "expected.yaml"))
    step_history(session, 3)
    write_file(apply_change(SPEC))
    step_history(session, 3, is_undo=False)
    game = boardgen.load(spec_path)
    assert (set(game.map.edges), game.rules, game.metadata.author) == (
        set(expected_game.map.edges),
        expected_game.rules,
        expected_game.metadata.author,
    )
    assert "hide" in game.nodes["B"].features
    step_history(session, 3)
    assert spec_path.read_bytes() == apply_change(SPEC)


def test_undo_keeps_key_added_to_section_that_edit_created(write_file):
    spec_path = write_file(SHOP_SPEC)
    session = start_session(spec_path, SET_VISION_EDIT)
    write_file(spec_path.read_text() + "  lives: 4\n")
    step_history(session, 1)
    assert spec_path.read_text() == SHOP_SPEC + "rules:\n  lives: 4\n"


def test_undo_keeps_key_added_to_edited_node(write_file):
    spec_path = write_file(SHOP_SPEC)
    session = start_session(spec_path, HIDE_EDIT)
    replace_text(spec_path, "hide: true", "hide: true, label: Till")
    step_history(session, 1)
    assert spec_path.read_text() == SHOP_SPEC.replace("B: [100, 0]", "B: {at: [100, 0], label: Till}")


def test_undo_keeps_comment_of_removed_line_and_of_next_line(write_file):
    spec_path = write_file(SHOP_SPEC)
    session = start_session(spec_path, ADD_PATH_EDIT)
    write_file(re.sub(r"(\[A, C, \d+\])", r"\1  # mine\n  - [B, D, 6]  # next", spec_path.read_text()))
    step_history(session, 1)
    assert spec_path.read_text() == SHOP_SPEC.replace("\n\npatrols", "\n  # mine\n  - [B, D, 6]  # next\n\npatrols")


def test_undo_keeps_hex_changed_in_same_row(write_file):
    spec_path = write_file(HEX_YARD_SPEC)
    session = start_session(spec_path, {"edit": "paint", "hexes": ["D2"], "terrain": "wall"})
    replace_text(spec_path, "     . . . #", "     ~ . . #")
    step_history(session, 1)
    assert spec_path.read_text() == HEX_YARD_SPEC.replace("     . . . .", "     ~ . . .")


@pytest.mark.parametrize(
    ("text", "edit", "old", "new", "line_number"),
    [
        (SPEC, SET_VISION_EDIT, "rules: {vision: 3}", "# mine\nrules: {vision: 5}", 30),
        (SHOP_SPEC, ADD_PATH_EDIT, "[A, C, ", "[A, C, 1", 15),
        (HEX_YARD_SPEC, {"edit": "paint", "hexes": ["D2"], "terrain": "wall"}, ". . . #", ". . . ~", 4),
        (
            HEX_YARD_SPEC,
            {"edit": "paint", "hexes": ["D3"], "terrain": "wall"},
            "    . . . #",
            "    . . . .\n     . . . #",
            5,
        ),
        (SHOP_SPEC, {"edit": "add-node", "at": [0, 900]}, "  - [D, A, 4]", "  - [D, A, 4]\n  - [D, F, 1]", 15),
        ("", None, "theme: manor", "theme: bank", 2),
    ],
)
def test_conflict_names_line_and_leaves_file_unchanged(write_file, text, edit, old, new, line_number):
    spec_path = write_file(text)
    session = start_session(spec_path, *filter(None, [edit]))
    if not edit:
        session.create_spec({spec_path.name: b"title: A\ntheme: manor\nnodes:\npaths:\n"})
    replace_text(spec_path, old, new)
    expected = spec_path.read_bytes()
    with pytest.raises(YamlEditError, match=f"line {line_number} of spec.yaml was changed"):
        session.undo_or_redo(is_undo=True)
    assert spec_path.read_bytes() == expected


@pytest.mark.parametrize("is_undo", [True, False])
def test_repeated_request_skips_conflicting_edit(write_file, is_undo):
    spec_path = write_file(SPEC)
    session = start_session(spec_path, HIDE_EDIT, SET_VISION_EDIT, ADD_PATH_EDIT)
    step_history(session, 0 if is_undo else 3)
    write_file(re.sub(r"vision: \d", "vision: 5", spec_path.read_text()))
    step_history(session, 1, is_undo)
    with pytest.raises(YamlEditError, match="again to skip this edit"):
        session.undo_or_redo(is_undo)
    assert "skipped" in session.undo_or_redo(is_undo)[1][0]
    game = boardgen.load(spec_path)
    assert (game.rules.vision, "hide" in game.nodes["B"].features) == (5, not is_undo)
    assert ("C" in game.map.adjacency["A"]) == (not is_undo)


def test_undo_succeeds_after_conflicting_change_is_reverted(write_file):
    spec_path = write_file(SPEC)
    session = start_session(spec_path, SET_VISION_EDIT)
    replace_text(spec_path, "vision: 3", "vision: 5")
    with pytest.raises(YamlEditError):
        session.undo_or_redo(is_undo=True)
    replace_text(spec_path, "vision: 5", "vision: 3")
    step_history(session, 1)
    assert spec_path.read_text() == SPEC


@pytest.mark.parametrize("typo", ["author: [Me\n", "? [a, b]\n: c\n", "author: &a [*a]\n"])
def test_invalid_yaml_names_line_and_keeps_history(write_file, typo):
    spec_path = write_file(SPEC)
    session = start_session(spec_path, HIDE_EDIT)
    edited_text = spec_path.read_text()
    write_file(edited_text + typo)
    for _ in range(2):
        with pytest.raises(YamlEditError, match=r"fix line 3\d of spec.yaml first"):
            session.undo_or_redo(is_undo=True)
    write_file(edited_text + "# mine\n")
    step_history(session, 1)
    assert spec_path.read_text() == SPEC + "# mine\n"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shop", "block", "yard", "bank"])
@settings(max_examples=4)
@given(rng=st.randoms(use_true_random=True))
@memoize_spec_parsing()
def test_random_comments_never_block_undo_or_redo(write_file, name, rng):
    text = {"yard": HEX_YARD_SPEC, "bank": BANK_PATH.read_text()}.get(name, SHOP_SPEC)
    spec_path = write_file(encode_spec(text, name))
    session = open_session(spec_path)
    original_data = EditableDocument(spec_path.read_text()).get()
    for _ in range(20):
        try:
            session.apply_edit(RequestBody(make_random_edit(session.sources[""], rng) | {"version": session.version}))
        except YamlEditError, BadRequest:
            continue
    edited_data = EditableDocument(spec_path.read_text()).get()
    comments = []
    for is_undo, expected in ((True, original_data), (False, edited_data)):
        while session.history.undo_stack if is_undo else session.history.redo_stack:
            lines = spec_path.read_text().splitlines()
            index = rng.randrange(len(lines))
            comment = f"# note {len(comments)}."
            lines[index] = rng.choice([f"{comment}\n{lines[index]}", f"{lines[index]}  {comment}"])
            commented_text = "\n".join(lines) + "\n"
            if is_equivalent(commented_text, spec_path.read_text()):  # false inside a block scalar
                comments.append(comment)
                write_file(commented_text.replace("\n", rng.choice(["\n", "\r\n"])))
            step_history(session, 1, is_undo)
        assert EditableDocument(spec_path.read_text()).get() == expected
        assert [comment for comment in comments if spec_path.read_text().count(comment) != 1] == []


def is_equivalent(text, other_text):
    try:
        return EditableDocument(text).get() == EditableDocument(other_text).get()
    except YamlEditError:
        return False


def test_page_reports_conflict_line_and_undoes_earlier_edit(open_studio, write_file):
    spec_path = write_file(SPEC)
    driver = open_studio(spec_path, jobs=["proof"])
    driver.apply_tool("hide", "B")
    driver.fill_field("Label", "Till")
    replace_text(spec_path, "Till", "Desk")
    driver.expect_text("#sheet", "Desk")
    driver.click_button("Undo")
    driver.expect_text("#toast", "line 4 of spec.yaml was changed in another program")
    driver.click_button("Undo")
    driver.expect_text("#toast", "Undo skipped")
    node = boardgen.load(spec_path).nodes["B"]
    assert (node.label, node.features) == ("Desk", {})
