"""Draws a game's board and mat, both in one piece and as tiles for a home printer."""

from dataclasses import dataclass, replace

from boardgen.artwork.automa_mat import draw_mat
from boardgen.artwork.board.node_board import draw_node_board
from boardgen.artwork.hexes.hex_board import draw_hex_board
from boardgen.automa.mat_layout import lay_out_mat
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import _, ngettext
from boardgen.kit.imposition.board_tiles import TiledBoard, impose_tiles, plan_mat_tiles
from boardgen.kit.imposition.hex_sheets import impose_hexes
from boardgen.kit.imposition.sheet import Sheet
from boardgen.kit.plan import KitPlan
from boardgen.kit.sections import KitSection
from boardgen.layout.hexes.marks import HexBoard
from boardgen.layout.map_layout import MapLayout
from boardgen.layout.page.printable_area import get_max_tile_size
from boardgen.layout.page.tiling import plan_tiles
from boardgen.model.colors import WHITE
from boardgen.model.game import Game

type DrawingWithBackground = tuple[Drawing, str]  # a drawing and its background color


@dataclass(frozen=True)
class BoardSet:
    full_boards: dict[str, DrawingWithBackground]  # keyed by "board" and "mat"
    tiled_boards: dict[str, TiledBoard]
    sections: list[KitSection]
    hex_tile_sheets: list[Sheet]
    tile_count: int

    @property
    def board(self) -> Drawing | None:
        return self.full_boards["board"][0] if "board" in self.full_boards else None


def draw_map(layout: MapLayout) -> Drawing:
    if isinstance(layout.board, HexBoard):
        return draw_hex_board(layout.game, layout.board)
    return draw_node_board(layout.game, layout.routing, layout.board)


def draw_boards(plan: KitPlan) -> dict[str, DrawingWithBackground]:
    game = plan.game
    boards = {}
    if plan.map:
        boards["board"] = draw_map(plan.map), game.theme.paper
    if automa := game.custom.automa:
        mat = lay_out_mat(game, automa, get_max_tile_size(game.print_settings.sheet))
        boards["mat"] = draw_mat(automa, mat), WHITE
    return boards


def get_board_title(file_name: str) -> str:
    return _("Board") if file_name.endswith("board") else _("Mat")


def build_print_shop_pages(game: Game, boards: dict[str, DrawingWithBackground]) -> dict[str, Drawing]:
    """Return each board as a single page with bleed."""
    return {
        file_name: replace(
            drawing.add_bleed(game.print_settings.shop_bleed, color), bookmark=get_board_title(file_name)
        )
        for file_name, (drawing, color) in boards.items()
    }


def build_board_set(plan: KitPlan) -> BoardSet:
    paper = plan.game.print_settings.sheet
    max_tile_size = get_max_tile_size(paper)
    full_boards = draw_boards(plan)
    modular_arena = plan.modular_arena
    tiled_boards = {}
    hex_tile_sheets = []
    if plan.map and modular_arena is not plan.map:
        tiled_boards["board"] = TiledBoard(
            _("Board"), full_boards["board"][0], plan_tiles(plan.map.board, max_tile_size)
        )
        if isinstance(plan.map.board, HexBoard):
            hex_tile_sheets = impose_hexes(plan.game, plan.map.board)
    if "mat" in full_boards:
        tiled_boards["mat"] = TiledBoard(
            _("Mat"), full_boards["mat"][0], plan_mat_tiles(full_boards["mat"][0], max_tile_size)
        )
    sections = [
        KitSection("board", tiled_board.name, _describe_board_size(tiled_board), impose_tiles(tiled_board, paper))
        for tiled_board in tiled_boards.values()
    ]
    tile_count = len(tiled_boards["board"].tiling.cells) if "board" in tiled_boards else 0
    if modular_arena and isinstance(modular_arena.board, HexBoard):
        sections.append(_build_hex_section(modular_arena.game, modular_arena.board))
        hex_tile_sheets += sections[-1].sheets
        tile_count = tile_count or len(sections[-1].sheets)
    return BoardSet(full_boards, tiled_boards, sections, hex_tile_sheets, tile_count)


def _describe_board_size(tiled_board: TiledBoard) -> str:
    tile_count = len(tiled_board.tiling.cells)
    width, height = map(round, tiled_board.drawing.size)
    message = ngettext("{width} × {height} mm, in {count} tile", "{width} × {height} mm, in {count} tiles", tile_count)
    return message.format(width=width, height=height, count=tile_count)


def _build_hex_section(game: Game, board: HexBoard) -> KitSection:
    description = _("{count} of them, {size} mm across, to lay as you like").format(
        count=len(board.cells), size=round(board.grid.size)
    )
    return KitSection("board", _("Hexes"), description, impose_hexes(game, board))
