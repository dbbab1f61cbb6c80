"""Test that advice has its reported effect, and that `apply` changes nothing else in the spec."""

import re
from dataclasses import replace
from random import Random

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

import boardgen
from benchmarks.advice import make_random_spec
from boardgen.cli import main
from boardgen.design.advice.changes import Candidate
from boardgen.design.advice.evaluation import CONFIRMATION_GAME_COUNT
from boardgen.design.advice.neighborhood import list_easier_changes, list_harder_changes
from boardgen.layout.map_layout import lay_out_map
from boardgen.model.edits import replace_patrol
from boardgen.spec.rewriting import rewrite_spec
from tests.support.mixed_missions import generate_mixed_hex_mission, generate_mixed_mission
from tests.support.project_files import BANK_PATH, MUSEUM_PATH
from tests.support.unbalanced_specs import UNGUARDED_GOAL_SPEC

UNWINNABLE_MUSEUM = (
    MUSEUM_PATH.read_text("utf-8")
    .replace("[I, J, K, L, G, H]", "[G, H, I, J, K, L]")
    .replace("[D, C, B, A, F, E]", "[A, B, C, D, E, F]")
    .replace("\nrules:", "\nrules:  # the numbers\n  play: arrows")
)


@pytest.fixture
def run_playtest(tmp_path):
    return lambda spec_path, games=60, **options: (
        boardgen.playtest(spec_path, tmp_path / "out", games=games, **options).facts
    )


@pytest.fixture
def run_apply_command(tmp_path):
    def invoke_apply(spec_path, number=1):
        return CliRunner().invoke(main, ["apply", str(spec_path), str(number), "--report", str(tmp_path / "out")])

    return invoke_apply


def extract_comments(text):
    return sorted(re.findall(r"(?m)(?:^|\s)(# \w.*?)\r?$", text))


@pytest.mark.slow
def test_applied_advice_matches_predicted_results(write_file, run_playtest, run_apply_command):
    texts = set()
    for encoding in ("utf-8", "utf-16"):
        spec_path = write_file(UNWINNABLE_MUSEUM.replace("\n", "\r\n").encode(encoding))
        report = run_playtest(spec_path)
        assert report["verdict"] == "no-unseen-route"
        assert run_apply_command(spec_path).exit_code == 0
        texts.add(spec_path.read_bytes().decode(encoding))
    (text,) = texts
    updated_report = run_playtest(spec_path, CONFIRMATION_GAME_COUNT)
    assert (updated_report["verdict"], updated_report["advice"]) == ("sound", [])
    assert updated_report["unseen_round_trip"] == report["advice"][0]["unseen_round_trip"]
    assert updated_report["games"] == report["advice"][0]["games"]
    assert extract_comments(text) == extract_comments(UNWINNABLE_MUSEUM) != []
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "target"), [("tiny", "normal"), ("tiny", "hard"), ("bank", "easy")])
def test_advice_reaches_target_difficulty(write_file, run_playtest, run_apply_command, name, target):
    spec = yaml.safe_load(MUSEUM_PATH.with_stem(name).read_text("utf-8"))
    spec_path = write_file(spec | {"rules": spec.get("rules", {}) | {"play": "arrows"}})
    original_report = run_playtest(spec_path, target=target)
    assert original_report["findings"][0]["code"] == "target-missed"
    run_apply_command(spec_path)
    updated_report = run_playtest(spec_path, 300, seed=1)
    assert (updated_report["verdict"], updated_report["grade"]) == ("sound", target)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 4, 6, 7])  # unsound maps for which a fix is known to exist
def test_advice_makes_unsound_map_sound(write_file, run_playtest, run_apply_command, seed):
    spec_path = write_file(make_random_spec(seed))
    assert run_playtest(spec_path)["verdict"] != "sound"
    run_apply_command(spec_path)
    assert run_playtest(spec_path, 200, seed=1)["verdict"] == "sound"


@pytest.mark.slow
def test_pasted_advice_lines_match_applied_advice(write_file, run_playtest, run_apply_command):
    spec_path = write_file(UNGUARDED_GOAL_SPEC)
    advice = run_playtest(spec_path)["advice"][0]
    spec = yaml.safe_load(UNGUARDED_GOAL_SPEC)
    for line in advice["paste"]:
        pasted_value = yaml.safe_load(line)
        if "under paths" in line:
            spec["paths"] = [pasted_value[0] if edge[:2] == pasted_value[0][:2] else edge for edge in spec["paths"]]
        else:
            section = re.search(r"under (\w+)", line)
            (spec[section[1]] if section else spec).update(pasted_value)
    assert run_playtest(write_file(spec))["unseen_round_trip"] == advice["unseen_round_trip"]


@pytest.mark.slow
def test_apply_writes_proposed_patrols_into_spec(write_file, run_playtest, run_apply_command):
    spec_path = write_file(UNGUARDED_GOAL_SPEC.replace("{red: [R, T, P, Q]}", "1  # for now\nrules: {lives: 9}"))
    advice = run_playtest(spec_path)["advice"][0]
    assert "proposed patrols" in advice["paste"][0]
    assert run_apply_command(spec_path).exit_code == 0
    assert not boardgen.load(spec_path).map.has_proposed_patrols
    assert "# for now" in spec_path.read_text()
    assert run_playtest(spec_path)["unseen_round_trip"] == advice["unseen_round_trip"]


@pytest.mark.slow
def test_apply_rejects_missing_stale_or_invalid_report(write_file, run_playtest, run_apply_command, tmp_path):
    spec_path = write_file(UNGUARDED_GOAL_SPEC)
    assert "run `boardgen playtest` first" in run_apply_command(spec_path).output
    run_playtest(spec_path)
    assert "of advice" in run_apply_command(spec_path, 9).output
    write_file(UNGUARDED_GOAL_SPEC + "title: Later\n")
    assert "is not as it was at that playtest" in run_apply_command(spec_path).output
    (tmp_path / "out/playtest.json").write_text("[]")
    assert "is not a playtest of this version" in run_apply_command(spec_path).output
    assert spec_path.read_text() == UNGUARDED_GOAL_SPEC + "title: Later\n"


def test_advice_does_not_change_measured_lengths(write_file):
    spec = yaml.safe_load(MUSEUM_PATH.read_text("utf-8"))
    measured_spec = spec | {"paths": [edge[:2] if isinstance(edge, list) else edge for edge in spec["paths"]]}
    for input_spec, is_offered in ((measured_spec, False), (spec, True)):
        game = boardgen.load(write_file(input_spec))
        changes = list_easier_changes(game.mission, ["A"], lay_out_map(game), "arrows")
        assert any(change.section == "paths" for change in changes) == is_offered


def dump_commented_block_yaml(spec):
    """Return `spec` as block-style YAML with a comment on every line."""
    lines = yaml.safe_dump(spec, sort_keys=False, default_flow_style=False, width=999).splitlines()
    return "".join(f"{line}  # note {number}\n" for number, line in enumerate(lines))


SPEC_FORMATTERS = {
    "json": lambda spec: spec,
    "blocks": dump_commented_block_yaml,
    "mixed": lambda spec: yaml.safe_dump(spec, sort_keys=False, default_flow_style=None, width=40),
}


@pytest.mark.parametrize("style", SPEC_FORMATTERS)
@pytest.mark.slow
@settings(max_examples=3)
@given(kind=st.just("nodes"), seed=st.integers(0, 10_000))
@example(kind="bank", seed=0)
@example(kind="hexes", seed=4)
def test_rewriting_any_change_preserves_comments(write_file, style, kind, seed):
    spec = yaml.safe_load(BANK_PATH.read_text("utf-8")) if kind == "bank" else generate_mixed_mission(seed)
    if kind == "hexes" and style != "blocks":  # A comment would corrupt the grid's text.
        spec = generate_mixed_hex_mission(seed)
    spec_path = write_file(SPEC_FORMATTERS[style](spec))
    original_bytes = spec_path.read_bytes()
    game = boardgen.load(spec_path)
    nodes = list(game.nodes)
    changes = list_easier_changes(game.mission, nodes[3:6], lay_out_map(game), "arrows")
    changes += list_harder_changes(game.mission, nodes[:6])
    rng = Random(seed)
    for section in sorted({change.section for change in changes}):
        candidate = Candidate(game)
        for change in rng.choices([option for option in changes if option.section == section], k=3):
            if candidate.can_add(change):
                candidate = candidate.with_changes(change)
        edited_bytes = rewrite_spec(
            original_bytes, game, candidate.game, lambda content: boardgen.load(write_file(content, "new.yaml"))
        )
        assert boardgen.load(write_file(edited_bytes, "new.yaml")).rules == candidate.game.rules
        assert extract_comments(edited_bytes.decode()) == extract_comments(original_bytes.decode())
        assert edited_bytes != original_bytes


def test_comment_moves_with_node_when_patrol_is_reordered(write_file):
    patrol_yaml = "    - R  # ring\n    # the far side\n    - T\n    - P  # porch\n    - Q\n"
    spec_path = write_file(UNGUARDED_GOAL_SPEC.replace(" {red: [R, T, P, Q]}\n", f"\n  red:\n{patrol_yaml}"))
    game = boardgen.load(spec_path)
    reordered_mission = replace_patrol(game.mission, "red", replace(game.colors["red"], nodes=("P", "T", "R", "Q")))
    reordered_game = replace(game, mission=reordered_mission)
    edited_bytes = rewrite_spec(
        spec_path.read_bytes(), game, reordered_game, lambda content: boardgen.load(write_file(content, "new.yaml"))
    )
    assert edited_bytes.decode().endswith(
        "red:\n    - P  # porch\n    # the far side\n    - T\n    - R  # ring\n    - Q\n"
    )


@pytest.mark.slow
def test_advice_keeps_other_setups_valid(write_file, run_playtest, run_apply_command):
    spec_path = write_file(UNGUARDED_GOAL_SPEC + "mission: {setups: {easy: {guards: {red: [T]}, lives: 3}}}\n")
    assert run_playtest(spec_path)["advice"]
    assert run_apply_command(spec_path).exit_code == 0
