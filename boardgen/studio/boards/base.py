"""The operations that the studio needs from a board of either kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from boardgen.lazy_imports import nx
from boardgen.model.game import Game
from boardgen.model.map import Edge, Map, PatrolKind
from boardgen.report.page.messages import Point
from boardgen.studio import messages
from boardgen.studio.canvas.transform import CanvasTransform

type Route = tuple[PatrolKind, list[str]]


class CanvasGeometry(NamedTuple):
    """The shapes that the canvas draws, in canvas units."""

    style: str  # "nodes", or the orientation of the hexes
    radius: float
    positions: Mapping[str, complex]
    edges: Sequence[Edge]
    room_outlines: Mapping[str, Sequence[Sequence[Point]]]  # the rings of each room that has an outline
    hexagon: Sequence[Point] | None = None
    cells: Sequence[messages.Cell] = ()


class EditableBoard(ABC):
    missing_node_message: ClassVar[str]  # a format string with the field `name`
    connecting_tool: ClassVar[str]  # the drawing tool that joins disconnected parts of the map
    # Whether the spec lists every node and edge, rather than only those that differ from the grid.
    has_explicit_graph: ClassVar[bool]

    def __init__(self, game_map: Map) -> None:
        self.map = game_map

    @abstractmethod
    def has_canvas(self, is_incomplete: bool) -> bool:
        """Return whether there is a map to draw on, even an empty one."""

    @abstractmethod
    def normalize_name(self, name: str) -> str:
        """Return `name` normalized as the spec reader normalizes a node name."""

    @abstractmethod
    def can_reuse_transform(self, transform: CanvasTransform, may_rescale: bool) -> bool: ...

    @abstractmethod
    def make_transform(self, game: Game, is_complete: bool) -> CanvasTransform: ...

    @abstractmethod
    def compute_geometry(self, transform: CanvasTransform) -> CanvasGeometry: ...

    @abstractmethod
    def find_overlaps(self, transform: CanvasTransform) -> list[str]:
        """Return a warning for each node that is hidden on the canvas."""

    @abstractmethod
    def connect_waypoints(self, graph: nx.DiGraph, waypoints: Sequence[str], allow_loop: bool) -> Route | None: ...

    def get_labels(self) -> dict[str, str]:
        return {name: node.label for name, node in self.map.nodes.items()}

    def list_thin_walls(self) -> list[frozenset[str]]:
        """Return the two ends of each wall that separates neighbors."""
        return []
