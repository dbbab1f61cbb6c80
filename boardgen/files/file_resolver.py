"""Resolves the file names in a spec, and restricts them to the allowed directories."""

import contextlib
import difflib
import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from boardgen.diagnostics import limits


@dataclass(frozen=True)
class FileResolver:
    """Resolves names within `base_directory` and `allowed_directories` only, as a spec may be untrusted."""

    base_directory: Path
    allowed_directories: tuple[Path, ...] = ()
    requested_paths: set[Path] = field(default_factory=set)  # for file watchers; may not exist

    def resolve(self, name: str, *search_directories: Path) -> Path:
        """Return the path of `name` in `search_directories` or else `base_directory`.

        Raises ValueError if the file is missing, too large, or outside the allowed directories.
        """
        roots = [root.resolve() for root in (self.base_directory, *self.allowed_directories)]
        if re.match(r"[\\/]{2}", name):  # on Windows, resolving a UNC path contacts the remote host
            raise ValueError(f"'{name}' is a network path; copy the file in beside the spec")
        try:
            candidates = [
                (base / name.replace("\\", "/")).resolve() for base in (*search_directories, self.base_directory)
            ]
        except OSError:
            raise ValueError(f"cannot follow the name '{name}'") from None
        allowed_paths = [path for path in candidates if any(map(path.is_relative_to, roots))]
        if not allowed_paths:
            raise ValueError(
                f"'{name}' is outside the spec's folder; copy it in beside the spec, or give its folder to --allow"
            )
        # macOS stores file names in NFD, while a spec usually has NFC.
        allowed_paths += [
            Path(unicodedata.normalize(form, str(path))) for path in allowed_paths for form in ("NFC", "NFD")
        ]
        allowed_paths = [path for path in allowed_paths if any(map(path.resolve().is_relative_to, roots))]
        self.requested_paths.update(allowed_paths)
        path = next((path for path in allowed_paths if os.path.isfile(path)), None)
        if path is None:
            raise ValueError(f"no file '{name}' beside the spec{_suggest_similar_file(allowed_paths)}")
        if path.stat().st_size > limits.FILE_BYTES:
            raise ValueError(f"'{name}' is over the limit of 100 MB")
        return path


def _suggest_similar_file(candidates: list[Path]) -> str:
    for path in (path for path in candidates if not path.is_dir()):  # a directory's siblings may be private
        with contextlib.suppress(OSError):
            names = {sibling.name.casefold(): sibling.name for sibling in path.parent.iterdir()}
            matches = [name for name in names if Path(name).stem == path.name.casefold()]
            matches = matches or difflib.get_close_matches(path.name.casefold(), names, 1, 0.8)
            if matches:
                return f"; did you mean '{names[matches[0]]}'?"
    return ""
