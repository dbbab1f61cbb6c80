"""Edit handlers that add, change and remove patrols, and repair routes that an edit broke."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from boardgen.diagnostics.errors import format_count
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.graph import build_guard_graph
from boardgen.model.map import Map, Patrol, PatrolKind
from boardgen.spec.rewriting import write_patrols
from boardgen.spec.schema.reader import parse_color
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.spec.yaml.plain_values import PlainValue, expand_shorthand, iter_children
from boardgen.studio.boards.base import EditableBoard
from boardgen.studio.edits.context import EditContext
from boardgen.studio.request_body import RequestBody


def write_proposed_patrols(context: EditContext) -> None:
    """Write the proposed patrols into the spec, because a map change would give other proposals."""
    if context.game.map.has_proposed_patrols:
        write_patrols(context.document, context.game, context.game)
        context.notes.append("The proposed patrols are now written in the spec, so that they stay as they are.")


def enable_auto_patrols(context: EditContext, _body: RequestBody) -> None:
    if context.game.map.patrols:
        raise YamlEditError("remove the patrols first, to have others proposed")
    context.document.set_value(("patrols",), "auto")


def _get_requested_patrol(context: EditContext, body: RequestBody) -> Patrol:
    name = body.get_string("name")
    if name not in context.game.map.patrols_by_color or not context.game.map.patrols_by_color[name].guard_count:
        raise YamlEditError("the spec has no such patrol")
    return context.game.map.patrols_by_color[name]


def _find_unused_color_name(game_map: Map) -> str:
    used_colors = {patrol.color for patrol in game_map.patrols_by_color.values()}
    for name, color in PATROL_COLORS.items():
        if name not in game_map.patrols_by_color and color not in used_colors:
            return name
    raise YamlEditError(f"a map can have {len(PATROL_COLORS)} colours at most")


def _join_waypoints(board: EditableBoard, waypoints: Sequence[str], is_loop: bool) -> tuple[PatrolKind, list[str]]:
    """Join `waypoints` by shortest paths. Fall back to a loop if one-way edges prevent a beat."""
    if len(waypoints) == 1:
        return "loop", list(waypoints)
    graph = build_guard_graph(board.map.nodes, board.map.edges, "steps")
    for may_loop in dict.fromkeys((is_loop, True)):
        route = board.connect_waypoints(graph, waypoints, may_loop)
        if route and (route[0] == "loop" or not is_loop):
            return route
    segment_text = (
        f"from {waypoints[-1]} back to {waypoints[0]}" if is_loop else f"from {waypoints[-2]} to {waypoints[-1]}"
    )
    raise YamlEditError(f"a guard has no way {segment_text} that keeps off the rest of its walk")


def _write_route(context: EditContext, name: str, kind: PatrolKind, nodes: Sequence[str]) -> None:
    old_patrol = context.game.map.patrols_by_color.get(name)
    fields: dict[str, PlainValue] = {"loop": None, "beat": None, "via": None, kind: list(nodes)}
    if old_patrol and old_patrol.guard_count > (
        capacity := replace(old_patrol, kind=kind, nodes=tuple(nodes)).cycle_length
    ):
        fields["guards"] = capacity
        context.notes.append(f"The {name} patrol now has room for only {format_count(capacity, 'guard')}.")
    keys = ("patrols", name)
    if kind == "loop" and expand_shorthand(context.document.get(*keys), "loop").keys() == {"beat"}:
        context.document.set_value(keys, list(nodes))  # the shorthand, which only a loop has
    else:
        context.document.update_fields(keys, fields, "loop")
    _remove_from_setups(context, name)


def _remove_from_setups(context: EditContext, name: str) -> None:
    """Remove the patrol's positions from each set-up, since they index its old route."""
    document = context.document
    for difficulty, setup in iter_children(document.get("mission", "setups")):
        keys = ("mission", "setups", difficulty)
        fields = dict(iter_children(setup))
        guards = dict(iter_children(fields.get("guards")))
        if name not in guards:
            continue
        if len(guards) > 1:
            document.remove((*keys, "guards", name))
        else:
            document.remove((*keys, "guards") if len(fields) > 1 else keys)


def set_patrol_route(context: EditContext, body: RequestBody) -> None:
    """Add a patrol, or replace the route of an existing one if `body` has a `name`."""
    waypoints = context.require_nodes(body.get_strings("stops"))
    if not waypoints:
        raise YamlEditError(f"a patrol needs a {context.game.map.space_type}")
    context.created_name = (
        _get_requested_patrol(context, body).name if body.has_key("name") else _find_unused_color_name(context.game.map)
    )
    context.rerouted_patrol = context.created_name
    _write_route(context, context.created_name, *_join_waypoints(context.board, waypoints, body.get_bool("loop")))


def set_patrol_field(context: EditContext, body: RequestBody) -> None:
    key = body.get_choice("key", ("guards", "vision", "speed"))
    context.document.update_fields(
        ("patrols", _get_requested_patrol(context, body).name), {key: body.get_spec_value()}, "loop"
    )


def rename_patrol(context: EditContext, body: RequestBody) -> None:
    """Rename a patrol. If the new name is a color name, remove its explicit color and symbol."""
    old_name, new_name = context.rename_entry("patrols", body, context.game.map.patrols_by_color)
    if parse_color(new_name):
        for key, noun in (("color", "colour"), ("symbol", "symbol")):
            if value := context.document.get("patrols", new_name, key):
                context.removals.append(f"the {noun} '{value}' of the {old_name} patrol")
        context.document.update_fields(("patrols", new_name), {"color": None, "symbol": None}, "loop")
    for difficulty, _ in iter_children(context.document.get("mission", "setups")):
        if context.document.get("mission", "setups", difficulty, "guards", old_name):
            context.document.rename_key(("mission", "setups", difficulty, "guards", old_name), new_name)


def remove_patrol(context: EditContext, body: RequestBody) -> None:
    name = _get_requested_patrol(context, body).name
    context.document.remove(("patrols", name))
    _remove_from_setups(context, name)


def repair_patrols(context: EditContext, new_map: Map) -> None:
    """Replace each broken route with a beat along its longest remaining segment."""

    def can_step(start: str, end: str) -> bool:
        return start in new_map.nodes and end in new_map.get_guard_edges(start)

    for patrol in context.game.map.patrols:
        if set(patrol.nodes) <= new_map.nodes.keys() and all(can_step(step.start, step.end) for step in patrol.walk):
            continue
        unrolled_nodes = patrol.nodes * (2 if patrol.kind == "loop" else 1)
        segments: list[list[str]] = []
        for previous_node, node in pairwise(("", *unrolled_nodes)):
            if can_step(previous_node, node) and can_step(node, previous_node):
                segments[-1].append(node)
            elif node in new_map.nodes:
                segments.append([node])
        if not segments:
            context.document.remove(("patrols", patrol.name))
            _remove_from_setups(context, patrol.name)
            continue
        nodes = max(segments, key=len)
        _write_route(context, patrol.name, "beat" if len(nodes) > 1 else "loop", nodes)
        description = f"walks {' '.join(nodes)} and back" if len(nodes) > 1 else f"stands on {nodes[0]}"
        context.notes.append(f"That broke the {patrol.name} patrol, whose guard now {description}.")
