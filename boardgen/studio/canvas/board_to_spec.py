"""Converts positions on the printed board to the spec's coordinates."""

from collections import defaultdict
from collections.abc import Mapping

from boardgen.layout.marks import MapMarks
from boardgen.lazy_imports import np
from boardgen.model.map import Map


def convert_to_spec_positions(
    game_map: Map, marks: MapMarks, board_positions: Mapping[str, complex]
) -> dict[str, complex]:
    """Convert `board_positions` as offsets from positioned nodes, since the layout is nonlinear."""
    spec_points = {name: node.position for name, node in game_map.nodes.items() if node.position is not None}
    board_points = {name: marks.nodes[name].position for name in spec_points}
    x_axis, y_axis = _fit_axes(_center_by_floor(game_map, board_points), _center_by_floor(game_map, spec_points))
    spec_positions = {}
    for name, position in board_positions.items():
        if same_floor_nodes := [
            other for other in spec_points if game_map.floor_by_node[other] == game_map.floor_by_node[name]
        ]:
            anchor_node = (
                name
                if name in spec_points
                else min(same_floor_nodes, key=lambda other: abs(board_points[other] - position))
            )
            offset = position - board_points[anchor_node]
            position = spec_points[anchor_node] + offset.real * x_axis + offset.imag * y_axis
        spec_positions[name] = position
    return spec_positions


def _center_by_floor(game_map: Map, points: Mapping[str, complex]) -> list[complex]:
    """Return `points` relative to their floor's centroid, since the layout moves floors apart."""
    points_by_floor = defaultdict(list)
    for name, point in points.items():
        points_by_floor[game_map.floor_by_node[name]].append(point)
    return [
        point - sum(floor_points) / len(floor_points)
        for floor_points in points_by_floor.values()
        for point in floor_points
    ]


def _fit_axes(board_points: list[complex], spec_points: list[complex]) -> tuple[complex, complex]:
    """Return the spec vectors for 1 mm right and 1 mm down on the board, by least squares."""
    if len(set(spec_points)) < 2:
        return 1, 1j
    board_offsets, spec_offsets = (np.array(points) - np.mean(points) for points in (board_points, spec_points))
    (x_axis, y_axis), *_ = np.linalg.lstsq(
        np.column_stack([board_offsets.real, board_offsets.imag]).astype(complex), spec_offsets
    )
    if abs((y_axis * x_axis.conjugate()).imag) < 0.1 * max(abs(x_axis), abs(y_axis)) ** 2:  # collinear points
        x_axis = (spec_offsets * board_offsets.conj()).sum() / (abs(board_offsets) ** 2).sum()
        y_axis = 1j * x_axis
    return complex(x_axis), complex(y_axis)
