"""Tests for the worker process that simulates the careless player in a long command-line playtest."""

import multiprocessing.connection
import os
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.api import write_playtest
from boardgen.cli import main
from boardgen.report import analysis
from boardgen.simulation import background_process
from boardgen.simulation.background_process import run_in_background
from tests.support.project_files import MUSEUM_PATH, ROOT

START_METHODS = sorted({background_process.START_METHOD, "spawn"})
TINY_SPEC_PATH = MUSEUM_PATH.with_stem("tiny")


@pytest.fixture(params=START_METHODS)
def start_method(request, monkeypatch):
    monkeypatch.setattr(background_process, "START_METHOD", request.param)


@pytest.fixture
def main_process_players(monkeypatch):
    """Record the players simulated in this process, and make even a short playtest run in parallel."""
    names = set()
    original_play_series = analysis.play_series

    def record_player(level, player, *arguments):
        names.add(player.name)
        return original_play_series(level, player, *arguments)

    monkeypatch.setattr(analysis, "play_series", record_player)
    monkeypatch.setattr(analysis, "has_multiple_cores", lambda: True)
    monkeypatch.setattr(analysis, "_MIN_PARALLEL_ROUNDS", 100)
    return names


def test_job_runs_in_another_process(start_method):
    with run_in_background(os.getpid) as wait_for_result:
        assert wait_for_result() != os.getpid()


@pytest.mark.parametrize(
    ("job", "error_type"),
    [(partial(os._exit, 1), BrokenProcessPool), (partial(int, "one"), ValueError)],
    ids=["dies", "raises"],
)
def test_failed_job_raises_in_caller_and_prints_nothing(start_method, job, error_type, capfd):
    with pytest.raises(error_type), run_in_background(job) as wait_for_result:
        wait_for_result()
    assert capfd.readouterr() == ("", "")


def test_keyboard_interrupt_kills_worker(start_method):
    other_children = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), run_in_background(partial(time.sleep, 600)):
        (process,) = set(multiprocessing.active_children()) - other_children
        raise KeyboardInterrupt
    assert multiprocessing.connection.wait([process.sentinel], timeout=60)


def test_worker_exits_when_parent_is_killed():
    script = (
        "import os; from boardgen.simulation.background_process import run_in_background\n"
        "with run_in_background(os.getpid) as wait: print(wait(), flush=True); os._exit(0)"
    )
    # The worker inherits stdout, so `subprocess.run` returns only after the worker has also exited.
    process = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=60)
    assert int(process.stdout) > 0


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_parallel_playtest_matches_serial_files_and_progress(main_process_players, language, monkeypatch, tmp_path):
    game = boardgen.load(TINY_SPEC_PATH, language=language)

    def run_playtest(allow_parallel):
        main_process_players.clear()
        progress_calls = []
        result = write_playtest(
            game, tmp_path, 30, 2, lambda *arguments: progress_calls.append(arguments), None, allow_parallel
        )
        return progress_calls, [file_path.read_bytes() for file_path in result.files]

    serial_output = run_playtest(False)
    for method in START_METHODS:
        monkeypatch.setattr(background_process, "START_METHOD", method)
        assert run_playtest(True) == serial_output
        assert main_process_players == {"careful"}


@pytest.mark.slow
def test_only_long_cli_playtest_runs_in_parallel(main_process_players, monkeypatch, tmp_path):
    def is_parallelized(game_count):
        main_process_players.clear()
        command = ["playtest", str(TINY_SPEC_PATH), "-o", str(tmp_path), "--games", str(game_count)]
        assert CliRunner().invoke(main, command).exit_code == 0
        return "careless" not in main_process_players

    assert is_parallelized(30)
    boardgen.playtest(TINY_SPEC_PATH, tmp_path, games=30)
    assert "careless" in main_process_players
    assert not is_parallelized(10)
    monkeypatch.setattr(analysis, "has_multiple_cores", lambda: False)
    assert not is_parallelized(30)
