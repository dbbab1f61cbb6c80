"""Test that hard maps give usable boards within a bounded number of operations."""

from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import median
from unittest.mock import patch

import numpy as np
import pytest
import shapely

import boardgen
from boardgen.geometry.boxes import Box
from boardgen.graphics.backends.pdf_content import ContentWriter
from boardgen.graphics.shapes import Circle, Drawing, Group, Polyline, compute_bounds
from boardgen.layout.graph.contacts import ContactList
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.placement import node_tags
from boardgen.layout.placement.collision_detection import Collider, ObstacleIndex
from boardgen.model.topology import HexMap
from boardgen.routing.hex_sight import HexSight
from tests.support.board_checks import (
    assert_no_overlaps_or_warnings,
    compute_cm2_per_node,
    compute_preserved_direction_ratio,
    count_board_crossings,
    find_unnecessary_bends,
    lay_out_board,
    to_board_data,
)
from tests.support.kit_cache import load_spec
from tests.support.map_generators import generate_hex_spec, generate_map_spec


@cache
def lay_out_and_count_operations(kind, node_count, positioned_fraction):
    """Return a board and its solver steps and contact pairs, counted independently of the layout's own budget."""
    counts = Counter()
    compute_barrier = ContactList.compute_barrier

    def count_barrier_call(contacts, *arguments):
        counts.update(steps=1, pairs=len(contacts.vertex))
        return compute_barrier(contacts, *arguments)

    game = load_spec(generate_map_spec(kind, node_count, positioned_fraction=positioned_fraction))
    with patch.object(ContactList, "compute_barrier", count_barrier_call):
        return to_board_data(lay_out_map(game)), counts


def compute_aspect_ratio(board):
    return max(board["size"]) / min(board["size"])


def make_line_spec(node_count, **settings):
    return {
        "nodes": {f"n{index}": [0, index] for index in range(node_count)},
        "paths": [[f"n{index}", f"n{index + 1}", 1] for index in range(node_count - 1)],
        "patrols": {"red": ["n0"]},
        **settings,
    }


@pytest.mark.parametrize(
    ("kind", "node_count", "positioned_fraction", "max_area"),
    [
        ("machine", 65, 1, 38),
        ("wheel", 41, 1, 31),
        ("machine", 65, 0, 38),
        ("roads", 65, 1, 28),
        # This kind needs an area of 33 to 48, and numpy's rounding can move one map across that range.
        ("roads", 100, 0, 48),
        ("tangle", 40, 1, 75),
    ],
)
@pytest.mark.slow
def test_hard_map_layout_has_bounded_operation_count(kind, node_count, positioned_fraction, max_area):
    board, operation_counts = lay_out_and_count_operations(kind, node_count, positioned_fraction)
    assert_no_overlaps_or_warnings(board)
    assert compute_cm2_per_node(board) <= max_area
    assert 0 < operation_counts["steps"] < 4_000
    assert operation_counts["pairs"] < 7_000_000


@pytest.mark.slow
def test_layout_is_deterministic_when_budget_is_exhausted():
    first_board, _ = lay_out_and_count_operations("machine", 65, 1)
    assert lay_out_board(generate_map_spec("machine", 65)) == first_board


@pytest.mark.parametrize(("node_count", "positioned_fraction"), [(30, 0), (100, 0), (100, 1)])
@pytest.mark.slow
def test_dense_region_map_is_compact(node_count, positioned_fraction):
    board = lay_out_board(generate_map_spec("regions", node_count, seed=1, positioned_fraction=positioned_fraction))
    assert_no_overlaps_or_warnings(board)
    assert count_board_crossings(board) == 0
    assert compute_cm2_per_node(board) < 40


@pytest.mark.parametrize(
    "spec",
    [
        generate_map_spec("valley", 65),
        generate_map_spec("valley", 65, positioned_fraction=0),
        generate_map_spec("hubs", 100),
        make_line_spec(40),
    ],
    ids=["loops", "no positions", "hubs", "upright line"],
)
@pytest.mark.slow
def test_long_strip_is_folded_to_bounded_aspect_ratio(spec):
    board = lay_out_board(spec)
    assert_no_overlaps_or_warnings(board)
    assert compute_aspect_ratio(board) <= 2.6
    assert count_board_crossings(board) == 0
    assert compute_cm2_per_node(board) <= 25


@pytest.mark.slow
def test_folded_layout_preserves_edge_directions():
    spec = generate_map_spec("valley", 65)
    assert compute_preserved_direction_ratio(spec, lay_out_board(spec)) >= 0.9


@pytest.mark.parametrize(
    "spec",
    [
        make_line_spec(6),
        make_line_spec(20, layout="exact"),
        make_line_spec(20, print={"board": "150x900"}),
        make_line_spec(20, nodes=make_line_spec(20)["nodes"] | {"n0": {"at": [0, 0], "pin": True}}),
    ],
    ids=["short", "exact", "a long board", "pinned"],
)
def test_short_or_constrained_strip_is_not_folded(spec):
    x_coordinates = [node["at"][0] for node in lay_out_board(spec)["nodes"].values()]
    assert max(x_coordinates) - min(x_coordinates) < 10


@pytest.mark.parametrize(
    ("kind", "node_count", "seed", "positioned_fraction"),
    [("regions", 100, 1, 0), ("transit", 60, 2, 0), ("transit", 80, 7, 1)],
)
@pytest.mark.slow
def test_edges_have_no_unnecessary_bends(kind, node_count, seed, positioned_fraction):
    board = lay_out_board(generate_map_spec(kind, node_count, seed, positioned_fraction))
    assert_no_overlaps_or_warnings(board)
    assert find_unnecessary_bends(board) == []


def test_long_range_sight_tests_each_hex_side_once(write_file, monkeypatch):
    game = boardgen.load(write_file(generate_hex_spec(16, 16)))
    call_counts = Counter()
    original_method = HexMap.get_passability

    def count_call(grid, a, b):
        call_counts[a, b] += 1
        return original_method(grid, a, b)

    monkeypatch.setattr(HexMap, "get_passability", count_call)
    sight = HexSight(game.map.hex_map, 30)
    max_distance = max(max(sight.find_visible_nodes([name]).values()) for name in game.nodes)
    assert max_distance > 12
    assert max(call_counts.values()) == 1


@pytest.mark.slow
def test_tangled_map_area_is_bounded():
    board = lay_out_board(generate_map_spec("tangle", 65))
    assert_no_overlaps_or_warnings(board)
    assert compute_cm2_per_node(board) <= 110


@pytest.mark.slow
def test_arrows_of_large_hub_start_at_its_rim():
    board, _ = lay_out_and_count_operations("wheel", 41, 1)
    hub = board["nodes"]["n0"]
    outlines = [shapely.Polygon(arrow["outline"]) for arrow in board["arrows"] if arrow["node"] == "n0"]
    gaps = shapely.distance(outlines, shapely.Point(hub["at"])) - hub["radius"]
    assert hub["radius"] > 45
    assert 0 < gaps.min() < 1.5
    assert gaps.max() < 30


@pytest.mark.slow
def test_label_placement_tests_few_candidates(monkeypatch):
    candidate_counts = Counter()
    original_function = node_tags._count_overlaps

    def count_candidates(candidates, node, obstacles):
        candidate_counts[node.position] += len(candidates)
        return original_function(candidates, node, obstacles)

    monkeypatch.setattr(node_tags, "_count_overlaps", count_candidates)
    game = load_spec(generate_map_spec("roads", 40, use_long_names=True))
    assert_no_overlaps_or_warnings(to_board_data(lay_out_map(game)))
    assert median(candidate_counts.values()) < 24


@pytest.mark.parametrize("point_count", [2, 6, 7, 11, 12, 40])
def test_zigzag_polyline_is_single_obstacle(point_count):
    corners = [(10 * step, 10 * (step % 2)) for step in range(point_count)]
    colliders = [Collider("dot", shapely.Point(0, 0), 1), Collider("line", shapely.LineString(corners), 1)]
    obstacles = ObstacleIndex(colliders)
    midpoints = [(10 * step + 5, 5) for step in range(point_count - 1)]
    probes = shapely.points([*midpoints, *corners[1:], (0, 9)])
    probe_indices, obstacle_indices = obstacles.find_overlaps(probes, np.full(len(probes), 0.5))
    assert probe_indices.tolist() == list(range(len(probes) - 1))
    assert set(obstacle_indices.tolist()) == {1}
    assert obstacles.find_nearby_pairs() == [(0, 1)]


def test_tile_clips_solid_polyline_but_not_dashed():
    solid_line = Polyline([complex(step, step) for step in range(0, 1000, 10)], width=2)
    dashed_line = replace(solid_line, dash=(1, 2))
    drawing = Drawing((1000, 1000), [solid_line, dashed_line])
    clipped_line, unclipped_line = drawing.crop(Box(100, 100, 200, 200), 0j).shapes
    assert (clipped_line.points[0], clipped_line.points[-1]) == (90 + 90j, 210 + 210j)
    assert unclipped_line == dashed_line  # Clipping would shift its dashes.
    assert drawing.crop(Box(800, 0, 900, 100), 0j).shapes == [dashed_line]


def test_large_board_is_stored_once_for_all_thumbnails():
    dots = [Circle(complex(step, step), 1, "#000000") for step in range(4000)]
    writer = ContentWriter()
    pages = writer.render_pages([Drawing((200, 200), [Group(dots, scale=scale)]) for scale in (0.02, 0.04)])
    [form] = writer.forms.values()
    assert form.box.union(compute_bounds(Group(dots))) == form.box
    assert all(len(page.compressed) < 200 for page in pages)
