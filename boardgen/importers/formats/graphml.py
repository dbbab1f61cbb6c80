"""Converts a GraphML graph, from yEd, yEd Live, networkx, Gephi or igraph, to a `Diagram`."""

import re
from collections.abc import Iterator

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import (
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
from boardgen.importers.label_text import yed_label_to_text
from boardgen.importers.normalize.edge_lengths import select_length_keys

_GENERATED_ID = re.compile(r"(n\d+(::)?)+|\d+")


class _GraphmlReader:
    def __init__(self, root: XmlElement) -> None:
        self.keys = {key.get("id"): key for key in root.find_all("key")}
        self.defaults_by_tag = {
            kind: {
                key.get("attr.name", name).casefold(): key.find_first("default").text
                for name, key in self.keys.items()
                if key.get("for", "all") in (kind, "all") and key.find_all("default")
            }
            for kind in ("node", "edge")
        }
        # yEd Live writes a style once, and refers to it by number.
        self.shared_styles = {
            element.get("x:Key"): element
            for data in root.find_all("data")
            for element in data.find_first("SharedData").children
        }
        self.diagram = Diagram()
        self.length_keys = select_length_keys(
            [self.read_attributes(element) for element in root.iter_subtree() if element.tag == "edge"]
        )
        self.is_y_up = "edgelabel" in self.keys  # true for Gephi, the only program that writes this key

    def read_attributes(self, element: XmlElement) -> dict[str, str]:
        explicit_attributes = {}
        for data in element.find_all("data"):
            key = self.keys.get(data.get("key"), data)
            name = key.get("attr.name", data.get("key"))
            explicit_attributes[name.casefold()] = data.text
        return self.defaults_by_tag[element.tag] | explicit_attributes

    def read_graph(self, graph: XmlElement, is_directed: bool, depth: int) -> None:
        if depth > limits.NESTING:
            raise make_nesting_error(graph.location)
        if "edgedefault" in graph.attributes:
            is_directed = graph.get("edgedefault") == "directed"
        for child in graph.children:
            if child.tag == "hyperedge":
                raise make_spec_error(
                    child.location, "a path joins two nodes; draw this hyperedge as a node with edges"
                )
            if child.tag == "edge":
                self.diagram.connectors.append(self.make_connector(child, is_directed))
            elif child.tag == "node":
                if child.get("id") in self.diagram.shapes:
                    raise make_duplicate_id_error(child.location, child.get("id"))
                if len(self.diagram.shapes) >= 2 * limits.NODES:  # groups and captions are nodes too
                    raise make_limit_error(child.location, limits.NODES, "nodes")
                self.diagram.shapes[child.get("id")] = self.make_shape(child)
            for subgraph in child.find_all("graph"):
                self.read_graph(subgraph, is_directed, depth + 1)
            if child.tag == "node" and child.find_all("graph"):
                self.diagram.groups.append(self.make_group(child))

    def make_group(self, node: XmlElement) -> ShapeGroup:
        shape = self.diagram.shapes[node.get("id")]
        name = "" if _GENERATED_ID.fullmatch(shape.name) else shape.name
        members = [member.get("id") for subgraph in node.find_all("graph") for member in subgraph.find_all("node")]
        return ShapeGroup(shape.label or name, members, node.get("id"))

    def make_shape(self, node: XmlElement) -> DiagramShape:
        attributes = self.read_attributes(node)
        graphics = list(_iter_graphics(node))
        label = "\n".join(_read_labels(graphics)) or attributes.get("label") or attributes.get("name", "")
        position = parse_point(attributes.get("x"), attributes.get("y"))
        if position is not None and self.is_y_up:
            position = position.conjugate()
        box = next((element for element in graphics if element.tag in ("Geometry", "RectD")), None)
        if box:
            geometry = {key.lower(): value for key, value in box.attributes.items()}
            top_left = parse_point(geometry.get("x"), geometry.get("y"))
            size = parse_point(geometry.get("width"), geometry.get("height")) or 0
            position = None if top_left is None else top_left + size / 2
        has_generated_id = (label or graphics) and _GENERATED_ID.fullmatch(node.get("id"))
        name = "" if has_generated_id or (graphics and label) else node.get("id")
        is_group = bool(node.find_all("graph"))
        return DiagramShape(node.location, label, name, position, attributes.get("role", ""), is_group, attributes)

    def make_connector(self, edge: XmlElement, is_directed: bool) -> Connector:
        attributes = self.read_attributes(edge)
        graphics = list(_iter_graphics(edge))
        if "directed" in edge.attributes:
            is_directed = edge.get("directed") in ("true", "1")
        arrowheads = False, is_directed
        color = attributes.get("color") or attributes.get("colour", "")
        for element in map(self.resolve_reference, graphics):
            if element.tag == "LineStyle":
                color = element.get("color")
            elif element.tag == "Arrows":
                arrowheads = element.get("source", "none") != "none", element.get("target", "none") != "none"
            elif element.tag.endswith("EdgeStyle"):
                color = self.read_stroke_color(element)
                arrowheads = (_has_arrowhead(element, "source"), _has_arrowhead(element, "target"))
        texts = [*_read_labels(graphics), *(attributes.get(key, "") for key in self.length_keys)]
        endpoints = edge.get("source"), edge.get("target")
        return make_connector(edge.location, endpoints, arrowheads, texts, color.strip(), data=attributes)

    def resolve_reference(self, element: XmlElement) -> XmlElement:
        is_reference = element.tag == "GraphMLReference"
        return self.shared_styles.get(element.get("ResourceKey"), element) if is_reference else element

    def read_stroke_color(self, style: XmlElement) -> str:
        """Return a yEd Live edge's color: a name or #AARRGGBB that is inline, in a child or referenced."""
        element = next(iter(style.find_first(f"{style.tag}.stroke").children), style)
        for _ in range(4):
            color_elements = [
                child for child in element.iter_subtree() if child.tag in ("Stroke", "SolidColorFill", "Color")
            ]
            candidates = (
                child.get(key) for child in color_elements or [element] for key in ("stroke", "fill", "color", "value")
            )
            color = next(filter(None, candidates), "")
            reference = re.fullmatch(r"\{y:GraphMLReference (\w+)\}", color)
            if not reference:
                return f"#{color[3:]}" if re.fullmatch(r"#\w{8}", color) else color
            element = self.shared_styles.get(reference[1], element)
        return ""


def _has_arrowhead(style: XmlElement, end: str) -> bool:
    return style.get(f"{end}Arrow", "NONE").upper() != "NONE" or bool(style.find_all(f"{style.tag}.{end}Arrow"))


def _iter_graphics(owner: XmlElement) -> Iterator[XmlElement]:
    """Yield the graphics elements of `owner`. For a group, use only its active (open or closed) view."""
    for element in (element for data in owner.find_all("data") for element in data.children):
        realizers = element.find_first("Realizers")
        active_realizers = [
            realizer for index, realizer in enumerate(realizers.children) if str(index) == realizers.get("active", "0")
        ]
        visible_element = active_realizers[0] if active_realizers else element
        yield from visible_element.iter_subtree()


def _read_labels(graphics: list[XmlElement]) -> list[str]:
    texts = [
        (element.get("Text") or element.text).strip()
        for element in graphics
        if element.tag in ("NodeLabel", "EdgeLabel", "Label", "Label.Text") and element.get("visible") != "false"
    ]
    return [yed_label_to_text(text) for text in texts if text]


def read_graphml(root: XmlElement, page: str | None, log: ImportLog) -> Diagram:
    graphs = root.find_all("graph") or [root.find_first("graph")]
    reader = _GraphmlReader(root)
    index = log.select_page([graph.get("id") for graph in graphs], page)
    reader.read_graph(graphs[index], is_directed=False, depth=0)
    return reader.diagram
