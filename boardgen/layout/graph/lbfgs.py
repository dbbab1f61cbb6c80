"""Minimizes a planarized graph's energy with L-BFGS, never letting a vertex pass through an edge.

scipy's L-BFGS is unsuitable: each step must stop short of a crossing, and a long corridor only
moves as a unit if the gradient is preconditioned along the edges.
"""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from boardgen.geometry.polylines import Array
from boardgen.layout.graph.energy import EnergyFunction, EnergyWeights
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.lazy_imports import np

_HISTORY_SIZE = 7
_MAX_STEP_LENGTH = 40.0
_MAX_VERTEX_GROUPS = 700
_CONVERGENCE_WINDOW = 12  # steps
_MIN_DECREASE_PER_VERTEX = 0.004  # of the energy, over the convergence window
_MIN_STEP_FRACTION = 0.3  # of `max_steps`, which runs even over budget
_MAX_BACKTRACKS = 12
_BACKTRACK_FACTOR = 0.3
_ARMIJO_COEFFICIENT = 1e-4


class _CurvaturePair(NamedTuple):
    """The displacement and gradient change of one past step, from which L-BFGS estimates curvature."""

    displacement: Array
    gradient_change: Array
    preconditioned_change: Array
    curvature: float


def minimize_energy(
    graph: PlanarizedGraph, weights: EnergyWeights, max_steps: int, fix_pinned_nodes: bool = True
) -> None:
    """Update `graph.points`. A graph with many crossings gets fewer steps, since each costs more."""
    energy = EnergyFunction(graph, weights)
    points = graph.points
    is_movable = np.ones(len(points), bool)
    is_movable[energy.pinned_vertices] = not fix_pinned_nodes
    if not is_movable.any():
        return
    precondition = _make_preconditioner(energy, points, is_movable)
    energy.contacts.rebuild_if_stale(points, 0 * points)
    value, gradient = energy(points)
    history: deque[_CurvaturePair] = deque(maxlen=_HISTORY_SIZE)
    recent_values = deque([np.inf], maxlen=_CONVERGENCE_WINDOW)
    step_limit = _MAX_STEP_LENGTH
    scale = 1.0
    preconditioned_gradient = precondition(gradient)
    work_limit = graph.budget.estimate_spent_after(max_steps)
    for step in range(max_steps):
        if graph.budget.spent_units > work_limit and step > _MIN_STEP_FRACTION * max_steps:
            break
        displacement = -_compute_quasi_newton_step(gradient, preconditioned_gradient, history, scale)
        displacement *= min(1, step_limit / (np.abs(displacement).max() + 1e-12))
        if energy.contacts.rebuild_if_stale(points, displacement):
            graph.budget.record_neighbor_list_rebuild(len(energy.contacts.vertex))
        displacement *= energy.contacts.compute_safe_fraction(points, displacement)
        for _ in range(_MAX_BACKTRACKS):
            new_value, new_gradient = energy(points + displacement)
            graph.budget.record_solver_step(len(points), len(energy.contacts.vertex))
            if new_value <= value + _ARMIJO_COEFFICIENT * _compute_dot_product(gradient, displacement):
                break
            displacement *= _BACKTRACK_FACTOR
        else:
            # The line search failed. Clear the history and retry, or stop if it was already empty.
            if not history:
                break
            history.clear()
            continue
        gradient_change = (new_gradient - gradient) * is_movable
        new_preconditioned = precondition(new_gradient)
        curvature = _compute_dot_product(displacement, gradient_change)
        if curvature > 1e-12:
            preconditioned_change = new_preconditioned - preconditioned_gradient
            history.append(_CurvaturePair(displacement, gradient_change, preconditioned_change, curvature))
            scale = curvature / _compute_dot_product(gradient_change, preconditioned_change)
        points = points + displacement
        value = new_value
        gradient = new_gradient
        preconditioned_gradient = new_preconditioned
        step_length = float(np.abs(displacement).max())
        step_limit = min(_MAX_STEP_LENGTH, max(3.0, 3 * step_length))
        if recent_values[0] - value < _MIN_DECREASE_PER_VERTEX * len(points):
            break
        recent_values.append(value)
    graph.points = points


def _compute_dot_product(a: Array, b: Array) -> float:
    return float(np.vdot(a, b).real)


def _compute_quasi_newton_step(
    gradient: Array, preconditioned_gradient: Array, history: deque[_CurvaturePair], scale: float
) -> Array:
    """Apply the inverse Hessian estimate to `gradient`, using the L-BFGS two-loop recursion."""
    residual = gradient.copy()
    step = preconditioned_gradient.copy()  # Preconditioning is linear, so this tracks `residual`.
    alphas = []
    for displacement, gradient_change, preconditioned_change, curvature in reversed(history):
        alpha = _compute_dot_product(displacement, residual) / curvature
        alphas.append(alpha)
        residual -= alpha * gradient_change
        step -= alpha * preconditioned_change
    step *= scale
    for (displacement, gradient_change, _, curvature), alpha in zip(history, reversed(alphas)):
        step += (alpha - _compute_dot_product(gradient_change, step) / curvature) * displacement
    return step


def _make_preconditioner(energy: EnergyFunction, points: Array, is_movable: Array) -> Callable[[Array], Array]:
    """Return an inverse-Laplacian preconditioner. Large graphs are coarsened into vertex groups."""
    group_by_vertex = np.arange(len(points))
    if len(points) > _MAX_VERTEX_GROUPS:
        grid_size = int(np.sqrt(_MAX_VERTEX_GROUPS))
        x_rank = points.real.argsort(kind="stable").argsort()
        column = x_rank * grid_size // len(points)
        rank_by_column = np.lexsort((points.imag, column)).argsort()
        group_by_vertex = rank_by_column * grid_size**2 // len(points)
    group_count = int(group_by_vertex.max()) + 1
    endpoints = np.column_stack([group_by_vertex[energy.segment_start], group_by_vertex[energy.segment_end]])
    anchor_weights = np.bincount(group_by_vertex, np.where(is_movable, 0.02, 50.0))
    inverse = _invert_laplacian(tuple(endpoints.ravel().tolist()), tuple(anchor_weights.tolist()))

    def precondition(force: Array) -> Array:
        force = force * is_movable
        force_x = inverse @ np.bincount(group_by_vertex, force.real, group_count)
        force_y = inverse @ np.bincount(group_by_vertex, force.imag, group_count)
        group_force = force_x + 1j * force_y
        return np.asarray((group_force[group_by_vertex] + 0.3 * force) * is_movable)

    return precondition


@lru_cache(maxsize=1)
def _invert_laplacian(endpoints: tuple[int, ...], anchor_weights: tuple[float, ...]) -> Array:
    """Invert the Laplacian. `endpoints` has two indexes per segment, and rarely changes between calls."""
    start, end = np.reshape(endpoints, (-1, 2)).T
    laplacian = np.diag(anchor_weights)
    np.add.at(laplacian, (start, start), 1)
    np.add.at(laplacian, (end, end), 1)
    np.add.at(laplacian, (start, end), -1)
    np.add.at(laplacian, (end, start), -1)
    return np.linalg.inv(laplacian)
