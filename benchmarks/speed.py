"""Times commands against an import-only baseline ("the floor") and protograf, for docs/speed.md."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from benchmarks import input_files
from benchmarks.markdown_tables import print_header, print_row

ROOT = Path(__file__).parent.parent
PROTOGRAF_REQUIREMENT, PROTOGRAF_VENV = "protograf==0.5.2", ROOT / "output/protograf"
BASELINE_SCRIPT = "import reportlab.pdfgen.canvas, networkx, svgwrite, click"
MAP_KINDS = ("grid", "building", "caves", "towns")
REPETITIONS = 5
JOB_LABELS = {
    "help": "`boardgen --help`",
    "museum": "the museum",
    "54 cards": "54 cards",
    "540 cards": "540 cards",
    "9 illustrated": "9 cards with PNGs",
    "54 illustrated": "54 cards with PNGs",
    "lantern": "Lantern Tide (25 SVGs)",
    "hexes": "20 x 20 hexes",
}


def install_protograf():
    """Create protograf's virtual environment if it is missing, and return its interpreter."""
    python = PROTOGRAF_VENV / "bin/python"
    if not python.exists():
        venv.create(PROTOGRAF_VENV, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", PROTOGRAF_REQUIREMENT], check=True
    )
    return python


def measure_command(command, directory):
    """Run `command`, and return its wall time in seconds and its peak memory in MB."""
    start_time = time.perf_counter()
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start_time, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def build_commands(directory):
    boardgen, protograf_python = Path(sys.executable).with_name("boardgen"), install_protograf()
    commands = {
        "floor": [sys.executable, "-c", BASELINE_SCRIPT],
        "help": [boardgen, "--help"],
        "museum": [boardgen, "build", ROOT / "layouts/museum.yaml"],
        "lantern": [boardgen, "build", ROOT / "layouts/lantern-tide.yaml"],
        "big png": [boardgen, "export", input_files.write_large_board(directory), "--to", "png"],
    }
    comparisons = {
        "54 cards": input_files.write_text_deck(directory, 54),
        "540 cards": input_files.write_text_deck(directory, 540),
        "9 illustrated": input_files.write_illustrated_deck(directory, 9),
        "54 illustrated": input_files.write_illustrated_deck(directory, 54),
        "hexes": input_files.write_hex_map(directory),
    }
    for name, (spec, script) in comparisons.items():
        commands[name], commands[f"peer {name}"] = [boardgen, "build", spec], [protograf_python, script]
    for kind in MAP_KINDS:
        for node_count in (200, 2000):
            commands[f"{kind} {node_count}"] = [
                boardgen,
                "build",
                input_files.write_node_map(directory, kind, node_count),
            ]
    return commands


def print_tables(samples):
    """Print the tables for `samples`, each of which maps the name of a job to its seconds and megabytes."""
    seconds_by_job = {name: statistics.median(sample[name][0] for sample in samples) for name in samples[0]}
    megabytes_by_job = {name: max(sample[name][1] for sample in samples) for name in samples[0]}
    ratio_by_job = {name: seconds_by_job[name] / seconds_by_job["floor"] for name in seconds_by_job}
    print_header("job", "seconds (times the floor)", "protograf's seconds")
    print_row("the floor", f"{seconds_by_job['floor']:.2f}", "")
    for name, label in JOB_LABELS.items():
        protograf_seconds = seconds_by_job.get(f"peer {name}")
        print_row(
            label,
            f"{seconds_by_job[name]:.2f} ({ratio_by_job[name]:.1f})",
            f"{protograf_seconds:.2f}" if protograf_seconds else "",
        )
    print()
    print_header("map", "200 nodes", "2,000 nodes")
    for kind in MAP_KINDS:
        small_job, large_job = f"{kind} 200", f"{kind} 2000"
        print_row(
            kind,
            f"{seconds_by_job[small_job]:.2f} s ({ratio_by_job[small_job]:.1f})",
            f"{seconds_by_job[large_job]:.1f} s, {megabytes_by_job[large_job]:.0f} MB",
        )
    print(f"\nA big board's PNG export takes {megabytes_by_job['big png']:.0f} MB.")


def main():
    compileall.compile_dir(ROOT / "boardgen", quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as directory:
        commands = build_commands(Path(directory))
        # The runs are interleaved, so that machine load affects all commands equally.
        samples = [
            {name: measure_command(command, directory) for name, command in commands.items()}
            for _ in range(REPETITIONS)
        ]
    print_tables(samples)


if __name__ == "__main__":
    main()
