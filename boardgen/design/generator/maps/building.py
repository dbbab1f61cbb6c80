"""Connects the areas of a footprint with edges and doors, and chooses the start, goals and exit."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from boardgen.design.generator.maps.footprint import (
    FOOTPRINT_SHAPES,
    SMALL_BUILDING_NODES,
    Area,
    Cell,
    compute_manhattan_distance,
    generate_footprint,
    get_neighbors,
)
from boardgen.lazy_imports import nx

type CellEdge = tuple[Cell, Cell]

_EXTRA_DOOR_PROBABILITY = 0.5  # for a door that connectivity does not require
_ARCHWAY_PROBABILITY = 0.2  # for an opening without a door between two rooms
_SECOND_DOOR_PROBABILITY = 0.35
_NODES_PER_GOAL = 21
_ATTEMPTS_PER_SHAPE = 12


@dataclass(frozen=True)
class Building:
    areas: list[Area]
    open_edges: list[CellEdge]
    doors: list[CellEdge]
    vent_candidates: list[CellEdge]  # pairs of adjacent cells with a wall between them
    start: Cell
    exit: Cell
    goals: list[Cell]  # the first is in the vault, which is the main goal room


def generate_building(node_count: int, shape: str, rng: Random) -> Building:
    """Return a random building of `shape`, or of another shape if that fails for `node_count`."""
    while True:
        for _ in range(_ATTEMPTS_PER_SHAPE):
            if building := _connect_areas(generate_footprint(node_count, shape, rng), node_count, rng):
                return building
        shape = rng.choice(FOOTPRINT_SHAPES)


def _connect_areas(areas: list[Area], node_count: int, rng: Random) -> Building | None:
    front, back, *_ = areas
    goal_rooms = _choose_goal_rooms(areas, 1 + (node_count + rng.randint(-3, 3)) // _NODES_PER_GOAL, rng)
    interior_edges = [edge for area in areas for edge in _make_interior_edges(area, rng)]
    graph = nx.Graph(interior_edges)
    graph.add_nodes_from(cell for area in areas for cell in area.cells)
    wall_edges_by_pair = {pair: edges for pair in combinations(areas, 2) if (edges := _list_edges_between(*pair))}
    doors = []
    archways = []
    # A goal room never opens directly onto the front or back area.
    allowed_pairs = [pair for pair in wall_edges_by_pair if not (pair[0] in (front, back) and pair[1] in goal_rooms)]
    pairs = _choose_connections(allowed_pairs, goal_rooms[0], rng)
    # A long wall may get a second door, which adds a cycle. Small buildings have few other cycles.
    min_long_wall_length = 2 if node_count < SMALL_BUILDING_NODES else 3
    pairs += [
        pair
        for pair in pairs
        if len(wall_edges_by_pair[pair]) >= min_long_wall_length and rng.random() < _SECOND_DOOR_PROBABILITY
    ]
    for pair in pairs:
        # Prefer low-degree cells (corridor ends and room corners), to reduce dead ends.
        unused_edges = [edge for edge in wall_edges_by_pair[pair] if not graph.has_edge(*edge)]
        edge = min(unused_edges, key=lambda edge: sum(graph.degree(cell) for cell in edge) + rng.random())
        graph.add_edge(*edge)
        allows_archway = not any(area.is_outdoor or area in goal_rooms for area in pair)
        if all(area.is_outdoor for area in pair) or (allows_archway and rng.random() < _ARCHWAY_PROBABILITY):
            archways.append(edge)
        else:
            doors.append(edge)
    if not nx.is_connected(graph):
        return None
    doorway_cells = [cell for edge in (*doors, *archways) for cell in edge]

    def find_innermost_cell(area: Area) -> Cell:
        entrances = [cell for cell in area.cells if cell in doorway_cells]
        return max(
            area.cells,
            key=lambda cell: (
                min(compute_manhattan_distance(cell, entrance) for entrance in entrances),
                -graph.degree(cell),
            ),
        )

    start = find_innermost_cell(front)
    exit_ = find_innermost_cell(back)
    goals = [find_innermost_cell(room) for room in goal_rooms]
    dead_ends = [cell for cell in graph if graph.degree(cell) == 1 and cell not in (start, exit_, *goals)]
    is_start_at_end = start in (front.cells[0], front.cells[-1])
    if len(dead_ends) > 1 + node_count // 16 or not is_start_at_end or len(graph.edges) < 1.1 * node_count:
        return None
    indoor_walls = [edges for pair, edges in wall_edges_by_pair.items() if not all(area.is_outdoor for area in pair)]
    solid_walls = [edge for edges in indoor_walls for edge in edges if not graph.has_edge(*edge)]
    # A vent into the vault would bypass its lock, so vault walls are used only if there are no others.
    vent_candidates = [edge for edge in solid_walls if set(edge).isdisjoint(goal_rooms[0].cells)] or solid_walls
    return Building(areas, interior_edges + archways, doors, vent_candidates, start, exit_, goals)


def _choose_goal_rooms(areas: list[Area], goal_count: int, rng: Random) -> list[Area]:
    """Greedily choose rooms far from the start, the exit and each other, so a win crosses the building."""
    chosen_areas = areas[:2]
    rooms = [area for area in areas if area.kind == "room"]

    def score_remoteness(room: Area) -> float:
        distances = [
            min(compute_manhattan_distance(a, b) for a in room.cells for b in area.cells) for area in chosen_areas
        ]
        return min(distances) + 0.3 * sum(distances) + rng.random()

    candidates = [room for room in rooms if len(room.cells) <= 4]
    while candidates and len(chosen_areas) - 2 < min(3, goal_count):
        chosen_areas.append(max(candidates, key=score_remoteness))
        candidates = [room for room in rooms if room not in chosen_areas]
    return chosen_areas[2:]


def _list_edges_between(first: Area, second: Area) -> list[CellEdge]:
    return [(cell, neighbor) for cell in first.cells for neighbor in get_neighbors(cell) if neighbor in second.cells]


def _make_interior_edges(area: Area, rng: Random) -> list[CellEdge]:
    """Connect the cells of `area` as a line or a ring. A long ring may get a chord."""

    def is_corner(cell: Cell) -> bool:
        return sum(neighbor in area.cells for neighbor in get_neighbors(cell)) < 3

    def is_chord(edge: CellEdge) -> bool:
        (x, y), (other_x, other_y) = edge
        extension_cells = ((2 * x - other_x, 2 * y - other_y), (2 * other_x - x, 2 * other_y - y))
        return not any(map(is_corner, edge)) and not any(cell in area.cells for cell in extension_cells)

    edges = [edge for edge in _list_edges_between(area, area) if edge[0] < edge[1]]
    return [edge for edge in edges if not is_chord(edge) or rng.random() < 0.25]


def _choose_connections(pairs: list[tuple[Area, Area]], vault: Area, rng: Random) -> list[tuple[Area, Area]]:
    """Return a spanning tree (Kruskal: corridors first, outdoor areas last), plus some extra pairs."""

    def get_sort_key(pair: tuple[Area, Area]) -> float:
        kinds = [area.kind for area in pair]
        return 2 * ("front" in kinds or "back" in kinds) - ("corridor" in kinds) + rng.random()

    pairs = sorted(pairs, key=get_sort_key)
    components = nx.utils.UnionFind()
    connections = []
    redundant_pairs = []
    for pair in pairs:
        if vault in pair:
            continue
        if components[pair[0]] == components[pair[1]]:
            redundant_pairs.append(pair)
        else:
            components.union(*pair)
            connections.append(pair)
    for pair in redundant_pairs:
        # A room with one door is a dead end that no winning route would enter.
        has_one_door = any(
            len(area.cells) > 1 and sum(area in connection for connection in connections) < 2 for area in pair
        )
        if has_one_door or rng.random() < _EXTRA_DOOR_PROBABILITY:
            connections.append(pair)
    vault_entrances = [pair for pair in pairs if vault in pair and not any(area.is_outdoor for area in pair)]
    return connections + vault_entrances[: 1 + (len(vault.cells) > 2 or rng.random() < 0.4)]
