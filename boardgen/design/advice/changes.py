"""Single changes to a mission, and the candidate that results from a sequence of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from boardgen.design.mutations.nodes import move_goal
from boardgen.model.edits import (
    replace_camera,
    replace_edge,
    replace_feature,
    replace_patrol,
    set_round_limit,
    update_rules,
)
from boardgen.model.game import Game
from boardgen.model.map import Camera, Edge, Patrol
from boardgen.model.mission import Mission
from boardgen.spec.serialization import (
    format_camera_line,
    format_edge_line,
    format_node_line,
    format_patrol_line,
    format_rules_line,
    format_scalar,
)

# The cost of a change measures how much of the designer's work it undoes. Any two changes cost more than any single
# change.
TIMING_COST = 1.0
MINOR_COST = 1.2
MAJOR_COST = 1.5
DRASTIC_COST = 1.9


@dataclass(frozen=True)
class Change:
    subject: str  # what is changed, such as "patrol red"; unique within a candidate
    description: str
    section: str
    apply: Callable[[Mission], Mission]
    format_line: Callable[[Game], str]  # spec text to paste, given the final game
    cost: float


@dataclass(frozen=True, eq=False)
class Candidate:
    original: Game
    changes: tuple[Change, ...] = ()

    @cached_property
    def game(self) -> Game:
        mission = self.original.mission
        for change in self.changes:
            mission = change.apply(mission)
        return replace(self.original, mission=mission)

    @property
    def mission(self) -> Mission:
        return self.game.mission

    @property
    def cost(self) -> float:
        return sum(change.cost for change in self.changes)

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset(change.subject for change in self.changes)

    def can_add(self, change: Change) -> bool:
        return change.subject not in self.subjects | _get_setup_subjects(self.original.mission)

    def with_changes(self, *changes: Change) -> Candidate:
        return Candidate(self.original, (*self.changes, *changes))

    def without_change(self, change: Change) -> Candidate:
        return Candidate(self.original, tuple(other for other in self.changes if other is not change))

    def prune_changes(self, changes: Iterable[Change], is_valid: Callable[[Candidate], object]) -> Candidate:
        """Remove each of `changes` in turn, if the candidate still satisfies `is_valid` without that change."""
        candidate = self
        for change in changes:
            if is_valid(reduced_candidate := candidate.without_change(change)):
                candidate = reduced_candidate
        return candidate


def _get_setup_subjects(mission: Mission) -> set[str]:
    """Return the subjects that the spec's other set-ups depend on."""
    setups = mission.settings.setups
    patrol_subjects = {f"patrol {name}" for setup in setups for name, _ in setup.start_offsets}
    return patrol_subjects | {"lives"} if any(setup.lives for setup in setups) else patrol_subjects


def select_distinct(ranked_candidates: Iterable[Candidate], max_count: int) -> list[Candidate]:
    """Return the first candidate for each distinct set of subjects, up to `max_count`."""
    candidate_by_subjects: dict[frozenset[str], Candidate] = {}
    for candidate in ranked_candidates:
        candidate_by_subjects.setdefault(candidate.subjects, candidate)
    return list(candidate_by_subjects.values())[:max_count]


def make_rule_change(key: str, value: int, description: str) -> Change:
    def apply(mission: Mission) -> Mission:
        return update_rules(mission, **{key: value})

    return Change(key, description, "rules", apply, lambda game: format_rules_line(game.rules), MAJOR_COST)


def make_round_limit_change(round_limit: int) -> Change:
    apply = partial(set_round_limit, round_limit=round_limit)
    return Change(
        "rounds", f"allow {round_limit} rounds", "mission", apply, lambda _: f"rounds: {round_limit}", MINOR_COST
    )


def make_patrol_change(name: str, patrol: Patrol | None, description: str, cost: float) -> Change:
    line = format_patrol_line(patrol) if patrol else f"# no {format_scalar(name)}"
    apply = partial(replace_patrol, name=name, patrol=patrol)
    return Change(f"patrol {name}", description, "patrols", apply, lambda _: line, cost)


def make_camera_change(old: Camera, new: Camera, description: str, cost: float) -> Change:
    apply = partial(replace_camera, old=old, new=new)
    return Change(f"camera {new.name}", description, "cameras", apply, lambda _: format_camera_line(new), cost)


def make_edge_change(old: Edge | None, new: Edge | None, description: str, cost: float) -> Change:
    """Replace edge `old` with `new`. Add an edge if `old` is None, and remove one if `new` is."""
    edge = new or old
    assert edge
    line = f"# no path {edge.name}"
    if new:
        line = format_edge_line(new.start, new.end, new.length, new.one_way, new.kind, new.required_item)
    apply = partial(replace_edge, old=old, new=new)
    return Change(f"path {edge.name}", description, "paths", apply, lambda _: line, cost)


def make_feature_change(node: str, key: str, value: object, description: str) -> Change:
    apply = partial(replace_feature, node=node, key=key, value=value)
    return Change(f"{key} {node}", description, "nodes", apply, partial(_format_node_lines, [node]), MINOR_COST)


def make_goal_change(old_node: str, new_node: str) -> Change:
    description = f"move the goal from {old_node} to {new_node}"
    apply = partial(move_goal, old_node=old_node, new_node=new_node)
    return Change("goal", description, "nodes", apply, partial(_format_node_lines, [old_node, new_node]), DRASTIC_COST)


def _format_node_lines(nodes: list[str], game: Game) -> str:
    return "\n".join(format_node_line(game.nodes[node]) for node in nodes)
