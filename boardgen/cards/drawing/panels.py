"""Draws panels (framed cards with a title, an image and text), including an automa's list cards."""

from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.emblems import draw_deck_badge, draw_rosette
from boardgen.automa.reference_list import format_pile_title, localize_automa_name
from boardgen.cards.typesetting.custom_cards import TypesetCard
from boardgen.cards.typesetting.list_cards import ListCard
from boardgen.cards.typesetting.panels import TypesetPanel
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import draw_text_block
from boardgen.graphics.shapes import Circle, Drawing, Group, ImageShape, Polyline, Rect, Shape, make_label
from boardgen.model.card_templates import MIN_FONT_SIZE
from boardgen.model.colors import DARK, WHITE, get_text_color, mix_colors
from boardgen.model.game import Game
from boardgen.typography.fonts.text_metrics import fit_font_size, measure_text_width, truncate_text


def _draw_frame_and_text(panel: TypesetPanel, color: str) -> list[Shape]:
    header = panel.header
    shapes: list[Shape] = [Rect(panel.frame, WHITE, radius=2.2)]
    if panel.subtitle_box:
        shapes.append(Rect(panel.subtitle_box, mix_colors(color, WHITE, 0.86)))
    shapes += [
        Rect(panel.frame.expand(-0.2), None, color, 0.4, 2),
        Group([Rect(header._replace(bottom=header.bottom + 3), color, radius=2.2)], clip=header),
        Polyline([complex(x, header.bottom) for x in (header.left, header.right)], color, 0.3),
    ]
    shapes += draw_text_block(panel.title, get_text_color(color))
    for block in panel.texts:
        shapes += draw_text_block(block, DARK)
    return shapes


def _draw_footer(frame: Box, left: float, text: str, card_id: str) -> list[Shape]:
    font_size = 2.2
    color = mix_colors(DARK, WHITE, 0.25)
    y = frame.bottom + 2.1
    max_text_width = frame.right - left - measure_text_width(card_id, font_size) - 2
    return [
        make_label(complex(left, y), truncate_text(text, font_size, max_text_width), font_size, color, False, "start"),
        make_label(complex(frame.right, y), card_id, font_size, color, False, "end"),
    ]


def draw_panel(panel: TypesetPanel, color: str, image: ImageShape | None, card_copy: TypesetCard) -> list[Shape]:
    deck = card_copy.deck
    shapes = _draw_frame_and_text(panel, color)
    if image:
        shapes.append(image)
    elif panel.image_box:
        scale = min(panel.image_box.height, 0.6 * panel.image_box.width) / 28
        shapes.append(
            Group(
                draw_rosette(deck.style_index, mix_colors(color, WHITE, 0.72), WHITE),
                panel.image_box.center + 1j,
                scale,
            )
        )
    for stat in panel.stats:
        shapes.append(
            Rect(stat.box, mix_colors(color, WHITE, 0.9), mix_colors(color, WHITE, 0.4), 0.25, stat.box.height / 3)
        )
        shapes += draw_text_block(stat, DARK)
    shapes += draw_deck_badge(deck, complex(panel.frame.left + 1.45, panel.frame.bottom + 2.1), 1.45)
    return [*shapes, *_draw_footer(panel.frame, panel.frame.left + 3.8, format_pile_title(deck), card_copy.id)]


def draw_list_card(game: Game, card_id: str, card: ListCard) -> Drawing:
    color = DECK_COLORS["reference"]
    frame = card.panel.frame
    shapes = _draw_frame_and_text(card.panel, color)
    for position, radius, list_marker in card.bullets:
        if list_marker.isdecimal():
            font_size = max(MIN_FONT_SIZE, fit_font_size(list_marker, 1.3 * radius, 1.7 * radius, True))
            shapes += [Circle(position, radius, color), make_label(position, list_marker, font_size, WHITE)]
        else:
            shapes.append(Circle(position, radius / 3, color))
    footer_text = localize_automa_name(game.custom.automa) if game.custom.automa else ""
    return Drawing(game.print_settings.card_size, [*shapes, *_draw_footer(frame, frame.left, footer_text, card_id)])
