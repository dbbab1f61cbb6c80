"""Predicates on a map's features, so that the rulebook omits rules that cannot apply."""

from boardgen.lazy_imports import nx
from boardgen.model.graph import build_guard_graph
from boardgen.model.mission import Mission
from boardgen.routing.sight import get_patrol_exits


def count_walking_guards(mission: Mission) -> int:
    """Return the maximum number of guards that are not sentries, over all setups."""
    return max(
        sum(patrol.guard_count for patrol in variant.map.patrols if patrol.walk) for variant in mission.setup_variants
    )


def has_sentries(mission: Mission) -> bool:
    return any(not patrol.walk for patrol in mission.map.patrols)


def has_beats(mission: Mission) -> bool:
    return any(patrol.kind == "beat" and patrol.walk for patrol in mission.map.patrols)


def has_one_way_edges(mission: Mission) -> bool:
    return any(edge.one_way for edge in mission.map.edges)


def has_dead_ends(mission: Mission) -> bool:
    return any(len(neighbors) == 1 for neighbors in mission.map.adjacency.values())


def has_unreachable_nodes(mission: Mission) -> bool:
    return not nx.is_strongly_connected(build_guard_graph(mission.map.nodes, mission.map.edges))


def has_line_ends(mission: Mission) -> bool:
    """Return whether a patrol line has a dead end at which guards reverse. With a tile set, it always may."""
    if mission.has_tile_set:
        return True
    for node in mission.map.nodes:
        exits = list(get_patrol_exits(mission, node))
        if len(exits) == 1 and node in get_patrol_exits(mission, exits[0]):
            return True
    return False


def get_hex_obstacle_kinds(mission: Mission) -> set[str]:
    """Return which of "wall", "pit", "thin wall", "door", "stairs", "vent" and "window" occur."""
    kinds = {"wall"} if mission.has_tile_set else set()
    if mission.map.hex_map:
        kinds.update(kind for kind in mission.map.hex_map.terrain.values() if kind != "floor")
        kinds.update("thin wall" if kind == "wall" else kind for kind in mission.map.hex_map.barriers.values())
    return kinds


def has_alerts(mission: Mission) -> bool:
    """Return whether an alert can occur in arrow mode. It needs a camera or a survivable catch."""
    return mission.rules.lives > 1 or bool(mission.map.cameras)


def has_guard_blocking_edges(mission: Mission) -> bool:
    return not all(edge.passability.guards for edge in mission.map.edges)
