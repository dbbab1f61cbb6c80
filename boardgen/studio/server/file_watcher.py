"""Detects file changes by polling paths, since editors often save by renaming a new file."""

from collections.abc import Iterable
from pathlib import Path

type FileSignature = tuple[int, int, int] | None


def _read_signature(path: Path) -> FileSignature:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileWatcher:
    def __init__(self) -> None:
        self._signature_by_path: dict[Path, FileSignature] = {}

    def add_paths(self, paths: Iterable[Path]) -> None:
        self._signature_by_path = {path: _read_signature(path) for path in paths} | self._signature_by_path

    def read_signatures(self) -> dict[Path, FileSignature]:
        return {path: _read_signature(path) for path in self._signature_by_path}

    def record_signatures(self, *paths: Path) -> None:
        """Record the signatures of `paths` (default: all). Call before reading, so that no save is missed."""
        self._signature_by_path = self._signature_by_path | (
            {path: _read_signature(path) for path in paths} or self.read_signatures()
        )

    @property
    def has_changes(self) -> bool:
        return self.read_signatures() != self._signature_by_path
