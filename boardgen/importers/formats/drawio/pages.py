"""Extracts one page from a draw.io file, which may be compressed or embedded in a PNG or SVG."""

import re
from urllib.parse import unquote, unquote_to_bytes

from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.importers.decoding.decompression import Decompressor, decode_base64, make_corrupt_data_error
from boardgen.importers.decoding.xml_tree import XmlElement, parse_xml
from boardgen.importers.diagram import ImportLog

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_TEXT_CHUNK = re.compile(rb"(tEXt|zTXt)(?:mxfile|mxGraphModel)\0")
# Unquoting uses many times the text's size in memory, so it runs on chunks that end before an escape.
_UNQUOTE_CHUNK = re.compile(r".{1,100000}[^%]*", re.DOTALL)
_NO_DIAGRAM_MESSAGE = (
    "this picture holds no draw.io diagram or Excalidraw scene; import the drawing's own file, or export "
    "with a copy of it inside"
)


def _percent_decode(text: str, location: SourceLocation) -> str:
    try:
        return b"".join(unquote_to_bytes(chunk[0]) for chunk in _UNQUOTE_CHUNK.finditer(text)).decode()
    except UnicodeError:
        raise make_corrupt_data_error(location) from None


def _parse_embedded_xml(text: str, location: SourceLocation) -> XmlElement:
    if not text.lstrip().startswith("<"):
        text = _percent_decode(text, location)
    return parse_xml(text, location, is_embedded=True)


def extract_png_diagram(raw: bytes, location: SourceLocation, decompressor: Decompressor) -> XmlElement:
    chunk = _PNG_TEXT_CHUNK.search(raw, len(PNG_SIGNATURE))
    if chunk is None:
        raise make_spec_error(location, _NO_DIAGRAM_MESSAGE)
    size = int.from_bytes(raw[chunk.start() - 4 : chunk.start()])
    data = raw[chunk.end() : chunk.end(1) + size]
    if chunk[1] == b"zTXt":
        # Some versions leave out the zlib header, and write a space as a plus.
        method = "zlib" if data[1:2] == b"\x78" else "deflate"
        data = decompressor.decompress(data[1:], method, location).replace(b"+", b" ")
    text = data.decode("utf-8", "replace")
    return _parse_embedded_xml(unquote(text) if text.startswith("%25") else text, location)


def extract_svg_diagram(svg: XmlElement) -> XmlElement:
    if not svg.get("content"):
        raise make_spec_error(svg.location, _NO_DIAGRAM_MESSAGE)
    return _parse_embedded_xml(svg.get("content"), svg.location)


def extract_page_model(root: XmlElement, page: str | None, log: ImportLog, decompressor: Decompressor) -> XmlElement:
    """Return the `mxGraphModel` element of `page`, decompressing it if necessary."""
    pages = root.find_all("diagram") or [root]
    selected_page = pages[log.select_page([element.get("name") for element in pages], page)]
    if selected_page.tag == "mxGraphModel":
        return selected_page
    if selected_page.children or not selected_page.text.strip():
        return selected_page.find_first("mxGraphModel")
    data = decompressor.decompress(
        decode_base64(selected_page.text, selected_page.location), "deflate", selected_page.location
    )
    return _parse_embedded_xml(data.decode("utf-8", "replace"), selected_page.location)
