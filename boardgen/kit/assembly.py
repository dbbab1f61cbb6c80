"""Assembles the pages of print-and-play.pdf, cards.pdf and tiles.pdf, in order."""

from collections.abc import Callable
from dataclasses import dataclass

from boardgen.artwork.low_ink import LowInkFilter
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import _
from boardgen.kit.components.boards import BoardSet, build_board_set, build_print_shop_pages
from boardgen.kit.components.decks import DrawnDeck, draw_decks
from boardgen.kit.imposition.card_sheets import impose_cards
from boardgen.kit.imposition.pagination import get_text_area
from boardgen.kit.imposition.sheet import Sheet, render_numbered_pages
from boardgen.kit.pages.campaign import build_campaign_sections
from boardgen.kit.pages.cover import build_cover_sheets, count_cover_pages, draw_board_fan, draw_card_fan
from boardgen.kit.pages.custom_pages import build_custom_page_section
from boardgen.kit.pages.mission import build_mission_sheets
from boardgen.kit.pages.pieces import build_piece_sheets, describe_pieces, format_named_counts
from boardgen.kit.pages.rulebook import build_rulebook_sheets, build_sorting_sheets
from boardgen.kit.pages.score_record import build_record_sheets
from boardgen.kit.pages.solutions import build_solution_sheets
from boardgen.kit.plan import KitPlan
from boardgen.kit.sections import KitSection, find_card_pages
from boardgen.model.game import Game
from boardgen.model.pages import CustomPage

_MAX_LISTED_DECKS = 30


@dataclass(frozen=True)
class Kit:
    boards: dict[str, Drawing]  # `boards` and the next two fields are keyed by file stem
    print_shop_pages: dict[str, Drawing]
    hex_pages: dict[str, list[Drawing]]
    cover_image: Drawing
    pages: list[Drawing]
    card_page_numbers: range
    card_pages: list[Drawing]
    tile_count: int
    decks: list[DrawnDeck]
    covers_by_paper: dict[str, list[Drawing]]  # for PDFs that differ only in the cover pages


def make_postprocessor(game: Game) -> Callable[[Drawing], Drawing]:
    """Return the function to apply to every drawing before rendering: low ink, or the identity."""
    return LowInkFilter(game.map) if game.print_settings.low_ink else lambda drawing: drawing


def assemble_kit(plan: KitPlan, version_label: str) -> Kit:
    game = plan.game
    board_set_by_directory = {
        directory: build_board_set(mission_plan) for directory, mission_plan in plan.plans_by_directory.items()
    }
    decks = draw_decks(plan)
    if plan.missions:
        sections = build_campaign_sections(plan, list(board_set_by_directory.values()))
        cover_image = draw_board_fan(
            [board_set.board for board_set in board_set_by_directory.values() if board_set.board]
        )
    else:
        sections = _build_single_game_sections(plan, board_set_by_directory[""])
        cover_image = board_set_by_directory[""].board or draw_card_fan(decks)
    all_card_sheets = impose_cards(decks, game.print_settings)
    sections = _order_sections(game, [*sections, *_build_component_sections(plan, decks, all_card_sheets)])
    body_sheets = [sheet for section in sections for sheet in section.sheets]
    card_page_numbers = find_card_pages(sections, count_cover_pages(game) + 1)
    postprocess = make_postprocessor(game)

    def finish_pages(sheets: list[Sheet], max_pages: int | None = None) -> list[Drawing]:
        return list(
            map(
                postprocess,
                render_numbered_pages(sheets, game.print_settings.sheet, game.title, version_label)[:max_pages],
            )
        )

    def draw_pages(paper_name: str, max_pages: int | None = None) -> list[Drawing]:
        return finish_pages([*build_cover_sheets(game, cover_image, sections, paper_name), *body_sheets], max_pages)

    paper_names = game.print_settings.copy_paper_names if card_page_numbers else ()
    kit_pages = draw_pages(paper_names[0] if paper_names else "")
    covers_by_paper = {paper: kit_pages[: count_cover_pages(game)] for paper in paper_names[:1]}
    covers_by_paper |= {paper: draw_pages(paper, count_cover_pages(game)) for paper in paper_names[1:]}
    full_boards = {
        directory + name: board
        for directory, board_set in board_set_by_directory.items()
        for name, board in board_set.full_boards.items()
    }
    has_card_file = bool(card_page_numbers) or "cards" not in game.pages.contents
    return Kit(
        boards={
            f"{directory}board": postprocess(board_set.board)
            for directory, board_set in board_set_by_directory.items()
            if board_set.board
        },
        print_shop_pages={name: postprocess(page) for name, page in build_print_shop_pages(game, full_boards).items()},
        hex_pages={
            f"{directory}tiles": finish_pages(board_set.hex_tile_sheets)
            for directory, board_set in board_set_by_directory.items()
        },
        cover_image=cover_image,
        pages=kit_pages,
        card_page_numbers=card_page_numbers,
        card_pages=finish_pages(all_card_sheets) if has_card_file else [],
        tile_count=sum(board_set.tile_count for board_set in board_set_by_directory.values()),
        decks=decks,
        covers_by_paper=covers_by_paper,
    )


def _build_single_game_sections(plan: KitPlan, board_set: BoardSet) -> list[KitSection]:
    game = plan.game
    if not game.map.patrols:
        rules_description = _("how to play")
    elif len(game.mission.play_modes) > 1:
        rules_description = _("two ways to play, with examples")
    else:
        rules_description = _("with examples")
    mission_sheets = (
        build_mission_sheets(plan.map, plan.proofs.par_by_difficulty, board_set.board)
        if plan.map and board_set.board
        else []
    )
    solution_sheets = build_solution_sheets([("", plan)], game.print_settings.sheet)
    return [
        KitSection("mission", _("Mission"), _("your goals, the set-up and the stars"), mission_sheets),
        KitSection("rules", _("Rules"), rules_description, build_rulebook_sheets(plan, board_set)),
        KitSection("rules", _("Sorting list"), _("which card goes in which pile"), build_sorting_sheets(game)),
        *board_set.sections,
        KitSection("solution", _("Solution"), _("a spoiler, printed upside down"), solution_sheets),
    ]


def _build_component_sections(plan: KitPlan, decks: list[DrawnDeck], all_card_sheets: list[Sheet]) -> list[KitSection]:
    """Build the record, pieces and cards sections, any of which may hold the reference cards.

    Reference cards need no backs, so alone they do not get a double-sided sheet.
    A campaign puts the reference cards in the section that results in the fewest sheets.
    """
    game = plan.game
    other_decks = [deck for deck in decks if deck.kind != "reference"]
    reference_faces = [card.face.trimmed_drawing for deck in decks if deck.kind == "reference" for card in deck.cards]

    def build_sections(host_section: str) -> list[KitSection]:
        piece_faces = reference_faces if host_section == "pieces" else []
        imposed_decks = decks if host_section == "cards" else other_decks
        pieces_description = describe_pieces(plan, len(piece_faces))
        cards_description = format_named_counts(
            [(deck.name, len(deck.cards)) for deck in imposed_decks], _MAX_LISTED_DECKS
        )
        sheets = all_card_sheets if host_section == "cards" else impose_cards(other_decks, game.print_settings)
        return [
            KitSection(
                "record",
                _("Your record"),
                "",
                build_record_sheets(plan, reference_faces if host_section == "record" else []),
            ),
            KitSection("pieces", _("Pieces"), pieces_description, build_piece_sheets(plan, piece_faces)),
            KitSection("cards", _("Cards"), cards_description, sheets),
        ]

    def count_paper_sheets(sections: list[KitSection]) -> float:
        record_sheet_count, piece_sheet_count, card_page_count = (len(section.sheets) for section in sections)
        return (
            record_sheet_count + piece_sheet_count + card_page_count / (2 if game.print_settings.is_double_sided else 1)
        )

    area = get_text_area(game.print_settings.sheet)
    fits_on_page = all(face.size[0] <= area.width and face.size[1] <= area.height for face in reference_faces)
    can_move_reference_cards = (
        bool(reference_faces) and fits_on_page and bool(plan.missions or (game.mission.is_stealth and not other_decks))
    )
    host_sections: list[str] = [
        host_section
        for host_section in ("pieces", "record")
        if can_move_reference_cards and host_section in game.pages.contents
    ]
    if other_decks or not host_sections:
        host_sections.insert(0, "cards")
    return min(map(build_sections, host_sections), key=count_paper_sheets)


def _order_sections(game: Game, sections: list[KitSection]) -> list[KitSection]:
    ordered_sections = []
    for entry in game.pages.contents:
        if isinstance(entry, CustomPage):
            ordered_sections.append(build_custom_page_section(game, entry))
        else:
            ordered_sections += [section for section in sections if section.kind == entry]
    return [section for section in ordered_sections if section.sheets]
