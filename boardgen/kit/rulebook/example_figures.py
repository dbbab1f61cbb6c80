"""Draws views of a node board with pieces on it, for the worked examples."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from boardgen.artwork.card_diagrams import draw_arrow
from boardgen.artwork.illustrations.icons import draw_icon, get_patrol_icon_name
from boardgen.artwork.tokens.pieces import CUT_LINE_COLOR, draw_player_disc, draw_token_face
from boardgen.cards.drawing.guard_cards import draw_guard_card_front
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Line, extract_subpath, interpolate_along, measure_length, offset_polyline
from boardgen.graphics.shapes import (
    Drawing,
    Group,
    Polygon,
    Polyline,
    Rect,
    Shape,
    Text,
    compute_bounds,
    make_label,
    sample_arc,
)
from boardgen.i18n.display_names import format_signpost
from boardgen.kit.rulebook.piece_placement import (
    Obstacle,
    choose_min_overlap_position,
    compute_overlap_cost,
    find_obstacles,
)
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.marks import NodeBoard
from boardgen.model.colors import DARK, HALO_WHITE, WHITE, get_text_color
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.rulebook.worked_examples import WorkedExample

_MAX_VIEW_HEIGHT = 52.0
_CARD_WIDTH = 34.0
_MAX_SCALE = 0.8
_TITLE_AND_LEGEND_MARGIN = 2.4  # covers the border and shadow of the title and the legend
_MIN_LEGIBLE_SCALE = 0.45
_PIECE_RADIUS = 6.5


def draw_card_and_view(
    game: Game, example: WorkedExample, width: float, draw_view: Callable[[float, float], Drawing]
) -> Drawing:
    """Draw the card of `example`, and `draw_view(width, height)` in the remaining space."""
    assert example.card
    face = draw_guard_card_front(game, example.deck, example.card, {})
    scale = _CARD_WIDTH / face.size[0]
    view = draw_view(width - _CARD_WIDTH - 3, face.size[1] * scale)
    shapes = [
        Group([*face.shapes, Rect(Box(0, 0, *face.size), None, CUT_LINE_COLOR, 0.25 / scale, 3)], scale=scale),
        Group(view.shapes, _CARD_WIDTH + 3),
    ]
    return Drawing((width, view.size[1]), shapes)


def _contains_box(outer: Box, inner: Box) -> bool:
    return outer.union(inner) == outer


def _remove_clipped_text(cropped_group: Group, viewport: Box) -> Group:
    def is_clipped(shape: Shape) -> bool:
        return isinstance(shape, Text) and not _contains_box(viewport.expand(0.2 * shape.size), compute_bounds(shape))

    return replace(cropped_group, shapes=[shape for shape in cropped_group.shapes if not is_clipped(shape)])


def compute_viewport(board: Drawing, focus_box: Box, size: Size, scale: float) -> Box:
    """Return a viewport that contains `focus_box`, shifted onto `board` as far as possible."""
    viewport = Box.from_center(focus_box.center, size[0] / scale, size[1] / scale)
    allowed_box = Box(0, 0, *board.size).union(focus_box)
    x_shift = allowed_box.center.real - viewport.center.real  # centers a board that is smaller than the viewport
    y_shift = allowed_box.center.imag - viewport.center.imag
    if viewport.width < allowed_box.width:
        x_shift = max(0, allowed_box.left - viewport.left) + min(0, allowed_box.right - viewport.right)
    if viewport.height < allowed_box.height:
        y_shift = max(0, allowed_box.top - viewport.top) + min(0, allowed_box.bottom - viewport.bottom)
    return viewport.translate(complex(x_shift, y_shift))


def draw_framed_view(
    board: NodeBoard | HexBoard, board_drawing: Drawing, focus_box: Box, pieces: list[Shape], size: Size, scale: float
) -> Drawing:
    """Draw the area around `focus_box` with `pieces` on top, omitting the title and the legend."""
    viewport = compute_viewport(board_drawing, focus_box, size, scale)
    excluded_boxes = [block.box.expand(_TITLE_AND_LEGEND_MARGIN) for block in (board.heading, board.legend)]
    cropped_group = board_drawing.crop(viewport, 0j, scale, excluded_boxes=excluded_boxes)
    shapes: list[Shape] = [
        _remove_clipped_text(cropped_group, viewport),
        Group(pieces, -viewport.top_left * scale, scale, clip=viewport),
        Rect(Box(0, 0, *size), None, CUT_LINE_COLOR, 0.25),
    ]
    return Drawing(size, shapes)


def draw_step_arrow(arrow_line: list[complex], width: float) -> list[Shape]:
    """Draw a dark arrow with a white halo, which is visible on any background."""
    shaft, head = draw_arrow(arrow_line, DARK, width)
    assert isinstance(head, Polygon)
    halo: list[Shape] = [
        Polyline(arrow_line, HALO_WHITE, 1.7 * width),
        Polygon(head.points, HALO_WHITE, HALO_WHITE, 0.7 * width),
    ]
    return [*halo, shaft, head]


def _sample_arrow_points(arrow_line: Line) -> list[complex]:
    """Return points along `arrow_line`, including the tip of its arrowhead."""
    length = measure_length(arrow_line)
    step_count = 1 + int(length / 4)
    end, direction = interpolate_along(arrow_line, length)
    return [
        *(interpolate_along(arrow_line, length * step / step_count)[0] for step in range(step_count + 1)),
        end + 2 * direction,
    ]


@dataclass(frozen=True)
class NodeExampleRenderer:
    game: Game
    board: NodeBoard
    board_drawing: Drawing
    width: float

    def draw_example(self, example: WorkedExample) -> Drawing:
        if example.card:
            return draw_card_and_view(self.game, example, self.width, partial(self._draw_view, example))
        return self._draw_view(example, self.width, None)

    def _reserve_piece_position(self, node: str, obstacles: list[Obstacle], target: complex) -> complex:
        """Return the position beside `node` that covers the least, and add the piece to `obstacles`."""
        node_mark = self.board.marks.nodes[node]
        search_box = Box.from_center(node_mark.position, 0, 0).expand(node_mark.radius + 3 * _PIECE_RADIUS)
        directions = sample_arc(0j, 1, 0, 342)
        candidates = [
            node_mark.position + direction * (node_mark.radius + fraction * _PIECE_RADIUS)
            for direction in directions
            for fraction in (0.8, 1.2)
        ]
        position = choose_min_overlap_position(
            candidates,
            _PIECE_RADIUS,
            [obstacle for obstacle in obstacles if obstacle[0].intersects(search_box)],
            target,
        )
        obstacles.append((Box.from_center(position, 2 * _PIECE_RADIUS, 2 * _PIECE_RADIUS), 20))
        return position

    def _reserve_arrow_line(self, line: Line, node_radius: float, obstacles: list[Obstacle]) -> Line:
        """Return the polyline parallel to `line` that covers the least, and add the arrow to `obstacles`."""
        length = measure_length(line)
        usable_length = max(length - 2 * node_radius - 9, 3)
        candidates = []
        for start_fraction, length_fraction in ((0, 1), (0, 0.55), (0.45, 0.55)):
            start_distance = node_radius + 3 + start_fraction * usable_length
            segment = extract_subpath(line, start_distance, start_distance + length_fraction * usable_length)
            candidates += [offset_polyline(segment, lateral_offset) for lateral_offset in (7.5, -7.5)]
        arrow_line = min(
            candidates, key=lambda candidate: compute_overlap_cost(_sample_arrow_points(candidate), 2.2, obstacles)
        )
        obstacles += [(Box.from_center(point, 3, 3), 4) for point in _sample_arrow_points(arrow_line)]
        return arrow_line

    def _get_edge_polyline(self, start: str, end: str) -> Line:
        edge = self.game.map.adjacency[start][end]
        line = self.board.marks.edges[edge].polyline
        return line if edge.start == start else line[::-1]

    def _draw_view(self, example: WorkedExample, width: float, height: float | None) -> Drawing:
        """Draw the board around the nodes of `example`, with an arrow beside the edge that the guard takes."""
        marks = self.board.marks
        line = self._get_edge_polyline(example.start, example.end)
        node_radius = marks.nodes[example.start].radius
        example_box = Box.from_points([*line, *(marks.nodes[name].position for name in example.nodes)]).expand(
            node_radius + 3
        )
        obstacles = find_obstacles(marks, example_box.expand(3 * _PIECE_RADIUS))
        pieces = draw_step_arrow(list(self._reserve_arrow_line(line, node_radius, obstacles)), 1.3)
        pieces += self._draw_guard(example, self._reserve_piece_position(example.start, obstacles, example_box.center))
        if player_node := example.after.player:
            pieces += draw_player_disc(
                self._reserve_piece_position(player_node, obstacles, example_box.center), _PIECE_RADIUS
            )
        if alert_node := example.before.alert:
            pieces += draw_token_face(
                "alert", self._reserve_piece_position(alert_node, obstacles, example_box.center), _PIECE_RADIUS
            )
        if faced_node := example.faced_node_after:
            pieces.append(self._draw_facing_pointer(example.end, faced_node))

        padded_box = example_box.expand(7)
        size = (width, height or min(_MAX_VIEW_HEIGHT, padded_box.height * min(_MAX_SCALE, width / padded_box.width)))

        def fit_to_view(box: Box) -> tuple[Box, float]:
            box = box.union(compute_bounds(Group(pieces)).expand(1.5))
            return box, min(_MAX_SCALE, width / box.width, size[1] / box.height)

        focus_box, scale = fit_to_view(example_box)
        if faced_node and scale < _MIN_LEGIBLE_SCALE and faced_node not in (example.start, player_node):
            # A label replaces the distant node that the guard only faces.
            pieces += self._draw_destination_label(example.end, faced_node, obstacles)
            near_positions = [marks.nodes[name].position for name in example.nodes if name != faced_node]
            focus_box, scale = fit_to_view(Box.from_points([*line, *near_positions]).expand(node_radius + 3))
        return draw_framed_view(self.board, self.board_drawing, focus_box, pieces, size, scale)

    def _draw_destination_label(self, node: str, faced_node: str, obstacles: list[Obstacle]) -> list[Shape]:
        position, direction = interpolate_along(
            self._get_edge_polyline(node, faced_node), self.board.marks.nodes[node].radius + 6
        )
        text = format_signpost(self.game.map.node_codes[faced_node])
        half_width = make_label(0j, text, 5).width / 2 + 1.5
        lateral_offset = 5 + half_width * abs(direction.imag) + 3.5 * abs(direction.real)
        center = choose_min_overlap_position(
            [position + side * direction * lateral_offset for side in (1j, -1j)], half_width, obstacles, position
        )
        return [Rect(Box.from_center(center, 2 * half_width, 7), WHITE, DARK, 0.5, 2), make_label(center, text, 5)]

    def _draw_guard(self, example: WorkedExample, position: complex) -> list[Shape]:
        guard = example.guard
        color = get_text_color(guard.patrol.color)
        return [
            Rect(Box.from_center(position, 12.5, 10), guard.patrol.color, DARK, 0.6, 2.5),
            draw_icon(get_patrol_icon_name(guard.patrol), position - 2.4, 6.6, color),
            make_label(position + 3.1, str(guard.number), 6.4 if guard.number < 10 else 4, color),
        ]

    def _draw_facing_pointer(self, node: str, faced_node: str) -> Shape:
        """Draw a pointer on the rim of `node`, along the edge to `faced_node`."""
        mark = self.board.marks.nodes[node]
        direction = self.board.marks.get_exit_direction(node, self.game.map.adjacency[node][faced_node])
        corners = [mark.position + direction * (mark.radius + corner) for corner in (-1.5 - 5j, 6, -1.5 + 5j)]
        return Polygon(corners, DARK, WHITE, 0.8)
