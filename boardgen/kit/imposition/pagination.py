"""Flows blocks of text and images into columns and pages."""

from boardgen.geometry.boxes import Box
from boardgen.graphics.paragraphs import Block, stack_blocks
from boardgen.graphics.shapes import Drawing, Group, Shape
from boardgen.kit.imposition.sheet import Sheet
from boardgen.layout.page.printable_area import get_body_area
from boardgen.model.print_settings import Paper

_GUTTER = 7.0


def get_text_area(paper: Paper) -> Box:
    return get_body_area(paper).expand(-4)


def compute_column_width(paper: Paper, column_count: int) -> float:
    return (get_text_area(paper).width - _GUTTER * (column_count - 1)) / column_count


def measure_blocks_height(blocks: list[Block]) -> float:
    return sum(block.space_before + block.drawing.size[1] for block in blocks)


def paginate_blocks(
    blocks: list[Block],
    paper: Paper,
    column_count: int,
    sheet_name: str,
    header: Block | None = None,
    bottom_margin: float = 0,
) -> list[Sheet]:
    """Flow `blocks` into sheets, repeating `header` at the top of each column after the first."""
    if not blocks:
        return []
    area = get_text_area(paper)
    height = area.height - bottom_margin
    width = compute_column_width(paper, column_count)
    columns: list[list[Block]] = [[]]
    used_height = 0.0
    pending_blocks = []
    for block in blocks:
        pending_blocks.append(block)
        if block.keep_with_next and block is not blocks[-1]:
            continue
        # A group that is too tall for any column is split into single blocks.
        groups = (
            [pending_blocks]
            if measure_blocks_height(pending_blocks) <= height
            else [[single_block] for single_block in pending_blocks]
        )
        for group in groups:
            if columns[-1] and used_height + measure_blocks_height(group) > height:
                columns.append([header] if header else [])
                used_height = header.drawing.size[1] if header else 0
            dropped_space = 0 if columns[-1] else group[0].space_before  # none at the top of a column
            used_height += measure_blocks_height(group) - dropped_space
            columns[-1] += group
        pending_blocks = []
    sheets = []
    for start_index in range(0, len(columns), column_count):
        drawings = [stack_blocks(column, width) for column in columns[start_index : start_index + column_count]]
        shapes: list[Shape] = [
            Group(drawing.shapes, area.top_left + column_index * (width + _GUTTER))
            for column_index, drawing in enumerate(drawings)
        ]
        bookmark = next((drawing.bookmark for drawing in drawings if drawing.bookmark), "")
        sheets.append(Sheet(sheet_name, shapes, area, bookmark))
    return sheets


def draw_two_columns(left_blocks: list[Block], right_blocks: list[Block], paper: Paper) -> Drawing:
    width = compute_column_width(paper, 2)
    columns = [stack_blocks(left_blocks, width), stack_blocks(right_blocks, width)]
    shapes = [Group(column.shapes, column_index * (width + _GUTTER)) for column_index, column in enumerate(columns)]
    return Drawing((compute_column_width(paper, 1), max(column.size[1] for column in columns)), shapes)


def draw_balanced_columns(blocks: list[Block], paper: Paper) -> Drawing:
    """Draw `blocks` as two columns of similar height, breaking before a paragraph or a heading."""
    break_indices = [
        index for index in range(1, len(blocks)) if blocks[index].space_before and not blocks[index - 1].keep_with_next
    ]
    best_break_index = min(
        [len(blocks), *break_indices],
        key=lambda index: max(measure_blocks_height(blocks[:index]), measure_blocks_height(blocks[index:])),
    )
    return draw_two_columns(blocks[:best_break_index], blocks[best_break_index:], paper)
