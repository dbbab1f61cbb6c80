"""Finds what an edit removed, by comparing the mission before it with the mission after it."""

from collections.abc import Iterator, Sequence

from boardgen.diagnostics.errors import format_list
from boardgen.model.map import Edge, Map
from boardgen.model.mission import Mission
from boardgen.studio.boards import make_editable_board
from boardgen.studio.boards.base import EditableBoard

# The key and the description of an element of the mission. A key starts with the key of the element's owner.
type _Element = tuple[tuple[object, ...], str]
_FEATURE_NAMES = {"hide": "the hiding place", "noisy": "the noisy ground"}


def find_removals(old_mission: Mission, new_mission: Mission, rerouted_patrol: str | None = None) -> list[str]:
    """Describe each element that only `old_mission` has, except the route of `rerouted_patrol`."""
    remaining_by_key = dict(_iter_elements(new_mission))
    removed_by_key = {
        key: description for key, description in _iter_elements(old_mission) if key not in remaining_by_key
    }
    return [
        description
        for key, description in removed_by_key.items()
        # A removed patrol, camera or room implies its members and options.
        if not (len(key) > 2 and key[0] in ("patrol", "camera", "room") and key[:2] in removed_by_key)
        and key[:3] != ("patrol", rerouted_patrol, "route")
    ]


def describe_removals(removals: Sequence[str]) -> list[str]:
    """Return a list of one note that names `removals`, or an empty list if there are none."""
    if not removals:
        return []
    return [f"That removed {format_list(removals)}. Undo restores {'it' if len(removals) == 1 else 'them'}."]


def _iter_elements(mission: Mission) -> Iterator[_Element]:
    """Yield the elements of `mission`, least conspicuous first, because a long list is truncated."""
    board = make_editable_board(mission.map)
    yield from _iter_node_contents(board)
    yield from _iter_edge_options(board)
    yield from _iter_patrols(mission.map)
    yield from _iter_node_groups(mission.map)
    yield from _iter_mission_settings(mission)
    if board.has_explicit_graph:
        yield from ((("node", name), f"node {name}") for name in mission.map.nodes)
        yield from ((_get_edge_key(edge), f"the path {edge.name}") for edge in mission.map.edges)


def _iter_node_contents(board: EditableBoard) -> Iterator[_Element]:
    for name, node in board.map.nodes.items():
        if node.role:
            yield ("node", name, "role", node.role), f"the {node.role} on {name}"
        for feature in node.features:
            noun = f"the {node.item}" if feature == "item" else _FEATURE_NAMES.get(feature, f"`{feature}`")
            yield ("node", name, feature), f"{noun} on {name}"
    for name, label in board.get_labels().items():
        if label:
            yield ("node", name, "label"), f"the label '{label}' on {name}"


def _get_edge_key(edge: Edge) -> tuple[object, ...]:
    return "path", frozenset((edge.start, edge.end))


def _iter_edge_options(board: EditableBoard) -> Iterator[_Element]:
    for edge in board.map.edges:
        key = _get_edge_key(edge)
        if edge.kind != "open":
            yield (*key, edge.kind), f"the {edge.kind} on {edge.name}"
        if edge.required_item:
            yield (*key, "locked"), f"the lock on {edge.name}"
        if edge.one_way:
            yield (*key, "one_way"), f"the one-way arrow on {edge.name}"
    for ends in board.list_thin_walls():
        yield ("path", ends, "wall"), f"the thin wall on {'–'.join(sorted(ends))}"


def _iter_patrols(game_map: Map) -> Iterator[_Element]:
    for name, patrol in game_map.patrols_by_color.items():
        key = "patrol", name
        owner = f"the {name} {'patrol' if patrol.guard_count else 'destination'}"
        yield key, owner
        if patrol.guard_count:
            yield (*key, "route", patrol.kind, patrol.nodes), f"{owner}'s route {' '.join(patrol.nodes)}"
        else:
            yield from (((*key, "node", node), f"{node} from {owner}") for node in patrol.nodes)
        for number in range(2, patrol.guard_count + 1):
            yield (*key, "guard", number), f"guard {number} of {owner}"


def _iter_node_groups(game_map: Map) -> Iterator[_Element]:
    groups = [("camera", camera.name, sum(camera.watched_nodes_by_step, ())) for camera in game_map.cameras]
    groups += [("room", room.name, room.nodes) for room in game_map.rooms]
    groups += [("floor", floor.name, ()) for floor in game_map.floors if floor.name]
    for kind, name, nodes in groups:
        yield (kind, name), f"the {kind} '{name}'"
        yield from (((kind, name, node), f"{node} from the {kind} '{name}'") for node in nodes)


def _iter_mission_settings(mission: Mission) -> Iterator[_Element]:
    if mission.map.scale:
        yield ("scale",), "the board's `scale`"
    for node in mission.settings.goal_order:
        yield ("goal order", node), f"{node} from the order of goals"
    for setup in mission.settings.setups:
        for name, _ in setup.start_offsets:
            yield ("setup", setup.difficulty, name), f"the {setup.difficulty} set-up's positions for the {name} patrol"
