"""Reads `paths:` for a hex board, which lists only special edges such as vents, stairs and locks."""

from dataclasses import replace

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model.map import Edge, Patrol
from boardgen.model.topology import HexMap
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_key
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.map.hex_map import HexNodeMap
from boardgen.spec.yaml.parser import MappingNode, YamlNode

_EDGE_EXAMPLE = "{from: A1, to: B1, kind: vent}"
_REDUNDANT_EDGE_MESSAGE = (
    "floor hexes that touch are joined already; list only a pair that is `locked` or has a `kind`, like "
    + _EDGE_EXAMPLE
)


def read_hex_edges(reader: SpecReader, value: YamlNode | None, node_map: HexNodeMap) -> HexNodeMap:
    listed_edges: dict[frozenset[str], tuple[Edge, SourceLocation]] = {}
    for entry in reader.read_list(value, "paths", f"- {_EDGE_EXAMPLE}"):
        edge = _read_edge(reader, entry, node_map)
        if not edge:
            continue
        endpoints = frozenset((edge.start, edge.end))
        if endpoints in listed_edges:
            line = listed_edges[endpoints][1].line
            reader.add_error(entry.location, f"{edge.start} and {edge.end} are already joined on line {line}; keep one")
        else:
            listed_edges[endpoints] = edge, entry.location
    if not listed_edges:
        return node_map
    grid = _apply_edge_barriers(node_map.grid, [edge for edge, _ in listed_edges.values()])
    for edge, location in listed_edges.values():
        if edge.kind == "stairs" and not grid.are_adjacent(edge.start, edge.end):
            grid = _assign_stair_side(reader, grid, edge.start, edge.end, location)
            grid = _assign_stair_side(reader, grid, edge.end, edge.start, location)
    edges = node_map.edges_by_endpoints | {endpoints: edge for endpoints, (edge, _) in listed_edges.items()}
    return replace(node_map, grid=grid, edges=list(edges.values()))


def _read_edge(reader: SpecReader, entry: YamlNode, node_map: HexNodeMap) -> Edge | None:
    if not isinstance(entry, MappingNode):
        reader.add_error(entry.location, _REDUNDANT_EDGE_MESSAGE)
        return None
    fields = reader.read_fields(entry, "a path between hexes", keys.EDGE.list_names_except("one_way"))
    if (read_key(reader, keys.EDGE, fields, "length") or 1) != 1:
        reader.add_error(fields["length"].location, "every step between hexes has a length of 1; leave it out")
    kind, required_item = node_map.read_edge_kind(reader, fields)
    if not fields.keys() >= {"from", "to"}:
        reader.add_error(entry.location, f"this path needs both `from` and `to`, like {_EDGE_EXAMPLE}")
        return None
    start = node_map.read_node_name(reader, fields["from"], "a path's end")
    end = node_map.read_node_name(reader, fields["to"], "a path's end")
    if not start or not end:
        return None
    if start == end:
        reader.add_error(entry.location, f"a path cannot lead from {start} to itself; remove it")
    elif not fields.keys() & {"kind", "locked"}:
        reader.add_error(entry.location, _REDUNDANT_EDGE_MESSAGE)
    elif not node_map.grid.are_adjacent(start, end) and kind not in ("vent", "stairs"):
        reader.add_error(entry.location, f"{start} and {end} do not touch; only a vent or stairs can join them")
    else:
        return Edge(start, end, 1, kind=kind, required_item=required_item)
    return None


def _apply_edge_barriers(grid: HexMap, edges: list[Edge]) -> HexMap:
    """Return `grid` with each of `edges` replacing any thin wall or door on the same side."""
    barriers = dict(grid.barriers)
    for edge in edges:
        endpoints = frozenset((edge.start, edge.end))
        if edge.kind == "open":
            barriers.pop(endpoints, None)
        elif grid.are_adjacent(edge.start, edge.end):
            barriers[endpoints] = edge.kind
    return replace(grid, barriers=barriers)


def _assign_stair_side(reader: SpecReader, grid: HexMap, start: str, end: str, location: SourceLocation) -> HexMap:
    """Assign the stairs to the free side of hex `start` that points most directly toward `end`."""
    used_sides = {side for (name, _), side in grid.stair_sides.items() if name == start}
    free_sides = []
    for side in range(6):
        neighbor = grid.get_floor_neighbor(start, side)
        if side not in used_sides and (not neighbor or grid.get_barrier(start, neighbor) == "wall"):
            free_sides.append(side)
    if not free_sides:
        reader.add_error(location, f"stairs to a far hex need a wall, a pit or the edge beside {start}; move them")
        return grid
    direction = grid.get_center(end) - grid.get_center(start)
    best_side = max(free_sides, key=lambda side: round((direction / grid.get_side_direction(side)).real, 6))
    return replace(grid, stair_sides={**grid.stair_sides, (start, end): best_side})


def validate_sentry_facing(reader: SpecReader, patrols: dict[str, Patrol], node_map: HexNodeMap) -> None:
    remote_vents = [
        edge for edge in node_map.edges if edge.kind == "vent" and not node_map.grid.are_adjacent(edge.start, edge.end)
    ]
    if not remote_vents:
        return
    hexes_with_facing = {end for edge in node_map.edges if edge not in remote_vents for end in (edge.start, edge.end)}
    for patrol in patrols.values():
        if patrol.guard_count and not hexes_with_facing.issuperset(patrol.nodes):
            reader.add_error(patrol.location, f"'{patrol.name}' is walled in, with nothing to face; give it a window")
