"""Tests for the layout of node boards: overlaps, crossings, compactness and fixed positions."""

import cmath
import math
import re
from itertools import combinations

import numpy as np
import pytest
import shapely
import yaml
from hypothesis import given
from hypothesis import strategies as st

import boardgen
from tests.support.board_checks import (
    assert_no_overlaps_or_warnings,
    compute_cm2_per_node,
    compute_preserved_direction_ratio,
    count_board_crossings,
    count_crossings,
    find_overlaps,
    get_node_position,
    lay_out_board,
    to_board_data,
)
from tests.support.kit_cache import plan_example
from tests.support.map_generators import COLORS, CROSSING_KINDS, MAP_GENERATORS, generate_map_spec
from tests.support.project_files import PLAIN_MUSEUM_YAML, ROOT, SQUARE_SPEC
from tests.support.seeded_examples import limit_examples

MUSEUM_SPEC = yaml.safe_load(PLAIN_MUSEUM_YAML)


@pytest.mark.parametrize(("node_count", "use_long_names"), [(30, True), (60, False)])
@pytest.mark.parametrize("kind", MAP_GENERATORS)
@pytest.mark.slow
def test_layout_preserves_directions_and_is_compact(kind, node_count, use_long_names):
    spec = generate_map_spec(kind, node_count, seed=7, use_long_names=use_long_names)
    board = lay_out_board(spec)
    assert_no_overlaps_or_warnings(board)
    assert compute_preserved_direction_ratio(spec, board) >= 0.9
    assert compute_cm2_per_node(board) <= 33
    endpoint_pairs = [edge[:2] for edge in spec["paths"]]
    spec_crossing_count = count_crossings(
        endpoint_pairs, [[spec["nodes"][end] for end in pair] for pair in endpoint_pairs]
    )
    assert count_board_crossings(board) <= (spec_crossing_count if kind in CROSSING_KINDS else 0)


@pytest.mark.parametrize("positioned_ratio", [0, 0.2, 0.7])
@pytest.mark.parametrize("kind", [kind for kind in MAP_GENERATORS if kind not in CROSSING_KINDS])
@pytest.mark.slow
def test_planar_map_with_missing_positions_has_no_crossings(kind, positioned_ratio):
    board = lay_out_board(generate_map_spec(kind, 24, seed=7, positioned_fraction=positioned_ratio))
    assert_no_overlaps_or_warnings(board)
    assert count_board_crossings(board) == 0
    assert compute_cm2_per_node(board) <= 40


def test_few_missing_positions_preserve_directions():
    spec = generate_map_spec("building", 60, positioned_fraction=0.8)
    assert compute_preserved_direction_ratio(spec, lay_out_board(spec)) >= 0.9


@limit_examples(2)
@given(seed=st.integers(0, 4))  # Each of these seeds meets the thresholds, so the result does not depend on the draw.
@pytest.mark.slow
def test_corridor_with_corners_wraps_into_axis_aligned_rows(seed):
    spec = generate_map_spec("wings", 100, seed)
    board = lay_out_board(spec)
    assert_no_overlaps_or_warnings(board)
    assert compute_cm2_per_node(board) <= 33
    assert count_board_crossings(board) == 0
    assert compute_preserved_direction_ratio(spec, board) >= 0.9
    tilts = [
        abs(math.sin(2 * cmath.phase(get_node_position(board, b) - get_node_position(board, a))))
        for a, b, _ in spec["paths"]
    ]
    assert np.mean(np.array(tilts) < 0.05) > 0.85


@pytest.mark.slow
def test_corridor_with_alternating_rooms_wraps_compactly():
    halls = [complex(min(index, 26), max(0, index - 26)) for index in range(40)]
    rooms = [position + (-1) ** index * (0.8j if index < 27 else 0.8) for index, position in enumerate(halls)]
    nodes = {
        f"{kind}{index}": [position.real, position.imag]
        for kind, row in (("C", halls), ("R", rooms))
        for index, position in enumerate(row)
    }
    edges = [[f"C{index}", f"R{index}", 1] for index in range(40)] + [
        [f"C{index}", f"C{index + 1}", 2] for index in range(39)
    ]
    patrols = {color: {"beat": [f"C{10 * index + j}" for j in range(4)]} for index, color in enumerate(COLORS[:4])}
    board = lay_out_board({"nodes": nodes, "paths": edges, "patrols": patrols})
    assert_no_overlaps_or_warnings(board)
    assert compute_cm2_per_node(board) <= 33
    assert max(board["size"]) < 3 * min(board["size"])


@pytest.mark.slow
def test_dense_six_color_board_is_compact_with_legible_arrows():
    board = lay_out_board(generate_map_spec("towns", 45, patrol_count=6, use_long_names=True))
    assert_no_overlaps_or_warnings(board)
    assert compute_cm2_per_node(board) <= 26
    assert min(shapely.Polygon(arrow["outline"]).area for arrow in board["arrows"]) >= 18


def test_patrol_loops_are_nearly_circular():
    board = lay_out_board(MUSEUM_SPEC | {"nodes": None})
    for patrol in board["colors"].values():
        loop = shapely.Polygon([board["nodes"][name]["at"] for name in patrol["nodes"]])
        assert 4 * math.pi * loop.area / loop.length**2 > 0.7


@pytest.mark.parametrize("file_path", sorted((ROOT / "layouts").glob("*.yaml")), ids=lambda file: file.stem)
@pytest.mark.slow
def test_examples_have_no_overlaps_or_warnings(file_path):
    plan = plan_example(file_path.stem)
    assert [warning for warning in plan.warnings if "ever sees" not in warning] == []
    for mission_plan in plan.plans_by_directory.values():
        if mission_plan.map and not mission_plan.game.map.hex_map:
            assert find_overlaps(to_board_data(mission_plan.map)) == []


def test_longer_edge_is_drawn_longer():
    nodes = {name: [x, 0] for x, name in enumerate("ABCD")}
    board = lay_out_board(
        {"nodes": nodes, "paths": [["A", "B", 9], ["B", "C", 1], ["C", "D", 3]], "patrols": {"red": ["A"]}}
    )
    long_distance, short_distance, middle_distance = (
        abs(get_node_position(board, a) - get_node_position(board, b)) for a, b in ("AB", "BC", "CD")
    )
    assert long_distance > middle_distance > short_distance


def test_arrows_of_twelve_colors_on_one_edge_stay_near_their_node():
    board = lay_out_board(SQUARE_SPEC | {"patrols": {color: {"beat": list("ABC")} for color in COLORS}})
    assert_no_overlaps_or_warnings(board)
    for arrow in board["arrows"]:
        outline = shapely.Polygon(arrow["outline"])
        assert outline.area >= 18
        assert outline.centroid.distance(shapely.Point(board["nodes"][arrow["node"]]["at"])) <= 45


@pytest.mark.parametrize("edge_count", [8, 16])
@pytest.mark.slow
def test_narrow_fan_of_edges_has_no_overlaps(edge_count):
    nodes = {"hub": [0, 0]} | {f"n{index}": [100, 3 * index] for index in range(edge_count)}
    edges = [["hub", f"n{index}", 10 + index] for index in range(edge_count)]
    assert_no_overlaps_or_warnings(
        lay_out_board({"nodes": nodes, "paths": edges, "patrols": {COLORS[index]: [f"n{index}"] for index in range(8)}})
    )


@pytest.mark.parametrize("layout", ["auto", "exact"])
def test_edge_bends_around_node_without_crossing(layout):
    nodes = {"A": [0, 0], "B": [60, 0], "C": [120, 0], "D": [60, -60]}
    edges = [["A", "B"], ["B", "C"], ["A", "C"], ["B", "D"]]
    board = lay_out_board({"nodes": nodes, "paths": edges, "patrols": {"red": ["A"]}, "layout": layout})
    assert_no_overlaps_or_warnings(board)
    assert count_board_crossings(board) == 0


def test_label_at_fully_patrolled_hub_has_no_overlaps():
    assert_no_overlaps_or_warnings(lay_out_board(generate_map_spec("hubs", 30, seed=3, use_long_names=True)))


def test_coincident_nodes_are_separated():
    assert_no_overlaps_or_warnings(lay_out_board(SQUARE_SPEC | {"nodes": {name: [5, 5] for name in "ABCD"}}))


def test_nonplanar_map_has_crossings_but_no_overlaps():
    board = lay_out_board(
        {"paths": list(combinations("ABCDEF", 2)), "patrols": {"red": list("ABC"), "blue": list("DEF")}}
    )
    assert_no_overlaps_or_warnings(board)
    assert count_board_crossings(board) >= 3


def test_exact_layout_preserves_every_position():
    board = lay_out_board(MUSEUM_SPEC | {"layout": "exact", "scale": "0.8mm"})
    assert_no_overlaps_or_warnings(board)
    for name, node in MUSEUM_SPEC["nodes"].items():
        spec_offset = complex(*(node["at"] if isinstance(node, dict) else node)) - 30
        assert get_node_position(board, name) - get_node_position(board, "A") == pytest.approx(
            0.8 * spec_offset, abs=0.02
        )


@pytest.mark.parametrize("others_have_positions", [True, False])
@pytest.mark.slow
def test_pinned_nodes_keep_relative_positions(others_have_positions):
    pinned_positions = {"R": [55, 320], "S": [450, 320], "M": [250, 55]}
    nodes = {name: node if others_have_positions else None for name, node in MUSEUM_SPEC["nodes"].items()}
    board = lay_out_board(
        MUSEUM_SPEC
        | {
            "nodes": nodes
            | {pin_name: {"at": position, "pin": True} for pin_name, position in pinned_positions.items()},
            "scale": "0.7mm",
        }
    )
    assert_no_overlaps_or_warnings(board)
    assert get_node_position(board, "S") - get_node_position(board, "R") == pytest.approx(0.7 * 395, abs=0.02)
    assert get_node_position(board, "M") - get_node_position(board, "R") == pytest.approx(0.7 * (195 - 265j), abs=0.02)


@pytest.mark.parametrize("scale", [10, 25, 32, 36, 45, 60])
def test_layout_warns_exactly_when_marks_overlap(scale):
    board = lay_out_board(SQUARE_SPEC | {"layout": "exact", "scale": f"{scale}mm"})
    assert bool(board["warnings"]) == bool(find_overlaps(board)) == (scale < 35)


def test_collision_warning_suggests_scale_that_resolves_it():
    warning = lay_out_board(SQUARE_SPEC | {"layout": "exact", "scale": "10mm"})["warnings"][0]
    scale = re.fullmatch(r"node A collides with node B; .* raise `scale` from 10mm to (.*)", warning)[1]
    assert_no_overlaps_or_warnings(lay_out_board(SQUARE_SPEC | {"layout": "exact", "scale": scale}))


@pytest.mark.parametrize(("requested_size", "expected_size"), [("20in x 20in", [508, 508]), ("255x200", [255, 200])])
def test_board_fills_requested_size(requested_size, expected_size):
    board = lay_out_board(MUSEUM_SPEC | {"print": {"board": requested_size}})
    assert_no_overlaps_or_warnings(board)
    assert board["size"] == expected_size
    assert np.ptp([node["at"][0] for node in board["nodes"].values()]) > 0.8 * expected_size[0]


@pytest.mark.slow
def test_board_too_small_error_suggests_size_that_fits():
    with pytest.raises(boardgen.SpecError) as error_info:
        lay_out_board(MUSEUM_SPEC | {"print": {"board": "4in x 4in"}})
    width, height = re.search(r"needs about `board: (\d+)mm x (\d+)mm`", str(error_info.value)).groups()
    assert lay_out_board(MUSEUM_SPEC | {"print": {"board": f"{width}x{height}"}})["size"] == [int(width), int(height)]
