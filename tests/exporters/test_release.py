"""Tests that a release rejects an unwinnable mission and never overwrites another version."""

import zipfile

import pytest
from click.testing import CliRunner

import boardgen
from boardgen.cli import main
from tests.support.input_files import INPUT_DIRECTORY

UNWINNABLE_SPEC = (INPUT_DIRECTORY / "specs/unwinnable.yaml").read_text("utf-8")
WINNABLE_SPEC = UNWINNABLE_SPEC.replace("rounds: 5", "rounds: 30")
HARD_SETUP_SPEC = """\
nodes: {A: {role: start}, B: , C: {role: goal}, D: , E: , F: }
paths: [[A, B, 3], [B, C, 3], [C, D, 3], [D, E, 3], [E, F, 3]]
patrols: {red: {beat: [F, E, D, C]}}
mission: {rounds: 2, setups: {hard: {guards: {red: [[D, C]]}}}}
"""
pytestmark = pytest.mark.slow


def read_readme(file_path):
    with zipfile.ZipFile(file_path) as archive:
        return archive.read("README.txt").decode()


def list_zip_names(result):
    return sorted(file_path.name for file_path in result.folder.glob("*.zip"))


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        (UNWINNABLE_SPEC, "the mission cannot be won: "),
        (WINNABLE_SPEC.replace("[[G], [], [], [], []]", "[[G]]"), "the mission cannot be won unseen: "),
        (HARD_SETUP_SPEC, "in the hard set-up, "),
    ],
    ids=["no way", "always seen", "set-up"],
)
def test_release_without_unseen_win_is_rejected_with_reason(write_file, tmp_path, spec, reason):
    file_path = write_file(spec)
    (warning,) = [warning for warning in boardgen.check(file_path) if reason in warning]
    result = CliRunner().invoke(main, ["build", str(file_path), "--release", "-o", str(tmp_path / "out")])
    assert result.exit_code == 1
    assert f"spec.yaml:1:1: cannot make a release: {warning}" in result.stderr
    assert not (tmp_path / "out").exists()


def test_campaign_release_error_points_to_unwinnable_mission(build_kit, write_file):
    write_file(WINNABLE_SPEC, "one.yaml")
    write_file(UNWINNABLE_SPEC, "two.yaml")
    with pytest.raises(boardgen.SpecError) as error_info:
        build_kit({"missions": ["one.yaml", "two.yaml"]}, release=True)
    (problem,) = error_info.value.problems
    assert problem.file.endswith("two.yaml")


def test_unwinnable_mission_builds_without_release_option(build_kit):
    assert build_kit(UNWINNABLE_SPEC).files[0].is_file()


def test_release_keeps_zips_of_earlier_versions(build_kit):
    for version in ("1.0", "1.1", "1.1", "../2 b", "3"):
        result = build_kit({"version": version, "decks": {"items": ["Rope"]}}, release=True)
    build_kit({"version": "4", "decks": {"items": ["Rope"]}})
    assert list_zip_names(result) == ["spec-1.0.zip", "spec-1.1.zip", "spec-2-b.zip", "spec.zip"]
    assert "Version: 1.0" in read_readme(result.folder / "spec-1.0.zip")
    assert "Version: 3" in read_readme(result.folder / "spec.zip")
    assert any("kept as spec-2-b.zip" in warning for warning in result.warnings)


def test_releasing_version_twice_keeps_both_zips(build_kit):
    for version, card in (("1", "Rope"), ("2", "Rope"), ("1", "Lamp"), ("2", "Lamp")):
        result = build_kit({"version": version, "decks": {"items": [card]}}, release=True)
    assert list_zip_names(result) == ["spec-1-kept.zip", "spec-1.zip", "spec-2.zip", "spec.zip"]


def test_release_keeps_zip_without_version_comment(build_kit):
    result = build_kit({"version": "1", "decks": {"items": ["Rope"]}}, release=True)
    with zipfile.ZipFile(result.folder / "spec.zip", "a") as archive:
        archive.comment = b""
    build_kit({"version": "2", "decks": {"items": ["Rope"]}}, release=True)
    assert "Version: 1" in read_readme(result.folder / "spec-earlier.zip")
