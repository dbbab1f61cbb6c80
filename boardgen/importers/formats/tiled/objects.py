"""Reads the objects on a Tiled map, which become rooms, and the labels, roles and features of hexes."""

from pathlib import Path
from typing import NamedTuple

from boardgen.diagnostics.errors import SourceLocation
from boardgen.files.encodings import decode_text
from boardgen.files.file_resolver import FileResolver
from boardgen.importers.decoding.json_parser import parse_json
from boardgen.importers.decoding.xml_tree import XmlElement, parse_xml
from boardgen.importers.diagram import ImportLog, parse_point
from boardgen.importers.formats.tiled.json_to_xml import convert_json_tileset
from boardgen.importers.keywords import FEATURE_KEYS, Feature, extract_features, parse_boolean, parse_feature
from boardgen.importers.label_text import quote_label
from boardgen.importers.outlines import Outline, make_outline

TILE_ID_MASK = 0x0FFFFFFF  # the other bits are flip and rotation flags


class MapObject(NamedTuple):
    display_name: str  # for messages
    label: str
    class_name: str
    data: dict[str, str]  # feature and `room` properties
    center: complex  # in pixels
    outline: Outline  # empty for a tile, text or point
    is_area: bool  # if true, it is a room even if it covers only one hex


def _parse_id(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= 10 else 0


def _get_class_name(element: XmlElement) -> str:
    return element.get("type") or element.get("class")


def _read_properties(element: XmlElement | None) -> dict[str, str]:
    """Return the feature properties and the `room` property of `element`."""
    entries = element.find_first("properties").find_all("property") if element else []
    values = {entry.get("name").casefold(): entry.get("value", entry.text) for entry in entries}
    return {name: value for name, value in values.items() if name in (*FEATURE_KEYS, "room")}


def _parse_label_and_features(name: str, class_name: str, properties: dict[str, str]) -> tuple[str, dict[str, str]]:
    """Return an object's label and data. The label is empty if `name` is only a keyword, such as `hide`."""
    name_feature = parse_feature(name)
    class_feature = parse_feature(class_name)
    if class_feature == Feature("item"):
        parenthesized_features, _ = extract_features(name)
        if "item" in properties or any(feature.key == "item" for feature in parenthesized_features):
            class_feature = None
        elif not name_feature:
            name_feature = Feature("item", name)
    implied_properties = {feature.key: feature.item or "true" for feature in (class_feature, name_feature) if feature}
    merged_properties = implied_properties | properties
    data = {
        key: value for key, value in merged_properties.items() if key == "room" or parse_boolean(value) is not False
    }
    return "" if name_feature else name, data


def _parse_anchor(alignment: str) -> complex:
    """Return a tile object's anchor, as fractions of its size from its top left corner."""
    if alignment in ("", "unspecified"):
        alignment = "bottomleft"
    x = y = 0.5
    if alignment.endswith("left"):
        x = 0
    elif alignment.endswith("right"):
        x = 1
    if alignment.startswith("top"):
        y = 0
    elif alignment.startswith("bottom"):
        y = 1
    return complex(x, y)


def _parse_vertices(polygon: XmlElement) -> list[complex]:
    """Return the vertices of `polygon` relative to its object, or [] if they are invalid."""
    pairs = [pair.partition(",") for pair in polygon.get("points").split()]
    points = [parse_point(x, y) for x, _, y in pairs]
    vertices = [point for point in points if point is not None]
    return vertices if len(vertices) == len(points) > 2 else []


def _read_outline(element: XmlElement) -> Outline:
    """Return an object's relative outline before rotation, or [] for a tile, text or point."""
    size = element.get_point("width", "height")
    if element.find_all("polygon"):
        return _parse_vertices(element.find_first("polygon"))
    if element.get("gid") or element.find_all("text") or not (size.real and size.imag):
        return []
    return make_outline("ellipse" if element.find_all("ellipse") else "rectangle", size / 2, size, 0)


class ObjectReader:
    def __init__(self, root: XmlElement, log: ImportLog) -> None:
        self.log = log
        self.declaration_by_first_gid = {
            _parse_id(tileset.get("firstgid", "1")): tileset for tileset in root.find_all("tileset")
        }
        self.tileset_by_first_gid: dict[int, tuple[str, dict[int, XmlElement]]] = {}
        self.objects: list[MapObject] = []
        self.hidden_names: list[str] = []
        self.ignored_names: list[str] = []
        self.missing_tilesets: list[str] = []

    def read_object(self, element: XmlElement, offset: complex) -> None:
        anchor, tile = self.resolve_tile(_parse_id(element.get("gid")) & TILE_ID_MASK)
        class_name = _get_class_name(element) or (_get_class_name(tile) if tile else "")
        name = element.get("name") or class_name
        label, data = _parse_label_and_features(name, class_name, _read_properties(tile) | _read_properties(element))
        display_name = quote_label(name) if name else f"number {quote_label(element.get('id'))}"
        vertices = _read_outline(element)
        is_polygon = bool(element.find_all("polygon"))
        if element.get("visible") == "0":
            self.hidden_names.append(display_name)
        elif not (name or data) or element.find_all("polyline") or (is_polygon and not vertices):
            self.ignored_names.append(display_name)
        else:
            size = element.get_point("width", "height")
            center_offset = complex(size.real * (0.5 - anchor.real), size.imag * (0.5 - anchor.imag))
            if is_polygon:
                center_offset = sum(vertices) / len(vertices)
            rotation = 1j ** (element.get_point("rotation", "").real / 90)
            origin = offset + element.get_point("x", "y")
            outline = [origin + vertex * rotation for vertex in vertices]
            is_area = is_polygon or class_name.casefold() == "room"
            self.objects.append(
                MapObject(display_name, label, class_name, data, origin + center_offset * rotation, outline, is_area)
            )

    def resolve_tile(self, tile_id: int) -> tuple[complex, XmlElement | None]:
        """Return an object's anchor, and the tile whose class and properties it inherits. Id 0 is no tile."""
        if not tile_id:
            return 0j, None
        first_gid = max((gid for gid in self.declaration_by_first_gid if gid <= tile_id), default=None)
        if first_gid is None:
            return _parse_anchor(""), None
        if first_gid not in self.tileset_by_first_gid:
            tileset = self.load_tileset(self.declaration_by_first_gid[first_gid])
            tiles_by_id = {_parse_id(tile.get("id")): tile for tile in tileset.find_all("tile")}
            self.tileset_by_first_gid[first_gid] = tileset.get("objectalignment"), tiles_by_id
        alignment, tiles_by_id = self.tileset_by_first_gid[first_gid]
        return _parse_anchor(alignment), tiles_by_id.get(tile_id - first_gid)

    def load_tileset(self, declaration: XmlElement) -> XmlElement:
        """Load an external tileset. Like a spec, a map can read only files in its own directory."""
        source = declaration.get("source")
        if not source:
            return declaration
        try:
            path = FileResolver(Path(self.log.location.file).parent).resolve(source)
            text = decode_text(path.read_bytes(), str(path)).text
        except ValueError, OSError:
            self.missing_tilesets.append(quote_label(source))
            return declaration
        if text.lstrip().startswith("<"):
            return parse_xml(text, SourceLocation(str(path)))
        data = parse_json(text, str(path))
        return convert_json_tileset(data, str(path)) if isinstance(data, dict) else declaration

    def report_warnings(self) -> None:
        self.log.warn_about("left out hidden objects", self.hidden_names)
        self.log.warn_about("left out objects that are lines or have no name", self.ignored_names)
        self.log.warn_about(
            "objects may be a hex out, or lack their tile's class, without the tilesets",
            self.missing_tilesets,
            "put them in the map's folder, or embed them in the map",
        )
