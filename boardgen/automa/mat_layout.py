"""Lays out an automa's mat: the piles, the queue, the turn order and a horde's lists."""

import math
from dataclasses import dataclass, replace

from boardgen.automa.horde_text import build_horde_lists
from boardgen.automa.reference_list import ReferenceList, localize_automa_name
from boardgen.automa.reference_text import get_turn_steps
from boardgen.geometry.boxes import Box
from boardgen.model.custom_content import Automa, CustomDeck
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.typography.fonts.text_metrics import fit_font_size
from boardgen.typography.markup import parse_inline_markup
from boardgen.typography.spans import Span
from boardgen.typography.text_blocks import break_lines

MARGIN = 8.0
TURN_FONT_SIZE = 3.9
TURN_LINE_HEIGHT = 5.0
TURN_INDENT = 12.0
QUEUE_HEADER_HEIGHT = 13.0
LIST_FONT_SIZE = 3.4
LIST_LINE_HEIGHT = 4.4
LIST_INDENT = 9.0
_LIST_HEADER_HEIGHT = 11.0
_MIN_LIST_WIDTH = 84.0
_TITLE_HEIGHT = 15.0
_GAP = 6.0
_QUEUE_GAP = 11.0
_QUEUE_PADDING = 25.0
_SIDE_PANEL_WIDTH = 84.0
_HORDE_SIDE_PANEL_WIDTH = 72.0  # narrower, so that a horde's tall mat fits portrait sheets


@dataclass(frozen=True)
class ListPanel:
    box: Box
    title: str
    entries: tuple[tuple[float, str, list[list[Span]]], ...]  # (top, list marker, lines)


@dataclass(frozen=True)
class MatLayout:
    size: Size
    title_box: Box
    title_size: float
    piles: tuple[tuple[CustomDeck, Box, Box], ...]  # (pile, draw box, discard box)
    queue_box: Box | None
    queue_slots: tuple[Box, ...]  # oldest card first
    turn_box: Box
    turn_steps: tuple[tuple[float, list[list[Span]]], ...]  # (top, lines)
    list_panels: tuple[ListPanel, ...]


def lay_out_mat(game: Game, automa: Automa, max_tile_size: Size) -> MatLayout:
    """Return the layout that needs the fewest sheets, and then the least area."""

    def count_sheets(mat: MatLayout) -> int:
        return min(
            math.prod(
                max(1, math.ceil((mat_side - 8) / (tile_side - 8))) for mat_side, tile_side in zip(mat.size, tile_size)
            )
            for tile_size in (max_tile_size, max_tile_size[::-1])
        )

    turn_positions = ["beside", "below"]
    if automa.queue:
        turn_positions.append("by the queue")
    candidates = []
    for column_count in range(1, len(automa.piles) + 1):
        for is_stacked in (True, False):
            candidates += [
                _build_mat_layout(game, automa, column_count, is_stacked, turn_position)
                for turn_position in turn_positions
            ]
    return min(candidates, key=lambda mat: (count_sheets(mat), math.prod(mat.size) + 0.15 * mat.size[1] ** 2))


def _build_mat_layout(game: Game, automa: Automa, column_count: int, is_stacked: bool, turn_position: str) -> MatLayout:
    card_box = Box(0, 0, *automa.piles[0].style.get_card_size(game.print_settings.card_size))
    top = MARGIN + _TITLE_HEIGHT
    discard_offset = (card_box.height + 3) * 1j if is_stacked else card_box.width + 3
    pair_box = card_box.union(card_box.translate(discard_offset))
    pile_corners = [
        complex(
            MARGIN + index % column_count * (pair_box.width + _GAP),
            top + index // column_count * (pair_box.height + _GAP),
        )
        for index in range(len(automa.piles))
    ]
    piles_box = Box.from_points(
        [*pile_corners, *(position + complex(pair_box.width, pair_box.height) for position in pile_corners)]
    )
    slot_count = automa.queue.limit if automa.queue else 0
    queue_width = 0.0
    if slot_count:
        queue_width = 2 * _QUEUE_PADDING + slot_count * (card_box.width + _QUEUE_GAP) - _QUEUE_GAP
    is_beside_queue = turn_position == "by the queue"
    reference_lists = build_horde_lists(automa)
    panel_width = _GAP + (_HORDE_SIDE_PANEL_WIDTH if reference_lists else _SIDE_PANEL_WIDTH)
    piles_row_width = piles_box.width + panel_width if turn_position == "beside" else piles_box.width
    queue_row_width = queue_width + panel_width if is_beside_queue else queue_width
    width = max(piles_row_width, queue_row_width, 110)
    queue_height = QUEUE_HEADER_HEIGHT + card_box.height + 4
    turn_box = Box(MARGIN, piles_box.bottom + _GAP, MARGIN + width, piles_box.bottom + _GAP)
    if turn_position == "beside":
        turn_box = Box(piles_box.right + _GAP, top, MARGIN + width, piles_box.bottom)
    elif is_beside_queue:
        turn_box = turn_box._replace(left=MARGIN + queue_width + _GAP, bottom=turn_box.top + queue_height)
    steps = []
    y = turn_box.top + 12
    for text in get_turn_steps(automa):
        lines = break_lines(parse_inline_markup(game, text), TURN_FONT_SIZE, turn_box.width - TURN_INDENT - 4)
        steps.append((y, lines))
        y += len(lines) * TURN_LINE_HEIGHT + 2.5
    turn_box = turn_box._replace(bottom=max(y + 1, turn_box.bottom))
    queue_box = None
    slots = []
    if slot_count:
        queue_box = Box(0, 0, queue_width if is_beside_queue else width, queue_height)
        queue_box = queue_box.translate(complex(MARGIN, turn_box.top if is_beside_queue else turn_box.bottom + _GAP))
        first_slot_corner = complex(
            queue_box.center.real - queue_width / 2 + _QUEUE_PADDING, queue_box.top + QUEUE_HEADER_HEIGHT
        )
        slots = [
            card_box.translate(first_slot_corner + index * (card_box.width + _QUEUE_GAP)) for index in range(slot_count)
        ]
    bottom = max(turn_box.bottom, queue_box.bottom if queue_box else 0)
    list_panels = _lay_out_list_panels(game, reference_lists, bottom + _GAP, width)
    bottom = max([bottom, *(panel.box.bottom for panel in list_panels)])
    return MatLayout(
        (math.ceil(width + 2 * MARGIN), math.ceil(bottom + MARGIN)),
        Box(MARGIN, MARGIN, MARGIN + width, top - 3),
        fit_font_size(localize_automa_name(automa), 10, width, True),
        tuple(
            (pile, card_box.translate(position), card_box.translate(position + discard_offset))
            for pile, position in zip(automa.piles, pile_corners)
        ),
        queue_box,
        tuple(slots),
        turn_box,
        tuple(steps),
        tuple(list_panels),
    )


def _lay_out_list_panels(game: Game, reference_lists: list[ReferenceList], top: float, width: float) -> list[ListPanel]:
    """Lay out `reference_lists` in rows of equally tall panels that fill `width`."""
    if not reference_lists:
        return []
    row_count = math.ceil(len(reference_lists) / max(1, int((width + _GAP) // (_MIN_LIST_WIDTH + _GAP))))
    column_count = math.ceil(len(reference_lists) / row_count)
    panels: list[ListPanel] = []
    for start_index in range(0, len(reference_lists), column_count):
        row_lists = reference_lists[start_index : start_index + column_count]
        column_stride = (width + _GAP) / len(row_lists)
        first_box = Box(MARGIN, top, MARGIN + column_stride - _GAP, top)
        row_panels = [
            _lay_out_list_panel(game, reference_list, first_box.translate(index * column_stride))
            for index, reference_list in enumerate(row_lists)
        ]
        bottom = max(panel.box.bottom for panel in row_panels)
        panels += [replace(panel, box=panel.box._replace(bottom=bottom)) for panel in row_panels]
        top = bottom + _GAP
    return panels


def _lay_out_list_panel(game: Game, reference_list: ReferenceList, box: Box) -> ListPanel:
    entries = []
    y = box.top + _LIST_HEADER_HEIGHT
    for list_marker, text in reference_list.get_entries():
        indent = LIST_INDENT if list_marker else 4
        lines = break_lines(parse_inline_markup(game, text), LIST_FONT_SIZE, box.width - indent - 4)
        entries.append((y, list_marker, lines))
        y += len(lines) * LIST_LINE_HEIGHT + 1.2
    return ListPanel(box._replace(bottom=y + 2), reference_list.title, tuple(entries))
