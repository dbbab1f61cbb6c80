"""Times `boardgen generate` against the baseline, and playtests its missions, for docs/speed.md."""

import compileall
import statistics
import sys
import tempfile
from pathlib import Path

import boardgen
from benchmarks.hard_maps import measure_cpu_seconds
from benchmarks.speed import BASELINE_SCRIPT, ROOT
from boardgen.simulation.difficulty import classify_difficulty, compute_difficulty_score, play_with_arrows

FIRST_SEED = 1000
PLAYTEST_GAME_COUNT = 1000
FOUR_MECHANICS = "keys,hides,cameras,vents"
# Each case is the node count, the difficulty, the mechanics and the number of seeds.
CASES = (
    (24, "normal", FOUR_MECHANICS, 11),
    (24, "easy", FOUR_MECHANICS, 5),
    (24, "hard", FOUR_MECHANICS, 5),
    (24, "normal", "keys,hides,dogs,coins", 5),
    (12, "normal", "keys,hides", 5),
    (60, "normal", FOUR_MECHANICS, 1),
)


def measure_generation(spec_path, seed, node_count, difficulty, mechanics):
    """Return the time relative to the baseline, and whether a playtest confirms `difficulty`."""
    flags = f"--force --seed {seed} --nodes {node_count} --difficulty {difficulty} --with {mechanics}"
    baseline_command = [sys.executable, "-c", BASELINE_SCRIPT]
    baseline_before = measure_cpu_seconds(baseline_command, ROOT)
    seconds = measure_cpu_seconds([sys.executable, "-m", "boardgen", "generate", "-o", spec_path, *flags.split()], ROOT)
    baseline_after = measure_cpu_seconds(baseline_command, ROOT)
    score = compute_difficulty_score(play_with_arrows(boardgen.load(spec_path).mission, PLAYTEST_GAME_COUNT))
    return 2 * seconds / (baseline_before + baseline_after), classify_difficulty(score) == difficulty


def main():
    compileall.compile_dir(ROOT / "boardgen", quiet=1)
    print("| mission | times the floor: median, worst | a default playtest confirms the difficulty |")
    print("| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as directory:
        for node_count, difficulty, mechanics, seed_count in CASES:
            spec_path = Path(directory, "mission.yaml")
            runs = [
                measure_generation(spec_path, FIRST_SEED + seed, node_count, difficulty, mechanics)
                for seed in range(seed_count)
            ]
            relative_times, confirmation_flags = zip(*runs)
            summary = f"{statistics.median(relative_times):.1f}, {max(relative_times):.1f}"
            label = f"{node_count} nodes, {difficulty}"
            if mechanics != FOUR_MECHANICS:
                label += f"; {mechanics.replace(',', ', ')}"
            print(f"| {label} | {summary} | {sum(confirmation_flags)} of {seed_count} |", flush=True)


if __name__ == "__main__":
    main()
