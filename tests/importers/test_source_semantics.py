"""Test that an import interprets a diagram as the diagram's authoring program does."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from tests.support.diagrams import (
    ImportedMap,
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
def import_sample(tmp_path):
    def import_copy(file_name, **options):
        shutil.copy(ROOT / "tests/files/drawings" / file_name, tmp_path)
        return ImportedMap(tmp_path / file_name, **options)

    return import_copy


def assert_lengths_proportional(imported, source_lengths, tolerance):
    lengths = list(imported.lengths.values())
    scale = max(lengths) / max(source_lengths)
    assert lengths == pytest.approx([value * scale for value in source_lengths], rel=tolerance)
    assert 4 * sum(length <= imported.game.rules.vision for length in lengths) >= len(lengths)


def test_kilometer_lengths_keep_proportions_within_vision(import_sample):
    assert_lengths_proportional(import_sample("kilometres.csv"), [12, 40, 25, 185, 30, 18, 60], 0.1)


EDGE_LIST_FORMATTERS = {
    "a.csv": lambda rows: "".join(f"n{index},n{index + 1},{value}\n" for index, value in rows),
    "a.dot": lambda rows: (
        "graph {" + "".join(f'n{index} -- n{index + 1} [label="{value}"];' for index, value in rows) + "}"
    ),
    "a.mmd": lambda rows: "graph LR\n" + "".join(f"n{index} ---|{value}| n{index + 1}\n" for index, value in rows),
}


@pytest.mark.parametrize("name", EDGE_LIST_FORMATTERS)
@pytest.mark.parametrize("unit", [0.001, 0.1, 0.7, 5, 30, 1000])
@pytest.mark.slow
@settings(max_examples=5)
@given(rng=st.randoms(use_true_random=True))
def test_lengths_at_any_scale_keep_proportions(write_file, name, unit, rng):
    source_lengths = [round(unit * rng.uniform(1, 15), 5) for _ in range(rng.randint(2, 9))]
    imported = ImportedMap(write_file(EDGE_LIST_FORMATTERS[name](enumerate(source_lengths)), name))
    assert_lengths_proportional(imported, source_lengths, 0.21)


def test_lengths_in_mixed_units_are_converted(write_file):
    assert list(ImportedMap(write_file("a,b,1 km\nb,c,500 m\nc,d,2 km", "a.csv")).lengths.values()) == [2, 1, 4]
    assert list(ImportedMap(write_file("a,b,1 h\nb,c,30 min", "a.csv")).lengths.values()) == [2, 1]


def test_outlier_length_is_clamped_without_rescaling_others(write_file):
    imported = ImportedMap(write_file("a,b,1\nb,c,2\nc,d,3\nd,e,5000", "a.csv"))
    assert (list(imported.lengths.values()), imported.game.rules.vision) == ([1, 2, 3, 99], 2)
    assert "'5000' to 99" in imported.warnings


def test_shorter_of_two_parallel_edges_is_kept(import_sample):
    imported = import_sample("two-routes.csv")
    assert (imported.lengths["Port-Isle"], "length 2 stays, not 6" in imported.warnings) == (2, True)


def test_gephi_labels_are_lengths_and_y_points_up(import_sample):
    imported = import_sample("gephi.graphml")
    assert (list(imported.lengths.values()), imported.warnings) == ([3, 4, 5], "")
    assert imported.nodes["Top"].position.imag < imported.nodes["Left"].position.imag


def test_labels_override_uniform_edge_weights(write_file):
    data = '<data key="weight">1</data><data key="label">{}</data>'
    edges = [
        f'<edge source="a" target="{target}">{data.format(length)}</edge>' for length, target in enumerate("bc", 4)
    ]
    nodes = [f'<node id="{name}"/>' for name in "abc"]
    assert list(ImportedMap(write_file(make_graphml_document("".join(nodes + edges)))).lengths.values()) == [4, 5]


@pytest.mark.parametrize(
    ("style", "one_way"),
    [
        ("shape=link;endArrow=classic", []),
        ("endArrow=;", []),
        ("shape=arrow;endArrow=none", ["A-B"]),
        ("shape=flexArrow", ["A-B"]),
    ],
)
def test_only_visible_arrowhead_makes_edge_one_way(write_file, style, one_way):
    page = make_drawio_model(
        make_drawio_shape("a", "A"), make_drawio_shape("b", "B", 50), make_drawio_edge("a", "b", style=style)
    )
    assert ImportedMap(write_file(page), one_way=True).one_way == one_way


def test_drawio_link_is_two_way(import_sample):
    assert import_sample("link.drawio", one_way=True).one_way == []


def test_dot_edges_with_same_key_are_merged(import_sample, write_file):
    assert (import_sample("keys.dot").lengths["a-b"], import_sample("keys.dot").warnings) == (7, "")
    text = "graph { a -- b [key=k, label=3]; b -- a [key=k, label=7]; a -- b [key=other, label=5] }"
    assert "length 5 stays, not 7" in ImportedMap(write_file(text, "a.dot")).warnings


def test_invisible_node_is_dropped(import_sample):
    imported = import_sample("invisible-node.dot")
    assert (list(imported.nodes), len(imported.lengths)) == (["a", "b", "c"], 3)
    assert imported.warnings == "left out invisible nodes, with their edges: 'ghost'"


def test_transparent_edge_is_dropped(write_file):
    assert list(ImportedMap(write_file("graph { a -- b -- c; c -- a [color=transparent] }", "a.dot")).lengths) == [
        "a-b",
        "b-c",
    ]


def test_big5_file_is_decoded_by_declared_charset(import_sample):
    assert "the fonts cannot print, from: '中文'" in import_sample("big5.dot").warnings


@pytest.mark.parametrize(("charset", "name"), [("latin1", "Café"), ("ISO-8859-2", "Łąka"), ("koi8-r", "Зал")])
@pytest.mark.parametrize("is_utf8", [False, True])
def test_charset_declaration_applies_anywhere_in_file(write_file, charset, name, is_utf8):
    text = f'graph {{ "{name}" -- b\n{" " * 3000}charset="{charset}" }}'
    assert list(ImportedMap(write_file(text.encode("utf-8" if is_utf8 else charset), "a.dot")).nodes) == [name, "b"]


@pytest.mark.parametrize(("charset", "location"), [("klingon", "2:1"), ("big5", "1:10"), ("hex", "2:1")])
def test_invalid_charset_gives_located_error(write_file, charset, location):
    with pytest.raises(boardgen.SpecError, match=f"a.dot:{location}: .*{charset}"):
        ImportedMap(write_file(f'graph {{ "é" -- b\ncharset="{charset}" }}'.encode("latin-1"), "a.dot"))


@pytest.mark.slow
def test_centered_tiled_object_maps_to_correct_hex(import_sample):
    assert get_role_by_node(import_sample("centred-object.tmx")) == {"C3": "start", "E5": "goal"}


@pytest.mark.slow
def test_object_inherits_tile_class_and_hidden_object_is_dropped(import_sample):
    imported = import_sample("tile-class.tmx")
    assert (get_role_by_node(imported), imported.warnings) == (
        {"C3": "start", "A1": "goal"},
        "left out hidden objects: 'Goal'",
    )


def make_tile_object_map(x, y):
    """Return a map with one tile object, three hexes wide, whose tileset is in art/absent.tsx."""
    tile_object = f'<object gid="{2 | 0x80000000}" x="{x}" y="{y}" width="120" height="120"/>'
    return make_tmx(f"{make_tmx_layer([[1] * 5] * 5)}<objectgroup>{tile_object}</objectgroup>")


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    ("alignment", "x", "y"),
    [
        *[("topleft", 40, 20), ("top", 100, 20), ("topright", 160, 20)],
        *[("left", 40, 80), ("center", 100, 80), ("right", 160, 80)],
        *[("bottomleft", 40, 140), ("bottom", 100, 140), ("bottomright", 160, 140), ("unspecified", 40, 140)],
    ],
)
@pytest.mark.slow
def test_external_tileset_alignment_positions_object(write_file, tmp_path, alignment, x, y, as_json):
    (tmp_path / "art").mkdir()
    xml = f'<tileset objectalignment="{alignment}"><tile id="1" class="Start"/></tileset>'
    body = {"objectalignment": alignment, "tiles": [{"id": 1, "type": "Start"}]}
    write_file(json.dumps(body) if as_json else xml, "art/absent.tsx")
    assert get_role_by_node(ImportedMap(write_file(make_tile_object_map(x, y), "a.tmx"))) == {"C3": "start"}


def test_tileset_outside_map_directory_is_skipped_with_warning(write_file, tmp_path):
    (tmp_path / "maps").mkdir()
    write_file('<tileset><tile id="1" type="Start"/></tileset>', "absent.tsx")
    imported = ImportedMap(write_file(make_tile_object_map(40, 140).replace("art/", "../"), "maps/a.tmx"))
    assert (get_role_by_node(imported), "without the tilesets: '../absent.tsx'" in imported.warnings) == ({}, True)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ('<font title="a > b">Hall</font>', "Hall"),
        ("<style>p > b {}</style><p>East</p><p>wing</p>", "East wing"),
        ("<!-- <b>old</b> -->Hall<![if x]>", "Hall"),
        ("R&amp;D < 2 &amp", "R&D < 2 &"),
    ],
)
def test_html_label_is_converted_to_visible_text(write_file, label, expected):
    assert (
        next(
            iter(
                ImportedMap(
                    write_file(
                        make_drawio_model(
                            make_drawio_shape("a", label), make_drawio_shape("b", "B", 50), make_drawio_edge("a", "b")
                        )
                    )
                ).nodes
            )
        )
        == expected
    )
