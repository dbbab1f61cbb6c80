"""The content and size of a node's plates. A plate is a small icon with a short text beside it."""

from collections import defaultdict
from itertools import groupby

from boardgen.i18n.display_names import format_signpost
from boardgen.i18n.translation import translate_custom_text
from boardgen.layout.marks import Plate
from boardgen.model.map import Edge, Map, Node
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

PLATE_FONT_SIZE = 2.8
PLATE_LINE_HEIGHT = 3.2
PLATE_PADDING = 1.2
PLATE_ICON_SIZE = 6.6  # the side of the square for an item, a sign or a padlock
CAMERA_ICON_WIDTH = 5.6
_CAMERA_HEIGHT = 5.0
_TEXT_WRAP_WIDTH = 17.0
_MIN_RANGE_LENGTH = 3  # This many consecutive steps are printed as a range.


def get_icon_features(node: Node) -> list[str]:
    """Return the features of `node` that are shown as an icon alone. An item gets a plate instead."""
    return [feature for feature in node.features if feature != "item"]


def build_node_plates(game_map: Map) -> dict[str, list[Plate]]:
    """Return each node's plates: one for its item, and one for each camera that watches it."""
    plates_by_node = defaultdict(list)
    for node in game_map.nodes.values():
        if node.item:
            plates_by_node[node.name].append(
                Plate("item", game_map.item_letters[node.item], _wrap_plate_text(translate_custom_text(node.item)))
            )
    for camera in game_map.cameras:
        steps_by_node = defaultdict(list)
        for step, watched_nodes in enumerate(camera.watched_nodes_by_step, 1):
            for name in watched_nodes:
                steps_by_node[name].append(step)
        for name, node_steps in steps_by_node.items():
            plates_by_node[name].append(make_camera_plate(game_map.camera_letters[camera.name], node_steps))
    return dict(plates_by_node)


def make_camera_plate(letter: str, steps: list[int]) -> Plate:
    parts = []
    for _, pairs in groupby(enumerate(steps), lambda pair: pair[1] - pair[0]):
        consecutive_steps = [str(step) for _, step in pairs]
        if len(consecutive_steps) >= _MIN_RANGE_LENGTH:
            parts.append(f"{consecutive_steps[0]}–{consecutive_steps[-1]}")
        else:
            parts += consecutive_steps
    return Plate("camera", letter, _wrap_plate_text(", ".join(parts)))


def make_remote_edge_plate(game_map: Map, edge: Edge, destination: str) -> Plate:
    """Return the plate for one end of a vent or stairs between non-adjacent hexes."""
    return Plate(edge.kind, get_lock_letter(game_map, edge), (format_signpost(destination),))


def get_lock_letter(game_map: Map, edge: Edge) -> str:
    return game_map.item_letters[edge.required_item] if edge.required_item else ""


def _wrap_plate_text(text: str) -> tuple[str, ...]:
    max_word_width = measure_widest_word(text, PLATE_FONT_SIZE, True)
    width = min(max(_TEXT_WRAP_WIDTH, max_word_width), 1.5 * _TEXT_WRAP_WIDTH)
    return tuple(wrap_text(text, PLATE_FONT_SIZE, width, True))


def measure_icon_width(plate: Plate) -> float:
    """Return the width of the part of `plate` to the left of its text."""
    if plate.kind == "camera":
        return CAMERA_ICON_WIDTH + measure_text_width(plate.letter, PLATE_FONT_SIZE, True) + PLATE_PADDING
    has_padlock = plate.kind != "item" and plate.letter
    return 2 * PLATE_ICON_SIZE if has_padlock else PLATE_ICON_SIZE


def measure_plate(plate: Plate) -> complex:
    max_line_width = max(measure_text_width(line, PLATE_FONT_SIZE, True) for line in plate.lines)
    min_height = _CAMERA_HEIGHT if plate.kind == "camera" else PLATE_ICON_SIZE
    height = max(min_height, PLATE_LINE_HEIGHT * len(plate.lines) + PLATE_PADDING)
    return complex(measure_icon_width(plate) + max_line_width + 2 * PLATE_PADDING, height)
