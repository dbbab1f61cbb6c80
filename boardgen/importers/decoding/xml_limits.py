"""Estimates the size of an XML diagram with a regex scan, to reject an oversized one before parsing."""

import re

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.importers.diagram import MAX_CONNECTORS, MAX_ELEMENTS, make_limit_error

# Comments and CDATA are matched only so that they are skipped.
_EDGE = re.compile(
    r"""<(?:!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)
    |(?:edge|mxCell)(?=[^<]*?\ssource="([^"<]*)")(?=[^<]*?\starget="([^"<]*)"))""",
    re.DOTALL | re.VERBOSE,
)


def check_xml_size(text: str, location: SourceLocation) -> None:
    if text.count("<diagram") < 2:  # with several pages, only the selected one is limited
        _check_graph_size(text, location)
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise make_limit_error(location, MAX_ELEMENTS, "XML elements")


def _check_graph_size(text: str, location: SourceLocation) -> None:
    nodes = set[str]()
    pairs = set[frozenset[str]]()
    edge_count = 0
    for edge in _EDGE.finditer(text):
        if edge[1] != edge[2]:
            nodes.update(edge.groups())
            pairs.add(frozenset(edge.groups()))
        if edge[1] is not None:
            edge_count += 1
        if len(nodes) > limits.NODES:
            raise make_limit_error(location, limits.NODES, "nodes")
        if len(pairs) > limits.PATHS or edge_count > MAX_CONNECTORS:
            raise make_limit_error(location, limits.PATHS, "paths")
