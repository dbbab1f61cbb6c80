"""Test importing Mermaid, GML and Excalidraw files."""

import base64
import json
import struct
import zlib

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from tests.support.diagrams import (
    ImportedMap,
    make_excalidraw_arrow,
    make_excalidraw_line,
    make_excalidraw_scene,
    make_excalidraw_shape,
    make_excalidraw_text,
)
from tests.support.project_files import ROOT

MERMAID_SOURCE = """flowchart LR
  a[Start] ---|2| b(Café)
  subgraph wing [East wing]
    b -- 3 --> c{Goal}
  end
  c --- a
"""
GML_SOURCE = """Creator "yFiles"
graph [
  directed 1
  node [ id 0 label "Start" graphics [ x 0.0 y 0.0 ] ]
  node [ id 1 label "Café" graphics [ x 200.0 y 0.0 ] ]
  node [ id 2 LabelGraphics [ text "Goal" ] graphics [ x 0.0 y 100.0 ] ]
  # a comment
  edge [ source 0 target 1 label "2" graphics [ fill "#000000" ] ]
  edge [ source 1 target 2 label "3" graphics [ targetArrow "standard" ] ]
  edge [ source 2 target 0 ]
]
"""


EXCALIDRAW_SOURCE = make_excalidraw_scene(
    *(
        make_excalidraw_shape("a", 0, 0),
        make_excalidraw_shape("b", 200, 0, "ellipse"),
        make_excalidraw_shape("c", 0, 100, "diamond"),
    ),
    *(
        make_excalidraw_text("Start", container_id="a"),
        make_excalidraw_text("Café", container_id="b"),
        make_excalidraw_text("Goal", 0, 100),
    ),
    *(
        make_excalidraw_arrow("a", "b"),
        make_excalidraw_arrow("b", "c", endArrowhead="arrow"),
        make_excalidraw_line(0, 68, 0, -34),
    ),
    *(make_excalidraw_text("2", container_id="ab"), make_excalidraw_text("3", container_id="bc")),
    make_excalidraw_arrow("a", "c", isDeleted=True, endArrowhead="arrow"),
)
SOURCE_BY_FILE_NAME = {"a.mmd": MERMAID_SOURCE, "a.gml": GML_SOURCE, "a.excalidraw": EXCALIDRAW_SOURCE}
ENCODERS = {
    "plain": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "tabs and blank lines": lambda text: f"\n{text}".replace("  ", "\t").replace("\n", " \n\n").encode(),
}


def get_edges_by_label(imported):
    """Return (length, is one-way) for each edge, keyed by the printed labels of its endpoints."""
    labels = {name: (node.label or name).title() for name, node in imported.nodes.items()}
    return {f"{labels[edge.start]}-{labels[edge.end]}": (edge.length, edge.one_way) for edge in imported.game.map.edges}


EXPECTED_EDGES = {"Start-Café": (2, False), "Café-Goal": (3, True), "Goal-Start": (1, False)}


@pytest.mark.parametrize("encoder_name", ENCODERS)
@pytest.mark.parametrize("name", SOURCE_BY_FILE_NAME)
@pytest.mark.slow
def test_every_encoding_and_file_name_gives_same_map(write_file, name, encoder_name):
    for file_name in (name, name.upper(), "a.txt"):
        imported = ImportedMap(write_file(ENCODERS[encoder_name](SOURCE_BY_FILE_NAME[name]), file_name), one_way=True)
        assert get_edges_by_label(imported) == EXPECTED_EDGES
        assert [node.role for node in imported.nodes.values()] == ["start", None, "goal"]


@pytest.mark.parametrize("convert_case", [str.upper, str.lower])
@pytest.mark.parametrize("file_name", ["a.mmd", "a.gml"])
@pytest.mark.slow
def test_keywords_are_case_insensitive(write_file, file_name, convert_case):
    assert (
        get_edges_by_label(
            ImportedMap(write_file(convert_case(SOURCE_BY_FILE_NAME[file_name]), file_name), one_way=True)
        )
        == EXPECTED_EDGES
    )


@pytest.mark.parametrize("file_name", SOURCE_BY_FILE_NAME)
@pytest.mark.slow
def test_corrupt_file_imports_or_gives_located_error(write_file, file_name):
    source, rejection_flags = SOURCE_BY_FILE_NAME[file_name], []

    @settings(max_examples=150)
    @given(rng=st.randoms(use_true_random=True))
    def import_corrupt_file(rng):
        index = rng.randrange(len(source))
        text = source[:index] + rng.choice(['"', "[", "]", "", "\n", "-", "7"]) + source[index + 1 :]
        try:
            ImportedMap(write_file(text, file_name))
            rejection_flags.append(False)
        except boardgen.SpecError as error:
            assert error.problems[0].file.endswith(file_name)
            rejection_flags.append(True)

    import_corrupt_file()
    assert any(rejection_flags) and not all(rejection_flags)


def test_cellar_mermaid_file_imports_nodes_and_lengths(write_file):
    imported = ImportedMap(write_file((ROOT / "tests/files/drawings/cellar.mmd").read_bytes(), "cellar.mmd"))
    assert list(imported.nodes) == ["s", "hall", "cask", "well", "tomb", "bones", "g"]
    assert imported.lengths == {
        **{"s-hall": 2, "hall-cask": 3, "hall-well": 3, "tomb-bones": 1},
        **dict.fromkeys(["cask-tomb", "well-bones", "well-cask", "tomb-g"], 1),
    }


@pytest.mark.parametrize(
    "node",
    [
        *("a[{}]", "a({})", "a([{}])", "a[[{}]]", "a[({})]", "a(({}))", "a((({})))", "a>{}]", "a{{{}}}"),
        *("a{{{{{}}}}}", "a[/{}/]", r"a[\{}\]", r"a[/{}\]", r"a[\{}/]", 'a["{}"]', 'a["`**{}**`"]'),
        *("a[fa:fa-key <b>{}</b>]:::wide", 'a@{{ shape: rect, label: "{}" }}'),
    ],
)
def test_every_mermaid_shape_imports_its_label(write_file, node):
    imported = ImportedMap(write_file(f"graph TD;{node.format('Great hall')}-->b[B];", "a.mmd"))
    assert get_edges_by_label(imported) == {"Great Hall-B": (1, False)}


@pytest.mark.parametrize(
    ("link", "length", "one_way"),
    [
        *[("---", 1, False), ("-->", 1, True), ("---->", 1, True), ("<-->", 1, False), ("===", 1, False)],
        *[("==>", 1, True), ("-.-", 1, False), ("-..->", 1, True), ("--x", 1, True), ("o--o", 1, False)],
        *[("-- 4 ---", 4, False), ("--4-->", 4, True), ("-. 4 .->", 4, True), ("== 4 ===", 4, False)],
        *[("-->|4|", 4, True), ('--- |"4"|', 4, False), ("e1@-->", 1, True), ("\n  -->", 1, True)],
    ],
)
def test_every_mermaid_link_imports_length_and_direction(write_file, link, length, one_way):
    imported = ImportedMap(write_file(f"flowchart\n  east-wing {link} b.2", "a.mmd"), one_way=True)
    assert (imported.lengths, bool(imported.one_way)) == ({"east-wing-b.2": length}, one_way)


def test_mermaid_link_styles_make_patrols_and_other_directives_are_ignored(write_file):
    text = """---
title: Keep
---
%%{init: {
  "theme": "dark"}}%%
flowchart TB
  accTitle: The keep
  a ~~~ End
  subgraph "Ground floor"
    direction LR
    End
    a --- b --- c --- a  %% the yard
  end
  c --- End["Say #quot;no#quot;; (twice)"]
  classDef wide fill:#f9f,stroke:#333;
  class a,b wide
  style a fill:#f9f
  click a "notes.html" "More; later"
  linkStyle 1,2,3 stroke-width:4px,stroke:#ff0000
"""
    imported = ImportedMap(write_file(text, "a.mmd"))
    assert list(imported.lengths) == ["a-b", "b-c", "c-a", "c-End"]
    assert (imported.patrols, imported.nodes["End"].label) == ({"red": ("loop", "a", "b", "c")}, 'Say "no"; (twice)')


def test_markdown_flowcharts_are_pages_with_file_line_numbers(write_file):
    file_path = write_file(
        "# Maps\n\n```mermaid\ngraph LR\na --- b\n```\n\n```mermaid\ngraph LR\nc --- \n```\n", "a.md"
    )
    assert (list(ImportedMap(file_path).nodes), "--page picks 2" in ImportedMap(file_path).warnings) == (
        ["a", "b"],
        True,
    )
    with pytest.raises(boardgen.SpecError, match=r"a\.md:10:\d+: expected a node"):
        ImportedMap(file_path, page="2")


def test_networkx_gml_imports_weights_and_positions(tmp_path):
    graph = networkx.DiGraph([("Café", 'A "B"', {"weight": 2.0}), ('A "B"', "Café", {"weight": 2.0})])
    networkx.set_node_attributes(graph, {"Café": (1.5, 2), 'A "B"': (-3, 4)}, "pos")
    networkx.write_gml(graph, tmp_path / "a.gml")
    imported = ImportedMap(tmp_path / "a.gml", one_way=True)
    assert (imported.lengths, imported.one_way, imported.nodes["Café"].position) == ({'Café-A "B"': 2}, [], 1.5 + 2j)


def test_gml_from_gephi_has_y_upward(write_file):
    text = GML_SOURCE.replace('Creator "yFiles"\ngraph [', 'graph [ Creator "Gephi"').replace(
        "source", "value 1.0 source"
    )
    imported = ImportedMap(write_file(text, "a.gml"))
    assert (imported.nodes["Goal"].position, list(imported.lengths.values())) == (-100j, [2, 3, 1])


def test_excalidraw_line_joins_touched_shapes_but_not_enclosing_room(write_file):
    red = {"strokeColor": "#e03131"}
    text = make_excalidraw_scene(
        make_excalidraw_shape("room", 100, 0, size=600),
        *(make_excalidraw_shape("a", 0, 0), make_excalidraw_shape("b", 200, 0), make_excalidraw_shape("c", 200, 200)),
        *(
            make_excalidraw_text("Great hall", container_id="a"),
            make_excalidraw_text("B", 200, 0),
            make_excalidraw_text("C", 200, 200),
            make_excalidraw_text("Keep", 0, -200),
        ),
        make_excalidraw_line(40, 0, 120, 0, **red),
        make_excalidraw_line(135, 100, 130, 0, angle=1.5708, **red),
        make_excalidraw_arrow("c", "a"),
    )
    imported = ImportedMap(write_file(text, "a.excalidraw"))
    assert imported.patrols == {"red": ("beat", "Great hall", "B", "C")}
    assert imported.nodes["C"].position == 200 + 200j


def test_scene_embedded_in_png_or_svg_is_imported(write_file):
    compressed = zlib.compress(EXCALIDRAW_SOURCE.encode()).decode("latin-1")
    payload = json.dumps({"compressed": True, "encoded": compressed}, ensure_ascii=False).encode("latin-1")
    chunk = b"application/vnd.excalidraw+json\0" + payload
    png = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", len(chunk)) + b"tEXt" + chunk + bytes(4)
    svg = b"<svg><!-- payload-start -->%s<!-- payload-end --></svg>" % base64.b64encode(payload)
    for image in (png, svg):
        assert get_edges_by_label(ImportedMap(write_file(image, "a.pic"), one_way=True)) == EXPECTED_EDGES


@pytest.mark.parametrize("style", ["stroke:none", "stroke-width:0px", "display:none", "opacity: 0"])
def test_invisible_mermaid_link_is_dropped(write_file, style):
    imported = ImportedMap(
        write_file(f"graph LR\na --- b --- c --- a\nlinkStyle 2,9 {style}\nclass b, c goal", "a.mmd")
    )
    assert (list(imported.lengths), "invisible edges: 'c'–'a'" in imported.warnings) == (["a-b", "b-c"], True)
    assert [node.role for node in imported.nodes.values()] == [None, "goal", "goal"]


def test_link_to_subgraph_gives_warning(write_file):
    imported = ImportedMap(write_file("graph LR\nsubgraph cellar\nc --- d\nend\nb --- c\nb --- cellar", "a.mmd"))
    assert "made nodes of groups that an edge joins: 'cellar'" in imported.warnings
