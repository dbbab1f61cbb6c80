"""Tests for importing Tiled hex maps."""

import base64
import gzip
import json
import struct
import zlib
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from boardgen.importers.decoding.decompression import zstd
from tests.support.diagrams import ImportedMap, make_tmx, make_tmx_layer

TILE_ROWS = [[1, 1, 2], [1, 3, 0], [1, 1, 1 | 0xF0000000]]
TILE_IDS = [tile for row in TILE_ROWS for tile in row]
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def get_grid_text(imported):
    return "/".join(row.replace(" ", "") for row in imported.text.split("grid: |\n")[1].split("\n\n")[0].split("\n"))


def encode_tile_ids(compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack("<9I", *TILE_IDS))).decode()


def make_tmj(**layer_fields):
    tile_layer = {"type": "tilelayer", "width": 3, "height": 3, "visible": True, **layer_fields}
    return json.dumps({"orientation": "hexagonal", "layers": [{"type": "group", "layers": [tile_layer]}]})


def make_3x3_tmx(data):
    return make_tmx(f'<layer width="3" height="3">{data}</layer>')


ENCODED_MAPS = [
    make_tmx(f"<group>{make_tmx_layer(TILE_ROWS)}</group>"),
    make_3x3_tmx("<data>" + "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in TILE_IDS) + "</data>"),
    *(
        make_3x3_tmx(f'<data encoding="base64" compression="{compression}">\n {encode_tile_ids(compression)}\n</data>')
        for compression in COMPRESSORS
    ),
    make_tmj(data=TILE_IDS),
    make_tmj(encoding="base64", compression="zstd", data=encode_tile_ids("zstd")),
    make_tmj(chunks=[{"x": -16, "y": -16, "width": 3, "height": 3, "data": TILE_IDS}]),
]


@pytest.mark.parametrize("text", ENCODED_MAPS, ids=range(len(ENCODED_MAPS)))
def test_every_encoding_imports_same_grid(write_file, text):
    imported = ImportedMap(write_file(text, "map"), walls=frozenset({2}), pits=frozenset({3}))
    assert get_grid_text(imported) == "..#/.~-/..." and not imported.warnings
    assert "tile 1: floor, 6 hexes, first at A1" in imported.text and "tile 2: wall, 1 hex" in imported.text


@pytest.mark.parametrize("stagger_index", ["odd", "even"])
@pytest.mark.parametrize("axis", "xy")
@pytest.mark.slow
@settings(max_examples=6)
@given(rng=st.randoms(use_true_random=True))
def test_adjacent_tiled_hexes_are_joined_by_edges(write_file, axis, stagger_index, rng):
    left, top = rng.randint(-5, 5), rng.randint(-5, 5)
    holes = rng.sample(range(30), 2)
    centers = {}
    for index in set(range(30)) - set(holes):
        x, y = left + index % 6, top + index // 6
        indent = 20 * ((y if axis == "y" else x) % 2 == (stagger_index == "odd"))
        corner = complex(40 * x + indent, 30 * y) if axis == "y" else complex(30 * x, 40 * y + indent)
        centers[f"h{index}"] = corner + 20 + 20j
    tile_ids = ",".join(str(int(index not in holes)) for index in range(30))
    body = f'<layer><data encoding="csv"><chunk x="{left}" y="{top}" width="6" height="5">{tile_ids}</chunk>'
    objects = "".join(
        f'<object name="{name}" x="{position.real}" y="{position.imag}"/>' for name, position in centers.items()
    )
    imported = ImportedMap(
        write_file(make_tmx(f"{body}</data></layer><objectgroup>{objects}</objectgroup>", axis, stagger_index))
    )
    expected_pairs = {
        frozenset(pair) for pair in combinations(centers, 2) if abs(centers[pair[0]] - centers[pair[1]]) < 41
    }
    actual_pairs = {
        frozenset(imported.nodes[end].label for end in (edge.start, edge.end)) for edge in imported.game.map.edges
    }
    assert actual_pairs == expected_pairs


def test_hidden_layer_missing_tile_island_and_stray_object_each_warn(write_file, tmp_path):
    body = (
        make_tmx_layer([[1, 1, 1, 1, 1]])
        + make_tmx_layer([[0, 0, 0, 7, 0]])
        + make_tmx_layer([[0, 0, 8, 0, 0]], 'name="Notes" visible="0"')
    )
    body += '<objectgroup><object name="Start" x="20" y="20"/><object name="Far" x="900" y="0"/></objectgroup>'
    imported = ImportedMap(write_file(make_tmx(body)), walls=frozenset({7, 9}), propose_patrols=True)
    assert get_grid_text(imported) == "...#-" and imported.nodes["A1"].role == "start"
    for expected_text in ("name: 'Notes'", "lacks: 9", "main map: E1", "hex: 'Far'"):
        assert expected_text in imported.warnings
    assert boardgen.build(imported.spec_path, tmp_path / "out").pages > 0


@pytest.mark.slow
def test_oversized_map_gets_smaller_hexes(write_file):
    imported = ImportedMap(write_file(make_tmx(make_tmx_layer([[1] * 150] * 2))))
    assert imported.game.map.hex_map.size == 31 and "5 m a side" in imported.warnings


def test_object_class_sets_node_role(write_file):
    idol = '<objectgroup><object name="Idol" type="goal" x="60" y="20"/></objectgroup>'
    node = ImportedMap(write_file(make_tmx(make_tmx_layer([[1, 1], [1, 1]]) + idol), "map.tmx")).nodes["B1"]
    assert (node.label, node.role) == ("Idol", "goal")
