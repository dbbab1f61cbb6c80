"""Draws the sorting list: a table that assigns each card of a boxed game to a pile."""

from collections import Counter

from boardgen.artwork.emblems import draw_deck_badge
from boardgen.automa.reference_list import format_pile_title
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import ACCENT_COLOR, Block, stack_blocks, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group, Polyline, Rect, Shape
from boardgen.i18n.translation import _, translate_custom_text
from boardgen.model.colors import WHITE, mix_colors
from boardgen.model.custom_content import Automa, CustomCard, CustomDeck
from boardgen.model.game import Game
from boardgen.model.node_names import get_natural_sort_key
from boardgen.typography.markup import parse_inline_markup
from boardgen.typography.spans import Span

_FONT_SIZE = 3.0


def _draw_table_row(cells: list[list[Span]], column_widths: list[float], fill: str | None = None) -> Drawing:
    cell_drawings = [
        stack_blocks(typeset_paragraph(cell, width - 3, size=_FONT_SIZE), width)
        for cell, width in zip(cells, column_widths)
    ]
    width = sum(column_widths)
    height = max(cell_drawing.size[1] for cell_drawing in cell_drawings) + 1.8
    shapes: list[Shape] = [Rect(Box(0, 0, width, height), fill)] if fill else []
    shapes += [
        Group(cell_drawing.shapes, complex(sum(column_widths[:index]) + 1.5, 0.8))
        for index, cell_drawing in enumerate(cell_drawings)
    ]
    shapes.append(Polyline([height * 1j, width + height * 1j], mix_colors(ACCENT_COLOR, WHITE, 0.7), 0.15))
    return Drawing((width, height), shapes)


def draw_sorting_table(game: Game, automa: Automa, width: float) -> tuple[Block, list[Block]]:
    """Return the header and one row per card, sorted by name so that the reader can look a card up."""
    entries: list[tuple[CustomCard, CustomDeck | None]] = [(card, pile) for pile in automa.piles for card in pile.cards]
    entries += [(card, None) for card in automa.excluded_cards]
    cards = [card for card, _pile in entries]
    note_fields = [key for key in ("trigger", "ruling") if any(getattr(card, key) for card in cards)]
    flexible_width = width - 16 - 6
    width_fractions = {0: (0.6, 0.4), 1: (0.3, 0.2, 0.5), 2: (0.24, 0.16, 0.26, 0.34)}[len(note_fields)]
    column_widths = [
        flexible_width * width_fractions[0],
        16,
        6,
        *(flexible_width * fraction for fraction in width_fractions[1:]),
    ]
    note_titles = {"trigger": _("Trigger"), "ruling": _("Ruling")}
    titles = (_("Card"), _("Copies"), "", _("Pile"), *(note_titles[key] for key in note_fields))
    header = _draw_table_row(
        [[Span(title, True)] for title in titles], column_widths, mix_colors(ACCENT_COLOR, WHITE, 0.86)
    )
    name_counts = Counter(card.name for card in cards)
    rows = []
    for card, pile in sorted(entries, key=lambda entry: get_natural_sort_key(translate_custom_text(entry[0].name))):
        name_spans = parse_inline_markup(game, translate_custom_text(card.name), bold=True)
        if name_counts[card.name] > 1:
            difference = _describe_differences(card, cards)
            name_spans += [Span(" "), *parse_inline_markup(game, difference, italic=True)]
        pile_span = Span(format_pile_title(pile), True) if pile else Span(_("stays in the box"), italic=True)
        cells = [
            name_spans,
            [Span(str(card.count))],
            [],
            [pile_span],
            *(parse_inline_markup(game, translate_custom_text(getattr(card, key))) for key in note_fields),
        ]
        row = _draw_table_row(cells, column_widths)
        badge = draw_deck_badge(pile, complex(sum(column_widths[:2]) + 4, 2.8), 2.2) if pile else []
        rows.append(Block(Drawing(row.size, [*row.shapes, *badge])))
    return Block(header, 3, keep_with_next=True), rows


def _describe_differences(card: CustomCard, cards: list[CustomCard]) -> str:
    """Describe how `card` differs from the other `cards` with the same name."""
    same_name_cards = [other_card for other_card in cards if other_card.name == card.name and other_card is not card]
    differences = [
        f"{translate_custom_text(label)} {translate_custom_text(value)}"
        for label, value in card.stats
        if any((label, value) not in other_card.stats for other_card in same_name_cards)
    ]
    if any(other_card.type != card.type for other_card in same_name_cards):
        differences.append(translate_custom_text(card.type))
    if any(other_card.text != card.text for other_card in same_name_cards):
        differences.append(" ".join(translate_custom_text(card.text).split()))
    return f"({'; '.join(filter(None, differences))})" if any(differences) else ""
