"""The rulebook text of a round's steps. A Look checks who sees or catches the player."""

from boardgen.i18n.translation import N_
from boardgen.routing.map_features import has_alerts, has_one_way_edges
from boardgen.routing.mission_queries import can_survive_catch
from boardgen.rulebook.mechanics import get_mechanic_texts
from boardgen.rulebook.writer import RulebookWriter

# Keyed by whether a head start, a countdown and a pursuit can occur. In arrow mode, a catch starts a countdown.
_END_OF_ROUND_TEXTS = {
    (False, False, True): N_("*The round ends:* see to any guard who has lost sight of you."),
    (False, True, False): N_("*The round ends:* see to any alert's countdown."),
    (False, True, True): N_("*The round ends:* see to any alert's countdown and any guard who has lost sight of you."),
    (True, False, True): N_("*The round ends:* see to any head start and any guard who has lost sight of you."),
    (True, True, False): N_("*The round ends:* see to any head start and any alert's countdown."),
    (True, True, True): N_(
        "*The round ends:* see to any head start, any alert's countdown and any guard who has lost sight of you."
    ),
}


def write_round_rules(writer: RulebookWriter) -> None:
    mission = writer.mission
    writer.add_chapter("A round")
    if writer.is_hex_board:
        writer.add_step("*You move* to a neighbouring floor hex, or stay.")
    else:
        writer.add_step("*You move* along one path, or stay.")
    for mechanic in get_mechanic_texts(mission):
        mechanic.write_player_move(writer)
    if mission.map.patrols:
        _write_guard_steps(writer)
    for mechanic in get_mechanic_texts(mission):
        mechanic.write_final_steps(writer)
    _write_end_of_round(writer)


def _write_end_of_round(writer: RulebookWriter) -> None:
    """Write a reminder of the end-of-round upkeep, whose rules are stated elsewhere."""
    mission = writer.mission
    key = (can_survive_catch(mission), mission.has_arrow_mode and has_alerts(mission), mission.has_card_mode)
    if any(key):
        writer.add_step(_END_OF_ROUND_TEXTS[key])


def _write_guard_steps(writer: RulebookWriter) -> None:
    mission = writer.mission
    writer.add_sentence("The colours do not bind you.")
    if has_one_way_edges(mission):
        writer.add_sentence("One-way paths do.")
    writer.add_sentence("Waiting for a gap is often best.")
    writer.add_step("*Look:* check whether a guard catches or sees you.")
    writer.add_step("*The guards move.*")
    if any(len(variant.map.guards) > 1 for variant in mission.setup_variants):
        writer.add_sentence(
            writer.select_text(
                N_("They go in number order, and may share a node or pass each other."),
                N_("They go in number order, and may share a hex or pass each other."),
            )
        )
    for mechanic in get_mechanic_texts(mission):
        mechanic.write_guards_move(writer)
    writer.add_step("*Look* again.")


def write_round_reminder(writer: RulebookWriter) -> None:
    writer.add_paragraph("*Round:* you, Look, guards, Look.")
