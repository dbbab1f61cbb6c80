"""Test the mutation operators that the generator, the advice and the patrol proposals share."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgen
from boardgen.design.caching_solver import CachingSolver
from boardgen.design.mutations.patrols import list_addable_colors, list_unused_colors
from boardgen.design.mutations.walks import iter_resized_beats, iter_steps, shift_walk
from boardgen.model.edits import replace_edge, replace_feature, replace_patrol, update_rules
from tests.support.unbalanced_specs import UNGUARDED_GOAL_SPEC


@pytest.fixture
def mission(write_file):
    return boardgen.load(write_file(UNGUARDED_GOAL_SPEC)).mission


@given(st.permutations("ABCDE").map(tuple), st.integers(-5, 4), st.booleans())
def test_shifted_loop_starts_at_index_and_keeps_its_steps(nodes, start_index, is_reversed):
    shifted_nodes = shift_walk(nodes, start_index, is_reversed)
    assert shifted_nodes[0] == nodes[start_index]
    assert set(iter_steps(shifted_nodes, True)) == set(iter_steps(nodes[::-1] if is_reversed else nodes, True))


def test_beat_is_resized_by_one_node_at_either_end(mission):
    beats = {"".join(beat) for beat, _, _ in iter_resized_beats(mission.map, tuple("APQ"))}
    assert beats == {"AP", "PQ", "APQR", "SAPQ", "GAPQ"}


def test_color_whose_symbol_is_used_is_not_addable(mission):
    game_map = replace_patrol(mission, "red", replace(mission.map.patrols[0], symbol="dot")).map
    assert list_unused_colors(game_map, ["red", "green", "blue"]) == ["green", "blue"]
    assert list_addable_colors(game_map, ["red", "green", "blue"]) == ["blue"]


def test_solver_rebuilds_only_invalidated_caches(mission):
    solver = CachingSolver()
    edge = mission.map.edges[0]
    # Each case is a variant, whether it shares the player graph, and whether it shares the visibility.
    for variant, *expected in [
        (replace_patrol(mission, "red", None), True, True),
        (update_rules(mission, vision=3), True, False),
        (replace_feature(mission, "A", "hide", True), True, False),
        (replace_edge(mission, edge, replace(edge, kind="door")), True, False),
        (replace_edge(mission, edge, replace(edge, kind="window")), False, True),
        (replace_edge(mission, edge, replace(edge, one_way=True)), False, True),
    ]:
        getters = solver.get_player_graph, solver.get_visibility
        assert [get_cache(variant) is get_cache(mission) for get_cache in getters] == expected
