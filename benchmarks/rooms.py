"""Times full builds with and without rooms, and prints the tables for docs/speed.md."""

import compileall
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

import yaml

from benchmarks.hard_maps import measure_cpu_seconds
from benchmarks.markdown_tables import print_header, print_row
from benchmarks.speed import MAP_KINDS, ROOT
from tests.support.map_generators import generate_map_spec
from tests.support.mixed_missions import generate_mixed_mission

REPETITIONS = 9
SEEDS = range(300, 312)


def measure_build(directory, spec):
    """Return the build's CPU seconds, and the board's area per node in square centimeters."""
    spec_path = Path(directory, "map.json")
    spec_path.write_text(json.dumps(spec))
    seconds = measure_cpu_seconds([sys.executable, "-m", "boardgen", "build", spec_path, "-o", directory], ROOT)
    board = json.loads(Path(directory, "board.json").read_text("utf-8"))
    return seconds, board["size"][0] * board["size"][1] / 100 / len(board["nodes"])


def compare_variants(directory, variants, repetitions):
    """Return the seconds for each of `variants`, and the area of the last one."""
    # The runs are interleaved, so that machine load affects all variants equally.
    samples = [[measure_build(directory, variant) for variant in variants] for _ in range(repetitions)]
    # Load only adds time, so the minimum is the best estimate.
    return [min(seconds for seconds, _ in runs) for runs in zip(*samples)], samples[0][-1][1]


def benchmark_small_missions(directory):
    print_header("nodes", "rooms add: median, worst", "cm² a node: median, worst", "over 38 cm²")
    for node_count in (7, 9, 12, 24):
        overheads = []
        areas = []
        for seed in SEEDS:
            spec = generate_mixed_mission(seed, node_count)
            (plain_time, rooms_time), area = compare_variants(directory, (spec, spec | {"rooms": "auto"}), 3)
            overheads.append(rooms_time / plain_time - 1)
            areas.append(area)
        print_row(
            node_count,
            f"{median(overheads):.0%}, {max(overheads):.0%}",
            f"{median(areas):.1f}, {max(areas):.1f}",
            f"{sum(area > 38 for area in areas)} of {len(areas)}",
        )


def benchmark_large_maps(directory):
    specs = {
        f"the {name}": yaml.safe_load((ROOT / f"layouts/{name}.yaml").read_text("utf-8")) for name in ("museum", "bank")
    }
    specs |= {
        f"{kind}, 200 nodes": generate_map_spec(kind, 200) | {"rooms": "auto", "theme": "manor"} for kind in MAP_KINDS
    }
    print_header("map", "seconds without rooms", "rooms add (with a theme)", "cm² a node with rooms")
    for name, spec in specs.items():
        variants = (spec | {"rooms": {}, "theme": "clean"}, spec | {"theme": "clean"}, spec)
        (plain_time, rooms_time, themed_time), area = compare_variants(directory, variants, REPETITIONS)
        overheads = f"{rooms_time / plain_time - 1:.0%} ({themed_time / plain_time - 1:.0%})"
        print_row(name, f"{plain_time:.2f}", overheads, f"{area:.1f}")


def main():
    compileall.compile_dir(ROOT / "boardgen", quiet=1)
    with tempfile.TemporaryDirectory() as directory:
        benchmark_large_maps(directory)
        print()
        benchmark_small_missions(directory)


if __name__ == "__main__":
    main()
