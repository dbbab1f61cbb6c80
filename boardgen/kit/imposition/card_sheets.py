"""Arranges cards on sheets with cut marks, and each back behind its front.

In gutterfold mode, fronts and backs share one side of a sheet, which is then folded and glued.
"""

from dataclasses import dataclass, replace
from itertools import product

from boardgen.artwork.tokens.pieces import draw_fold_line
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Group, Polyline, Shape, make_label
from boardgen.i18n.translation import _
from boardgen.kit.components.decks import DrawnDeck
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.layout.page.printable_area import get_printable_area
from boardgen.model.colors import DARK, HALO_WHITE
from boardgen.model.print_settings import PrintSettings, Size, to_portrait

_FOLD_GAP = 5.0
_TOLERANCE = 0.01  # three rows of poker cards fill the page exactly
_CROSS_ARM_LENGTH = 1.5
_CUT_MARK_LENGTH = 3.0
_MIN_CUT_MARK_SPACE = 1.8  # outside the bleed
_CUT_MARK_OFFSET = 0.3


@dataclass(frozen=True)
class CardGrid:
    """The boxes of the card fronts, and the page axis about which the backs are mirrored."""

    card_boxes: list[Box]
    rotation: float
    has_vertical_axis: bool


def compute_card_grid(print_settings: PrintSettings, card_size: Size) -> CardGrid:
    """Return the grid that holds the most cards, which is empty if `card_size` exceeds the paper."""
    printable_area = get_printable_area(print_settings.sheet)
    if print_settings.bleed:
        printable_area = printable_area.expand(-_MIN_CUT_MARK_SPACE)
    is_gutterfold = print_settings.duplex == "gutterfold"
    candidates = []
    spacing = 2 * print_settings.bleed + print_settings.gap
    vertical_axis_options = (True, False) if is_gutterfold else (print_settings.duplex != "short-edge",)
    for is_vertical, rotation in product(vertical_axis_options, (0, 90)):
        width, height = card_size[::-1] if rotation else card_size
        available_width = (
            printable_area.width / 2 - _FOLD_GAP if is_gutterfold and is_vertical else printable_area.width
        )
        available_height = (
            printable_area.height / 2 - _FOLD_GAP if is_gutterfold and not is_vertical else printable_area.height
        )
        column_count = int((available_width + print_settings.gap + _TOLERANCE) / (width + spacing))
        row_count = int((available_height + print_settings.gap + _TOLERANCE) / (height + spacing))
        grid_size = complex(column_count * (width + spacing) - spacing, row_count * (height + spacing) - spacing)
        corner = printable_area.center - grid_size / 2
        if is_gutterfold:
            fold_clearance = _FOLD_GAP + print_settings.bleed
            if is_vertical:
                corner -= grid_size.real / 2 + fold_clearance
            else:
                corner -= (grid_size.imag / 2 + fold_clearance) * 1j
        card_boxes = [
            Box(0, 0, width, height).translate(corner + complex(column * (width + spacing), row * (height + spacing)))
            for row in range(row_count)
            for column in range(column_count)
        ]
        candidates.append(CardGrid(card_boxes, rotation, is_vertical))
    return max(candidates, key=lambda grid: len(grid.card_boxes))


def impose_cards(decks: list[DrawnDeck], print_settings: PrintSettings) -> list[Sheet]:
    """Arrange the cards of `decks` on sheets. Cards of one size share sheets in either orientation."""
    bleed = print_settings.bleed
    face_pairs_by_size: dict[Size, list[tuple[Drawing, Drawing]]] = {}
    for deck in decks:
        face_pairs = [(card.face.draw_portrait(bleed), card.back.draw_portrait(bleed)) for card in deck.cards]
        face_pairs_by_size.setdefault(to_portrait(deck.size), []).extend(face_pairs)
    sheets = [
        sheet
        for size, same_size_pairs in face_pairs_by_size.items()
        for sheet in _impose_same_size_cards(same_size_pairs, size, print_settings)
    ]
    return [replace(sheet, bookmark="" if index else _("Cards")) for index, sheet in enumerate(sheets)]


def _impose_same_size_cards(
    face_pairs: list[tuple[Drawing, Drawing]], size: Size, print_settings: PrintSettings
) -> list[Sheet]:
    """Arrange `face_pairs`, which holds a (front, back) pair for each card, on sheets."""
    grid = compute_card_grid(print_settings, size)
    printable_area = get_printable_area(print_settings.sheet)
    is_gutterfold = print_settings.duplex == "gutterfold"
    back_offset = 0j if is_gutterfold else complex(*print_settings.back_offset)

    def mirror_to_back(point: complex) -> complex:
        mirrored_offset = (point - printable_area.center).conjugate()
        return printable_area.center + (-mirrored_offset if grid.has_vertical_axis else mirrored_offset) + back_offset

    sheets = []
    for start_index in range(0, len(face_pairs), len(grid.card_boxes)):
        batch = list(zip(face_pairs[start_index : start_index + len(grid.card_boxes)], grid.card_boxes))
        fronts: list[Shape] = [
            front.center_at(card_box.center, rotation=grid.rotation) for (front, _back), card_box in batch
        ]
        back_rotation = (0 if grid.has_vertical_axis else 180) - grid.rotation
        backs: list[Shape] = [
            back.center_at(mirror_to_back(card_box.center), rotation=back_rotation)
            for (_front, back), card_box in batch
        ]
        corners = [corner for _card, card_box in batch for corner in card_box.corners]
        fronts_box = Box.from_points(corners)
        backs_box = Box.from_points([mirror_to_back(corner) for corner in corners])
        if print_settings.bleed:
            fronts += _draw_outer_marks(corners, fronts_box.expand(print_settings.bleed), printable_area)
        else:
            fronts += _draw_corner_marks(corners, fronts_box, printable_area)
        margin = print_settings.bleed + _CUT_MARK_LENGTH if print_settings.bleed else 0
        content_box = fronts_box.expand(margin)
        back_content_box = backs_box.expand(print_settings.bleed)
        if is_gutterfold:
            shapes = [*fronts, *backs, *_draw_fold_line(printable_area, fronts_box.union(backs_box), grid)]
            sheets.append(Sheet(_("Cards, to fold"), shapes, content_box.union(back_content_box)))
        else:
            sheets.append(Sheet(_("Card fronts"), fronts, content_box))
            if print_settings.duplex != "none":
                sheets.append(Sheet(_("Card backs"), backs, back_content_box))
    return sheets


def _draw_corner_marks(corners: list[complex], cards_box: Box, printable_area: Box) -> list[Shape]:
    """Draw a cross at each corner, within the cards' blank borders and longer on the outside."""
    shapes: list[Shape] = []
    halos: list[Shape] = []  # keep the crosses visible on dark cards
    for corner in dict.fromkeys(complex(round(point.real, 3), round(point.imag, 3)) for point in corners):
        for direction in (1, 1j):
            endpoints = []
            for sign in (-1, 1):
                is_outward = abs(cards_box.clamp_point(corner + sign * direction) - corner) < 0.5
                endpoints.append(
                    printable_area.clamp_point(
                        corner + sign * direction * (_CUT_MARK_LENGTH if is_outward else _CROSS_ARM_LENGTH)
                    )
                )
            shapes.append(Polyline(endpoints, DARK, 0.15))
            halos.append(Polyline(endpoints, HALO_WHITE, 0.45))
    return halos + shapes


def _draw_outer_marks(corners: list[complex], bleed_box: Box, printable_area: Box) -> list[Shape]:
    """Draw a mark at both ends of each cut, outside `bleed_box`."""
    endpoints = [
        (complex(x, y), direction)
        for x in sorted({round(corner.real, 3) for corner in corners})
        for y, direction in ((bleed_box.top, -1j), (bleed_box.bottom, 1j))
    ]
    endpoints += [
        (complex(x, y), direction)
        for y in sorted({round(corner.imag, 3) for corner in corners})
        for x, direction in ((bleed_box.left, -1), (bleed_box.right, 1))
    ]
    return [
        Polyline(
            [
                position + direction * _CUT_MARK_OFFSET,
                printable_area.clamp_point(position + direction * _CUT_MARK_LENGTH),
            ],
            DARK,
            0.15,
        )
        for position, direction in endpoints
    ]


def _draw_fold_line(printable_area: Box, content_box: Box, grid: CardGrid) -> list[Shape]:
    if grid.has_vertical_axis:
        start = complex(printable_area.center.real, content_box.top)
        end = complex(printable_area.center.real, content_box.bottom)
    else:
        start = complex(content_box.left, printable_area.center.imag)
        end = complex(content_box.right, printable_area.center.imag)
    caption = make_label(2.4j, _("Fold with the print outside, glue, then cut"), 2.6, MUTED_COLOR, False)
    return [
        draw_fold_line(start, end),
        Group([caption], (start + end) / 2, rotation=-90 if grid.has_vertical_axis else 0),
    ]
