"""Detects collisions between placed marks, using only their geometry."""

from itertools import compress
from typing import NamedTuple

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, Geometry, to_linestrings, to_xy_array
from boardgen.layout.marks import MapMarks
from boardgen.layout.placement.mark_sizes import NO_ENTRY_RADIUS
from boardgen.lazy_imports import np, shapely
from boardgen.model.map import Edge

_ROUNDING_MARGIN = 0.02  # mm; marks that are closer touch once board.json has rounded them
_POINTS_PER_CHUNK = 6


class Collider(NamedTuple):
    """A mark as a shape plus padding. For example, a node is a point padded by its radius."""

    name: str
    shape: Geometry
    padding: float
    node: str | None = None
    edge: Edge | None = None
    is_line: bool = False
    is_sign: bool = False  # for an edge's kind or lock


def widen_patrol_edge_colliders(colliders: list[Collider], marks: MapMarks) -> list[Collider]:
    """Return `colliders` with each patrolled edge as wide as the tinted band that is printed under it."""
    width_by_edge = {edge: max(mark.width, mark.band_width - 1) for edge, mark in marks.edges.items()}
    return [
        collider._replace(padding=width_by_edge[collider.edge] / 2) if collider.is_line and collider.edge else collider
        for collider in colliders
    ]


def build_colliders(marks: MapMarks) -> list[Collider]:
    centers = [node.position for node in marks.nodes.values()]
    for mark in marks.edges.values():
        centers.append(mark.number_position)
        centers += [sign.position for sign in mark.signs]
        if mark.no_entry_position is not None:
            centers.append(mark.no_entry_position)
    # One batched call is much faster.
    point_by_position = dict(zip(centers, shapely.points(to_xy_array(np.array(centers)))))

    colliders = []
    for name, node in marks.nodes.items():
        colliders.append(Collider(f"node {name}", point_by_position[node.position], node.radius, node=name))
        if node.tag:
            colliders.append(Collider(f"the label of {name}", shapely.box(*node.tag.box.bounds), 0))
    edges_by_endpoints = {}
    lines = to_linestrings([mark.polyline for mark in marks.edges.values()])
    for (edge, mark), line in zip(marks.edges.items(), lines):
        edges_by_endpoints[mark.edge.start, mark.edge.end] = edges_by_endpoints[mark.edge.end, mark.edge.start] = edge
        colliders.append(Collider(f"path {edge.name}", line, mark.width / 2, edge=edge, is_line=True))
        colliders.append(
            Collider(
                f"the number on {edge.name}",
                point_by_position[mark.number_position],
                mark.number_radius + _ROUNDING_MARGIN,
                edge=edge,
            )
        )
        for sign in mark.signs:
            colliders.append(
                Collider(
                    f"the {sign.kind} on {edge.name}",
                    point_by_position[sign.position],
                    sign.radius,
                    edge=edge,
                    is_sign=True,
                )
            )
        if mark.no_entry_position is not None:
            colliders.append(
                Collider(
                    f"the sign on {edge.name}", point_by_position[mark.no_entry_position], NO_ENTRY_RADIUS, edge=edge
                )
            )
    outlines = shapely.polygons(to_xy_array(np.array([mark.outline for mark in marks.arrows]))) if marks.arrows else []
    for arrow, outline in zip(marks.arrows, outlines):
        node_name = arrow.arrow.node
        neighbor = arrow.arrow.to
        colliders.append(
            Collider(
                f"an arrow from {node_name} to {neighbor}", outline, 0, edge=edges_by_endpoints[node_name, neighbor]
            )
        )
    return colliders


class ObstacleIndex:
    """A spatial index of colliders. Long polylines are split into chunks to keep their boxes tight."""

    def __init__(self, colliders: list[Collider]) -> None:
        self.colliders = colliders
        self.shapes = np.array([collider.shape for collider in colliders])
        self.paddings = np.array([collider.padding for collider in colliders])
        self._chunks, self._chunk_owners = _split_into_chunks(self.shapes)
        self._chunk_paddings = self.paddings[self._chunk_owners]
        self._tree = shapely.STRtree(_make_padded_boxes(self._chunks, self._chunk_paddings))

    def find_overlaps(self, shapes: Array, paddings: Array) -> tuple[Array, Array]:
        """Return the indexes into `shapes` and into the colliders of each overlapping pair."""
        shape_indexes, chunk_indexes = self._tree.query(_make_padded_boxes(shapes, paddings))
        is_close = shapely.dwithin(
            self._chunks[chunk_indexes],
            shapes[shape_indexes],
            paddings[shape_indexes] + self._chunk_paddings[chunk_indexes],
        )
        return self._deduplicate_pairs(shape_indexes[is_close], self._chunk_owners[chunk_indexes[is_close]])

    def has_any_within(self, box: Box, distance: float) -> bool:
        """Return whether any collider is within `distance` of `box`, stopping at the first."""
        polygon = shapely.box(*box.bounds)
        nearby_chunks = self._tree.query(shapely.box(*box.expand(distance).bounds)).tolist()
        return any(
            self._chunks[index].dwithin(polygon, distance + self._chunk_paddings[index]) for index in nearby_chunks
        )

    def find_nearby_pairs(self) -> list[tuple[int, int]]:
        """Return the sorted, unique pairs of colliders whose bounding boxes intersect."""
        first, second = self._chunk_owners[self._tree.query(self._tree.geometries)]
        is_ordered = first < second
        first, second = self._deduplicate_pairs(first[is_ordered], second[is_ordered])
        return list(zip(first.tolist(), second.tolist()))

    def _deduplicate_pairs(self, indexes: Array, collider_indexes: Array) -> tuple[Array, Array]:
        """Sort the pairs, and remove duplicates that come from several chunks of one polyline."""
        count = len(self.colliders)
        pairs = np.array(sorted(set((indexes * count + collider_indexes).tolist())), int)
        return pairs // count, pairs % count


def _make_padded_boxes(shapes: Array, paddings: Array) -> Array:
    bounds = shapely.bounds(shapes) + paddings[:, None] * [-1, -1, 1, 1]
    return np.asarray(shapely.box(*bounds.T))


def _split_into_chunks(shapes: Array) -> tuple[Array, Array]:
    """Return `shapes` with long polylines split up, and the source index of each chunk."""
    point_counts = shapely.get_num_points(shapes)
    short_indexes = np.flatnonzero(point_counts <= _POINTS_PER_CHUNK)
    long_indexes = np.flatnonzero(point_counts > _POINTS_PER_CHUNK)
    if not len(long_indexes):
        return shapes, short_indexes
    points = shapely.get_coordinates(shapes[long_indexes])
    owners = short_indexes.tolist()
    spans = []
    first = 0
    for owner in long_indexes.tolist():
        last = first + int(point_counts[owner]) - 1
        for start in range(first, last, _POINTS_PER_CHUNK - 1):
            owners.append(owner)
            spans.append((start, last))
        first = last + 1
    starts, lasts = np.array(spans).T[:, :, None]
    # The last chunk repeats its end point, so that all chunks have the same number of points.
    chunks = shapely.linestrings(points[np.minimum(starts + np.arange(_POINTS_PER_CHUNK), lasts)])
    return np.concatenate([shapes[short_indexes], chunks]), np.array(owners)


def find_collisions(marks: MapMarks, planned_crossings: set[frozenset[Edge]]) -> list[tuple[Collider, Collider]]:
    obstacles = ObstacleIndex(build_colliders(marks))
    pairs = []
    for i, j in obstacles.find_nearby_pairs():
        a = obstacles.colliders[i]
        b = obstacles.colliders[j]
        if b.is_line and not a.is_line:
            a, b = b, a
        # This filter is much cheaper than the distance test, so it runs first.
        if not _is_contact_allowed(a, b, planned_crossings):
            pairs.append((a, b))
    is_touching = shapely.dwithin(
        [a.shape for a, _ in pairs], [b.shape for _, b in pairs], [a.padding + b.padding for a, b in pairs]
    )
    return [(a, b) for a, b in compress(pairs, is_touching) if not _touch_only_at_node(a, b)]


def _is_contact_allowed(line: Collider, other: Collider, planned_crossings: set[frozenset[Edge]]) -> bool:
    """Return whether `line` is an edge and `other` is its own mark, its node or a planned crossing."""
    if not (line.is_line and line.edge):
        return False
    if other.is_line:
        return frozenset((line.edge, other.edge)) in planned_crossings
    return other.edge == line.edge or other.node in (line.edge.start, line.edge.end)


def _touch_only_at_node(a: Collider, b: Collider) -> bool:
    if not (a.is_line and b.is_line and a.edge and b.edge):
        return False
    return bool({a.edge.start, a.edge.end} & {b.edge.start, b.edge.end}) and not a.shape.crosses(b.shape)
