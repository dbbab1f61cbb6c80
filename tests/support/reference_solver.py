"""An independent implementation of the arrow rules for an unseen player, with exhaustive search.

It is written from the manual, and shares only the routing table with boardgen.
"""

from typing import NamedTuple

import networkx as nx

from boardgen.model.node_names import get_natural_sort_key
from tests.support.patrol_missions import get_patrol_cycle


class ReferenceState(NamedTuple):
    player: str
    guards: tuple  # (node, is_returning_along_beat) for each guard
    items: frozenset
    goals: frozenset
    coins: int
    noise: str | None
    camera_step: int


class ReferenceSolver:
    """A breadth-first solver for the specs that `generate_mixed_mission` returns."""

    def __init__(self, spec, routes):
        self.spec = spec
        self.routes = routes
        self.nodes = spec["nodes"]
        self.rules = spec["rules"]
        self.player_graph = nx.DiGraph()
        self.guard_graph = nx.DiGraph()
        self.sight_graph = nx.Graph()
        for graph in (self.player_graph, self.guard_graph, self.sight_graph):
            graph.add_nodes_from(self.nodes)
        for edge in spec["paths"]:
            endpoints = edge["from"], edge["to"]
            arcs = [endpoints] if edge.get("one_way") else [endpoints, endpoints[::-1]]
            if edge["kind"] != "window":
                self.player_graph.add_edges_from(arcs, locked=edge.get("locked"))
            if edge["kind"] in ("open", "door", "stairs"):
                self.guard_graph.add_edges_from(arcs, weight=edge["length"])
            if edge["kind"] in ("open", "window"):
                self.sight_graph.add_edge(*endpoints, weight=edge["length"])
        self.guard_distances = dict(nx.all_pairs_dijkstra_path_length(self.guard_graph))
        self.sight_distances = dict(nx.all_pairs_dijkstra_path_length(self.sight_graph))
        [self.start] = self.find_nodes_with_role("start")
        self.exits = self.find_nodes_with_role("exit") or [self.start]
        goals = self.find_nodes_with_role("goal")
        goal_setting = spec["mission"].get("goals", "all")
        self.goal_order = goal_setting if isinstance(goal_setting, list) else None
        self.required_goal_count = (
            goal_setting if isinstance(goal_setting, int) else 1 if goal_setting == "any" else len(goals)
        )
        self.colors = []
        guards = []
        for color, patrol in spec["patrols"].items():
            cycle = get_patrol_cycle(patrol)
            for index in range(patrol["guards"]):
                offset = index * len(cycle) // patrol["guards"]
                self.colors.append(color)
                guards.append((cycle[offset], "beat" in patrol and offset >= len(patrol["beat"])))
        initial_items = frozenset(filter(None, [self.nodes[self.start].get("item")]))
        self.initial_state = ReferenceState(
            self.start, tuple(guards), initial_items, frozenset(), self.rules["coins"], None, 0
        )

    def find_nodes_with_role(self, role):
        return [name for name, node in self.nodes.items() if node.get("role") == role]

    def can_hear(self, node, noise):
        return self.guard_distances[node].get(noise, 999) <= self.rules["hearing"]

    def apply_look(self, state):
        """Return the state after a Look, or None if the player is seen."""
        watched_nodes = set()
        for color, (node, _) in zip(self.colors, state.guards):
            vision = self.spec["patrols"][color].get("vision", self.rules["vision"])
            watched_nodes.update(name for name, distance in self.sight_distances[node].items() if distance <= vision)
        for camera in self.spec["cameras"].values():
            if camera.get("off_with") not in state.items:
                watched_nodes.update(camera["watches"][state.camera_step % len(camera["watches"])])
        if state.player in watched_nodes and not self.nodes[state.player].get("hide"):
            return None
        guard_nodes = [node for node, _ in state.guards]
        if state.noise in guard_nodes or not any(self.can_hear(node, state.noise) for node in guard_nodes):
            return state._replace(noise=None)
        return state

    def move_guards(self, state, min_speed):
        next_guards = []
        for color, (node, is_returning) in zip(self.colors, state.guards):
            route = self.routes[node][color]
            if self.spec["patrols"][color]["speed"] < min_speed:
                next_guard = node, is_returning
            elif self.can_hear(node, state.noise):
                next_guard = self.find_next_step(node, state.noise), False
            else:
                will_return = bool(route.back and (is_returning or not route.to))
                next_guard = (route.back if will_return else route.to or node), will_return
                if (color, next_guard) in zip(self.colors, next_guards):
                    next_guard = node, will_return
            next_guards.append(next_guard)
        return state._replace(guards=tuple(next_guards))

    def find_next_step(self, node, target):
        distances = self.guard_distances
        candidates = [neighbor for neighbor in self.guard_graph[node] if target in distances[neighbor]]
        return min(
            candidates,
            key=lambda neighbor: (
                self.guard_graph[node][neighbor]["weight"] + distances[neighbor][target],
                get_natural_sort_key(neighbor),
            ),
        )

    def iter_moves(self, state):
        """Yield each legal move as (the player's next node, the coin's target or None)."""
        yield state.player, None
        for destination, edge in self.player_graph[state.player].items():
            if not edge["locked"] or edge["locked"] in state.items:
                yield destination, None
        if state.coins:
            yield from ((state.player, destination) for destination in self.sight_graph[state.player])

    def play_round(self, state, destination, coin_target):
        """Return the next state, "won", or None if the player is seen."""
        node = self.nodes[destination]
        if coin_target:
            state = state._replace(coins=state.coins - 1, noise=coin_target)
        elif node.get("noisy") and destination != state.player:
            state = state._replace(noise=destination)
        if "item" in node:
            state = state._replace(items=state.items | {node["item"]})
        is_required_goal = node.get("role") == "goal" and len(state.goals) < self.required_goal_count
        if is_required_goal and (not self.goal_order or self.goal_order[len(state.goals)] == destination):
            state = state._replace(goals=state.goals | {destination})
        if destination in self.exits and len(state.goals) == self.required_goal_count:
            return "won"
        state = self.apply_look(state._replace(player=destination))
        # No camera here has more than 4 steps, so all of them repeat after 12.
        state = state and self.apply_look(self.move_guards(state, 1)._replace(camera_step=(state.camera_step + 1) % 12))
        return state and self.apply_look(self.move_guards(state, 2))

    def find_min_rounds(self):
        visited_states = {self.initial_state}
        frontier = [self.initial_state]
        round_count = 0
        while frontier and round_count != self.spec["mission"].get("rounds"):
            round_count += 1
            successors = {self.play_round(state, *move) for state in frontier for move in self.iter_moves(state)}
            if "won" in successors:
                return round_count
            frontier = successors - visited_states - {None}
            visited_states |= frontier
        return None

    def is_winning_route(self, route, throws):
        state = self.initial_state
        for round_number, destination in enumerate(route[1:], 1):
            move = destination, throws.get(round_number)
            if not isinstance(state, ReferenceState) or move not in self.iter_moves(state):
                return False
            state = self.play_round(state, *move)
        return state == "won"
