"""Infers patrols from the colors of a diagram's edges, and checks that every node can reach them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_list, make_spec_error
from boardgen.importers.diagram import ImportLog
from boardgen.importers.label_text import quote_label, to_printable
from boardgen.importers.normalize.color_matching import (
    find_nearest_color_name,
    find_unused_color_name,
    normalize_color,
    to_hex_color,
)
from boardgen.importers.normalize.imported_edge import ImportedEdge, format_edge_name
from boardgen.importers.normalize.node_map import NormalizedMap
from boardgen.lazy_imports import nx
from boardgen.model.colors import PATROL_COLORS


@dataclass(frozen=True)
class ImportedPatrol:
    source_color: str
    nodes: list[str]
    is_loop: bool
    name: str = ""

    @property
    def steps(self) -> list[tuple[str, str]]:
        if self.is_loop:
            return list(pairwise([*self.nodes, self.nodes[0]]))
        return list(pairwise(self.nodes))

    def __str__(self) -> str:
        kind = "loop" if self.is_loop else "line"
        return f"the {quote_label(self.source_color)} {kind} from {quote_label(self.nodes[0])}"


def _is_unbranched(component: nx.Graph) -> bool:
    return all(degree <= 2 for _, degree in component.degree)


def _find_palette_name(color: str) -> str | None:
    hex_color = to_hex_color(color)
    if color in PATROL_COLORS:
        return color
    return find_nearest_color_name(hex_color) if hex_color else None


def _group_edges_by_color(node_map: NormalizedMap, log: ImportLog) -> dict[str, nx.Graph]:
    """Return the graph of each color that may be a patrol, keyed by the color's first spelling."""
    graph_by_color: dict[str, nx.Graph] = defaultdict(nx.Graph)
    key_by_color = {
        color: normalize_color(color)
        for color in dict.fromkeys(edge_color for edge in node_map.edges.values() for edge_color in edge.colors)
    }
    spelling_by_key = {key: color for color, key in reversed(key_by_color.items())}
    for edge in node_map.edges.values():
        for color, arrow in edge.colors.items():
            key = key_by_color[color]
            spelling = spelling_by_key[key] if key else ""
            graph_by_color[spelling].add_edge(edge.start, edge.end, arrow=arrow)
    edge_counts = Counter({color: graph.number_of_edges() for color, graph in graph_by_color.items()})
    dominant_color, dominant_count = edge_counts.most_common(1)[0]
    is_gray = _find_palette_name(dominant_color.lower()) == "grey"
    threshold = 0.75 if "" in graph_by_color else 0.5  # if some edges are uncolored, a color is more likely a patrol
    is_base_color = len(graph_by_color) == 1 or (
        dominant_count > threshold * len(node_map.edges) and not _is_unbranched(graph_by_color[dominant_color])
    )
    if dominant_color and is_base_color and not is_gray:
        log.warn(
            f"{quote_label(dominant_color)} is the colour of most edges, so it is no patrol; draw a patrol in another"
        )
    return {
        color: graph
        for color, graph in graph_by_color.items()
        if color and not (color == dominant_color and (is_base_color or is_gray))
    }


def _remove_impassable_edges(
    graph_by_color: dict[str, nx.Graph], node_map: NormalizedMap, log: ImportLog
) -> dict[str, nx.Graph]:
    """Remove vents and windows from `graph_by_color`, and drop each color that has no edges left."""
    for color, graph in graph_by_color.items():
        edges = [node_map.edges[frozenset(node_pair)] for node_pair in graph.edges]
        impassable_edges = [edge for edge in edges if not edge.passability.guards]
        graph.remove_edges_from((edge.start, edge.end) for edge in impassable_edges)
        log.warn_about(
            f"guards pass no vent or window, so no {quote_label(color)} patrol walks",
            list(map(str, impassable_edges)),
            "lead it another way, or draw these in black",
        )
    return {color: graph for color, graph in graph_by_color.items() if graph.number_of_edges()}


def _extract_patrol(color: str, component: nx.Graph) -> ImportedPatrol:
    """Return the longest basis cycle, or else the longest path, directed along most of its arrows."""
    if cycles := nx.cycle_basis(component):
        nodes = max(cycles, key=len)
        cycle_nodes = set(nodes)
        start_index = nodes.index(next(node for node in component if node in cycle_nodes))
        nodes = nodes[start_index:] + nodes[:start_index]
    else:
        end = list(nx.bfs_tree(component, next(iter(component))))[-1]
        nodes = nx.shortest_path(component, list(nx.bfs_tree(component, end))[-1], end)
    forward_patrol = ImportedPatrol(color, nodes, bool(cycles))
    backward_patrol = replace(forward_patrol, nodes=nodes[:1] + nodes[:0:-1] if cycles else nodes[::-1])
    index_by_node = {node: index for index, node in enumerate(component)}

    def get_sort_key(patrol: ImportedPatrol) -> tuple[int, list[int]]:
        opposing_arrow_count = sum(component.edges[step]["arrow"] == step[::-1] for step in patrol.steps)
        return opposing_arrow_count, [index_by_node[node] for node in patrol.nodes]

    return min(forward_patrol, backward_patrol, key=get_sort_key)


def _extract_patrols(color: str, graph: nx.Graph, log: ImportLog) -> list[ImportedPatrol]:
    # The components are built edge by edge, since a networkx subgraph's order is nondeterministic.
    component_index_by_node = {
        node: index for index, nodes in enumerate(nx.connected_components(graph)) for node in nodes
    }
    components: dict[int, nx.Graph] = defaultdict(nx.Graph)
    for start, end, arrow in graph.edges(data="arrow"):
        components[component_index_by_node[start]].add_edge(start, end, arrow=arrow)
    patrols = sorted(
        (_extract_patrol(color, component) for component in components.values()), key=lambda patrol: -len(patrol.steps)
    )
    if len(patrols) > 1:
        log.warn(f"the {quote_label(color)} edges are in {len(patrols)} pieces, so each is a patrol; join them for one")
    patrolled_edges = {frozenset(step) for patrol in patrols for step in patrol.steps}
    branches = [format_edge_name(*edge) for edge in graph.edges if frozenset(edge) not in patrolled_edges]
    log.warn_about(f"the {quote_label(color)} edges branch, and a patrol cannot, so these are plain paths", branches)
    return patrols


def _assign_patrol_names(patrols: list[ImportedPatrol], log: ImportLog) -> list[ImportedPatrol]:
    palette_names = [_find_palette_name(patrol.source_color.lower()) for patrol in patrols]
    named_patrols = list[ImportedPatrol]()
    used_names = {palette_name for palette_name in palette_names if palette_name}
    for patrol, palette_name in zip(patrols, palette_names):
        source_name = to_printable(patrol.source_color, limits.NAME_CHARS)
        name = palette_name or source_name
        # An unknown name gets an unused color at build time, but a sanitized name may now be a color name.
        if not (palette_name or source_name == patrol.source_color) or name in (other.name for other in named_patrols):
            name = find_unused_color_name(palette_name or "red", used_names)
            log.warn(f"{patrol} is the {name} patrol, since each needs a name and an ink of its own")
        elif not palette_name:
            log.warn(f"{quote_label(source_name)} is no colour that boardgen knows, so that patrol gets a free ink")
        used_names.add(name)
        named_patrols.append(replace(patrol, name=name))
    return named_patrols


def _make_edges_two_way(patrol: ImportedPatrol, node_map: NormalizedMap, log: ImportLog) -> None:
    blocking_edges = []
    for start, end in patrol.steps:
        edge = node_map.edges[frozenset((start, end))]
        is_walked_backward = edge.start != start or not patrol.is_loop
        if edge.one_way and is_walked_backward:
            blocking_edges.append(edge)
    for edge in blocking_edges:
        edge.one_way = False
    reason = "against their arrows" if patrol.is_loop else "there and back"
    log.warn_about(f"made paths two-way, since {patrol} is walked {reason}", list(map(str, blocking_edges)))


def _build_move_graph(edges: Iterable[ImportedEdge]) -> nx.DiGraph:
    graph = nx.DiGraph()
    for edge in edges:
        graph.add_edge(edge.start, edge.end)
        if not edge.one_way:
            graph.add_edge(edge.end, edge.start)
    return graph


def _find_sink_component(node_map: NormalizedMap, log: ImportLog) -> set[str]:
    """Return the nodes that every node can reach. Raise SpecError if there are none."""
    names = [node.name for node in node_map.nodes]
    graph = _build_move_graph(node_map.edges.values())
    sinks: list[set[str]] = list(nx.attracting_components(graph))
    if len(sinks) > 1:
        sink_names = format_list(sorted(quote_label(min(sink)) for sink in sinks))
        raise make_spec_error(
            log.location,
            f"one-way paths lead to {sink_names} with no way from one to another, so no patrol could be "
            "reached from every node; add ways back, or import the paths as two-way",
        )
    transient_names = [quote_label(name) for name in names if name not in sinks[0]]
    log.warn_about("one-way paths leave no way back to", transient_names, "no patrol can be there")
    return sinks[0]


def _filter_reachable_patrols(
    patrols: list[ImportedPatrol], node_map: NormalizedMap, log: ImportLog
) -> list[ImportedPatrol]:
    """Keep the patrols that guards can reach from their whole area (weak component of the guard graph)."""
    graph = _build_move_graph(edge for edge in node_map.edges.values() if edge.passability.guards)
    area_by_node = {node: area for area, nodes in enumerate(nx.weakly_connected_components(graph)) for node in nodes}
    sink_by_node = {node: sink for sink, nodes in enumerate(nx.attracting_components(graph)) for node in nodes}
    sink_by_area: dict[int, int] = {}  # the sink component of each area's first patrol
    reachable_patrols = []
    unreachable_names = []
    for patrol in patrols:
        node = patrol.nodes[0]
        if (
            node in sink_by_node
            and sink_by_area.setdefault(area_by_node[node], sink_by_node[node]) == sink_by_node[node]
        ):
            reachable_patrols.append(patrol)
        else:
            unreachable_names.append(str(patrol))
    log.warn_about(
        "left out patrols that a guard could not get back to",
        unreachable_names,
        "add a way back that is no vent or window",
    )
    return reachable_patrols


def find_patrols(node_map: NormalizedMap, log: ImportLog) -> list[ImportedPatrol]:
    """Return the patrols of `node_map`, and make two-way each edge that would block a patrol."""
    graph_by_color = _remove_impassable_edges(_group_edges_by_color(node_map, log), node_map, log)
    patrol_lists = [_extract_patrols(color, graph, log) for color, graph in graph_by_color.items()]
    # Each color gets one patrol before any color gets a second.
    patrols = sorted((color_patrols[0] for color_patrols in patrol_lists), key=lambda patrol: -len(patrol.steps))
    patrols += [patrol for color_patrols in patrol_lists for patrol in color_patrols[1:]]
    log.warn_about(
        f"left out patrols over the limit of {limits.COLORS} colours", list(map(str, patrols[limits.COLORS :]))
    )
    patrols = patrols[: limits.COLORS]
    for patrol in patrols:
        _make_edges_two_way(patrol, node_map, log)
    sink_nodes = _find_sink_component(node_map, log)
    unreachable_names = [str(patrol) for patrol in patrols if patrol.nodes[0] not in sink_nodes]
    log.warn_about("left out patrols that some nodes cannot reach", unreachable_names, "add a way back to them")
    patrols = [patrol for patrol in patrols if patrol.nodes[0] in sink_nodes]
    return _assign_patrol_names(_filter_reachable_patrols(patrols, node_map, log), log)
