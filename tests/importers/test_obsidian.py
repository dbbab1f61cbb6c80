"""Tests for importing drawings saved by Obsidian's Excalidraw plugin."""

import json

import pytest

import boardgen
from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.decoding.lz_string import MAX_COMPRESSED_LENGTH, decompress_lz_string
from tests.support.diagrams import IMPORT_INPUT_DIRECTORY, ImportedMap, get_role_by_node, import_input

UNCOMPRESSED_DRAWING = (IMPORT_INPUT_DIRECTORY / "obsidian.excalidraw.md").read_text("utf-8")
# Compressed by the JavaScript lz-string 1.5.0, which the plugin uses.
COMPRESSED_DRAWING = (IMPORT_INPUT_DIRECTORY / "compressed.excalidraw.md").read_text("utf-8")
COMPRESSION_CASES = json.loads((IMPORT_INPUT_DIRECTORY / "lz-string.json").read_text("utf-8"))


def test_plain_drawing_has_two_nodes_and_one_path(write_file):
    assert list(import_input(write_file, "obsidian.excalidraw.md").lengths) == ["N1-N2"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_compressed_drawing_keeps_non_ascii_labels(write_file, newline):
    imported = ImportedMap(write_file(COMPRESSED_DRAWING.replace("\n", newline), "map.md"))
    assert list(imported.lengths) == ["Küche 🗝-Зал"]


def test_text_elements_override_labels_in_scene(write_file):
    texts = "## Text Elements\n[[Hall]]\nSTART ^textHall\n\n[[notes/safe|Vault]] ^textSafe\n\n"
    imported = ImportedMap(write_file(COMPRESSED_DRAWING.replace("## Text Elements\n", texts), "map.excalidraw.md"))
    assert (list(imported.lengths), get_role_by_node(imported)) == (["Hall-Vault"], {"Hall": "start"})


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        (UNCOMPRESSED_DRAWING.replace('"version":2', '"version":'), r"map\.md:6:\d+: this JSON is broken"),
        (COMPRESSED_DRAWING[:-60], r"map\.md:14:1: the packed data here is damaged"),
        (COMPRESSED_DRAWING.replace("json\n", "json\n!"), r"map\.md:14:1: the packed data here is damaged"),
        (COMPRESSED_DRAWING.replace("json\n", "json\n" + "A" * MAX_COMPRESSED_LENGTH), "2,000,000 compressed"),
    ],
    ids=["invalid json", "truncated", "invalid base64", "too long"],
)
def test_invalid_drawing_reports_its_line(write_file, source, expected_message):
    with pytest.raises(boardgen.SpecError, match=expected_message):
        ImportedMap(write_file(source, "map.md"))


@pytest.mark.parametrize(("text", "compressed"), COMPRESSION_CASES, ids=range(len(COMPRESSION_CASES)))
def test_decompression_accepts_output_up_to_limit_exactly(monkeypatch, text, compressed):
    code_unit_count = len(text.encode("utf-16-le")) // 2
    monkeypatch.setattr(limits, "FILE_BYTES", code_unit_count)
    assert decompress_lz_string(compressed, SourceLocation("map.md")) == text
    monkeypatch.setattr(limits, "FILE_BYTES", code_unit_count - 1)
    with pytest.raises(boardgen.SpecError, match="unpacked characters"):
        decompress_lz_string(compressed, SourceLocation("map.md"))
