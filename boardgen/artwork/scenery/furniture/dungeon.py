"""Draws the furniture and objects of a dungeon or a cave."""

from boardgen.artwork.scenery.furniture_canvas import (
    ENAMEL,
    FLAME,
    GOLD,
    LEAF,
    LINEN,
    OAK,
    RUST,
    SAGE,
    SLATE,
    SOOT,
    STEEL,
    STONE,
    WALNUT,
    WATER,
    WINE,
    FurnitureCanvas,
    define_furniture,
    make_centered_offsets,
)
from boardgen.artwork.scenery.painting import darken_color, lighten_color, make_rectangle, sample_regular_polygon
from boardgen.graphics.shapes import sample_arc


@define_furniture(19, 9, "open")
def draw_tomb(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 19, 9, darken_color(STONE, 0.12))
    canvas.add_polygon(
        [-8.2 - 2.2j, -4.6 - 3.5j, 8.2 - 2.2j, 8.2 + 2.2j, -4.6 + 3.5j, -8.2 + 2.2j], lighten_color(STONE, 0.3)
    )
    canvas.add_polygon([-4.4 - 2j, 6.6 - 1j, 6.6 + 1j, -4.4 + 2j], LINEN)
    canvas.add_circle(-5.8, 1.3, LINEN)
    canvas.add_lines([(-3, 5.4), (-1.4 - 1.2j, -1.4 + 1.2j)], SLATE, 0.45)


@define_furniture(17, 9, "wall")
def draw_altar(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 17, 9, lighten_color(STONE, 0.2))
    canvas.add_rect(-1j, 13.6, 5.6, darken_color(STONE, 0.15))
    canvas.add_rect(-0.2j, 5.4, 7.4, WINE, 0)
    canvas.add_polygons([make_rectangle(x - 1j, 1.8, 2.6) for x in (-0.9, 0.9)], LINEN)
    canvas.add_dots([-5 - 1j, 5 - 1j], LINEN, 1.8)
    canvas.add_dots([-5 - 1j, 5 - 1j], RUST, 0.8)


@define_furniture(11, 8, "wall")
def draw_chest(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(-1j, 9.6, 5.8, WALNUT, 0.7)
    canvas.add_lines([(complex(-4.6, y), complex(4.6, y)) for y in (-2, 0)], darken_color(WALNUT, 0.3))
    canvas.add_polygons(
        [make_rectangle(-3 - 1j, 1, 5.8), make_rectangle(3 - 1j, 1, 5.8), make_rectangle(1.5j, 1.5, 1.5)], GOLD
    )
    for position in (4.6 + 2.8j, 3.2 + 3.2j, -2.6 + 3.1j):
        canvas.add_circle(position, 0.6, GOLD)


@define_furniture(12, 11, "wall")
def draw_barrels(canvas: FurnitureCanvas) -> None:
    for position in (-3 - 2.5j, 3 - 2.5j, 2.5j):
        canvas.add_circle(position, 2.9, WALNUT)
        canvas.add_circle(position, 2.2, OAK)
        canvas.add_lines([(position + complex(x, -1.9), position + complex(x, 1.9)) for x in (-0.7, 0.7)], WALNUT)


@define_furniture(9, 9, "open")
def draw_brazier(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(0j, foot) for foot in sample_regular_polygon(4.1, 4, 0.5)], SOOT, 0.9)
    canvas.add_circle(0j, 3.2, SOOT)
    for radius, color in ((2.7, RUST), (1.6, FLAME)):
        canvas.add_polygon(
            [tip * (0.55 if index % 2 else 1) for index, tip in enumerate(sample_regular_polygon(radius, 14))], color
        )


@define_furniture(17, 7, "wall")
def draw_weapons(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(-1.9j, 17, 2, WALNUT)
    positions = [x - 2.6 for x in make_centered_offsets(4, 2.7)]
    canvas.add_polygons(
        [[x - 0.5 - 1j, x + 0.5 - 1j, x + 0.5 + 2.4j, x + 3.4j, x - 0.5 + 2.4j] for x in positions], ENAMEL
    )
    canvas.add_lines(
        [line for x in positions for line in ((x - 3.1j, x - 1j), (x - 0.9 - 0.8j, x + 0.9 - 0.8j))], SOOT, 0.45
    )
    canvas.add_polygon([3.4 - 2.4j, 7.8 - 2.4j, 7.6 + 1j, 5.6 + 3.2j, 3.6 + 1j], WINE)
    canvas.add_lines([(5.6 - 2j, 5.6 + 2.4j), (4 - 0.5j, 7.2 - 0.5j)], GOLD, 0.4)


@define_furniture(12, 12, "wall")
def draw_cage(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 12, 12, darken_color(STONE, 0.1))
    draw_straw.draw(canvas)
    _draw_skull(canvas, 1.6 + 1j)
    frame = make_rectangle(0j, 11.2, 11.2)
    canvas.add_lines([[*frame, frame[0]], *((x - 5.6j, x + 5.6j) for x in make_centered_offsets(5, 1.9))], SOOT, 0.45)


@define_furniture(22, 13, "open")
def draw_feast(canvas: FurnitureCanvas) -> None:
    for y in (-5.3, 5.3):
        canvas.add_rect(1j * y, 19, 2.2, WALNUT)
    canvas.add_polygons([make_rectangle(1j * y, 22, 2.3) for y in make_centered_offsets(3, 2.3)], OAK)
    for position in (-7.4 - 1.6j, -4 + 1.7j, 5 - 1.6j, 8 + 1.5j):
        canvas.add_circle(position, 1.2, STEEL)
    canvas.add_rect(0.4, 5, 3.2, STEEL, 1.6)
    canvas.add_rect(0.4, 3.2, 1.9, RUST, 0.9)


@define_furniture(11, 11, "open")
def draw_cauldron(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(tip * 0.4, tip) for tip in sample_regular_polygon(4.8, 7)], WALNUT, 1.2)
    canvas.add_circle(0j, 3.8, SOOT)
    canvas.add_circle(0j, 2.9, lighten_color(LEAF, 0.2))
    canvas.add_dots([-1 - 0.8j, 1.2 + 0.2j, -0.3 + 1.4j], lighten_color(LEAF, 0.7), 0.9)


@define_furniture(13, 13, "outdoor")
def draw_well(canvas: FurnitureCanvas) -> None:
    canvas.add_circle(0j, 5.6, STONE)
    canvas.add_lines([(0j, tip) for tip in sample_regular_polygon(5.5, 11)], darken_color(STONE, 0.35))
    canvas.add_circle(0j, 3.7, darken_color(WATER, 0.35))
    canvas.add_rect(0j, 13, 1.2, WALNUT)
    canvas.add_circle(1.2j, 1.1, OAK)


@define_furniture(16, 13, "outdoor")
def draw_boulders(canvas: FurnitureCanvas) -> None:
    for position, radius in ((-2.6 - 0.8j, 5.4), (4.2 + 2.4j, 3.7), (4.4 - 3.8j, 2), (-1.6 + 5j, 1.4)):
        canvas.add_irregular_polygon(position, radius, darken_color(STONE, 0.15))
        canvas.add_irregular_polygon(position - radius * (0.12 + 0.16j), radius * 0.6, STONE, 5)


@define_furniture(11, 10, "outdoor")
def draw_mushrooms(canvas: FurnitureCanvas) -> None:
    canvas.add_lobed_circle(0j, 5, 7, darken_color(SAGE, 0.05))
    for position, radius in ((-1.8 - 1j, 2.7), (2.6 + 0.6j, 1.8), (-0.2 + 3j, 1.3)):
        canvas.add_circle(position, radius, WINE)
        canvas.add_dots([position + spot for spot in sample_regular_polygon(radius * 0.55, 5, 0.3)], LINEN, radius / 4)


@define_furniture(12, 12, "outdoor")
def draw_crystals(canvas: FurnitureCanvas) -> None:
    canvas.add_irregular_polygon(0j, 4, darken_color(STONE, 0.25))
    for tip in sample_regular_polygon(6, 6, 0.2):
        tip *= canvas.rng.uniform(0.65, 1)
        canvas.add_polygon([tip * point for point in (0, 0.7 + 0.2j, 1, 0.7 - 0.2j)], "#B3A5D1")
        canvas.add_lines([(0j, tip * 0.95)], ENAMEL)


def _draw_skull(canvas: FurnitureCanvas, position: complex) -> None:
    canvas.add_polygon([*sample_arc(position, 1.5, 130, 410), position + 0.8 + 2j, position - 0.8 + 2j], LINEN)
    canvas.add_dots([position - 0.6 + 0.2j, position + 0.6 + 0.2j], SOOT, 0.7)


@define_furniture(9, 7, "flat")
def draw_bones(canvas: FurnitureCanvas) -> None:
    for position, direction in ((1.4 + 1j, 0.8 + 0.6j), (1.8 + 0.2j, 0.7 - 0.7j)):
        half_outline = [-2.4 - 0.7j, -1.6 - 0.3j, 1.6 - 0.3j, 2.4 - 0.7j, 2.7 - 0.3j, 2.4]
        canvas.add_polygon(
            [position + direction * side * point for side in (1, -1) for point in (*half_outline, 2.7 + 0.3j)], LINEN
        )
    _draw_skull(canvas, -2.6 - 1j)


@define_furniture(9, 8, "flat")
def draw_straw(canvas: FurnitureCanvas) -> None:
    for color in (OAK, GOLD):
        midpoints = [complex(canvas.rng.uniform(-2.6, 2.6), canvas.rng.uniform(-2.2, 2.2)) for _ in range(11)]
        canvas.add_lines(
            [
                (position - direction, position + direction)
                for position, direction in zip(midpoints, sample_regular_polygon(1.5, 11))
            ],
            color,
            0.3,
        )
