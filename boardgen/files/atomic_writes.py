"""Writes sets of files atomically, and backs up any of the user's files that they would overwrite."""

import contextlib
import errno
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from filelock import FileLock, Timeout

from boardgen.diagnostics.errors import format_other_occurrences

_STAGING_PREFIX = ".boardgen-staging-"
_LOCK_TIMEOUT = 120  # seconds


@contextlib.contextmanager
def _acquire_write_lock() -> Iterator[None]:
    """Hold the per-user lock, which is released even if the process is killed. Raises OSError if locking fails."""
    # sudo may keep the home directory, and the user could not open a lock file that root has left.
    user = os.path.expanduser("~") if sys.platform == "win32" else str(os.geteuid())
    user_hash = _compute_digest(os.fsencode(user))[:12]
    lock_path = Path(f"boardgen-{user_hash}.lock")
    try:
        lock_path = tempfile.gettempdir() / lock_path
        lock = FileLock(lock_path, _LOCK_TIMEOUT).acquire()
    except OSError as error:
        cause = f"{error.strerror or error}; set TMPDIR to another directory"
        if isinstance(error, Timeout):
            cause = f"another boardgen process has held it for {_LOCK_TIMEOUT} seconds"
        raise OSError(errno.ENOLCK, f"locking it failed, so nothing was written: {cause}", str(lock_path)) from error
    with lock:
        yield


def write_file(path: Path, data: bytes, signature: bytes = b"") -> list[str]:
    """Write `data` to `path` and return warnings. An existing file without `signature` is backed up."""
    with _acquire_write_lock():
        backup_paths = {}
        if path.is_file() and signature not in path.read_bytes():
            backup_paths[path.name] = _find_backup_path(path)
        _commit_files(path.parent, {path.name: data}, backup_paths)
    return _format_backup_warnings(path.parent, backup_paths)


def create_files(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`. Raises FileExistsError if one of them, or its subdirectory, already exists."""
    with _acquire_write_lock():
        for top_level_path in (directory / Path(name).parts[0] for name in files):
            if os.path.lexists(top_level_path):
                raise FileExistsError(errno.EEXIST, "it is already there", str(top_level_path))
        _commit_files(directory, files, {})


def replace_output_files(
    directory: Path, files: Mapping[str, bytes], manifest_name: str, archive_names: Mapping[str, str] | None = None
) -> list[str]:
    """Replace the previous run's files, which the manifest lists, with `files`, and return warnings.

    A conflicting file that boardgen did not write, or that was modified since, is backed up. Files
    from the previous run that are not in `files` are removed, except release archives. A file that is
    a key of `archive_names` is renamed to its value instead of being replaced.
    """
    with _acquire_write_lock():
        for stale_directory in directory.glob(f"{_STAGING_PREFIX}*"):
            shutil.rmtree(stale_directory, ignore_errors=True)
        unmodified_digests = _find_unmodified_files(directory, manifest_name)
        digest_by_name = {name: digest for name, digest in unmodified_digests.items() if name.endswith(".zip")}
        digest_by_name |= {name: _compute_digest(data) for name, data in files.items()}
        conflicting_names = (name for name in files if name not in unmodified_digests and (directory / name).is_file())
        backup_paths = {
            name: _find_backup_path(directory / name)
            for name in conflicting_names
            if not _has_digest(directory / name, digest_by_name[name])
        }
        archive_paths = {name: directory / new_name for name, new_name in (archive_names or {}).items()}
        archive_paths = {
            name: _find_backup_path(path) if os.path.lexists(path) else path for name, path in archive_paths.items()
        }
        backup_paths = {name: path for name, path in backup_paths.items() if name not in archive_paths}
        manifest_text = "".join(f"{digest} {name}\n" for name, digest in digest_by_name.items())
        _commit_files(directory, {**files, manifest_name: manifest_text.encode()}, backup_paths | archive_paths)
        # On a case-insensitive file system, an old name may refer to one of the new files.
        current_names = set(map(str.casefold, digest_by_name))
        stale_names = [name for name in unmodified_digests if name.casefold() not in current_names]
        warnings = _remove_stale_files(directory, stale_names)
    warnings += [f"the earlier {directory / name} is kept as {path.name}" for name, path in archive_paths.items()]
    return warnings + _format_backup_warnings(directory, backup_paths)


def _remove_stale_files(directory: Path, names: list[str]) -> list[str]:
    """Remove `names` and the subdirectories that they leave empty. Return a warning for each file that remains."""
    warnings = []
    for name in names:
        try:
            (directory / name).unlink(missing_ok=True)
        except OSError as error:
            warnings.append(f"{directory / name} is out of date, but cannot be removed: {error.strerror}")
        with contextlib.suppress(OSError):  # the subdirectory is not empty
            for parent in Path(name).parents[:-1]:
                (directory / parent).rmdir()
    return warnings


def _format_backup_warnings(directory: Path, backup_paths: Mapping[str, Path]) -> list[str]:
    if not backup_paths:
        return []
    (name, path), *other_backups = backup_paths.items()
    other_descriptions = [f"{other_name} as {backup_path.name}" for other_name, backup_path in other_backups]
    return [
        (
            f"{directory / name} was not as boardgen left it, "
            f"so it is kept as {path.name}{format_other_occurrences(other_descriptions)}"
        )
    ]


def _compute_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _has_digest(path: Path, digest: str) -> bool:
    try:
        return path.is_file() and _compute_digest(path.read_bytes()) == digest
    except OSError:
        return False


def _find_unmodified_files(directory: Path, manifest_name: str) -> dict[str, str]:
    """Return the digest of each file in the manifest that is inside `directory` and unmodified."""
    digest_by_name = {}
    manifest_text = (
        (directory / manifest_name).read_text("utf-8", "replace") if (directory / manifest_name).is_file() else ""
    )
    for digest, _, name in (line.partition(" ") for line in manifest_text.splitlines()):
        with contextlib.suppress(OSError, ValueError):  # a damaged manifest may hold an invalid name
            if directory.resolve() in (directory / name).resolve().parents and _has_digest(directory / name, digest):
                digest_by_name[name] = digest
    return digest_by_name


def _find_backup_path(path: Path) -> Path:
    backup_path = path.with_stem(f"{path.stem}-kept")
    number = 1
    while os.path.lexists(backup_path):
        number += 1
        backup_path = path.with_stem(f"{path.stem}-kept-{number}")
    return backup_path


def _commit_files(directory: Path, files: Mapping[str, bytes], backup_paths: Mapping[str, Path]) -> None:
    """Write `files` to a staging directory, then rename them into `directory`. Roll back on failure."""
    if directory.is_file():
        raise NotADirectoryError(errno.ENOTDIR, "it is a file, and the kit needs a folder", str(directory))
    directory.mkdir(parents=True, exist_ok=True)
    for name in files:
        if (directory / name).is_dir():
            raise IsADirectoryError(errno.EISDIR, "a folder has that name", str(directory / name))
    with _make_staging_directory(directory) as staging_directory:
        staged_paths = {directory / name: staging_directory / str(index) for index, name in enumerate(files)}
        for (path, staged_path), data in zip(staged_paths.items(), files.values()):
            staged_path.write_bytes(data)
            if path.exists():
                shutil.copy2(path, staged_path.with_suffix(".old"))
        try:
            for name, backup_path in backup_paths.items():
                (directory / name).rename(backup_path)
            for path, staged_path in staged_paths.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                staged_path.replace(path)
        except BaseException:
            for path, staged_path in staged_paths.items():
                if not staged_path.exists() and staged_path.with_suffix(".old").exists():
                    staged_path.with_suffix(".old").replace(path)
                elif not staged_path.exists():
                    path.unlink()
            for name, backup_path in backup_paths.items():
                with contextlib.suppress(FileNotFoundError):
                    backup_path.replace(directory / name)
            raise


@contextlib.contextmanager
def _make_staging_directory(directory: Path) -> Iterator[Path]:
    """Yield a temporary subdirectory of `directory`, and keep its name out of any OSError."""
    try:
        # On Windows, files from a tempfile directory would keep its private permissions.
        staging_directory = directory / f"{_STAGING_PREFIX}{os.urandom(6).hex()}"
        staging_directory.mkdir()
        try:
            yield staging_directory
        finally:
            shutil.rmtree(staging_directory, ignore_errors=True)
    except OSError as error:
        reported_paths = (
            str(name) for name in (error.filename2, error.filename) if name and _STAGING_PREFIX not in str(name)
        )
        raise OSError(error.errno, error.strerror, next(reported_paths, str(directory))) from None


def replace_file(path: Path, expected_data: bytes, new_data: bytes) -> bool:
    """Atomically replace `path` if it holds `expected_data`, and return whether it did.

    The file's permissions and any symbolic link to it are preserved.
    """
    path = path.resolve()
    if not path.is_file():
        return False
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    with _acquire_write_lock(), _make_staging_directory(path.parent) as staging_directory:
        staged_path = staging_directory / "new"
        with staged_path.open("wb") as stream:
            stream.write(new_data)
            stream.flush()
            os.fsync(stream.fileno())
        shutil.copymode(path, staged_path)
        is_unchanged = path.read_bytes() == expected_data
        if is_unchanged:
            staged_path.replace(path)
    return is_unchanged
