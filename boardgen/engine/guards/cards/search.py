"""The Search mode: a guard that has lost the player draws Search cards until its countdown ends."""

from boardgen.engine.events import Event, GuardStepped
from boardgen.engine.guards.cards.facing import FacingModel, MoveResult
from boardgen.engine.state import GuardState

_ROTATION_BY_ACTION = {"right": 1, "left": -1}


def is_listening_action(action: str) -> bool:
    """Return whether `action` turns the guard toward the player."""
    return action == "pause"


def apply_search_action(
    facing_model: FacingModel, guard: GuardState, action: str, player_node: str | None
) -> MoveResult:
    next_state = _perform_action(facing_model, guard, action, player_node)
    events: list[Event] = []
    if next_state.node != guard.node:
        events.append(GuardStepped(guard.number, next_state.node))
    events += facing_model.make_turn_events(guard, next_state)
    remaining_cards = guard.search_countdown - 1
    return next_state.with_mode("search" if remaining_cards else "return", remaining_cards), tuple(events)


def _perform_action(facing_model: FacingModel, guard: GuardState, action: str, player_node: str | None) -> GuardState:
    is_dead_end = len(facing_model.neighbors[guard.node]) == 1
    if is_listening_action(action):
        return facing_model.face_target(guard, player_node)
    if action in _ROTATION_BY_ACTION and not is_dead_end:
        return facing_model.rotate(guard, _ROTATION_BY_ACTION[action])
    if action == "reverse":
        guard = facing_model.rotate(guard, facing_model.table.reverse_rotation)
    return guard.with_position(*facing_model.table.forward_steps[guard.node][guard.facing])
