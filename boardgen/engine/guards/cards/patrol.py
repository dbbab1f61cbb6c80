"""The Patrol mode: a guard steps to the node that it faces, then turns to its line's next edge.

The board therefore always shows each patrolling guard's next step, and needs no history.
"""

from collections.abc import Mapping

from boardgen.engine.cards import PatrolCard
from boardgen.engine.events import ChoseLine, Turned
from boardgen.engine.guards.cards.facing import FacingModel, MoveResult
from boardgen.engine.state import GuardState


def list_patrol_exits(facing_model: FacingModel, node: str, previous_node: str) -> list[str]:
    """Return the neighbors that a guard from `previous_node` may continue to, from its left to right."""
    exits = facing_model.get_patrol_exits(node)
    return [
        neighbor for neighbor in facing_model.list_neighbors_clockwise(node, previous_node) if neighbor in exits
    ] or [previous_node]


def face_next_step(
    facing_model: FacingModel, guard_number: int, node: str, previous_node: str, card: PatrolCard | None
) -> MoveResult:
    """Turn the guard that has arrived on `node` to its next step. Only a junction needs `card`."""
    neighbors = list_patrol_exits(facing_model, node, previous_node)
    if card is None:
        return facing_model.face_neighbor(GuardState(guard_number, node), neighbors[0]), (
            Turned(guard_number, neighbors[0]),
        )
    colors_by_exit = facing_model.get_patrol_exits(node)
    exits_by_color = [
        [neighbor for neighbor in neighbors if color_name in colors_by_exit[neighbor]]
        for color_name in card.color_order
    ]
    color_index = next(color_index for color_index, candidates in enumerate(exits_by_color) if candidates)
    candidates = exits_by_color[color_index]
    neighbor = candidates[0] if card.turn == "left" else candidates[-1]
    choice = ChoseLine(
        guard_number, card.color_order[color_index], color_index, card.turn if len(candidates) > 1 else None
    )
    return facing_model.face_neighbor(GuardState(guard_number, node), neighbor), (
        choice,
        Turned(guard_number, neighbor),
    )


def find_lockstep_guards(guards: list[GuardState], speed_by_guard: Mapping[int, int]) -> list[GuardState]:
    """Return the guards that must wait a round to avoid moving in lockstep with an earlier guard.

    They wait instead of reversing, since on a crowded line guards would reverse each other forever.
    """
    used_steps = set()
    waiting_guards = []
    for guard in guards:
        step = (guard.node, guard.facing, speed_by_guard[guard.number])
        if step in used_steps:
            waiting_guards.append(guard)
        used_steps.add(step)
    return waiting_guards
