"""Check the claims that a report makes when a search stops before it is complete."""

import math

from boardgen.engine import apply_move, create_initial_state
from boardgen.report.findings.codes import Code
from tests.report.findings.registry import register_check


@register_check(Code.PARTIAL_RESULTS, Code.TOO_MANY_STATES)
def check_results_are_partial(case):
    assert case.report["partial"]


@register_check(Code.PERIOD_TOO_LONG)
def check_patrol_period(case, rounds):
    state = initial_state = create_initial_state(case.level)._replace(player=None)
    periods = {}
    for round_number in range(1, 100):
        state, _ = apply_move(case.level, state, None)
        for guard, initial_guard in zip(state.guards, initial_state.guards):
            if guard == initial_guard:
                periods.setdefault(guard.number, round_number)
    assert rounds == math.lcm(*periods.values())


@register_check(Code.WIN_UNKNOWN, Code.PROOF_UNKNOWN, Code.NEXT_SIMPLIFY)
def check_search_stopped_without_win(case):
    assert not case.report["unseen_reach"]["complete"] and not case.report["unseen_win"]


@register_check(Code.TOO_MANY_WINS)
def check_routes_are_omitted(case):
    assert case.unseen_win_rounds and "routes" not in case.report["interest"]


@register_check(Code.UNDECIDED_PARTS)
def check_undecided_parts(case, parts):
    unknown = [part["name"] for part in case.report["interest"]["parts"] if part["matters"] is None]
    assert parts == unknown
