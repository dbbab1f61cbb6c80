"""Draws the ground textures. One square tile of each is generated, and then repeated."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from boardgen.artwork.scenery.painting import (
    compute_highlight_color,
    compute_line_color,
    darken_color,
    draw_dots,
    fill_outlines,
    lighten_color,
    make_rectangle,
    stroke_lines,
)
from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import CompoundPath, GraphicInstance, Group, Polylines, Shape, SharedGraphic
from boardgen.model.colors import mix_colors

_TILE_SIZE = 72
_TILE_OVERHANG = 14  # how far a tile's shapes can extend into the next tile


def _make_grid_points(spacing: float) -> list[complex]:
    steps = range(round(_TILE_SIZE / spacing))
    return [complex(x, y) * spacing for y in steps for x in steps]


def _make_jittered_points(rng: Random, spacing: float) -> list[complex]:
    """Return grid points with random offsets, which are evenly spread but form no visible rows."""
    return [position + complex(rng.random(), rng.random()) * spacing * 0.9 for position in _make_grid_points(spacing)]


def _make_parallel_lines(spacing: float, direction: complex = 1) -> list[tuple[complex, complex]]:
    starts = [complex(0, y) if direction == 1 else complex(y, 0) for y in _make_offsets(spacing)]
    return [(start, start + direction * _TILE_SIZE) for start in starts]


def _make_offsets(spacing: float) -> list[float]:
    return [step * spacing for step in range(round(_TILE_SIZE / spacing))]


def _make_grid_lines(spacing: float) -> list[tuple[complex, complex]]:
    return _make_parallel_lines(spacing) + _make_parallel_lines(spacing, 1j)


def _make_diamond(position: complex, radius: float) -> list[complex]:
    return [position + radius * direction for direction in (1, 1j, -1, -1j)]


def _make_pebble(rng: Random, position: complex, width: float, height: float, vertex_count: int = 7) -> list[complex]:
    phase = rng.random()
    unit_outline = [
        cmath.rect(rng.uniform(0.86, 1.05), math.tau * (index + phase) / vertex_count) for index in range(vertex_count)
    ]
    return [position + complex(point.real * width, point.imag * height) / 2 for point in unit_outline]


def _make_random_walk(
    rng: Random, position: complex, step_count: int, step_length: float, angle: float
) -> list[complex]:
    line = [position]
    for _ in range(step_count):
        line.append(line[-1] + cmath.rect(step_length, angle + rng.uniform(-0.7, 0.7)))
    return line


def _draw_shaded_slabs(
    rng: Random, outlines: Polylines, color: str, joint_contrast: float, joint_width: float
) -> list[Shape]:
    """Draw each of `outlines` in one of three randomly chosen shades of `color`."""
    outlines_by_shade: list[list[list[complex]]] = [[], [], []]
    for outline in outlines:
        rng.choice(outlines_by_shade).append(list(outline))
    fills = (color, compute_line_color(color, 0.028), compute_highlight_color(color, 0.22))
    return [
        CompoundPath(shade_outlines, fill, compute_line_color(color, joint_contrast), joint_width)
        for shade_outlines, fill in zip(outlines_by_shade, fills)
        if shade_outlines
    ]


def _draw_floorboards(rng: Random, color: str) -> list[Shape]:
    planks = []
    grain = []
    for y in _make_offsets(4):
        shift = rng.uniform(0, 12)
        for x in _make_offsets(24):
            position = complex(x + shift, y + 2)
            planks.append(make_rectangle(position, 24, 4))
            start = position + complex(rng.uniform(-10, 0), rng.uniform(-1.2, 1.2))
            grain.append((start, start + rng.uniform(4, 10)))
    return _draw_shaded_slabs(rng, planks, color, 0.12, 0.2) + stroke_lines(
        grain, compute_line_color(color, 0.06), 0.15
    )


def _draw_parquet(rng: Random, color: str) -> list[Shape]:
    planks = []
    for x, y in product(_make_offsets(9), _make_offsets(4)):
        rise = 9 if x % 18 else -9
        start = complex(x, y - rise / 2)
        end = start + complex(9, rise)
        planks.append([start, end, end + 4j, start + 4j])
    return _draw_shaded_slabs(rng, planks, color, 0.11, 0.18)


def _draw_tiles(rng: Random, color: str) -> list[Shape]:
    glazed_tiles = [make_rectangle(position + 3 + 3j, 6, 6) for position in _make_grid_points(6) if rng.random() < 0.25]
    return [
        *fill_outlines(glazed_tiles, compute_highlight_color(color, 0.3)),
        *stroke_lines(_make_grid_lines(6), compute_line_color(color, 0.09), 0.25),
        *fill_outlines(
            [_make_diamond(position + 6 + 6j, 1.1) for position in _make_grid_points(12)],
            compute_line_color(color, 0.13),
        ),
    ]


def _draw_checkerboard(rng: Random, color: str) -> list[Shape]:
    return fill_outlines(
        [_make_diamond(position, 6) for position in _make_grid_points(12)], compute_line_color(color, 0.075)
    )


def _draw_marble(rng: Random, color: str) -> list[Shape]:
    slabs = [make_rectangle(position + 9 + 9j, 18, 18) for position in _make_grid_points(18)]
    veins = [
        _make_random_walk(rng, position, 6, 1.9, rng.choice((0.7, 0.9, 2.2)))
        for position in _make_jittered_points(rng, 12)
    ]
    studs = [_make_diamond(position, 1.9) for position in _make_grid_points(18)]
    return [
        *_draw_shaded_slabs(rng, slabs, color, 0.1, 0.22),
        *stroke_lines(veins, compute_line_color(color, 0.07), 0.18),
        *fill_outlines(studs, compute_line_color(color, 0.16)),
    ]


def _draw_carpet(rng: Random, color: str) -> list[Shape]:
    petals = [
        _make_diamond(position + 4.5 + 4.5j + direction, 0.75)
        for position in _make_grid_points(9)
        for direction in _make_diamond(0j, 1)
    ]
    trellis = [(position, position + 9 + 9j) for position in _make_grid_points(9)] + [
        (position + 9, position + 9j) for position in _make_grid_points(9)
    ]
    return [
        *stroke_lines(trellis, compute_highlight_color(color, 0.35), 0.3),
        *fill_outlines(petals, compute_line_color(color, 0.065)),
    ]


def _draw_flagstones(rng: Random, color: str) -> list[Shape]:
    slabs = []
    for y in _make_offsets(9):
        x = rng.uniform(-6, 0)
        lengths = [8, 10, 12, 13, 14, 15]
        rng.shuffle(lengths)
        for length in lengths:
            slabs.append(_make_chipped_outline(rng, Box(x, y, x + length, y + 9).expand(-0.3)))
            x += length
    cracks = [
        _make_random_walk(rng, position, 3, 1.3, rng.uniform(0, 6)) for position in _make_jittered_points(rng, 18)
    ]
    return _draw_shaded_slabs(rng, slabs, color, 0.14, 0.28) + stroke_lines(
        cracks, compute_line_color(color, 0.13), 0.18
    )


def _make_chipped_outline(rng: Random, box: Box) -> list[complex]:
    outline = []
    for corner, direction in zip(make_rectangle(box.center, box.width, box.height), (1, 1j, -1, -1j)):
        outline += [corner + direction * 1j * rng.uniform(0.3, 1.3), corner + direction * rng.uniform(0.3, 1.3)]
    return outline


def _draw_cobbles(rng: Random, color: str) -> list[Shape]:
    positions = [complex(x + y % 9 / 1.5, y) for y in _make_offsets(4.5) for x in _make_offsets(6)]
    return _draw_shaded_slabs(
        rng,
        [_make_pebble(rng, position, 5.9, 4.4) for position in positions],
        compute_highlight_color(color, 0.12),
        0.12,
        0.22,
    )


def _draw_tread_plate(rng: Random, color: str) -> list[Shape]:
    treads = []
    for position in _make_grid_points(4):
        slant = 0.7 + 0.7j if (position.real + position.imag) % 8 else 0.7 - 0.7j
        treads.append((position + 2 + 2j - slant, position + 2 + 2j + slant))
    return [
        *stroke_lines(treads, compute_line_color(color, 0.075), 0.45, has_round_caps=True),
        *stroke_lines(_make_grid_lines(24), compute_line_color(color, 0.14), 0.3),
    ]


def _draw_panels(rng: Random, color: str) -> list[Shape]:
    plates = []
    rivets = []
    for position in _make_grid_points(18):
        center = position + 9 + 9j
        plates.append(
            [center + direction * corner for direction in (1, 1j, -1, -1j) for corner in (8.5 + 6.5j, 6.5 + 8.5j)]
        )
        rivets += make_rectangle(center, 12.6, 12.6)
    return _draw_shaded_slabs(rng, plates, color, 0.13, 0.25) + draw_dots(rivets, compute_line_color(color, 0.15), 0.6)


def _draw_grating(rng: Random, color: str) -> list[Shape]:
    slots = [(complex(x + 1.6, y + 1), complex(x + 10.4, y + 1)) for x in _make_offsets(12) for y in _make_offsets(2)]
    return [
        *stroke_lines(slots, compute_line_color(color, 0.06), 0.8, has_round_caps=True),
        *stroke_lines(_make_grid_lines(12), compute_line_color(color, 0.12), 0.25),
    ]


def _draw_rubber(rng: Random, color: str) -> list[Shape]:
    studs = [position + 2 + 2j for position in _make_grid_points(4)]
    return [
        *draw_dots([position + 0.15 + 0.2j for position in studs], compute_line_color(color, 0.06), 2),
        *draw_dots(studs, compute_highlight_color(color, 0.2), 1.9),
        *stroke_lines(_make_grid_lines(24), compute_line_color(color, 0.12), 0.25),
    ]


def _draw_concrete(rng: Random, color: str) -> list[Shape]:
    return stroke_lines(_make_grid_lines(24), compute_line_color(color, 0.1), 0.25) + draw_dots(
        _make_jittered_points(rng, 6), compute_line_color(color, 0.09), 0.4
    )


def _draw_earth(rng: Random, color: str) -> list[Shape]:
    patches = [_make_pebble(rng, position, 13, 8, 11) for position in _make_jittered_points(rng, 24)]
    stones = [_make_pebble(rng, position, rng.uniform(1.2, 2.4), 1.3, 6) for position in _make_jittered_points(rng, 12)]
    return [
        *fill_outlines(patches, compute_line_color(color, 0.025)),
        *draw_dots(_make_jittered_points(rng, 6), compute_line_color(color, 0.12), 0.4),
        *fill_outlines(stones, compute_highlight_color(color, 0.3), compute_line_color(color, 0.14), 0.18),
    ]


def _draw_grass(rng: Random, color: str) -> list[Shape]:
    tufts = [
        (position - 0.8 - 1.1j, position, position - 1.6j, position + 0.2, position + 1 - 1.1j)
        for position in _make_jittered_points(rng, 9)
    ]
    return stroke_lines(tufts, compute_line_color(color, 0.13), 0.2) + draw_dots(
        _make_jittered_points(rng, 18), compute_highlight_color(color, 0.9), 0.7
    )


def _draw_gravel(rng: Random, color: str) -> list[Shape]:
    return [
        *draw_dots(_make_jittered_points(rng, 4), compute_line_color(color, 0.12), 0.45),
        *draw_dots(_make_jittered_points(rng, 6), compute_line_color(color, 0.07), 0.9),
        *draw_dots(_make_jittered_points(rng, 6), compute_highlight_color(color, 0.6), 0.8),
    ]


def _draw_paving(rng: Random, color: str) -> list[Shape]:
    slabs = [make_rectangle(complex(x + y % 12, y + 3), 12, 6) for y in _make_offsets(6) for x in _make_offsets(12)]
    return _draw_shaded_slabs(rng, slabs, color, 0.1, 0.22)


def _make_snow_ridge(position: complex, length: float, depth: float) -> list[complex]:
    """Return the crescent-shaped outline of a snow ridge."""
    fractions = [step / 8 for step in range(9)]
    crest = [position + length * complex(x - 0.5, 0.07 * math.sin(x * math.tau) - 0.15 * x) for x in fractions]
    base = [point + 1j * depth * math.sin(x * math.pi) for point, x in zip(crest, fractions)]
    return crest + base[::-1]


def _draw_snow(rng: Random, color: str) -> list[Shape]:
    ridges = [_make_snow_ridge(position, rng.uniform(9, 17), 1.1) for position in _make_jittered_points(rng, 18)]
    blue = mix_colors(color, "#6FA3CC", 0.17)
    return fill_outlines(ridges, blue) + draw_dots(_make_jittered_points(rng, 9), blue, 0.55)


def _draw_lawn(rng: Random, color: str) -> list[Shape]:
    stripes = [make_rectangle(complex(x + 4.5, _TILE_SIZE / 2), 9, _TILE_SIZE + 0.3) for x in _make_offsets(18)]
    return fill_outlines(stripes, compute_highlight_color(color, 0.16)) + _draw_grass(rng, color)


def _draw_street(rng: Random, color: str) -> list[Shape]:
    positions = [complex(x + y % 6 * 0.75, y) for y in _make_offsets(3) for x in _make_offsets(4.5)]
    return _draw_shaded_slabs(rng, [make_rectangle(position, 4.5, 3) for position in positions], color, 0.1, 0.25)


def _draw_snowdrifts(rng: Random, color: str) -> list[Shape]:
    ridges = [(position, rng.uniform(15, 26)) for position in _make_jittered_points(rng, 18)]
    return [
        *fill_outlines(
            [_make_snow_ridge(position, length, 2) for position, length in ridges], darken_color(color, 0.07)
        ),
        *fill_outlines(
            [_make_snow_ridge(position, length, -2.4) for position, length in ridges],
            compute_highlight_color(color, 0.9),
        ),
        *draw_dots(_make_jittered_points(rng, 8), compute_highlight_color(color, 1), 0.7),
    ]


def _draw_rock(rng: Random, color: str) -> list[Shape]:
    cells_per_side = 8
    spacing = _TILE_SIZE / cells_per_side
    jitter = [complex(rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(cells_per_side * cells_per_side)]

    def get_vertex(x: int, y: int) -> complex:
        return complex(x, y) * spacing + jitter[y % cells_per_side * cells_per_side + x % cells_per_side]

    faces = []
    for x, y in product(range(cells_per_side), repeat=2):
        face = [get_vertex(x, y), get_vertex(x + 1, y), get_vertex(x + 1, y + 1), get_vertex(x, y + 1)]
        faces += [face] if rng.random() < 0.6 else [face[:3], [*face[2:], face[0]]]
    return _draw_shaded_slabs(rng, faces, color, 0.16, 0.35) + draw_dots(
        _make_jittered_points(rng, 6), compute_line_color(color, 0.16), 0.45
    )


def _draw_hatching(rng: Random, color: str) -> list[Shape]:
    strokes = []
    for position in _make_grid_points(3):
        direction = cmath.rect(1, rng.uniform(0, math.pi))
        centers = [position + direction * side for side in (-0.85j, 0j, 0.85j)]
        strokes += [(center - direction * 1.35, center + direction * 1.35) for center in centers]
    return stroke_lines(strokes, compute_line_color(color, 0.42), 0.25)


def _draw_stars(rng: Random, color: str) -> list[Shape]:
    rays = [
        (position - direction, position + direction)
        for position in _make_jittered_points(rng, 36)
        for direction in (1.3, 1.3j)
    ]
    return [
        *draw_dots(_make_jittered_points(rng, 6), lighten_color(color, 0.35), 0.35),
        *draw_dots(_make_jittered_points(rng, 14.4), lighten_color(color, 0.8), 0.6),
        *stroke_lines(rays, lighten_color(color, 0.85), 0.22),
    ]


TEXTURE_FACTORIES: dict[str, Callable[[Random, str], list[Shape]]] = {
    "boards": _draw_floorboards,
    "parquet": _draw_parquet,
    "tiles": _draw_tiles,
    "checks": _draw_checkerboard,
    "marble": _draw_marble,
    "carpet": _draw_carpet,
    "stone": _draw_flagstones,
    "cobbles": _draw_cobbles,
    "metal": _draw_tread_plate,
    "panels": _draw_panels,
    "grating": _draw_grating,
    "rubber": _draw_rubber,
    "concrete": _draw_concrete,
    "earth": _draw_earth,
    "grass": _draw_grass,
    "gravel": _draw_gravel,
    "paving": _draw_paving,
    "snow": _draw_snow,
    "lawn": _draw_lawn,
    "street": _draw_street,
    "drifts": _draw_snowdrifts,
    "rock": _draw_rock,
    "hatching": _draw_hatching,
    "stars": _draw_stars,
}


@cache
def _build_texture_tile(texture_name: str, color: str, fade_fraction: float) -> SharedGraphic:
    shapes = [
        _fade_shape(shape, color, fade_fraction)
        for shape in TEXTURE_FACTORIES[texture_name](Random(texture_name), color)
    ]
    return SharedGraphic(shapes, Box(0, 0, _TILE_SIZE, _TILE_SIZE).expand(_TILE_OVERHANG + 12))


def _fade_shape(shape: Shape, color: str, fraction: float) -> Shape:
    assert isinstance(shape, CompoundPath)
    fill = shape.fill and mix_colors(shape.fill, color, fraction)
    stroke = shape.stroke and mix_colors(shape.stroke, color, fraction)
    return replace(shape, fill=fill, stroke=stroke)


def draw_tiled_texture(
    texture_name: str, color: str, box: Box, origin: complex = 0j, fade_fraction: float = 0
) -> list[Shape]:
    """Return texture tiles that cover `box`. Calls with the same `origin` align seamlessly."""
    covered_box = box.translate(-origin).expand(_TILE_OVERHANG)
    columns = range(math.floor(covered_box.left / _TILE_SIZE), math.ceil(covered_box.right / _TILE_SIZE))
    rows = range(math.floor(covered_box.top / _TILE_SIZE), math.ceil(covered_box.bottom / _TILE_SIZE))
    tile = _build_texture_tile(texture_name, color, fade_fraction)
    return [GraphicInstance(tile, origin + complex(x, y) * _TILE_SIZE) for y in rows for x in columns]


def fill_with_texture(outlines: Polylines, texture_name: str, color: str, overlay: Sequence[Shape] = ()) -> list[Shape]:
    """Fill `outlines` with a texture. The shapes in `overlay` are also clipped to `outlines`."""
    if not outlines:
        return []
    box = Box.from_points([point for outline in outlines for point in outline])
    return [
        CompoundPath(outlines, color),
        Group([*draw_tiled_texture(texture_name, color, box), *overlay], mask=outlines),
    ]
