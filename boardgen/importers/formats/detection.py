"""Detects a file's format from its content and suffix, and calls the reader for that format."""

import codecs
import contextlib
import re
from pathlib import Path

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.files.encodings import decode_text, detect_spec_encoding
from boardgen.importers.decoding.decompression import Decompressor
from boardgen.importers.decoding.json_parser import parse_json
from boardgen.importers.decoding.xml_tree import XmlElement, parse_xml
from boardgen.importers.diagram import Diagram, ImportLog
from boardgen.importers.formats.dot.lexer import DOT_HEADER
from boardgen.importers.formats.dot.reader import read_dot
from boardgen.importers.formats.drawio.pages import (
    PNG_SIGNATURE,
    extract_page_model,
    extract_png_diagram,
    extract_svg_diagram,
)
from boardgen.importers.formats.drawio.reader import read_drawio
from boardgen.importers.formats.edge_list import read_edge_list
from boardgen.importers.formats.excalidraw import extract_embedded_scene, is_scene, read_excalidraw
from boardgen.importers.formats.gml import GML_HEADER, read_gml
from boardgen.importers.formats.graphml import read_graphml
from boardgen.importers.formats.mermaid.parser import extract_flowcharts, is_flowchart, read_mermaid
from boardgen.importers.formats.obsidian import extract_scene
from boardgen.importers.formats.tiled.json_to_xml import convert_json_map
from boardgen.importers.formats.tiled.reader import TileMap, read_tiled
from boardgen.importers.label_text import quote_label
from boardgen.tables.table_reader import validate_table_size

_FORMATS_HINT = "import a draw.io, Excalidraw, Mermaid, GraphML, GML, DOT or CSV file, or a Tiled hex map"
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".edges", ".edgelist", "")
_CHARSET_DECLARATION = re.compile(rb"""<\?xml[^<>]*encoding=["']([\w-]+)|\bcharset"?\s*=\s*"?([\w-]+)""")


def _read_bytes(path: Path, location: SourceLocation) -> bytes:
    try:
        with path.open("rb") as stream:
            raw = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise make_spec_error(location, f"cannot read the file: {error.strerror}; check its name") from None
    if len(raw) > limits.FILE_BYTES:
        raise make_spec_error(location, "the file is over the limit of 100 MB; import a smaller part of it")
    return raw


def _decode_source(raw: bytes, location: SourceLocation, log: ImportLog) -> str:
    """Decode `raw` with the non-Unicode charset that it declares, or else with the detected encoding."""
    declaration = _CHARSET_DECLARATION.search(raw)
    charset = (declaration[1] or declaration[2]).decode() if declaration else "utf-8"
    is_legacy_charset = not charset.lower().startswith("utf")
    source = decode_text(raw, location.file, _find_codec(charset) if is_legacy_charset else None)
    if source.warning and declaration and is_legacy_charset:
        declaration_location = SourceLocation(location.file, raw.count(b"\n", 0, declaration.start()) + 1)
        raise make_spec_error(
            declaration_location, f"cannot read this file as its charset, '{charset}'; save it as UTF-8"
        )
    if source.warning:
        log.warn(source.warning)
    return source.text


def _find_codec(charset: str) -> str | None:
    """Return Python's codec name for `charset`, or None. Graphviz writes `big-5` for `big5`."""
    for spelling in (charset, charset.replace("-", "")):
        with contextlib.suppress(LookupError):
            "".encode(spelling)  # raises LookupError for a codec that is not for text, such as hex
            return codecs.lookup(spelling).name
    return None


def _read_xml_format(
    root: XmlElement, page: str | None, log: ImportLog, decompressor: Decompressor
) -> Diagram | TileMap:
    if root.tag == "svg":
        root = extract_svg_diagram(root)
    if root.tag in ("mxfile", "diagram", "mxGraphModel"):
        return read_drawio(extract_page_model(root, page, log, decompressor), log)
    if root.tag == "graphml":
        return read_graphml(root, page, log)
    if root.tag == "map":
        log.select_page([""], page)
        return read_tiled(root, log, decompressor)
    raise make_spec_error(root.location, f"XML that starts with {quote_label(root.tag)} is no drawing; {_FORMATS_HINT}")


def _read_json_format(data: object, page: str | None, log: ImportLog, decompressor: Decompressor) -> Diagram | TileMap:
    if not is_scene(data):
        return _read_xml_format(convert_json_map(data, log.location.file), page, log, decompressor)
    log.select_page([""], page)
    return read_excalidraw(data, log)


def read_map_file(path: Path, page: str | None, log: ImportLog) -> Diagram | TileMap:
    location = log.location
    decompressor = Decompressor()
    suffix = path.suffix.lower()
    raw = _read_bytes(path, location)
    if raw.startswith(b"\x1f\x8b"):
        raw = decompressor.decompress(raw, "gzip", location)
    if scene := extract_embedded_scene(raw, location, decompressor):
        return _read_json_format(scene, page, log, decompressor)
    if raw.startswith(PNG_SIGNATURE):
        return _read_xml_format(extract_png_diagram(raw, location, decompressor), page, log, decompressor)
    text_prefix = raw[:100_000].decode(detect_spec_encoding(raw), "replace").lstrip("\ufeff \t\r\n")
    if not text_prefix:
        raise make_spec_error(location, f"the file is empty; {_FORMATS_HINT}")
    if "\0" in text_prefix or text_prefix.startswith("%PDF"):
        raise make_spec_error(location, f"this is not text; {_FORMATS_HINT}")
    text = _decode_source(raw, location, log)
    has_table_suffix = suffix in (".csv", ".tsv")
    if scene := extract_scene(text, location.file):
        return _read_json_format(scene, page, log, decompressor)
    if flowcharts := extract_flowcharts(text):
        return read_mermaid(flowcharts, page, log)
    if text_prefix.startswith("<") and not has_table_suffix:
        return _read_xml_format(parse_xml(text, location), page, log, decompressor)
    if suffix in (".json", ".tmj", ".excalidraw") or (text_prefix.startswith("{") and not has_table_suffix):
        return _read_json_format(parse_json(text, location.file), page, log, decompressor)
    if GML_HEADER.match(text):
        return read_gml(text, page, log)
    if suffix in (".dot", ".gv") or DOT_HEADER.match(text):
        return read_dot(text, page, log)
    if suffix in (".mmd", ".mermaid") or is_flowchart(text):
        return read_mermaid([text], page, log)
    if suffix == ".gml":
        return read_gml(text, page, log)
    if suffix not in _TABLE_SUFFIXES:
        raise make_spec_error(location, f"cannot tell what kind of file this is; {_FORMATS_HINT}")
    log.select_page([""], page)
    validate_table_size(raw, location.file)
    return read_edge_list(text, log)
