"""Lists the candidate changes near given nodes, nearest first, interleaving the kinds of change."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from boardgen.design.advice import map_changes, patrol_changes
from boardgen.design.advice.changes import Change, make_round_limit_change, make_rule_change
from boardgen.design.mutations.patrols import get_vision_bounds
from boardgen.diagnostics import limits
from boardgen.layout.map_layout import MapLayout
from boardgen.lazy_imports import nx
from boardgen.model.map import Edge, Map, Patrol
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards

_MAX_CHANGES_PER_KIND = 120
_MAX_VENTS = 8
_ROUND_LIMIT_FACTOR = 1.5


def list_easier_changes(
    mission: Mission, sighting_nodes: Sequence[str], layout: MapLayout, play_mode: str
) -> list[Change]:
    """Return changes that help on `sighting_nodes`, where the player is seen or caught."""
    patrols, edges = _sort_by_distance(mission.map, sighting_nodes)
    neighbors = [neighbor for node in sighting_nodes for neighbor in mission.map.adjacency[node]]
    cameras = [
        camera
        for camera in mission.map.cameras
        if any(node in sighting_nodes for step in camera.watched_nodes_by_step for node in step)
    ]
    # With cards, guards face along the drawn edges of a node, and a new edge has no layout yet.
    can_add_vents = map_changes.can_change_edges(mission.map) and play_mode == "arrows"
    return _interleave(
        _iter_easier_rule_changes(mission),
        map_changes.iter_feature_changes(mission, [*sighting_nodes, *neighbors], "hide", is_added=True),
        map_changes.iter_feature_changes(mission, [*sighting_nodes, *neighbors], "noisy", is_added=False),
        _interleave(*(patrol_changes.iter_weakening_changes(mission, patrol) for patrol in patrols[:4])),
        patrol_changes.iter_camera_changes(cameras, is_easier=True),
        (change for edge in edges for change in map_changes.iter_sight_blocking_changes(mission, edge)),
        islice(map_changes.iter_vent_additions(mission.map, layout, sighting_nodes), _MAX_VENTS)
        if can_add_vents
        else (),
    )


def list_harder_changes(mission: Mission, route: Sequence[str]) -> list[Change]:
    """Return changes that obstruct `route`, the player's current winning route."""
    patrols, edges = _sort_by_distance(mission.map, route)
    return _interleave(
        _iter_harder_rule_changes(mission),
        map_changes.iter_feature_changes(
            mission, [node for node in mission.map.nodes if node in route], "hide", is_added=False
        ),
        _interleave(*(patrol_changes.iter_strengthening_changes(mission, patrol) for patrol in patrols)),
        patrol_changes.iter_camera_changes(mission.map.cameras, is_easier=False),
        (change for edge in edges for change in map_changes.iter_exposing_changes(mission, edge)),
        patrol_changes.iter_beat_additions(mission, route) if patrols else (),
    )


def list_unblocking_changes(mission: Mission) -> list[Change]:
    """Return the changes that together remove every obstacle except the guards."""
    changes = list(map_changes.iter_unblocking_changes(mission.map)) if mission.map.topology.has_listed_edges else []
    if mission.round_limit:
        changes.append(
            make_round_limit_change(min(limits.ROUNDS, max(3 * mission.round_limit, 4 * len(mission.map.nodes))))
        )
    return changes


def _sort_by_distance(game_map: Map, nodes: Sequence[str]) -> tuple[list[Patrol], list[Edge]]:
    """Return the changeable patrols and edges, nearest to `nodes` first. Modular tiles have none."""
    graph = nx.Graph((edge.start, edge.end) for edge in game_map.edges)
    distance_by_node = {
        node: distance for distance, layer in enumerate(nx.bfs_layers(graph, list(set(nodes)))) for node in layer
    }
    patrols = sorted(
        game_map.patrols, key=lambda patrol: min(distance_by_node.get(node, math.inf) for node in patrol.nodes)
    )
    edges = sorted(
        game_map.edges,
        key=lambda edge: distance_by_node.get(edge.start, math.inf) + distance_by_node.get(edge.end, math.inf),
    )
    return [] if game_map.topology.is_modular else patrols, edges if map_changes.can_change_edges(game_map) else []


def _interleave(*iterables: Iterable[Change]) -> list[Change]:
    lists = [list(islice(changes, _MAX_CHANGES_PER_KIND)) for changes in iterables]
    return [changes[index] for index in range(_MAX_CHANGES_PER_KIND) for changes in lists if index < len(changes)]


def _iter_vision_changes(mission: Mission, delta: int) -> Iterator[Change]:
    min_vision, max_vision = get_vision_bounds(mission.map)
    for vision in (mission.rules.vision + delta, mission.rules.vision + 2 * delta):
        if any(patrol.vision is None for patrol in mission.map.patrols) and min_vision <= vision <= max_vision:
            yield make_rule_change("vision", vision, f"let guards see {vision}")


def _iter_easier_rule_changes(mission: Mission) -> Iterator[Change]:
    rules = mission.rules
    if mission.round_limit and mission.round_limit < limits.ROUNDS:
        yield make_round_limit_change(min(limits.ROUNDS, math.ceil(_ROUND_LIMIT_FACTOR * mission.round_limit)))
    if mission.in_campaign:  # a campaign may override a mission's `rules`
        return
    yield from _iter_vision_changes(mission, -1)
    if rules.lives < limits.LIVES:
        yield make_rule_change("lives", rules.lives + 1, "give the player one life more")
    if can_lure_guards(mission):
        if 0 < rules.coins < limits.COINS:
            yield make_rule_change("coins", rules.coins + 1, "give the player one coin more")
        for hearing in (rules.hearing + delta for delta in (1, 3, -2)):
            if 1 <= hearing <= limits.VISION:
                yield make_rule_change("hearing", hearing, f"let guards hear {hearing}")


def _iter_harder_rule_changes(mission: Mission) -> Iterator[Change]:
    if mission.in_campaign:  # a campaign may override a mission's `rules`
        return
    yield from _iter_vision_changes(mission, 1)
    if mission.rules.lives > 1:
        yield make_rule_change("lives", mission.rules.lives - 1, "give the player one life less")
    if mission.rules.lives > 2:
        yield make_rule_change("lives", 1, "give the player only one life")
