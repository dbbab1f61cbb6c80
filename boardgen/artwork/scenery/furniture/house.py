"""Draws the furniture of a house."""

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


@define_furniture(26, 15, "open")
def draw_dining(canvas: FurnitureCanvas) -> None:
    positions = [complex(x, y) for x in make_centered_offsets(4, 4.8) for y in (-2.4, 2.4)]
    for position in positions:
        canvas.add_chair(complex(position.real, position.imag * 2.3), -1j * position.imag / 2.4, WINE)
    for side in (-1, 1):
        canvas.add_chair(side * 11.2, -side, WINE)
    canvas.add_rect(0j, 20.5, 8.4, WALNUT, 1.6)
    canvas.add_rect(0j, 20.5, 2, LINEN, 0)
    canvas.add_dots(positions, LINEN, 2)
    canvas.add_dots(make_centered_offsets(3, 5), GOLD, 1.2)


@define_furniture(14, 19, "open")
def draw_piano(canvas: FurnitureCanvas) -> None:
    tail = [*sample_arc(-2.5 - 5.2j, 4, 180, 340), *sample_arc(5.4 - 5.6j, 3.9, 170, 95), 6.5 - 0.4j]
    canvas.add_polygon([-6.5 + 3j, *tail, 6.5 + 3j], SOOT)
    canvas.add_polygon([-5.4 + 1.6j, *sample_arc(-2.5 - 5.2j, 2.9, 180, 340), 1.6 - 1.8j, 5.3 - 0.2j, 5.3 + 1.6j], GOLD)
    canvas.add_lines(
        [(complex(x, 1.2), complex(x, min(-1, x * 0.9 - 3))) for x in make_centered_offsets(7, 1.3)], WALNUT, 0.15
    )
    canvas.add_rect(4.1j, 13, 2.2, LINEN)
    canvas.add_lines([(x + 3.2j, x + 4.2j) for x in make_centered_offsets(12, 1)], SOOT, 0.4)
    canvas.add_rect(7.8j, 6.5, 2.6, WINE, 0.6)


@define_furniture(17, 7, "wall")
def draw_fireplace(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0.8j, 14, 5.2, lighten_color(STONE, 0.4))
    canvas.add_rect(-1.5j, 17, 4, STONE)
    canvas.add_polygon([-4.6 + 0.6j, -3.4 - 2.6j, 3.4 - 2.6j, 4.6 + 0.6j], SOOT)
    canvas.add_lobed_circle(-0.5j, 2.2, 6, RUST)
    canvas.add_dots([-0.5j], FLAME, 1.8)
    canvas.add_lines([[-5 + 0.8j, -4.4 + 2.3j, 4.4 + 2.3j, 5 + 0.8j]], GOLD, 0.4)


@define_furniture(20, 5, "wall")
def draw_bookcase(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 20, 5, WALNUT)
    spines = [(x - 1.6j, complex(x, canvas.rng.uniform(0.5, 1.6))) for x in make_centered_offsets(17, 1.1)]
    canvas.rng.shuffle(spines)
    for index, color in enumerate((WINE, SAGE, LINEN, GOLD)):
        canvas.add_lines(spines[index::4], color, 0.8)


def _draw_seat(canvas: FurnitureCanvas, position: complex, cushion_count: int, color: str) -> None:
    width = cushion_count * 4 + 2.6
    canvas.add_rect(position, width, 6.2, darken_color(color, 0.1), 1.4)
    for x in make_centered_offsets(cushion_count, 4):
        canvas.add_rect(position + x + 0.9j, 3.9, 4.4, lighten_color(color, 0.2), 0.8)


@define_furniture(15, 7, "wall")
def draw_sofa(canvas: FurnitureCanvas) -> None:
    _draw_seat(canvas, 0j, 3, WINE)
    canvas.add_polygons([make_rectangle(x - 0.5j, 2, 2, 0.8 + 0.6j) for x in (-4.4, 4.4)], LINEN)


@define_furniture(23, 15, "open")
def draw_armchairs(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 23, 15, lighten_color(WINE, 0.3), 0.4)
    canvas.add_rect(0j, 20.6, 12.6, lighten_color(GOLD, 0.55), 0)
    for x in (-5.6, 5.6):
        _draw_seat(canvas, x - 2j, 1, SAGE)
    canvas.add_rect(3.7j, 8.5, 3.6, WALNUT, 1.8)
    canvas.add_dots([-1.6 + 3.7j, 1.6 + 3.7j], LINEN, 1.2)


@define_furniture(19, 16, "wall")
def draw_bed(canvas: FurnitureCanvas) -> None:
    for x in (-7.7, 7.7):
        canvas.add_rect(x - 6.2j, 3.4, 3.4, OAK)
        canvas.add_circle(x - 6.2j, 1, LINEN)
    canvas.add_rect(0j, 11.6, 16, WALNUT)
    canvas.add_rect(0.2j, 10.4, 14, LINEN, 0.6)
    for x in (-2.5, 2.5):
        canvas.add_rect(x - 4.9j, 4.2, 2.6, ENAMEL, 1)
    canvas.add_rect(2.6j, 10.8, 9.4, WINE, 0.6)
    canvas.add_rect(-1.6j, 10.8, 1.8, lighten_color(WINE, 0.5))
    canvas.add_dots(make_rectangle(0j, 10.6, 15), darken_color(WALNUT, 0.2), 1.5)


@define_furniture(22, 13, "open")
def draw_billiards(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 22, 13, WALNUT, 1.2)
    canvas.add_rect(0j, 19.4, 10.4, SAGE)
    canvas.add_dots([complex(x, y) for x in make_centered_offsets(3, 9.4) for y in (-5, 5)], SOOT, 1.4)
    canvas.add_dots([4, 5 + 0.6j, 5 - 0.6j, 6, 6 + 1.2j, 6 - 1.2j], WINE, 0.9)
    canvas.add_dots([-4 + 1j], LINEN, 0.9)
    canvas.add_lines([(-7.5 + 3.6j, 3 + 2.6j)], OAK, 0.4)


@define_furniture(21, 6.5, "wall")
def draw_stove(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 21, 6.5, ENAMEL)
    canvas.add_rect(-5.6, 8.6, 6.5, SLATE)
    canvas.add_dots(make_rectangle(-5.6, 4, 3), SOOT, 2.2)
    canvas.add_circle(-3.6 + 1.5j, 1.4, RUST)
    canvas.add_rect(6.4, 5.6, 4.2, WATER, 1)
    canvas.add_lines([(6.4 - 2.8j, 6.4 - 1j)], SLATE, 0.5)
    canvas.add_rect(1.1, 2.6, 3.8, OAK)


@define_furniture(15, 7, "wall")
def draw_bath(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 15, 7, ENAMEL, 3.2)
    canvas.add_rect(0.3, 12.4, 5, WATER, 2.4)
    canvas.add_dots([-6.6 - 0.9j, -6.6 + 0.9j], GOLD, 0.9)


@define_furniture(11, 11, "open")
def draw_statue(canvas: FurnitureCanvas) -> None:
    canvas.add_polygon(sample_regular_polygon(5.6, 8, 0.5), lighten_color(STONE, 0.35))
    canvas.add_polygon(sample_regular_polygon(4.3, 8, 0.5), STONE)
    wing = [0.6, 1.6 - 2.2j, 4.2 - 3.6j, 4.1 - 2j, 3.4 - 1.6j, 3.6 - 0.6j, 2.7 - 0.4j, 2.6 + 0.6j, 1.4 + 0.8j]
    canvas.add_polygon(wing, LINEN)
    canvas.add_polygon([-point.conjugate() for point in wing], LINEN)
    canvas.add_polygon([-0.9 - 1j, 0.9 - 1j, 1.7 + 3.7j, -1.7 + 3.7j], LINEN)
    canvas.add_circle(-1.7j, 1, LINEN)


@define_furniture(25, 13, "open")
def draw_fossil(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 25, 13, WALNUT, 4)
    canvas.add_rect(0j, 23.4, 11.4, OAK, 3.2)
    spine = [-7.4 - 1j, -5 - 0.2j, -2, 1.6, 5 + 0.6j, 8 + 1.8j, 10.4 + 0.6j]
    ribs = [
        [x + 0.8 - 1j * extent, x, x + 0.8 + 1j * extent]
        for x, extent in zip(make_centered_offsets(4, 1.4), (2, 2.7, 2.7, 2))
    ]
    legs = [[x, x - 1.4 + 3j * side, x - 0.4 + 4.4j * side] for x in (-3.4, 5) for side in (-1, 1)]
    canvas.add_lines([spine, *ribs, *legs], LINEN, 0.55)
    canvas.add_polygon([-6.6 - 2.4j, -6.2 + 0.2j, -8.4 + 0.4j, -10.8 - 1j, -10.6 - 2j], LINEN)
    canvas.add_dots([-7.7 - 1.3j], WALNUT, 0.8)


@define_furniture(15, 6, "wall")
def draw_urns(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 15, 5.6, lighten_color(STONE, 0.35))
    for x, radius, color in ((-4.8, 1.7, WATER), (0, 2.2, RUST), (4.8, 1.7, SAGE)):
        canvas.add_lines([(x - radius - 0.4, x + radius + 0.4)], darken_color(color, 0.2), 0.6)
        canvas.add_circle(x, radius, color)
        canvas.add_circle(x, radius * 0.45, darken_color(color, 0.35))


@define_furniture(10, 10, "open")
def draw_globe(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(0j, foot) for foot in sample_regular_polygon(4.4, 4, 0.5)], WALNUT, 1)
    canvas.add_circle(0j, 4, OAK)
    canvas.add_circle(0j, 3.1, WATER)
    canvas.add_lobed_circle(-1 - 0.9j, 1.5, 4, SAGE)
    canvas.add_lobed_circle(1.2 + 1.1j, 1.2, 3, SAGE)
    canvas.add_lines([(-2 + 3.4j, 2 - 3.4j)], GOLD, 0.4)


@define_furniture(18, 8, "open")
def draw_showcase(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 18, 8, WALNUT)
    canvas.add_rect(0j, 16.4, 6.4, lighten_color(WATER, 0.5))
    canvas.add_lines([sample_arc(-5 - 0.6j, 2, -20, 200)], GOLD, 0.6)
    canvas.add_polygon([-1.6 - 0.5j, -0.9 - 1.4j, 0.9 - 1.4j, 1.6 - 0.5j, 1.7j], WINE)
    canvas.add_polygon([3.4 + 1.3j, 3.1 - 1.3j, 4.2 - 0.2j, 5 - 1.6j, 5.8 - 0.2j, 6.9 - 1.3j, 6.6 + 1.3j], GOLD)


@define_furniture(8, 8, "wall")
def draw_plant(canvas: FurnitureCanvas) -> None:
    canvas.add_circle(0j, 2.3, RUST)
    for radius, phase, color in ((4, 0, LEAF), (2.8, 0.5, lighten_color(LEAF, 0.25))):
        fronds = [
            [tip * point for point in (0, 0.6 + 0.2j, 1, 0.6 - 0.2j)]
            for tip in sample_regular_polygon(radius, 7, phase)
        ]
        canvas.add_polygons(fronds, color)


@define_furniture(22, 14, "open")
def draw_rug(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(complex(-10.8, y), complex(10.8, y)) for y in make_centered_offsets(15, 0.9)], OAK)
    canvas.add_rect(0j, 19.6, 13.8, lighten_color(WINE, 0.15), 0)
    canvas.add_rect(0j, 17, 11.2, lighten_color(GOLD, 0.5), 0)
    canvas.add_rect(0j, 15.4, 9.6, lighten_color(SAGE, 0.2), 0)
    canvas.add_polygon([-5.6, -3.8j, 5.6, 3.8j], lighten_color(GOLD, 0.5))
    canvas.add_lobed_circle(0j, 2.1, 8, WINE)
    canvas.add_dots(make_rectangle(0j, 12, 6.4), LINEN, 1.3)
