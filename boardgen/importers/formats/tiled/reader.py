"""Reads a hex map from the Tiled editor into a `TileMap`, which lists the tiles on each cell."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.importers.decoding.decompression import Decompressor, decode_base64, make_corrupt_data_error
from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import MAX_ELEMENTS, ImportLog, make_limit_error, make_nesting_error
from boardgen.importers.formats.tiled.objects import TILE_ID_MASK, MapObject, ObjectReader
from boardgen.importers.label_text import quote_label
from boardgen.lazy_imports import np

type Cell = tuple[int, int]  # Tiled's column and row
_GRID_NAMES = {"orthogonal": "square", "staggered": "staggered isometric"}


@dataclass
class TileMap:
    is_pointy: bool
    stagger_parity: int  # parity of the rows (columns, if flat-topped) offset by half a hex
    tile_size: complex
    side_length: float
    tiles: dict[Cell, list[int]] = field(default_factory=lambda: defaultdict(list))  # bottom layer first
    hidden_tiles_by_cell: dict[Cell, list[int]] = field(default_factory=lambda: defaultdict(list))
    objects: list[MapObject] = field(default_factory=list)
    tileset_name_by_first_gid: dict[int, str] = field(default_factory=dict)

    def get_cell_center(self, cell: Cell) -> complex:
        column, row = cell
        width, height = self.tile_size.real, self.tile_size.imag
        if self.is_pointy:
            stagger_offset = width / 2 if row % 2 == self.stagger_parity else 0.0
            top_left = complex(column * width + stagger_offset, row * (height + self.side_length) / 2)
        else:
            stagger_offset = height / 2 if column % 2 == self.stagger_parity else 0.0
            top_left = complex(column * (width + self.side_length) / 2, row * height + stagger_offset)
        return top_left + self.tile_size / 2

    def find_nearest_cell(self, pixel: complex) -> Cell:
        # A flat-topped map is a pointy-topped map with x and y swapped.
        position = pixel
        size = self.tile_size
        if not self.is_pointy:
            position = complex(position.imag, position.real)
            size = complex(size.imag, size.real)
        row_spacing = (size.imag + self.side_length) / 2
        candidates = []
        for row in range(int(position.imag // row_spacing) - 1, int(position.imag // row_spacing) + 1):
            stagger_offset = size.real / 2 if row % 2 == self.stagger_parity else 0.0
            column = int((position.real - stagger_offset) // size.real)
            center = complex(column * size.real + stagger_offset, row * row_spacing) + size / 2
            candidates.append((abs(center - position), column, row))
        _, column, row = min(candidates)
        return (column, row) if self.is_pointy else (row, column)


def _read_integer(element: XmlElement, name: str, default: str = "") -> int:
    text = element.get(name, default).strip()
    if not re.fullmatch(r"-?[0-9]{1,10}", text):
        raise make_spec_error(
            element.location, f"`{name}` must be a whole number, not {quote_label(text)}; save the map again in Tiled"
        )
    return int(text)


def _iter_layers(
    parent: XmlElement, offset: complex, is_hidden: bool, depth: int
) -> Iterator[tuple[XmlElement, complex, bool]]:
    if depth > limits.NESTING:
        raise make_nesting_error(parent.location)
    for layer in parent.children:
        layer_offset = offset + layer.get_point("offsetx", "offsety")
        is_layer_hidden = is_hidden or layer.get("visible") == "0"
        if layer.tag == "group":
            yield from _iter_layers(layer, layer_offset, is_layer_hidden, depth + 1)
        else:
            yield layer, layer_offset, is_layer_hidden


def _decode_tile_ids(data: XmlElement, chunk: XmlElement, decompressor: Decompressor) -> np.ndarray:
    encoding = data.get("encoding")
    if encoding == "base64":
        raw = decode_base64(chunk.text, chunk.location)
        if compression := data.get("compression"):
            raw = decompressor.decompress(raw, compression, chunk.location)
        if len(raw) % 4:
            raise make_corrupt_data_error(chunk.location)
        return np.frombuffer(raw, "<u4")
    if encoding not in ("csv", ""):
        raise make_spec_error(
            data.location, f"cannot read the encoding {quote_label(encoding)}; save the layers as CSV"
        )
    if chunk.text.count(",") > 4 * MAX_ELEMENTS:
        raise make_limit_error(chunk.location, limits.HEXES, "hexes")
    if encoding == "csv":
        tokens = chunk.text.replace(",", " ").split()
    else:
        tokens = [tile.get("gid", "0") for tile in chunk.find_all("tile")]
    try:
        return np.array(tokens, np.uint32)
    except ValueError, OverflowError:
        raise make_spec_error(
            chunk.location, "this layer holds something other than tile numbers; save the map again in Tiled"
        ) from None


def _iter_layer_tiles(layer: XmlElement, root: XmlElement, decompressor: Decompressor) -> Iterator[tuple[Cell, int]]:
    data = layer.find_first("data")
    if root.get("infinite") == "1" and not data.children and not data.text.strip():
        return
    for chunk in data.find_all("chunk") or [data]:
        bounds = layer if chunk is data else chunk
        width, height = (_read_integer(bounds, name, root.get(name)) for name in ("width", "height"))
        left = _read_integer(bounds, "x", "0")
        top = _read_integer(bounds, "y", "0")
        tile_ids = _decode_tile_ids(data, chunk, decompressor) & TILE_ID_MASK
        if len(tile_ids) != width * height or width < 0:
            raise make_spec_error(
                chunk.location,
                f"this layer has {len(tile_ids):,} tiles, not {width} x {height}; save the map again in Tiled",
            )
        if np.count_nonzero(tile_ids) > limits.HEXES:
            raise make_limit_error(chunk.location, limits.HEXES, "hexes")
        for index in np.flatnonzero(tile_ids).tolist():
            yield (left + index % width, top + index // width), int(tile_ids[index])


def _make_empty_map(root: XmlElement) -> TileMap:
    orientation = root.get("orientation", "orthogonal")
    if orientation != "hexagonal":
        kind = _GRID_NAMES.get(orientation, quote_label(orientation))
        raise make_spec_error(
            root.location,
            f"this map's grid is {kind}, and boardgen imports hex maps only; make a Hexagonal map in Tiled",
        )
    axis = root.get("staggeraxis", "y")
    stagger_index = root.get("staggerindex", "odd")
    if axis not in ("x", "y") or stagger_index not in ("odd", "even"):
        raise make_spec_error(
            root.location, "`staggeraxis` must be x or y, and `staggerindex` odd or even; save the map again in Tiled"
        )
    width, height, side_length = (
        max(1, _read_integer(root, name, "1")) for name in ("tilewidth", "tileheight", "hexsidelength")
    )
    stagger_parity = 1 if stagger_index == "odd" else 0
    return TileMap(
        is_pointy=axis == "y", stagger_parity=stagger_parity, tile_size=complex(width, height), side_length=side_length
    )


def read_tiled(root: XmlElement, log: ImportLog, decompressor: Decompressor) -> TileMap:
    tile_map = _make_empty_map(root)
    for tileset in root.find_all("tileset"):
        name = tileset.get("name") or re.split(r"[/\\]", tileset.get("source"))[-1]
        tile_map.tileset_name_by_first_gid[_read_integer(tileset, "firstgid", "1")] = name
    hidden_layers = []
    offset_layers = []
    object_reader = ObjectReader(root, log)
    tile_count = 0
    for layer, offset, is_hidden in _iter_layers(root, 0j, False, 0):
        if layer.tag in ("layer", "objectgroup") and is_hidden:
            hidden_layers.append(quote_label(layer.get("name")))
        if layer.tag == "layer":
            if 2 * abs(offset.real) >= tile_map.tile_size.real or 2 * abs(offset.imag) >= tile_map.tile_size.imag:
                offset_layers.append(quote_label(layer.get("name")))
            tiles_by_cell = tile_map.hidden_tiles_by_cell if is_hidden else tile_map.tiles
            for cell, tile in _iter_layer_tiles(layer, root, decompressor):
                tiles_by_cell[cell].append(tile)
                tile_count += 1
                if len(tile_map.tiles) > limits.HEXES or tile_count > MAX_ELEMENTS:
                    raise make_limit_error(layer.location, limits.HEXES, "hexes")
        if not is_hidden:
            for element in layer.find_all("object"):
                object_reader.read_object(element, offset)
    log.warn_about("left out hidden layers, but for the tiles that --wall and --pit name", hidden_layers)
    log.warn_about("ignored the offsets of layers", offset_layers)
    object_reader.report_warnings()
    tile_map.objects = object_reader.objects
    return tile_map
