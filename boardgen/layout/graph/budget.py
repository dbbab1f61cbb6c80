"""Counts the work done for one layout, so that optimization of a hard map stops in time.

A wall-clock timeout would give a different board on a busier machine. The costs are fixed instead,
and are calibrated so that one unit takes about a microsecond.
"""

from dataclasses import dataclass

_BUDGET_PER_NODE = 13_000
_TYPICAL_STEP_COST_PER_NODE = 10
_MIN_NODE_COUNT = 100  # A smaller map gets the budget of this many nodes.


@dataclass
class WorkBudget:
    node_count: int
    spent_units: int = 0

    def record_solver_step(self, vertex_count: int, pair_count: int) -> None:
        self.spent_units += 220 + vertex_count + pair_count // 20

    def record_neighbor_list_rebuild(self, pair_count: int) -> None:
        self.spent_units += 250 + pair_count // 3

    def record_mark_placement(self, edge_count: int, vertex_count: int) -> None:
        self.spent_units += 200 * (edge_count + vertex_count)

    def estimate_spent_after(self, step_count: int) -> int:
        """Estimate `spent_units` after `step_count` more steps on a typical map of this size."""
        return self.spent_units + step_count * _TYPICAL_STEP_COST_PER_NODE * max(_MIN_NODE_COUNT, self.node_count)

    @property
    def used_fraction(self) -> float:
        """The fraction of the budget that is spent. Collision resolution may take it above 1."""
        return self.spent_units / (_BUDGET_PER_NODE * max(_MIN_NODE_COUNT, self.node_count))
