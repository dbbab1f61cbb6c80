"""Normalizes a `Diagram` to a valid map: connected, with at most one edge between two nodes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.importers.diagram import Connector, Diagram, DiagramShape, ImportLog, describe_shape, make_limit_error
from boardgen.importers.keywords import Passage, parse_one_way, remove_outdoor
from boardgen.importers.label_text import quote_label
from boardgen.importers.normalize.edge_lengths import compute_edge_lengths
from boardgen.importers.normalize.imported_edge import ImportedEdge, format_edge_name
from boardgen.importers.normalize.label_annotations import extract_all_annotations, strip_annotations
from boardgen.importers.normalize.nodes import ImportedNode, make_nodes
from boardgen.importers.normalize.passages import (
    choose_passage,
    describe_passage,
    extract_passages,
    normalize_windows,
    resolve_locks,
)
from boardgen.importers.normalize.rooms import find_rooms
from boardgen.lazy_imports import nx
from boardgen.model.map import Edge, Node
from boardgen.model.mission import RuleSettings
from boardgen.model.rooms import Room
from boardgen.spec.sections.map.node_map import fill_missing_lengths


@dataclass(frozen=True)
class NormalizedMap:
    nodes: list[ImportedNode]
    edges: dict[frozenset[str], ImportedEdge]
    vision: int | None  # None for the default
    rooms: list[Room]


def _describe_unattached(connector: Connector, diagram: Diagram) -> str:
    parts = [quote_label(connector.texts[0]) if connector.texts else "one"]
    parts += [
        f"at {describe_shape(diagram.shapes[end])}" for end in (connector.start, connector.end) if end in diagram.shapes
    ]
    return f"{' '.join(parts)} (line {connector.location.line})"


def _filter_attached_connectors(diagram: Diagram, log: ImportLog) -> list[tuple[str, str, Connector]]:
    attached_connectors = []
    unattached_descriptions = []
    self_loops = []
    for connector in diagram.connectors:
        if connector.start not in diagram.shapes or connector.end not in diagram.shapes:
            unattached_descriptions.append(_describe_unattached(connector, diagram))
        elif connector.start == connector.end:
            self_loops.append(describe_shape(diagram.shapes[connector.start]))
        else:
            attached_connectors.append((connector.start, connector.end, connector))
    if not attached_connectors:
        fix = "attach both ends of each edge to a shape"
        if log.page_hint:
            raise make_spec_error(log.location, f"no edge on page 1 joins two nodes; {fix}, or {log.page_hint}")
        raise make_spec_error(log.location, f"no edge joins two nodes; {fix}")
    log.warn_about("left out loose edges", unattached_descriptions, "attach both ends to keep one")
    log.warn_about("left out edges from a node to itself, at", self_loops)
    return attached_connectors


def _find_largest_component(diagram: Diagram, connectors: list[tuple[str, str, Connector]], log: ImportLog) -> set[str]:
    graph = nx.Graph(connector[:2] for connector in connectors)
    if len(graph) > limits.NODES:
        raise make_limit_error(log.location, limits.NODES, "nodes")
    if graph.number_of_edges() > limits.PATHS:
        raise make_limit_error(log.location, limits.PATHS, "paths")
    main_component: set[str] = max(nx.connected_components(graph), key=len)
    isolated_shapes = [shape for key, shape in diagram.shapes.items() if key not in graph]
    log.warn_about(
        "left out captions and shapes that no edge joins",
        [describe_shape(shape) for shape in isolated_shapes if not shape.is_group],
    )
    log.warn_about(
        "made nodes of groups that an edge joins",
        [describe_shape(shape) for key, shape in diagram.shapes.items() if key in main_component and shape.is_group],
        "to lead into a group, join the edge to a node in it",
    )
    disconnected_names = [
        describe_shape(shape) for key, shape in diagram.shapes.items() if key in graph and key not in main_component
    ]
    log.warn_about("left out islands off the main map", disconnected_names, "join them to it to keep them")
    return main_component


def _strip_outdoor_keyword(shape: DiagramShape) -> DiagramShape:
    """Remove `(outdoor)` from a group's label, since it describes the room and not the node."""
    if not shape.is_group:
        return shape
    return replace(shape, label=remove_outdoor(shape.label))


def _merge_parallel_edges(
    connectors: list[tuple[str, str, Connector]], arrows_are_one_way: bool, log: ImportLog
) -> dict[frozenset[str], ImportedEdge]:
    lengths = compute_edge_lengths(
        [(format_edge_name(start, end), connector.texts) for start, end, connector in connectors], log
    )
    edge_by_ends: dict[frozenset[str], ImportedEdge] = {}
    seen_directions = set()
    duplicates = []
    conflicts = []
    for (start, end, connector), length in zip(connectors, lengths):
        is_one_way = parse_one_way(connector.data)
        if is_one_way is None:
            is_one_way = connector.one_way or (connector.has_arrow and arrows_are_one_way)
        candidate = ImportedEdge(start, end, length, is_one_way, connector.passage)
        edge = edge_by_ends.setdefault(frozenset((start, end)), candidate)
        if edge is not candidate:
            is_reverse = is_one_way and edge.one_way and (start, end) not in seen_directions
            edge.one_way = edge.one_way and is_one_way and edge.start == start
            distinct_lengths = sorted({value for value in (edge.length, length) if value})
            edge.length = distinct_lengths[0] if distinct_lengths else None  # keep the shorter length
            chosen_passage = choose_passage(edge.passage, connector.passage)
            for discarded_passage in {edge.passage, connector.passage} - {chosen_passage, Passage()}:
                conflicts.append(
                    f"{describe_passage(discarded_passage)} on {candidate} ({describe_passage(chosen_passage)} stays)"
                )
            edge.passage = chosen_passage
            if len(distinct_lengths) > 1:
                duplicates.append(f"{candidate} (length {distinct_lengths[0]} stays, not {distinct_lengths[1]})")
            elif not is_reverse:
                duplicates.append(str(candidate))
        seen_directions.add((start, end))
        for color in connector.colors or ("",):
            edge.colors.setdefault(color, (start, end) if connector.has_arrow else None)
    log.warn_about("left out repeated edges", duplicates, "two nodes have one path")
    log.warn_about("left out the kinds of repeated edges", conflicts, "to keep both, put a node on one")
    return edge_by_ends


def _clear_degenerate_positions(nodes: list[ImportedNode]) -> list[ImportedNode]:
    """Clear the positions if they are all equal, as in a file that was never laid out."""
    points = [node.position for node in nodes if node.position is not None]
    if len(points) > 1 and len(set(points)) == 1:
        return [replace(node, position=None) for node in nodes]
    return nodes


def _suggest_vision(nodes: list[ImportedNode], edges: Iterable[ImportedEdge], log: ImportLog) -> int | None:
    """Return the lower quartile of the edge lengths if it exceeds the default vision, or else None.

    Edges that block sight are excluded, since vision has no effect on them.
    """
    game_nodes = {node.name: Node(node.name, log.location, position=node.position) for node in nodes}
    game_edges = [Edge(edge.start, edge.end, edge.length or 0, kind=edge.passage.kind) for edge in edges]
    lengths = sorted(
        game_edge.length for game_edge in fill_missing_lengths(game_nodes, game_edges) if game_edge.passability.sight
    )
    if not lengths:
        return None
    lower_quartile = lengths[(len(lengths) - 1) // 4]
    return lower_quartile if lower_quartile > RuleSettings().vision else None


def normalize_diagram(diagram: Diagram, arrows_are_one_way: bool, log: ImportLog) -> NormalizedMap:
    connectors = _filter_attached_connectors(diagram, log)
    main_component = _find_largest_component(diagram, connectors, log)
    connectors = [(start, end, connector) for start, end, connector in connectors if start in main_component]
    parsed_connectors = extract_passages((connector for _, _, connector in connectors), log)
    locks = [connector.passage.lock for connector in parsed_connectors if connector.passage.lock]
    shapes = {key: _strip_outdoor_keyword(shape) for key, shape in diagram.shapes.items() if key in main_component}
    shapes = extract_all_annotations(shapes, log)
    nodes_by_key = make_nodes(shapes, locks, log)
    groups = [
        replace(group, label=strip_annotations(group.label)) if group.key in shapes else group
        for group in diagram.groups
    ]
    rooms = find_rooms(groups, shapes, {key: node.name for key, node in nodes_by_key.items()}, log)
    named_connectors = [
        (nodes_by_key[start].name, nodes_by_key[end].name, connector)
        for (start, end, _), connector in zip(connectors, parsed_connectors)
    ]
    positioned_nodes = _clear_degenerate_positions(list(nodes_by_key.values()))
    edges = _merge_parallel_edges(named_connectors, arrows_are_one_way, log)
    normalize_windows(edges.values(), log)
    resolve_locks(edges.values(), [node.features.item for node in positioned_nodes if node.features.item], log)
    return NormalizedMap(positioned_nodes, edges, _suggest_vision(positioned_nodes, edges.values(), log), rooms)
