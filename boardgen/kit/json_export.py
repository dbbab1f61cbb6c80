"""Serializes the board and the cards of a kit as board.json and cards.json."""

import json

from boardgen.engine.cards import PatrolCard
from boardgen.geometry.boxes import Box
from boardgen.kit.floor_plan_json import serialize_floor_plan
from boardgen.kit.plan import KitPlan
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.map_layout import MapLayout
from boardgen.layout.marks import ArrowMark, EdgeMark, NodeBoard, Sign
from boardgen.model.custom_content import CustomCard
from boardgen.model.game import Game
from boardgen.model.guard_cards import Card, ReferenceCard
from boardgen.model.map import Camera, Edge, Node, Patrol
from boardgen.model.node_names import get_natural_sort_key
from boardgen.model.topology import Barrier, HexMap
from boardgen.routing.arrows import Routing
from boardgen.routing.sight import get_initial_faced_node

FORMAT_VERSION = 1


def _serialize_point(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]


def _serialize_box(box: Box) -> list[float]:
    return [round(coordinate, 2) for coordinate in box.bounds]


def _encode_json(data: dict[str, object]) -> bytes:
    return (json.dumps({"format": FORMAT_VERSION, **data}, ensure_ascii=False) + "\n").encode()


def make_board_json(layout: MapLayout) -> bytes:
    game = layout.game
    board = layout.board
    if isinstance(board, HexBoard):
        board_data = _serialize_hex_board(game, layout.routing, board)
    else:
        board_data = _serialize_node_board(game, layout.routing, board)
        if board.floor_plan:
            board_data["plan"] = serialize_floor_plan(board, board.floor_plan)
    return _encode_json(
        {
            "shape": "hex" if game.map.hex_map else "nodes",
            "size": _serialize_point(complex(*board.size)),
            "metric": game.rules.metric,
            "colors": {name: _serialize_patrol(patrol) for name, patrol in game.map.patrols_by_color.items()},
            **board_data,
            "guards": [
                {
                    "number": guard.number,
                    "color": guard.patrol.name,
                    "node": guard.node,
                    "facing": get_initial_faced_node(game.mission, guard),
                }
                for guard in game.map.guards
            ],
            "title_box": _serialize_box(board.heading.box),
            "legend_box": _serialize_box(board.legend.box),
            **_serialize_mission(game),
        }
    )


def _serialize_patrol(patrol: Patrol) -> dict[str, object]:
    data: dict[str, object] = {"ink": patrol.color, "symbol": patrol.symbol, "kind": patrol.kind, "nodes": patrol.nodes}
    if patrol.vision is not None:
        data["vision"] = patrol.vision
    if patrol.speed > 1:
        data["speed"] = patrol.speed
    return data


def _serialize_mission(game: Game) -> dict[str, object]:
    data: dict[str, object] = {}
    if game.map.item_letters:
        data["items"] = game.map.item_letters
    if game.map.cameras:
        data["cameras"] = {camera.name: _serialize_camera(game, camera) for camera in game.map.cameras}
    if game.mission.has_mission_page or game.mission.has_mission_keys:
        settings = game.mission.settings
        data["mission"] = {
            "goals_needed": settings.goals_needed if game.map.get_nodes_with_role("goal") else 0,
            "order": settings.goal_order,
            "rounds": settings.round_limit,
            "brief": settings.briefing,
        }
    return data


def _serialize_camera(game: Game, camera: Camera) -> dict[str, object]:
    data: dict[str, object] = {"letter": game.map.camera_letters[camera.name], "watches": camera.watched_nodes_by_step}
    if camera.disabled_by:
        data["off_with"] = camera.disabled_by
    return data


def _serialize_features(node: Node) -> dict[str, object]:
    return {key: node.features[key] for key in ("item", "hide", "noisy") if key in node.features}


def _serialize_edge(edge: Edge) -> dict[str, object]:
    data: dict[str, object] = {
        "from": edge.start,
        "to": edge.end,
        "length": edge.length,
        "one_way": edge.one_way,
        "kind": edge.kind,
    }
    if edge.required_item:
        data["locked"] = edge.required_item
    return data


def _serialize_edge_mark(mark: EdgeMark) -> dict[str, object]:
    data = _serialize_edge(mark.edge)
    data["line"] = [_serialize_point(point) for point in mark.polyline]
    data["number"] = {"at": _serialize_point(mark.number_position), "radius": mark.number_radius}
    if mark.signs:
        data["signs"] = [_serialize_sign(sign) for sign in mark.signs]
    return data


def _serialize_sign(sign: Sign) -> dict[str, object]:
    return {"kind": sign.kind, "at": _serialize_point(sign.position), "radius": sign.radius}


def _serialize_arrow(mark: ArrowMark, origin: complex = 0j, scale: float = 1) -> dict[str, object]:
    data: dict[str, object] = {"node": mark.arrow.node, "to": mark.arrow.to, "color": mark.arrow.color_name}
    if mark.arrow.is_return:
        data["back"] = True
    data["outline"] = [_serialize_point(origin + point * scale) for point in mark.outline]
    return data


def _serialize_barriers(grid: HexMap, kind: Barrier) -> list[list[str]]:
    return [sorted(pair, key=get_natural_sort_key) for pair, barrier in grid.barriers.items() if barrier == kind]


def _serialize_hex_board(game: Game, routing: Routing, board: HexBoard) -> dict[str, object]:
    grid = board.grid
    cells_by_name = {}
    for name, cell in board.cells.items():
        node = game.nodes.get(name)
        optional_fields = {
            "label": grid.labels.get(name),
            "role": node and node.role,
            "spawn_rank": game.map.spawn_ranks.get(name),
            "pip": grid.has_arrows and routing.pips.get(name),
            **(_serialize_features(node) if node else {}),
        }
        patrol_names = {strand.patrol.name for strand in cell.strands}
        cells_by_name[name] = {
            "at": _serialize_point(cell.position),
            "terrain": grid.terrain[name],
            "colors": [
                key
                for key, patrol in game.map.patrols_by_color.items()
                if key in patrol_names or patrol in game.map.patrols_by_node.get(name, ())
            ],
            "junction": cell.is_junction,
            **{key: value for key, value in optional_fields.items() if value},
        }
    return {
        "hex": {"size": round(grid.size, 3), "orientation": grid.orientation, "modular": grid.is_modular},
        "cells": cells_by_name,
        "walls": _serialize_barriers(grid, "wall"),
        "doors": _serialize_barriers(grid, "door"),
        "paths": [_serialize_edge(edge) for edge in game.map.edges if edge.kind != "open" or edge.required_item],
        "arrows": [
            _serialize_arrow(mark, cell.position, board.scale) for cell in board.cells.values() for mark in cell.arrows
        ],
    }


def _serialize_board_edge(game: Game, board: NodeBoard, edge: Edge) -> dict[str, object]:
    """Serialize `edge` with its geometry. If `edge` joins two floors, "line" is the first stub."""
    data = _serialize_edge_mark(board.marks.get_edge_mark(edge.start, edge))
    if letter := game.map.inter_floor_edges.get(edge):
        stub_marks = (board.marks.get_edge_mark(node, edge) for node in (edge.start, edge.end))
        data["letter"] = letter
        data["stubs"] = [[_serialize_point(point) for point in stub_mark.polyline] for stub_mark in stub_marks]
    return data


def _serialize_node_board(game: Game, routing: Routing, board: NodeBoard) -> dict[str, object]:
    nodes_by_name = {}
    for name, node in game.nodes.items():
        node_mark = board.marks.nodes[name]
        optional_fields = {
            "label": node.label,
            "role": node.role,
            "spawn_rank": game.map.spawn_ranks.get(name),
            "pip": routing.pips.get(name),
            "floor": game.map.floor_by_node[name],
            "label_box": node_mark.tag and _serialize_box(node_mark.tag.box),
            **_serialize_features(node),
        }
        nodes_by_name[name] = {
            "at": _serialize_point(node_mark.position),
            "radius": round(node_mark.radius, 2),
            "code": game.map.node_codes[name],
            "colors": [patrol.name for patrol in game.map.patrols_by_node[name]],
            **{key: value for key, value in optional_fields.items() if value},
        }
    return {
        "nodes": nodes_by_name,
        "paths": [_serialize_board_edge(game, board, edge) for edge in game.map.edges],
        "arrows": [_serialize_arrow(node_mark) for node_mark in board.marks.arrows],
    }


def _serialize_card(card: Card) -> dict[str, object]:
    if isinstance(card, ReferenceCard):
        return {"id": card.id, "name": card.name}
    if isinstance(card, PatrolCard):
        return {"id": card.id, "order": card.color_order, "turn": card.turn}
    return {"id": card.id, "range": card.range, "then": card.then_action, "else": card.else_action}


def _serialize_custom_card(card: CustomCard) -> dict[str, object]:
    optional_fields = {
        "type": card.type,
        "trigger": card.trigger,
        "ruling": card.ruling,
        "image": card.image,
        "back": card.back and (card.back.cells.get("text") or card.back.cells.get("image")),
        "color": card.face.colors.get(card.face.cells.get("color", "")),
        "stats": dict(card.stats),
    }
    return {"name": card.name, "text": card.text, **{key: value for key, value in optional_fields.items() if value}}


def make_cards_json(plan: KitPlan) -> bytes:
    game = plan.game
    automa = game.custom.automa
    cards_by_deck = {deck: [_serialize_card(card) for card in cards] for deck, cards in plan.decks.items()}
    cards_by_deck |= {deck.name: [] for deck in game.custom.printed_decks}
    for card_copy in plan.custom_cards.copies:
        cards_by_deck[card_copy.deck.name].append({"id": card_copy.id, **_serialize_custom_card(card_copy.card)})
    for card_id, card in plan.custom_cards.list_cards_by_id.items():
        cards_by_deck.setdefault("reference", []).append({"id": card_id, "name": card.title, "text": card.plain_text})
    data: dict[str, object] = {
        "size": _serialize_point(complex(*game.print_settings.card_size)),
        "decks": cards_by_deck,
    }
    size_by_deck = {
        deck.name: deck.style.get_card_size(game.print_settings.card_size) for deck in game.custom.printed_decks
    }
    if custom_sizes := {
        name: _serialize_point(complex(*size))
        for name, size in size_by_deck.items()
        if size != game.print_settings.card_size
    }:
        data["sizes"] = custom_sizes
    if automa:
        piles = [*((pile.name, pile.cards) for pile in automa.piles), (None, automa.excluded_cards)]
        data["sorting"] = [
            {**_serialize_custom_card(card), "count": card.count, "pile": name}
            for name, cards in piles
            for card in cards
        ]
    return _encode_json(data)
