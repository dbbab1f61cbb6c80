"""The Return mode: after a search, a guard walks back to its patrol without drawing cards."""

from boardgen.engine.events import Event, GuardStepped
from boardgen.engine.guards.cards.facing import FacingModel, MoveResult
from boardgen.engine.state import GuardState


def step_toward_patrol(facing_model: FacingModel, guard: GuardState) -> MoveResult:
    guard_spec = facing_model.level.guards[guard.number - 1]
    patrols_by_node = facing_model.level.arrow_table.patrols_by_node
    next_node_by_node = facing_model.table.return_steps[guard_spec.patrol]
    node = guard.node
    events: tuple[Event, ...] = ()
    if guard_spec.patrol not in patrols_by_node[node]:
        node = next_node_by_node[node]
        events = (GuardStepped(guard.number, node),)
    if guard_spec.patrol not in patrols_by_node[node]:
        next_state = facing_model.face_neighbor(guard._replace(node=node), next_node_by_node[node])
    elif guard_spec.is_sentry:
        next_state = facing_model.get_initial_state(guard.number)
    else:
        next_state = facing_model.face_neighbor(GuardState(guard.number, node), next_node_by_node[node])
    return next_state, events + facing_model.make_turn_events(guard, next_state)
