"""Tests for importing doors, locks, items, exits and hiding places from labels and attributes."""

import json
import re
from itertools import combinations

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgen.cli.import_command import import_drawing
from boardgen.diagnostics import limits
from tests.support.diagrams import (
    ImportedMap,
    get_features_by_node,
    get_role_by_node,
    make_drawio_edge,
    make_drawio_model,
    make_drawio_shape,
    make_graphml_document,
    make_tmx,
    make_tmx_layer,
)
from tests.support.project_files import ROOT


@pytest.fixture
def import_dot(write_file):
    def import_digraph(body, **options):
        return ImportedMap(write_file(f"digraph {{ {body} }}", "a.dot"), **options)

    return import_digraph


def get_special_edges(imported):
    """Return the kind and lock of each edge that is not a plain open edge, keyed by "start-end"."""
    edges = [edge for edge in imported.game.map.edges if edge.kind != "open"]
    return {f"{edge.start}-{edge.end}": (edge.kind, edge.required_item) for edge in edges}


# The same map in every format

NODE_LABELS = ["Start", "Desk (item: brass key)", "Cupboard (Hiding place)", "Gravel (noisy)", "Goal", "EXIT"]
LABELED_EDGES = [(0, 1, "door, 2"), (1, 2, "3 Vent"), (1, 3, "1"), (3, 4, "LOCKED"), (4, 5, "stairs"), (0, 4, "window")]


def make_drawio():
    shapes = [
        make_drawio_shape(f"n{index}", label, 50 * index, 40 * (index % 2)) for index, label in enumerate(NODE_LABELS)
    ]
    return make_drawio_model(*shapes, *(make_drawio_edge(f"n{a}", f"n{b}", label) for a, b, label in LABELED_EDGES))


def make_dot():
    edges = [f'"{NODE_LABELS[a]}" -- "{NODE_LABELS[b]}" [label="{label}"];' for a, b, label in LABELED_EDGES]
    return f"graph {{ {' '.join(edges)} }}"


def make_graphml():
    nodes = [f'<node id="n{index}"><data key="label">{label}</data></node>' for index, label in enumerate(NODE_LABELS)]
    edges = [
        f'<edge source="n{a}" target="n{b}"><data key="label">{label}</data></edge>' for a, b, label in LABELED_EDGES
    ]
    return make_graphml_document("".join(nodes + edges))


def make_gml():
    nodes = [f'node [ id {index} label "{label}" ]' for index, label in enumerate(NODE_LABELS)]
    edges = [f'edge [ source {a} target {b} label "{label}" ]' for a, b, label in LABELED_EDGES]
    return f"graph [ {' '.join(nodes + edges)} ]"


def make_mermaid():
    nodes = [f'{label.split()[0]}["{label}"]' for label in NODE_LABELS]
    return "flowchart LR\n" + "".join(f"{nodes[a]} ---|{label}| {nodes[b]}\n" for a, b, label in LABELED_EDGES)


def make_excalidraw():
    elements = []
    for index, label in enumerate(NODE_LABELS):
        # Excalidraw's own `locked` only keeps an element from being moved.
        elements.append({"type": "ellipse", "id": f"n{index}", "x": 50 * index, "y": 40 * (index % 2), "locked": True})
        elements.append({"type": "text", "id": f"t{index}", "containerId": f"n{index}", "text": label})
    for a, b, label in LABELED_EDGES:
        bindings = {"startBinding": {"elementId": f"n{a}"}, "endBinding": {"elementId": f"n{b}"}}
        elements.append({"type": "arrow", "id": f"e{a}{b}", "locked": True, **bindings})
        elements.append({"type": "text", "id": f"t{a}{b}", "containerId": f"e{a}{b}", "text": label})
    return json.dumps({"type": "excalidraw", "elements": elements})


def make_csv():
    return "".join(f'{NODE_LABELS[a]},{NODE_LABELS[b]},"{label}"\n' for a, b, label in LABELED_EDGES)


BUILDER_BY_FILE_NAME = {
    "a.drawio": make_drawio,
    "a.dot": make_dot,
    "a.graphml": make_graphml,
    "a.gml": make_gml,
    "a.mmd": make_mermaid,
    "a.excalidraw": make_excalidraw,
    "a.csv": make_csv,
}


@pytest.mark.parametrize("file_name", BUILDER_BY_FILE_NAME)
@pytest.mark.slow
def test_labels_import_identically_in_every_format(write_file, file_name):
    imported = ImportedMap(write_file(BUILDER_BY_FILE_NAME[file_name](), file_name))
    assert get_special_edges(imported) == {
        "Start-Desk": ("door", None),
        "Desk-Cupboard": ("vent", None),
        "Gravel-Goal": ("door", "brass key"),
        "Goal-EXIT": ("stairs", None),
        "Start-Goal": ("window", None),
    }
    assert get_features_by_node(imported) == {
        "Desk": {"item": "brass key"},
        "Cupboard": {"hide": True},
        "Gravel": {"noisy": True},
    }
    assert get_role_by_node(imported) == {"Start": "start", "Goal": "goal", "EXIT": "exit"}
    assert (imported.lengths["Start-Desk"], imported.lengths["Desk-Cupboard"]) == (2, 3)
    assert not any(node.label for node in imported.nodes.values())
    assert "left" not in imported.warnings


@pytest.mark.slow
def test_summary_counts_imported_features(write_file, tmp_path):
    arguments = [str(write_file(make_dot(), "a.dot")), "-o", str(tmp_path / "a.yaml")]
    assert (
        "6 nodes, 6 paths, 2 doors, 1 staircase, 1 vent, 1 window, 1 lock, 1 exit, 1 hiding place, "
        "1 noisy floor, 1 item ('brass key'), "
    ) in CliRunner().invoke(import_drawing, arguments).output


def test_manual_flowchart_imports_lock_item_and_hiding_place(write_file):
    imported = ImportedMap(write_file((ROOT / "docs/importing.md").read_text("utf-8"), "a.md"))
    assert get_special_edges(imported)["Hall-Goal"] == ("door", "key")
    assert get_features_by_node(imported) == {"desk": {"item": "key"}, "store": {"hide": True}}


# Labels


@pytest.mark.parametrize(
    "label, kind, locked, length",
    [
        ("Window", "window", None, 1),
        ("vent 3", "vent", None, 3),
        ("vent (3)", "vent", None, 3),
        ("stairs - 4", "stairs", None, 4),
        ("door: 2,0", "door", None, 2),
        ("3 (locked)", "door", "Key 2", 3),
        ("locked (3)", "door", "Key 2", 3),
        ("door (locked)", "door", "Key 2", 1),
        ("locked: key 2", "door", "Key 2", 1),
        ("locked: key 2, 3", "door", "Key 2", 3),
        ("4 Locked (KEY 2)", "door", "Key 2", 4),
        ("locked vent: key 2", "vent", "Key 2", 1),
        ("stairs, 2, locked = key 2", "stairs", "Key 2", 2),
    ],
)
@pytest.mark.slow
def test_edge_label_sets_kind_lock_and_length(import_dot, label, kind, locked, length):
    imported = import_dot(f'a -> b [label="{label}"]; a -> "c (item: Key 2)"')
    assert (get_special_edges(imported), imported.lengths["a-b"], imported.warnings) == (
        {"a-b": (kind, locked)},
        length,
        "",
    )


@pytest.mark.parametrize(
    "label", ["door to the yard", "unlocked", "not locked", "2 (not locked)", "event", "door vent", "-3 vent"]
)
def test_unrecognized_edge_label_sets_no_kind_and_warns(import_dot, label):
    imported = import_dot(f'a -> b [label="{label}"]; a -> "c (key)"')
    assert get_special_edges(imported) == {}
    assert f"'{label}'" in imported.warnings


@pytest.mark.parametrize(
    "name", ["Key West", "Window seat", "Hide", "Noisy bar", "Exit ramp", "Inn (Key West)", "Vault (needs key)"]
)
def test_node_name_containing_keyword_adds_no_feature(import_dot, name):
    imported = import_dot(f'a -> "{name}"')
    assert (list(imported.nodes), imported.game.mission.has_mission_keys) == (["a", name], False)


@pytest.mark.slow
def test_node_label_sets_both_features_and_role(import_dot):
    imported = import_dot(
        '"Start (hide)" -> "Safe (noisy, goal) (Iron key)" -> "Van (exit)" -> "Exit (goal)" -> "(hide)"'
    )
    assert get_role_by_node(imported) == {
        "Start": "start",
        "Safe (goal)": "goal",
        "Van (exit)": "exit",
        "Exit (goal)": "goal",
    }
    assert get_features_by_node(imported) == {
        "Start": {"hide": True},
        "Safe (goal)": {"item": "Iron key", "noisy": True},
        "N1": {"hide": True},
    }


def test_length_in_label_overrides_edge_weight(import_dot, write_file):
    assert import_dot('a -> b [label="3 vent", weight=9]; b -> c [weight=5]').lengths == {"a-b": 3, "b-c": 1}
    gml = 'graph [ node [ id a ] node [ id b ] edge [ source a target b weight 1 label "3 door" ] ]'
    assert ImportedMap(write_file(gml, "a.gml")).lengths == {"a-b": 3}


def test_edges_that_block_sight_do_not_raise_vision(import_dot):
    imported = import_dot('a -> b [label=2]; b -> c -> d -> e -> f [label="9 door"]')
    assert imported.game.rules.vision == 2


# Node and edge attributes

ATTRIBUTE_SOURCE_BY_FILE_NAME = {
    "a.dot": "graph { a [item=fuse, hide=false]; b [hide=true]; c [noisy=yes, role=exit];"
    "a -- b [kind=Vent, locked=false]; a -- c [locked=fuse] }",
    "a.gml": 'graph [ node [ id a item "fuse" hide 0 ] node [ id b hide 1 item "nan" ] '
    'node [ id c noisy 1 role "exit" ] edge [ source a target b kind "vent" ] '
    'edge [ source a target c kind "open" locked 1 ] ]',
    "a.graphml": make_graphml_document(
        '<node id="a"><data key="item">fuse</data></node><node id="b"><data key="h">true</data></node>'
        '<node id="c"><data key="noisy">True</data><data key="role">exit</data></node>'
        '<edge source="a" target="b"><data key="kind">vent</data></edge>'
        '<edge source="a" target="c"><data key="locked">Fuse</data></edge>',
        '<key id="h" for="node" attr.name="hide"><default>false</default></key>',
    ),
    "a.drawio": make_drawio_model(
        '<object id="a" label="a" Item="fuse"><mxCell vertex="1" parent="1"/></object>',
        '<object id="b" label="b" hide="yes"><mxCell vertex="1" parent="1"/></object>',
        '<object id="c" label="c" noisy="1" role="exit"><mxCell vertex="1" parent="1"/></object>',
        '<object id="d" kind="vent"><mxCell edge="1" style="locked=1" source="a" target="b"/></object>',
        '<object id="e" locked="fuse"><mxCell edge="1" source="a" target="c"/></object>',
    ),
    "a.mmd": "graph LR\na[a (item: fuse)] -- vent --- b:::hide\na -- locked --- c\nclass c exit\nclass c noisy",
    "a.csv": "Kind,From,To,Locked\nvent,a (item: fuse),b (hide),no\n,a (item: fuse),c (noisy),fuse\n",
}


@pytest.mark.parametrize("file_name", ATTRIBUTE_SOURCE_BY_FILE_NAME)
@pytest.mark.slow
def test_attributes_set_same_features_as_labels(write_file, file_name):
    imported = ImportedMap(write_file(ATTRIBUTE_SOURCE_BY_FILE_NAME[file_name], file_name))
    assert get_special_edges(imported) == {"a-b": ("vent", None), "a-c": ("door", "fuse")}
    assert get_features_by_node(imported) == {"a": {"item": "fuse"}, "b": {"hide": True}, "c": {"noisy": True}}
    assert (get_role_by_node(imported), imported.warnings) == ({} if file_name == "a.csv" else {"c": "exit"}, "")


def test_invalid_attribute_values_are_named_in_warnings(import_dot):
    imported = import_dot("a [hide=maybe]; b [item=true]; a -> b [kind=road]; b -> c [kind=door, label=vent]")
    assert (get_special_edges(imported), get_features_by_node(imported)) == ({"b-c": ("door", None)}, {})
    for expected_text in ("'hide: maybe' at 'a'", "no name, at: 'b'", "kinds of path: 'road'", "'vent' on 'b'–'c'"):
        assert expected_text in imported.warnings


@pytest.mark.parametrize(
    "table",
    [
        "a,b,locked\nc (key),d,2\nd,e,\ne,f,\nf,c (key),\nf,a,",
        "a,b,1,locked\na,c (key),2,",
        "a,b,locked,1\na,c (key),,2",
        "Source,Target,Label,Weight\na,b,locked,1\na,c (key),,2",
    ],
)
def test_csv_edge_labels_set_lock_and_length(write_file, table):
    imported = ImportedMap(write_file(table, "a.csv"))
    assert (get_special_edges(imported), max(imported.lengths.values())) == ({"a-b": ("door", "key")}, 2)


def test_csv_first_row_with_lock_is_not_treated_as_header(write_file):
    assert get_special_edges(ImportedMap(write_file("a (key),b,locked", "a.csv"))) == {"a-b": ("door", "key")}


def test_csv_name_with_inconsistent_parentheses_warns(write_file):
    imported = ImportedMap(write_file("Hall,Desk (key)\nDesk,Hall", "a.csv"))
    assert "'Desk (key)' / 'Desk'; spell them alike" in imported.warnings


# Input that would make an invalid spec


@pytest.mark.parametrize(
    "label, shapes, expected_hint",
    [
        ("locked", "c", "add `(key)` to the label"),
        ("locked", '"c (key)" -> "d (item: fuse)"', "say which item opens each, like `locked: key`"),
        ("locked: brass key", "c", "add `(item: brass key)` to the label"),
        ("locked: brass key", '"c (key)"', "or lock with 'key'"),
        ("locked: fuse", 'c; "x (item: fuse)" -> y', "add `(item: fuse)`"),
    ],
)
def test_lock_without_matching_item_becomes_plain_door(import_dot, label, shapes, expected_hint):
    imported = import_dot(f'a -> b [label="{label}"]; b -> {shapes}')
    assert get_special_edges(imported) == {"a-b": ("door", None)}
    assert re.search(f"left paths unlocked.*'a'–'b'.*{re.escape(expected_hint)}", imported.warnings)


def test_item_names_differing_in_case_are_merged(import_dot):
    imported = import_dot('"a (Key)" -> "b (key)" [label=locked]')
    assert (get_special_edges(imported), list(imported.game.map.item_letters)) == ({"a-b": ("door", "Key")}, ["Key"])


def test_window_drops_lock_and_direction_with_warning(import_dot):
    imported = import_dot('"a (key)" -> b [label="locked window"]', one_way=True)
    assert (get_special_edges(imported), imported.one_way) == ({"a-b": ("window", None)}, [])
    assert "locks of windows" in imported.warnings and "made windows two-way" in imported.warnings


def test_duplicate_edges_keep_one_kind(import_dot):
    imported = import_dot("a -> b; a -> b [label=door]; b -> c [label=window]; b -> c [label=vent]")
    assert get_special_edges(imported) == {"a-b": ("door", None), "b-c": ("vent", None)}
    assert "window on 'b'–'c' (vent stays)" in imported.warnings


def test_item_limit_keeps_items_that_open_locks(import_dot):
    item_chain = " -> ".join(f'"s{index} (item: gem {index})"' for index in range(10))
    imported = import_dot(f'a -> {item_chain}; a -> b [label="locked: gem 9"]')
    assert (len(imported.game.map.item_letters), get_special_edges(imported)) == (
        limits.ITEMS,
        {"a-b": ("door", "gem 9")},
    )
    assert "'gem 7' and 'gem 8'" in imported.warnings


def test_truncated_item_name_matches_its_lock_and_second_item_is_dropped(import_dot):
    item = "the key of the old north tower"
    imported = import_dot(f'"a (item: {item}) (item: map)" -> b [label="locked: {item}"]')
    assert get_special_edges(imported) == {"a-b": ("door", "the key of the old nort…")}
    assert "changed the names of items" in imported.warnings and "second items: 'map'" in imported.warnings


@pytest.mark.parametrize("kind", ["vent", "window"])
def test_drawn_patrol_stops_at_vent_or_window(import_dot, kind):
    imported = import_dot(f"x -> a; edge [color=red]; a -> b -> c [label=door]; c -> a [label={kind}]")
    assert imported.patrols == {"red": ("beat", "a", "b", "c")}
    assert "no 'red' patrol walks: 'c'–'a'" in imported.warnings


def test_color_only_on_vents_results_in_proposed_patrols(import_dot):
    imported = import_dot("a -> b -> c -> d -> a; b -> x -> d [label=vent, color=green]", propose_patrols=True)
    assert imported.game.map.patrols and not imported.patrols
    assert not imported.game.map.patrols_by_node["x"]


def test_patrol_reachable_only_by_vent_is_dropped(import_dot):
    imported = import_dot("a -> b [color=red]; b -> c; c -> d [color=blue]; d -> a [label=vent]", one_way=True)
    assert list(imported.patrols) == ["blue"]
    assert "a guard could not get back to: the 'red' line" in imported.warnings


def test_one_way_vent_to_exit_is_kept(import_dot):
    imported = import_dot("a -> b -> c -> a; c -> Exit [label=vent]", one_way=True, propose_patrols=True)
    assert get_special_edges(imported) == {"c-Exit": ("vent", None)}
    assert [set(patrol.nodes) for patrol in imported.game.map.patrols] == [set("abc")]


def test_map_with_no_valid_patrol_imports_without_patrols(import_dot):
    imported = import_dot(
        "a -> b -> e -> a; a -> f -> g -> a; a -> c; c -> d [label=vent]; d -> a [label=vent]; e -> h; h -> "
        "d [label=vent]",
        one_way=True,
        propose_patrols=True,
    )
    assert imported.game.map.patrols == ()
    assert "proposed no patrols" in imported.warnings and "proposed no patrols" in imported.text


def make_random_dot_body(rng):
    """Return DOT edges for a ring with chords, which is strongly connected even if one-way."""
    node_count = rng.randint(3, 8)
    node_suffixes = ["", "", "(key)", "(item: no)", "(item: null)", "(item: a: #1)", "(item: 金)", "(hide)", "(exit)"]
    labels = ["", "2", "vent", "window", "door", "locked", "locked vent", "locked window", "locked (a: #1)"]
    names = [f'"n{index} {rng.choice(node_suffixes)}"' for index in range(node_count)]
    pairs = [(index, (index + 1) % node_count) for index in range(node_count)]
    pairs += rng.sample(list(combinations(range(node_count), 2)), 3)
    colors = rng.choice([["black"], ["black", "red", "blue"]])
    return "".join(
        f'{names[a]} -> {names[b]} [label="{rng.choice(labels)}", color={rng.choice(colors)}];' for a, b in pairs
    )


@settings(max_examples=30)
@given(rng=st.randoms(use_true_random=True), one_way=st.booleans())
@pytest.mark.slow
def test_random_labels_produce_valid_spec(import_dot, rng, one_way):
    game = import_dot(make_random_dot_body(rng), one_way=one_way, propose_patrols=True).game
    patrol_edges = [game.map.adjacency[step.start][step.end] for patrol in game.map.patrols for step in patrol.walk]
    assert all(edge.passability.guards for edge in patrol_edges)
    assert all(edge.required_item in game.map.item_letters for edge in game.map.edges if edge.required_item)


# Tiled


def make_tiled_object(column, attributes, **properties):
    entries = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    return f'<object x="{40 * column + 20}" y="20" {attributes}><properties>{entries}</properties></object>'


def make_hex_row_tmx(*objects):
    return make_tmx(make_tmx_layer([[1] * 8 + [2]]) + f"<objectgroup>{''.join(objects)}</objectgroup>")


@pytest.mark.slow
def test_tiled_objects_set_features_roles_and_labels(write_file):
    drawing = make_hex_row_tmx(
        make_tiled_object(0, 'name="Van" class="exit"'),
        make_tiled_object(1, 'name="Brass key" type="item"'),
        make_tiled_object(2, 'name="Desk (key)"'),
        make_tiled_object(3, 'name="hide"'),
        make_tiled_object(3, 'name="Start"'),
        make_tiled_object(4, 'name="Gravel" class="Noisy"'),
        make_tiled_object(5, "", hide="true", noisy="false"),
        make_tiled_object(6, 'name="Long Key"'),
        make_tiled_object(7, 'name="Box" class="item"', item="fuse"),
        make_tiled_object(8, 'class="hide"'),
    )
    imported = ImportedMap(write_file(drawing, "a.tmx"), walls=frozenset({2}))
    assert get_features_by_node(imported) == {
        "B1": {"item": "Brass key"},
        "C1": {"item": "key"},
        "D1": {"hide": True},
        "E1": {"noisy": True},
        "F1": {"hide": True},
        "H1": {"item": "fuse"},
    }
    assert get_role_by_node(imported) == {"A1": "exit", "D1": "start"}
    labels = [node.label for node in imported.nodes.values()]
    assert labels == ["Van", "", "Desk", "Start", "Gravel", "", "Long Key", "Box"]
    assert imported.warnings == "left out items, hiding places and noisy floors on walls or pits: I1; move them"


def test_tiled_json_reads_object_and_tile_properties(write_file):
    objects = [
        {"x": 20, "y": 20, "name": "Desk", "properties": [{"name": "item", "value": "fuse"}]},
        {"x": 60, "y": 20, "gid": 2},
    ]
    body = {
        "orientation": "hexagonal",
        "tilewidth": 40,
        "tileheight": 40,
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "hide", "value": True}]}]}],
        "layers": [{"width": 3, "height": 1, "data": [1, 1, 1]}, {"type": "objectgroup", "objects": objects}],
    }
    imported = ImportedMap(write_file(json.dumps(body), "a.tmj"))
    assert get_features_by_node(imported) == {"A1": {"item": "fuse"}, "B1": {"hide": True}}


def test_vent_and_key_synonyms_are_recognized_and_role_is_stripped_from_label(import_dot):
    nodes = 'a [label="Cell (start)"]; b [label="Desk (keycard)"];'
    imported = import_dot(nodes + 'a -> b [label="air vent"]; b -> c [label=locked]')
    assert get_special_edges(imported) == {"a-b": ("vent", None), "b-c": ("door", "keycard")}
    assert (imported.game.nodes["a"].label, imported.game.nodes["a"].role) == ("Cell", "start")
