"""Reads the spec's `patrols:` and `destinations:`, and validates their routes and reachability."""

from dataclasses import replace
from itertools import combinations, pairwise

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_list
from boardgen.lazy_imports import nx
from boardgen.model.colors import PATROL_COLORS, PATROL_SYMBOLS, parse_rgb
from boardgen.model.declarations import Section
from boardgen.model.graph import build_graph, build_guard_graph, compute_distances_to
from boardgen.model.map import Patrol, PatrolKind
from boardgen.model.mission import DistanceMetric
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader, is_empty, parse_color
from boardgen.spec.sections.map.hex_map import HexNodeMap
from boardgen.spec.sections.map.node_map import NodeMap
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, SequenceNode, YamlNode

_NEAR_WHITE_THRESHOLD = 228


def is_proposal_request(patrols: YamlNode | None) -> bool:
    return isinstance(patrols, ScalarNode) and not is_empty(patrols)


def read_patrols(
    reader: SpecReader,
    top_fields: dict[str, YamlNode],
    file_location: SourceLocation,
    node_map: NodeMap,
    metric: DistanceMetric,
) -> dict[str, Patrol]:
    section = top_fields.get("patrols")
    patrol_entries = [] if is_proposal_request(section) else reader.read_entries(section, "patrols", "red: [A, B, C]")
    destination_entries = reader.read_entries(top_fields.get("destinations"), "destinations", "centre: [M]")
    location = section.location if section else file_location
    if (section is None or is_empty(section)) and "automa" not in top_fields:
        reader.add_warning(
            "no patrols",
            location,
            "",
            "the spec has no patrols, so this is a plain board; add `patrols: auto` for guards, or "
            "`patrols: {}` if you want none",
        )
    reader.enforce_limit(location, len(patrol_entries) + len(destination_entries), limits.COLORS, "colours")
    patrol_reader = _PatrolReader(reader, node_map, build_guard_graph(node_map.nodes, node_map.edges, metric))
    patrols_by_name: dict[str, Patrol] = {}
    parsed_patrols = [patrol_reader.read_patrol(*entry) for entry in patrol_entries]
    parsed_destinations = [patrol_reader.read_destination(*entry) for entry in destination_entries]
    for patrol in parsed_patrols + parsed_destinations:
        if patrol.name in patrols_by_name:
            reader.add_error(patrol.location, f"'{patrol.name}' is already a patrol; rename the destination")
        patrols_by_name.setdefault(patrol.name, patrol)
    reader.enforce_limit(
        location, sum(patrol.guard_count for patrol in patrols_by_name.values()), limits.GUARDS, "guards"
    )
    patrol_reader.validate_reachability(list(patrols_by_name.values()))
    if node_map.is_complete and not patrols_by_name and not is_proposal_request(section):
        patrol_reader.validate_connectivity()
    return {patrol.name: patrol for patrol in assign_appearances(reader, list(patrols_by_name.values()))}


class _PatrolReader:
    def __init__(self, reader: SpecReader, node_map: NodeMap, guard_graph: nx.DiGraph) -> None:
        self.reader = reader
        self.node_map = node_map
        self.guard_graph = guard_graph
        self.full_graph = build_graph(node_map.nodes, node_map.edges)

    def read_patrol(self, name: str, location: SourceLocation, body: YamlNode) -> Patrol:
        description = f"patrol '{name}'"
        fields = read_section_or_shorthand(self.reader, keys.PATROL, body, description)
        route_keys = [key for key in keys.ROUTE_KEY_NAMES if key in fields]
        kind: PatrolKind = "beat" if "beat" in route_keys else "loop"
        nodes: list[str] = []
        if len(route_keys) != 1:
            self.reader.add_error(location, f"{description} needs one of `loop`, `beat` and `via`; a sentry is `[A]`")
        else:
            (route_key,) = route_keys
            route_value = fields[route_key]
            is_beat_by_waypoints = route_key == "beat" and isinstance(route_value, MappingNode)
            if is_beat_by_waypoints:
                beat_fields = read_section(self.reader, keys.BEAT, route_value, f"the beat of {description}")
                route_value = beat_fields.get("via", SequenceNode(location))
            stops = self.read_stops(route_value, description, route_key)
            if is_beat_by_waypoints or route_key == "via":
                kind, nodes = self.connect_waypoints(stops, location, description, allow_loop=route_key == "via")
            else:
                nodes = self.validate_route(stops, kind, description)
        section = keys.HEX_PATROL if isinstance(self.node_map, HexNodeMap) else keys.PATROL
        patrol = read_patrol_options(
            self.reader, section, fields, Patrol(name, "", "", kind, tuple(nodes), 1, location)
        )
        capacity = patrol.cycle_length
        if nodes and patrol.guard_count > capacity:
            self.reader.add_error(fields["guards"].location, f"{description} has room for {capacity}; use fewer guards")
        return patrol

    def read_destination(self, name: str, location: SourceLocation, body: YamlNode) -> Patrol:
        description = f"destination '{name}'"
        fields = read_section_or_shorthand(self.reader, keys.DESTINATION, body, description)
        stops = self.read_stops(fields.get("nodes", SequenceNode(location)), description, "nodes")
        nodes = tuple(node for node, _ in stops if node)
        destination = Patrol(name, "", "", "destination", nodes, 0, location)
        return read_patrol_options(self.reader, keys.DESTINATION, fields, destination)

    def read_stops(self, value: YamlNode, description: str, key: str) -> list[tuple[str | None, SourceLocation]]:
        """Return the (node, location) of each item in `value`, with None for an invalid node."""
        items = self.reader.read_list(value, description, "[A, B, C]")
        if not items and (isinstance(value, SequenceNode) or is_empty(value)):
            self.reader.add_error(value.location, f"{description} has no nodes; list them like [A, B, C]")
        stops: list[tuple[str | None, SourceLocation]] = []
        seen_nodes = set()
        for item in items:
            node = self.node_map.read_node_name(self.reader, item, f"a node of {description}")
            if node is not None and node in seen_nodes:
                if key == "nodes":
                    hint = "list it once"
                elif key != "beat" and item is items[-1] and node == stops[0][0]:
                    hint = "a loop closes by itself, so leave the last one out"
                else:
                    hint = "one arrow cannot say two things, so use a beat (listed one way) or two patrols"
                self.reader.add_error(item.location, f"{description} visits '{node}' twice; {hint}")
                return [*stops, (None, item.location)]
            seen_nodes.add(node)
            stops.append((node, item.location))
        return stops

    def validate_route(
        self, stops: list[tuple[str | None, SourceLocation]], kind: PatrolKind, description: str
    ) -> list[str]:
        closing_stop = [(stops[0][0], stops[-1][1])] if kind == "loop" and len(stops) > 1 else []
        for index, ((a, _), (b, location)) in enumerate(pairwise(stops + closing_stop), 1):
            if a is None or b is None:
                continue
            has_forward_edge = self.guard_graph.has_edge(a, b)
            has_backward_edge = self.guard_graph.has_edge(b, a)
            if has_forward_edge != has_backward_edge and kind == "beat":
                self.reader.add_error(location, f"{description} is a beat, so it cannot use the one-way path {a}–{b}")
            elif has_backward_edge and not has_forward_edge:
                self.reader.add_error(
                    location, f"{description} walks '{a}' to '{b}' against a one-way path; reverse one"
                )
            elif not has_forward_edge and (edge := self.node_map.edges_by_endpoints.get(frozenset((str(a), str(b))))):
                self.reader.add_error(
                    location, f"{description} cannot pass the {edge.kind} between '{a}' and '{b}'; lead it another way"
                )
            elif not has_forward_edge and self.node_map.is_complete:
                closes_loop = index == len(stops)
                alternative = "make it a beat: {beat: [...]}" if closes_loop else "use waypoints: {via: [...]}"
                self.reader.add_error(
                    location, f"{description}: {self.node_map.describe_missing_edge(a, b)}, or {alternative}"
                )
        return [node for node, _ in stops if node]

    def connect_waypoints(
        self,
        stops: list[tuple[str | None, SourceLocation]],
        location: SourceLocation,
        description: str,
        allow_loop: bool,
    ) -> tuple[PatrolKind, list[str]]:
        waypoints = [node for node, _ in stops if node]
        if len(waypoints) < 2 or not self.node_map.is_complete:
            return "loop", waypoints
        if route := self.node_map.connect_waypoints(self.guard_graph, waypoints, allow_loop):
            return route
        self.reader.add_error(
            location,
            f"{description}: found no loop or beat through {format_list(waypoints)}; reorder them, or use two patrols",
        )
        return "loop", waypoints

    def validate_reachability(self, patrols: list[Patrol]) -> None:
        if not self.node_map.is_complete:
            return
        isolated_nodes = {node for node in self.full_graph if not self.full_graph.degree(node)}
        for node in isolated_nodes:
            self.reader.add_incomplete_error(
                "ways", self.node_map.nodes[node].location, self.node_map.ISOLATED_NODE_MESSAGE.format(node)
            )
        graph = self.full_graph
        if not all(edge.passability.guards for edge in self.node_map.edges):
            # The player may enter a part with no return path, such as through a one-way vent.
            graph = graph.to_undirected().to_directed()
        for patrol in patrols:
            if not set(patrol.nodes) - isolated_nodes:
                continue
            distances = compute_distances_to(graph, patrol.nodes)
            hint = self.node_map.UNREACHABLE_HINT
            disconnected_nodes = [
                node for node in self.guard_graph if node not in distances and node not in isolated_nodes
            ]
            if not disconnected_nodes:
                disconnected_nodes = self.find_stranded_nodes(patrol, patrols)
                hint = "guards pass no vent or window, so give them a way"
            if disconnected_nodes:
                self.reader.add_incomplete_error(
                    "ways",
                    patrol.location,
                    f"'{patrol.name}' cannot be reached from {format_list(disconnected_nodes)}; {hint}",
                )

    def find_stranded_nodes(self, patrol: Patrol, patrols: list[Patrol]) -> list[str]:
        """Return the nodes that a guard can reach, but from which it cannot reach `patrol`.

        If vents and windows split the guards' graph, only the patrol's own component is checked.
        """
        if all(edge.passability.guards for edge in self.node_map.edges):
            return []
        patrol_nodes = {node for other in patrols for node in other.nodes}
        if patrol.kind != "destination":
            patrol_nodes &= nx.node_connected_component(self.guard_graph.to_undirected(as_view=True), patrol.nodes[0])
        guard_distances = nx.multi_source_dijkstra_path_length(self.guard_graph, patrol_nodes)
        distances = compute_distances_to(self.guard_graph, patrol.nodes)
        return [node for node in self.guard_graph if node in guard_distances and node not in distances]

    def validate_connectivity(self) -> None:
        """Validate that a map with no patrols is connected. `validate_reachability` covers other maps."""
        largest_component: set[str] = max(nx.weakly_connected_components(self.full_graph), key=len, default=set())
        if disconnected_nodes := [
            node for node in self.guard_graph if node not in largest_component and self.full_graph.degree(node)
        ]:
            self.reader.add_incomplete_error(
                "ways",
                self.node_map.nodes[disconnected_nodes[0]].location,
                f"no way joins {format_list(disconnected_nodes)} to the rest of the map; join them, or remove them",
            )


def read_patrol_options(reader: SpecReader, section: Section, fields: dict[str, YamlNode], patrol: Patrol) -> Patrol:
    """Return `patrol` updated from the non-route keys in `fields`. `patrol.name` may imply the color."""
    attributes = read_attributes(reader, section, fields)
    color = attributes.setdefault("color", parse_color(patrol.name) or "")
    if patrol.name.lower() == "white" or (color and min(parse_rgb(color)) >= _NEAR_WHITE_THRESHOLD):
        reader.add_error(
            patrol.location, f"'{patrol.name}': white is reserved for the default arrow; pick another colour"
        )
    return replace(patrol, **attributes)


def assign_appearances(reader: SpecReader, patrols: list[Patrol]) -> list[Patrol]:
    """Reject duplicate colors and symbols, and assign unused ones to the `patrols` that have none."""
    for earlier_patrol, patrol in combinations(patrols, 2):
        if patrol.color and earlier_patrol.color == patrol.color:
            reader.add_error(
                patrol.location, f"'{patrol.name}' has the ink of '{earlier_patrol.name}'; set another `color`"
            )
        if patrol.symbol and earlier_patrol.symbol == patrol.symbol:
            reader.add_error(
                patrol.location, f"'{patrol.name}' has the symbol of '{earlier_patrol.name}'; pick another"
            )
    return _assign_symbols(_assign_colors(patrols))


def _assign_colors(patrols: list[Patrol]) -> list[Patrol]:
    used_colors = {patrol.color for patrol in patrols}
    unused_colors = (color for color in PATROL_COLORS.values() if color not in used_colors)
    return [replace(patrol, color=patrol.color or next(unused_colors)) for patrol in patrols]


def _assign_symbols(patrols: list[Patrol]) -> list[Patrol]:
    """Assign symbols. A palette color gets its default one first, to look the same in every game."""
    explicit_symbols = {patrol.symbol for patrol in patrols}
    default_symbol_by_color = {
        color: symbol for color, symbol in zip(PATROL_COLORS.values(), PATROL_SYMBOLS) if symbol not in explicit_symbols
    }
    updated_patrols = [
        replace(patrol, symbol=patrol.symbol or default_symbol_by_color.get(patrol.color, "")) for patrol in patrols
    ]
    used_symbols = {patrol.symbol for patrol in updated_patrols}
    unused_symbols = (symbol for symbol in PATROL_SYMBOLS if symbol not in used_symbols)
    return [replace(patrol, symbol=patrol.symbol or next(unused_symbols)) for patrol in updated_patrols]
