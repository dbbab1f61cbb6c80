"""Tests that a failure to lock, or to remove a stale file, is reported."""

import errno
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock

from boardgen.cli import main
from boardgen.files import atomic_writes

WRITERS = {
    "write_file": lambda directory: atomic_writes.write_file(directory / "old.txt", b"new"),
    "create_files": lambda directory: atomic_writes.create_files(directory, {"new.txt": b"new"}),
    "replace_file": lambda directory: atomic_writes.replace_file(directory / "old.txt", b"old", b"new"),
    "replace_output_files": lambda directory: atomic_writes.replace_output_files(directory, {"a": b""}, ".manifest"),
}


@pytest.fixture
def lock_path(tmp_path, monkeypatch):
    """Write out/old.txt under a lock that no other test shares, and return the lock's path."""
    lock_paths = []

    def make_lock(path, timeout):
        lock_paths.append(path)
        return FileLock(path, timeout)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(atomic_writes, "FileLock", make_lock)
    monkeypatch.setattr(atomic_writes, "_LOCK_TIMEOUT", 0)
    atomic_writes.write_file(tmp_path / "out/old.txt", b"old")
    return lock_paths[0]


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_lock_timeout_raises_and_writes_nothing(write, lock_path, tmp_path):
    with FileLock(lock_path), pytest.raises(OSError, match="another boardgen process has held it") as error_info:
        write(tmp_path / "out")
    assert error_info.value.filename == str(lock_path)
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == {"old.txt": b"old"}


def test_build_reports_lock_file_that_cannot_be_opened(lock_path, write_file, tmp_path):
    lock_path.unlink(missing_ok=True)
    lock_path.mkdir()
    spec_path = write_file("decks: {items: [Bell]}")
    result = CliRunner().invoke(main, ["build", str(spec_path), "-o", str(tmp_path / "kit")])
    assert result.exit_code == 1
    assert f"{lock_path}: locking it failed, so nothing was written: " in result.output
    assert "set TMPDIR" in result.output
    assert not (tmp_path / "kit").exists()


def test_missing_temporary_directory_raises_with_cause(tmp_path, monkeypatch):
    def raise_not_found():
        raise FileNotFoundError(errno.ENOENT, "No usable temporary directory")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No usable temporary.*boardgen-\w+\.lock"):
        patch.setattr(tempfile, "gettempdir", raise_not_found)
        atomic_writes.write_file(tmp_path / "new.txt", b"new")
    assert list(tmp_path.iterdir()) == []


def test_stale_file_that_cannot_be_removed_is_warning(tmp_path, monkeypatch):
    original_unlink = Path.unlink

    def unlink_unless_stale(path, missing_ok=False):
        if path.name == "stale.pdf":
            raise PermissionError(errno.EACCES, "it is open")
        original_unlink(path, missing_ok)

    atomic_writes.replace_output_files(tmp_path, {"stale.pdf": b"old"}, ".manifest")
    monkeypatch.setattr(Path, "unlink", unlink_unless_stale)
    warnings = atomic_writes.replace_output_files(tmp_path, {"new.pdf": b"new"}, ".manifest")
    assert warnings == [f"{tmp_path / 'stale.pdf'} is out of date, but cannot be removed: it is open"]
