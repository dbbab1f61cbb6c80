"""Test the `new`, `build`, `check` and `route` commands, and their exit codes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from boardgen.design.starter_specs import find_examples
from tests.support.map_generators import generate_map_spec
from tests.support.project_files import MUSEUM_PATH, SQUARE_SPEC

KIT_FILE_NAMES = {
    "print-and-play.pdf",
    "board.pdf",
    "board.svg",
    "cards.pdf",
    *(f"{stem}-{paper}.pdf" for stem in ("print-and-play", "cards") for paper in ("a4", "letter")),
    "board.json",
    "cards.json",
}


@pytest.fixture
def run_cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


def read_directory(directory):
    return {file_path.name: file_path.read_bytes() for file_path in directory.iterdir()}


@pytest.mark.slow
def test_new_then_build_writes_kit_and_summary(run_cli):
    assert run_cli("new", "night-bank").exit_code == 0
    result = run_cli("build", "night-bank.yaml")
    assert set(read_directory(Path("output/night-bank"))) == KIT_FILE_NAMES | {".boardgen-build"}
    assert boardgen.load("night-bank.yaml").title == "Night Bank"
    assert all(phrase in result.output for phrase in (*KIT_FILE_NAMES, " mm, in ", " sheets"))


@pytest.mark.parametrize("example", find_examples())
@pytest.mark.slow
def test_new_copies_an_example(run_cli, example):
    run_cli("new", "game", "--from", example)
    copy, original = boardgen.load("game.yaml"), boardgen.load(find_examples()[example])
    routes = [list(map(boardgen.route, game.missions.values() or [game])) for game in (copy, original)]
    assert routes[0] == routes[1]
    names = [[card.name for deck in game.custom.printed_decks for card in deck.cards] for game in (copy, original)]
    assert names[0] == names[1]
    assert names[0] or copy.nodes or copy.missions


def test_new_never_overwrites(run_cli, write_file):
    file_path = write_file("mine", "game.yaml")
    assert (run_cli("new", "game").exit_code, file_path.read_text()) == (1, "mine")


def test_check_warns_and_writes_nothing(run_cli, write_file, tmp_path):
    result = run_cli("check", write_file(SQUARE_SPEC | {"patrols": {"red": ["A"]}}))
    assert result.exit_code == 0
    assert "ever sees C and D" in result.output
    assert "the kit has no Patrol deck" in result.output
    assert set(read_directory(tmp_path)) == {"spec.yaml"}


def test_goal_without_return_route_gives_warning(write_file):
    nodes = {"A": {"role": "start"}, "B": {"role": "goal"}}
    spec = {"nodes": nodes, "paths": [{"from": "A", "to": "B", "one_way": True}], "patrols": {"red": ["B"]}}
    assert any(warning.startswith("the mission cannot be won: ") for warning in boardgen.check(write_file(spec)))


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"nodes": SQUARE_SPEC["nodes"] | {"A": {"role": "start"}}}, "guard 1 starts on the player's start"),
        (
            {"nodes": SQUARE_SPEC["nodes"] | {"A": {"role": "goal"}}, "patrols": {"red": ["A"]}},
            "stands on the only goal",
        ),
        ({"patrols": {"red": ["A"], "x": {"loop": ["B"], "color": "#D03A10"}}}, "nearly the same ink"),
        ({"nodes": None, "paths": [["Hall", "hall"]], "patrols": {"red": ["Hall"]}}, "are two nodes"),
    ],
)
def test_likely_design_error_gives_warning(write_file, overrides, expected_message):
    assert any(expected_message in warning for warning in boardgen.check(write_file(SQUARE_SPEC | overrides)))
    assert not any(expected_message in warning for warning in boardgen.check(write_file(SQUARE_SPEC)))


def test_route_prints_a_table_or_json(run_cli):
    assert run_cli("route", MUSEUM_PATH).output.splitlines()[1].split() == [
        "A",
        ">",
        "F",
        "B",
        "(8)*",
        "B",
        "(3)*",
        "F",
        "(8)",
    ]
    routes = json.loads(run_cli("route", MUSEUM_PATH, "--json").output)["routes"]
    assert routes["R"]["purple"] == {"to": "E", "distance": 3, "white": True, "back": None}


@pytest.mark.parametrize("command", ["build", "check", "route"])
def test_invalid_or_missing_spec_exits_1(run_cli, write_file, command):
    write_file("paths: 3", "bad.yaml")
    for file_name in ("bad.yaml", "absent.yaml"):
        result = run_cli(command, file_name)
        assert (result.exit_code, result.stderr.split(":")[:2]) == (1, [file_name, "1"])


@pytest.mark.parametrize("option", ["--paper", "--card", "--duplex", "--nonsense"])
def test_invalid_option_exits_2(run_cli, option):
    assert run_cli("build", MUSEUM_PATH, option, "huge").exit_code == 2


@pytest.mark.slow
def test_build_is_reproducible_across_processes(write_file, tmp_path):
    spec_path = write_file(generate_map_spec("building", 160, positioned_fraction=0))
    for seed in "12":
        command = [sys.executable, "-m", "boardgen", "build", spec_path, "-o", tmp_path / seed]
        subprocess.run(
            command,
            env=os.environ | {"PYTHONHASHSEED": seed, "OPENBLAS_NUM_THREADS": seed},
            check=True,
            capture_output=True,
        )
    assert read_directory(tmp_path / "1") == read_directory(tmp_path / "2")
