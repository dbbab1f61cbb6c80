"""Lays out each floor as a separate map, and packs the floors onto one board.

An edge between two floors is drawn as two stubs: short edges that end in a matching letter.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from statistics import median

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import normalize_vector
from boardgen.i18n.display_names import format_signpost
from boardgen.i18n.translation import translate_custom_text
from boardgen.layout.marks import MapMarks, NodeBoard
from boardgen.layout.page.framing import compute_occupied_boxes
from boardgen.layout.rooms.floor_plan import AreaLabel
from boardgen.lazy_imports import nx
from boardgen.model.game import Game
from boardgen.model.map import Edge, Guard, Map, Node, Patrol
from boardgen.routing.arrows import Routing
from boardgen.typography.fonts.text_metrics import measure_text_width

_LABEL_FONT_SIZE = 6.0
_LABEL_HEIGHT = 12.0  # above a floor, for its name
_FLOOR_GAP = 14.0  # between two floors' marks
_FLOOR_GAP_WITH_WALLS = 19.0
_STUB_LENGTH = 52.0  # mm
_MAX_ASPECT_RATIO = 2.0  # A more elongated board is penalized.
_COMPASS_DIRECTIONS = (1, -1, 1j, -1j, *(normalize_vector(corner) for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)))


@dataclass(frozen=True)
class _Stub:
    full_edge: Edge
    node: str
    end: Node  # a placeholder for the node on the other floor

    @property
    def edge(self) -> Edge:
        """The stub as an edge with the same direction as `full_edge`."""
        if self.node == self.full_edge.start:
            return replace(self.full_edge, end=self.end.name)
        return replace(self.full_edge, start=self.end.name)


@dataclass(frozen=True)
class _Submap(Map):
    """A subset of a map's nodes, edges and stubs, which keeps the full map's colors and letters."""

    parent: tuple[Map, ...] = ()
    full_edge_by_stub: Mapping[Edge, Edge] = field(default_factory=dict)

    @cached_property
    def patrols_by_node(self) -> Mapping[str, tuple[Patrol, ...]]:
        return {name: self.parent[0].patrols_by_node.get(name, ()) for name in self.nodes}

    @cached_property
    def patrols_by_edge(self) -> Mapping[Edge, tuple[Patrol, ...]]:
        return {edge: self.parent[0].patrols_by_edge[self.full_edge_by_stub.get(edge, edge)] for edge in self.edges}

    @cached_property
    def patrols(self) -> tuple[Patrol, ...]:
        """The patrols that lie entirely in this submap, since only a complete loop can be made round."""
        return tuple(patrol for patrol in self.parent[0].patrols if self.nodes.keys() >= set(patrol.nodes))

    @cached_property
    def guards(self) -> tuple[Guard, ...]:
        return tuple(guard for guard in self.parent[0].guards if guard.node in self.nodes)

    @cached_property
    def node_codes(self) -> Mapping[str, str]:
        return {name: self.parent[0].node_codes.get(name, name) for name in self.nodes}

    @cached_property
    def item_letters(self) -> Mapping[str, str]:
        return self.parent[0].item_letters


@dataclass(frozen=True)
class MultiFloorLayout:
    game: Game  # with stubs as edges, and a node for the end of each
    marks: MapMarks
    floor_labels: tuple[AreaLabel, ...]
    warnings: tuple[str, ...]
    stubs: tuple[_Stub, ...]

    def resolve_stubs(self, marks: MapMarks) -> MapMarks:
        """Return `marks` with each stub referring to its full edge, and its arrows to their real target."""
        edge_marks = dict(marks.edges)
        target_by_stub_end = {}
        for stub in self.stubs:
            edge_marks[stub.edge] = replace(edge_marks[stub.edge], edge=stub.full_edge)
            if stub.node == stub.full_edge.start:  # A no-entry sign here would seem to block the open direction.
                edge_marks[stub.edge] = replace(edge_marks[stub.edge], no_entry_position=None)
            target_by_stub_end[stub.end.name] = _get_other_endpoint(stub.full_edge, stub.node)
        arrows = tuple(
            replace(mark, arrow=replace(mark.arrow, to=target_by_stub_end.get(mark.arrow.to, mark.arrow.to)))
            for mark in marks.arrows
        )
        return MapMarks(
            marks.nodes, edge_marks, arrows, {(stub.node, stub.full_edge): stub.edge for stub in self.stubs}
        )


def _get_other_endpoint(edge: Edge, node: str) -> str:
    return edge.end if node == edge.start else edge.start


def lay_out_floors(
    game: Game, routing: Routing, lay_out_component: Callable[[Game, Routing], NodeBoard]
) -> MultiFloorLayout:
    stubs = _make_stubs(game)
    nodes = {**game.nodes, **{stub.end.name: stub.end for stub in stubs}}
    edges = [
        *(edge for edge in game.map.edges if edge not in game.map.inter_floor_edges),
        *(stub.edge for stub in stubs),
    ]
    map_fields = {map_field.name: getattr(game.map, map_field.name) for map_field in fields(Map)}
    submap = _Submap(**map_fields, parent=(game.map,), full_edge_by_stub={stub.edge: stub.full_edge for stub in stubs})
    subgame = game.replace_mission(map=replace(submap, nodes=nodes, edges=tuple(edges)))
    stub_end_by_step = {(stub.node, _get_other_endpoint(stub.full_edge, stub.node)): stub.end.name for stub in stubs}
    arrows = tuple(
        replace(arrow, to=stub_end_by_step.get((arrow.node, arrow.to), arrow.to)) for arrow in routing.arrows
    )
    marks_by_floor: dict[str, list[MapMarks]] = {floor.name: [] for floor in game.map.floors}
    warnings: list[str] = []
    for component in _iter_connected_components(subgame):
        board = lay_out_component(
            component, replace(routing, arrows=tuple(arrow for arrow in arrows if arrow.node in component.nodes))
        )
        marks_by_floor[game.map.floor_by_node[next(iter(component.nodes))]].append(board.marks)
        warnings += board.warnings
    marks, floor_labels = _arrange_floors(marks_by_floor, _FLOOR_GAP_WITH_WALLS if game.map.has_rooms else _FLOOR_GAP)
    letter_by_stub_end = {stub.end.name: game.map.inter_floor_edges[stub.full_edge] for stub in stubs}
    node_marks = {name: replace(marks.nodes[name], stub_letter=letter_by_stub_end.get(name, "")) for name in nodes}
    return MultiFloorLayout(subgame, replace(marks, nodes=node_marks), floor_labels, tuple(warnings), tuple(stubs))


def _make_stubs(game: Game) -> list[_Stub]:
    stubs: list[_Stub] = []
    for edge, letter in game.map.inter_floor_edges.items():
        for node_name in (edge.start, edge.end):
            neighbor = _get_other_endpoint(edge, node_name)
            label = format_signpost(
                ", ".join(
                    filter(
                        None, (game.map.node_codes[neighbor], translate_custom_text(game.map.floor_by_node[neighbor]))
                    )
                )
            )
            # No name in a spec ends in a space.
            end_node = Node(
                f"stub {letter} of {node_name} ",
                game.nodes[node_name].location,
                _choose_stub_position(game, node_name, stubs),
                label,
            )
            stubs.append(_Stub(edge, node_name, end_node))
    return stubs


def _choose_stub_position(game: Game, node_name: str, stubs: list[_Stub]) -> complex | None:
    """Return the position of the stub's end in spec units, on the side of `node_name` with the most free space."""
    start = game.nodes[node_name].position
    if start is None:
        return None
    floor = game.map.floor_by_node[node_name]
    positions = {node.name: node.position for node in game.nodes.values() if node.position is not None}
    segments = [
        (positions[edge.start], positions[edge.end], game.map.floor_by_node[edge.start])
        for edge in game.map.edges
        if edge not in game.map.inter_floor_edges and {edge.start, edge.end} <= positions.keys()
    ]
    lengths = [abs(end - begin) for begin, end, edge_floor in segments if edge_floor == floor and begin != end]
    length = _STUB_LENGTH / game.map.scale if game.map.scale else median(lengths or [1])
    occupied_points = [
        position
        for other_name, position in positions.items()
        if game.map.floor_by_node[other_name] == floor and other_name != node_name
    ]
    occupied_points += [
        begin + (end - begin) * fraction
        for begin, end, edge_floor in segments
        if edge_floor == floor
        for fraction in (0.3, 0.7)
    ]
    occupied_points += [
        stub.end.position
        for stub in stubs
        if stub.end.position is not None and game.map.floor_by_node[stub.node] == floor
    ]
    bounds = Box.from_points([start, *occupied_points])

    def score_direction(direction: complex) -> tuple[float, bool]:
        """Rank by clearance first, and then by staying within the floor's bounds."""
        end = start + direction * length
        clearance = min(
            (abs(sample - position) for position in occupied_points for sample in (end, (start + end) / 2)),
            default=length,
        )
        return round(min(clearance / length, 0.55), 2), bounds.expand(length / 4).clamp_point(end) == end

    return start + max(_COMPASS_DIRECTIONS, key=score_direction) * length


def _iter_connected_components(subgame: Game) -> Iterator[Game]:
    """Yield each connected component, without the board size, which applies only to the whole."""
    for node_names in nx.connected_components(nx.Graph((edge.start, edge.end) for edge in subgame.map.edges)):
        yield replace(subgame, print_settings=replace(subgame.print_settings, board_size=None)).replace_map(
            nodes={name: node for name, node in subgame.nodes.items() if name in node_names},
            edges=tuple(edge for edge in subgame.map.edges if edge.start in node_names),
        )


def _compute_bounds(marks: MapMarks) -> Box:
    boxes = compute_occupied_boxes(marks, None)
    return Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())


def _arrange_floors(
    components_by_floor: dict[str, list[MapMarks]], gap: float
) -> tuple[MapMarks, tuple[AreaLabel, ...]]:
    marks_by_floor = {
        name: _pack_components(components, [0] * len(components), gap)[0]
        for name, components in components_by_floor.items()
    }
    header_heights = [_LABEL_HEIGHT if name else 0 for name in marks_by_floor]
    marks, boxes = _pack_components(list(marks_by_floor.values()), header_heights, gap)
    floor_labels = []
    for name, box in zip(marks_by_floor, boxes):
        if name:
            text = translate_custom_text(name).upper()
            font_size = min(
                _LABEL_FONT_SIZE,
                _LABEL_FONT_SIZE * (box.width + gap / 2) / measure_text_width(text, _LABEL_FONT_SIZE, True),
            )
            center = complex(box.center.real, box.top - gap / 3 - _LABEL_HEIGHT / 2)
            floor_labels.append(
                AreaLabel(
                    Box.from_center(center, measure_text_width(text, font_size, True), font_size), (text,), font_size
                )
            )
    return marks, tuple(floor_labels)


def _pack_components(components: list[MapMarks], header_heights: list[float], gap: float) -> tuple[MapMarks, list[Box]]:
    """Pack `components` into the least area, and return the merged marks and each component's box."""
    boxes = list(map(_compute_bounds, components))
    sizes = [
        complex(box.width + gap, box.height + header_height + gap) for box, header_height in zip(boxes, header_heights)
    ]
    corners = min(_iter_packings(sizes), key=lambda corners: _compute_packing_cost(corners, sizes))
    offsets = [
        corner + 1j * header_height - box.top_left for corner, header_height, box in zip(corners, header_heights, boxes)
    ]
    translated_components = [component.translate(offset) for component, offset in zip(components, offsets)]
    marks = MapMarks(
        {name: node for component in translated_components for name, node in component.nodes.items()},
        {edge: mark for component in translated_components for edge, mark in component.edges.items()},
        tuple(arrow for component in translated_components for arrow in component.arrows),
    )
    return marks, [box.translate(offset) for box, offset in zip(boxes, offsets)]


def _iter_packings(sizes: list[complex]) -> Iterator[list[complex]]:
    """Yield shelf packings in rows of each useful width, and in columns of each useful height."""
    for is_in_rows in (True, False):
        oriented_sizes = sizes if is_in_rows else list(map(_transpose_point, sizes))
        max_width = max(size.real for size in oriented_sizes)
        widths = {max(max_width, sum(size.real for size in oriented_sizes[:count])) for count in range(len(sizes) + 1)}
        for width in sorted(widths):
            corners = _pack_in_rows(oriented_sizes, width)
            yield corners if is_in_rows else list(map(_transpose_point, corners))


def _transpose_point(point: complex) -> complex:
    return complex(point.imag, point.real)


def _pack_in_rows(sizes: list[complex], width: float) -> list[complex]:
    corners = []
    left = 0.0
    top = 0.0
    bottom = 0.0
    for size in sizes:
        if left + size.real > width + 1e-6:
            left = 0
            top = bottom
        corners.append(complex(left, top))
        left += size.real
        bottom = max(bottom, top + size.imag)
    return corners


def _compute_packing_cost(corners: list[complex], sizes: list[complex]) -> float:
    box = Box.from_points([0j, *(corner + size for corner, size in zip(corners, sizes))])
    aspect_ratio = max(box.width / box.height, 1.1 * box.height / box.width)
    return box.width * box.height * max(1, aspect_ratio / _MAX_ASPECT_RATIO) * (1.04 if box.height > box.width else 1)
