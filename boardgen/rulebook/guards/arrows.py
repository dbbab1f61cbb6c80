"""The rulebook text of the guards in arrow mode."""

from boardgen.engine.guards.arrows.arrow_table import ArrowTable
from boardgen.i18n.translation import N_
from boardgen.routing.map_features import (
    has_alerts,
    has_beats,
    has_guard_blocking_edges,
    has_one_way_edges,
    has_sentries,
)
from boardgen.routing.mission_queries import can_survive_catch
from boardgen.rulebook.mechanics.cameras import write_camera_reminder
from boardgen.rulebook.mechanics.noise import write_arrow_noise_rule, write_noise_reminder
from boardgen.rulebook.writer import ListValue, RulebookWriter


def write_arrows_chapter(writer: RulebookWriter, arrow_table: ArrowTable) -> None:
    writer.add_chapter(N_("Playing with arrows") if writer.mission.has_card_mode else N_("The guards"))
    _write_token_rules(writer)
    writer.add_section("A guard's move")
    writer.add_paragraph("Each guard takes one step, by the first rule that applies.")
    _write_chase_rule(writer)
    write_arrow_noise_rule(writer)
    if has_alerts(writer.mission):
        _write_alert_rule(writer, arrow_table)
    writer.add_step("*Patrol.* It follows the arrow of its own colour: round its patrol, or back to it.")
    _write_arrow_rules(writer, arrow_table)
    if any(patrol.guard_count > 1 for mission in writer.mission.setup_variants for patrol in mission.map.patrols):
        _write_separation_rule(writer)


def _write_chase_rule(writer: RulebookWriter) -> None:
    if writer.is_hex_board:
        writer.add_step(
            "*Chase.* A guard can chase a token if its walk there, counted in steps, is *{vision}* or less."
        )
    else:
        writer.add_step("*Chase.* A guard can chase a token if the lengths to it add up to *{vision}* or less.")
    if has_one_way_edges(writer.mission):
        writer.add_sentence("It never goes against a one-way path.")
    if has_guard_blocking_edges(writer.mission):
        writer.add_sentence("Count only ways that a guard can walk.")
    if has_alerts(writer.mission):
        writer.add_sentence("It chases the alert token if it can, or else the curiosity token.")
    writer.add_sentence("It takes one step of the shortest way, or stays if it is on the token.")


def _write_alert_rule(writer: RulebookWriter, arrow_table: ArrowTable) -> None:
    writer.add_step("*Answer an alert.* It follows the arrow of the colour under the alert token.")
    if arrow_table.pips:
        writer.add_sentence(
            writer.select_text(
                N_("If that node is on no patrol, use its pip."), N_("If that hex is on no patrol, use its pip.")
            )
        )
    if any(len(patrols) > 1 for patrols in arrow_table.patrols_by_node.values()):
        writer.add_sentence(
            "Of several colours, it takes its own if that is one, or else the one whose guard has the lowest number."
        )
    for patrol in writer.mission.map.patrols:
        if unreachable_colors := arrow_table.unreachable_colors[patrol.name]:
            writer.add_sentence(
                "The guards of {patrol} have no way to {others}, and keep to their own colour.",
                patrol=patrol,
                others=ListValue([writer.mission.map.patrols_by_color[name] for name in unreachable_colors], "or"),
            )


def _write_separation_rule(writer: RulebookWriter) -> None:
    writer.add_paragraph("*Guards of one colour* keep apart.")
    if has_beats(writer.mission):
        writer.add_sentence(
            "Under the Patrol rule, a guard stays put if it would land on a lower-numbered guard of its "
            "colour whose disc shows the same side."
        )
    else:
        writer.add_sentence(
            "Under the Patrol rule, a guard stays put if it would land on a lower-numbered guard of its colour."
        )


def _write_arrow_rules(writer: RulebookWriter, arrow_table: ArrowTable) -> None:
    mission = writer.mission
    if arrow_table.white_arrows:
        writer.add_paragraph(
            writer.select_text(
                N_("If the guard's node has no arrow of that colour, it follows the white one."),
                N_("If the guard's hex has no arrow of that colour, it follows the white one."),
            )
        )
    if has_sentries(mission):
        writer.add_paragraph(
            "A *sentry's* post has its colour but no arrow of it. A guard who follows that colour stays there."
        )
    if has_beats(mission):
        writer.add_paragraph("*On a beat,* a guard's disc shows which arrows it follows, solid or hollow.")
        writer.add_sentence(
            writer.select_text(
                N_("Before it leaves a node of the beat, flip the disc if there is no arrow of that kind and colour."),
                N_("Before it leaves a hex of the beat, flip the disc if there is no arrow of that kind and colour."),
            )
        )
        writer.add_sentence(
            "Turn the disc to solid after any chase, and whenever an alert, or its end, gives the guard "
            "another colour to follow."
        )


def _write_token_rules(writer: RulebookWriter) -> None:
    if writer.is_hex_board:
        writer.add_paragraph(
            "A guard *sees* its own hex, and in all directions every hex within *{vision}* with a clear line."
        )
    else:
        writer.add_paragraph("A guard *sees* its own node, and in all directions every node within *{vision}*.")
        writer.add_sentence("Add up the lengths along the shortest way.")
        if not all(edge.passability.sight for edge in writer.mission.map.edges):
            writer.add_sentence("Count only ways that let sight through.")
    writer.add_section("At each Look")
    if can_survive_catch(writer.mission):
        writer.add_paragraph(
            writer.select_text(
                N_("*Caught:* put the alert token on your node, and the countdown on *{countdown}*."),
                N_("*Caught:* put the alert token on your hex, and the countdown on *{countdown}*."),
            ),
            "alert",
        )
        writer.add_sentence("While that token is on the board, there is an *alert*.")
    elif has_alerts(writer.mission):
        writer.add_paragraph("While a camera's alert token is on the board, there is an *alert*.", "alert")
    writer.add_paragraph(
        writer.select_text(
            N_("*Only seen:* put the curiosity token on your node."),
            N_("*Only seen:* put the curiosity token on your hex."),
        ),
        "curiosity",
    )
    if has_alerts(writer.mission):
        writer.add_sentence(
            "In an alert, move the alert token there instead, and put the countdown back on *{countdown}*."
        )
    writer.add_bullet(
        "Take the curiosity token off if a guard stands on it and you do not, or if no guard can chase it."
    )
    if has_alerts(writer.mission):
        writer.add_bullet("At the end of a round in which nothing saw you, lower the countdown by one.")
        writer.add_sentence("At 0, take the alert token off.")


def _write_tokens_reminder(writer: RulebookWriter) -> None:
    writer.add_paragraph("*Seen,* within {vision}: curiosity token on you.")
    if has_alerts(writer.mission):
        writer.add_paragraph("*Caught, or seen in an alert:* alert token on you; countdown {countdown}.")
    write_camera_reminder(writer, "arrows")


def write_arrows_reminder(writer: RulebookWriter) -> None:
    _write_tokens_reminder(writer)
    writer.add_paragraph("*A guard* does the first that it can:")
    if has_alerts(writer.mission):
        writer.add_step("Chase a token within {vision}, the alert token first.")
    else:
        writer.add_step("Chase the token within {vision}.")
    write_noise_reminder(writer, "arrows")
    if has_alerts(writer.mission):
        writer.add_step("In an alert, follow the colour under that token.")
    writer.add_step("Follow its own colour.")
