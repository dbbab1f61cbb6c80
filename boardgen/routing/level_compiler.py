"""Compiles a `Mission` to the `Level` that the engine plays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import cast

from boardgen.engine.cards import GuardCard
from boardgen.engine.guards.arrows.arrow_table import ArrowTable
from boardgen.engine.guards.arrows.controller import ArrowGuardController
from boardgen.engine.guards.cards.controller import CardGuardController
from boardgen.engine.level import CameraSpec, Distances, GuardSpec, Level
from boardgen.engine.loaded_level import LoadedLevel
from boardgen.engine.mechanic import GuardController
from boardgen.model.guard_cards import GUARD_DECKS, Decks
from boardgen.model.map import Camera, Guard, Map
from boardgen.model.mission import Mission
from boardgen.model.node_names import get_natural_sort_key
from boardgen.routing.arrows import UNREACHABLE_ROUTE, WHITE_ARROW, Routing
from boardgen.routing.computed_table import ComputedTable
from boardgen.routing.facing_compiler import ExitDirections, SightFactory, compile_facing_table
from boardgen.routing.mission_queries import (
    get_camera_view,
    get_goal_nodes,
    get_item_by_node,
    get_throw_targets,
    get_winning_nodes,
    is_escape_mission,
)
from boardgen.routing.sight import make_sight


class MissionLevel[Controller: GuardController](LoadedLevel[Controller]):
    """A loaded level, paired with the mission that it was compiled from."""

    def __init__(self, mission: Mission, controller: Controller) -> None:
        super().__init__(controller.level, controller)
        self.mission = mission


type ArrowLevel = MissionLevel[ArrowGuardController]
type CardLevel = MissionLevel[CardGuardController]
type AnyLevel = MissionLevel[GuardController]


def build_arrow_level(mission: Mission, routing: Routing) -> ArrowLevel:
    return MissionLevel(mission, ArrowGuardController(compile_level(mission, routing)))


def build_card_level(mission: Mission, routing: Routing, decks: Decks, exit_directions: ExitDirections) -> CardLevel:
    get_sight = cache(partial(make_sight, mission))
    level = _compile_shared_tables(mission, routing, get_sight)
    facing_table = compile_facing_table(mission, level, exit_directions, get_sight)
    guard_decks = {name: cast(tuple[GuardCard, ...], decks[name]) for name in GUARD_DECKS}
    level = replace(level, facing_table=facing_table, decks=guard_decks)
    return MissionLevel(mission, CardGuardController(level, facing_table))


def compile_level(mission: Mission, routing: Routing) -> Level:
    """Return the level of `mission` in arrow mode."""
    return _compile_shared_tables(mission, routing, cache(partial(make_sight, mission)))


def _compile_shared_tables(mission: Mission, routing: Routing, get_sight: SightFactory) -> Level:
    game_map = mission.map
    settings = mission.settings
    sort_key_by_node = {name: get_natural_sort_key(code) for name, code in game_map.node_codes.items()}

    def get_guard_steps(node: str) -> Distances:
        edges = game_map.get_guard_edges(node)
        return {neighbor: edges[neighbor].length for neighbor in sorted(edges, key=sort_key_by_node.__getitem__)}

    return Level(
        start=next(iter(game_map.get_nodes_with_role("start")), None),
        exits=frozenset(get_winning_nodes(mission)),
        goals=frozenset(get_goal_nodes(mission)),
        goal_order=settings.goal_order,
        goals_needed=settings.goals_needed,
        is_escape=is_escape_mission(mission),
        lives=mission.rules.lives,
        countdown=mission.rules.countdown,
        coins=mission.rules.coins,
        hearing=mission.rules.hearing,
        round_limit=mission.round_limit,
        moves_by_node={
            node: (node, *sorted(game_map.get_player_edges(node), key=sort_key_by_node.__getitem__))
            for node in game_map.nodes
        },
        locks=_compile_locks(game_map),
        item_by_node=get_item_by_node(mission),
        nodes_by_feature={
            feature: frozenset(game_map.get_nodes_with_feature(feature))
            for feature in dict.fromkeys(feature for node in game_map.nodes.values() for feature in node.features)
        },
        throw_targets=ComputedTable(game_map.nodes, lambda node: tuple(get_throw_targets(mission, node))),
        guard_steps=ComputedTable(game_map.nodes, get_guard_steps),
        sight={vision: _compile_sight(game_map, get_sight, vision) for vision in mission.vision_ranges},
        guards=tuple(_compile_guard(mission, guard) for guard in game_map.guards),
        cameras=tuple(_compile_camera(mission, camera) for camera in game_map.cameras),
        arrow_table=_compile_arrow_table(game_map, routing),
        facing_table=None,
        decks={},
    )


def _compile_locks(game_map: Map) -> dict[str, dict[str, str]]:
    locks: dict[str, dict[str, str]] = {}
    for edge in game_map.edges:
        if edge.required_item:
            locks.setdefault(edge.start, {})[edge.end] = edge.required_item
            locks.setdefault(edge.end, {})[edge.start] = edge.required_item
    return locks


def _compile_sight(game_map: Map, get_sight: SightFactory, vision: int) -> Mapping[str, Distances]:
    return ComputedTable(game_map.nodes, lambda node: get_sight(vision).find_visible_nodes([node]))


def _compile_guard(mission: Mission, guard: Guard) -> GuardSpec:
    patrol = guard.patrol
    reversed_beat = patrol.name if guard.first_step and guard.first_step.is_return else ""
    return GuardSpec(
        guard.number, patrol.name, guard.node, reversed_beat, mission.get_vision(patrol), patrol.speed, not patrol.walk
    )


def _compile_camera(mission: Mission, camera: Camera) -> CameraSpec:
    views = (frozenset(get_camera_view(mission, camera, tick)) for tick in range(len(camera.watched_nodes_by_step)))
    return CameraSpec(camera.name, tuple(views), camera.disabled_by)


def _compile_arrow_table(game_map: Map, routing: Routing) -> ArrowTable:
    solid_arrows: dict[str, dict[str, str]] = {name: {} for name in (*game_map.patrols_by_color, WHITE_ARROW)}
    hollow_arrows: dict[str, dict[str, str]] = {name: {} for name in game_map.patrols_by_color}
    for arrow in routing.arrows:
        (hollow_arrows if arrow.is_return else solid_arrows)[arrow.color_name][arrow.node] = arrow.to
    white_arrows = solid_arrows.pop(WHITE_ARROW)
    patrols_by_node = {
        node: tuple([patrol.name for patrol in patrols if patrol.guard_count])
        for node, patrols in game_map.patrols_by_node.items()
    }
    unreachable_colors = {
        patrol.name: tuple(
            other.name for other in game_map.patrols if routing.table[patrol.nodes[0]][other.name] == UNREACHABLE_ROUTE
        )
        for patrol in game_map.patrols
    }
    return ArrowTable(solid_arrows, hollow_arrows, white_arrows, routing.pips, patrols_by_node, unreachable_colors)
