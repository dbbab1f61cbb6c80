"""Tests that the Mermaid importer reads flowcharts as Mermaid 13 renders them."""

import pytest

import boardgen
from boardgen.importers.diagram import ImportLog
from boardgen.importers.formats.mermaid.parser import read_mermaid
from boardgen.importers.label_text import split_lines
from tests.support.diagrams import ImportedMap, get_features_by_node, get_nodes_by_room, get_role_by_node, import_input


def parse_chart(body):
    return read_mermaid([f"flowchart LR\n{body}\n"], None, ImportLog("chart.mmd"))


@pytest.mark.parametrize(
    ("name", "expected_paths", "expected_labels"),
    [
        ("class-node.mmd", ["Hall-Gym", "Gym-Yard", "Yard-Hall", "Class-Hall", "Class-Gym"], {}),
        ("amp-id.mmd", ["R&D-B", "B-C", "C-R&D"], {}),
        ("colon-id.mmd", ["floor:1-floor:2"], {}),
        ("class-then-data.mmd", ["A-B"], {"A": "Hall"}),
        ("multiline.mmd", ["A-B"], {"A": "Great hall"}),
        ("labels.mmd", ["A-B", "B-C", "C-A"], {"A": "Hall, north", "B": "Back room"}),
    ],
)
def test_input_file_has_expected_paths_and_labels(write_file, name, expected_paths, expected_labels):
    imported = import_input(write_file, name)
    assert list(imported.lengths) == expected_paths
    assert {name: node.label for name, node in imported.nodes.items() if node.label} == expected_labels


def test_later_class_keeps_role(write_file):
    assert get_role_by_node(import_input(write_file, "two-classes.mmd")) == {"A": "start", "C": "goal"}


def test_class_before_metadata_sets_role(write_file):
    assert get_role_by_node(import_input(write_file, "class-then-data.mmd")) == {"A": "start"}


def test_inline_classes_and_class_statements_accumulate(write_file):
    chart = "graph LR\nA:::big --- B:::goal\nB:::big\nclass A start\nclass A hide\nclass B noisy,big"
    imported = ImportedMap(write_file(chart, "chart.mmd"))
    assert get_role_by_node(imported) == {"A": "start", "B": "goal"}
    assert get_features_by_node(imported) == {"A": {"hide": True}, "B": {"noisy": True}}


def test_edge_class_makes_patrol(write_file):
    assert import_input(write_file, "edge-class.mmd").patrols == {"red": ("loop", "A", "B", "C")}


@pytest.mark.parametrize(
    "node_id",
    [
        *("R&D", "floor:1", "a,b", "c#1", "d*2", "50%", "it's", "a+b", "what?", "a/b", "a-", "b.", "厨房"),
        *("Class", "ClassDef", "Style", "LinkStyle", "Click", "Subgraph", "Direction", "End", "classroom"),
    ],
)
@pytest.mark.parametrize("remainder", ["--- X", "& Y --> X", "e1@--> X", "o--o X", "-- 2 --> X", "[Text] --- X"])
def test_node_id_at_start_of_statement_is_one_node(node_id, remainder):
    connector = parse_chart(f"{node_id} {remainder}".replace(" [", "[")).connectors[0]
    assert (connector.start, connector.end) == (node_id, "X")


@pytest.mark.parametrize(
    ("node", "expected_lines"),
    [
        ("A(two\n  lines)", ["two", "lines"]),
        ("A[/two\nlines/]", ["two", "lines"]),
        ('A["two\n  %% a comment\nlines"]', ["two", "lines"]),
        (r"A[two\nlines]", ["two", "lines"]),
        ("A[two<br/>lines]", ["two", "lines"]),
        ('A["`**two**\n_lines_`"]', ["two", "lines"]),
        ('A["x <y> z<w"]', ["x <y> z<w"]),
        ('A["say" more]', ["say more"]),
        ("A[|borders:lt|Text]", ["Text"]),
        ("A@{ label: 'it''s' }", ["it's"]),
        ('A@{ shape: rect, "label": "a, b}" }', ["a, b}"]),
        ("A@{\n shape: rect\n label: Hall, north\n }", ["Hall, north"]),
        ('A@{ label: "two\n lines" }', ["two", "lines"]),
        ("A[Old]@{ label: 12 }", ["12"]),
        ("A[Kept]@{ shape: circle }", ["Kept"]),
    ],
)
def test_node_label_has_displayed_lines(node, expected_lines):
    assert split_lines(parse_chart(f"{node} --- B[b]").shapes["A"].label) == expected_lines


@pytest.mark.parametrize(
    ("link", "expected_texts", "expected_arrow"),
    [
        ("-- a == b -->", ("a == b",), True),
        ("== a -- b ===", ("a -- b",), False),
        ('-- "a -- b" -->', ("a -- b",), True),
        ("-- two\nlines -->", ("two\nlines",), True),
        ("-. 2.5 .->", ("2.5",), True),
        ("<-- 2 -->", ("2",), False),
        ("o-->", (), True),
        ("<---", (), False),
    ],
)
def test_link_has_drawn_text_and_arrowhead(link, expected_texts, expected_arrow):
    [connector] = parse_chart(f"A {link} B").connectors
    assert (connector.start, connector.end, connector.texts, connector.has_arrow) == (
        "A",
        "B",
        expected_texts,
        expected_arrow,
    )


@pytest.mark.parametrize(
    ("statements", "expected_colors"),
    [
        ("e1:::r", ["red", ""]),
        ("e1@{ animate: true }; class L_B_C_0 r", ["", "red"]),
        ("class e1 r; linkStyle 0 stroke:blue", ["blue", ""]),
        ("class e1 r; linkStyle default stroke:blue", ["blue", "blue"]),
        ("classDef g stroke:green; class e1 r; class e1 g", ["green", ""]),
        ("classDef r stroke-width:4px; class e1 q", ["red", ""]),
        ("linkStyle 0 stroke:red; linkStyle 0 stroke-width:3px", ["", ""]),
        ("linkStyle 0 stroke:red,stroke:blue,fill-opacity:0", ["blue", ""]),
        ("linkStyle 1 stroke:red; linkStyle 1 interpolate basis", ["", "red"]),
        ("linkStyle default stroke:none; linkStyle 1 stroke:red", ["red"]),
    ],
)
def test_edge_styles_cascade(statements, expected_colors):
    diagram = parse_chart(f"A e1@--> B --> C\nclassDef r,q stroke:red\n{statements}")
    assert list(diagram.shapes) == ["A", "B", "C"]
    assert [connector.colors[0] for connector in diagram.connectors] == expected_colors


def test_link_id_between_node_lists_names_one_edge():
    diagram = parse_chart("A & B e1@--> C & D\nclassDef r stroke:red\nclass e1 r")
    assert [(connector.start, connector.end) for connector in diagram.connectors if connector.colors[0]] == [("B", "C")]


@pytest.mark.parametrize(
    ("subgraphs", "expected_rooms"),
    [
        ("subgraph s[One]; a[x] --- b[y]; end", {"One": ["a", "b"]}),
        ("subgraph s [One\ntwo]\na\nend", {"One two": ["a"]}),
        ("subgraph s [One]\na\nend\nsubgraph s\nb\nend", {"One": ["a", "b"]}),
        ("subgraph\na\nend\nsubgraph\nb\nend", {"Room 1": ["a"], "Room 2": ["b"]}),
    ],
)
def test_subgraphs_become_rooms(write_file, subgraphs, expected_rooms):
    assert (
        get_nodes_by_room(ImportedMap(write_file(f"graph LR\n{subgraphs}\na --- b --- c", "chart.mmd")))
        == expected_rooms
    )


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ("A(open --> B\nC(c) --- A", r":2:2: expected a link"),
        ("A -- B -- C", r":2:2: expected a link"),
        ("A --- B\nA@{ label: 'open }", r":3:1: cannot parse the metadata"),
        ("A@{ label: [a, b] }", r":2:1: cannot parse the metadata"),
        ("A@{ label: " + "[" * 2000 + " }", r":2:1: cannot parse the metadata"),
    ],
    ids=["unclosed label", "two hyphens", "unclosed string", "list label", "deep nesting"],
)
def test_invalid_statement_reports_its_location(body, expected_message):
    with pytest.raises(boardgen.SpecError, match=expected_message):
        parse_chart(body)
