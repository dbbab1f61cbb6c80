"""The common interface of node boards and hex boards, exposed as `Map.topology`."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_count
from boardgen.geometry.hexes import CIRCUMRADIUS, NEIGHBOR_OFFSETS, Orientation, axial_to_point
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, EdgeKind, Passability
from boardgen.model.node_names import assign_short_codes

type Terrain = Literal["floor", "wall", "pit"]
type Barrier = Literal["wall", "door", "stairs", "vent", "window"]
_THIN_WALL = Passability(player=False, guards=False, sight=False)


@dataclass(frozen=True)
class PatrolBranch:
    """A line that branches off a patrol. It occurs only in the sample layout of a modular tile set."""

    color_name: str
    hexes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Topology:
    """The arrangement of a map's spaces (nodes or hexes). The base class is a graph of nodes."""

    space_type: ClassVar[str] = "node"
    space_plural: ClassVar[str] = "nodes"
    max_vision: ClassVar[int] = limits.VISION
    basic_edge_kinds: ClassVar[tuple[EdgeKind, ...]] = ("open",)  # those that add no mechanic
    # Whether the spec lists every edge, with a length that the board prints.
    has_listed_edges: ClassVar[bool] = True
    walk_scale: ClassVar[int] = 1  # the steps that a patrol needs to cover the area of one node
    has_guard_standees: ClassVar[bool] = True  # otherwise guards are flat tokens that show their facing

    has_arrows: bool = True  # card-driven guards on nodes need the arrows too, to return to their patrols
    is_modular: bool = False  # one arrangement of a tile set, not a fixed board
    branches: tuple[PatrolBranch, ...] = ()

    def format_space_count(self, count: int) -> str:
        return format_count(count, self.space_type, self.space_plural)

    def assign_node_codes(self, names: Sequence[str]) -> Mapping[str, str]:
        """Return the short code that is printed on the board for each of `names`."""
        return assign_short_codes(names)

    def is_remote(self, start: str, end: str) -> bool:
        """Return whether an edge from `start` to `end` joins spaces that the board does not show as neighbors."""
        return False

    def list_sign_kinds(self, edge_kinds: Iterable[EdgeKind]) -> set[str]:
        """Return the kinds of sign (door, vent, ...) drawn between neighbors, given the map's `edge_kinds`."""
        return {kind for kind in edge_kinds if kind != "open"}


@dataclass(frozen=True)
class HexMap(Topology):
    """A grid of hexes. Its floor hexes are the map's nodes, and each has an edge to its open neighbors."""

    space_type = "hex"
    space_plural = "hexes"
    max_vision = limits.HEX_VISION
    basic_edge_kinds = ("open", "door")
    has_listed_edges = False
    walk_scale = 2
    has_guard_standees = False

    has_arrows: bool = field(default=False, kw_only=True)
    size: float = 38.0  # flat to flat
    orientation: Orientation = "pointy"
    cells: Mapping[str, complex] = field(default_factory=dict)
    terrain: Mapping[str, Terrain] = field(default_factory=dict)
    barriers: Mapping[frozenset[str], Barrier] = field(default_factory=dict)
    # Stairs between non-adjacent hexes leave each hex through a side that has no other neighbor.
    stair_sides: Mapping[tuple[str, str], int] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    missing_tile_kinds: tuple[str, ...] = ()  # if the set is too small to include them

    def assign_node_codes(self, names: Sequence[str]) -> Mapping[str, str]:
        return {name: name for name in names}

    def is_remote(self, start: str, end: str) -> bool:
        return not self.are_adjacent(start, end)

    def list_sign_kinds(self, edge_kinds: Iterable[EdgeKind]) -> set[str]:
        return set(self.barriers.values())

    @cached_property
    def name_by_cell(self) -> Mapping[complex, str]:
        return {cell: name for name, cell in self.cells.items()}

    def get_side_direction(self, side: int) -> complex:
        """Return the unit vector through `side`, in page coordinates."""
        first_side_degrees = 30 if self.orientation == "flat" else 0
        return cmath.rect(1, math.radians(60 * side + first_side_degrees))

    def get_center(self, name: str) -> complex:
        return axial_to_point(self.cells[name]) * self.get_side_direction(0) * self.size

    @property
    def longest_side(self) -> float:
        """The length of the longer side of the bounding box of all hexes."""
        centers = [self.get_center(name) for name in self.cells] or [0j]
        xs = [center.real for center in centers]
        ys = [center.imag for center in centers]
        hex_width = self.size
        hex_height = self.size * (2 * CIRCUMRADIUS)
        if self.orientation == "flat":
            hex_width, hex_height = hex_height, hex_width
        return float(max(max(xs) - min(xs) + hex_width, max(ys) - min(ys) + hex_height))

    def get_neighbor(self, name: str, side: int) -> str | None:
        return self.name_by_cell.get(self.cells[name] + NEIGHBOR_OFFSETS[side])

    def are_adjacent(self, a: str, b: str) -> bool:
        return self.cells[b] - self.cells[a] in NEIGHBOR_OFFSETS

    def get_side_toward(self, a: str, b: str) -> int:
        if (a, b) in self.stair_sides:
            return self.stair_sides[a, b]
        return NEIGHBOR_OFFSETS.index(self.cells[b] - self.cells[a])

    def get_barrier(self, a: str, b: str) -> Barrier | None:
        return self.barriers.get(frozenset((a, b))) if self.barriers else None

    def get_passability(self, a: str, b: str) -> Passability:
        """Return what can cross the side between hexes `a` and `b`."""
        barrier = self.get_barrier(a, b)
        return _THIN_WALL if barrier == "wall" else PASSABILITY_BY_KIND[barrier or "open"]

    def get_floor_neighbor(self, name: str, side: int) -> str | None:
        neighbor = self.get_neighbor(name, side)
        return neighbor if neighbor and self.terrain[neighbor] == "floor" else None

    def get_walkable_neighbor(self, name: str, side: int) -> str | None:
        """Return the floor hex across `side` of hex `name`, or None if a guard cannot step there."""
        neighbor = self.get_floor_neighbor(name, side)
        return neighbor if neighbor and self.get_passability(name, neighbor).guards else None
