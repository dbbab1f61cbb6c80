"""Partitions a grid into rectangular rooms, corridors and outdoor areas. Each cell becomes a node."""

import math
from random import Random
from typing import Literal, NamedTuple

type Cell = tuple[int, int]
type AreaKind = Literal["room", "corridor", "front", "back", "court"]

MAX_AREAS = 22
FOOTPRINT_SHAPES = ("L", "L", "U", "U", "T", "Z", "H", "court", "court", "block")
SMALL_BUILDING_NODES = 18  # below this count, few layouts are possible
_ATTEMPTS_PER_SHAPE = 400
_NODES_PER_CORRIDOR = 20
_MAX_CORRIDOR_LENGTH = 6
# The sampling weight of each room size, as (width, height).
_ROOM_SIZE_WEIGHTS = {(1, 1): 0.1, (1, 2): 1, (1, 3): 0.2, (2, 2): 5, (2, 3): 8, (2, 4): 1}


class Area(NamedTuple):
    kind: AreaKind
    cells: tuple[Cell, ...]  # a rectangle

    @property
    def is_outdoor(self) -> bool:
        return self.kind in ("front", "back", "court")


def get_neighbors(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def compute_manhattan_distance(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _make_rectangle(left: int, top: int, width: int, height: int) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(top, top + height) for x in range(left, left + width))


def generate_footprint(node_count: int, shape: str, rng: Random) -> list[Area]:
    """Return areas with `node_count` cells in total. The first two are the front and the back."""
    areas = None
    attempt = 1
    while not areas:
        # Retry one shape many times, or the shapes that are easiest to fit would dominate.
        if attempt % _ATTEMPTS_PER_SHAPE == 0:
            shape = rng.choice(FOOTPRINT_SHAPES)
        areas = _try_generate_footprint(node_count, shape, rng)
        attempt += 1
    x_sign = rng.choice((1, -1))
    y_sign = rng.choice((1, -1))
    return [Area(kind, tuple((x * x_sign, y * y_sign) for x, y in cells)) for kind, cells in areas]


def _try_generate_footprint(node_count: int, shape: str, rng: Random) -> list[Area] | None:
    grid_area = node_count * rng.uniform(1.05, 1.55 if node_count < SMALL_BUILDING_NODES else 1.35)
    height = max(3, round(math.sqrt(grid_area / rng.uniform(1.1, 1.6))))
    width = math.ceil(grid_area / height)
    grid = _make_rectangle(0, 0, width, height)
    # A street may occupy the last row or the last column.
    street_margin = rng.choice(((0, 0), (0, 0), (1, 0), (0, 1)))
    building_size = (width - street_margin[0], height - street_margin[1])
    if shape == "court" and min(building_size) < 3:
        return None
    cutout = _choose_cutout(shape, *building_size, rng)
    indoor_cells = [cell for cell in _make_rectangle(0, 0, *building_size) if cell not in cutout]
    courts = [Area("court", cutout)] if shape == "court" else []
    occupied_cells = {*indoor_cells, *cutout} if courts else set(indoor_cells)
    outdoor_cell_count = node_count - len(occupied_cells)
    if not 2 <= outdoor_cell_count <= min(10, (node_count + 2) // 3):
        return None
    outdoor_areas = _place_outdoor_areas(
        [cell for cell in grid if cell not in occupied_cells], indoor_cells, outdoor_cell_count, rng
    )
    rooms = outdoor_areas and _partition_interior(indoor_cells, node_count, rng)
    return [*outdoor_areas, *courts, *rooms] if outdoor_areas and rooms else None


def _choose_cutout(shape: str, width: int, height: int, rng: Random) -> tuple[Cell, ...]:
    """Return the cells that `shape` removes from a `width` by `height` rectangle."""

    def choose_length(total: int, max_fraction: float) -> int:
        return rng.randint(1, max(1, round(total * max_fraction)))

    def make_notch(at_top: bool, max_depth_fraction: float) -> tuple[Cell, ...]:
        cut_width = choose_length(width, 0.45)
        cut_height = choose_length(height, max_depth_fraction)
        return _make_rectangle(
            (width - cut_width + rng.randrange(2)) // 2, 0 if at_top else height - cut_height, cut_width, cut_height
        )

    def make_corner(at_left: bool, at_top: bool, max_width_fraction: float) -> tuple[Cell, ...]:
        cut_width = choose_length(width, max_width_fraction)
        cut_height = choose_length(height, 0.5)
        return _make_rectangle(
            0 if at_left else width - cut_width, 0 if at_top else height - cut_height, cut_width, cut_height
        )

    if shape == "court":
        cut_width = min(3, choose_length(width - 2, 1))
        cut_height = min(2, choose_length(height - 2, 1))
        left = (width - cut_width + rng.randrange(2)) // 2
        return _make_rectangle(left, (height - cut_height + rng.randrange(2)) // 2, cut_width, cut_height)
    if shape == "L":
        return make_corner(True, rng.random() < 0.5, 0.55)
    if shape == "U":
        return make_notch(False, 0.6)
    if shape == "H":
        return make_notch(True, 0.3) + make_notch(False, 0.3)
    if shape in ("T", "Z"):
        return make_corner(True, False, 0.35) + make_corner(False, shape == "Z", 0.35)
    return ()


def _place_outdoor_areas(
    free_cells: list[Cell], indoor_cells: list[Cell], cell_count: int, rng: Random
) -> list[Area] | None:
    """Return the front area, where the player starts, and the back area, which has the exit."""
    front_size = rng.randint(1 if cell_count < 4 else 2, min(4, cell_count - 1))
    fronts = _find_rectangles_along_wall(free_cells, indoor_cells, [(1, front_size)])
    if not fronts:
        return None
    front = rng.choice(fronts)
    back_size = cell_count - front_size
    sizes = [(2, back_size // 2)] if back_size in (4, 6) else []
    if back_size <= 4:
        sizes.append((1, back_size))
    distant_cells = [
        cell
        for cell in free_cells
        if all(compute_manhattan_distance(cell, front_cell) > 1 + (cell_count > 3) for front_cell in front)
    ]
    backs = _find_rectangles_along_wall(distant_cells, indoor_cells, sizes)
    return [Area("front", front), Area("back", rng.choice(backs))] if backs else None


def _find_rectangles_along_wall(
    free_cells: list[Cell], indoor_cells: list[Cell], sizes: list[tuple[int, int]]
) -> list[tuple[Cell, ...]]:
    """Return the rectangles in `free_cells` that have at least half their cells next to the building."""
    wall_neighbors = {neighbor for cell in indoor_cells for neighbor in get_neighbors(cell)}
    rectangles = [
        cells
        for corner in free_cells
        for size in sizes
        for cells in _find_fitting_rectangles(corner, size, set(free_cells))
    ]
    return [cells for cells in rectangles if 2 * len(wall_neighbors.intersection(cells)) >= len(cells)]


def _find_fitting_rectangles(corner: Cell, size: tuple[int, int], free_cells: set[Cell]) -> list[tuple[Cell, ...]]:
    rectangles = (_make_rectangle(*corner, *orientation) for orientation in dict.fromkeys((size, size[::-1])))
    return [cells for cells in rectangles if free_cells.issuperset(cells)]


def _partition_interior(indoor_cells: list[Cell], node_count: int, rng: Random) -> list[Area] | None:
    free_cells = set(indoor_cells)
    areas = []
    for _ in range((node_count + rng.randint(3, 10)) // _NODES_PER_CORRIDOR):
        if not (corridor := _choose_corridor(free_cells, rng)):
            return None
        areas.append(Area("corridor", corridor))
        free_cells.difference_update(corridor)
    for corner in indoor_cells:
        if corner in free_cells:
            sizes = [size for size in _ROOM_SIZE_WEIGHTS if math.prod(size) <= max(4, node_count // 2.5)]
            weight_by_rectangle = {
                cells: _ROOM_SIZE_WEIGHTS[size]
                for size in sizes
                for cells in _find_fitting_rectangles(corner, size, free_cells)
            }
            (room,) = rng.choices(list(weight_by_rectangle), list(weight_by_rectangle.values()))
            areas.append(Area("room", room))
            free_cells.difference_update(room)
    room_sizes = [len(area.cells) for area in areas if area.kind == "room"]
    hall_cell_count = sum(cell_count for cell_count in room_sizes if cell_count >= 4)
    min_hall_fraction = 0.4 if node_count < SMALL_BUILDING_NODES else 0.55
    is_varied = (
        len(room_sizes) >= 2 + node_count // 14 and room_sizes.count(1) <= 2 + node_count // 40 and min(room_sizes) < 4
    )
    return (
        areas
        if is_varied and hall_cell_count >= min_hall_fraction * sum(room_sizes) and len(areas) + 3 <= MAX_AREAS
        else None
    )


def _choose_corridor(free_cells: set[Cell], rng: Random) -> tuple[Cell, ...] | None:
    """Sample straight lines of cells, and return the line with the most free cells along its sides."""
    candidates = []
    for corner in rng.sample(sorted(free_cells), min(len(free_cells), 4)):
        for length in range(3, _MAX_CORRIDOR_LENGTH + 1):
            candidates += _find_fitting_rectangles(corner, (1, length), free_cells)

    def count_side_neighbors(corridor: tuple[Cell, ...]) -> float:
        return sum(
            neighbor in free_cells and neighbor not in corridor for cell in corridor for neighbor in get_neighbors(cell)
        ) - len(corridor)

    return max(candidates, key=lambda corridor: count_side_neighbors(corridor) + 3 * rng.random(), default=None)
