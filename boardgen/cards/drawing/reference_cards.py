"""Draws the bodies of the reference cards, using text from the rulebook."""

from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.hexes.diagrams import draw_action_diagram, draw_vision_cone
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import stack_blocks, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group, Rect, Shape
from boardgen.model.colors import WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.model.guard_cards import ARROWS_REFERENCE, HEX_MOVES_REFERENCE, Decks, ReferenceCard
from boardgen.rulebook.chapters import build_arrows_reminder, build_cards_reminder, build_hex_moves_reminder
from boardgen.rulebook.formatting import SentenceFormatter
from boardgen.rulebook.writer import Paragraph, RulebookWriter

_FONT_SIZE = 3.3  # 6 pt on the smallest card
_FONT_SIZE_STEP = 0.1
_LEADING = 1.14
_PADDING = 1.2
_MAX_ROW_GAP = 2.6
_DIAGRAM_WIDTH = 28


def draw_reference_body(game: Game, decks: Decks, card: ReferenceCard, body_box: Box) -> list[Shape]:
    if card.name == HEX_MOVES_REFERENCE:
        return _draw_rules_with_diagrams(build_hex_moves_reminder(game.mission, decks), body_box)
    if card.name == ARROWS_REFERENCE:
        return _draw_rule_list(build_arrows_reminder(game.mission), body_box)
    return _draw_rule_list(build_cards_reminder(game.mission, decks), body_box)


def _typeset_rule(
    writer: RulebookWriter,
    rule_paragraph: Paragraph,
    width: float,
    list_marker: str = "",
    font_size: float = _FONT_SIZE,
) -> Drawing:
    spans = SentenceFormatter(writer.mission.map).format_sentences(rule_paragraph.sentences)
    return stack_blocks(typeset_paragraph(spans, width, list_marker, font_size, leading=_LEADING), width)


def _typeset_rows(writer: RulebookWriter, width: float, font_size: float) -> list[tuple[Paragraph, Drawing]]:
    rows = []
    step_number = 0
    for rule_paragraph in writer.paragraphs:
        step_number = step_number + 1 if rule_paragraph.kind == "step" else 0
        rows.append(
            (
                rule_paragraph,
                _typeset_rule(writer, rule_paragraph, width, f"{step_number}." if step_number else "", font_size),
            )
        )
    return rows


def _draw_rule_list(writer: RulebookWriter, body_box: Box) -> list[Shape]:
    """Draw the paragraphs as rows. A paragraph about one deck gets a tint of that deck's color."""
    font_size = _FONT_SIZE
    rows = _typeset_rows(writer, body_box.width - 2 * _PADDING, font_size)
    while sum(text_drawing.size[1] for _, text_drawing in rows) > body_box.height:  # missions add lines
        font_size -= _FONT_SIZE_STEP
        rows = _typeset_rows(writer, body_box.width - 2 * _PADDING, font_size)
    gap = min(_MAX_ROW_GAP, (body_box.height - sum(text_drawing.size[1] for _, text_drawing in rows)) / len(rows))
    shapes: list[Shape] = []
    top = body_box.top
    for rule_paragraph, text_drawing in rows:
        bottom = top + text_drawing.size[1] + gap
        if rule_paragraph.icon:
            row_box = Box(body_box.left, top + 0.25, body_box.right, bottom - 0.25)
            shapes.append(Rect(row_box, mix_colors(DECK_COLORS[str(rule_paragraph.icon)], WHITE, 0.87), radius=1.2))
        shapes.append(Group(text_drawing.shapes, complex(body_box.left + _PADDING, top + gap / 2 - 0.25)))
        top = bottom
    return shapes


def _draw_rules_with_diagrams(writer: RulebookWriter, body_box: Box) -> list[Shape]:
    color = DECK_COLORS["pursuit"]
    shapes: list[Shape] = []
    for index, rule_paragraph in enumerate(writer.paragraphs):
        left_center = complex(body_box.left, body_box.top + body_box.height * (index + 0.5) / len(writer.paragraphs))
        if rule_paragraph.icon == "cone":
            shapes.append(draw_vision_cone(2, 5.4, color).center_at(left_center + 13))
        else:
            shapes.append(Group(draw_action_diagram(str(rule_paragraph.icon), color), left_center + 13))
        font_size = _FONT_SIZE
        text_drawing = _typeset_rule(writer, rule_paragraph, body_box.width - _DIAGRAM_WIDTH)
        while text_drawing.size[1] > body_box.height / len(writer.paragraphs):  # translations can add lines
            font_size *= 0.95
            text_drawing = _typeset_rule(writer, rule_paragraph, body_box.width - _DIAGRAM_WIDTH, font_size=font_size)
        shapes.append(Group(text_drawing.shapes, left_center + _DIAGRAM_WIDTH - 0.5j * text_drawing.size[1]))
    return shapes
