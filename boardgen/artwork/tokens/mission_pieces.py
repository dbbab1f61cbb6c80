"""Draws a mission's counters, markers, tracks (rows of numbered cells) and score stars."""

import cmath
import math

from boardgen.artwork.board.feature_icons import BRASS, ICON_FACTORY_BY_FEATURE, draw_item_icon
from boardgen.artwork.illustrations.icons import draw_icon
from boardgen.artwork.tokens import pieces
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import ACCENT_COLOR
from boardgen.graphics.shapes import Circle, Drawing, Group, Polygon, Rect, Shape, make_fitted_label, make_label
from boardgen.i18n.translation import NP_, _, ngettext, pgettext, translate_custom_text
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.map import Camera
from boardgen.model.mission import Mission
from boardgen.routing.mission_queries import (
    ParBySetup,
    can_lure_guards,
    get_camera_view,
    get_rotating_cameras,
    get_round_track_length,
    has_guards_or_cameras,
)
from boardgen.typography.fonts.text_metrics import fit_font_size, measure_text_width, truncate_text
from boardgen.typography.labels import wrap_text

MAX_STARS = 3
_CELL_SIZE = 11.4  # just large enough for a marker
_CELL_GAP = 0.6
_TITLE_HEIGHT = 5.5
_MAX_ROUND_TRACK_LENGTH = 60  # a longer track is split into tens and ones
_ALARM_COLOR = "#A3222B"
_COIN_COLOR = "#C9CED6"
_NODE_LIST_FONT_SIZE = 3.0
_MAX_NODE_LIST_WIDTH = 44.0
_MAX_NODE_LIST_LINES = 3


def compute_star_points(position: complex, radius: float) -> list[complex]:
    radii = [radius, 0.46 * radius] * 5
    return [
        position + cmath.rect(vertex_radius, math.pi * (index / 5 - 0.5)) for index, vertex_radius in enumerate(radii)
    ]


def draw_star(position: complex, radius: float, is_earned: bool = True) -> Shape:
    points = compute_star_points(position, radius)
    if is_earned:
        return Polygon(points, BRASS, DARK, radius / 12)
    return Polygon(points, None, mix_colors(DARK, WHITE, 0.75), radius / 16)


def draw_star_rating(earned_count: int) -> Drawing:
    return Drawing(
        (17, 5.6), [draw_star(complex(2.8 + 5.7 * index, 3), 2.7, index < earned_count) for index in range(MAX_STARS)]
    )


def _draw_item_symbol(mission: Mission, item: str, letter: str) -> list[Shape]:
    """Draw `letter`, beside a key if `item` opens a lock, or beside a camera if `item` disables one."""
    if any(edge.required_item == item for edge in mission.map.edges):
        icon_name = "key"
    elif any(camera.disabled_by == item for camera in mission.map.cameras):
        icon_name = "camera"
    else:
        return draw_item_icon(letter, 0j, 3.6)
    return [*draw_item_icon(letter, -2.9, 3), draw_icon(icon_name, 3, 5.8, DARK)]


def draw_mission_counters(mission: Mission) -> list[tuple[str, Drawing, int]]:
    """Return (name, drawing, count) for each kind of item and for the coins."""
    counters = []
    for item, letter in mission.map.item_letters.items():
        count = sum(node.item == item for node in mission.map.nodes.values())
        name = translate_custom_text(item)
        counters.append((name, pieces.draw_counter(name, BRASS, _draw_item_symbol(mission, item, letter)), count))
    if can_lure_guards(mission) and mission.rules.coins:
        coin = [Circle(0j, 3.4, _COIN_COLOR), draw_icon("coin", 0j, 7.8, mix_colors(DARK, _COIN_COLOR, 0.25))]
        name = pgettext("token", "coin")
        counters.append((name, pieces.draw_counter(name, ACCENT_COLOR, coin), mission.rules.coins))
    return counters


def list_mission_markers(mission: Mission, par_by_difficulty: ParBySetup) -> list[tuple[str, str]]:
    """Return (text, icon name or "") for each marker."""
    letters = [mission.map.camera_letters[camera.name] for camera in get_rotating_cameras(mission)]
    markers = [(pgettext("marker", "camera {letter}").format(letter=letter), "camera") for letter in letters]
    last_round = get_round_track_length(mission, par_by_difficulty)
    if last_round and last_round > _MAX_ROUND_TRACK_LENGTH:
        markers += [(pgettext("marker", "round tens"), ""), (pgettext("marker", "round ones"), "")]
    elif last_round:
        markers.append((pgettext("marker", "round"), ""))
    if mission.has_mission_page and has_guards_or_cameras(mission):
        markers.append((pgettext("marker", "unseen"), "hide"))
    return markers


def draw_mission_tracks(mission: Mission, par_by_difficulty: ParBySetup, width: float) -> list[tuple[str, Drawing]]:
    tracks = []
    for camera in get_rotating_cameras(mission):
        name = pgettext("track", "Camera {letter}").format(letter=mission.map.camera_letters[camera.name])
        tracks.append((name, _draw_camera_track(mission, camera, width)))
    if last_round := get_round_track_length(mission, par_by_difficulty):
        track = _draw_round_track(mission, par_by_difficulty.get("normal"), last_round, width)
        tracks.append((pgettext("track", "Round"), track))
    return tracks


def _wrap_boxes_into_rows(sizes: list[complex], width: float, top: float) -> list[Box]:
    """Lay out boxes of `sizes`, all of equal height, in rows that wrap at `width`."""
    boxes = []
    left = 0.0
    for size in sizes:
        if left and left + size.real > width:
            left = 0
            top += size.imag + _CELL_GAP
        boxes.append(Box(left, top, left + size.real, top + size.imag))
        left += size.real + _CELL_GAP
    return boxes


def _draw_track_header(title: str, note: str, left: float, width: float) -> tuple[list[Shape], float]:
    """Return the shapes of a track's `title` and `note`, and the x coordinate where they end."""
    title = truncate_text(title, 3.6, width / 2)
    note_left = left + measure_text_width(title, 3.6, True) + 3
    note_font_size = fit_font_size(note, 2.8, width - note_left)
    shapes: list[Shape] = [
        make_label(left + 2.2j, title, 3.6, anchor="start"),
        make_label(note_left + 2.45j, note, note_font_size, DARK, False, "start"),
    ]
    return shapes, note_left + measure_text_width(note, note_font_size)


def _format_watched_nodes(mission: Mission, camera: Camera, step: int) -> list[str]:
    nodes = get_camera_view(mission, camera, step)
    node_list = ", ".join(mission.map.node_codes[node] for node in nodes) or pgettext("what a camera sees", "nothing")
    lines = wrap_text(node_list, _NODE_LIST_FONT_SIZE, _MAX_NODE_LIST_WIDTH, True)
    if len(lines) <= _MAX_NODE_LIST_LINES:
        return lines
    summary = ngettext("{count} place:\nsee the board", "{count} places:\nsee the board", len(nodes))
    return summary.format(count=len(nodes)).splitlines()


def _draw_camera_track(mission: Mission, camera: Camera, width: float) -> Drawing:
    """Draw one cell per step of `camera`, with space for the marker and a list of the watched nodes."""
    if camera.disabled_by:
        note = _("After the last step comes 1. Off once you hold the {item}.")
        note = note.format(item=translate_custom_text(camera.disabled_by))
    else:
        note = _("After the last step comes 1.")
    title = pgettext("track", "Camera {letter}: {name}")
    title = title.format(letter=mission.map.camera_letters[camera.name], name=translate_custom_text(camera.name))
    shapes, right = _draw_track_header(title, note, 6, width)
    shapes.append(Group(ICON_FACTORY_BY_FEATURE["camera"](DARK), 2.4 + 2.3j, 0.65))
    lines_by_step = [_format_watched_nodes(mission, camera, step) for step in range(len(camera.watched_nodes_by_step))]
    widths = [
        _CELL_SIZE + 3 + max(measure_text_width(line, _NODE_LIST_FONT_SIZE, True) for line in lines)
        for lines in lines_by_step
    ]
    boxes = _wrap_boxes_into_rows([complex(step_width, _CELL_SIZE) for step_width in widths], width, _TITLE_HEIGHT)
    for number, (box, lines) in enumerate(zip(boxes, lines_by_step), 1):
        marker_box = box._replace(right=box.left + _CELL_SIZE)
        shapes += [
            Rect(box, WHITE, _ALARM_COLOR, 0.3, 1.5),
            Rect(marker_box, mix_colors(_ALARM_COLOR, WHITE, 0.88), _ALARM_COLOR, 0.3, 1.5),
        ]
        shapes.append(make_label(marker_box.center, str(number), 5, _ALARM_COLOR))
        for row, line in enumerate(lines):
            y_offset = 3.3 * (row - (len(lines) - 1) / 2)
            shapes.append(
                make_label(
                    complex(marker_box.right + 1.5, box.center.imag + y_offset),
                    line,
                    _NODE_LIST_FONT_SIZE,
                    anchor="start",
                )
            )
    return Drawing((max(right, *(box.right for box in boxes)), boxes[-1].bottom), shapes)


def _draw_round_track(mission: Mission, par: int | None, last_round: int, width: float) -> Drawing:
    if last_round <= _MAX_ROUND_TRACK_LENGTH:
        rows = [range(1, last_round + 1)]
        note = _("Move the marker on at the end of every round.")
    else:
        rows = [range(0, last_round + 1, 10), range(10)]
        note = _("One marker for the tens and one for the ones; begin on 0 and 1.")
    shapes, right = _draw_track_header(pgettext("track", "Round"), note, 0, width)
    top = _TITLE_HEIGHT
    for row in rows:
        boxes = _wrap_boxes_into_rows([complex(_CELL_SIZE, _CELL_SIZE)] * len(row), width, top)
        for number, box in zip(row, boxes):
            is_single_row = len(rows) == 1
            shapes += _draw_round_cell(
                box, number, is_single_row and number == par, is_single_row and number == mission.round_limit
            )
        right = max(right, *(box.right for box in boxes))
        top = boxes[-1].bottom + 3 * _CELL_GAP
    return Drawing((right, top - 3 * _CELL_GAP), shapes)


def _draw_round_cell(box: Box, number: int, is_par: bool, is_last: bool) -> list[Shape]:
    color = _ALARM_COLOR if is_last else ACCENT_COLOR
    fill = mix_colors(BRASS, WHITE, 0.4) if is_par else mix_colors(color, WHITE, 0.92)
    notes = ((NP_("round track", "par"), is_par), (NP_("round track", "last"), is_last))
    caption = ", ".join(pgettext(*note) for note, is_applicable in notes if is_applicable)
    shapes: list[Shape] = [Rect(box, fill, color, 0.3, 1.5)]
    if not caption:
        return [*shapes, make_label(box.center, str(number), 4.4, color)]
    return [
        *shapes,
        make_label(box.center - 1.4j, str(number), 4.4, color),
        make_fitted_label(box.center + 3.2j, caption, 2.5, box.width - 0.8, color),
    ]
