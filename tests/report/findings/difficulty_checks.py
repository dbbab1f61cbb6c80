"""Check the claims that compare difficulty between setups, or between a campaign's missions."""

from dataclasses import replace
from itertools import pairwise

import pytest

from boardgen.report.findings.codes import Code
from boardgen.simulation.difficulty import compute_difficulty_score, play_with_arrows
from tests.report.findings.oracle import find_min_unseen_rounds, make_level, replay_series
from tests.report.findings.registry import register_check
from tests.report.findings.verdict_checks import are_win_rates_within_limits

OTHER_SEED = 77


def compute_reseeded_difficulty(case, game):
    """Return the difficulty of `game` with another seed, to confirm that a difference is not chance."""
    return compute_difficulty_score(play_with_arrows(game.mission, case.analysis.game_count, OTHER_SEED))


def get_setup_result(case, setup):
    return next(result for result in case.analysis.stealth.setups if result.difficulty == setup)


def make_setup_game(case, setup):
    return replace(case.game, mission=get_setup_result(case, setup).mission)


@register_check(Code.SETUP_WIN)
def check_setup_win_length(case, setup, rounds):
    assert find_min_unseen_rounds(make_setup_game(case, setup)) == rounds


@register_check(Code.SETUP_NO_WIN, Code.WORKS_EXCEPT_SETUP_WIN)
def check_setup_is_unwinnable(case, setup, is_proven, is_winnable):
    assert is_proven and not find_min_unseen_rounds(make_setup_game(case, setup))
    assert bool(case.unguarded_win_rounds) == is_winnable


@register_check(Code.WORKS_EXCEPT_SETUP_DIFFICULTY)
def check_setup_is_not_clearly_different(case, setup, should_be_harder):
    assert setup == ("hard" if should_be_harder else "easy")
    difference = get_setup_result(case, setup).difficulty_score - case.difficulty
    assert (difference if should_be_harder else -difference) < compute_error_margin(case)


@register_check(Code.WORKS_EXCEPT_SETUP_WIN, Code.WORKS_EXCEPT_SETUP_DIFFICULTY, Code.NEXT_CHANGE_SETUP)
def check_normal_setup_is_sound(case):
    assert case.unseen_win_rounds > case.unguarded_win_rounds and are_win_rates_within_limits(case, "arrows")


@register_check(Code.SETUP_DIFFICULTY)
def check_setup_difficulty(case, setup, score, normal_score):
    level = make_level(make_setup_game(case, setup))
    difficulty = 1 - sum(replay_series(level, series)[0] for series in get_setup_result(case, setup).series) / 2
    assert (score, normal_score) == pytest.approx((difficulty, case.difficulty))


@register_check(Code.SETUP_DIFFERS)
def check_setup_direction(case, setup, score, normal_score, is_harder, is_intended):
    sign = 1 if is_harder else -1
    assert is_intended == (setup == ("hard" if is_harder else "easy"))
    assert sign * (score - normal_score) >= 0.03
    reseeded_score = compute_reseeded_difficulty(case, make_setup_game(case, setup))
    assert sign * (reseeded_score - compute_reseeded_difficulty(case, case.game)) > 0


@register_check(Code.SETUP_TIED)
def check_difference_is_within_margin(case, score, normal_score):
    assert abs(score - normal_score) < compute_error_margin(case)


@register_check(Code.FOLLOW_NORMAL_SETUP)
def check_normal_setup_has_win(case):
    assert case.unseen_win_rounds


@register_check(Code.FIX_NORMAL_SETUP)
def check_normal_setup_has_no_win(case):
    assert not case.unseen_win_rounds


def compute_error_margin(case):
    """Return two standard errors at a win probability of 0.5, and at least 0.03."""
    return max(0.03, 1 / case.analysis.game_count**0.5)


@register_check(Code.MISSION_EASIER)
def check_later_mission_is_easier(campaign, later, earlier):
    assert later > earlier
    assert_harder(campaign.missions[earlier], campaign.missions[later])


def assert_harder(harder, easier):
    assert harder.primary_play_mode == easier.primary_play_mode
    assert harder.difficulty - easier.difficulty >= 0.03
    if harder.primary_play_mode == "arrows":
        assert compute_reseeded_difficulty(harder, harder.game) > compute_reseeded_difficulty(easier, easier.game)


@register_check(Code.MISSION_DIFFICULTY)
def check_pair_difficulties(campaign, later, earlier, score, earlier_score):
    assert [score, earlier_score] == pytest.approx(
        [campaign.missions[number].difficulty for number in (later, earlier)]
    )


@register_check(Code.NEXT_SWAP_MISSIONS)
def check_pair_is_winnable(campaign, later, earlier):
    assert all(campaign.missions[number].unguarded_win_rounds for number in (later, earlier))


@register_check(Code.MISSIONS_TIED)
def check_pairs_are_within_margin(campaign, pairs):
    for first_mission, second_mission in campaign.get_mission_pairs(pairs):
        assert first_mission.primary_play_mode == second_mission.primary_play_mode
        assert abs(first_mission.difficulty - second_mission.difficulty) < compute_error_margin(first_mission)


@register_check(Code.MISSIONS_INCOMPARABLE)
def check_pairs_differ_in_play_mode(campaign, pairs):
    for pair in campaign.get_mission_pairs(pairs):
        assert {mission.primary_play_mode for mission in pair} == {"arrows", "cards"}


@register_check(Code.DIFFICULTY_INCREASES)
def check_difficulty_increases(campaign):
    for earlier, later in pairwise(campaign.missions.values()):
        assert_harder(later, earlier)


@register_check(Code.ALL_MISSIONS_SOLVED)
def check_all_missions_have_wins(campaign):
    assert all(mission.unseen_win_rounds for mission in campaign.missions.values())


@register_check(Code.UNSOLVED_MISSIONS)
def check_missions_without_solution(campaign, numbers):
    unproved = [
        number
        for number, mission in campaign.missions.items()
        if mission.game.mission.play_modes == ["cards"] or not mission.unseen_win_rounds
    ]
    assert numbers == unproved


@register_check(Code.MISSION_PROBLEM)
def check_problem_is_in_mission_report(campaign, number, problem):
    assert any(
        (finding.severity, finding.message) == ("problem", problem) for finding in campaign.missions[number].findings
    )
