"""Builds the search's initial state: random guards and mechanics that still allow an unseen win."""

from functools import partial

from boardgen.design.generator.search.constraints import SearchConstraints
from boardgen.design.generator.search.mutation_sampler import Mutation, MutationSampler
from boardgen.design.generator.search.scoring import Scorer
from boardgen.design.mutations.edges import find_edges_to_lock
from boardgen.design.mutations.mechanics import has_mechanic
from boardgen.design.mutations.patrols import list_addable_colors
from boardgen.model.edits import update_edges, update_rules
from boardgen.model.map import Edge
from boardgen.model.mission import Difficulty, Mission

_NODES_PER_PATROL: dict[Difficulty, float] = {"easy": 9.5, "normal": 8, "hard": 6.5}
_MAX_PATROLS = 7
_MAX_EXISTING_CAMERAS = 6
_HEXES_PER_NODE = 3  # a guard sees about this many times more hexes than nodes
_MAX_ATTEMPTS = 60
_DOG_COLOR = "orange"
_PATROL_COLORS = ("blue", "red", "yellow", "green", "purple", "cyan", "pink", "brown", "black", "lime", "grey")


def place_initial_elements(
    mission: Mission,
    mechanics: tuple[str, ...],
    difficulty: Difficulty,
    constraints: SearchConstraints,
    sampler: MutationSampler,
    scorer: Scorer,
) -> Mission | None:
    """Return `mission` with patrols and `mechanics` added, or None if an element cannot be placed."""
    # The map's existing elements may have no effect, so more are added. Ineffective elements are pruned later.
    can_add_by_mechanic = {
        "hides": True,
        "cameras": len(mission.map.cameras) < _MAX_EXISTING_CAMERAS,
        "vents": bool(constraints.vent_candidates),
    }
    mechanics_to_add = [name for name in mechanics if can_add_by_mechanic.get(name) or not has_mechanic(mission, name)]
    map_size = min(len(mission.map.nodes) // (_HEXES_PER_NODE if mission.map.hex_map else 1), 80)
    mutations: list[Mutation] = []
    if "keys" in mechanics_to_add:
        for key, edges in zip(constraints.key_names[: 1 + map_size // 36], _choose_lock_sets(mission, constraints)):
            mission = update_edges(mission, edges.__contains__, required_item=key)
            mutations.append(partial(sampler.add_key, name=key))
        if not mutations:
            return None
        # All keys are placed in one step, since the mission cannot be won while any lock has no key.
        mutations = [partial(_apply_all, mutations)]
    if "vents" in mechanics_to_add:
        mutations += [sampler.add_vent] * (1 + map_size // 30)
    if "hides" in mechanics_to_add:
        mutations += [sampler.add_hiding_place] * (1 + map_size // 14)
    patrol_count = min(_MAX_PATROLS, max(2 - (map_size < 11), round(map_size / _NODES_PER_PATROL[difficulty])))
    patrol_count -= len(mission.map.patrols)
    colors = list_addable_colors(mission.map, (_DOG_COLOR,) * ("dogs" in mechanics_to_add) + _PATROL_COLORS)
    if "dogs" in mechanics_to_add and colors:
        mutations.append(partial(sampler.set_patrol, color=colors.pop(0), speed=2))
        patrol_count -= 1
    mutations += [partial(sampler.set_patrol, color=color) for color in colors[: max(0, patrol_count)]]
    if "cameras" in mechanics_to_add:
        mutations += [sampler.add_camera] * (1 + map_size // 28)
    if "coins" in mechanics_to_add:
        mission = update_rules(mission, coins=1)
    for mutation in mutations:
        candidates = (mutation(mission) for _ in range(_MAX_ATTEMPTS))
        winnable_missions = (
            candidate for candidate in candidates if candidate and scorer.compute_win_rounds(candidate)
        )
        if not (mutated_mission := next(winnable_missions, None)):
            return None
        mission = mutated_mission
    return mission


def _choose_lock_sets(mission: Mission, constraints: SearchConstraints) -> list[list[Edge]]:
    """Return disjoint sets of edges, each of which blocks access to a goal when locked."""
    objective_nodes = mission.map.get_nodes_with_role("goal") or mission.map.get_nodes_with_role("exit")
    candidates = list(
        filter(None, (find_edges_to_lock(mission.map, node) for node in constraints.goals_to_lock or objective_nodes))
    )
    if not constraints.goals_to_lock:
        candidates.sort(key=len)
    if mission.settings.goals_needed < len(objective_nodes):
        # If the player can choose among the goals, an unlocked one would make the key unnecessary.
        return [[edge for edges in candidates for edge in edges]]
    lock_sets: list[list[Edge]] = []
    for edges in candidates:
        if not any(edge in lock_set for lock_set in lock_sets for edge in edges):
            lock_sets.append(edges)
    return lock_sets


def _apply_all(mutations: list[Mutation], mission: Mission) -> Mission | None:
    mutated_mission: Mission | None = mission
    for mutation in mutations:
        mutated_mission = mutated_mission and mutation(mutated_mission)
    return mutated_mission
