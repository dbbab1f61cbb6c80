"""The printable regions of a sheet of paper."""

from boardgen.geometry.boxes import Box
from boardgen.model.print_settings import Paper, Size

FOOTER_HEIGHT = 7.0
TILE_MARGIN = 4.2  # around each tile, for crop marks and the neighbors' names


def get_printable_area(paper: Paper) -> Box:
    return Box(0, 0, *paper.size).expand(-paper.margin)


def get_body_area(paper: Paper) -> Box:
    """Return the printable area above the footer."""
    box = get_printable_area(paper).expand(-0.3)
    return Box(box.left, box.top, box.right, box.bottom - FOOTER_HEIGHT)


def get_max_tile_size(paper: Paper) -> Size:
    """Return the size of the largest part of a board that fits on one sheet."""
    box = get_body_area(paper).expand(-TILE_MARGIN)
    return box.width, box.height
