"""Assembles the rulebook's chapters, the mission page and the reminders on the reference cards."""

from collections.abc import Collection

from boardgen.i18n.translation import N_, ngettext
from boardgen.model.guard_cards import Decks
from boardgen.model.map import Guard
from boardgen.model.mission import Mission
from boardgen.routing.level_compiler import ArrowLevel, CardLevel
from boardgen.routing.map_features import has_beats
from boardgen.routing.mission_queries import ParBySetup
from boardgen.routing.sight import get_initial_faced_node
from boardgen.rulebook import board_sections, worked_examples
from boardgen.rulebook.briefing import write_briefing
from boardgen.rulebook.guards.arrows import write_arrows_chapter, write_arrows_reminder
from boardgen.rulebook.guards.cards import write_cards_chapter, write_cards_reminder
from boardgen.rulebook.mechanics import get_mechanic_texts
from boardgen.rulebook.mechanics.catching import write_catch_reminder
from boardgen.rulebook.mechanics.speed import write_speed_reminder
from boardgen.rulebook.mechanics.stars import write_star_rules
from boardgen.rulebook.round_rules import write_round_reminder, write_round_rules
from boardgen.rulebook.writer import NodeName, RulebookWriter

SETUP_TITLES = {"easy": N_("The easy set-up"), "hard": N_("The hard set-up")}


def build_rulebook(
    arrow_level: ArrowLevel, card_level: CardLevel | None, par_by_difficulty: ParBySetup, legend_kinds: Collection[str]
) -> RulebookWriter:
    """Return the whole rulebook. `legend_kinds` holds the kinds of entry in the board's legend."""
    mission = arrow_level.mission
    writer = RulebookWriter(mission, par_by_difficulty)
    writer.chapter_key = "game"
    if mission.has_mission_page:
        writer.add_chapter("The game")
        writer.add_paragraph("The mission's page tells you how to set up, and how to win.")
    else:
        write_briefing(writer)
        writer.add_chapter("The game")
        _write_objective(writer)
    _write_play_modes(writer)
    board_sections.write_board_legend(writer, legend_kinds)
    board_sections.write_destinations(writer)
    if not mission.has_mission_page:
        writer.chapter_key = "set-up"
        _write_setup(writer)
    writer.chapter_key = "round"
    write_round_rules(writer)
    for mechanic in get_mechanic_texts(mission):
        mechanic.write_rules(writer)
    if mission.map.patrols:
        board_sections.write_tie_breaks(writer)
    if mission.map.patrols and writer.is_hex_board:
        board_sections.write_line_of_sight(writer)
    if mission.has_arrow_mode:
        writer.chapter_key = "arrows"
        write_arrows_chapter(writer, arrow_level.data.arrow_table)
        writer.chapter_key = "examples"
        worked_examples.write_examples(writer, worked_examples.find_arrow_examples(arrow_level))
    if card_level:
        writer.chapter_key = "cards"
        write_cards_chapter(writer, card_level.decks, card_level.data.arrow_table)
        writer.chapter_key = "examples"
        worked_examples.write_examples(writer, worked_examples.find_card_examples(card_level))
    return writer


def build_mission_page(mission: Mission, par_by_difficulty: ParBySetup) -> tuple[RulebookWriter, RulebookWriter]:
    """Return the two parts of the mission page: the briefing with the objective, and the setup."""
    objective_writer = RulebookWriter(mission, par_by_difficulty)
    write_briefing(objective_writer)
    objective_writer.add_chapter("Your mission")
    _write_objective(objective_writer)
    write_star_rules(objective_writer)
    setup_writer = RulebookWriter(mission, par_by_difficulty)
    _write_setup(setup_writer)
    if mission.alternate_setups:
        setup_writer.add_paragraph(
            "That is the *normal* set-up, which the board shows. You can use another from below."
        )
    return objective_writer, setup_writer


def build_alternate_setups(mission: Mission, par_by_difficulty: ParBySetup) -> list[RulebookWriter]:
    """Return a section for each alternate setup, with its differences from the normal setup."""
    writers = []
    for difficulty, setup_mission in mission.alternate_setups.items():
        writer = RulebookWriter(setup_mission)
        writer.add_section(SETUP_TITLES[difficulty])
        for guard in setup_mission.map.guards:
            _write_guard_start(writer, guard)
        if setup_mission.rules.lives != mission.rules.lives:
            writer.add_bullet("Put the lives marker on *{lives}*.")
        if (coin_count := setup_mission.rules.coins) != mission.rules.coins:
            writer.add_bullet(ngettext("Take *{count} coin*.", "Take *{count} coins*.", coin_count), count=coin_count)
        if par := par_by_difficulty.get(difficulty):
            writer.add_paragraph("All else is as above, and par is *{par}*.", par=par)
        else:
            writer.add_paragraph("All else is as above, but there is no par.")
        writers.append(writer)
    return writers


def _write_objective(writer: RulebookWriter) -> None:
    writer.add_paragraph("You are the intruder.")
    for mechanic in get_mechanic_texts(writer.mission):
        mechanic.write_objective(writer)


def _write_play_modes(writer: RulebookWriter) -> None:
    mission = writer.mission
    if not mission.map.patrols:
        return
    writer.add_paragraph("You move the guards too, but you decide nothing for them.")
    if not mission.has_card_mode:
        writer.add_sentence("The arrows on the board do that.")
    elif mission.has_arrow_mode:
        writer.add_sentence(
            "Pick one way to play: *with arrows*, where you can work out every move ahead, or "
            "*with cards*, where guards see only ahead and can surprise you. Start with arrows."
        )
    else:
        writer.add_sentence("The lines on the board and the cards do that.")


def _write_setup(writer: RulebookWriter) -> None:
    mission = writer.mission
    writer.add_chapter("Setting up")
    if mission.map.topology.is_modular:
        writer.add_paragraph("Lay the tiles first: see “Laying an arena”.")
        writer.add_sentence(
            "For the arena shown there, put the start marker on {start} and the goal marker on {goal}.",
            start=NodeName(mission.map.get_nodes_with_role("start")[0]),
            goal=NodeName(mission.map.get_nodes_with_role("goal")[0]),
        )
    for mechanic in get_mechanic_texts(writer.mission):
        mechanic.write_setup(writer)
    for guard in mission.map.guards:
        _write_guard_start(writer, guard)
    if mission.has_arrow_mode and mission.has_card_mode:
        writer.add_paragraph("Facing matters only when you play with cards.")
    if (
        mission.has_arrow_mode
        and has_beats(mission)
        and not all(guard.patrol.kind == "beat" for guard in mission.map.guards)
    ):
        writer.add_paragraph("Keep the other guards' discs for when an alert sends them along a beat.")


def _write_guard_start(writer: RulebookWriter, guard: Guard) -> None:
    values = {
        "number": guard.number,
        "patrol": guard.patrol,
        "node": NodeName(guard.node),
        "facing": NodeName(get_initial_faced_node(writer.mission, guard)),
    }
    if not writer.mission.has_card_mode and guard.first_step:
        writer.add_bullet("*Guard {number}*, {patrol}, starts on {node}.", **values)
    elif not writer.mission.has_card_mode:
        writer.add_bullet("*Guard {number}*, {patrol}, is a sentry on {node}.", **values)
    elif guard.first_step:
        writer.add_bullet("*Guard {number}*, {patrol}, starts on {node}, facing {facing}.", **values)
    else:
        writer.add_bullet("*Guard {number}*, {patrol}, is a sentry on {node}, facing {facing}.", **values)
    if writer.mission.has_arrow_mode and guard.first_step and guard.patrol.kind == "beat":
        if guard.first_step.is_return:
            writer.add_sentence("Its disc shows the *hollow* side.")
        else:
            writer.add_sentence("Its disc shows the *solid* side.")


def build_arrows_reminder(mission: Mission) -> RulebookWriter:
    writer = RulebookWriter(mission)
    write_round_reminder(writer)
    write_speed_reminder(writer)
    write_catch_reminder(writer)
    write_arrows_reminder(writer)
    return writer


def build_cards_reminder(mission: Mission, decks: Decks) -> RulebookWriter:
    writer = RulebookWriter(mission)
    write_round_reminder(writer)
    write_speed_reminder(writer)
    write_catch_reminder(writer)
    write_cards_reminder(writer, decks)
    return writer


def build_hex_moves_reminder(mission: Mission, decks: Decks) -> RulebookWriter:
    """Return the reminder of hex moves. Each paragraph's icon is the name of a diagram."""
    writer = RulebookWriter(mission)
    writer.add_paragraph("*Cone:* this wedge, but out to {vision}, where the line is clear.", "cone")
    if decks["pursuit"]:
        writer.add_paragraph("*Strafe:* a step toward you, but never onto your hex.", "strafe")
    writer.add_paragraph("*Rotate right* or *left:* by one side of the hex.", "right")
    return writer
