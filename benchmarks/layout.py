"""Times the layout of generated maps and measures the boards. Prints the tables in docs/layout.md."""

import json
import statistics
import tempfile
import time
from pathlib import Path

import boardgen
from benchmarks.markdown_tables import print_header, print_row
from boardgen.layout.node_board import lay_out_node_board
from boardgen.routing.arrows import compute_routing
from tests.support.map_generators import HARD_MAP_GENERATORS, MAP_GENERATORS, generate_map_spec

SEEDS = range(3)


def measure_layout(directory, kind, node_count, positioned_fraction):
    """Return the median seconds, the largest area per node and the total collisions over `SEEDS`."""
    seconds, areas, collision_count = [], [], 0
    for seed in SEEDS:
        spec_path = directory / "map.json"
        spec_path.write_text(json.dumps(generate_map_spec(kind, node_count, seed, positioned_fraction)))
        game = boardgen.load(spec_path)
        routing = compute_routing(game.mission)
        start_time = time.process_time()
        board = lay_out_node_board(game, routing)
        seconds.append(time.process_time() - start_time)
        areas.append(board.size[0] * board.size[1] / 100 / node_count)
        collision_count += len(board.warnings)
    return statistics.median(seconds), max(areas), collision_count


def print_table(directory, kinds, node_counts, timed_node_count):
    """Print a row for each of `kinds`, in which each pair of values is with/without positions."""
    print_header("kind", f"area at {', '.join(map(str, node_counts))} nodes", f"seconds at {timed_node_count}")
    total_collisions = 0
    for kind in kinds:
        area_pairs, time_pairs = {}, {}
        for node_count in node_counts:
            seconds, areas, collisions = zip(
                *(measure_layout(directory, kind, node_count, positioned_fraction) for positioned_fraction in (1, 0))
            )
            area_pairs[node_count] = "{:.1f}/{:.1f}".format(*areas)
            time_pairs[node_count] = "{:.2f}/{:.2f}".format(*seconds)
            total_collisions += sum(collisions)
        print_row(kind, ", ".join(area_pairs.values()), time_pairs[timed_node_count])
    print(f"\nCollisions: {total_collisions}")


def main():
    with tempfile.TemporaryDirectory() as directory:
        print_table(Path(directory), MAP_GENERATORS, (30, 200, 400), 200)
        print()
        print_table(Path(directory), HARD_MAP_GENERATORS, (40, 65, 100), 100)


if __name__ == "__main__":
    main()
