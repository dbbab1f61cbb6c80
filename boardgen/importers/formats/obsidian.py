"""Extracts the Excalidraw scene from a Markdown file of Obsidian's Excalidraw plugin."""

import re

from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.decoding.decompression import make_corrupt_data_error
from boardgen.importers.decoding.json_parser import parse_json
from boardgen.importers.decoding.lz_string import decompress_lz_string
from boardgen.importers.formats.excalidraw import is_scene

_DRAWING_START = re.compile(r"^##? Drawing\s*\n```(compressed-)?json[^\S\n]*\n", re.MULTILINE)
_DRAWING_END = re.compile(r"```[^\S\n]*$", re.MULTILINE)
_TEXT_SECTION = re.compile(r"^##? Text Elements[^\S\n]*\n", re.MULTILINE)
_BLOCK_ID = re.compile(r"\s\^([\w-]{8}|_dummy!_)[^\S\n]*$", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")


def _parse_text_elements(markdown: str) -> dict[str, str]:
    """Return the texts under the `Text Elements` heading by element id. A link gives its displayed text."""
    parts = _BLOCK_ID.split("".join(_TEXT_SECTION.split(markdown, maxsplit=1)[1:]))
    return {key: _WIKI_LINK.sub(r"\1", text.strip()) for text, key in zip(parts[::2], parts[1::2])}


def extract_scene(markdown: str, file: str) -> object | None:
    """Return the scene in `markdown`, or None if it has no drawing."""
    start_match = _DRAWING_START.search(markdown)
    if not start_match or not (start_match[1] or "excalidraw" in markdown):
        return None
    preceding_line_count = markdown.count("\n", 0, start_match.end())
    location = SourceLocation(file, preceding_line_count + 1)
    end_match = _DRAWING_END.search(markdown, start_match.end())
    source = markdown[start_match.end() : end_match.start() if end_match else None]
    if start_match[1]:
        source = decompress_lz_string(source, location)
    scene = parse_json("\n" * preceding_line_count + source, file)
    if not isinstance(scene, dict) or not is_scene(scene):
        raise make_corrupt_data_error(location)
    # The Markdown can be edited without opening the drawing, so the plugin gives it precedence.
    text_by_id = _parse_text_elements(markdown[: start_match.start()])
    elements = scene.get("elements")
    for element in elements if isinstance(elements, list) else []:
        match element:
            case {"type": "text", "id": str(key)} if key in text_by_id:
                element["originalText"] = text_by_id[key]
    return scene
