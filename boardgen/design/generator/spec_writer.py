"""Formats a generated mission as the YAML text of a commented spec."""

from boardgen.model.game import Game
from boardgen.model.map import Edge
from boardgen.spec.serialization import (
    Fields,
    format_camera_line,
    format_node_line,
    format_patrol_line,
    format_rooms_section,
    get_edge_options,
    make_path_entry,
)
from boardgen.spec.yaml.plain_values import drop_none_values
from boardgen.spec.yaml.writer import format_folded_scalar as format_folded_scalar
from boardgen.spec.yaml.writer import format_item, format_pair, format_section, join_sections


def format_header_comment(*sentences: str) -> str:
    return "".join(f"# {sentence}\n" for sentence in sentences)


def format_mission_spec(game: Game, theme: str, guard_names: list[str]) -> str:
    """Return the spec text of `game`. `guard_names` appear in the comments on its patrols."""
    sections = [
        [format_pair("title", game.title), format_pair("theme", theme)],
        _format_mission_section(game),
        _format_rules(game),
        _format_layout(game),
        _format_nodes(game),
        _format_edges(game),
        _format_patrols(game, guard_names),
        _format_cameras(game),
        format_rooms_section(game.map.rooms),
    ]
    return join_sections(sections)


def _format_layout(game: Game) -> list[str]:
    comment = "# If a change makes marks collide, remove these two lines, and boardgen will move the nodes."
    return [comment, "layout: exact", "scale: 1mm"] if game.map.has_exact_layout else []


def _format_mission_section(game: Game) -> list[str]:
    lines = ["mission:", *format_folded_scalar("brief", game.mission.settings.briefing, "  ")]
    if game.mission.settings.goals_needed > 1:
        lines.append("  goals: all")
    return lines


def _format_rules(game: Game) -> list[str]:
    rules = game.rules
    fields: Fields = {"play": rules.play, "vision": rules.vision, "lives": rules.lives, "coins": rules.coins or None}
    return [
        "# More lives make it easier. `play: both` adds the decks that drive the guards by cards.",
        format_pair("rules", drop_none_values(fields)),
    ]


def _format_nodes(game: Game) -> list[str]:
    lines = []
    for room in game.map.rooms:
        lines += [f"# {room.name}", *(format_node_line(game.nodes[name]) for name in room.nodes)]
    return format_section("nodes", lines)


def _format_edge(edge: Edge) -> str:
    options = get_edge_options(edge.one_way, edge.kind, edge.required_item)
    if edge.required_item:
        # The kind is explicit, so that the edge remains a door if the lock is removed.
        options = {"kind": edge.kind, **options}
    return format_item(make_path_entry(edge.start, edge.end, edge.length, options))


def _format_edges(game: Game) -> list[str]:
    kind_by_comment = {
        f"Open paths. A guard sees along them for a length of {game.rules.vision}.": "open",
        "Doors stop sight.": "door",
        "Locks stop you until you hold their key. Guards have their own.": None,
        "Vents stop guards and sight, but not you.": "vent",
    }
    lines = []
    for comment, kind in kind_by_comment.items():
        if edges := [edge for edge in game.map.edges if (None if edge.required_item else edge.kind) == kind]:
            lines += [f"# {comment}", *map(_format_edge, edges)]
    return format_section("paths", lines)


def _format_patrols(game: Game, guard_names: list[str]) -> list[str]:
    lines = []
    for index, patrol in enumerate(game.map.patrols):
        guard_name = (
            "a dog, which takes two steps a round" if patrol.speed > 1 else guard_names[index % len(guard_names)]
        )
        lines.append(f"{format_patrol_line(patrol)}  # {guard_name}")
    return ["# Each guard starts on the first node of its list.", *format_section("patrols", lines)]


def _format_cameras(game: Game) -> list[str]:
    if not game.map.cameras:
        return []
    comment = "# Each list is what a camera sees at one step. It turns a step in each round."
    return [comment, *format_section("cameras", map(format_camera_line, game.map.cameras))]
