"""Parses a Mermaid flowchart, standalone or in a Markdown file, into a `Diagram`."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from markdown_it import MarkdownIt

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, make_spec_error
from boardgen.importers.diagram import (
    MAX_CONNECTORS,
    Connector,
    Diagram,
    DiagramShape,
    ImportLog,
    ShapeGroup,
    make_connector,
    make_limit_error,
)
from boardgen.importers.formats.mermaid import syntax
from boardgen.importers.formats.mermaid.labels import parse_label, parse_metadata_label
from boardgen.importers.formats.mermaid.styles import StyleSheet, is_invisible
from boardgen.importers.keywords import FLAG_FEATURES, find_role, normalize_keyword
from boardgen.importers.label_text import normalize_whitespace, quote_label
from boardgen.importers.normalize.imported_edge import format_edge_name

# Mermaid draws a marker at the start of a link only if the same marker is at its end.
_DOUBLE_MARKERS = (("<", ">"), ("o", "o"), ("x", "x"))


def is_flowchart(text: str) -> bool:
    return bool(syntax.HEADER.match(text))


def extract_flowcharts(markdown: str) -> list[str]:
    """Return the fenced flowcharts in `markdown`, padded with newlines to keep their line numbers."""
    if not re.search(r"(?mi)^[\s>]{0,20}(```|~~~)+ *(mermaid)?$", markdown):
        return []  # avoids parsing other file types as Markdown
    fences = (token for token in MarkdownIt().parse(markdown) if token.type == "fence")
    return ["\n" * (fence.map[0] + 1) + fence.content for fence in fences if fence.map and is_flowchart(fence.content)]


def _split_names(source: str) -> list[str]:
    return [name.strip() for name in source.split(",")]


def _apply_classes(node: DiagramShape, class_names: list[str]) -> DiagramShape:
    """Set the role of `node` from the last class that names one, and its flags from `hide` and `noisy`."""
    roles = [name for name in class_names if find_role([normalize_keyword(name)])]
    flags = {name: "true" for name in class_names if name.casefold() in FLAG_FEATURES}
    return replace(node, role=roles[-1] if roles else "", data=flags)


class _Edge(NamedTuple):
    id: str
    connector: Connector
    is_invisible: bool


class _OpenSubgraph(NamedTuple):
    keyword: str  # in the letter case of the source
    group: ShapeGroup
    node_ids: list[str]


class _Parser:
    def __init__(self, text: str, log: ImportLog) -> None:
        self.text = syntax.COMMENT_LINE.sub("", text)
        self.log = log
        self.position = 0
        self.line_number = 1
        self.nodes: dict[str, DiagramShape] = {}
        self.edges: list[_Edge] = []
        self.edge_ids: set[str] = set()
        self.pair_counts = Counter[tuple[str, str]]()
        self.styles = StyleSheet()
        self.open_subgraphs: list[_OpenSubgraph] = []
        self.groups: dict[str, ShapeGroup] = {}  # by subgraph id
        self.grouped_ids: set[str] = set()

    @property
    def location(self) -> SourceLocation:
        column = self.position - self.text.rfind("\n", 0, self.position)
        return SourceLocation(self.log.location.file, self.line_number, column)

    def consume(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
            self.line_number += match[0].count("\n")
        return match

    def make_syntax_error(self, expected: str, fix: str) -> SpecError:
        remainder = self.text[self.position : self.position + 40].partition("\n")[0]
        actual_text = quote_label(remainder) if remainder.strip() else "the end of the line"
        return make_spec_error(self.location, f"expected {expected}, not {actual_text}; {fix}")

    def parse_flowchart(self) -> Diagram:
        if not self.consume(syntax.HEADER):
            raise make_spec_error(
                self.location, "this is no Mermaid flowchart; start it with a line like `flowchart LR`"
            )
        while self.consume(syntax.SEPARATORS) and self.position < len(self.text):
            self.parse_statement()
        while self.open_subgraphs:
            self.close_subgraph()
        nodes = {
            node_id: _apply_classes(node, self.styles.get_class_names(node_id)) for node_id, node in self.nodes.items()
        }
        return Diagram(nodes, self.collect_visible_connectors(), list(self.groups.values()))

    def collect_visible_connectors(self) -> list[Connector]:
        connectors = []
        invisible_names = []
        for index, edge in enumerate(self.edges):
            style = self.styles.compute_edge_style(index, edge.id)
            if edge.is_invisible or is_invisible(style):
                invisible_names.append(format_edge_name(str(edge.connector.start), str(edge.connector.end)))
            else:
                connectors.append(replace(edge.connector, colors=(style.get("stroke", ""),)))
        self.log.warn_about("left out invisible edges", invisible_names)
        return connectors

    def parse_statement(self) -> None:
        location = self.location
        if subgraph := self.consume(syntax.SUBGRAPH):
            self.open_subgraph(subgraph, location)
        elif self.is_at_subgraph_end():
            self.consume(syntax.END)
            self.close_subgraph()
        elif style := self.consume(syntax.LINK_STYLE):
            self.styles.set_link_style(re.findall(r"\w+", style[1].lower()), style[2])
        elif definition := self.consume(syntax.CLASS_DEFINITION):
            self.styles.define_classes(_split_names(definition[1]), definition[2])
        elif assignment := self.consume(syntax.CLASS_ASSIGNMENT):
            self.styles.assign_classes(_split_names(assignment[1]), _split_names(assignment[2]))
        elif not self.consume(syntax.IGNORED_STATEMENT):
            self.parse_chain()

    def register_node(self, node_id: str, node: DiagramShape) -> None:
        self.nodes[node_id] = node
        if len(self.nodes) > 2 * limits.NODES:  # subgraphs and captions count too
            raise make_limit_error(node.location, limits.NODES, "nodes")
        if self.open_subgraphs:
            self.open_subgraphs[-1].node_ids.append(node_id)

    def open_subgraph(self, header: re.Match[str], location: SourceLocation) -> None:
        """Start a subgraph, or continue the one that has the same id."""
        source_id = (header["id"] or header["id_and_title"]).strip()
        subgraph_id = source_id.strip('"') or f"\0{self.position}"
        group = self.groups.setdefault(subgraph_id, ShapeGroup(parse_label(source_id), key=subgraph_id))
        if header["title"]:
            group.label = parse_label(header["title"])
        self.register_node(subgraph_id, DiagramShape(location, group.label, is_group=True))
        self.open_subgraphs.append(_OpenSubgraph(header["keyword"], group, []))

    def is_at_subgraph_end(self) -> bool:
        """Return whether `end` is next. `End` counts only if the open subgraph's keyword also has capitals."""
        end = syntax.END.match(self.text, self.position)
        if not end or not self.open_subgraphs:
            return False
        return end[1] == "end" or self.open_subgraphs[-1].keyword != "subgraph"

    def close_subgraph(self) -> None:
        """End the innermost subgraph. As in Mermaid, a node belongs to the first of its subgraphs to end."""
        _, group, node_ids = self.open_subgraphs.pop()
        group.members += [node_id for node_id in dict.fromkeys(node_ids) if node_id not in self.grouped_ids]
        self.grouped_ids.update(node_ids)

    def parse_chain(self) -> None:
        location = self.location
        sources = self.parse_node_list()
        while link := self.consume(syntax.LINK):
            targets = self.parse_node_list()
            self.add_edges(link, sources, targets, location)
            sources = targets
        if not self.consume(syntax.STATEMENT_END):
            fix = 'give a node a one-word id, and put its text in brackets and quotes: hall["Great hall"]'
            raise self.make_syntax_error("a link such as --- or -->", fix)

    def add_edges(self, link: re.Match[str], sources: list[str], targets: list[str], location: SourceLocation) -> None:
        """Join every source to every target. The link's id goes to the edge between its adjacent nodes."""
        if len(self.edges) + len(sources) * len(targets) > MAX_CONNECTORS:
            raise make_limit_error(location, limits.PATHS, "paths")
        arrowheads = (link["tail"], link["head"]) in _DOUBLE_MARKERS, bool(link["head"])
        label = parse_label(link["normal"] or link["thick"] or link["dotted"] or link["piped"] or "")
        for pair in product(sources, targets):
            edge_id = link["id"]
            if not edge_id or edge_id in self.edge_ids or pair != (sources[-1], targets[0]):
                # Mermaid numbers the edges of one pair 0, 2, 3 and so on.
                count = self.pair_counts[pair]
                edge_id = f"L_{pair[0]}_{pair[1]}_{count + 1 if count else 0}"
            self.pair_counts[pair] += 1
            self.edge_ids.add(edge_id)
            connector = make_connector(location, pair, arrowheads, [label])
            self.edges.append(_Edge(edge_id, connector, bool(link["invisible"])))

    def parse_node_list(self) -> list[str]:
        node_ids = [self.parse_node()]
        while self.consume(syntax.AMPERSAND):
            node_ids.append(self.parse_node())
        return node_ids

    def parse_node(self) -> str:
        """Parse a node with its label, classes and metadata, and return its id."""
        location = self.location
        match = self.consume(syntax.NODE)
        if not match:
            raise self.make_syntax_error("a node", "write each link like `hall --- vault`")
        node_id, *label_groups = match.groups("")
        label = parse_label("".join(label_groups))
        while suffix := self.consume(syntax.NODE_SUFFIX):
            if suffix["classes"]:
                self.styles.assign_classes([node_id], _split_names(suffix["classes"]))
            else:
                label = parse_metadata_label(suffix["metadata"], location) or label
        # `e1@{ animate: true }` and `e1:::red` refer to the edge with that id.
        if node_id in self.nodes or node_id not in self.edge_ids:
            node = self.nodes.get(node_id) or DiagramShape(location, name=node_id)
            self.register_node(node_id, replace(node, label=label) if normalize_whitespace(label) else node)
        return node_id


def read_mermaid(flowcharts: list[str], page: str | None, log: ImportLog) -> Diagram:
    index = log.select_page([""] * len(flowcharts), page)
    return _Parser(flowcharts[index], log).parse_flowchart()
