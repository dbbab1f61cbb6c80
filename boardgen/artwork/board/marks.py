"""Draws the marks (laid-out nodes, edges and arrows) of a node board.

A tag is the stack of labels beside a node. A lane is one patrol's stripe of an edge, and a band
is the wider tinted strip under the lanes. A bridge is where one edge crosses over another.
"""

import cmath
import math
from collections.abc import Sequence

from boardgen.artwork.board.dashed_edges import compute_chevron_distances, draw_dashed_edge
from boardgen.artwork.board.feature_icons import draw_feature_icon
from boardgen.artwork.board.plates import draw_plate
from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import (
    extract_subpath,
    inset_polygon,
    interpolate_along,
    normalize_vector,
    offset_polyline,
)
from boardgen.graphics.patrol_symbols import draw_patrol_swatch, draw_patrol_symbol, get_shared_symbol
from boardgen.graphics.shapes import (
    Circle,
    GraphicInstance,
    Polygon,
    Polyline,
    Rect,
    Shape,
    make_fitted_label,
    make_label,
    sample_arc,
)
from boardgen.layout.marks import ArrowMark, EdgeMark, NodeMark, Tag
from boardgen.layout.placement.mark_sizes import NO_ENTRY_RADIUS
from boardgen.layout.placement.node_tags import BADGE_FONT_SIZE, LABEL_FONT_SIZE
from boardgen.model.colors import DARK, WHITE, compute_luminance, get_text_color, mix_colors
from boardgen.model.map import Patrol
from boardgen.model.theme import Theme
from boardgen.typography.fonts.text_metrics import fit_font_size

_HUB_RADIUS_RATIO = 0.54  # the radius of a node's white center, over the node's radius
_SYMBOL_SPACING = 5.0
_MIN_PATTERNED_LANE_WIDTH = 1.7
_BRIDGE_DASH_MARGIN = 1.5  # a dash centered this far past a bridge can still overlap it
_LINE_BORDER_WIDTH = 0.3  # the combined width of a colored line's two dark borders
# In degrees. Symbols repeat around the ring, so a pawn cannot hide them all.
_SYMBOL_ANGLES_BY_SECTOR_COUNT = {1: (0, 120, 240), 2: (-40, 40)}


def draw_node(
    node_mark: NodeMark, code: str, patrols: Sequence[Patrol], pip_patrol: Patrol | None, theme: Theme
) -> list[Shape]:
    position = node_mark.position
    radius = node_mark.radius
    hub_radius = radius * _HUB_RADIUS_RATIO
    ring_radius = radius * (1 + _HUB_RADIUS_RATIO) / 2
    # A pip occupies the bottom of the ring, below any destination's sector.
    sector_count = len(patrols)
    if pip_patrol:
        sector_count += 1
    fill = patrols[0].color if patrols and sector_count == 1 else theme.node
    shapes: list[Shape] = [Circle(position, radius, fill)]
    sector_angle = 360 / max(1, sector_count)
    symbol_size = min(radius * 0.33, ring_radius * math.radians(sector_angle) * 0.55)

    def get_ring_point(degrees: float) -> complex:
        return position + cmath.rect(ring_radius, math.radians(degrees))

    for index, patrol in enumerate(patrols):
        center_angle = -90 + sector_angle * index
        if sector_count > 1:
            outer_arc = sample_arc(position, radius, center_angle - sector_angle / 2, center_angle + sector_angle / 2)
            shapes.append(Polygon([position, *outer_arc], patrol.color, WHITE, 0.35))
        for angle_offset in _SYMBOL_ANGLES_BY_SECTOR_COUNT.get(sector_count, (0,)):
            shapes += draw_patrol_symbol(patrol, get_ring_point(center_angle + angle_offset), symbol_size)
    if pip_patrol:
        center_angle = -90 + sector_angle * len(patrols) if patrols else 90
        shapes += draw_patrol_swatch(pip_patrol, get_ring_point(center_angle), symbol_size * 0.64, theme.outline)
    return [
        *shapes,
        Circle(position, radius - 0.2, None, theme.outline, 0.4),
        Circle(position, hub_radius, WHITE, DARK, 0.25),
        make_label(position, code, fit_font_size(code, hub_radius * 1.05, hub_radius * 1.68, True)),
    ]


def draw_arrow_mark(mark: ArrowMark, patrol: Patrol | None, theme: Theme) -> list[Shape]:
    if patrol is None:
        return [Polygon(mark.outline, WHITE, DARK, 0.4)]
    if not mark.arrow.is_return:
        return [
            Polygon(mark.outline, patrol.color, theme.outline, 0.25),
            *draw_patrol_symbol(patrol, mark.symbol_position, mark.symbol_size),
        ]
    # A light patrol color needs a wider border, and a dark line around the white interior.
    is_light = get_text_color(patrol.color) == DARK
    inner_outline = inset_polygon(mark.outline, 0.82 if is_light else 0.55)
    symbol_color = mix_colors(patrol.color, DARK, 0.6) if is_light else patrol.color
    return [
        Polygon(mark.outline, patrol.color, theme.outline, 0.25),
        Polygon(inner_outline, WHITE, symbol_color, 0.2 if is_light else 0.05),
        *draw_patrol_symbol(patrol, mark.symbol_position, mark.symbol_size * 0.68, symbol_color),
    ]


def draw_edge_line(polyline: Sequence[complex], width: float, patrols: Sequence[Patrol], theme: Theme) -> list[Shape]:
    """Draw a plain line if `patrols` is empty, and otherwise one colored lane per patrol."""
    if not patrols:
        return [Polyline(polyline, theme.path, width)]
    lane_width = (width - _LINE_BORDER_WIDTH) / len(patrols)
    shapes: list[Shape] = [Polyline(polyline, mix_colors(theme.outline, theme.paper, 0.25), width)]
    for lane_offset, patrol in _assign_lane_offsets(patrols):
        shapes.append(Polyline(offset_polyline(polyline, lane_width * lane_offset), patrol.color, lane_width))
    return shapes


def _assign_lane_offsets(patrols: Sequence[Patrol]) -> list[tuple[float, Patrol]]:
    """Return (offset from the centerline in lane widths, patrol) for each of `patrols`."""
    center_index = (len(patrols) - 1) / 2
    return [(index - center_index, patrol) for index, patrol in enumerate(patrols)]


def draw_patrol_band(mark: EdgeMark, patrols: Sequence[Patrol], theme: Theme) -> list[Shape]:
    lane_width = mark.band_width / max(1, len(patrols))
    return [
        Polyline(
            offset_polyline(mark.polyline, lane_width * lane_offset), _compute_band_color(patrol, theme), lane_width
        )
        for lane_offset, patrol in _assign_lane_offsets(patrols)
    ]


def _compute_band_color(patrol: Patrol, theme: Theme) -> str:
    """Return a tint of `patrol.color`, which is stronger if its luminance is close to the paper's."""
    contrast = abs(compute_luminance(patrol.color) - compute_luminance(theme.paper))
    return mix_colors(patrol.color, theme.paper, 0.5 + 0.27 * contrast)


def draw_bridges(mark: EdgeMark, patrols: Sequence[Patrol], theme: Theme) -> list[Shape]:
    shapes: list[Shape] = []
    for start, end in mark.bridges:
        span = extract_subpath(mark.polyline, start, end)
        railing_offset = mark.width / 2 + 0.7
        shapes.append(Polyline(span, theme.paper, 2 * railing_offset + 0.8))
        extended_span = extract_subpath(mark.polyline, start - 0.6, end + 0.6)
        if mark.edge.passability.guards:
            # Each layer extends slightly past the layer below, so that no hairline shows at the ends.
            border, *_ = draw_edge_line(
                extract_subpath(mark.polyline, start - 0.3, end + 0.3), mark.width, patrols, theme
            )
            _, *lanes = draw_edge_line(extended_span, mark.width, patrols, theme)
            shapes += [border, *lanes]
        else:
            shapes += draw_dashed_edge(mark, start - _BRIDGE_DASH_MARGIN, end + _BRIDGE_DASH_MARGIN, theme)
        for side_sign in (-1, 1):
            flared_line = offset_polyline(extended_span, side_sign * (railing_offset + 0.6))
            railing = [flared_line[0], *offset_polyline(span, side_sign * railing_offset), flared_line[-1]]
            shapes.append(Polyline(railing, theme.outline, 0.35))
    return shapes


def draw_edge_pattern(mark: EdgeMark, patrols: Sequence[Patrol], theme: Theme) -> list[Shape]:
    """Draw each lane's symbol along the uncovered segments, with chevrons on a one-way edge."""
    if not mark.edge.passability.guards:
        chevron_distances = compute_chevron_distances(mark)
        return [
            shape
            for distance in chevron_distances
            for shape in draw_chevron(*interpolate_along(mark.polyline, distance), 2, theme)
        ]
    lane_width = (mark.width - _LINE_BORDER_WIDTH) / max(1, len(patrols))
    is_patterned = bool(patrols) and lane_width >= _MIN_PATTERNED_LANE_WIDTH
    if not is_patterned and not mark.edge.one_way:
        return []
    distances: list[float] = []
    for start, end in mark.free_spans:
        symbol_count = int((end - start - 2.6) // _SYMBOL_SPACING) + 1
        distances += [start + (end - start) * (index + 0.5) / symbol_count for index in range(symbol_count)]
    lane_symbols = [
        (lane_offset, get_shared_symbol(patrol, lane_width * 0.8))
        for lane_offset, patrol in _assign_lane_offsets(patrols)
    ]
    shapes: list[Shape] = []
    for index, distance in enumerate(distances):
        position, direction = interpolate_along(mark.polyline, distance)
        if mark.edge.one_way and (not is_patterned or index % 2 == 0):
            shapes += draw_chevron(position, direction, max(2.0, mark.width / 2 + 0.6), theme)
        else:
            shapes += [
                GraphicInstance(symbol_graphic, position + direction * 1j * lane_width * lane_offset)
                for lane_offset, symbol_graphic in lane_symbols
            ]
    return shapes


def draw_chevron(position: complex, direction: complex, half_width: float, theme: Theme) -> list[Shape]:
    points = [position + direction * point for point in (complex(-0.9, -half_width), 0.9, complex(-0.9, half_width))]
    return [Polyline(points, theme.paper, 1.4), Polyline(points, theme.text, 0.7)]


def draw_no_entry_sign(position: complex) -> list[Shape]:
    return [
        Circle(position, NO_ENTRY_RADIUS, DARK, WHITE, 0.35),
        Rect(Box.from_center(position, NO_ENTRY_RADIUS * 1.3, NO_ENTRY_RADIUS * 0.42), WHITE),
    ]


def draw_length_badge(position: complex, radius: float, length: int) -> list[Shape]:
    return [Circle(position, radius - 0.15, WHITE, DARK, 0.3), make_label(position, str(length), 4.4)]


def _compute_tag_row_boxes(node_mark: NodeMark, tag: Tag) -> list[Box]:
    """Return the box of each row of `tag`, aligned to the side that faces `node_mark`."""
    if node_mark.position.real > tag.box.right:
        alignment = 1
    elif node_mark.position.real < tag.box.left:
        alignment = -1
    else:
        alignment = 0
    boxes = []
    top = tag.box.top
    for row in tag.rows:
        x = tag.box.center.real + alignment * (tag.box.width - row.width) / 2
        boxes.append(Box.from_center(complex(x, top + row.height / 2), row.width, row.height - 0.6))
        top += row.height
    return boxes


def draw_node_tag(node_mark: NodeMark, tag: Tag, theme: Theme, has_background_image: bool) -> list[Shape]:
    shapes: list[Shape] = []
    boxes = _compute_tag_row_boxes(node_mark, tag)
    if tag.has_leader:
        offset_to_nearest_row = min(
            (box.clamp_point(node_mark.position) - node_mark.position for box in boxes), key=abs
        )
        direction = normalize_vector(offset_to_nearest_row)
        leader_start = node_mark.position + direction * node_mark.radius
        leader_end = node_mark.position + offset_to_nearest_row - direction * 0.2
        shapes.append(Polyline([leader_start, leader_end], theme.text, 0.45))
    if has_background_image:
        shapes.append(Rect(tag.box.expand(0.6), theme.paper, radius=1.2))
    for row, row_box in zip(tag.rows, boxes):
        position = row_box.center
        if row.kind == "label":
            shapes.append(make_label(position - 0.2j, row.text, LABEL_FONT_SIZE, theme.text))
        elif row.kind == "feature":
            shapes += draw_feature_icon(row.text, position, row_box.height / 2)
        elif row.plate:
            shapes += draw_plate(row.plate, position)
        elif row.guard:
            patrol = row.guard.patrol
            shapes.append(Rect(row_box, patrol.color, theme.outline, 0.2, row_box.height / 2))
            shapes += draw_patrol_symbol(patrol, complex(row_box.left + 2.6, position.imag), 2.5)
            shapes.append(make_label(position + 1.3, row.text, BADGE_FONT_SIZE, get_text_color(patrol.color)))
        else:
            shapes += draw_role_badge(row.text, row_box, theme)
    return shapes


def draw_role_badge(role: str, box: Box, theme: Theme) -> list[Shape]:
    return [
        Rect(box, theme.text, radius=0.7),
        make_fitted_label(box.center, role, BADGE_FONT_SIZE, box.width - 1, theme.paper),
    ]
