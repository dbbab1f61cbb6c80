"""Draws a complete hex board, and individual hexes as tiles.

A strand is one patrol's line within a hex. An arena is a board assembled from modular tiles.
"""

from dataclasses import replace
from functools import partial
from itertools import combinations

from boardgen.artwork.board.marks import draw_arrow_mark
from boardgen.artwork.board.node_board import draw_background, draw_board_heading, draw_legend, draw_legend_icon
from boardgen.artwork.board.signs import draw_edge_kind_sign, draw_sign
from boardgen.artwork.hexes import terrain
from boardgen.artwork.hexes.marks import (
    draw_badge,
    draw_center_dot,
    draw_guard_start,
    draw_junction_marker,
    draw_patrol_lines,
)
from boardgen.artwork.scenery import hex_textures
from boardgen.artwork.scenery.floor_plan import draw_room_name, get_room_name_color
from boardgen.artwork.scenery.room_styles import RoomStyle, choose_room_styles
from boardgen.geometry.hexes import ROTATE_60
from boardgen.graphics.patrol_symbols import draw_patrol_swatch
from boardgen.graphics.shapes import Drawing, Group, Polygon, Shape, make_label
from boardgen.layout.hexes.marks import (
    DEFAULT_HEX_SIZE,
    HEX_INRADIUS,
    HexBoard,
    HexCell,
    Strand,
    compute_hexagon_corners,
)
from boardgen.layout.marks import LegendEntry
from boardgen.model.colors import DARK, get_text_color, mix_colors
from boardgen.model.game import Game
from boardgen.model.theme import Theme
from boardgen.model.topology import Barrier, HexMap


def draw_hex_board(game: Game, board: HexBoard) -> Drawing:
    """Draw layer by layer, so that no hex's background covers a neighbor's lines or badges."""
    theme = game.theme
    room_styles = choose_room_styles(game, board.rooms)
    layers_by_hex = [
        _draw_hex_layers(game, board, hex_name, cell, room_styles) for hex_name, cell in board.cells.items()
    ]
    shapes = draw_background(game, board.size, scenery=hex_textures.draw_surroundings(board, theme))
    for layer in zip(*layers_by_hex):
        for hex_shapes in layer:
            shapes += hex_shapes
    shapes += draw_board_heading(board.heading, theme, has_plaque=theme.is_scenic)
    shapes += draw_legend(board.legend, theme, partial(draw_hex_legend_icon, is_textured=_is_textured(board, theme)))
    return Drawing(board.size, shapes)


def _is_textured(board: HexBoard, theme: Theme) -> bool:
    """Return whether the hexes are drawn with the theme's floor and wall textures."""
    return bool(board.rooms) and not theme.is_low_ink


def draw_hex_tile(
    game: Game, board: HexBoard, hex_name: str, room_styles: list[RoomStyle] | None = None
) -> list[Shape]:
    """Draw the hex `hex_name` around the origin. A modular tile has no badge except its name."""
    cell = board.cells[hex_name]
    cell = replace(cell, position=0j, signs=cell.tile_signs)
    if board.grid.is_modular:
        cell = replace(cell, badges=cell.badges[:1])
    layers = _draw_hex_layers(game, board, hex_name, cell, room_styles or choose_room_styles(game, board.rooms))
    return [shape for layer in layers for shape in layer]


def _draw_barriers(grid: HexMap, hex_name: str, theme: Theme, is_textured: bool) -> list[Shape]:
    """Draw the part of each barrier, and of each corner post, that lies in the hex `hex_name`."""
    shapes: list[Shape] = []
    for side, corner in enumerate(compute_hexagon_corners(0j, DEFAULT_HEX_SIZE, grid.get_side_direction(0))):
        neighbor = grid.get_neighbor(hex_name, side)
        if neighbor and (barrier := grid.get_barrier(hex_name, neighbor)):
            shapes += terrain.draw_barrier(barrier, grid.get_side_direction(side), theme, is_textured)
        corner_hexes = [
            other_hex for other_hex in (hex_name, neighbor, grid.get_neighbor(hex_name, side - 1)) if other_hex
        ]
        if any(grid.get_barrier(first_hex, other_hex) for first_hex, other_hex in combinations(corner_hexes, 2)):
            shapes += terrain.draw_post(corner, theme.wall if is_textured else theme.outline)
    return shapes


def _draw_textured_terrain(
    grid: HexMap, hex_name: str, cell: HexCell, room_style: RoomStyle | None, theme: Theme
) -> tuple[list[Shape], str]:
    """Return the textured background shapes of the hex `hex_name`, and their base color."""
    direction = grid.get_side_direction(0)
    grid_outline = terrain.draw_grid_outline(direction, theme)
    if room_style:
        shapes = hex_textures.draw_floor(grid, hex_name, room_style)
        if cell.is_junction:
            return [*shapes, terrain.draw_junction_background(direction, theme), grid_outline], theme.node
        if cell.furniture_box:
            shapes += hex_textures.draw_floor_clutter(hex_name, cell.furniture_box, room_style, theme)
        return [*shapes, grid_outline], room_style.color
    if grid.terrain[hex_name] == "wall":
        return [hex_textures.draw_wall_hex(direction, theme), grid_outline], hex_textures.get_wall_color(theme)
    neighbor_terrains = [grid.terrain.get(grid.get_neighbor(hex_name, side) or "") for side in range(6)]
    bank_directions = tuple(
        grid.get_side_direction(side) for side in range(6) if grid.is_modular or neighbor_terrains[side] != "pit"
    )
    return [hex_textures.draw_pit_hex(direction, bank_directions, theme), grid_outline], hex_textures.get_pit_color(
        theme
    )


def _draw_hex_layers(
    game: Game, board: HexBoard, hex_name: str, cell: HexCell, room_styles: list[RoomStyle]
) -> list[list[Shape]]:
    """Return one hex's layers from bottom to top: terrain, lines, marks, signs and name."""
    grid = board.grid
    theme = game.theme
    terrain_kind = grid.terrain[hex_name]
    is_textured = _is_textured(board, theme)
    if is_textured:
        room_style = None if cell.room_index is None else room_styles[cell.room_index]
        terrain_shapes, background_color = _draw_textured_terrain(grid, hex_name, cell, room_style, theme)
    else:
        terrain_shapes = list(terrain.draw_terrain(terrain_kind, cell.is_junction, grid.get_side_direction(0), theme))
        background_color = theme.node if cell.is_junction else terrain.get_terrain_color(terrain_kind, theme)
    structure_shapes = draw_junction_marker() if cell.is_junction else []
    if grid.barriers:
        structure_shapes += _draw_barriers(grid, hex_name, theme, is_textured)
    mark_shapes: list[Shape] = []
    if cell.strands:
        # An outline in the background color separates each arrow from a line of the same color.
        mark_shapes += [Polygon(arrow.outline, background_color, background_color, 1.3) for arrow in cell.arrows]
    for arrow in cell.arrows:
        mark_shapes += draw_arrow_mark(arrow, game.map.patrols_by_color.get(arrow.arrow.color_name), theme)
    for badge in reversed(cell.badges):
        mark_shapes += draw_badge(badge, theme, background_color)
    if terrain_kind == "floor":
        mark_shapes.append(draw_center_dot())
    local_layers = (
        terrain_shapes,
        draw_patrol_lines(cell.strands, board.lane_width, theme),
        draw_room_name(cell.room_label, get_room_name_color(background_color, theme)) if cell.room_label else [],
        structure_shapes,
        mark_shapes,
        [shape for sign in cell.signs for shape in draw_sign(sign)],
    )
    layers: list[list[Shape]] = [
        [Group(shapes, cell.position, board.scale)] if shapes else [] for shapes in local_layers
    ]
    name_badge = cell.badges[0]
    name_position = cell.position + name_badge.box.center * board.scale
    text_color = theme.text if terrain_kind == "floor" else get_text_color(background_color)
    layers.append(
        [
            make_label(
                name_position,
                hex_name,
                name_badge.text_size * board.scale,
                mix_colors(text_color, background_color, 0.22),
            )
        ]
    )
    return layers


def draw_hex_legend_icon(entry: LegendEntry, theme: Theme, is_textured: bool = False) -> list[Shape]:
    """Draw the sample mark for the legend `entry`, centered on the origin."""
    match entry.kind:
        case "line" if entry.patrol:
            return draw_patrol_lines([Strand(entry.patrol, (-5.5, 5.5), False, (-2.6, 2.6))], 4, theme)
        case "guard" if entry.patrol:
            return draw_guard_start(entry.patrol, "1", 0j, 4.3, 1, DARK)
        case "place" if entry.patrol:
            return draw_patrol_swatch(entry.patrol, 0j, 3.2, theme.outline)
        case "junction":
            return draw_junction_marker(0j, 3.8)
        case "floor":
            return [Polygon(compute_hexagon_corners(0j, 5), None, theme.outline, 0.3)]
        case "wall" if is_textured:
            return [Group([hex_textures.draw_wall_hex(1j, theme)], scale=0.19)]
        case "pit" if is_textured:
            bank_directions = tuple(1j * ROTATE_60**side for side in range(6))
            return [Group([hex_textures.draw_pit_hex(1j, bank_directions, theme)], scale=0.19)]
        case "wall" | "pit":
            return [Group(terrain.draw_terrain(entry.kind, False, 1j, theme), scale=0.19)]
        case "thin-wall":
            return [_draw_barrier_icon("wall", theme, is_textured)]
        case "door":
            return [_draw_barrier_icon("door", theme, is_textured)]
        case "stairs" | "vent" | "window" if not entry.is_remote:
            return [_draw_barrier_icon(entry.kind, theme, is_textured), *draw_edge_kind_sign(entry.kind, 0j, 3.4)]
    return draw_legend_icon(entry, theme)


def _draw_barrier_icon(barrier: Barrier, theme: Theme, is_textured: bool) -> Shape:
    halves = [
        Group(terrain.draw_barrier(barrier, direction, theme, is_textured), -direction * HEX_INRADIUS)
        for direction in (1j, -1j)
    ]
    return Group(halves, scale=0.55)
