"""Reads `patrols: auto` and `patrols: 4`, which ask boardgen to propose the patrols."""

from typing import NamedTuple

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.lazy_imports import nx
from boardgen.model.graph import build_graph, build_guard_graph
from boardgen.model.map import Map
from boardgen.spec.schema.reader import SpecReader, describe_value
from boardgen.spec.sections.map.patrols import is_proposal_request
from boardgen.spec.yaml.parser import ScalarNode, YamlNode


class PatrolRequest(NamedTuple):
    area: set[str]  # the nodes that patrols may use
    patrol_count: int | None  # None for `patrols: auto`


def read_patrol_request(reader: SpecReader, game_map: Map, value: YamlNode | None) -> PatrolRequest | None:
    """Return the request in `value`, or None if `value` lists explicit patrols or the spec has errors."""
    if not (isinstance(value, ScalarNode) and is_proposal_request(value)):
        return None
    patrol_count = None
    free_color_count = limits.COLORS - len(game_map.patrols_by_color)
    if not free_color_count:
        reader.add_error(value.location, f"the destinations take all {limits.COLORS} colours; remove one")
    elif any(map(str.isdigit, value.text)):
        patrol_count = reader.read_integer(
            value, f"with a limit of {limits.COLORS} colours, the count of patrols", 1, free_color_count
        )
    elif value.text.strip().lower() != "auto":
        reader.add_error(
            value.location, f"patrols are `auto`, a count, or lines like `red: [A, B, C]`, not {describe_value(value)}"
        )
    if reader.problems:
        return None
    sink_components = list(nx.attracting_components(build_graph(game_map.nodes, game_map.edges)))
    if len(sink_components) > 1:
        first_node, second_node = sorted(map(min, sink_components))[:2]
        raise make_spec_error(
            value.location,
            f"no patrol could be reached from both {first_node} and {second_node}; open a way between them",
        )
    # Vents and windows may exclude guards from parts of the map, or let only the player leave them.
    guard_graph = build_guard_graph(game_map.nodes, game_map.edges)
    largest_component = max(nx.weakly_connected_components(guard_graph), key=len)
    patrol_nodes, *other_sinks = nx.attracting_components(guard_graph.subgraph(largest_component))
    if other_sinks:
        patrol_nodes = max(nx.strongly_connected_components(guard_graph.subgraph(largest_component)), key=len)
        if stranded_nodes := sorted(nx.descendants(guard_graph, min(patrol_nodes)) - patrol_nodes):
            raise make_spec_error(value.location, f"a guard could not get back from {stranded_nodes[0]}; give it a way")
    return PatrolRequest(patrol_nodes, patrol_count)
