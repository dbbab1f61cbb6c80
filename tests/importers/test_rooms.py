"""Tests that groups, clusters and subgraphs are imported as rooms."""

import json
import math
from itertools import pairwise
from xml.sax.saxutils import quoteattr

import pytest

import boardgen
from boardgen.importers.pipeline import ImportOptions, import_file
from tests.support.diagrams import (
    ImportedMap,
    make_drawio_edge,
    make_drawio_model,
    make_drawio_shape,
    make_excalidraw_arrow,
    make_excalidraw_scene,
    make_excalidraw_shape,
    make_excalidraw_text,
    make_graphml_document,
    make_tmx,
    make_tmx_layer,
    make_yed_node,
)


def get_room_nodes(imported):
    return {room.name: " ".join(room.nodes) for room in imported.game.map.rooms}


def get_outdoor_room_names(imported):
    return [room.name for room in imported.game.map.rooms if room.is_outdoor]


@pytest.fixture
def import_dot(write_file):
    return lambda body: ImportedMap(write_file(f"graph {{ {body}; a -- b -- c -- d -- a }}", "map.dot"))


def test_summary_counts_rooms(write_file):
    file_path = write_file("graph { subgraph cluster_a { a -- b } subgraph cluster_b { c } b -- c }", "map.dot")
    assert import_file(file_path, ImportOptions()).summary.startswith("3 nodes, 2 paths, 2 rooms, ")


@pytest.mark.parametrize("drawing", ["graph { a -- b -- c }", make_tmx(make_tmx_layer([[1, 1, 1]]))])
def test_drawing_without_groups_gets_commented_rooms_and_theme_keys(write_file, drawing):
    imported = ImportedMap(write_file(drawing))
    assert not imported.game.map.has_rooms
    text = imported.text.replace("# rooms:", "rooms:").replace("# theme:", "theme:")
    game = boardgen.load(write_file(text, "edited.yaml"))
    assert game.map.auto_rooms
    assert game.theme != imported.game.theme


@pytest.mark.parametrize(
    "label", ["no", "auto", "010", "a: b", "#", "Room #3", "~", "[x], {y}", "it's", "- é", "<<", "*a", "“Den”"]
)
def test_yaml_special_label_is_preserved_as_room_name(import_dot, label):
    imported = import_dot(f'subgraph cluster {{ label="{label}"; a }}')
    assert get_room_nodes(imported) == {label: "a"}
    assert not imported.warnings


def test_duplicate_room_names_are_made_unique(import_dot):
    labels = zip("abcd", ["", "Hall", "Hall", "Room 1"])
    imported = import_dot("".join(f'subgraph cluster_{node} {{ label="{label}"; {node} }}' for node, label in labels))
    assert get_room_nodes(imported) == {"Room 2": "a", "Hall": "b", "Hall 2": "c", "Room 1": "d"}
    assert imported.warnings == "renamed rooms that share a name: 'Hall' to 'Hall 2'"


def test_long_and_unprintable_room_names_are_replaced(import_dot):
    labels = zip("abc", ["x" * 70, "x" * 80, "中文"])
    imported = import_dot("".join(f'subgraph cluster_{node} {{ label="{label}"; {node} }}' for node, label in labels))
    assert list(get_room_nodes(imported)) == ["x" * 59 + "…", "x" * 53 + "… 2", "Room 1"]
    assert "cut labels" in imported.warnings
    assert "cannot print" in imported.warnings


@pytest.mark.parametrize(
    ("label", "name", "is_outdoor"),
    [
        ("Yard (outdoor)", "Yard", True),
        ("(OUTSIDE) Yard", "Yard", True),
        ("Yard (north, outdoors)", "Yard (north)", True),
        ("(outside)", "Room 1", True),
        ("Outside", "Outside", False),
    ],
)
def test_outdoor_keyword_in_parentheses_makes_room_outdoor(import_dot, label, name, is_outdoor):
    (room,) = import_dot(f'subgraph cluster {{ label="{label}"; a }}').game.map.rooms
    assert (room.name, room.is_outdoor) == (name, is_outdoor)


def test_long_room_node_list_is_wrapped(write_file):
    nodes = [f"stall, {number}" for number in range(40)]
    chain = " -- ".join(f'"{node}"' for node in nodes)
    imported = ImportedMap(write_file(f'graph {{ subgraph cluster {{ label="Market (outdoor)"; {chain} }} }}'))
    assert list(imported.game.map.rooms[0].nodes) == nodes
    section = imported.text.partition("\nrooms:\n")[2].partition("\n\n")[0]
    assert max(map(len, section.splitlines())) < 130


def test_room_excludes_disconnected_nodes(import_dot):
    imported = import_dot("subgraph cluster_0 { label=Hall; a; note } subgraph cluster_1 { label=Isle; x -- y }")
    assert get_room_nodes(imported) == {"Hall": "a"}
    assert "no node of their own: 'Isle'" in imported.warnings


def test_node_room_attribute_overrides_group(import_dot):
    hall = "subgraph cluster { label=Hall; a; b }"
    imported = import_dot(f'{hall} b [room="Yard"]; c [room=hall]; d [room="yard (outdoor)"]; a [room=none]')
    assert get_room_nodes(imported) == {"Hall": "a c", "Yard": "b d"}
    assert get_outdoor_room_names(imported) == ["Yard"]


def test_nested_and_reopened_dot_clusters_become_rooms(import_dot):
    imported = import_dot(
        "subgraph cluster_0 { a; b } subgraph cluster_1 { graph [label=<<b>Den</b>>]; a; c }"
        "subgraph cluster_0 { label=Wing; subgraph cluster_2 { label=Safe; { rank=same; b } } }"
        "subgraph porch { cluster=true; d }"
    )
    assert get_room_nodes(imported) == {"Wing": "a", "Safe": "b", "Den": "c", "Room 1": "d"}
    assert not imported.warnings


def test_labeled_dot_subgraph_becomes_room(import_dot):
    assert get_room_nodes(import_dot("label=Plan; subgraph wing { label=Wing; a; b }")) == {"Wing": "a b"}


@pytest.mark.parametrize(
    "body",
    [
        "{ rank=same; a; b }",
        "subgraph top { rank=same; label=Top; a; b }",
        "a -- { c; e }",
        "subgraph boxes { node [shape=box]; a; b }",
        "subgraph cluster { style=invis; a; b }",
    ],
)
def test_layout_only_dot_subgraph_makes_no_room(import_dot, body):
    assert not get_room_nodes(import_dot(body))


def test_mermaid_subgraphs_become_rooms(write_file):
    chart = """flowchart LR
      a --- b --- c --- d --- e
      subgraph house [The house]
        subgraph wing ["East #amp; west"]
          a & b
          subgraph Safe
            b
          end
        end
      end
      subgraph Back yard (outdoor)
        a --- c
      end
      subgraph bare [" "]
        d
    """
    imported = ImportedMap(write_file(chart, "map.mmd"))
    assert get_room_nodes(imported) == {"East & west": "a", "Safe": "b", "Back yard": "c", "Room 1": "d"}
    assert get_outdoor_room_names(imported) == ["Back yard"]
    assert imported.warnings == "made no rooms of groups that have no node of their own: 'The house'"


def test_group_used_as_edge_endpoint_is_node_of_its_room(write_file):
    chart = 'graph LR\nsubgraph yard ["Yard (outside)"]\nc --- d\nend\nb --- c\nb --- yard'
    imported = ImportedMap(write_file(chart, "map.mmd"))
    assert get_room_nodes(imported) == {"Yard": "Yard c d"}
    assert get_outdoor_room_names(imported) == ["Yard"]


def make_graphml_chain(*ids):
    return "".join(f'<edge source="{source}" target="{target}"/>' for source, target in pairwise(ids))


def test_yed_groups_become_rooms(write_file):
    safe = make_yed_node("n3", "", 0, f"<graph>{make_yed_node('n4', 'B', 50)}</graph>")
    wing = make_yed_node("n1", "Wing", 0, f"<graph>{make_yed_node('n2', 'A', 0)}{safe}</graph>")
    imported = ImportedMap(
        write_file(make_graphml_document(wing + make_yed_node("n5", "C", 99) + make_graphml_chain("n2", "n4", "n5")))
    )
    assert get_room_nodes(imported) == {"Wing": "A", "Room 1": "B"}
    assert not imported.warnings


def test_nested_graphml_graphs_and_room_attributes_become_rooms(write_file):
    body = '<node id="Lobby"><graph><node id="a"/></graph></node>'
    body += '<node id="n7"><graph><node id="b"/></graph></node>'
    body += '<node id="c"><data key="r">0</data></node>'
    keys = '<key id="r" for="node" attr.name="Room"/>'
    imported = ImportedMap(write_file(make_graphml_document(body + make_graphml_chain(*"abc"), keys)))
    assert get_room_nodes(imported) == {"Lobby": "a", "Room 1": "b", "0": "c"}


def test_gml_groups_and_room_attributes_become_rooms(write_file):
    text = """graph [
      node [ id 0 label "A" gid 4 ] node [ id 1 label "B" gid 5 ]
      node [ id 2 label "C" room "Den" ] node [ id 3 label "D" gid 99 ]
      node [ id 4 label "Wing" isGroup 1 ] node [ id 5 isGroup 1 gid 4 ]
      edge [ source 0 target 1 ] edge [ source 1 target 2 ] edge [ source 2 target 3 ]
    ]"""
    imported = ImportedMap(write_file(text, "map.gml"))
    assert get_room_nodes(imported) == {"Wing": "A", "Room 1": "B", "Den": "C"}
    assert not imported.warnings


def make_drawio_area(id, label, x, y, width, height, style="html=1"):
    return (
        f'<mxCell id="{id}" value={quoteattr(label)} style="{style}" vertex="1" parent="1">'
        f'<mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/></mxCell>'
    )


@pytest.fixture
def import_drawio(write_file):
    """Return an importer for nodes a to d in a row, 100 apart; keyword arguments set their parents."""

    def import_cells(*cells, **parents):
        nodes = [make_drawio_shape(id, id, 100 * x, parent=parents.get(id, "1")) for x, id in enumerate("abcd")]
        return ImportedMap(
            write_file(
                make_drawio_model(
                    *cells, *nodes, make_drawio_edge("a", "b"), make_drawio_edge("b", "c"), make_drawio_edge("c", "d")
                )
            )
        )

    return import_cells


def test_drawio_swimlanes_containers_and_groups_become_rooms(import_drawio):
    wing = make_drawio_shape("wing", "<b>East</b> wing", style="swimlane;html=1")
    safe = make_drawio_shape("safe", "Safe", y=50, parent="wing", style="container=1")
    imported = import_drawio(
        wing, safe, make_drawio_shape("pair", style="group"), a="wing", b="safe", c="pair", d="pair"
    )
    assert get_room_nodes(imported) == {"East wing": "a", "Safe": "b", "Room 1": "c d"}
    assert not imported.warnings


def test_drawio_group_around_single_node_makes_no_room(import_drawio):
    wing = make_drawio_shape("wing", "Wing", style="swimlane")
    imported = import_drawio(wing, make_drawio_shape("icon", style="group", parent="wing"), a="wing", b="icon")
    assert get_room_nodes(imported) == {"Wing": "a b"}


def test_drawio_shapes_enclosing_nodes_become_rooms(import_drawio):
    house = make_drawio_area("house", "House", -50, -50, 320, 100)
    hall = make_drawio_area("hall", "", -20, -30, 160, 60)
    title = make_drawio_shape("title", "Hall", 50, -25, style="text")
    imported = import_drawio(house, hall, title, make_drawio_area("halo", "Note", 290, -20, 50, 50))
    assert get_room_nodes(imported) == {"Hall": "a b", "House": "c"}
    assert imported.warnings == "left out captions and shapes that no edge joins: 'Note'"


def test_labeled_drawio_box_names_group_with_same_nodes(import_drawio):
    imported = import_drawio(
        make_drawio_area("hall", "Hall", -20, -30, 160, 60),
        make_drawio_shape("pair", style="group"),
        a="pair",
        b="pair",
    )
    assert get_room_nodes(imported) == {"Hall": "a b"}


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("rounded=1", {"Hall": "a b c d"}),
        ("ellipse", {"Hall": "b c"}),
        ("rotation=90", {"Hall": "b c"}),
        ("text", {}),
        ("image;image=plan.png", {}),
    ],
)
def test_drawio_room_contains_nodes_inside_rendered_shape(import_drawio, style, expected):
    assert get_room_nodes(import_drawio(make_drawio_area("hall", "Hall", 0, -20, 320, 200, style))) == expected


@pytest.fixture
def import_excalidraw(write_file):
    """Return an importer for nodes a to d in a row, 200 apart; keyword arguments add fields to them."""

    def import_elements(*elements, **fields):
        nodes = [make_excalidraw_shape(id, 200 * x, 0, **fields.get(id, {})) for x, id in enumerate("abcd")]
        labels = [make_excalidraw_text(id, container_id=id) for id in "abcd"]
        arrows = [make_excalidraw_arrow("a", "b"), make_excalidraw_arrow("b", "c"), make_excalidraw_arrow("c", "d")]
        return ImportedMap(write_file(make_excalidraw_scene(*elements, *nodes, *labels, *arrows), "map.excalidraw"))

    return import_elements


def test_excalidraw_frames_become_rooms(import_excalidraw):
    yard = make_excalidraw_shape("yard", 100, 0, "frame", 300, name="Yard (outdoor)")
    imported = import_excalidraw(
        yard, make_excalidraw_shape("bare", 600, 0, "frame", 100, name=None), c={"frameId": "yard"}
    )
    assert get_room_nodes(imported) == {"Yard": "a b c", "Room 1": "d"}
    assert get_outdoor_room_names(imported) == ["Yard"]
    assert not imported.warnings


def test_excalidraw_groups_become_rooms(import_excalidraw):
    title = make_excalidraw_text("Wing", 0, -90) | {"groupIds": ["wing"]}
    inner = {"groupIds": ["den", "wing"]}
    imported = import_excalidraw(title, a={"groupIds": ["icon", "wing"]}, b=inner, c=inner, d={"groupIds": 7})
    assert get_room_nodes(imported) == {"Wing": "a", "Room 1": "b c"}
    assert not imported.warnings


@pytest.mark.slow
def test_excalidraw_shapes_enclosing_nodes_become_rooms(import_excalidraw):
    hall = [make_excalidraw_shape("hall", 100, 0, size=320), make_excalidraw_text("Hall", 100, -120)]
    den = [make_excalidraw_shape("den", 500, 0, "ellipse", 320), make_excalidraw_text("Den", container_id="den")]
    imported = import_excalidraw(*hall, *den, make_excalidraw_shape("plan", 300, 0, "image", 900))
    assert get_room_nodes(imported) == {"Hall": "a b", "Den": "c d"}


def test_excalidraw_shape_rotation_changes_enclosed_nodes(import_excalidraw):
    upright = {"id": "hall", "type": "rectangle", "x": 60, "y": -160, "width": 80, "height": 320}
    assert not get_room_nodes(import_excalidraw(upright))
    assert get_room_nodes(import_excalidraw(upright | {"angle": math.pi / 2})) == {"Room 1": "a b"}


@pytest.fixture
def import_tiled(write_file):
    """Return an importer for 2 rows of 4 hexes, 40 apart: A1 at (20, 20), A2 at (40, 50), D2 a wall."""

    def import_objects(*objects):
        body = make_tmx_layer([[1, 1, 1, 1], [1, 1, 1, 2]]) + f"<objectgroup>{''.join(objects)}</objectgroup>"
        return ImportedMap(write_file(make_tmx(body), "map.tmx"), walls=frozenset({2}))

    return import_objects


def test_tiled_rectangles_and_polygons_become_rooms(import_tiled):
    imported = import_tiled(
        '<object name="Yard (outdoor)" x="0" y="0" width="180" height="70"/>',
        '<object name="Shed" x="10" y="10"><polygon points="0,0 70,0 30,55"/></object>',
        '<object name="Well" x="90" y="10" width="20" height="20"/>',
    )
    assert get_room_nodes(imported) == {"Shed": "A1 B1 A2", "Yard": "C1 D1 B2 C2"}
    assert get_outdoor_room_names(imported) == ["Yard"]
    assert {name: node.label for name, node in imported.nodes.items() if node.label} == {"C1": "Well"}
    assert not imported.warnings


def test_tiled_area_sets_role_and_item(import_tiled):
    imported = import_tiled(
        '<object name="Start" x="0" y="10" width="70" height="20"/>',
        '<object name="Vault (goal, key)" x="70" y="40" width="150" height="20"/>',
    )
    assert get_room_nodes(imported) == {"Vault": "B2 C2"}
    assert (imported.nodes["A1"].role, imported.nodes["C2"].role) == ("start", "goal")
    assert imported.nodes["C2"].features


def test_tiled_room_class_or_property_makes_room_from_single_hex(import_tiled):
    den = '<properties><property name="room" value="Den"/></properties>'
    imported = import_tiled(
        '<object class="room" x="10" y="10" width="20" height="20"/>',
        f'<object x="60" y="20">{den}</object>',
        f'<object x="90" y="10" width="60" height="20">{den}</object>',
    )
    assert get_room_nodes(imported) == {"Room 1": "A1", "Den": "B1 C1 D1"}


@pytest.mark.parametrize(
    ("object_xml", "warning"),
    [
        ('<object name="Sea" x="900" y="0"><polygon points="0,0 9,0 0,9"/></object>', "own: 'Sea'"),
        ('<object name="Torn" x="0" y="0"><polygon points="0,0 99,x 0,99"/></object>', "name: 'Torn'"),
        ('<object name="Road" x="0" y="0"><polyline points="0,0 99,0 0,99"/></object>', "name: 'Road'"),
        ('<object id="4" x="0" y="0" width="99" height="99"/>', "name: number '4'"),
        ('<object name="Old" visible="0" x="0" y="0" width="99" height="99"/>', "objects: 'Old'"),
    ],
)
def test_tiled_object_that_makes_no_room_is_named_in_warning(import_tiled, object_xml, warning):
    imported = import_tiled(object_xml)
    assert not get_room_nodes(imported)
    assert warning in imported.warnings


def test_cropped_flat_top_tiled_json_has_expected_rooms(write_file):
    corners = [{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 80}, {"x": 0, "y": 80}]
    objects = [
        {"name": "Hall", "x": 70, "y": 0, "polygon": corners},
        {"name": "Den", "x": 120, "y": 20, "width": 80, "height": 20, "rotation": 90, "ellipse": True},
    ]
    body = {
        **{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd"},
        **{"tilewidth": 40, "tileheight": 40, "hexsidelength": 20},
        "layers": [{"width": 4, "height": 2, "data": [0, 0, 1, 1] * 2}, {"type": "objectgroup", "objects": objects}],
    }
    assert get_room_nodes(ImportedMap(write_file(json.dumps(body), "map.tmj"))) == {"Hall": "A1 A2", "Den": "B1 B2"}


def test_warnings_list_recognized_columns_and_keywords(write_file):
    imported = ImportedMap(write_file("from,to,length,mood\nA,B,far,dark\n", "map.csv"))
    assert "length, colour, one_way, kind and locked" in imported.warnings
    assert "a kind (door, stairs, vent or window) and a lock" in imported.warnings
