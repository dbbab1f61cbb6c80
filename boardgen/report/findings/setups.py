"""Findings on whether the easy and hard set-ups have an unseen win and the intended difficulty."""

from collections.abc import Iterator

from boardgen.report.analysis import StealthAnalysis
from boardgen.report.findings.codes import Code, Message
from boardgen.report.findings.finding import Finding
from boardgen.simulation.difficulty import compare_difficulty, compute_difficulty_score
from boardgen.simulation.setup_selection import SetupResult

_EXPECTED_COMPARISON = {"easy": -1, "hard": 1}


def iter_setup_findings(stealth: StealthAnalysis) -> Iterator[Finding]:
    for setup in stealth.setups:
        has_problem = bool(describe_setup_problem(stealth, setup))
        if solution := setup.proof.solution:
            message = Code.SETUP_WIN.bind(setup=setup.difficulty, rounds=solution.round_count)
            recommendation = Code.SETUP_TIED.bind()
            if comparison := compare_difficulty(stealth.series[:2], setup.series):
                recommendation = Code.SETUP_DIFFERS.bind(is_harder=comparison > 0, is_intended=not has_problem)
        else:
            message = _describe_missing_win(Code.SETUP_NO_WIN, setup)
            has_normal_win = stealth.proof and stealth.proof.solution
            recommendation = (Code.FOLLOW_NORMAL_SETUP if has_normal_win else Code.FIX_NORMAL_SETUP).bind()
        normal_score = compute_difficulty_score(stealth.series[:2])
        scores = Code.SETUP_DIFFICULTY.bind(score=setup.difficulty_score, normal_score=normal_score)
        yield Finding("problem" if has_problem else "good", message, [scores, recommendation])


def describe_setup_problem(stealth: StealthAnalysis, setup: SetupResult) -> Message | None:
    """Return the verdict on a mission whose only problem is `setup`, or None if `setup` is sound."""
    if not setup.proof.solution:
        return _describe_missing_win(Code.WORKS_EXCEPT_SETUP_WIN, setup)
    expected = _EXPECTED_COMPARISON[setup.difficulty]
    if compare_difficulty(stealth.series[:2], setup.series) != expected:
        return Code.WORKS_EXCEPT_SETUP_DIFFICULTY.bind(setup=setup.difficulty, should_be_harder=expected > 0)
    return None


def _describe_missing_win(code: Code, setup: SetupResult) -> Message:
    is_proven = setup.proof.status in ("no way", "always seen")
    return code.bind(setup=setup.difficulty, is_proven=is_proven, is_winnable=setup.proof.status != "no way")
