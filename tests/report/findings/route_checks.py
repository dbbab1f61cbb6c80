"""Check the claims about the unseen win, its par, and the play modes."""

import copy
import re

from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.engine.mechanic import Throw
from boardgen.report.findings.codes import Code
from tests.report.findings.oracle import find_min_unseen_rounds
from tests.report.findings.registry import register_check


def replay_unseen_route(case, route, throws=None):
    """Play `route`, assert that each move is legal and unseen, and return the final state."""
    state = create_initial_state(case.level)
    for round_number, node in enumerate(route[1:], 1):
        coin_target = (throws or {}).get(str(round_number))
        move = Throw(coin_target) if coin_target else node
        assert move in get_legal_moves(case.level, state)
        state, _ = apply_move(case.level, state, move)
        assert not state.seen
    return state


@register_check(Code.PROOF_WIN)
def check_unseen_win_length(case, rounds, is_shortest):
    assert replay_unseen_route(case, case.report["unseen_win"], case.report["throws"]).outcome == "won"
    assert rounds == len(case.report["unseen_win"]) - 1
    assert not is_shortest or rounds == case.unseen_win_rounds


@register_check(Code.UNGUARDED_WIN)
def check_unguarded_win_length(case, rounds):
    assert rounds == case.unguarded_win_rounds


@register_check(Code.PAR)
def check_par(case, par):
    rounds = len(case.report["unseen_win"]) - 1
    assert rounds <= par <= rounds + max(2, rounds // 10 + 1)


@register_check(Code.COINS_THROWN)
def check_thrown_coin_count(case, count):
    end = replay_unseen_route(case, case.report["unseen_win"], case.report["throws"])
    assert (end.outcome, create_initial_state(case.level).coins - end.coins) == ("won", count)


@register_check(Code.PROOF_ALWAYS_SEEN)
def check_no_unseen_win(case):
    assert case.unguarded_win_rounds and not case.unseen_win_rounds


def load_with_settings(case, text):
    """Load the case's spec after applying the `key: value` settings that `text` quotes."""
    spec = copy.deepcopy(case.spec)
    for key, value in re.findall(r"`(\w+): (\w+)`", text):
        spec.setdefault("hex" if key == "arrows" else "rules", {})[key] = value
    game = case.load_spec(spec)
    assert game.mission.has_arrow_mode and game.mission.has_card_mode
    return game


@register_check(Code.NO_PROOF_WITH_CARDS)
def check_cards_only_has_no_par(case):
    assert case.game.mission.play_modes == ["cards"]
    assert case.report["par"] is None


@register_check(Code.RESULT_WITH_ARROWS)
def check_length_with_settings(case, settings, rounds):
    game = load_with_settings(case, settings)
    assert rounds == find_min_unseen_rounds(game)


@register_check(Code.ARROWS_BY_DEFAULT)
def check_both_play_modes_exist(case):
    assert case.game.mission.play_modes == ["arrows", "cards"]
