"""Reads the spec's `rooms:` and `floors:`."""

from boardgen.diagnostics.errors import format_list
from boardgen.model.game import Game
from boardgen.model.rooms import Floor, Room
from boardgen.spec.schema import keys
from boardgen.spec.schema.key_reader import read_attributes, read_section_or_shorthand
from boardgen.spec.schema.reader import SpecReader, describe_value, is_empty
from boardgen.spec.sections.map.node_map import NodeMap
from boardgen.spec.sections.mission import read_node_names
from boardgen.spec.yaml.parser import ScalarNode, YamlNode


def read_rooms_and_floors(reader: SpecReader, game: Game, top_fields: dict[str, YamlNode], node_map: NodeMap) -> Game:
    value = top_fields.get("rooms")
    if isinstance(value, ScalarNode) and not is_empty(value):
        if value.text.strip().lower() != "auto":
            reader.add_error(
                value.location, f"rooms are `auto`, or lines like `Lobby: [A, B]`, not {describe_value(value)}"
            )
        game = game.replace_map(auto_rooms=True)
    else:
        game = game.replace_map(rooms=_read_rooms(reader, value, node_map))
    if "floors" in top_fields:
        game = game.replace_map(floors=_read_floors(reader, game, top_fields["floors"], node_map))
    if game.map.background and (game.map.has_rooms or game.map.floors):
        key = "rooms" if game.map.has_rooms else "floors"
        message = "rooms and floors are not drawn, since they would hide the `background`; remove one or the other"
        reader.add_warning("rooms on a background", top_fields[key].location, key, message)
        return game.replace_map(rooms=(), auto_rooms=False, floors=())
    return game


def _read_rooms(reader: SpecReader, value: YamlNode | None, node_map: NodeMap) -> tuple[Room, ...]:
    rooms = []
    room_by_node: dict[str, str] = {}
    for name, location, body in reader.read_entries(value, "rooms", "Lobby: [A, B, C]"):
        description = f"room '{name}'"
        fields = read_section_or_shorthand(reader, keys.ROOM, body, description)
        node_values = reader.read_one_or_many(fields.get("nodes"))
        if not node_values:
            reader.add_error(location, f"{description} has no nodes; list them like [A, B, C]")
        nodes = read_node_names(reader, node_map, node_values, description)
        for node in nodes:
            if room_by_node.setdefault(node, name) != name:
                reader.add_error(location, f"'{node}' is already in room '{room_by_node[node]}'; keep it in one")
        rooms.append(Room(name, nodes, location=location, **read_attributes(reader, keys.ROOM, fields, "nodes")))
    return tuple(rooms)


def _read_floors(reader: SpecReader, game: Game, value: YamlNode, node_map: NodeMap) -> tuple[Floor, ...]:
    if game.map.hex_map:
        reader.add_error(value.location, "a hex board has no `floors`; draw them side by side in its grid, with stairs")
        return ()
    floor_by_node: dict[str, str] = {}
    for name, location, body in reader.read_entries(value, "floors", "Cellar: [Vault]"):
        members = reader.read_one_or_many(body)
        if not members:
            reader.add_error(location, f"floor '{name}' is empty; list its rooms or nodes like [Vault, A]")
        for member in members:
            for node in _resolve_floor_member(reader, game, member, node_map):
                if floor_by_node.setdefault(node, name) != name:
                    reader.add_error(
                        member.location, f"'{node}' is already on floor '{floor_by_node[node]}'; keep it on one"
                    )
    for room in game.map.rooms:
        misplaced_nodes = [node for node in room.nodes if floor_by_node.get(node) != floor_by_node.get(room.nodes[0])]
        if misplaced_nodes:
            reader.add_error(
                room.location or value.location,
                f"room '{room.name}' has {format_list(misplaced_nodes)} on another floor than {room.nodes[0]}; make it "
                f"two rooms",
            )
    names = dict.fromkeys(["", *floor_by_node.values()])
    floors = [Floor(name, tuple(node for node in game.nodes if floor_by_node.get(node, "") == name)) for name in names]
    floors = [floor for floor in floors if floor.nodes]
    return tuple(floors) if len(floors) > 1 else ()


def _resolve_floor_member(reader: SpecReader, game: Game, member: YamlNode, node_map: NodeMap) -> tuple[str, ...]:
    """Return the nodes of the room that `member` names, or else the single node that it names."""
    nodes_by_room = {room.name: room.nodes for room in game.map.rooms}
    if isinstance(member, ScalarNode):
        name = member.text.strip()
        if name in nodes_by_room:
            return nodes_by_room[name]
        if nodes_by_room and name not in game.nodes:
            hint = reader.suggest_fix(name, [*nodes_by_room, *game.nodes], "check its spelling")
            reader.add_error(member.location, f"no room or node '{name}'; {hint}")
            return ()
    return read_node_names(reader, node_map, [member], "a floor")
