"""One side of a sheet of paper, and the footer that every page has."""

from dataclasses import dataclass

from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Group, Polyline, Shape, Text
from boardgen.i18n.translation import _
from boardgen.layout.page.printable_area import FOOTER_HEIGHT, get_printable_area
from boardgen.model.print_settings import Paper
from boardgen.typography.fonts.text_metrics import measure_text_width, truncate_text

MUTED_COLOR = "#5A616D"
_FOOTER_FONT_SIZE = 2.5


@dataclass(frozen=True)
class Sheet:
    """One side of a sheet of paper. `content_box` determines where the footer fits."""

    name: str
    shapes: list[Shape]
    content_box: Box
    bookmark: str = ""


def format_page_number(number: int, page_count: int) -> str:
    return _("page {number} of {total}").format(number=number, total=page_count)


def render_numbered_pages(sheets: list[Sheet], paper: Paper, title: str, version: str) -> list[Drawing]:
    return [
        add_footer(sheet, paper, title, version, format_page_number(number, len(sheets)))
        for number, sheet in enumerate(sheets, 1)
    ]


def add_footer(sheet: Sheet, paper: Paper, title: str, version: str, page_label: str) -> Drawing:
    footer = _draw_footer(sheet, get_printable_area(paper), title, version, page_label)
    return Drawing(paper.size, [*sheet.shapes, *footer], sheet.bookmark)


def _draw_footer(sheet: Sheet, box: Box, title: str, version: str, page_label: str) -> list[Shape]:
    if box.bottom - sheet.content_box.bottom < FOOTER_HEIGHT - 1.5:
        if sheet.content_box.left - box.left < 2.8:
            return []
        # Draw the footer up the left margin, between the cut marks of one row of cards.
        text = Text(0j, f"{page_label} · {version}", 2.2, MUTED_COLOR)
        return [Group([text], complex(box.left + 1.9, sheet.content_box.bottom - 4), rotation=-90)]
    baseline = box.bottom - 0.9
    right_text = Text(
        complex(box.right - 0.2, baseline), f"{sheet.name} · {page_label}", _FOOTER_FONT_SIZE, MUTED_COLOR, anchor="end"
    )
    ruler_start = complex(right_text.left - (70 if box.width > 160 else 63), baseline)
    available_width = ruler_start.real - box.left - 3
    title_width = available_width - 4 - measure_text_width(version, _FOOTER_FONT_SIZE)
    left_text = f"{truncate_text(title, _FOOTER_FONT_SIZE, title_width)} · {version}"
    if measure_text_width(left_text, _FOOTER_FONT_SIZE) >= available_width:
        left_text = truncate_text(version, _FOOTER_FONT_SIZE, available_width)
    ticks = [
        Polyline([ruler_start + x, ruler_start + x - (2.4j if x % 50 == 0 else 1.3j)], MUTED_COLOR, 0.2)
        for x in range(0, 51, 10)
    ]
    return [
        Text(complex(box.left + 0.2, baseline), left_text, _FOOTER_FONT_SIZE, MUTED_COLOR),
        Polyline([ruler_start, ruler_start + 50], MUTED_COLOR, 0.2),
        *ticks,
        Text(ruler_start + 51.5, "50 mm", _FOOTER_FONT_SIZE, MUTED_COLOR),
        right_text,
    ]
