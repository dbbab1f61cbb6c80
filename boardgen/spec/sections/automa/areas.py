"""Computes the map data for a horde: its areas, buildings, doorways and spawn point rankings.

A criterion (a "rank" in the spec) is one entry of the horde's ordered `move` or `spawn` list.
"""

import math
from collections.abc import Mapping
from itertools import groupby

from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.model.automa import Area, Horde, HordeMapData, Ranking, SpawnCriterion, Zone
from boardgen.model.game import Game
from boardgen.model.graph import build_guard_graph, compute_distances_to
from boardgen.model.node_names import get_natural_sort_key
from boardgen.spec.schema.reader import SpecReader

_ROOMS_HINT = "name some under `rooms:`, like `Square: [A, B]`"
_AREA_CRITERIA = ("empty", "fewer")


def resolve_zone_nodes(reader: SpecReader, game: Game, zone: Zone) -> tuple[str, ...]:
    nodes_by_room = {room.name: room.nodes for room in game.map.rooms}
    for name, location in zone.items():
        if name not in nodes_by_room:
            default_hint = f"the rooms are {format_list(list(nodes_by_room))}" if nodes_by_room else _ROOMS_HINT
            reader.add_error(location, f"no room '{name}'; {reader.suggest_fix(name, nodes_by_room, default_hint)}")
    return tuple(node for name in zone for node in nodes_by_room.get(name, ()))


def validate_criteria(reader: SpecReader, game: Game, horde: Horde, objective_nodes: tuple[str, ...]) -> None:
    """Report each move or spawn criterion of `horde` whose requirement the map does not meet."""

    def report_if_unmet(is_met: object, key: str, criterion: str, location: SourceLocation, requirement: str) -> None:
        if not is_met:
            reader.add_error(
                location, f"the {key} rank `{criterion}` needs {requirement}, or list the ranks without it"
            )

    if not game.nodes or game.map.topology.is_modular:
        for key, locations in (("move", [*horde.move.values()]), ("spawn", [*horde.spawn.values()])):
            if locations:
                reader.add_error(locations[0], f"`{key}` needs a fixed map; add one, or use `priorities` instead")
        return
    goal_requirement = "an objective; give a node `role: goal`"
    rooms_requirement = f"areas; {_ROOMS_HINT}"
    if location := horde.move.get("objective"):
        report_if_unmet(objective_nodes, "move", "objective", location, goal_requirement)
        report_if_unmet(game.map.rooms, "move", "objective", location, rooms_requirement)
    if location := horde.move.get("doorway"):
        building_requirement = "a building with a way in; name an indoor room under `rooms:`"
        report_if_unmet(
            any(area.doorways for area in _build_areas(game)), "move", "doorway", location, building_requirement
        )
    if horde.spawn and not game.map.get_nodes_with_role("spawn"):
        reader.add_error(next(iter(horde.spawn.values())), "`spawn` needs spawn points; give nodes `role: spawn`")
    for criterion, location in horde.spawn.items():
        if criterion in _AREA_CRITERIA:
            report_if_unmet(game.map.rooms, "spawn", criterion, location, rooms_requirement)
        elif criterion == "objective":
            report_if_unmet(objective_nodes, "spawn", criterion, location, goal_requirement)


def _get_sorted_codes(game: Game, nodes: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted((game.map.node_codes[node] for node in nodes), key=get_natural_sort_key))


def _build_areas(game: Game) -> list[Area]:
    areas = []
    for room in game.map.rooms:
        indoor_nodes = set() if room.is_outdoor else set(room.nodes)
        doorways = [
            (game.map.node_codes[outer_node], game.map.node_codes[inner_node])
            for inner_node in indoor_nodes
            for outer_node in game.map.adjacency[inner_node]
            if outer_node not in indoor_nodes and inner_node in game.map.get_guard_edges(outer_node)
        ]
        doorways.sort(key=lambda endpoints: [get_natural_sort_key(end) for end in endpoints])
        areas.append(Area(room.name, _get_sorted_codes(game, room.nodes), not room.is_outdoor, tuple(doorways)))
    room_nodes = {node for room in game.map.rooms for node in room.nodes}
    if unassigned_nodes := [node for node in game.nodes if node not in room_nodes]:
        areas.append(Area("", _get_sorted_codes(game, unassigned_nodes), False, ()))
    return areas


def compute_spawn_metrics(
    game: Game, objective_nodes: tuple[str, ...], center_nodes: tuple[str, ...]
) -> dict[SpawnCriterion, dict[str, float]]:
    """Return each spawn point's metric for each criterion that depends only on the map. Lower is better."""
    spawn_nodes = game.map.get_nodes_with_role("spawn")
    room_by_node = {node: room.name for room in game.map.rooms for node in room.nodes}
    spawn_rooms = [room_by_node.get(node) for node in spawn_nodes]
    step_graph = build_guard_graph(game.nodes, game.map.edges, "steps")

    def count_steps_to(targets: tuple[str, ...]) -> dict[str, float]:
        distances = compute_distances_to(step_graph, targets) if targets else {}
        return {node: distances.get(node, math.inf) for node in spawn_nodes}

    return {
        "fewer": {node: spawn_rooms.count(room) for node, room in zip(spawn_nodes, spawn_rooms)},
        "objective": count_steps_to(objective_nodes),
        "centre": count_steps_to(center_nodes),
    }


def compute_spawn_ranks(
    game: Game, horde: Horde, metrics: Mapping[SpawnCriterion, Mapping[str, float]]
) -> dict[str, int]:
    """Return each spawn point's dense rank. Ties share a number, so the next criterion decides."""
    if not horde.badge_criteria:
        return {}
    score_by_node = {
        node: tuple(metrics[criterion][node] for criterion in horde.badge_criteria)
        for node in game.map.get_nodes_with_role("spawn")
    }
    distinct_scores = sorted(set(score_by_node.values()))
    sorted_nodes = sorted(
        score_by_node, key=lambda node: (score_by_node[node], get_natural_sort_key(game.map.node_codes[node]))
    )
    return {node: distinct_scores.index(score_by_node[node]) + 1 for node in sorted_nodes}


def _group_by_metric(game: Game, metric_by_node: Mapping[str, float]) -> Ranking:
    sorted_nodes = sorted(metric_by_node, key=metric_by_node.__getitem__)
    return tuple(
        _get_sorted_codes(game, list(tied_nodes)) for _, tied_nodes in groupby(sorted_nodes, metric_by_node.__getitem__)
    )


def build_horde_map_data(
    game: Game,
    horde: Horde,
    objective_nodes: tuple[str, ...],
    center_color: str,
    metrics: Mapping[SpawnCriterion, Mapping[str, float]],
) -> HordeMapData:
    has_zones = horde.center_zone or (horde.hunger and horde.hunger.unlimited_zone)
    uses_areas = has_zones or horde.move.keys() - {"centre"} or horde.spawn.keys() & set(_AREA_CRITERIA)
    return HordeMapData(
        areas=tuple(_build_areas(game)) if uses_areas else (),
        objectives=_get_sorted_codes(game, objective_nodes),
        center_color=center_color,
        spawn_point_count=len(game.map.get_nodes_with_role("spawn")),
        spawn_rankings={
            criterion: _group_by_metric(game, metrics[criterion]) for criterion in horde.spawn if criterion in metrics
        },
    )
