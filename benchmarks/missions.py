"""Times the exact solver on the bank example and on 200-node missions."""

import json
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx

import boardgen
from benchmarks.speed import BASELINE_SCRIPT, measure_command
from boardgen.solver.solve import find_unseen_win
from tests.support.map_generators import MAP_GENERATORS, generate_map_spec

BANK_PATH = Path(__file__).parent.parent / "layouts/bank.yaml"
KEY_ITEMS = ("brass key", "iron key", "key card")
REPETITIONS = 5


def make_large_mission(kind, patrol_count, coin_count=0):
    """Return a spec with three locked goals and their keys, four cameras and some hiding places."""
    rng = random.Random(kind)
    spec = generate_map_spec(kind, 200, patrol_count=patrol_count)
    graph = nx.Graph(edge[:2] for edge in spec["paths"])
    nodes = {name: {"at": position} for name, position in spec["nodes"].items()}
    # Articulation points are excluded, so that the locks never disconnect the map.
    start_node, exit_node, *special_nodes = rng.sample(sorted(set(nodes) - set(nx.articulation_points(graph))), 8)
    nodes[start_node]["role"] = "start"
    nodes[exit_node]["role"] = "exit"
    key_by_goal = dict(zip(special_nodes[:3], KEY_ITEMS))
    for (goal, key), key_node in zip(key_by_goal.items(), special_nodes[3:]):
        nodes[goal]["role"] = "goal"
        nodes[key_node]["item"] = key
    for name in rng.sample(sorted(nodes), 25):
        nodes[name]["hide"] = True
    edges = []
    for source, target, length in spec["paths"]:
        edge = {"from": source, "to": target, "length": length}
        if key := key_by_goal.get(source) or key_by_goal.get(target):
            edge["locked"] = key
        edges.append(edge)
    cameras = {}
    for name, step_count, key in zip(("north", "south", "east", "west"), (3, 4, 5, 7), (*KEY_ITEMS, KEY_ITEMS[0])):
        nearby_nodes = sorted(nx.ego_graph(graph, rng.choice(sorted(nodes)), 2))
        cameras[name] = {"watches": [rng.sample(nearby_nodes, 2) for _ in range(step_count)], "off_with": key}
    mission_keys = {"mission": {"goals": "all"}, "rules": {"vision": 2, "coins": coin_count}}
    return spec | {"nodes": nodes, "paths": edges, "cameras": cameras, **mission_keys}


def time_solver(game):
    start_time = time.perf_counter()
    result = find_unseen_win(game.mission)
    return time.perf_counter() - start_time, result


def benchmark_large_missions(spec_path, baseline_seconds, coin_count):
    results = []
    for kind in MAP_GENERATORS:
        for patrol_count in (4, 12):
            spec_path.write_text(json.dumps(make_large_mission(kind, patrol_count, coin_count)))
            results.append(time_solver(boardgen.load(spec_path)))
    relative_times = [seconds / baseline_seconds for seconds, _ in results]
    win_count = sum(bool(result.winning_moves) for _, result in results)
    incomplete_results = [result for _, result in results if not result.is_complete]
    peak_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(results)} missions of 200 nodes, {coin_count} coins: {statistics.median(relative_times):.2f} "
        f"x the floor, at worst {max(relative_times):.1f}; {win_count} won unseen; "
        f"{len(incomplete_results)} cut short, of which "
        f"{sum(bool(result.winning_moves) for result in incomplete_results)} with a win; peak {peak_megabytes:.0f} MB"
    )


if __name__ == "__main__":
    baseline = statistics.median(
        measure_command([sys.executable, "-c", BASELINE_SCRIPT], None)[0] for _ in range(REPETITIONS)
    )
    bank = boardgen.load(BANK_PATH)
    seconds = statistics.median(time_solver(bank)[0] for _ in range(REPETITIONS))
    print(f"floor: {baseline:.2f} s")
    print(f"the bank: {seconds:.3f} s, {seconds / baseline:.2f} x the floor")
    with tempfile.TemporaryDirectory() as directory:
        for coins in (0, 2):
            benchmark_large_missions(Path(directory, "mission.json"), baseline, coins)
