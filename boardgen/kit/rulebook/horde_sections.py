"""Writes a horde's rulebook sections: its priority lists, with details that the cards omit."""

from collections.abc import Iterable

from boardgen.automa import horde_text
from boardgen.automa.reference_list import ReferenceList
from boardgen.i18n.translation import _, format_localized_list, ngettext, translate_custom_text
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.model.automa import Area, Horde
from boardgen.model.custom_content import Automa
from boardgen.typography.markup import parse_inline_markup
from boardgen.typography.spans import Span


def _write_list(column: ColumnBuilder, reference_list: ReferenceList) -> None:
    column.add_section(reference_list.title)
    for list_marker, text in reference_list.get_entries():
        spans = parse_inline_markup(column.game, text)
        if reference_list.items and not list_marker:
            column.add_lead_in("{text}", text=spans)
        else:
            column.add_list_item(list_marker, "{text}", text=spans)


def write_card_rules(column: ColumnBuilder, automa: Automa) -> None:
    rule_list = horde_text.build_card_rules(automa)
    if not rule_list:
        return
    _write_list(column, rule_list)
    if automa.horde.unplayable_policy and automa.queue:
        column.add_bullets(_("A card in the queue that cannot be carried out at its moment goes on waiting."))
    if automa.horde.shares_discards:
        column.add_bullets(_("An empty pile is still made anew from its own discards alone."))


def write_horde_lists(column: ColumnBuilder, horde: Horde) -> None:
    if hunger_list := horde_text.build_hunger_list(horde):
        _write_list(column, hunger_list)
    if move_list := horde_text.build_move_list(horde):
        _write_list(column, move_list)
        _write_move_notes(column, horde)
    if spawn_list := horde_text.build_spawn_list(horde):
        _write_list(column, spawn_list)
        if spawn_list.items:
            _write_spawn_notes(column, horde)
    if item_list := horde_text.build_item_list(horde):
        _write_list(column, item_list)
    if open_choice_list := horde_text.build_open_choice_rules(horde):
        _write_list(column, open_choice_list)


def _write_move_notes(column: ColumnBuilder, horde: Horde) -> None:
    column.add_paragraph(
        _(
            "Here the next entry breaks no tie: if one entry offers several places, take the nearest. "
            "A monster stays if it is already there, or if no entry applies. It remembers nothing, so start "
            "from the top for each step."
        )
    )
    if "doorway" in horde.move:
        column.add_paragraph(_("For a monster in the same building as a hero, the doorway entry means that hero."))


def _write_spawn_notes(column: ColumnBuilder, horde: Horde) -> None:
    column.add_paragraph(_("Start from the top for each monster, and count those that you have just placed."))
    column.add_paragraph(_("Skip an entry that fits none of the points that are still tied."))
    if horde.map_data.spawn_rankings:
        column.add_paragraph(_("In an order such as A > B/C, A comes first, and B and C tie."))
    if numbers := [str(number) for number, criterion in enumerate(horde.spawn, 1) if criterion in horde.badge_criteria]:
        template = ngettext(
            "The number printed at each spawn point stands for entry {entries}: take the lowest.",
            "The number printed at each spawn point stands for entries {entries}: take the lowest.",
            len(numbers),
        )
        column.add_paragraph(template, entries=format_localized_list(numbers))


def write_step_definition(column: ColumnBuilder) -> None:
    game = column.game
    column.add_section(_("Steps"))
    if not game.nodes:
        column.add_paragraph(_("A *step* is a move to a neighbouring space."))
    elif game.map.hex_map:
        column.add_paragraph(_("A *step* is a move to a neighbouring hex, with no wall or pit in the way."))
    else:
        column.add_paragraph(_("A *step* is a move along one path, whatever its length."))
    column.add_paragraph(
        _(
            "*Range*, *nearest* and *farthest* all count the fewest steps that a monster would need. "
            "To *head for* something, a monster steps along such a way."
        )
    )
    if not all(edge.passability.guards for edge in game.map.edges):
        column.add_paragraph(_("No step goes through a vent or a window."))
    if any(edge.one_way for edge in game.map.edges):
        column.add_paragraph(_("No step goes against a one-way path."))
    if any(edge.required_item for edge in game.map.edges):
        column.add_paragraph(_("Locks do not stop monsters."))


def write_areas(column: ColumnBuilder, horde: Horde) -> None:
    map_data = horde.map_data
    if "objective" in horde.move or "objective" in horde.spawn:
        names_by_code = {code: name for name, code in column.game.map.node_codes.items()}
        node_spans = format_nodes(column, (names_by_code[code] for code in map_data.objectives))
        template = ngettext("The *objective* is {places}.", "The *objectives* are {places}.", len(map_data.objectives))
        column.add_paragraph(template, places=node_spans)
    if horde.center_zone:
        zone_spans = parse_inline_markup(column.game, horde_text.format_zone(horde.center_zone))
        column.add_paragraph(_("The *central zone* is all of {zone}."), zone=zone_spans)
    if not map_data.areas:
        return
    if any(area.is_building for area in map_data.areas):
        column.add_lead_in(_("These are the *areas*. A *doorway* is a way into a *building*, named by its two ends."))
    else:
        column.add_lead_in(_("These are the *areas*."))
    for area in map_data.areas:
        _write_area(column, area)


def _write_area(column: ColumnBuilder, area: Area) -> None:
    doorways = [f"{outer_node}–{inner_node}" for outer_node, inner_node in area.doorways]
    if not area.name:
        template = _("All that lies in no other area counts as one more.")
    elif doorways:
        template = ngettext(
            "*{name}*, a building: {nodes}. Its doorway is {doorways}.",
            "*{name}*, a building: {nodes}. Its doorways are {doorways}.",
            len(doorways),
        )
    elif area.is_building:
        template = _("*{name}*, a building: {nodes}. It has no doorway.")
    else:
        template = _("*{name}:* {nodes}.")
    column.add_bullets(
        template,
        name=translate_custom_text(area.name),
        nodes=", ".join(area.nodes),
        doorways=format_localized_list(doorways),
    )


def format_nodes(column: ColumnBuilder, names: Iterable[str]) -> list[Span]:
    """Return the spans of the nodes in `names`, separated by commas."""
    return [span for name in names for span in (Span(", "), *column.format_node(name))][1:]
