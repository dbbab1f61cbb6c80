"""Computes the fraction of rounds in which undisturbed guards or cameras see each node."""

from collections import Counter, defaultdict
from functools import lru_cache

from boardgen.engine import apply_move, create_initial_state
from boardgen.model.mission import Mission
from boardgen.routing.level_compiler import AnyLevel
from boardgen.routing.mission_queries import get_camera_view
from boardgen.simulation.dealer import make_dealer
from boardgen.simulation.patrol_cycles import PatrolCycles
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.visibility import VisibilityCache

CARD_SAMPLE_ROUNDS = 3000


def compute_arrow_coverage(mission: Mission, visibility: VisibilityCache) -> tuple[dict[str, float], bool]:
    """Return the fraction of rounds that end with each node seen, and whether all are exact."""
    unseen_flags = defaultdict(list)  # by node: one flag per round for each observer that ever sees it
    for step_masks in (
        *map(visibility.get_patrol_step_masks, mission.map.patrols),
        *map(visibility.get_camera_step_masks, mission.map.cameras),
    ):
        for node in visibility.iter_nodes(union_masks(step_masks)):
            bit = visibility.bit_by_node[node]
            unseen_flags[node].append([not mask & bit for mask in step_masks])
    coverage = dict.fromkeys(mission.map.nodes, 0.0)
    is_exact = True
    get_cycles = lru_cache(16)(PatrolCycles)
    for node, flag_rows in unseen_flags.items():
        cycle_lengths = tuple(len(row) for row in flag_rows)
        cycles = get_cycles(cycle_lengths)
        coverage[node] = 1 - cycles.compute_all_true_fraction(flag_rows)
        is_exact = is_exact and cycles.is_exact
    return coverage, is_exact


def estimate_card_coverage(level: AnyLevel, seed: int) -> dict[str, float]:
    """Estimate the coverage from one long game with no player, since the Patrol deck is random."""
    mission = level.mission
    state = create_initial_state(level)
    dealer = make_dealer(level, seed)
    seen_count_by_node: Counter[str] = Counter()
    for _ in range(CARD_SAMPLE_ROUNDS):
        state, _ = apply_move(level, state, None, dealer.draw_card)
        seen_nodes: set[str] = set()
        for guard in state.guards:
            seen_nodes.update(level.guard_controller.get_visible_nodes(guard))
        for camera in mission.map.cameras:
            seen_nodes.update(get_camera_view(mission, camera, state.camera_tick))
        seen_count_by_node.update(seen_nodes)
    return {node: seen_count_by_node[node] / CARD_SAMPLE_ROUNDS for node in mission.map.nodes}
