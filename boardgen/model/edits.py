"""Primitive edits of a `Mission`. Each returns a copy, and none validates the result."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from boardgen.model.map import Camera, Edge, Patrol
from boardgen.model.mission import Mission


def update_rules(mission: Mission, **changes: Any) -> Mission:
    return replace(mission, rules=replace(mission.rules, **changes))


def set_round_limit(mission: Mission, round_limit: int) -> Mission:
    return replace(mission, settings=replace(mission.settings, round_limit=round_limit))


def update_node(mission: Mission, name: str, **changes: Any) -> Mission:
    return mission.replace_map(nodes={**mission.map.nodes, name: replace(mission.map.nodes[name], **changes)})


def replace_feature(mission: Mission, node: str, key: str, value: object) -> Mission:
    """Set feature `key` of `node` to `value`, or remove it if `value` is None."""
    return update_node(mission, node, features=_replace_entry(mission.map.nodes[node].features, key, value))


def remove_feature(mission: Mission, nodes: Iterable[str], key: str) -> Mission:
    for node in nodes:
        mission = replace_feature(mission, node, key, None)
    return mission


def replace_edge(mission: Mission, old: Edge | None, new: Edge | None) -> Mission:
    """Replace `old` with `new`. Append `new` if `old` is None, and remove `old` if `new` is None.

    On a hex map, only `required_item` may change.
    """
    return mission.replace_map(edges=_replace_element(mission.map.edges, old, new))


def update_edges(mission: Mission, predicate: Callable[[Edge], object], **changes: Any) -> Mission:
    """Replace the fields named in `changes` in each edge that satisfies `predicate`."""
    edges = (replace(edge, **changes) if predicate(edge) else edge for edge in mission.map.edges)
    return mission.replace_map(edges=tuple(edges))


def replace_camera(mission: Mission, old: Camera | None, new: Camera | None) -> Mission:
    """Replace `old` with `new`. Append `new` if `old` is None, and remove `old` if `new` is None."""
    return mission.replace_map(cameras=_replace_element(mission.map.cameras, old, new))


def replace_patrol(mission: Mission, name: str, patrol: Patrol | None) -> Mission:
    """Add or replace patrol `name`, or remove it if `patrol` is None."""
    return mission.replace_map(patrols_by_color=_replace_entry(mission.map.patrols_by_color, name, patrol))


def _replace_element[T](elements: tuple[T, ...], old: T | None, new: T | None) -> tuple[T, ...]:
    new_elements = [new if element == old else element for element in elements] if old else [*elements, new]
    return tuple(filter(None, new_elements))


def _replace_entry[T](entries: Mapping[str, T], key: str, value: T | None) -> dict[str, T]:
    return {name: entry for name, entry in {**entries, key: value}.items() if entry}
