"""Converts Tiled's JSON format to the element tree of its XML format, so that one reader handles both."""

from typing import Any

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import make_nesting_error

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}


class _Converter:
    def __init__(self, file: str) -> None:
        self.location = SourceLocation(file)

    def make_element(self, tag: str, fields: dict[str, Any], children: list[XmlElement], text: str = "") -> XmlElement:
        attributes = {
            key: str(int(value) if isinstance(value, bool) else value)
            for key, value in fields.items()
            if isinstance(value, str | int | float) and key != "data"
        }
        return XmlElement(tag, attributes, (self.location.file, 1, 1), children, text)

    def get_object_list(self, fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
        entries = fields.get(key, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise make_spec_error(self.location, f"`{key}` must be a list of objects; save the map again in Tiled")
        return entries

    def convert_properties(self, fields: dict[str, Any]) -> XmlElement:
        properties = fields.get("properties")
        entries = [entry for entry in properties if isinstance(entry, dict)] if isinstance(properties, list) else []
        return self.make_element("properties", {}, [self.make_element("property", entry, []) for entry in entries])

    def convert_geometry(self, map_object: dict[str, Any]) -> list[XmlElement]:
        """Return the child elements that give `map_object` a non-rectangular shape."""
        elements = [self.make_element(tag, {}, []) for tag in ("polyline", "ellipse", "text") if map_object.get(tag)]
        if "polygon" in map_object:
            vertices = map_object["polygon"] if isinstance(map_object["polygon"], list) else []
            points = [f"{vertex.get('x')},{vertex.get('y')}" for vertex in vertices if isinstance(vertex, dict)]
            elements.append(self.make_element("polygon", {"points": " ".join(points)}, []))
        return elements

    def convert_layer(self, fields: dict[str, Any], depth: int) -> XmlElement:
        if depth > limits.NESTING + 1:
            raise make_nesting_error(self.location)
        children = [self.convert_layer(sublayer, depth + 1) for sublayer in self.get_object_list(fields, "layers")]
        for map_object in self.get_object_list(fields, "objects"):
            children.append(
                self.make_element(
                    "object", map_object, [*self.convert_geometry(map_object), self.convert_properties(map_object)]
                )
            )
        chunks = [
            self.make_element("chunk", chunk, [], _format_tile_data(chunk))
            for chunk in self.get_object_list(fields, "chunks")
        ]
        children.append(self.make_element("data", {"encoding": "csv"} | fields, chunks, _format_tile_data(fields)))
        return self.make_element(_LAYER_TAGS.get(str(fields.get("type", "tilelayer")), ""), fields, children)


def _format_tile_data(fields: dict[str, Any]) -> str:
    data = fields.get("data", "")
    return str(data)[1:-1] if isinstance(data, list) else str(data)


def convert_json_tileset(fields: dict[str, Any], file: str) -> XmlElement:
    converter = _Converter(file)
    tiles = converter.get_object_list(fields, "tiles") if isinstance(fields.get("tiles"), list) else []
    children = [converter.make_element("tile", tile, [converter.convert_properties(tile)]) for tile in tiles]
    return converter.make_element("tileset", fields, children)


def convert_json_map(fields: object, file: str) -> XmlElement:
    if not isinstance(fields, dict) or not fields.keys() >= {"layers", "orientation"}:
        raise make_spec_error(
            SourceLocation(file),
            "this JSON is no Tiled map or Excalidraw drawing; import a map, not its tileset or project",
        )
    converter = _Converter(file)
    tilesets = [convert_json_tileset(tileset, file) for tileset in converter.get_object_list(fields, "tilesets")]
    layers = [converter.convert_layer(layer, 1) for layer in converter.get_object_list(fields, "layers")]
    return converter.make_element("map", fields, tilesets + layers)
