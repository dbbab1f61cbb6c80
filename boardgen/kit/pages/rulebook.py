"""Builds the rulebook pages, the tile assembly instructions and the automa's sorting list."""

import math
import re
from collections.abc import Mapping

from boardgen.automa.reference_list import localize_automa_name
from boardgen.graphics.paragraphs import Block
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import _
from boardgen.kit.components.boards import BoardSet, draw_map
from boardgen.kit.imposition.board_tiles import TiledBoard, draw_assembly_diagram
from boardgen.kit.imposition.pagination import compute_column_width, get_text_area, paginate_blocks
from boardgen.kit.imposition.sheet import Sheet
from boardgen.kit.pages.cover import can_fit_intro_on_cover
from boardgen.kit.plan import KitPlan
from boardgen.kit.rulebook.automa_chapter import write_automa_chapter, write_custom_chapter
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.kit.rulebook.hex_figures import draw_arena_overview
from boardgen.kit.rulebook.sorting_list import draw_sorting_table
from boardgen.kit.rulebook.typesetting import typeset_rulebook, write_stealth_rules, write_unguarded_board_legend
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.rulebook.board_sections import write_arena_rules
from boardgen.rulebook.writer import RulebookWriter

type Chapters = dict[str, list[Block]]  # keyed by the names that a spec's `rulebook` uses

_MAX_INLINE_TILES = 12  # An assembly diagram with more tiles gets its own page.
_COLUMN_WIDTH = 95  # mm, roughly
_ASSEMBLY_DIAGRAM_HEIGHTS = (90, 45)  # mm, in order of preference
_NO_DIAGRAM_HEIGHT = 0


def count_rule_columns(game: Game) -> int:
    return max(1, round(get_text_area(game.print_settings.sheet).width / _COLUMN_WIDTH))


def make_rule_column(game: Game) -> ColumnBuilder:
    return ColumnBuilder(game, compute_column_width(game.print_settings.sheet, count_rule_columns(game)))


def typeset_chapters(writer: RulebookWriter, layout: MapLayout, board_drawing: Drawing) -> Chapters:
    """Typeset the paragraphs of `writer` by chapter. Worked examples stay with the preceding chapter."""
    writer_by_chapter: dict[str, RulebookWriter] = {}
    chapter_key = ""
    for paragraph in writer.paragraphs:
        if paragraph.chapter_key != "examples":
            chapter_key = paragraph.chapter_key
        writer_by_chapter.setdefault(chapter_key, RulebookWriter(writer.mission)).paragraphs.append(paragraph)
    chapters = {}
    for chapter_key, chapter_writer in writer_by_chapter.items():
        column = make_rule_column(layout.game)
        typeset_rulebook(column, chapter_writer, layout, board_drawing)
        chapters[chapter_key] = column.blocks
    return chapters


def typeset_custom_chapters(game: Game, text_by_title: Mapping[str, str]) -> Chapters:
    chapters = {}
    for title, text in text_by_title.items():
        column = make_rule_column(game)
        write_custom_chapter(column, title, text)
        chapters[title] = column.blocks
    return chapters


def typeset_automa_chapter(plan: KitPlan, board_drawing: Drawing | None) -> list[Block]:
    game = plan.game
    column = make_rule_column(game)
    if game.custom.automa:
        write_automa_chapter(column, game.custom.automa)
        if plan.map and board_drawing and game.map.hex_map and not game.map.patrols:
            typeset_rulebook(column, write_unguarded_board_legend(plan.map), plan.map, board_drawing)
    return column.blocks


def split_paragraphs(text: str) -> list[str]:
    """Split plain text at its blank lines."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part]


def paginate_chapters(game: Game, *chapter_groups: Chapters) -> list[Sheet]:
    """Paginate the chapters in the order of `game.pages.rulebook`, after any intro not on the cover."""
    chapters = [chapter for group in chapter_groups for chapter in group.items()]
    if game.pages.rulebook is not None:
        chapters = [chapter for name in game.pages.rulebook for chapter in chapters if chapter[0] == name]
    column = make_rule_column(game)
    if not can_fit_intro_on_cover(game):
        column.add_chapter(_("The story"))
        for text in split_paragraphs(game.metadata.intro):
            column.add_paragraph("{text}", text=text)
    blocks = column.blocks + [block for _name, blocks in chapters for block in blocks]
    return paginate_blocks(blocks, game.print_settings.sheet, count_rule_columns(game), _("Rules"))


def build_rulebook_sheets(plan: KitPlan, board_set: BoardSet) -> list[Sheet]:
    game = plan.game
    stealth_chapters = {}
    if plan.map and board_set.board and game.mission.is_stealth:
        writer = write_stealth_rules(plan.map, plan.decks, plan.proofs.par_by_difficulty)
        stealth_chapters = typeset_chapters(writer, plan.map, board_set.board)
    custom_chapters = typeset_custom_chapters(game, game.custom.chapters)
    automa_chapters = {"automa": typeset_automa_chapter(plan, board_set.board)}
    candidates = [
        paginate_chapters(game, stealth_chapters, custom_chapters, automa_chapters, {"joining": assembly_blocks})
        for assembly_blocks in _build_assembly_variants(game, board_set.tiled_boards)
    ]
    sheets = min(candidates, key=len)
    if game.pages.rulebook is None or "joining" in game.pages.rulebook:
        sheets += build_large_assembly_sheets(plan, board_set.tiled_boards)
    return sheets


def build_large_assembly_sheets(plan: KitPlan, tiled_boards: dict[str, TiledBoard]) -> list[Sheet]:
    """Build the diagrams that need a full page width: boards with many tiles, and a modular arena."""
    game = plan.game
    paper = game.print_settings.sheet
    area = get_text_area(paper)
    full_width_column = ColumnBuilder(game, compute_column_width(paper, 1))
    large_boards = {
        name: tiled_board for name, tiled_board in tiled_boards.items() if needs_full_page_diagram(tiled_board)
    }
    _write_assembly_chapter(full_width_column, large_boards, area.height - 40)
    modular_arena = plan.modular_arena
    if modular_arena and isinstance(modular_arena.board, HexBoard):
        arena_drawing = draw_map(modular_arena)
        writer = RulebookWriter(game.mission)
        write_arena_rules(writer)
        typeset_rulebook(full_width_column, writer, modular_arena, arena_drawing)
        full_width_column.add_figure(
            draw_arena_overview(modular_arena.board, arena_drawing, (area.width, area.height - 60))
        )
    return paginate_blocks(full_width_column.blocks, paper, 1, _("Rules"))


def needs_full_page_diagram(tiled_board: TiledBoard) -> bool:
    return len(tiled_board.tiling.cells) > _MAX_INLINE_TILES


def _build_assembly_variants(game: Game, tiled_boards: dict[str, TiledBoard]) -> list[list[Block]]:
    """Return the assembly instructions with successively smaller diagrams, which may save a page."""
    multi_tile_boards = {
        name: tiled_board for name, tiled_board in tiled_boards.items() if len(tiled_board.tiling.cells) > 1
    }
    heights = list(_ASSEMBLY_DIAGRAM_HEIGHTS)
    if "board" not in multi_tile_boards:
        heights.append(_NO_DIAGRAM_HEIGHT)  # A mat alone can be assembled without a diagram.
    small_boards = {
        name: tiled_board for name, tiled_board in multi_tile_boards.items() if not needs_full_page_diagram(tiled_board)
    }
    variants = []
    for height in heights:
        column = make_rule_column(game)
        _write_assembly_chapter(column, small_boards, height)
        variants.append(column.blocks)
    return variants


def write_gluing_instructions(column: ColumnBuilder, first_sentence: str) -> None:
    """Write the gluing instructions after `first_sentence`, which explains the order of the tiles."""
    gluing_text = _(
        "Where an edge says “cut, lay on”, cut along its crop marks. Glue that edge over "
        "the spare strip on its neighbour, up to the marks there, so that the pictures meet. Work from "
        "the top left, a row at a time, and trim the outside last."
    )
    column.add_paragraph(f"{first_sentence} {gluing_text}")


def _write_assembly_chapter(column: ColumnBuilder, tiled_boards: dict[str, TiledBoard], diagram_height: float) -> None:
    if not tiled_boards:
        return
    if len(tiled_boards) > 1:
        column.add_chapter(_("Joining the board and the mat"))
    else:
        column.add_chapter(_("Joining the board") if "board" in tiled_boards else _("Joining the mat"))
    if diagram_height == _NO_DIAGRAM_HEIGHT:
        first_sentence = _("Lay the tiles out in rows, with the small triangle by each name pointing up.")
        write_gluing_instructions(column, first_sentence)
        return
    first_sentence = _("Lay the tiles out as below, with the small triangle by each name pointing up.")
    write_gluing_instructions(column, first_sentence)
    for tiled_board in tiled_boards.values():
        tiled_area = sum(cell.width * cell.height for cell in tiled_board.tiling.cells.values())
        total_area = math.prod(tiled_board.drawing.size)
        if tiled_area < total_area - 1:
            column.add_paragraph(_("The parts with no name are empty, and have no tile."))
        column.add_figure(
            draw_assembly_diagram(tiled_board.drawing, tiled_board.tiling, (column.width, diagram_height))
        )


def build_sorting_sheets(game: Game) -> list[Sheet]:
    automa = game.custom.automa
    if not automa:
        return []
    column = ColumnBuilder(game, compute_column_width(game.print_settings.sheet, 1))
    column.add_chapter(_("Sorting list"))
    if automa.print_cards:
        intro = _("Every card of {name}, with its pile.")
    else:
        intro = _("This kit has no cards for {name}: take them from your own box, and sort them as below.")
    column.add_paragraph(intro, name=localize_automa_name(automa))
    header, rows = draw_sorting_table(game, automa, column.width)
    return paginate_blocks([*column.blocks, header, *rows], game.print_settings.sheet, 1, _("Sorting list"), header)
