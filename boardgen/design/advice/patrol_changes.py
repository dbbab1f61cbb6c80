"""Enumerates and describes the mutations of patrols and cameras."""

from collections.abc import Iterable, Iterator, Sequence

from boardgen.design.advice.changes import (
    DRASTIC_COST,
    MINOR_COST,
    TIMING_COST,
    Change,
    make_camera_change,
    make_patrol_change,
)
from boardgen.design.mutations import patrols, walks
from boardgen.design.mutations.cameras import add_idle_steps, shift_camera
from boardgen.diagnostics import limits
from boardgen.model.map import Camera, Map, Patrol
from boardgen.model.mission import Mission

_MAX_START_NODES = 12


def _iter_valid_changes(
    mission: Mission, variants: Iterable[tuple[Patrol | None, str]], cost: float
) -> Iterator[Change]:
    """Yield a change for each (patrol, description) in `variants` that puts no guard on the start node."""
    for patrol, description in variants:
        if patrol and not patrols.has_guard_on_start(mission, patrol):
            yield make_patrol_change(patrol.name, patrol, description, cost)


def iter_weakening_changes(mission: Mission, patrol: Patrol) -> Iterator[Change]:
    name = patrol.name
    if len(mission.map.patrols) > 1:
        yield make_patrol_change(name, None, f"take the {name} patrol away", DRASTIC_COST)
    vision = mission.get_vision(patrol) - 1
    variants = [
        (patrols.set_speed(patrol, 1), f"slow {name} to speed 1"),
        (patrols.remove_guard(patrol), f"give {name} one guard less"),
        (patrols.set_vision(mission, patrol, vision), f"let {name} see {vision}"),
    ]
    yield from _iter_valid_changes(mission, variants, MINOR_COST)
    yield from _iter_timing_changes(mission, patrol)


def iter_strengthening_changes(mission: Mission, patrol: Patrol) -> Iterator[Change]:
    name = patrol.name
    vision = mission.get_vision(patrol) + 1
    variants = [
        (patrols.add_guard(mission.map, patrol), f"give {name} one guard more"),
        (patrols.set_vision(mission, patrol, vision), f"let {name} see {vision}"),
        (patrols.set_speed(patrol, 2), f"speed {name} up to 2"),
    ]
    yield from _iter_valid_changes(mission, variants, MINOR_COST)
    yield from _iter_timing_changes(mission, patrol)


def _iter_timing_changes(mission: Mission, patrol: Patrol) -> Iterator[Change]:
    variants = (
        (patrols.reroute_patrol(patrol, nodes), description)
        for nodes, description in _iter_path_variants(mission.map, patrol)
    )
    return _iter_valid_changes(mission, variants, TIMING_COST)


def _iter_path_variants(game_map: Map, patrol: Patrol) -> Iterator[tuple[walks.Nodes, str]]:
    """Yield (nodes, description) for each small change to the start, direction or extent of `patrol`."""
    name, nodes = patrol.name, patrol.nodes
    if not patrol.walk:
        for neighbor in walks.get_two_way_neighbors(game_map, nodes[0]):
            yield (neighbor,), f"move the {name} sentry to {neighbor}"
    elif patrol.kind == "beat":
        yield walks.shift_walk(nodes, -1, is_reversed=True), f"start {name} from its other end, {nodes[-1]}"
        for beat, end_node, added_node in walks.iter_resized_beats(game_map, nodes):
            yield (
                beat,
                f"walk {name} on from {end_node} to {added_node}"
                if added_node
                else f"turn {name} round before {end_node}",
            )
    else:
        start_indexes = range(0, len(nodes), 1 + len(nodes) // _MAX_START_NODES)[1:]
        is_reversible = len(nodes) > 2 and walks.can_reverse_walk(game_map, nodes, is_loop=True)
        if is_reversible:
            yield walks.shift_walk(nodes, 0, is_reversed=True), f"walk {name} the other way round"
        for index in start_indexes:
            yield walks.shift_walk(nodes, index), f"start {name} on {nodes[index]}"
        for index in start_indexes if is_reversible else ():
            description = f"start {name} on {nodes[index]}, walking the other way round"
            yield walks.shift_walk(nodes, index, is_reversed=True), description


def iter_beat_additions(mission: Mission, route: Sequence[str]) -> Iterator[Change]:
    """Yield new beats that start on `route` and lead off it, so that the player has gaps to pass."""
    game_map = mission.map
    if not (colors := patrols.list_addable_colors(game_map)) or len(game_map.guards) >= limits.GUARDS:
        return
    # Stay in the first patrol's strongly connected component, since an alert can call any guard there.
    reachable_nodes = walks.find_two_way_component(game_map, game_map.patrols[0].nodes)
    for node in dict.fromkeys(node for node in route if node in reachable_nodes):
        beat = walks.grow_beat(game_map, node, 1 + 3 * game_map.topology.walk_scale, route)
        for nodes in (beat, beat[::-1]) if len(beat) > 2 else ():
            patrol = patrols.make_patrol(game_map, colors[0], nodes, is_loop=False)
            description = f"add a beat for {patrol.name}, from {nodes[0]} to {nodes[-1]}"
            yield from _iter_valid_changes(mission, [(patrol, description)], DRASTIC_COST)


def iter_camera_changes(cameras: Iterable[Camera], is_easier: bool) -> Iterator[Change]:
    for camera in cameras:
        if is_easier and (slowed_camera := add_idle_steps(camera, 2)):
            yield make_camera_change(
                camera, slowed_camera, f"give the {camera.name} camera two steps of rest", MINOR_COST
            )
        for index in range(1, len(camera.watched_nodes_by_step)):
            description = f"start the {camera.name} camera on its step {index + 1}"
            yield make_camera_change(camera, shift_camera(camera, index), description, TIMING_COST)
