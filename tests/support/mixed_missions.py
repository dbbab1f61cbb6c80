"""Generate seeded missions that combine every mechanic."""

import json
import random
from pathlib import Path

import networkx as nx

from boardgen import SpecError
from boardgen.loading import load_game
from tests.support import map_generators
from tests.support.patrol_missions import get_patrol_cycle

ITEMS = ["brass key", "fuse", "card"]


def generate_mixed_mission(seed, node_count=13):
    """Return a mission spec on a node map, which is deterministic for each `seed`."""
    rng = random.Random(f"mixed {seed}")
    spec = map_generators.generate_map_spec(
        rng.choice(["towns", "caves", "grid", "building"]), node_count, seed, patrol_count=2
    )
    node_names = list(spec["nodes"])
    graph = nx.Graph(edge[:2] for edge in spec["paths"])
    patrols = {name: {"loop": cycle} if isinstance(cycle, list) else cycle for name, cycle in spec["patrols"].items()}
    if rng.random() < 0.4:
        patrols = {"red": patrols["red"], "cyan": {"beat": nx.shortest_path(graph, *rng.sample(node_names, 2))}}
    if rng.random() < 0.4:
        patrols["pink"] = {"loop": [rng.choice(node_names)]}
    patrolled_edges = set()
    for patrol in patrols.values():
        cycle = get_patrol_cycle(patrol)
        patrol["guards"] = min(len(cycle), rng.choice([1, 1, 1, 2]))
        patrolled_edges.update(map(frozenset, zip(cycle, cycle[1:] + cycle[:1])))
    patrolled_nodes = {node for patrol in patrols.values() for node in get_patrol_cycle(patrol)}
    spec["nodes"] = {name: {"at": position} for name, position in spec["nodes"].items()}
    spec["patrols"] = patrols
    items = _add_mechanics(
        rng, spec, node_names, [name for name in node_names if name not in patrolled_nodes] or node_names
    )
    edges = []
    for start, end, _ in spec["paths"]:
        kinds = ["open"] * 5 + ["door", "door", "stairs"]
        if frozenset((start, end)) not in patrolled_edges:
            kinds += ["vent", "vent", "window"]
        edge = {"from": start, "to": end, "length": rng.choice([1, 2, 3, 3]), "kind": rng.choice(kinds)}
        if items and edge["kind"] != "window" and rng.random() < 0.15:
            edge["locked"] = rng.choice(items)
        if edge["kind"] == "vent" and rng.random() < 0.3:
            edge["one_way"] = True
        edges.append(edge)
    return spec | {"paths": edges}


def generate_mixed_hex_mission(seed):
    rng = random.Random(f"hexes {seed}")
    orientation = ("pointy", "flat")[seed % 2]
    spec = map_generators.generate_hex_spec(6, 5, orientation, seed, patrol_count=2, arrows=seed % 5 > 0)
    terrain_rows = [row.split() for row in spec["hex"]["grid"].splitlines()]
    floor_cells = [(x, y) for y, row in enumerate(terrain_rows) for x, symbol in enumerate(row) if symbol == "."]
    node_names = [map_generators.format_hex_name(*cell) for cell in floor_cells]
    adjacent_pairs = [
        (map_generators.format_hex_name(*cell), map_generators.format_hex_name(*neighbor))
        for cell in floor_cells
        for neighbor in map_generators.get_hex_neighbors(*cell, orientation)
        if neighbor in floor_cells and cell < neighbor
    ]
    spec["nodes"] = {name: {} for name in node_names}
    items = _add_mechanics(rng, spec, node_names, node_names)
    spec["nodes"] = {name: node for name, node in spec["nodes"].items() if node}
    spec["rules"]["vision"] = rng.choice([1, 1, 2])
    edge_by_endpoints = {}
    for start, end in rng.sample(adjacent_pairs, 5):
        edge_by_endpoints[frozenset((start, end))] = {
            "from": start,
            "to": end,
            "kind": rng.choice(["door", "stairs", "vent", "window"]),
        }
    border_cells = [map_generators.format_hex_name(x, y) for x, y in floor_cells if x in (0, 5) or y in (0, 4)]
    start, end = rng.sample(border_cells, 2)
    edge_by_endpoints[frozenset((start, end))] = {"from": start, "to": end, "kind": rng.choice(["stairs", "vent"])}
    for edge in edge_by_endpoints.values():
        if items and edge["kind"] != "window" and rng.random() < 0.3:
            edge["locked"] = rng.choice(items)
    spec["paths"] = list(edge_by_endpoints.values())
    try:
        load_game(Path("hexes.yaml"), json.dumps(spec).encode())
    except SpecError as error:
        # A vent or a window can cut the only route through a patrol's waypoints.
        assert "found no loop or beat" in str(error)
        return generate_mixed_hex_mission(seed + 1000)
    return spec


def _add_mechanics(rng, spec, node_names, start_candidates):
    """Add roles, items, cameras and rules to `spec`, and return the item names."""
    nodes = spec["nodes"]
    start_node = rng.choice(start_candidates)
    sampled_nodes = rng.sample([name for name in node_names if name != start_node], 5)
    goal_nodes = sampled_nodes[: rng.choice([0, 1, 2, 2, 3])]
    exit_nodes = sampled_nodes[3 : 3 + rng.choice([0, 1, 2] if goal_nodes else [1, 2])]
    for role, role_nodes in (("start", [start_node]), ("goal", goal_nodes), ("exit", exit_nodes)):
        for name in role_nodes:
            nodes[name]["role"] = role
    items = ITEMS[: rng.randint(0, 3)]
    for item, name in zip(items, rng.sample(node_names, 3)):
        nodes[name]["item"] = item
    for feature, count_options in (("hide", [0, 2, 4]), ("noisy", [0, 0, 1, 2])):
        for name in rng.sample(node_names, rng.choice(count_options)):
            nodes[name][feature] = True
    for patrol in spec["patrols"].values():
        patrol["speed"] = rng.choice([1, 1, 2])
        if rng.random() < 0.4:
            patrol["vision"] = rng.randint(0, 2)
    spec["cameras"] = {}
    for name in ["hall", "yard"][: rng.randint(0, 2)]:
        steps = [rng.sample(node_names, rng.randint(0, 2)) for _ in range(rng.randint(0, 3))]
        spec["cameras"][name] = {"watches": [rng.sample(node_names, 1), *steps]}
        if items and rng.random() < 0.7:
            spec["cameras"][name]["off_with"] = rng.choice(items)
    spec["mission"] = {"goals": rng.choice(["any", "all", goal_nodes, min(2, len(goal_nodes))])} if goal_nodes else {}
    if rng.random() < 0.3:
        spec["mission"]["rounds"] = rng.randint(6, 24)
    spec["rules"] = {
        "vision": rng.choice([1, 2]),
        "coins": rng.choice([0, 0, 1, 2]),
        "hearing": rng.randint(2, 5),
        "lives": rng.randint(1, 3),
    }
    return items
