"""Beam search for the fewest changes that give a map an unseen win.

Each step finds the winning route with the fewest sightings, and tries changes near those sightings.
A hiding place always removes a sighting, so the search progresses, but it prefers cheaper changes.
"""

import math
from typing import NamedTuple

from boardgen.design.advice.changes import Candidate, select_distinct
from boardgen.design.advice.evaluation import Evaluator
from boardgen.design.advice.neighborhood import list_easier_changes, list_unblocking_changes
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.metrics.exposure import Exposure, find_min_exposure

_MAX_CHANGES = 8
_MAX_SIGHTINGS = 60
_BEAM_WIDTH = 2
_MAX_RESULTS = 6
_EXPANSION_BUDGET = 2_500  # changes tried per candidate, times the node count
_MIN_CHANGES_TRIED = 16
_MAX_NOISE_SEARCHES = 30


class _BeamEntry(NamedTuple):
    candidate: Candidate
    exposure: Exposure


def find_winnable_candidates(
    base_candidate: Candidate, evaluator: Evaluator, allow_hiding: bool = True
) -> list[Candidate]:
    """Return candidates with an unseen win, cheapest first. In card mode, any reachable win suffices."""
    base_candidate = _unblock_map(base_candidate, evaluator)
    if not _is_win_reachable(base_candidate, evaluator):
        return []
    if evaluator.play_mode != "arrows" or evaluator.has_unseen_win(base_candidate):
        return [base_candidate]
    beam = [_make_beam_entry(base_candidate, evaluator, _MAX_SIGHTINGS)]
    for depth in range(_MAX_CHANGES):
        successors = [entry for parent in beam for entry in _expand_entry(parent, evaluator, allow_hiding)]
        promising_candidates = [entry.candidate for entry in successors if entry.exposure.sighting_count == 0]
        if can_lure_guards(base_candidate.mission) and depth < 2:
            # Exposure assumes undisturbed guards, so it ignores the effect of a thrown coin.
            promising_candidates += [
                entry.candidate for entry in successors[:_MAX_NOISE_SEARCHES] if entry.exposure.sighting_count
            ]
        if winnable_candidates := _verify_candidates(promising_candidates, evaluator):
            return winnable_candidates
        successors.sort(key=lambda entry: (entry.exposure.sighting_count, entry.candidate.cost))
        best_candidates = select_distinct([entry.candidate for entry in successors], _BEAM_WIDTH)
        beam = [entry for entry in successors if entry.candidate in best_candidates]
    return []


def _is_win_reachable(candidate: Candidate, evaluator: Evaluator) -> bool:
    min_moves = evaluator.solver.get_player_graph(candidate.mission).min_moves_to_win
    return min_moves < math.inf and min_moves <= (candidate.mission.round_limit or min_moves)


def _unblock_map(base_candidate: Candidate, evaluator: Evaluator) -> Candidate:
    """Open every lock, window and one-way edge, then revert each change that a win does not need."""
    if _is_win_reachable(base_candidate, evaluator):
        return base_candidate
    changes = list_unblocking_changes(base_candidate.mission)
    return base_candidate.with_changes(*changes).prune_changes(
        changes, lambda reduced: _is_win_reachable(reduced, evaluator)
    )


def _make_beam_entry(candidate: Candidate, evaluator: Evaluator, max_sightings: int) -> _BeamEntry:
    mission, solver = candidate.mission, evaluator.solver
    exposure = find_min_exposure(
        mission, solver.get_player_graph(mission), solver.get_visibility(mission), max_sightings
    )
    return _BeamEntry(candidate, exposure)


def _expand_entry(parent: _BeamEntry, evaluator: Evaluator, allow_hiding: bool) -> list[_BeamEntry]:
    """Return the successors of `parent`, with one more change, that have no more sightings."""
    candidate, exposure = parent
    if exposure.sighting_count == math.inf:
        return []
    mission = candidate.mission
    sighting_nodes = exposure.sighting_nodes or exposure.path  # with no sighting, noise reveals the player
    changes = [
        change
        for change in list_easier_changes(mission, sighting_nodes, evaluator.layout, evaluator.play_mode)
        if candidate.can_add(change)
    ]
    changes = [change for change in changes if allow_hiding or not change.subject.startswith("hide ")]
    selected_changes = changes[: max(_MIN_CHANGES_TRIED, _EXPANSION_BUDGET // len(mission.map.nodes))]
    successors = [
        _make_beam_entry(candidate.with_changes(change), evaluator, int(exposure.sighting_count))
        for change in selected_changes
    ]
    return [entry for entry in successors if entry.exposure.sighting_count < math.inf]


def _verify_candidates(candidates: list[Candidate], evaluator: Evaluator) -> list[Candidate]:
    """Return the candidates for which the exact search finds an unseen win, minus redundant changes."""
    verified_candidates: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda entry: entry.cost):
        is_distinct = all(candidate.subjects != other.subjects for other in verified_candidates)
        if len(verified_candidates) < _MAX_RESULTS and is_distinct and evaluator.has_unseen_win(candidate):
            verified_candidates.append(candidate.prune_changes(candidate.changes[:-1], evaluator.has_unseen_win))
    return select_distinct(sorted(verified_candidates, key=lambda entry: entry.cost), _MAX_RESULTS)
