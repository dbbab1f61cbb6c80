"""Counts the unbalanced maps that are fixed by applying a playtest's first advice.

The arguments are the first seed, the number of maps, and an optional target such as `hard`.
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

import boardgen
from boardgen.api import apply_advice
from tests.support.map_generators import generate_map_spec
from tests.support.mixed_missions import generate_mixed_mission

GAME_COUNT = 200


def make_random_spec(seed):
    """Return a map with random patrols or, for every third seed, a mission with every mechanic."""
    rng = random.Random(f"broken {seed}")
    if seed % 3 == 2:
        spec = generate_mixed_mission(seed, rng.randint(12, 24))
        return spec | {"rules": spec.get("rules", {}) | {"play": "arrows"}}
    node_count = rng.randint(10, 36)
    spec = generate_map_spec(
        rng.choice(["towns", "caves", "grid", "building"]), node_count, seed, patrol_count=rng.randint(1, 5)
    )
    for name, role in (("n0", "start"), (f"n{node_count - 1}", "goal")):
        spec["nodes"][name] = {"at": spec["nodes"][name], "role": role}
    return spec | {"rules": {"vision": rng.randint(1, 4), "play": "arrows"}}


def meets_target(report, target):
    return report["verdict"] == "sound" and target in (None, report["grade"])


def main(first_seed=1000, map_count=60, target=None):
    unbalanced_counts, fixed_counts, change_counts, playtest_seconds = Counter(), Counter(), [], []
    with tempfile.TemporaryDirectory() as directory:
        spec_path = Path(directory, "map.json")
        for seed in count(int(first_seed)):
            if unbalanced_counts.total() == int(map_count):
                break
            spec_path.write_text(json.dumps(make_random_spec(seed)))
            start_time = time.process_time()
            report_before = boardgen.playtest(spec_path, directory, games=GAME_COUNT, target=target).facts
            if report_before["verdict"] is None or meets_target(report_before, target):
                continue
            playtest_seconds.append(time.process_time() - start_time)
            unbalanced_counts[report_before["verdict"]] += 1
            report_after = report_before
            if report_before["advice"]:
                apply_advice(spec_path, 1, Path(directory))
                report_after = boardgen.playtest(spec_path, directory, games=GAME_COUNT, seed=1).facts
            if meets_target(report_after, target):
                fixed_counts[report_before["verdict"]] += 1
                change_counts.append(len(report_before["advice"][0]["changes"]))
            else:
                print(
                    f"seed {seed}: {report_before['verdict']}, "
                    f"then {report_after['verdict']} and {report_after['grade']}"
                )
    for verdict, total in unbalanced_counts.most_common():
        print(f"{verdict}: {fixed_counts[verdict]} of {total}")
    print(
        f"fixed {fixed_counts.total()} of {unbalanced_counts.total()}; "
        f"changes: {sorted(Counter(change_counts).items())}"
    )
    print(f"seconds for a playtest: median {median(playtest_seconds):.1f}, worst {max(playtest_seconds):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
