"""Reads the spec's `hex:` section, and `nodes:` for a hex board."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, validate_board_side
from boardgen.geometry.hexes import format_cell_name, offset_to_axial
from boardgen.lazy_imports import nx
from boardgen.model.map import Edge, Node, PatrolKind
from boardgen.model.topology import Barrier, HexMap, Terrain
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes
from boardgen.spec.schema.reader import SpecReader, describe_value
from boardgen.spec.sections.map.node_map import NodeMap, read_nodes
from boardgen.spec.sections.map.waypoints import connect_hex_waypoints
from boardgen.spec.yaml.parser import ScalarNode, SequenceNode, YamlNode

_TERRAIN_BY_SYMBOL: dict[str, Terrain | None] = {".": "floor", "#": "wall", "~": "pit", "-": None}
_BARRIER_KINDS: tuple[Barrier, ...] = ("wall", "door")
type GridRow = list[tuple[str, SourceLocation]]


@dataclass
class HexNodeMap(NodeMap):
    ISOLATED_NODE_MESSAGE: ClassVar = "nobody can reach the floor hex {}; open a way to it, or make it a wall"
    UNREACHABLE_HINT: ClassVar = "open a way, or make those hexes walls"

    grid: HexMap
    last_cell_name: str = ""  # the bottom right cell, even if it has no hex

    def read_hex_name(self, reader: SpecReader, value: YamlNode, description: str) -> str | None:
        """Return the name of the hex that `value` refers to, which may have any terrain."""
        if not isinstance(value, ScalarNode):
            reader.add_error(
                value.location,
                f"name a hex by its column's letter and its row, like B1, not by {describe_value(value)}",
            )
            return None
        name = reader.read_name(value, description)
        if name is None:
            return None
        if name.upper() in self.grid.cells:
            return name.upper()
        if self.is_complete:
            if re.fullmatch(r"[A-Za-z]+\d+", name):
                hint = f"the grid runs from A1 to {self.last_cell_name}, and has no hex where it shows -"
            else:
                hint = f"name a hex by its column and row, like {self.last_cell_name}"
            reader.add_error(value.location, f"no hex '{name}'; {hint}")
        return None

    def read_node_name(self, reader: SpecReader, value: YamlNode, description: str) -> str | None:
        name = self.read_hex_name(reader, value, description)
        if name is None or name in self.nodes:
            return name
        reader.add_error(
            value.location, f"{description} is {name}, which is a {self.grid.terrain[name]}; use a floor hex"
        )
        return None

    def describe_missing_edge(self, a: str, b: str) -> str:
        if self.grid.are_adjacent(a, b):
            return f"a thin wall stands between {a} and {b}; make it a door"
        return f"{a} and {b} do not touch; list the hexes between them"

    def connect_waypoints(
        self, move_graph: nx.DiGraph, waypoints: list[str], allow_loop: bool
    ) -> tuple[PatrolKind, list[str]] | None:
        return connect_hex_waypoints(self.grid, move_graph, waypoints, allow_loop)


def read_hex_settings(reader: SpecReader, fields: dict[str, YamlNode]) -> HexMap:
    return HexMap(**read_attributes(reader, keys.HEX, fields))


def build_hex_node_map(grid: HexMap, location_by_hex: dict[str, SourceLocation]) -> HexNodeMap:
    """Return a node per floor hex, and an edge of length 1 between neighbors with no wall between."""
    floor_hexes = [name for name, terrain in grid.terrain.items() if terrain == "floor"]
    edges = []
    for name in floor_hexes:
        for side in range(3):  # the neighbors add the edges for the other three sides
            neighbor = grid.get_floor_neighbor(name, side)
            barrier = grid.get_barrier(name, neighbor) if neighbor else None
            if neighbor and barrier != "wall":
                edges.append(Edge(name, neighbor, 1, kind=barrier or "open"))
    return HexNodeMap({name: Node(name, location_by_hex[name]) for name in floor_hexes}, edges, True, grid)


def read_hex_map(reader: SpecReader, fields: dict[str, YamlNode], top_fields: dict[str, YamlNode]) -> HexNodeMap:
    settings = read_hex_settings(reader, fields)
    error_count = len(reader.problems)
    if "automa" in top_fields and "arrows" not in fields:
        settings = replace(settings, has_arrows=True)
    rows = _read_grid_rows(reader, fields["grid"])
    _validate_row_widths(reader, rows)
    cell_by_hex = {}
    terrain_by_hex = {}
    location_by_hex = {}
    for y, row in enumerate(rows):
        for x, (symbol, location) in enumerate(row):
            name = format_cell_name(x, y)
            if symbol not in _TERRAIN_BY_SYMBOL:
                reader.add_error(location, f"{name} is '{symbol}'; use . for floor, # for wall, ~ for pit, - for none")
            if terrain_kind := _TERRAIN_BY_SYMBOL.get(symbol, "floor"):
                cell_by_hex[name] = offset_to_axial(x, y, settings.orientation)
                terrain_by_hex[name] = terrain_kind
                location_by_hex[name] = location
    if list(terrain_by_hex.values()).count("floor") < 2 and len(reader.problems) == error_count:
        reader.add_error(fields["grid"].location, "the grid needs two floor hexes or more; write each as a dot")
    grid = replace(settings, cells=cell_by_hex, terrain=terrain_by_hex)
    is_complete = len(reader.problems) == error_count
    if is_complete:
        validate_board_side(fields.get("size", fields["grid"]).location, grid.longest_side, "use a smaller `size`")
    last_cell_name = format_cell_name(len(rows[-1]) - 1, len(rows) - 1) if rows else ""
    barriers = _read_barriers(reader, fields, HexNodeMap({}, [], is_complete, grid, last_cell_name))
    node_map = replace(
        build_hex_node_map(replace(grid, barriers=barriers), location_by_hex),
        is_complete=is_complete,
        last_cell_name=last_cell_name,
    )
    label_by_hex: dict[str, str] = {}
    for node in read_nodes(reader, top_fields.get("nodes"), is_hex_board=True).values():
        if hex_name := _resolve_node_hex(reader, node_map, node):
            if hex_name in label_by_hex:
                reader.add_error(node.location, f"{hex_name} is listed twice; keep one")
            label_by_hex[hex_name] = node.label
            if hex_name in node_map.nodes:
                node_map.nodes[hex_name] = replace(node, name=hex_name)
    return replace(node_map, grid=replace(node_map.grid, labels=label_by_hex))


def _resolve_node_hex(reader: SpecReader, node_map: HexNodeMap, node: Node) -> str | None:
    """Return the hex for `node`. Any hex can have a label, but roles and features need a floor hex."""
    name = ScalarNode(node.location, node.name, True)
    if node.role:
        return node_map.read_node_name(reader, name, f"the {node.role}")
    if node.features:
        feature = next(iter(node.features))
        return node_map.read_node_name(reader, name, f"the hex with `{feature}`")
    return node_map.read_hex_name(reader, name, "a hex")


def _read_grid_rows(reader: SpecReader, value: YamlNode) -> list[GridRow]:
    if isinstance(value, ScalarNode) and value.block_location:
        first_location = value.block_location
        lines = [
            (text, replace(first_location, line=first_location.line + index))
            for index, text in enumerate(value.text.split("\n"))
        ]
    else:
        # In unquoted text, YAML would silently treat # as a comment and join the lines.
        items = value.items if isinstance(value, SequenceNode) else [value]
        quoted_items = [
            item for item in items if isinstance(item, ScalarNode) and item.is_quoted and not item.is_folded
        ]
        if len(quoted_items) < len(items):
            reader.add_error(value.location, "write `grid: |`, and then each row on an indented line of its own")
            return []
        lines = [(text, item.location) for item in quoted_items for text in item.text.split("\n")]
    hex_count = sum(len("".join(text.split())) for text, _ in lines)
    reader.enforce_limit(value.location, hex_count, limits.HEXES, "hexes")
    rows = [
        [
            (symbol, replace(line_location, column=line_location.column + offset))
            for offset, symbol in enumerate(text)
            if not symbol.isspace()
        ]
        for text, line_location in lines
    ]
    return [row for row in rows if row]


def _validate_row_widths(reader: SpecReader, rows: list[GridRow]) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    reference_row_index = next((y for y, row in enumerate(rows) if len(row) == width), 0)
    for y, row in enumerate(rows):
        if len(row) != width:
            cell_name = format_cell_name(min(width, len(row)), y)
            hint = (
                f"{cell_name} is missing (write - for no hex)" if len(row) < width else f"{cell_name} is one too many"
            )
            reader.add_error(
                row[min(width, len(row) - 1)][1],
                (
                    f"the grid is ragged: row {y + 1} has {len(row)} hexes "
                    f"and row {reference_row_index + 1} has {width}; {hint}"
                ),
            )


def _read_barriers(
    reader: SpecReader, fields: dict[str, YamlNode], node_map: HexNodeMap
) -> dict[frozenset[str], Barrier]:
    barriers: dict[frozenset[str], Barrier] = {}
    for kind in _BARRIER_KINDS:
        for entry in reader.read_list(fields.get(f"{kind}s"), f"{kind}s", "[[A1, B1], [C2, C3]]"):
            if not isinstance(entry, SequenceNode) or len(entry.items) != 2:
                reader.add_error(
                    entry.location, f"a {kind} is the two hexes beside it, like [A1, B1], not {describe_value(entry)}"
                )
                continue
            a, b = (node_map.read_hex_name(reader, item, f"a side of a {kind}") for item in entry.items)
            if a is None or b is None:
                continue
            non_floor_hexes = [name for name in (a, b) if node_map.grid.terrain[name] != "floor"]
            if not node_map.grid.are_adjacent(a, b):
                reader.add_error(entry.location, f"{a} and {b} do not touch, so no {kind} can stand between them")
            elif frozenset((a, b)) in barriers:
                existing_kind = barriers[frozenset((a, b))]
                reader.add_error(entry.location, f"there is already a {existing_kind} between {a} and {b}; keep one")
            elif kind == "door" and non_floor_hexes:
                terrain = node_map.grid.terrain[non_floor_hexes[0]]
                reader.add_error(
                    entry.location, f"this door opens on {non_floor_hexes[0]}, a {terrain}; use two floor hexes"
                )
            else:
                barriers[frozenset((a, b))] = kind
    return barriers
