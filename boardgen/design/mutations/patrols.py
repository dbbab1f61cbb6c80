"""Operators on a patrol: its creation, guard count, speed and vision. An invalid change returns None."""

from collections.abc import Iterable
from dataclasses import replace

from boardgen.design.mutations.walks import Nodes
from boardgen.diagnostics import limits
from boardgen.model.colors import PATROL_COLORS, PATROL_SYMBOLS
from boardgen.model.edits import replace_patrol
from boardgen.model.map import Map, Patrol, PatrolKind
from boardgen.model.mission import Mission

_SYMBOL_BY_COLOR = dict(zip(PATROL_COLORS, PATROL_SYMBOLS))
_MIN_FAST_STEPS = 4  # in the cycle of a patrol with speed 2


def list_unused_colors(game_map: Map, colors: Iterable[str]) -> list[str]:
    """Return the palette names in `colors` whose name and color value no patrol uses."""
    used_names_and_values = {
        value for patrol in game_map.patrols_by_color.values() for value in (patrol.name.lower(), patrol.color)
    }
    return [color for color in colors if used_names_and_values.isdisjoint((color, PATROL_COLORS[color]))]


def list_addable_colors(game_map: Map, colors: Iterable[str] = PATROL_COLORS) -> list[str]:
    """Return the unused `colors` whose default symbol is unused too, as many as the limit allows."""
    used_symbols = {patrol.symbol for patrol in game_map.patrols_by_color.values()}
    unused_colors = [
        color for color in list_unused_colors(game_map, colors) if _SYMBOL_BY_COLOR[color] not in used_symbols
    ]
    return unused_colors[: limits.COLORS - len(game_map.patrols_by_color)]


def make_patrol(game_map: Map, color: str, nodes: Nodes, is_loop: bool, speed: int = 1) -> Patrol:
    """Return a patrol of one guard, with the palette's value and symbol for `color`."""
    kind: PatrolKind = "loop" if is_loop or len(nodes) < 2 else "beat"
    return Patrol(color, PATROL_COLORS[color], _SYMBOL_BY_COLOR[color], kind, nodes, 1, game_map.location, speed=speed)


def has_guard_on_start(mission: Mission, patrol: Patrol) -> bool:
    """Return whether `patrol`, once it is in `mission`, has a guard on the player's start node."""
    guards = replace_patrol(mission, patrol.name, patrol).map.guards
    return any(mission.map.nodes[guard.node].role == "start" for guard in guards if guard.patrol is patrol)


def reroute_patrol(patrol: Patrol, nodes: Nodes) -> Patrol | None:
    rerouted_patrol = replace(patrol, nodes=nodes)
    return rerouted_patrol if rerouted_patrol.guard_count <= rerouted_patrol.cycle_length else None


def add_guard(game_map: Map, patrol: Patrol) -> Patrol | None:
    can_add = patrol.guard_count < len(patrol.walk) // 2 and len(game_map.guards) < limits.GUARDS
    return replace(patrol, guard_count=patrol.guard_count + 1) if can_add else None


def remove_guard(patrol: Patrol) -> Patrol | None:
    return replace(patrol, guard_count=patrol.guard_count - 1) if patrol.guard_count > 1 else None


def set_speed(patrol: Patrol, speed: int) -> Patrol | None:
    is_valid = speed != patrol.speed and (speed == 1 or len(patrol.walk) >= _MIN_FAST_STEPS)
    return replace(patrol, speed=speed) if is_valid else None


def set_vision(mission: Mission, patrol: Patrol, vision: int) -> Patrol | None:
    """Return `patrol` with `vision`, or None if `vision` passes the bound in the direction of the change."""
    min_vision, max_vision = get_vision_bounds(mission.map)
    is_valid = vision <= max_vision if vision > mission.get_vision(patrol) else vision >= min_vision
    return replace(patrol, vision=vision) if is_valid else None


def get_vision_bounds(game_map: Map) -> tuple[int, int]:
    """Return the minimum and maximum vision. Below the minimum, a guard would see only its own node."""
    return min(edge.length for edge in game_map.edges), game_map.topology.max_vision
