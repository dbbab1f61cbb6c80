"""The sequence of one round, shared by both play modes.

A Look is the step that checks whether anything sees or catches the player.
"""

from functools import lru_cache
from typing import NoReturn

from boardgen.engine.events import Event, GuardsTurnEnded, PlayerMoved, PlayerTurnEnded, RoundEnded
from boardgen.engine.loaded_level import LoadedLevel
from boardgen.engine.mechanic import CACHE_SIZE, DrawCard, Move, Moves, Throw
from boardgen.engine.state import PERSISTENT_FIELD_COUNT, State, clear_round_flags, make_tuple, replace_guards

_make_player_moved = lru_cache(CACHE_SIZE)(PlayerMoved)  # a lookup is faster than construction


def reject_draw(deck: str) -> NoReturn:
    """Always raise `ValueError`. This is the `draw` callback for arrow mode, which has no decks."""
    raise ValueError(f"cannot draw from deck {deck!r}: apply_move was called without `draw`")


def create_initial_state(level: LoadedLevel) -> State:
    state = State(level.start, level.guard_controller.get_initial_states(), level.data.lives)
    for mechanic in level.mechanics:
        state = mechanic.on_setup(state)
    return state


def get_legal_moves(level: LoadedLevel, state: State) -> Moves:
    """Return the player's legal moves, with staying first, or none if the game is over."""
    if state.outcome or state.player is None:
        return ()
    moves: Moves = level.moves_by_node[state.player]
    for filter_moves in level.move_filters:
        moves = filter_moves(state, moves)
    return moves


def apply_move(
    level: LoadedLevel, state: State, move: Move | None, draw: DrawCard = reject_draw, report_phases: bool = False
) -> tuple[State, tuple[Event, ...]]:
    """Play one round, and return the new state and its events. `move` is None if there is no player.

    With `report_phases`, each phase ends with an event that holds its state. Searches do not need them.
    """
    events: list[Event] = []
    state = play_player_turn(level, state, move, events)
    if report_phases:
        events.append(PlayerTurnEnded(state))
    if state.outcome:
        return state, tuple(events)
    states = play_guards_turn(level, state, draw, events)
    if report_phases:
        events.append(GuardsTurnEnded(tuple(states)))
    state = states[-1]
    for hook in level.round_end_hooks:
        state = hook(state, events)
    if report_phases:
        events.append(RoundEnded(state))
    return state, tuple(events)


def play_player_turn(level: LoadedLevel, state: State, move: Move | None, events: list[Event]) -> State:
    """Apply the player's `move` and the first Look."""
    if isinstance(move, Throw):
        state = clear_round_flags(state)
        for mechanic in level.mechanics:
            state = mechanic.on_throw(state, move, events)
    else:
        if move:
            events.append(_make_player_moved(state.player, move))
        state = make_tuple(State, (move, *state[1:PERSISTENT_FIELD_COUNT], move != state.player, False, False, None))
    for hook in level.arrival_hooks:
        state = hook(state, events)
    return state if state.outcome else _resolve_look(level, state, events)


def play_guards_turn(level: LoadedLevel, state: State, draw: DrawCard, events: list[Event]) -> list[State]:
    """Return the state after each guard step and its Look. Only fast guards add more than one state."""
    if not _are_guards_frozen(level, state):
        state = replace_guards(state, level.guard_controller.move_guards(state, draw, events, None))
        for hook in level.guards_move_hooks:
            state = hook(state)
    state = _resolve_look(level, state, events)
    states = [state]
    for movers in level.extra_steps:
        if state.outcome or _are_guards_frozen(level, state):
            break
        state = replace_guards(state, level.guard_controller.move_guards(state, draw, events, movers))
        state = _resolve_look(level, state, events)
        states.append(state)
    return states


def _are_guards_frozen(level: LoadedLevel, state: State) -> bool:
    for is_frozen in level.freeze_checks:  # noqa: SIM110 (`any` takes twice as long, in every round of a playtest)
        if is_frozen(state):
            return True
    return False


def _resolve_look(level: LoadedLevel, state: State, events: list[Event]) -> State:
    for hook in level.look_hooks:
        state = hook(state, events)
    return state
