"""Reads the spec's `nodes:` and `paths:` into the nodes and edges of a map."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from typing import ClassVar

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.lazy_imports import nx
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, EdgeKind, get_default_edge_kind
from boardgen.model.map import Edge, Node, PatrolKind
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import (
    read_attributes,
    read_features,
    read_key,
    read_section,
    read_section_or_shorthand,
)
from boardgen.spec.schema.reader import SpecReader, describe_value, is_empty
from boardgen.spec.sections.map.waypoints import connect_node_waypoints
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode

_UNSPECIFIED_LENGTH = 0


@dataclass
class NodeMap:
    ISOLATED_NODE_MESSAGE: ClassVar = "no path touches '{}'; add one, or remove it"
    UNREACHABLE_HINT: ClassVar = "add a path, or make a one-way path two-way"

    nodes: dict[str, Node]
    edges: list[Edge]
    is_complete: bool  # False if an invalid edge was skipped, which suppresses connectivity errors
    has_derived_lengths: bool = field(default=False, kw_only=True)
    locks: list[tuple[str, SourceLocation]] = field(default_factory=list, kw_only=True)  # (item, location)

    @cached_property
    def edges_by_endpoints(self) -> dict[frozenset[str], Edge]:
        return {frozenset((edge.start, edge.end)): edge for edge in self.edges}

    def read_edge_kind(self, reader: SpecReader, fields: dict[str, YamlNode]) -> tuple[EdgeKind, str | None]:
        """Return an edge's kind and the item that unlocks it, and record the lock in `locks`."""
        required_item = read_key(reader, keys.EDGE, fields, "locked")
        kind = read_key(reader, keys.EDGE, fields, "kind") or get_default_edge_kind(required_item)
        if required_item:
            self.locks.append((required_item, fields["locked"].location))
        if required_item and not PASSABILITY_BY_KIND[kind].player:
            reader.add_error(fields["locked"].location, f"nobody passes a {kind}, so it has no lock; make it a vent")
        return kind, required_item

    def read_node_name(self, reader: SpecReader, value: YamlNode, description: str) -> str | None:
        name = reader.read_name(value, description)
        if name is None or name in self.nodes:
            return name
        hint = reader.suggest_fix(name, self.nodes, "check its spelling, or add it to the map")
        reader.add_error(value.location, f"no node '{name}'; {hint}")
        return None

    def describe_missing_edge(self, a: str, b: str) -> str:
        return f"no path from '{a}' to '{b}'; add one"

    def connect_waypoints(
        self, move_graph: nx.DiGraph, waypoints: list[str], allow_loop: bool
    ) -> tuple[PatrolKind, list[str]] | None:
        return connect_node_waypoints(move_graph, waypoints, allow_loop)


def read_node_map(reader: SpecReader, top_fields: dict[str, YamlNode], file_location: SourceLocation) -> NodeMap:
    node_map = NodeMap(read_nodes(reader, top_fields.get("nodes")), [], is_complete=True)
    has_declared_nodes = bool(node_map.nodes)
    location = top_fields["paths"].location if "paths" in top_fields else file_location
    entries = reader.read_list(top_fields.get("paths"), "paths", "- [A, B, 2]")
    reader.enforce_limit(location, len(entries), limits.PATHS, "paths")
    if not entries:
        node_map.is_complete = False
        if "paths" not in top_fields or is_empty(top_fields["paths"]) or isinstance(top_fields["paths"], SequenceNode):
            reader.add_incomplete_error(
                "paths", location, "the spec has no paths; add `paths:` with lines like `- [A, B, 2]`"
            )
    line_by_endpoints: dict[frozenset[str], int] = {}
    for entry in entries:
        edge = _read_edge(reader, entry, node_map, has_declared_nodes)
        if edge is None:
            node_map.is_complete = False
            continue
        endpoints = frozenset((edge.start, edge.end))
        if edge.start == edge.end:
            reader.add_error(entry.location, f"a path cannot lead from '{edge.start}' to itself; remove it")
        elif endpoints in line_by_endpoints:
            reader.add_error(
                entry.location,
                f"'{edge.start}' and '{edge.end}' are already joined on line {line_by_endpoints[endpoints]}; "
                "keep one path (it runs both ways unless it is one_way)",
            )
        else:
            line_by_endpoints[endpoints] = entry.location.line
            node_map.edges.append(edge)
    reader.enforce_limit(location, len(node_map.nodes), limits.NODES, "nodes")
    edges_without_length = (edge for edge in node_map.edges if not edge.length)
    node_map.has_derived_lengths = any(
        None not in (node_map.nodes[edge.start].position, node_map.nodes[edge.end].position)
        for edge in edges_without_length
    )
    node_map.edges = fill_missing_lengths(node_map.nodes, node_map.edges)
    return node_map


def read_nodes(reader: SpecReader, value: YamlNode | None, is_hex_board: bool = False) -> dict[str, Node]:
    if isinstance(value, MappingNode):
        reader.enforce_limit(value.location, len(value.pairs), limits.NODES, "nodes")
    nodes: dict[str, Node] = {}
    start_name = None
    for name, location, body in reader.read_entries(value, "nodes", "A: [0, 0]"):
        fields = _read_hex_fields(reader, name, body) if is_hex_board else _read_node_fields(reader, name, body)
        position = reader.read_point(fields.get("at"), f"the position of '{name}'")
        attributes = read_attributes(reader, keys.NODE, fields, "at")
        node = Node(name, location, position, features=read_features(reader, keys.NODE, fields), **attributes)
        nodes[name] = node
        if node.is_pinned and node.position is None:
            reader.add_error(location, f"'{name}' is pinned but has no position; add `at: [x, y]`")
        if node.role == "start" and start_name:
            reader.add_error(fields["role"].location, f"'{start_name}' is already the start; a map has one")
        elif node.role == "start":
            start_name = name
    return nodes


def _read_node_fields(reader: SpecReader, name: str, body: YamlNode) -> dict[str, YamlNode]:
    if isinstance(body, ScalarNode) and not is_empty(body) and any(map(str.isalpha, body.text)):
        reader.add_error(body.location, f"a node is [x, y] or a mapping; for a label write {{label: {body.text}}}")
        return {}
    return read_section_or_shorthand(reader, keys.NODE, body, f"node '{name}'")


def _read_hex_fields(reader: SpecReader, name: str, body: YamlNode) -> dict[str, YamlNode]:
    if isinstance(body, MappingNode):
        # The grid determines every hex's position.
        return reader.read_fields(body, f"node '{name}'", keys.NODE.list_names_except("at", "pin"))
    if not is_empty(body):
        reader.add_error(body.location, "a hex takes a mapping, like {role: start, label: Gate}")
    return {}


def _find_edge_kinds(entry: SequenceNode) -> list[str]:
    return [item.text for item in entry.items[2:] if isinstance(item, ScalarNode) and item.text in PASSABILITY_BY_KIND]


def _read_edge(reader: SpecReader, entry: YamlNode, node_map: NodeMap, has_declared_nodes: bool) -> Edge | None:
    if isinstance(entry, MappingNode):
        fields = read_section(reader, keys.EDGE, entry, "a path")
    elif isinstance(entry, SequenceNode) and (kinds := _find_edge_kinds(entry)):
        reader.add_error(entry.location, f"a path with a kind is written like {{from: A, to: B, kind: {kinds[0]}}}")
        return None
    elif isinstance(entry, SequenceNode) and 2 <= len(entry.items) <= 3:
        fields = dict(zip(keys.EDGE.key_names, entry.items))
    else:
        actual = f"a list of {len(entry.items)}" if isinstance(entry, SequenceNode) else describe_value(entry)
        reader.add_error(
            entry.location, f"a path is [A, B], [A, B, 2] or {{from: A, to: B, one_way: true}}, not {actual}"
        )
        return None
    endpoints = []
    for key in ("from", "to"):
        if key not in fields:
            reader.add_error(entry.location, f"this path has no `{key}`; add `{key}: NODE`")
        elif has_declared_nodes:
            endpoints.append(node_map.read_node_name(reader, fields[key], "a path's end"))
        elif name := reader.read_name(fields[key], "a path's end"):
            endpoints.append(node_map.nodes.setdefault(name, Node(name, fields[key].location)).name)
    attributes = read_attributes(reader, keys.EDGE, fields, "from", "to", "kind", "locked")
    kind, required_item = node_map.read_edge_kind(reader, fields)
    if attributes.get("one_way") and not PASSABILITY_BY_KIND[kind].player:
        reader.add_error(fields["one_way"].location, f"sight runs both ways through a {kind}; remove `one_way`")
    if len(endpoints) < 2 or endpoints[0] is None or endpoints[1] is None:
        return None
    attributes.setdefault("length", _UNSPECIFIED_LENGTH)
    return Edge(endpoints[0], endpoints[1], kind=kind, required_item=required_item, **attributes)


def fill_missing_lengths(nodes: dict[str, Node], edges: list[Edge]) -> list[Edge]:
    """Derive missing edge lengths from node positions, at the scale that the given lengths imply."""
    distance_by_edge = {}
    for edge in edges:
        start = nodes[edge.start].position
        end = nodes[edge.end].position
        if start is not None and end is not None and start != end:
            distance_by_edge[edge] = abs(end - start)
    unit_distance = 1.0
    # Ignore very long edges, as on a map that wraps around, when estimating the scale.
    max_distance = 4 * median(distance_by_edge.values() or [0])
    scales = [
        distance / edge.length
        for edge, distance in distance_by_edge.items()
        if edge.length and distance <= max_distance
    ]
    if scales:
        unit_distance = median(scales)
    elif distance_by_edge:
        # One very short edge must not make all the others longer than a guard's vision.
        unit_distance = max(min(distance_by_edge.values()), median(distance_by_edge.values()) / 2)
    filled_edges = []
    for edge in edges:
        if edge.length:
            filled_edges.append(edge)
        else:
            scaled_length = distance_by_edge.get(edge, 0) / unit_distance
            length = int(min(limits.LENGTH, max(1, scaled_length + 0.5)))
            filled_edges.append(replace(edge, length=length))
    return filled_edges
