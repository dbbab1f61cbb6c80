"""Enumerates and describes the mutations of nodes and edges."""

from collections.abc import Iterator, Sequence

from boardgen.design.advice.changes import (
    MAJOR_COST,
    MINOR_COST,
    TIMING_COST,
    Change,
    make_edge_change,
    make_feature_change,
    make_goal_change,
)
from boardgen.design.mutations.edges import can_remove_vent, iter_exposed_edges, iter_sight_blocking_edges, unblock_edge
from boardgen.design.mutations.nodes import list_goal_moves
from boardgen.design.mutations.vents import iter_drawable_vents
from boardgen.layout.map_layout import MapLayout
from boardgen.layout.marks import NodeBoard
from boardgen.model.map import Edge, Map
from boardgen.model.mission import Mission
from boardgen.solver.explanations import format_node_name

_VENT_LENGTH = 2
_MAX_GOAL_CANDIDATES = 2
_FEATURE_DESCRIPTIONS = {
    ("hide", True): "make {} a hiding place",
    ("hide", False): "take the hiding place from {}",
    ("noisy", False): "take the noisy ground from {}",
}


def can_change_edges(game_map: Map) -> bool:
    """Return False if `game_map` has fixed (hex) edges, or measured lengths, which are interdependent."""
    return game_map.topology.has_listed_edges and not game_map.has_measured_lengths


def iter_feature_changes(mission: Mission, nodes: Sequence[str], key: str, is_added: bool) -> Iterator[Change]:
    """Yield a change that adds or removes feature `key` for each of `nodes` that it would alter."""
    for node in dict.fromkeys(nodes):
        if (key in mission.map.nodes[node].features) != is_added:
            description = _FEATURE_DESCRIPTIONS[key, is_added].format(format_node_name(mission, node))
            yield make_feature_change(node, key, is_added or None, description)


def _make_sight_change(old: Edge, new: Edge) -> Change:
    if new.length != old.length:
        return make_edge_change(
            old, new, f"change the length of {old.name} from {old.length} to {new.length}", TIMING_COST
        )
    description = f"put a door on {old.name}" if new.kind == "door" else f"take the door from {old.name}"
    return make_edge_change(old, new, description, MINOR_COST)


def iter_sight_blocking_changes(mission: Mission, edge: Edge) -> Iterator[Change]:
    for variant in iter_sight_blocking_edges(edge, mission.vision_ranges[-1]):
        yield _make_sight_change(edge, variant)


def iter_exposing_changes(mission: Mission, edge: Edge) -> Iterator[Change]:
    for variant in iter_exposed_edges(edge, mission.vision_ranges[-1]):
        yield _make_sight_change(edge, variant)
    if edge.kind == "vent" and can_remove_vent(mission.map, edge):
        yield make_edge_change(edge, None, f"take the vent {edge.name} away", MAJOR_COST)


def iter_vent_additions(game_map: Map, layout: MapLayout, nodes: Sequence[str]) -> Iterator[Change]:
    if isinstance(layout.board, NodeBoard):
        node_radius = layout.game.print_settings.node_size / 2
        for start, end in iter_drawable_vents(game_map, layout.board.marks, node_radius, nodes):
            vent = Edge(start, end, _VENT_LENGTH, kind="vent")
            yield make_edge_change(None, vent, f"add a vent from {start} to {end}", MAJOR_COST)


def iter_unblocking_changes(game_map: Map) -> Iterator[Change]:
    for edge in game_map.edges:
        if (unblocked_edge := unblock_edge(edge)) != edge:
            description = f"unlock {edge.name}" if edge.required_item else f"let {edge.name} run both ways"
            if edge.kind == "window":
                description = f"make the window {edge.name} a door"
            yield make_edge_change(edge, unblocked_edge, description, MINOR_COST)


def list_goal_changes(mission: Mission) -> list[Change]:
    """Return changes that move the nearest goal farther from the start, so that guards can defend it."""
    goal_moves = [] if mission.map.topology.is_modular else list_goal_moves(mission)
    return [make_goal_change(old_node, new_node) for old_node, new_node in goal_moves[:_MAX_GOAL_CANDIDATES]]
