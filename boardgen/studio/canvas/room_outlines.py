"""Approximates room outlines with Voronoi cells, since the print layout is too slow for dragging."""

from collections.abc import Mapping, Sequence
from typing import Any

from boardgen.geometry.boxes import Box
from boardgen.lazy_imports import shapely
from boardgen.model.rooms import Room
from boardgen.report.page.messages import Point
from boardgen.studio.canvas.transform import EDGE_SPACING

_WALL_MARGIN = 0.6 * EDGE_SPACING  # from a node to the outer wall of its room


def compute_room_outlines(rooms: Sequence[Room], positions: Mapping[str, complex]) -> dict[str, list[list[Point]]]:
    """Return the rings of each room's outline, by the room's name."""
    cell_by_position = _compute_voronoi_cells(positions) if rooms and positions else {}
    return {
        room.name: _compute_outline_rings([positions[name] for name in room.nodes], cell_by_position)
        for room in rooms
        if cell_by_position
    }


def _compute_voronoi_cells(positions: Mapping[str, complex]) -> dict[complex, Any]:
    points = list(dict.fromkeys(positions.values()))
    sites = shapely.MultiPoint([(position.real, position.imag) for position in points])
    bounds = sites.envelope.buffer(2 * _WALL_MARGIN)
    if len(points) < 2:
        return dict.fromkeys(points, bounds)
    return dict(zip(points, shapely.voronoi_polygons(sites, extend_to=bounds, ordered=True).geoms))


def _compute_outline_rings(points: list[complex], cell_by_position: Mapping[complex, Any]) -> list[list[Point]]:
    box = Box.from_points(points).expand(_WALL_MARGIN)
    cell_union = shapely.union_all(shapely.make_valid([cell_by_position[position] for position in points]))
    outline = cell_union.intersection(shapely.box(*box.bounds))
    rings = shapely.get_rings(shapely.get_parts(outline))
    return [[(x, y) for x, y in shapely.get_coordinates(ring).round(1).tolist()] for ring in rings]
