"""Separates the objects of a Tiled map into rooms and objects that annotate a single hex."""

from collections.abc import Mapping

from boardgen.diagnostics import limits
from boardgen.importers.diagram import DiagramShape, ImportLog, ShapeGroup, make_limit_error
from boardgen.importers.formats.tiled.objects import MapObject
from boardgen.importers.keywords import (
    extract_features,
    find_role,
    is_empty_value,
    normalize_keyword,
    remove_outdoor,
    remove_role,
)
from boardgen.importers.normalize.label_annotations import extract_annotations, strip_annotations
from boardgen.importers.normalize.node_features import has_features
from boardgen.importers.normalize.nodes import assign_roles
from boardgen.importers.outlines import find_enclosed


def _get_room_label(map_object: MapObject) -> str:
    if not is_empty_value(map_object.data.get("room", "")):
        return map_object.data["room"]
    if map_object.label.casefold() == "room":  # an unnamed object has its class as its label
        return ""
    _, label = extract_features(strip_annotations(map_object.label))
    return remove_role(label)


def _can_be_room(map_object: MapObject) -> bool:
    """Return whether `map_object` can be a room. An object named only `Start` or `hide` cannot."""
    if not map_object.outline:
        return False
    if map_object.class_name.casefold() == "room":
        return True
    label = _get_room_label(map_object)
    return bool(label) and not find_role([normalize_keyword(label)])


def _has_role_or_features(map_object: MapObject, log: ImportLog) -> bool:
    shape, _ = extract_annotations(
        DiagramShape(log.location, map_object.label, role=map_object.class_name, data=map_object.data)
    )
    return has_features(shape) or bool(assign_roles({"": shape}, log))


def _snap_to_room(map_object: MapObject, room: ShapeGroup, floor_centers: Mapping[str, complex]) -> MapObject:
    """Move `map_object` to the nearest hex of `room`, as its center may be a wall or outside the room."""
    centers = [floor_centers[name] for name in room.members]
    nearest_center = min(centers, key=lambda center: abs(center - map_object.center), default=map_object.center)
    return map_object._replace(label=remove_outdoor(map_object.label), center=nearest_center)


def partition_room_objects(
    objects: list[MapObject], floor_centers: Mapping[str, complex], log: ImportLog
) -> tuple[list[ShapeGroup], list[MapObject]]:
    """Return the hex groups that are rooms, and the remaining objects. `floor_centers` is by hex name."""
    outline_by_index = {
        index: map_object.outline for index, map_object in enumerate(objects) if _can_be_room(map_object)
    }
    if len(outline_by_index) > limits.HEXES:
        raise make_limit_error(log.location, limits.HEXES, "rooms")
    group_by_index = {}
    for index, hexes in find_enclosed(outline_by_index, floor_centers).items():
        if len(hexes) > 1 or objects[index].is_area:
            group_by_index[index] = ShapeGroup(_get_room_label(objects[index]), hexes)
    remaining_objects = []
    for index, map_object in enumerate(objects):
        if index not in group_by_index:
            remaining_objects.append(map_object)
        elif _has_role_or_features(map_object, log):
            remaining_objects.append(_snap_to_room(map_object, group_by_index[index], floor_centers))
    return list(group_by_index.values()), remaining_objects
