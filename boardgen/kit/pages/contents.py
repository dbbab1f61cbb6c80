"""The text of the cover: the table of contents, the printing instructions and the credit."""

from boardgen.graphics.paragraphs import BODY_FONT_SIZE, Block, stack_blocks, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group, Polyline, Shape, Text
from boardgen.i18n.translation import _
from boardgen.kit.imposition.pagination import compute_column_width
from boardgen.kit.imposition.sheet import MUTED_COLOR
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.kit.sections import (
    KitSection,
    compute_page_ranges,
    find_card_pages,
    format_page_numbers,
    format_page_ranges,
)
from boardgen.model.colors import DARK
from boardgen.model.game import Game
from boardgen.model.print_settings import PAPER_SIZES, PrintSettings, format_paper_name
from boardgen.typography.fonts.text_metrics import truncate_text
from boardgen.typography.spans import Span

KIT_STEM = "print-and-play"
_ROW_HEIGHT = 4.7


def draw_contents_and_instructions(
    game: Game, sections: list[KitSection], first_page: int, paper_name: str, scale: float
) -> Drawing:
    full_width = compute_column_width(game.print_settings.sheet, 1)
    width = compute_column_width(game.print_settings.sheet, 2) / scale
    page_ranges = compute_page_ranges(sections, first_page)
    contents_column = ColumnBuilder(game, width)
    if game.missions:
        contents_column.add_chapter(_("Contents"))
        contents_column.blocks += [
            _draw_contents_row(section, pages, width) for section, pages in zip(sections, page_ranges)
        ]
    else:
        contents_column.add_chapter(_("In this kit"))
        for section, pages in zip(sections, page_ranges):
            message = _("*{name}*, {pages}: {what}.") if section.description else _("*{name}*, {pages}.")
            contents_column.add_bullets(
                message, name=section.name, pages=format_page_ranges(pages), what=section.description
            )
    contents_column.add_paragraph(_("You also need scissors or a craft knife, and glue or tape."))
    last_page = first_page - 1 + sum(map(len, page_ranges))
    instructions_column = ColumnBuilder(game, width)
    _write_print_instructions(instructions_column, find_card_pages(sections, first_page), last_page, paper_name)
    left_drawing = stack_blocks(contents_column.blocks, width)
    right_drawing = stack_blocks(instructions_column.blocks, width)
    credit = _draw_credit(game, full_width)
    credit_top = scale * max(left_drawing.size[1], right_drawing.size[1]) + 2
    columns = [Group(left_drawing.shapes), Group(right_drawing.shapes, full_width / scale - width)]
    shapes = [Group(columns, scale=scale), Group(credit.shapes, 1j * credit_top)]
    return Drawing((full_width, credit_top + credit.size[1]), shapes)


def _draw_contents_row(section: KitSection, pages: range, width: float) -> Block:
    """Draw a section's name, a dot leader and its page numbers."""
    baseline = 1j * (_ROW_HEIGHT - 0.6)
    page_label = Text(baseline + width, format_page_numbers(pages), BODY_FONT_SIZE, DARK, anchor="end")
    is_bold = section.kind == "missions"
    name_label = Text(
        baseline,
        truncate_text(section.name, BODY_FONT_SIZE, page_label.left - 4, is_bold),
        BODY_FONT_SIZE,
        DARK,
        is_bold,
    )
    dot_leader = Polyline(
        [baseline + name_label.width + 1.5, baseline + page_label.left - 1.5], MUTED_COLOR, 0.3, (0.3, 1)
    )
    shapes: list[Shape] = [name_label, dot_leader, page_label]
    return Block(Drawing((width, _ROW_HEIGHT), shapes))


def describe_license(game: Game) -> str:
    return _("Licence: {licence}.").format(licence=game.metadata.license.rstrip("."))


def typeset_small_print(text: str, width: float) -> list[Block]:
    return typeset_paragraph([Span(text)], width, size=2.6, color=MUTED_COLOR)


def _draw_credit(game: Game, width: float) -> Drawing:
    sentences = [_("Made with boardgen.")]
    if game.metadata.license:
        sentences.insert(0, describe_license(game))
    return stack_blocks(typeset_small_print(" ".join(sentences), width), width)


def _write_print_instructions(column: ColumnBuilder, card_pages: range, last_page: int, paper_name: str) -> None:
    game = column.game
    print_settings = game.print_settings
    column.add_chapter(_("How to print"))
    material_notes = [_("Black and white works too: every colour has a symbol.")]
    if card_pages:
        material_notes.insert(0, _("Thick paper suits the pieces and the cards."))
    column.add_numbered_steps(
        _(
            "Use {paper} paper at *100%* (“actual size”), never “fit to page”. The ruler at the foot of this "
            "page must measure 50 mm."
        ),
        _describe_duplex(print_settings) if card_pages else _("Print every page *single-sided*."),
        " ".join(material_notes),
        paper=_describe_paper(print_settings, paper_name),
        plain=format_page_ranges(range(1, card_pages.start), range(card_pages.stop, last_page + 1)),
        cards=format_page_ranges(card_pages),
    )
    games = list(game.missions.values()) or [game]
    has_other_cards = any(
        mission_game.custom.printed_decks or mission_game.custom.automa for mission_game in (game, *games)
    )
    if all(len(mission_game.mission.play_modes) > 1 for mission_game in games) and not has_other_cards:
        column.add_paragraph(_("To play with arrows only, you need no cards but the reference card."))


def _describe_paper(print_settings: PrintSettings, paper_name: str) -> str:
    paper = PAPER_SIZES[paper_name] if paper_name else print_settings.paper_size
    return _("A4 or US Letter") if paper == PAPER_SIZES["universal"] else format_paper_name(paper)


def _describe_duplex(print_settings: PrintSettings) -> str:
    if print_settings.duplex == "long-edge":
        return _(
            "Print {plain} *single-sided*. Then print {cards} *double-sided*, flipped on the *long edge*, "
            "and cut from the front."
        )
    if print_settings.duplex == "short-edge":
        return _(
            "Print {plain} *single-sided*. Then print {cards} *double-sided*, flipped on the *short edge*, "
            "and cut from the front."
        )
    if print_settings.duplex == "gutterfold":
        return _("Print every page *single-sided*. Fold and glue each card sheet before you cut it.")
    return _("Print every page *single-sided*. The cards have no backs: sleeve them, or use thick paper.")
