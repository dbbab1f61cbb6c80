"""Builds a playtest's first finding: the overall verdict and the recommended next step."""

import math

from boardgen.design.advice.evaluation import Advice, Objective
from boardgen.model.game import Game
from boardgen.report.analysis import StealthAnalysis
from boardgen.report.findings.codes import Code, Message
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.setups import describe_setup_problem
from boardgen.simulation.balance import Balance
from boardgen.simulation.difficulty import classify_balance
from boardgen.solver.metrics.mission_metrics import MissionMetrics
from boardgen.solver.player_graph import PlayerGraph

_CODE_BY_VERDICT = {"too-hard": Code.TOO_HARD, "trivial": Code.TRIVIAL}
_NEXT_STEP_BY_DULLNESS = {"one trick": Code.NEXT_ADD_ROUTE, "little to do": Code.NEXT_ADD_DETOUR}


def describe_win_rates(balance: Balance) -> Message:
    return Code.WIN_RATES.bind(careful=balance.careful_series.win_rate, careless=balance.careless_series.win_rate)


def describe_changes(advice: Advice) -> str:
    *other_descriptions, last_description = (change.description for change in advice.changes)
    return f"{', '.join(other_descriptions)}, and {last_description}" if other_descriptions else last_description


def explain_dullness(metrics: MissionMetrics) -> str:
    return format(_describe_dullness(metrics))


def make_verdict(game: Game, stealth: StealthAnalysis) -> Finding:
    balance = stealth.balance
    if not game.map.patrols:
        return _make_unguarded_verdict(game, stealth)
    if not balance:
        return Finding("note", Code.NO_OBJECTIVE.bind(), [Code.NEXT_ADD_ROLES.bind(space_type=game.map.space_type)])
    problem = _describe_problem(game, stealth, balance)
    has_card_problem = bool(make_card_mode_problem(stealth))
    if problem or has_card_problem:
        details = [_suggest_fix(game, stealth, balance, bool(problem))]
    elif problem := next(filter(None, (describe_setup_problem(stealth, setup) for setup in stealth.setups)), None):
        details = [Code.NEXT_CHANGE_SETUP.bind()]
    else:
        details = [Code.NEXT_PRINT.bind()]
    if stealth.is_winnable is False and balance.verdict != "no-way":
        details.append(Code.SEARCH_EXHAUSTED.bind())
    elif balance.verdict != "no-way":
        details.append(
            Code.CURRENT_DIFFICULTY.bind(
                play_mode=balance.careful_series.play_mode,
                difficulty=classify_balance(balance),
                **describe_win_rates(balance).values,
            )
        )
    if stealth.best_plan and stealth.best_plan.is_win:
        details.append(Code.WIN_FOUND.bind(rounds=len(stealth.best_plan.moves)))
    return Finding(
        "problem" if problem else "good", problem or Code.WORKS.bind(is_arrows_only=has_card_problem), details
    )


def make_card_mode_problem(stealth: StealthAnalysis) -> Finding | None:
    """Return a finding if cards are the second play mode and are too hard or trivial."""
    balance = stealth.card_balance
    if not balance or balance.verdict not in _CODE_BY_VERDICT:
        return None
    message = _CODE_BY_VERDICT[balance.verdict].bind(play_mode="cards")
    return Finding("problem", message, [describe_win_rates(balance)])


def _make_unguarded_verdict(game: Game, stealth: StealthAnalysis) -> Finding:
    proof_status = stealth.proof and stealth.proof.status
    if proof_status == "no way":
        return Finding("problem", Code.UNWINNABLE.bind(), [_suggest_unwinnable_fix(game)])
    if proof_status == "always seen":
        return Finding("problem", Code.WIN_ALWAYS_SEEN.bind(play_mode=None), [Code.NEXT_MOVE_CAMERA.bind()])
    return Finding("note", Code.NO_GUARDS.bind(), [Code.NEXT_ADD_PATROLS.bind()])


def _describe_problem(game: Game, stealth: StealthAnalysis, balance: Balance) -> Message | None:
    """Return the main problem in the first play mode, or None if there is none."""
    play_mode = "arrows" if game.mission.has_arrow_mode and game.mission.has_card_mode else None
    if balance.verdict == "no-way":
        return Code.UNWINNABLE.bind()
    if stealth.is_winnable is False:
        return Code.UNWINNABLE_WITH_ARROWS.bind()
    if balance.detour_rounds == 0:
        return Code.NEVER_SEEN.bind(play_mode=play_mode)
    if balance.verdict in _CODE_BY_VERDICT:
        return _CODE_BY_VERDICT[balance.verdict].bind(play_mode=play_mode)
    if balance.verdict != "sound":
        return Code.WIN_ALWAYS_SEEN.bind(play_mode=play_mode)
    if stealth.proof and stealth.proof.status == "unknown":
        return Code.WIN_UNKNOWN.bind(play_mode=play_mode)
    difficulty = classify_balance(balance)
    if stealth.target not in (None, difficulty):
        return Code.TARGET_MISSED.bind(play_mode=play_mode, difficulty=difficulty, target=stealth.target)
    if stealth.metrics and stealth.metrics.dullness_reasons:
        return Code.DULL.bind(reasons=_describe_dullness(stealth.metrics))
    return None


def _describe_dullness(metrics: MissionMetrics) -> Message:
    return Code.DULLNESS_REASONS.bind(
        has_one_route="one trick" in metrics.dullness_reasons,
        has_short_detour="little to do" in metrics.dullness_reasons,
        added_rounds=metrics.added_rounds,
        part=metrics.obstacles[0].ablation.description if metrics.obstacles else None,
    )


def _suggest_fix(game: Game, stealth: StealthAnalysis, balance: Balance, has_problem: bool) -> Message:
    """Return the next step for the first play mode if `has_problem`, and otherwise for play with cards."""
    objective = Objective(stealth.target)
    if stealth.metrics and stealth.metrics.dullness_reasons and objective.is_met_by(balance):
        return _NEXT_STEP_BY_DULLNESS[stealth.metrics.dullness_reasons[0]].bind()
    baseline_balance = stealth.baseline_balance or balance
    if stealth.advice:
        best_advice = stealth.advice[0]
        is_sufficient = objective.is_met_by(best_advice.balance)
        return Code.NEXT_CHANGE.bind(
            is_for_cards=baseline_balance is stealth.card_balance,
            changes=describe_changes(best_advice),
            is_insufficient=not is_sufficient,
            is_dull=is_sufficient and best_advice.is_dull,
        )
    if balance.verdict == "no-way":
        return _suggest_unwinnable_fix(game)
    if not has_problem:
        card_balance = stealth.card_balance or balance
        code = _choose_generic_fix(Objective(None), card_balance)
        return code.bind(is_for_cards=True, has_tried_changes=baseline_balance is card_balance)
    if (result := balance.search_result) and not (result.is_complete or result.winning_moves):
        return Code.NEXT_SIMPLIFY.bind()
    return _choose_generic_fix(objective, balance).bind(is_for_cards=False, has_tried_changes=True)


def _suggest_unwinnable_fix(game: Game) -> Message:
    has_route = PlayerGraph(game.mission).min_moves_to_win < math.inf
    return (Code.NEXT_RAISE_ROUNDS if has_route else Code.NEXT_OPEN_ROUTE).bind()


def _choose_generic_fix(objective: Objective, balance: Balance) -> Code:
    is_always_seen = balance.verdict in ("no-unseen-route", "no-unseen-return")
    return (
        Code.NEXT_MAKE_HARDER if objective.needs_harder_game(balance) and not is_always_seen else Code.NEXT_MAKE_EASIER
    )
