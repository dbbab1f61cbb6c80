"""Times full builds of hard maps against the baseline, and prints their table for docs/speed.md."""

import compileall
import json
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.markdown_tables import print_header, print_row
from benchmarks.speed import BASELINE_SCRIPT, ROOT, measure_command
from tests.support.map_generators import HARD_MAP_GENERATORS, generate_hex_spec, generate_map_spec

SEEDS = range(3)
NODE_COUNTS = (40, 65, 100)
CROWDED_KINDS = ("machine", "tangle")
HEX_REPETITIONS = 5


def measure_cpu_seconds(command, directory):
    """Return the CPU time of `command`, which is more stable than wall time on a busy machine."""
    usage_before = resource.getrusage(resource.RUSAGE_CHILDREN)
    measure_command(command, directory)
    usage_after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage_after.ru_utime + usage_after.ru_stime - usage_before.ru_utime - usage_before.ru_stime


def measure_relative_build_time(directory, spec):
    """Return the build time of `spec`, divided by the mean of the baseline times before and after the build."""
    spec_path = Path(directory, "map.json")
    spec_path.write_text(json.dumps(spec))
    baseline_command = [sys.executable, "-c", BASELINE_SCRIPT]
    baseline_before = measure_cpu_seconds(baseline_command, ROOT)
    build_seconds = measure_cpu_seconds(
        [sys.executable, "-m", "boardgen", "build", spec_path, "-o", Path(directory, "kit")], ROOT
    )
    baseline_after = measure_cpu_seconds(baseline_command, ROOT)
    return 2 * build_seconds / (baseline_before + baseline_after)


def measure_map_kind(directory, kind, **settings):
    """Return the table cell of `kind`: a pair of times, with/without positions, for each node count."""

    def measure_median_time(node_count, positioned_fraction):
        specs = [generate_map_spec(kind, node_count, seed, positioned_fraction, **settings) for seed in SEEDS]
        return statistics.median(measure_relative_build_time(directory, spec) for spec in specs)

    return ", ".join(
        f"{measure_median_time(count, 1):.1f}/{measure_median_time(count, 0):.1f}" for count in NODE_COUNTS
    )


def main():
    compileall.compile_dir(ROOT / "boardgen", quiet=1)
    print_header("kind", f"at {', '.join(map(str, NODE_COUNTS))} nodes")
    with tempfile.TemporaryDirectory() as directory:
        for kind in HARD_MAP_GENERATORS:
            print_row(kind, measure_map_kind(directory, kind))
        for kind in CROWDED_KINDS:
            times = measure_map_kind(directory, kind, patrol_count=12, use_long_names=True)
            print_row(f"{kind}, twelve colours and labels", times)
        specs = [generate_hex_spec(32, 32) | {"rules": {"vision": vision}} for vision in (3, 30)]
        repetitions = [[measure_relative_build_time(directory, spec) for spec in specs] for _ in range(HEX_REPETITIONS)]
    short_vision_time, long_vision_time = (statistics.median(times) for times in zip(*repetitions))
    print(
        f"\nA board of 32 x 32 hexes takes {short_vision_time:.1f} times the floor "
        f"with a `vision` of 3, and {long_vision_time:.1f} with 30."
    )


if __name__ == "__main__":
    main()
