"""Dispatches an edit request to its handler, then validates and repairs the patched spec."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boardgen.diagnostics.errors import SpecError
from boardgen.files.encodings import detect_spec_encoding
from boardgen.loading import PartialSpec
from boardgen.model.map import Map
from boardgen.spec.yaml.patching import EditableDocument, YamlEditError
from boardgen.spec.yaml.plain_values import KeyPath, PlainValue, iter_children
from boardgen.spec.yaml.text_editor import UNENCODABLE_TEXT_MESSAGE
from boardgen.studio.boards import make_editable_board
from boardgen.studio.boards.base import EditableBoard
from boardgen.studio.boards.hexes import EditableHexBoard
from boardgen.studio.boards.nodes import EditableNodeBoard
from boardgen.studio.edits import cameras, edges, hexes, nodes, patrols, rooms, settings
from boardgen.studio.edits.context import EditContext
from boardgen.studio.edits.removals import describe_removals, find_removals
from boardgen.studio.request_body import RequestBody
from boardgen.studio.settings import SETTINGS
from boardgen.studio.spec_sources import SpecSource

type EditOperation = Callable[[EditContext], None]
type _Handler = Callable[[EditContext, RequestBody], None]


def _reject_edit(message: str, _context: EditContext, _body: RequestBody) -> None:
    raise YamlEditError(message)


_HANDLERS: dict[str, _Handler] = {
    "add-node": nodes.add_node,
    "move-nodes": nodes.move_nodes,
    "rename-node": nodes.rename_node,
    "set-node": nodes.set_node_field,
    "put-key": nodes.add_key_item,
    "remove-nodes": nodes.remove_nodes,
    "add-path": edges.add_edge,
    "set-path": partial(edges.set_edge_field, edges.write_edge_field),
    "lock-path": partial(edges.lock_edges, edges.write_edge_field),
    "reverse-path": edges.reverse_edges,
    "remove-paths": edges.remove_edges,
    "paint": hexes.paint_hexes,
    "lay-patrol": patrols.set_patrol_route,
    "propose-patrols": patrols.enable_auto_patrols,
    "set-patrol": patrols.set_patrol_field,
    "rename-patrol": patrols.rename_patrol,
    "remove-patrol": patrols.remove_patrol,
    "add-camera": cameras.add_camera,
    "aim-camera": cameras.aim_camera,
    "set-camera": cameras.set_camera_field,
    "rename-camera": cameras.rename_camera,
    "remove-camera": cameras.remove_camera,
    "gather-room": rooms.set_room_nodes,
    "set-room": rooms.set_room_field,
    "rename-room": rooms.rename_room,
    "remove-room": rooms.remove_room,
    "change-setting": settings.change_setting,
}
_HEX_HANDLERS: dict[str, _Handler] = {
    **_HANDLERS,
    "rename-node": partial(_reject_edit, "a hex is named by its place in the grid; give it a label instead"),
    "remove-nodes": partial(_reject_edit, "paint a hex to remove it"),
    "add-path": partial(_reject_edit, "floor hexes that touch are joined already"),
    "set-path": partial(edges.set_edge_field, hexes.write_side_field),
    "lock-path": partial(edges.lock_edges, hexes.write_side_field),
}
_HANDLERS_BY_BOARD_TYPE: dict[type[EditableBoard], dict[str, _Handler]] = {
    EditableNodeBoard: _HANDLERS,
    EditableHexBoard: _HEX_HANDLERS,
}
_EDITS_THAT_BREAK_PATROLS = ("remove-nodes", "set-path", "lock-path", "reverse-path", "remove-paths", "paint")


class EditResult(NamedTuple):
    source: SpecSource
    created_name: str | None
    notes: list[str]


def apply_requested_edit(source: SpecSource, body: RequestBody) -> EditResult:
    """Edit `source` in memory. Raise YamlEditError on a new spec error, or BadRequest on a bad `body`."""
    edit_name = body.get_choice("edit", _HANDLERS)
    if edit_name == "change-setting":
        affects_gameplay = SETTINGS[body.get_choice("id", SETTINGS)].affects_gameplay
    elif source.has_canvas:
        affects_gameplay = edit_name != "move-nodes"
    else:
        raise YamlEditError("this spec has no map to draw on")
    return apply_edit(
        source,
        lambda context: _HANDLERS_BY_BOARD_TYPE[type(context.board)][edit_name](context, body),
        affects_gameplay,
        edit_name in _EDITS_THAT_BREAK_PATROLS,
    )


def apply_edit(
    source: SpecSource, operation: EditOperation, affects_gameplay: bool, may_break_patrols: bool = False
) -> EditResult:
    if not source.parsed or source.errors:
        raise YamlEditError(f"mend the mistakes in {source.path.name} first")
    game = source.parsed.game
    encoding = detect_spec_encoding(source.raw)
    context = EditContext(
        EditableDocument(source.raw.decode(encoding)), game, make_editable_board(game.map), source.transform
    )

    def parse_document() -> tuple[bytes, PartialSpec]:
        try:
            raw = context.document.text.encode(encoding)
            if game.map.has_proposed_patrols:  # proposing is slow, and gives the same patrols for the same map
                return raw, source.parse_bytes(raw, game.map.patrols)
            return raw, source.parse_bytes(raw)
        except SpecError as error:
            raise YamlEditError(error.problems[0].message) from None
        except UnicodeError:
            raise YamlEditError(UNENCODABLE_TEXT_MESSAGE) from None

    if affects_gameplay:
        patrols.write_proposed_patrols(context)
    operation(context)
    raw, edited_spec = parse_document()
    text_before_repair = context.document.text
    if may_break_patrols:
        patrols.repair_patrols(context, edited_spec.game.map)
    _preserve_edge_lengths(context, edited_spec.game.map)
    rooms.preserve_floors(context, edited_spec.game.map)
    if context.document.text != text_before_repair:
        raw, edited_spec = parse_document()
    if edited_spec.errors:
        raise YamlEditError(edited_spec.errors[0].message)
    edited_source = source.with_content(raw, edited_spec)
    removals = (
        [] if context.is_rename else find_removals(game.mission, edited_spec.game.mission, context.rerouted_patrol)
    )
    notes = [
        *describe_removals(removals + context.removals),
        *context.notes,
        *_find_new_overlaps(source, edited_source)[:1],
    ]
    return EditResult(edited_source, context.created_name, notes)


def _find_new_overlaps(old_source: SpecSource, new_source: SpecSource) -> list[str]:
    def list_overlaps(source: SpecSource) -> list[str]:
        assert source.parsed
        return make_editable_board(source.parsed.game.map).find_overlaps(source.transform)

    old_overlaps = set(list_overlaps(old_source))
    return [message for message in list_overlaps(new_source) if message not in old_overlaps]


def _preserve_edge_lengths(context: EditContext, new_map: Map) -> None:
    """Write the old value of every omitted length if the edit changed one, since they are interdependent."""
    if not (context.game.map.has_measured_lengths or new_map.has_measured_lengths):
        return
    old_lengths = {frozenset((edge.start, edge.end)): edge.length for edge in context.game.map.edges}
    new_lengths = {frozenset((edge.start, edge.end)): edge.length for edge in new_map.edges}
    rows = dict(iter_children(context.document.get("paths")))
    omitted_lengths: dict[KeyPath, PlainValue] = {}
    has_changed_length = False
    for index, ends in context.iter_edge_rows("paths"):
        key = "length" if isinstance(rows[index], dict) else 2
        if ends in old_lengths and dict(iter_children(rows[index])).get(key) is None:
            omitted_lengths["paths", index, key] = old_lengths[ends]
            has_changed_length = has_changed_length or new_lengths.get(ends) != old_lengths[ends]
    if has_changed_length:
        context.document.set_values(omitted_lengths)
        context.notes.append("Each path's length is now written in the spec, so that the game stays the same.")
