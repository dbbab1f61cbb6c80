"""Computes how many rounds the first guard needs to reach an alert on each node, with arrows."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from boardgen.diagnostics import limits
from boardgen.engine.state import GuardState
from boardgen.model.map import Patrol
from boardgen.routing.level_compiler import ArrowLevel
from boardgen.simulation.patrol_cycles import PatrolCycles
from boardgen.solver.visibility import compute_guard_offsets

COVERAGE_QUANTILE = 0.9
_MIN_COUNTDOWN = 3


@dataclass(frozen=True)
class AlertResponseTimes:
    """The rounds until a guard reaches each node, over all patrol phases. Infinite if none arrives."""

    min_rounds_by_node: dict[str, float]
    max_rounds_by_node: dict[str, float]
    countdown: int
    is_exact: bool

    @property
    def unreachable_nodes(self) -> list[str]:
        """The nodes that no guard reaches, however long the countdown is."""
        return [node for node, rounds in self.min_rounds_by_node.items() if rounds == math.inf]

    @property
    def always_late_nodes(self) -> list[str]:
        return [node for node, rounds in self.min_rounds_by_node.items() if rounds > self.countdown]

    @property
    def sometimes_late_nodes(self) -> list[str]:
        return [
            node
            for node, rounds in self.max_rounds_by_node.items()
            if rounds > self.countdown >= self.min_rounds_by_node[node]
        ]

    @property
    def suggested_countdown(self) -> int:
        """The countdown that covers the worst case on 90% of the nodes that guards always reach."""
        worst_times = sorted(rounds for rounds in self.max_rounds_by_node.values() if rounds < math.inf)
        quantile = int(worst_times[math.ceil(COVERAGE_QUANTILE * len(worst_times)) - 1])
        return min(limits.COUNTDOWN, max(_MIN_COUNTDOWN, quantile))


def compute_alert_response_times(
    level: ArrowLevel, report_progress: Callable[[], None] = lambda: None
) -> AlertResponseTimes:
    mission = level.mission
    min_rounds_by_node = {}
    max_rounds_by_node = {}
    offsets_by_patrol = {patrol.name: compute_guard_offsets(patrol) for patrol in mission.map.patrols}
    # Guards with equal vision move identically, so the first one represents the rest.
    guard_by_vision = {mission.get_vision(guard.patrol): guard.number for guard in reversed(mission.map.guards)}
    states_by_patrol = {}
    for patrol in mission.map.patrols:
        guard_number = guard_by_vision[mission.get_vision(patrol)]
        states_by_patrol[patrol.name] = [
            _make_patrolling_state(guard_number, patrol, offset) for offset in range(patrol.cycle_length)
        ]
    cycles = PatrolCycles([patrol.period for patrol in mission.map.patrols])
    for alert_node in mission.map.nodes:
        response_times = []  # by patrol, then by the phase in which the alert starts
        # The cache is keyed by the color followed, the only other thing that distinguishes guards.
        cache_by_color: dict[str, dict[GuardState, float]] = {}
        for patrol in mission.map.patrols:
            color_name = patrol.name
            cache = cache_by_color.setdefault(
                level.guard_controller.arrow_table.get_alert_color(alert_node, color_name), {}
            )
            time_by_offset = [
                _count_steps_to_alert(level, guard_state, color_name, alert_node, cache)
                for guard_state in states_by_patrol[color_name]
            ]
            if patrol.speed > 1:
                time_by_offset = [_convert_steps_to_rounds(steps, patrol.speed) for steps in time_by_offset]
            if patrol.guard_count == patrol.speed == 1:
                response_times.append(time_by_offset)
            else:
                response_times.append(
                    [
                        min(time_by_offset[offset] for offset in guard_offsets)
                        for guard_offsets in offsets_by_patrol[color_name]
                    ]
                )
        min_rounds_by_node[alert_node] = min(min(patrol_times) for patrol_times in response_times)
        max_rounds_by_node[alert_node] = cycles.compute_maximin(response_times)
        report_progress()
    return AlertResponseTimes(min_rounds_by_node, max_rounds_by_node, mission.rules.countdown, cycles.is_exact)


def _make_patrolling_state(guard_number: int, patrol: Patrol, offset: int) -> GuardState:
    """Return the state of a guard at index `offset` of the walk of `patrol`."""
    if not patrol.walk:
        return GuardState(guard_number, patrol.nodes[0])
    step = patrol.walk[offset]
    return GuardState(guard_number, step.start, patrol.name if step.is_return else "")


def _convert_steps_to_rounds(steps: float, speed: int) -> float:
    return steps if steps == math.inf else math.ceil(steps / speed)


def _count_steps_to_alert(
    level: ArrowLevel, guard: GuardState, color_name: str, alert_node: str, cache: dict[GuardState, float]
) -> float:
    """Return the steps that `guard` needs to reach `alert_node`, and cache every state on the way."""
    visited_states = []
    while guard not in cache and guard.node != alert_node:
        cache[guard] = math.inf  # remains infinite if the guard is in a cycle
        visited_states.append(guard)
        guard = level.guard_controller.move_during_alert(guard, color_name, alert_node)
    step_count = cache.get(guard, 0)
    for earlier_state in reversed(visited_states):
        step_count += 1
        cache[earlier_state] = step_count
    return step_count
