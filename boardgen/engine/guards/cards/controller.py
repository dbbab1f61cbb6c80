"""The state machine of a guard in card mode: Patrol, Pursuit, Search and Return."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import cast

from boardgen.engine.cards import ConditionalCard, PatrolCard
from boardgen.engine.events import (
    ChangedMode,
    DrewCard,
    EvaluatedPursuitCard,
    EvaluatedSearchCard,
    Event,
    GuardStepped,
    HeardNoise,
    LostSight,
    SawPlayer,
    Waited,
)
from boardgen.engine.guards.cards.facing import FacingModel, MoveResult
from boardgen.engine.guards.cards.patrol import face_next_step, find_lockstep_guards, list_patrol_exits
from boardgen.engine.guards.cards.pursuit import (
    apply_pursuit_action,
    can_see_player,
    enter_search_mode,
    get_distance_in_cone,
)
from boardgen.engine.guards.cards.return_to_patrol import step_toward_patrol
from boardgen.engine.guards.cards.search import apply_search_action, is_listening_action
from boardgen.engine.level import FacingTable, Level
from boardgen.engine.mechanic import CACHE_SIZE, DrawCard, GuardController, GuardStates, MovingGuards
from boardgen.engine.mechanics.noise import get_step_toward_noise
from boardgen.engine.state import GuardState, State, mark_seen, replace_guards


def _replace_guard(state: State, updated_guard: GuardState) -> State:
    guards = [updated_guard if guard.number == updated_guard.number else guard for guard in state.guards]
    return replace_guards(state, tuple(guards))


def _make_condition_event(guard: GuardState, card: ConditionalCard, distance: int | None, action: str) -> Event:
    """Return the event for evaluating `card`. `distance` can be None only in Pursuit."""
    if guard.mode == "pursuit":
        return EvaluatedPursuitCard(distance, card.range, action)
    return EvaluatedSearchCard(cast(int, distance), card.range, action)


class CardGuardController(GuardController):
    def __init__(self, level: Level, facing_table: FacingTable) -> None:
        super().__init__(level)
        self.decks = level.decks
        self.facing_model = FacingModel(level, facing_table, self.shortest_paths)
        self._sentry_numbers = {guard.number for guard in level.guards if guard.is_sentry}
        self._speed_by_guard = {guard.number: guard.speed for guard in level.guards}
        # These are cached because a playtest repeats the same queries in every round.
        self._move_without_card_cached = lru_cache(CACHE_SIZE)(self._move_without_card)
        self._detect_player_cached = lru_cache(CACHE_SIZE)(self._detect_player)
        self._move_on_patrol_cached = lru_cache(CACHE_SIZE)(self._move_on_patrol)
        self._apply_pursuit_cached = lru_cache(CACHE_SIZE)(partial(apply_pursuit_action, self.facing_model))
        self._apply_search_cached = lru_cache(CACHE_SIZE)(partial(apply_search_action, self.facing_model))
        self._get_distance_ahead = cache(lambda node, facing: facing_table.distances_ahead[node][facing])
        self._count_actions_cached = lru_cache(CACHE_SIZE)(self._count_actions)
        self.get_alerted_state = lru_cache(CACHE_SIZE)(self._compute_alerted_state)
        self.get_move_probabilities = lru_cache(CACHE_SIZE)(self._compute_move_probabilities)

    def get_initial_states(self) -> GuardStates:
        return tuple(self.facing_model.get_initial_state(guard.number) for guard in self.level.guards)

    def get_visible_nodes(self, guard: GuardState) -> Mapping[str, int]:
        return self.facing_model.get_cone(guard)

    def get_heading(self, guard: GuardState) -> float:
        return self.facing_model.table.headings[guard.node][guard.facing]

    def on_look(self, state: State, events: list[Event]) -> State:
        player_node = state.player
        nodes_in_sight = self.facing_model.get_nodes_in_sight(player_node)
        for guard in state.guards:
            if guard.node in nodes_in_sight and (detection := self._detect_player_cached(guard, player_node)):
                alerted_guard, guard_events = detection
                events += guard_events
                if alerted_guard != guard:
                    state = _replace_guard(state, alerted_guard)
                if not state.seen:
                    state = mark_seen(state)
        return state

    def _detect_player(self, guard: GuardState, player_node: str | None) -> MoveResult | None:
        """Return the new state and events of `guard` if it sees `player_node`, or else None."""
        distance = get_distance_in_cone(self.facing_model, guard, player_node)
        if distance is None:
            return None
        sighting = SawPlayer(guard.number, distance)
        alerted_guard = self.get_alerted_state(guard)
        if alerted_guard == guard:
            return guard, (sighting,)
        return alerted_guard, (sighting, ChangedMode(guard.number, alerted_guard.mode))

    def is_alert(self, state: State, guard: GuardState) -> bool:
        return guard.mode in ("pursuit", "search")

    def raise_alert(self, state: State, events: list[Event]) -> State:
        """Put guards in Search, not Pursuit, whose cards never move a guard onto an unseen player."""
        guards = []
        for guard in state.guards:
            if guard.mode != "pursuit":
                guard = enter_search_mode(self.facing_model, self.facing_model.face_target(guard, state.player))
            guards.append(guard)
        return state._replace(guards=tuple(guards))

    def _compute_alerted_state(self, guard: GuardState) -> GuardState:
        """Return the state of `guard` just after it sees the player."""
        if self.decks["pursuit"]:
            return guard.with_mode("pursuit")
        return enter_search_mode(self.facing_model, guard)

    def on_round_end(self, state: State, events: list[Event]) -> State:
        for guard in state.guards:
            if guard.mode == "pursuit" and not can_see_player(self.facing_model, guard, state.player):
                events.append(LostSight(guard.number))
                state = _replace_guard(state, enter_search_mode(self.facing_model, guard))
        return state

    def move_guards(self, state: State, draw: DrawCard, events: list[Event], movers: MovingGuards) -> GuardStates:
        waiting_guards = self._find_waiting_guards(state.guards)
        next_states = []
        for guard in state.guards:
            if movers and guard.number not in movers:
                next_states.append(guard)
            elif state.noise and (lured_guard := self.move_toward_noise(guard, state.noise)):
                events.append(HeardNoise(guard.number, lured_guard.node))
                next_states.append(lured_guard)
            elif guard in waiting_guards:
                events.append(Waited(guard.number))
                next_states.append(guard)
            else:
                next_state, guard_events = self._move_without_card_cached(guard) or self._draw_and_apply_card(
                    guard, draw, state.player
                )
                events += guard_events
                next_states.append(next_state)
        return tuple(next_states)

    def _find_waiting_guards(self, guards: GuardStates) -> list[GuardState]:
        if len({guard.node for guard in guards}) == len(guards):
            return []
        patrolling_guards = [
            guard for guard in guards if guard.mode == "patrol" and guard.number not in self._sentry_numbers
        ]
        return find_lockstep_guards(patrolling_guards, self._speed_by_guard)

    def move_toward_noise(self, guard: GuardState, noise_node: str) -> GuardState | None:
        """Return `guard` after one step toward `noise_node`, or None if it ignores the noise."""
        next_node = None if guard.mode == "pursuit" else get_step_toward_noise(self, guard, noise_node)
        if not next_node:
            return None
        moved_guard = self.facing_model.face_neighbor(GuardState(guard.number, next_node, mode="return"), guard.node)
        return self.facing_model.face_target(moved_guard, noise_node)

    def get_deck_to_draw(self, guard: GuardState) -> str | None:
        if guard.mode in ("pursuit", "search"):
            return guard.mode
        if guard.mode == "return" or guard.number in self._sentry_numbers:
            return None
        exits = list_patrol_exits(self.facing_model, str(self.facing_model.get_faced_node(guard)), guard.node)
        return "patrol" if len(exits) > 1 else None

    def _move_without_card(self, guard: GuardState) -> MoveResult | None:
        """Return the result of the move, or None if `guard` must draw a card."""
        if self.get_deck_to_draw(guard):
            return None
        if guard.mode == "return":
            return step_toward_patrol(self.facing_model, guard)
        if guard.number in self._sentry_numbers:
            return guard, ()
        return self._move_on_patrol(guard, None)

    def _draw_and_apply_card(self, guard: GuardState, draw: DrawCard, player_node: str | None) -> MoveResult:
        if guard.mode == "patrol":
            return self._move_on_patrol_cached(guard, draw("patrol"))
        card = cast(ConditionalCard, draw(guard.mode))
        distance = self._get_condition_distance(guard, player_node)
        action = card.select_action(distance)
        next_state, events = self._apply_action(guard, action, player_node)
        return next_state, (DrewCard(guard.number, card), _make_condition_event(guard, card, distance, action), *events)

    def _get_condition_distance(self, guard: GuardState, player_node: str | None) -> int | None:
        """Return the distance that the card of `guard` compares with its range."""
        if guard.mode == "pursuit":
            return get_distance_in_cone(self.facing_model, guard, player_node)
        return self._get_distance_ahead(guard.node, guard.facing)

    def _apply_action(self, guard: GuardState, action: str, player_node: str | None) -> MoveResult:
        if guard.mode == "pursuit":
            return self._apply_pursuit_cached(guard, action, player_node)
        # Omitting the player's node when the action ignores it improves the cache hit rate.
        return self._apply_search_cached(guard, action, player_node if is_listening_action(action) else None)

    def _move_on_patrol(self, guard: GuardState, card: PatrolCard | None) -> MoveResult:
        next_node = str(self.facing_model.get_faced_node(guard))
        next_state, events = face_next_step(self.facing_model, guard.number, next_node, guard.node, card)
        if card:
            events = (DrewCard(guard.number, card), *events)
        return next_state, (GuardStepped(guard.number, next_node), *events)

    def _count_actions(self, deck_name: str, distance: int | None) -> Counter[str]:
        """Count the cards of `deck_name` that select each action at `distance`."""
        return Counter(cast(ConditionalCard, card).select_action(distance) for card in self.decks[deck_name])

    def _compute_move_probabilities(self, guard: GuardState, player_node: str) -> dict[GuardState, float]:
        """Return the probability of each next state of `guard`, assuming a uniformly random card."""
        if result := self._move_without_card_cached(guard):
            return {result[0]: 1}
        deck_name = guard.mode  # each mode draws from the deck of the same name
        card_count_by_state: dict[GuardState, int] = defaultdict(int)
        if deck_name == "patrol":
            for card in self.decks[deck_name]:
                next_state, _ = self._move_on_patrol_cached(guard, card)
                card_count_by_state[next_state] += 1
        else:
            for action, card_count in self._count_actions_cached(
                deck_name, self._get_condition_distance(guard, player_node)
            ).items():
                next_state, _ = self._apply_action(guard, action, player_node)
                card_count_by_state[next_state] += card_count
        return {guard_state: count / len(self.decks[deck_name]) for guard_state, count in card_count_by_state.items()}
