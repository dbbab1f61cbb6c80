"""Wraps a corridor (a long, thin map) like a line of text, if its shape would leave the board mostly empty.

The corridor is cut at bridge edges into runs, each of which keeps its shape. The runs are arranged
in rows, and each cut edge is routed through the lanes between them.
"""

import math
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, product

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import (
    Array,
    find_crossing_pairs,
    make_segments,
    normalize_vector,
    to_linestring,
    to_xy_array,
)
from boardgen.layout.graph.planarized_graph import BEND_RADIUS, PlanarizedGraph
from boardgen.lazy_imports import np, nx, shapely

_LANE_WIDTH = 17.0
_RUN_GAPS = (_LANE_WIDTH, _LANE_WIDTH + 11)  # space between runs for one edge, or for two
_CLEARANCE = 7.0
_TURN_COST = 25.0
_MAX_CUT_FRACTION = 0.08  # of all edges, since each cut edge loses its direction
_MAX_ATTEMPTS = 30
_MAX_ASPECT_RATIO = 2.4


@dataclass(frozen=True)
class _BridgeEdge:
    edge_index: int
    nodes: tuple[int, int]  # in order along the corridor
    tips: tuple[complex, complex]  # the points where the edge clears each node's arrows


@dataclass(frozen=True)
class _Run:
    component_indexes: range
    box: Box


def wrap_corridor(graph: PlanarizedGraph, target_area: float, max_area: float) -> bool:
    """Wrap with the fewest cuts that reach `target_area`, or else the least area. Return False on failure."""
    components, cuts = _find_corridor(graph)
    radii = np.array(graph.radii)
    boxes = [
        Box.from_points(graph.points[component].tolist()).expand(float(radii[component].max()))
        for component in components
    ]
    side_length = math.sqrt(target_area)
    candidates = {}
    for width_percent, height_percent, max_waste_ratio in product(range(50, 160, 8), range(20, 130, 8), (1.2, 2)):
        runs = _split_into_runs(
            boxes, cuts, width_percent * side_length / 100, height_percent * side_length / 100, max_waste_ratio
        )
        if not 0 < len(runs) - 1 <= _MAX_CUT_FRACTION * len(graph.vertices_by_edge):
            continue
        for gap in _RUN_GAPS:
            offsets = _arrange_in_rows(runs, cuts, width_percent * side_length / 100, gap)
            bounds = reduce(Box.union, (run.box.translate(offset) for run, offset in zip(runs, offsets)))
            short_side, long_side = sorted((bounds.width + 2 * _LANE_WIDTH, bounds.height + 2 * _LANE_WIDTH))
            if short_side * long_side <= max_area and long_side <= _MAX_ASPECT_RATIO * short_side:
                area = round(short_side * long_side)
                candidates[max(target_area, area), len(runs), area] = runs, offsets
    return any(
        _apply_arrangement(graph, components, cuts, *candidates[key]) for key in sorted(candidates)[:_MAX_ATTEMPTS]
    )


def shorten_corridor(graph: PlanarizedGraph) -> None:
    """Shorten overlong bridge edges directly, which would take the solver thousands of steps."""
    components, cuts = _find_corridor(graph)
    points = graph.points.copy()
    offset = 0j
    for cut, component in zip(cuts, components[1:]):
        vector = complex(graph.points[cut.nodes[1]] - graph.points[cut.nodes[0]])
        max_length = max(
            2 * graph.initial_layout.typical_length,
            graph.requirements.measure_min_length(graph.requirements.map.edges[cut.edge_index]),
        )
        offset -= normalize_vector(vector) * max(0, abs(vector) - max_length)
        points[component] += offset
    endpoints = np.array([pair for vertices in graph.vertices_by_edge for pair in pairwise(vertices)])
    if not len(find_crossing_pairs(points, endpoints)):
        graph.points = points


def _find_corridor(graph: PlanarizedGraph) -> tuple[list[list[int]], list[_BridgeEdge]]:
    """Return the components along the graph's diameter, and the straight bridge edges between them."""
    network = nx.Graph(pair for vertices in graph.vertices_by_edge for pair in pairwise(vertices))
    straight_edge_by_endpoints = {
        frozenset(vertices): edge for edge, vertices in enumerate(graph.vertices_by_edge) if len(vertices) == 2
    }
    bridges = {frozenset(pair) for pair in nx.bridges(network)} & straight_edge_by_endpoints.keys()
    farthest_vertices = [0]
    for _ in range(2):  # Find the diameter by two breadth-first searches.
        hop_counts = nx.single_source_shortest_path_length(network, farthest_vertices[-1])
        farthest_vertices.append(max(hop_counts, key=hop_counts.__getitem__))
    route = nx.shortest_path(network, *sorted(farthest_vertices[1:], key=lambda vertex: graph.points[vertex].imag))
    cuts = [
        _BridgeEdge(
            straight_edge_by_endpoints[frozenset((a, b))],
            (a, b),
            (_find_arrow_tip(graph, a, b), _find_arrow_tip(graph, b, a)),
        )
        for a, b in pairwise(route)
        if frozenset((a, b)) in bridges
    ]
    network.remove_edges_from(cut.nodes for cut in cuts)
    first_vertices = [route[0], *(cut.nodes[1] for cut in cuts)]
    return [sorted(nx.node_connected_component(network, first_vertex)) for first_vertex in first_vertices], cuts


def _find_arrow_tip(graph: PlanarizedGraph, node: int, neighbor: int) -> complex:
    distance = max(
        graph.requirements.measure_end_length(graph.node_names[node], graph.node_names[neighbor]) + 7,
        graph.radii[node] + _LANE_WIDTH / 2,
    )
    return complex(graph.points[node] + normalize_vector(graph.points[neighbor] - graph.points[node]) * distance)


def _split_into_runs(
    boxes: list[Box], cuts: list[_BridgeEdge], width: float, height: float, max_waste_ratio: float
) -> list[_Run]:
    """Extend each run until it exceeds `width` or `height`, or its box becomes mostly empty."""
    runs = []
    first_index = 0
    box = boxes[0]
    used_area = 0.0
    for index, (previous_box, current_box) in enumerate(pairwise(boxes), 1):
        extended_box = box.union(current_box)
        pair_box = previous_box.union(current_box)
        used_area += pair_box.width * pair_box.height
        is_wasteful = index > first_index + 2 and extended_box.width * extended_box.height > max_waste_ratio * used_area
        if is_wasteful or extended_box.width > width - _LANE_WIDTH or extended_box.height > height:
            runs.append(_Run(range(first_index, index), box))
            first_index = index
            extended_box = current_box
            used_area = 0.0
        box = extended_box
    runs.append(_Run(range(first_index, len(boxes)), box))
    return [_Run(run.component_indexes, _get_box_with_tips(run, cuts)) for run in runs]


def _get_box_with_tips(run: _Run, cuts: list[_BridgeEdge]) -> Box:
    tips = []
    if run.component_indexes.start:
        tips.append(cuts[run.component_indexes.start - 1].tips[1])
    if run.component_indexes[-1] < len(cuts):
        tips.append(cuts[run.component_indexes[-1]].tips[0])
    if not tips:
        return run.box
    return run.box.expand(_LANE_WIDTH / 2).union(Box.from_points(tips)).expand(-_LANE_WIDTH / 2)


def _arrange_in_rows(runs: list[_Run], cuts: list[_BridgeEdge], width: float, gap: float) -> list[complex]:
    """Return each run's offset. A row starts on the side of its entry, or where the last one ended."""
    offsets: list[complex] = []
    top = bottom = row_width = 0.0
    starts_at_right = False
    for run in runs:
        if row_width and row_width + run.box.width > width:
            exit_point, entry_point = cuts[run.component_indexes.start - 1].tips
            entry_vector = entry_point - run.box.center
            enters_from_side = abs(entry_vector.real) / run.box.width > abs(entry_vector.imag) / run.box.height
            starts_at_right = entry_vector.real > 0 if enters_from_side else (exit_point + offsets[-1]).real > width / 2
            top = bottom + gap
            row_width = 0.0
        left = width - row_width - run.box.width if starts_at_right else row_width
        offsets.append(complex(left, top) - run.box.top_left)
        row_width = row_width + run.box.width + gap
        bottom = max(bottom, top + run.box.height)
    return offsets


def _apply_arrangement(
    graph: PlanarizedGraph,
    components: list[list[int]],
    cuts: list[_BridgeEdge],
    runs: list[_Run],
    offsets: list[complex],
) -> bool:
    points = graph.points.copy()
    for run, offset in zip(runs, offsets):
        points[[vertex for index in run.component_indexes for vertex in components[index]]] += offset
    applied_cuts = [cuts[run.component_indexes[-1]] for run in runs[:-1]]
    tips = [(cut.tips[0] + a, cut.tips[1] + b) for cut, (a, b) in zip(applied_cuts, pairwise(offsets))]
    cut_edges = {cut.edge_index for cut in applied_cuts}
    obstacles = [
        to_linestring(points[vertices]) for edge, vertices in enumerate(graph.vertices_by_edge) if edge not in cut_edges
    ]
    obstacles += list(shapely.buffer(shapely.points(to_xy_array(points)), np.array(graph.radii), quad_segs=4))
    lines = [[points[cut.nodes[0]], *pair, points[cut.nodes[1]]] for cut, pair in zip(applied_cuts, tips)]
    cut_lines = [shapely.multilinestrings([to_xy_array(line[:2]), to_xy_array(line[2:])]) for line in lines]
    boxes = [run.box.translate(offset).expand(_LANE_WIDTH / 2) for run, offset in zip(runs, offsets)]
    routes = []
    for index, box_pair in enumerate(pairwise(boxes)):
        route = _find_orthogonal_route(lines[index], box_pair, obstacles + cut_lines[:index] + cut_lines[index + 1 :])
        if not route:
            return False
        cut_lines[index] = to_linestring([lines[index][0], *route, lines[index][-1]])
        routes.append(route)
    graph.points = points
    for cut, route in zip(applied_cuts, routes):
        vertices = graph.vertices_by_edge[cut.edge_index]
        bends = route if vertices[0] == cut.nodes[0] else route[::-1]
        vertices[1:1] = [graph.add_vertex(point, BEND_RADIUS) for point in bends]
        graph.rerouted_edges.add(cut.edge_index)
    return True


def _find_orthogonal_route(line: list[complex], boxes: tuple[Box, Box], obstacles: list[object]) -> list[complex]:
    """Return the bends of a short orthogonal route between the inner points of `line`, around `boxes`."""
    start, end = line[1:3]
    padded_boxes = [box.expand(margin) for box in boxes for margin in (0, _CLEARANCE + 2)]
    xs = sorted({start.real, end.real, *(x for box in padded_boxes for x in (box.left, box.right))})
    ys = sorted({start.imag, end.imag, *(y for box in padded_boxes for y in (box.top, box.bottom))})
    grid_edges = [(complex(a, y), complex(b, y), 0) for y in ys for a, b in pairwise(xs)]
    grid_edges += [(complex(x, a), complex(x, b), 1) for x in xs for a, b in pairwise(ys)]
    table: Array = np.array(grid_edges)
    hits = shapely.STRtree(obstacles).query(make_segments(table[:, 0], table[:, 1]), "dwithin", _CLEARANCE)
    blocked_indexes = set(hits[0].tolist())
    network = nx.Graph()
    network.add_weighted_edges_from(
        ((a, axis), (b, axis), abs(b - a)) for k, (a, b, axis) in enumerate(grid_edges) if k not in blocked_indexes
    )
    for point in (complex(x, y) for x in xs for y in ys):
        network.add_edge((point, 0), (point, 1), weight=0 if point in (start, end) else _TURN_COST)
    try:
        route = nx.shortest_path(network, (start, 0), (end, 0), weight="weight")
    except nx.NetworkXNoPath:
        return []
    # The route lists each turn twice, and two coincident bends would have no defined angle.
    unique_points = dict.fromkeys(point for point, _ in route)
    corners = to_linestring([line[0], *unique_points, line[-1]]).simplify(1.5)
    return [complex(*point) for point in shapely.get_coordinates(corners)[1:-1]]
