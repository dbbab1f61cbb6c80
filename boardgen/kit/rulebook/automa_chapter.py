"""Writes the rulebook chapter for an automa, and the designer's custom chapters."""

import re

from boardgen.artwork.emblems import draw_deck_badge
from boardgen.automa.reference_list import format_pile_title, localize_automa_name, localize_pile_name
from boardgen.automa.reference_text import format_tie_break, format_trigger_rule, get_turn_steps
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import _, ngettext, translate_custom_text
from boardgen.kit.rulebook import horde_sections
from boardgen.kit.rulebook.column import ColumnBuilder
from boardgen.model.custom_content import Automa
from boardgen.typography.markup import parse_inline_markup

_MAX_LISTED_NODES = 12


def _write_custom_text(column: ColumnBuilder, text: str, list_marker: str = "") -> None:
    column.add_list_item(list_marker, "{text}", text=parse_inline_markup(column.game, " ".join(text.split())))


def write_custom_chapter(column: ColumnBuilder, title: str, text: str) -> None:
    """Write `text`, in which blank lines separate paragraphs and "-" or "1." starts a list item."""
    column.add_chapter(translate_custom_text(title))
    for paragraph in re.split(r"\n\s*\n|\n(?=\s*(?:-|\d+\.) )", translate_custom_text(text)):
        if marker_match := re.match(r"\s*(-|\d+\.) ", paragraph):
            _write_custom_text(column, paragraph[marker_match.end() :], marker_match[1].replace("-", "•"))
        else:
            _write_custom_text(column, paragraph)


def write_automa_chapter(column: ColumnBuilder, automa: Automa) -> None:
    column.add_chapter(localize_automa_name(automa))
    _write_intro(column, automa)
    _write_piles(column, automa)
    column.add_section(_("Its turn"))
    for number, step in enumerate(get_turn_steps(automa), 1):
        _write_custom_text(column, step, f"{number}.")
    _write_queue_and_triggers(column, automa)
    horde_sections.write_card_rules(column, automa)
    if automa.horde.uses_distances:
        horde_sections.write_step_definition(column)
    _write_priority_lists(column, automa)
    if column.game.nodes:
        _write_board_section(column, automa)


def _write_intro(column: ColumnBuilder, automa: Automa) -> None:
    if automa.horde.overriding_rule is None:
        intro = _("This side plays itself: you turn over its cards and carry them out, but you choose nothing for it.")
    else:
        intro = _("This side plays itself: you turn over its cards and carry them out, and its lists choose.")
    sentences = [intro]
    if column.game.map.patrols:
        sentences.append(_("It takes its turn at the end of each round, after the second Look."))
    column.add_paragraph(" ".join(sentences))


def _write_piles(column: ColumnBuilder, automa: Automa) -> None:
    column.add_section(_("Its piles"))
    if automa.print_cards:
        sorting_text = _("Sort the cards by their backs.")
    else:
        sorting_text = _("Sort the cards from your box by the sorting list.")
    shuffling_text = _("Shuffle each pile, and put it face down on its *draw* space on the mat.")
    column.add_paragraph(f"{sorting_text} {shuffling_text}")
    for pile in automa.piles:
        badge = Drawing((6, 6), draw_deck_badge(pile, 3 + 3j, 3))
        template = ngettext("*{name}:* {count} card", "*{name}:* {count} cards", pile.card_count)
        column.add_illustrated_paragraph(badge, template, name=format_pile_title(pile), count=pile.card_count)
    column.add_paragraph(
        _(
            "Piles never mix. A played card goes on its own pile's *discard* space. When you must draw from "
            "an empty pile, shuffle its discards to make a new one; with none, draw nothing."
        )
    )


def _write_queue_and_triggers(column: ColumnBuilder, automa: Automa) -> None:
    if queue := automa.queue:
        column.add_section(_("The queue"))
        column.add_bullets(
            _(
                "{pile} cards are not played when drawn. They lie face up in the *queue*, in order of "
                "arrival, with the oldest in slot 1."
            ),
            _(
                "Each waits for the moment that it names, and is played the first time that comes. If "
                "several name it, play them oldest first. Then slide the rest toward slot 1."
            ),
            _("To *trim* the queue, discard the oldest card, unplayed, until no more than *{limit}* are left."),
            pile=localize_pile_name(queue.pile),
            limit=queue.limit,
        )
    if triggers := automa.triggers:
        column.add_section(_("Its moments"))
        _write_custom_text(column, format_trigger_rule(triggers))
        for trigger_event in triggers.events:
            _write_custom_text(column, translate_custom_text(trigger_event), "•")
        column.add_paragraph(_("A card *fits* if what it waits for has just happened, and it can be carried out."))


def _write_priority_lists(column: ColumnBuilder, automa: Automa) -> None:
    horde = automa.horde
    if automa.priorities or horde.hunger or horde.spawn or horde.items:
        column.add_section(_("Its choices"))
        column.add_paragraph(
            _(
                "Go down a list, and take the first entry that applies. If several options fit it, the next "
                "entry decides among them."
            )
        )
    for name, items in automa.priorities.items():
        column.add_lead_in("*{name}*", name=translate_custom_text(name))
        for rank, text in enumerate(items, 1):
            _write_custom_text(column, translate_custom_text(text), f"{rank}.")
    horde_sections.write_horde_lists(column, horde)
    if tie_break := format_tie_break(automa):
        column.add_section(_("If a tie remains"))
        _write_custom_text(column, tie_break)


def _write_board_section(column: ColumnBuilder, automa: Automa) -> None:
    game = column.game
    column.add_section(_("On the board"))
    destinations = [patrol for patrol in game.map.patrols_by_color.values() if patrol.kind == "destination"]
    if destinations and game.map.has_arrows:
        column.add_paragraph(_get_arrow_instructions(game.map.space_type == "hex"))
    for patrol in destinations:
        node_spans = horde_sections.format_nodes(column, patrol.nodes[:_MAX_LISTED_NODES])
        is_truncated = len(patrol.nodes) > _MAX_LISTED_NODES
        template = _("{color}: {where}, and more") if is_truncated else _("{color}: {where}")
        column.add_bullets(template, color=patrol, where=node_spans)
    horde_sections.write_areas(column, automa.horde)
    if automa.horde.spawn:
        spawn_nodes = game.map.get_nodes_with_role("spawn")
        template = ngettext("The *spawn point* is {places}.", "The *spawn points* are {places}.", len(spawn_nodes))
        column.add_paragraph(template, places=horde_sections.format_nodes(column, spawn_nodes))
    elif game.map.spawn_ranks:
        column.add_lead_in(_("*Spawn points* are ranked nearest to a goal first, and then nearest to the centre:"))
        for name, rank in game.map.spawn_ranks.items():
            column.add_list_item(f"{rank}.", "{place}", place=column.format_node(name))


def _get_arrow_instructions(is_hex_board: bool) -> str:
    if is_hex_board:
        return _(
            "To move a figure *toward* one of these, step it along the arrow of that colour at its hex. "
            "If there is none, take the white arrow; on the place itself, it stays."
        )
    return _(
        "To move a figure *toward* one of these, step it along the arrow of that colour at its node. "
        "If there is none, take the white arrow; on the place itself, it stays."
    )
