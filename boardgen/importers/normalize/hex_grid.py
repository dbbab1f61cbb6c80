"""Converts the tiles of a Tiled map to the hex grid of a spec: floors, walls and pits."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_count, format_list, make_spec_error
from boardgen.geometry.hexes import NEIGHBOR_OFFSETS, Orientation, format_cell_name, offset_to_axial
from boardgen.importers.diagram import DiagramShape, ImportLog
from boardgen.importers.formats.tiled.objects import MapObject
from boardgen.importers.formats.tiled.reader import Cell, TileMap
from boardgen.importers.label_text import quote_label
from boardgen.importers.normalize.hex_rooms import partition_room_objects
from boardgen.importers.normalize.label_annotations import extract_all_annotations
from boardgen.importers.normalize.node_features import NodeFeatures, has_features, read_features, strip_feature_keywords
from boardgen.importers.normalize.nodes import ImportedNode, assign_roles, sanitize_labels
from boardgen.importers.normalize.rooms import find_rooms
from boardgen.lazy_imports import nx
from boardgen.model.rooms import Room
from boardgen.model.topology import HexMap

_MIN_HEX_SIZE = 15
_BOARD_MARGIN = 300  # millimetres, for the title and the legend


@dataclass(frozen=True)
class ImportedGrid:
    orientation: Orientation
    hex_size: int
    rows: list[list[str]]
    nodes: list[ImportedNode]
    rooms: list[Room]
    tile_legend: list[str]  # one line per tile id

    @property
    def hex_count(self) -> int:
        return sum(symbol != "-" for row in self.rows for symbol in row)


def _find_origin(tile_map: TileMap) -> Cell:
    """Return the cell that becomes A1. It may be empty, since a spec's first row or column is unshifted."""
    left, top = (min(values) for values in zip(*tile_map.tiles))
    if tile_map.is_pointy and top % 2 == tile_map.stagger_parity:
        top -= 1
    if not tile_map.is_pointy and left % 2 == tile_map.stagger_parity:
        left -= 1
    return left, top


def _remove_islands(symbol_by_cell: dict[Cell, str], orientation: Orientation, log: ImportLog) -> None:
    """Remove the floor cells outside the largest connected component from `symbol_by_cell`."""
    floor_cell_by_axial = {
        offset_to_axial(*cell, orientation): cell for cell, symbol in symbol_by_cell.items() if symbol == "."
    }
    graph = nx.Graph()
    for coordinate, cell in floor_cell_by_axial.items():
        for offset in NEIGHBOR_OFFSETS[:3]:  # the other three offsets are their opposites
            if coordinate + offset in floor_cell_by_axial:
                graph.add_edge(cell, floor_cell_by_axial[coordinate + offset])
    if not graph:
        raise make_spec_error(
            log.location, "no two floor hexes touch; paint more, or name fewer tiles in --wall and --pit"
        )
    largest_component = max(nx.connected_components(graph), key=len)
    disconnected_cells = [cell for cell in floor_cell_by_axial.values() if cell not in largest_component]
    log.warn_about(
        "left out islands off the main map",
        [format_cell_name(*cell) for cell in disconnected_cells],
        "open a way to keep them",
    )
    for cell in disconnected_cells:
        del symbol_by_cell[cell]


def _assign_objects_to_hexes(
    tile_map: TileMap, objects: list[MapObject], symbol_by_cell: dict[Cell, str], origin: Cell, log: ImportLog
) -> dict[str, DiagramShape]:
    """Return a shape by hex name. The features of an unlabeled object are merged into its hex's shape."""
    shape_by_hex = dict[str, DiagramShape]()
    dropped_names = []
    for map_object in objects:
        column, row = tile_map.find_nearest_cell(map_object.center)
        cell = column - origin[0], row - origin[1]
        if cell not in symbol_by_cell:
            dropped_names.append(map_object.display_name)
            continue
        shape = DiagramShape(log.location, map_object.label, role=map_object.class_name, data=map_object.data)
        existing_shape = shape_by_hex.setdefault(format_cell_name(*cell), shape)
        if existing_shape is shape:
            continue
        if (existing_shape.label and shape.label) or ("item" in existing_shape.data and "item" in shape.data):
            dropped_names.append(map_object.display_name)
        else:
            labeled_shape = shape if shape.label else existing_shape
            shape_by_hex[format_cell_name(*cell)] = replace(labeled_shape, data={**existing_shape.data, **shape.data})
    log.warn_about("left out objects that are off the map or share a hex", dropped_names)
    return shape_by_hex


def _make_nodes(
    source_shapes: dict[str, DiagramShape], floor_hexes: Collection[str], log: ImportLog
) -> list[ImportedNode]:
    source_shapes = extract_all_annotations(source_shapes, log)
    shapes = {name: strip_feature_keywords(shape) for name, shape in source_shapes.items()}
    sanitized_by_label = sanitize_labels([shape.label for shape in shapes.values()], log)
    role_by_name = assign_roles({name: shape for name, shape in shapes.items() if name in floor_hexes}, log)
    # Each shape gets its hex's name, so that a warning can locate an unlabeled object.
    floor_shapes = {name: replace(shape, name=name) for name, shape in source_shapes.items() if name in floor_hexes}
    features_by_name = read_features(floor_shapes, [], log)
    blocked_names = [name for name, shape in source_shapes.items() if name not in floor_hexes and has_features(shape)]
    log.warn_about("left out items, hiding places and noisy floors on walls or pits", blocked_names, "move them")
    nodes = [
        ImportedNode(
            name,
            sanitized_by_label[shape.label],
            None,
            role_by_name.get(name, ""),
            features_by_name.get(name, NodeFeatures()),
        )
        for name, shape in shapes.items()
    ]
    return [node for node in nodes if node.label or node.features]


def _make_nodes_and_rooms(
    tile_map: TileMap, symbol_by_cell: dict[Cell, str], origin: Cell, log: ImportLog
) -> tuple[list[ImportedNode], list[Room]]:
    left, top = origin
    center_by_floor_hex = {
        format_cell_name(x, y): tile_map.get_cell_center((x + left, y + top))
        for (x, y), symbol in symbol_by_cell.items()
        if symbol == "."
    }
    groups, objects = partition_room_objects(tile_map.objects, center_by_floor_hex, log)
    source_shapes = _assign_objects_to_hexes(tile_map, objects, symbol_by_cell, origin, log)
    nodes = _make_nodes(source_shapes, center_by_floor_hex, log)
    shapes = {name: source_shapes.get(name, DiagramShape(log.location)) for name in center_by_floor_hex}
    return nodes, find_rooms(groups, shapes, {name: name for name in center_by_floor_hex}, log)


def _format_tile_legend(
    tile_map: TileMap, cells_by_tile: dict[int, list[Cell]], wall_tiles: frozenset[int], pit_tiles: frozenset[int]
) -> list[str]:
    lines = []
    for tile, cells in sorted(cells_by_tile.items()):
        if tile in wall_tiles:
            kind = "wall"
        elif tile in pit_tiles:
            kind = "pit"
        else:
            kind = "floor"
        first_gid = max((number for number in tile_map.tileset_name_by_first_gid if number <= tile), default=None)
        tileset_note = (
            ""
            if first_gid is None
            else f" (ID {tile - first_gid} in {quote_label(tile_map.tileset_name_by_first_gid[first_gid])})"
        )
        count_text = format_count(len(cells), "hex", "hexes")
        lines.append(f"tile {tile}: {kind}, {count_text}, first at {format_cell_name(*cells[0])}{tileset_note}")
    return lines


def _choose_hex_size(width: int, height: int, log: ImportLog) -> int:
    """Return the default hex size in mm, reduced if the board would exceed the size limit."""
    size = int(min(HexMap().size, (limits.BOARD_SIDE - _BOARD_MARGIN) / (max(width, height) + 1)))
    if size < _MIN_HEX_SIZE:
        raise make_spec_error(
            log.location, f"a map of {width} x {height} hexes is over the limit of 5 m a side; crop it"
        )
    if size < HexMap().size:
        log.warn(f"made the hexes {size} mm, to keep the board within the limit of 5 m a side")
    return size


def make_hex_grid(
    tile_map: TileMap, wall_tiles: frozenset[int], pit_tiles: frozenset[int], log: ImportLog
) -> ImportedGrid:
    if not tile_map.tiles:
        raise make_spec_error(log.location, "the map has no tiles on show; paint some on a visible tile layer")
    origin = _find_origin(tile_map)
    left, top = origin
    width = max(x for x, _ in tile_map.tiles) - left + 1
    height = max(y for _, y in tile_map.tiles) - top + 1
    if width * height > limits.HEXES:
        raise make_spec_error(
            log.location,
            f"a grid of {width:,} x {height:,}, with its gaps and any padding, is over the limit of "
            f"{limits.HEXES:,} hexes; crop the map",
        )
    symbol_by_cell = {}
    cells_by_tile = defaultdict(list)
    covered_names = []
    blocking_tiles = wall_tiles | pit_tiles
    for x, y in sorted(tile_map.tiles, key=lambda cell: cell[::-1]):
        cell = (x - left, y - top)
        visible_tiles = tile_map.tiles[x, y]
        tiles = {*visible_tiles, *tile_map.hidden_tiles_by_cell.get((x, y), ())}
        if tiles & wall_tiles:
            symbol_by_cell[cell] = "#"
        elif tiles & pit_tiles:
            symbol_by_cell[cell] = "~"
        else:
            symbol_by_cell[cell] = "."
        if blocking_tiles.intersection(visible_tiles) and visible_tiles[-1] not in blocking_tiles:
            covered_names.append(format_cell_name(*cell))
        for tile in tiles:
            cells_by_tile[tile].append(cell)
    for option, option_tiles in (("--wall", wall_tiles), ("--pit", pit_tiles)):
        missing_tiles = list(map(str, sorted(option_tiles - cells_by_tile.keys())))
        log.warn_about(
            f"{option} names tiles that the map lacks",
            missing_tiles,
            f"it has {format_list(list(map(str, sorted(cells_by_tile))), 30)}",
        )
    log.warn_about("kept walls and pits that lie under another tile", covered_names, "write . in the grid for a bridge")
    orientation: Orientation = "pointy" if tile_map.is_pointy else "flat"
    _remove_islands(symbol_by_cell, orientation, log)
    rows = [[symbol_by_cell.get((x, y), "-") for x in range(width)] for y in range(height)]
    size = _choose_hex_size(width, height, log)
    nodes, rooms = _make_nodes_and_rooms(tile_map, symbol_by_cell, origin, log)
    return ImportedGrid(
        orientation, size, rows, nodes, rooms, _format_tile_legend(tile_map, cells_by_tile, wall_tiles, pit_tiles)
    )
