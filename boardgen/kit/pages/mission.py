"""Builds a mission's briefing page: title, objective, setup, board preview and tracks."""

from dataclasses import replace

from boardgen.artwork.illustrations.title import draw_title_banner
from boardgen.artwork.tokens.mission_pieces import draw_mission_tracks
from boardgen.graphics.paragraphs import Block, typeset_paragraph
from boardgen.graphics.shapes import Drawing, Group
from boardgen.i18n.translation import _
from boardgen.kit.imposition.board_tiles import TiledBoard, draw_assembly_diagram
from boardgen.kit.imposition.pagination import (
    compute_column_width,
    draw_balanced_columns,
    draw_two_columns,
    get_text_area,
    measure_blocks_height,
    paginate_blocks,
)
from boardgen.kit.imposition.sheet import Sheet
from boardgen.kit.pages.contents import describe_license, typeset_small_print
from boardgen.kit.pages.rulebook import count_rule_columns, needs_full_page_diagram, split_paragraphs
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.kit.rulebook.typesetting import typeset_rulebook
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.model.print_settings import Size
from boardgen.routing.mission_queries import ParBySetup
from boardgen.rulebook.chapters import build_alternate_setups, build_mission_page
from boardgen.rulebook.writer import RulebookWriter
from boardgen.typography.spans import Span

_TITLE_HEIGHT = 15.0  # mm
_GAP = 4.0
_MIN_PREVIEW_HEIGHT = 35.0  # mm; with less space, the board preview is omitted


def build_mission_sheets(layout: MapLayout, par_by_difficulty: ParBySetup, board_drawing: Drawing) -> list[Sheet]:
    """Build the mission page, which is used during play and so has the camera and round tracks."""
    if not layout.game.mission.has_mission_page:
        return []
    header = _build_header(layout, par_by_difficulty, board_drawing, layout.game.title)
    tracks = _build_track_blocks(layout, par_by_difficulty)
    first_sheet, *other_sheets = _paginate_briefing(layout, header, tracks, board_drawing, None, _("Mission"))
    return [replace(first_sheet, bookmark=_("Mission")), *other_sheets]


def build_briefing_sheets(
    layout: MapLayout,
    par_by_difficulty: ParBySetup,
    board_drawing: Drawing,
    tiled_board: TiledBoard | None,
    title: str,
    new_rule_blocks: list[Block],
) -> list[Sheet]:
    """Build a campaign mission's page, with `new_rule_blocks` on a separate page if they do not fit."""
    game = layout.game
    paper = game.print_settings.sheet
    area = get_text_area(paper)
    header = _build_header(layout, par_by_difficulty, board_drawing, title)
    tracks = _build_track_blocks(layout, par_by_difficulty)
    if not new_rule_blocks:
        return _paginate_briefing(layout, header, tracks, board_drawing, tiled_board, _("Briefing"))
    if count_rule_columns(game) == 2:
        header_with_rules = [*header, Block(draw_balanced_columns(new_rule_blocks, paper), _GAP)]
        if measure_blocks_height([*header_with_rules, *tracks]) <= area.height:
            return _paginate_briefing(layout, header_with_rules, tracks, board_drawing, tiled_board, _("Briefing"))
    column = ColumnBuilder(game, area.width)
    column.add_paragraph(_("*Read this mission's new rules first.* They follow this page."))
    new_rule_sheets = paginate_blocks(new_rule_blocks, paper, count_rule_columns(game), _("New rules"))
    return [
        *_paginate_briefing(layout, [*header, *column.blocks], tracks, board_drawing, tiled_board, _("Briefing")),
        *new_rule_sheets,
    ]


def _paginate_briefing(
    layout: MapLayout,
    header: list[Block],
    track_blocks: list[Block],
    board_drawing: Drawing,
    tiled_board: TiledBoard | None,
    sheet_name: str,
) -> list[Sheet]:
    """Paginate `header` and `track_blocks`, with a board preview in any remaining space."""
    paper = layout.game.print_settings.sheet
    area = get_text_area(paper)
    available_height = area.height - measure_blocks_height([*header, *track_blocks]) - _GAP - 1
    preview_blocks = (
        [_draw_board_preview(board_drawing, tiled_board, (area.width, available_height))]
        if available_height >= _MIN_PREVIEW_HEIGHT
        else []
    )
    return paginate_blocks([*header, *preview_blocks, *track_blocks], paper, 1, sheet_name)


def _draw_board_preview(board_drawing: Drawing, tiled_board: TiledBoard | None, max_size: Size) -> Block:
    """Draw the board within `max_size`. If `tiled_board` is given, also show how the tiles join."""
    width, height = max_size
    if tiled_board and len(tiled_board.tiling.cells) > 1 and not needs_full_page_diagram(tiled_board):
        board_drawing = draw_assembly_diagram(
            board_drawing, tiled_board.tiling, (width, min(height, board_drawing.size[1]))
        )
    scale = min(1, width / board_drawing.size[0], height / board_drawing.size[1])
    size = (width, scale * board_drawing.size[1])
    return Block(Drawing(size, [board_drawing.center_at(complex(*size) / 2, scale)]), _GAP)


def _typeset_rules(writer: RulebookWriter, layout: MapLayout, board_drawing: Drawing, width: float) -> list[Block]:
    column = ColumnBuilder(layout.game, width)
    typeset_rulebook(column, writer, layout, board_drawing)
    return column.blocks


def _build_header(layout: MapLayout, par_by_difficulty: ParBySetup, board_drawing: Drawing, title: str) -> list[Block]:
    """Return the title, then the objective and the setup, side by side if they fit on the page."""
    game = layout.game
    paper = game.print_settings.sheet
    area = get_text_area(paper)
    title_blocks = [
        Block(draw_title_banner(game, title, (area.width, _TITLE_HEIGHT))),
        *_typeset_intro(game, area.width),
    ]
    writers = build_mission_page(game.mission, par_by_difficulty)
    other_setups = build_alternate_setups(game.mission, par_by_difficulty)
    objective_blocks, setup_blocks = (
        _typeset_rules(writer, layout, board_drawing, compute_column_width(paper, 2)) for writer in writers
    )
    columns = draw_two_columns(objective_blocks, setup_blocks, paper)
    if columns.size[1] > area.height - _TITLE_HEIGHT - _GAP:
        return [
            *title_blocks,
            *(
                block
                for writer in (*writers, *other_setups)
                for block in _typeset_rules(writer, layout, board_drawing, area.width)
            ),
        ]
    return [*title_blocks, Block(columns, _GAP), *_typeset_alternate_setups(other_setups, layout, board_drawing)]


def _typeset_intro(game: Game, width: float) -> list[Block]:
    """Typeset the `intro` and `license` of a campaign's mission, which has no cover."""
    if not game.mission.in_campaign:
        return []
    blocks = []
    for text in split_paragraphs(game.metadata.intro):
        blocks += typeset_paragraph([Span(text, italic=True)], width)
    if game.metadata.license:
        blocks += typeset_small_print(describe_license(game), width)
    return blocks


def _typeset_alternate_setups(writers: list[RulebookWriter], layout: MapLayout, board_drawing: Drawing) -> list[Block]:
    paper = layout.game.print_settings.sheet
    columns = [_typeset_rules(writer, layout, board_drawing, compute_column_width(paper, 2)) for writer in writers]
    if not columns:
        return []
    return [Block(draw_two_columns(columns[0], columns[1] if len(columns) > 1 else [], paper), _GAP)]


def _build_track_blocks(layout: MapLayout, par_by_difficulty: ParBySetup) -> list[Block]:
    width = compute_column_width(layout.game.print_settings.sheet, 1)
    named_tracks = draw_mission_tracks(layout.game.mission, par_by_difficulty, width)
    return _arrange_in_rows([track for _name, track in named_tracks], width)


def _arrange_in_rows(tracks: list[Drawing], width: float) -> list[Block]:
    rows: list[list[Drawing]] = []
    for track in tracks:
        if not rows or sum(placed_track.size[0] + 2 * _GAP for placed_track in rows[-1]) + track.size[0] > width:
            rows.append([])
        rows[-1].append(track)
    blocks = []
    for row in rows:
        shapes = []
        left = 0.0
        for track in row:
            shapes.append(Group(track.shapes, left))
            left += track.size[0] + 2 * _GAP
        blocks.append(Block(Drawing((width, max(track.size[1] for track in row)), shapes), _GAP))
    return blocks
