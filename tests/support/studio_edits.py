"""Apply studio edits without a server, and generate random edit requests."""

import codecs
import json
from contextlib import contextmanager
from unittest.mock import patch

import yaml

from boardgen.studio.canvas.json_export import serialize_canvas
from boardgen.studio.edits.dispatch import apply_edit, apply_requested_edit
from boardgen.studio.edits.nodes import write_positions
from boardgen.studio.request_body import RequestBody
from boardgen.studio.server.session import Session
from boardgen.studio.spec_sources import SpecSource, read_sources
from tests.support.studio_workers import patch_workers

SPECIAL_NAMES = [
    "Hall",
    "no",
    "1:30",
    "a, b",
    "#7",
    "<b>x",
    "Éclair",
    "it's",
    '"q"',
    "*star",
    "- dash",
    "{x}",
    "~",
    "010",
]
SHOP_SPEC = """\
# My shop
nodes:
  A: {at: [0, 0], role: start}   # the door
  B: [100, 0]
  C: [100, 100]
  D: {at: [0, 100], role: goal, item: key}
  E: {at: [200, 0], role: goal}

paths:
  - [A, B, 1]
  - [B, C, 2]   # the long aisle
  - [C, D, 3]
  - [D, A, 4]
  - {from: B, to: E, length: 5, locked: key}

patrols:
  red: {loop: [A, B, C, D], guards: 3}
cameras:
  till: {watches: [[B, C], B, [E]], off_with: key}
mission:
  goals: [D, E]
  setups: {hard: {guards: {red: [B, C]}}}
rooms:
  Front: [A, B]
  Back: {nodes: [C, D], outdoor: true}
  Loft: [E]
floors:
  Upstairs: [Loft]
"""
HEX_YARD_SPEC = """\
hex:
  grid: |   # rows
    . . . .
     . . . .
    . . . .
  doors: [[b1, C1]]
nodes:
  b2: {role: start}
patrols:
  red: {beat: [A1, B1, C1, D1]}
"""


def encode_spec(text, style):
    if style == "windows":
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()
    if style == "utf-16":
        return text.replace("\n", "\r\n").encode("utf-16")
    if style == "json":
        return json.dumps(yaml.safe_load(text), indent=2).encode()
    if style == "block":
        return yaml.safe_dump(yaml.safe_load(text), sort_keys=False).encode()
    return text.encode()


def open_session(spec_path):
    """Return a session on `spec_path` that has no workers, for tests that need no build or proof."""
    with patch_workers():
        session = Session(spec_path)
    session.reload_if_changed()
    return session


@contextmanager
def memoize_spec_parsing():
    """Parse each distinct content only once. The spec must not refer to other files."""
    parse_bytes = SpecSource.parse_bytes
    parsed_specs = {}

    def parse_once(source, raw, known_patrols=()):
        key = source.path, raw, bool(known_patrols)
        if key not in parsed_specs:
            parsed_specs[key] = parse_bytes(source, raw, known_patrols)
        return parsed_specs[key]

    with patch.object(SpecSource, "parse_bytes", parse_once):
        yield


def read_source(spec_path):
    return read_sources(spec_path, (), {}, True)[""]


def move_nodes(spec_path, positions):
    """Return the spec's bytes after writing `positions`, which are in the spec's own units."""
    return apply_edit(read_source(spec_path), lambda edit: write_positions(edit, positions), False).source.raw


def apply_edits(spec_path, *edits):
    """Apply `edits` in order, save the spec, and return the outcome of the last edit."""
    source = read_source(spec_path)
    for edit in edits:
        outcome = apply_requested_edit(source, RequestBody(edit))
        source = outcome.source
    spec_path.write_bytes(source.raw)
    return outcome


def make_random_edit(source, rng):
    canvas_json = serialize_canvas(source.parsed, source.transform)
    game = source.parsed.game
    if not game.nodes:
        return {"edit": "add-node", "at": [0, 0]}
    candidates = [
        *_iter_node_edits(canvas_json, game, rng),
        *_iter_group_edits(canvas_json, game, rng),
        *_iter_setting_edits(rng),
    ]
    candidates += _iter_hex_edits(canvas_json, rng) if game.map.hex_map else _iter_drawing_edits(canvas_json, rng)
    if game.map.edges:
        candidates += _iter_edge_edits(game, rng)
    return rng.choice(candidates)


def _sample_nodes(game, rng, max_count):
    return rng.sample(list(game.nodes), min(len(game.nodes), rng.randint(1, max_count)))


def _iter_node_edits(canvas_json, game, rng):
    name = rng.choice(canvas_json["nodes"])["name"]
    options_by_key = {
        "label": SPECIAL_NAMES,
        "role": ["start", "goal", "exit"],
        "item": SPECIAL_NAMES,
        "hide": [True],
        "noisy": [True],
    }
    for key, options in options_by_key.items():
        yield {"edit": "set-node", "name": name, "key": key, "value": rng.choice([*options, None])}
    yield {"edit": "put-key", "name": name}


def _iter_drawing_edits(canvas_json, rng):
    node, other_node = rng.choices(canvas_json["nodes"], k=2)
    position = [coordinate + rng.uniform(-90, 90) for coordinate in node["at"]]
    yield {"edit": "add-node", "at": position}
    yield {"edit": "add-path", "from": node["name"], "at": position}
    yield {"edit": "add-path", "from": node["name"], "to": other_node["name"]}
    yield {"edit": "move-nodes", "places": [{"node": node["name"], "at": position}]}
    yield {"edit": "rename-node", "name": node["name"], "to": rng.choice(SPECIAL_NAMES)}
    yield {"edit": "remove-nodes", "nodes": [node["name"], other_node["name"]][: rng.randint(1, 2)]}


def _iter_hex_edits(canvas_json, rng):
    for terrain in ("floor", "floor", "wall", "pit", "none"):
        hexes = [cell["name"] for cell in rng.sample(canvas_json["cells"], rng.randint(1, 3))]
        yield {"edit": "paint", "hexes": hexes, "terrain": terrain}
    endpoints = [[node["name"] for node in rng.sample(canvas_json["nodes"], 2)]]
    yield {"edit": "set-path", "ends": endpoints, "key": "kind", "value": rng.choice(["vent", "stairs"])}


def _iter_edge_edits(game, rng):
    edge = rng.choice(game.map.edges)
    endpoints = [[edge.end, edge.start]]
    kinds = ["open", "door", "stairs", "vent", "window", *(["wall"] if game.map.hex_map else [])]
    options_by_key = {
        "length": [1, 3, 99],
        "kind": kinds,
        "locked": [*game.map.item_letters, None],
        "one_way": [True, False],
    }
    for key, options in options_by_key.items():
        yield {"edit": "set-path", "ends": endpoints, "key": key, "value": rng.choice(options)}
    for edit in ("lock-path", "remove-paths", *([] if game.map.hex_map else ["reverse-path"])):
        yield {"edit": edit, "ends": endpoints}


def _iter_group_edits(canvas_json, game, rng):
    yield {"edit": "lay-patrol", "stops": _sample_nodes(game, rng, 3), "loop": rng.random() < 0.5}
    yield {"edit": "add-camera", "node": _sample_nodes(game, rng, 1)[0]}
    yield {"edit": "gather-room", "nodes": _sample_nodes(game, rng, 4)}
    edits_by_kind = {
        "patrol": [
            {"edit": "lay-patrol", "stops": _sample_nodes(game, rng, 2)},
            {"edit": "set-patrol", "key": rng.choice(["guards", "vision", "speed"]), "value": 2},
        ],
        "camera": [
            {"edit": "aim-camera", "watches": [_sample_nodes(game, rng, 2), [], _sample_nodes(game, rng, 2)]},
            {"edit": "set-camera", "key": "off_with", "value": rng.choice([*game.map.item_letters, None])},
        ],
        "room": [
            {"edit": "gather-room", "nodes": _sample_nodes(game, rng, 5)},
            {"edit": "set-room", "key": "outdoor", "value": rng.random() < 0.5},
        ],
    }
    for kind, edits in edits_by_kind.items():
        if canvas_json[f"{kind}s"]:
            edits += [{"edit": f"rename-{kind}", "to": rng.choice(SPECIAL_NAMES)}, {"edit": f"remove-{kind}"}]
            yield from ({**edit, "name": rng.choice(canvas_json[f"{kind}s"])["name"]} for edit in edits)


def _iter_setting_edits(rng):
    options_by_setting = {
        "title": SPECIAL_NAMES,
        "mission.brief": ["One line.\n\nAnd: another # one"],
        "rules.vision": [1, 3],
        "theme": ["bank", "clean"],
        "print.paper": ["a4", "letter"],
    }
    for setting, options in rng.sample(sorted(options_by_setting.items()), 2):
        yield {"edit": "change-setting", "id": setting, "value": rng.choice([*options, None])}
