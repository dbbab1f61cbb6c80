"""Tests that a `#` in unquoted YAML text never truncates the text silently."""

import pytest

import boardgen
from tests.support.input_files import INPUT_DIRECTORY

MAP_YAML = """\
nodes: {A: {role: start}, B: , C: {role: goal}}
paths: [[A, B], [B, C]]
"""


def test_hash_in_title_and_brief_gives_errors_suggesting_quotes():
    with pytest.raises(boardgen.SpecError) as error_info:
        boardgen.load(INPUT_DIRECTORY / "specs/hash-in-text.yaml")
    assert [problem.line for problem in error_info.value.problems] == [1, 27]
    assert "'#7 from the safe, and leave.' is left out" in error_info.value.problems[1].message
    assert all("put the text in quotes" in problem.message for problem in error_info.value.problems)


@pytest.mark.parametrize(
    "line",
    [
        "intro: Deed #7 is lost",
        "intro: #7 is lost",
        "story: Deed #7 is lost",
        "credits: Table #7",
        "license: Form #7",
        "version: Draft #7",
        "chapters:\n  Deeds: Take deed #7",
        "words:\n  guard: unit #7",
        "decks:\n  a:\n    - Deed #7",
        "decks:\n  a:\n    - name: Deed\n      text: Take deed #7",
        "decks:\n  a:\n    - name: Deed\n      shelf: Row #7",
        "mission: {brief: Take deed #7, rounds: 9}",
        "decks: {a: [Deed #7, Rope]}",
    ],
)
def test_text_truncated_at_hash_gives_located_error(write_file, line):
    line_number = (MAP_YAML + line).count("\n") + 1
    with pytest.raises(boardgen.SpecError, match=rf"spec\.yaml:{line_number}:\d+: '#7.* in quotes"):
        boardgen.load(write_file(f"{MAP_YAML}{line}\n"))


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("title: Job # or Task", "Job"),
        ("title: Job  #2 is next", "Job"),
        ("title: 'Job #2' #3 is next", "Job #2"),
        ("title: Job#2", "Job#2"),
        ("title: Job\nmission:\n  rounds: 30 #5 was too few", "Job"),
        ("title: Job\nprint:\n  paper: a4 #2 tray", "Job"),
        ("title: Job\nprint: #2 trays\n  paper: a4", "Job"),
    ],
)
def test_intended_comment_is_ignored(write_file, line, title):
    game = boardgen.load(write_file(f"{MAP_YAML}{line}\n"))
    assert game.title == title
    assert [warning for warning in boardgen.check(game) if "starts a comment" in warning] == []


@pytest.mark.parametrize("comment", ["# 12 and take the deeds", "#twelve"])
def test_ambiguous_comment_warns(write_file, comment):
    warnings = boardgen.check(write_file(f"{MAP_YAML}intro: Open locker {comment}\n"))
    assert any(f"'{comment}' is left out" in warning for warning in warnings)
