"""Check a report's overall verdict, its verdict on play with cards, and its suggested next step."""

from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.engine.state import clear_round_flags
from boardgen.report.findings.codes import Code
from tests.report.findings.oracle import find_min_unseen_rounds, remove_guards, remove_round_limit
from tests.report.findings.registry import register_check

DIFFICULTY_NAMES = ["easy", "normal", "hard"]
NAIVE_WIN_RATE_TOLERANCE = 0.2  # The sampling error between two short series.


def classify_difficulty(difficulty):
    return "easy" if difficulty < 0.35 else "normal" if difficulty < 0.55 else "hard"


def resolve_play_mode(case, play_mode):
    """Return `play_mode` or, if the sentence names none, the kit's only play mode."""
    assert play_mode or len(case.game.mission.play_modes) < 2
    return play_mode or case.primary_play_mode


def are_win_rates_within_limits(case, play_mode):
    return case.get_win_rate("careless", play_mode) < 0.75 and case.get_win_rate("careful", play_mode) >= 0.1


@register_check(Code.WORKS)
def check_map_is_sound(case, is_arrows_only):
    fair_modes = [
        play_mode for play_mode in case.game.mission.play_modes if are_win_rates_within_limits(case, play_mode)
    ]
    assert fair_modes == (["arrows"] if is_arrows_only else case.game.mission.play_modes)


@register_check(Code.WORKS)
def check_guards_lengthen_win(case):
    assert not case.game.mission.has_arrow_mode or case.unseen_win_rounds > case.unguarded_win_rounds


@register_check(Code.NEVER_SEEN)
def check_shortest_win_is_unseen(case, play_mode):
    assert resolve_play_mode(case, play_mode) == "arrows"
    assert case.unseen_win_rounds == case.unguarded_win_rounds


@register_check(Code.TRIVIAL)
def check_careless_player_wins(case, play_mode):
    assert case.get_win_rate("careless", resolve_play_mode(case, play_mode)) >= 0.75
    assert case.compute_reference_win_rate(resolve_play_mode(case, play_mode)) > 0.5


@register_check(Code.TOO_HARD)
def check_careful_player_loses(case, play_mode):
    assert case.get_win_rate("careful", resolve_play_mode(case, play_mode)) < 0.1
    assert case.compute_reference_win_rate(resolve_play_mode(case, play_mode)) < 0.1 + NAIVE_WIN_RATE_TOLERANCE


@register_check(Code.UNWINNABLE, Code.PROOF_UNWINNABLE)
def check_map_is_unwinnable(case):
    assert not case.unguarded_win_rounds


@register_check(Code.UNWINNABLE_WITH_ARROWS, Code.SEARCH_EXHAUSTED)
def check_no_move_sequence_wins(case):
    visited = frontier = {create_initial_state(case.level)}
    while frontier:
        successors = [
            apply_move(case.level, state, move)[0] for state in frontier for move in get_legal_moves(case.level, state)
        ]
        assert "won" not in {successor.outcome for successor in successors}
        frontier = {clear_round_flags(successor) for successor in successors if not successor.outcome} - visited
        visited = visited | frontier


@register_check(Code.WIN_FOUND)
def check_found_win(case, rounds):
    state = create_initial_state(case.level)
    moves = case.analysis.stealth.best_plan.moves
    for move in moves:
        assert move in get_legal_moves(case.level, state)
        state, _ = apply_move(case.level, state, move)
    assert (state.outcome, len(moves)) == ("won", rounds)


@register_check(Code.WIN_ALWAYS_SEEN)
def check_no_unseen_win(case, play_mode):
    assert not case.game.map.patrols or resolve_play_mode(case, play_mode) == "arrows"
    assert case.unguarded_win_rounds and not case.unseen_win_rounds


@register_check(Code.TARGET_MISSED)
def check_difficulty_misses_target(case, play_mode, difficulty, target):
    assert resolve_play_mode(case, play_mode) == case.primary_play_mode
    assert classify_difficulty(case.difficulty) == difficulty != target == case.analysis.stealth.target


@register_check(Code.DULLNESS_REASONS)
def check_dullness_reasons(case, has_one_route, has_short_detour, added_rounds, part):
    interest = case.report["interest"]
    names = [entry["name"] for entry in interest["parts"] if entry["kind"] != "speed"]
    significant_parts = [
        name for name in names if not name.startswith("guard") and case.solve_without(name) != case.unseen_win_rounds
    ]
    assert significant_parts == ([part] if part else [])
    assert has_one_route == (len(interest.get("routes", ())) == 1 and interest["all_routes"])
    assert added_rounds == case.unseen_win_rounds - case.unguarded_win_rounds
    assert has_short_detour == (added_rounds < 3)


@register_check(Code.WIN_RATES, Code.CURRENT_DIFFICULTY)
def check_win_rates(case, play_mode, careful, careless):
    assert [careful, careless] == [case.get_win_rate(player, play_mode) for player in ("careful", "careless")]


@register_check(Code.CURRENT_DIFFICULTY)
def check_difficulty_name(case, careful, careless, difficulty):
    assert difficulty == classify_difficulty(1 - (careful + careless) / 2)


@register_check(Code.NO_GUARDS, Code.NEXT_ADD_PATROLS)
def check_mission_has_no_guards(case):
    assert not case.game.map.guards and not case.report["games"]
    assert case.unseen_win_rounds


@register_check(Code.NO_OBJECTIVE, Code.NEXT_ADD_ROLES)
def check_start_or_goal_is_missing(case):
    roles = {node.role for node in case.game.nodes.values()}
    assert "start" not in roles or roles.isdisjoint({"goal", "exit"})
    assert not case.report["games"]


@register_check(Code.NOTHING_TO_PLAY, Code.PLAYTEST_REQUIREMENTS)
def check_nothing_is_playable(case):
    assert not case.game.map.guards and "queue" not in case.spec.get("automa", {})


@register_check(Code.NEXT_PRINT, Code.CAMPAIGN_WORKS)
def check_no_problem_is_reported(case):
    assert all(finding["level"] != "problem" for finding in case.report["findings"])


@register_check(Code.NEXT_RAISE_ROUNDS)
def check_round_limit_is_too_low(case):
    assert not case.unguarded_win_rounds and find_min_unseen_rounds(remove_round_limit(remove_guards(case.game)))


@register_check(Code.NEXT_OPEN_ROUTE)
def check_goal_is_unreachable(case):
    assert not find_min_unseen_rounds(remove_round_limit(remove_guards(case.game)))


@register_check(Code.NEXT_MOVE_CAMERA)
def check_cameras_block_win(case):
    assert case.game.map.cameras and not case.game.map.guards and not case.unseen_win_rounds


@register_check(Code.DULL, Code.NEXT_ADD_ROUTE, Code.NEXT_ADD_DETOUR)
def check_mission_is_dull(case):
    assert case.report["interest"]["dull"]


def is_too_easy(case, play_mode):
    """Return whether the map is trivial, or can be won unseen and is easier than its target."""
    if case.get_win_rate("careless", play_mode) >= 0.75 or (
        play_mode == "arrows" and case.unseen_win_rounds == case.unguarded_win_rounds
    ):
        return True
    target = case.analysis.stealth.target
    if not target or play_mode != case.primary_play_mode or (play_mode == "arrows" and not case.unseen_win_rounds):
        return False
    return DIFFICULTY_NAMES.index(target) > DIFFICULTY_NAMES.index(classify_difficulty(case.difficulty))


@register_check(Code.NEXT_MAKE_HARDER)
def check_map_is_too_easy(case, is_for_cards):
    assert is_too_easy(case, "cards" if is_for_cards else case.primary_play_mode)


@register_check(Code.NEXT_MAKE_EASIER)
def check_map_is_not_too_easy(case, is_for_cards):
    assert not is_too_easy(case, "cards" if is_for_cards else case.primary_play_mode)


@register_check(Code.NEXT_MAKE_HARDER, Code.NEXT_MAKE_EASIER)
def check_no_advice_was_found(case, is_for_cards, has_tried_changes):
    advised_mode = case.analysis.stealth.baseline_balance.careful_series.play_mode
    assert has_tried_changes == (advised_mode == ("cards" if is_for_cards else case.primary_play_mode))
    assert not case.report["advice"]
