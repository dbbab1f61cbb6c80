"""Test that an import error gives its location, its cause and a fix."""

import base64
import gzip
import re

import pytest

import boardgen
from boardgen.diagnostics import limits
from boardgen.importers.pipeline import ImportOptions, import_file
from tests.support.diagrams import (
    make_drawio_edge,
    make_drawio_model,
    make_drawio_shape,
    make_graphml_document,
    make_mxfile,
    make_tmx,
    make_tmx_layer,
)


def format_dot_node_set(prefix, count):
    return "{" + " ".join(f"{prefix}{number}" for number in range(count)) + "}"


ERROR_CASES = [
    ("a.csv", "", "1:1: the file is empty"),
    ("a.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", "this is not text"),
    ("a.md", "hello, world", "cannot tell what kind"),
    ("a.png", b"\x89PNG\r\n\x1a\n", "holds no draw.io diagram"),
    ("a.svg", "<svg/>", "holds no draw.io diagram"),
    ("a.xml", "<tileset/>", "'tileset' is no drawing"),
    ("a.xml", "\n<mxfile>\n  <diagram></mxfile>", "3:14: this XML is broken"),
    ("a.xml", '<!DOCTYPE a [<!ENTITY b SYSTEM "other.txt">]><graphml>&b;</graphml>', "entities are not read"),
    ("a.xml", "<a>" * 5000, "limit of 32 levels"),
    ("a.xml", make_mxfile(One="AAAA"), "damaged"),
    ("a.xml", make_mxfile(One="", Two=""), "no edge on page 1 joins two nodes; .* --page picks 2"),
    (
        "a.xml",
        make_drawio_model(make_drawio_shape("a", parent="b"), make_drawio_shape("b", parent="a")),
        "limit of 32 levels",
    ),
    ("a.xml", make_drawio_model(make_drawio_shape("a"), make_drawio_shape("a")), "3:1: two cells have the id 'a'"),
    ("a.xml", make_drawio_model(make_drawio_shape("a"), make_drawio_edge("a", "")), "no edge joins two nodes"),
    ("a.xml", make_graphml_document("<hyperedge/>"), "hyperedge"),
    (
        "a.xml",
        make_drawio_model(*(make_drawio_edge("a", f"b{number}") for number in range(5000))),
        "limit of 5,000 nodes",
    ),
    ("a.xml", make_graphml_document('<edge target="a" source="b"/>' * 40_001), "limit of 20,000 paths"),
    ("a.dot", "graph {\n  a -> b }", "2:5: a graph joins its nodes with --"),
    ("a.dot", 'graph { a -- "b }', "1:14: .* close it"),
    ("a.dot", "graph { a -- b", "the file ends"),
    ("a.dot", "graph { east-wing -- b }", "double quotes"),
    ("a.dot", "graph " + "{" * 5000, "limit of 32 levels"),
    ("a.dot", f"graph {{ a -- {format_dot_node_set('b', 5000)} }}", "limit of 5,000 nodes"),
    (
        "a.dot",
        f"graph {{ {format_dot_node_set('a', 2000)} -- {format_dot_node_set('b', 2000)} }}",
        "limit of 20,000 paths",
    ),
    (
        "a.dot",
        f"graph {{ {format_dot_node_set('a', 150)} -- {format_dot_node_set('b', 150)} }}",
        "limit of 20,000 paths",
    ),
    ("a.csv", "a,b\n" * 50_000, "limit of 20,000 paths"),
    ("a.csv", "a,b,2\nb,c,far\n", "2:3: cannot tell what 'far' is"),
    ("a.csv", "from,to,length\na,b,2,5\n", "2:4: '5' has no header"),
    ("a.csv", "from,to,one_way\na,b,maybe\n", "2:3: one_way cannot be 'maybe'"),
    ("a.csv", ",a,b\na,0,1\nb,1,0\n", "cannot tell what"),
    ("a.csv", "from,to\n", "found no paths"),
    (
        "a.tmx",
        make_tmx(make_tmx_layer([[1, 1]]), orientation="orthogonal"),
        "square, and boardgen imports hex maps only",
    ),
    ("a.tmx", make_tmx(make_tmx_layer([[1] * 101] * 100)), "limit of 10,000 hexes"),
    ("a.tmx", make_tmx(make_tmx_layer([[1] * 400])), "limit of 5 m a side"),
    ("a.tmx", make_tmx(make_tmx_layer([[1, 1], [1]])), "3 tiles, not 2 x 2"),
    ("a.tmx", make_tmx(make_tmx_layer([[1, -1]])), "other than tile numbers"),
    ("a.tmx", make_tmx(make_tmx_layer([[1, 0, 1]])), "no two floor hexes touch"),
    ("a.tmx", make_tmx("<group>" * 40 + "</group>" * 40), "limit of 32 levels"),
    ("a.mmd", "sequenceDiagram\n  a->>b: hello", "no Mermaid flowchart"),
    ("a.mmd", "graph LR\n  Great hall --> b", "2:8: expected a link"),
    ("a.mmd", "graph LR\n  a[open --> b", "2:4: expected a link"),
    ("a.mmd", f"graph LR\n{' & '.join('a' * 300)} --- {' & '.join('b' * 300)}", "limit of 20,000 paths"),
    ("a.gml", "graph [\n  node [ id 1\n  node [ id 2 ]", "2:1: this `node .` is never closed"),
    ("a.gml", 'graph [\n  node [ id 1 label "open ] ]', "2:1: expected a key and its value"),
    ("a.gml", "graph [ node [ id 1 ]\nnode [ id 1 ] ]", "2:1: two nodes have the id '1'"),
    ("a.gml", "graph [ " * 5000, "limit of 32 levels"),
    ("a.excalidraw", '{"type": "excalidraw", "elements": 3}', "must be a list"),
    ("a.excalidraw", '{"type": "excalidraw", "elements": []}', "no edge joins two nodes"),
    ("a.tmj", '{"layers": [\n}', "2:1: this JSON is broken"),
    ("a.tmj", "[" * 100_000, "limit of 32 levels"),
    ("a.tmj", '{"orientation": "hexagonal", "layers": 3}', "must be a list"),
]


@pytest.mark.parametrize("file_name, content, expected_message", ERROR_CASES, ids=[case[2] for case in ERROR_CASES])
@pytest.mark.slow
def test_import_error_has_location_and_fix(write_file, file_name, content, expected_message):
    with pytest.raises(boardgen.SpecError, match=expected_message) as error:
        import_file(write_file(content, file_name), ImportOptions())
    assert re.fullmatch(rf".*{file_name}:\d+:\d+: .+; .+", str(error.value))


def test_missing_file_or_page_is_error(write_file, tmp_path):
    with pytest.raises(boardgen.SpecError, match="cannot read the file"):
        import_file(tmp_path / "absent.dot", ImportOptions())
    with pytest.raises(boardgen.SpecError, match=r"no page '3'; give --page 1 \('One'\) or 2 \('Two'\)"):
        import_file(write_file(make_mxfile(One="", Two="")), ImportOptions(page="3"))


def test_decompressed_size_limit_applies_to_whole_file(write_file, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    data = base64.b64encode(gzip.compress(bytes(40_000))).decode()
    empty_layer = f'<layer width="100" height="100"><data encoding="base64" compression="gzip">{data}</data></layer>'
    with pytest.raises(boardgen.SpecError, match="100 MB unpacked"):
        import_file(write_file(make_tmx(empty_layer * 3)), ImportOptions())
