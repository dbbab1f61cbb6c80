"""Edit handlers that group nodes into rooms, and keep each node on its floor as rooms change."""

from boardgen.model.map import Map
from boardgen.model.rooms import Room
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.plain_values import KeyPath
from boardgen.studio.edits.context import EditContext, make_unique_name
from boardgen.studio.edits.node_references import remove_from_list, remove_from_section, replace_room_on_floors
from boardgen.studio.request_body import RequestBody


def _get_rooms_by_name(context: EditContext) -> dict[str, Room]:
    return {room.name: room for room in context.game.map.rooms}


def _get_requested_room(context: EditContext, body: RequestBody) -> Room:
    if body.get_string("name") not in _get_rooms_by_name(context):
        raise YamlEditError("the spec has no such room")
    return _get_rooms_by_name(context)[body.get_string("name")]


def set_room_nodes(context: EditContext, body: RequestBody) -> None:
    """Move the nodes into a new room, or make them the only nodes of the room `name`."""
    nodes = context.require_nodes(body.get_strings("nodes"))
    if context.game.map.background:
        raise YamlEditError("a board with a background has no rooms, since they would hide the picture")
    if not nodes:
        raise YamlEditError(f"a room needs a {context.game.map.space_type}; remove the room instead")
    old_room = _get_requested_room(context, body) if body.has_key("name") else None
    context.created_name = old_room.name if old_room else make_unique_name("Room", _get_rooms_by_name(context))
    remove_from_section(context, "rooms", nodes, skipped_entry=context.created_name)
    if context.game.map.auto_rooms:
        context.notes.append("Your rooms take the place of the automatic ones. Whatever is in no room is outdoors.")
    if not old_room:
        context.document.set_value(("rooms", context.created_name), nodes)
        return
    keys: KeyPath = ("rooms", old_room.name)
    if isinstance(context.document.get(*keys), dict):
        keys += ("nodes",)
    context.append_items(keys, *(node for node in nodes if node not in old_room.nodes))
    remove_from_list(context, keys, set(old_room.nodes) - set(nodes))


def set_room_field(context: EditContext, body: RequestBody) -> None:
    key = body.get_choice("key", ("outdoor", "ground"))
    context.document.update_fields(
        ("rooms", _get_requested_room(context, body).name), {key: body.get_spec_value()}, "nodes"
    )


def rename_room(context: EditContext, body: RequestBody) -> None:
    old_name, new_name = context.rename_entry("rooms", body, _get_rooms_by_name(context))
    replace_room_on_floors(context, old_name, [new_name])


def remove_room(context: EditContext, body: RequestBody) -> None:
    room = _get_requested_room(context, body)
    context.document.remove(("rooms", room.name))
    replace_room_on_floors(context, room.name, list(room.nodes))


def preserve_floors(context: EditContext, new_map: Map) -> None:
    """List under `floors` each new node, and each node that was on a floor only through its room."""
    for node, floor in (dict(context.game.map.floor_by_node) | context.floor_by_new_node).items():
        if floor and new_map.floors and new_map.floor_by_node.get(node) == "":
            context.append_items(("floors", floor), node)
