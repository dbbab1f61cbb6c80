"""Estimates the progress of a search whose total number of iterations is unknown."""

from collections.abc import Callable

_STEPS_PER_MISSION = 100
_TYPICAL_ITERATIONS = 900


class ProgressEstimator:
    def __init__(self, on_progress: Callable[[int, int], None], mission_count: int) -> None:
        self._on_progress = on_progress
        self._total_step_count = _STEPS_PER_MISSION * mission_count
        self._finished_mission_count = 0
        self._iteration_count = 0
        self._reported_step_count = 0

    def record_iteration(self) -> None:
        """Count one iteration. Progress approaches the mission's end asymptotically."""
        self._iteration_count += 1
        self._report_progress(
            _STEPS_PER_MISSION * self._iteration_count // (self._iteration_count + _TYPICAL_ITERATIONS)
        )

    def finish_mission(self) -> None:
        self._finished_mission_count += 1
        self._iteration_count = 0
        self._report_progress(0)

    def _report_progress(self, step_count: int) -> None:
        while self._reported_step_count < _STEPS_PER_MISSION * self._finished_mission_count + step_count:
            self._reported_step_count += 1
            self._on_progress(self._reported_step_count, self._total_step_count)
