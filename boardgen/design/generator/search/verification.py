"""Verifies that a mission has an unseen win, whose length depends on the guards and on each mechanic."""

from boardgen.design.mutations.mechanics import iter_missions_without
from boardgen.model.mission import Mission
from boardgen.solver.metrics.mission_metrics import MIN_ADDED_ROUNDS
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.solve import find_unseen_win


def verify_mission(mission: Mission, mechanics: tuple[str, ...]) -> int | None:
    """Return the length of the shortest unseen win, or None unless complete searches verify `mission`."""
    result = find_unseen_win(mission)
    if (
        not (result.winning_moves and result.is_complete)
        or len(result.winning_moves) < PlayerGraph(mission).min_moves_to_win + MIN_ADDED_ROUNDS
    ):
        return None
    for mechanic in mechanics:
        for ablated_mission in iter_missions_without(mission, mechanic):
            ablation_result = find_unseen_win(ablated_mission)
            if not ablation_result.is_complete or len(ablation_result.winning_moves or ()) == len(result.winning_moves):
                return None
    return len(result.winning_moves)
