"""The energy function that the layout minimizes. Gradients are complex: dE/dx + i dE/dy."""

import math
from dataclasses import dataclass
from itertools import pairwise

from boardgen.geometry.polylines import Array
from boardgen.layout.graph.contacts import ContactList
from boardgen.layout.graph.planarized_graph import BEND_RADIUS, PlanarizedGraph
from boardgen.layout.placement.mark_sizes import ARROW_HALF_WIDTH, BAND_WIDTH, WALL_GAP
from boardgen.lazy_imports import np
from boardgen.model.print_settings import Size

_LENGTH_MARGIN = 0.7  # Penalties are soft, so minimum lengths are padded by this much.
_CROSSING_CLEARANCE = 7.5
_BEND_CLEARANCE = 3.0
_MIN_CROSSING_ANGLE = math.radians(50)
_PREFERRED_ANGLE = math.radians(55)
_MAX_DIRECTION_DEVIATION = math.radians(26)
_DIRECTION_SOFTNESS = 0.08  # radians past the maximum deviation at which the torque peaks
_AXIS_SNAP_ANGLE = math.radians(9)
_BOUNDS_SOFTNESS = 7.0
_MIN_ANGLE_WEIGHT = 2500  # for an angle that is too small for its marks
_PREFERRED_ANGLE_WEIGHT = 40
_CROSSING_STRAIGHTNESS_WEIGHT = 900
_BEND_STRAIGHTNESS_WEIGHT = 25  # per inner vertex of the edge
_DIRECTION_WEIGHT = 110.0  # for an edge's deviation from its direction in the spec
_TAG_TENSION = 4.0  # of the spring from a node to its tag; an edge's is 1
_PAPER_ASPECT_RATIO = 1.35
type EnergyTerm = tuple[float, list[Array], list[Array]]  # energy, vertex indexes, gradients at those vertices


@dataclass(frozen=True)
class EnergyWeights:
    """Weights of the energy terms. `stiffness` keeps marks apart; the others are aesthetic."""

    stiffness: float = 1.0
    pressure: float = 0.0  # on the board's area
    repulsion: float = 0.02
    has_proportional_lengths: bool = True  # An edge with a larger `length` is drawn longer.
    direction_limit: float = 1800.0  # keeps each edge near its direction in the spec
    axis_alignment: float = 70.0  # keeps horizontal and vertical edges aligned
    even_angles: float = 0.0
    round_loops: float = 0.0
    octilinearity: float = 0.0  # toward multiples of 45 degrees, for edges without given positions
    aspect_ratio: float = 0.0  # toward the aspect ratio of landscape paper
    pin_attraction: float = 0.0
    max_size: Size | None = None
    max_size_pressure: float = 0.0  # the maximum pressure used to reach `max_size`


class EnergyFunction:
    """Maps vertex positions to the energy and its gradient. Each term is one method."""

    def __init__(self, graph: PlanarizedGraph, weights: EnergyWeights) -> None:
        self.weights = weights
        self.vertex_count = len(graph.points)
        self.radii = np.array(graph.radii)
        # A bend is only a line, so it may come closer to the bounding box than a node.
        self.bounds_radii = np.where(self.radii == BEND_RADIUS, -9, self.radii)
        self._init_segments(graph)
        self._init_angles(graph)
        self._init_directions(graph)
        self._init_loops(graph)
        self.pinned_vertices = np.flatnonzero(graph.initial_layout.is_pinned)
        self.pinned_positions = graph.initial_layout.given_positions[self.pinned_vertices]
        self.contacts = ContactList(
            self.segment_start,
            self.segment_end,
            self.radii,
            self.half_widths,
            len(graph.node_names),
            graph.requirements.spacing.node_gap,
            WALL_GAP if graph.requirements.map.has_rooms else 0,
        )

    def _init_segments(self, graph: PlanarizedGraph) -> None:
        """Build the table of (start, end, minimum length, rest length, half width) per segment."""
        requirements = graph.requirements
        rows = []
        lengths = sorted(edge.length for edge in requirements.map.edges)
        median_length = lengths[len(lengths) // 2]
        for index, (edge, edge_vertices) in enumerate(zip(requirements.map.edges, graph.vertices_by_edge)):
            clearances = [
                _CROSSING_CLEARANCE if vertex in graph.crossing_vertices else _BEND_CLEARANCE
                for vertex in edge_vertices
            ]
            clearances[0] = requirements.measure_end_length(edge.start, edge.end)
            clearances[-1] = requirements.measure_end_length(edge.end, edge.start)
            min_lengths = [
                before + after + _LENGTH_MARGIN + graph.extra_lengths[index] for before, after in pairwise(clearances)
            ]
            # The edge's number goes on the segment with the most slack.
            current_lengths = [abs(end - start) for start, end in pairwise(graph.get_polyline(index))]
            slack = [length - min_length for length, min_length in zip(current_lengths, min_lengths)]
            max_slack_index = slack.index(max(slack))
            min_lengths[max_slack_index] += requirements.measure_middle_length(edge)
            preferred_length = graph.initial_layout.typical_length * min(1.7, (edge.length / median_length) ** 0.35)
            stretch = max(1, preferred_length / sum(min_lengths)) if self.weights.has_proportional_lengths else 1
            arrows_out = requirements.get_arrow_stack(edge.start, edge.end)
            arrows_back = requirements.get_arrow_stack(edge.end, edge.start)
            half_width = max(arrows_out.half_width, arrows_back.half_width)
            if len(edge_vertices) > 2 and requirements.map.patrols_by_edge[edge]:
                # Without this, the patrol's tinted band would appear to touch the nodes that it curves around.
                half_width = max(half_width, BAND_WIDTH / 2 + 1)
            for (start, end), min_length in zip(pairwise(edge_vertices), min_lengths):
                rows.append((start, end, min_length, min_length * stretch, half_width))
        self.edge_segment_count = len(rows)
        for node, tag_vertex in graph.tag_vertex_by_node.items():
            contact_distance = graph.radii[node] + graph.radii[tag_vertex]
            rows.append((node, tag_vertex, contact_distance, contact_distance, -ARROW_HALF_WIDTH))
        table = np.array(rows)
        self.segment_start, self.segment_end = table[:, :2].T.astype(int)
        self.min_lengths, self.rest_lengths, self.half_widths = table[:, 2:].T
        is_edge = np.arange(len(rows)) < self.edge_segment_count
        self.tension = np.where(is_edge, 1.0, _TAG_TENSION)

    def _init_angles(self, graph: PlanarizedGraph) -> None:
        """Build the table of (apex, arm a, arm b, minimum angle, preferred angle, weight, even angle)."""
        rows = []
        for vertex, incident_segments in graph.get_incident_segments().items():
            if len(incident_segments) < 2:
                continue
            for (_, arm_a, edge_a), (_, arm_b, edge_b) in pairwise([*incident_segments, incident_segments[0]]):
                is_node = vertex < len(graph.node_names)
                if is_node:
                    min_angle = (
                        graph.compute_clearance_angle(vertex, edge_a)
                        + graph.compute_clearance_angle(vertex, edge_b)
                        + 0.02
                    )
                    even_angle = 2 * math.pi / len(incident_segments)
                    rows.append(
                        (
                            vertex,
                            arm_a,
                            arm_b,
                            min_angle,
                            min(_PREFERRED_ANGLE, even_angle),
                            _PREFERRED_ANGLE_WEIGHT,
                            even_angle,
                        )
                    )
                else:
                    min_angle = _MIN_CROSSING_ANGLE if vertex in graph.crossing_vertices else math.pi / 2
                    rows.append((vertex, arm_a, arm_b, min_angle, 0, 0, 0))
        # An edge is straight at a vertex if the angles on both of its sides are 180 degrees.
        for edge_vertices in graph.vertices_by_edge:
            inner_vertex_count = len(edge_vertices) - 2
            for before, vertex, after in zip(edge_vertices, edge_vertices[1:], edge_vertices[2:]):
                weight = (
                    _CROSSING_STRAIGHTNESS_WEIGHT
                    if vertex in graph.crossing_vertices
                    else _BEND_STRAIGHTNESS_WEIGHT * inner_vertex_count
                )
                rows.append((vertex, before, after, 0, math.pi, weight, 0))
                rows.append((vertex, after, before, 0, math.pi, weight, 0))
        table = np.array(rows).reshape(-1, 7)
        self.apex, self.arm_a, self.arm_b = table[:, :3].T.astype(int)
        self.min_angle, self.preferred_angle, self.preferred_angle_weight, self.even_angle = table[:, 3:].T

    def _init_directions(self, graph: PlanarizedGraph) -> None:
        endpoints = graph.initial_layout.endpoints
        given_positions = graph.initial_layout.given_positions
        given_vectors = given_positions[endpoints[:, 1]] - given_positions[endpoints[:, 0]]
        self.has_given_direction = np.abs(given_vectors) > 0
        self.has_given_direction[list(graph.rerouted_edges)] = False
        self.endpoints = endpoints
        self.given_angle = np.angle(np.where(self.has_given_direction, given_vectors, 1))
        # An edge that is nearly horizontal or vertical in the spec snaps to that axis.
        axis_deviation = (self.given_angle + np.pi / 4) % (np.pi / 2) - np.pi / 4
        is_axis_aligned = np.abs(axis_deviation) < _AXIS_SNAP_ANGLE
        self.snap_offset = np.where(is_axis_aligned, -axis_deviation, 0)
        self.direction_weight = np.where(self.has_given_direction, _DIRECTION_WEIGHT, 0.0)
        self.axis_weight = np.where(is_axis_aligned & self.has_given_direction, self.weights.axis_alignment, 0.0)

    def _init_loops(self, graph: PlanarizedGraph) -> None:
        """Build the chords of the regular polygon that each patrol loop should approximate."""
        vertex_by_name = {name: vertex for vertex, name in enumerate(graph.node_names)}
        rows = []
        for patrol in graph.requirements.map.patrols:
            node_count = len(patrol.nodes)
            if self.weights.round_loops and patrol.kind == "loop" and node_count > 3:
                diameter = 1.15 * graph.initial_layout.typical_length / math.sin(math.pi / node_count)
                for skip in sorted({2, max(2, node_count // 4), node_count // 2}):
                    chord = diameter * math.sin(math.pi * skip / node_count)
                    for index, node in enumerate(patrol.nodes):
                        opposite_node = patrol.nodes[index - skip]
                        rows.append((vertex_by_name[node], vertex_by_name[opposite_node], chord))
        table = np.array(rows).reshape(-1, 3)
        self.chord_a, self.chord_b = table[:, :2].T.astype(int)
        self.chord_lengths = table[:, 2]

    def __call__(self, points: Array) -> tuple[float, Array]:
        terms = [
            self._compute_length_term,
            self._compute_angle_term,
            self._compute_direction_term,
            self._compute_contact_term,
            self._compute_area_term,
        ]
        if len(self.chord_lengths):
            terms.append(self._compute_loop_term)
        if self.weights.pin_attraction:
            terms.append(self._compute_pin_term)
        total = 0.0
        vertices = []
        gradients = []
        for term in terms:
            energy, term_vertices, term_gradients = term(points)
            total += energy
            vertices += term_vertices
            gradients += term_gradients
        all_vertices = np.concatenate(vertices)
        all_gradients = np.concatenate(gradients)
        gradient_x = np.bincount(all_vertices, all_gradients.real, self.vertex_count)
        gradient_y = np.bincount(all_vertices, all_gradients.imag, self.vertex_count)
        return total, gradient_x + 1j * gradient_y

    def _compute_length_term(self, points: Array) -> EnergyTerm:
        """Penalize segments below their minimum length, and pull each toward its rest length."""
        vector = points[self.segment_end] - points[self.segment_start]
        length = np.abs(vector) + 1e-12
        deficit = np.maximum(0, self.min_lengths - length)
        # The force saturates, so that an edge that must be long does not compress its surroundings.
        excess = length - self.rest_lengths
        soft_distance = np.sqrt(excess * excess + 100)
        stiffness = self.weights.stiffness
        gradient = (self.tension * excess / soft_distance - 2 * stiffness * deficit) / length * vector
        energy = stiffness * deficit @ deficit + self.tension @ soft_distance
        return energy, [self.segment_end, self.segment_start], [gradient, -gradient]

    def _compute_angle_term(self, points: Array) -> EnergyTerm:
        """Penalize angles that are below their minimum, preferred or evenly divided value."""
        first_arm = points[self.arm_a] - points[self.apex]
        second_arm = points[self.arm_b] - points[self.apex]
        angle = np.pi + np.angle(-second_arm * first_arm.conj())
        min_deficit = np.maximum(0, self.min_angle - angle)
        preferred_deficit = np.maximum(0, self.preferred_angle - angle)
        even_deficit = np.maximum(0, self.even_angle - angle)
        stiffness = _MIN_ANGLE_WEIGHT * self.weights.stiffness
        even_weight = self.weights.even_angles
        torque = 2 * (
            stiffness * min_deficit + self.preferred_angle_weight * preferred_deficit + even_weight * even_deficit
        )
        first_gradient = torque / (first_arm.real**2 + first_arm.imag**2) * 1j * first_arm
        second_gradient = torque / (second_arm.real**2 + second_arm.imag**2) * -1j * second_arm
        min_energy = stiffness * min_deficit @ min_deficit
        preferred_energy = self.preferred_angle_weight @ preferred_deficit**2
        even_energy = even_weight * even_deficit @ even_deficit
        energy = min_energy + preferred_energy + even_energy
        return (
            energy,
            [self.arm_a, self.arm_b, self.apex],
            [first_gradient, second_gradient, -first_gradient - second_gradient],
        )

    def _compute_direction_term(self, points: Array) -> EnergyTerm:
        """Rotate each edge toward its direction in the spec."""
        start, end = self.endpoints.T
        vector = points[end] - points[start]
        angle = np.angle(vector)
        rotation = (angle - self.given_angle + np.pi) % (2 * np.pi) - np.pi
        deviation = rotation - self.snap_offset
        # Past the limit the cost saturates, so a few edges rotate far and the rest keep their direction.
        excess = np.maximum(0, np.abs(rotation) - _MAX_DIRECTION_DEVIATION)
        excess[~self.has_given_direction] = 0
        strain = excess * excess + _DIRECTION_SOFTNESS**2
        limit_weight = self.weights.direction_limit
        direction_energy = self.direction_weight @ deviation**2
        limit_energy = limit_weight * _DIRECTION_SOFTNESS * np.log(strain).sum()
        energy = direction_energy + limit_energy
        direction_torque = 2 * self.direction_weight * deviation
        limit_torque = limit_weight * 2 * _DIRECTION_SOFTNESS * excess / strain * np.sign(rotation)
        torque = direction_torque + limit_torque
        # A smoothed absolute value, so that such an edge is either exactly aligned or clearly not.
        tilt = np.sqrt(deviation * deviation + 1.5e-4)
        energy += self.axis_weight @ tilt
        torque += self.axis_weight * deviation / tilt
        if self.weights.octilinearity:
            weight = np.where(self.has_given_direction, 0.0, self.weights.octilinearity)
            octilinear_error = np.sqrt(np.sin(4 * angle) ** 2 + 0.01)
            energy += weight @ (octilinear_error - 0.3 * np.cos(4 * angle))
            torque += weight * (2 * np.sin(8 * angle) / octilinear_error + 1.2 * np.sin(4 * angle))
        gradient = 1j * torque / vector.conj()
        return energy, [end, start], [gradient, -gradient]

    def _compute_contact_term(self, points: Array) -> EnergyTerm:
        return self.contacts.compute_barrier(points, self.weights.stiffness, self.weights.repulsion)

    def _compute_area_term(self, points: Array) -> EnergyTerm:
        """Penalize the bounding box's area, using a soft maximum so that nearby vertices share the force."""
        sides = np.array([points.real, -points.real, points.imag, -points.imag]) + self.bounds_radii
        maximum = sides.max(axis=1, keepdims=True)
        softmax = np.exp(np.maximum((sides - maximum) / _BOUNDS_SOFTNESS, -40))
        total = softmax.sum(axis=1, keepdims=True)
        extents = (maximum + _BOUNDS_SOFTNESS * np.log(total)).ravel()
        softmax /= total
        to_right, to_left, to_bottom, to_top = extents
        size = np.array([to_right + to_left, to_bottom + to_top])
        energy = self.weights.pressure * size.prod()
        force = self.weights.pressure * size[::-1]
        if self.weights.aspect_ratio:
            aspect_vector = np.array([1, -_PAPER_ASPECT_RATIO])
            aspect_error = aspect_vector @ size
            weight = self.weights.aspect_ratio * self.weights.pressure
            energy = energy + weight * aspect_error**2
            force = force + 2 * weight * aspect_error * aspect_vector
        if self.weights.max_size:
            excess = np.maximum(0, size - self.weights.max_size)
            soft_distance = np.sqrt(excess * excess + 100)
            max_force = self.weights.max_size_pressure * np.array(self.weights.max_size[::-1])
            energy = energy + max_force @ soft_distance
            force = force + max_force * excess / soft_distance
        on_right, on_left, on_bottom, on_top = softmax
        gradient = force[0] * (on_right - on_left) + 1j * force[1] * (on_bottom - on_top)
        return energy, [np.arange(self.vertex_count)], [gradient]

    def _compute_loop_term(self, points: Array) -> EnergyTerm:
        """Pull each patrol loop toward a regular polygon."""
        vector = points[self.chord_b] - points[self.chord_a]
        length = np.abs(vector)
        deviation = length - self.chord_lengths
        weight = self.weights.round_loops / self.chord_lengths
        gradient = 2 * weight * deviation * vector / length
        return weight @ deviation**2, [self.chord_b, self.chord_a], [gradient, -gradient]

    def _compute_pin_term(self, points: Array) -> EnergyTerm:
        """Pull each pinned node toward its position in the spec."""
        deviation = points[self.pinned_vertices] - self.pinned_positions
        soft_distance = np.sqrt(np.abs(deviation) ** 2 + 25)
        return (
            self.weights.pin_attraction * soft_distance.sum(),
            [self.pinned_vertices],
            [self.weights.pin_attraction * deviation / soft_distance],
        )
