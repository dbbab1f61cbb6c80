"""Generate seeded missions with only patrols, and solve them independently of boardgen's solver."""

import math
import random

import networkx as nx

from tests.support import map_generators


def generate_patrol_mission(seed, node_count=14, one_way_probability=0.15):
    """Return a small spec with loops, beats, sometimes a sentry, one-way edges, a start and a goal."""
    rng = random.Random(seed)
    spec = map_generators.generate_map_spec(
        rng.choice(["towns", "caves", "grid", "building"]), node_count, seed, patrol_count=rng.randint(1, 3)
    )
    names, graph = list(spec["nodes"]), nx.Graph(edge[:2] for edge in spec["paths"])
    if rng.random() < 0.6:
        spec["patrols"]["cyan"] = {"beat": nx.shortest_path(graph, *rng.sample(names, 2))}
    if rng.random() < 0.3:
        spec["patrols"]["pink"] = [rng.choice(names)]
    patrolled_arcs = set()
    for name, patrol in spec["patrols"].items():
        patrol = spec["patrols"][name] = patrol if isinstance(patrol, dict) else {"loop": patrol}
        cycle = get_patrol_cycle(patrol)
        patrol["guards"] = min(len(cycle), rng.choice([1, 1, 2, 3]))
        patrolled_arcs.update(zip(cycle, cycle[1:] + cycle[:1]))
    move_graph = graph.to_directed()
    for index, (a, b, _) in enumerate(spec["paths"]):
        edge = {"from": a, "to": b, "length": rng.choice([1, 2, 2, 3, 3])}
        if rng.random() < one_way_probability and (b, a) not in patrolled_arcs:
            move_graph.remove_edge(b, a)
            edge["one_way"] = nx.is_strongly_connected(move_graph)
            if not edge["one_way"]:
                move_graph.add_edge(b, a)
        spec["paths"][index] = edge
    patrolled_nodes = {node for patrol in spec["patrols"].values() for node in get_patrol_cycle(patrol)}
    start_node = rng.choice([name for name in names if name not in patrolled_nodes] or names)
    distances = nx.shortest_path_length(graph, start_node)
    for name, role in ((start_node, "start"), (max(distances, key=distances.get), "goal")):
        spec["nodes"][name] = {"at": spec["nodes"][name], "role": role}
    return spec | {"rules": {"vision": rng.choice([1, 2, 2, 3]), "countdown": rng.randint(2, 6)}}


def generate_hex_patrol_mission(seed):
    spec = map_generators.generate_hex_spec(7, 6, ("pointy", "flat")[seed % 2], seed, arrows=True)
    spec["patrols"]["red"]["guards"] = 2
    spec["patrols"]["yellow"] = {"beat": spec["patrols"]["yellow"], "guards": 1 + seed % 2}
    return spec


def get_patrol_cycle(patrol):
    return patrol["loop"] if "loop" in patrol else patrol["beat"] + patrol["beat"][-2:0:-1]


class PeriodicReferenceSolver:
    """A breadth-first search over the patrols' common period, for `generate_patrol_mission` specs."""

    def __init__(self, spec):
        self.nodes, self.player_graph, sight_graph = list(spec["nodes"]), nx.DiGraph(), nx.Graph()
        self.player_graph.add_edges_from((name, name) for name in self.nodes)
        for edge in spec["paths"]:
            endpoints = edge["from"], edge["to"]
            sight_graph.add_edge(*endpoints, weight=edge["length"])
            self.player_graph.add_edges_from([endpoints] if edge.get("one_way") else [endpoints, endpoints[::-1]])
        sight_distances_by_node = dict(nx.all_pairs_dijkstra_path_length(sight_graph, spec["rules"]["vision"]))
        cycles = [(get_patrol_cycle(patrol), patrol["guards"]) for patrol in spec["patrols"].values()]
        self.period = math.lcm(*(len(cycle) for cycle, _ in cycles))
        self.guard_nodes_by_round = [
            [
                cycle[(guard_index * len(cycle) // guard_count + round_index) % len(cycle)]
                for cycle, guard_count in cycles
                for guard_index in range(guard_count)
            ]
            for round_index in range(self.period)
        ]
        self.visible_nodes_by_round = [
            {node for guard in guard_nodes for node in sight_distances_by_node[guard]}
            for guard_nodes in self.guard_nodes_by_round
        ]
        node_by_role = {node["role"]: name for name, node in spec["nodes"].items() if isinstance(node, dict)}
        self.start, self.goal = node_by_role["start"], node_by_role["goal"]

    def is_hidden(self, node, round_number):
        """Return whether `node` is unseen at both Looks of round `round_number`."""
        return (
            node
            not in self.visible_nodes_by_round[(round_number - 1) % self.period]
            | self.visible_nodes_by_round[round_number % self.period]
        )

    def search_routes(self):
        """Return the rounds to the goal, the rounds of a round trip, and the nodes that are reached."""
        rounds_by_state, queue = {(self.start, 0, False): 0}, [(self.start, 0, False)]
        rounds_to_goal = round_trip_rounds = None
        for state in queue:
            node, _, has_loot = state
            round_number = rounds_by_state[state] + 1
            for destination in self.player_graph[node]:
                if has_loot and destination == self.start:
                    round_trip_rounds = round_trip_rounds or round_number
                elif self.is_hidden(destination, round_number):
                    successor = destination, round_number % self.period, has_loot or destination == self.goal
                    rounds_to_goal = rounds_to_goal or (round_number if successor[2] else None)
                    if successor not in rounds_by_state:
                        rounds_by_state[successor] = round_number
                        queue.append(successor)
        return rounds_to_goal, round_trip_rounds, {node for node, _, _ in rounds_by_state}
