"""Splits a board or a mat into tiles to glue together, and draws the assembly diagram."""

from dataclasses import dataclass

from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Drawing, Group, Polygon, Polyline, Rect, Shape, Text, compute_bounds, make_label
from boardgen.i18n.translation import N_, _
from boardgen.kit.imposition.sheet import MUTED_COLOR, Sheet
from boardgen.layout.page.printable_area import TILE_MARGIN, get_body_area
from boardgen.layout.page.tiling import TILE_OVERLAP, Tiling, find_best_tiling
from boardgen.lazy_imports import np
from boardgen.model.colors import DARK, WHITE
from boardgen.model.print_settings import Paper, Size

_LABEL_FONT_SIZE = 2.6


@dataclass(frozen=True)
class TiledBoard:
    name: str
    drawing: Drawing
    tiling: Tiling


def plan_mat_tiles(mat: Drawing, max_tile_size: Size) -> Tiling:
    shape_bounds = np.array([compute_bounds(shape).bounds for shape in mat.shapes])
    penalties = np.array([10 if isinstance(shape, Text) else 2 for shape in mat.shapes])
    return find_best_tiling(mat.size, shape_bounds, penalties, max_tile_size, lambda cell_boxes: cell_boxes, "M")


def impose_tiles(tiled_board: TiledBoard, paper: Paper) -> list[Sheet]:
    area = get_body_area(paper)
    tiling = tiled_board.tiling
    return [
        Sheet(
            _("{part} tile {name}").format(part=tiled_board.name, name=tiling.get_tile_name(*grid_position)),
            [
                _draw_tile(tiled_board.drawing, tiling, grid_position).center_at(
                    area.center, rotation=-90 if tiling.is_rotated else 0
                )
            ],
            area,
            "" if index else tiled_board.name,
        )
        for index, grid_position in enumerate(tiling.cells)
    ]


def _draw_tile(board: Drawing, tiling: Tiling, grid_position: tuple[int, int]) -> Drawing:
    """Draw the tile at `grid_position`, plus the strips on which the right and lower tiles are glued."""
    column, row = grid_position
    cell_box = tiling.cells[grid_position]
    visible_box = Box(
        cell_box.left,
        cell_box.top,
        min(board.size[0], cell_box.right + TILE_OVERLAP),
        min(board.size[1], cell_box.bottom + TILE_OVERLAP),
    )
    outer_box = Box(0, 0, visible_box.width, visible_box.height).expand(TILE_MARGIN)
    # Omit text from a strip that another tile covers, since the text would show through.
    right = cell_box.right if (column + 1, row) in tiling.cells else visible_box.right
    bottom = cell_box.bottom if (column, row + 1) in tiling.cells else visible_box.bottom
    shapes: list[Shape] = [board.crop(visible_box, 0j, text_box=Box(cell_box.left, cell_box.top, right, bottom))]
    for x in (0, cell_box.width):
        shapes += [
            Polyline([complex(x, y), complex(x, y + TILE_MARGIN - 0.8)], DARK, 0.2)
            for y in (-TILE_MARGIN, visible_box.height + 0.8)
        ]
    for y in (0, cell_box.height):
        shapes += [
            Polyline([complex(x, y), complex(x + TILE_MARGIN - 0.8, y)], DARK, 0.2)
            for x in (-TILE_MARGIN, visible_box.width + 0.8)
        ]
    center = complex(cell_box.width, cell_box.height) / 2
    inset = TILE_MARGIN / 2
    sides = (
        ((0, -1), complex(center.real, -inset), 0, N_("cut, lay on tile {name}")),
        ((-1, 0), complex(-inset, center.imag), -90, N_("cut, lay on tile {name}")),
        ((1, 0), complex(visible_box.width + inset, center.imag), 90, N_("goes under tile {name}")),
        ((0, 1), complex(center.real, visible_box.height + inset), 0, N_("goes under tile {name}")),
    )
    for (column_step, row_step), position, rotation, message in sides:
        if (column + column_step, row + row_step) in tiling.cells:
            neighbor_name = tiling.get_tile_name(column + column_step, row + row_step)
            text = _(message).format(name=neighbor_name)
            if row_step < 0 and cell_box.width < 55:
                # A narrow tile has space only for the neighbor's name, away from this tile's name.
                text = neighbor_name
                position = complex(cell_box.width - 4, -inset)
            shapes.append(
                Group([make_label(0j, text, _LABEL_FONT_SIZE, MUTED_COLOR, False)], position, rotation=rotation)
            )
    shapes.append(Polygon([2 - 1j, 4.6 - 1j, 3.3 - 3.4j], DARK))
    shapes.append(make_label(complex(5.6, -inset), tiling.get_tile_name(*grid_position), 3.2, anchor="start"))
    return Drawing((outer_box.width, outer_box.height), [Group(shapes, -outer_box.top_left)])


def draw_assembly_diagram(board: Drawing, tiling: Tiling, max_size: Size) -> Drawing:
    scale = min(max_size[0] / board.size[0], max_size[1] / board.size[1])
    shapes: list[Shape] = [Group(board.shapes, scale=scale)]
    for grid_position, cell_box in tiling.cells.items():
        box = cell_box.scale(scale)
        font_size = min(3.6, max(2.2, box.width / 3))
        label_position = complex(box.left, box.bottom) + font_size * (1 - 0.7j)
        shapes += [
            Rect(box, None, DARK, 0.4),
            Rect(Box.from_center(label_position, font_size * 2, font_size * 1.4), DARK, WHITE, 0.3, 1),
            make_label(label_position, tiling.get_tile_name(*grid_position), font_size, WHITE),
        ]
    return Drawing((board.size[0] * scale, board.size[1] * scale), shapes)
