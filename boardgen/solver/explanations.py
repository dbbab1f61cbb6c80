"""Messages that explain to the designer why a mission has no win, or no unseen win."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from boardgen.diagnostics.errors import format_count, format_list
from boardgen.lazy_imports import nx
from boardgen.model.graph import build_player_graph
from boardgen.model.map import Edge
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import (
    can_lure_guards,
    get_goal_nodes,
    get_winning_nodes,
    is_camera_active,
    is_escape_mission,
)
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import QUICK_BUDGET, find_unseen_win
from boardgen.solver.visibility import VisibilityCache

_LOCK_NOUN_BY_KIND = {"open": "gate", "door": "door", "stairs": "stairs", "vent": "vent", "window": "window"}


def format_node_name(mission: Mission, node: str) -> str:
    label = mission.map.nodes[node].label
    return f"{node} ({label})" if label else node


def explain_unwinnable(mission: Mission, player_graph: PlayerGraph) -> str | None:
    """Return why the player cannot win even without guards or cameras, or None if they can."""
    min_moves = player_graph.min_moves_to_win
    if min_moves == math.inf:
        return _explain_unreachable(mission, player_graph.start)
    if mission.round_limit and min_moves > mission.round_limit:
        return (
            f"it takes {min_moves:.0f} rounds even with no guards, but the limit is {mission.round_limit}; "
            "raise `rounds`"
        )
    return None


def _find_reachable_nodes_and_items(mission: Mission, start: str) -> tuple[set[str], set[str]]:
    """Return the reachable nodes and items, assuming that the player can always return to `start`."""
    items: set[str] = set()
    while True:
        nodes = {start, *nx.descendants(build_player_graph(mission.map.nodes, mission.map.edges, items), start)}
        reachable_items = {item for node in nodes if (item := mission.map.nodes[node].item)}
        if reachable_items == items:
            return nodes, items
        items = reachable_items


def _explain_unreachable(mission: Mission, start: str) -> str:
    nodes, items = _find_reachable_nodes_and_items(mission, start)
    goals = get_goal_nodes(mission)
    required_count = mission.settings.goals_needed if goals else 0
    if len(nodes.intersection(goals)) < required_count:
        targets = [goal for goal in goals if goal not in nodes]
    elif nodes.isdisjoint(get_winning_nodes(mission)):
        targets = get_winning_nodes(mission)
    else:
        return "the one-way paths leave no way to take all that is needed and then get out"
    locks = _find_blocking_locks(mission, start, targets, items)
    if locks is None:
        barrier = _describe_barrier(mission, start, targets[0])
        return f"no way leads from {start} to {format_node_name(mission, targets[0])}, even with every key; {barrier}"
    return "; ".join(_describe_lock_chain(mission, start, *locks, items))


def _describe_barrier(mission: Mission, start: str, target: str) -> str:
    """Describe the first impassable edge on the path to `target` that has the fewest such edges."""

    def is_impassable(a: str, b: str) -> bool:
        return b not in mission.map.get_player_edges(a)

    graph = nx.DiGraph((a, b) for a in mission.map.nodes for b in mission.map.adjacency[a])
    path = nx.shortest_path(graph, start, target, weight=lambda a, b, _: int(is_impassable(a, b)))
    edge = next(mission.map.adjacency[a][b] for a, b in pairwise(path) if is_impassable(a, b))
    return f"the one-way path {edge.name} runs the other way" if edge.passability.player else f"{edge.name} is a window"


def _find_blocking_locks(
    mission: Mission, start: str, targets: list[str], held_items: set[str]
) -> tuple[str, list[Edge]] | None:
    """Return the target behind the fewest locks that `held_items` cannot open, and those locks."""

    def is_locked(a: str, b: str) -> bool:
        lock = mission.map.adjacency[a][b].required_item
        return bool(lock) and lock not in held_items

    graph = build_player_graph(mission.map.nodes, mission.map.edges, mission.map.item_letters)
    lock_counts, paths = nx.single_source_dijkstra(graph, start, weight=lambda a, b, _: int(is_locked(a, b)))
    target = min((target for target in targets if target in paths), key=lock_counts.__getitem__, default=None)
    if target is None:
        return None
    return target, [mission.map.adjacency[a][b] for a, b in pairwise(paths[target]) if is_locked(a, b)]


def _describe_lock_chain(
    mission: Mission, start: str, target: str, locked_edges: list[Edge], held_items: set[str]
) -> Iterator[str]:
    """Yield a clause for each lock whose key is behind another lock, until the chain forms a cycle."""
    subject = format_node_name(mission, target)
    visited_items = set()
    while (item := str(locked_edges[0].required_item)) not in visited_items:
        visited_items.add(item)
        yield (
            f"{subject} lies behind the {_LOCK_NOUN_BY_KIND[locked_edges[0].kind]} "
            f"{locked_edges[0].name}, locked by the {item}"
        )
        subject = f"the {item}"
        item_nodes = [node.name for node in mission.map.nodes.values() if node.item == item]
        target_and_locks = _find_blocking_locks(mission, start, item_nodes, held_items)
        if target_and_locks is None:
            yield f"no way leads to {subject}, on {format_node_name(mission, item_nodes[0])}"
            return
        locked_edges = target_and_locks[1]
        if self_locks := [lock for lock in locked_edges if lock.required_item == item]:
            yield f"{subject} lies behind the {_LOCK_NOUN_BY_KIND[self_locks[0].kind]} that it opens"
            return
    yield (
        f"{subject} lies behind the {_LOCK_NOUN_BY_KIND[locked_edges[0].kind]} "
        f"{locked_edges[0].name}, locked by the {item}"
    )


def explain_always_seen(mission: Mission, result: SearchResult, player_graph: PlayerGraph) -> str:
    """Return why a mission that is winnable without guards has no unseen win in the complete `result`."""
    if mission.round_limit:
        unlimited_result = find_unseen_win(
            replace(mission, settings=replace(mission.settings, round_limit=None)),
            QUICK_BUDGET,
            player_graph=player_graph,
        )
        if unlimited_result.winning_moves:
            round_count = len(unlimited_result.winning_moves)
            return f"that takes {round_count} rounds, but the limit is {mission.round_limit}; raise `rounds`"
    if result.goal_path:
        progress = "a player can take the loot, but not get out with it"
    else:
        loot_text = "the last of the loot" if mission.settings.goals_needed > 1 else "the loot"
        objective = "getting out" if is_escape_mission(mission) else loot_text
        shortfall = format_count(result.goal_distance or 0, "move")
        progress = (
            f"a player gets no nearer than {format_node_name(mission, result.closest_path[-1])}, "
            f"{shortfall} short of {objective}"
        )
    clauses = [progress, *_describe_next_hazards(mission, result, player_graph)]
    if blocking_observers := _find_blocking_observers(mission, player_graph):
        clauses.append(f"without {format_list(blocking_observers, conjunction='or')}, there would be a way")
    return "; ".join(clauses)


def _describe_next_hazards(mission: Mission, result: SearchResult, player_graph: PlayerGraph) -> list[str]:
    """Describe what watches the next node toward the objective, from the closest node reached."""
    inventory = player_graph.initial_inventory
    for node in result.closest_path:
        inventory = player_graph.get_pickups(inventory).get(node, inventory)
    distances = (player_graph.win_distances if result.goal_path else player_graph.goal_distances).get_distances(
        inventory
    )
    next_node = min(player_graph.get_moves(inventory.items, result.closest_path[-1]), key=distances.__getitem__)
    visibility = VisibilityCache(mission)
    # An item there takes effect immediately.
    held_items = player_graph.get_pickups(inventory).get(next_node, inventory).items
    cameras = [camera for camera in mission.map.cameras if is_camera_active(camera, held_items)]
    masks_by_observer = {
        f"the {patrol.name} patrol": visibility.get_patrol_round_masks(patrol) for patrol in mission.map.patrols
    }
    masks_by_observer |= {f"the {camera.name} camera": visibility.get_camera_round_masks(camera) for camera in cameras}
    observers = [
        description
        for description, masks in masks_by_observer.items()
        if union_masks(masks) & visibility.bit_by_node[next_node]
    ]
    hazards = ["noisy"] if can_lure_guards(mission) and next_node in mission.map.get_nodes_with_feature("noisy") else []
    if observers:
        hazards.append(f"watched by {format_list(observers)}")
    return [f"the next step, {format_node_name(mission, next_node)}, is {format_list(hazards)}"] if hazards else []


def _find_blocking_observers(mission: Mission, player_graph: PlayerGraph) -> list[str]:
    variant_by_observer = {}
    for patrol in mission.map.patrols:
        other_patrols = {
            name: other_patrol
            for name, other_patrol in mission.map.patrols_by_color.items()
            if other_patrol is not patrol
        }
        variant_by_observer[f"the {patrol.name} patrol"] = mission.replace_map(patrols_by_color=other_patrols)
    for camera in mission.map.cameras:
        other_cameras = tuple(other for other in mission.map.cameras if other is not camera)
        variant_by_observer[f"the {camera.name} camera"] = mission.replace_map(cameras=other_cameras)
    return [
        description
        for description, variant in variant_by_observer.items()
        if find_unseen_win(variant, QUICK_BUDGET, player_graph=player_graph).winning_moves
    ]
