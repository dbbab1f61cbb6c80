"""Converts a GML graph, as yEd, Gephi, Cytoscape, igraph or networkx write it, to a `Diagram`."""

import html
import re

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import (
    MAX_ELEMENTS,
    Connector,
    Diagram,
    DiagramShape,
    ImportLog,
    ShapeGroup,
    make_connector,
    make_duplicate_id_error,
    make_limit_error,
    make_nesting_error,
    parse_point,
)
from boardgen.importers.label_text import quote_label, yed_label_to_text
from boardgen.importers.normalize.edge_lengths import select_length_keys

_WHITESPACE = r"(?:\s+|\#[^\n]*)*+"
_VALUE = r'"[^"]*"|[^\s\[\]"]+'
_KEY = r'[^\W\d][^\s\[\]"#]*+'  # Gephi makes a key of any column title
_ENTRY = re.compile(rf"{_WHITESPACE}(?:(?P<key>{_KEY}){_WHITESPACE}(?P<value>\[|{_VALUE})|(?P<close>\])|(?P<end>\Z)|)")
GML_HEADER = re.compile(
    rf"(?:{_WHITESPACE}(?!graph\b)\w++\s++(?:{_VALUE})){{0,5}}{_WHITESPACE}graph{_WHITESPACE}\[", re.IGNORECASE
)

_ENTITY = re.compile(r"&#?\w{1,32};")
_GEPHI_HEADER = re.compile(r'\s*graph\s*\[\s*Creator\s+"?Gephi')
# A line that has a second entry or closes a list was edited after the export, and follows the usual syntax.
_GEPHI_ENTRY = re.compile(
    r"""^(?P<key>[^\S\n]*+(?:id|source|target|(?P<label>label)))[^\S\n]++
    (?!.*\s(?:label\s+"|(?:source|target)\s+\S)|.*"\s+\w+\s+["\d\[]|[^\[\n]*\][^\S\n]*$)
    (?(label)"(?P<label_text>.*)"|(?P<id>[^"\s](?:.*\S)?))[^\S\n]*$""",
    re.MULTILINE | re.VERBOSE,
)


def _quote_gephi_values(text: str) -> str:
    """Convert Gephi's output to valid GML, by quoting ids and escaping the quotes in labels."""

    def quote_value(entry: re.Match[str]) -> str:
        value = (entry["id"] or entry["label_text"]).replace('"', "&quot;")
        return f'{entry["key"]} "{value}"'

    return _GEPHI_ENTRY.sub(quote_value, text) if _GEPHI_HEADER.match(text) else text


def _parse_gml(text: str, file: str) -> XmlElement:
    """Parse `text` into a tree with an element per lowercased key. A list has children, a scalar text."""
    stack = [XmlElement("", {}, (file, 1, 1), [])]
    position = 0
    line = 1
    for _ in range(2 * MAX_ELEMENTS):
        entry = _ENTRY.match(text, position)
        assert entry  # the pattern's last alternative is empty
        start = entry.start("key") if entry["key"] else entry.end()
        location = SourceLocation(file, line + text.count("\n", position, start))
        line += entry[0].count("\n")
        position = entry.end()
        if entry["key"]:
            value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), entry["value"].strip('"'))
            element = XmlElement(entry["key"].lower(), {}, (file, location.line, 1), [], value)
            stack[-1].children.append(element)
            if entry["value"] == "[":
                element.text = ""
                stack.append(element)
        elif entry["close"] and len(stack) > 1:
            stack.pop()
        elif entry["end"] is None:
            if entry["close"]:
                position -= 1  # include the stray bracket in the message
            actual_text = quote_label(text[position : position + 40].partition("\n")[0])
            raise make_spec_error(
                location, f"expected a key and its value, not {actual_text}; put text in double quotes"
            )
        elif len(stack) > 1:
            raise make_spec_error(stack[-1].location, f"this `{stack[-1].tag} [` is never closed; add its ]")
        else:
            return stack[0]
        if len(stack) > limits.NESTING:
            raise make_nesting_error(location)
    raise make_limit_error(SourceLocation(file, line), 2 * MAX_ELEMENTS, "GML keys")


def _read_attributes(element: XmlElement) -> dict[str, str]:
    attributes = {child.tag: child.text for child in element.children}
    label = attributes.get("label") or element.find_first("labelgraphics").find_first("text").text
    return attributes | {"label": yed_label_to_text(label)}


def _read_position(node: XmlElement) -> complex | None:
    graphics = node.find_first("graphics")
    for parent in (graphics, graphics.find_first("center"), node):
        position = parse_point(parent.find_first("x").text, parent.find_first("y").text)
        if position is not None:
            return position
    # networkx writes a coordinate pair by repeating the key.
    coordinates = [part.text for part in node.find_all("pos")]
    return parse_point(*coordinates[-2:]) if len(coordinates) > 1 else None


def _make_shape(node: XmlElement, is_y_up: bool) -> DiagramShape:
    attributes = _read_attributes(node)
    position = _read_position(node)
    label = attributes["label"] or attributes.get("name", "")
    name = "" if label and attributes["id"].lstrip("-").isdecimal() else attributes["id"]
    if position is not None and is_y_up:
        position = position.conjugate()
    return DiagramShape(
        node.location, label, name, position, attributes.get("role", ""), attributes.get("isgroup") == "1", attributes
    )


def _collect_groups(shapes: dict[str, DiagramShape]) -> list[ShapeGroup]:
    """Return a group for each node with `isGroup 1`. Its members have that node's id as their `gid`."""
    groups_by_key = {key: ShapeGroup(shape.label, key=key) for key, shape in shapes.items() if shape.is_group}
    for key, shape in shapes.items():
        if group := groups_by_key.get(shape.data.get("gid", "")):
            group.members.append(key)
    return list(groups_by_key.values())


def _get_arrowheads(graphics: dict[str, str], is_directed: bool) -> tuple[bool, bool]:
    if arrow := graphics.get("arrow", "").lower():
        return arrow in ("first", "both"), arrow in ("last", "both")
    if graphics.keys() & {"sourcearrow", "targetarrow"}:
        has_source_arrow = graphics.get("sourcearrow", "none").lower() != "none"
        has_target_arrow = graphics.get("targetarrow", "none").lower() != "none"
        return has_source_arrow, has_target_arrow
    return False, is_directed


def _make_connector(edge: XmlElement, length_keys: list[str], is_directed: bool) -> Connector:
    attributes = _read_attributes(edge)
    graphics = _read_attributes(edge.find_first("graphics"))
    color = graphics.get("fill") or attributes.get("fill") or attributes.get("color") or attributes.get("colour", "")
    if "directed" in attributes:
        is_directed = attributes["directed"] == "1"
    arrowheads = _get_arrowheads(graphics, is_directed)
    texts = [attributes.get(key, "") for key in length_keys]
    endpoints = attributes.get("source"), attributes.get("target")
    return make_connector(edge.location, endpoints, arrowheads, texts, color, data=attributes)


def read_gml(text: str, page: str | None, log: ImportLog) -> Diagram:
    root = _parse_gml(_quote_gephi_values(text), log.location.file)
    graphs = root.find_all("graph") or [root.find_first("graph")]
    graph = graphs[log.select_page([_read_attributes(graph)["label"] for graph in graphs], page)]
    creator = (root.find_first("creator").text or graph.find_first("creator").text).lower()
    diagram = Diagram()
    for node in graph.find_all("node"):
        key = node.find_first("id").text
        if not key:
            raise make_spec_error(node.location, "this node has no id; add one, like `id 7`")
        if key in diagram.shapes:
            raise make_duplicate_id_error(node.location, key)
        diagram.shapes[key] = _make_shape(node, is_y_up="gephi" in creator)
    diagram.groups = _collect_groups(diagram.shapes)
    edges = graph.find_all("edge")
    # yEd marks every graph as directed, and specifies the arrowheads of each edge.
    is_directed = graph.find_first("directed").text == "1" and "yfiles" not in creator
    length_keys = select_length_keys(list(map(_read_attributes, edges)))
    diagram.connectors = [_make_connector(edge, length_keys, is_directed) for edge in edges]
    return diagram
