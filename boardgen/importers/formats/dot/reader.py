"""Converts a parsed Graphviz (DOT) graph to a `Diagram`."""

import colorsys
import html
import re
from collections.abc import Iterator

from boardgen.diagnostics import limits
from boardgen.importers.diagram import (
    Connector,
    Diagram,
    DiagramShape,
    ImportLog,
    ShapeGroup,
    make_connector,
    parse_point,
)
from boardgen.importers.formats.dot.lexer import HtmlString
from boardgen.importers.formats.dot.parser import Attributes, DotEdge, DotGraph, Scope, parse_dot
from boardgen.importers.keywords import has_length, parse_boolean
from boardgen.importers.label_text import MAX_LABEL_LENGTH, html_to_text, normalize_whitespace, quote_label

_LENGTH_KEYS = ("length", "label", "xlabel", "headlabel", "taillabel", "len")
_FRACTION = r"(1(?:\.0*)?|0?\.[0-9]+|0\.?)"
_HSV = re.compile(r"[, ]+".join([_FRACTION] * 3))


def _label_to_text(label: str, node_name: str = "", is_record: bool = False) -> str:
    if isinstance(label, HtmlString):
        return html_to_text(label).replace("\\N", node_name)
    if is_record:
        label = re.sub(r"(?<!\\)(?:<[^<>]*>|[{}|])", "\n", label)
    escapes = {"N": node_name} | dict.fromkeys("nlr", "\n") | dict.fromkeys("GETH", "")
    label = re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), label[:MAX_LABEL_LENGTH])
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), label)


def _make_shape(node_name: str, graph: DotGraph) -> DiagramShape:
    location, attributes = graph.nodes[node_name]
    display_name = _label_to_text(node_name).strip()
    x, y, *_ = [*attributes.get("pos", "").rstrip("! ").split(","), ""]
    position = parse_point(x, y)
    if position is not None:
        position = position.conjugate()  # Graphviz's y runs upward
    is_record = attributes.get("shape", "").endswith("record")
    label = _label_to_text(attributes.get("label", ""), display_name, is_record)
    if not label.strip():
        label = _label_to_text(attributes.get("xlabel", ""), display_name)
    return DiagramShape(location, label, display_name, position, attributes.get("role", ""), data=attributes)


def _parse_colors(attributes: Attributes) -> list[str]:
    """Return the colors of an edge. `red:blue` is two parallel lines, as for two patrols."""
    colors = []
    for part in attributes.get("color", "").split(":")[: limits.COLORS]:
        color = part.partition(";")[0].strip()
        if hsv := _HSV.fullmatch(color):
            channels = colorsys.hsv_to_rgb(*map(float, hsv.groups()))
            color = "#" + "".join(f"{round(255 * value):02X}" for value in channels)
        elif color.isdecimal():
            color = f"{attributes.get('colorscheme', 'colour')} {color}"
        colors.append(color.lower().removeprefix("/x11/").removeprefix("/svg/"))
    return colors


def _make_connector(edge: DotEdge, is_directed: bool, length_keys: tuple[str, ...]) -> Connector:
    attributes = edge.attributes
    direction = attributes.get("dir", "forward" if is_directed else "none")
    arrowheads = (
        direction in ("back", "both") and attributes.get("arrowtail") != "none",
        direction in ("forward", "both") and attributes.get("arrowhead") != "none",
    )
    texts = [_label_to_text(attributes[key]) for key in length_keys if key in attributes]
    colors = _parse_colors(attributes)
    return make_connector(edge.location, (edge.tail, edge.head), arrowheads, texts, *colors, data=attributes)


def _filter_visible(graph: DotGraph, log: ImportLog) -> tuple[list[str], list[DotEdge]]:
    """Return the visible node names and edges. Invisible ones only control Graphviz's layout."""
    invisible_nodes = {name: None for name, (_, attributes) in graph.nodes.items() if _is_invisible(attributes)}
    log.warn_about("left out invisible nodes, with their edges", list(map(quote_label, invisible_nodes)))
    edges = [edge for edge in graph.edges if edge.tail not in invisible_nodes and edge.head not in invisible_nodes]
    invisible_edge_names = [
        f"{quote_label(edge.tail)}–{quote_label(edge.head)}" for edge in edges if _is_invisible_edge(edge)
    ]
    log.warn_about("left out invisible edges", invisible_edge_names)
    names = [name for name in graph.nodes if name not in invisible_nodes]
    return names, [edge for edge in edges if not _is_invisible_edge(edge)]


def _is_invisible(attributes: Attributes) -> bool:
    return "invis" in attributes.get("style", "")


def _is_invisible_edge(edge: DotEdge) -> bool:
    is_transparent = edge.attributes.get("color", "").lower() in ("transparent", "invis", "none")
    return is_transparent or _is_invisible(edge.attributes)


def _has_length(attributes: Attributes) -> bool:
    return any(has_length(_label_to_text(attributes[key])) for key in _LENGTH_KEYS if key in attributes)


def _iter_subgraphs(scope: Scope) -> Iterator[Scope]:
    """Yield the subgraphs of `scope` recursively, in post-order."""
    for subgraph in scope.subgraphs:
        yield from _iter_subgraphs(subgraph)
        yield subgraph


def _get_label(scope: Scope) -> str:
    return normalize_whitespace(_label_to_text(scope.attributes.get("label", "")))


def _is_room(subgraph: Scope) -> bool:
    """Return whether `subgraph` is a visible cluster, or is labeled and not a `rank` constraint."""
    attributes = subgraph.attributes
    if _is_invisible(attributes):
        return False
    if subgraph.name.lower().startswith("cluster") or parse_boolean(attributes.get("cluster", "")):
        return True
    return bool(_get_label(subgraph)) and "rank" not in attributes


def _collect_groups(graph: DotGraph) -> list[ShapeGroup]:
    """Return a group for each room. As in Graphviz, a node in two clusters belongs to the first."""
    groups = []
    grouped_names: set[str] = set()
    for subgraph in filter(_is_room, _iter_subgraphs(graph.root_scope)):
        members = [name for name in subgraph.members if name not in grouped_names]
        grouped_names.update(members)
        groups.append(ShapeGroup(_get_label(subgraph), members))
    return groups


def read_dot(text: str, page: str | None, log: ImportLog) -> Diagram:
    graphs = parse_dot(text, log.location.file)
    graph = graphs[log.select_page([graph.name for graph in graphs], page)]
    captions = [_get_label(graph.root_scope)]
    captions += [_get_label(subgraph) for subgraph in _iter_subgraphs(graph.root_scope) if not _is_room(subgraph)]
    log.warn_about("left out captions", [quote_label(caption) for caption in captions if caption])
    node_names, edges = _filter_visible(graph, log)
    length_keys: tuple[str, ...] = _LENGTH_KEYS
    has_lengths = any(_has_length(edge.attributes) for edge in edges)
    if not has_lengths and any("weight" in edge.attributes for edge in edges):
        log.warn("took each `weight` for a length; delete the lengths if the weights only steer Graphviz")
        length_keys = (*length_keys, "weight")
    shapes = {name: _make_shape(name, graph) for name in node_names}
    return Diagram(
        shapes, [_make_connector(edge, graph.is_directed, length_keys) for edge in edges], _collect_groups(graph)
    )
