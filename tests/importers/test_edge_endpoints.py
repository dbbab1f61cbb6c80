"""Test which shape each endpoint of an edge joins, in draw.io and Excalidraw."""

import pytest

from tests.support.diagrams import (
    ImportedMap,
    get_features_by_node,
    get_nodes_by_room,
    get_role_by_node,
    import_input,
    make_drawio_edge,
    make_drawio_model,
    make_excalidraw_arrow,
    make_excalidraw_line,
    make_excalidraw_scene,
    make_excalidraw_shape,
    make_excalidraw_text,
)


def make_vertex(key, x, y, width=100, height=60, style="", parent="1", label=None):
    return (
        f'<mxCell id="{key}" value="{key if label is None else label}" style="{style}" vertex="1" '
        f'parent="{parent}"><mxGeometry x="{x}" y="{y}" width="{width}" height="{height}"/></mxCell>'
    )


def make_unattached_edge(source, x, y, parent="1"):
    return (
        f'<mxCell edge="1" parent="{parent}" source="{source}"><mxGeometry relative="1">'
        f'<mxPoint x="0" y="0" as="sourcePoint"/><mxPoint x="{x}" y="{y}" as="targetPoint"/>'
        "</mxGeometry></mxCell>"
    )


def make_polygon(*points):
    return {"id": "polygon", "type": "line", "x": 0, "y": 0, "points": points}


@pytest.fixture
def import_drawio(write_file):
    """Import cells beside Gate at (0, 0) and Yard at (200, 0), which an edge joins."""
    base = make_vertex("Gate", 0, 0), make_vertex("Yard", 200, 0), make_drawio_edge("Gate", "Yard")
    return lambda *cells: ImportedMap(write_file(make_drawio_model(*base, *cells), "map.drawio"))


@pytest.fixture
def import_excalidraw(write_file):
    """Import elements beside Gate at (0, 0) and Yard at (200, 0), which an arrow joins."""
    base = (
        make_excalidraw_shape("a", 0, 0),
        make_excalidraw_shape("b", 200, 0),
        make_excalidraw_text("Gate", container_id="a"),
        make_excalidraw_text("Yard", container_id="b"),
        make_excalidraw_arrow("a", "b"),
    )
    return lambda *elements: ImportedMap(write_file(make_excalidraw_scene(*base, *elements), "map.excalidraw"))


@pytest.mark.parametrize("file_name", ["touching-end.drawio", "edge-to-row.drawio"])
def test_touching_end_and_row_edge_join_their_shapes(write_file, file_name):
    imported = import_input(write_file, file_name)
    assert (list(imported.lengths), get_nodes_by_room(imported)) == (["Gate-Yard", "Yard-Well"], {})
    assert not imported.warnings


@pytest.mark.parametrize(
    ("style", "x", "y", "is_joined"),
    [
        ("", 450, 30, True),
        ("", 391, 30, True),
        ("", 380, 30, False),
        ("rotation=90", 450, -20, True),
        ("rotation=90", 400, 30, False),
        ("text", 450, 30, False),
    ],
)
def test_unattached_end_joins_shape_within_tolerance(import_drawio, style, x, y, is_joined):
    imported = import_drawio(make_vertex("Well", 400, 0, style=style), make_unattached_edge("Yard", x, y))
    assert ("Yard-Well" in imported.lengths, "loose edges" in imported.warnings) == (is_joined, not is_joined)


def test_unattached_end_is_relative_to_its_container(import_drawio):
    imported = import_drawio(
        make_vertex("Wing", 1000, 1000, 400, 300, "swimlane"),
        make_vertex("Well", 50, 50, parent="Wing"),
        make_unattached_edge("Yard", 45, 80, parent="Wing"),
    )
    assert (list(imported.lengths), get_nodes_by_room(imported)) == (["Gate-Yard", "Yard-Well"], {"Wing": ["Well"]})


def test_container_with_unattached_end_stays_room(import_drawio):
    imported = import_drawio(
        make_vertex("Wing", 1000, 0, 400, 300, "swimlane"),
        make_vertex("Well", 50, 50, parent="Wing"),
        make_drawio_edge("Yard", "Well"),
        make_unattached_edge("Gate", 1300, 200),
    )
    assert (list(imported.nodes), get_nodes_by_room(imported)) == (["Gate", "Yard", "Well"], {"Wing": ["Well"]})
    assert "loose edges" in imported.warnings


def test_nested_outline_with_unattached_end_stays_room(import_drawio):
    outlines = make_vertex("Wing", -50, -50, 400, 300), make_vertex("Keep", -90, -90, 900, 900)
    imported = import_drawio(*outlines, make_unattached_edge("Gate", 150, 200))
    assert (list(imported.nodes), get_nodes_by_room(imported)) == (["Gate", "Yard"], {"Wing": ["Gate", "Yard"]})


def test_unattached_end_on_artwork_joins_its_group(import_drawio):
    imported = import_drawio(
        make_vertex("Well", 400, 0, style="group"),
        make_vertex("icon", 0, 0, 20, 20, parent="Well", label=""),
        make_drawio_edge("Yard", "Well"),
        make_unattached_edge("Gate", 410, 10),
    )
    assert list(imported.lengths) == ["Gate-Yard", "Yard-Well", "Gate-Well"]


@pytest.mark.parametrize(
    ("box_style", "row_style", "cell_style"),
    [
        ("swimlane", "text", "part=1"),
        ("swimlane", "portConstraint=eastwest", "part=1"),
        ("rounded=1", "shape=partialRectangle", "connectable=0;shape=partialRectangle"),
        ("swimlane;childLayout=stackLayout", "portConstraint=eastwest", "part=1"),
        ("shape=table;childLayout=tableLayout", "shape=tableRow", "shape=partialRectangle"),
    ],
)
@pytest.mark.parametrize("target", ["row", "cell"])
def test_edge_to_row_or_cell_joins_its_box(import_drawio, box_style, row_style, cell_style, target):
    imported = import_drawio(
        make_vertex("Well", 400, 0, style=box_style),
        make_vertex("row", 0, 26, 100, 30, row_style, "Well"),
        make_vertex("cell", 50, 0, 50, 30, cell_style, "row"),
        make_drawio_edge("Yard", target),
    )
    assert (list(imported.lengths), get_nodes_by_room(imported)) == (["Gate-Yard", "Yard-Well"], {})
    assert not imported.warnings


@pytest.mark.parametrize("style", ["text", "text;portConstraint=eastwest", "rounded=1"])
def test_free_standing_child_of_container_is_a_node(import_drawio, style):
    wing = make_vertex("Wing", 400, 0, 400, 300, "swimlane")
    imported = import_drawio(
        wing, make_vertex("Well", 40, 40, style=style, parent="Wing"), make_drawio_edge("Yard", "Well")
    )
    assert get_nodes_by_room(imported) == {"Wing": ["Well"]}


def test_rows_set_role_and_item_of_their_box(import_drawio):
    rows = [
        make_vertex(f"row{index}", 0, 20 * index, 100, 20, "text", "Well", label)
        for index, label in enumerate(["Exit", "a rope", "Item: Lamp"])
    ]
    imported = import_drawio(make_vertex("Well", 400, 0, style="swimlane"), *rows, make_drawio_edge("Yard", "Well"))
    assert (get_role_by_node(imported), get_features_by_node(imported)) == (
        {"Well": "exit"},
        {"Well": {"item": "Lamp"}},
    )


def test_drawio_polygon_room_excludes_node_outside_its_vertices(import_drawio):
    style = "shape=mxgraph.basic.polygon;polyCoords=[[0,0],[1,0],[1,0.4],[0.4,0.4],[0.4,1],[0,1]]"
    wing = make_vertex("Wing", -20, -20, 340, 340, style)
    imported = import_drawio(wing, make_vertex("Well", 200, 200), make_drawio_edge("Yard", "Well"))
    assert get_nodes_by_room(imported) == {"Wing": ["Gate", "Yard"]}


def test_excalidraw_polygon_input_is_a_room(write_file):
    imported = import_input(write_file, "polygon-room.excalidraw")
    assert (get_nodes_by_room(imported), len(imported.lengths)) == ({"Room 1": ["Hall", "Vault"]}, 3)
    assert not imported.warnings


def test_excalidraw_polygon_room_excludes_outside_nodes_and_text(import_excalidraw):
    wing = make_polygon([-60, -60], [300, -60], [300, 90], [90, 90], [90, 300], [-60, 300], [-57, -55])
    well = (
        make_excalidraw_shape("c", 200, 200),
        make_excalidraw_text("Well", container_id="c"),
        make_excalidraw_arrow("b", "c"),
    )
    imported = import_excalidraw(
        wing, make_excalidraw_text("Wing", 0, 200), make_excalidraw_text("Draft", 280, 280), *well
    )
    assert get_nodes_by_room(imported) == {"Wing": ["Gate", "Yard"]}


def test_excalidraw_polygon_touched_by_line_is_node(import_excalidraw):
    tower = make_polygon([400, 40], [440, -40], [480, 40], [400, 40])
    imported = import_excalidraw(tower, make_excalidraw_text("Tower", 440, 10), make_excalidraw_line(235, 0, 180, 0))
    assert list(imported.lengths) == ["Gate-Yard", "Yard-Tower"]


def test_excalidraw_outline_with_unattached_end_stays_room(import_excalidraw):
    imported = import_excalidraw(
        make_excalidraw_shape("wing", 100, 0, size=500),
        make_excalidraw_text("Wing", container_id="wing"),
        make_excalidraw_line(0, 35, 0, 100),
    )
    assert (list(imported.nodes), get_nodes_by_room(imported)) == (["Gate", "Yard"], {"Wing": ["Gate", "Yard"]})


def test_excalidraw_arrow_to_node_text_joins_node(import_excalidraw):
    well = make_excalidraw_shape("c", 400, 0), make_excalidraw_text("Well", container_id="c")
    imported = import_excalidraw(
        *well, make_excalidraw_text("a rope", 200, 15), make_excalidraw_arrow("c", "text a rope")
    )
    assert list(imported.lengths) == ["Gate-Yard", "Well-Yard"]


def test_excalidraw_texts_joined_inside_one_shape_stay_nodes(import_excalidraw):
    texts = (
        make_excalidraw_text("Den", 500, 0),
        make_excalidraw_text("Loft", 600, 0),
        make_excalidraw_arrow("text Den", "text Loft"),
    )
    imported = import_excalidraw(
        make_excalidraw_shape("wing", 550, 0, size=300),
        *texts,
        make_excalidraw_arrow("b", "text Den"),
        make_excalidraw_arrow("a", "wing"),
    )
    assert "Den-Loft" in imported.lengths
