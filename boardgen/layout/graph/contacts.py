"""Keeps vertices away from each other and from segments that they do not belong to."""

from boardgen.geometry.polylines import Array, compute_cross_product
from boardgen.lazy_imports import np

_EDGE_GAP = 2.2
_PREFERRED_EXTRA_GAP = 11.0  # so that unconnected nodes do not look connected
_MIN_SKIN = 7.0
_MAX_APPROACH_FRACTION = 0.8  # of the distance to a crossing, per step
_MAX_COORDINATE = 32_000  # mm; larger values are clipped to fit int16, and filtered exactly later
_BATCH_SIZE = 128  # vertices that are compared with all segments at once


class ContactList:
    """A Verlet list of nearby vertex-segment pairs, rebuilt when a vertex moves farther than its skin (a margin)."""

    def __init__(
        self,
        starts: Array,
        ends: Array,
        radii: Array,
        half_widths: Array,
        node_count: int,
        node_gap: float,
        wall_gap: float,
    ) -> None:
        self.node_gap = node_gap
        self.radii = radii
        self.wall_gaps = np.where(np.arange(len(radii)) < node_count, wall_gap, 0.0)
        self.extra_gaps = np.where(np.arange(len(radii)) < node_count, _PREFERRED_EXTRA_GAP, 0.0)
        # Each vertex also counts as a zero-length segment.
        self.segment_start = np.concatenate([starts, np.arange(len(radii))])
        self.segment_end = np.concatenate([ends, np.arange(len(radii))])
        self.thickness = np.concatenate([half_widths + _EDGE_GAP, radii])
        self.reference_points: Array | None = None
        self.skins = np.zeros(len(radii))

    def rebuild_if_stale(self, points: Array, displacement: Array) -> bool:
        """Ensure that every pair that can touch during `displacement` is listed. Return True if rebuilt."""
        step_lengths = np.abs(displacement)
        if self.reference_points is not None:
            drift = points - self.reference_points
            max_drift = np.maximum(np.abs(drift), np.abs(drift + displacement))
            is_oversized = self.skins.max() > max(_MIN_SKIN, 10 * step_lengths.max())
            if (max_drift < self.skins).all() and not is_oversized:
                return False
        self.reference_points = points.copy()
        self.skins = np.maximum(_MIN_SKIN, 2 * step_lengths)
        self._rebuild_pairs(points)
        return True

    def _rebuild_pairs(self, points: Array) -> None:
        """List each nearby pair as a vertex, a segment's endpoints and their minimum distance."""
        starts = self.segment_start
        ends = self.segment_end
        skins = np.maximum(self.skins[starts], self.skins[ends])
        margins = self.thickness + skins + np.where(starts == ends, self.node_gap, 0)
        search_radii = self.radii + self.extra_gaps + self.skins
        vertex, segment = _find_overlapping_pairs(points, search_radii, points[starts], points[ends], margins)
        start = starts[segment]
        end = ends[segment]
        valid_indexes = np.flatnonzero(np.where(start == end, vertex < start, (vertex != start) & (vertex != end)))
        self.vertex = vertex[valid_indexes]
        self.start = start[valid_indexes]
        self.end = end[valid_indexes]
        segment = segment[valid_indexes]

        distance = np.abs(self._compute_separations(points)[0])
        nearby_indexes = np.flatnonzero(distance < search_radii[self.vertex] + margins[segment])
        self.vertex = self.vertex[nearby_indexes]
        self.start = self.start[nearby_indexes]
        self.end = self.end[nearby_indexes]

        # Few pairs are so close that the vertex could reach the segment before they are listed again.
        is_crossable = distance[nearby_indexes] < self.skins[self.vertex] + skins[segment[nearby_indexes]]
        self.crossable_pairs = np.array([self.vertex, self.start, self.end])[:, is_crossable & (self.start != self.end)]

        radius = self.radii[self.vertex]
        thickness = self.thickness[segment[nearby_indexes]]
        smaller_size = np.minimum(radius, thickness)
        gap_fraction = np.clip(smaller_size / 4.5 - 1, 0, 1)  # Something as small as a bend needs no gap.
        self.min_distance = radius + thickness + self.node_gap * gap_fraction * (self.start == self.end)
        self.preferred_distance = self.min_distance + self.extra_gaps[self.vertex]
        # A wall may have to pass between a node and another room's edge. The preferred distance already covers that.
        self.min_distance += self.wall_gaps[self.vertex] * (self.start != self.end)

    def _compute_separations(self, points: Array) -> tuple[Array, Array]:
        """Return each pair's vector from the nearest point of the segment, and that point's fraction."""
        start = points[self.start]
        segment_vector = points[self.end] - start
        vertex_offset = points[self.vertex] - start
        length_squared = segment_vector.real**2 + segment_vector.imag**2 + 1e-18
        fraction = ((vertex_offset * segment_vector.conj()).real / length_squared).clip(0, 1)
        return vertex_offset - fraction * segment_vector, fraction

    def compute_barrier(self, points: Array, weight: float, repulsion: float) -> tuple[float, list[Array], list[Array]]:
        """Return a log-barrier energy that is zero at the minimum distance and infinite at contact."""
        separation, fraction = self._compute_separations(points)
        distance = np.abs(separation) + 1e-12
        active_indexes = np.flatnonzero(distance < self.preferred_distance)
        separation = separation[active_indexes]
        fraction = fraction[active_indexes]
        distance = distance[active_indexes]
        min_distance = self.min_distance[active_indexes]
        penetration = min_distance * np.log(np.maximum(1, min_distance / distance))
        deficit = self.preferred_distance[active_indexes] - distance
        gradient = -2 * (weight * penetration * min_distance / distance + repulsion * deficit) / distance * separation
        vertices = [self.vertex[active_indexes], self.start[active_indexes], self.end[active_indexes]]
        energy = weight * penetration @ penetration + repulsion * deficit @ deficit
        return energy, vertices, [gradient, (fraction - 1) * gradient, -fraction * gradient]

    def compute_safe_fraction(self, points: Array, displacement: Array) -> float:
        """Return the fraction of `displacement` that is possible before a vertex crosses a segment."""
        vertex, start, end = self.crossable_pairs
        segment_vector = points[end] - points[start]
        vertex_offset = points[vertex] - points[start]
        segment_change = displacement[end] - displacement[start]
        offset_change = displacement[vertex] - displacement[start]
        # The vertex is on the segment's line where this quadratic in the step fraction is zero.
        constant = compute_cross_product(segment_vector, vertex_offset)
        quadratic = compute_cross_product(segment_change, offset_change)
        linear = compute_cross_product(segment_vector, offset_change) + compute_cross_product(
            segment_change, vertex_offset
        )
        candidates = np.flatnonzero(np.abs(constant) < np.abs(linear) + np.abs(quadratic))
        if not len(candidates):
            return 1.0
        constant = constant[candidates]
        linear = linear[candidates]
        quadratic = quadratic[candidates]
        with np.errstate(all="ignore"):
            # This form of the two roots loses no precision when one of them is tiny.
            discriminant_root = np.sqrt(linear * linear - 4 * quadratic * constant)
            half_sum = -(linear + np.copysign(discriminant_root, linear)) / 2
            roots = np.array([constant / half_sum, half_sum / quadratic])
            offset_at_root = vertex_offset[candidates] + roots * offset_change[candidates]
            segment_at_root = segment_vector[candidates] + roots * segment_change[candidates]
            fraction = (offset_at_root / segment_at_root).real
            is_during_step = (roots > 0) & (roots <= 1)
            is_on_segment = (fraction > -1e-6) & (fraction < 1 + 1e-6)
            hit_times = roots[is_during_step & is_on_segment]
        if not len(hit_times):
            return 1.0
        return _MAX_APPROACH_FRACTION * float(hit_times.min())


def _find_overlapping_pairs(
    points: Array, search_radii: Array, starts: Array, ends: Array, margins: Array
) -> tuple[Array, Array]:
    """Return the point-segment pairs whose padded boxes overlap. An STRtree would be slower."""
    left, top, right, bottom = _compute_padded_bounds(starts, ends, margins)
    point_boxes = _compute_padded_bounds(points, points, search_radii)
    order = points.real.argsort(kind="stable")
    point_indexes = []
    segment_indexes = []
    for batch_start in range(0, len(order), _BATCH_SIZE):
        batch = order[batch_start : batch_start + _BATCH_SIZE]
        west, north, east, south = point_boxes[:, batch, None]
        nearby_indexes = np.flatnonzero((left <= east.max()) & (right >= west.min()))
        is_overlapping = (left[nearby_indexes] <= east) & (right[nearby_indexes] >= west)
        is_overlapping &= (top[nearby_indexes] <= south) & (bottom[nearby_indexes] >= north)
        rows, columns = np.divmod(np.flatnonzero(is_overlapping), len(nearby_indexes))
        point_indexes.append(batch[rows])
        segment_indexes.append(nearby_indexes[columns])
    return np.concatenate(point_indexes), np.concatenate(segment_indexes)


def _compute_padded_bounds(starts: Array, ends: Array, margins: Array) -> Array:
    """Return rows of left, top, right and bottom as int16 millimetres, which compare fastest."""
    left = np.minimum(starts.real, ends.real) - margins
    top = np.minimum(starts.imag, ends.imag) - margins
    right = np.maximum(starts.real, ends.real) + margins
    bottom = np.maximum(starts.imag, ends.imag) + margins
    bounds = np.array([np.floor(left), np.floor(top), np.ceil(right), np.ceil(bottom)])
    return np.asarray(bounds.clip(-_MAX_COORDINATE, _MAX_COORDINATE), np.int16)
