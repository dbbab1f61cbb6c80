"""Places each node's tag: the block that holds its label, role, features, plates and guards."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import Array, Geometry, make_segments
from boardgen.i18n.display_names import format_role_badge
from boardgen.i18n.translation import _, translate_custom_text
from boardgen.layout.marks import MapMarks, NodeMark, Tag, TagRow
from boardgen.layout.placement.collision_detection import ObstacleIndex, build_colliders, widen_patrol_edge_colliders
from boardgen.layout.placement.plates import build_node_plates, get_icon_features, measure_plate
from boardgen.lazy_imports import np, shapely
from boardgen.model.game import Game
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

LABEL_FONT_SIZE = 3.1
BADGE_FONT_SIZE = 2.5
_LABEL_HEIGHT = 3.6
_BADGE_HEIGHT = 4.8
_FEATURE_SIZE = 7.0
_PLATE_GAP = 0.8
_CLEARANCE = 0.7
_TAG_DISTANCES = (1.3, 3.5, 6.5, 10.0)  # from a node's rim to its tag, best first
_DIRECTION_COUNT = 24
_LABEL_WIDTHS = (34, 22, 14)
_MAX_LABEL_WIDTH = 40
_NEIGHBORHOOD_RADIUS = 90  # Nodes farther away cannot make a tag ambiguous.
_AMBIGUITY_DISTANCE = 7  # A tag this close to another node could be mistaken for that node's.
_MIN_LEADER_DISTANCE = 2  # A tag farther than this from its node needs a leader line.
_WALL_CLEARANCE = 2.0
_OUTSIDE_ROOM_COST = 25  # for extending into another room, whose wall must then move
_PREVIOUS_POSITION_BONUS = 15  # for the position chosen before rooms were planned
_OVERLAP_COST = 1000  # per overlapped mark; it outweighs all other costs
_CLAIM_OVERLAP_WEIGHT = 0.5  # relative to an overlap, for leaving no space for another room's wall
_BATCH_BOUNDARIES = (6, 20)  # The cheapest candidates are tested first.

type TagRows = tuple[TagRow, ...]


@dataclass(frozen=True)
class RoomArea:
    """The region assigned to a node's room, and the claims (minimum areas) of the other rooms."""

    region: Geometry
    other_claims: Array


@dataclass(frozen=True)
class _PlacementContext:
    """The obstacles and bounds that one node's tag must respect."""

    text_obstacles: ObstacleIndex
    leader_obstacles: ObstacleIndex
    other_node_positions: Array
    other_tag_boxes: Array  # rows of (left, top, right, bottom)
    bounds: Box
    room_area: RoomArea | None


def build_tag_variants(game: Game) -> dict[str, list[TagRows]]:
    """Return the line-wrapping variants of each node's tag, widest first."""
    badges_by_node = _build_badge_rows(game)
    variants_by_node = {}
    for name, node in game.nodes.items():
        label = node.label
        if not label and game.map.node_codes[name] != name:
            label = name  # The node itself shows only a short code.
        if label or badges_by_node[name]:
            variants_by_node[name] = [
                (*rows, *badges_by_node[name]) for rows in _build_label_variants(translate_custom_text(label))
            ]
    return variants_by_node


def _build_badge_rows(game: Game) -> defaultdict[str, list[TagRow]]:
    badges_by_node = defaultdict(list)
    plates_by_node = build_node_plates(game.map)
    for node in game.nodes.values():
        if node.role:
            text = format_role_badge(game, node.name)
            width = measure_text_width(text, BADGE_FONT_SIZE, True) + 4
            badges_by_node[node.name].append(TagRow("role", text, width, _BADGE_HEIGHT))
        for feature in get_icon_features(node):
            badges_by_node[node.name].append(TagRow("feature", feature, _FEATURE_SIZE, _FEATURE_SIZE))
        for plate in plates_by_node.get(node.name, ()):
            size = measure_plate(plate)
            badges_by_node[node.name].append(TagRow("plate", "", size.real, size.imag + _PLATE_GAP, plate=plate))
    for guard in game.map.guards:
        text = _("Guard {number}").format(number=guard.number)
        width = measure_text_width(text, BADGE_FONT_SIZE, True) + 7
        badges_by_node[guard.node].append(TagRow("guard", text, width, _BADGE_HEIGHT, guard))
    return badges_by_node


def _build_label_variants(label: str) -> list[list[TagRow]]:
    """Return each distinct line wrapping of `label`, widest first."""
    max_word_width = measure_widest_word(label, LABEL_FONT_SIZE, True)
    variants = []
    for preferred_width in _LABEL_WIDTHS:
        width = min(max(preferred_width, max_word_width), _MAX_LABEL_WIDTH)
        lines = wrap_text(label, LABEL_FONT_SIZE, width, True)
        rows = [TagRow("label", line, measure_text_width(line, LABEL_FONT_SIZE, True), _LABEL_HEIGHT) for line in lines]
        if rows not in variants:
            variants.append(rows)
    return variants


def measure_tag(rows: TagRows) -> complex:
    return complex(max(row.width for row in rows), sum(row.height for row in rows))


def place_tags(
    marks: MapMarks,
    variants_by_node: dict[str, list[TagRows]],
    reserved_positions: dict[str, complex],
    room_areas: Mapping[str, RoomArea] | None = None,
) -> tuple[MapMarks, list[str]]:
    """Return `marks` with tags added, and the nodes whose tags have no free position."""
    # A leader line may cross a band's tint, but text may not.
    colliders = build_colliders(marks)
    text_obstacles = ObstacleIndex(widen_patrol_edge_colliders(colliders, marks))
    leader_obstacles = ObstacleIndex(colliders)
    centers = np.array([node.position for node in marks.nodes.values()])
    min_radius = min(node.radius for node in marks.nodes.values())
    bounds = Box.from_points(list(centers)).expand(min_radius)
    nodes = dict(marks.nodes)
    blocked_nodes = []
    occupied_boxes = np.zeros((0, 4))
    # Tags with a reserved position are placed first.
    for name in sorted(variants_by_node, key=lambda name: name not in reserved_positions):
        node = nodes[name]
        is_neighbor = (np.abs(centers - node.position) < _NEIGHBORHOOD_RADIUS) & (centers != node.position)
        max_diagonal = max(abs(measure_tag(rows)) for rows in variants_by_node[name])
        search_radius = 3 * (node.radius + _TAG_DISTANCES[-1]) + max_diagonal
        search_radius += abs(reserved_positions.get(name, node.position) - node.position)
        is_nearby = np.abs(_clamp_point_to_boxes(occupied_boxes, node.position) - node.position) < search_radius
        room_area = room_areas.get(name) if room_areas else None
        context = _PlacementContext(
            text_obstacles, leader_obstacles, centers[is_neighbor], occupied_boxes[is_nearby], bounds, room_area
        )
        tag, is_free = _find_best_tag(node, variants_by_node[name], reserved_positions.get(name), context)
        if not is_free:
            blocked_nodes.append(name)
        nodes[name] = replace(node, tag=tag)
        occupied_boxes = np.vstack([occupied_boxes, tag.box.expand(1.5).bounds])
    return replace(marks, nodes=nodes), blocked_nodes


def _find_best_tag(
    node: NodeMark, variants: list[TagRows], reserved_position: complex | None, context: _PlacementContext
) -> tuple[Tag, bool]:
    """Return the best placed tag, and whether it is free. Larger distances are only a fallback."""
    candidates = []
    for gaps in (_TAG_DISTANCES[:1], _TAG_DISTANCES[1:]):
        boxes_by_variant = [
            _make_candidate_boxes(node, measure_tag(rows), gaps, reserved_position) for rows in variants
        ]
        boxes = np.concatenate(boxes_by_variant)
        variant_indexes = np.repeat(np.arange(len(variants)), len(boxes_by_variant[0]))
        costs, needs_leader = _compute_costs(boxes, variant_indexes, node, context)
        if context.room_area and reserved_position is not None:
            costs.reshape(len(variants), -1)[:, -1] -= _PREVIOUS_POSITION_BONUS
        # Overlap testing is the slow part, and one of the cheapest few candidates is usually free.
        for batch in np.split(costs.argsort(kind="stable"), _BATCH_BOUNDARIES):
            overlap_counts = _count_overlaps(boxes[batch], node, context)
            if context.room_area:
                overlap_counts = overlap_counts + _CLAIM_OVERLAP_WEIGHT * _overlaps_other_claims(
                    boxes[batch], context.room_area
                )
            total_costs = _OVERLAP_COST * overlap_counts + costs[batch]
            best_index = batch[total_costs.argmin()]
            tag = Tag(
                Box(*boxes[best_index].tolist()), variants[variant_indexes[best_index]], bool(needs_leader[best_index])
            )
            if not overlap_counts.all():
                return tag, True
            candidates.append((total_costs.min(), tag, bool(overlap_counts.min() < 1)))
    _, tag, is_free = min(candidates, key=lambda candidate: candidate[0])
    return tag, is_free


def _overlaps_other_claims(boxes: Array, room_area: RoomArea) -> Array:
    """Return whether each box overlaps floor that another room needs for its marks and its wall."""
    polygons = shapely.box(*boxes.T)
    return np.asarray(shapely.intersects(room_area.other_claims[:, None], polygons).any(axis=0))


def _compute_costs(
    boxes: Array, variant_indexes: Array, node: NodeMark, context: _PlacementContext
) -> tuple[Array, Array]:
    """Return each box's cost, ignoring overlaps, and whether it needs a leader line."""
    gap = np.abs(_clamp_point_to_boxes(boxes, node.position) - node.position) - node.radius
    other_distances = np.abs(_find_nearest_points(boxes, context.other_node_positions) - context.other_node_positions)
    other_node_gap = other_distances.min(axis=1, initial=99) - node.radius
    ambiguity = np.maximum(0, _AMBIGUITY_DISTANCE - other_node_gap)
    costs = gap + variant_indexes + ambiguity + _compute_position_penalty(boxes, node, context.bounds)
    if context.room_area:
        shapely.prepare(context.room_area.region)
        padded_boxes = shapely.box(*(boxes + np.array([-1, -1, 1, 1]) * _WALL_CLEARANCE).T)
        costs += _OUTSIDE_ROOM_COST * ~shapely.contains(context.room_area.region, padded_boxes)
    return costs, (gap > _MIN_LEADER_DISTANCE) | (other_node_gap < _AMBIGUITY_DISTANCE)


@cache
def _get_direction_table() -> tuple[Array, Array, Array]:
    """Return, per direction, the outward vector and the box's x and y alignment from -1 to 1."""
    directions = np.exp(2j * np.pi * np.arange(_DIRECTION_COUNT) / _DIRECTION_COUNT)
    # A box nearly above, below or beside the node faces it with a side, and so must be farther out.
    scale = np.where(np.abs(directions.real) < 0.45, 1 / np.abs(directions.imag).clip(0.5), 1)
    scale = np.where(np.abs(directions.imag) < 0.45, 1 / np.abs(directions.real).clip(0.5), scale)
    return directions * scale, (2 * directions.real).clip(-1, 1), (2 * directions.imag).clip(-1, 1)


def _make_candidate_boxes(
    node: NodeMark, size: complex, gaps: tuple[float, ...], reserved_position: complex | None
) -> Array:
    """Return boxes of `size` around `node`, whose nearest point is one of `gaps` from its rim."""
    outward, align_x, align_y = _get_direction_table()
    # From the point that faces the node to the box's centre.
    center_offset = align_x * size.real / 2 + 1j * (align_y * size.imag / 2)
    centers = np.concatenate([node.position + outward * (node.radius + gap) + center_offset for gap in gaps])
    if reserved_position is not None:
        centers = np.append(centers, reserved_position)
    low = centers - size / 2
    high = centers + size / 2
    return np.stack([low.real, low.imag, high.real, high.imag], axis=1)


def _find_nearest_points(boxes: Array, points: Array) -> Array:
    """Return the nearest point of each box (by row) to each of `points` (by column)."""
    left, top, right, bottom = boxes.T[:, :, None]
    return np.asarray(points.real.clip(left, right) + 1j * points.imag.clip(top, bottom))


def _clamp_point_to_boxes(boxes: Array, point: complex) -> Array:
    return _find_nearest_points(boxes, np.array([point]))[:, 0]


def _count_overlaps(boxes: Array, node: NodeMark, context: _PlacementContext) -> Array:
    """Count the marks that overlap each box or lie between it and its node."""
    count = len(boxes)
    hits = context.text_obstacles.find_overlaps(shapely.box(*boxes.T), np.full(count, _CLEARANCE))[0]
    nearest_points = _clamp_point_to_boxes(boxes, node.position)
    outward_vectors = nearest_points - node.position
    rim_points = node.position + outward_vectors * (node.radius + 0.5) / (np.abs(outward_vectors) + 1e-9)
    leader_hits = context.leader_obstacles.find_overlaps(
        make_segments(rim_points, nearest_points), np.full(count, 0.2)
    )[0]
    mark_overlaps = np.bincount(np.concatenate([hits, leader_hits]), minlength=count)

    tag_boxes = context.other_tag_boxes
    starts_before_tag_ends = (boxes[:, None, :2] < tag_boxes[:, 2:]).all(axis=2)
    ends_after_tag_starts = (tag_boxes[:, :2] < boxes[:, None, 2:]).all(axis=2)
    tag_overlaps = (starts_before_tag_ends & ends_after_tag_starts).sum(axis=1)
    return np.asarray(mark_overlaps + tag_overlaps)


def _compute_position_penalty(boxes: Array, node: NodeMark, bounds: Box) -> Array:
    """Penalize diagonal positions and boxes outside `bounds`, and favor those directly below."""
    left, top, right, bottom = boxes.T
    centers = (left + right) / 2 + 1j * (top + bottom) / 2
    angle = np.angle(centers - node.position)
    diagonality = np.abs(np.sin(2 * angle))
    downward_component = np.sin(angle)
    overhang = np.maximum(0, (boxes - bounds.bounds) * [-1, -1, 1, 1]).sum(axis=1)
    return np.asarray(0.8 * diagonality - 0.4 * downward_component + 0.4 * overhang)
