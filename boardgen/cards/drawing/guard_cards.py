"""Draws the fronts and backs of the Patrol, Pursuit and Search cards.

Coordinates are for a poker card, and are scaled and stretched to the configured card size.
"""

import math

from boardgen.artwork import card_diagrams as node_diagrams
from boardgen.artwork.card_diagrams import DECK_COLORS, draw_deck_emblem
from boardgen.artwork.hexes import diagrams as hex_diagrams
from boardgen.artwork.illustrations.card_backs import draw_themed_back
from boardgen.cards.drawing.reference_cards import draw_reference_body
from boardgen.engine.cards import ConditionalCard, PatrolCard
from boardgen.geometry.boxes import Box
from boardgen.graphics.patrol_symbols import draw_patrol_swatch
from boardgen.graphics.shapes import (
    Circle,
    Drawing,
    Group,
    Polygon,
    Rect,
    Shape,
    Text,
    compute_bounds,
    make_fitted_label,
    make_label,
)
from boardgen.i18n.display_names import translate_color_name, translate_deck_name, translate_reference_title
from boardgen.i18n.translation import pgettext
from boardgen.model.colors import DARK, WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.model.guard_cards import Card, Decks, ReferenceCard
from boardgen.model.print_settings import CARD_SIZES, SAFE_BORDER, Size
from boardgen.rulebook.guards.card_text import (
    PATROL_INSTRUCTION,
    PATROL_TIE_PROMPT,
    PATROL_TURN_HINTS,
    PATROL_TURN_LABELS,
    PURSUIT_ACTION_HINTS,
    PURSUIT_CONDITION_MESSAGE,
    get_action_label,
    get_printed_patrols,
    get_search_action_hints,
    get_search_condition_message,
)
from boardgen.typography.fonts.text_metrics import fit_font_size, truncate_text
from boardgen.typography.labels import measure_widest_word, wrap_text

_BORDER_WIDTH = 3.5  # unprinted, to hide cutting and duplex misalignment
_HEADER_HEIGHT = 9.5
_FOOTER_HEIGHT = 3.4
_TIE_BREAK_TEXT_WIDTH = 30.0
_MIN_FONT_SIZE = 3.3  # 6 pt on the smallest card


def _compute_scale_and_content_box(size: Size) -> tuple[float, Box]:
    scale = min(size[0] / CARD_SIZES["poker"][0], size[1] / CARD_SIZES["poker"][1])
    return scale, Box(0, 0, size[0] / scale, size[1] / scale).expand(-max(_BORDER_WIDTH, SAFE_BORDER / scale))


def draw_guard_card_front(game: Game, deck_key: str, card: Card, decks: Decks) -> Drawing:
    """Draw the front of `card`. A reference card summarizes the rules of `decks`."""
    card_size = game.print_settings.card_size
    color = DECK_COLORS[deck_key]
    scale, box = _compute_scale_and_content_box(card_size)
    header_box = Box(box.left, box.top, box.right, box.top + _HEADER_HEIGHT)
    body_box = Box(box.left, header_box.bottom + 1.2, box.right, box.bottom - _FOOTER_HEIGHT)
    title = (
        translate_reference_title(card.name)
        if isinstance(card, ReferenceCard)
        else translate_deck_name(deck_key).upper()
    )
    title_size = fit_font_size(title, 5.2, box.width - 13, True)
    shapes: list[Shape] = [
        Rect(header_box, color, radius=2),
        Group(draw_deck_emblem(deck_key, WHITE), complex(box.left + 6, header_box.center.imag), 0.29),
        make_label(complex(box.left + 11.5, header_box.center.imag), title, title_size, WHITE, anchor="start"),
        Text(
            complex(box.right, box.bottom - 0.1),
            card.id,
            max(2.4, 2.15 / scale),
            mix_colors(DARK, WHITE, 0.3),
            anchor="end",
        ),
    ]
    match card:
        case PatrolCard():
            shapes += _draw_patrol_body(game, card, body_box)
        case ConditionalCard():
            shapes += _draw_conditional_body(game, deck_key, card, body_box)
        case ReferenceCard():
            shapes += draw_reference_body(game, decks, card, body_box)
    return Drawing(card_size, [Group(shapes, scale=scale)])


def _draw_patrol_body(game: Game, card: PatrolCard, body_box: Box) -> list[Shape]:
    color = DECK_COLORS["patrol"]
    tie_break_box = Box(body_box.left, body_box.bottom - 21, body_box.right, body_box.bottom)
    intro_text = pgettext(*PATROL_INSTRUCTION)
    shapes: list[Shape] = [
        Text(body_box.top_left + 1 + 3.6j, intro_text, fit_font_size(intro_text, _MIN_FONT_SIZE, body_box.width - 1))
    ]
    list_box = Box(body_box.left + 1, body_box.top + 5.4, body_box.right - 1, tie_break_box.top - 1)
    patrols = get_printed_patrols(game.mission, card)
    column_count = 1 if len(patrols) <= 6 else 2
    row_count = math.ceil(len(patrols) / column_count)
    row_height = min(14.0, list_box.height / row_count)
    for index, patrol in enumerate(patrols):
        left = list_box.left + list_box.width / column_count * (index // row_count)
        center_y = list_box.center.imag + row_height * (index % row_count - (row_count - 1) / 2)
        radius = row_height * (0.44 if column_count == 1 else 0.38)
        rank_size = min(4.2, max(_MIN_FONT_SIZE, row_height * 0.46))
        shapes.append(make_label(complex(left + 3.4, center_y), str(index + 1), rank_size, color, anchor="end"))
        shapes += draw_patrol_swatch(patrol, complex(left + 4.6 + radius, center_y), radius)
        name_left = left + 4.6 + 2 * radius + (2.5 if column_count == 1 else 1)
        max_name_width = left + list_box.width / column_count - name_left - 1.5
        text = translate_color_name(patrol.name)
        font_size = max(
            _MIN_FONT_SIZE,
            fit_font_size(text, min(5.2, row_height * (0.6 if column_count == 1 else 0.46)), max_name_width, True),
        )
        shapes.append(
            make_label(
                complex(name_left, center_y),
                truncate_text(text, font_size, max_name_width, True),
                font_size,
                anchor="start",
            )
        )
    sign = -1 if card.turn == "left" else 1
    arrow_outline = (-10 - 3.3j, 0.5 - 3.3j, 0.5 - 8j, 11, 0.5 + 8j, 0.5 + 3.3j, -10 + 3.3j)
    arrow_position = tie_break_box.center + sign * 14.5
    text_position = tie_break_box.center - sign * 12
    first_line, *other_lines = pgettext(*PATROL_TURN_HINTS[card.turn]).splitlines()
    return [
        *shapes,
        Rect(tie_break_box, mix_colors(color, WHITE, 0.9), radius=2),
        Polygon([arrow_position + sign * point for point in arrow_outline], color),
        make_fitted_label(
            text_position - 7.3j, pgettext(*PATROL_TIE_PROMPT), _MIN_FONT_SIZE, _TIE_BREAK_TEXT_WIDTH, bold=False
        ),
        make_fitted_label(
            text_position - 2j, pgettext(*PATROL_TURN_LABELS[card.turn]), 6.2, _TIE_BREAK_TEXT_WIDTH, color
        ),
        make_fitted_label(text_position + 3.2j, first_line, _MIN_FONT_SIZE, _TIE_BREAK_TEXT_WIDTH, bold=False),
        make_fitted_label(
            text_position + 7.1j, " ".join(other_lines), _MIN_FONT_SIZE, _TIE_BREAK_TEXT_WIDTH, bold=False
        ),
    ]


def _format_action_lines(action: str, hint: tuple[str, str] | None) -> list[tuple[str, float, bool]]:
    """Return (text, font size, is bold) for each line of `action` and its `hint`."""
    action_label = get_action_label(action)
    label_lines = wrap_text(action_label, 5.4, max(26, measure_widest_word(action_label, 5.4, True)), True)
    font_size = 4.6 if hint and len(label_lines) > 1 else 5.4
    lines = [(label_line, font_size, True) for label_line in label_lines]
    if hint:
        lines.append((pgettext(*hint), 3.6, False))
    return lines


def _format_condition_lines(game: Game, deck_key: str, card: ConditionalCard) -> list[tuple[str, float, bool]]:
    """Return (text, font size, is bold) for each line of the condition. Asterisks mark bold lines."""
    message = PURSUIT_CONDITION_MESSAGE if deck_key == "pursuit" else get_search_condition_message(game.mission)
    lines = pgettext(*message).format(range=card.range).splitlines()
    return [(line.replace("*", ""), 3.9 if "*" in line else 3.6, "*" in line) for line in lines]


def _draw_conditional_body(game: Game, deck_key: str, card: ConditionalCard, body_box: Box) -> list[Shape]:
    color = DECK_COLORS[deck_key]
    shapes: list[Shape] = []
    diagram_module = hex_diagrams if game.map.hex_map else node_diagrams
    hint_by_action = PURSUIT_ACTION_HINTS if deck_key == "pursuit" else get_search_action_hints(game.mission)
    condition_lines = _format_condition_lines(game, deck_key, card)
    panels = [
        (pgettext("card", "IF"), condition_lines, diagram_module.draw_condition_diagram(deck_key, card.range, color))
    ]
    for keyword, action in ((pgettext("card", "THEN"), card.then_action), (pgettext("card", "ELSE"), card.else_action)):
        panels.append(
            (
                keyword,
                _format_action_lines(action, hint_by_action.get(action)),
                diagram_module.draw_action_diagram(action, color),
            )
        )
    panel_height = (body_box.height - 2.4) / 3
    for index, (keyword, lines, diagram) in enumerate(panels):
        top = body_box.top + index * (panel_height + 1.2)
        box = Box(body_box.left, top, body_box.right, top + panel_height)
        shapes.append(
            Rect(box, mix_colors(color, WHITE, 0.92) if index == 0 else WHITE, mix_colors(color, WHITE, 0.45), 0.3, 2)
        )
        text_height = 1.06 * sum(line[1] for line in lines)
        text_scale = min(1, (box.height - 5.4) / text_height)
        y = box.center.imag - (3.9 + text_scale * text_height) / 2 + 2.8
        shapes.append(Text(complex(box.left + 2.4, y), keyword, 3.9, color, True))
        for text, font_size, bold in lines:
            y += text_scale * (font_size * 1.06 + 0.15)
            shapes.append(
                Text(
                    complex(box.left + 2.4, y),
                    text,
                    fit_font_size(text, text_scale * font_size, box.width - 29, bold),
                    DARK,
                    bold,
                )
            )
        shapes.append(Group(diagram, complex(box.right - 13.4, box.center.imag)))
    return shapes


def draw_guard_card_back(game: Game, deck_key: str) -> Drawing:
    return draw_deck_back(
        game,
        game.print_settings.card_size,
        translate_deck_name(deck_key).upper(),
        DECK_COLORS[deck_key],
        draw_deck_emblem(deck_key, WHITE),
        game.title,
    )


def draw_deck_back(game: Game, size: Size, name: str, color: str, emblem: list[Shape], subtitle: str) -> Drawing:
    """Draw a card back in the style of `game.theme.setting`."""
    if game.theme.setting == "plain":
        return draw_plain_back(size, name, color, emblem, subtitle)
    scale, box = _compute_scale_and_content_box(size)
    shapes = draw_themed_back(game, box, name, color, emblem, subtitle)
    return Drawing(size, [Group(shapes, scale=scale)])


def draw_plain_back(size: Size, name: str, color: str, emblem: list[Shape], subtitle: str) -> Drawing:
    scale, box = _compute_scale_and_content_box(size)
    inner_box = box.expand(-2)
    emblem_center = box.center - 9j
    rings = [
        Circle(emblem_center, radius, None, mix_colors(color, WHITE, 0.72), 0.5)
        for radius in range(23, max(70, int(0.75 * box.width)), 5)
    ]
    subtitle_lines = wrap_text(
        truncate_text(subtitle, _MIN_FONT_SIZE, 1.5 * inner_box.width), _MIN_FONT_SIZE, inner_box.width - 6
    )
    name_size = max(_MIN_FONT_SIZE, fit_font_size(name, 8, inner_box.width - 4.1, True))
    name_lines = wrap_text(name, name_size, inner_box.width - 4, True)
    subtitle_labels = [
        make_label(box.center + (27 + 4.2 * row) * 1j, line, _MIN_FONT_SIZE, color, bold=False)
        for row, line in enumerate(subtitle_lines)
    ]
    shapes: list[Shape] = [
        Rect(box.expand(-0.5), mix_colors(color, WHITE, 0.92), color, 1, 3),  # a light fill saves ink
        Group(rings, clip=inner_box),
        Rect(inner_box, None, color, 0.3, 1.5),
        Circle(emblem_center, 18, color),
        Group(emblem, emblem_center, 1.08),
        Rect(Box.from_center(box.center + 17j, inner_box.width, 11), color),
        *(
            make_label(
                box.center + (17 + 1.05 * name_size * (line_index - (len(name_lines) - 1) / 2)) * 1j,
                row,
                name_size,
                WHITE,
            )
            for line_index, row in enumerate(name_lines)
        ),
        *(Rect(compute_bounds(line).expand(0.6), mix_colors(color, WHITE, 0.92)) for line in subtitle_labels),
        *subtitle_labels,
    ]
    return Drawing(size, [Group(shapes, scale=scale)])
