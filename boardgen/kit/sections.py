"""The sections of a kit, as its table of contents lists them, and their page ranges."""

from dataclasses import dataclass

from boardgen.i18n.translation import _
from boardgen.kit.imposition.sheet import Sheet


@dataclass(frozen=True)
class KitSection:
    kind: str  # the section's key in a spec's `contents`
    name: str
    description: str
    sheets: list[Sheet]


def compute_page_ranges(sections: list[KitSection], first_page: int) -> list[range]:
    page_ranges = []
    for section in sections:
        page_ranges.append(range(first_page, first_page + len(section.sheets)))
        first_page += len(section.sheets)
    return page_ranges


def find_card_pages(sections: list[KitSection], first_page: int) -> range:
    page_ranges = zip(sections, compute_page_ranges(sections, first_page))
    return next((pages for section, pages in page_ranges if section.kind == "cards"), range(0))


def format_page_numbers(pages: range) -> str:
    return str(pages[0]) if len(pages) == 1 else f"{pages[0]}–{pages[-1]}"


def format_page_ranges(*page_ranges: range) -> str:
    """Format `page_ranges` as text such as "page 2" or "pages 1-4, 9"."""
    numbers = ", ".join(format_page_numbers(pages) for pages in page_ranges if pages)
    message = _("page {number}") if sum(map(len, page_ranges)) == 1 else _("pages {numbers}")
    return message.format(number=numbers, numbers=numbers)
