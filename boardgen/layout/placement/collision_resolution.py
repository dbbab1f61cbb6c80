"""Resolves collisions between marks by adding space, and warns about those that remain."""

from collections import defaultdict
from dataclasses import dataclass, replace

from boardgen.diagnostics.errors import format_list, format_other_occurrences
from boardgen.geometry.polylines import to_linestring, to_xy_array
from boardgen.layout.graph.edge_straightening import straighten_edges
from boardgen.layout.graph.energy import EnergyWeights
from boardgen.layout.graph.lbfgs import minimize_energy
from boardgen.layout.graph.planarized_graph import PlanarizedGraph
from boardgen.layout.marks import MapMarks
from boardgen.layout.placement.collision_detection import Collider, find_collisions
from boardgen.layout.placement.edge_marks import place_marks
from boardgen.layout.placement.node_tags import build_tag_variants, measure_tag, place_tags
from boardgen.lazy_imports import np, shapely

_MAX_ATTEMPTS = 7
_MAX_STRAIGHTENING_ATTEMPTS = 3
_MAX_TAG_DISTANCE = 30.0  # An edge farther than this from a node's rim cannot block its tag (label block).


@dataclass(frozen=True)
class MarkPlacement:
    marks: MapMarks
    collisions: list[tuple[Collider, Collider]]
    blocked_tag_nodes: list[str]

    @property
    def conflict_count(self) -> int:
        return len(self.collisions) + len(self.blocked_tag_nodes)


def evaluate_placement(graph: PlanarizedGraph) -> MarkPlacement:
    game = graph.requirements.game
    graph.budget.record_mark_placement(len(game.map.edges), len(graph.points))
    reserved_positions = {
        graph.node_names[node]: complex(graph.points[tag_vertex])
        for node, tag_vertex in graph.tag_vertex_by_node.items()
    }
    marks, blocked_tag_nodes = place_tags(place_marks(graph), build_tag_variants(game), reserved_positions)
    edges_by_vertex = defaultdict(set)
    for edge, vertices in zip(game.map.edges, graph.vertices_by_edge):
        for vertex in vertices[1:-1]:
            edges_by_vertex[vertex].add(edge)
    return MarkPlacement(
        marks, find_collisions(marks, {frozenset(edges) for edges in edges_by_vertex.values()}), blocked_tag_nodes
    )


def resolve_collisions(graph: PlanarizedGraph, weights: EnergyWeights) -> MarkPlacement:
    """Return the placement with the fewest conflicts. Each attempt trades more area for clearance."""
    game = graph.requirements.game
    index_by_edge = {edge: index for index, edge in enumerate(game.map.edges)}
    best_placement = placement = evaluate_placement(graph)
    for attempt in range(_MAX_ATTEMPTS):
        if not placement.conflict_count:
            break
        tag_variants = build_tag_variants(game)
        for name in placement.blocked_tag_nodes:
            radius = min(abs(measure_tag(rows)) for rows in tag_variants[name]) / 2 - 1.5
            graph.reserve_tag_space(graph.node_names.index(name), radius)
        colliders = [collider for pair in placement.collisions for collider in pair]
        colliding_edges = {index_by_edge[collider.edge] for collider in colliders if collider.edge}
        for edge in sorted(colliding_edges):
            is_pinned = graph.initial_layout.is_pinned[graph.initial_layout.endpoints[edge]].all()
            if (is_pinned or attempt > 1) and graph.count_bends(edge) < 2 and graph.compute_length_ratio(edge) > 1.15:
                graph.split_longest_segment(edge)
            elif not is_pinned:
                graph.extra_lengths[edge] += 0.7
        if placement.collisions:
            weights = replace(weights, stiffness=weights.stiffness * 2.5)
        if attempt > 3 and not graph.initial_layout.is_pinned.any():
            graph.points = graph.points * 1.1
            weights = replace(weights, pressure=0)
        minimize_energy(graph, weights, 150)
        placement = evaluate_placement(graph)
        best_placement = min(best_placement, placement, key=lambda candidate: candidate.conflict_count)
    return best_placement


def straighten_without_collisions(
    graph: PlanarizedGraph, placement: MarkPlacement
) -> tuple[PlanarizedGraph, MarkPlacement]:
    """Straighten edges where possible. An edge that then collides is excluded from the next attempt."""
    excluded_edges: set[int] = set()
    max_attempts = _MAX_STRAIGHTENING_ATTEMPTS if graph.budget.used_fraction < 1 else _MAX_STRAIGHTENING_ATTEMPTS - 1
    for _ in range(max_attempts):
        candidate = graph.copy()
        changed_edges = straighten_edges(candidate, excluded_edges)
        if not changed_edges:
            break
        new_placement = evaluate_placement(candidate)
        if new_placement.conflict_count <= placement.conflict_count:
            return candidate, new_placement
        excluded_edges |= changed_edges & _find_conflicting_edges(candidate, new_placement)
    return graph, placement


def _find_conflicting_edges(graph: PlanarizedGraph, placement: MarkPlacement) -> set[int]:
    colliding_edges = {collider.edge for pair in placement.collisions for collider in pair}
    edge_indexes = {index for index, edge in enumerate(graph.requirements.map.edges) if edge in colliding_edges}
    for name in placement.blocked_tag_nodes:
        node = placement.marks.nodes[name]
        lines = [to_linestring(mark.polyline) for mark in placement.marks.edges.values()]
        is_nearby = shapely.dwithin(
            lines, shapely.points(to_xy_array([node.position])), node.radius + _MAX_TAG_DISTANCE
        )
        edge_indexes.update(np.flatnonzero(is_nearby).tolist())
    return edge_indexes


def format_collision_warnings(graph: PlanarizedGraph, placement: MarkPlacement) -> tuple[str, ...]:
    initial_layout = graph.initial_layout
    rescale_hint = (
        f"raise `scale` from {initial_layout.scale:.3g}mm to "
        f"{max(initial_layout.natural_scale, 1.2 * initial_layout.scale):.3g}mm"
    )
    if graph.requirements.map.has_exact_layout:
        hint = f"move the nodes apart, or {rescale_hint}"
    elif graph.initial_layout.is_pinned.any():
        hint = f"unpin a node there, move it, or {rescale_hint}"
    else:
        hint = "give the nodes there positions farther apart, or remove a path"
    warnings = []
    pairs = list(dict.fromkeys((a.name, b.name) for a, b in placement.collisions))
    if pairs:
        (first, second), *other_pairs = pairs
        message = f"{first} collides with {second}; "
        if other_pairs:
            others = format_list([f"{a} with {b}" for a, b in other_pairs], 8)
            message += f"so does {others}; "
        warnings.append(message + hint)
    if blocked_tag_nodes := list(placement.blocked_tag_nodes):
        warnings.append(
            f"the label of {blocked_tag_nodes[0]} has no free "
            f"side{format_other_occurrences(blocked_tag_nodes[1:])}; shorten it, or {hint}"
        )
    return tuple(warnings)
