"""Converts model objects, such as nodes, edges and patrols, to the entries and lines of a spec."""

import re
from collections.abc import Iterable
from dataclasses import asdict

from boardgen.model.colors import PATROL_COLORS, PATROL_SYMBOLS
from boardgen.model.edge_kinds import EdgeKind, get_default_edge_kind
from boardgen.model.game import Game
from boardgen.model.map import Camera, Node, Patrol
from boardgen.model.mission import RuleSettings, Setup
from boardgen.model.rooms import Room
from boardgen.spec.schema.reader import parse_color
from boardgen.spec.yaml.plain_values import PlainValue, UnquotedString, collapse_shorthand, drop_none_values
from boardgen.spec.yaml.writer import format_item, format_pair, format_section, format_wrapped_pair
from boardgen.spec.yaml.writer import format_scalar as format_scalar

type Fields = dict[str, PlainValue]  # a None value stands for a key that is left out
_ALWAYS_WRITTEN_RULES = ("vision", "countdown", "lives", "metric")


def format_rules_line(rules: RuleSettings) -> str:
    defaults = asdict(RuleSettings())
    fields = {
        key: value for key, value in asdict(rules).items() if key in _ALWAYS_WRITTEN_RULES or value != defaults[key]
    }
    return format_pair("rules", fields)


def stem_to_title(stem: str) -> str:
    """Convert a file stem such as "night-bank" to a title such as "Night Bank"."""
    return " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^-_\s]+", stem))


def make_position_entry(position: complex | None, decimals: int) -> PlainValue:
    if position is None:
        return None
    texts = (f"{round(value, decimals) + 0.0:.{decimals}f}" for value in (position.real, position.imag))
    return [UnquotedString(text.rstrip("0").rstrip(".") if decimals else text) for text in texts]


def get_edge_options(one_way: bool, kind: EdgeKind, required_item: str | None) -> Fields:
    """Return the keys of an edge that differ from their defaults."""
    written_kind = None if kind == get_default_edge_kind(required_item) else kind
    return drop_none_values({"one_way": one_way or None, "kind": written_kind, "locked": required_item or None})


def make_path_entry(start: str, end: str, length: int | None, options: Fields, as_mapping: bool = False) -> PlainValue:
    """Return an item of `paths`, as a list unless it has `options` or `as_mapping` is set."""
    fields = drop_none_values({"from": start, "to": end, "length": length or None})
    return fields | options if options or as_mapping else list(fields.values())


def format_edge_line(
    start: str, end: str, length: int | None, one_way: bool, kind: EdgeKind = "open", required_item: str | None = None
) -> str:
    return format_item(make_path_entry(start, end, length, get_edge_options(one_way, kind, required_item)))


def get_feature_fields(node: Node) -> Fields:
    return {key: value if isinstance(value, bool) else str(value) for key, value in node.features.items()}


def format_node_line(node: Node) -> str:
    fields: Fields = {
        "at": make_position_entry(node.position, 4),
        "label": node.label,
        "role": node.role,
        "pin": node.is_pinned,
        "item": node.item,
        **get_feature_fields(node),
    }
    return format_pair(node.name, collapse_shorthand({key: value for key, value in fields.items() if value}, "at"))


def get_patrol_fields(patrol: Patrol) -> Fields:
    """Return the keys of `patrol` that affect play."""
    return {
        patrol.kind: list(patrol.nodes),
        "guards": patrol.guard_count if patrol.guard_count > 1 else None,
        "vision": patrol.vision,
        "speed": patrol.speed if patrol.speed > 1 else None,
    }


def get_appearance_fields(patrol: Patrol) -> Fields:
    default_symbol = dict(zip(PATROL_COLORS.values(), PATROL_SYMBOLS)).get(patrol.color)
    return {
        "color": None if patrol.color == parse_color(patrol.name) else patrol.color,
        "symbol": None if patrol.symbol == default_symbol else patrol.symbol,
    }


def format_patrol_line(patrol: Patrol) -> str:
    fields = get_patrol_fields(patrol) | get_appearance_fields(patrol)
    return format_pair(patrol.name, collapse_shorthand(fields, "loop"))


def format_patrols_section(game: Game) -> list[str]:
    return format_section("patrols", map(format_patrol_line, game.map.patrols))


def get_camera_fields(camera: Camera) -> Fields:
    steps = [list(step) for step in camera.watched_nodes_by_step]
    return drop_none_values({"watches": steps, "off_with": camera.disabled_by or None})


def format_camera_line(camera: Camera) -> str:
    return format_pair(camera.name, get_camera_fields(camera))


def format_rooms_section(rooms: Iterable[Room]) -> list[str]:
    lines = ["rooms:"]
    for room in rooms:
        entry = collapse_shorthand({"nodes": room.nodes, "outdoor": room.is_outdoor or None}, "nodes")
        lines += format_wrapped_pair(room.name, entry, "  ")
    return lines


def format_setup_line(game: Game, setup: Setup) -> str:
    starts_by_patrol = {}
    for name, start_indexes in setup.start_offsets:
        steps = (game.map.patrols_by_color[name].walk[index] for index in start_indexes)
        starts_by_patrol[name] = [[step.start, step.end] if step.is_return else step.start for step in steps]
    fields: Fields = {"guards": starts_by_patrol, "lives": setup.lives, "coins": setup.coins}
    return format_pair(setup.difficulty, {key: value for key, value in fields.items() if value})
