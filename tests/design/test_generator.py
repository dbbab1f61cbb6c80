"""Test `boardgen generate`. Each guarantee is checked by editing the output and solving it again."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import networkx as nx
import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from boardgen.cli import main
from boardgen.design.generator.maps.building import generate_building
from boardgen.design.generator.maps.footprint import FOOTPRINT_SHAPES
from boardgen.design.generator.maps.venues import VENUES, split_word_list
from boardgen.design.generator.missions import choose_best_layout
from boardgen.design.generator.options import MAX_NODES, MIN_NODES
from boardgen.design.generator.pipeline import GenerationError, GeneratorOptions, generate_specs
from boardgen.layout.map_layout import lay_out_map
from boardgen.simulation.difficulty import classify_difficulty, compute_difficulty_score, play_with_arrows
from boardgen.solver.solve import find_unseen_win
from tests.support.project_files import MUSEUM_PATH, ROOT

FOUR_MECHANICS = "keys,hides,cameras,vents"
SHARED_ARGUMENTS = ("--seed", "7", "--with", FOUR_MECHANICS)
SPARSE_MISSION_PATHS = sorted(Path(__file__).with_name("sparse_missions").glob("*.yaml"))
HEX_SPEC = """
title: Cellars  # the designer's own
hex:
  grid: |
    . . . . . . . . .
     . # # . # # . # .
    . . # . . # . . .
     . # # . # # # . .
    . . . . . . . . .
rules: {play: arrows, vision: 2}
"""


def run_generate(*arguments):
    return CliRunner().invoke(main, ["generate", *map(str, arguments)])


def generate_spec_file(spec_path, *arguments):
    result = run_generate("-o", spec_path, *arguments)
    assert result.exit_code == 0, result.output
    return spec_path


def read_yaml(spec_path):
    return yaml.safe_load(spec_path.read_text("utf-8"))


def find_shortest_win_length(spec, directory):
    spec_path = directory / "edited.json"
    spec_path.write_text(json.dumps(spec))
    search_result = find_unseen_win(boardgen.load(spec_path).mission)
    assert search_result.is_complete
    return search_result.winning_moves and len(search_result.winning_moves)


def filter_mappings(rows):
    return [row for row in (rows.values() if isinstance(rows, dict) else rows) if isinstance(row, dict)]


def remove_section_keys(spec, *section_keys):
    spec = deepcopy(spec)
    for section, key in section_keys:
        for row in filter_mappings(spec[section]):
            row.pop(key, None)
    return spec


def is_vent(row):
    return isinstance(row, dict) and row.get("kind") == "vent"


def is_fast_patrol(patrol):
    return isinstance(patrol, dict) and patrol.get("speed") == 2


def remove_top_level_keys(spec, *keys):
    return {key: value for key, value in spec.items() if key not in keys}


def iter_specs_without_mechanic(spec, mechanic):
    if mechanic == "keys":
        yield remove_section_keys(spec, ("paths", "locked"))
        yield remove_section_keys(spec, ("paths", "locked"), ("nodes", "item"))
    elif mechanic == "hides":
        yield remove_section_keys(spec, ("nodes", "hide"))
    elif mechanic == "cameras":
        yield remove_top_level_keys(spec, "cameras")
    elif mechanic == "vents":
        yield spec | {"paths": [row for row in spec["paths"] if not is_vent(row)]}
        yield spec | {"paths": [row | {"kind": "open"} if is_vent(row) else row for row in spec["paths"]]}
    elif mechanic == "dogs":
        yield remove_section_keys(spec, ("patrols", "speed"))
        yield spec | {
            "patrols": {name: patrol for name, patrol in spec["patrols"].items() if not is_fast_patrol(patrol)}
        }
    elif mechanic == "coins":
        yield spec | {"rules": spec["rules"] | {"coins": 0}}


def detect_mechanics(spec):
    is_present_by_mechanic = {
        "keys": any("locked" in row for row in filter_mappings(spec.get("paths", []))),
        "hides": any("hide" in node for node in filter_mappings(spec["nodes"])),
        "cameras": "cameras" in spec,
        "vents": any(map(is_vent, spec.get("paths", []))),
        "dogs": any(map(is_fast_patrol, spec["patrols"].values())),
        "coins": "coins" in spec.get("rules", {}),
    }
    return {name for name, is_present in is_present_by_mechanic.items() if is_present}


def assert_generator_guarantees(spec_path, mechanics):
    spec = read_yaml(spec_path)
    requested_mechanics = set(mechanics.split(",")) - {"none"}
    assert detect_mechanics(spec) == requested_mechanics
    round_count = find_shortest_win_length(spec, spec_path.parent)
    assert (
        round_count >= find_shortest_win_length(remove_top_level_keys(spec, "patrols", "cameras"), spec_path.parent) + 3
    )
    for mechanic in requested_mechanics:
        for edited_spec in iter_specs_without_mechanic(spec, mechanic):
            assert find_shortest_win_length(edited_spec, spec_path.parent) != round_count, mechanic


@pytest.fixture(scope="module")
def generated_spec_path(tmp_path_factory):
    return generate_spec_file(tmp_path_factory.mktemp("night") / "night.yaml", *SHARED_ARGUMENTS)


@pytest.mark.slow
def test_each_of_four_mechanics_affects_shortest_win(generated_spec_path):
    assert_generator_guarantees(generated_spec_path, FOUR_MECHANICS)


@pytest.mark.slow
def test_generated_spec_has_explicit_positions_lengths_and_rooms(generated_spec_path):
    spec = read_yaml(generated_spec_path)
    assert len(spec["nodes"]) == 24
    assert all(len(node["at"] if isinstance(node, dict) else node) == 2 for node in spec["nodes"].values())
    assert all("length" in row if isinstance(row, dict) else len(row) == 3 for row in spec["paths"])
    rooms = [room["nodes"] if isinstance(room, dict) else room for room in spec["rooms"].values()]
    assert sorted(node for room in rooms for node in room) == sorted(spec["nodes"])
    assert all(node["label"] for node in filter_mappings(spec["nodes"]) if "role" in node)
    assert generated_spec_path.read_text().startswith("# Made by `boardgen generate --seed 7 --nodes 24 ")


def test_generated_spec_builds_without_warnings(generated_spec_path, tmp_path):
    assert not boardgen.build(generated_spec_path, tmp_path).warnings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("node_count", "difficulty", "mechanics"),
    [(8, "easy", "none"), (13, "normal", "dogs"), (16, "hard", "keys,coins"), (20, "easy", "hides,cameras")],
)
def test_output_matches_requested_size_difficulty_and_mechanics(tmp_path, node_count, difficulty, mechanics):
    spec_path = generate_spec_file(
        tmp_path / "a.yaml", "--nodes", node_count, "--difficulty", difficulty, "--with", mechanics
    )
    assert len(read_yaml(spec_path)["nodes"]) == node_count
    assert_generator_guarantees(spec_path, mechanics)
    careless, careful = play_with_arrows(boardgen.load(spec_path).mission, 500, seed=1)
    assert careless.win_rate < 0.75
    assert careful.win_rate > 0.1
    assert classify_difficulty(compute_difficulty_score((careless, careful))) == difficulty


@pytest.mark.slow
def test_seed_gives_same_bytes_in_another_process(generated_spec_path, tmp_path):
    command = [sys.executable, "-m", "boardgen", "generate", "-o", tmp_path / "a.yaml", *SHARED_ARGUMENTS]
    subprocess.run(command, check=True, capture_output=True, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "9"})
    assert (tmp_path / "a.yaml").read_bytes() == generated_spec_path.read_bytes()


@pytest.mark.parametrize("spec_path", SPARSE_MISSION_PATHS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_chosen_layout_has_bounded_area(spec_path):
    _, game = choose_best_layout(boardgen.load(spec_path), read_yaml(spec_path)["theme"], Random(0))
    assert lay_out_map(game).board.area <= 24 * 3800


@settings(max_examples=1)
@given(st.lists(st.integers(0, 10_000), min_size=12, max_size=12, unique=True))
def test_different_seeds_give_non_isomorphic_buildings(seeds):
    buildings = [generate_building(24, "L", Random(seed)) for seed in seeds]
    graphs = [nx.Graph(building.open_edges + building.doors) for building in buildings]
    assert not any(nx.is_isomorphic(a, b) for a, b in combinations(graphs, 2))


@pytest.mark.slow
def test_building_is_connected_at_every_size():
    for node_count in range(MIN_NODES, MAX_NODES + 1):
        building = generate_building(
            node_count, FOOTPRINT_SHAPES[node_count % len(FOOTPRINT_SHAPES)], Random(node_count)
        )
        graph = nx.Graph(building.open_edges + building.doors)
        assert len(graph) == node_count
        assert nx.is_connected(graph)


@pytest.mark.parametrize("theme", VENUES)
def test_venue_room_names_are_unique(theme):
    venue = VENUES[theme]
    name_lists = (
        venue.vaults,
        venue.large_rooms,
        venue.small_rooms,
        venue.corridors,
        venue.courtyards,
        venue.front_areas,
        venue.back_areas,
    )
    names = [entry.partition(":")[0] for name_list in name_lists for entry in split_word_list(name_list)]
    assert len(set(names)) == len(names)


@pytest.mark.slow
def test_overwriting_file_requires_force(write_file):
    spec_path = write_file("title: Mine\n")
    options = ("--nodes", 8, "--difficulty", "easy", "--with", "none", "--theme", "blueprint")
    result = run_generate("-o", spec_path, *options)
    assert result.exit_code == 1
    assert "--force" in result.output
    assert spec_path.read_text() == "title: Mine\n"
    assert read_yaml(generate_spec_file(spec_path, *options, "--force"))["theme"] == "blueprint"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--nodes 5", "8 to 72 nodes, not 5"),
        ("--nodes 500", "8 to 72 nodes, not 500"),
        ("--with keys,lasers", "no mechanic 'lasers'"),
        (f"--nodes 8 --with {FOUR_MECHANICS}", "ask for 12 nodes or more"),
        ("--theme castle", "no theme 'castle'"),
        ("--missions 0", "2 to 8 missions"),
        ("--from absent.yaml", "absent.yaml"),
        ("--from absent.yaml --nodes 12", "leave out --nodes"),
        ("--from absent.yaml --missions 3", "makes one mission"),
    ],
)
def test_unsatisfiable_options_give_error_and_write_nothing(tmp_path, arguments, message):
    result = run_generate("-o", tmp_path / "a.yaml", *arguments.split())
    assert isinstance(result.exception, SystemExit)
    assert message in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_generate_function_reports_progress_and_writes_nothing(tmp_path):
    progress_calls = []
    options = GeneratorOptions(node_count=8, difficulty="easy", mechanics=())
    result = generate_specs(
        options, tmp_path / "a.yaml", lambda completed, total: progress_calls.append((completed, total))
    )
    assert len(yaml.safe_load(result.files["a.yaml"])["nodes"]) == 8
    assert progress_calls == [(completed, 100) for completed in range(1, 101)]
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_campaign_grows_and_adds_one_mechanic_per_mission(tmp_path):
    options = ("--seed", 4, "--missions", 3, "--nodes", 14, "--difficulty", "easy", "--with", "hides,keys")
    spec_path = generate_spec_file(tmp_path / "tour.yaml", *options)
    mission_paths = [tmp_path / name for name in read_yaml(spec_path)["missions"]]
    for mission_path, mechanics in zip(mission_paths, ("none", "keys", "keys,hides"), strict=True):
        assert_generator_guarantees(mission_path, mechanics)
    games = boardgen.load(spec_path).missions.values()
    assert [len(game.nodes) for game in games] == [12, 13, 14]
    assert len({game.theme.setting for game in games}) == 3
    difficulties = [compute_difficulty_score(play_with_arrows(game.mission, 1000)) for game in games]
    assert all(later > earlier + 0.03 for earlier, later in pairwise(difficulties))


@pytest.mark.slow
def test_generating_from_spec_preserves_its_map(write_file, tmp_path):
    museum_spec = read_yaml(MUSEUM_PATH)
    nodes = {name: node["at"] if isinstance(node, dict) else node for name, node in museum_spec["nodes"].items()}
    map_only_spec = {"nodes": nodes, "paths": museum_spec["paths"], "rooms": museum_spec["rooms"]}
    text = "# My museum.\n" + yaml.safe_dump(map_only_spec, default_flow_style=None) + "# The end.\n"
    source_path = write_file(text)
    spec_path = generate_spec_file(tmp_path / "furnished.yaml", "--from", source_path, "--with", FOUR_MECHANICS)
    assert_generator_guarantees(spec_path, FOUR_MECHANICS)
    assert source_path.read_text() == text
    assert {"# My museum.", "# The end."} <= set(spec_path.read_text().splitlines())
    source_game = boardgen.load(source_path)
    generated_game = boardgen.load(spec_path)
    assert [(node.name, node.position) for node in generated_game.nodes.values()] == [
        (node.name, node.position) for node in source_game.nodes.values()
    ]
    assert read_yaml(spec_path)["rooms"] == museum_spec["rooms"]
    preserved_edges = [
        (edge.name, edge.length, edge.kind, edge.one_way) for edge in generated_game.map.edges if edge.kind != "vent"
    ]
    assert preserved_edges == [(edge.name, edge.length, edge.kind, edge.one_way) for edge in source_game.map.edges]


@pytest.mark.slow
def test_generating_from_hex_spec_adds_mechanics(write_file, tmp_path):
    spec_path = generate_spec_file(
        tmp_path / "furnished.yaml", "--from", write_file(HEX_SPEC), "--with", "hides,cameras"
    )
    assert_generator_guarantees(spec_path, "hides,cameras")
    assert "# the designer's own" in spec_path.read_text()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (HEX_SPEC, "keys cannot be added to a hex board"),
        (HEX_SPEC.replace("arrows", "cards"), "only play with arrows can be proved"),
        ({"paths": [["A", "B"]]}, "needs 8 to 400 nodes, not 2"),
        ({"paths": [["hub", f"N{number}"] for number in range(8)]}, "no fair mission was found"),
    ],
    ids=["keys on hexes", "cards", "too small", "a star"],
)
def test_unsuitable_source_map_error_gives_reason(write_file, tmp_path, spec, message):
    with pytest.raises(GenerationError, match=message):
        generate_specs(
            GeneratorOptions(source=write_file(spec), mechanics=("keys", "hides", "dogs")), tmp_path / "a.yaml"
        )
