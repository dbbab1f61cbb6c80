"""Serializes everything on a map as JSON for the drawing canvas, even if the map is incomplete."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from boardgen.i18n.display_names import format_role_badge
from boardgen.loading import PartialSpec
from boardgen.model.colors import PATROL_COLORS, get_text_color, mix_colors
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND
from boardgen.model.game import Game
from boardgen.model.map import Map, Patrol
from boardgen.model.rooms import Room
from boardgen.model.theme import GROUNDS, Theme
from boardgen.report.overlays import serialize_guard_colors, serialize_point
from boardgen.studio import messages
from boardgen.studio.boards import make_editable_board
from boardgen.studio.boards.base import CanvasGeometry, EditableBoard
from boardgen.studio.canvas.todo_list import build_todo_list
from boardgen.studio.canvas.transform import EDGE_SPACING, CanvasTransform

_ROOM_TINT = 0.15  # the blend factor that distinguishes rooms without an outline


def serialize_canvas(partial_spec: PartialSpec, transform: CanvasTransform) -> messages.CanvasData:
    game = partial_spec.game
    theme = game.theme
    board = make_editable_board(game.map)
    geometry = board.compute_geometry(transform)
    return {
        "title": game.title,
        "scale": f"{geometry.style} {transform.scale}",
        "step": EDGE_SPACING,
        "radius": geometry.radius,
        "hexagon": geometry.hexagon,
        "paper": theme.paper,
        "outline": get_text_color(theme.paper),
        "inks": {"path": theme.path, "node": theme.node, "wall": theme.wall, "floor": theme.get_ground_color("stone")},
        "nodes": [_serialize_node(game, name, position) for name, position in geometry.positions.items()],
        "cells": geometry.cells,
        "paths": list(_serialize_edges(board, geometry)),
        "patrols": [_serialize_patrol(game.map, patrol) for patrol in game.map.patrols_by_color.values()],
        "guards": serialize_guard_colors(game),
        "cameras": [
            {
                "name": camera.name,
                "letter": game.map.camera_letters[camera.name],
                "watches": camera.watched_nodes_by_step,
                "off_with": camera.disabled_by,
            }
            for camera in game.map.cameras
        ],
        "rooms": list(_serialize_rooms(game.map.rooms, theme, geometry)),
        "floors": [{"name": floor.name, "nodes": floor.nodes} for floor in game.map.floors],
        "items": list(game.map.item_letters),
        "vision": game.rules.vision,
        "choices": {"colors": list(PATROL_COLORS), "kinds": list(PASSABILITY_BY_KIND), "grounds": GROUNDS},
        "to_do": build_todo_list(partial_spec, board),
    }


def _serialize_node(game: Game, name: str, position: complex) -> messages.CanvasNode:
    node = game.nodes[name]
    return {
        "name": name,
        "code": game.map.node_codes[name],
        "at": serialize_point(position),
        "label": node.label,
        "role": format_role_badge(game, name),
        "role_key": node.role,
        "item": node.item,
        "hide": "hide" in node.features,
        "noisy": "noisy" in node.features,
        "inks": [patrol.color for patrol in game.map.patrols_by_color.values() if name in patrol.nodes],
    }


def _serialize_edges(board: EditableBoard, geometry: CanvasGeometry) -> Iterator[messages.CanvasEdge]:
    for edge in geometry.edges:
        yield {
            "from": edge.start,
            "to": edge.end,
            "length": edge.length,
            "kind": edge.kind,
            "locked": edge.required_item,
            "one_way": edge.one_way,
        }
    for ends in board.list_thin_walls():
        if ends <= board.map.nodes.keys():
            start, end = sorted(ends)
            yield {"from": start, "to": end, "length": 1, "kind": "wall", "locked": None, "one_way": False}


def _serialize_rooms(rooms: Iterable[Room], theme: Theme, geometry: CanvasGeometry) -> Iterator[messages.Room]:
    indoor_grounds = cycle(theme.indoors)
    outdoor_grounds = cycle(theme.outdoors)
    for room, tint in zip(rooms, cycle(PATROL_COLORS.values())):
        color = theme.get_ground_color(room.ground or next(outdoor_grounds if room.is_outdoor else indoor_grounds))
        yield {
            "name": room.name,
            "nodes": room.nodes,
            "outdoor": room.is_outdoor,
            "ground": room.ground,
            "ink": color if room.name in geometry.room_outlines else mix_colors(color, tint, _ROOM_TINT),
            "rings": geometry.room_outlines.get(room.name, []),
        }


def _serialize_patrol(game_map: Map, patrol: Patrol) -> messages.Patrol:
    return {
        "name": patrol.name,
        "ink": patrol.color,
        "text": get_text_color(patrol.color),
        "kind": patrol.kind,
        "nodes": patrol.nodes,
        "guards": patrol.guard_count,
        "vision": patrol.vision,
        "speed": patrol.speed,
        "starts": [
            {"number": guard.number, "node": guard.node}
            for guard in game_map.guards
            if guard.patrol.name == patrol.name
        ],
    }
