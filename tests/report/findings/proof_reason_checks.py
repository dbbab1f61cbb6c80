"""Check the reasons why a mission has no win. The solver writes them as text, so patterns select the checks."""

import copy
import re

from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.report.findings.codes import Code
from tests.report.findings.oracle import find_min_unseen_rounds, has_loot, make_level, remove_round_limit
from tests.report.findings.registry import register_check

NODE_PATTERN = r"(\S+)(?: \([^)]*\))?"
CLAUSE_CHECKS = {}


def register_clause_check(pattern):
    """Register a check for the clauses that match `pattern`. It receives the case and the groups."""
    return lambda check: CLAUSE_CHECKS.setdefault(pattern, check)


def match_clauses(reason):
    """Yield the check and the groups of each clause of `reason`. A clause without a check fails."""
    for clause in reason.split("; "):
        matches = [match for pattern in CLAUSE_CHECKS if (match := re.fullmatch(pattern, clause))]
        assert matches, f"no pattern matches the clause {clause!r}"
        yield from ((CLAUSE_CHECKS[match.re.pattern], match.groups()) for match in matches)


@register_check(Code.PROOF_UNWINNABLE, Code.PROOF_ALWAYS_SEEN)
def check_reason(case, reason):
    for check, groups in match_clauses(reason):
        check(case, *groups)


def parse_names(text):
    """Return the nodes or parts that `text` lists, without their labels."""
    return re.split(r", | and | or ", re.sub(r" \([^)]*\)", "", text))


@register_clause_check(r"a player can take the loot, but not get out with it")
def check_no_unseen_return(case):
    assert case.unseen_goal_rounds and not case.unseen_win_rounds


@register_clause_check(
    rf"a player gets no nearer than {NODE_PATTERN}, (\d+) moves? short of (?:.*the loot|getting out)"
)
def check_shortfall(case, node, distance):
    distances = {
        (case.count_moves_from(state, state.player, has_loot), state.player) for state in case.reachable_states
    }
    assert min(distances)[0] == int(distance)
    assert (int(distance), node) in distances


def find_edge(case, name):
    return next(edge for edge in case.game.map.edges if edge.name == name)


def resolve_nodes(case, description):
    """Return the nodes that `description` refers to: an item such as "the brass key", or node names."""
    item_nodes = [name for name, node in case.game.nodes.items() if f"the {node.item}" == description]
    return set(item_nodes or parse_names(description))


def find_reachable_nodes(case, items=()):
    """Return the nodes that a player who starts with `items` can reach, ignoring guards and outcomes."""
    initial_state = create_initial_state(case.unguarded_level)._replace(items=frozenset(items))
    visited = {initial_state}
    frontier = [initial_state]
    while frontier:
        state = frontier.pop()
        for move in get_legal_moves(case.unguarded_level, state):
            successor = apply_move(case.unguarded_level, state, move)[0]._replace(outcome=None)
            if successor not in visited:
                visited.add(successor)
                frontier.append(successor)
    return {state.player for state in visited}


@register_clause_check(r"without (.*), there would be a way")
def check_blocking_parts(case, parts):
    assert all(map(case.solve_without, parse_names(parts)))


@register_clause_check(r"that takes (\d+) rounds, but the limit is (\d+)")
def check_unseen_win_exceeds_limit(case, rounds, limit):
    assert (
        find_min_unseen_rounds(remove_round_limit(case.game))
        == int(rounds)
        > int(limit)
        == case.spec["mission"]["rounds"]
    )


@register_clause_check(rf"the next step, {NODE_PATTERN}, is (noisy)?(?: and )?(?:watched by (.*))?")
def check_next_step_is_blocked(case, node, noisy, watchers):
    assert not noisy or case.spec["nodes"][node]["noisy"]
    for _, name, kind in (text.split() for text in parse_names(watchers or "") if text):
        isolated_game = case.game.replace_map(
            patrols_by_color={
                key: patrol for key, patrol in case.game.colors.items() if (key, kind) == (name, "patrol")
            },
            cameras=tuple(camera for camera in case.game.map.cameras if (camera.name, kind) == (name, "camera")),
        )
        level = make_level(remove_round_limit(isolated_game))
        state = create_initial_state(level)._replace(player=None)
        sightings = []
        for _ in case.undisturbed_rounds:
            probe_state, _ = apply_move(level, state._replace(player=node, loot=False), node)
            sightings.append(probe_state.seen or probe_state.caught)
            state, _ = apply_move(level, state, None)
        assert any(sightings)


@register_clause_check(r"it takes (\d+) rounds even with no guards, but the limit is (\d+)")
def check_unguarded_win_exceeds_limit(case, rounds, limit):
    assert case.count_moves_from(create_initial_state(case.unguarded_level), case.unguarded_level.start) == int(rounds)
    assert int(rounds) > int(limit) == case.spec["mission"]["rounds"]


@register_clause_check(r"raise `rounds`")
def check_round_limit_exists(case):
    assert case.spec["mission"]["rounds"]


@register_clause_check(rf"no way leads from (\S+) to {NODE_PATTERN}, even with every key")
def check_node_is_unreachable(case, start, end):
    assert start == case.level.start
    assert end not in find_reachable_nodes(case, case.game.map.item_letters)


@register_clause_check(rf"no way leads to the (.*), on {NODE_PATTERN}")
def check_item_is_unreachable(case, item, node):
    assert case.game.nodes[node].item == item
    assert node not in find_reachable_nodes(case, case.game.map.item_letters)


@register_clause_check(r"the one-way path (\S+) runs the other way")
def check_edge_is_one_way(case, name):
    assert find_edge(case, name).one_way


@register_clause_check(r"(\S+) is a window")
def check_edge_is_window(case, name):
    assert find_edge(case, name).kind == "window"


@register_clause_check(r"the one-way paths leave no way to take all that is needed and then get out")
def check_one_way_edges_block_win(case):
    spec = copy.deepcopy(case.spec)
    for edge in spec["paths"]:
        edge.pop("one_way", None)
    two_way_game = case.load_spec(spec)
    assert find_min_unseen_rounds(remove_round_limit(two_way_game.replace_map(patrols_by_color={}, cameras=())))


@register_clause_check(r"(.*) lies behind the \w+ (\S+), locked by the (.*)")
def check_lock_blocks_target(case, description, name, item):
    assert find_edge(case, name).required_item == item
    assert find_reachable_nodes(case).isdisjoint(resolve_nodes(case, description) | resolve_nodes(case, f"the {item}"))
    assert find_reachable_nodes(case, case.game.map.item_letters) & resolve_nodes(case, description)


@register_clause_check(r"the (.*) lies behind the \w+ that it opens")
def check_item_is_behind_own_lock(case, item):
    nodes = resolve_nodes(case, f"the {item}")
    assert find_reachable_nodes(case).isdisjoint(nodes)
    assert find_reachable_nodes(case, case.game.map.item_letters) & nodes
    assert any(edge.required_item == item for edge in case.game.map.edges)
