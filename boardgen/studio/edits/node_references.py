"""Finds and removes the references to a node in a spec's document."""

from collections.abc import Collection, Iterator

from boardgen.spec.yaml.plain_values import KeyPath, iter_children, iter_scalars
from boardgen.studio.edits.context import EditContext

EDGE_LIST_KEYS = (("paths",), ("hex", "walls"), ("hex", "doors"))
_NODE_LIST_KEYS = ("loop", "beat", "via", "nodes", "watches")


def _iter_node_lists(context: EditContext, section: str) -> Iterator[KeyPath]:
    """Yield the key path of the node list of each entry in `section`."""
    for name, entry in iter_children(context.document.get(section)):
        if isinstance(entry, dict):
            yield from ((section, name, key) for key in _NODE_LIST_KEYS if key in entry)
        else:
            yield section, name


def _iter_node_names(context: EditContext, keys: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    room_names = {room.name for room in context.game.map.rooms}
    for key_path, raw_name in iter_scalars(context.document.get(*keys), keys):
        is_room = keys[0] == "floors" and raw_name in room_names
        if not is_room:
            yield key_path, context.normalize_node_name(raw_name)


def _find_goal_order_keys(context: EditContext) -> list[KeyPath]:
    return [("mission", "goals")] if isinstance(context.document.get("mission", "goals"), list) else []


def iter_node_references(context: EditContext, node: str) -> Iterator[KeyPath]:
    """Yield the key path of each reference to `node`, except its own entry under `nodes`."""
    sections = ("patrols", "destinations", "cameras", "rooms", "floors")
    list_key_paths = [keys for section in sections for keys in _iter_node_lists(context, section)]
    list_key_paths += _find_goal_order_keys(context)
    list_key_paths += [
        ("mission", "setups", difficulty, "guards")
        for difficulty, _ in iter_children(context.document.get("mission", "setups"))
    ]
    for keys in list_key_paths:
        yield from (key_path for key_path, name in _iter_node_names(context, keys) if name == node)
    for key_path, name in _iter_node_names(context, ("paths",)):
        if name == node and key_path[-1] in (0, 1, "from", "to"):
            yield key_path


def remove_from_list(context: EditContext, keys: KeyPath, nodes: Collection[str]) -> bool:
    """Remove `nodes` from the list at `keys`. If the list would become empty, do nothing and return False."""
    name_by_key_path = dict(_iter_node_names(context, keys))
    matching_key_paths = [key_path for key_path, name in name_by_key_path.items() if name in nodes]
    if len(matching_key_paths) == len(list(iter_scalars(context.document.get(*keys), keys))):
        return False
    for key_path in reversed(matching_key_paths):
        is_camera_step = keys[0] == "cameras" and len(key_path) == len(keys) + 1
        if is_camera_step:
            context.document.set_value(key_path, [])  # so that the camera keeps its timing
        else:
            context.document.remove(key_path)
    return True


def remove_from_goal_order(context: EditContext, nodes: Collection[str]) -> None:
    for keys in _find_goal_order_keys(context):
        if not remove_from_list(context, keys, nodes):
            context.document.set_value(keys, "all")


def remove_from_section(
    context: EditContext, section: str, nodes: Collection[str], skipped_entry: str | None = None
) -> None:
    """Remove `nodes` from each entry of `section`, and remove any entry that becomes empty."""
    for keys in list(_iter_node_lists(context, section)):
        if keys[1] == skipped_entry or remove_from_list(context, keys, nodes):
            continue
        context.document.remove(keys[:2])
        if section == "rooms":
            replace_room_on_floors(context, str(keys[1]), [])


def replace_room_on_floors(context: EditContext, room: str, replacements: list[str]) -> None:
    for floor, members in iter_children(context.document.get("floors")):
        member_list = members if isinstance(members, list) else [members]
        if room not in member_list:
            continue
        index = member_list.index(room)
        if new_members := [*member_list[:index], *replacements, *member_list[index + 1 :]]:
            context.document.set_value(("floors", floor), new_members)
        else:
            context.document.remove(("floors", floor))


def remove_node_references(context: EditContext, nodes: Collection[str], keep_entries: Collection[str] = ()) -> None:
    """Remove each reference to `nodes`, except in patrols, which are repaired after the edit.

    The nodes in `keep_entries` keep their own entries in the `nodes` section.
    """
    document = context.document
    for keys in EDGE_LIST_KEYS:
        document.remove_entries(
            keys, [index for index, ends in context.iter_edge_rows(*keys) if not ends.isdisjoint(nodes)]
        )
    for section in ("destinations", "cameras", "floors", "rooms"):
        remove_from_section(context, section, nodes)
    remove_from_goal_order(context, nodes)
    removed_nodes = set(nodes) - set(keep_entries)
    entry_keys = [
        key for key, _ in iter_children(document.get("nodes")) if context.normalize_node_name(key) in removed_nodes
    ]
    document.remove_entries(("nodes",), entry_keys)
