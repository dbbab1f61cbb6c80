"""Optimizes a map's guards and mechanics by simulated annealing, then tunes it to a target difficulty."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, chain, repeat
from random import Random

from boardgen.design.caching_solver import CachingSolver
from boardgen.design.generator.search.constraints import SearchConstraints
from boardgen.design.generator.search.difficulty import (
    DEFAULT_LIVES,
    DifficultyTarget,
    Evaluation,
    evaluate_difficulty,
    tune_lives,
)
from boardgen.design.generator.search.initial_placement import place_initial_elements
from boardgen.design.generator.search.mutation_sampler import MutationSampler
from boardgen.design.generator.search.scoring import Scorer
from boardgen.model.edits import update_rules
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.metrics.ablations import iter_ablations

type StepCallback = Callable[[], None]

# Each stage of successive halving, as (candidate count, cumulative budget in noiseless solves).
_HALVING_STAGES = ((4, 500), (2, 1300), (1, 3600))
INITIAL_SEARCH_COUNT = _HALVING_STAGES[0][0]
_TUNING_BUDGET = 4000
_INITIAL_TEMPERATURE = 1.6  # in units of cost
_EARLY_EXIT_MARGIN = 3.0  # the cost deficit that later penalties may still offset
_TUNING_COST_TOLERANCE = 7.0  # the noiseless cost that tuning may add by its last iteration
_PRUNABLE_KINDS = ("hiding place", "camera", "vent")
_MAX_ATTEMPTS_PER_ROUTE = 2  # a mutation that keeps the shortest win rarely changes difficulty


def _sum_penalties(penalties: Iterable[float], max_cost: float) -> float:
    """Return the sum of `penalties`, or infinity as soon as it exceeds `max_cost`."""
    total = 0.0
    for penalty in penalties:
        total += penalty
        if total > max_cost:
            return math.inf
    return total


def _accumulate_penalties(penalties: Iterable[float], baseline: list[float], threshold: float) -> list[float] | None:
    """Return the running totals of `penalties`, or None once a total exceeds `baseline` by too much."""
    totals = []
    for total, baseline_total in zip(accumulate(penalties), chain(baseline, repeat(baseline[-1]))):
        if total == math.inf or total > min(baseline[-1], baseline_total + _EARLY_EXIT_MARGIN) + threshold:
            return None
        totals.append(total)
    return totals


class AnnealingSearch:
    def __init__(
        self,
        base_mission: Mission,
        mechanics: tuple[str, ...],
        target: DifficultyTarget,
        constraints: SearchConstraints,
        rng: Random,
        on_step: StepCallback,
    ) -> None:
        if constraints.can_set_lives:
            base_mission = update_rules(base_mission, lives=DEFAULT_LIVES[target.level])
        self._original_element_names = [ablation.description for ablation in iter_ablations(base_mission)]
        self._target = target
        self._constraints = constraints
        self._rng = rng
        self._on_step = on_step
        self._solver = CachingSolver()
        self._scorer = Scorer(self._solver, mechanics, target.level)
        self._sampler = MutationSampler(base_mission, constraints, rng)
        # A larger map has more elements to move, and each iteration solves it once per element.
        self._budget_scale = min(2.5, max(0.6, len(base_mission.map.nodes) / 24))
        self._mission = place_initial_elements(
            base_mission, mechanics, target.level, constraints, self._sampler, self._scorer
        )
        self._cumulative_costs = [math.inf]  # of the current mission
        self._best_mission: Mission | None = None  # the lowest-cost mission with no violations
        self._best_cost = math.inf

    @property
    def cost(self) -> float:
        return min(self._cumulative_costs[-1], self._best_cost)

    def _mutate(self, mission: Mission) -> Mission | None:
        self._on_step()
        self._solver.work_units += 1
        return self._sampler.mutate(mission)

    def anneal(self, budget: int) -> None:
        """Minimize the noiseless cost until the total work reaches `budget`."""
        scorer = self._scorer
        while self._mission and (work_units := self._solver.work_units / self._budget_scale) < budget:
            if not (candidate := self._mutate(self._mission)):
                continue
            temperature = _INITIAL_TEMPERATURE * max(0.05, 1 - work_units / _HALVING_STAGES[-1][1])
            threshold = -temperature * math.log(1 - self._rng.random())
            if totals := _accumulate_penalties(
                scorer.iter_noiseless_penalties(candidate), self._cumulative_costs, threshold
            ):
                self._mission = candidate
                self._cumulative_costs = totals
                self._sampler.winning_route = scorer.winning_route
                self._sampler.violations = list(scorer.violations)
                self._sampler.ineffective_node_sets = [set(ablation.nodes) for ablation in scorer.ineffective_elements]
                if not scorer.violations and totals[-1] < self._best_cost:
                    self._best_mission = candidate
                    self._best_cost = totals[-1]

    def tune_difficulty(self) -> Evaluation | None:
        """Return the evaluation of the valid mission that is nearest to the target difficulty.

        Noise searches and simulations are much slower, so they run only on low-cost candidates.
        """
        if not self._best_mission:
            return None
        mission = self._prune_ineffective_elements(self._best_mission)
        nearest_evaluation: Evaluation | None = None
        cost = math.inf
        budget = _TUNING_BUDGET * self._budget_scale * (1 + can_lure_guards(mission) + self._target.game_count // 500)
        initial_work = self._solver.work_units
        attempts_by_route: Counter[tuple[str, ...]] = Counter()
        candidate: Mission | None = mission
        while (spent_fraction := (self._solver.work_units - initial_work) / budget) < 1:
            cost_tolerance = _TUNING_COST_TOLERANCE * (0.3 + 0.7 * spent_fraction)
            if (
                candidate
                and self._is_acceptable(candidate, cost_tolerance)
                and attempts_by_route[route := tuple(self._scorer.winning_route)] < _MAX_ATTEMPTS_PER_ROUTE
            ):
                attempts_by_route[route] += 1
                candidate_cost, evaluation = self._evaluate_candidate(candidate, cost)
                if evaluation and evaluation.is_confirmed and not evaluation.error:
                    return evaluation
                if evaluation and (not nearest_evaluation or evaluation.error < nearest_evaluation.error):
                    nearest_evaluation = evaluation
                if candidate_cost <= cost:
                    mission = evaluation.mission if evaluation else candidate
                    cost = candidate_cost
            candidate = self._mutate(mission)
        if nearest_evaluation and not nearest_evaluation.is_confirmed:
            return evaluate_difficulty(nearest_evaluation.mission, self._target, self._target.game_count)
        return nearest_evaluation

    def _prune_ineffective_elements(self, mission: Mission) -> Mission:
        """Return `mission` without the added hiding places, cameras and vents that have no effect."""
        self._is_acceptable(mission, math.inf)
        for ablation in list(self._scorer.ineffective_elements):
            is_added = ablation.kind in _PRUNABLE_KINDS and ablation.description not in self._original_element_names
            if is_added and self._is_acceptable(ablation.ablated_mission, _TUNING_COST_TOLERANCE * 0.3):
                return self._prune_ineffective_elements(ablation.ablated_mission)
        return mission

    def _is_acceptable(self, mission: Mission, cost_tolerance: float) -> bool:
        cost = _sum_penalties(self._scorer.iter_noiseless_penalties(mission), self._best_cost + cost_tolerance)
        return cost < math.inf and not self._scorer.violations

    def _evaluate_candidate(self, mission: Mission, max_cost: float) -> tuple[float, Evaluation | None]:
        """Return the cost and evaluation of `mission`. Any violation costs more than any difficulty error."""
        if can_lure_guards(mission) and (
            cost := _sum_penalties(self._scorer.iter_noise_penalties(mission), max(0, max_cost - 1))
        ):
            return 1 + cost, None
        evaluation = tune_lives(mission, self._target, self._constraints.can_set_lives)
        self._solver.work_units += evaluation.work_units
        return min(1, evaluation.error), evaluation


def run_successive_halving(searches: Iterable[AnnealingSearch]) -> AnnealingSearch:
    """Anneal `searches` in stages, dropping the costlier half after each, and return the best search."""
    survivors = list(searches)
    for survivor_count, budget in _HALVING_STAGES:
        survivors = sorted(survivors, key=lambda search: search.cost)[:survivor_count]
        for search in survivors:
            search.anneal(budget)
    return survivors[0]
