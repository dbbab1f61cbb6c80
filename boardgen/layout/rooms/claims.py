"""Computes each room's claim: the area that its nodes, tags and edges need, plus wall clearance."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from boardgen.geometry.polylines import (
    Geometry,
    Line,
    extract_subpath,
    measure_length,
    to_linestring,
    to_linestrings,
    to_xy_array,
)
from boardgen.layout.marks import EdgeMark, MapMarks, NodeMark
from boardgen.layout.placement.mark_sizes import ARROW_HALF_WIDTH, BAND_WIDTH, lay_out_arrow_stack
from boardgen.layout.rooms.doorways import find_doorway_span
from boardgen.layout.rooms.floor_plan import WALL_WIDTH
from boardgen.lazy_imports import np, nx, shapely
from boardgen.model.map import Edge
from boardgen.model.rooms import Room

_CLEARANCE = WALL_WIDTH / 2 + 0.7  # from a mark to a wall's center line, if there is space
_MIN_CLEARANCE = 0.25
EDGE_HALF_WIDTH = BAND_WIDTH / 2 + WALL_WIDTH / 2
_THIN_HALF_WIDTH = 0.6
_TAPER_LENGTH = 5.0  # A claim is thin this close to a doorway, so that an oblique wall can pass.
# A dodecagon around the unit circle, with four axis-aligned sides.
_UNIT_DODECAGON = tuple(cmath.rect(1 / math.cos(math.pi / 12), math.pi * (2 * k + 1) / 12) for k in range(12))
_CACHE_SIZE = 512
_CROSSING_EDGE_CLAIM_LENGTH = 4.0


@dataclass(frozen=True)
class Doorway:
    edge: Edge
    rooms: tuple[int, int]
    line: Line


@dataclass(frozen=True)
class RoomClaims:
    """The disjoint areas that the rooms must contain, keyed by room index."""

    shapes: dict[int, Geometry]
    lines: dict[int, list[Line]]  # the parts of edges that each room must cover
    doorways: list[Doorway]


def select_non_crossing_edges(marks: MapMarks, ordered_edges: Sequence[Edge]) -> list[Edge]:
    """Greedily select each of `ordered_edges` that crosses none selected before it."""
    crossed_by_index = defaultdict(set)
    for later_index, earlier_index in _find_crossing_lines(tuple(marks.edges[edge].polyline for edge in ordered_edges)):
        crossed_by_index[later_index].add(earlier_index)
    selected_indexes: set[int] = set()
    for index in range(len(ordered_edges)):
        if selected_indexes.isdisjoint(crossed_by_index[index]):
            selected_indexes.add(index)
    return [edge for index, edge in enumerate(ordered_edges) if index in selected_indexes]


@lru_cache(1)
def _find_crossing_lines(lines: tuple[Line, ...]) -> list[tuple[int, int]]:
    """Return the index pairs of `lines` that cross, with the larger index first."""
    shapes = to_linestrings(lines)
    nearby_pairs = shapely.STRtree(shapes).query(shapes)
    later_indexes, earlier_indexes = nearby_pairs[:, nearby_pairs[0] > nearby_pairs[1]]
    is_crossing = shapely.crosses(shapes[later_indexes], shapes[earlier_indexes])
    return list(zip(later_indexes[is_crossing].tolist(), earlier_indexes[is_crossing].tolist()))


def compute_claims(marks: MapMarks, rooms: Sequence[Room], are_signs_fixed: bool) -> RoomClaims:
    room_index_by_node = {node: index for index, room in enumerate(rooms) for node in room.nodes}
    wide_lines: dict[int, list[Line]] = defaultdict(list)
    thin_lines: dict[int, list[Line]] = defaultdict(list)
    doorway_tips: dict[int, list[Line]] = defaultdict(list)
    number_discs: dict[int, list[NodeMark]] = defaultdict(list)  # Walls must avoid these like nodes.
    doorways = []

    def get_priority(edge: Edge) -> tuple[bool, float]:
        return room_index_by_node[edge.start] != room_index_by_node[edge.end], measure_length(
            marks.edges[edge].polyline
        )

    # Of two edges that cross, one has to pass through the other's room.
    planar_edges = set(select_non_crossing_edges(marks, sorted(marks.edges, key=get_priority)))
    for edge, mark in marks.edges.items():
        end_rooms = room_index_by_node[edge.start], room_index_by_node[edge.end]
        total_length = measure_length(mark.polyline)
        if edge not in planar_edges:
            wide_lines[end_rooms[0]].append(
                extract_subpath(mark.polyline, 0, marks.nodes[edge.start].radius + _CROSSING_EDGE_CLAIM_LENGTH)
            )
            wide_lines[end_rooms[1]].append(
                extract_subpath(
                    mark.polyline,
                    total_length - marks.nodes[edge.end].radius - _CROSSING_EDGE_CLAIM_LENGTH,
                    total_length,
                )
            )
        elif end_rooms[0] == end_rooms[1]:
            wide_lines[end_rooms[0]].append(mark.polyline)
            thin_lines[end_rooms[0]].append(mark.polyline)
            number_discs[end_rooms[0]].append(NodeMark(mark.number_position, mark.number_radius))
        else:
            start, end = find_doorway_span(mark, marks, are_signs_fixed)
            doorways.append(Doorway(edge, end_rooms, extract_subpath(mark.polyline, start, end)))
            wide_lines[end_rooms[0]].append(extract_subpath(mark.polyline, 0, max(1, start - _TAPER_LENGTH)))
            wide_lines[end_rooms[1]].append(
                extract_subpath(mark.polyline, min(total_length - 1, end + _TAPER_LENGTH), total_length)
            )
            thin_lines[end_rooms[0]].append(extract_subpath(mark.polyline, 0, start))
            thin_lines[end_rooms[1]].append(extract_subpath(mark.polyline, end, total_length))
            doorway_tips[end_rooms[0]].append(extract_subpath(mark.polyline, max(0, start - _TAPER_LENGTH - 1), start))
            doorway_tips[end_rooms[1]].append(
                extract_subpath(mark.polyline, end, min(total_length, end + _TAPER_LENGTH + 1))
            )
    node_marks_by_room = [tuple(marks.nodes[name] for name in room.nodes) for room in rooms]
    padded_shapes = [
        _build_padded_claim(node_marks_by_room[index], tuple(wide_lines[index]), tuple(doorway_tips[index]))
        for index in range(len(rooms))
    ]
    for name, stack in _iter_wide_arrow_stacks(marks, planar_edges):
        padded_shapes[room_index_by_node[name]] |= stack.buffer(_CLEARANCE, join_style="mitre")
    for index, room in enumerate(rooms):
        for connector in _find_connectors(marks, room, planar_edges, index, padded_shapes, doorways):
            wide_lines[index].append(connector)
            thin_lines[index].append(connector)
            padded_shapes[index] |= to_linestring(connector).buffer(EDGE_HALF_WIDTH, cap_style="flat")
    shapes = _remove_overlaps(
        padded_shapes,
        lambda index: _build_minimal_claim(
            (*node_marks_by_room[index], *number_discs[index]), tuple(thin_lines[index])
        ),
    )
    return RoomClaims(shapes, {index: wide_lines[index] + doorway_tips[index] for index in shapes}, doorways)


def _iter_wide_arrow_stacks(marks: MapMarks, edges: set[Edge]) -> Iterator[tuple[str, shapely.Geometry]]:
    """Yield (node, hull) for each two-column arrow stack, which is wider than its edge's claim."""
    stacks = defaultdict(list)
    for mark in marks.arrows:
        stacks[mark.arrow.node, mark.arrow.to].append(mark.outline)
    endpoints = {frozenset((edge.start, edge.end)) for edge in edges}
    for (name, neighbor), outlines in stacks.items():
        is_wide = lay_out_arrow_stack(len(outlines), marks.nodes[name].radius).half_width > ARROW_HALF_WIDTH
        if is_wide and {name, neighbor} in endpoints:
            yield name, shapely.multipoints(to_xy_array(np.ravel(outlines))).convex_hull


# Claims are computed twice, before and after the tags are placed, and most rooms do not change.
@lru_cache(_CACHE_SIZE)
def _build_padded_claim(
    nodes: tuple[NodeMark, ...], wide_lines: tuple[Line, ...], doorway_tips: tuple[Line, ...]
) -> shapely.Geometry:
    half_widths = [EDGE_HALF_WIDTH] * len(wide_lines) + [_THIN_HALF_WIDTH] * len(doorway_tips)
    return shapely.union_all(
        [
            *_build_node_shapes(nodes, _CLEARANCE, EDGE_HALF_WIDTH),
            *_buffer_lines(wide_lines + doorway_tips, half_widths),
        ]
    )


@lru_cache(_CACHE_SIZE)
def _build_minimal_claim(nodes: tuple[NodeMark, ...], lines: tuple[Line, ...]) -> shapely.Geometry:
    return shapely.union_all(
        [*_build_node_shapes(nodes, _MIN_CLEARANCE, _THIN_HALF_WIDTH), *_buffer_lines(lines, _THIN_HALF_WIDTH)]
    )


def _build_node_shapes(nodes: tuple[NodeMark, ...], clearance: float, leader_width: float) -> list[shapely.Geometry]:
    rings = [[node.position + (node.radius + clearance) * corner for corner in _UNIT_DODECAGON] for node in nodes]
    shapes = list(shapely.polygons(to_xy_array(np.array(rings))))
    for node in nodes:
        if node.tag:
            shapes.append(shapely.box(*node.tag.box.expand(clearance).bounds))
            shapes += _buffer_lines([(node.position, node.tag.box.center)], leader_width / 2)
    return shapes


def _buffer_lines(lines: Sequence[Line], half_width: float | list[float]) -> list[shapely.Geometry]:
    return list(shapely.buffer(to_linestrings(lines), half_width, quad_segs=1, cap_style="flat"))


def _find_connectors(
    marks: MapMarks,
    room: Room,
    planar_edges: set[Edge],
    room_index: int,
    padded_shapes: Sequence[shapely.Geometry],
    doorways: list[Doorway],
) -> list[Line]:
    """Return strips of floor that join the parts of `room` that none of its own edges connects."""
    if len(room.nodes) == 1 or isinstance(padded_shapes[room_index], shapely.Polygon):
        return []
    components = nx.utils.UnionFind(room.nodes)
    for edge in planar_edges:
        if edge.start in room.nodes and edge.end in room.nodes:
            components.union(edge.start, edge.end)
    foreign_shapes = [shape for other_index, shape in enumerate(padded_shapes) if other_index != room_index]
    foreign_shapes += [
        to_linestring(other_doorway.line) for other_doorway in doorways if room_index not in other_doorway.rooms
    ]
    obstacles = shapely.STRtree(foreign_shapes)
    positions = {name: marks.nodes[name].position for name in room.nodes}
    connectors: list[Line] = []
    for first, second in sorted(
        combinations(room.nodes, 2), key=lambda pair: abs(positions[pair[0]] - positions[pair[1]])
    ):
        if components[first] == components[second]:
            continue
        corners = (
            complex(positions[first].real, positions[second].imag),
            complex(positions[second].real, positions[first].imag),
        )
        for connector in (
            (positions[first], positions[second]),
            *((positions[first], corner, positions[second]) for corner in corners),
        ):
            if not len(obstacles.query(to_linestring(connector), predicate="dwithin", distance=WALL_WIDTH)):
                components.union(first, second)
                connectors.append(connector)
                break
    return connectors


def _remove_overlaps(
    padded_shapes: list[shapely.Geometry], get_minimal_claim: Callable[[int], shapely.Geometry]
) -> dict[int, shapely.Geometry]:
    """Make the claims disjoint. Padding that two rooms claim is removed from both."""
    overlapping_rooms = defaultdict(list)
    for first, other in shapely.STRtree(padded_shapes).query(padded_shapes, predicate="intersects").T.tolist():
        if first != other:
            overlapping_rooms[first].append(other)
    shapes = dict(enumerate(padded_shapes))
    for index, others in overlapping_rooms.items():
        minimal_claim = get_minimal_claim(index) - shapely.union_all(
            [get_minimal_claim(other) for other in others if other < index]
        )
        shapes[index] = (
            padded_shapes[index] - shapely.union_all([padded_shapes[other] for other in others])
        ) | minimal_claim
    return shapes


def measure_opening_width(mark: EdgeMark) -> float:
    """Return the width of the wall opening that the edge of `mark` needs."""
    return max(mark.band_width, mark.width, 2 * mark.number_radius + 2) + 2.6
