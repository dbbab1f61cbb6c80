"""Divides the board among the rooms by binary space partitioning, until each cell has one claim.

A claim is the area that a room must contain. Long straight cuts make the walls line up. They are
horizontal or vertical where the claims allow.
"""

import cmath
import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, Geometry, normalize_vector, to_linestring, to_xy_array
from boardgen.layout.rooms.claims import Doorway, RoomClaims
from boardgen.layout.rooms.shapely_conversion import extract_polygons, to_polygonal, to_polyline
from boardgen.lazy_imports import np, shapely

# A cut costs 1 for each room that it passes through, plus these.
_DIAGONAL_COST = 2.5
_OBLIQUE_COST = 3.4
_TRIM_COST = 1.0  # for a cut that leaves no room entirely on one of its sides
_SMALL_TRIM_COST = 5.0
_PARALLEL_DOORWAY_COST = 2.0
_IMBALANCE_COST = 0.3

_SMALL_TRIM_DEPTH = 9.0  # mm
_MIN_TRIM_DEPTH = 0.8
_CUT_MARGIN = 3.0  # from a claim to a cut, when no other claim bounds it
_DOORWAY_HALF_WIDTH = 4.6  # wide enough for an arrow or a sign
_MAX_SNAP_DISTANCE = 9.0  # to line up with an earlier cut
_OVERLAP_TOLERANCE = 0.02
_GRID_SIZE = 0.01
_PARALLEL_COSINE_LIMIT = math.cos(math.radians(50))
_MAX_DEPTH = 40

type RoomShapes = dict[int, shapely.Geometry]


class _Cut(NamedTuple):
    cost: float
    normal: complex
    offset: float  # along the normal


class _Partition(NamedTuple):
    cell: Geometry
    shapes: RoomShapes
    doorways: list[Doorway]
    depth: int


class _ClaimVertices:
    def __init__(self, shapes: RoomShapes) -> None:
        self.corners, owners = shapely.get_coordinates(list(shapes.values()), return_index=True)
        self._starts = np.searchsorted(owners, np.arange(len(shapes)))

    def project_extents(self, normal: complex) -> tuple[Array, Array]:
        """Return the minimum and maximum of each claim, projected onto `normal`."""
        projections = self.corners @ (normal.real, normal.imag)
        lows = np.minimum.reduceat(projections, self._starts) + _OVERLAP_TOLERANCE
        return lows, np.maximum(lows, np.maximum.reduceat(projections, self._starts) - _OVERLAP_TOLERANCE)


def partition_space(claims: RoomClaims, bounds: Box) -> RoomShapes:
    cells_by_room = defaultdict(list)
    previous_cuts: dict[complex, list[float]] = defaultdict(list)
    pending_partitions = [_Partition(shapely.box(*bounds.bounds), claims.shapes, claims.doorways, 0)]
    while pending_partitions:
        partition = _claim_foreign_doorways(pending_partitions.pop())
        if len(partition.shapes) > 1 and partition.depth < _MAX_DEPTH:
            claim_vertices = _ClaimVertices(partition.shapes)
            if cut := _find_best_cut(partition, claim_vertices, previous_cuts):
                previous_cuts[cut.normal].append(cut.offset)
                pending_partitions += _split_partition(partition, claim_vertices, cut)
                continue
        for room, cell in _split_by_claims(partition):
            cells_by_room[room].append(cell)
    return {room: _merge_cells(room_cells) for room, room_cells in cells_by_room.items()}


def _merge_cells(cells: list[shapely.Geometry]) -> shapely.Geometry:
    """Merge `cells`, closing the cracks that rounding can leave along an oblique cut."""
    union = shapely.union_all(cells, grid_size=_GRID_SIZE)
    if isinstance(union, shapely.Polygon):
        return union
    closed_union = union.buffer(_GRID_SIZE, join_style="mitre").buffer(-_GRID_SIZE, join_style="mitre")
    return closed_union if len(extract_polygons(closed_union)) < len(extract_polygons(union)) else union


def _claim_foreign_doorways(partition: _Partition) -> _Partition:
    """Assign each doorway that lies in a third room's partition to one of its own two rooms."""
    if len(partition.shapes) != 1:
        return partition
    [room] = partition.shapes
    shapes = dict(partition.shapes)
    for doorway in partition.doorways:
        if room in doorway.rooms:
            continue
        line = to_linestring(doorway.line)
        if line.dwithin(partition.cell, _DOORWAY_HALF_WIDTH - _OVERLAP_TOLERANCE):
            strip = line.buffer(_DOORWAY_HALF_WIDTH, cap_style="flat") & partition.cell
            unclaimed_area = to_polygonal(strip - shapely.union_all(list(shapes.values())))
            if unclaimed_area.area > _DOORWAY_HALF_WIDTH / 4:
                fraction = line.project(unclaimed_area.centroid, normalized=True)
                owner = doorway.rooms[fraction > 0.5]
                shapes[owner] = shapes.get(owner, unclaimed_area) | unclaimed_area
    return _Partition(partition.cell, shapes, [], partition.depth)


def _split_by_claims(partition: _Partition) -> Iterator[tuple[int, shapely.Geometry]]:
    """Yield each room's claim, giving the rest of the cell to the largest."""
    largest_room, *other_rooms = sorted(partition.shapes, key=lambda room: -partition.shapes[room].area)
    remainder = partition.cell
    for room in other_rooms:
        remainder -= partition.shapes[room]
        yield room, partition.shapes[room]
    yield largest_room, remainder


def _iter_cut_normals(partition: _Partition) -> Iterator[tuple[complex, float]]:
    """Yield each candidate normal with its cost, cheapest first."""
    yield from ((1, 0), (1j, 0))
    yield from ((normalize_vector(1 + 1j), _DIAGONAL_COST), (normalize_vector(1 - 1j), _DIAGONAL_COST))
    for eighth in (1, 3, 5, 7):
        yield cmath.rect(1, eighth * math.pi / 8), _OBLIQUE_COST
    if len(partition.shapes) == 2:
        first_hull, second_hull = (shape.convex_hull.buffer(-_OVERLAP_TOLERANCE) for shape in partition.shapes.values())
        if endpoints := to_polyline(shapely.shortest_line(first_hull, second_hull)):
            yield normalize_vector(endpoints[1] - endpoints[0]), _OBLIQUE_COST + 0.5


def _find_best_cut(
    partition: _Partition, claim_vertices: _ClaimVertices, previous_cuts: dict[complex, list[float]]
) -> _Cut | None:
    best_cut = None
    for normal, cost in _iter_cut_normals(partition):
        if best_cut and best_cut.cost <= cost:
            break
        lows, highs = claim_vertices.project_extents(normal)
        for cut in _iter_cuts(partition, normal, lows, highs, previous_cuts[normal]):
            if not best_cut or cut.cost + cost < best_cut.cost:
                best_cut = cut._replace(cost=cut.cost + cost)
    return best_cut or _bisect_longest_axis(claim_vertices.corners)


def _iter_cuts(
    partition: _Partition, normal: complex, lows: Array, highs: Array, previous_cuts: list[float]
) -> Iterator[_Cut]:
    """Sweep along `normal`, and yield the cuts that leave some claim entirely on one side."""
    claim_count = len(lows)
    events = sorted([*((low, 1) for low in lows.tolist()), *((high, -1) for high in highs.tolist())])
    doorway_extents = [
        _project_doorway(doorway, normal) for doorway in partition.doorways if _is_parallel_to_cut(doorway, normal)
    ]
    doorway_starts = sorted(low for low, _ in doorway_extents)
    doorway_ends = sorted(high for _, high in doorway_extents)
    started_count = 0
    ended_count = 0
    for (first, change), (last, next_change) in pairwise(events):
        started_count += change > 0
        ended_count += change < 0
        cost: float = started_count - ended_count
        depth = last - first
        if change < 0 < next_change:
            offset = _snap_to_previous_cut(first, last, previous_cuts)
        elif change < 0 and depth > _MIN_TRIM_DEPTH:
            offset = first + min(_CUT_MARGIN, depth / 2)
        elif next_change > 0 and depth > _MIN_TRIM_DEPTH:
            offset = last - min(_CUT_MARGIN, depth / 2)
        else:
            continue
        if started_count == claim_count or not ended_count:
            trim_depth = events[-1][0] - offset if ended_count else offset - events[0][0]
            cost += _TRIM_COST if trim_depth > _SMALL_TRIM_DEPTH else _SMALL_TRIM_COST
        cost += _IMBALANCE_COST * abs(started_count + ended_count - claim_count) / claim_count
        cost += _PARALLEL_DOORWAY_COST * (bisect(doorway_starts, offset) - bisect(doorway_ends, offset))
        yield _Cut(cost, normal, offset)


def _snap_to_previous_cut(first: float, last: float, previous_cuts: list[float]) -> float:
    midpoint = (first + last) / 2
    nearby_cuts = [
        offset for offset in previous_cuts if first <= offset <= last and abs(offset - midpoint) < _MAX_SNAP_DISTANCE
    ]
    return min(nearby_cuts, key=lambda offset: abs(offset - midpoint), default=midpoint)


def _is_parallel_to_cut(doorway: Doorway, normal: complex) -> bool:
    return abs((normalize_vector(doorway.line[-1] - doorway.line[0]) / normal).real) < _PARALLEL_COSINE_LIMIT


def _project_doorway(doorway: Doorway, normal: complex) -> tuple[float, float]:
    projections = [(point / normal).real for point in doorway.line]
    return min(projections) - _CUT_MARGIN, max(projections) + _CUT_MARGIN


def _bisect_longest_axis(coordinates: Array) -> _Cut | None:
    """Return a fallback cut for interlocked claims, or None if they are too small to matter."""
    sizes = np.ptp(coordinates, axis=0)
    axis = int(sizes.argmax())
    if sizes[axis] < _CUT_MARGIN:
        return None
    return _Cut(0, (1, 1j)[axis], float(coordinates[:, axis].min() + sizes[axis] / 2))


def _split_partition(partition: _Partition, claim_vertices: _ClaimVertices, cut: _Cut) -> Iterator[_Partition]:
    lows, highs = claim_vertices.project_extents(cut.normal)
    extent = 4 * max(map(abs, partition.cell.bounds)) + 1
    for side in (1, -1):
        corners = [
            cut.normal * complex(cut.offset + side * normal_offset, tangent_offset)
            for normal_offset, tangent_offset in _make_half_plane(extent)
        ]
        half_plane = shapely.polygons(to_xy_array(corners))
        cell = partition.cell & half_plane
        shapes = {}
        for (room, shape), *endpoints in zip(partition.shapes.items(), lows.tolist(), highs.tolist()):
            nearest, farthest = sorted(side * (end - cut.offset) for end in endpoints)
            if nearest >= 0:
                shapes[room] = shape
            elif farthest > 0 and (clipped_shape := to_polygonal(shape & half_plane)).area:
                shapes[room] = clipped_shape
        doorways = [doorway for doorway in partition.doorways if _extends_to_side(doorway, cut, side)]
        yield _Partition(cell, shapes or dict(list(partition.shapes.items())[:1]), doorways, partition.depth + 1)


def _make_half_plane(extent: float) -> list[tuple[float, float]]:
    return [(0, -extent), (extent, -extent), (extent, extent), (0, extent)]


def _extends_to_side(doorway: Doorway, cut: _Cut, side: int) -> bool:
    return any(side * ((point / cut.normal).real - cut.offset) > -_DOORWAY_HALF_WIDTH for point in doorway.line)
