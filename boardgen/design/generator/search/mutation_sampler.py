"""Samples the mutations that add guards and mechanics to a map, and move them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from boardgen.design.generator.search.constraints import OPEN_EDGE_LENGTHS, SearchConstraints
from boardgen.design.mutations.cameras import generate_camera, shift_camera
from boardgen.design.mutations.nodes import list_empty_nodes
from boardgen.design.mutations.patrols import make_patrol
from boardgen.design.mutations.walk_generator import Walk, WalkGenerator
from boardgen.model.edits import replace_camera, replace_edge, replace_feature, replace_patrol
from boardgen.model.map import Camera, Edge, Patrol
from boardgen.model.mission import Mission
from boardgen.solver.visibility import VisibilityCache

type Mutation = Callable[[Mission], Mission | None]  # returns None if it cannot be applied

_NEAR_ROUTE_PROBABILITY = 0.7  # of placing an element near the shortest win, where it has most effect
_SINGLE_ROOM_PROBABILITY = 0.35  # that a patrol stays within one room
_VENT_LENGTHS = (1, 1, 2)
_MUTATION_WEIGHTS = {"patrols": 9, "dogs": 3, "hides": 3, "keys": 1, "cameras": 2.5, "vents": 1.5, "lengths": 2.5}
_INEFFECTIVE_WEIGHT_FACTOR = 3  # for mutating an element that has no effect
_PHASE_SHIFT_PROBABILITY = 0.35  # that a patrol or camera changes only its starting step


class MutationSampler:
    """Mutates the elements added to `base_mission`, and its edge lengths if `constraints` permit that."""

    def __init__(self, base_mission: Mission, constraints: SearchConstraints, rng: Random) -> None:
        self._base_mission = base_mission
        self._constraints = constraints
        self._rng = rng
        game_map = base_mission.map
        patrol_nodes = {
            name for name, node in game_map.nodes.items() if node.role != "start" and game_map.get_guard_edges(name)
        }
        visibility = VisibilityCache(base_mission)
        self._walk_generator = WalkGenerator(base_mission, visibility, patrol_nodes, rng)
        rooms = [patrol_nodes.intersection(room.nodes) for room in game_map.rooms]
        self._room_generators = [WalkGenerator(base_mission, visibility, room, rng) for room in rooms if len(room) > 2]
        self._walk_scale = game_map.topology.walk_scale
        # The latest scoring results for the current mission, which bias the mutations.
        self.winning_route: list[str] = []
        self.violations: list[str] = []
        self.ineffective_node_sets: list[set[str]] = []

    def _choose_node(self, mission: Mission, candidates: Sequence[str]) -> str | None:
        if self.winning_route and self._rng.random() < _NEAR_ROUTE_PROBABILITY:
            route_node = self._rng.choice(self.winning_route)
            candidates = [
                node for node in (route_node, *mission.map.adjacency[route_node]) if node in candidates
            ] or candidates
        return self._rng.choice(candidates) if candidates else None

    def _generate_walk(self, mission: Mission, speed: int) -> Walk | None:
        is_loop = self._rng.random() < 0.7
        node_count = self._rng.randint(4, 9) if is_loop else self._rng.randint(3, 5)
        generator = self._walk_generator
        if self._room_generators and self._rng.random() < _SINGLE_ROOM_PROBABILITY:
            generator = self._rng.choice(self._room_generators)
        first_node = self._choose_node(mission, generator.area)
        walk = generator.grow_walk([first_node], node_count * self._walk_scale, -1, is_loop) if first_node else None
        min_node_count = 2 + speed + (speed > 1 and is_loop and len(mission.map.nodes) > 16)
        if not walk or not min_node_count <= len(walk.nodes) <= 10 * self._walk_scale:
            return None
        return self._walk_generator.randomize_start(walk)

    def set_patrol(self, mission: Mission, color: str, speed: int = 1) -> Mission | None:
        """Give the patrol `color` a new random walk. Return None if no walk is found."""
        if not (walk := self._generate_walk(mission, speed)):
            return None
        return replace_patrol(mission, color, make_patrol(mission.map, color, walk.nodes, walk.is_loop, speed))

    def _list_unwatched_empty_nodes(self, mission: Mission) -> list[str]:
        camera_nodes = {
            node for camera in mission.map.cameras for step in camera.watched_nodes_by_step for node in step
        }
        return [node for node in list_empty_nodes(mission.map) if node not in camera_nodes]

    def add_hiding_place(self, mission: Mission) -> Mission | None:
        """Add a hiding place on or next to a patrol, since it has no effect elsewhere."""
        empty_nodes = self._list_unwatched_empty_nodes(mission)
        nodes_near_patrols = [
            node
            for node in empty_nodes
            if any(mission.map.patrols_by_node[neighbor] for neighbor in mission.map.adjacency[node])
        ]
        node = self._choose_node(mission, nodes_near_patrols or empty_nodes)
        return replace_feature(mission, node, "hide", True) if node else None

    def add_key(self, mission: Mission, name: str) -> Mission | None:
        empty_nodes = self._list_unwatched_empty_nodes(mission)
        candidates = [node for node in empty_nodes if node in self._constraints.key_nodes] or empty_nodes
        return replace_feature(mission, self._rng.choice(candidates), "item", name) if candidates else None

    def add_vent(self, mission: Mission) -> Mission | None:
        vent_nodes = {end for edge in mission.map.edges if edge.kind == "vent" for end in (edge.start, edge.end)}
        pairs = [pair for pair in self._constraints.vent_candidates if vent_nodes.isdisjoint(pair)]
        if not pairs:
            return None
        length = min(self._rng.choice(_VENT_LENGTHS), max(1, mission.rules.vision))
        # Prefer a vent that bypasses a guard, who would see along an open edge in the same position.
        weights = [
            1
            + 2 * any(mission.map.patrols_by_node[end] for end in pair)
            + 3 * sum(end in self.winning_route for end in pair)
            for pair in pairs
        ]
        (pair,) = self._rng.choices(pairs, weights)
        return replace_edge(mission, None, Edge(*pair, length, kind="vent"))

    def add_camera(self, mission: Mission) -> Mission | None:
        candidates = [name for name, node in mission.map.nodes.items() if node.role in (None, "goal")]
        candidates = [node for node in candidates if "hide" not in mission.map.nodes[node].features]
        if not (first_node := self._choose_node(mission, candidates)):
            return None
        return replace_camera(mission, None, generate_camera(mission.map, first_node, candidates, self._rng))

    def _mutate_edge_length(self, mission: Mission) -> Mission | None:
        node = self._choose_node(mission, self._walk_generator.area)
        edges = [edge for edge in mission.map.adjacency[node].values() if edge.kind == "open"] if node else []
        if not edges:
            return None
        edge = self._rng.choice(edges)
        length = self._rng.choice([length for length in OPEN_EDGE_LENGTHS if length != edge.length])
        return replace_edge(mission, edge, replace(edge, length=length))

    def mutate(self, mission: Mission) -> Mission | None:
        """Apply one weighted random mutation to `mission`. Elements that have no effect get more weight."""
        mutations = list(self._iter_mutations(mission))
        if not mutations:
            return mission  # nothing was added, and the map may be acceptable as it is
        kind_counts = Counter(kind for kind, _, _ in mutations)
        weights = [
            _MUTATION_WEIGHTS[kind]
            / kind_counts[kind]
            * (_INEFFECTIVE_WEIGHT_FACTOR if kind in self.violations or nodes in self.ineffective_node_sets else 1)
            for kind, nodes, _ in mutations
        ]
        ((_, _, mutation),) = self._rng.choices(mutations, weights)
        return mutation(mission)

    def _iter_mutations(self, mission: Mission) -> Iterator[tuple[str, set[str], Mutation]]:
        """Yield the mechanic, the nodes and the mutation of each element that may be changed."""
        base_mission = self._base_mission
        for patrol in mission.map.patrols:
            if patrol.name not in base_mission.map.patrols_by_color:
                mechanic = "dogs" if patrol.speed > 1 else "patrols"
                yield mechanic, set(patrol.nodes), partial(self._mutate_patrol, patrol)
        for name, node in mission.map.nodes.items():
            if "hide" in node.features and "hide" not in base_mission.map.nodes[name].features:
                yield "hides", {name}, partial(self._move_hiding_place, name)
            if node.item and not base_mission.map.nodes[name].item:
                yield "keys", {name}, partial(self._move_key, name, node.item)
        for camera in mission.map.cameras[len(base_mission.map.cameras) :]:
            yield "cameras", set().union(*camera.watched_nodes_by_step), partial(self._move_camera, camera)
        for vent in mission.map.edges[len(base_mission.map.edges) :]:
            yield "vents", {vent.start, vent.end}, partial(self._move_vent, vent)
        if self._constraints.can_set_lengths:
            yield "lengths", set(), self._mutate_edge_length

    def _mutate_patrol(self, patrol: Patrol, mission: Mission) -> Mission | None:
        if self._rng.random() < _PHASE_SHIFT_PROBABILITY:
            walk = self._walk_generator.randomize_start(
                self._walk_generator.make_walk(patrol.nodes, patrol.kind == "loop")
            )
            return replace_patrol(mission, patrol.name, replace(patrol, nodes=walk.nodes))
        return self.set_patrol(mission, patrol.name, patrol.speed)

    def _move_hiding_place(self, node: str, mission: Mission) -> Mission | None:
        return self.add_hiding_place(replace_feature(mission, node, "hide", None))

    def _move_key(self, node: str, name: str, mission: Mission) -> Mission | None:
        return self.add_key(replace_feature(mission, node, "item", None), name)

    def _move_vent(self, vent: Edge, mission: Mission) -> Mission | None:
        return self.add_vent(replace_edge(mission, vent, None))

    def _move_camera(self, camera: Camera, mission: Mission) -> Mission | None:
        mission = replace_camera(mission, camera, None)
        if self._rng.random() < _PHASE_SHIFT_PROBABILITY:
            return replace_camera(
                mission, None, shift_camera(camera, self._rng.randrange(len(camera.watched_nodes_by_step)))
            )
        return self.add_camera(mission)
