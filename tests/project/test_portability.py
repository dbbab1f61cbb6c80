"""Tests for portability across operating systems, console encodings and shells."""

import os
import re
import subprocess
import sys
import unicodedata

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from tests.support.project_files import ROOT

SPEC = """
title: Łódź ☂
nodes: {Łą: {role: start}, Ж: , Ω: , Ü: {role: goal}}
paths: [[Łą, Ж, 1], [Ж, Ω, 1], [Ω, Ü, 9]]
patrols: auto
"""


def run_python(*arguments, cwd=None, **env):
    command = [sys.executable, "-X", "warn_default_encoding", "-W", "always::EncodingWarning", *arguments]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True)


@pytest.mark.parametrize(
    ("command_line", "expected_exit_code"),
    [
        ("new Ж", 0),
        ("check Łódź.yaml", 0),
        ("route Łódź.yaml", 0),
        ("build Łódź.yaml", 0),
        ("playtest Łódź.yaml --games 2", 0),
        ("export Łódź.yaml --to shop", 0),
        ("import Ж.dot", 0),
        ("schema", 0),
        ("check Ω.yaml", 1),
    ],
)
@pytest.mark.slow
def test_commands_run_with_windows_console_encoding(write_file, tmp_path, command_line, expected_exit_code):
    write_file(SPEC, "Łódź.yaml")
    write_file("graph { Ж -- Ω; Ł }", "Ж.dot")
    result = run_python("-m", "boardgen", *command_line.split(), cwd=tmp_path, PYTHONIOENCODING="cp437")
    assert (result.returncode, b"Traceback" in result.stderr) == (expected_exit_code, False)
    assert result.stdout + result.stderr
    assert not re.search(rb"boardgen[/\\][\w/\\]+\.py:\d+: EncodingWarning", result.stderr)


@pytest.mark.parametrize("console_encoding", ["cp437", "cp1252", "utf-16"])
@pytest.mark.slow
def test_template_is_written_as_utf_8_for_any_console_encoding(console_encoding):
    files = [
        file_path for file_path in (ROOT / "boardgen/templates").glob("*.yaml") if not file_path.read_bytes().isascii()
    ]
    result = run_python("-m", "boardgen", "template", files[0].stem, PYTHONIOENCODING=console_encoding)
    assert result.stdout == files[0].read_bytes()


def test_package_uses_no_posix_only_api():
    posix_only_pattern = (
        r"import (fcntl|pwd|grp|resource|termios)|os\.(fork|gete?uid|chown|wait|uname)|SIG(KILL|HUP|PIPE)"
    )
    assert [
        file_path
        for file_path in (ROOT / "boardgen").rglob("*.py")
        for line in file_path.read_text("utf-8").splitlines()
        if re.search(posix_only_pattern, line) and 'sys.platform == "win32"' not in line
    ] == []


@pytest.mark.parametrize(
    ("partial_command", "expected_completion"),
    [("pl", b"playtest"), ("new game --from mu", b"museum"), ("build x --dup", b"--duplex")],
)
def test_shell_completion_offers_expected_word(partial_command, expected_completion):
    environment = {
        "_BOARDGEN_COMPLETE": "bash_complete",
        "COMP_WORDS": f"boardgen {partial_command}",
        "COMP_CWORD": str(len(partial_command.split())),
    }
    result = CliRunner().invoke(main, env=environment, prog_name="boardgen")
    assert result.stdout_bytes.split() == [b"plain," + expected_completion]


@pytest.mark.parametrize(
    ("command_line", "unused_modules"),
    [
        ("--help", "boardgen.api yaml PIL reportlab"),
        (
            "build spec.yaml",
            "networkx numpy shapely svgwrite pypdfium2 bottle fontTools resvg chardet bidi newmm_tokenizer",
        ),
    ],
)
@pytest.mark.slow
def test_command_imports_only_required_modules(write_file, tmp_path, command_line, unused_modules):
    write_file("decks: {items: [Rope 🔑]}")
    exit_hook = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    result = run_python(
        "-c", f"{exit_hook}; from boardgen.cli import main; main()", *command_line.split(), cwd=tmp_path
    )
    imported_modules = set(result.stderr.decode().split())
    assert (result.returncode, imported_modules & {"click", *unused_modules.split()}) == (0, {"click"})


@pytest.mark.parametrize(("spec_form", "file_form"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_accented_file_name_is_found_in_either_normalization_form(write_file, spec_form, file_form):
    write_file("name\nRope", unicodedata.normalize(file_form, "épées.csv"))
    spec_path = write_file(unicodedata.normalize(spec_form, "decks: {items: épées.csv}"))
    assert boardgen.load(spec_path).custom.decks[0].cards[0].name == "Rope"
