"""Draws the play mat of an automa (a card-driven opponent): piles, queue, turn and rule lists."""

from boardgen.artwork.card_diagrams import draw_arrow
from boardgen.artwork.emblems import draw_deck_badge, draw_rosette
from boardgen.automa.mat_layout import (
    LIST_FONT_SIZE,
    LIST_INDENT,
    LIST_LINE_HEIGHT,
    QUEUE_HEADER_HEIGHT,
    TURN_FONT_SIZE,
    TURN_INDENT,
    TURN_LINE_HEIGHT,
    ListPanel,
    MatLayout,
)
from boardgen.automa.reference_list import format_pile_title, localize_automa_name
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import ACCENT_COLOR, draw_text_line
from boardgen.graphics.shapes import Circle, Drawing, Group, Rect, Shape, make_fitted_label, make_label
from boardgen.i18n.translation import _
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.custom_content import Automa, CustomDeck, QueueSettings
from boardgen.typography.fonts.text_metrics import fit_font_size
from boardgen.typography.labels import fit_widest_word, wrap_text


def draw_mat(automa: Automa, mat: MatLayout) -> Drawing:
    page_box = Box(0, 0, *mat.size)
    shapes: list[Shape] = [
        Rect(page_box, WHITE),
        Rect(page_box.expand(-2.5), None, ACCENT_COLOR, 0.7, 3),
        make_label(
            complex(mat.title_box.left, mat.title_box.center.imag),
            localize_automa_name(automa),
            mat.title_size,
            ACCENT_COLOR,
            anchor="start",
        ),
    ]
    for pile, draw_box, discard_box in mat.piles:
        shapes += _draw_pile_space(pile, draw_box, _("DRAW"), _get_draw_pile_note(automa, pile), True)
        shapes += _draw_pile_space(pile, discard_box, _("DISCARD"), _("shuffle when the pile is empty"), False)
    if automa.queue and mat.queue_box:
        shapes += _draw_queue(automa.queue, automa.get_pile(automa.queue.pile), mat.queue_box, mat.queue_slots)
    shapes += _draw_turn_steps(mat)
    for panel in mat.list_panels:
        shapes += _draw_list_panel(panel)
    return Drawing(mat.size, shapes)


def _get_draw_pile_note(automa: Automa, pile: CustomDeck) -> str:
    if automa.queue and automa.queue.pile == pile.name:
        return _("face down; feeds the queue")
    if automa.triggers and automa.triggers.pile == pile.name:
        return _("draw {count} at each moment").format(count=automa.triggers.draw_count)
    if automa.horde.move_pile == pile.name:
        return _("face down; for the farthest monster")
    if automa.horde.extra_draw_pile == pile.name:
        return _("face down; gives extra draws")
    return _("face down")


def _draw_centered_text(
    position: complex, text: str, font_size: float, max_width: float, color: str, bold: bool
) -> list[Shape]:
    """Draw wrapped `text` centered on `position`, shrinking the font before splitting a long word."""
    font_size = max(2.4, fit_widest_word(text, font_size, max_width - 0.1, bold))
    if len(wrap_text(text, font_size, max_width, bold)) >= 3:
        font_size = max(2.4, min(font_size, 3.2))
    lines = wrap_text(text, font_size, max_width, bold)
    return [
        make_label(position + 1.2j * font_size * (index - (len(lines) - 1) / 2), line, font_size, color, bold)
        for index, line in enumerate(lines)
    ]


def _draw_pile_space(pile: CustomDeck, box: Box, caption: str, note: str, is_draw_pile: bool) -> list[Shape]:
    color = pile.color
    scale = min(box.width / 63.5, box.height / 88.9)
    emblem_center = box.center - 17j * scale
    if is_draw_pile:
        outline = Rect(box, mix_colors(color, WHITE, 0.92), color, 0.8, 3)
        emblem_shapes = draw_deck_badge(pile, emblem_center, 14 * scale)
    else:
        outline = Rect(box, WHITE, color, 0.35, 3)
        emblem_shapes = [
            Group(draw_rosette(pile.style_index, mix_colors(color, WHITE, 0.6), WHITE), emblem_center, scale)
        ]
    return [
        outline,
        *emblem_shapes,
        *_draw_centered_text(box.center + 9j * scale, format_pile_title(pile), 8 * scale, box.width - 6, color, True),
        make_fitted_label(box.center + 24j * scale, caption, 4.6 * scale, box.width - 6),
        *_draw_centered_text(box.center + 32j * scale, note, 3.2 * scale, box.width - 6, DARK, False),
    ]


def _draw_queue(queue: QueueSettings, pile: CustomDeck, box: Box, slots: tuple[Box, ...]) -> list[Shape]:
    color = pile.color
    y = slots[0].center.imag
    rule_text = _("Cards lie face up and slide left. Each is played at the first moment that it names.")
    font_size = fit_font_size(_("Queue"), 6, box.width / 3, True)
    title = make_label(box.top_left + complex(4, QUEUE_HEADER_HEIGHT / 2), _("Queue"), font_size, color, anchor="start")
    title_width = max(22, title.width + 3)
    rule_position = complex(box.center.real + title_width / 2, box.top + QUEUE_HEADER_HEIGHT / 2)
    shapes: list[Shape] = [
        Rect(box, mix_colors(color, WHITE, 0.94), color, 0.35, 3),
        title,
        *_draw_centered_text(rule_position, rule_text, 3.4, box.width - title_width - 10, DARK, False),
    ]
    for number, slot in enumerate(slots, 1):
        shapes += [
            Rect(slot, WHITE, color, 0.5, 3),
            make_label(slot.center, str(number), slot.width / 2.6, mix_colors(color, WHITE, 0.35)),
        ]
        if number > 1:
            shapes += draw_arrow([complex(slot.left - 1.5, y), complex(slot.left - 5.6, y)], color, 1.9)
    shapes.append(make_label(slots[0].center + slots[0].height * 0.28j, _("oldest"), 4, DARK, False))
    for center_x, text in (
        (
            slots[0].left - 12.5,
            _("Over {limit} when you trim? The oldest leaves, to its discard.").format(limit=queue.limit),
        ),
        (slots[-1].right + 12.5, _("A new card takes the first free slot. If all are full, it overlaps the last.")),
    ):
        shapes += draw_arrow([complex(center_x + 9.5, y), complex(center_x - 4, y)], color, 2.6)
        shapes += _draw_centered_text(complex(center_x, y + 18), text, 3.2, 21, DARK, False)
    return shapes


def _draw_turn_steps(mat: MatLayout) -> list[Shape]:
    box = mat.turn_box
    shapes: list[Shape] = [
        Rect(box, mix_colors(ACCENT_COLOR, WHITE, 0.95), ACCENT_COLOR, 0.35, 3),
        make_label(box.top_left + 4 + 6.5j, _("The turn"), 6, ACCENT_COLOR, anchor="start"),
    ]
    for number, (top, lines) in enumerate(mat.turn_steps, 1):
        position = complex(box.left + 6.8, top + TURN_LINE_HEIGHT / 2)
        shapes += [Circle(position, 2.8, ACCENT_COLOR), make_label(position, str(number), 3.4, WHITE)]
        for row, line in enumerate(lines):
            shapes += draw_text_line(
                line, complex(box.left + TURN_INDENT, top + TURN_LINE_HEIGHT * row + 3.85), TURN_FONT_SIZE, DARK
            )
    return shapes


def _draw_list_panel(panel: ListPanel) -> list[Shape]:
    box = panel.box
    font_size = fit_font_size(panel.title, 5, box.width - 8, True)
    shapes: list[Shape] = [
        Rect(box, WHITE, ACCENT_COLOR, 0.35, 3),
        make_label(box.top_left + 4 + 6j, panel.title, font_size, ACCENT_COLOR, anchor="start"),
    ]
    for top, list_marker, lines in panel.entries:
        left = box.left + 4
        if list_marker:
            shapes.append(
                make_label(complex(left, top + 2.2), list_marker, LIST_FONT_SIZE, ACCENT_COLOR, anchor="start")
            )
            left = box.left + LIST_INDENT
        for row, line in enumerate(lines):
            shapes += draw_text_line(line, complex(left, top + LIST_LINE_HEIGHT * row + 3.4), LIST_FONT_SIZE, DARK)
    return shapes
