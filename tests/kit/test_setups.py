"""Tests that each easy or hard setup is proved, and that the kit has its rules and pieces."""

import re

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from tests.support.output_readers import read_page_texts
from tests.support.project_files import ROOT

RING_SPEC_TEMPLATE = """\
nodes: {S: {role: start}, A: , B: , C: , D: , E: , F: , G: {role: goal}}
paths: [[S, A, 3], [A, B, 3], [B, C, 3], [C, D, 3], [D, E, 3], [E, F, 3], [F, A, 3], [D, G, 3]]
rules: {play: arrows}
patrols: {red: %s}
"""
DEFAULT_PATROL = "[C, B, A, F, E, D]"


def make_ring_spec(setups, red_patrol=DEFAULT_PATROL):
    return RING_SPEC_TEMPLATE % red_patrol + f"mission: {{setups: {setups}}}\n"


def get_shortest_win_rounds(file_path, directory):
    return len(boardgen.playtest(file_path, directory, games=5).facts["unseen_win"]) - 1


def test_setup_solution_matches_equivalent_spec(write_file, build_kit, tmp_path):
    text = " ".join(read_page_texts(build_kit(make_ring_spec("{hard: {guards: {red: [B, E]}, lives: 1}}")).files[0]))
    equivalent_spec = write_file(
        RING_SPEC_TEMPLATE % "{loop: [B, A, F, E, D, C], guards: 2}" + "mission: {}", "same.yaml"
    )
    rounds = get_shortest_win_rounds(equivalent_spec, tmp_path / "same")
    assert f"The hard set-up These moves win in {rounds} rounds" in text
    instructions = "Guard 1, red, starts on B. Guard 2, red, starts on E. Put the lives marker on 1."
    assert f"The hard set-up {instructions} All else is as above, and par is {rounds + 2}." in text.replace(" •", "")


def test_kit_includes_rules_and_pieces_for_extra_guard(build_kit):
    for setups, has_two_guards in (("{easy: {lives: 4}}", False), ("{hard: {guards: {red: [B, E]}}}", True)):
        texts = read_page_texts(build_kit(make_ring_spec(setups)).files[0])
        pieces_text = next(text for text in texts if text.startswith("Pieces and tracks"))
        assert ("Guards of one colour keep apart." in " ".join(texts)) == has_two_guards
        assert pieces_text.count("front") == 1 + has_two_guards
        assert ("4 3 2 1 0 you lose" in pieces_text) != has_two_guards


def test_guard_can_start_on_return_leg_of_beat(build_kit):
    text = " ".join(
        read_page_texts(build_kit(make_ring_spec("{easy: {guards: {red: [[B, A]]}}}", "{beat: [A, B, C]}")).files[0])
    )
    assert re.search(r"starts on B\. Its disc shows the hollow side", text)


def test_setup_without_unseen_win_warns(write_file):
    warnings = boardgen.check(write_file(make_ring_spec("{hard: {guards: {red: [A, B, C, D, E, F]}}}")))
    assert any(warning.startswith("in the hard set-up, the mission cannot be won unseen") for warning in warnings)


@pytest.mark.slow
def test_auto_setups_bracket_difficulty_and_can_be_pasted(write_file, tmp_path):
    text = (ROOT / "layouts/stolen-hour/1-pawnshop.yaml").read_text("utf-8")
    file_path = write_file(text.replace("\nmission:", "\nmission:\n  setups: auto"))
    playtest_data = boardgen.playtest(file_path, tmp_path, games=300, seed=5).facts
    easy, hard = playtest_data["setups"].values()
    assert easy["difficulty"] < playtest_data["difficulty"] < hard["difficulty"]
    assert easy["par"] and hard["par"]
    output = CliRunner().invoke(main, ["check", str(file_path)]).stdout
    lines = ", ".join(re.findall(r"with `(.*)`", output))
    write_file(text.replace("\nmission:", f"\nmission:\n  setups: {{{lines}}}"))
    assert CliRunner().invoke(main, ["check", str(file_path)]).stdout == output


@pytest.mark.parametrize(
    ("setups", "expected_text"),
    [
        ("{hard: {guards: {rad: [A]}}}", "no patrol 'rad'"),
        ("{hard: {guards: {red: [S]}}}", "its walk is C, B, A, F, E and D"),
        ("{hard: {guards: {red: [A, A]}}}", "would walk as one"),
        ("{easy: {guards: {red: []}}}", "needs a guard"),
        ("{easy: {coins: 2}}", "no rules for them"),
        ("{easy: {}}", "changes nothing"),
        ("{medium: {lives: 3}}", "medium"),
        ("yes", "setups are `auto`"),
    ],
)
def test_setup_error_reports_its_line(write_file, setups, expected_text):
    with pytest.raises(boardgen.SpecError, match=f"spec.yaml:5:.*{expected_text}"):
        boardgen.load(write_file(make_ring_spec(setups)))


def test_format_1_spec_with_all_setup_keys_loads():
    easy, hard = boardgen.load(ROOT / "tests/specs/format-1-setups.yaml").mission.alternate_setups.values()
    assert (easy.rules.lives, easy.rules.coins) == (3, 2)
    assert [(guard.node, guard.first_step.end) for guard in hard.map.guards] == [("C", "B"), ("B", "C")]
