"""Generate seeded maps for tests and benchmarks. Each graph stores node positions in `at`."""

import cmath
import math
import random
from itertools import pairwise

import networkx as nx
import shapely

COLORS = ["red", "green", "yellow", "blue", "purple", "orange", "cyan", "pink", "brown", "black", "lime", "grey"]
NAME_PARTS = ["North", "Old", "Salt", "Upper", "Port"], ["Gate", "Harbour", "Mill", "Crossing", "Keep", "Quarry"]


def _make_graph(points, edges):
    graph = nx.Graph()
    graph.add_nodes_from((index, {"at": point}) for index, point in enumerate(points))
    graph.add_edges_from(edges)
    return graph


def _get_edge_length(graph, edge):
    return abs(graph.nodes[edge[0]]["at"] - graph.nodes[edge[1]]["at"])


def _scatter_points(rng, node_count):
    points = []
    while len(points) < node_count:
        point = complex(rng.uniform(0, 1.5), rng.uniform(0, 1)) * math.sqrt(node_count)
        if all(abs(point - other) > 0.7 for other in points):
            points.append(point)
    return points


def _triangulate_points(points):
    index_by_point = {(point.real, point.imag): index for index, point in enumerate(points)}
    lines = shapely.delaunay_triangles(shapely.MultiPoint(list(index_by_point)), only_edges=True).geoms
    return _make_graph(points, sorted(tuple(sorted(index_by_point[end] for end in line.coords)) for line in lines))


def _prune_edges(rng, graph, keep_probability, max_length=math.inf):
    for edge in graph.edges:
        graph.edges[edge]["weight"] = _get_edge_length(graph, edge) * rng.uniform(0.7, 1.3)
    tree = nx.minimum_spanning_tree(graph)
    non_tree_edges = [edge for edge in graph.edges if not tree.has_edge(*edge)]
    graph.remove_edges_from(
        [
            edge
            for edge in non_tree_edges
            if rng.random() > keep_probability or _get_edge_length(graph, edge) > max_length
        ]
    )
    return graph


def make_towns_graph(rng, node_count):
    """Return a planar graph that joins most neighboring nodes, as in a railway game."""
    return _prune_edges(rng, _triangulate_points(_scatter_points(rng, node_count)), 0.75, 2.2)


def make_caves_graph(rng, node_count):
    return _prune_edges(rng, _triangulate_points(_scatter_points(rng, node_count)), 0.15, 2.2)


def _make_lattice(rng, node_count, get_spacing):
    column_count = round(math.sqrt(node_count * 1.4))
    xs, ys = (
        [sum(spacings[:index]) for index in range(node_count)]
        for spacings in ([get_spacing() for _ in range(node_count)] for _ in "xy")
    )
    points = [complex(xs[index % column_count], ys[index // column_count]) for index in range(node_count)]
    horizontal_edges = [(index, index + 1) for index in range(node_count - 1) if (index + 1) % column_count]
    return _make_graph(
        points, horizontal_edges + [(index, index + column_count) for index in range(node_count - column_count)]
    )


def make_grid_graph(rng, node_count):
    return _prune_edges(rng, _make_lattice(rng, node_count, lambda: 1), 0.7)


def make_building_graph(rng, node_count):
    """Return a lattice with very uneven spacing and few cycles."""
    return _prune_edges(rng, _make_lattice(rng, node_count, lambda: rng.choice([1, 1, 2, 3, 8])), 0.2)


def make_corridors_graph(rng, node_count):
    """Return a tree of long wings and tiny rooms, whose edge lengths differ twentyfold."""
    graph = _make_graph([0j], [])

    def add_child(node, offset):
        graph.add_node(len(graph), at=graph.nodes[node]["at"] + offset)
        graph.add_edge(node, len(graph) - 1)
        return len(graph) - 1

    spine_node = 0
    while len(graph) < node_count:
        spine_node = add_child(spine_node, rng.choice([8, 20]))
        for direction in (1j, -1j):
            hall_node = spine_node
            for _ in range(rng.randint(2, 1 + round(math.sqrt(node_count) / 2.5))):
                hall_node = add_child(hall_node, direction * rng.choice([1.5, 2, 20]))
                for side in (1, -1):
                    if rng.random() < 0.6:
                        add_child(hall_node, side + rng.uniform(-0.2, 0.2) * 1j)
    return nx.Graph(graph.subgraph(range(node_count)))


def make_crossed_graph(rng, node_count):
    """Return a graph that joins each node to its 2 to 4 nearest nodes, so that edges cross."""
    graph = make_caves_graph(rng, node_count)
    for node in graph:
        for other in sorted(graph, key=lambda other: _get_edge_length(graph, (node, other)))[1 : rng.choice([3, 4, 5])]:
            graph.add_edge(node, other)
    return graph


def make_world_graph(rng, node_count):
    """Return a graph with one edge from the westernmost node to the easternmost."""
    graph = _prune_edges(rng, _triangulate_points(_scatter_points(rng, node_count)), 0.55, 2.2)
    nodes_by_x = sorted(graph, key=lambda node: graph.nodes[node]["at"].real)
    graph.add_edge(nodes_by_x[0], nodes_by_x[-1])
    return graph


def make_hubs_graph(rng, node_count):
    """Return a row of hubs with eight edges each, some of them in a narrow fan."""
    graph = _make_graph([0j], [])
    hub_node = 0
    while len(graph) < node_count:
        center, spread_degrees = graph.nodes[hub_node]["at"], rng.choice([10, 25, 45])
        for index in range(6):
            angle = (90 if index < 3 else -90) + spread_degrees * (index % 3 - 1)
            graph.add_node(len(graph), at=center + cmath.rect(1, math.radians(angle)))
            graph.add_edge(hub_node, len(graph) - 1)
        graph.add_node(len(graph), at=center + 2.5)
        graph.add_edge(hub_node, len(graph) - 1)
        hub_node = len(graph) - 1
    return nx.Graph(graph.subgraph(range(node_count)))


def make_wings_graph(rng, node_count):
    """Return one corridor with offices on both sides. It bends, so its bounding box is mostly empty."""
    graph = _make_graph([0j], [])
    corner_fractions = rng.choice([[0.5], [0.35, 0.7]])
    hall_node = 0
    while len(graph) < node_count:
        direction = 1j ** sum(len(graph) > corner * node_count for corner in corner_fractions)
        graph.add_node(len(graph), at=graph.nodes[hall_node]["at"] + direction * rng.choice([2.5, 3, 5, 20]))
        graph.add_edge(hall_node, len(graph) - 1)
        hall_node = len(graph) - 1
        for side in (1j, -1j):
            if rng.random() < 0.75:
                graph.add_node(len(graph), at=graph.nodes[hall_node]["at"] + direction * side)
                graph.add_edge(hall_node, len(graph) - 1)
    return nx.Graph(graph.subgraph(range(node_count)))


def make_transit_graph(rng, node_count):
    """Return a street graph with long bus edges that cross it."""
    graph = _prune_edges(rng, _triangulate_points(_scatter_points(rng, node_count)), 0.35, 2.2)
    stops = rng.sample(list(graph), node_count // 5)
    for stop in stops:
        graph.add_edge(stop, rng.choice(sorted(stops, key=lambda other: _get_edge_length(graph, (stop, other)))[1:3]))
    return graph


def make_machine_graph(rng, node_count):
    """Return a state machine in Graphviz-style ranks, with hubs and long back edges."""
    ranks = [[0]]
    while (first_node := ranks[-1][-1] + 1) < node_count:
        width = rng.randint(2, 2 + round(math.sqrt(node_count) * 0.8))
        ranks.append(list(range(first_node, min(node_count, first_node + width))))
    graph = _make_graph([0j], [])
    for depth, (parent_rank, rank) in enumerate(pairwise(ranks), 1):
        center_x = rng.uniform(-1.5, 1.5)
        for index, node in enumerate(rank):
            x = center_x + 1.6 * (index - len(rank) / 2) + rng.uniform(-0.3, 0.3)
            graph.add_node(node, at=complex(x, depth))
            parents = sorted(parent_rank, key=lambda other: _get_edge_length(graph, (node, other)) * rng.uniform(1, 2))
            graph.add_edges_from((node, parent) for parent in parents[: rng.choice([1, 1, 2])])
    for hub in (0, *rng.sample(range(1, node_count), 2)):
        graph.add_edges_from((hub, node) for node in rng.sample(range(node_count), node_count // 8) if node != hub)
    graph.add_edges_from(rng.sample(range(node_count), 2) for _ in range(node_count // 10))
    return graph


def make_roads_graph(rng, node_count):
    """Return towns clustered around a few cities, with highways that cross the local edges."""
    graph = _prune_edges(rng, _triangulate_points(_scatter_clustered_points(rng, node_count)), 0.45)
    for town in rng.sample(list(graph), node_count // 2):
        nodes_by_distance = sorted(graph, key=lambda other: _get_edge_length(graph, (town, other)))
        graph.add_edge(town, rng.choice(nodes_by_distance[4 : node_count // 3]))
    return graph


def _scatter_clustered_points(rng, node_count):
    """Return points that are up to about five times closer together in clusters than elsewhere."""
    points = _scatter_points(rng, node_count)
    for city in rng.sample(points, 3):
        radius = math.sqrt(node_count) / 3
        points = [city + (point - city) * (1 - 0.7 * math.exp(-abs(point - city) / radius)) for point in points]
    return points


def make_regions_graph(rng, node_count):
    """Return a triangulation of uneven density, in which each node has five or six neighbors."""
    return _triangulate_points(_scatter_clustered_points(rng, node_count))


def make_wheel_graph(rng, node_count):
    """Return a wheel graph: one hub that is joined to every node of a ring."""
    start_angle = rng.random()
    rim = [
        cmath.rect(node_count / 6, start_angle + 2 * math.pi * index / (node_count - 1))
        for index in range(1, node_count)
    ]
    spokes = [(0, index) for index in range(1, node_count)]
    return _make_graph([0j, *rim], spokes + [(index, index % (node_count - 1) + 1) for index in range(1, node_count)])


def make_valley_graph(rng, node_count):
    """Return a long strip, two or three nodes wide, with cycles along its whole length."""
    width = rng.choice([2, 3])
    points = [
        complex(index // width + rng.uniform(-0.2, 0.2), index % width + rng.uniform(-0.2, 0.2))
        for index in range(node_count)
    ]
    lengthwise_edges = [(index, index + width) for index in range(node_count - width)]
    crosswise_edges = [
        (index, index + 1)
        for index in range(node_count - 1)
        if (index + 1) % width and (index < width or rng.random() < 0.6)
    ]
    return _make_graph(points, lengthwise_edges + crosswise_edges)


def make_tangle_graph(rng, node_count):
    """Return a graph whose positions ignore its edges, so that nearly every edge crosses many others."""
    tree = [(index, rng.randrange(index)) for index in range(1, node_count)]
    return _make_graph(
        _scatter_points(rng, node_count), tree + [rng.sample(range(node_count), 2) for _ in range(node_count // 8)]
    )


MAP_GENERATORS = {
    generator.__name__.removeprefix("make_").removesuffix("_graph"): generator
    for generator in (
        make_towns_graph,
        make_caves_graph,
        make_grid_graph,
        make_building_graph,
        make_corridors_graph,
        make_wings_graph,
        make_crossed_graph,
        make_transit_graph,
        make_world_graph,
        make_hubs_graph,
    )
}
HARD_MAP_GENERATORS = {
    generator.__name__.removeprefix("make_").removesuffix("_graph"): generator
    for generator in (
        make_machine_graph,
        make_roads_graph,
        make_regions_graph,
        make_wheel_graph,
        make_valley_graph,
        make_tangle_graph,
    )
}
CROSSING_KINDS = ("crossed", "transit")


def generate_map_spec(kind, node_count, seed=0, positioned_fraction=1.0, patrol_count=4, use_long_names=False):
    """Return a spec as a dict, in which `positioned_fraction` of the nodes keep their positions."""
    rng = random.Random(f"{kind} {node_count} {seed}")
    graph = (MAP_GENERATORS | HARD_MAP_GENERATORS)[kind](rng, node_count)
    name_by_node = {
        node: f"{rng.choice(NAME_PARTS[0])} {rng.choice(NAME_PARTS[1])} {node}" if use_long_names else f"n{node}"
        for node in graph
    }
    median_length = sorted(_get_edge_length(graph, edge) for edge in graph.edges)[len(graph.edges) // 2]
    loops = [loop for loop in nx.cycle_basis(graph) if 3 < len(loop) < 10]
    rng.shuffle(loops)
    patrols = {}
    for color in COLORS[:patrol_count]:
        if loops:
            patrols[color] = [name_by_node[node] for node in loops.pop()]
        else:
            route = nx.shortest_path(graph, *rng.sample(list(graph), 2))
            patrols[color] = {"beat": [name_by_node[node] for node in route[:4]]}
    position_by_node = {
        node: [round(100 * position.real), round(100 * position.imag)] for node, position in graph.nodes(data="at")
    }
    return {
        "title": f"{kind.capitalize()} {node_count}",
        "nodes": {
            name_by_node[node]: position_by_node[node] if rng.random() < positioned_fraction else None for node in graph
        },
        "paths": [
            [
                name_by_node[a],
                name_by_node[b],
                max(1, min(12, round(2 * _get_edge_length(graph, (a, b)) / median_length))),
            ]
            for a, b in graph.edges
        ],
        "patrols": patrols,
    }


def get_hex_neighbors(column, row, orientation):
    """Return the neighbors by the manual's offset rule, independently of boardgen's hex code."""
    if orientation == "flat":
        return [(x, y) for y, x in get_hex_neighbors(row, column, "pointy")]
    adjacent_columns = (column, column + 1) if row % 2 else (column - 1, column)
    return [(column - 1, row), (column + 1, row), *((x, row + dy) for x in adjacent_columns for dy in (-1, 1))]


def format_hex_name(column, row):
    return f"{chr(64 + column // 26) if column > 25 else ''}{chr(65 + column % 26)}{row + 1}"


def generate_hex_spec(column_count, row_count, orientation="pointy", seed=0, patrol_count=3, **settings):
    """Return a hex spec with scattered walls and pits, and patrols through random waypoints."""
    rng = random.Random(f"{column_count} {row_count} {seed}")
    symbol_by_cell = {(x, y): rng.choice("." * 14 + "##~") for y in range(row_count) for x in range(column_count)}
    floor_graph = nx.Graph(
        (cell, neighbor)
        for cell in symbol_by_cell
        for neighbor in get_hex_neighbors(*cell, orientation)
        if symbol_by_cell[cell] == symbol_by_cell.get(neighbor) == "."
    )
    connected_cells = sorted(max(nx.connected_components(floor_graph), key=len))
    symbol_by_cell |= {cell: "#" for cell in symbol_by_cell.keys() - connected_cells if symbol_by_cell[cell] == "."}
    biconnected_cells = sorted(max(nx.biconnected_components(floor_graph), key=len) - {connected_cells[0]})
    start, goal = format_hex_name(*connected_cells[0]), format_hex_name(*connected_cells[-1])
    return {
        "title": f"Hexes {column_count} by {row_count}",
        "hex": {
            "orientation": orientation,
            "grid": "\n".join(" ".join(symbol_by_cell[x, y] for x in range(column_count)) for y in range(row_count)),
            **settings,
        },
        "nodes": {start: {"role": "start"}, goal: {"role": "goal"}},
        "patrols": {
            color: {"via": [format_hex_name(*cell) for cell in rng.sample(biconnected_cells, 2 + index % 2)]}
            for index, color in enumerate(COLORS[:patrol_count])
        },
    }
