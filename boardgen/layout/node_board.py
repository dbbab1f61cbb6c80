"""Lays out a node board: initial layout, compaction, collision resolution, framing and resizing."""

import copy
from dataclasses import dataclass, replace
from functools import cached_property

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import validate_board_side
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import measure_extent
from boardgen.layout.floors import lay_out_floors
from boardgen.layout.graph.budget import WorkBudget
from boardgen.layout.graph.compaction import (
    apply_tighter_spacing,
    can_compress_further,
    compress_by_ratio,
    compute_max_area_with_rooms,
    compute_target_area,
    has_shrunk,
    is_well_below_target_area,
    iter_tighter_spacings,
    measure_direction_fidelity,
    optimize_graph,
)
from boardgen.layout.graph.edge_detours import find_detours
from boardgen.layout.graph.energy import EnergyWeights
from boardgen.layout.graph.initial_layout import make_initial_layout
from boardgen.layout.graph.lbfgs import minimize_energy
from boardgen.layout.graph.outlier_nodes import reject_outlier_nodes
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.layout.marks import NodeBoard
from boardgen.layout.page.framing import (
    BOARD_MARGIN,
    center_board,
    compute_occupied_boxes,
    frame_board,
    make_board_too_small_error,
)
from boardgen.layout.page.seam_avoidance import move_heading_and_legend_off_seams
from boardgen.layout.placement.collision_resolution import (
    MarkPlacement,
    evaluate_placement,
    format_collision_warnings,
    resolve_collisions,
    straighten_without_collisions,
)
from boardgen.layout.placement.mark_sizes import SpaceRequirements, Spacing
from boardgen.layout.scenic_board import add_room_names_and_furniture, build_board_with_rooms, build_multi_floor_board
from boardgen.lazy_imports import np
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.routing.arrows import Routing

# Pairs of (height in mm reserved for the title and the legend, maximum pressure).
_FIT_ATTEMPTS = ((0, 0.15), (16, 0.15), (30, 0.4), (45, 0.4))
_MAX_STRETCH_RATIO = 1.3
_COMPRESSION_OVERSHOOT = 0.93  # The title, legend and margins do not shrink with the map.
_MAX_INITIAL_EXTENT = 20 * limits.BOARD_SIDE  # The solver cannot pull in a node from farther away.
_RETRY_SCALE_FACTORS = (1.25, 1.6, 2.0)


@dataclass(frozen=True)
class _LayoutSolution:
    graph: PlanarizedGraph
    weights: EnergyWeights
    placement: MarkPlacement
    background: Box | None

    @cached_property
    def board(self) -> NodeBoard:
        """The smallest board that holds the marks, without a floor plan."""
        return self.frame_board(self.graph.requirements.routing, None)

    def frame_board(self, routing: Routing, size: Size | None) -> NodeBoard:
        game = self.graph.requirements.game
        board = frame_board(game, routing, self.placement.marks, self.background, size)
        return replace(board, warnings=format_collision_warnings(self.graph, self.placement))

    def finish_board(self, routing: Routing, size: Size | None) -> NodeBoard:
        """Return the board with its floor plan, for which `frame_board` only reserves space."""
        game = self.graph.requirements.game
        if not game.map.has_rooms:
            return self.frame_board(routing, size)
        board = build_board_with_rooms(game, routing, self.placement.marks, size)
        return replace(board, warnings=format_collision_warnings(self.graph, self.placement) + board.warnings)

    def with_spacing(self, spacing: Spacing) -> _LayoutSolution:
        graph = self.graph.copy()
        weights = apply_tighter_spacing(graph, self.weights, spacing)
        return _LayoutSolution(graph, weights, resolve_collisions(graph, weights), self.background)

    def compress_area(self, area_ratio: float) -> _LayoutSolution:
        graph = self.graph.copy()
        weights = compress_by_ratio(graph, self.weights, area_ratio)
        return _LayoutSolution(graph, weights, resolve_collisions(graph, weights), self.background)

    def straighten_edges(self) -> _LayoutSolution:
        graph, placement = straighten_without_collisions(self.graph, self.placement)
        return self if graph is self.graph else replace(self, graph=graph, placement=placement)

    def is_no_worse_than(self, other: _LayoutSolution) -> bool:
        preserves_directions = measure_direction_fidelity(self.graph) >= min(
            0.9, measure_direction_fidelity(other.graph)
        )
        return preserves_directions and self.placement.conflict_count <= other.placement.conflict_count


def lay_out_node_board(game: Game, routing: Routing) -> NodeBoard:
    import numpy  # noqa: F401 (the limit holds only for what is loaded)
    from threadpoolctl import threadpool_limits

    # Multithreaded BLAS sums in a different order, and the optimizer would amplify that rounding into a different
    # board.
    with threadpool_limits(1, "blas"):
        if game.map.floors:
            board = build_multi_floor_board(game, routing, lay_out_floors(game, routing, _lay_out_connected_map))
        else:
            board = _lay_out_connected_map(game, routing)
    occupied_boxes = compute_occupied_boxes(board.marks, board.floor_plan, board.floor_labels, board.background)
    return add_room_names_and_furniture(game, move_heading_and_legend_off_seams(game, routing, board, occupied_boxes))


def _lay_out_connected_map(game: Game, routing: Routing) -> NodeBoard:
    requirements = SpaceRequirements(game, routing)
    budget = WorkBudget(len(game.nodes))
    solution = _solve_layout(requirements, game.map.scale, budget)
    initial_layout = solution.graph.initial_layout
    # Pinned nodes cannot move apart, so if the spec sets no scale, retry with larger ones.
    if initial_layout.is_pinned.any() and not game.map.scale:
        for factor in _RETRY_SCALE_FACTORS:
            if (
                solution.placement.conflict_count
                and factor * measure_extent(initial_layout.points) < limits.BOARD_SIDE / 2
            ):
                scaled_solution = _solve_layout(requirements, initial_layout.scale * factor, budget)
                if scaled_solution.placement.conflict_count < solution.placement.conflict_count:
                    solution = scaled_solution
    solution = _minimize_area(solution).straighten_edges()
    if game.map.has_rooms and not game.map.floors:  # All floors share one floor plan.
        solution, board = _minimize_area_with_rooms(solution, routing)
    else:
        board = solution.board
    _validate_side_length(game, max(board.size))
    requested_size = game.print_settings.board_size
    if not requested_size:
        return board
    for size in dict.fromkeys((requested_size, requested_size[::-1])):
        if fitted_board := _fit_to_size(solution, routing, board, size):
            return fitted_board
    raise make_board_too_small_error(game, requested_size, board.size, _format_size_hint(solution.graph))


def _minimize_area(solution: _LayoutSolution) -> _LayoutSolution:
    """Try tighter spacings on a board that is still above its target area."""
    if is_well_below_target_area(solution.graph):
        return solution
    for spacing in iter_tighter_spacings(solution.graph, solution.board.area):
        if solution.board.area <= compute_target_area(solution.graph):
            break
        candidate = solution.with_spacing(spacing)
        if candidate.is_no_worse_than(solution) and candidate.board.area < solution.board.area:
            solution = candidate
    return solution


def _minimize_area_with_rooms(solution: _LayoutSolution, routing: Routing) -> tuple[_LayoutSolution, NodeBoard]:
    """Minimize the area including the floor plan, whose walls may displace the legend."""
    board = solution.finish_board(routing, None)
    max_area = compute_max_area_with_rooms(len(solution.graph.node_names))
    for spacing in iter_tighter_spacings(solution.graph, board.area):
        if board.area <= max_area:
            break
        solution, board = _choose_smaller(solution, board, solution.with_spacing(spacing), routing)
    if board.area > max_area and can_compress_further(solution.graph):
        solution, board = _choose_smaller(
            solution, board, solution.compress_area(_COMPRESSION_OVERSHOOT * max_area / board.area), routing
        )
    return solution, board


def _choose_smaller(
    solution: _LayoutSolution, board: NodeBoard, candidate: _LayoutSolution, routing: Routing
) -> tuple[_LayoutSolution, NodeBoard]:
    if not has_shrunk(candidate.graph, solution.graph):
        return solution, board  # Skip the expensive floor plan.
    candidate = candidate.straighten_edges()
    candidate_board = candidate.finish_board(routing, None)
    if candidate.is_no_worse_than(solution) and candidate_board.area < board.area:
        return candidate, candidate_board
    return solution, board


def _format_size_hint(graph: PlanarizedGraph) -> str:
    game = graph.requirements.game
    if game.map.has_exact_layout and not game.map.scale:
        tightest_edge = game.map.edges[min(range(len(game.map.edges)), key=graph.compute_length_ratio)]
        return f", or more room on its tightest path, {tightest_edge.name}"
    return ", or positions left out so that it can fold" if graph.initial_layout.has_given_shape else ""


def _validate_side_length(game: Game, side_length: float) -> None:
    if side_length > limits.BOARD_SIDE:
        reject_outlier_nodes(game.map)
        if game.map.scale:
            hint = "set a smaller `scale`"
        elif game.map.has_exact_layout:
            hint = "move the closest nodes apart"
        else:
            hint = "leave out positions, so that it can fold"
        if game.map.background:
            hint += " (on a background, positions are the picture's pixels unless it has a `width`)"
        validate_board_side(game.location, side_length, hint)


def _solve_layout(requirements: SpaceRequirements, scale: float | None, budget: WorkBudget) -> _LayoutSolution:
    game = requirements.game
    initial_layout = make_initial_layout(requirements, scale)
    _validate_side_length(game, measure_extent(initial_layout.given_positions[initial_layout.is_pinned]))
    if measure_extent(initial_layout.points) > _MAX_INITIAL_EXTENT:
        reject_outlier_nodes(game.map)
    background = None
    if image := game.map.background:
        background = Box.from_points(
            [image.position * initial_layout.scale, (image.position + complex(*image.size)) * initial_layout.scale]
        )
        _validate_side_length(game, max(background.width, background.height))
    graph = PlanarizedGraph(requirements, initial_layout, find_detours(initial_layout), budget)
    weights = optimize_graph(graph)
    return _LayoutSolution(graph, weights, resolve_collisions(graph, weights), background)


def _fit_to_size(
    solution: _LayoutSolution, routing: Routing, min_board: NodeBoard, board_size: Size
) -> NodeBoard | None:
    board = solution.finish_board(routing, board_size)
    if board.size != board_size and min_board.size[0] <= board_size[0] and min_board.size[1] <= board_size[1]:
        board = center_board(min_board, board_size)  # The size that the error message suggests must always fit.
    if board.size != board_size and not solution.graph.requirements.game.map.has_exact_layout:
        graph = copy.deepcopy(solution.graph, {id(solution.graph.requirements): solution.graph.requirements})
        for reserved_height, max_pressure in _FIT_ATTEMPTS:
            inner_size = board_size[0] - 2 * BOARD_MARGIN, board_size[1] - 2 * BOARD_MARGIN - reserved_height
            weights = replace(
                solution.weights,
                max_size=inner_size,
                max_size_pressure=max_pressure,
                stiffness=60 * max_pressure,
                aspect_ratio=0,
            )
            minimize_energy(graph, replace(weights, stiffness=weights.stiffness / 6), 200)
            minimize_energy(graph, weights, 200)
            compressed_solution = _LayoutSolution(graph, weights, resolve_collisions(graph, weights), None)
            if compressed_solution.placement.conflict_count <= solution.placement.conflict_count:
                board = compressed_solution.finish_board(routing, board_size)
                if board.size == board_size:
                    return board
    if board.size != board_size:
        return None
    return board if solution.graph.initial_layout.is_pinned.any() else _enlarge_to_fill(solution, routing, board)


def _enlarge_to_fill(solution: _LayoutSolution, routing: Routing, board: NodeBoard) -> NodeBoard:
    """Scale the map up to fill an oversized `board`, allowing a slight change of aspect ratio."""
    graph = copy.copy(solution.graph)
    points = solution.graph.points
    spans = np.array([np.ptp(points.real), np.ptp(points.imag)])
    factors = (np.array(board.size) - 2 * BOARD_MARGIN - graph.requirements.game.print_settings.node_size) / (spans + 1)
    factors = factors.clip(1, _MAX_STRETCH_RATIO * max(1, factors.min()))
    for fraction in (1, 0.97, 0.93, 0.88, 0.8, 0.65, 0.5, 0.25):
        scale_x, scale_y = 1 + (factors - 1) * fraction
        graph.points = points.real * scale_x + 1j * points.imag * scale_y
        enlarged_solution = replace(solution, graph=graph, placement=evaluate_placement(graph))
        enlarged_board = enlarged_solution.finish_board(routing, board.size)
        if (
            enlarged_board.size == board.size
            and enlarged_solution.placement.conflict_count <= solution.placement.conflict_count
        ):
            return enlarged_board
    return board
