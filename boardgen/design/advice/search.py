"""Searches for the smallest changes that fix a map's balance or give it the target difficulty."""

from collections.abc import Callable, Iterator

from boardgen.design.advice.changes import Candidate
from boardgen.design.advice.difficulty_tuning import evaluate_successors
from boardgen.design.advice.evaluation import Advice, Evaluator, Objective, lacks_unseen_win
from boardgen.design.advice.map_changes import list_goal_changes
from boardgen.design.advice.unseen_win_search import find_winnable_candidates
from boardgen.layout.map_layout import MapLayout
from boardgen.model.mission import Difficulty
from boardgen.simulation.balance import Balance

PROGRESS_STEP_COUNT = 4
_MAX_RESULTS = 3
_MAX_TUNING_STEPS = 4
_MAX_CONFIRMATIONS = 5


def find_advice(
    layout: MapLayout, baseline: Balance, target: Difficulty | None, seed: int, report_progress: Callable[[], None]
) -> list[Advice]:
    """Return advice, best first. If none meets `target`, return the closest improvement, if any."""
    objective = Objective(target)
    if objective.is_met_by(baseline):
        return []
    evaluator = Evaluator(layout, baseline.careful_series.play_mode, seed)
    evaluated_advice: list[Advice] = []
    for batch in _iter_initial_batches(Candidate(layout.game), baseline, evaluator):
        evaluated_advice += _run_best_first_tuning(batch, objective, evaluator)
        report_progress()
        if _filter_fixes(evaluated_advice, objective):
            break
    if fixes := _filter_fixes(evaluated_advice, objective):
        evaluated_advice.append(_prune_changes(min(fixes, key=objective.get_sort_key), objective, evaluator))
    ranked_advice = _remove_dominated(
        sorted((advice for advice in evaluated_advice if advice.changes), key=objective.get_sort_key)
    )
    return _confirm_best(ranked_advice, baseline, objective, evaluator)


def _iter_initial_batches(base_candidate: Candidate, baseline: Balance, evaluator: Evaluator) -> Iterator[list[Advice]]:
    """Yield batches of variants with an unseen win. Each batch is a fallback for the earlier batches."""
    if lacks_unseen_win(baseline):
        yield evaluator.evaluate_candidates(find_winnable_candidates(base_candidate, evaluator))
        # Hiding places are the quickest fix, but they can make the guards irrelevant.
        yield evaluator.evaluate_candidates(find_winnable_candidates(base_candidate, evaluator, allow_hiding=False))
    else:
        yield [Advice(base_candidate, baseline)]
    for change in list_goal_changes(base_candidate.mission):
        yield evaluator.evaluate_candidates(find_winnable_candidates(base_candidate.with_changes(change), evaluator))


def _filter_fixes(evaluated_advice: list[Advice], objective: Objective) -> list[Advice]:
    return [advice for advice in evaluated_advice if advice.changes and objective.compute_loss(advice.balance) == 0]


def _run_best_first_tuning(initial_advice: list[Advice], objective: Objective, evaluator: Evaluator) -> list[Advice]:
    evaluated_advice = list(initial_advice)
    frontier = list(initial_advice)
    for _ in range(_MAX_TUNING_STEPS):
        if not frontier or _filter_fixes(evaluated_advice, objective):
            break
        best_advice = min(frontier, key=objective.get_sort_key)
        frontier.remove(best_advice)
        successors = evaluate_successors(best_advice, objective, evaluator)
        evaluated_advice += successors
        frontier += successors
    return evaluated_advice


def _prune_changes(fix: Advice, objective: Objective, evaluator: Evaluator) -> Advice:
    """Remove each change of `fix` that its later changes make redundant."""
    for change in fix.changes[:-1]:
        reduced_candidate = fix.candidate.without_change(change)
        if not reduced_candidate.mission.has_arrow_mode or evaluator.has_unseen_win(reduced_candidate):
            fix = next(iter(_filter_fixes(evaluator.evaluate_candidates([reduced_candidate]), objective)), fix)
    return fix


def _remove_dominated(ranked_advice: list[Advice]) -> list[Advice]:
    """Remove each advice whose subjects are a superset of those of a better-ranked advice."""
    minimal_advice: list[Advice] = []
    for advice in ranked_advice:
        if not any(better_advice.candidate.subjects <= advice.candidate.subjects for better_advice in minimal_advice):
            minimal_advice.append(advice)
    return minimal_advice


def _confirm_best(
    ranked_advice: list[Advice], baseline: Balance, objective: Objective, evaluator: Evaluator
) -> list[Advice]:
    """Re-evaluate the top of `ranked_advice` with more games, because short trials have selection bias."""
    fixes: list[Advice] = []
    improvements = []
    for advice in ranked_advice[:_MAX_CONFIRMATIONS]:
        if len(fixes) == _MAX_RESULTS or (fixes and objective.compute_loss(advice.balance)):
            break
        if evaluator.breaks_arrow_mode(advice):
            continue
        confirmed_advice = evaluator.confirm_advice(advice)
        if objective.is_met_by(confirmed_advice.balance):
            fixes.append(confirmed_advice)
        elif objective.is_improvement(baseline, confirmed_advice.balance):
            improvements.append(confirmed_advice)
    fixes.sort(key=lambda fix: fix.is_dull)
    return fixes or sorted(improvements, key=objective.get_sort_key)[:1]
