"""Test importing draw.io, GraphML, DOT and CSV files as their programs write them."""

import gzip
import io
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import pytest
from PIL import Image, PngImagePlugin

from tests.support.diagrams import (
    ImportedMap,
    compress_drawio_page,
    make_drawio_edge,
    make_drawio_model,
    make_drawio_shape,
    make_graphml_document,
    make_mxfile,
    make_yed_node,
)

DRAWIO_PAGE = make_drawio_model(
    make_drawio_shape("a", "Café 100%"),
    make_drawio_shape("b", "Vault", 100, 50),
    make_drawio_edge("a", "b", "<b>3</b>"),
)


def make_drawio_png(text, is_compressed):
    info, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("mxfile", quote(text), zip=is_compressed)
    Image.new("RGB", (2, 2)).save(buffer, "PNG", pnginfo=info)
    return buffer.getvalue()


DRAWIO_SOURCE_BY_FILE_NAME = {
    "bare.xml": DRAWIO_PAGE,
    "plain.drawio": "\n<?xml version='1.0'?>" + make_mxfile(One=DRAWIO_PAGE),
    "packed.drawio": make_mxfile(One=compress_drawio_page(DRAWIO_PAGE)),
    "wide.drawio": ("<?xml version='1.0' encoding='UTF-8'?>" + DRAWIO_PAGE).encode("utf-16"),
    "latin.drawio": ("<?xml version='1.0' encoding='ISO-8859-1'?>" + DRAWIO_PAGE).encode("latin-1"),
    "a.drawio.svg": (
        f'<!DOCTYPE svg SYSTEM "absent.dtd"><svg '
        f"content={quoteattr(make_mxfile(One=compress_drawio_page(DRAWIO_PAGE)))}/>"
    ),
    "a.drawio.png": make_drawio_png(make_mxfile(One=DRAWIO_PAGE), False),
    "zipped.png": make_drawio_png(make_mxfile(One=DRAWIO_PAGE), True),
    "a.gz": gzip.compress(DRAWIO_PAGE.encode()),
}


@pytest.mark.parametrize("file_name", DRAWIO_SOURCE_BY_FILE_NAME)
def test_drawio_imports_from_every_container_format(write_file, file_name):
    imported = ImportedMap(write_file(DRAWIO_SOURCE_BY_FILE_NAME[file_name], file_name))
    assert imported.lengths == {"Café 100%-Vault": 3} and not imported.warnings
    assert [node.position for node in imported.nodes.values()] == [10 + 5j, 110 + 55j]


def test_drawio_page_is_selected_by_number_or_name(write_file):
    file_path = write_file(
        make_mxfile(
            Roof=DRAWIO_PAGE,
            Cellar=compress_drawio_page(
                make_drawio_model(make_drawio_shape("a", "X"), make_drawio_shape("b", "Y"), make_drawio_edge("a", "b"))
            ),
        )
    )
    assert "--page picks 2 ('Cellar')" in ImportedMap(file_path).warnings
    assert (
        list(ImportedMap(file_path, page="2").nodes) == list(ImportedMap(file_path, page="cellar").nodes) == ["X", "Y"]
    )


def test_drawio_resolves_groups_labels_and_ports(write_file):
    user_object = (
        '<UserObject id="u" label="%room%" room="Safe" placeholders="1" role="goal">'
        '<mxCell vertex="1" parent="1"><mxGeometry x="300" width="20" height="20"/></mxCell></UserObject>'
    )
    page = make_drawio_model(
        make_drawio_shape("g", "Wing", 100, 200, style="swimlane"),
        make_drawio_shape("a", "Great<br>Hall&nbsp;&amp; <i>st</i>airs", 10, 20, parent="g"),
        make_drawio_shape("pair", style="group", x=50),
        make_drawio_shape("b", parent="pair"),
        make_drawio_shape("words", "a <b> c", parent="pair", style="text"),
        user_object,
        make_drawio_shape("port", parent="u", geometry='relative="1"'),
        make_drawio_shape("note", "Draft"),
        make_drawio_edge("a", "b"),
        make_drawio_shape("label", "4", parent="a-b", geometry='relative="1"'),
        make_drawio_edge("b", "port", "2", "startArrow=classic;endArrow=none"),
        make_drawio_edge("a", ""),
        '<mxCell id="old" value="Old plan" parent="0" visible="0"/>',
        make_drawio_edge("a", "u", parent="old"),
    )
    imported = ImportedMap(write_file(page), one_way=True)
    assert imported.lengths == {"Great Hall & stairs-a <b> c": 4, "Safe-a <b> c": 2}
    assert imported.nodes["Great Hall & stairs"].position == 120 + 225j and imported.nodes["Safe"].role == "goal"
    for phrase in ("joins: 'Draft'", "loose edges: one at 'Great Hall", "hidden: 'Old plan'"):
        assert phrase in imported.warnings


def test_drawio_row_resolves_to_table_and_text_labels_shape_below(write_file):
    table = make_drawio_shape("t", "Stores", style="swimlane;childLayout=stackLayout")
    row = make_drawio_shape("row", "id", parent="t", style="shape=partialRectangle")
    page = make_drawio_model(
        table,
        row,
        make_drawio_shape("b", x=100),
        make_drawio_shape("words", "Yard", 103, style="text"),
        make_drawio_edge("row", "b"),
    )
    imported = ImportedMap(write_file(page))
    assert list(imported.lengths) == ["Stores-Yard"] and not imported.warnings


def test_duplicate_labels_give_distinct_nodes(write_file):
    shapes = [
        make_drawio_shape(id, label, 50 * x)
        for x, (id, label) in enumerate(zip("abcd", ["Hall", "Hall", "Hall 2", ""]))
    ]
    imported = ImportedMap(
        write_file(
            make_drawio_model(
                *shapes,
                make_drawio_edge("a", "b"),
                make_drawio_edge("b", "c"),
                make_drawio_edge("c", "d", style="strokeColor=#00CC00"),
            )
        )
    )
    assert [(name, node.label) for name, node in imported.nodes.items()] == [
        ("Hall", ""),
        ("Hall 3", "Hall"),
        ("Hall 2", ""),
        ("N1", ""),
    ]
    assert imported.patrols == {"green": ("beat", "Hall 2", "N1")}


def test_yed_imports_positions_lengths_and_patrols(write_file):
    style_xml = '<y:LineStyle color="#FF0000"/><y:Arrows source="standard" target="none"/>'
    style_xml += "<y:EdgeLabel>5</y:EdgeLabel>"
    body = make_yed_node("n0", "Gate", 0) + make_yed_node(
        "n1", "Wing", 50, f"<graph>{make_yed_node('n1::n0', 'Hall', 60)}</graph>"
    )
    body += make_yed_node("n2", "&lt;html&gt;&lt;b&gt;Safe", 90) + '<edge source="n2" target="n0" directed="false"/>'
    body += f'<edge source="n0" target="n1::n0"><data><y:ArcEdge>{style_xml}</y:ArcEdge></data></edge>'
    imported = ImportedMap(write_file(make_graphml_document(body)))
    assert {name: node.position for name, node in imported.nodes.items()} == {
        "Gate": 15 + 5j,
        "Hall": 75 + 5j,
        "Safe": 105 + 5j,
    }
    assert imported.lengths["Hall-Gate"] == 5 and imported.patrols == {"red": ("beat", "Hall", "Gate")}


def test_yed_live_resolves_shared_styles(write_file):
    node = '<node id="n{0}"><data key="l"><x:List><y:Label><y:Label.Text>{1}</y:Label.Text></y:Label>'
    node += "</x:List></data>"
    node += '<data key="g"><y:RectD X="{0}00" Y="0" Width="10" Height="10"/></data></node>'
    shared_styles = '<yjs:PolylineEdgeStyle x:Key="1" stroke="{y:GraphMLReference 2}"/>'
    shared_styles += '<yjs:Stroke x:Key="2" fill="#FF0000FF"/>'
    body = "".join(node.format(*fields) for fields in enumerate("ABC")) + '<edge source="n0" target="n1"/>'
    body += '<edge source="n1" target="n2"><data key="s"><y:GraphMLReference ResourceKey="1"/></data></edge>'
    imported = ImportedMap(
        write_file(make_graphml_document(body, f"<data><y:SharedData>{shared_styles}</y:SharedData></data>"))
    )
    assert imported.nodes["B"].position == 105 + 5j and imported.patrols == {"blue": ("beat", "B", "C")}


def test_plain_graphml_imports_keys_and_defaults(write_file):
    keys = '<key id="w" for="edge" attr.name="weight"><default>2.0</default></key><key id="d" attr.name="name"/>'
    body = '<node id="Gate"><data key="x">0.00001</data><data key="y">0</data></node><node id="7"/>'
    body += '<node id="n2"><data key="d">Safe</data><data key="x">0.00003</data><data key="y">0</data></node>'
    body += '<edge source="Gate" target="7"/><edge source="7" target="n2"><data key="w">6</data></edge>'
    imported = ImportedMap(write_file(make_graphml_document(body, keys)), one_way=True)
    assert imported.lengths == {"Gate-7": 2, "7-Safe": 6} and len(imported.one_way) == 2
    assert imported.nodes["Safe"].position == 0.00003


def test_dot_imports_subgraphs_ports_and_labels(write_file):
    text = r"""/* a plan */ strict DiGraph "plan" {
    # from a preprocessor
        a [pos="1,2!", label=<Great<BR/><B>Hall</B>>]  // y runs upward
        subgraph cluster_0 { label="Wing"; edge [label=4]; node [label="Room \N"]; b:east:n -> "c" + "d" }
        a -> {b; cd} -> e [label=2]
        a -> b [label="3"]
        e [shape=record label="{<in> Safe|\"B\"}"]
        e -> a [style=invis]
    }"""
    imported = ImportedMap(write_file(text, "plan.txt"))
    assert imported.lengths == {"b-cd": 4, "a-b": 3, "a-cd": 2, "b-e": 2, "cd-e": 2}
    assert [node.label for node in imported.nodes.values()] == ["Great Hall", "Room b", "Room cd", 'Safe "B"']
    assert imported.nodes["a"].position == 1 - 2j
    assert imported.warnings == "left out invisible edges: 'e'–'a'"


def test_dot_weights_count_only_without_other_numbers(write_file):
    assert ImportedMap(write_file("graph { a -- b [weight=4] }")).lengths == {"a-b": 4}
    assert ImportedMap(write_file("graph { a -- b [weight=4]; b -- c [len=2] }")).lengths == {"a-b": 1, "b-c": 2}


@pytest.mark.parametrize(
    "text",
    [
        "Start,End,2\nEnd,Café,3\n",
        "Start End 2\nEnd Café 3\n",
        "Start;End;2,0\r\n\r\nEnd;Café;3,0".encode("cp1252"),
        "Weight\tTarget\tSource\n2\tEnd\tStart\n3\tCafé\tEnd\n".encode("utf-16"),
        "My map\n\nFrom,To,Length (m),Notes\nStart,End,2,dark\nFrom,To,Length (m),Notes\nEnd,Café,3,\n",
        "City A|City B|Distance\nStart|End|2\nEnd|Café|3\n",
        ",source,target,weight\n0,Start,End,2.0\n1,End,Café,3.0\n",
        "# rooms, then length\nStart,End,2\nEnd,Café,3\n",
    ],
)
@pytest.mark.slow
def test_edge_list_imports_in_every_csv_dialect(write_file, text):
    assert ImportedMap(write_file(text, "paths.csv")).lengths == {"Start-End": 2, "End-Café": 3}


def test_header_like_first_row_is_read_as_edge(write_file):
    assert len(ImportedMap(write_file("Start,End\nEnd,Hall\n", "paths.csv")).lengths) == 2


@pytest.mark.parametrize("header", ["", "from,to,colour,one way\n"])
def test_edge_list_imports_color_and_one_way_columns(write_file, header):
    imported = ImportedMap(write_file(header + "A,B,red,yes\nB,C,red,\nC,A,Red,no\nC,D,,\n", "paths.csv"))
    assert imported.one_way == ["A-B"] and imported.patrols == {"red": ("loop", "A", "B", "C")}
