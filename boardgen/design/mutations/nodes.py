"""Operators on the roles of nodes, and the nodes that they apply to."""

import math

from boardgen.lazy_imports import nx
from boardgen.model.edits import update_node
from boardgen.model.graph import build_player_graph
from boardgen.model.map import Map
from boardgen.model.mission import Mission


def list_empty_nodes(game_map: Map) -> list[str]:
    """Return the nodes that have no role and no feature."""
    return [name for name, node in game_map.nodes.items() if not (node.role or node.features)]


def move_goal(mission: Mission, old_node: str, new_node: str) -> Mission:
    return update_node(update_node(mission, old_node, role=None), new_node, role="goal")


def list_goal_moves(mission: Mission) -> list[tuple[str, str]]:
    """Return the (old, new) nodes that move the nearest goal farther from the start, farthest first."""
    game_map = mission.map
    goals = game_map.get_nodes_with_role("goal")
    if not goals or (mission.settings.goal_order):
        return []
    graph = build_player_graph(game_map.nodes, game_map.edges, game_map.item_letters)
    distance_by_node = nx.single_source_shortest_path_length(graph, game_map.get_nodes_with_role("start")[0])
    nearest_goal = min(goals, key=lambda goal: distance_by_node.get(goal, math.inf))
    min_distance = distance_by_node.get(nearest_goal, math.inf) + 2
    candidates = [
        node for node in distance_by_node if not game_map.nodes[node].role and distance_by_node[node] >= min_distance
    ]
    return [(nearest_goal, node) for node in sorted(candidates, key=distance_by_node.__getitem__, reverse=True)]
