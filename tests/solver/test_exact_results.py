"""Tests that compare the solver's exact results with brute force."""

import math
from itertools import pairwise

import pytest
import yaml
from hypothesis import example, given, settings

import boardgen
from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.simulation.alert_response import compute_alert_response_times
from boardgen.simulation.coverage import compute_arrow_coverage
from boardgen.simulation.dealer import make_dealer
from boardgen.solver import solve
from boardgen.solver.breadth_first import search_breadth_first
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.solve import find_unseen_win
from boardgen.solver.visibility import VisibilityCache, compute_common_period
from tests.support.levels import SEEDS, load_spec
from tests.support.patrol_missions import PeriodicReferenceSolver, generate_hex_patrol_mission, generate_patrol_mission
from tests.support.project_files import MUSEUM_PATH

PRIMES = [5, 7, 11, 13, 17, 19, 23]


@pytest.mark.slow
def test_unseen_routes_and_visibility_match_brute_force():
    outcomes = set()

    @settings(max_examples=120)
    @given(seed=SEEDS)
    @example(seed=14)  # has an unseen route but no unseen return, which is rare
    def check_mission(seed):
        game, reference_solver = (load_spec(spec := generate_patrol_mission(seed)), PeriodicReferenceSolver(spec))
        search_result, (outbound_rounds, round_trip_rounds, reached_nodes) = (
            find_unseen_win(game.mission),
            reference_solver.search_routes(),
        )
        assert search_result.is_complete
        assert [route and len(route) - 1 for route in (search_result.goal_path, search_result.winning_path)] == [
            outbound_rounds,
            round_trip_rounds,
        ]
        for route, end_index in (
            (search_result.closest_path, None),
            (search_result.winning_path or (reference_solver.start,), -1),
        ):
            assert route[0] == reference_solver.start
            assert all(reference_solver.player_graph.has_edge(*step) for step in pairwise(route))
            assert all(
                reference_solver.is_hidden(node, round_number)
                for round_number, node in enumerate(route[1:end_index], 1)
            )
        assert not round_trip_rounds or (
            reference_solver.goal in search_result.winning_path
            and search_result.winning_path[-1] == reference_solver.start
        )
        assert (
            search_result.goal_path[-1] == reference_solver.goal
            if outbound_rounds
            else set(search_result.reached_nodes) == reached_nodes
        )
        watched_fractions = {
            node: sum(node in visible_nodes for visible_nodes in reference_solver.visible_nodes_by_round)
            / reference_solver.period
            for node in reference_solver.nodes
        }
        assert compute_arrow_coverage(game.mission, VisibilityCache(game.mission)) == (
            pytest.approx(watched_fractions),
            True,
        )
        outcomes.add((bool(outbound_rounds), bool(round_trip_rounds)))

    check_mission()
    assert len(outcomes) == 3


@pytest.mark.slow
@settings(max_examples=60)
@given(spec=SEEDS.map(generate_patrol_mission))
@example(spec=generate_hex_patrol_mission(0))
@example(spec=generate_hex_patrol_mission(1))
@example(spec=generate_hex_patrol_mission(2))
@example(spec=generate_hex_patrol_mission(3))
def test_sweep_matches_exhaustive_engine_search(spec):
    game = load_spec(spec)
    level = build_arrow_level(game.mission, compute_routing(game.mission))
    sweep_result, search_result = (
        find_unseen_win(game.mission),
        search_breadth_first(level, 10**6, PlayerGraph(game.mission)),
    )
    assert (sweep_result.is_complete, sweep_result.goal_distance) == (
        search_result.is_complete,
        search_result.goal_distance,
    )
    for attribute in ("goal_path", "winning_path", "closest_path"):
        assert len(getattr(sweep_result, attribute) or ()) == len(getattr(search_result, attribute) or ())
    assert sweep_result.winning_path or sweep_result.reached_nodes == search_result.reached_nodes
    state = create_initial_state(level)
    for move in (sweep_result.winning_path or sweep_result.closest_path)[1:]:
        assert move in get_legal_moves(level, state)
        state, _ = apply_move(level, state, move)
        assert not state.seen
    assert state.outcome == ("won" if sweep_result.winning_path else None)


@settings(max_examples=12)
@given(seed=SEEDS)
@pytest.mark.slow
def test_guards_following_arrows_walk_their_patrols(seed):
    game, reference_solver = load_spec(spec := generate_patrol_mission(seed)), PeriodicReferenceSolver(spec)
    level = build_arrow_level(game.mission, compute_routing(game.mission))
    state = create_initial_state(level)
    for round_number in range(2 * reference_solver.period):
        assert [guard.node for guard in state.guards] == reference_solver.guard_nodes_by_round[
            round_number % reference_solver.period
        ]
        state = apply_move(level, state, None, make_dealer(level, 0).draw_card)[0]


@given(spec=SEEDS.map(generate_patrol_mission))
@example(spec=generate_hex_patrol_mission(3))
@pytest.mark.slow
def test_alert_arrival_times_match_simulation(spec):
    game = load_spec(spec)
    level = build_arrow_level(game.mission, compute_routing(game.mission))
    patrol_states, dealer = [create_initial_state(level)], make_dealer(level, 0)
    while len(patrol_states) < compute_common_period(game.mission):
        patrol_states.append(apply_move(level, patrol_states[-1], None, dealer.draw_card)[0])

    def count_rounds_until_arrival(state, token):
        state = state._replace(player=None, alert=token, countdown=999)
        for rounds in range(2 * len(game.nodes)):
            if any(guard.node == token for guard in state.guards):
                return rounds
            state = apply_move(level, state, None, dealer.draw_card)[0]
        return math.inf

    alerts = compute_alert_response_times(level)
    for token in game.nodes:
        arrival_times = [count_rounds_until_arrival(state, token) for state in patrol_states]
        assert (alerts.min_rounds_by_node[token], alerts.max_rounds_by_node[token]) == (
            min(arrival_times),
            max(arrival_times),
        ), token


def test_museum_route_takes_twelve_rounds():
    search_result = find_unseen_win(boardgen.load(MUSEUM_PATH).mission)
    assert (len(search_result.goal_path) - 1, search_result.goal_path[0], search_result.goal_path[-1]) == (12, "R", "S")


def make_prime_rings_spec(is_reachable):
    """Return a spec with patrol rings of prime lengths, on the start's side of a sentry if `is_reachable`."""
    spec = {"paths": [["in", "gate", 9], ["gate", "out", 9]], "patrols": {"black": ["gate"]}}
    for size in PRIMES:
        ring = [f"{size}-{index}" for index in range(size)]
        spec["paths"] += [[a, b, 9] for a, b in pairwise(["in" if is_reachable else "out", *ring, ring[0]])]
        spec["patrols"][f"ring {size}"] = ring
    spec["nodes"] = dict.fromkeys(name for edge in spec["paths"] for name in edge[:2])
    return spec | {"nodes": spec["nodes"] | {"in": {"role": "start"}, "out": {"role": "goal"}}}


def test_unreachable_patrols_do_not_lengthen_search(write_file):
    search_result = find_unseen_win(boardgen.load(write_file(make_prime_rings_spec(is_reachable=False))).mission)
    assert (
        search_result.goal_path,
        search_result.is_complete,
        search_result.reached_nodes,
        search_result.goal_distance,
    ) == (None, True, ("in",), 2)


@pytest.mark.slow
def test_period_over_search_budget_is_reported_as_partial(write_file, tmp_path, monkeypatch):
    monkeypatch.setattr(solve, "_ROUND_OVERHEAD", 20_000)  # exhausts the budget after fewer rounds
    spec_path = write_file(make_prime_rings_spec(is_reachable=True))
    result = boardgen.playtest(spec_path, tmp_path, games=2)
    playtest_data = result.facts
    assert (playtest_data["partial"], playtest_data["unseen_route"], playtest_data["period"]) == (
        True,
        None,
        math.prod(PRIMES),
    )
    assert playtest_data["watched"]["23-4"] == pytest.approx(1 / 23)
    assert f"only every {math.prod(PRIMES):,} rounds" in " ".join(result.summary)
    assert not any("no unseen route" in warning for warning in boardgen.check(spec_path))


@pytest.mark.slow
def test_check_and_build_warn_when_no_unseen_win_exists(write_file, build_kit, museum_kit):
    spec = yaml.safe_load(MUSEUM_PATH.read_text()) | {"rules": {"vision": 3}}
    for warnings in (boardgen.check(write_file(spec)), build_kit(spec).warnings):
        assert any(warning.startswith("the mission cannot be won unseen") for warning in warnings)
    assert not any("unseen" in warning for warning in museum_kit.warnings)
