"""Tests whether typeset text fits inside a non-rectangular box, such as a circle or a hexagon."""

from collections.abc import Callable

from boardgen.geometry.boxes import Box
from boardgen.model.card_templates import BoxShape, TemplateBox
from boardgen.typography.spans import measure_line_width
from boardgen.typography.text_blocks import TextBlock

_CLEARANCE = 0.3  # mm
_GLYPH_HEIGHT_RATIO = 0.9  # including ascenders and descenders, relative to the font size
# Each outline's half-width at the height y, in a box from -1 to 1.
_HALF_WIDTH_BY_SHAPE: dict[BoxShape, Callable[[float], float]] = {
    "circle": lambda y: max(0, 1 - y * y) ** 0.5,
    "diamond": lambda y: 1 - abs(y),
    "hexagon": lambda y: min(1, 2 - 2 * abs(y)),
    "shield": lambda y: 1 - max(0, y) ** 2.2,
}


def is_inside_outline(block: TextBlock, template_box: TemplateBox, box: Box) -> bool:
    """Return False if `block` is centered in `template_box.shape`, and a line crosses the outline."""
    shape_name = template_box.shape
    if shape_name == "rectangle" or (template_box.align, template_box.valign) != ("center", "middle"):
        return True
    box = box.expand(-_CLEARANCE)
    for line in block.lines:
        center_y = block.box.top + line.top + block.leading * block.size / 2 - box.center.imag
        edges = (2 * center_y + sign * _GLYPH_HEIGHT_RATIO * block.size for sign in (-1, 1))
        width_fraction = min(_HALF_WIDTH_BY_SHAPE[shape_name](edge / box.height) for edge in edges)
        if measure_line_width(line.spans, block.size) > width_fraction * box.width:
            return False
    return True
