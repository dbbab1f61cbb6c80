"""Converts an Excalidraw scene to a `Diagram`. The scene may be embedded in a PNG or SVG file."""

import cmath
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, format_count, make_spec_error
from boardgen.importers.decoding.decompression import Decompressor, decode_base64, make_corrupt_data_error
from boardgen.importers.decoding.json_parser import parse_json
from boardgen.importers.diagram import (
    MAX_CONNECTORS,
    Connector,
    Diagram,
    DiagramShape,
    ImportLog,
    ShapeGroup,
    make_connector,
    make_limit_error,
    parse_point,
)
from boardgen.importers.formats.endpoints import Endpoint, KeyPair, ShapeBounds, ShapeIndex, resolve_endpoints
from boardgen.importers.formats.group_captions import label_groups_from_captions
from boardgen.importers.outlines import find_enclosed

_SHAPE_KINDS = ("rectangle", "ellipse", "diamond", "polygon", "image", "text")
_FRAME_KINDS = ("frame", "magicframe")
_OUTLINED_KINDS = ("rectangle", "ellipse", "diamond", "polygon", *_FRAME_KINDS)
_TOUCH_TOLERANCE = 24  # pixels between a line's end and a shape
_CLOSING_TOLERANCE = 8  # pixels between the ends of a line that Excalidraw fills as a polygon
_PNG_SCENE_CHUNK = re.compile(rb"tEXtapplication/vnd\.excalidraw\+json\0")
_SVG_SCENE_PAYLOAD = re.compile(rb"<!-- payload-start -->([^<]*)<!-- payload-end -->")


def extract_embedded_scene(raw: bytes, location: SourceLocation, decompressor: Decompressor) -> object | None:
    """Return the scene that the “Embed scene” option stored in a PNG or SVG file, or None."""
    if chunk := _PNG_SCENE_CHUNK.search(raw):
        size = int.from_bytes(raw[chunk.start() - 4 : chunk.start()])
        payload = raw[chunk.end() : chunk.start() + len("tEXt") + size]
    elif comment := _SVG_SCENE_PAYLOAD.search(raw):
        payload = decode_base64(comment[1].decode("latin-1"), location)
    else:
        return None
    # The wrapper's strings hold one byte in each character.
    match parse_json(payload.decode("latin-1"), location.file):
        case {"encoded": str(encoded_scene), "compressed": is_compressed}:
            data = encoded_scene.encode("latin-1", "replace")
            if is_compressed:
                data = decompressor.decompress(data, "zlib", location)
            return parse_json(data.decode("utf-8", "replace"), location.file)
    raise make_corrupt_data_error(location)


def is_scene(data: object) -> bool:
    return isinstance(data, dict) and str(data.get("type")).lower() in ("excalidraw", "excalidraw/clipboard")


@dataclass(eq=False)
class _SceneElement:
    """An element of the scene, whose JSON fields may be missing or of any type."""

    fields: dict[str, Any]
    label: str = ""

    def get_string(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    def get_point(self, x_key: str, y_key: str) -> complex:
        return parse_point(str(self.fields.get(x_key, 0)), str(self.fields.get(y_key, 0))) or 0j

    @property
    def id(self) -> str:
        return self.get_string("id")

    @cached_property
    def kind(self) -> str:
        """The element's `type`, or `polygon` for a closed line."""
        kind = self.get_string("type").lower()
        if kind == "line" and len(self.points) > 3:
            is_closed = abs(self.points[0] - self.points[-1]) <= _CLOSING_TOLERANCE
            if is_closed or self.fields.get("polygon") is True:
                return "polygon"
        return kind

    @property
    def size(self) -> complex:
        return self.get_point("width", "height")

    @cached_property
    def box(self) -> ShapeBounds:
        if self.kind == "polygon":
            return ShapeBounds(*_measure_bounds(self.points), polygon=self.points)
        degrees = math.degrees(self.get_point("angle", "").real)
        center = self.get_point("x", "y") + self.size / 2
        return ShapeBounds(center, self.size, degrees, self.kind, is_text=self.kind == "text")

    @property
    def group_ids(self) -> list[str]:
        """The ids of the element's groups, innermost first."""
        keys = self.fields.get("groupIds")
        return [key for key in keys if isinstance(key, str)] if isinstance(keys, list) else []

    def get_bound_id(self, end: str) -> str:
        match self.fields.get(f"{end}Binding"):
            case {"elementId": str(key)}:
                return key
        return ""

    @cached_property
    def points(self) -> list[complex]:
        """The absolute vertices of a line, after its rotation."""
        match self.fields.get("points"):
            case [[_, _], *_] as pairs if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
                offsets = [parse_point(str(x), str(y)) or 0j for x, y in pairs]
            case _:
                offsets = [0j, self.size]
        pivot, _ = _measure_bounds(offsets)
        rotation = cmath.rect(1, self.get_point("angle", "").real)
        origin = self.get_point("x", "y") + pivot
        return [origin + (offset - pivot) * rotation for offset in offsets]


def _measure_bounds(points: list[complex]) -> tuple[complex, complex]:
    """Return the center and the size of the bounding box of `points`."""
    xs = [vertex.real for vertex in points]
    ys = [vertex.imag for vertex in points]
    top_left = complex(min(xs), min(ys))
    size = complex(max(xs), max(ys)) - top_left
    return top_left + size / 2, size


def _read_elements(scene: Any, location: SourceLocation) -> list[_SceneElement]:
    entries = scene.get("elements") if isinstance(scene, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise make_spec_error(location, "`elements` must be a list of objects; save the drawing again in Excalidraw")
    elements = [_SceneElement(entry) for entry in entries if not entry.get("isDeleted")]
    if len(elements) > 2 * (MAX_CONNECTORS + limits.NODES):
        raise make_limit_error(location, limits.NODES, f"nodes and {limits.PATHS:,} paths")
    if (
        sum(element.kind in _SHAPE_KINDS and not element.get_string("containerId") for element in elements)
        > 3 * limits.NODES
    ):
        raise make_limit_error(location, limits.NODES, "nodes")
    for element in elements:
        element.label = element.get_string("originalText") or element.get_string("text") or element.get_string("name")
    return elements


def _attach_labels(elements: list[_SceneElement]) -> dict[str, _SceneElement]:
    """Label each shape with its bound or only overlapping text. Return the labeled shapes by text id."""
    elements_by_id = {element.id: element for element in elements}
    texts = [element for element in elements if element.kind == "text"]
    container_by_text_id = {}
    for text in texts:
        container_id = text.get_string("containerId")
        if container_id in elements_by_id:
            container_by_text_id[text.id] = elements_by_id[container_id]
    labeled_shapes = set(container_by_text_id.values())
    shape_index = ShapeIndex(
        {element.id: element.box for element in elements if element.kind in _SHAPE_KINDS and element.kind != "text"}
    )
    texts_by_shape = defaultdict(list)
    for text in texts:
        if text.id in container_by_text_id:
            continue
        key = shape_index.find_key(text.box.center)
        if key is not None and elements_by_id[key] not in labeled_shapes:
            texts_by_shape[elements_by_id[key]].append(text)
    for shape, shape_texts in texts_by_shape.items():
        if len(shape_texts) == 1:
            container_by_text_id[shape_texts[0].id] = shape
    for key, container in container_by_text_id.items():
        container.label = elements_by_id[key].label
    return container_by_text_id


def _get_endpoints(element: _SceneElement, shape_id_by_element_id: dict[str, str]) -> tuple[Endpoint, Endpoint]:
    return shape_id_by_element_id.get(element.get_bound_id("start"), element.points[0]), shape_id_by_element_id.get(
        element.get_bound_id("end"), element.points[-1]
    )


def _make_connector(element: _SceneElement, endpoints: KeyPair, location: SourceLocation) -> Connector:
    default_arrowhead = "arrow" if element.kind == "arrow" else None
    arrowheads = bool(element.fields.get("startArrowhead")), bool(element.fields.get("endArrowhead", default_arrowhead))
    color = element.get_string("strokeColor").lower().replace("transparent", "")
    return make_connector(location, endpoints, arrowheads, [element.label], color)


def _find_outline_groups(shapes: list[_SceneElement], node_ids: set[str], caption_ids: set[str]) -> list[ShapeGroup]:
    """Return a group for each frame, and for each shape drawn around several nodes."""
    members = [element for element in shapes if element.id in node_ids or element.id in caption_ids]
    ids_by_frame = defaultdict(list)
    for element in members:
        ids_by_frame[element.get_string("frameId")].append(element.id)
    outlines = {
        element: element.box.outline
        for element in shapes
        if element.kind in _FRAME_KINDS or (element.kind in _OUTLINED_KINDS and element.id not in node_ids)
    }
    groups = []
    for element, keys in find_enclosed(outlines, {element.id: element.box.center for element in members}).items():
        member_ids = [key for key in keys if key != element.id]
        if element.kind in _FRAME_KINDS:
            groups.append(
                ShapeGroup(element.label, list(dict.fromkeys([*ids_by_frame[element.id], *member_ids])), element.id)
            )
        elif len(node_ids.intersection(member_ids)) > 1:
            groups.append(ShapeGroup(element.label, member_ids, element.id))
    return groups


def _find_selection_groups(shapes: list[_SceneElement], node_ids: set[str]) -> list[ShapeGroup]:
    """Return the “Group selection” groups with several nodes. With one node, a group is artwork."""
    member_ids_by_group = defaultdict(list)
    for element in shapes:
        for key in element.group_ids:
            member_ids_by_group[key].append(element.id)
    return [ShapeGroup("", keys) for keys in member_ids_by_group.values() if len(node_ids.intersection(keys)) > 1]


def read_excalidraw(scene: object, log: ImportLog) -> Diagram:
    elements = _read_elements(scene, log.location)
    container_by_text_id = _attach_labels(elements)
    shapes = [
        element
        for element in elements
        if element.kind in (*_SHAPE_KINDS, *_FRAME_KINDS) and element.id not in container_by_text_id
    ]
    shape_id_by_element_id = {element.id: element.id for element in shapes} | {
        key: container.id for key, container in container_by_text_id.items()
    }
    if stroke_count := sum(element.kind == "freedraw" for element in elements):
        log.warn(f"left out {format_count(stroke_count, 'pen stroke')}; draw nodes as shapes, and paths as arrows")
    edges = [element for element in elements if element.kind in ("arrow", "line")]
    bounds_by_id = {element.id: element.box for element in shapes if element.kind not in _FRAME_KINDS}
    endpoints = resolve_endpoints(
        [_get_endpoints(edge, shape_id_by_element_id) for edge in edges], bounds_by_id, _TOUCH_TOLERANCE
    )
    connectors = [_make_connector(edge, pair, log.location) for edge, pair in zip(edges, endpoints)]
    connected_ids = {end for connector in connectors for end in (connector.start, connector.end)}
    node_ids = {element.id for element in shapes if element.id in connected_ids}
    caption_ids = {element.id for element in shapes if element.kind == "text"} - node_ids
    groups = _find_outline_groups(shapes, node_ids, caption_ids) + _find_selection_groups(shapes, node_ids)
    group_keys = {group.key for group in groups}
    diagram_shapes = {
        element.id: DiagramShape(
            log.location, element.label, position=element.box.center, is_group=element.id in group_keys
        )
        for element in shapes
    }
    diagram = Diagram(diagram_shapes, connectors, groups)
    label_groups_from_captions(diagram, node_ids, caption_ids)
    return diagram
