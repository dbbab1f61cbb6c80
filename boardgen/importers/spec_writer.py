"""Formats an imported map as the YAML text of a spec, with comments that suggest the next edits."""

import math

from boardgen.diagnostics import limits
from boardgen.importers.label_text import mask_control_characters, to_printable
from boardgen.importers.normalize.hex_grid import ImportedGrid
from boardgen.importers.normalize.node_map import NormalizedMap
from boardgen.importers.normalize.nodes import ImportedNode
from boardgen.importers.normalize.patrols import ImportedPatrol
from boardgen.model.rooms import Room
from boardgen.spec.schema.json_schema import SCHEMA_MODELINE
from boardgen.spec.serialization import (
    Fields,
    format_edge_line,
    format_rooms_section,
    make_position_entry,
    stem_to_title,
)
from boardgen.spec.yaml.plain_values import UnquotedString, collapse_shorthand
from boardgen.spec.yaml.writer import format_comment, format_pair, format_section, join_sections

AUTO_PATROLS = "patrols: auto"


def _format_comment(text: str, hanging_indent: str = "") -> list[str]:
    return format_comment(mask_control_characters(text), hanging_indent)


def _format_node(node: ImportedNode, decimals: int) -> str:
    fields: Fields = {
        "at": make_position_entry(node.position, decimals),
        "label": node.label or None,
        "role": node.role or None,
        "item": node.features.item or None,
        **dict.fromkeys(node.features.flags, True),
    }
    return format_pair(node.name, collapse_shorthand(fields, "at") or UnquotedString(""))


def _format_nodes(nodes: list[ImportedNode]) -> list[str]:
    points = [node.position for node in nodes if node.position is not None]
    span = max((abs(position - points[0]) for position in points), default=0) or 1
    decimals = min(12, max(2, 4 - math.floor(math.log10(span))))
    return format_section("nodes", (_format_node(node, decimals) for node in nodes))


def _format_role_hint(nodes: list[ImportedNode]) -> list[str]:
    missing_roles = [f"`role: {role}`" for role in ("start", "goal") if all(node.role != role for node in nodes)]
    if not missing_roles:
        return []
    return _format_comment(f"The sample game needs a node with {' and one with '.join(missing_roles)}.")


def _format_rooms(rooms: list[Room]) -> list[str]:
    theme_comment = "# theme: manor  # the board's look; bank, station and dungeon are others"
    if not rooms:
        return ["# rooms: auto  # groups the nodes into rooms, and draws their walls", theme_comment]
    hint = "The nodes of each room. Rooms are drawn on the board, and change no rule."
    return [*_format_comment(hint), *format_rooms_section(rooms), theme_comment]


def _format_patrols(patrols: list[ImportedPatrol]) -> list[str]:
    if not patrols:
        hint = "boardgen proposed these. Edit them, or write `patrols: auto` or `patrols: 4` for others."
        return [*_format_comment(hint), AUTO_PATROLS]
    hint = "One guard for each. A list is a loop, in walking order; a beat goes there and back."
    return [*_format_comment(hint), *format_section("patrols", map(_format_patrol, patrols))]


def _format_patrol(patrol: ImportedPatrol) -> str:
    line = format_pair(patrol.name, patrol.nodes if patrol.is_loop else {"beat": patrol.nodes})
    if patrol.source_color.lower() != patrol.name.lower():
        line += f"  # drawn in {mask_control_characters(patrol.source_color[:40])}"
    return line


def _format_empty_patrols() -> list[str]:
    hint = "No patrol fits this map; see the notes below. Mend it, and then write `patrols: auto`."
    return [*_format_comment(hint), "patrols: {}"]


def format_map_sections(node_map: NormalizedMap, patrols: list[ImportedPatrol] | None) -> list[list[str]]:
    """Return the spec's sections. Empty `patrols` writes `patrols: auto`, and None writes no patrols."""
    node_lines = _format_comment("The places where a piece can stand. A position is rough: [x, y], with y downward.")
    node_lines += _format_role_hint(node_map.nodes)
    node_lines += _format_nodes(node_map.nodes)
    edge_lines = _format_comment(
        "From, to, length. A missing length is measured from the positions, or is 1 without them."
    )
    edges = node_map.edges.values()
    edge_lines += format_section(
        "paths", (format_edge_line(edge.start, edge.end, edge.length, edge.one_way, *edge.passage) for edge in edges)
    )
    sections = [
        node_lines,
        edge_lines,
        _format_rooms(node_map.rooms),
        _format_empty_patrols() if patrols is None else _format_patrols(patrols),
    ]
    if node_map.vision:
        sections.append(_format_rules(node_map.vision))
    return sections


def _format_rules(vision: int) -> list[str]:
    hint = "How far a guard sees, in lengths added up. This much reaches along a quarter of the paths or more."
    return [*_format_comment(hint), format_pair("rules", {"vision": vision})]


def format_grid_sections(grid: ImportedGrid) -> list[list[str]]:
    legend_comment = _format_comment(
        "To make tiles block, import again with their numbers, as in `--wall 3,4 --pit 5`:"
    )
    rows = []
    for y, row in enumerate(grid.rows):
        is_shifted = grid.orientation == "pointy" and y % 2 == 1
        indent = " " if is_shifted else ""
        rows.append(f"    {indent}{' '.join(row)}")
    naming_comment = _format_comment(
        "A hex is named by its column and row, from A1 at the top left: `B2: {role: start}`."
    )
    return [
        [
            *legend_comment,
            *(f"#   {line}" for line in grid.tile_legend),
            "hex:",
            f"  size: {grid.hex_size}mm",
            f"  orientation: {grid.orientation}",
            "  # . floor   # wall   ~ pit (blocks moves, not sight)   - no hex",
            "  grid: |",
            *rows,
        ],
        [*naming_comment, *_format_role_hint(grid.nodes), *(_format_nodes(grid.nodes) if grid.nodes else ["# nodes:"])],
        _format_rooms(grid.rooms),
        _format_patrols([]),
    ]


def format_spec(source_name: str, stem: str, sections: list[list[str]], warnings: list[str]) -> str:
    title = stem_to_title(stem)
    header = _format_comment(f"Imported from {source_name}. Edit it, then run `boardgen build` on this file.")
    blocks = [
        [SCHEMA_MODELINE, *header],
        [format_pair("title", to_printable(title, limits.LINE_CHARS) or "Untitled")],
        *sections,
    ]
    if warnings:
        warning_lines = ["# Notes from the import:"]
        for warning in warnings:
            warning_lines += _format_comment(f"- {warning}", "  ")
        blocks.append(warning_lines)
    return join_sections(blocks)
