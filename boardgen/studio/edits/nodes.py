"""Edit handlers that add, move, rename and remove nodes, and set their fields."""

from collections.abc import Mapping
from itertools import count

from boardgen.geometry.hexes import format_column_letters
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.plain_values import KeyPath, PlainValue
from boardgen.studio.edits.context import EditContext, make_unique_name
from boardgen.studio.edits.node_references import iter_node_references, remove_from_goal_order, remove_node_references
from boardgen.studio.request_body import RequestBody

_KEY_NAMES = ("key", "brass key", "silver key", "iron key", "gold key")


def write_positions(context: EditContext, positions: Mapping[str, complex]) -> None:
    """Write `positions` (in spec units) and all missing positions, as the layout ignores a partial set."""
    if not context.board.has_explicit_graph:
        raise YamlEditError("only the nodes of a node board can be moved")
    transform = context.transform
    unpositioned_nodes = [name for name, node in context.game.nodes.items() if node.position is None]
    inferred_positions = {name: transform.inferred_positions[name] for name in unpositioned_nodes}
    serialized_positions = {
        name: transform.round_position(position) for name, position in (inferred_positions | dict(positions)).items()
    }
    if inferred_positions.keys() - positions.keys():
        context.notes.append("Every node now has its position in the spec.")
    entries = context.document.get("nodes")
    if not isinstance(entries, dict) or not entries:
        context.document.set_value(("nodes",), serialized_positions)
        return
    changes: dict[KeyPath, PlainValue] = {}
    for name, position in serialized_positions.items():
        is_mapping = isinstance(entries.get(name), dict) and entries[name]
        changes[("nodes", name, "at") if is_mapping else ("nodes", name)] = position
    context.document.set_values(changes)


def ensure_nodes_section(context: EditContext) -> None:
    """Add a complete `nodes` section if the spec names its nodes only in its edges."""
    if context.game.nodes and context.board.has_explicit_graph and not context.document.get("nodes"):
        write_positions(context, {})


def create_node(context: EditContext, position: complex) -> str:
    """Add a node at the canvas `position`, on the floor of the nearest node, and return its name."""
    game = context.game
    used_names = {
        name.casefold()
        for name in (*game.nodes, *game.map.node_codes.values(), *(room.name for room in game.map.rooms))
    }
    name = next(name for name in map(format_column_letters, count()) if name.casefold() not in used_names)
    nearest = min(
        game.nodes,
        key=lambda other: abs(context.transform.get_canvas_position(game.map, other) - position),
        default=None,
    )
    context.floor_by_new_node[name] = game.map.floor_by_node[nearest] if nearest else ""
    write_positions(context, {name: context.transform.to_spec_position(position, context.floor_by_new_node[name])})
    context.created_name = name
    return name


def add_node(context: EditContext, body: RequestBody) -> None:
    create_node(context, body.get_point("at"))


def move_nodes(context: EditContext, body: RequestBody) -> None:
    positions = {
        context.require_node(item.get_string("node")): item.get_point("at") for item in body.get_objects("places")
    }
    floor_by_node = context.game.map.floor_by_node
    write_positions(
        context,
        {
            name: context.transform.to_spec_position(position, floor_by_node[name])
            for name, position in positions.items()
        },
    )


def rename_node(context: EditContext, body: RequestBody) -> None:
    references = list(iter_node_references(context, context.require_node(body.get_string("name"))))
    ensure_nodes_section(context)
    _, name = context.rename_entry("nodes", body, context.game.nodes)
    context.document.set_values(dict.fromkeys(references, name))


def remove_nodes(context: EditContext, body: RequestBody) -> None:
    nodes = context.require_nodes(body.get_strings("nodes"))
    ensure_nodes_section(context)
    remove_node_references(context, nodes)


def _write_node_field(context: EditContext, name: str, key: str, value: PlainValue) -> None:
    key_path = context.get_node_key_path(name)
    if value is None and context.document.get(*key_path, key) is None:
        return
    context.document.update_fields(key_path, {key: value}, "at")
    if not (context.board.has_explicit_graph or context.document.get(*key_path)):
        context.document.remove(key_path)


def set_node_field(context: EditContext, body: RequestBody) -> None:
    name = context.require_node(body.get_string("name"))
    key = body.get_choice("key", ("label", "role", "item", "hide", "noisy"))
    value = body.get_spec_value()
    ensure_nodes_section(context)
    _write_node_field(context, name, key, value)
    if key == "role":
        _propagate_role_change(context, name, value)
    if key == "item" and value:
        _propagate_item_rename(context, name, value)


def _propagate_role_change(context: EditContext, name: str, role: PlainValue) -> None:
    game = context.game
    if role == "start":
        for other in set(game.map.get_nodes_with_role("start")) - {name}:
            _write_node_field(context, other, "role", None)
    if role != "goal":
        remove_from_goal_order(context, [name])
    elif game.mission.settings.goal_order and name not in game.mission.settings.goal_order:
        context.append_items(("mission", "goals"), name)


def _propagate_item_rename(context: EditContext, name: str, new_item: PlainValue) -> None:
    """Update the locks and cameras that refer to the node's old item, unless another node has it."""
    old_item = context.game.nodes[name].item
    if not old_item or sum(node.item == old_item for node in context.game.nodes.values()) > 1:
        return
    references: list[KeyPath] = [("paths", index, "locked") for index, _ in context.iter_edge_rows("paths")]
    references += [("cameras", camera.name, "off_with") for camera in context.game.map.cameras]
    context.document.set_values({keys: new_item for keys in references if context.document.get(*keys) == old_item})


def add_key_item(context: EditContext, body: RequestBody) -> None:
    """Put an item on a node: an item that a lock requires but the map lacks, or else a new key."""
    game = context.game
    candidates = (*game.map.referenced_items, *_KEY_NAMES)
    item = next(
        (candidate for candidate in candidates if candidate not in game.map.item_letters),
        make_unique_name("key", game.map.item_letters),
    )
    name = context.require_node(body.get_string("name"))
    ensure_nodes_section(context)
    _write_node_field(context, name, "item", item)
