"""Partitions a hex board's floor into rooms, and finds free space for room names and furniture."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from boardgen.geometry.boxes import Box
from boardgen.geometry.polylines import to_linestring, to_xy_array
from boardgen.i18n.translation import translate_custom_text
from boardgen.layout.hexes.badges import is_inside_hex, list_candidate_positions
from boardgen.layout.hexes.marks import HUB_RADIUS, HexBoard, HexCell, HexRoom
from boardgen.layout.rooms.floor_plan import AreaLabel
from boardgen.layout.rooms.furnishing import NAME_LINE_SPACING
from boardgen.lazy_imports import nx, shapely
from boardgen.model.game import Game
from boardgen.model.rooms import Room
from boardgen.model.topology import HexMap
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

_MIN_ROOM_HEXES = 3
_NAME_FONT_SIZES = (3.6, 2.9, 2.3)  # as printed, in mm
_MAX_NAME_WIDTH = 30.0
_MAX_NAME_CANDIDATES = 12
_FURNITURE_SIZE = 9 + 8j
_HEXES_PER_FURNITURE = 6
_CLEARANCE = 1.2


def add_rooms(game: Game, board: HexBoard) -> HexBoard:
    rooms = _assign_rooms(game, board.grid)
    cells = dict(board.cells)
    for room_index, hex_room in enumerate(rooms):
        hex_names = hex_room.room.nodes
        cells.update({hex_name: replace(cells[hex_name], room_index=room_index) for hex_name in hex_names})
        if hex_room.room.is_named:
            cells.update(_place_room_name(hex_room.room, cells, board))
        if game.theme.furniture and not board.grid.is_modular:
            for hex_name in Random(room_index).sample(hex_names, (len(hex_names) + 2) // _HEXES_PER_FURNITURE):
                if not cells[hex_name].room_label and not cells[hex_name].is_junction:
                    preferred_position = 9 * board.grid.get_side_direction(
                        len(hex_name) + int(board.grid.cells[hex_name].real)
                    )
                    cells[hex_name] = replace(
                        cells[hex_name],
                        furniture_box=_find_free_box(cells[hex_name], board, _FURNITURE_SIZE, preferred_position),
                    )
    return replace(board, cells=cells, rooms=tuple(rooms))


def _assign_rooms(game: Game, grid: HexMap) -> list[HexRoom]:
    """Return rooms that together contain every floor hex."""
    floor_hexes = [name for name in grid.cells if grid.terrain[name] == "floor"]
    if grid.is_modular:  # Modular tiles can be rearranged freely.
        return [HexRoom(Room("Room", tuple(floor_hexes), is_named=False))]
    if not game.map.rooms:
        return _propose_rooms(grid, floor_hexes)
    assigned_hexes = {name for room in game.map.rooms for name in room.nodes}
    unassigned_hexes = tuple(name for name in floor_hexes if name not in assigned_hexes)
    rooms = [*game.map.rooms, Room("Outside", unassigned_hexes, is_outdoor=True, is_named=False)]
    floor_set = set(floor_hexes)
    rooms = [replace(room, nodes=tuple(name for name in room.nodes if name in floor_set)) for room in rooms]
    return [HexRoom(room) for room in rooms if room.nodes]


def _get_open_neighbors(grid: HexMap, name: str) -> list[str | None]:
    """Return, for each side of hex `name`, the floor hex reachable through it, or None."""
    neighbors = [grid.get_floor_neighbor(name, side) for side in range(6)]
    return [neighbor if neighbor and not grid.get_barrier(name, neighbor) else None for neighbor in neighbors]


def _is_bottleneck(grid: HexMap, name: str) -> bool:
    """Return whether walls split the neighbors of hex `name` into groups. Pits do not count as walls."""
    is_open = []
    for side in range(6):
        neighbor = grid.get_neighbor(name, side)
        is_open.append(bool(neighbor and grid.terrain[neighbor] != "wall" and not grid.get_barrier(name, neighbor)))
    return sum(is_open[side] and not is_open[side - 1] for side in range(6)) > 1


def _propose_rooms(grid: HexMap, floor_hexes: Sequence[str]) -> list[HexRoom]:
    """Group open floor into rooms and bottlenecks into corridors. Other hexes join a neighbor's room."""
    neighbors_by_hex = {
        name: [neighbor for neighbor in _get_open_neighbors(grid, name) if neighbor] for name in floor_hexes
    }
    bottlenecks = {name for name in floor_hexes if _is_bottleneck(grid, name)}
    graph = nx.Graph()
    graph.add_nodes_from(floor_hexes)
    graph.add_edges_from(
        (a, b) for a in floor_hexes for b in neighbors_by_hex[a] if (a in bottlenecks) == (b in bottlenecks)
    )
    groups = [group for group in nx.connected_components(graph) if len(group) >= _MIN_ROOM_HEXES]
    corridor_indexes = {room_index for room_index, group in enumerate(groups) if group <= bottlenecks}
    room_index_by_hex = {name: room_index for room_index, group in enumerate(groups) for name in group}
    room_count = len(groups)
    unassigned_hexes = [name for name in floor_hexes if name not in room_index_by_hex]
    while unassigned_hexes:
        votes_by_hex = {
            name: Counter(
                room_index_by_hex[neighbor] for neighbor in neighbors_by_hex[name] if neighbor in room_index_by_hex
            )
            for name in unassigned_hexes
        }
        assignments = {name: vote.most_common(1)[0][0] for name, vote in votes_by_hex.items() if vote}
        if not assignments:  # an enclosed area that touches no room
            assignments = {unassigned_hexes[0]: room_count}
            room_count += 1
        room_index_by_hex |= assignments
        unassigned_hexes = [name for name in unassigned_hexes if name not in assignments]
    hexes_by_room: list[list[str]] = [[] for _ in range(room_count)]
    for name in floor_hexes:
        hexes_by_room[room_index_by_hex[name]].append(name)
    return [
        HexRoom(Room("Room", tuple(hex_names), is_named=False), room_index in corridor_indexes)
        for room_index, hex_names in enumerate(hexes_by_room)
    ]


def _place_room_name(room: Room, cells: Mapping[str, HexCell], board: HexBoard) -> dict[str, HexCell]:
    """Return the cell nearest the center of `room` in which its name fits, with the name added."""
    center = sum(cells[name].position for name in room.nodes) / len(room.nodes)
    sorted_hexes = sorted(room.nodes, key=lambda name: round(abs(cells[name].position - center), 3))
    for printed_size in _NAME_FONT_SIZES:
        font_size = printed_size / min(1, board.scale)
        text = translate_custom_text(room.name).upper()
        max_word_width = measure_widest_word(text, font_size, True)
        lines = tuple(wrap_text(text, font_size, max(max_word_width + 0.1, _MAX_NAME_WIDTH), True))
        width = max(measure_text_width(line, font_size, True) for line in lines)
        height = font_size * (NAME_LINE_SPACING * (len(lines) - 1) + 0.8)
        for name in sorted_hexes[:_MAX_NAME_CANDIDATES]:
            if box := _find_free_box(cells[name], board, complex(width, height), -5j):
                return {name: replace(cells[name], room_label=AreaLabel(box, lines, font_size))}
    return {}


def _find_free_box(cell: HexCell, board: HexBoard, size: complex, preferred_position: complex) -> Box | None:
    mark_shapes = [shapely.Point(0, 0).buffer(HUB_RADIUS if cell.is_junction else 1.5, quad_segs=3)]
    mark_shapes += [shapely.polygons(to_xy_array(arrow.outline)) for arrow in cell.arrows]
    mark_shapes += [shapely.box(*badge.box.bounds) for badge in cell.badges]
    mark_shapes += [to_linestring(strand.polyline).buffer(board.lane_width, quad_segs=2) for strand in cell.strands]
    # A neighbor's sign extends as far into this hex as the corresponding tile sign does.
    mark_shapes += [
        shapely.Point(sign.position.real, sign.position.imag).buffer(2 * sign.radius) for sign in cell.tile_signs
    ]
    occupied_area = shapely.union_all(mark_shapes)
    shapely.prepare(occupied_area)
    positions, outlines = list_candidate_positions(board.grid.get_side_direction(0), size, preferred_position, False)
    free_positions = positions[~shapely.dwithin(occupied_area, outlines, _CLEARANCE)]
    if not len(free_positions):
        return None
    box = Box.from_center(complex(free_positions[0]), size.real, size.imag)
    return box if is_inside_hex(board.grid, box.expand(0.8)) else None
