"""Times the exact analysis of 200-node maps, 1,000 museum games, starting a `Match`, and a large hex board."""

import compileall
import json
import statistics
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import boardgen
from benchmarks.hard_maps import measure_cpu_seconds
from benchmarks.speed import BASELINE_SCRIPT, REPETITIONS, ROOT
from boardgen.routing.sight import find_blind_spots
from boardgen.simulation.alert_response import compute_alert_response_times
from boardgen.simulation.balance import make_careful_player
from boardgen.simulation.coverage import compute_arrow_coverage, estimate_card_coverage
from boardgen.simulation.game_series import play_series
from boardgen.simulation.levels import build_level
from boardgen.simulation.players import CarelessPlayer
from boardgen.solver.solve import find_unseen_win
from boardgen.solver.visibility import VisibilityCache, compute_common_period
from tests.support.map_generators import MAP_GENERATORS, generate_hex_spec, generate_map_spec

MUSEUM_PATH = Path(__file__).parent.parent / "layouts/museum.yaml"


def benchmark_exact_analysis(spec_path):
    times, periods, partial_count = [], [], 0
    for kind in MAP_GENERATORS:
        spec = generate_map_spec(kind, 200, patrol_count=12)
        for name, role in (("n0", "start"), ("n199", "goal")):
            spec["nodes"][name] = {"at": spec["nodes"][name], "role": role}
        spec_path.write_text(json.dumps(spec))
        game, start_time = boardgen.load(spec_path), time.perf_counter()
        visibility = VisibilityCache(game.mission)
        compute_arrow_coverage(game.mission, visibility)
        find_blind_spots(game.mission)
        compute_alert_response_times(build_level(game, "arrows"))
        partial_count += not find_unseen_win(game.mission, visibility=visibility).is_complete
        times.append(time.perf_counter() - start_time)
        periods.append(compute_common_period(game.mission))
    print(
        f"exact analysis, {len(times)} maps of 200 nodes and 12 patrols: {min(times):.2f} to "
        f"{max(times):.2f} s "
        f"(periods up to {max(periods):,}; {partial_count} partial)"
    )


def benchmark_museum_games():
    game = boardgen.load(MUSEUM_PATH)
    for play_mode in ("arrows", "cards"):
        for is_careful in (False, True):
            level, start_time = build_level(game, play_mode), time.perf_counter()
            coverage = (
                estimate_card_coverage(level, 0)
                if play_mode == "cards"
                else compute_arrow_coverage(game.mission, VisibilityCache(game.mission))[0]
            )
            series = play_series(
                level, make_careful_player(level, coverage) if is_careful else CarelessPlayer(level), 1000, 0
            )
            print(
                f"1,000 museum games, {series.player_name} with {play_mode}: {time.perf_counter() - start_time:.2f} s"
            )


def benchmark_match_start():
    for name in ("museum", "foundry", "ice-station"):
        start_match = partial(boardgen.Match, boardgen.load(MUSEUM_PATH.with_stem(name)), "cards")
        first_seconds, *later_seconds = timeit.repeat(start_match, timer=time.process_time, repeat=101, number=1)
        print(
            f"Match on {name}: {1000 * first_seconds:.0f} ms at first, "
            f"then {1000 * statistics.median(later_seconds):.2f} ms"
        )


def measure_wall_and_cpu_time(command):
    start_time = time.perf_counter()
    cpu_seconds = measure_cpu_seconds(command, ROOT)
    return {"wall": time.perf_counter() - start_time, "processor": cpu_seconds}


def benchmark_hex_playtest(spec_path):
    spec_path.write_text(json.dumps(generate_hex_spec(20, 20)))
    command = [sys.executable, "-m", "boardgen", "playtest", spec_path, "-o", spec_path.parent]
    baseline_command = [sys.executable, "-c", BASELINE_SCRIPT]
    compileall.compile_dir(ROOT / "boardgen", quiet=1)
    # The runs are interleaved, so that machine load affects both commands equally.
    samples = [
        (measure_wall_and_cpu_time(command), measure_wall_and_cpu_time(baseline_command)) for _ in range(REPETITIONS)
    ]
    for clock in ("wall", "processor"):
        seconds = statistics.median(playtest[clock] for playtest, _ in samples)
        relative_time = seconds / statistics.median(baseline_times[clock] for _, baseline_times in samples)
        print(f"a playtest of 20 x 20 hexes, {clock} time: {seconds:.2f} s, {relative_time:.1f} times the floor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        benchmark_exact_analysis(Path(directory, "map.json"))
        benchmark_hex_playtest(Path(directory, "map.json"))
    benchmark_museum_games()
    benchmark_match_start()
