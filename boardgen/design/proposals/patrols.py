"""Generates patrols for a spec with `patrols: auto` or a patrol count, such as `patrols: 4`."""

import math
import random

from boardgen.design.mutations.walk_generator import WalkGenerator
from boardgen.design.proposals.optimizer import TARGET_COVERAGE, PatrolOptimizer
from boardgen.design.proposals.solvability import ensure_unseen_route, make_patrols
from boardgen.diagnostics import limits
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.visibility import VisibilityCache

_MIN_NODES_PER_PATROL = 3
_MAX_RETRIES = 3


def propose_patrols(mission: Mission, allowed_nodes: set[str], patrol_count: int | None) -> list[Patrol]:
    """Return `patrol_count` patrols (if None, enough to see most nodes) on `allowed_nodes`."""
    visibility = VisibilityCache(mission)
    rng = random.Random(0)
    optimizer = PatrolOptimizer(WalkGenerator(mission, visibility, allowed_nodes, rng))
    max_count = patrol_count or max(
        1, min(limits.COLORS - len(mission.map.patrols_by_color), len(allowed_nodes) // _MIN_NODES_PER_PATROL)
    )
    sample_nodes = sorted(allowed_nodes)[:: 1 + len(allowed_nodes) // 50]
    mean_visible_count = sum(visibility.get_visible_mask(node).bit_count() for node in sample_nodes) / len(sample_nodes)
    estimated_count = max(2, round(1.2 * math.sqrt(len(allowed_nodes) / mean_visible_count)))
    walks = optimizer.optimize_walks([], patrol_count or min(max_count, estimated_count))
    if len(walks) == max_count:
        for _ in range(_MAX_RETRIES):
            if optimizer.compute_coverage(walks) < TARGET_COVERAGE:
                walks = optimizer.optimize_walks(walks, max_count)
    while len(walks) < max_count:
        coverage_gap = TARGET_COVERAGE - optimizer.compute_coverage(walks)
        if coverage_gap <= 0:
            break
        extended_walks = optimizer.optimize_walks(
            walks, min(max_count, len(walks) + math.ceil(coverage_gap * len(walks)))
        )
        if optimizer.compute_coverage(extended_walks) <= optimizer.compute_coverage(walks):
            break
        walks = extended_walks
    if mission.map.has_objective:
        walks = ensure_unseen_route(optimizer, walks, PlayerGraph(mission))
    return make_patrols(mission.map, walks)
