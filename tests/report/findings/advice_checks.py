"""Check the advice in a report's first finding by applying it and running the playtest again."""

from boardgen.api import apply_advice
from boardgen.design.advice.evaluation import CONFIRMATION_GAME_COUNT
from boardgen.report.findings.codes import Code
from tests.report.findings.oracle import ReportCase
from tests.report.findings.playtest_runner import run_playtest
from tests.report.findings.registry import register_check
from tests.report.findings.verdict_checks import are_win_rates_within_limits, classify_difficulty


@register_check(Code.NEXT_CHANGE)
def check_first_advice(case, changes, is_for_cards, is_insufficient, is_dull):
    advice = case.report["advice"][0]
    assert changes.replace(", and ", ", ") == ", ".join(change["text"] for change in advice["changes"]).replace(
        ", and ", ", "
    )
    spec_path = case.write_file(case.spec)
    apply_advice(spec_path, 1, spec_path.parent / "report")
    result, (call,) = run_playtest(spec_path, games=CONFIRMATION_GAME_COUNT)
    updated_case = ReportCase(None, case.write_file, result.facts, *call)
    play_mode = "cards" if is_for_cards else case.primary_play_mode
    win_rates = [updated_case.get_win_rate(player, play_mode) for player in ("careless", "careful")]
    assert [round(rate, 9) for rate in win_rates] == [series["win_rate"] for series in advice["games"]]
    is_fixed = are_win_rates_within_limits(updated_case, play_mode) and case.analysis.stealth.target in (
        None,
        classify_difficulty(1 - sum(win_rates) / 2),
    )
    if play_mode == "arrows":
        assert updated_case.unseen_win_rounds == (advice["unseen_round_trip"] and len(advice["unseen_round_trip"]) - 1)
        is_fixed = (
            is_fixed
            and updated_case.unseen_win_rounds
            and updated_case.unseen_win_rounds > updated_case.unguarded_win_rounds
        )
    elif case.game.mission.has_arrow_mode:
        assert updated_case.report["verdict"] == "sound", "it spoils the game with arrows"
    assert bool(is_fixed) != is_insufficient
    if is_fixed and play_mode == "arrows" and case.report["findings"][0]["level"] == "problem":
        assert is_dull == updated_case.report["interest"]["dull"]
