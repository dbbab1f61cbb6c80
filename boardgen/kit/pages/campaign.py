"""Builds the sections of a campaign: the shared rulebook, each mission's pages and the solutions."""

from dataclasses import dataclass, replace

from boardgen.graphics.paragraphs import Block
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import _
from boardgen.kit.components.boards import BoardSet
from boardgen.kit.imposition.board_tiles import draw_assembly_diagram
from boardgen.kit.imposition.sheet import Sheet
from boardgen.kit.pages import rulebook
from boardgen.kit.pages.custom_pages import build_custom_page_section
from boardgen.kit.pages.mission import build_briefing_sheets
from boardgen.kit.pages.solutions import build_solution_sheets
from boardgen.kit.plan import KitPlan
from boardgen.kit.rulebook.typesetting import typeset_rulebook, write_stealth_rules
from boardgen.kit.sections import KitSection
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.model.pages import CustomPage
from boardgen.rulebook.campaign_lessons import build_lessons
from boardgen.rulebook.writer import RulebookWriter

_ASSEMBLY_DIAGRAM_HEIGHT = 55.0


@dataclass(frozen=True)
class _CampaignMission:
    number: int
    plan: KitPlan
    layout: MapLayout
    board_set: BoardSet
    board_drawing: Drawing

    @property
    def game(self) -> Game:
        return self.plan.game

    @property
    def title(self) -> str:
        return _("Mission {number}: {title}").format(number=self.number, title=self.game.title)


def build_campaign_sections(plan: KitPlan, board_sets: list[BoardSet]) -> list[KitSection]:
    """Build the campaign's sections. `board_sets` holds one entry for each mission."""
    campaign = plan.game
    paper = campaign.print_settings.sheet
    missions = []
    for number, (mission_plan, board_set) in enumerate(zip(plan.missions.values(), board_sets), 1):
        assert mission_plan.map and board_set.board  # loading rejects a mission without a map
        missions.append(_CampaignMission(number, mission_plan, mission_plan.map, board_set, board_set.board))
    base_rulebook, *lessons = build_lessons(
        [write_stealth_rules(entry.layout, entry.plan.decks, entry.plan.proofs.par_by_difficulty) for entry in missions]
    )
    writers = [RulebookWriter(missions[0].game.mission), *lessons]
    sections = [KitSection("rules", _("Rules"), "", _build_rulebook_sheets(campaign, base_rulebook, missions))]
    for index, (campaign_mission, writer) in enumerate(zip(missions, writers)):
        earlier_games = [campaign, *(earlier_mission.game for earlier_mission in missions[:index])]
        sections.append(
            _build_mission_section(campaign_mission, _typeset_new_rules(campaign_mission, writer, earlier_games))
        )
    solution_sheets = build_solution_sheets([(entry.title, entry.plan) for entry in missions], paper)
    sections.append(KitSection("solutions", _("Solutions"), "", solution_sheets))
    return [replace(section, sheets=_bookmark_first_sheet(section.sheets, section.name)) for section in sections]


def _bookmark_first_sheet(sheets: list[Sheet], name: str) -> list[Sheet]:
    return [replace(sheet, bookmark="" if index else name) for index, sheet in enumerate(sheets)]


def _build_rulebook_sheets(campaign: Game, writer: RulebookWriter, missions: list[_CampaignMission]) -> list[Sheet]:
    first_mission = missions[0]
    theme = replace(first_mission.game.theme, accent=campaign.theme.accent)  # for the headings
    layout = replace(first_mission.layout, game=replace(first_mission.game, theme=theme))
    chapters = [
        rulebook.typeset_chapters(writer, layout, first_mission.board_drawing),
        rulebook.typeset_custom_chapters(campaign, campaign.custom.chapters),
    ]
    candidates = [
        rulebook.paginate_chapters(
            campaign, *chapters, {"joining": _build_assembly_chapter(campaign, missions, has_diagrams)}
        )
        for has_diagrams in (True, False)
    ]
    return min(candidates, key=len)


def _build_assembly_chapter(campaign: Game, missions: list[_CampaignMission], has_diagrams: bool) -> list[Block]:
    """Build the tile assembly chapter, since a mission page may have no space for a diagram."""
    column = rulebook.make_rule_column(campaign)
    multi_tile_boards = [
        (campaign_mission, tiled_board)
        for campaign_mission in missions
        for tiled_board in campaign_mission.board_set.tiled_boards.values()
        if len(tiled_board.tiling.cells) > 1
    ]
    if multi_tile_boards:
        column.add_chapter(_("Joining a board"))
        first_sentence = _("Lay its tiles out in rows, with the small triangle by each name pointing up.")
        rulebook.write_gluing_instructions(column, first_sentence)
    for campaign_mission, tiled_board in multi_tile_boards:
        if has_diagrams and not rulebook.needs_full_page_diagram(tiled_board):
            column.add_section(campaign_mission.title)
            column.add_figure(
                draw_assembly_diagram(tiled_board.drawing, tiled_board.tiling, (column.width, _ASSEMBLY_DIAGRAM_HEIGHT))
            )
    return column.blocks


def _typeset_new_rules(
    campaign_mission: _CampaignMission, writer: RulebookWriter, earlier_games: list[Game]
) -> list[Block]:
    """Typeset the rules in `writer`, the custom chapters not in `earlier_games`, and any automa."""
    game = campaign_mission.game
    column = rulebook.make_rule_column(game)
    typeset_rulebook(column, writer, campaign_mission.layout, campaign_mission.board_drawing)
    printed_chapters = {chapter for earlier_game in earlier_games for chapter in earlier_game.custom.chapters.items()}
    new_chapters = dict(chapter for chapter in game.custom.chapters.items() if chapter not in printed_chapters)
    custom_blocks = [
        block for blocks in rulebook.typeset_custom_chapters(game, new_chapters).values() for block in blocks
    ]
    return [
        *column.blocks,
        *custom_blocks,
        *rulebook.typeset_automa_chapter(campaign_mission.plan, campaign_mission.board_drawing),
    ]


def _build_custom_sheets(game: Game, pages: list[CustomPage]) -> list[Sheet]:
    return [sheet for page in pages for sheet in build_custom_page_section(game, page).sheets]


def _build_mission_section(campaign_mission: _CampaignMission, new_rule_blocks: list[Block]) -> KitSection:
    tiled_boards = campaign_mission.board_set.tiled_boards
    pars = campaign_mission.plan.proofs.par_by_difficulty
    custom_pages = [page for page in campaign_mission.game.pages.contents if isinstance(page, CustomPage)]
    sheets = [
        *_build_custom_sheets(campaign_mission.game, [page for page in custom_pages if page.role == "story"]),
        *build_briefing_sheets(
            campaign_mission.layout,
            pars,
            campaign_mission.board_drawing,
            tiled_boards.get("board"),
            campaign_mission.title,
            new_rule_blocks,
        ),
        *rulebook.build_large_assembly_sheets(campaign_mission.plan, tiled_boards),
        *rulebook.build_sorting_sheets(campaign_mission.game),
        *(sheet for section in campaign_mission.board_set.sections for sheet in section.sheets),
        *_build_custom_sheets(campaign_mission.game, [page for page in custom_pages if page.role != "story"]),
    ]
    # Label each sheet, since the tiles of different boards are easily confused.
    mission_label = _("Mission {number}").format(number=campaign_mission.number)
    labeled_sheets = [replace(sheet, name=f"{mission_label} · {sheet.name}") for sheet in sheets]
    return KitSection("missions", campaign_mission.title, "", labeled_sheets)
