"""Draws the designer's cover image, and typesets the blocks of the designer's Markdown pages."""

from dataclasses import replace

from boardgen.artwork.illustrations.palette import darken_accent
from boardgen.artwork.illustrations.title import draw_title_text
from boardgen.diagnostics.errors import make_spec_error
from boardgen.geometry.boxes import Box
from boardgen.graphics.images.fitting import fit_image
from boardgen.graphics.images.loader import make_card_bitmaps
from boardgen.graphics.paragraphs import Block, typeset_paragraph
from boardgen.graphics.shapes import Circle, Drawing, Group, ImageShape, Polyline, Rect, Shape
from boardgen.model.colors import DARK
from boardgen.model.game import Game
from boardgen.model.images import SourceImage
from boardgen.model.pages import Cover, MarkdownBlock
from boardgen.model.print_settings import Size
from boardgen.typography.markup import parse_paragraphs
from boardgen.typography.spans import Span

_TITLE_FONT_SIZE = 9.0
_BODY_FONT_SIZE = 3.9
_CAPTION_FONT_SIZE = 3.0
_LEADING = 1.45
_INDENT_WIDTH = 6.0
_MAX_IMAGE_HEIGHT_RATIO = 0.4  # relative to the page height
_MIN_DPI = 100  # limits the enlargement of a small image
_MM_PER_INCH = 25.4
_TITLE_AREA_ASPECT = 0.36  # height over width of the area that a cover title is sized for
_GRADIENT_STEP_COUNT = 24
_GRADIENT_STEP_OPACITY = 0.035


def _make_image_shape(game: Game, image: SourceImage, box: Box) -> ImageShape:
    bitmap = make_card_bitmaps({image: box.width}, game.print_settings.dpi)[image]
    if isinstance(bitmap, ValueError):
        raise make_spec_error(game.location, str(bitmap))
    return ImageShape(box, bitmap)


def draw_custom_cover(game: Game, cover: Cover, subtitle: str, max_size: Size) -> Drawing:
    """Draw the cover image uncropped, so the result can be shorter than `max_size`."""
    width, height = max_size
    color = darken_accent(game.theme.accent)
    title = game.title
    # The low-ink filter darkens light text, which would then be illegible over an image.
    is_title_above = cover.title_placement == "above" or (
        cover.title_placement == "over" and game.print_settings.low_ink
    )
    title_shapes, title_bottom = draw_title_text(title, subtitle, (width, min(height, _TITLE_AREA_ASPECT * width)))
    image_box = fit_image(cover.image, Box(0, title_bottom + 3 if is_title_above else 0, width, height), align_y=0)
    # The title's background color also fills any space beside the image.
    shapes: list[Shape] = [Rect(Box(0, 0, width, image_box.bottom), color), *title_shapes] if is_title_above else []
    shapes.append(_make_image_shape(game, cover.image, image_box))
    if cover.title_placement == "over" and not is_title_above:
        title_shapes, title_bottom = draw_title_text(
            title, subtitle, (image_box.width, min(image_box.height, 0.6 * image_box.width))
        )
        shapes.append(
            Group([_draw_title_gradient(image_box.width, title_bottom, color), *title_shapes], image_box.top_left)
        )
    return Drawing((width, image_box.bottom), shapes)


def _draw_title_gradient(width: float, bottom: float, color: str) -> Shape:
    """Draw a backdrop that fades out below `bottom`, so the title is legible over any image."""
    step_bottoms = (bottom * (1 + 0.5 * step / _GRADIENT_STEP_COUNT) for step in range(_GRADIENT_STEP_COUNT))
    return Group(
        [Rect(Box(0, 0, width, step_bottom), color) for step_bottom in step_bottoms], opacity=_GRADIENT_STEP_OPACITY
    )


def typeset_markdown_block(game: Game, markdown_block: MarkdownBlock, max_size: Size) -> list[Block]:
    width, height = max_size
    accent = darken_accent(game.theme.accent)
    if markdown_block.kind == "rule":
        dots = [Circle(complex(width / 2 + 4 * dot_offset, 3), 0.6, accent) for dot_offset in (-1, 0, 1)]
        return [Block(Drawing((width, 6), dots), 2)]
    if markdown_block.image:
        return _typeset_figure(game, markdown_block, markdown_block.image, (width, _MAX_IMAGE_HEIGHT_RATIO * height))
    if markdown_block.kind == "title":
        line_blocks = _typeset_block_text(game, markdown_block, width, _TITLE_FONT_SIZE, color=accent)
        underline = Block(Drawing((width, 4), [Polyline([1j, width + 1j], accent, 0.6)]))
        return [replace(block, keep_with_next=True) for block in (*line_blocks, underline)]
    if markdown_block.kind == "heading":
        line_blocks = _typeset_block_text(game, markdown_block, width, 1.3 * _BODY_FONT_SIZE, color=accent)
        return [replace(block, keep_with_next=True) for block in line_blocks]
    indent = _INDENT_WIDTH * (
        markdown_block.depth - bool(markdown_block.list_marker) + (markdown_block.kind == "quote")
    )
    indent = min(indent, width / 2)
    blocks = []
    for line_block in _typeset_block_text(game, markdown_block, width - indent, _BODY_FONT_SIZE):
        shapes: list[Shape] = [Group(line_block.drawing.shapes, indent)]
        line_height = line_block.drawing.size[1]
        if markdown_block.kind == "quote":
            shapes.append(Rect(Box(indent - 4.5, 0, indent - 3.7, line_height), accent))
        blocks.append(replace(line_block, drawing=Drawing((width, line_height), shapes)))
    return blocks


def _typeset_block_text(
    game: Game, markdown_block: MarkdownBlock, width: float, font_size: float, color: str = DARK
) -> list[Block]:
    is_heading = markdown_block.kind in ("title", "heading")
    is_italic = markdown_block.kind in ("quote", "picture")
    typefaces = game.custom.title_fonts if is_heading else game.custom.body_fonts
    accent = darken_accent(game.theme.accent)
    list_marker = markdown_block.list_marker
    blocks: list[Block] = []
    for spans in parse_paragraphs(game, markdown_block.text, typefaces, is_heading, is_italic):
        first_line, *other_lines = typeset_paragraph(
            spans or [Span(" ")], width, list_marker, font_size, color, _LEADING, accent
        )
        space_before = 0 if blocks else font_size * (0.3 if list_marker else 0.8)
        blocks += [replace(first_line, space_before=space_before), *other_lines]
        list_marker = list_marker and " "  # later lines of a list item stay indented
    return blocks


def _typeset_figure(game: Game, markdown_block: MarkdownBlock, image: SourceImage, max_size: Size) -> list[Block]:
    width, height = max_size
    max_width = width if image.is_svg else min(width, image.width / _MIN_DPI * _MM_PER_INCH)
    box = fit_image(image, Box(0, 0, max_width, height), align_y=0).translate((width - max_width) / 2)
    caption_blocks = _typeset_block_text(game, markdown_block, width, _CAPTION_FONT_SIZE) if markdown_block.text else []
    image_drawing = Drawing((width, box.height + 1), [_make_image_shape(game, image, box)])
    return [Block(image_drawing, 4, keep_with_next=bool(caption_blocks)), *caption_blocks]
