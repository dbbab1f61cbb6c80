"""Hiding places, where the player cannot be seen and only an alert guard can catch them."""

from collections.abc import Mapping

from boardgen.engine.mechanic import GuardController
from boardgen.engine.state import GuardState, State


def remove_hiding_places(hiding_places: frozenset[str], distance_by_node: Mapping[str, int]) -> dict[str, int]:
    return {node: distance for node, distance in distance_by_node.items() if node not in hiding_places}


def is_hidden_from(guard_controller: GuardController, state: State, guard: GuardState) -> bool:
    """Return whether `guard`, which is on the player's node, fails to catch the player."""
    return guard.node in guard_controller.hiding_places and not guard_controller.is_alert(state, guard)
