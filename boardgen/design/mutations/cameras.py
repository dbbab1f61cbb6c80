"""Operators on a camera: its creation, phase and idle steps."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from boardgen.diagnostics import limits
from boardgen.model.map import Camera, Map

# By node count, the node indexes that a camera sees at each step. No node is always watched.
_PATTERNS = {
    1: (("0", "", "", ""), ("0", "0", "", "")),
    2: (("0", "1", "", ""), ("0", "01", "1", "", "", ""), ("0", "0", "1", "1")),
    3: (("0", "1", "2", ""), ("0", "1", "2", "2", "1", "0")),
    4: (("0", "1", "2", "3"), ("01", "01", "23", "23")),
}


def generate_camera(game_map: Map, first_node: str, candidates: Sequence[str], rng: Random) -> Camera:
    """Return a random camera that watches a line of `candidates` from `first_node`, within its room."""
    room = game_map.find_room(first_node)
    nodes = [first_node]
    for _ in range(rng.randint(1, 3)):
        visible_neighbors = [
            neighbor for neighbor, edge in game_map.adjacency[nodes[-1]].items() if edge.passability.sight
        ]
        if next_nodes := [
            node
            for node in visible_neighbors
            if node in candidates and node not in nodes and game_map.find_room(node) == room
        ]:
            nodes.append(rng.choice(next_nodes))
    steps = tuple(tuple(nodes[int(index)] for index in step) for step in rng.choice(_PATTERNS[len(nodes)]))
    name = room.name.lower() if room else f"camera {len(game_map.cameras) + 1}"
    while any(camera.name == name for camera in game_map.cameras):
        name = f"other {name}"
    return shift_camera(Camera(name, steps, None, game_map.location), rng.randrange(len(steps)))


def shift_camera(camera: Camera, start_index: int) -> Camera:
    return replace(
        camera,
        watched_nodes_by_step=camera.watched_nodes_by_step[start_index:] + camera.watched_nodes_by_step[:start_index],
    )


def add_idle_steps(camera: Camera, step_count: int) -> Camera | None:
    """Append steps that watch no node. Return None if the cycle would exceed the limit."""
    steps = camera.watched_nodes_by_step + ((),) * step_count
    return replace(camera, watched_nodes_by_step=steps) if len(steps) <= limits.CAMERA_STEPS else None
