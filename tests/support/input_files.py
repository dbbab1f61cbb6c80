"""The directory of small input files, each of which shows one case."""

from pathlib import Path

INPUT_DIRECTORY = Path(__file__).parent.parent / "inputs"
