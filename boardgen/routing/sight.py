"""Guard visibility, patrol junctions and initial facings."""

from collections.abc import Iterable

from boardgen.lazy_imports import nx
from boardgen.model.map import Guard, Patrol
from boardgen.model.mission import Mission
from boardgen.model.node_names import get_natural_sort_key
from boardgen.model.topology import HexMap
from boardgen.routing.hex_sight import HexSight, compute_obstacle_distance


class NodeSight:
    """Visibility on a node map. It sums edge lengths under any metric, and ignores edge direction."""

    def __init__(self, mission: Mission, vision: int) -> None:
        self.vision = vision
        self.graph = nx.Graph()
        self.graph.add_nodes_from(mission.map.nodes)
        transparent_edges = [edge for edge in mission.map.edges if edge.passability.sight]
        self.graph.add_weighted_edges_from((edge.start, edge.end, edge.length) for edge in transparent_edges)

    def find_visible_nodes(self, nodes: Iterable[str]) -> dict[str, int]:
        """Return the distance to each node that is visible from any of `nodes`."""
        return dict(nx.multi_source_dijkstra_path_length(self.graph, list(nodes), cutoff=self.vision))

    def compute_cone(self, node: str, faced_node: str) -> dict[str, int]:
        """Return the distance to each node that is visible from `node` by a path through `faced_node`."""
        edge = self.graph.get_edge_data(node, faced_node)
        if edge is None or edge["weight"] > self.vision:
            return {node: 0}

        def get_forward_length(_: str, neighbor: str, attributes: dict[str, int]) -> int | None:
            return None if neighbor == node else attributes["weight"]

        remaining_range = self.vision - edge["weight"]
        reachable_nodes = nx.single_source_dijkstra_path_length(
            self.graph, faced_node, remaining_range, get_forward_length
        )
        distances = self.find_visible_nodes([node])
        return {name: distances[name] for name in (node, *reachable_nodes)}


def make_sight(mission: Mission, vision: int | None = None) -> NodeSight | HexSight:
    """Return the visibility model for the map of `mission`. `vision` defaults to the longest range."""
    vision = mission.vision_ranges[-1] if vision is None else vision
    return HexSight(mission.map.hex_map, vision) if mission.map.hex_map else NodeSight(mission, vision)


def get_patrol_exits(mission: Mission, node: str) -> dict[str, tuple[Patrol, ...]]:
    """Return each neighbor that a patrol line leads to from `node`, with the patrols on that edge."""
    patrols_by_neighbor = {}
    for neighbor, edge in mission.map.get_guard_edges(node).items():
        patrols = mission.map.patrols_by_edge[edge]
        if patrols:
            patrols_by_neighbor[neighbor] = patrols
    return patrols_by_neighbor


def find_junctions(mission: Mission) -> list[str]:
    """Return the nodes at which a patrolling guard can have a choice of lines."""
    return [node for node in mission.map.nodes if _is_junction(mission, node)]


def find_junction_patrols(mission: Mission) -> dict[str, Patrol]:
    """Return the patrols whose lines leave a junction. A Patrol card can select only these."""
    patrols_by_exit = [
        patrols for node in find_junctions(mission) for patrols in get_patrol_exits(mission, node).values()
    ]
    return {
        patrol.name: patrol for patrol in mission.map.patrols if any(patrol in patrols for patrols in patrols_by_exit)
    }


def _is_junction(mission: Mission, node: str) -> bool:
    exit_count = len(get_patrol_exits(mission, node))
    patrolled_edges = [edge for edge in mission.map.adjacency[node].values() if mission.map.patrols_by_edge[edge]]
    # A patrolled edge that is not an exit is an incoming one-way edge.
    return len(patrolled_edges) >= 3 and exit_count >= 2


def find_blind_spots(mission: Mission) -> list[str]:
    visible_nodes: set[str] = set()
    for vision in mission.vision_ranges:
        patrols = [patrol for patrol in mission.map.patrols if mission.get_vision(patrol) == vision]
        visible_nodes.update(
            make_sight(mission, vision).find_visible_nodes(node for patrol in patrols for node in patrol.nodes)
        )
    return [node for node in mission.map.nodes if node not in visible_nodes]


def get_initial_faced_node(mission: Mission, guard: Guard) -> str:
    """Return the neighbor that `guard` faces at the start. A sentry on a hex faces its longest view."""
    if guard.first_step:
        return guard.first_step.end
    edge_by_neighbor = mission.map.adjacency[guard.node]
    neighbors = sorted(edge_by_neighbor, key=lambda name: get_natural_sort_key(mission.map.node_codes[name]))
    grid = mission.map.hex_map
    if not grid:
        return next((name for name in neighbors if edge_by_neighbor[name].passability.sight), neighbors[0])

    def measure_view_distance(neighbor: str) -> int:
        side = grid.get_side_toward(guard.node, neighbor)
        return compute_obstacle_distance(grid, guard.node, side)

    return max(get_neighbor_sides(mission, grid, guard.node), key=measure_view_distance)


def get_neighbor_sides(mission: Mission, grid: HexMap, node: str) -> dict[str, int]:
    """Map each neighbor that a guard on `node` can face to its side. Non-adjacent vents have no side."""
    side_by_neighbor = {}
    for neighbor in sorted(mission.map.adjacency[node], key=get_natural_sort_key):
        if grid.are_adjacent(node, neighbor) or (node, neighbor) in grid.stair_sides:
            side_by_neighbor[neighbor] = grid.get_side_toward(node, neighbor)
    return side_by_neighbor
