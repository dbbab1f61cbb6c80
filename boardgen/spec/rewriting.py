"""Writes a modified game back into its spec, with minimal changes to the text."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, astuple

from boardgen.diagnostics.errors import SpecError
from boardgen.files.encodings import detect_spec_encoding
from boardgen.model.game import Game
from boardgen.model.map import Edge, Node
from boardgen.spec.serialization import (
    Fields,
    get_appearance_fields,
    get_camera_fields,
    get_edge_options,
    get_feature_fields,
    get_patrol_fields,
    make_path_entry,
)
from boardgen.spec.yaml.patching import UNSAFE_EDIT_MESSAGE, EditableDocument, YamlEditError
from boardgen.spec.yaml.plain_values import PlainValue, expand_shorthand

_ROUTE_KEYS = ("loop", "beat", "via")
# playtest.json stores fingerprints, so this text is a file format and does not follow the code's names.
_EDGE_RECORD = "Path(start={!r}, end={!r}, length={!r}, one_way={!r}, kind={!r}, locked={!r})"


def rewrite_spec(data: bytes, old_game: Game, new_game: Game, load: Callable[[bytes], Game]) -> bytes:
    """Edit `data`, the spec of `old_game`. Raises YamlEditError unless the result loads as `new_game`."""
    encoding = detect_spec_encoding(data)
    edited_text = rewrite_spec_text(data.decode(encoding), old_game, new_game)
    return encode_and_verify(edited_text, encoding, compute_fingerprint(new_game), load)


def rewrite_spec_text(text: str, old_game: Game, new_game: Game) -> str:
    """Update the rules, round limit, patrols, cameras, edges, and node roles and features in `text`."""
    document = EditableDocument(text)
    _write_rules(document, old_game, new_game)
    _write_nodes(document, old_game, new_game)
    _write_edges(document, old_game, new_game)
    write_patrols(document, old_game, new_game)
    _write_cameras(document, old_game, new_game)
    return document.text


def encode_and_verify(text: str, encoding: str, expected_fingerprint: str, load: Callable[[bytes], Game]) -> bytes:
    """Encode `text`. Raises YamlEditError unless the loaded game has `expected_fingerprint`."""
    try:
        data = text.encode(encoding)
        if compute_fingerprint(load(data)) == expected_fingerprint:
            return data
    except SpecError, UnicodeError:
        pass
    raise YamlEditError(UNSAFE_EDIT_MESSAGE)


def compute_fingerprint(game: Game) -> str:
    """Hash the map, patrols and cameras. The rules are excluded, since a campaign may override them."""
    gameplay_data = (
        sorted((node.name, node.role or "", sorted(node.features.items())) for node in game.nodes.values()),
        sorted(_EDGE_RECORD.format(*astuple(edge)) for edge in game.map.edges),
        [
            (patrol.name, patrol.kind, patrol.nodes, patrol.guard_count, patrol.vision, patrol.speed)
            for patrol in game.map.patrols
        ],
        [(camera.name, camera.watched_nodes_by_step, camera.disabled_by) for camera in game.map.cameras],
    )
    return hashlib.sha256(repr(gameplay_data).encode()).hexdigest()[:16]


def _write_rules(document: EditableDocument, old_game: Game, new_game: Game) -> None:
    old_rules = asdict(old_game.rules)
    for key, value in asdict(new_game.rules).items():
        if value != old_rules[key]:
            document.set_value(("rules", key), value)
    if new_game.mission.round_limit != old_game.mission.round_limit:
        document.set_value(("mission", "rounds"), new_game.mission.round_limit)


def _get_node_fields(node: Node) -> Fields:
    return {"role": node.role, **get_feature_fields(node)}


def _write_nodes(document: EditableDocument, old_game: Game, new_game: Game) -> None:
    changed_names = [
        name
        for name, node in new_game.nodes.items()
        if _get_node_fields(node) != _get_node_fields(old_game.nodes[name])
    ]
    if changed_names and new_game.map.topology.has_listed_edges and not document.get("nodes"):
        document.set_value(("nodes",), {name: {} for name in new_game.nodes})  # the section must list them all
    for name in changed_names:
        fields = dict.fromkeys(_get_node_fields(old_game.nodes[name])) | _get_node_fields(new_game.nodes[name])
        document.update_fields(("nodes", name), fields, "at")


def make_edge_entry(edge: Edge, old_entry: PlainValue) -> PlainValue:
    """Return the item of `paths` for `edge`. It stays a mapping if `old_entry` is one."""
    options = get_edge_options(edge.one_way, edge.kind, edge.required_item)
    return make_path_entry(edge.start, edge.end, edge.length, options, as_mapping=isinstance(old_entry, Mapping))


def _write_edges(document: EditableDocument, old_game: Game, new_game: Game) -> None:
    """Write the changed edges, or all edges if lengths are derived from positions and so interdepend."""
    if not new_game.map.topology.has_listed_edges or set(old_game.map.edges) == set(new_game.map.edges):
        return
    new_edges_by_endpoints = {(edge.start, edge.end): edge for edge in new_game.map.edges}
    for index, edge in reversed(list(enumerate(old_game.map.edges))):
        new_edge = new_edges_by_endpoints.pop((edge.start, edge.end), None)
        if not new_edge:
            document.remove(("paths", index))
        elif new_edge != edge or old_game.map.has_measured_lengths:
            document.set_value(("paths", index), make_edge_entry(new_edge, document.get("paths", index)))
    for index, edge in enumerate(
        new_edges_by_endpoints.values(), len(new_game.map.edges) - len(new_edges_by_endpoints)
    ):
        document.set_value(("paths", index), make_edge_entry(edge, None))


def write_patrols(document: EditableDocument, old_game: Game, new_game: Game) -> None:
    """Write the changed patrols. Proposed ones become explicit, since a map change would alter them."""
    old_patrols = {} if old_game.map.has_proposed_patrols else {patrol.name: patrol for patrol in old_game.map.patrols}
    if old_game.map.has_proposed_patrols:
        document.set_value(("patrols",), {})
    for patrol in new_game.map.patrols:
        old_patrol = old_patrols.pop(patrol.name, None)
        fields = expand_shorthand(document.get("patrols", patrol.name), "loop")
        # Waypoints are joined by shortest paths, which new edge lengths may change.
        uses_waypoints = "via" in fields or isinstance(fields.get("beat"), Mapping)
        route_may_change = uses_waypoints and set(old_game.map.edges) != set(new_game.map.edges)
        if old_patrol and get_patrol_fields(old_patrol) == get_patrol_fields(patrol) and not route_may_change:
            continue
        fields |= (
            dict.fromkeys(_ROUTE_KEYS)
            | get_patrol_fields(patrol)
            | ({} if old_patrol else get_appearance_fields(patrol))
        )
        document.update_fields(("patrols", patrol.name), fields, "loop")
    for name in old_patrols:
        document.remove(("patrols", name))


def _write_cameras(document: EditableDocument, old_game: Game, new_game: Game) -> None:
    old_cameras = {camera.name: get_camera_fields(camera) for camera in old_game.map.cameras}
    for camera in new_game.map.cameras:
        if old_cameras.pop(camera.name, None) != get_camera_fields(camera):
            document.set_value(("cameras", camera.name), get_camera_fields(camera))
    for name in old_cameras:
        document.remove(("cameras", name))
