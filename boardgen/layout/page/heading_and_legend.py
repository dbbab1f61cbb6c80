"""The content of the board's heading (title and byline) and legend, and the layout variants of each."""

import math
from collections.abc import Iterator
from dataclasses import replace

from boardgen.geometry.boxes import Box
from boardgen.i18n.display_names import translate_color_name
from boardgen.i18n.translation import N_, _, pgettext, translate_custom_text
from boardgen.layout.marks import Heading, Legend, LegendEntry
from boardgen.layout.placement.plates import get_icon_features
from boardgen.model.edge_kinds import EdgeKind
from boardgen.model.game import Game
from boardgen.model.map import Patrol
from boardgen.model.topology import HexMap
from boardgen.routing.arrows import WHITE_ARROW, Routing
from boardgen.routing.sight import find_junctions
from boardgen.typography.fonts.text_metrics import measure_text_width
from boardgen.typography.labels import measure_widest_word, wrap_text

LEGEND_FONT_SIZE = 2.9
SMALL_SCALE = 0.865  # makes the legend's text as small as that of a node's badge
ICON_COLUMN_WIDTH = 12.0
LINE_SPACING = 1.2
PLAQUE_RIM = 1.0  # beyond the heading's box, and the maximum for a legend's panel
_ROW_HEIGHT = 6.4
_PADDING = 2.4
_ICON_CENTER_X = ICON_COLUMN_WIDTH / 2 - 1  # from its column's left side
_BYLINE_FONT_SIZE = 3.2
_PLAQUE_PADDING = 1.2
_TITLE_WIDTH_FRACTIONS = (1.01, 0.65)  # of the unwrapped width: one line, and wrapped
_NARROW_TITLE_FRACTION = 0.45
_TITLE_SCALES = (1, 0.85, 0.72, 0.6)
_MIN_TITLE_FONT_SIZE = 6.0
_EDGE_KIND_TEXTS: dict[EdgeKind, str] = {
    "door": N_("door: blocks sight"),
    "stairs": N_("stairs: block sight"),
    "vent": N_("vent: only you"),
    "window": N_("window: sight only"),
}
_REMOTE_EDGE_KIND_TEXTS: dict[EdgeKind, str] = {
    "stairs": N_("stairs to a far hex: block sight"),
    "vent": N_("vent to a far hex: only you"),
}
_FEATURE_TEXTS = {"hide": N_("hiding place: nothing sees you"), "noisy": N_("noisy ground: guards hear you")}
# Each tuple holds the message for when no guards, all guards and some guards have the default vision.
_LENGTH_TEXTS = (N_("length"), N_("length; guards see {vision}"), N_("length; guards see {vision} unless noted"))
_GUARD_START_TEXTS = (
    N_("guard's start"),
    N_("guard's start; sees {vision}"),
    N_("guard's start; sees {vision} unless noted"),
)


def _describe_patrol_kind(patrol: Patrol) -> str:
    if patrol.kind == "destination":
        return pgettext("legend", "destination")
    if not patrol.walk:
        return pgettext("legend", "sentry")
    return pgettext("legend", "loop") if patrol.kind == "loop" else pgettext("legend", "beat")


def _make_patrol_entry(game: Game, patrol: Patrol) -> LegendEntry:
    details = [_describe_patrol_kind(patrol)]
    if game.mission.get_vision(patrol) != game.rules.vision:
        details.append(pgettext("legend", "sees {vision}").format(vision=game.mission.get_vision(patrol)))
    if patrol.speed > 1:
        details.append(pgettext("legend", "speed {number}").format(number=patrol.speed))
    text = f"{translate_color_name(patrol.name)} ({', '.join(details)})"
    if game.map.topology.has_listed_edges:
        return LegendEntry("color", text, patrol)
    return LegendEntry("line" if patrol.walk else "place", text, patrol)


def _format_vision_text(game: Game, messages: tuple[str, str, str]) -> str:
    """Format the one of `messages` that matches how many guards have the default vision."""
    for_none, for_all, for_some = messages
    if not game.map.patrols or game.rules.vision not in game.mission.vision_ranges:
        return _(for_none)
    return _(for_all if len(game.mission.vision_ranges) == 1 else for_some).format(vision=game.rules.vision)


def build_legend_entries(game: Game, routing: Routing) -> list[LegendEntry]:
    entries = [_make_patrol_entry(game, patrol) for patrol in game.map.patrols_by_color.values()]
    arrows = routing.arrows if game.map.has_arrows else ()
    if any(arrow.color_name == WHITE_ARROW for arrow in arrows):
        entries.append(LegendEntry("white", pgettext("legend", "any other colour")))
    hollow_arrows = [arrow for arrow in arrows if arrow.is_return]
    if hollow_arrows:
        entries.append(
            LegendEntry(
                "hollow",
                pgettext("legend", "back along a beat"),
                game.map.patrols_by_color[hollow_arrows[0].color_name],
            )
        )
    if game.map.topology.has_listed_edges:
        entries.append(LegendEntry("length", _format_vision_text(game, _LENGTH_TEXTS)))
    if routing.pips and game.map.has_arrows:
        first_pip = next(iter(routing.pips.values()))
        entries.append(
            LegendEntry("pip", pgettext("legend", "pip: nearest patrol"), game.map.patrols_by_color[first_pip])
        )
    if any(edge.one_way for edge in game.map.edges):
        entries.append(LegendEntry("one-way", pgettext("legend", "one way, no entry")))
    if game.map.inter_floor_edges:
        entries.append(
            LegendEntry(
                "stub",
                pgettext("legend", "goes on at the same letter"),
                symbol=next(iter(game.map.inter_floor_edges.values())),
            )
        )
    if game.map.hex_map:
        entries += _build_hex_entries(game, game.map.hex_map)
    entries += _build_edge_entries(game)
    entries += _build_node_entries(game)
    return entries or [LegendEntry("floor", pgettext("legend", "floor"))]


def _build_hex_entries(game: Game, grid: HexMap) -> list[LegendEntry]:
    terrain = set(grid.terrain.values())
    barriers = set(grid.barriers.values())
    entries = []
    if game.map.patrols:
        entries.append(LegendEntry("guard", _format_vision_text(game, _GUARD_START_TEXTS), game.map.patrols[0]))
    if find_junctions(game.mission):
        entries.append(LegendEntry("junction", pgettext("legend", "junction")))
    if "wall" in terrain:
        entries.append(LegendEntry("wall", pgettext("legend", "wall")))
    if "pit" in terrain:
        entries.append(LegendEntry("pit", pgettext("legend", "pit: blocks moves")))
    if "wall" in barriers:
        entries.append(LegendEntry("thin-wall", pgettext("legend", "thin wall")))
    return entries


def _build_edge_entries(game: Game) -> list[LegendEntry]:
    topology = game.map.topology
    adjacent_kinds = topology.list_sign_kinds(edge.kind for edge in game.map.edges)
    remote_kinds = {edge.kind for edge in game.map.edges if topology.is_remote(edge.start, edge.end)}
    entries = []
    for kind in _EDGE_KIND_TEXTS:
        if kind in adjacent_kinds:
            entries.append(LegendEntry(kind, _(_EDGE_KIND_TEXTS[kind])))
        if kind in remote_kinds:
            entries.append(LegendEntry(kind, _(_REMOTE_EDGE_KIND_TEXTS[kind]), is_remote=True))
    key_items = {edge.required_item for edge in game.map.edges}
    for item, letter in game.map.item_letters.items():
        if item in key_items:
            entries.append(LegendEntry("lock", _("lock: you need {letter}").format(letter=letter), symbol=letter))
    return entries


def _build_node_entries(game: Game) -> list[LegendEntry]:
    entries = [
        LegendEntry("item", f"{letter}: {translate_custom_text(item)}", symbol=letter)
        for item, letter in game.map.item_letters.items()
    ]
    for feature in dict.fromkeys(feature for node in game.nodes.values() for feature in get_icon_features(node)):
        text = _(_FEATURE_TEXTS[feature]) if feature in _FEATURE_TEXTS else feature
        entries.append(LegendEntry("feature", text, symbol=feature))
    for camera in game.map.cameras:
        letter = game.map.camera_letters[camera.name]
        if camera.disabled_by:
            text = _("camera {letter}, at these steps; off with {item}")
            text = text.format(letter=letter, item=game.map.item_letters[camera.disabled_by])
        else:
            text = _("camera {letter}, at these steps").format(letter=letter)
        entries.append(LegendEntry("camera", text, symbol=letter))
    if game.map.get_nodes_with_role("exit"):
        entries.append(LegendEntry("exit", pgettext("legend", "your way out")))
    return entries


def build_legend_variants(game: Game, routing: Routing) -> list[Legend]:
    """Return the legend laid out in each number of columns, widest first."""
    entries = build_legend_entries(game, routing)
    row_counts = {math.ceil(len(entries) / column_count) for column_count in range(1, len(entries) + 1)}
    return [_lay_out_legend(entries, row_count) for row_count in sorted(row_counts)]


def _lay_out_legend(entries: list[LegendEntry], row_count: int) -> Legend:
    placed_entries = []
    left = _PADDING
    for first_index in range(0, len(entries), row_count):
        column = entries[first_index : first_index + row_count]
        for row, entry in enumerate(column):
            icon_position = complex(left + _ICON_CENTER_X, _PADDING + (row + 0.5) * _ROW_HEIGHT)
            placed_entries.append(replace(entry, position=icon_position))
        max_text_width = max(measure_text_width(entry.text, LEGEND_FONT_SIZE) for entry in column)
        left += ICON_COLUMN_WIDTH + max_text_width + _PADDING + 1
    return Legend(Box(0, 0, left, row_count * _ROW_HEIGHT + 2 * _PADDING), tuple(placed_entries))


def iter_split_legends(legend: Legend, gap: float) -> Iterator[Legend]:
    """Yield `legend` split into two panels at each column boundary, then at each row boundary."""
    box = legend.box
    for x in sorted({entry.position.real for entry in legend.entries})[1:]:
        left = x - _ICON_CENTER_X
        # The last column may be short.
        bottom = (
            max(entry.position.imag for entry in legend.entries if entry.position.real >= x)
            + _ROW_HEIGHT / 2
            + _PADDING
        )
        panels = box._replace(right=left - 1), box._replace(left=left - _PADDING, bottom=bottom)
        yield _split_legend(legend, *panels, complex(gap + _PADDING - 1, 0))
    for y in sorted({entry.position.imag for entry in legend.entries})[1:]:
        top = y - _ROW_HEIGHT / 2
        panels = box._replace(bottom=top + _PADDING), box._replace(top=top - _PADDING)
        yield _split_legend(legend, *panels, complex(0, gap + 2 * _PADDING))


def _split_legend(legend: Legend, first_panel: Box, second_panel: Box, offset: complex) -> Legend:
    """Move `second_panel` and its entries away from `first_panel` by `offset`."""
    entries = [
        replace(entry, position=entry.position + offset) if second_panel.contains(entry.position) else entry
        for entry in legend.entries
    ]
    return Legend(
        first_panel.union(second_panel.translate(offset)), tuple(entries), (first_panel, second_panel.translate(offset))
    )


def scale_legend(legend: Legend, scale: float) -> Legend:
    """Scale a legend whose corner is still at the origin."""
    return Legend(
        legend.box.scale(scale),
        tuple(replace(entry, position=entry.position * scale) for entry in legend.entries),
        tuple(panel.scale(scale) for panel in legend.split_panels),
        scale,
    )


def get_entry_boxes(legend: Legend) -> list[Box]:
    """Return the bounding box of each entry's icon and text."""
    return [
        Box(-4, -2, ICON_COLUMN_WIDTH / 2 + measure_text_width(entry.text, LEGEND_FONT_SIZE), 2)
        .scale(legend.scale)
        .translate(legend.box.top_left + entry.position)
        for entry in legend.entries
    ]


def format_byline(game: Game) -> str:
    parts = []
    if game.metadata.author:
        parts.append(_("by {author}").format(author=game.metadata.author))
    if game.metadata.version:
        parts.append(_("version {version}").format(version=game.metadata.version))
    return " · ".join(parts)


def build_heading_variants(game: Game, map_width: float, scale: float = 1) -> list[Heading]:
    font_size = scale * min(13.0, max(7.0, map_width / 32))
    return [_lay_out_heading(game, font_size, fraction, max(map_width, 120)) for fraction in _TITLE_WIDTH_FRACTIONS]


def build_smaller_headings(game: Game, heading: Heading) -> list[Heading]:
    """Return variants of `heading` that may fit between seams, largest font first."""
    font_sizes = dict.fromkeys(max(_MIN_TITLE_FONT_SIZE, heading.font_size * fraction) for fraction in _TITLE_SCALES)
    return [
        _lay_out_heading(game, font_size, fraction, math.inf)
        for font_size in font_sizes
        for fraction in (*_TITLE_WIDTH_FRACTIONS, _NARROW_TITLE_FRACTION)
    ]


def _lay_out_heading(game: Game, font_size: float, width_fraction: float, max_width: float) -> Heading:
    unwrapped_width = measure_text_width(game.title, font_size, True)
    max_word_width = measure_widest_word(game.title, font_size, True)
    width = min(max(unwrapped_width * width_fraction, max_word_width + 1), max_width)
    lines = [(line, font_size, True) for line in wrap_text(game.title, font_size, width, True)]
    lines += [
        (line, _BYLINE_FONT_SIZE, False) for line in wrap_text(format_byline(game), _BYLINE_FONT_SIZE, max(width, 70))
    ]
    max_line_width = max(measure_text_width(*line) for line in lines)
    height = sum(line_size * LINE_SPACING for _, line_size, _ in lines)
    padding = _PLAQUE_PADDING if game.is_scenic else 0
    return Heading(Box(0, 0, max_line_width + 2 * padding, height + 2 * padding), tuple(lines), padding)
