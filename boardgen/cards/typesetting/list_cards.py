"""Typesets an automa's reference cards. A list that is too long for one card continues on the next."""

from dataclasses import dataclass, replace

from boardgen.automa.reference_list import ReferenceList
from boardgen.cards.typesetting.panels import TypesetPanel, compute_card_scale, get_title_style, make_titled_panel
from boardgen.geometry.boxes import Box
from boardgen.model.card_templates import MIN_FONT_SIZE
from boardgen.model.game import Game
from boardgen.typography.markup import parse_inline_markup
from boardgen.typography.spans import Span, is_right_to_left
from boardgen.typography.text_blocks import Line, TextBlock, break_lines, choose_leading

_FONT_SIZES = (4.2, 3.9, 3.6, 3.3, 3.05, 2.8)  # at least 8 pt, to be read across the table


@dataclass(frozen=True)
class ListCard:
    title: str
    panel: TypesetPanel
    bullets: tuple[tuple[complex, float, str], ...]  # (center, radius, list marker)

    @property
    def plain_text(self) -> str:
        lines = (line.spans for block in self.panel.texts for line in block.lines)
        return " ".join("".join(span.text for span in line) for line in lines)


def typeset_list_cards(game: Game, reference_list: ReferenceList) -> list[ListCard]:
    scale = compute_card_scale(game.print_settings.card_size)
    for font_size in (max(MIN_FONT_SIZE * 1.08, font_size * scale) for font_size in _FONT_SIZES):
        cards = _paginate_list(game, reference_list, font_size, 0)
        if len(cards) == 1:
            return cards
    # Titles include the card count, and a longer title can reduce the lines per card.
    card_count = len(_paginate_list(game, reference_list, font_size, len(cards)))
    return _paginate_list(game, reference_list, font_size, card_count)


def _paginate_list(game: Game, reference_list: ReferenceList, font_size: float, card_count: int) -> list[ListCard]:
    cards: list[ListCard] = []

    def start_card() -> float:
        """Append an empty card to `cards`, and return the y at which its text starts."""
        title = reference_list.title
        if card_count:
            title += f" ({len(cards) + 1}/{card_count})"
        typefaces, bold = get_title_style(game)
        cards.append(
            ListCard(
                title, make_titled_panel([[Span(title, bold, faces=typefaces)]], game.print_settings.card_size), ()
            )
        )
        return cards[-1].panel.header.bottom + 0.7 * font_size

    top = start_card()
    frame = cards[0].panel.frame
    bottom = frame.bottom - 0.4 * font_size
    right = frame.right - 0.5 * font_size
    for list_marker, text in reference_list.get_entries(rank_suffix=""):
        left = frame.left + font_size * (2.3 if list_marker else 0.6)
        spans = parse_inline_markup(
            game, text, game.custom.body_fonts, italic=not list_marker and bool(reference_list.items)
        )
        lines = break_lines(spans, font_size, right - left)
        leading = choose_leading([spans])
        line_height = leading * font_size
        item_height = len(lines) * line_height
        if top + item_height > bottom and item_height < 0.6 * frame.height and cards[-1].panel.texts:
            top = start_card()
        for row, line in enumerate(lines):
            if top + line_height > bottom:
                top = start_card()
            if list_marker and not row:
                placed_bullet = (
                    complex(frame.left + 1.2 * font_size, top + line_height / 2),
                    0.68 * font_size,
                    list_marker,
                )
                cards[-1] = replace(cards[-1], bullets=(*cards[-1].bullets, placed_bullet))
            block_lines = (Line(0, line, right_to_left=is_right_to_left(spans)),)
            cards[-1].panel.texts.append(
                TextBlock(Box(left, top, right, top + line_height), font_size, block_lines, leading=leading)
            )
            top += line_height
        top += 0.55 * font_size
    return cards
