"""Queries on a mission's objective and features, for the level compiler, the solver and the kit."""

import math
from collections.abc import Collection, Mapping

from boardgen.model.map import Camera
from boardgen.model.mission import Difficulty, Mission

type ParBySetup = Mapping[Difficulty, int]  # omits each set-up that has no solution


def is_escape_mission(mission: Mission) -> bool:
    """Return whether the map has an exit but no goal, so that reaching the exit wins."""
    return bool(mission.map.get_nodes_with_role("exit")) and not mission.map.get_nodes_with_role("goal")


def get_goal_nodes(mission: Mission) -> list[str]:
    """Return the goal nodes, in the required order if the mission has one."""
    return list(mission.settings.goal_order) or mission.map.get_nodes_with_role("goal")


def get_winning_nodes(mission: Mission) -> list[str]:
    """Return the nodes on which the player can win: the exits, or the start if the map has none."""
    return mission.map.get_nodes_with_role("exit") or mission.map.get_nodes_with_role("start")


def get_item_by_node(mission: Mission) -> dict[str, str]:
    return {node.name: node.item for node in mission.map.nodes.values() if node.item}


def can_survive_catch(mission: Mission) -> bool:
    return bool(mission.map.patrols) and mission.rules.lives > 1


def has_guards_or_cameras(mission: Mission) -> bool:
    return bool(mission.map.patrols or mission.map.cameras)


def is_hiding_place(mission: Mission, node: str) -> bool:
    return "hide" in mission.map.nodes[node].features


def exclude_hiding_places(mission: Mission, distance_by_node: Mapping[str, int]) -> dict[str, int]:
    return {node: distance for node, distance in distance_by_node.items() if not is_hiding_place(mission, node)}


def is_camera_active(camera: Camera, items: Collection[str]) -> bool:
    return camera.disabled_by not in items


def get_camera_view(mission: Mission, camera: Camera, tick: int) -> list[str]:
    """Return the nodes on which an active `camera` sees the player after `tick` advances."""
    watched_nodes = camera.watched_nodes_by_step[tick % len(camera.watched_nodes_by_step)]
    return [node for node in watched_nodes if not is_hiding_place(mission, node)]


def compute_camera_period(mission: Mission) -> int:
    return math.lcm(*(len(camera.watched_nodes_by_step) for camera in mission.map.cameras))


def get_rotating_cameras(mission: Mission) -> list[Camera]:
    """Return the cameras with more than one step. Only these need a track and a marker."""
    return [camera for camera in mission.map.cameras if len(camera.watched_nodes_by_step) > 1]


def can_lure_guards(mission: Mission) -> bool:
    """Return whether `mission` has guards, and coins or noisy ground to lure them with."""
    return bool(mission.map.patrols and (mission.rules.coins or mission.map.get_nodes_with_feature("noisy")))


def get_throw_targets(mission: Mission, node: str) -> list[str]:
    return [neighbor for neighbor, edge in mission.map.adjacency[node].items() if edge.passability.sight]


def get_round_track_length(mission: Mission, par_by_difficulty: ParBySetup) -> int | None:
    """Return the last round on the round track, or None if rounds need not be counted."""
    return mission.round_limit or max(par_by_difficulty.values(), default=None)
