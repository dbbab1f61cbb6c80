"""Builds the solution pages, which are printed upside down so that nobody reads one by accident."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from boardgen.graphics.paragraphs import ACCENT_COLOR, BODY_FONT_SIZE, Block, format_spans, typeset_paragraph
from boardgen.graphics.shapes import Group, Shape, make_label
from boardgen.i18n.translation import _
from boardgen.kit.imposition.pagination import compute_column_width, get_text_area, paginate_blocks
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.kit.plan import KitPlan
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.layout.map_layout import MapLayout
from boardgen.model.print_settings import Paper
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.rulebook.chapters import SETUP_TITLES
from boardgen.rulebook.solution_text import build_solution_text
from boardgen.solver.result import Solution
from boardgen.typography.fonts.text_metrics import fit_font_size

_SPOILER_WARNING_HEIGHT = 22.0
_NARROW_COLUMN_WIDTH = 60.0
_SMALL_FONT_SIZE = 2.8


def build_solution_sheets(plans: Sequence[tuple[str, KitPlan]], paper: Paper) -> list[Sheet]:
    """Typeset the solutions of each (heading, plan) in `plans`, in a smaller font if there are several."""
    solved_setups = [entry for title, plan in plans for entry in _iter_solved_setups(title, plan)]
    if len(solved_setups) > 1:
        name = _("Solutions")
        warning = _("Spoiler: the solutions")
        column_count = max(2, int(get_text_area(paper).width / _NARROW_COLUMN_WIDTH))
        font_size = _SMALL_FONT_SIZE
    else:
        name = _("Solution")
        warning = _("Spoiler: the solution")
        column_count = 2
        font_size = BODY_FONT_SIZE
    width = compute_column_width(paper, column_count)
    blocks = [block for entry in solved_setups for block in _typeset_solution(*entry, width, font_size)]
    return [
        _rotate_with_warning(sheet, warning)
        for sheet in paginate_blocks(blocks, paper, column_count, name, bottom_margin=_SPOILER_WARNING_HEIGHT)
    ]


def _iter_solved_setups(title: str, plan: KitPlan) -> Iterator[tuple[str, MapLayout, Solution]]:
    """Yield the heading, layout and solution of each set-up of `plan` that has a solution."""
    if not (layout := plan.map):
        return
    if plan.proofs.solution:
        yield title, layout, plan.proofs.solution
    for difficulty, mission in layout.game.mission.alternate_setups.items():
        name = _(SETUP_TITLES[difficulty])
        if (proof := plan.proofs.by_setup.get(difficulty)) and proof.solution:
            setup_layout = replace(layout, game=replace(layout.game, mission=mission))
            yield f"{title} · {name}" if title else name, setup_layout, proof.solution


def _typeset_solution(title: str, layout: MapLayout, solution: Solution, width: float, font_size: float) -> list[Block]:
    """Typeset each line as one text run, since PDF viewers copy upside-down runs in reverse order."""
    column = ColumnBuilder(layout.game, width)
    round_number = 0
    for paragraph in build_solution_text(build_arrow_level(layout.game.mission, layout.routing), solution).paragraphs:
        text = "".join(span.text for span in column.format_sentences(paragraph.sentences))
        if paragraph.kind == "chapter":
            column.add_chapter(title or text)
            continue
        if paragraph.kind == "step":
            round_number += 1
            text = f"{round_number}. {text}"
        column.blocks += typeset_paragraph(format_spans("{words}", words=text), width, size=font_size)
    return column.blocks


def _rotate_with_warning(sheet: Sheet, warning: str) -> Sheet:
    area = sheet.content_box
    top_center = complex(area.center.real, area.top)
    hint = _("It is printed upside down. Put this page aside, and play first.")
    shapes: list[Shape] = [
        make_label(top_center + 5j, warning, fit_font_size(warning, 7, area.width, True), ACCENT_COLOR),
        make_label(top_center + 13j, hint, fit_font_size(hint, 3.6, area.width), MUTED_COLOR, False),
        Group(sheet.shapes, 2 * area.center, rotation=180),
    ]
    return replace(sheet, shapes=shapes)
