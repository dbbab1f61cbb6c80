"""Draws a stub: the lettered square at which an edge leaves its floor."""

from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Rect, Shape, make_label
from boardgen.model.colors import DARK, WHITE
from boardgen.typography.fonts.text_metrics import fit_font_size


def draw_stub(letter: str, position: complex, radius: float) -> list[Shape]:
    """Draw `letter` on a dark square, which cannot be mistaken for a node."""
    box = Box.from_center(position, 1.6 * radius, 1.6 * radius)
    return [
        Rect(box, DARK, WHITE, radius / 18, radius / 6),
        Rect(box.expand(-radius / 7), None, WHITE, radius / 30, radius / 12),
        make_label(position, letter, fit_font_size(letter, radius, 1.1 * radius, True), WHITE),
    ]
