"""Adjusts generated patrols by local search until the player can pass them unseen."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from boardgen.design.mutations.patrols import list_unused_colors, make_patrol
from boardgen.design.mutations.walk_generator import Walk
from boardgen.design.proposals.optimizer import TARGET_COVERAGE, PatrolOptimizer
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.map import Map, Patrol
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.solve import QUICK_BUDGET, find_unseen_win

_SEARCH_BUDGET = 90_000  # searches times number of nodes
_SCORE_TOLERANCES = (7, 25)  # the score loss allowed in the first and second attempts
_PREFERRED_COLORS = ("red", "yellow", "blue")
_SOLVED_RANK = (3, 0.0, 0)


def make_patrols(game_map: Map, walks: Iterable[Walk]) -> list[Patrol]:
    """Return a patrol for each of `walks`, without a symbol, which the loader assigns."""
    colors = list_unused_colors(game_map, sorted(PATROL_COLORS, key=lambda color: color not in _PREFERRED_COLORS))
    return [
        replace(make_patrol(game_map, color, walk.nodes, walk.is_loop), symbol="") for walk, color in zip(walks, colors)
    ]


def _measure_diversity(walks: list[Walk]) -> int:
    return len({walk.nodes[0] for walk in walks}) + len({walk.node_mask for walk in walks})


def ensure_unseen_route(optimizer: PatrolOptimizer, walks: list[Walk], player_graph: PlayerGraph) -> list[Walk]:
    min_rounds = player_graph.min_moves_to_win
    if player_graph.goal_distances.get_distances(player_graph.initial_inventory)[player_graph.start] == math.inf:
        return walks
    attempts = (
        _search_solvable_walks(optimizer, walks, player_graph, min_rounds, tolerance) for tolerance in _SCORE_TOLERANCES
    )
    return next(filter(None, attempts), walks)


def _search_solvable_walks(
    optimizer: PatrolOptimizer, walks: list[Walk], player_graph: PlayerGraph, min_rounds: float, score_tolerance: float
) -> list[Walk] | None:
    mission = optimizer.mission
    rng = optimizer.rng

    @cache  # the search often returns to the same walks
    def rank_solvability(*candidate: Walk) -> tuple[int, float, int]:
        """Return a rank that is highest for an unseen win somewhat longer than `min_rounds`."""
        patrolled_mission = mission.replace_map(
            patrols_by_color={patrol.name: patrol for patrol in make_patrols(mission.map, candidate)}
        )
        result = find_unseen_win(patrolled_mission, QUICK_BUDGET // 20, optimizer.visibility, player_graph)
        if not result.goal_path:
            return 0, -(result.goal_distance or 0), len(result.reached_nodes)
        if not result.winning_path:
            return 1, -len(result.goal_path), 0
        round_count = len(result.winning_path) - 1
        return _SOLVED_RANK if min_rounds < round_count <= 2.5 * min_rounds + 12 else (2, -round_count, 0)

    min_coverage = min(TARGET_COVERAGE, optimizer.compute_coverage(walks))
    min_score = optimizer.compute_score(walks) - score_tolerance
    best_walks = walks
    current_rank = rank_solvability(*walks)
    best_rank = current_rank
    remaining_search_count = _SEARCH_BUDGET // (len(mission.map.nodes) + 200)
    for _ in range(6 * remaining_search_count):
        if current_rank == _SOLVED_RANK or not remaining_search_count:
            break
        index = rng.randrange(len(walks))
        shifted_walks = [*walks[:index], optimizer.generator.randomize_start(walks[index]), *walks[index + 1 :]]
        candidate = shifted_walks if rng.random() < 0.15 else optimizer.generator.reroute_walk(walks, index)
        if (
            candidate
            and _measure_diversity(candidate) >= _measure_diversity(walks)
            and optimizer.compute_coverage(candidate) >= min_coverage
            and optimizer.compute_score(candidate) >= min_score
        ):
            remaining_search_count -= 1
            candidate_rank = rank_solvability(*candidate)
            if candidate_rank >= current_rank or (not current_rank[0] and rng.random() < 0.03):
                walks = candidate
                current_rank = candidate_rank
                if current_rank > best_rank:
                    best_walks = walks
                    best_rank = current_rank
    return best_walks if best_rank[0] else None
