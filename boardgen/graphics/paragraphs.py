"""Typesets headings and paragraphs, with bold text and color swatches, as stackable blocks."""

import re
from dataclasses import dataclass, replace

from boardgen.geometry.boxes import Box
from boardgen.graphics.images.bitmaps import tint_black_icon
from boardgen.graphics.images.loader import make_icon_bitmap
from boardgen.graphics.patrol_symbols import draw_patrol_swatch
from boardgen.graphics.shapes import Drawing, Group, ImageShape, Polyline, Shape, Text
from boardgen.i18n.display_names import translate_color_name
from boardgen.model.colors import DARK
from boardgen.model.map import Patrol
from boardgen.typography.fonts.direction import isolate_direction, starts_right_to_left
from boardgen.typography.fonts.text_metrics import CAP_HEIGHT, fit_font_size
from boardgen.typography.spans import SCRIPT_SCALE, Span, is_right_to_left, to_visual_order
from boardgen.typography.text_blocks import TextBlock, break_lines

BODY_FONT_SIZE = 3.25
ACCENT_COLOR = "#2B4162"
_LEADING = 1.33
# In font sizes, with offsets measured down from the baseline.
_UNDERLINE_OFFSET = 0.14
_STRIKETHROUGH_OFFSET = -0.28
_DECORATION_WIDTH = 0.06


@dataclass(frozen=True)
class Block:
    """A unit of a column that is never split across columns or pages."""

    drawing: Drawing
    space_before: float = 0
    keep_with_next: bool = False


def format_spans(template: str, **values: object) -> list[Span]:
    """Expand `*bold*` and `{name}` in `template`. Values are not parsed; a patrol adds its swatch."""
    spans = []
    for index, part in enumerate(template.split("*")):
        for piece_index, piece in enumerate(re.split(r"\{(\w+)\}", part)):
            value = values[piece] if piece_index % 2 else piece
            if isinstance(value, Patrol):
                spans += [Span("", swatch_patrol=value), Span(translate_color_name(value.name), True)]
            elif isinstance(value, list):
                spans += value
            elif value != "":
                spans.append(Span(isolate_direction(str(value)) if piece_index % 2 else piece, bool(index % 2)))
    return spans


def draw_text_line(
    line: list[Span], position: complex, size: float, color: str, anchor_fraction: float = 0
) -> list[Shape]:
    """Draw the spans of `line`, with `anchor_fraction` of their width to the left of `position`."""
    runs = to_visual_order(line)
    widths = [run.measure_width(size) for run in runs]
    position -= anchor_fraction * sum(widths)
    shapes: list[Shape] = []
    for run, width in zip(runs, widths):
        center = position + width / 2 - 0.33j * size
        if run.swatch_patrol:
            shapes += draw_patrol_swatch(run.swatch_patrol, center - 0.08 * size, size * 0.53)
        elif run.icon:
            icon_width = width - 0.12 * size
            shapes.append(
                ImageShape(
                    Box.from_center(center, icon_width, icon_width / run.icon.aspect_ratio),
                    tint_black_icon(make_icon_bitmap(run.icon), color),
                )
            )
        elif run.text:
            run_size = SCRIPT_SCALE * size if run.baseline_shift else size
            baseline = position - 1j * run.baseline_shift * size
            shapes.append(Text(baseline, run.text, run_size, color, run.bold, italic=run.italic, typefaces=run.faces))
            shapes += _draw_decorations(run, baseline, width, run_size, color)
        position += width
    return shapes


def _draw_decorations(span: Span, origin: complex, width: float, size: float, color: str) -> list[Shape]:
    """Return the underline and the strikethrough of `span`, whose baseline starts at `origin`."""
    decorations = ((span.underline, _UNDERLINE_OFFSET), (span.strikethrough, _STRIKETHROUGH_OFFSET))
    starts = [origin + 1j * offset * size for is_enabled, offset in decorations if is_enabled]
    return [Polyline([start, start + width], color, _DECORATION_WIDTH * size) for start in starts]


def draw_text_block(block: TextBlock, color: str) -> list[Shape]:
    shapes = []
    baseline = block.box.top + block.size * (block.leading + CAP_HEIGHT) / 2
    for line in block.lines:
        left = block.box.left + (0 if line.right_to_left else line.indent)
        width = block.box.width - line.indent
        anchor_fractions = {"start": int(line.right_to_left), "left": 0, "center": 0.5, "right": 1}
        anchor_fraction = anchor_fractions["start" if line.is_list_item else block.align]
        shapes += draw_text_line(
            line.spans, complex(left + anchor_fraction * width, baseline + line.top), block.size, color, anchor_fraction
        )
    return shapes


def typeset_paragraph(
    spans: list[Span],
    width: float,
    list_marker: str = "",
    size: float = BODY_FONT_SIZE,
    color: str = DARK,
    leading: float = _LEADING,
    accent_color: str = ACCENT_COLOR,
) -> list[Block]:
    """Return one block per line, with `keep_with_next` set to prevent widows and orphans."""
    indent = 0.0
    if list_marker:
        indent = (2.0 if len(list_marker) > 2 else 1.5) * size
    space_above = size * (0.25 if list_marker else 0.5)
    lines = break_lines(spans, size, width - indent)
    blocks = []
    for index, line in enumerate(lines):
        if is_right_to_left(spans):
            shapes = draw_text_line(line, complex(width - indent, size), size, color, anchor_fraction=1)
            marker_shape = Text(complex(width, size), list_marker, size, accent_color, True, "end")
        else:
            shapes = draw_text_line(line, complex(indent, size), size, color)
            marker_shape = Text(complex(0, size), list_marker, size, accent_color, True)
        if list_marker and not index:
            shapes.append(marker_shape)
        space_before = space_above if index == 0 else 0
        keep_with_next = len(lines) > 1 and index in (0, len(lines) - 2)
        blocks.append(Block(Drawing((width, size * leading), shapes), space_before, keep_with_next))
    return blocks


def typeset_heading(text: str, width: float, is_major: bool = False, accent: str = ACCENT_COLOR) -> Block:
    size = 5.2 if is_major else 3.8
    text_shape = Text(complex(0, size), text, fit_font_size(text, size, width, True), accent, True)
    if starts_right_to_left(text):
        text_shape = replace(text_shape, position=text_shape.position + width, anchor="end")
    shapes: list[Shape] = [text_shape]
    if not is_major:
        return Block(Drawing((width, 4.6), shapes), space_before=3, keep_with_next=True)
    shapes.append(Polyline([7.3j, width + 7.3j], accent, 0.5))
    return Block(Drawing((width, 8), shapes, bookmark=text), space_before=5.5, keep_with_next=True)


def stack_blocks(blocks: list[Block], width: float) -> Drawing:
    shapes = []
    top = -blocks[0].space_before if blocks else 0.0
    for block in blocks:
        top += block.space_before
        shapes.append(Group(block.drawing.shapes, complex(0, top)))
        top += block.drawing.size[1]
    bookmark = next((block.drawing.bookmark for block in blocks if block.drawing.bookmark), "")
    return Drawing((width, top), shapes, bookmark)


def join_icon_and_text(icon: Drawing, blocks: list[Block], width: float, gap: float = 3) -> Block:
    """Return a block with `icon` at the left of `blocks`, which must fit the remaining width."""
    text = stack_blocks(blocks, width)
    height = max(icon.size[1], text.size[1])
    shapes = [
        Group(icon.shapes, complex(0, (height - icon.size[1]) / 2)),
        Group(text.shapes, complex(icon.size[0] + gap, (height - text.size[1]) / 2)),
    ]
    return Block(Drawing((width, height), shapes), 1.8)
