"""Writes generated specs to disk."""

import os
from pathlib import Path

from boardgen.design.generator.campaigns import get_missions_directory_name
from boardgen.design.generator.options import GeneratorOptions, GeneratorResult
from boardgen.files.atomic_writes import create_files, write_file


def find_existing_output(options: GeneratorOptions, spec_path: Path) -> Path | None:
    """Return an output path that already exists, or None. Call this before the slow search."""
    output_paths = (
        [spec_path, spec_path.parent / get_missions_directory_name(spec_path)] if options.mission_count else [spec_path]
    )
    return next(filter(os.path.lexists, output_paths), None)


def save_specs(result: GeneratorResult, spec_path: Path, force: bool) -> list[str]:
    """Write the files and return warnings. Raise FileExistsError if one exists, unless `force` is set."""
    files = {name: text.encode() for name, text in result.files.items()}
    if not force:
        create_files(spec_path.parent, files)
        return []
    # A campaign's spec is written last, so that it never refers to a missing mission file.
    return [warning for name in reversed(files) for warning in write_file(spec_path.parent / name, files[name])]
