"""Computes a planarized graph's final shape by minimizing its energy in stages that compact and straighten it.

Pressure is the energy weight of the board's area. A corridor is a long, thin map with few cycles.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from boardgen.geometry.polylines import Array
from boardgen.layout.graph.corridor_wrapping import shorten_corridor, wrap_corridor
from boardgen.layout.graph.energy import EnergyWeights
from boardgen.layout.graph.initial_layout import align_to_given_positions
from boardgen.layout.graph.lbfgs import minimize_energy
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.layout.graph.strip_folding import fold_strip
from boardgen.layout.page.framing import BOARD_MARGIN, WALL_MARGIN
from boardgen.layout.placement.mark_sizes import TIGHTER_SPACINGS, Spacing
from boardgen.lazy_imports import np

# Pressure distorts the designer's drawing, so it rises only until the board is small enough.
_PRESSURES = (0.005, 0.012, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8)
# Interpolation table over edges per node. A sparse map has a ragged outline, and its corridors buckle under the same
# pressure.
_AREA_PER_NODE = ((1.2, 1.4), (3250.0, 2550.0))
_AUTO_LAYOUT_AREA_PER_NODE = 3650.0
# Interpolation tables over the node count. Walls look best with as little compression as possible.
_ROOMS_AREA_PER_NODE = ((29, 30), (3680.0, 3480.0))
_MAX_ROOMS_AREA_PER_NODE = ((29, 30), (3800.0, 3600.0))
_FLOOR_AREA_PER_NODE = 3100.0  # Packing floors always wastes some area.
_TITLE_AREA = 1500.0
_ROOMS_AREA_FRACTION = 0.955  # of the board; the estimate includes walls, title and legend
_WELL_BELOW_TARGET_FRACTION = 0.88
_MAP_AREA_FRACTION = 0.905  # of the board, before labels, the title and the legend
_SPARSE_AREA_RATIO = 1.95  # relative to the area goal
_MAX_WRAPPED_AREA_RATIO = 1.45  # Up to this, a wrapped corridor can be compressed to the target.
_MAX_CORRIDOR_EDGES_PER_NODE = 1.3
_DIRECTION_TOLERANCE = math.radians(29)
_MIN_DIRECTION_FIDELITY = 0.91
_TWO_SHEET_AREA = 73_000.0
_MAX_ACCEPTED_AREA_RATIO = 0.99
_UNCHANGED_AREA_RATIO = 0.995
_MAX_SMALL_MAP_NODES = 12
_SMALL_MAP_BASE_PRESSURE = 0.05  # Pressures up to this have no effect on a small, crowded map.
_MAX_SHRINK_PER_PRESSURE_STEP = 1.13
_MAX_SKIPPED_PRESSURES = 3
_OVERSIZED_AREA_RATIO = 1.15  # Above this, slightly shorter arrows are not enough.
_INCOMPRESSIBLE_AREA_RATIO = 1.7  # Above this, a dense map needs short arrows at any pressure.
# Fractions of the work budget after which no further compression starts.
_FIRST_PASS_BUDGET = 0.5
_LAST_PASS_BUDGET = 0.7
_FOLDED_AREA_RATIO = 1.15  # relative to the unfolded strip, since the cut edges need lanes
_SOFT_BOUNDS_MARGIN = 50.0  # The soft bounding box acts from this distance.
_MAX_STRAIGHT_EDGE_LENGTH_RATIO = 1.8  # relative to the edge's minimum length
_AREA_PER_CROSSING = 1500.0


def optimize_graph(graph: PlanarizedGraph) -> EnergyWeights:
    """Optimize `graph.points` in place, and return the weights at which they are in equilibrium."""
    weights = _optimize_given_layout(graph) if graph.initial_layout.has_given_shape else _optimize_auto_layout(graph)
    return _fold_and_compress(graph, weights)


def _fold_and_compress(graph: PlanarizedGraph, weights: EnergyWeights) -> EnergyWeights:
    area = _estimate_area(graph)
    if not fold_strip(graph):
        return weights
    # Without a size limit, the cut edges would pull the rows back into one line.
    size = np.ptp(graph.points.real) + _SOFT_BOUNDS_MARGIN, np.ptp(graph.points.imag) + _SOFT_BOUNDS_MARGIN
    weights = replace(weights, max_size=size, max_size_pressure=0.05, aspect_ratio=0)
    if graph.initial_layout.has_given_shape:
        weights = replace(weights, axis_alignment=600)
    minimize_energy(graph, weights, 200)
    return _compress_to_area(
        graph, weights, min(_FOLDED_AREA_RATIO * area, _compute_max_estimated_area(graph)), _LAST_PASS_BUDGET
    )


def can_compress_further(graph: PlanarizedGraph) -> bool:
    return graph.budget.used_fraction < _LAST_PASS_BUDGET and not graph.initial_layout.is_pinned.any()


def iter_tighter_spacings(graph: PlanarizedGraph, area: float) -> Iterator[Spacing]:
    """Yield the tighter spacings to try for a board of `area`, while the budget lasts."""
    is_oversized = area > _OVERSIZED_AREA_RATIO * compute_target_area(graph)
    for spacing in graph.requirements.tighter_spacings:
        if can_compress_further(graph) and not (is_oversized and spacing == TIGHTER_SPACINGS[0]):
            yield spacing


def apply_tighter_spacing(graph: PlanarizedGraph, weights: EnergyWeights, spacing: Spacing) -> EnergyWeights:
    """Apply `spacing` to an optimized `graph`, and compress it into the space that this frees."""
    graph.set_spacing(spacing)
    max_area = _compute_max_estimated_area(graph)
    minimize_energy(graph, weights, 100)
    return _resume_compression(graph, weights, max_area)


def compress_by_ratio(graph: PlanarizedGraph, weights: EnergyWeights, area_ratio: float) -> EnergyWeights:
    """Compress `graph` to `area_ratio` of its area, for a board that is larger than estimated."""
    return _resume_compression(graph, weights, area_ratio * _estimate_area(graph))


def _resume_compression(graph: PlanarizedGraph, weights: EnergyWeights, max_area: float) -> EnergyWeights:
    # Lower the pressure slightly so that the last step is repeated, since it may achieve more now.
    compressed_weights = _compress_to_area(
        graph, replace(weights, pressure=0.99 * weights.pressure), max_area, _LAST_PASS_BUDGET
    )
    return (
        _realign_to_axes(graph, compressed_weights, max_area)
        if graph.initial_layout.has_given_shape
        else compressed_weights
    )


def compute_target_area(graph: PlanarizedGraph) -> float:
    """Return the board area at which compression stops."""
    node_count = len(graph.node_names)
    if graph.requirements.map.floors:
        return node_count * _FLOOR_AREA_PER_NODE
    if graph.requirements.map.has_rooms:
        return node_count * float(np.interp(node_count, *_ROOMS_AREA_PER_NODE))
    area_per_node = float(np.interp(len(graph.vertices_by_edge) / node_count, *_AREA_PER_NODE))
    return max(
        _TWO_SHEET_AREA,
        node_count * (area_per_node if graph.initial_layout.has_given_shape else _AUTO_LAYOUT_AREA_PER_NODE),
    )


def compute_max_area_with_rooms(node_count: int) -> float:
    """Return the area above which a finished board is redone with shorter arrows."""
    return node_count * float(np.interp(node_count, *_MAX_ROOMS_AREA_PER_NODE))


def is_well_below_target_area(graph: PlanarizedGraph) -> bool:
    """Return whether a board with rooms is so far below its target that a trial frame is unnecessary."""
    max_area = _WELL_BELOW_TARGET_FRACTION * compute_target_area(graph)
    return graph.requirements.has_own_floor_plan and _estimate_area(graph) < max_area


def _compute_max_estimated_area(graph: PlanarizedGraph) -> float:
    """Return the target area, adjusted for comparison with `_estimate_area`."""
    fraction = _ROOMS_AREA_FRACTION if graph.requirements.has_own_floor_plan else _MAP_AREA_FRACTION
    return compute_target_area(graph) * fraction


def _estimate_area(graph: PlanarizedGraph) -> float:
    padding = graph.requirements.game.print_settings.node_size + 2 * BOARD_MARGIN
    title_and_legend_area = 0.0
    if graph.requirements.has_own_floor_plan:
        padding += 2 * WALL_MARGIN
        title_and_legend_area = _TITLE_AREA + graph.requirements.legend_area  # A building has few empty corners.
    return float((np.ptp(graph.points.real) + padding) * (np.ptp(graph.points.imag) + padding)) + title_and_legend_area


def measure_direction_fidelity(graph: PlanarizedGraph) -> float:
    """Return the fraction of edges whose direction is within `_DIRECTION_TOLERANCE` of that in the spec."""
    start, end = graph.initial_layout.endpoints.T
    current_vectors = graph.points[end] - graph.points[start]
    given_vectors = graph.initial_layout.given_positions[end] - graph.initial_layout.given_positions[start]
    rotation = np.angle(current_vectors * given_vectors.conj())
    return 1 - float((np.abs(rotation) > _DIRECTION_TOLERANCE).sum() / max(1, np.isfinite(rotation).sum()))


def _optimize_given_layout(graph: PlanarizedGraph) -> EnergyWeights:
    graph.add_bends_at_narrow_angles()
    _enlarge_for_crossings(graph)
    weights = EnergyWeights(stiffness=3, pressure=_PRESSURES[0])
    minimize_energy(graph, replace(weights, stiffness=0.2, axis_alignment=0), 300)
    minimize_energy(graph, weights, 250)
    if graph.initial_layout.is_pinned.all():
        return weights
    max_area = _compute_max_estimated_area(graph)
    uncompressed_points = graph.points
    # An L or U shape stays mostly empty under any compression.
    is_sparse = _estimate_area(graph) > _SPARSE_AREA_RATIO * max_area
    if is_sparse:
        wrapped_weights = _try_wrapping(graph, uncompressed_points, weights)
        if wrapped_weights:
            return wrapped_weights
    is_dense = len(graph.vertices_by_edge) > _MAX_CORRIDOR_EDGES_PER_NODE * len(graph.node_names)
    if (
        is_dense
        and _estimate_area(graph) > _INCOMPRESSIBLE_AREA_RATIO * max_area
        and not graph.initial_layout.is_pinned.any()
    ):
        graph.set_spacing(TIGHTER_SPACINGS[1])
        compressed_weights = _compress_to_area(graph, weights, max_area, _LAST_PASS_BUDGET)
    elif _is_small_and_crowded(graph):
        graph.set_spacing(TIGHTER_SPACINGS[-1])
        compressed_weights = _compress_to_area(graph, replace(weights, pressure=_SMALL_MAP_BASE_PRESSURE), max_area)
    else:
        compressed_weights = _compress_to_area(graph, weights, max_area)
    if not is_sparse and _estimate_area(graph) > compute_target_area(graph):
        wrapped_weights = _try_wrapping(graph, uncompressed_points, weights)
        if wrapped_weights:
            return wrapped_weights
    return _realign_to_axes(graph, compressed_weights, max_area)


def _is_small_and_crowded(graph: PlanarizedGraph) -> bool:
    """Return whether the map is oversized but so small that its legend, walls and margins dominate."""
    return (
        graph.requirements.has_own_floor_plan
        and len(graph.node_names) <= _MAX_SMALL_MAP_NODES
        and _estimate_area(graph) > _OVERSIZED_AREA_RATIO * _compute_max_estimated_area(graph)
        and not graph.initial_layout.is_pinned.any()
    )


def has_shrunk(graph: PlanarizedGraph, previous_graph: PlanarizedGraph) -> bool:
    return _estimate_area(graph) < _UNCHANGED_AREA_RATIO * _estimate_area(previous_graph)


def _enlarge_for_crossings(graph: PlanarizedGraph) -> None:
    """Scale up a drawing with many crossings, each of which would otherwise have hundreds of contacts."""
    crowding = _AREA_PER_CROSSING * len(graph.crossing_vertices) / _estimate_area(graph)
    if crowding > 1 and not graph.initial_layout.is_pinned.any():
        graph.points = graph.points * math.sqrt(crowding)


def _try_wrapping(graph: PlanarizedGraph, uncompressed_points: Array, weights: EnergyWeights) -> EnergyWeights | None:
    """Wrap a corridor into rows. Return None and leave `graph` unchanged if that is not possible."""
    if graph.initial_layout.is_pinned.any() or len(graph.vertices_by_edge) > _MAX_CORRIDOR_EDGES_PER_NODE * len(
        graph.node_names
    ):
        return None
    # A map with many crossings can have few edges too, but no bridges.
    if len(graph.crossing_vertices) > len(graph.node_names):
        return None
    original_points = graph.points
    graph.points = uncompressed_points
    target_area = compute_target_area(graph)
    weights = replace(weights, pressure=0, axis_alignment=600, repulsion=0, has_proportional_lengths=False)
    shorten_corridor(graph)
    minimize_energy(graph, weights, 400)
    if not wrap_corridor(graph, target_area, _MAX_WRAPPED_AREA_RATIO * target_area):
        graph.points = original_points
        return None
    if _estimate_area(graph) <= target_area:
        return weights
    max_area = 0.97 * target_area
    compressed_weights = _compress_to_area(graph, weights, max_area)
    return _realign_to_axes(graph, replace(compressed_weights, pressure=0.02), max_area)


def _compress_to_area(
    graph: PlanarizedGraph, weights: EnergyWeights, max_area: float, budget_limit: float = _FIRST_PASS_BUDGET
) -> EnergyWeights:
    """Raise the pressure until the area reaches `max_area` or the budget use reaches `budget_limit`."""
    min_fidelity = min(_MIN_DIRECTION_FIDELITY, measure_direction_fidelity(graph))
    pressures = [pressure for pressure in _PRESSURES if pressure > weights.pressure]
    # A few edges may lose their direction. If too many do, use the higher direction weight from then on.
    direction_attempts = [(900, True), (3600, False), (3600, True)]
    last_cost = 0.0
    while pressures and _estimate_area(graph) > max_area and graph.budget.used_fraction + last_cost / 2 < budget_limit:
        previous_budget_fraction = graph.budget.used_fraction
        previous_points = graph.points
        area = _estimate_area(graph)
        skip_count = int(math.log(area / max_area, _MAX_SHRINK_PER_PRESSURE_STEP))
        del pressures[: min(skip_count, _MAX_SKIPPED_PRESSURES, len(pressures) // 2)]
        pressure = pressures.pop(0)
        for direction_weight, should_reset in direction_attempts:
            if should_reset:
                graph.points = previous_points
            next_weights = replace(
                weights,
                pressure=pressure,
                stiffness=max(3, graph.requirements.spacing.stiffness_per_pressure * pressure),
                direction_limit=direction_weight,
            )
            minimize_energy(graph, replace(next_weights, stiffness=next_weights.stiffness / 25), 150)
            minimize_energy(graph, next_weights, 100)
            if measure_direction_fidelity(graph) >= min_fidelity or graph.budget.used_fraction > 1:
                break
            direction_attempts = direction_attempts[-1:]
        last_cost = graph.budget.used_fraction - previous_budget_fraction
        if measure_direction_fidelity(graph) < min_fidelity:
            graph.points = previous_points
            break
        if _estimate_area(graph) > _MAX_ACCEPTED_AREA_RATIO * area:
            graph.points = previous_points
        else:
            weights = next_weights
    return weights


def _realign_to_axes(graph: PlanarizedGraph, weights: EnergyWeights, max_area: float) -> EnergyWeights:
    """Realign the horizontal and vertical edges exactly, if that adds little area."""
    original_points = graph.points
    area = _estimate_area(graph)
    fidelity = measure_direction_fidelity(graph)
    for axis_weight in (600, 200):
        if graph.budget.used_fraction > _LAST_PASS_BUDGET:
            break
        aligned_weights = replace(weights, axis_alignment=axis_weight)
        minimize_energy(graph, aligned_weights, 120)
        if (
            _estimate_area(graph) <= max(1.03 * max_area, 1.005 * area)
            and measure_direction_fidelity(graph) >= fidelity
        ):
            return aligned_weights
        graph.points = original_points
    return weights


def _optimize_auto_layout(graph: PlanarizedGraph) -> EnergyWeights:
    """Optimize a map without given positions for even angles, round loops and octilinear edges."""
    initial_layout = graph.initial_layout
    _enlarge_for_crossings(graph)
    weights = EnergyWeights(stiffness=0.1, repulsion=0.12, even_angles=25, round_loops=2.5, aspect_ratio=0.15)
    minimize_energy(graph, weights, 200, fix_pinned_nodes=False)
    graph.points = _choose_orientation(graph)
    weights = replace(weights, stiffness=0.3, pressure=0.04 / len(graph.node_names) ** 0.4)
    minimize_energy(graph, replace(weights, pin_attraction=60), 200, fix_pinned_nodes=False)
    graph.points[np.flatnonzero(initial_layout.is_pinned)] = initial_layout.given_positions[initial_layout.is_pinned]
    minimize_energy(graph, replace(weights, octilinearity=4), 80)
    weights = replace(weights, stiffness=3, octilinearity=14)
    minimize_energy(graph, weights, 150)
    max_area = _compute_max_estimated_area(graph)
    if graph.has_narrow_angle() or _estimate_area(graph) > _OVERSIZED_AREA_RATIO * max_area:
        _add_bends_to_long_edges(graph)
        minimize_energy(graph, weights, 100)
    return _compress_to_area(graph, weights, max_area)


def _add_bends_to_long_edges(graph: PlanarizedGraph) -> None:
    """Let long edges curve around a dense map, where straight ones would need huge outer triangles."""
    for edge_index in range(len(graph.vertices_by_edge)):
        if (
            len(graph.vertices_by_edge[edge_index]) == 2
            and graph.compute_length_ratio(edge_index) > _MAX_STRAIGHT_EDGE_LENGTH_RATIO
        ):
            start, end = graph.vertices_by_edge[edge_index]
            graph.add_bend_near_end(edge_index, start)
            graph.add_bend_near_end(edge_index, end)


def _choose_orientation(graph: PlanarizedGraph) -> Array:
    """Return the points rotated to match the given ones, or else to fit the smallest landscape box."""
    given_positions = np.full(len(graph.points), np.nan, complex)
    given_positions[: len(graph.node_names)] = graph.initial_layout.given_positions
    if (~np.isnan(given_positions)).sum() > 1:
        return align_to_given_positions(graph.points, given_positions)
    rotations = graph.points * np.exp(1j * np.radians(np.arange(0, 180, 3)))[:, None]
    start, end = graph.initial_layout.endpoints.T
    axis_alignment = np.cos(4 * np.angle(rotations[:, end] - rotations[:, start])).mean(axis=1)
    widths = np.ptp(rotations.real, axis=1) + 30
    heights = np.ptp(rotations.imag, axis=1) + 30
    costs = np.where(widths >= heights, widths * heights * (1 - 0.4 * axis_alignment), np.inf)
    return align_to_given_positions(rotations[costs.argmin()], given_positions)
