"""Converts a diagram's groups, and the `room` attribute of its nodes, to the rooms of a spec."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from boardgen.importers.diagram import DiagramShape, ImportLog, ShapeGroup, casefold_keys
from boardgen.importers.keywords import extract_outdoor, is_empty_value
from boardgen.importers.label_text import normalize_whitespace, quote_label
from boardgen.importers.normalize.nodes import make_unique_names, sanitize_labels
from boardgen.model.rooms import Room


def find_innermost_groups(groups: Sequence[ShapeGroup], node_keys: Collection[str]) -> dict[str, ShapeGroup]:
    """Map each member's key to the group with the fewest nodes among those that contain it."""

    def get_sort_key(group: ShapeGroup) -> tuple[int, bool]:
        # A labeled box is often grouped with the nodes inside it, so a tie goes to the labeled group.
        return sum(member in node_keys for member in group.members), not normalize_whitespace(group.label)

    group_by_key: dict[str, ShapeGroup] = {}
    for group in sorted(groups, key=get_sort_key):
        for member in group.members:
            group_by_key.setdefault(member, group)
    return group_by_key


def get_declared_room(shape: DiagramShape) -> str:
    """Return the `room` attribute of `shape`, or "" if it has none."""
    label = casefold_keys(shape.data).get("room", "")
    return "" if is_empty_value(label) else label


def _normalize_room_name(label: str) -> str:
    """Return a comparison key that ignores letter case and `(outdoor)`."""
    _, name = extract_outdoor(label)
    return name.casefold()


def _assign_groups(groups: Sequence[ShapeGroup], shapes: Mapping[str, DiagramShape]) -> dict[str, ShapeGroup]:
    group_by_key = {key: group for key, group in find_innermost_groups(groups, shapes).items() if key in shapes}
    occupied_groups = set(group_by_key.values())
    for group in groups:
        # A group with an attached edge is also a node, which belongs to the group's room.
        if group.key is not None and group.key in shapes and group in occupied_groups:
            group_by_key[group.key] = group
    groups_by_name = {_normalize_room_name(group.label): group for group in reversed(groups)}
    for key, shape in shapes.items():
        label = get_declared_room(shape)
        name = _normalize_room_name(label)
        is_assigned = key in group_by_key and _normalize_room_name(group_by_key[key].label) == name
        if label and not is_assigned:
            group_by_key[key] = groups_by_name.setdefault(name, ShapeGroup(label))
    return group_by_key


def _deduplicate_room_names(rooms: list[Room], log: ImportLog) -> list[Room]:
    sanitized_by_name = sanitize_labels([room.name for room in rooms], log)
    preferred_names = [sanitized_by_name[room.name] for room in rooms]
    names = make_unique_names(preferred_names, "Room ")
    rename_descriptions = [
        f"{quote_label(old_name)} to {quote_label(new_name)}"
        for old_name, new_name in zip(preferred_names, names)
        if old_name not in ("", new_name)
    ]
    log.warn_about("renamed rooms that share a name", rename_descriptions)
    return [replace(room, name=name) for room, name in zip(rooms, names)]


def find_rooms(
    groups: Sequence[ShapeGroup],
    shapes: Mapping[str, DiagramShape],
    node_name_by_key: Mapping[str, str],
    log: ImportLog,
) -> list[Room]:
    """Return the rooms. `shapes` has the map's nodes by key, and `node_name_by_key` their spec names."""
    group_by_key = _assign_groups(groups, shapes)
    keys_by_group = defaultdict(list)
    for key in shapes:
        if key in group_by_key:
            keys_by_group[group_by_key[key]].append(key)
    empty_groups = [group for group in groups if group not in keys_by_group and group.key not in shapes]
    log.warn_about(
        "made no rooms of groups that have no node of their own",
        [quote_label(group.label) for group in empty_groups if normalize_whitespace(group.label)],
    )
    rooms = []
    for group, keys in keys_by_group.items():
        _, name = extract_outdoor(group.label)
        labels = [group.label, *(get_declared_room(shapes[key]) for key in keys)]
        is_outdoor_room = any(is_outdoor for is_outdoor, _ in map(extract_outdoor, labels))
        rooms.append(Room(name, tuple(node_name_by_key[key] for key in keys), is_outdoor_room))
    return _deduplicate_room_names(rooms, log)
