"""The rulebook text of the guards in card mode."""

from boardgen.engine.cards import GuardDecks
from boardgen.engine.guards.arrows.arrow_table import ArrowTable
from boardgen.i18n.translation import N_
from boardgen.model.guard_cards import Decks
from boardgen.routing.facing_compiler import HEX_HALF_TURN
from boardgen.routing.map_features import (
    count_walking_guards,
    get_hex_obstacle_kinds,
    has_beats,
    has_dead_ends,
    has_guard_blocking_edges,
    has_line_ends,
    has_one_way_edges,
    has_sentries,
    has_unreachable_nodes,
)
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.routing.sight import find_junctions
from boardgen.rulebook.mechanics.cameras import write_camera_reminder
from boardgen.rulebook.mechanics.noise import write_card_noise_rules, write_noise_reminder
from boardgen.rulebook.writer import ListValue, RulebookWriter

_MAX_LISTED_JUNCTIONS = 14


def write_cards_chapter(writer: RulebookWriter, decks: GuardDecks, arrow_table: ArrowTable) -> None:
    mission = writer.mission
    writer.add_chapter(N_("Playing with cards") if mission.has_arrow_mode else N_("The guards"))
    writer.add_paragraph("Shuffle each deck and put it face down.")
    writer.add_sentence("Discard each card after use, and reshuffle a deck that runs out.")
    writer.add_sentence("If the whole IF of a card is true, do its THEN; otherwise do its ELSE.")
    writer.add_paragraph("A guard's marker on the state track says how it moves, and starts on *Patrol*.")
    if mission.has_arrow_mode and can_lure_guards(mission):
        writer.add_sentence("The noise token is used, but no other token of the arrow game.")
    elif mission.has_arrow_mode:
        writer.add_sentence("The tokens of the arrow game are not used.")
    _write_facing_rules(writer)
    if decks["pursuit"]:
        writer.add_paragraph("At each Look, every guard with you in its cone *sees* you, and goes to *Pursuit*.")
    else:
        writer.add_paragraph(
            "At each Look, every guard with you in its cone *sees* you, and goes to *Search {countdown}*."
        )
    _write_patrol_rules(writer, bool(decks["patrol"]))
    if decks["pursuit"]:
        _write_pursuit_rules(writer)
    _write_search_rules(writer)
    _write_return_rules(writer, arrow_table)
    write_card_noise_rules(writer)


def _write_facing_rules(writer: RulebookWriter) -> None:
    writer.add_section("Facing and the cone")
    if writer.is_hex_board:
        writer.add_paragraph("A guard always faces one side of its hex, as the arrow on its token shows.")
        writer.add_sentence(
            "Its *cone* is its own hex, and the wedge of hexes ahead that is shaded below, out to *{vision}*."
        )
        writer.add_sentence("A hex in the wedge counts only if the line to it is clear.")
        if "wall" in get_hex_obstacle_kinds(writer.mission) and writer.mission.vision_ranges[-1] > 2:
            writer.add_sentence("The dark hex is a wall.")
            writer.add_figure("cone with a wall")
        else:
            writer.add_figure("cone")
    else:
        writer.add_paragraph("A guard always faces one of its node's paths; turn its front that way.")
        writer.add_sentence(
            "Its *cone* is its own node, and every node within *{vision}* by a way that starts along that path."
        )
        if not all(edge.passability.sight for edge in writer.mission.map.edges):
            writer.add_sentence("Count only ways that let sight through.")
    writer.add_paragraph("To *face you,* a guard turns to the first step of its shortest way to you.")
    if "pit" in get_hex_obstacle_kinds(writer.mission):
        writer.add_sentence("That way leads round a pit, not over it.")
    if has_one_way_edges(writer.mission):
        writer.add_sentence("That way never goes against a one-way path.")
    if has_guard_blocking_edges(writer.mission):
        writer.add_sentence("It must be a way that a guard can walk.")


def _write_patrol_rules(writer: RulebookWriter, has_patrol_deck: bool) -> None:
    mission = writer.mission
    writer.add_section("Patrol")
    if count_walking_guards(mission):
        writer.add_paragraph("The guard *steps the way that it faces.*")
        writer.add_sentence(
            "Then it faces the coloured line that leads on, of any colour, but not the way that it came."
        )
        if has_line_ends(mission):
            writer.add_sentence("Only at the end of a line does it face back.")
        if mission.map.has_arrows:
            writer.add_sentence("It ignores the arrows.")
    if has_sentries(mission):
        writer.add_paragraph("A sentry on Patrol stays as it is.")
    if has_patrol_deck:
        _write_junction_rule(writer)
    if count_walking_guards(mission) > 1:
        _write_clash_rule(writer)


def _write_junction_rule(writer: RulebookWriter) -> None:
    junction_nodes = find_junctions(writer.mission)
    # A campaign's rule applies to every map, so the rule lists no nodes.
    if writer.is_hex_board or writer.mission.in_campaign or len(junction_nodes) > _MAX_LISTED_JUNCTIONS:
        writer.add_bullet("*Junctions.* Where two lines or more lead on, it draws a Patrol card.")
    else:
        codes = ListValue([writer.mission.map.node_codes[name] for name in junction_nodes])
        writer.add_bullet(
            "*Junctions.* Where two lines or more lead on, as at {codes}, it draws a Patrol card.", codes=codes
        )
    writer.add_sentence("It faces the line whose colour is first on the card.")
    writer.add_sentence(
        "If two have that colour, go round from the way that it came: "
        "*left* is the first one clockwise, and *right* is the first one anticlockwise."
    )


def _write_clash_rule(writer: RulebookWriter) -> None:
    writer.add_bullet(
        writer.select_text(
            N_(
                "*Clashes.* Look for these before any guard moves. If guards on Patrol share a node "
                "and a facing, only the lowest number goes."
            ),
            N_(
                "*Clashes.* Look for these before any guard moves. If guards on Patrol share a hex "
                "and a facing, only the lowest number goes."
            ),
        )
    )
    if len({patrol.speed for patrol in writer.mission.map.patrols if patrol.walk}) > 1:
        writer.add_sentence("A fast guard never clashes with a slow one.")


def _write_pursuit_rules(writer: RulebookWriter) -> None:
    writer.add_section("Pursuit: draw a card each move")
    writer.add_bullet("*Forward:* one step of the shortest way to you.")
    writer.add_sentence("*Forward twice:* two steps, or one if that reaches you.")
    writer.add_bullet(
        writer.select_text(
            N_("*Strafe:* as Forward, but never onto your node; it stays put instead."),
            N_("*Strafe:* as Forward, but never onto your hex; it stays put instead."),
        )
    )
    writer.add_bullet("*Rotate:* it turns, but takes no step.")
    writer.add_paragraph(
        writer.select_text(
            N_("After every card, the guard faces you. On your node, it faces back the way that it came."),
            N_("After every card, the guard faces you. On your hex, it faces back the way that it came."),
        )
    )
    if has_unreachable_nodes(writer.mission):
        writer.add_sentence("A guard with no way to you neither steps nor turns.")
    writer.add_paragraph(
        "At the end of every round, a guard in Pursuit who cannot see you goes to *Search {countdown}*."
    )


def _write_search_rules(writer: RulebookWriter) -> None:
    writer.add_section("Search: draw a card each move")
    if writer.is_hex_board:
        _write_hex_actions(writer)
    else:
        _write_node_actions(writer)
    writer.add_bullet("*Pause:* it listens, and faces you without a step.")
    writer.add_paragraph("After the card, lower its marker by one, and from Search 1 to *Return*.")


def _write_node_actions(writer: RulebookWriter) -> None:
    writer.add_paragraph("The end of the faced path is as far away as that path's length.")
    if has_guard_blocking_edges(writer.mission):
        writer.add_sentence("A path that the guard may not enter counts as 0, and gives no step.")
    elif has_one_way_edges(writer.mission):
        writer.add_sentence("A one-way path that the guard may not enter counts as 0, and gives no step.")
    writer.add_bullet(
        "*Forward:* step along the faced path. Then face the first path clockwise from the way that it came."
    )
    writer.add_bullet("*Rotate right* or *left:* face the next path clockwise, or anticlockwise.")
    if has_dead_ends(writer.mission):
        writer.add_sentence("With no other path, do Forward.")
    writer.add_bullet("*Reverse:* face the next path clockwise, and then do Forward.")


def _write_hex_actions(writer: RulebookWriter) -> None:
    writer.add_paragraph("The *obstacle* is the first place straight ahead that the guard could not step to.")
    writer.add_sentence("If it cannot take even one step, the obstacle is at 1.")
    if writer.mission.map.hex_map and writer.mission.map.hex_map.stair_sides:
        writer.add_sentence("Stairs to a far hex are an obstacle too.")
    writer.add_bullet("*Forward:* one hex straight ahead, if it can.")
    writer.add_bullet("*Rotate right* or *left:* turn by one side, clockwise or anticlockwise.")
    writer.add_bullet("*Reverse:* turn by {sides} sides, and then do Forward.", sides=HEX_HALF_TURN)


def _write_return_rules(writer: RulebookWriter, arrow_table: ArrowTable) -> None:
    mission = writer.mission
    writer.add_section("Return")
    if writer.is_hex_board:
        writer.add_paragraph(
            "Unless its hex has its own colour, the guard takes one step of the shortest way to one that has."
        )
        writer.add_sentence("Then it faces its next step.")
    else:
        writer.add_paragraph("Unless its node's ring has its own colour, the guard steps by the arrow of that colour.")
        if arrow_table.white_arrows:
            writer.add_sentence("With no such arrow, it takes the white one.")
        writer.add_sentence("Then it faces the arrow that it would follow next.")
        if has_beats(mission):
            writer.add_sentence("On a beat, that is the solid one if there is one.")
    if count_walking_guards(mission) and writer.is_hex_board:
        writer.add_sentence(
            "On its own colour it is on *Patrol* again, and faces along that line, toward the hex whose name "
            "comes first."
        )
    else:
        writer.add_sentence("On its own colour it is on *Patrol* again.")
    if has_sentries(mission):
        writer.add_sentence("A sentry on its post faces as it did at the start.")


def write_cards_reminder(writer: RulebookWriter, decks: Decks) -> None:
    if decks["pursuit"]:
        writer.add_paragraph("*In its cone,* within {vision}: Pursuit.")
    else:
        writer.add_paragraph("*In its cone,* within {vision}: Search {countdown}.")
    write_camera_reminder(writer, "cards")
    write_noise_reminder(writer, "cards")
    if count_walking_guards(writer.mission):
        writer.add_paragraph("*Patrol:* step ahead, then face the line onward.", "patrol")
    if decks["patrol"]:
        writer.add_sentence("Draw at a junction.")
    if count_walking_guards(writer.mission) and has_sentries(writer.mission):
        writer.add_sentence("Sentries stay.")
    if count_walking_guards(writer.mission) > 1:
        writer.add_sentence(
            writer.select_text(
                N_("Same node and facing: only the lowest goes."), N_("Same hex and facing: only the lowest goes.")
            )
        )
    if decks["pursuit"]:
        writer.add_paragraph(
            "*Pursuit:* draw, then face you. If it cannot see you as the round ends: Search {countdown}.", "pursuit"
        )
    writer.add_paragraph("*Search:* draw, and count down. Then *Return* to its own colour.", "search")
