"""Creates the files of a new spec from a blank template, an example, an import or the generator."""

import tempfile
from pathlib import Path
from typing import cast

from boardgen.design import starter_specs
from boardgen.design.generator.options import MAX_NODES, MECHANICS, MIN_NODES
from boardgen.design.generator.pipeline import GenerationError, GeneratorOptions, generate_specs
from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SpecError
from boardgen.importers.pipeline import ImportOptions, import_file
from boardgen.model.mission import DIFFICULTIES, Difficulty
from boardgen.spec.schema.json_schema import SCHEMA_MODELINE
from boardgen.spec.serialization import stem_to_title
from boardgen.spec.yaml.parser import MappingNode, find_scalar_text, parse_document
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.writer import format_scalar
from boardgen.studio import messages
from boardgen.studio.request_body import RequestBody
from boardgen.typography.fonts.text_metrics import find_unprintable_characters

type FileContents = dict[str, bytes]  # by path, relative to the spec's directory
_BLANK_TEMPLATE = """\
title: {title}
theme: {theme}

{board}

patrols: {{}}

mission:
  goals: all

rules:
  vision: 2

rooms: auto
"""
_BLANK_NODES = "nodes:\n\npaths:"
_BLANK_HEXES = """\
hex:
  arrows: true
  # . floor   # wall   ~ pit   - no hex
  grid: |
    . . . . . . . .
     . . . . . . . .
    . . . . . . . .
     . . . . . . . .
    . . . . . . . .
     . . . . . . . .

nodes:"""


def get_starter_choices() -> messages.StartChoices:
    examples: list[messages.Example] = [
        {"name": name, "title": _read_title(path)} for name, path in starter_specs.find_examples().items()
    ]
    return {"examples": examples, "mechanics": MECHANICS, "grades": DIFFICULTIES, "nodes": (MIN_NODES, MAX_NODES)}


def _read_title(path: Path) -> str:
    root = parse_document(path)
    return (isinstance(root, MappingNode) and find_scalar_text(root, "title")) or path.stem


def make_starter_files(spec_path: Path, body: RequestBody) -> FileContents:
    origin = body.get_choice("from", ("nodes", "hexes", "example", "generator"))
    if origin == "example":
        example = body.get_choice("example", starter_specs.find_examples())
        # Each example gets its own directory, because undo leaves its files and another may be chosen.
        return starter_specs.build_starter_files(spec_path, example, example)
    if origin == "generator":
        return _generate_files(spec_path, body)
    title = stem_to_title(spec_path.stem)[: limits.LINE_CHARS]
    text = _BLANK_TEMPLATE.format(
        title=format_scalar(title if title and not find_unprintable_characters(title) else "Untitled"),
        theme="manor" if origin == "nodes" else "dungeon",
        board=_BLANK_NODES if origin == "nodes" else _BLANK_HEXES,
    )
    return {spec_path.name: text.encode()}


def _generate_files(spec_path: Path, body: RequestBody) -> FileContents:
    difficulty = cast(Difficulty, body.get_choice("difficulty", DIFFICULTIES))
    options = GeneratorOptions(
        body.get_int("seed"), body.get_int("nodes"), difficulty, tuple(body.get_strings("mechanics"))
    )
    try:
        result = generate_specs(options, spec_path)
    except GenerationError as error:
        raise YamlEditError(str(error)) from None
    return {name: text.encode() for name, text in result.files.items()}


def import_drawing_files(
    spec_path: Path, file_name: str, content: bytes, options: ImportOptions
) -> tuple[FileContents, list[str]]:
    """Import the diagram `content`, and return the files and warnings. `file_name` hints at the format."""
    file_name = Path(file_name.replace("\\", "/")).name
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, file_name)
        try:
            path.write_bytes(content)
            result = import_file(path, options)
        except SpecError as error:
            problem = error.problems[0]
            raise YamlEditError(f"{file_name}:{problem.line}: {_replace_cli_flags(problem.message)}") from None
        except OSError, ValueError:
            raise YamlEditError("that file's name cannot be used; rename it") from None
    # No schema is saved beside this spec, so remove the line that refers to one.
    text = result.text.removeprefix(f"{SCHEMA_MODELINE}\n").replace(str(path), file_name)
    return {spec_path.name: text.encode()}, [
        _replace_cli_flags(warning.replace(str(path), file_name)) for warning in result.warnings
    ]


def _replace_cli_flags(message: str) -> str:
    return message.replace("--page", '"Page"').replace("--one-way", '"Arrows are one way"')
