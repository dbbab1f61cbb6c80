"""Typesets a page that the designer wrote, such as the story, as a section of the kit."""

from dataclasses import replace

from boardgen.artwork.custom_pages import typeset_markdown_block
from boardgen.graphics.shapes import Drawing, Group
from boardgen.i18n.translation import _, translate_custom_text
from boardgen.kit.imposition.pagination import get_text_area, paginate_blocks
from boardgen.kit.sections import KitSection
from boardgen.model.game import Game
from boardgen.model.pages import CustomPage, MarkdownBlock
from boardgen.typography.markup import strip_markup

_MAX_TEXT_WIDTH = 150.0  # mm; longer lines are hard to read
_TOP_MARGIN = 8.0


def build_custom_page_section(game: Game, page: CustomPage) -> KitSection:
    area = get_text_area(game.print_settings.sheet)
    width = min(_MAX_TEXT_WIDTH, area.width)
    markdown_blocks = page.blocks
    titles = [markdown_block.text for markdown_block in markdown_blocks if markdown_block.kind == "title"]
    if titles:
        name = " ".join(strip_markup(game, titles[0]).split())
    elif page.role == "other":
        name = translate_custom_text(page.file_stem)
    else:
        name = _("The story") if page.role == "story" else _("Credits")
        markdown_blocks = (MarkdownBlock("title", name), *markdown_blocks)
    blocks = []
    for markdown_block in markdown_blocks:
        for block in typeset_markdown_block(game, markdown_block, (width, area.height)):
            centered_group = Group(block.drawing.shapes, complex((area.width - width) / 2, _TOP_MARGIN))
            blocks.append(replace(block, drawing=Drawing((area.width, block.drawing.size[1]), [centered_group])))
    sheets = paginate_blocks(blocks, game.print_settings.sheet, 1, name, bottom_margin=_TOP_MARGIN)
    bookmarked_sheets = [replace(sheet, bookmark="" if index else name) for index, sheet in enumerate(sheets)]
    return KitSection("page", name, "", bookmarked_sheets)
