"""Tests for proposed patrols, which `patrols: auto` or a count such as `patrols: 4` requests."""

import networkx as nx
import pytest
import yaml
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

import boardgen
from boardgen.cli import main
from boardgen.routing.sight import find_blind_spots
from boardgen.solver.solve import find_unseen_win
from tests.support import map_generators
from tests.support.patrol_missions import generate_patrol_mission
from tests.support.project_files import MUSEUM_PATH

SPECS = {kind: map_generators.generate_map_spec(kind, 50, seed=7) for kind in map_generators.MAP_GENERATORS} | {
    "hexes": map_generators.generate_hex_spec(12, 9)
}


def summarize_patrols(game):
    return {patrol.name: (patrol.kind, patrol.nodes, patrol.color, patrol.symbol) for patrol in game.colors.values()}


@pytest.mark.parametrize("requested_count", ["auto", 5])
@pytest.mark.parametrize("kind", SPECS)
@pytest.mark.slow
def test_proposed_patrols_have_similar_lengths_overlap_and_cover_map(write_file, kind, requested_count):
    game = boardgen.load(write_file(SPECS[kind] | {"patrols": requested_count}))
    lengths = [len(patrol.nodes) for patrol in game.map.patrols]
    assert requested_count in ("auto", len(lengths))
    assert len(find_blind_spots(game.mission)) <= 0.1 * len(game.nodes)
    assert max(lengths) <= 2 * min(lengths)
    assert any(len(patrols) > 1 for patrols in game.map.patrols_by_node.values())
    loop_count = sum(patrol.kind == "loop" for patrol in game.map.patrols)
    if nx.is_tree(nx.Graph((edge.start, edge.end) for edge in game.map.edges)):
        assert not loop_count
    elif kind in ("towns", "grid", "hexes"):
        assert loop_count > len(lengths) / 2


@pytest.mark.slow
@settings(max_examples=6)
@given(seed=st.integers(0, 10_000), has_objective=st.just(False))
@example(seed=2, has_objective=True)  # An objective adds the slow search for an unseen route.
@example(seed=7, has_objective=True)
def test_printed_proposal_loads_as_same_patrols_with_one_way_edges(write_file, seed, has_objective):
    spec = generate_patrol_mission(seed, 20, one_way_probability=0.5) | {
        "patrols": 3,
        "destinations": {"red": ["n1"], "exit": ["n2"]},
    }
    if not has_objective:
        spec["nodes"] = {name: node["at"] if isinstance(node, dict) else node for name, node in spec["nodes"].items()}
    file_path = write_file(spec)
    lines = CliRunner().invoke(main, ["check", str(file_path)]).stdout.splitlines()[1:6]
    assert lines[0].startswith("# Proposed patrols")
    assert summarize_patrols(boardgen.load(file_path)) == summarize_patrols(
        boardgen.load(write_file(spec | yaml.safe_load("\n".join(lines))))
    )


@pytest.mark.parametrize("name", ["museum", "tiny", "ice-station", "night-market"])
@pytest.mark.slow
def test_proposed_patrols_leave_unseen_route(write_file, name):
    game = boardgen.load(write_file(yaml.safe_load(MUSEUM_PATH.with_stem(name).read_text()) | {"patrols": 4}))
    assert find_unseen_win(game.mission).goal_path
    assert len(find_blind_spots(game.mission)) <= 0.1 * len(game.nodes)


@pytest.mark.parametrize(
    "edges", [[["A", "B"]], [{"from": "A", "to": "B", "one_way": True}], [["A", "B"], ["B", "C"], ["C", "A"]]]
)
@pytest.mark.parametrize("requested_count", ["auto", 3])
@pytest.mark.slow
def test_minimal_maps_build_with_proposed_patrols(build_kit, edges, requested_count):
    assert build_kit({"paths": edges, "patrols": requested_count}).pages


@pytest.mark.parametrize(
    ("patrols", "extra_edges", "message"),
    [
        ("13", "", "limit of 12 colours, the count of patrols must be a whole number from 1 to 12"),
        ("0", "", "from 1 to 12"),
        ("some", "", "patrols are `auto`, a count, or lines"),
        ("auto", ", [C, D]", "no patrol could be reached from both A and C"),
    ],
)
def test_invalid_proposal_request_reports_error(write_file, patrols, extra_edges, message):
    with pytest.raises(boardgen.SpecError, match=f"spec.yaml:2:10: .*{message}"):
        boardgen.load(write_file(f"paths: [[A, B]{extra_edges}]\npatrols: {patrols}"))


@pytest.mark.parametrize("count", [2, 4, 6, 9])
@pytest.mark.slow
def test_proposed_patrols_on_crowded_map_have_distinct_nodes_and_starts(write_file, count):
    edges = [edge[:2] for edge in map_generators.generate_map_spec("caves", 20, seed=3)["paths"]]
    patrols = boardgen.load(write_file({"paths": edges, "patrols": count})).map.patrols
    assert len({frozenset(patrol.nodes) for patrol in patrols}) == len({patrol.nodes[0] for patrol in patrols}) == count
