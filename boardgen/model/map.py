"""The `Map`: nodes, edges, patrols and cameras. Points are complex numbers, with y downward."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, pairwise
from typing import Annotated, Literal, get_args

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.geometry.hexes import format_column_letters
from boardgen.model import value_types as types
from boardgen.model.colors import PATROL_SYMBOLS
from boardgen.model.declarations import Key
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, EdgeKind, Passability
from boardgen.model.images import SourceImage
from boardgen.model.node_names import assign_initials
from boardgen.model.print_settings import Size
from boardgen.model.rooms import Floor, Room
from boardgen.model.topology import HexMap, Topology

NodeRole = Literal["start", "goal", "exit", "spawn"]
type PatrolKind = Literal["loop", "beat", "destination"]


@dataclass(frozen=True)
class Node:
    name: str
    location: SourceLocation
    position: Annotated[complex | None, Key("at", types.PointType(is_nullable=True))] = None
    """A rough position, `[x, y]`, in any unit; y grows downward."""
    label: Annotated[str, Key("label", types.TextType(limits.NAME_CHARS), label="a label")] = ""
    """Text printed beside the node."""
    role: Annotated[NodeRole | None, Key("role", types.EnumType(get_args(NodeRole)))] = None
    """`start` (on one node only), [`goal`, `exit`](missions.md#goals-exits-and-time), or `spawn` for an [automa's
    figures](automa.md#with-a-map)."""
    is_pinned: Annotated[bool, Key("pin", types.BooleanType())] = False
    """`true` holds the node at its position."""
    # The values of the node's feature keys. They are excluded from the hash because a dict is unhashable.
    features: Mapping[str, object] = field(default_factory=dict, hash=False)

    @property
    def item(self) -> str | None:
        item = self.features.get("item")
        return str(item) if item else None


@dataclass(frozen=True)
class Edge:
    start: Annotated[str, Key("from", types.TextType(), required=True)]
    end: Annotated[str, Key("to", types.TextType(), required=True)]
    """The two ends."""
    length: Annotated[int, Key("length", types.IntegerType(1, limits.LENGTH), label="a path's length")]
    """A whole number from $minimum to $maximum."""
    one_way: Annotated[bool, Key("one_way", types.BooleanType())] = False
    """`true` allows walking only from `from` to `to`."""
    kind: Annotated[EdgeKind, Key("kind", types.EnumType(PASSABILITY_BY_KIND), default_text="")] = "open"
    """[$options](missions.md#kinds-of-path)."""
    required_item: Annotated[str | None, Key("locked", types.ItemNameType())] = None
    """The [item](missions.md#items-and-locks) needed to pass."""

    @property
    def passability(self) -> Passability:
        return PASSABILITY_BY_KIND[self.kind]

    def is_traversable_from(self, node: str) -> bool:
        return node == self.start or not self.one_way

    @property
    def name(self) -> str:
        return f"{self.start}–{self.end}"


@dataclass(frozen=True)
class PatrolStep:
    """One move of a patrol's walk. `is_return` marks the return half of a beat."""

    start: str
    end: str
    is_return: bool = False


@dataclass(frozen=True)
class Patrol:
    """A named walk and its guards. A patrol of kind "destination" has arrows but no guards."""

    name: str
    color: Annotated[str, Key("color", types.ColorType())]
    """A colour's name, or a quoted hex value. The default is the patrol's or destination's name if that is a colour, or
    else a free colour."""
    symbol: Annotated[str, Key("symbol", types.EnumType(PATROL_SYMBOLS))]
    """$options."""
    kind: PatrolKind
    nodes: tuple[str, ...]
    guard_count: Annotated[int, Key("guards", types.IntegerType(1, limits.GUARDS))]
    """How many guards, evenly spaced."""
    location: SourceLocation
    # None selects the game's default.
    vision: Annotated[int | None, Key("vision", types.IntegerType(0, limits.VISION))] = None
    """[The guards' sight](missions.md#fast-and-sharp-eyed-guards)."""
    speed: Annotated[int, Key("speed", types.IntegerType(1, limits.SPEED))] = 1
    """The guards' steps in a round."""
    custom_offsets: tuple[int, ...] = ()  # overrides the evenly spaced `start_offsets`

    @property
    def cycle_length(self) -> int:
        return max(1, len(self.walk))

    @property
    def period(self) -> int:
        """The number of rounds until the patrol's undisturbed guards return to their start nodes."""
        return self.cycle_length // math.gcd(self.cycle_length, self.speed)

    @property
    def start_offsets(self) -> list[int]:
        """The index in `walk` at which each guard starts."""
        return list(self.custom_offsets) or [
            guard * self.cycle_length // self.guard_count for guard in range(self.guard_count)
        ]

    def with_start_offsets(self, offsets: Sequence[int]) -> Patrol:
        """Return a copy with one guard at each index of `walk` in `offsets`."""
        return replace(self, guard_count=len(offsets), custom_offsets=tuple(offsets))

    @cached_property
    def walk(self) -> tuple[PatrolStep, ...]:
        """The steps of one full cycle. It is empty for a sentry or a destination."""
        if self.kind == "destination" or len(self.nodes) < 2:
            return ()
        if self.kind == "loop":
            return tuple(PatrolStep(start, end) for start, end in pairwise((*self.nodes, self.nodes[0])))
        outbound = [PatrolStep(start, end) for start, end in pairwise(self.nodes)]
        inbound = [PatrolStep(step.end, step.start, is_return=True) for step in reversed(outbound)]
        return (*outbound, *inbound)


@dataclass(frozen=True)
class Guard:
    number: int
    patrol: Patrol
    node: str
    first_step: PatrolStep | None


@dataclass(frozen=True)
class Camera:
    name: str
    watched_nodes_by_step: Annotated[
        tuple[tuple[str, ...], ...],
        Key("watches", types.ListType(types.UnionType(types.NameListType(), types.TextType()), 1), required=True),
    ]
    """The nodes seen at each step. `[[A], [A, B], []]` sees A, then A and B, then nothing, and repeats."""
    disabled_by: Annotated[str | None, Key("off_with", types.ItemNameType())]
    """The item that turns the camera off once the player holds it."""
    location: SourceLocation


@dataclass(frozen=True, kw_only=True)
class Background:
    """A background image, with its position and size in the coordinates of the nodes."""

    image: Annotated[SourceImage, Key("image", types.TextType(), required=True)]
    """The picture's file."""
    position: Annotated[complex, Key("at", types.PointType(), label="the background's position", default_text="")] = 0j
    size: Annotated[Size, Key("width", types.PositiveNumberType(), label="the background's width")]
    """Its top left corner and width, in the units of the positions."""
    fade: Annotated[float, Key("fade", types.PercentType(0, 100))] = 0
    """How far to wash it out, from $minimum to $maximum."""


@dataclass(frozen=True)
class Map:
    """The graph that pieces move on, and everything on it. It is empty in a spec that has only cards."""

    location: SourceLocation
    nodes: Mapping[str, Node] = field(default_factory=dict)
    edges: tuple[Edge, ...] = ()
    patrols_by_color: Mapping[str, Patrol] = field(default_factory=dict)  # includes the destinations
    cameras: tuple[Camera, ...] = ()
    spawn_ranks: Mapping[str, int] = field(default_factory=dict)
    hex_map: HexMap | None = None
    rooms: tuple[Room, ...] = ()
    auto_rooms: bool = False  # whether the layout generates the rooms
    floors: tuple[Floor, ...] = ()  # empty, or at least two
    has_exact_layout: bool = False
    scale: float | None = None
    background: Background | None = None
    has_measured_lengths: bool = False  # whether some edge lengths derive from positions
    has_proposed_patrols: bool = False  # whether boardgen generated the patrols

    @cached_property
    def topology(self) -> Topology:
        return self.hex_map or Topology()

    @property
    def space_type(self) -> str:
        return self.topology.space_type

    @property
    def has_rooms(self) -> bool:
        return bool(self.rooms) or self.auto_rooms

    @cached_property
    def floor_by_node(self) -> Mapping[str, str]:
        """The name of each node's floor, which is "" on a single-floor map."""
        return dict.fromkeys(self.nodes, "") | {node: floor.name for floor in self.floors for node in floor.nodes}

    @cached_property
    def inter_floor_edges(self) -> Mapping[Edge, str]:
        """Each edge that connects two floors, mapped to the letter printed on its two stubs."""
        edges = (edge for edge in self.edges if self.floor_by_node[edge.start] != self.floor_by_node[edge.end])
        codes = set(self.node_codes.values())
        letters = (letter for letter in map(format_column_letters, count()) if letter not in codes)
        return dict(zip(edges, letters))

    @property
    def has_arrows(self) -> bool:
        return self.topology.has_arrows

    @property
    def has_objective(self) -> bool:
        """Whether the map has a start node, and a goal or an exit."""
        return bool(
            self.get_nodes_with_role("start") and (self.get_nodes_with_role("goal") or self.get_nodes_with_role("exit"))
        )

    @property
    def _reserved_letters(self) -> set[str]:
        """The upper-cased node codes. Item and camera letters avoid them to prevent ambiguity."""
        return {code.upper() for code in self.node_codes.values()}

    @cached_property
    def item_letters(self) -> Mapping[str, str]:
        """The letter that represents each item on the board, by item name."""
        return assign_initials(
            (node.item for node in self.nodes.values() if node.item), avoided_letters=self._reserved_letters
        )

    @cached_property
    def referenced_items(self) -> tuple[str, ...]:
        """The items that open a lock or disable a camera, whether or not any node provides them."""
        item_names = (*(edge.required_item for edge in self.edges), *(camera.disabled_by for camera in self.cameras))
        return tuple(dict.fromkeys(filter(None, item_names)))

    @cached_property
    def camera_letters(self) -> Mapping[str, str]:
        return assign_initials(
            (camera.name for camera in self.cameras), self.item_letters.values(), self._reserved_letters
        )

    @cached_property
    def patrols(self) -> tuple[Patrol, ...]:
        return tuple(patrol for patrol in self.patrols_by_color.values() if patrol.kind != "destination")

    @cached_property
    def guards(self) -> tuple[Guard, ...]:
        guards: list[Guard] = []
        for patrol in self.patrols:
            for offset in patrol.start_offsets:
                step = patrol.walk[offset] if patrol.walk else None
                node = step.start if step else patrol.nodes[0]
                guards.append(Guard(len(guards) + 1, patrol, node, step))
        return tuple(guards)

    @cached_property
    def patrols_by_node(self) -> Mapping[str, tuple[Patrol, ...]]:
        patrols_by_node: dict[str, tuple[Patrol, ...]] = dict.fromkeys(self.nodes, ())
        for patrol in self.patrols_by_color.values():
            for node in patrol.nodes:
                patrols_by_node[node] += (patrol,)
        return patrols_by_node

    @cached_property
    def patrols_by_edge(self) -> Mapping[Edge, tuple[Patrol, ...]]:
        patrols_by_edge: dict[Edge, tuple[Patrol, ...]] = dict.fromkeys(self.edges, ())
        for patrol in self.patrols:
            walked_edges = [self.adjacency[step.start][step.end] for step in patrol.walk]
            for edge in dict.fromkeys(walked_edges):  # deduplicated, since a beat walks each twice
                patrols_by_edge[edge] += (patrol,)
        for branch in self.topology.branches:
            for start, end in pairwise(branch.hexes):
                patrols_by_edge[self.adjacency[start][end]] += (self.patrols_by_color[branch.color_name],)
        return patrols_by_edge

    @cached_property
    def adjacency(self) -> Mapping[str, Mapping[str, Edge]]:
        """Each node's neighbors, mapped to the connecting edges, regardless of edge direction."""
        adjacency: dict[str, dict[str, Edge]] = {name: {} for name in self.nodes}
        for edge in self.edges:
            adjacency[edge.start][edge.end] = edge
            adjacency[edge.end][edge.start] = edge
        return adjacency

    @cached_property
    def node_codes(self) -> Mapping[str, str]:
        """The short code printed inside each node."""
        return self.topology.assign_node_codes(list(self.nodes))

    def get_guard_edges(self, node: str) -> dict[str, Edge]:
        """Return the edges that a guard can take from `node`, keyed by neighbor."""
        return {
            neighbor: edge
            for neighbor, edge in self.adjacency[node].items()
            if edge.passability.guards and edge.is_traversable_from(node)
        }

    def get_player_edges(self, node: str) -> dict[str, Edge]:
        """Return the edges that the player can take from `node`, ignoring locks, keyed by neighbor."""
        return {
            neighbor: edge
            for neighbor, edge in self.adjacency[node].items()
            if edge.passability.player and edge.is_traversable_from(node)
        }

    def find_room(self, node: str) -> Room | None:
        return next((room for room in self.rooms if node in room.nodes), None)

    def get_nodes_with_role(self, role: NodeRole) -> list[str]:
        return [node.name for node in self.nodes.values() if node.role == role]

    def get_nodes_with_feature(self, feature: str) -> list[str]:
        return [node.name for node in self.nodes.values() if feature in node.features]
