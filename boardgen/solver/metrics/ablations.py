"""Variants of a mission with one element removed, used to test which elements matter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from boardgen.model.edits import (
    replace_camera,
    replace_edge,
    replace_feature,
    replace_patrol,
    update_edges,
    update_rules,
)
from boardgen.model.map import Patrol
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.solver.explanations import format_node_name

type ElementKind = Literal["guard", "speed", "camera", "key", "switch", "vent", "hiding place", "coins"]


@dataclass(frozen=True)
class Ablation:
    kind: ElementKind
    description: str  # a noun phrase, such as "the red patrol"
    nodes: tuple[str, ...]  # the element's nodes on the board
    ablated_mission: Mission
    is_subelement: bool = False  # such as one guard of a patrol


def iter_ablations(mission: Mission) -> Iterator[Ablation]:
    for patrol in mission.map.patrols:
        yield from _iter_patrol_ablations(mission, patrol)
    for camera in mission.map.cameras:
        watched_nodes = tuple(dict.fromkeys(node for step_nodes in camera.watched_nodes_by_step for node in step_nodes))
        yield Ablation("camera", f"the {camera.name} camera", watched_nodes, replace_camera(mission, camera, None))
    for item in mission.map.item_letters:
        yield from _iter_item_ablations(mission, item)
    for edge in mission.map.edges:
        if edge.kind == "vent":
            yield Ablation("vent", f"the vent {edge.name}", (edge.start, edge.end), replace_edge(mission, edge, None))
    for node in mission.map.get_nodes_with_feature("hide"):
        description = f"the hiding place {format_node_name(mission, node)}"
        yield Ablation("hiding place", description, (node,), replace_feature(mission, node, "hide", None))
    if can_lure_guards(mission) and mission.rules.coins:
        yield Ablation("coins", "throwing coins", (), update_rules(mission, coins=0))


def _iter_patrol_ablations(mission: Mission, patrol: Patrol) -> Iterator[Ablation]:
    yield Ablation("guard", f"the {patrol.name} patrol", patrol.nodes, replace_patrol(mission, patrol.name, None))
    if patrol.guard_count > 1:
        guards = [guard for guard in mission.map.guards if guard.patrol is patrol]
        for index, guard in enumerate(guards):
            reduced_patrol = patrol.with_start_offsets(patrol.start_offsets[:index] + patrol.start_offsets[index + 1 :])
            ablated_mission = replace_patrol(mission, patrol.name, reduced_patrol)
            yield Ablation("guard", f"guard {guard.number}", (guard.node,), ablated_mission, is_subelement=True)
    if patrol.speed > 1:
        slowed_mission = replace_patrol(mission, patrol.name, replace(patrol, speed=1))
        yield Ablation("speed", f"the speed of {patrol.name}", patrol.nodes, slowed_mission, is_subelement=True)


def _iter_item_ablations(mission: Mission, item: str) -> Iterator[Ablation]:
    """Yield `mission` with the locks of `item` removed, and with the cameras that it disables always on."""
    nodes = tuple(node.name for node in mission.map.nodes.values() if node.item == item)
    locked_edges = [edge for edge in mission.map.edges if edge.required_item == item]
    if locked_edges:
        unlocked_mission = update_edges(mission, locked_edges.__contains__, required_item=None)
        endpoints = tuple(end for edge in locked_edges for end in (edge.start, edge.end))
        description = f"the {item}'s lock" if len(locked_edges) == 1 else f"the {item}'s locks"
        yield Ablation("key", description, nodes + endpoints, unlocked_mission)
    if any(camera.disabled_by == item for camera in mission.map.cameras):
        cameras = tuple(
            replace(camera, disabled_by=None) if camera.disabled_by == item else camera
            for camera in mission.map.cameras
        )
        yield Ablation("switch", f"the {item}", nodes, mission.replace_map(cameras=cameras))
