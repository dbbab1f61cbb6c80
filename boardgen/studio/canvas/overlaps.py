"""Detects nodes that are hidden under another node or an edge on the canvas."""

from collections.abc import Iterator, Mapping

from boardgen.lazy_imports import shapely
from boardgen.model.map import Map

_OVERLAP_DISTANCE = 6  # from a node's center, in canvas units


def iter_overlap_warnings(game_map: Map, positions: Mapping[str, complex]) -> Iterator[str]:
    if not game_map.edges:
        return
    names = list(positions)
    points = shapely.points([(position.real, position.imag) for position in positions.values()])
    tree = shapely.STRtree(points)
    for first_index, second_index in tree.query(points, "dwithin", _OVERLAP_DISTANCE).T.tolist():
        if first_index < second_index:
            yield f"{names[second_index]} lies on top of {names[first_index]}. Drag it aside."
    edges = [edge for edge in game_map.edges if edge not in game_map.inter_floor_edges]
    segments = [[(positions[end].real, positions[end].imag) for end in (edge.start, edge.end)] for edge in edges]
    for edge_index, node_index in (
        tree.query(shapely.linestrings(segments), "dwithin", _OVERLAP_DISTANCE).T.tolist() if edges else ()
    ):
        edge = edges[edge_index]
        if names[node_index] not in (edge.start, edge.end):
            yield f"The path {edge.name} passes over {names[node_index]} without joining it."
