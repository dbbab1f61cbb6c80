"""`Level`: one mission in one play mode, as plain data. No table depends on the board's geometry."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from boardgen.engine.cards import GuardDecks
from boardgen.engine.guards.arrows.arrow_table import ArrowTable
from boardgen.engine.serialization import decode_value, encode_value

type Distances = Mapping[str, int]  # by node


@dataclass(frozen=True)
class GuardSpec:
    number: int
    patrol: str
    node: str  # the starting node
    reversed_beat: str  # the initial value of `GuardState.reversed_beat`
    vision: int
    speed: int
    is_sentry: bool


@dataclass(frozen=True)
class CameraSpec:
    name: str
    views: tuple[frozenset[str], ...]  # the watched nodes at each step of the cycle, without hiding places
    disabled_by: str | None  # an item


@dataclass(frozen=True)
class FacingTable:
    """The tables of card mode. A facing is a clockwise index into a node's edges or a hex's sides."""

    neighbors: Mapping[str, tuple[str | None, ...]]  # by node, then by facing; None for an obstacle
    headings: Mapping[str, tuple[float, ...]]  # by node, then by facing, in degrees; only for display
    facing_by_neighbor: Mapping[str, Mapping[str, int]]  # by node
    initial_faced_nodes: tuple[str, ...]  # in the order of the guards
    cones: Mapping[int, Mapping[str, Mapping[int, Distances]]]  # by vision range, node and facing
    distances_ahead: Mapping[str, Mapping[int, int]]  # by node and facing, for the IF of a Search card
    forward_steps: Mapping[str, Mapping[int, tuple[str, int]]]  # the (node, facing) after Forward, by node and facing
    reverse_rotation: int  # the clockwise steps by which a Search card's Reverse turns
    patrol_exits: Mapping[str, Mapping[str, tuple[str, ...]]]  # the patrol lines by node, then by neighbor
    return_steps: Mapping[str, Mapping[str, str]]  # the next node toward or along a patrol, by patrol and node


@dataclass(frozen=True)
class Level:
    """Each table may be any `Mapping`, so that the level compiler can compute a large one on demand."""

    start: str | None
    exits: frozenset[str]
    goals: frozenset[str]
    goal_order: tuple[str, ...]  # empty if any order is allowed
    goals_needed: int
    is_escape: bool  # whether reaching an exit wins without any goal
    lives: int
    countdown: int
    coins: int
    hearing: int
    round_limit: int | None
    moves_by_node: Mapping[str, tuple[str, ...]]  # for a player with every key, with staying first
    locks: Mapping[str, Mapping[str, str]]  # the required item by node, then by neighbor
    item_by_node: Mapping[str, str]
    nodes_by_feature: Mapping[str, frozenset[str]]
    throw_targets: Mapping[str, tuple[str, ...]]
    guard_steps: Mapping[str, Distances]  # the edge length by node, then by neighbor in tie-break order
    sight: Mapping[int, Mapping[str, Distances]]  # by vision range, then by node; includes hiding places
    guards: tuple[GuardSpec, ...]
    cameras: tuple[CameraSpec, ...]
    arrow_table: ArrowTable
    facing_table: FacingTable | None  # None in arrow mode
    decks: GuardDecks  # empty in arrow mode

    def get_nodes_with_feature(self, feature: str) -> frozenset[str]:
        return self.nodes_by_feature.get(feature, frozenset())

    def to_json(self) -> str:
        return json.dumps(self, default=encode_value, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Level:
        return cast(Level, decode_value(cls, json.loads(text)))
