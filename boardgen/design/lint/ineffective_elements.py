"""Warnings about items, locks, cameras and sentries that have no effect, or an unintended one."""

from collections.abc import Iterator

from boardgen.diagnostics.errors import format_list, format_other_occurrences
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import can_lure_guards, is_hiding_place
from boardgen.solver.visibility import VisibilityCache


def check_ineffective_elements(mission: Mission) -> list[str]:
    warnings = [*_check_unused_items(mission), *_check_bypassable_locks(mission), *_check_cameras(mission)]
    if can_lure_guards(mission) and not mission.rules.hearing:
        warnings.append("with `hearing: 0`, no guard ever comes to a noise; raise it")
    exits = mission.map.get_nodes_with_role("exit")
    if sentries_on_exit := [
        f"'{patrol.name}'" for patrol in mission.map.patrols if not patrol.walk and patrol.nodes[0] in exits
    ]:
        warnings.append(
            f"sentry {sentries_on_exit[0]} stands on an exit, where the player wins before any Look; put it on the "
            f"way there" + format_other_occurrences(sentries_on_exit[1:])
        )
    return warnings


def _check_unused_items(mission: Mission) -> Iterator[str]:
    if unused_items := [f"'{item}'" for item in mission.map.item_letters if item not in mission.map.referenced_items]:
        yield (
            f"the item {unused_items[0]} does nothing; name it in a path's `locked` or a camera's `off_with`"
            + format_other_occurrences(unused_items[1:])
        )


def _check_bypassable_locks(mission: Mission) -> Iterator[str]:
    """Warn about hex locks that can be bypassed through a neighbor that both hexes share."""
    if mission.map.topology.has_listed_edges:
        return

    def get_unlocked_neighbors(node: str) -> set[str]:
        return {neighbor for neighbor, edge in mission.map.get_player_edges(node).items() if not edge.required_item}

    for edge in mission.map.edges:
        if edge.required_item and (
            bypass_nodes := sorted(get_unlocked_neighbors(edge.start) & get_unlocked_neighbors(edge.end))
        ):
            bypass_text = format_list(bypass_nodes, conjunction="or")
            yield f"a player can step round the lock on {edge.name} by {bypass_text}; add a thin wall"


def _check_cameras(mission: Mission) -> Iterator[str]:
    if not mission.map.cameras:
        return
    visibility = VisibilityCache(mission)
    for camera in mission.map.cameras:
        watched_nodes = dict.fromkeys(node for step_nodes in camera.watched_nodes_by_step for node in step_nodes)
        if hiding_places := [node for node in watched_nodes if is_hiding_place(mission, node)]:
            yield f"camera '{camera.name}' never sees the player on {format_list(hiding_places)}, where they can hide"
        if camera.disabled_by:
            continue  # the camera may be meant to block the route until disabled
        round_masks = visibility.get_camera_round_masks(camera)
        intermittent_nodes = [
            node for node in watched_nodes if not all(node in step_nodes for step_nodes in camera.watched_nodes_by_step)
        ]
        if always_seen_nodes := [
            node for node in intermittent_nodes if all(mask & visibility.bit_by_node[node] for mask in round_masks)
        ]:
            yield (
                f"camera '{camera.name}' sees {format_list(always_seen_nodes)} in every round, since it looks before "
                "and after it turns; to leave a gap, leave that out of two steps in a row"
            )
