"""Test reading hex specs, and line of sight on hexes."""

import cmath
import math
import random
from itertools import pairwise

import pytest
import shapely

import boardgen
from boardgen.routing.hex_sight import HexSight, compute_obstacle_distance
from tests.support.map_generators import format_hex_name, generate_hex_spec, get_hex_neighbors

HEX_SPEC = """\
hex:
  grid: |
    . . . #
     . . ~ .
    . . . .
patrols:
  red: [A1, B1, A2]
"""


def load_errors(write_file, text):
    with pytest.raises(boardgen.SpecError) as error:
        boardgen.load(write_file(text))
    return [(problem.line, problem.column, problem.message) for problem in error.value.problems]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_adjacent_floor_hexes_are_joined(write_file, orientation):
    spec = generate_hex_spec(29, 6, orientation)
    rows = [row.split() for row in spec["hex"]["grid"].split("\n")]
    floor = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "."}
    game = boardgen.load(write_file(spec))
    assert {name: set(neighbors) for name, neighbors in game.map.adjacency.items()} == {
        format_hex_name(*cell): {
            format_hex_name(*neighbor) for neighbor in get_hex_neighbors(*cell, orientation) if neighbor in floor
        }
        for cell in floor
    }
    assert game.rules.vision == 4


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "expected_message"),
    [
        ("     . . ~ .", "     . . ~", 4, 10, "row 2 has 3 hexes and row 1 has 4; D2 is missing"),
        ("    . . . #", "    . . . # .", 3, 13, "E1 is one too many"),
        ("~", "x", 4, 10, "C2 is 'x'"),
        ("B1, A2]", "B1, C1, D1]", 7, 21, "is D1, which is a wall"),
        ("B1, A2]", "B1, C2]", 7, 17, "is C2, which is a pit"),
        ("[A1, B1, A2]", "{beat: [A1, C1]}", 7, 20, "A1 and C1 do not touch"),
        ("A2]", "Z9]", 7, 17, "no hex 'Z9'; the grid runs from A1 to D3"),
        ("patrols", "  walls: [[A1, B1]]\npatrols", 8, 13, "a thin wall stands between A1 and B1"),
        ("patrols", "  doors: [[A1, C3]]\npatrols", 6, 11, "A1 and C3 do not touch"),
        ("patrols", "  doors: [[C1, D1]]\npatrols", 6, 11, "opens on D1, a wall"),
        ("patrols", "  size: 5mm\npatrols", 6, 9, "from 15mm"),
        ("grid: |", "grid: >", 2, 9, "write `grid: |`"),
        ("A2]", "[1, 2]]", 7, 17, "like B1"),
        ("hex:", "hexes:", 1, 1, "did you mean 'hex'"),
        ("patrols", "nodes: {D1: {role: goal}}\npatrols", 6, 9, "D1, which is a wall"),
        ("patrols", "paths: [[A1, B1]]\npatrols", 6, 9, "floor hexes that touch are joined already"),
        ("    . . . .", "    . . . #", 4, 12, "nobody can reach the floor hex D2"),
    ],
)
def test_error_names_hex_line_and_column(write_file, old, new, line, column, expected_message):
    (error,) = load_errors(write_file, HEX_SPEC.replace(old, new))
    assert error[:2] == (line, column)
    assert expected_message in error[2]


@pytest.mark.parametrize("grid", ["''", "'.'", "'#'", "[]", "{a: b}", "\n    - . . # .\n    - . . . ."])
def test_malformed_grid_is_rejected(write_file, grid):
    assert load_errors(write_file, f"hex:\n  grid: {grid}\npatrols: {{red: [A1]}}")[0][0] in (2, 3)


def test_grid_over_hex_limit_is_rejected(write_file):
    assert (
        "limit of 10,000" in load_errors(write_file, {"hex": {"grid": "." * 10_001}, "patrols": {"red": ["A1"]}})[0][2]
    )


def test_whitespace_case_and_row_list_do_not_affect_routes(write_file):
    spec = {"hex": {"grid": ["...#", " .  .~.", "...."]}, "patrols": {"red": ["a1", "b1", "a2"]}}
    assert boardgen.route(write_file(spec)) == boardgen.route(write_file(HEX_SPEC))


def test_waypoints_are_joined_with_few_turns(write_file):
    game = boardgen.load(
        write_file({"hex": {"grid": ["." * 12] * 12}, "patrols": {"red": {"via": ["B2", "J5", "D11"]}}})
    )
    sides = [game.map.hex_map.get_side_toward(step.start, step.end) for step in game.colors["red"].walk]
    assert {"B2", "J5", "D11"} <= set(game.colors["red"].nodes)
    assert sum(a != b for a, b in pairwise(sides)) <= 6


def make_hex_sight(write_file, rows, **settings):
    game = boardgen.load(write_file({"hex": {"grid": rows, **settings}, "patrols": {"red": ["B1"]}}))
    return HexSight(game.map.hex_map, 4)


def test_sight_along_hex_side_is_blocked_only_by_two_walls(write_file):
    assert make_hex_sight(write_file, ["....", "#...", "...."]).has_line_of_sight("B1", "B3")
    assert make_hex_sight(write_file, ["....", ".#..", "...."]).has_line_of_sight("B1", "B3")
    assert not make_hex_sight(write_file, ["....", "##..", "...."]).has_line_of_sight("B1", "B3")


def test_doors_block_sight_and_pits_block_moves(write_file):
    sight = make_hex_sight(write_file, ["..~..", "....."], doors=[["A2", "B2"]], walls=[["D2", "E2"]])
    assert sight.has_line_of_sight("A1", "E1")
    assert not sight.has_line_of_sight("A2", "C2")
    assert not sight.has_line_of_sight("C2", "E2")
    assert [compute_obstacle_distance(sight.grid, name, 0) for name in ("A1", "B1", "A2", "E2")] == [2, 1, 4, 1]


def test_cone_spans_120_degrees_inclusive(write_file):
    sight = make_hex_sight(write_file, ["." * 11] * 11)
    for facing in range(6):
        assert sorted(sight.get_cone("F6", facing).values()) == [0, *[1] * 3, *[2] * 5, *[3] * 7, *[4] * 9]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_sight_matches_geometric_line_test(write_file, orientation):
    grid = boardgen.load(write_file(generate_hex_spec(9, 9, orientation, seed=3))).map.hex_map
    sight, rng = HexSight(grid, 20), random.Random(1)
    start_angle = 30 * (orientation == "pointy")
    open_area = shapely.union_all(
        [
            shapely.Polygon(
                [
                    (p.real, p.imag)
                    for p in (
                        center + cmath.rect(38 / 3**0.5 + 1e-6, math.radians(start_angle + 60 * corner))
                        for corner in range(6)
                    )
                ]
            )
            for center in (grid.get_center(name) for name in grid.cells if grid.terrain[name] != "wall")
        ]
    )
    floor, outcomes = [name for name in grid.cells if grid.terrain[name] == "floor"], set()
    for a, b in (rng.sample(floor, 2) for _ in range(300)):
        sight_line = shapely.LineString([(center.real, center.imag) for center in map(grid.get_center, (a, b))])
        expected = any(open_area.contains(sight_line.offset_curve(offset)) for offset in (0.01, -0.01))
        assert sight.has_line_of_sight(a, b) == sight.has_line_of_sight(b, a) == expected
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_beat_accepts_waypoints(write_file):
    game = boardgen.load(
        write_file({"hex": {"grid": ["....."] * 3}, "patrols": {"red": {"beat": {"via": ["A2", "E2"]}}}})
    )
    assert (game.colors["red"].kind, game.colors["red"].nodes) == ("beat", ("A2", "B2", "C2", "D2", "E2"))
