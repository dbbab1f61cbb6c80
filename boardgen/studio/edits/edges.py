"""Edit handlers that add, change and remove edges. On a hex board, an edge is a side of a hex."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from boardgen.diagnostics import limits
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, get_default_edge_kind
from boardgen.model.map import Edge
from boardgen.spec.rewriting import make_edge_entry
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.plain_values import PlainValue
from boardgen.studio.edits.context import EditContext
from boardgen.studio.edits.node_references import EDGE_LIST_KEYS
from boardgen.studio.edits.nodes import create_node, ensure_nodes_section
from boardgen.studio.request_body import BadRequest, RequestBody

type EdgeFieldWriter = Callable[[EditContext, list[tuple[str, str]], str, PlainValue], None]
_MIN_EDGES_FOR_MEDIAN = 8


def _get_node_pairs(context: EditContext, body: RequestBody) -> list[tuple[str, str]]:
    pairs = [context.require_nodes(ends) for ends in body.get_string_lists("ends")]
    if any(len(pair) != 2 for pair in pairs):
        raise BadRequest("a path has two different ends")
    return list({frozenset(pair): (pair[0], pair[1]) for pair in pairs}.values())


def _require_edge(context: EditContext, start: str, end: str) -> Edge:
    if end not in context.game.map.adjacency[start]:
        raise YamlEditError(f"no path joins {start} and {end}")
    return context.game.map.adjacency[start][end]


def _write_edge(context: EditContext, edge: Edge) -> None:
    index = next(index for index, ends in context.iter_edge_rows("paths") if ends == {edge.start, edge.end})
    context.document.set_value(("paths", index), make_edge_entry(edge, context.document.get("paths", index)))


def _infer_length(context: EditContext, distance: float) -> int:
    """Convert the canvas `distance` to a length in proportion to other edges, or to `vision` on a new map."""
    game = context.game
    positions = context.transform.get_canvas_positions(game.map)
    median_distance = median([distance, *(abs(positions[edge.start] - positions[edge.end]) for edge in game.map.edges)])
    is_new_map = len(game.map.edges) < _MIN_EDGES_FOR_MEDIAN
    typical_length = game.rules.vision if is_new_map else median(edge.length for edge in game.map.edges)
    return max(1, min(limits.LENGTH, round(typical_length * distance / (median_distance or 1))))


def add_edge(context: EditContext, body: RequestBody) -> None:
    """Add an edge to the node `to`, or to a new node at the canvas position `at`."""
    game = context.game
    start = context.require_node(body.get_string("from"))
    if body.has_key("at"):
        end_position = body.get_point("at")
        end = create_node(context, end_position)
    else:
        end = context.require_node(body.get_string("to"))
        end_position = context.transform.get_canvas_position(game.map, end)
    if end in game.map.adjacency[start]:
        raise YamlEditError(f"{start} and {end} are joined already")
    length = _infer_length(context, abs(end_position - context.transform.get_canvas_position(game.map, start)))
    context.append_items(("paths",), [start, end, length])


def remove_edges(context: EditContext, body: RequestBody) -> None:
    pairs = _get_node_pairs(context, body)
    ensure_nodes_section(context)
    for keys in EDGE_LIST_KEYS:
        context.remove_edge_rows(keys, pairs)


def reverse_edges(context: EditContext, body: RequestBody) -> None:
    for ends in _get_node_pairs(context, body):
        edge = _require_edge(context, *ends)
        _write_edge(context, replace(edge, start=edge.end, end=edge.start))


def set_edge_field(write_field: EdgeFieldWriter, context: EditContext, body: RequestBody) -> None:
    key = body.get_choice("key", ("length", "kind", "locked", "one_way"))
    write_field(context, _get_node_pairs(context, body), key, body.get_spec_value())


def lock_edges(write_field: EdgeFieldWriter, context: EditContext, body: RequestBody) -> None:
    """Lock the edges in `body`, preferably with an item that no lock or camera uses yet."""
    game_map = context.game.map
    item = min(game_map.item_letters, key=lambda item: item in game_map.referenced_items, default="key")
    write_field(context, _get_node_pairs(context, body), "locked", item)


def write_edge_field(context: EditContext, pairs: list[tuple[str, str]], key: str, value: PlainValue) -> None:
    for ends in pairs:
        _write_edge(context, replace_edge_field(_require_edge(context, *ends), key, value))


def replace_edge_field(edge: Edge, key: str, value: PlainValue) -> Edge:
    if key == "length":
        if not isinstance(value, int):
            raise YamlEditError(f"a path's length is a whole number from 1 to {limits.LENGTH}")
        return replace(edge, length=value)
    if key == "one_way":
        return replace(edge, one_way=bool(value))
    if key == "locked":
        item = str(value) if value else None
        is_plain = edge.kind == "open" and not edge.required_item
        return replace(edge, required_item=item, kind=get_default_edge_kind(item) if is_plain else edge.kind)
    if value not in PASSABILITY_BY_KIND:
        raise BadRequest("no such kind of path")
    edge = replace(edge, kind=value)
    return edge if edge.passability.player else replace(edge, required_item=None, one_way=False)
