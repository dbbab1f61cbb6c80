"""Draws the plants, vehicles and fixtures of a garden or a street."""

from boardgen.artwork.scenery.furniture_canvas import (
    ENAMEL,
    GOLD,
    LEAF,
    LINEN,
    OAK,
    RUST,
    SAGE,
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


@define_furniture(21, 21, "outdoor")
def draw_tree(canvas: FurnitureCanvas) -> None:
    canvas.add_lobed_circle(0j, 10.5, 12, darken_color(LEAF, 0.12))
    canvas.add_lobed_circle(-0.8 - 1j, 7.8, 9, LEAF)
    canvas.add_lobed_circle(-1.8 - 2.2j, 4.4, 7, lighten_color(LEAF, 0.2))
    canvas.add_lines(
        [sample_arc(position, 1.2, 20, 150) for position in (3 + 2j, -3.6 + 2.6j, 3.2 - 3.4j, 5 + 5.6j)],
        darken_color(LEAF, 0.3),
    )


@define_furniture(11, 9, "outdoor")
def draw_bush(canvas: FurnitureCanvas) -> None:
    canvas.add_lobed_circle(2.4 + 1.2j, 3.2, 7, darken_color(LEAF, 0.1))
    canvas.add_lobed_circle(-1.4 - 0.4j, 4.1, 8, LEAF)
    canvas.add_dots(
        [-1.4 - 0.4j + position for position in sample_regular_polygon(2, 5)] + [3.6 + 1.8j],
        lighten_color(WINE, 0.6),
        0.9,
    )


@define_furniture(20, 20, "outdoor")
def draw_fountain(canvas: FurnitureCanvas) -> None:
    canvas.add_polygon(sample_regular_polygon(10.4, 8, 0.5), lighten_color(STONE, 0.35))
    canvas.add_polygon(sample_regular_polygon(8.6, 8, 0.5), WATER)
    canvas.add_lines([sample_arc(0j, 6, start, start + 55) for start in range(0, 360, 90)], ENAMEL, 0.3)
    canvas.add_circle(0j, 3.2, lighten_color(STONE, 0.35))
    canvas.add_lines([(tip * 0.3, tip) for tip in sample_regular_polygon(4.6, 8)], ENAMEL, 0.45)
    canvas.add_circle(0j, 1, STONE)


@define_furniture(21, 9, "outdoor")
def draw_flowerbed(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 21, 9, darken_color(LEAF, 0.1), 4.4)
    canvas.add_rect(0j, 18.2, 6.2, WALNUT, 3.1)
    positions = [complex(x, 1.2 if index % 2 else -1.2) for index, x in enumerate(make_centered_offsets(9, 1.7))]
    canvas.add_dots(positions, LEAF, 3)
    for index, color in enumerate((lighten_color(WINE, 0.45), LINEN, GOLD)):
        canvas.add_dots(
            [position + petal for position in positions[index::3] for petal in sample_regular_polygon(0.55, 5)],
            color,
            0.7,
        )


@define_furniture(23, 6, "outdoor")
def draw_hedge(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 19, 4.2, darken_color(LEAF, 0.15), 1.4)
    canvas.add_lines(
        [sample_arc(complex(x, canvas.rng.uniform(-1, 0.6)), 0.7, 20, 160) for x in make_centered_offsets(7, 1.8)],
        LEAF,
        0.3,
    )
    for x in (-8.5, 8.5):
        canvas.add_lobed_circle(x, 3, 9, LEAF)


@define_furniture(25, 17, "outdoor")
def draw_pond(canvas: FurnitureCanvas) -> None:
    shore = [
        complex(position.real * 1.4, position.imag * (0.9 + 0.012 * position.real))
        for position in sample_regular_polygon(8.4, 26)
    ]
    canvas.add_polygon(shore, WATER)
    canvas.add_polygons(
        [
            [position + corner * canvas.rng.uniform(0.7, 1.1) for corner in sample_regular_polygon(1, 6)]
            for position in shore
        ],
        STONE,
    )
    for position in (-5 + 1j, -2 + 3j, 5 - 2.4j):
        canvas.add_polygon([position, *sample_arc(position, 1.6, 20, 340)], LEAF)
    canvas.add_lines([(1 + 0.4j, 5 + 0.4j), (3 + 2j, 7 + 2j), (-5 - 2.6j, -1 - 2.6j)], ENAMEL, 0.3)


def _draw_wheels(canvas: FurnitureCanvas, length: float, width: float) -> None:
    canvas.add_polygons([make_rectangle(position, 3.4, 1.2) for position in make_rectangle(0j, length, width)], SOOT)


def _draw_sedan(canvas: FurnitureCanvas, color: str) -> None:
    _draw_wheels(canvas, 12.6, 8.8)
    canvas.add_rect(0j, 22, 9, color, 3)
    canvas.add_rect(-1.2, 12.4, 7.4, darken_color(WATER, 0.1), 2.2)
    canvas.add_rect(-1.6, 6.8, 6.8, lighten_color(color, 0.2), 1)
    canvas.add_dots([10 - 2.8j, 10 + 2.8j], LINEN, 1.3)
    canvas.add_lines([(6 - 2j, 9.4 - 1.4j), (6 + 2j, 9.4 + 1.4j)], darken_color(color, 0.25))


@define_furniture(22, 10, "outdoor")
def draw_car(canvas: FurnitureCanvas) -> None:
    _draw_sedan(canvas, WINE)


@define_furniture(25, 11, "outdoor")
def draw_van(canvas: FurnitureCanvas) -> None:
    _draw_wheels(canvas, 15, 9.8)
    canvas.add_rect(7, 11, 9.2, SAGE, 2.2)
    canvas.add_rect(7.8, 2.6, 7.8, WATER, 0.8)
    canvas.add_rect(-4, 17, 10, ENAMEL, 0.8)
    canvas.add_lines([(complex(-11, y), complex(3, y)) for y in make_centered_offsets(4, 2.2)], STEEL, 0.3)
    canvas.add_dots([11.6 - 3j, 11.6 + 3j], LINEN, 1.2)


@define_furniture(22, 10, "outdoor")
def draw_taxi(canvas: FurnitureCanvas) -> None:
    _draw_sedan(canvas, GOLD)
    canvas.add_rect(-1.6, 1.6, 3.6, LINEN)


@define_furniture(12, 12, "outdoor")
def draw_planter(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 11, 11, lighten_color(STONE, 0.3))
    canvas.add_rect(0j, 9, 9, WALNUT)
    canvas.add_lobed_circle(0j, 5.8, 9, LEAF)
    canvas.add_lobed_circle(-0.6 - 0.8j, 3.2, 6, lighten_color(LEAF, 0.22))


@define_furniture(8, 7, "flat")
def draw_leaves(canvas: FurnitureCanvas) -> None:
    for position, direction, color in zip(
        sample_regular_polygon(2.2, 5), sample_regular_polygon(1.4, 5, 1.7), (RUST, GOLD, LEAF, OAK, LEAF)
    ):
        canvas.add_polygon(
            [position + direction * point for point in (-1, -0.2 - 0.5j, 0.5 - 0.35j, 1.1, 0.5 + 0.35j, -0.2 + 0.5j)],
            color,
        )
