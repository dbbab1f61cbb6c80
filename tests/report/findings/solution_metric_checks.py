"""Check a report's solution metrics: distinct routes, waits, slack and the parts that matter."""

from itertools import combinations, pairwise

from boardgen.engine import create_initial_state
from boardgen.report.findings.codes import Code
from tests.report.findings.oracle import find_min_unseen_rounds, remove_guards
from tests.report.findings.registry import register_check


@register_check(Code.ADDED_ROUNDS)
def check_added_rounds(case, added_rounds, unguarded_rounds):
    assert (added_rounds, unguarded_rounds) == (
        case.unseen_win_rounds - case.unguarded_win_rounds,
        case.unguarded_win_rounds,
    )


def remove_cycles(waypoints):
    route = []
    for waypoint in waypoints:
        route = route[: route.index(waypoint) + 1] if waypoint in route else [*route, waypoint]
    return tuple(route)


@register_check(Code.ONE_ROUTE)
def check_single_route(case, max_rounds, is_complete):
    check_distinct_routes(case, max_rounds, is_complete, 1)


@register_check(Code.SEVERAL_ROUTES)
def check_distinct_routes(case, max_rounds, is_complete, count):
    required_items = {edge.required_item for edge in case.game.map.edges} | {
        camera.disabled_by for camera in case.game.map.cameras
    }

    def get_waypoint(state):
        inventory = state.items & required_items, frozenset() if state.loot else state.goals, state.loot
        return state.player, state.outcome or inventory

    initial_state = create_initial_state(case.level)
    routes_by_state = {initial_state: {(get_waypoint(initial_state),)}}
    winning_routes = set()
    for states in case.build_win_graph(max_rounds):
        winning_routes.update(route for state in routes_by_state if state.outcome for route in routes_by_state[state])
        previous_routes, routes_by_state = routes_by_state, {}
        for state, routes in previous_routes.items():
            for successor in states[state]:
                routes_by_state.setdefault(successor, set()).update(
                    remove_cycles((*route, get_waypoint(successor))) for route in routes
                )
    routes_by_nodes = {tuple(node for node, _ in route): set(route) for route in winning_routes}
    reported_routes = [routes_by_nodes[tuple(route)] for route in case.report["interest"]["routes"]]
    assert len(reported_routes) == count

    def expand_route(route):
        """Return `route`, plus its adjacent cells on a hex board, where a sidestep is the same route."""
        adjacent = {(neighbor, inventory) for node, inventory in route for neighbor in case.game.map.adjacency[node]}
        return route | adjacent if case.game.map.hex_map else route

    def are_distinct(route, other_route):
        return max(len(route - expand_route(other_route)), len(other_route - expand_route(route))) >= 2

    assert all(are_distinct(*pair) for pair in combinations(reported_routes, 2))
    assert is_complete == case.report["interest"]["all_routes"]
    if is_complete:
        assert not any(
            all(are_distinct(set(route), reported) for reported in reported_routes) for route in winning_routes
        )


@register_check(Code.ROUTE_NODES)
def check_route_nodes(case, number, route):
    assert list(route) == case.report["interest"]["routes"][number - 1]


@register_check(Code.STEPS_BACK)
def check_backward_step_count(case, count):
    assert case.compute_min_cost(case.is_step_back) == count


@register_check(Code.WAITS)
def check_wait_count(case, count):
    assert case.compute_min_cost(lambda a, b: 999 * case.is_step_back(a, b) + (a.player == b.player)) % 999 == count


@register_check(Code.CLOSE_PASSES)
def check_rounds_near_guard(case, count):
    def is_near_guard(_, successor):
        nearby_nodes = {
            node for guard in successor.guards for node in (guard.node, *case.game.map.get_guard_edges(guard.node))
        }
        return not successor.outcome and successor.player in nearby_nodes

    assert case.compute_min_cost(is_near_guard) == count


@register_check(Code.TIGHTEST_MOMENT)
def check_minimum_slack(case, round_number, node, slack):
    interest = case.report["interest"]
    rounds = case.build_win_graph(interest["within"])
    round_index = round_number - 1
    assert interest["plainest"][round_index] == node

    def compute_slack(state):
        waiting_states = {state}
        for wait_count, states in enumerate(rounds[round_index:]):
            waiting_states = {
                successor
                for waiting_state in waiting_states
                for successor in states[waiting_state]
                if successor.player == node
            }
            if not waiting_states:
                return wait_count

    # With coins, the same route can be walked with different throws.
    states = {create_initial_state(case.level)}
    for step, transitions in zip(interest["plainest"][1 : round_index + 1], rounds):
        states = {successor for state in states for successor in transitions[state] if successor.player == step}
    assert slack in set(map(compute_slack, states))


@register_check(Code.TIGHT_MOVES)
def check_tight_move_count(case, move_count, count):
    assert 1 < count <= move_count == sum(a != b for a, b in pairwise(case.report["interest"]["plainest"]))


@register_check(Code.MAP_USAGE)
def check_used_node_count(case, max_rounds, count, node_count):
    visited = {state.player for states in case.build_win_graph(max_rounds) for state in states}
    assert (count, node_count) == (len(visited), len(case.game.nodes))
    assert visited == set(case.report["interest"]["used"])


@register_check(Code.UNUSED_NODES)
def check_unused_nodes(case, nodes):
    assert set(nodes).isdisjoint(case.report["interest"]["used"])


@register_check(Code.REDUNDANT_PARTS)
def check_redundant_parts(case, parts):
    assert {case.solve_without(part) for part in parts} == {case.unseen_win_rounds}


@register_check(Code.SIGNIFICANT_PARTS)
def check_win_length_without_parts(case, parts, rounds):
    assert {case.solve_without(part) for part in parts} == {rounds} != {case.unseen_win_rounds}


@register_check(Code.REQUIRED_PARTS)
def check_required_vents(case, parts, is_winnable):
    check_win_length_without_parts(case, parts, None)
    for part in parts:
        edges = tuple(edge for edge in case.game.map.edges if f"the vent {edge.name}" != part)
        assert bool(find_min_unseen_rounds(remove_guards(case.game.replace_map(edges=edges)))) == (is_winnable)


@register_check(Code.PARTS_TESTED_SEPARATELY)
def check_several_parts_were_tested(case, parts):
    assert len(case.report["interest"]["parts"]) >= len(parts) > 1


@register_check(Code.UNUSED_ITEM)
def check_unused_item(case, item):
    assert item in {node.item for node in case.game.nodes.values()}
    assert item not in {edge.required_item for edge in case.game.map.edges} | {
        camera.disabled_by for camera in case.game.map.cameras
    }
