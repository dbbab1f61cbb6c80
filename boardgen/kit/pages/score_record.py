"""Builds the sheet on which the player records the stars earned in a campaign."""

from collections.abc import Sequence
from dataclasses import replace

from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.artwork.tokens.mission_pieces import MAX_STARS, compute_star_points
from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import Block
from boardgen.graphics.shapes import Drawing, Polygon, Polyline, Rect, Shape, make_label
from boardgen.i18n.translation import _, ngettext
from boardgen.kit.imposition.pagination import get_text_area, measure_blocks_height, paginate_blocks
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.kit.pages.pieces import arrange_card_rows
from boardgen.kit.plan import KitPlan
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.model.colors import WHITE, mix_colors
from boardgen.model.game import Game
from boardgen.typography.fonts.text_metrics import fit_font_size, truncate_text

_ATTEMPT_WIDTH = 36.0  # mm, for the stars and the round of one attempt
_MIN_NAME_WIDTH = 48.0
_MAX_ATTEMPTS = 3
_TEXT_HEIGHT = 57.0  # mm, above and below the rows
_GAP = 2.5
_MAX_ROW_HEIGHT = 30.0
_MIN_ROW_HEIGHT = 14.0


def build_record_sheets(plan: KitPlan, reference_cards: Sequence[Drawing] = ()) -> list[Sheet]:
    """Build the record sheet, with `reference_cards` at the bottom to be cut off."""
    if not plan.missions:
        return []
    paper = plan.game.print_settings.sheet
    area = get_text_area(paper)
    card_blocks = arrange_card_rows(reference_cards, area.width)
    mission_games = list(plan.missions.values())
    blocks = _build_record_blocks(
        plan.game, mission_games, area.width, area.height - measure_blocks_height(card_blocks)
    )
    if card_blocks:
        free_height = max(0, area.height - measure_blocks_height([*blocks, *card_blocks]) - 1)
        card_blocks[0] = replace(card_blocks[0], space_before=card_blocks[0].space_before + free_height)
    return paginate_blocks([*blocks, *card_blocks], paper, 1, _("Your record"))


def _build_record_blocks(campaign: Game, mission_games: list[KitPlan], width: float, height: float) -> list[Block]:
    """Build a row for each mission, with as many attempts as `width` allows."""
    column = ColumnBuilder(campaign, width)
    column.add_chapter(_("Your record"))
    column.add_paragraph(
        _(
            "After each win, colour in the stars that you earned. If the round marker is still on its track, "
            "write down the round too."
        )
    )
    column.add_paragraph(_("Win a mission to go on to the next. Come back to it for more stars whenever you like."))
    attempt_count = max(1, min(_MAX_ATTEMPTS, int((width - _MIN_NAME_WIDTH) / _ATTEMPT_WIDTH)))
    row_height = max(_MIN_ROW_HEIGHT, min(_MAX_ROW_HEIGHT, (height - _TEXT_HEIGHT) / len(mission_games) - _GAP))
    color = darken_accent(campaign.theme.accent)
    for number, plan in enumerate(mission_games, 1):
        column.blocks.append(
            Block(_draw_mission_row(number, plan, attempt_count, Box(0, 0, width, row_height), color), _GAP)
        )
    max_stars = sum(map(_get_max_stars, mission_games))
    total_message = ngettext(
        "Add up your best of each mission: ______ of {count} star.",
        "Add up your best of each mission: ______ of {count} stars.",
        max_stars,
    )
    column.add_section(_("Total"))
    column.add_paragraph(total_message, count=max_stars)
    return column.blocks


def _get_max_stars(plan: KitPlan) -> int:
    """Return the stars available in the mission of `plan`, which is one fewer if it has no par."""
    return MAX_STARS if plan.proofs.par else MAX_STARS - 1


def _draw_mission_row(number: int, plan: KitPlan, attempt_count: int, box: Box, color: str) -> Drawing:
    names_right = box.right - attempt_count * _ATTEMPT_WIDTH
    left_center = 1j * box.center.imag
    title = plan.game.title
    title_width = names_right - 13
    font_size = max(2.8, fit_font_size(title, 4.4, title_width, True))
    shapes: list[Shape] = [
        Rect(box, None, color, 0.35, 2),
        make_label(left_center + 5.5, str(number), 6, color),
        make_label(
            left_center + 11 - 2j, truncate_text(title, font_size, title_width, True), font_size, anchor="start"
        ),
    ]
    if par := plan.proofs.par:
        shapes.append(
            make_label(left_center + 11 + 3j, _("Par: {par}").format(par=par), 3, MUTED_COLOR, False, "start")
        )
    for index in range(attempt_count):
        left = names_right + index * _ATTEMPT_WIDTH
        shapes += _draw_attempt_cell(Box(left, box.top, left + _ATTEMPT_WIDTH, box.bottom), _get_max_stars(plan), color)
    return Drawing((box.width, box.height), shapes)


def _draw_attempt_cell(box: Box, star_count: int, color: str) -> list[Shape]:
    radius = min(4.6, box.height / 4)
    first_star_center = complex(box.center.real - 1.1 * radius * (star_count - 1), box.top + 0.36 * box.height)
    baseline = 1j * (box.bottom - 0.13 * box.height)
    round_label = make_label(baseline + box.left + 3 - 1j, _("Round"), 2.8, MUTED_COLOR, False, "start")
    return [
        Polyline([box.top_left, complex(box.left, box.bottom)], mix_colors(color, WHITE, 0.6), 0.25),
        *(
            Polygon(compute_star_points(first_star_center + 2.2 * radius * index, radius), None, MUTED_COLOR, 0.3)
            for index in range(star_count)
        ),
        round_label,
        Polyline([baseline + round_label.left + round_label.width + 1.5, baseline + box.right - 3], MUTED_COLOR, 0.2),
    ]
