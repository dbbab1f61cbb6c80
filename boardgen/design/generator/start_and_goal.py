"""Chooses a start and a goal on an existing map."""

from random import Random

from boardgen.design.generator.options import GenerationError
from boardgen.design.mutations.edges import build_unlocked_graph
from boardgen.design.mutations.nodes import list_empty_nodes
from boardgen.lazy_imports import nx
from boardgen.model.edits import update_node
from boardgen.model.mission import Mission

_TARGET_GOAL_DISTANCE = 14  # moves; more would make a win too long


def ensure_start_and_goal(mission: Mission, rng: Random) -> Mission:
    """Add a start and a goal if `mission` lacks them, preferring distant nodes of low degree."""
    graph = build_unlocked_graph(mission.map)
    main_component = max(nx.strongly_connected_components(graph), key=len)

    def choose_distant_node(origin: str, preferred_nodes: set[str]) -> str:
        distance_by_node = nx.single_source_shortest_path_length(graph, origin)
        candidates = [
            name for name in list_empty_nodes(mission.map) if name in main_component and name in distance_by_node
        ]
        if not candidates:
            raise GenerationError("no node is free to be a start or a goal; give two nodes those roles")

        def score_node(node: str) -> float:
            distance_score: int = -abs(_TARGET_GOAL_DISTANCE - distance_by_node[node])
            return distance_score - len(mission.map.adjacency[node]) + 3 * (node in preferred_nodes) + 3 * rng.random()

        return max(candidates, key=score_node)

    outdoor_nodes = {node for room in mission.map.rooms if room.is_outdoor for node in room.nodes}
    unguarded_nodes = {node for node, patrols in mission.map.patrols_by_node.items() if not patrols}
    if not mission.map.get_nodes_with_role("start"):
        origin = rng.choice(
            mission.map.get_nodes_with_role("goal") or [node for node in mission.map.nodes if node in main_component]
        )
        mission = update_node(
            mission, choose_distant_node(origin, (outdoor_nodes & unguarded_nodes) or unguarded_nodes), role="start"
        )
    if not mission.map.get_nodes_with_role("goal"):
        start = mission.map.get_nodes_with_role("start")[0]
        mission = update_node(mission, choose_distant_node(start, set(mission.map.nodes) - outdoor_nodes), role="goal")
    return mission
