"""Draws the furniture of an office, a bank or a storeroom."""

from boardgen.artwork.scenery.furniture_canvas import (
    ENAMEL,
    GOLD,
    LEAF,
    LINEN,
    OAK,
    SAGE,
    SLATE,
    SOOT,
    STEEL,
    WALNUT,
    WATER,
    WINE,
    FurnitureCanvas,
    define_furniture,
    make_centered_offsets,
)
from boardgen.artwork.scenery.painting import darken_color, lighten_color, make_rectangle, sample_regular_polygon
from boardgen.graphics.shapes import sample_arc


@define_furniture(15, 10, "wall")
def draw_desk(canvas: FurnitureCanvas) -> None:
    canvas.add_chair(3j, -1j, WINE)
    canvas.add_rect(-1.8j, 15, 6.4, WALNUT, 0.4)
    canvas.add_rect(-1.4j, 7, 4, SAGE)
    canvas.add_polygons([make_rectangle(-1.3j, 2.2, 2.9, 0.97 + 0.24j), make_rectangle(-5.4 - 1.8j, 2.3, 3)], LINEN)
    canvas.add_circle(5.5 - 2.8j, 1.2, GOLD)


@define_furniture(16, 16, "open")
def draw_table(canvas: FurnitureCanvas) -> None:
    for direction in sample_regular_polygon(1, 4):
        canvas.add_chair(direction * 6.2, -direction, SLATE)
    canvas.add_rect(0j, 10.4, 10.4, OAK, 2.6)
    canvas.add_polygons([make_rectangle(-1.8 - 1.4j, 2.2, 3, 0.9 + 0.4j), make_rectangle(2.2 + 1.6j, 3, 2.2)], LINEN)
    canvas.add_dots([2 - 2.4j, -2 + 2.6j], ENAMEL, 1.2)


@define_furniture(27, 10, "open")
def draw_counter(canvas: FurnitureCanvas) -> None:
    for x in make_centered_offsets(3, 8.6):
        canvas.add_chair(x - 3.2j, 1j, SAGE)
    canvas.add_rect(1.8j, 27, 6, WALNUT, 0.8)
    canvas.add_rect(3.6j, 27, 2.2, LINEN, 0.6)
    canvas.add_lines(
        [(x - 0.9j, x + 2.4j) for x in make_centered_offsets(4, 8.6)] + [(-12.9 + 2.4j, 12.9 + 2.4j)], GOLD, 0.55
    )
    canvas.add_polygons(
        [make_rectangle(x + 1.6 + 0.5j, 2.4, 1.3) for x in make_centered_offsets(3, 8.6)], lighten_color(LEAF, 0.4)
    )
    canvas.add_polygons([make_rectangle(x - 1.8 + 0.5j, 2.2, 2) for x in make_centered_offsets(3, 8.6)], SLATE)


@define_furniture(14, 6, "wall")
def draw_cabinets(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(1.2j, 3.6, 3.6, LINEN)
    canvas.add_lines([(complex(-1.3, y), complex(1.3, y)) for y in (1.7, 2.3)], OAK, 0.3)
    for x in make_centered_offsets(3, 4.6):
        canvas.add_rect(x - 0.9j, 4.5, 4.2, STEEL)
    canvas.add_lines([(x - 0.8 + 0.6j, x + 0.8 + 0.6j) for x in make_centered_offsets(3, 4.6)], SLATE, 0.4)


@define_furniture(11, 11, "wall")
def draw_safe(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 11, 11, SLATE, 1)
    canvas.add_rect(0j, 8.8, 8.8, STEEL, 0.6)
    canvas.add_dots(make_rectangle(0j, 7, 7), SLATE, 0.7)
    canvas.add_lines(
        [sample_arc(0j, 2.2, 0, 360), *((0j, tip) for tip in sample_regular_polygon(3.1, 6))],
        darken_color(GOLD, 0.2),
        0.5,
    )
    canvas.add_circle(0j, 0.9, GOLD)


@define_furniture(14, 11, "open")
def draw_gold(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 14, 11, WALNUT)
    canvas.add_polygons(
        [
            make_rectangle(complex(x, y), 3.9, 2.1)
            for x in make_centered_offsets(3, 4.2)
            for y in make_centered_offsets(4, 2.4)
        ],
        darken_color(GOLD, 0.08),
    )
    top_bar_centers = [complex(x, y) for x in make_centered_offsets(2, 4.2) for y in make_centered_offsets(3, 2.4)]
    canvas.add_polygons([make_rectangle(position, 3.9, 2.1) for position in top_bar_centers], lighten_color(GOLD, 0.2))
    canvas.add_lines([(position - 1.1 - 0.3j, position + 0.6 - 0.3j) for position in top_bar_centers], LINEN, 0.3)


@define_furniture(21, 5, "wall")
def draw_deposits(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 21, 5, SLATE)
    doors = [complex(x, y) for x in make_centered_offsets(7, 2.85) for y in make_centered_offsets(2, 2.15)]
    canvas.add_polygons([make_rectangle(position, 2.5, 1.8) for position in doors], lighten_color(GOLD, 0.3))
    canvas.add_dots(doors, SOOT, 0.45)


@define_furniture(14, 5, "wall")
def draw_bench(canvas: FurnitureCanvas) -> None:
    canvas.add_polygons([make_rectangle(x, 0.9, 5) for x in (-5.6, 5.6)], SOOT)
    canvas.add_polygons([make_rectangle(1j * y, 14, 1.2) for y in make_centered_offsets(3, 1.5)], OAK)


@define_furniture(13, 11, "wall")
def draw_crates(canvas: FurnitureCanvas) -> None:
    for position, side, direction in ((-3.1 - 2.2j, 6.4, 1), (3.4 - 2.7j, 5.4, 1), (1.6 + 2.7j, 4.4, 0.96 + 0.28j)):
        canvas.add_polygon(make_rectangle(position, side, side, direction), OAK)
        lid = make_rectangle(position, side - 1.4, side - 1.4, direction)
        canvas.add_lines([[*lid, lid[0], lid[2]], lid[1::2]], WALNUT, 0.3)


@define_furniture(8, 7, "flat")
def draw_papers(canvas: FurnitureCanvas) -> None:
    for position, direction in ((-1.8 - 0.8j, 0.94 + 0.34j), (0.2 + 1j, 0.9 - 0.44j), (2.2 - 1j, 0.98 + 0.2j)):
        canvas.add_polygon(make_rectangle(position, 2.8, 3.7, direction), LINEN)
        canvas.add_lines(
            [
                (position + direction * complex(-0.8, y), position + direction * complex(0.8, y))
                for y in make_centered_offsets(3, 0.8)
            ],
            STEEL,
        )


@define_furniture(8, 7, "flat")
def draw_puddle(canvas: FurnitureCanvas) -> None:
    canvas.add_lobed_circle(-0.6, 3.3, 5, WATER)
    canvas.add_lobed_circle(3 + 2j, 1, 4, WATER)
    canvas.add_lines([sample_arc(-0.6, 1.7, 190, 270)], ENAMEL, 0.35)
