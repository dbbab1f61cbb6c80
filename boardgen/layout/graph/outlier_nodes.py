"""Finds nodes so far from all the others that their positions are probably mistyped."""

from statistics import median

from boardgen.diagnostics.errors import Problem, SpecError, format_other_occurrences
from boardgen.model.map import Map, Node

_OUTLIER_DISTANCE_RATIO = 10  # relative to the farthest other node, measured from the center
_MIN_NODES_PER_OUTLIER = 4  # With more outliers than this allows, they count as part of the map.


def find_outlier_nodes(game_map: Map) -> list[Node]:
    """Return the outlier nodes, farthest first."""
    position_by_node = {node.name: node.position for node in game_map.nodes.values() if node.position is not None}
    if not game_map.topology.has_listed_edges or not position_by_node:
        return []
    center = complex(
        median(position.real for position in position_by_node.values()),
        median(position.imag for position in position_by_node.values()),
    )
    sorted_nodes = sorted(((abs(position - center), name) for name, position in position_by_node.items()), reverse=True)
    for outlier_count in range(len(sorted_nodes) // _MIN_NODES_PER_OUTLIER, 0, -1):
        if sorted_nodes[outlier_count - 1][0] > _OUTLIER_DISTANCE_RATIO * sorted_nodes[outlier_count][0] > 0:
            return [game_map.nodes[name] for _, name in sorted_nodes[:outlier_count]]
    return []


def _make_problem(node: Node) -> Problem:
    assert node.position is not None
    position = f"[{node.position.real:.12g}, {node.position.imag:.12g}]"
    return Problem.from_location(
        node.location, f"'{node.name}' is at {position}, far from the other nodes; check that position"
    )


def reject_outlier_nodes(game_map: Map) -> None:
    """Raise `SpecError` if there are outliers, which are then the cause of an oversized board."""
    if outliers := find_outlier_nodes(game_map):
        raise SpecError(map(_make_problem, outliers))


def format_outlier_warnings(game_map: Map) -> list[str]:
    outliers = find_outlier_nodes(game_map)
    if not outliers:
        return []
    other_descriptions = [f"'{node.name}' on line {node.location.line}" for node in outliers[1:]]
    return [f"{_make_problem(outliers[0])}{format_other_occurrences(other_descriptions)}"]
