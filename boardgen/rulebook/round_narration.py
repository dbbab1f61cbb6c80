"""Narrates a round in the rulebook's wording: one line for the player, and one for each guard."""

from collections.abc import Iterable

from boardgen.engine import State
from boardgen.engine.events import (
    CameraSawPlayer,
    CaughtPlayer,
    Event,
    FollowedArrow,
    GuardsTurnEnded,
    PlayerTurnEnded,
    RoundEnded,
    SawPlayer,
    Waited,
)
from boardgen.i18n.translation import use_locale
from boardgen.model.game import Game
from boardgen.model.mission import Mission
from boardgen.rulebook.events import write_event
from boardgen.rulebook.formatting import SentenceFormatter
from boardgen.rulebook.worked_examples import write_guard_position
from boardgen.rulebook.writer import RulebookWriter

_EVENTS_THAT_NAME_GUARD = (SawPlayer, CaughtPlayer, Waited)
type NarrationLine = tuple[int | None, str]  # the guard's number, if any, and the text


def narrate_round(game: Game, state_before: State, events: Iterable[Event]) -> list[NarrationLine]:
    """Narrate the round from `state_before`. `events` must include the end-of-phase events."""
    narrator = _Narrator(game.mission)
    phase_events: list[Event] = []
    with use_locale(game):
        for event in events:
            if not isinstance(event, PlayerTurnEnded | GuardsTurnEnded | RoundEnded):
                phase_events.append(event)
                continue
            narrator.write_events(phase_events, state_before)
            state_after = event.states[-1] if isinstance(event, GuardsTurnEnded) else event.state
            if isinstance(event, GuardsTurnEnded) and not state_after.outcome:
                narrator.write_events(_make_wait_events(event.states[0], state_before, phase_events), state_before)
            state_before, phase_events = state_after, []
        return narrator.get_lines()


def _make_wait_events(state_after: State, state_before: State, events: list[Event]) -> list[Event]:
    """Return a wait event for each guard that did nothing, which the engine does not report."""
    reported_numbers = {getattr(event, "guard", None) for event in events if not isinstance(event, SawPlayer)}
    idle_guards = (
        old_guard for old_guard, new_guard in zip(state_before.guards, state_after.guards) if old_guard == new_guard
    )
    return [Waited(guard.number) for guard in idle_guards if guard.number not in reported_numbers]


class _Narrator:
    def __init__(self, mission: Mission) -> None:
        self.writer = RulebookWriter(mission)
        self.guard_number_by_line: list[int | None] = []

    def start_line(self, guard_number: int | None) -> None:
        self.writer.add_empty_step()
        self.guard_number_by_line.append(guard_number)

    def write_events(self, events: list[Event], state: State) -> None:
        """Write `events`, which start from `state`."""
        node_by_guard = {guard.number: guard.node for guard in state.guards}
        first_line_index = len(self.guard_number_by_line)
        for event in events:
            guard = getattr(event, "guard", None)
            if isinstance(event, FollowedArrow) and event.to == node_by_guard[event.guard]:
                event = Waited(event.guard)  # a sentry's arrow leads to its own node
            is_same_guard = len(self.guard_number_by_line) > first_line_index and guard in (
                None,
                self.guard_number_by_line[-1],
            )
            if isinstance(event, CameraSawPlayer) or not is_same_guard:
                self.start_line(guard)
                if guard and not isinstance(event, _EVENTS_THAT_NAME_GUARD):
                    write_guard_position(self.writer, guard, node_by_guard[guard])
            write_event(self.writer, event)
            if guard:
                node_by_guard[guard] = getattr(event, "to", node_by_guard[guard])

    def get_lines(self) -> list[NarrationLine]:
        formatter = SentenceFormatter(self.writer.mission.map)
        spans = (formatter.format_sentences(paragraph.sentences) for paragraph in self.writer.paragraphs)
        lines = [(guard, "".join(span.text for span in line)) for guard, line in zip(self.guard_number_by_line, spans)]
        return list(dict.fromkeys(lines))  # the second Look often repeats the first


def format_printed_node_name(mission: Mission, node: str) -> str:
    """Return `node` as the rulebook prints it, with its code and its label."""
    return "".join(span.text for span in SentenceFormatter(mission.map).format_node(node))
