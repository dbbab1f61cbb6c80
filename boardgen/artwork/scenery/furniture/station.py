"""Draws the machines and furniture of a polar or space station."""

from boardgen.artwork.scenery.furniture_canvas import (
    ENAMEL,
    FLAME,
    GOLD,
    LEAF,
    LINEN,
    RUST,
    SCREEN,
    SLATE,
    SOOT,
    STEEL,
    WATER,
    WINE,
    FurnitureCanvas,
    define_furniture,
    make_centered_offsets,
)
from boardgen.artwork.scenery.painting import darken_color, lighten_color, make_rectangle, sample_regular_polygon
from boardgen.graphics.shapes import sample_arc


@define_furniture(21, 10, "wall")
def draw_console(canvas: FurnitureCanvas) -> None:
    canvas.add_chair(2.8j, -1j, RUST)
    canvas.add_polygon(
        [-10.5 - 5j, 10.5 - 5j, 10.5 + 2.6j, 7 + 2.6j, 5 + 0.4j, -5 + 0.4j, -7 + 2.6j, -10.5 + 2.6j], SLATE
    )
    canvas.add_polygons([make_rectangle(x - 3.1j, 5.4, 2.4) for x in make_centered_offsets(3, 6.3)], SCREEN)
    canvas.add_lines([[-2 - 3j, -1 - 3j, -0.5 - 3.8j, 0.3 - 2.4j, 0.8 - 3j, 2 - 3j]], LINEN)
    canvas.add_dots([x - 0.8j for x in make_centered_offsets(8, 1.1)], ENAMEL, 0.6)
    canvas.add_dots([complex(x, y) for x in (-9.2, -7.8, 7.8, 9.2) for y in (-0.5, 1)], FLAME, 0.8)


@define_furniture(16, 13, "wall")
def draw_bunks(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(-5j, 3, 3, STEEL)
    for x in (-4.8, 4.8):
        canvas.add_rect(x, 6.2, 13, STEEL, 0.8)
        canvas.add_rect(x - 4.4j, 4.4, 2.6, ENAMEL, 1)
        canvas.add_rect(x + 1.8j, 5.4, 8.6, RUST, 0.6)
        canvas.add_rect(x - 1.8j, 5.4, 1.5, ENAMEL)


@define_furniture(18, 15, "open")
def draw_mess(canvas: FurnitureCanvas) -> None:
    for y in (-5.9, 5.9):
        for x in make_centered_offsets(3, 5.4):
            canvas.add_chair(complex(x, y), -1j * y / 5.9, RUST)
    canvas.add_rect(0j, 18, 8.4, ENAMEL, 2.4)
    trays = [-5.4 - 2j, 2j, 5.4 - 2j]
    canvas.add_polygons([make_rectangle(position, 3.4, 2.3) for position in trays], STEEL)
    canvas.add_dots([position - 0.5 for position in trays], LEAF, 1.2)


@define_furniture(17, 17, "open")
def draw_scanner(canvas: FurnitureCanvas) -> None:
    canvas.add_polygon(sample_regular_polygon(9, 8, 0.5), SLATE)
    canvas.add_circle(0j, 6.2, SCREEN)
    canvas.add_polygon([0j, *sample_arc(0j, 6.1, -70, -25)], lighten_color(SCREEN, 0.5))
    canvas.add_lines([sample_arc(0j, 4.1, 0, 360), sample_arc(0j, 2, 0, 360), (-6, 6), (-6j, 6j)], ENAMEL)
    canvas.add_dots(sample_regular_polygon(7.4, 8), FLAME, 0.7)


@define_furniture(17, 5, "wall")
def draw_lockers(canvas: FurnitureCanvas) -> None:
    for x, color in zip(make_centered_offsets(4, 4.2), (STEEL, RUST, STEEL, STEEL)):
        canvas.add_rect(x, 4.1, 5, color)
    canvas.add_lines(
        [(complex(x - 1, y), complex(x + 1, y)) for x in make_centered_offsets(4, 4.2) for y in (-1.4, -0.7, 0)], SLATE
    )


@define_furniture(16, 6, "wall")
def draw_servers(canvas: FurnitureCanvas) -> None:
    for x in make_centered_offsets(3, 5.3):
        canvas.add_rect(x, 5.1, 6, SLATE, 0.4)
    canvas.add_lines(
        [
            (complex(x - 1.7, y), complex(x + 0.5, y))
            for x in make_centered_offsets(3, 5.3)
            for y in make_centered_offsets(4, 1.2)
        ],
        STEEL,
        0.4,
    )
    canvas.add_dots(
        [complex(x + 1.5, y) for x in make_centered_offsets(3, 5.3) for y in make_centered_offsets(4, 1.2)], SCREEN, 0.6
    )


@define_furniture(19, 11, "open")
def draw_generator(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 19, 11, lighten_color(GOLD, 0.2), 0.6)
    canvas.add_lines(
        [
            (complex(x - 0.3, y + 0.3), complex(x + 0.3, y - 0.3))
            for x in make_centered_offsets(9, 2)
            for y in (-4.8, 4.8)
        ],
        SOOT,
        0.5,
    )
    canvas.add_rect(0j, 17, 8, SLATE, 0.6)
    canvas.add_rect(-3.6, 8.4, 6.2, STEEL, 1.4)
    canvas.add_lines([(x - 3.6 - 2.4j, x - 3.6 + 2.4j) for x in make_centered_offsets(6, 1.1)], SLATE, 0.35)
    canvas.add_circle(4.6, 3.1, ENAMEL)
    canvas.add_polygons([[4.6, 4.6 + tip, 4.6 + tip * (0.77 + 0.64j)] for tip in sample_regular_polygon(2.7, 5)], SLATE)


@define_furniture(18, 10, "wall")
def draw_tanks(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(-8.4 - 4.3j, 8.4 - 4.3j), *((x - 4.3j, x) for x in make_centered_offsets(3, 6))], SLATE, 0.9)
    for x in make_centered_offsets(3, 6):
        canvas.add_rect(x + 1j, 5.2, 8, ENAMEL, 2.5)
        canvas.add_rect(x + 1j, 5.2, 1.5, RUST, 0)


@define_furniture(21, 7, "wall")
def draw_laboratory(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 21, 7, ENAMEL, 0.6)
    canvas.add_rect(-7, 4.4, 4.4, STEEL, 1)
    canvas.add_rect(-0.8 - 1.6j, 6, 1.8, SLATE)
    canvas.add_dots([x - 0.8 - 1.6j for x in make_centered_offsets(4, 1.35)], SCREEN, 0.9)
    for position, color in ((-2.2 + 1.4j, LEAF), (0.8 + 1.4j, WINE)):
        canvas.add_circle(position, 1.1, lighten_color(color, 0.3))
    canvas.add_rect(6.6, 5, 4.4, SLATE)
    canvas.add_rect(6.6 - 0.5j, 3.8, 2.3, SCREEN)


@define_furniture(20, 12, "open")
def draw_hydroponics(canvas: FurnitureCanvas) -> None:
    for y in (-3.2, 3.2):
        canvas.add_rect(1j * y, 20, 5.4, ENAMEL, 1.2)
        canvas.add_rect(1j * y, 18.4, 3.8, WATER, 0.8)
        for x in make_centered_offsets(5, 3.6):
            canvas.add_lobed_circle(complex(x, y), 2, 6, LEAF)


@define_furniture(11, 10, "outdoor")
def draw_drums(canvas: FurnitureCanvas) -> None:
    for position, color in ((-2.8 - 2.2j, RUST), (2.8 - 2.2j, SLATE), (2.4j, RUST)):
        canvas.add_circle(position, 2.6, color)
        canvas.add_lines([sample_arc(position, 1.9, 0, 360)], darken_color(color, 0.25))
        canvas.add_dots([position + 0.8 - 0.6j], ENAMEL, 0.7)


@define_furniture(18, 18, "outdoor")
def draw_dish(canvas: FurnitureCanvas) -> None:
    canvas.add_rect(0j, 14, 14, SLATE, 1)
    canvas.add_circle(0j, 8.8, ENAMEL)
    canvas.add_lines(
        [sample_arc(0j, 6, 0, 360), sample_arc(0j, 3, 0, 360), *((0j, tip) for tip in sample_regular_polygon(8.7, 12))],
        STEEL,
    )
    canvas.add_lines([(2 - 2j, tip) for tip in sample_regular_polygon(8.4, 3, 0.2)], SLATE, 0.5)
    canvas.add_circle(2 - 2j, 1.1, RUST)


@define_furniture(26, 12, "outdoor")
def draw_snowcat(canvas: FurnitureCanvas) -> None:
    for y in (-4.4, 4.4):
        canvas.add_lines([(complex(x, y - 1), complex(x, y + 1)) for x in make_centered_offsets(16, 1.5)], STEEL, 0.5)
        canvas.add_rect(complex(3, y), 16, 3, SOOT, 1)
        canvas.add_lines(
            [(complex(x + 3, y - 1), complex(x + 3, y + 1)) for x in make_centered_offsets(10, 1.5)], STEEL, 0.3
        )
    canvas.add_rect(3, 15, 7.4, RUST, 1.4)
    canvas.add_rect(7.6, 2.2, 6, WATER, 0.6)
    canvas.add_rect(3.6, 5, 5.6, lighten_color(RUST, 0.3), 0.6)
    canvas.add_rect(-1.8, 3.6, 5, STEEL)
    canvas.add_rect(12.2, 1.2, 11.4, STEEL, 0.5)


def _draw_solar_cells(canvas: FurnitureCanvas, position: complex, column_count: int, row_count: int) -> None:
    canvas.add_rect(position, column_count * 2.6 + 0.7, row_count * 2.6 + 0.7, ENAMEL)
    positions = [
        position + complex(x, y)
        for x in make_centered_offsets(column_count, 2.6)
        for y in make_centered_offsets(row_count, 2.6)
    ]
    canvas.add_polygons([make_rectangle(cell_center, 2.3, 2.3) for cell_center in positions], "#5F7FAE")


@define_furniture(23, 9, "outdoor")
def draw_solar(canvas: FurnitureCanvas) -> None:
    for x in (-5.8, 5.8):
        _draw_solar_cells(canvas, x, 4, 3)


@define_furniture(17, 15, "outdoor")
def draw_floe(canvas: FurnitureCanvas) -> None:
    canvas.add_irregular_polygon(0j, 8, darken_color(WATER, 0.15), 11)
    for position, radius in ((-2.4 - 1.6j, 3.2), (3 + 0.6j, 2.4), (-0.8 + 3.6j, 1.6)):
        canvas.add_irregular_polygon(position, radius, ENAMEL, 5)


@define_furniture(25, 10, "outdoor")
def draw_satellite(canvas: FurnitureCanvas) -> None:
    canvas.add_lines([(-6, 6), (0j, -4.6j)], STEEL, 0.6)
    for x in (-8, 8):
        _draw_solar_cells(canvas, x, 3, 2)
    canvas.add_rect(0j, 4.6, 5.6, GOLD, 0.8)
    canvas.add_polygon(sample_arc(4.9j, 2.3, 180, 360), ENAMEL)


@define_furniture(22, 14, "outdoor")
def draw_planet(canvas: FurnitureCanvas) -> None:
    orbit = [complex(position.real, position.imag * 0.26) * (0.95 - 0.3j) for position in sample_arc(0j, 10.6, 0, 360)]
    canvas.add_lines([orbit], LINEN, 0.8)
    canvas.add_circle(0j, 6, RUST)
    canvas.add_lines([(-5 - 0.9j, 3.6 - 3.7j), (-2.8 + 4.4j, 4.6 + 2j)], lighten_color(RUST, 0.35), 0.9)
    canvas.add_lines([orbit[: len(orbit) // 2]], LINEN, 0.8)


@define_furniture(9, 7, "flat")
def draw_cable(canvas: FurnitureCanvas) -> None:
    canvas.add_lines(
        [[-4 + 2.4j, *sample_arc(-0.6, 2.5, 100, -240), *sample_arc(0.2, 2, 90, -170), 3.4 + 2j]], RUST, 0.5
    )
    canvas.add_rect(3.6 + 2.2j, 1.4, 1.2, SLATE)
