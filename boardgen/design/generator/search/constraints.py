"""The constraints on which changes the search may make to a map."""

from collections.abc import Sequence
from dataclasses import dataclass

OPEN_EDGE_LENGTHS = (1, 2, 2, 3, 3)  # a guard sees along all but the longest


@dataclass(frozen=True)
class SearchConstraints:
    vent_candidates: Sequence[tuple[str, str]]  # pairs of nodes that a vent could join
    key_names: Sequence[str]
    key_nodes: Sequence[str]  # the preferred nodes for a key
    goals_to_lock: Sequence[str] = ()  # in order of priority, or empty if unknown
    can_set_lengths: bool = False
    can_set_lives: bool = True
