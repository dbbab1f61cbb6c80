"""Paths and contents of the project's examples and manual."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
MUSEUM_PATH = ROOT / "layouts" / "museum.yaml"
# The museum spec without its theme, for tests that add a theme or measure blank paper.
PLAIN_MUSEUM_YAML = MUSEUM_PATH.read_text("utf-8").partition("\ntheme:")[0]
BANK_PATH = ROOT / "layouts" / "bank.yaml"
MANUAL_PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL_TEXT = "\n".join(page.read_text("utf-8") for page in MANUAL_PAGES)
SQUARE_SPEC = {
    "nodes": {"A": [0, 0], "B": [1, 0], "C": [1, 1], "D": [0, 1]},
    "paths": [["A", "B", 1], ["B", "C", 2], ["C", "D", 1], ["D", "A", 3]],
    "patrols": {"red": ["A", "B", "C", "D"]},
}
