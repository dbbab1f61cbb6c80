"""Rejects a map whose edges cross too often to be laid out."""

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.geometry.polylines import make_segments
from boardgen.lazy_imports import np, shapely
from boardgen.model.map import Map

_STRAIGHT_LINE_LIMIT_FACTOR = 5  # times the limit, since detours remove some crossings
_BATCH_SIZE = 100


def validate_crossing_count(game_map: Map, crossing_count: int, is_lower_bound: bool = False) -> None:
    if crossing_count > limits.CROSSINGS:
        count_text = f"{crossing_count:,} times or more" if is_lower_bound else f"{crossing_count:,} times"
        raise make_spec_error(
            game_map.location,
            f"the paths cross {count_text}, over the limit of {limits.CROSSINGS:,}; "
            "remove some, or give the nodes positions that cross less",
        )


def reject_excessive_crossings(game_map: Map) -> None:
    """Raise `SpecError` if a cheap lower bound exceeds the crossing limit. A full layout would take minutes to fail."""
    # By Euler's formula, each edge beyond 3n - 6 adds a crossing. For denser graphs, the crossing lemma gives a much
    # higher bound.
    node_count = len(game_map.nodes)
    edge_count = len(game_map.edges)
    lemma_bound = int(edge_count**3 / node_count**2 / 33.75) if edge_count >= 7.5 * node_count else 0
    validate_crossing_count(game_map, max(edge_count - 3 * node_count + 6, lemma_bound), is_lower_bound=True)
    endpoints = [(game_map.nodes[edge.start].position, game_map.nodes[edge.end].position) for edge in game_map.edges]
    if len(endpoints) <= _BATCH_SIZE or any(None in pair for pair in endpoints):
        return
    lines = make_segments(*np.array(endpoints).T)
    ordered_pair_count = 0
    tree = shapely.STRtree(lines)
    for batch_start in range(0, len(lines), _BATCH_SIZE):
        ordered_pair_count += tree.query(lines[batch_start : batch_start + _BATCH_SIZE], predicate="crosses").shape[1]
        if ordered_pair_count > 2 * _STRAIGHT_LINE_LIMIT_FACTOR * limits.CROSSINGS:
            validate_crossing_count(game_map, ordered_pair_count // 2, is_lower_bound=True)
