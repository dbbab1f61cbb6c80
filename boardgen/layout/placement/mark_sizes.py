"""The dimensions of the marks in millimetres, and the space that each edge needs for them."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property

from boardgen.geometry.polylines import Line
from boardgen.layout.marks import SignKind
from boardgen.layout.page.heading_and_legend import build_legend_variants
from boardgen.model.game import Game
from boardgen.model.map import Edge
from boardgen.routing.arrows import Arrow, Routing

ARROW_LENGTH = 9.8
ARROW_HALF_WIDTH = 3.6
ARROW_SYMBOL_SIZE = 3.1
_SHAFT_HALF_WIDTH = 2.05
_HEAD_LENGTH = 4.9
_NOTCH_DEPTH = 1.2
_ARROW_GAP = 0.7
_MAX_TIP_DISTANCE = 47.4  # from the node's center; a longer stack is split into two columns

_BASE_NODE_RADIUS = 6.2  # A node with over five colors grows, to keep its sectors legible.
NO_ENTRY_RADIUS = 2.3
SIGN_RADIUS = 4.4
SIGN_GAP = 0.2
MARK_GAP = 0.9
PLAIN_EDGE_WIDTH = 1.5
VENT_WIDTH = 2.4
LANE_WIDTH = 2.7
WALL_GAP = 4.5  # extra clearance around each node, so that a wall can pass straight by
_MAX_EDGE_WIDTH = 7.2
BAND_WIDTH = 9.0  # of the tint under a patrol's edge, which stays visible beneath arrows
_SYMBOL_LENGTH = 3.2  # visible line needed for a color's symbol or a one-way chevron
_MIN_DASHED_LENGTH = 11.0  # enough to recognize a vent's dashes or a window's dots


@dataclass(frozen=True)
class Spacing:
    arrow_length: float = ARROW_LENGTH
    node_gap: float = 6.0
    stiffness_per_pressure: float = 60.0  # Lower values let marks slide past each other.


# These are tried in order on a map that is too large with the default spacing.
TIGHTER_SPACINGS = (Spacing(8.2), Spacing(7.4, 4.5, 25), Spacing(7.4, 4))


def make_arrow_outline(length: float = ARROW_LENGTH) -> Line:
    """Return the outline of an arrow that points along +x, with its tail at the origin."""
    neck = length * (1 - _HEAD_LENGTH / ARROW_LENGTH)
    side = (complex(0, _SHAFT_HALF_WIDTH), complex(neck, _SHAFT_HALF_WIDTH), complex(neck, ARROW_HALF_WIDTH))
    notch = _NOTCH_DEPTH * length / ARROW_LENGTH
    return (complex(notch), *side, complex(length), *(p.conjugate() for p in reversed(side)))


@dataclass(frozen=True)
class ArrowStack:
    """The positions of the arrows at one end of an edge, along +x from the node's rim."""

    tails: Line
    arrow_length: float
    length: float
    half_width: float


@cache
def lay_out_arrow_stack(arrow_count: int, node_radius: float, max_arrow_length: float = ARROW_LENGTH) -> ArrowStack:
    available_length = max(_MAX_TIP_DISTANCE - node_radius, 3.2 * ARROW_LENGTH)
    column_count = 1 if 0.95 * arrow_count * ARROW_LENGTH <= available_length else 2
    row_count = math.ceil(arrow_count / column_count)
    overlap_ratio = _NOTCH_DEPTH / ARROW_LENGTH
    arrow_length = min(
        max_arrow_length,
        (available_length - row_count * _ARROW_GAP) / (row_count * (1 - overlap_ratio) + overlap_ratio),
    )
    pitch = arrow_length * (1 - overlap_ratio) + _ARROW_GAP
    column_offset = (ARROW_HALF_WIDTH + _ARROW_GAP / 2) * (column_count - 1)
    y_offsets = [column_offset if k % 2 else -column_offset for k in range(arrow_count)]
    if arrow_count % 2:
        y_offsets[-1] = 0  # Center the unpaired last arrow.
    tails = tuple(complex(_ARROW_GAP + pitch * (k // column_count), y) for k, y in enumerate(y_offsets))
    length = tails[-1].real + arrow_length if tails else 0
    return ArrowStack(tails, arrow_length, length, column_offset + ARROW_HALF_WIDTH)


def get_number_radius(length: int) -> float:
    return 3.1 if length < 10 else 3.6


def get_sign_kinds(edge: Edge) -> list[SignKind]:
    kinds: list[SignKind] = []
    if edge.kind != "open":
        kinds.append(edge.kind)
    if edge.required_item:
        kinds.append("lock")
    return kinds


def measure_signs_length(edge: Edge) -> float:
    """Return the length of `edge` that its signs occupy, excluding its number."""
    return len(get_sign_kinds(edge)) * (2 * SIGN_RADIUS + SIGN_GAP)


class SpaceRequirements:
    """The space that each node and each edge of a game needs for its marks."""

    def __init__(self, game: Game, routing: Routing, spacing: Spacing | None = None) -> None:
        self.game = game
        self.map = game.map
        self.has_own_floor_plan = game.map.has_rooms and not game.map.floors  # Floors share one plan, made later.
        self.routing = routing
        self.spacing = spacing or Spacing()
        self.tighter_spacings = TIGHTER_SPACINGS[TIGHTER_SPACINGS.index(spacing) + 1 :] if spacing else TIGHTER_SPACINGS
        if game.map.has_rooms:
            self.spacing = replace(self.spacing, node_gap=self.spacing.node_gap + WALL_GAP)
        self.arrows_by_edge: dict[tuple[str, str], list[Arrow]] = defaultdict(list)
        for arrow in routing.arrows:
            self.arrows_by_edge[arrow.node, arrow.to].append(arrow)
        self.node_radii = {
            node: max(game.print_settings.node_size / 2, _BASE_NODE_RADIUS + 0.55 * len(patrols))
            for node, patrols in game.map.patrols_by_node.items()
        }
        for node, neighbors in game.map.adjacency.items():
            # Enlarge a high-degree node until all its edges fit around it.
            while sum(self.compute_clearance_angle(node, neighbor) for neighbor in neighbors) > 0.9 * math.pi:
                self.node_radii[node] *= 1.05

    @cached_property
    def legend_area(self) -> float:
        return min(legend.box.width * legend.box.height for legend in build_legend_variants(self.game, self.routing))

    def get_arrow_stack(self, node: str, neighbor: str) -> ArrowStack:
        return lay_out_arrow_stack(
            len(self.arrows_by_edge.get((node, neighbor), ())), self.node_radii[node], self.spacing.arrow_length
        )

    def get_edge_width(self, edge: Edge) -> float:
        if edge.kind == "vent":
            return VENT_WIDTH
        return min(LANE_WIDTH * len(self.map.patrols_by_edge[edge]), _MAX_EDGE_WIDTH) or PLAIN_EDGE_WIDTH

    def compute_clearance_angle(self, node: str, neighbor: str) -> float:
        """Return the angle that the marks of the edge to `neighbor` need on each side of it at `node`."""
        radius = self.node_radii[node]
        shaft_half_width = self.get_arrow_stack(node, neighbor).half_width - ARROW_HALF_WIDTH + _SHAFT_HALF_WIDTH
        half_width = max(shaft_half_width + 0.75, self.get_edge_width(self.map.adjacency[node][neighbor]) / 2 + 0.3)
        head_distance = radius + 5 * self.spacing.arrow_length / ARROW_LENGTH
        return max(math.atan2(half_width, radius + _ARROW_GAP), math.atan2(ARROW_HALF_WIDTH + 0.6, head_distance))

    def measure_end_length(self, node: str, neighbor: str) -> float:
        """Return the distance from the center of `node` to the end of its marks toward `neighbor`."""
        edge = self.map.adjacency[node][neighbor]
        sign_length = MARK_GAP + 2 * NO_ENTRY_RADIUS if edge.one_way and edge.end == node else 0
        return self.node_radii[node] + self.get_arrow_stack(node, neighbor).length + sign_length

    def measure_middle_length(self, edge: Edge) -> float:
        """Return the length that `edge` needs between its arrows, for its number, signs and symbols."""
        symbol_count = 0
        if self.map.patrols_by_edge[edge]:
            symbol_count += 1
        if edge.one_way:
            symbol_count += 2
        length = (
            2 * (get_number_radius(edge.length) + MARK_GAP) + symbol_count * _SYMBOL_LENGTH + measure_signs_length(edge)
        )
        if not edge.passability.guards:
            length += _MIN_DASHED_LENGTH
        return length

    def measure_min_length(self, edge: Edge) -> float:
        return (
            self.measure_end_length(edge.start, edge.end)
            + self.measure_middle_length(edge)
            + self.measure_end_length(edge.end, edge.start)
        )
