"""Test importing GML as Gephi and igraph export it."""

import pytest

from tests.support.diagrams import (
    IMPORT_INPUT_DIRECTORY,
    ImportedMap,
    get_features_by_node,
    import_input,
    make_graphml_document,
)

GEPHI_GML = (IMPORT_INPUT_DIRECTORY / "gephi-ids.gml").read_text("utf-8")


def test_gephi_edge_fill_makes_patrol(write_file):
    assert import_input(write_file, "gephi-colours.gml").patrols == {"blue": ("loop", "A", "B", "C")}


@pytest.mark.parametrize(
    "name", ["Great Hall", "Great West Hall", "Room [2]", "#7", 'The "big" one', "Cut&copy", "Küche 2"]
)
def test_gephi_unquoted_id_is_read_to_end_of_line(write_file, name):
    imported = ImportedMap(write_file(GEPHI_GML.replace("Great Hall", name).replace("\n", "\r\n"), "map.gml"))
    assert list(imported.lengths) == [f"{name}-Vault"]


def test_gephi_file_with_several_entries_on_a_line_imports(write_file):
    extra_gml = 'node [\nid 7 label "Yard"\n]\nnode [\nid 8 ]\n'
    extra_gml += "edge [\nsource 7 target 8\n]\nedge [\nsource 7\ntarget Vault ]"
    imported = ImportedMap(write_file(GEPHI_GML.replace("directed 0", extra_gml), "map.gml"))
    assert list(imported.lengths) == ["Yard-8", "Yard-Vault", "Great Hall-Vault"]


def test_gephi_column_titles_with_punctuation_are_keys(write_file):
    imported = ImportedMap(write_file(GEPHI_GML.replace("value 1.0", 'Größe(m) "2"\nOne-way "true"'), "map.gml"))
    assert imported.one_way == ["Great Hall-Vault"]


@pytest.mark.parametrize("one_way_option", [False, True])
def test_igraph_file_has_exactly_one_one_way_edge(write_file, one_way_option):
    imported = import_input(write_file, "igraph.gml", one_way=one_way_option)
    assert imported.one_way == ["R&D-Yard"]
    assert list(imported.nodes) == ["Hall", "Küche", "R&D", "Yard"]
    assert get_features_by_node(imported) == {"Hall": {"hide": True}}


@pytest.mark.parametrize(
    ("file_name", "source"),
    [
        ("map.dot", "digraph { a -> b [oneway=yes]; b -> c; c -> a [one_way=false] }"),
        (
            "map.graphml",
            make_graphml_document(
                '<node id="a"/><node id="b"/><node id="c"/><edge source="b" target="c"/>'
                '<edge source="a" target="b"><data key="One Way">1.0</data></edge>'
                '<edge source="c" target="a"><data key="One Way">NaN</data></edge>'
            ),
        ),
    ],
    ids=["dot", "graphml"],
)
def test_one_way_data_applies_in_other_formats(write_file, file_name, source):
    assert ImportedMap(write_file(source, file_name)).one_way == ["a-b"]
