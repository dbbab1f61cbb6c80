"""Places the badges (small texts and icons) inside a hex: its name, pip, guards, role, features, plates and label."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, Line, to_xy_array
from boardgen.i18n.display_names import format_role_badge, translate_color_name
from boardgen.i18n.translation import translate_custom_text
from boardgen.layout.hexes.marks import DEFAULT_HEX_SIZE, DOT_RADIUS, HEX_INRADIUS, HUB_RADIUS, Badge
from boardgen.layout.marks import Plate
from boardgen.layout.placement.plates import PLATE_FONT_SIZE, get_icon_features, make_remote_edge_plate, measure_plate
from boardgen.lazy_imports import np, shapely
from boardgen.model.game import Game
from boardgen.model.topology import HexMap
from boardgen.routing.sight import get_initial_faced_node
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

_MIN_FONT_SIZE = 2.15  # 6 pt
_BADGE_SCALES = (1, 0.85, 0.72)
# A position costs its distance from the preferred position, plus these for what the badge covers.
_DOT_OVERLAP_COST = 30
_HUB_OVERLAP_COST = 100
_COLLISION_COST = 1000
_PLATE_POSITION = 5.5j
_BATCH_SIZE = 100  # positions evaluated at once


class PlacementRequest(NamedTuple):
    """A badge's size and preferred position. It is hashable, so equal hexes share a cached result."""

    size: complex
    position: complex
    is_round: bool
    line_overlap_cost: float


def build_badges(
    game: Game, grid: HexMap, hex_name: str, pip_color: str | None, plates: list[Plate], scale: float
) -> list[Badge]:
    """Return the badges of `hex_name` in priority order, each at its preferred position."""
    min_font_size = _MIN_FONT_SIZE * DEFAULT_HEX_SIZE / grid.size
    corner = -15.4j if grid.orientation == "pointy" else -15.6

    def make_text_box(lines: list[str], font_size: float, position: complex, padding: complex = 0j) -> Box:
        width = max(measure_text_width(line, font_size, True) for line in lines)
        return Box.from_center(position, width + padding.real, font_size * (1.1 * len(lines) - 0.2) + padding.imag)

    def make_square_box(side: float) -> Box:
        return Box.from_center(0j, side * scale, side * scale)

    def make_plate_badge(plate: Plate, position: complex) -> Badge:
        text_size = max(min_font_size, PLATE_FONT_SIZE * scale)
        dimensions = measure_plate(plate) * text_size / PLATE_FONT_SIZE
        return Badge(
            "plate", Box.from_center(position, dimensions.real, dimensions.imag), text_size=text_size, plate=plate
        )

    font_size = max(min_font_size, 3.0)
    badges = [Badge("name", make_text_box([hex_name], font_size, corner), (hex_name,), font_size)]
    destinations = [patrol for patrol in game.map.patrols_by_node.get(hex_name, ()) if patrol.kind == "destination"]
    if pip_color:
        badges.append(
            Badge("pip", Box.from_center(-corner * 1.08, 4.4, 4.4), patrol=game.map.patrols_by_color[pip_color])
        )
    if hex_name in game.nodes:
        role = format_role_badge(game, hex_name)
        if role:
            font_size = max(min_font_size, 3.3 * scale)
            position = -8j  # above the dot that sight is judged from
            badges.append(
                Badge("role", make_text_box([role], font_size, position, (3 + 2.2j) * scale), (role,), font_size)
            )
        for neighbor, edge in game.map.adjacency[hex_name].items():
            if not grid.are_adjacent(hex_name, neighbor):
                badges.append(
                    make_plate_badge(
                        make_remote_edge_plate(game.map, edge, neighbor),
                        _get_remote_plate_position(grid, hex_name, neighbor),
                    )
                )
        badges += [make_plate_badge(plate, _PLATE_POSITION) for plate in plates]
        for feature in get_icon_features(game.nodes[hex_name]):
            badges.append(Badge("feature", make_square_box(8), (feature,)))
    for guard in game.map.guards:
        if guard.node == hex_name:
            direction = grid.get_side_direction(
                grid.get_side_toward(hex_name, get_initial_faced_node(game.mission, guard))
            )
            badges.append(Badge("guard", make_square_box(14), (str(guard.number),), 0, guard.patrol, direction))
    badges += [Badge("place", make_square_box(9), patrol=patrol) for patrol in destinations]
    label = translate_custom_text(grid.labels.get(hex_name, ""))
    if not label:
        label = ", ".join(translate_color_name(patrol.name) for patrol in destinations if len(patrol.nodes) == 1)
    if label:
        font_size = max(min_font_size, 2.9 * scale)
        max_word_width = measure_widest_word(label, font_size, True)
        width = min(33, max(max_word_width, 25 * scale**2))
        lines = wrap_text(label, font_size, width, True)
        badges.append(Badge("label", make_text_box(lines, font_size, 6j, 1.2 + 0.8j), tuple(lines), font_size))
    return badges


def _get_remote_plate_position(grid: HexMap, hex_name: str, neighbor: str) -> complex:
    """Return the plate's preferred position, which for stairs is next to their side of the hex."""
    if (hex_name, neighbor) in grid.stair_sides:
        return grid.get_side_direction(grid.get_side_toward(hex_name, neighbor)) * 0.55 * HEX_INRADIUS
    return _PLATE_POSITION


def place_badges(
    grid: HexMap,
    make_badges: Callable[[float], list[Badge]],
    obstacles: list[Line],
    lines: list[Line],
    lane_width: float,
    is_junction: bool,
) -> tuple[list[Badge], bool]:
    """Return the placed badges, scaled down if necessary, and whether all are free of collisions."""
    for scale in _BADGE_SCALES:
        badges = make_badges(scale)
        requests = tuple(_make_request(badge, is_junction) for badge in badges)
        positions, is_free = _assign_positions(
            grid.get_side_direction(0), requests, tuple(obstacles), tuple(lines), lane_width, is_junction
        )
        covers_hub = is_junction and any(abs(position) < HUB_RADIUS for position in positions)
        placed_badges = [
            replace(badge, box=badge.box.translate(position - badge.box.center))
            for badge, position in zip(badges, positions)
        ]
        plate_boxes = [badge.box for badge in placed_badges if badge.plate]
        is_free = is_free and all(is_inside_hex(grid, box) for box in plate_boxes)
        plate_covers_dot = any(abs(box.clamp_point(0j)) < DOT_RADIUS for box in plate_boxes)
        if is_free and not covers_hub and not plate_covers_dot:
            break
    return placed_badges, is_free


def is_inside_hex(grid: HexMap, box: Box) -> bool:
    return all(
        (corner / grid.get_side_direction(side)).real <= HEX_INRADIUS for corner in box.corners for side in range(6)
    )


def _make_request(badge: Badge, is_junction: bool) -> PlacementRequest:
    return PlacementRequest(
        size=complex(np.ceil(badge.box.width), np.ceil(badge.box.height)),
        position=badge.box.center,
        is_round=badge.patrol is not None,
        line_overlap_cost=_get_line_overlap_cost(badge, is_junction),
    )


def _get_line_overlap_cost(badge: Badge, is_junction: bool) -> float:
    if badge.kind != "guard":
        return 12
    return 8 if is_junction else 0


@cache
def list_candidate_positions(
    direction: complex, size: complex, preferred_position: complex, is_round: bool
) -> tuple[Array, Array]:
    """Return the positions inside the hex, nearest `preferred_position` first, and the outline at each."""
    offsets = np.arange(-36, 37) * 0.9
    positions = (preferred_position + offsets + 1j * offsets[:, None]).ravel()
    sort_order = np.abs(positions - preferred_position).round(6).argsort(kind="stable")
    positions = positions[sort_order]
    if is_round:
        outline = np.exp(2j * np.pi * np.arange(12) / 12) * size.real / 2
    else:
        outline = np.array([size, size.conjugate(), -size, -size.conjugate()]) / 2
    corners = outline[:, None] + positions  # numpy is much quicker with the long axis last
    # How far each outline goes toward any of the six sides.
    sides = direction * np.exp(1j * np.pi / 3 * np.arange(6))
    extent = np.max([(corners / side).real.max(axis=0) for side in sides], axis=0)
    is_inside = extent <= max(DEFAULT_HEX_SIZE / 2 - 1.5, extent.min())
    return positions[is_inside], shapely.polygons(to_xy_array(corners.T[is_inside]))


@lru_cache(4096)
def _assign_positions(
    direction: complex,
    requests: tuple[PlacementRequest, ...],
    obstacles: tuple[Line, ...],
    lines: tuple[Line, ...],
    lane_width: float,
    is_junction: bool,
) -> tuple[list[complex], bool]:
    """Greedily choose a position for each of `requests`, and return whether all are collision-free."""
    occupied_shapes = [shapely.polygons(to_xy_array(outline)) for outline in obstacles]
    patrol_lines = shapely.union_all([shapely.linestrings(to_xy_array(line)) for line in lines])
    shapely.prepare(patrol_lines)
    chosen_positions = []
    is_free = True
    for request in requests:
        positions, outlines = list_candidate_positions(direction, request.size, request.position, request.is_round)
        occupied_union = shapely.union_all(occupied_shapes)
        shapely.prepare(occupied_union)
        distance = np.abs(positions - request.position)
        cost = np.full(len(positions), np.inf)
        line_cost = np.zeros(len(positions))
        for start in range(0, len(positions), _BATCH_SIZE):
            if (cost + line_cost).min() < distance[start:].min():
                break  # The remaining positions cost more even without overlaps.
            batch = slice(start, start + _BATCH_SIZE)
            cost[batch] = distance[batch] + _COLLISION_COST * shapely.dwithin(occupied_union, outlines[batch], 0.3)
            cost[batch] += _compute_center_overlap_cost(request, outlines[batch], is_junction)
            line_cost[batch] = request.line_overlap_cost * shapely.dwithin(
                patrol_lines, outlines[batch], lane_width / 2
            )
        best_index = int((cost + line_cost).argmin())
        if cost[best_index] >= _COLLISION_COST:
            is_free = False
        chosen_positions.append(complex(positions[best_index]))
        occupied_shapes.append(outlines[best_index])
    return chosen_positions, is_free


def _compute_center_overlap_cost(request: PlacementRequest, outlines: Array, is_junction: bool) -> Array:
    """Return the cost, for each of `outlines`, of covering the junction's hub or the center dot."""
    if is_junction:
        # As a last resort a guard may cover the hub, since the hex's rim marks a junction too.
        cost = _HUB_OVERLAP_COST if request.is_round else _COLLISION_COST
        radius = HUB_RADIUS
    else:
        cost = _DOT_OVERLAP_COST
        radius = DOT_RADIUS + 0.3
    is_covered: Array = shapely.dwithin(shapely.Point(0, 0), outlines, radius)
    return np.where(is_covered, cost, 0)
