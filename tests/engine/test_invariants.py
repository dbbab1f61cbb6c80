"""Property tests for invariants that must hold on every map, in both play modes."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from boardgen.engine import apply_move, create_initial_state
from boardgen.simulation.dealer import make_dealer
from tests.support.levels import build_test_level
from tests.support.patrol_missions import generate_hex_patrol_mission, generate_patrol_mission

GENERATORS_AND_SEEDS = [
    *((generate_patrol_mission, seed) for seed in range(20)),
    *((generate_hex_patrol_mission, seed) for seed in range(6)),
]
CROWDED_SEEDS = [26, 28, 33, 51]  # more guards than patrol nodes


@cache
def build_levels(generate_spec, seed):
    return {play_mode: build_test_level(generate_spec(seed), play_mode) for play_mode in ("arrows", "cards")}


def for_generated_levels(test):
    """Run `test` with `levels` set to the levels of generated node maps and hex maps."""
    # The pool is fixed so that all tests share the cached levels.
    levels = st.sampled_from(GENERATORS_AND_SEEDS).map(lambda arguments: build_levels(*arguments))
    test = settings(max_examples=len(GENERATORS_AND_SEEDS))(given(levels=levels)(test))
    for seed in CROWDED_SEEDS:
        test = example(levels=build_levels(generate_patrol_mission, seed))(test)
    return test


def play_random_game(level, seed):
    """Return the states and the dealer of a game whose player moves randomly and cannot lose."""
    rng, dealer = random.Random(seed), make_dealer(level, seed)
    states = [create_initial_state(level)._replace(player=rng.choice(list(level.moves_by_node)), lives=99)]
    for _ in range(rng.randint(5, 30)):
        state = states[-1]._replace(loot=False)
        states.append(apply_move(level, state, rng.choice(level.moves_by_node[state.player]), dealer.draw_card)[0])
    return states, dealer


def play_without_player(level, seed, round_count):
    """Return the states of `round_count` further rounds after a random game, with the player removed."""
    states, dealer = play_random_game(level, seed)
    states = [states[-1]._replace(loot=False)]
    for _ in range(round_count):
        states.append(apply_move(level, states[-1], None, dealer.draw_card)[0])
    return states


@pytest.mark.slow
@pytest.mark.parametrize("play_mode", ["arrows", "cards"])
@for_generated_levels
def test_every_guard_always_has_a_legal_move(levels, play_mode):
    level = levels[play_mode]
    for seed in range(20):
        for state_before, state_after in pairwise(play_random_game(level, seed)[0]):
            for guard, moved_guard in zip(state_before.guards, state_after.guards, strict=True):
                reachable_nodes = level.moves_by_node[guard.node]
                if level.play_mode == "cards":  # Forward twice
                    reachable_nodes = [neighbor for node in reachable_nodes for neighbor in level.moves_by_node[node]]
                assert moved_guard.node in reachable_nodes


@pytest.mark.slow
@pytest.mark.parametrize("play_mode", ["arrows", "cards"])
@for_generated_levels
def test_tokens_expire_and_guards_resume_patrol_without_player(levels, play_mode):
    level = levels[play_mode]
    mission = level.mission
    for seed in range(20):
        states = play_without_player(
            level, seed, 3 + mission.rules.countdown + mission.rules.vision + 2 * len(mission.map.nodes)
        )
        assert states[mission.rules.countdown].alert is None
        assert states[3 + mission.rules.countdown + mission.rules.vision].curiosity is None
        for guard, guard_state in zip(mission.map.guards, states[-1].guards):
            assert guard_state.mode == "patrol"
            if level.play_mode == "arrows" or not guard.patrol.walk:
                assert guard_state.node in guard.patrol.nodes
            else:
                assert any(patrol.walk for patrol in mission.map.patrols_by_node[guard_state.node])


@pytest.mark.slow
@for_generated_levels
def test_with_arrows_each_guard_resumes_its_full_patrol_out_of_phase(levels):
    level = levels["arrows"]
    mission = level.mission
    for seed in range(20):
        states = play_without_player(level, seed, 8 * len(mission.map.nodes))[-2 * len(mission.map.nodes) :]
        walks = [tuple(state.guards[index].node for state in states) for index in range(len(mission.map.guards))]
        assert [set(walk) for walk in walks] == [set(guard.patrol.nodes) for guard in mission.map.guards]
        assert len({(guard.patrol.name, walk) for guard, walk in zip(mission.map.guards, walks)}) == len(walks)


@pytest.mark.slow
@for_generated_levels
def test_with_cards_no_guard_stalls_or_oscillates(levels):
    level = levels["cards"]
    mission = level.mission
    patrol_graph = nx.Graph((edge.start, edge.end) for edge, patrols in mission.map.patrols_by_edge.items() if patrols)
    for seed in range(4):
        states = play_without_player(level, seed, 500)[-400:]
        for index, guard in enumerate(mission.map.guards):
            visited_nodes = {state.guards[index].node for state in states}
            if guard.patrol.walk:
                # The guard may settle on any patrol connected to its own, but must visit all of its nodes.
                assert any(set(patrol.nodes) <= visited_nodes for patrol in mission.map.patrols if patrol.walk), (
                    seed,
                    index,
                )
                assert visited_nodes <= nx.node_connected_component(patrol_graph, guard.node)


@pytest.mark.slow
@for_generated_levels
def test_pursuing_guard_catches_stationary_player(levels):
    level, dealer = levels["cards"], make_dealer(levels["cards"], 0)
    shortest_paths = level.guard_controller.facing_model.shortest_paths
    initial_state = create_initial_state(level)
    for node, headings in level.guard_controller.facing_model.table.headings.items():
        for facing in range(len(headings)):
            guard_state = initial_state.guards[0]._replace(node=node, facing=facing, mode="pursuit")
            for target, distance in level.guard_controller.get_visible_nodes(guard_state).items():
                # The detour around a one-way edge or a pit may lead out of sight.
                if shortest_paths.get_distances_covering(target, node).get(node) != distance:
                    continue
                state = initial_state._replace(player=target, guards=(guard_state,))
                for _ in range(60):
                    if (state := apply_move(level, state, target, dealer.draw_card)[0]).caught:
                        break
                assert state.caught, (node, facing, target)


@pytest.mark.slow
@for_generated_levels
def test_with_arrows_chasing_guard_catches_stationary_player(levels):
    level = levels["arrows"]
    initial_state = create_initial_state(level)
    for target in level.mission.map.nodes:
        for node in level.guard_controller.token_rules.get_chase_distances(
            initial_state.guards[0], target
        ).keys() & level.guard_controller.get_visible_nodes(initial_state.guards[0]._replace(node=target)):
            state = initial_state._replace(player=target, guards=(initial_state.guards[0]._replace(node=node),))
            for _ in range(level.mission.rules.vision):
                state = apply_move(level, state, target, make_dealer(level, 0).draw_card)[0]
            assert state.lives < initial_state.lives, (node, target)


@for_generated_levels
def test_guard_is_visible_from_every_node_in_its_cone(levels):
    """A Look skips guards outside the player's line of sight, so sight must be symmetric."""
    level = levels["cards"]
    initial_state = create_initial_state(level)
    for guard in initial_state.guards:
        for node, headings in level.guard_controller.facing_model.table.headings.items():
            for facing in range(len(headings)):
                for target in level.guard_controller.get_visible_nodes(guard.with_position(node, facing)):
                    assert node in level.guard_controller.facing_model.get_nodes_in_sight(target), (
                        node,
                        facing,
                        target,
                    )


@pytest.mark.parametrize("mode", ["patrol", "pursuit", "search"])
@for_generated_levels
def test_guard_move_probabilities_match_deck(levels, mode):
    level = levels["cards"]
    initial_state, deck = create_initial_state(level), level.decks[mode]
    for guard in initial_state.guards:
        guard_state = guard.with_mode(mode, 2 if mode == "search" else 0)
        for target in level.guard_controller.get_visible_nodes(guard_state) if deck else ():
            state = initial_state._replace(player=target, guards=(guard_state,))
            outcome_counts = Counter(
                level.guard_controller.move_guards(state, {mode: card}.get, [], None)[0] for card in deck
            )
            assert level.guard_controller.get_move_probabilities(guard_state, target) == {
                outcome: count / len(deck) for outcome, count in outcome_counts.items()
            }


@pytest.mark.slow
@for_generated_levels
def test_searching_guard_can_leave_any_node(levels):
    level = levels["cards"]
    for node, headings in level.guard_controller.facing_model.table.headings.items():
        guard_states = {
            create_initial_state(level).guards[0]._replace(node=node, facing=0, mode="search", search_countdown=99)
        }
        for _ in headings:
            guard_states = {
                successor
                for guard_state in guard_states
                for successor in level.guard_controller.get_move_probabilities(guard_state, node)
            }
        assert any(guard_state.node != node for guard_state in guard_states), node
