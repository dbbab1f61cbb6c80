"""Tests that each limit is enforced before the expensive build steps, and is documented."""

import io
import re
import zipfile

import pytest
from PIL import Image

import boardgen
from boardgen.cards.typesetting import custom_cards
from boardgen.design.proposals import patrols
from boardgen.diagnostics import limits
from boardgen.layout import map_layout
from tests.support.project_files import ROOT

CHAIN_EDGES_YAML = "paths:\n" + "".join(f"- [n{index}, n{index + 1}]\n" for index in range(999))
SCATTERED_NODES_YAML = "nodes:\n" + "".join(
    f"  n{index}: [{index * index * 31 % 1009}, {index**3 % 997}]\n" for index in range(1000)
)
SENTRY_YAML = "patrols: {red: [n0]}"


def make_oversized_workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(limits.FILE_BYTES + 1))
    return data.getvalue()


def make_chain_spec(*nodes):
    return {
        "nodes": {f"n{index}": node for index, node in enumerate(nodes)},
        "paths": [[f"n{index}", f"n{index + 1}"] for index in range(len(nodes) - 1)],
        "patrols": "auto",
        "mission": {"goals": "all"},
    }


OVER_LIMIT_CASES = {
    "5 m a side; use a smaller `size`": ("hex: {size: 60mm, grid: ['" + "." * 90 + "']}\npatrols: auto", ""),
    "5 m a side; set a smaller `scale`": (
        f"{SCATTERED_NODES_YAML}{CHAIN_EDGES_YAML}layout: exact\nscale: 1cm\npatrols: auto",
        "",
    ),
    "times or more, over the limit of 2,000": (SCATTERED_NODES_YAML + CHAIN_EDGES_YAML + SENTRY_YAML, ""),
    "or more, over the limit of 2,000": (
        f"paths: {[[f'n{a}', f'n{b}'] for a in range(40) for b in range(a)]}\n{SENTRY_YAML}",
        "",
    ),
    "9 different items": (make_chain_spec(*({"item": f"key {index}"} for index in range(9))), ""),
    "9 goals": (make_chain_spec(*[{"role": "goal"}] * 9), ""),
    "13 goals and items together": (
        make_chain_spec(*({"role": "goal", "item": f"key {min(index, 5)}"} for index in range(7))),
        "",
    ),
    "coins": (make_chain_spec({}, {}) | {"rules": {"coins": 6}}, ""),
    "250,000 values": ("paths:\n" + "- [a, b, 1]\n" * 63_000, ""),
    "10,000 rows": ("decks: {a: table}", "name\n" + "c\n" * 20_000),
    "1,000 columns": ("decks: {a: table}", "name" + ",x" * 1000 + "\nc"),
    "2,000,000 cells": ("decks: {a: table}", "name" + "".join(f",h{index}" for index in range(900)) + "\nc" * 3000),
    "limit of 5,000": ("decks: {a: table}", "name,count,image\nA,1,a.png\nB,5000,a.png"),
    "100 MB unpacked": ("decks: {a: table}", make_oversized_workbook),
}


@pytest.fixture
def fail_on_expensive_steps(monkeypatch):
    for module, name in (
        (map_layout, "compute_routing"),
        (patrols, "propose_patrols"),
        (custom_cards, "make_card_bitmaps"),
    ):
        monkeypatch.setattr(module, name, lambda *_, name=name: pytest.fail(f"{name} was reached"))


@pytest.mark.parametrize(
    ("spec", "step"),
    [
        ("paths: [[A, B]]\npatrols: {red: [A]}", "compute_routing"),
        ("paths: [[A, B]]\npatrols: auto", "propose_patrols"),
        ("decks: {a: [Rope]}", "make_card_bitmaps"),
    ],
)
def test_spec_within_limits_reaches_expensive_step(write_file, fail_on_expensive_steps, spec, step):
    """Verify that the patched steps are called, so that the next test cannot pass vacuously."""
    with pytest.raises(pytest.fail.Exception, match=f"{step} was reached"):
        boardgen.check(write_file(spec))


@pytest.mark.parametrize("expected_message", OVER_LIMIT_CASES)
@pytest.mark.slow
def test_limit_error_is_raised_before_expensive_steps(write_file, fail_on_expensive_steps, expected_message):
    spec, table = OVER_LIMIT_CASES[expected_message]
    write_file(table() if callable(table) else table, "table")
    with pytest.raises(boardgen.SpecError, match=expected_message):
        boardgen.check(write_file(spec))


@pytest.mark.slow
def test_oversized_image_is_rejected_from_its_header(write_file, tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "a.png")
    write_file((tmp_path / "a.png").read_bytes()[:200], "a.png")
    with pytest.raises(boardgen.SpecError, match="limit of 64 megapixels"):
        boardgen.check(write_file("decks: {a: [{name: A, image: a.png}]}"))


def test_empty_spreadsheet_cells_count_toward_no_limit(write_file):
    write_file("name,text" + "," * 16_000 + "\nRope" + "," * 16_001 + "\n,,,,\n" * 20_000, "table.csv")
    assert [card.name for card in boardgen.load(write_file("decks: {a: table.csv}")).custom.decks[0].cards] == ["Rope"]


# Each limit's row in the manual's table.
MANUAL_ROW_BY_LIMIT = {
    "SPEC_BYTES": "the size of a spec, also with its aliases expanded, or of a CSV table",
    "SPEC_VALUES": "values in a spec, also with its aliases expanded",
    "NESTING": "levels of nesting in a spec",
    "NODES": "nodes",
    "PATHS": "paths",
    "CROSSINGS": "crossings of paths",
    "HEXES": "hexes",
    "TILES": "tiles in a modular set",
    "BOARD_SIDE": "a side of the board",
    "COLORS": "colours",
    "GUARDS": "guards",
    "LENGTH": "the length of a path",
    "VISION": "`vision` on a node board",
    "HEX_VISION": "`vision` on a hex board",
    "COUNTDOWN": "`countdown`",
    "LIVES": "`lives`",
    "ITEMS": "different items",
    "GOALS": "goals, where more than one is needed",
    "ITEMS_AND_GOALS": "items and such goals together, unless the goals have an order",
    "COINS": "`coins`",
    "CAMERAS": "cameras",
    "CAMERA_STEPS": "steps of a camera",
    "ROUNDS": "`rounds`",
    "SPEED": "`speed`",
    "DECK_CARDS": "cards in a guard deck",
    "RANGE": "a range in a guard deck",
    "WEIGHT": "the weight of an action in a guard deck",
    "CUSTOM_DECKS": "custom decks",
    "CARDS": "cards of your own, in all",
    "TOKENS": "tokens of one kind",
    "PILES": "piles of an automa",
    "QUEUE": "cards in an automa's queue",
    "TRIGGER_DRAW": "cards that an automa draws for a trigger",
    "ROWS": "rows in a table",
    "COLUMNS": "columns in a table",
    "CELLS": "cells in a table",
    "CARD_CHARS": "characters in one cell of a table",
    "TOKEN_CHARS": "characters in a token's name",
    "VERSION_CHARS": "characters in the version",
    "NAME_CHARS": "characters in a name or a label",
    "LINE_CHARS": "characters in any other line of text",
    "INTRO_CHARS": "characters in the intro or a chapter",
    "PAGE_CHARS": "characters in a page of your own",
    "MISSIONS": "missions in a campaign",
    "FILE_BYTES": "a picture's or a font's file, or a workbook when it is unpacked",
    "RASTER_PIXELS": "any other picture of pixels",
    "JPEG_PIXELS": "a JPEG picture",
    "SVG_DEPTH": "levels of nesting in an SVG",
    "SVG_ELEMENTS": "elements in an SVG, with each `use` expanded",
    "SVG_FILTER_STEPS": "steps in one SVG filter",
    "SVG_OCTAVES": "octaves of an SVG's turbulence",
    "SVG_KERNEL_ORDER": "the order of an SVG's convolution",
    "SVG_MORPHOLOGY_PERCENT": "the radius of an SVG's morphology filter, in % of the picture's longer side",
    "SVG_SECONDS": "seconds to draw one SVG",
    "TEMPLATE_BOXES": "boxes in a template",
    "EXPORT_PIXELS": "an exported image",
    "GAMES": "games in a playtest",
}
UNIT_BY_LIMIT = {
    "SPEC_BYTES": (1e6, "MB"),
    "FILE_BYTES": (1e6, "MB"),
    "EXPORT_PIXELS": (1e6, "megapixels"),
    "RASTER_PIXELS": (1e6, "megapixels"),
    "JPEG_PIXELS": (1e6, "megapixels"),
    "BOARD_SIDE": (1e3, "m"),
}


def format_limit(name):
    limit = getattr(limits, name)
    if name not in UNIT_BY_LIMIT:
        return f"{limit:,}"
    divisor, unit = UNIT_BY_LIMIT[name]
    return f"{limit / divisor:.10g} {unit}"


def parse_table_rows(text):
    """Return the cells of each row of every Markdown table in `text`, without header rows."""
    rows = []
    for line in text.splitlines():
        if re.fullmatch(r"[|:\s-]*---[|:\s-]*\|", line):
            rows.pop()
        elif line.startswith("|"):
            cells = re.split(r"(?<!\\)\|", line)[1:-1]
            rows.append([cell.strip() for cell in cells])
    return rows


def test_every_limit_is_documented():
    assert set(MANUAL_ROW_BY_LIMIT) == {name for name in vars(limits) if name.isupper()}
    sections = re.split(r"(?m)^#+ (.*)\n", (ROOT / "docs/spec.md").read_text("utf-8"))
    documented_rows = parse_table_rows(sections[sections.index("Limits") + 1])
    assert sorted(documented_rows) == sorted([row, format_limit(name)] for name, row in MANUAL_ROW_BY_LIMIT.items())
