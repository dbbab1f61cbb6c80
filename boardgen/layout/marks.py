"""The data types of a finished node board. A mark is one printed element. Points are complex, with y downward."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Line
from boardgen.layout.rooms.floor_plan import AreaLabel, FloorPlan
from boardgen.model.edge_kinds import EdgeKind
from boardgen.model.map import Edge, Guard, Patrol
from boardgen.model.print_settings import Size
from boardgen.routing.arrows import Arrow

type HexLegendKind = Literal["line", "place", "guard", "junction", "floor", "wall", "pit", "thin-wall"]
type NodeLegendKind = Literal["color", "white", "hollow", "length", "pip", "one-way", "stub"]
SignKind = EdgeKind | Literal["lock"]


@dataclass(frozen=True)
class Sign:
    """An icon on an edge that shows its kind or its lock."""

    kind: SignKind
    position: complex
    radius: float
    letter: str = ""  # of the item that opens a lock


@dataclass(frozen=True)
class Plate:
    """An icon with text: an item's name, a camera's steps, or the target hex of a vent or stairs."""

    kind: EdgeKind | Literal["item", "camera"]
    letter: str  # of the item, the camera, or the edge's lock
    lines: tuple[str, ...]


@dataclass(frozen=True)
class TagRow:
    kind: Literal["label", "role", "guard", "feature", "plate"]
    text: str
    width: float
    height: float
    guard: Guard | None = None
    plate: Plate | None = None


@dataclass(frozen=True)
class Tag:
    """The block beside a node: its label, role, features and plates, and the guards who start there.

    `has_leader` is whether a leader line joins it to the node.
    """

    box: Box
    rows: tuple[TagRow, ...]
    has_leader: bool


@dataclass(frozen=True)
class NodeMark:
    position: complex
    radius: float
    tag: Tag | None = None
    stub_letter: str = ""  # set if this is the end of a stub that leads to another floor

    def translate(self, offset: complex) -> NodeMark:
        return replace(
            self,
            position=self.position + offset,
            tag=self.tag and replace(self.tag, box=self.tag.box.translate(offset)),
        )


@dataclass(frozen=True)
class ArrowMark:
    arrow: Arrow
    outline: Line
    symbol_position: complex
    symbol_size: float

    def translate(self, offset: complex) -> ArrowMark:
        return replace(
            self, outline=tuple(point + offset for point in self.outline), symbol_position=self.symbol_position + offset
        )


@dataclass(frozen=True)
class EdgeMark:
    """An edge as it is printed. A band is the tint under a patrolled edge."""

    edge: Edge
    polyline: Line  # from node center to node center
    width: float
    band_width: float
    visible_span: tuple[float, float]  # Arrows replace the line outside this span.
    number_position: complex
    number_radius: float
    free_spans: tuple[tuple[float, float], ...]  # distances along the line that no mark covers
    no_entry_position: complex | None
    bridges: tuple[tuple[float, float], ...]  # spans that pass over another edge
    signs: tuple[Sign, ...]
    sign_span: tuple[float, float]  # the span that the number and the signs occupy

    def translate(self, offset: complex) -> EdgeMark:
        return replace(
            self,
            polyline=tuple(point + offset for point in self.polyline),
            number_position=self.number_position + offset,
            no_entry_position=None if self.no_entry_position is None else self.no_entry_position + offset,
            signs=tuple(replace(sign, position=sign.position + offset) for sign in self.signs),
        )


@dataclass(frozen=True)
class MapMarks:
    """All marks of a map. An edge between floors appears as two stubs, whose ends are in `nodes`."""

    nodes: Mapping[str, NodeMark]
    edges: Mapping[Edge, EdgeMark]
    arrows: tuple[ArrowMark, ...]
    stubs: Mapping[tuple[str, Edge], Edge] = field(default_factory=dict)  # by node and full edge

    def translate(self, offset: complex) -> MapMarks:
        return MapMarks(
            {name: node.translate(offset) for name, node in self.nodes.items()},
            {edge: mark.translate(offset) for edge, mark in self.edges.items()},
            tuple(arrow.translate(offset) for arrow in self.arrows),
            self.stubs,
        )

    def get_edge_mark(self, node: str, edge: Edge) -> EdgeMark:
        """Return the mark of `edge` as it is drawn on the floor of `node`."""
        return self.edges[self.stubs.get((node, edge), edge)]

    def get_exit_direction(self, node: str, edge: Edge) -> complex:
        """Return the unit direction in which `edge` leaves `node`."""
        line = self.get_edge_mark(node, edge).polyline
        vector = line[1] - line[0] if edge.start == node else line[-2] - line[-1]
        return vector / (abs(vector) or 1)


@dataclass(frozen=True)
class LegendEntry:
    kind: NodeLegendKind | HexLegendKind | SignKind | Literal["feature", "item", "camera", "exit"]
    text: str
    patrol: Patrol | None = None
    position: complex = 0j  # of the icon's center, relative to the legend's corner
    symbol: str = ""  # a feature's key, or the letter of an item, a lock or a camera
    is_remote: bool = False  # whether a vent or stairs join hexes that do not touch


@dataclass(frozen=True)
class Legend:
    box: Box
    entries: tuple[LegendEntry, ...]
    split_panels: tuple[Box, ...] = ()  # relative to the corner; set if a seam splits the legend
    scale: float = 1  # of its icons and text

    @property
    def panels(self) -> list[Box]:
        return [panel.translate(self.box.top_left) for panel in self.split_panels] or [self.box]


@dataclass(frozen=True)
class Heading:
    """The board's title and byline."""

    box: Box
    lines: tuple[tuple[str, float, bool], ...]  # text, size, bold
    padding: float = 0  # between the text and the box, for a plaque's rim

    @property
    def panels(self) -> list[Box]:
        return [self.box]

    @property
    def font_size(self) -> float:
        """The font size of the title."""
        return self.lines[0][1]


@dataclass(frozen=True)
class NodeBoard:
    size: Size
    marks: MapMarks
    heading: Heading
    legend: Legend
    background: Box | None
    warnings: tuple[str, ...] = ()
    floor_plan: FloorPlan | None = None
    floor_labels: tuple[AreaLabel, ...] = ()
    is_scenic: bool = False

    @property
    def area(self) -> float:
        return self.size[0] * self.size[1]
