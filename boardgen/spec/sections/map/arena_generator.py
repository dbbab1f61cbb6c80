"""Generates an arena: a sample layout of a modular hex tile set, which proves that the tiles fit.

A patrol line on the tiles is either a closed loop or a spur, an open branch off another line.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from boardgen.geometry.hexes import NEIGHBOR_OFFSETS, axial_to_point, compute_side_difference, list_cells_within
from boardgen.lazy_imports import nx

TILE_KINDS = ("straight", "bend", "fork", "two-colour fork", "crossing", "end", "wall")
_TARGET_LINE_FRACTION = 0.72
_TARGET_WALL_FRACTION = 0.12
_ATTEMPTS_PER_LINE = 40


@dataclass
class Arena:
    cells: list[complex]  # in reading order
    loops: list[list[complex]] = field(default_factory=list)  # one for each patrol
    spurs: list[tuple[int, list[complex]]] = field(default_factory=list)
    walls: set[complex] = field(default_factory=set)
    # The patrol index and the hex sides of each patrol line that crosses the cell.
    lines_by_cell: dict[complex, list[tuple[int, list[int]]]] = field(default_factory=dict)

    def classify_tile(self, cell: complex) -> str:
        match self.lines_by_cell.get(cell, []):
            case []:
                return "wall" if cell in self.walls else "floor"
            case [(_, [_])]:
                return "end"
            case [(_, [a, b])]:
                return {1: "sharp bend", 2: "bend", 3: "straight"}[compute_side_difference(a, b)]
            case [(patrol_index, _), (other_patrol_index, [_])]:
                return "fork" if patrol_index == other_patrol_index else "two-colour fork"
        return "crossing"

    def find_missing_kinds(self) -> tuple[str, ...]:
        present_kinds = set(map(self.classify_tile, self.cells))
        return tuple(kind for kind in TILE_KINDS if kind not in present_kinds)

    def try_add_line(self, patrol_index: int, line: list[complex], is_loop: bool) -> bool:
        """Add `line` unless it leaves the arena, shares a side, or is the third line on a tile."""
        sides_by_cell = defaultdict(list)
        path = [*line, line[0]] if is_loop else line
        for a, b in pairwise(path):
            sides_by_cell[a].append(NEIGHBOR_OFFSETS.index(b - a))
            sides_by_cell[b].append(NEIGHBOR_OFFSETS.index(a - b))
        for cell, cell_sides in sides_by_cell.items():
            existing_lines = self.lines_by_cell.get(cell, [])
            if len(existing_lines) > 1 or any(
                len(used_sides) < 2 or set(used_sides) & set(cell_sides) for _, used_sides in existing_lines
            ):
                return False
        if len(sides_by_cell) < len(line) or not sides_by_cell.keys() <= set(self.cells):
            return False
        for cell, cell_sides in sides_by_cell.items():
            self.lines_by_cell.setdefault(cell, []).append((patrol_index, cell_sides))
        return True


def generate_arena(tile_count: int, patrol_count: int) -> Arena:
    """Return the best of many seeded random arenas. It has `patrol_count` loops, or as many as fit."""
    rng = random.Random(tile_count)
    cells_by_distance = sorted(
        list_cells_within(int(tile_count**0.5) + 1),
        key=lambda cell: _compute_elliptical_distance(axial_to_point(cell) - 0.5 - 0.1j),
    )
    cells = sorted(cells_by_distance[:tile_count], key=lambda cell: (cell.imag, cell.real))
    return max(
        (_generate_candidate(rng, cells, patrol_count) for _ in range(10 + 6000 // tile_count)), key=_score_arena
    )


def _compute_elliptical_distance(point: complex) -> float:
    return round(abs(complex(point.real, 1.1 * point.imag)), 6)


def _score_arena(arena: Arena) -> tuple[int, int, float]:
    kinds = [arena.classify_tile(cell) for cell in arena.cells]
    junction_count = sum(len(lines) > 1 for lines in arena.lines_by_cell.values())
    penalty = abs(junction_count - 0.2 * len(kinds)) + abs(
        len(arena.lines_by_cell) - _TARGET_LINE_FRACTION * len(kinds)
    )
    penalty += kinds.count("sharp bend") + kinds.count("end") - min(kinds.count("straight"), len(kinds) / 5)
    return len(arena.loops), -len(arena.find_missing_kinds()), -penalty


def _generate_candidate(rng: random.Random, cells: list[complex], patrol_count: int) -> Arena:
    arena = Arena(cells)
    for patrol_index in range(patrol_count):
        if not _add_loop(rng, arena, patrol_index):
            break
    if arena.loops:
        _add_spurs(rng, arena)
    _add_walls(rng, arena)
    return arena


def _add_loop(rng: random.Random, arena: Arena, patrol_index: int) -> bool:
    """Try to add a random loop. Every loop except the first must intersect an earlier one."""
    max_side_length = rng.randint(1, 1 + int(len(arena.cells) ** 0.5 / 2.4))
    for _ in range(_ATTEMPTS_PER_LINE):
        loop = _generate_convex_loop(rng, rng.choice(arena.cells), max_side_length)
        intersects_loop = any(cell in arena.lines_by_cell for cell in loop)
        if (patrol_index == 0 or intersects_loop) and arena.try_add_line(patrol_index, loop, is_loop=True):
            arena.loops.append(loop)
            return True
    return False


def _add_spurs(rng: random.Random, arena: Arena) -> None:
    for _ in range(_ATTEMPTS_PER_LINE + len(arena.cells)):
        if len(arena.lines_by_cell) >= _TARGET_LINE_FRACTION * len(arena.cells):
            break
        patrol_index = rng.randrange(len(arena.loops))
        spur = _generate_spur(rng, arena)
        if (
            len(spur) > 1
            and spur[1] not in arena.lines_by_cell
            and arena.try_add_line(patrol_index, spur, is_loop=False)
        ):
            arena.spurs.append((patrol_index, spur))


def _generate_convex_loop(rng: random.Random, start: complex, max_side_length: int) -> list[complex]:
    side_lengths = [rng.randint(1, max_side_length) for _ in range(3)]
    if rng.random() < 0.25:
        side_lengths[rng.randrange(3)] = 0
    steps = [step for step, side_length in zip(NEIGHBOR_OFFSETS, side_lengths * 2) for _ in range(side_length)]
    return list(accumulate(steps[:-1], initial=start))


def _generate_spur(rng: random.Random, arena: Arena) -> list[complex]:
    """Return a random walk from a line, which ends at another line, the boundary or a random length."""
    spur = [rng.choice(list(arena.lines_by_cell))]
    side = rng.randrange(6)
    for _ in range(rng.randint(1, 6)):
        next_cell = spur[-1] + NEIGHBOR_OFFSETS[side]
        if next_cell not in arena.cells:
            break
        spur.append(next_cell)
        if next_cell in arena.lines_by_cell:
            break
        side = (side + rng.choice((-1, 0, 0, 1))) % 6
    return spur


def _add_walls(rng: random.Random, arena: Arena) -> None:
    """Add walls, preferring inner cells because they block more sight, and keep the floor connected."""
    arena_cells = set(arena.cells)
    floor_graph = nx.Graph()
    for cell in arena.cells:
        floor_graph.add_edges_from((cell, cell + step) for step in NEIGHBOR_OFFSETS if cell + step in arena_cells)
    empty_cells = [cell for cell in arena.cells if cell not in arena.lines_by_cell]
    for cell in sorted(empty_cells, key=lambda cell: 3 * rng.random() - floor_graph.degree(cell)):
        if len(arena.walls) >= max(1, round(_TARGET_WALL_FRACTION * len(arena_cells))):
            break
        if nx.is_connected(floor_graph.subgraph(arena_cells - arena.walls - {cell})):
            arena.walls.add(cell)
