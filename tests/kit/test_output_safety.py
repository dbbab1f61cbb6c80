"""Tests that a failed or interrupted build preserves the previous kit and the user's own files."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from tests.support.project_files import MUSEUM_PATH

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, users or limits that Windows lacks")
# A script that runs the CLI, and signals itself just before it opens or renames the nth staged file.
SELF_SIGNALING_SCRIPT = """
import os, sys
from signal import SIGINT, default_int_handler, signal as handle
handle(SIGINT, default_int_handler)  # a job in the background starts with it ignored
from boardgen.cli import main
signal, event, nth = int(sys.argv[1]), sys.argv[2], [int(sys.argv[3])]
def hook(name, args):
    if name == event and ".boardgen-staging" in str(args[0]):
        nth[0] -= 1
        if not nth[0]:
            os.kill(os.getpid(), signal)
sys.addaudithook(hook)
main(sys.argv[4:])
"""


def read_directory(directory):
    return {file_path.name: file_path.is_file() and file_path.read_bytes() for file_path in directory.iterdir()}


@pytest.fixture(scope="module")
def previous_kit_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("previous")
    (directory / "spec.yaml").write_text("decks: {items: [Rope]}")
    return boardgen.build(directory / "spec.yaml", directory / "out").folder


@pytest.fixture
def previous_files(previous_kit_directory, tmp_path):
    shutil.copytree(previous_kit_directory, tmp_path / "out")
    (tmp_path / "out/notes.txt").write_text("mine")
    return read_directory(tmp_path / "out")


@pytest.fixture
def rebuild_arguments(previous_files, write_file, tmp_path):
    return ["build", str(write_file("decks: {items: [Lamp, Key]}")), "-o", str(tmp_path / "out")]


def run_with_signal(signal_number, event, occurrence, arguments):
    return subprocess.run(
        [sys.executable, "-c", SELF_SIGNALING_SCRIPT, str(int(signal_number)), event, str(occurrence), *arguments],
        capture_output=True,
        text=True,
    )


@posix_only
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize(("event", "occurrence"), [("open", 2), ("os.rename", 1), ("os.rename", 3)])
@pytest.mark.slow
def test_interrupt_preserves_previous_kit(previous_files, rebuild_arguments, tmp_path, signal_name, event, occurrence):
    result = run_with_signal(signal.Signals[signal_name], event, occurrence, rebuild_arguments)
    assert (result.returncode, result.stderr.strip()) == (1, "Aborted!")
    assert read_directory(tmp_path / "out") == previous_files


@posix_only
@pytest.mark.parametrize(
    ("event", "occurrence", "expected_replaced_count"), [("open", 2, 0), ("os.rename", 1, 0), ("os.rename", 3, 2)]
)
@pytest.mark.slow
def test_sigkill_leaves_complete_files_and_next_build_cleans_up(
    previous_files, rebuild_arguments, tmp_path, event, occurrence, expected_replaced_count
):
    assert run_with_signal(signal.SIGKILL, event, occurrence, rebuild_arguments).returncode == -signal.SIGKILL
    files_after_kill = read_directory(tmp_path / "out")
    assert CliRunner().invoke(main, rebuild_arguments).exit_code == 0
    rebuilt_files = read_directory(tmp_path / "out")
    assert rebuilt_files.keys() == previous_files.keys()
    assert all(files_after_kill[name] in (previous_files[name], rebuilt_files[name]) for name in previous_files)
    assert sum(files_after_kill[name] != previous_files[name] for name in previous_files) == expected_replaced_count


@posix_only
@pytest.mark.slow
def test_full_disk_preserves_previous_kit(previous_files, rebuild_arguments, tmp_path):
    import resource

    result = subprocess.run(
        [sys.executable, "-m", "boardgen", *rebuild_arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (1, f"Error: cannot write {tmp_path / 'out'}: File too large\n")
    assert read_directory(tmp_path / "out") == previous_files


@posix_only
@pytest.mark.parametrize("max_file_bytes", [0, 300, 9000])
@pytest.mark.parametrize("example", ["tiny", "drowned-bell"])
@pytest.mark.slow
def test_new_command_on_full_disk_leaves_no_partial_file(tmp_path, example, max_file_bytes):
    import resource

    result = subprocess.run(
        [sys.executable, "-m", "boardgen", "new", str(tmp_path / "game"), "--from", example],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (max_file_bytes, max_file_bytes)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    # With no space at all, even the temporary directory for the lock is unusable.
    expected_message = f"cannot write {tmp_path}: File too large" if max_file_bytes else "locking it failed"
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ") and expected_message in result.stderr
    assert read_directory(tmp_path) == {}


@posix_only
def test_read_only_output_directory_fails_without_changes(previous_files, rebuild_arguments, tmp_path):
    with tempfile.TemporaryDirectory() as directory:
        output_directory = Path(shutil.copytree(tmp_path / "out", directory, dirs_exist_ok=True))
        spec, user_id = shutil.copy(rebuild_arguments[1], output_directory), os.geteuid()
        before = read_directory(output_directory)
        output_directory.chmod(0o555)
        os.seteuid(user_id or 65534)  # nothing is read-only to root
        try:
            result = CliRunner().invoke(main, ["build", spec, "-o", directory])
        finally:
            os.seteuid(user_id)
        assert (result.exit_code, read_directory(output_directory)) == (1, before)
        assert result.stderr.startswith(f"Error: cannot write {directory}: Permission denied")


def test_pdf_locked_on_windows_fails_and_preserves_previous_kit(
    previous_files, rebuild_arguments, tmp_path, monkeypatch
):
    def replace_unless_locked(source, target, original_replace=os.replace):
        if Path(target).name == "cards.pdf":
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        original_replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_locked)
    result = CliRunner().invoke(main, rebuild_arguments)
    assert (result.exit_code, read_directory(tmp_path / "out")) == (1, previous_files)
    assert "cards.pdf: Access is denied; close it if it is open" in result.stderr


@posix_only
def test_open_pdf_handle_keeps_old_content_on_posix(previous_files, rebuild_arguments, tmp_path):
    with (tmp_path / "out/cards.pdf").open("rb") as open_file:
        assert CliRunner().invoke(main, rebuild_arguments).exit_code == 0
        assert open_file.read() == previous_files["cards.pdf"] != (tmp_path / "out/cards.pdf").read_bytes()


@posix_only
@pytest.mark.slow
def test_concurrent_build_waits_for_first_to_replace_files(previous_files, rebuild_arguments, write_file, tmp_path):
    other_spec = write_file("decks: {items: [Bell]}", "other.yaml")
    expected_files = read_directory(boardgen.build(other_spec, tmp_path / "alone").folder) | {"notes.txt": b"mine"}
    with subprocess.Popen(
        [sys.executable, "-c", SELF_SIGNALING_SCRIPT, str(int(signal.SIGSTOP)), "os.rename", "2", *rebuild_arguments]
    ) as first_process:
        os.waitpid(first_process.pid, os.WUNTRACED)
        with subprocess.Popen(
            [sys.executable, "-m", "boardgen", "build", other_spec, *rebuild_arguments[2:]]
        ) as second_process:
            try:
                with pytest.raises(subprocess.TimeoutExpired):
                    second_process.wait(3)
            finally:
                first_process.send_signal(signal.SIGCONT)
    assert (first_process.returncode, second_process.returncode, read_directory(tmp_path / "out")) == (
        0,
        0,
        expected_files,
    )


def test_user_files_with_kit_file_names_are_preserved(build_kit, tmp_path):
    (output_directory := tmp_path / "out").mkdir()
    user_files = {"cards.pdf": b"my art", "cards-kept.pdf": b"more", "tiles.pdf": b"my tiles", ".boardgen-notes": b"x"}
    for name, data in user_files.items():
        (output_directory / name).write_bytes(data)
    [warning] = build_kit("decks: {items: [Rope]}").warnings
    assert warning.endswith("cards.pdf was not as boardgen left it, so it is kept as cards-kept-2.pdf")
    user_files["cards-kept-2.pdf"] = user_files.pop("cards.pdf")
    assert build_kit("decks: {items: [Lamp]}").warnings == ()
    assert read_directory(output_directory).items() > user_files.items()


@pytest.mark.slow
def test_rebuild_removes_only_unmodified_obsolete_files(build_kit, tmp_path):
    build_kit(MUSEUM_PATH.with_stem("tiny").read_text())
    (tmp_path / "out/board.svg").write_text("my edit")
    build_kit("decks: {items: [Rope]}", release=True)
    build_kit("decks: {items: [Lamp]}")
    expected_names = {".boardgen-build", "board.svg", "cards.json", "cards.pdf", "print-and-play.pdf", "spec.zip"}
    expected_names |= {f"{stem}-{paper}.pdf" for stem in ("print-and-play", "cards") for paper in ("a4", "letter")}
    assert read_directory(tmp_path / "out").keys() == expected_names
    assert not any("kept" in warning for warning in build_kit("decks: {items: [Key]}", release=True).warnings)


def test_build_does_not_overwrite_its_spec(write_file, tmp_path):
    spec_path = write_file({"decks": {"items": ["Rope"]}}, "cards.json")
    result = CliRunner().invoke(main, ["build", str(spec_path), "-o", str(tmp_path)])
    assert (result.exit_code, list(read_directory(tmp_path))) == (1, ["cards.json"])


@pytest.mark.parametrize(
    "line", ["decks: {{items: '{}.csv'}}", "icons: {{a: '{}.png'}}", "font: '{}.ttf'", "background: '{}.png'"]
)
@pytest.mark.parametrize("reference", ["../private/secret", "absolute", "link/secret"])
def test_spec_reads_outside_its_directory_only_with_allow(write_file, tmp_path, line, reference):
    private_directory, game_directory = tmp_path / "private", tmp_path / "game"
    private_directory.mkdir()
    game_directory.mkdir()
    (game_directory / "link").symlink_to(private_directory)
    write_file("name\nRope", "private/secret.csv")
    shutil.copy(MUSEUM_PATH.parent / "drowned-bell/wound.png", private_directory / "secret.png")
    shutil.copy(
        MUSEUM_PATH.parent.parent / "boardgen/typography/fonts/DejaVuSans.ttf", private_directory / "secret.ttf"
    )
    name = private_directory / "secret" if reference == "absolute" else reference
    spec_path = str(write_file(f"{MUSEUM_PATH.read_text()}{line.format(name)}\n", "game/spec.yaml"))
    rejected_result = CliRunner().invoke(main, ["route", spec_path])
    assert (rejected_result.exit_code, "outside the spec's folder" in rejected_result.stderr) == (1, True)
    assert CliRunner().invoke(main, ["route", spec_path, "--allow", str(private_directory)]).exit_code == 0


def test_calibrate_overwrites_only_calibration_sheets(write_file, tmp_path):
    spec, sheet = str(write_file("decks: {items: [Rope]}")), str(write_file("mine", "sheet.pdf"))
    assert CliRunner().invoke(main, ["calibrate", spec, "-o", spec]).exit_code == 2
    outputs = [CliRunner().invoke(main, ["calibrate", "-o", sheet]).stdout for _ in range(2)]
    assert ["kept as sheet-kept.pdf" in output for output in outputs] == [True, False]
    assert (len(read_directory(tmp_path)), read_directory(tmp_path)["sheet-kept.pdf"]) == (5, b"mine")


def test_releases_of_two_games_coexist_in_one_directory(write_file, tmp_path):
    for name in ("one", "two"):
        boardgen.build(write_file(f"decks: {{items: [{name}]}}", f"{name}.yaml"), tmp_path / "out", release=True)
    assert read_directory(tmp_path / "out").keys() > {"one.zip", "two.zip"}
