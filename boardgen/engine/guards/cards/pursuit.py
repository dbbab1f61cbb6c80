"""The Pursuit mode: a guard that has seen the player draws a Pursuit card for each move."""

from boardgen.engine.events import Event, GuardStepped
from boardgen.engine.guards.cards.facing import FacingModel, MoveResult
from boardgen.engine.state import GuardState

_STEP_COUNT_BY_ACTION = {"forward": 1, "forward-twice": 2}


def enter_search_mode(facing_model: FacingModel, guard: GuardState) -> GuardState:
    return guard.with_mode("search", facing_model.level.countdown)


def get_distance_in_cone(facing_model: FacingModel, guard: GuardState, player_node: str | None) -> int | None:
    """Return the distance from `guard` to `player_node`, or None if that node is outside the guard's cone."""
    return facing_model.get_cone(guard).get(player_node) if player_node else None


def apply_pursuit_action(
    facing_model: FacingModel, guard: GuardState, action: str, player_node: str | None
) -> MoveResult:
    events: list[Event] = []
    next_state = guard
    for next_node in _get_action_steps(facing_model, guard.node, action, player_node):
        # A guard that reaches the player's node keeps facing the node that it came from.
        next_state = facing_model.step_to(next_state, next_node)
        events.append(GuardStepped(guard.number, next_node))
    next_state = facing_model.face_target(next_state, player_node)
    events += facing_model.make_turn_events(guard, next_state)
    return next_state, tuple(events)


def can_see_player(facing_model: FacingModel, guard: GuardState, player_node: str | None) -> bool:
    return player_node in facing_model.get_cone(guard)


def _get_action_steps(facing_model: FacingModel, node: str, action: str, player_node: str | None) -> list[str]:
    if action == "strafe":
        return _get_strafe_steps(facing_model, node, player_node)
    steps = []
    for _ in range(_STEP_COUNT_BY_ACTION.get(action, 0)):
        if next_node := facing_model.get_step_toward(node, player_node):
            steps.append(next_node)
            node = next_node
    return steps


def _get_strafe_steps(facing_model: FacingModel, node: str, player_node: str | None) -> list[str]:
    next_node = facing_model.get_step_toward(node, player_node)
    return [next_node] if next_node and next_node != player_node else []
