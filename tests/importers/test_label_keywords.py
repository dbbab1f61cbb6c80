"""Test importing keywords, such as `START` or `Item: Lamp`, that have their own line in a node's label."""

from itertools import pairwise

import pytest

from tests.support.diagrams import (
    ImportedMap,
    get_features_by_node,
    get_nodes_by_room,
    get_role_by_node,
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
)

LABEL_BY_NODE_ID = {"a": "Great\nHall\nSTART\nItem: Lamp", "b": "Cupboard\nHide", "c": "GOAL\nVault"}
EDGES = list(pairwise(LABEL_BY_NODE_ID))


def format_nodes(template, line_break):
    return "".join(
        template.format(node_id, label.replace("\n", line_break)) for node_id, label in LABEL_BY_NODE_ID.items()
    )


def format_edges(template):
    return "".join(template.format(*edge) for edge in EDGES)


def make_drawio(style, line_break):
    shapes = [
        make_drawio_shape(node_id, label.replace("\n", line_break), 100 * index, style=style)
        for index, (node_id, label) in enumerate(LABEL_BY_NODE_ID.items())
    ]
    return make_drawio_model(*shapes, *(make_drawio_edge(*edge) for edge in EDGES))


def make_graphml(content, line_break):
    nodes = format_nodes(f'<node id="{{}}"><data key="label">{content}</data></node>', line_break)
    return make_graphml_document(nodes + format_edges('<edge source="{}" target="{}"/>'))


SOURCE_BY_FILE_NAME = {
    "plain.drawio": make_drawio("rounded=1", "\n"),
    "newline.drawio": make_drawio("html=1", "\n"),
    "div.drawio": make_drawio("html=1", "</div><div>"),
    "map.excalidraw": make_excalidraw_scene(
        *(make_excalidraw_shape(node_id, 200 * index, 0) for index, node_id in enumerate(LABEL_BY_NODE_ID)),
        *(make_excalidraw_text(label, container_id=node_id) for node_id, label in LABEL_BY_NODE_ID.items()),
        *(make_excalidraw_arrow(*edge) for edge in EDGES),
    ),
    "break.mmd": "graph LR\n" + format_nodes("{}[{}]\n", "<br>") + "a --- b --- c",
    "markdown.mmd": "graph LR\n" + format_nodes('{}["`{}`"]\n', "\n") + "a --- b --- c",
    "escape.dot": "graph {" + format_nodes('{} [label="{}"];', r"\n") + "a -- b -- c }",
    "record.dot": "graph {" + format_nodes('{} [shape=record label="{}"];', "|") + "a -- b -- c }",
    "html.dot": "graph {" + format_nodes("{} [label=<{}>];", "<br/>") + "a -- b -- c }",
    "id.dot": "graph {" + format_nodes(' -- "{1}"', r"\l").removeprefix(" --") + "}",
    "plain.graphml": make_graphml("{}", "\n"),
    "yed.graphml": make_graphml("<y:NodeLabel>{}</y:NodeLabel>", "</y:NodeLabel><y:NodeLabel>"),
    "map.gml": "graph ["
    + format_nodes('node [ id {} label "{}" ]', "&#10;")
    + format_edges("edge [ source {} target {} ]")
    + "]",
    "map.csv": "".join(f'"{LABEL_BY_NODE_ID[source]}","{LABEL_BY_NODE_ID[target]}"\n' for source, target in EDGES),
}


@pytest.fixture
def import_label(write_file):
    return lambda label: ImportedMap(
        write_file(
            make_drawio_model(
                make_drawio_shape("a", label), make_drawio_shape("b", "Yard", 100), make_drawio_edge("a", "b")
            )
        )
    )


@pytest.mark.parametrize("file_name", SOURCE_BY_FILE_NAME)
def test_keywords_set_roles_and_features_in_every_format(write_file, file_name):
    imported = ImportedMap(write_file(SOURCE_BY_FILE_NAME[file_name], file_name))
    assert [(node.label or node.name, node.role, dict(node.features)) for node in imported.nodes.values()] == [
        ("Great Hall", "start", {"item": "Lamp"}),
        ("Cupboard", None, {"hide": True}),
        ("Vault", "goal", {}),
    ]


@pytest.mark.parametrize(
    ("label", "expected_name", "expected_role", "expected_features"),
    [
        ("Hall\nstart", "Hall", "start", {}),
        ("Start\nHall", "Hall", "start", {}),
        ("HALL\nSTART", "HALL", "start", {}),
        ("12\n[START]", "12", "start", {}),
        ("Garage\nEXIT", "Garage", "exit", {}),
        ("GARAGE\nRole: exit", "GARAGE", "exit", {}),
        ("Crypt\nrole = spawn", "Crypt", "spawn", {}),
        ("START\nEntrance", "Entrance", "start", {}),
        ("Exit\nGOAL", "Exit", "goal", {}),
        ("EXIT\n2", "EXIT 2", "exit", {}),
        ("START\nItem: Lamp", "START", "start", {"item": "Lamp"}),
        ("Exit\nItem: Lamp", "Exit", "exit", {"item": "Lamp"}),
        ("Desk\n• Item:\nBrass key", "Desk", None, {"item": "Brass key"}),
        ("Desk\nItem: none\nHide: no", "Desk", None, {}),
        ("Desk (noisy)\nKEY", "Desk", None, {"item": "KEY", "noisy": True}),
        ("Safe\nGoal, hiding place", "Safe", "goal", {"hide": True}),
    ],
)
def test_keyword_line_is_removed_from_name(import_label, label, expected_name, expected_role, expected_features):
    imported = import_label(label)
    node = imported.nodes[expected_name]
    assert (node.role, dict(node.features)) == (expected_role, expected_features)
    assert not imported.warnings


@pytest.mark.parametrize(
    "label",
    [
        *("Fire\nExit", "Dead\nEnd", "DEAD\nEND", "Main\nEntrance", "Entrance\nHall", "Exit\nramp"),
        *("Start\nof the tunnel", "Key\nWest", "Long\nKey", "Noisy\nBar", "Lost\nItem", "Hall\nRole: kitchen"),
    ],
)
def test_wrapped_name_has_no_role_or_feature(import_label, label):
    imported = import_label(label)
    assert list(imported.nodes) == [label.replace("\n", " "), "Yard"]
    assert (get_role_by_node(imported), get_features_by_node(imported)) == ({}, {})


def test_ambiguous_keyword_warns(import_label):
    warnings = import_label("Garage\nExit").warnings
    assert "'Exit' in 'Garage Exit'; to set one, write the line like `Role: exit`" in warnings


def test_second_item_is_dropped_with_warning(import_label):
    imported = import_label("Desk\nItems: Lamp, Rope")
    assert get_features_by_node(imported) == {"Desk": {"item": "Lamp"}}
    assert "left out second items: 'Rope' at 'Desk'" in imported.warnings


def test_csv_name_matching_ignores_line_breaks_but_not_keywords(write_file):
    table = '"Great\nHall",Yard\nGreat Hall,Well\nWell,"Yard\nSTART"\n'
    imported = ImportedMap(write_file(table, "map.csv"))
    assert list(imported.nodes) == ["Great Hall", "Yard", "Well", "Yard 2"]
    assert "keyword lines: 'Yard' / 'Yard START'" in imported.warnings


def test_group_keyword_is_removed_from_room_and_node_names(write_file):
    chart = 'graph LR\nsubgraph s ["Yard (outside)<br>START"]\nc\nend\nb --- c\nb --- s'
    imported = ImportedMap(write_file(chart, "map.mmd"))
    assert (get_nodes_by_room(imported), get_role_by_node(imported)) == ({"Yard": ["Yard", "c"]}, {"Yard": "start"})


def test_tiled_area_name_sets_room_and_role(write_file):
    area = '<objectgroup><object name="Vault&#10;GOAL" x="0" y="0" width="80" height="40"/></objectgroup>'
    imported = ImportedMap(write_file(make_tmx(make_tmx_layer([[1] * 4] * 3) + area), "map.tmx"))
    assert (list(get_nodes_by_room(imported)), list(get_role_by_node(imported).values())) == (["Vault"], ["goal"])
