"""One local search step that makes a game easier or harder and preserves its unseen win."""

from boardgen.design.advice.changes import Candidate, select_distinct
from boardgen.design.advice.evaluation import Advice, Evaluator, Objective
from boardgen.design.advice.neighborhood import list_easier_changes, list_harder_changes
from boardgen.design.caching_solver import CachingSolver
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.metrics.mission_metrics import MIN_ADDED_ROUNDS

_SOLVE_BUDGET = 2_000  # solved candidates times the node count
_MIN_SOLVED_CANDIDATES = 16
_NOISE_COST_FACTOR = 4
_MAX_SCREENED_CANDIDATES = 40
_MAX_SIMULATED_CANDIDATES = 7
_RATE_RESOLUTION = 0.04  # estimates closer than this rank equally


def evaluate_successors(base: Advice, objective: Objective, evaluator: Evaluator) -> list[Advice]:
    """Simulate and return the most promising candidates that add one change to `base`."""
    mission = base.candidate.mission
    balance = base.balance
    should_be_harder = objective.needs_harder_game(balance)
    catch_nodes = [
        node for node, _ in (balance.careful_series.catch_counts + balance.careless_series.catch_counts).most_common(4)
    ]
    route = [move for move in balance.careless_series.typical_game.moves if isinstance(move, str)]
    if balance.search_result and balance.search_result.winning_path:
        route = list(balance.search_result.winning_path)
    if should_be_harder:
        changes = list_harder_changes(mission, route)
    else:
        changes = list_easier_changes(mission, catch_nodes or route, evaluator.layout, evaluator.play_mode)
    candidates = [base.candidate.with_changes(change) for change in changes if base.candidate.can_add(change)]
    max_solved_count = max(
        _MIN_SOLVED_CANDIDATES,
        _SOLVE_BUDGET // (len(mission.map.nodes) * (_NOISE_COST_FACTOR if can_lure_guards(mission) else 1)),
    )
    added_rounds_by_candidate = _measure_added_rounds(base.candidate, candidates[:max_solved_count], evaluator.solver)

    sort_key_by_candidate = {}
    for candidate in list(added_rounds_by_candidate)[:_MAX_SCREENED_CANDIDATES]:
        careless_rate = evaluator.estimate_careless_win_rate(candidate)
        if careless_rate is not None:
            estimated_loss = (
                abs(objective.compute_excess_ease(careless_rate, balance.careful_series.win_rate)) // _RATE_RESOLUTION
            )
            added_rounds = added_rounds_by_candidate[candidate]
            # Simulating the careful player is too slow here. Its win rate falls as `added_rounds` grows.
            sort_key_by_candidate[candidate] = (
                added_rounds == 0,
                estimated_loss,
                added_rounds < MIN_ADDED_ROUNDS,
                (-added_rounds if should_be_harder else added_rounds) * estimated_loss,
            )
    ranked_candidates = sorted(
        sort_key_by_candidate, key=lambda candidate: (sort_key_by_candidate[candidate], candidate.cost)
    )
    # Only simulation can measure the effect of a change in lives.
    life_candidates = [candidate for candidate in sort_key_by_candidate if candidate.changes[-1].subject == "lives"][
        ::-1
    ]
    return evaluator.evaluate_candidates(
        select_distinct(life_candidates + ranked_candidates, _MAX_SIMULATED_CANDIDATES)
    )


def _measure_added_rounds(
    base: Candidate, candidates: list[Candidate], solver: CachingSolver
) -> dict[Candidate, float]:
    """Return the rounds that guards add, for each candidate that keeps the unseen win of `base`."""
    if not (base.mission.has_arrow_mode and solver.find_unseen_win(base.mission).winning_moves):
        return dict.fromkeys(candidates, MIN_ADDED_ROUNDS)
    added_rounds_by_candidate: dict[Candidate, float] = {}
    for candidate in candidates:
        result = solver.find_unseen_win(candidate.mission)
        if result.winning_moves and result.is_complete:
            added_rounds_by_candidate[candidate] = (
                len(result.winning_moves) - solver.get_player_graph(candidate.mission).min_moves_to_win
            )
    return added_rounds_by_candidate
