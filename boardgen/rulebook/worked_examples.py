"""Worked examples for the rulebook. Each is a round that the engine plays on the game's own map."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from boardgen.engine.cards import ConditionalCard, GuardCard, PatrolCard
from boardgen.engine.events import (
    ChasedToken,
    ChoseLine,
    DrewCard,
    EvaluatedPursuitCard,
    Event,
    FollowedArrow,
    GuardStepped,
    SawPlayer,
    Turned,
)
from boardgen.engine.round_sequence import apply_move, create_initial_state, reject_draw
from boardgen.engine.state import GuardState, State
from boardgen.i18n.translation import N_, _
from boardgen.lazy_imports import nx
from boardgen.model.graph import build_guard_graph
from boardgen.model.map import Guard
from boardgen.routing.level_compiler import AnyLevel, ArrowLevel, CardLevel
from boardgen.routing.map_features import has_alerts
from boardgen.routing.sight import get_initial_faced_node
from boardgen.rulebook.events import write_event
from boardgen.rulebook.writer import NodeName, RulebookWriter

_MAX_CANDIDATES = 150  # rounds simulated for each example


@dataclass(frozen=True)
class WorkedExample:
    """A round with one guard on the board."""

    title: str
    guard: Guard
    before: State
    after: State
    events: tuple[Event, ...]
    faced_node_before: str | None  # in card mode only
    visible_nodes: tuple[str, ...]
    is_on_one_floor: bool = True  # required to fit one figure

    @property
    def start(self) -> str:
        return self.before.guards[0].node

    @property
    def end(self) -> str:
        return self.after.guards[0].node

    @property
    def card(self) -> GuardCard | None:
        event = self.find_event(DrewCard)
        return event.card if event else None

    @property
    def deck(self) -> str:
        if isinstance(self.card, PatrolCard):
            return "patrol"
        return "pursuit" if self.find_event(EvaluatedPursuitCard) else "search"

    @property
    def faced_node_after(self) -> str | None:
        turn_event = self.find_event(Turned)
        return turn_event.node if turn_event else None

    @property
    def nodes(self) -> list[str]:
        """The nodes that the example's figure must show."""
        nodes = (self.start, self.end, self.faced_node_after, self.after.player, self.before.alert)
        return [node for node in dict.fromkeys(nodes) if node]

    def find_event[T](self, event_type: type[T]) -> T | None:
        return next((event for event in self.events if isinstance(event, event_type)), None)


def _simulate_example(
    title: str,
    level: AnyLevel,
    guard_state: GuardState,
    *,
    faced_node: str | None = None,
    player_node: str | None = None,
    alert_node: str | None = None,
    card: GuardCard | None = None,
) -> WorkedExample:
    state_before = create_initial_state(level)._replace(
        player=None, guards=(guard_state,), alert=alert_node, countdown=1 if alert_node else 0
    )
    state_after, events = apply_move(level, state_before, player_node, (lambda _: card) if card else reject_draw)
    guard = level.mission.map.guards[guard_state.number - 1]
    example = WorkedExample(
        title,
        guard,
        state_before,
        state_after,
        events,
        faced_node,
        tuple(level.guard_controller.get_visible_nodes(guard_state)),
    )
    return replace(example, is_on_one_floor=len({level.mission.map.floor_by_node[node] for node in example.nodes}) == 1)


def _select_best_example(
    candidates: Iterable[WorkedExample], score: Callable[[WorkedExample], tuple[bool, ...]]
) -> list[WorkedExample]:
    """Return [the highest-scoring candidate], or []. The first element of `score` must be True."""
    best_examples: list[WorkedExample] = []
    for example in islice(candidates, _MAX_CANDIDATES):
        if not example.is_on_one_floor:
            continue
        if all(score(example)):
            return [example]
        if score(example)[0] and (not best_examples or score(example) > score(best_examples[0])):
            best_examples = [example]
    return best_examples


def _get_eligible_guards(level: AnyLevel) -> list[Guard]:
    """Return the guards of speed 1, since an example shows exactly one move."""
    return [guard for guard in level.mission.map.guards if guard.patrol.speed == 1]


def _iter_guard_nodes(level: AnyLevel) -> Iterator[tuple[Guard, str]]:
    for guard in _get_eligible_guards(level):
        for node in guard.patrol.nodes:
            yield guard, node


def _is_plain_node(level: AnyLevel, node: str) -> bool:
    """Return whether the player can arrive on `node` without triggering another rule."""
    mission = level.mission
    is_watched = any(
        node in step_nodes for camera in mission.map.cameras for step_nodes in camera.watched_nodes_by_step
    )
    return not (mission.map.nodes[node].role or mission.map.nodes[node].features or is_watched)


def find_arrow_examples(level: ArrowLevel) -> list[WorkedExample]:
    guard_states = create_initial_state(level).guards
    walking_guard_states = (guard_states[guard.number - 1] for guard in _get_eligible_guards(level) if guard.first_step)
    examples = [
        _simulate_example(N_("A quiet move."), level, guard_state) for guard_state in islice(walking_guard_states, 1)
    ]
    examples += _select_best_example(_iter_sighting_examples(level), _score_sighting)
    if has_alerts(level.mission):
        examples += _select_best_example(_iter_alert_examples(level), _score_alert)
    return examples


def _iter_sighting_examples(level: ArrowLevel) -> Iterator[WorkedExample]:
    for guard, node in _iter_guard_nodes(level):
        guard_state = GuardState(guard.number, node)
        for player_node, distance in level.guard_controller.get_visible_nodes(guard_state).items():
            if distance and _is_plain_node(level, player_node):
                yield _simulate_example(N_("Seen."), level, guard_state, player_node=player_node)


def _score_sighting(example: WorkedExample) -> tuple[bool, ...]:
    # A guard can see a node that it cannot chase to, as across a one-way edge. Such an example would mislead.
    return bool(example.find_event(ChasedToken)), not example.after.caught


def _iter_alert_examples(level: ArrowLevel) -> Iterator[WorkedExample]:
    """Yield examples with the alert token on another patrol's node, just out of chase range."""
    mission = level.mission
    graph = build_guard_graph(mission.map.nodes, mission.map.edges)
    for guard, node in _iter_guard_nodes(level):
        guard_state = GuardState(guard.number, node)
        # Limit the number of moves, so that one figure shows both the guard and the token.
        max_moves = mission.get_vision(guard.patrol) + 1 if mission.map.hex_map else 2
        for alert_node in nx.single_source_shortest_path_length(graph, node, max_moves):
            patrols = level.guard_controller.arrow_table.patrols_by_node[alert_node]
            is_in_range = node in level.guard_controller.token_rules.get_chase_distances(guard_state, alert_node)
            if len(patrols) == 1 and node not in mission.map.patrols_by_color[patrols[0]].nodes and not is_in_range:
                yield _simulate_example(N_("An alert."), level, guard_state, alert_node=alert_node)


def _score_alert(example: WorkedExample) -> tuple[bool, ...]:
    arrow_event = example.find_event(FollowedArrow)
    return bool(arrow_event), bool(arrow_event and arrow_event.is_white), example.end != example.before.alert


def find_card_examples(level: CardLevel) -> list[WorkedExample]:
    return [
        *_select_best_example(_iter_junction_examples(level), _score_junction),
        *_select_best_example(_iter_pursuit_examples(level), _score_pursuit),
        *_select_best_example(_iter_search_examples(level), lambda example: (True, example.end != example.start)),
    ]


def _iter_patrol_states(level: CardLevel) -> Iterator[tuple[GuardState, str]]:
    """Yield (guard state, faced node) at each step of each guard's walk."""
    facing_model = level.guard_controller.facing_model
    for guard in _get_eligible_guards(level):
        for step in guard.patrol.walk:
            yield facing_model.face_neighbor(GuardState(guard.number, step.start), step.end), step.end
        if not guard.patrol.walk:
            guard_state = facing_model.get_initial_state(guard.number)
            yield guard_state, get_initial_faced_node(level.mission, guard)


def _iter_junction_examples(level: CardLevel) -> Iterator[WorkedExample]:
    for guard_state, faced_node in _iter_patrol_states(level):
        if level.guard_controller.get_deck_to_draw(guard_state):
            for card in level.decks["patrol"]:
                yield _simulate_example(N_("At a junction."), level, guard_state, faced_node=faced_node, card=card)


def _score_junction(example: WorkedExample) -> tuple[bool, ...]:
    line_event = example.find_event(ChoseLine)
    return (
        bool(line_event),
        bool(line_event and not line_event.tie_break),
        bool(line_event and line_event.color_index == 1),
    )


def _get_forward_cards(level: CardLevel, deck_key: str) -> list[ConditionalCard]:
    return [
        card for card in level.decks[deck_key] if isinstance(card, ConditionalCard) and card.then_action == "forward"
    ]


def _iter_pursuit_examples(level: CardLevel) -> Iterator[WorkedExample]:
    card_by_range = {card.range: card for card in _get_forward_cards(level, "pursuit")}
    for guard_state, faced_node in _iter_patrol_states(level):
        for player_node, distance in level.guard_controller.get_visible_nodes(guard_state).items():
            if distance and _is_plain_node(level, player_node):
                for card in card_by_range.values():
                    yield _simulate_example(
                        N_("In pursuit."), level, guard_state, faced_node=faced_node, player_node=player_node, card=card
                    )


def _score_pursuit(example: WorkedExample) -> tuple[bool, ...]:
    evaluation = example.find_event(EvaluatedPursuitCard)
    is_step_ahead = example.end == example.faced_node_before
    return (
        bool(example.find_event(GuardStepped)),
        not example.after.caught,
        is_step_ahead,
        bool(evaluation and evaluation.range),
    )


def _iter_search_examples(level: CardLevel) -> Iterator[WorkedExample]:
    cards = _get_forward_cards(level, "search")
    for guard_state, faced_node in _iter_patrol_states(level):
        search_state = guard_state._replace(mode="search", search_countdown=level.mission.rules.countdown)
        yield _simulate_example(
            N_("Searching."), level, search_state, faced_node=faced_node, card=cards[len(cards) // 2]
        )


def write_examples(writer: RulebookWriter, examples: list[WorkedExample]) -> None:
    if examples:
        writer.add_section("Examples from this map")
    for example in examples:
        _write_initial_position(writer, example)
        # Describe only the first sighting, since the second Look usually gives the same event.
        first_sighting = example.find_event(SawPlayer)
        for event in example.events:
            if not isinstance(event, SawPlayer) or event is first_sighting:
                write_event(writer, event)
        if example is examples[0] and example.faced_node_after and not writer.is_hex_board:
            writer.add_sentence("In each picture, a black point shows that facing.")
        if example.end != example.start and (example.after.player or example.before.alert or example.card):
            writer.add_figure(example)


def _write_initial_position(writer: RulebookWriter, example: WorkedExample) -> None:
    writer.add_paragraph("*{title}*", title=_(example.title))
    if example.before.alert:
        writer.add_sentence("The alert token is on {node}.", node=NodeName(example.before.alert))
    write_guard_position(writer, example.guard.number, example.start, example.faced_node_before)
    if writer.is_hex_board and example.find_event(EvaluatedPursuitCard) is not None:
        writer.add_sentence("Its cone is outlined.")


def write_guard_position(writer: RulebookWriter, number: int, node: str, faced_node: str | None = None) -> None:
    values = {"number": number, "node": NodeName(node)}
    if faced_node:
        writer.add_sentence("Guard {number}, on {node}, faces {faced}.", faced=NodeName(faced_node), **values)
    else:
        writer.add_sentence("Guard {number} is on {node}.", **values)
