"""Typesets the rulebook's paragraphs in a column, with their icons and figures."""

from boardgen.artwork.board.feature_icons import ICON_FACTORY_BY_FEATURE, draw_feature_icon
from boardgen.artwork.board.marks import draw_node
from boardgen.artwork.board.node_board import draw_legend_icon
from boardgen.artwork.card_diagrams import DECK_COLORS
from boardgen.artwork.hexes.diagrams import draw_boundary_sight_cases, draw_vision_cone
from boardgen.artwork.hexes.hex_board import draw_hex_legend_icon
from boardgen.artwork.tokens.mission_pieces import draw_star_rating
from boardgen.artwork.tokens.pieces import TOKEN_COLORS, draw_token_face
from boardgen.graphics.shapes import Drawing
from boardgen.kit.rulebook.board_thumbnails import draw_board_thumbnail
from boardgen.kit.rulebook.column import ColumnBuilder, make_icon_drawing
from boardgen.kit.rulebook.example_figures import NodeExampleRenderer
from boardgen.kit.rulebook.hex_figures import HexExampleRenderer
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.map_layout import MapLayout
from boardgen.layout.marks import LegendEntry, NodeMark
from boardgen.layout.page.heading_and_legend import build_legend_entries
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.theme import THEMES
from boardgen.routing.level_compiler import build_arrow_level, build_card_level
from boardgen.routing.mission_queries import ParBySetup
from boardgen.rulebook.board_sections import write_board_legend
from boardgen.rulebook.chapters import build_rulebook
from boardgen.rulebook.mechanics.stars import STAR_ICONS
from boardgen.rulebook.worked_examples import WorkedExample
from boardgen.rulebook.writer import BoardExcerpt, Paragraph, RulebookWriter

_ICON_THEME = THEMES["clean"]  # rulebook pages are white for every board theme
_THEMED_ICONS = ("wall", "pit", "thin-wall", "door")
_MAX_CONE_RANGE = 6


def write_stealth_rules(layout: MapLayout, decks: Decks, par_by_difficulty: ParBySetup) -> RulebookWriter:
    arrow_level = build_arrow_level(layout.game.mission, layout.routing)
    card_level = (
        build_card_level(layout.game.mission, layout.routing, decks, layout.exit_directions)
        if layout.game.mission.has_card_mode
        else None
    )
    return build_rulebook(arrow_level, card_level, par_by_difficulty, _index_legend_by_kind(layout))


def write_unguarded_board_legend(layout: MapLayout) -> RulebookWriter:
    """Write only the explanation of the legend, for a board without guards."""
    writer = RulebookWriter(layout.game.mission)
    write_board_legend(writer, _index_legend_by_kind(layout))
    return writer


def _index_legend_by_kind(layout: MapLayout) -> dict[str, LegendEntry]:
    """Return the first legend entry of each kind."""
    return {entry.kind: entry for entry in reversed(build_legend_entries(layout.game, layout.routing))}


def typeset_rulebook(column: ColumnBuilder, writer: RulebookWriter, layout: MapLayout, board_drawing: Drawing) -> None:
    """Add the paragraphs of `writer` to `column`. Worked examples show parts of `board_drawing`."""
    legend_by_kind = _index_legend_by_kind(layout)
    step_number = 0
    for paragraph in writer.paragraphs:
        step_number = step_number + 1 if paragraph.kind == "step" else 0
        if paragraph.kind == "figure":
            column.add_figure(_draw_figure(paragraph.figure, layout, board_drawing, column.width))
        elif paragraph.icon:
            spans = column.format_sentences(paragraph.sentences)
            if isinstance(paragraph.icon, BoardExcerpt):
                image = draw_board_thumbnail(paragraph.icon, layout, board_drawing)
            else:
                image = _draw_rule_icon(paragraph.icon, layout.game, legend_by_kind)
            column.add_illustrated_paragraph(image, "{words}", words=spans)
        else:
            _typeset_text_paragraph(column, paragraph, step_number)


def _typeset_text_paragraph(column: ColumnBuilder, paragraph: Paragraph, step_number: int) -> None:
    spans = column.format_sentences(paragraph.sentences)
    if paragraph.kind == "chapter":
        column.add_chapter("".join(span.text for span in spans))
    elif paragraph.kind == "section":
        column.add_section("".join(span.text for span in spans))
    else:
        list_marker = {"bullet": "•", "step": f"{step_number}."}.get(paragraph.kind, "")
        column.add_list_item(list_marker, "{words}", words=spans)


def _draw_rule_icon(name: str, game: Game, legend_by_kind: dict[str, LegendEntry]) -> Drawing:
    if name in TOKEN_COLORS:
        return Drawing((10, 10), draw_token_face(name, 5 + 5j, 5))
    if name in STAR_ICONS:
        return draw_star_rating(STAR_ICONS.index(name) + 1)
    if name in ICON_FACTORY_BY_FEATURE:
        return make_icon_drawing(draw_feature_icon(name, 0j, 4), 1)
    if name == "node":
        # A node with two colors is the most informative sample.
        node = max(game.nodes, key=lambda node: min(2, len(game.map.patrols_by_node[node])))
        shapes = draw_node(
            NodeMark(0j, 9), game.map.node_codes[node], game.map.patrols_by_node[node], None, _ICON_THEME
        )
        return make_icon_drawing(shapes, 0.65, 12)
    if not game.map.hex_map:
        return make_icon_drawing(draw_legend_icon(legend_by_kind[name], _ICON_THEME), 1)
    if game.theme.is_scenic and name in _THEMED_ICONS:
        return make_icon_drawing(draw_hex_legend_icon(legend_by_kind[name], game.theme, is_textured=True), 1)
    return make_icon_drawing(draw_hex_legend_icon(legend_by_kind[name], _ICON_THEME), 1)


def _draw_figure(figure: object, layout: MapLayout, board_drawing: Drawing, width: float) -> Drawing:
    game = layout.game
    if isinstance(figure, WorkedExample):
        if isinstance(layout.board, HexBoard):
            return HexExampleRenderer(game, layout.board, board_drawing, width).draw_example(figure)
        return NodeExampleRenderer(game, layout.board, board_drawing, width).draw_example(figure)
    if figure == "edges":
        return draw_boundary_sight_cases(DECK_COLORS["pursuit"])
    wall_cells = (1 + 1j,) if figure == "cone with a wall" else ()
    return draw_vision_cone(min(game.mission.vision_ranges[-1], _MAX_CONE_RANGE), 7, DECK_COLORS["pursuit"], wall_cells)
