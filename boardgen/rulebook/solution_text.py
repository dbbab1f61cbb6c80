"""Writes a mission's solution by replaying the moves and describing each round's events."""

from boardgen.engine.events import MadeNoise, PlayerMoved, PlayerWon, ThrewCoin, TookItem, TookLoot
from boardgen.engine.round_sequence import apply_move, create_initial_state
from boardgen.i18n.translation import ngettext
from boardgen.routing.level_compiler import ArrowLevel
from boardgen.rulebook.events import write_event
from boardgen.rulebook.writer import RulebookWriter
from boardgen.solver.result import Solution

_PLAYER_EVENT_TYPES = (PlayerMoved, ThrewCoin, MadeNoise, TookItem, TookLoot, PlayerWon)
_MAX_LISTED_GUARDS = 8


def build_solution_text(level: ArrowLevel, solution: Solution) -> RulebookWriter:
    """Return the text of `solution`, with one numbered step for each round."""
    mission = level.mission
    should_list_guards = 0 < len(mission.map.guards) <= _MAX_LISTED_GUARDS
    writer = RulebookWriter(mission)
    writer.add_chapter("Solution")
    writer.add_paragraph(
        ngettext(
            "These moves win in {count} round, and nothing sees you.",
            "These moves win in {count} rounds, and nothing sees you.",
            solution.round_count,
        ),
        count=solution.round_count,
    )
    if solution.is_shortest:
        writer.add_sentence("No unseen win is shorter.")
    else:
        writer.add_sentence("There may be a shorter way.")
    if mission.has_card_mode:
        writer.add_sentence("They are for play with arrows.")
    if should_list_guards:
        writer.add_sentence("In brackets is where the guards stand as the round ends, in number order.")
    state = create_initial_state(level)
    for move in solution.moves:
        state, events = apply_move(level, state, move)
        writer.add_empty_step()
        for event in events:
            if isinstance(event, _PLAYER_EVENT_TYPES):
                write_event(writer, event)
        if should_list_guards and not state.outcome:
            writer.add_sentence(
                "[{nodes}]", nodes=", ".join(mission.map.node_codes[guard.node] for guard in state.guards)
            )
    return writer
