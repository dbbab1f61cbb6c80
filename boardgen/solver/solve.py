"""The solver's entry point: finds the shortest unseen win, or proves that none exists.

A sweep is a breadth-first search over bitmasks of nodes. It supports only `_SWEEP_MECHANICS`.
"""

from boardgen.engine import mechanics
from boardgen.engine.mechanic import Mechanic
from boardgen.engine.mechanics.cameras import CamerasMechanic
from boardgen.engine.mechanics.catching import CatchingMechanic
from boardgen.engine.mechanics.exits import ExitsMechanic
from boardgen.engine.mechanics.goals import GoalsMechanic
from boardgen.engine.mechanics.items import ItemsMechanic
from boardgen.engine.mechanics.noise import NoiseMechanic
from boardgen.engine.mechanics.round_limit import RoundLimitMechanic
from boardgen.engine.mechanics.speed import SpeedMechanic
from boardgen.model.mission import Mission
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level, compile_level
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.breadth_first import search_breadth_first
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import SearchResult
from boardgen.solver.sweeps.noisy import run_noisy_sweep
from boardgen.solver.sweeps.silent import SilentSweep
from boardgen.solver.visibility import VisibilityCache

# A budget is the number of rounds searched times the number of nodes.
THOROUGH_BUDGET = 30_000_000
QUICK_BUDGET = 600_000
_ROUND_OVERHEAD = 200  # the fixed cost of a round, in nodes
_COST_PER_STATE = 200  # for the breadth-first search
_NOISY_STEPS_PER_ROUND = 2
_SWEEP_MECHANICS: set[type[Mechanic]] = {
    GoalsMechanic,
    ExitsMechanic,
    CatchingMechanic,
    ItemsMechanic,
    CamerasMechanic,
    NoiseMechanic,
    SpeedMechanic,
    RoundLimitMechanic,
}


def can_use_sweep(mission: Mission) -> bool:
    if _SWEEP_MECHANICS.issuperset(mechanics.MECHANICS):  # avoids compiling a level
        return True
    return _SWEEP_MECHANICS.issuperset(
        mechanics.get_enabled_mechanics(compile_level(mission, compute_routing(mission)))
    )


def find_unseen_win(
    mission: Mission,
    budget: int = THOROUGH_BUDGET,
    visibility: VisibilityCache | None = None,
    player_graph: PlayerGraph | None = None,
) -> SearchResult:
    """Search `mission` in arrow mode. Pass `visibility` and `player_graph` to reuse them on one map."""
    player_graph = player_graph or PlayerGraph(mission)
    if not can_use_sweep(mission):
        return search_breadth_first(
            build_arrow_level(mission, compute_routing(mission)), budget // _COST_PER_STATE, player_graph
        )
    visibility = visibility or VisibilityCache(mission)
    # Always allow enough rounds to cross the map three times.
    max_rounds = max(budget // (len(mission.map.nodes) + _ROUND_OVERHEAD), 3 * player_graph.start_eccentricity)
    if can_lure_guards(mission):
        return run_noisy_sweep(mission, player_graph, visibility, _NOISY_STEPS_PER_ROUND * max_rounds)
    return SilentSweep(mission, player_graph, visibility, max_rounds).run()
