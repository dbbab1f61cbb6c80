"""Derives an automa's destinations on a map: its objectives, the center and the spawn point ranks."""

import math
from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, format_list
from boardgen.lazy_imports import nx
from boardgen.model.custom_content import Automa
from boardgen.model.game import Game
from boardgen.model.graph import build_guard_graph, compute_distances_to
from boardgen.model.map import Patrol
from boardgen.model.node_names import get_natural_sort_key
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.automa import areas
from boardgen.spec.sections.map.patrols import assign_appearances

_MAX_CENTER_CANDIDATES = 60
_CENTER_NAMES = ("centre", "center")


def _find_patrol(game: Game, *names: str) -> Patrol | None:
    return next((patrol for patrol in game.map.patrols_by_color.values() if patrol.name.casefold() in names), None)


def _find_patrol_nodes(game: Game, *names: str) -> tuple[str, ...]:
    patrol = _find_patrol(game, *names)
    return patrol.nodes if patrol else ()


def _find_objective_nodes(game: Game) -> tuple[str, ...]:
    return tuple(game.map.get_nodes_with_role("goal")) or _find_patrol_nodes(
        game, "objective", "objectives", "goal", "goals"
    )


def _find_center_nodes(game: Game, graph: nx.DiGraph) -> tuple[str, ...]:
    """Return the `centre` destination, else the central zone, else the node of minimum eccentricity."""
    zone = game.custom.automa.horde.center_zone if game.custom.automa else {}
    if explicit_nodes := _find_patrol_nodes(game, *_CENTER_NAMES) or areas.resolve_zone_nodes(SpecReader(), game, zone):
        return explicit_nodes
    # Each search gives a lower bound on every node's eccentricity, so few searches are needed.
    lower_bounds = dict.fromkeys(game.nodes, 0.0)
    eccentricities = {}
    for _ in range(_MAX_CENTER_CANDIDATES):
        node = min(lower_bounds, key=lower_bounds.__getitem__)
        if node in eccentricities:
            break
        distances = compute_distances_to(graph, [node])
        farthest_node = max(game.nodes, key=lambda name: distances.get(name, math.inf))
        eccentricities[node] = distances.get(farthest_node, math.inf)
        distances_from_farthest = nx.single_source_dijkstra_path_length(graph, farthest_node)
        lower_bounds = {
            name: max(lower_bound, distances_from_farthest.get(name, math.inf))
            for name, lower_bound in lower_bounds.items()
        }
    return (min(eccentricities, key=eccentricities.__getitem__),)


def add_automa_destinations(game: Game) -> Game:
    """Add default destinations and spawn ranks. Raises SpecError if a horde rule does not fit the map."""
    automa = game.custom.automa
    if not automa:
        return _add_default_destinations(game)
    _validate_horde(game, automa)
    game = _add_default_destinations(game)
    if not game.nodes or not (automa.horde.uses_distances or automa.horde.center_zone):
        return game
    if location := automa.horde.move.get("centre") or automa.horde.spawn.get("centre"):
        game = _add_center_destination(game, location)
    return _add_horde_map_data(game, automa)


def _validate_horde(game: Game, automa: Automa) -> None:
    reader = SpecReader()
    horde = automa.horde
    if horde.hunger:
        areas.resolve_zone_nodes(reader, game, horde.hunger.unlimited_zone)
    zone_nodes = areas.resolve_zone_nodes(reader, game, horde.center_zone)
    center_destination = _find_patrol(game, *_CENTER_NAMES)
    if (
        zone_nodes
        and center_destination
        and (nodes_outside_zone := [node for node in center_destination.nodes if node not in zone_nodes])
    ):
        message = (
            f"'{center_destination.name}' has {format_list(nodes_outside_zone)} "
            f"outside the central zone; keep it within those rooms"
        )
        reader.add_error(center_destination.location, message)
    areas.validate_criteria(reader, game, horde, _find_objective_nodes(game))
    if reader.problems:
        raise SpecError(reader.problems)


def _add_center_destination(game: Game, location: SourceLocation) -> Game:
    """Add a `centre` destination if `game` has none. `location` is the criterion that requires it."""
    if _find_patrol(game, *_CENTER_NAMES):
        return game
    reader = SpecReader()
    graph = build_guard_graph(game.nodes, game.map.edges, game.rules.metric)
    center_nodes = _find_center_nodes(game, graph)
    distances = compute_distances_to(graph, center_nodes)
    start_nodes = game.map.get_nodes_with_role("spawn") or game.nodes
    if disconnected_nodes := [node for node in start_nodes if node not in distances]:
        reader.add_error(
            location, f"no monster can reach the centre from {format_list(disconnected_nodes)}; give them a way"
        )
        raise SpecError(reader.problems)
    reader.enforce_limit(location, len(game.map.patrols_by_color) + 1, limits.COLORS, "colours, with the centre,")
    patrols = [
        *game.map.patrols_by_color.values(),
        Patrol("centre", "", "", "destination", center_nodes, 0, game.location),
    ]
    return game.replace_map(patrols_by_color={patrol.name: patrol for patrol in assign_appearances(reader, patrols)})


def _add_horde_map_data(game: Game, automa: Automa) -> Game:
    horde = automa.horde
    objective_nodes = _find_objective_nodes(game)
    center_destination = _find_patrol(game, *_CENTER_NAMES)
    metrics = areas.compute_spawn_metrics(game, objective_nodes, center_destination.nodes if center_destination else ())
    color_name = center_destination.name if center_destination and game.map.has_arrows else ""
    horde = replace(horde, map_data=areas.build_horde_map_data(game, horde, objective_nodes, color_name, metrics))
    return replace(game, custom=replace(game.custom, automa=replace(automa, horde=horde))).replace_map(
        spawn_ranks=areas.compute_spawn_ranks(game, horde, metrics) if horde.spawn else game.map.spawn_ranks
    )


def _add_default_destinations(game: Game) -> Game:
    """Rank the spawn points, and add `objective` and `centre` if the automa has no destinations."""
    spawn_nodes = game.map.get_nodes_with_role("spawn")
    needs_destinations = bool(
        game.custom.automa and game.nodes and len(game.map.patrols_by_color) == len(game.map.patrols)
    )
    if not spawn_nodes and not needs_destinations:
        return game
    graph = build_guard_graph(game.nodes, game.map.edges, game.rules.metric)
    nodes_by_destination = {"objective": _find_objective_nodes(game), "centre": _find_center_nodes(game, graph)}
    distances_by_destination = {
        name: compute_distances_to(graph, nodes) for name, nodes in nodes_by_destination.items() if nodes
    }
    patrols = list(game.map.patrols_by_color.values())
    if needs_destinations:
        for name, distances in distances_by_destination.items():
            is_reachable = len(distances) == len(game.nodes)
            if is_reachable and name not in game.map.patrols_by_color and len(patrols) < limits.COLORS:
                patrols.append(Patrol(name, "", "", "destination", nodes_by_destination[name], 0, game.location))
    spawn_nodes.sort(
        key=lambda node: (
            *(table.get(node, math.inf) for table in distances_by_destination.values()),
            get_natural_sort_key(game.map.node_codes[node]),
        )
    )
    return game.replace_map(
        patrols_by_color={patrol.name: patrol for patrol in assign_appearances(SpecReader(), patrols)},
        spawn_ranks={node: rank for rank, node in enumerate(spawn_nodes, 1)},
    )
