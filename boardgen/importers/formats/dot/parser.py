"""A recursive-descent parser for Graphviz DOT files, which applies default attributes."""

from dataclasses import dataclass, field
from itertools import pairwise, product

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.diagram import MAX_CONNECTORS, make_limit_error, make_nesting_error
from boardgen.importers.formats.dot.lexer import Lexer
from boardgen.importers.keywords import EDGE_DATA_KEYS, FEATURE_KEYS

type Attributes = dict[str, str]
# Other attributes are discarded, so that a long list of defaults is not copied to every edge.
_USED_ATTRIBUTES = {
    *("label", "xlabel", "headlabel", "taillabel", "length", "len", "weight", "key"),
    *("pos", "role", "shape", "style", "color", "colorscheme", "dir", "arrowhead", "arrowtail"),
    *("room", "rank", "cluster"),
    *EDGE_DATA_KEYS,
    *FEATURE_KEYS,
}


@dataclass
class DotEdge:
    location: SourceLocation
    tail: str
    head: str
    attributes: Attributes


@dataclass
class Scope:
    """A graph or subgraph. A named subgraph can be reopened, and keeps its earlier state."""

    name: str = ""
    attributes: Attributes = field(default_factory=dict)
    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})
    members: dict[str, None] = field(default_factory=dict)
    subgraphs: list[Scope] = field(default_factory=list)
    subgraphs_by_name: dict[str, Scope] = field(default_factory=dict)


@dataclass
class DotGraph:
    name: str
    is_directed: bool
    is_strict: bool
    nodes: dict[str, tuple[SourceLocation, Attributes]] = field(default_factory=dict)
    edges: list[DotEdge] = field(default_factory=list)
    root_scope: Scope = field(default_factory=Scope)


class _Parser:
    def __init__(self, lexer: Lexer) -> None:
        self.lexer = lexer
        is_strict = bool(lexer.accept("strict"))
        is_directed = lexer.expect("`graph` or `digraph`", "graph", "digraph").kind == "digraph"
        self.graph = DotGraph(lexer.expect_id("a name") if lexer.is_at_id else "", is_directed, is_strict)
        self.scopes = [self.graph.root_scope]
        self.edges_by_identity: dict[tuple[str, ...], DotEdge] = {}
        self.node_pairs: set[frozenset[str]] = set()
        self.edge_count = 0

    def parse_block(self) -> None:
        self.lexer.expect("{", "{")
        while not self.lexer.accept("}"):
            if not self.lexer.accept(";", ","):
                self.parse_statement()

    def parse_statement(self) -> None:
        lexer = self.lexer
        location = self.lexer.location
        if keyword := lexer.accept("graph", "node", "edge"):
            if lexer.lookahead.kind != "[":
                raise lexer.make_unexpected_token_error(f"[ after the keyword `{keyword.kind}`")
            self.set_defaults(keyword.kind, self.parse_attributes())
            return
        first_id = lexer.expect_id("a name") if lexer.is_at_id else None
        if first_id is not None and lexer.accept("="):
            self.set_defaults("graph", {first_id: lexer.expect_id("a value")})
            return
        operands = [self.parse_edge_operand(first_id, location)]
        edge_operator = "->" if self.graph.is_directed else "--"
        while lexer.accept(edge_operator):
            operands.append(self.parse_edge_operand(None, lexer.location))
        if lexer.lookahead.kind in ("->", "--"):
            kind = "digraph" if self.graph.is_directed else "graph"
            raise lexer.make_error(f"a {kind} joins its nodes with {edge_operator}; write that")
        attributes = self.parse_attributes()
        is_node_statement = len(operands) == 1 and first_id is not None
        if is_node_statement:
            for name in operands[0]:
                _, node_attributes = self.graph.nodes[name]
                node_attributes.update(attributes)
        for tails, heads in pairwise(operands):
            self.edge_count += len(tails) * len(heads)
            if self.edge_count > MAX_CONNECTORS:
                raise make_limit_error(location, limits.PATHS, "paths")
            for tail, head in product(tails, heads):
                self.add_edge(DotEdge(location, tail, head, self.get_defaults("edge") | attributes), attributes)

    def add_edge(self, edge: DotEdge, explicit_attributes: Attributes) -> None:
        if edge.tail != edge.head:
            self.node_pairs.add(frozenset((edge.tail, edge.head)))
        if len(self.node_pairs) > limits.PATHS:
            raise make_limit_error(edge.location, limits.PATHS, "paths")
        pair = (edge.tail, edge.head) if self.graph.is_directed else tuple(sorted((edge.tail, edge.head)))
        # A strict graph has one edge per node pair. Otherwise the `key` attribute identifies an edge.
        identity = pair if self.graph.is_strict else (*pair, explicit_attributes.get("key", ""))
        if identity in self.edges_by_identity and (self.graph.is_strict or explicit_attributes.get("key")):
            self.edges_by_identity[identity].attributes.update(explicit_attributes)
        else:
            self.edges_by_identity[identity] = edge
            self.graph.edges.append(edge)

    def set_defaults(self, kind: str, attributes: Attributes) -> None:
        if kind != "graph":
            self.scopes[-1].defaults[kind].update(attributes)
        else:
            self.scopes[-1].attributes.update(attributes)

    def get_defaults(self, kind: str) -> Attributes:
        return {key: value for scope in self.scopes for key, value in scope.defaults[kind].items()}

    def parse_attributes(self) -> Attributes:
        attributes = {}
        while self.lexer.accept("["):
            while not self.lexer.accept("]"):
                key = self.lexer.expect_id("an attribute or ]")
                value = self.lexer.expect_id("a value") if self.lexer.accept("=") else "true"
                if key in _USED_ATTRIBUTES:
                    attributes[key] = value
                self.lexer.accept(";", ",")
        return attributes

    def parse_edge_operand(self, first_id: str | None, location: SourceLocation) -> dict[str, None]:
        """Parse a subgraph or node list, and return its node names as an ordered set."""
        if first_id is None and self.lexer.lookahead.kind in ("subgraph", "{"):
            return self.parse_subgraph()
        names = [self.parse_node(first_id, location)]
        while self.lexer.accept(",") and self.lexer.is_at_id:
            names.append(self.parse_node(None, self.lexer.location))
        return dict.fromkeys(names)

    def parse_node(self, name: str | None, location: SourceLocation) -> str:
        if name is None:
            name = self.lexer.expect_id("a node or }")
        while self.lexer.accept(":"):
            self.lexer.expect_id("a port")
        if name not in self.graph.nodes:
            if len(self.graph.nodes) >= 2 * limits.NODES:  # some may be captions
                raise make_limit_error(location, limits.NODES, "nodes")
            self.graph.nodes[name] = location, self.get_defaults("node")
        for scope in self.scopes[1:]:
            scope.members[name] = None
        return name

    def parse_subgraph(self) -> dict[str, None]:
        if len(self.scopes) > limits.NESTING:
            raise make_nesting_error(self.lexer.location)
        parent_scope = self.scopes[-1]
        scope = new_scope = Scope()
        is_named = self.lexer.accept("subgraph") and self.lexer.is_at_id
        if is_named:
            new_scope.name = self.lexer.expect_id("a name")
            scope = parent_scope.subgraphs_by_name.setdefault(new_scope.name, new_scope)
        if scope is new_scope:
            parent_scope.subgraphs.append(scope)
        if is_named and self.lexer.lookahead.kind != "{":
            return scope.members
        self.scopes.append(scope)
        self.parse_block()
        return self.scopes.pop().members


def parse_dot(text: str, file: str) -> list[DotGraph]:
    lexer = Lexer(text, file)
    graphs = list[DotGraph]()
    while not graphs or lexer.lookahead.kind != "end":
        parser = _Parser(lexer)
        parser.parse_block()
        graphs.append(parser.graph)
        lexer.accept(";")
    return graphs
