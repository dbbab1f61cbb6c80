"""Tests that patrol colors and symbols are easy to distinguish."""

from itertools import combinations

import pytest
from coloraide import Color

from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.patrol_symbols import draw_patrol_symbol
from boardgen.graphics.shapes import Drawing
from boardgen.model.colors import PATROL_COLORS, PATROL_SYMBOLS
from boardgen.model.map import Patrol
from tests.support.output_readers import make_color_mask, render_pdf_page


@pytest.mark.parametrize("deficiency", ["protan", "deutan", "tritan"])
def test_named_colors_are_distinct_under_color_blindness(deficiency):
    simulated_color_by_name = {name: Color(color).filter(deficiency).fit() for name, color in PATROL_COLORS.items()}
    assert [
        (a, b)
        for a, b in combinations(simulated_color_by_name, 2)
        if simulated_color_by_name[a].delta_e(simulated_color_by_name[b], method="2000") < 10
    ] == []


def test_patrol_symbols_have_distinct_shapes():
    def render_symbol_mask(name):
        patrol = Patrol("", "#FFFFFF", name, "loop", (), 1, None)
        return make_color_mask(
            render_pdf_page(render_pdf([Drawing((12, 12), draw_patrol_symbol(patrol, 6 + 6j, 10, "#000000"))], "", "")),
            "#000000",
        )

    mask_by_symbol = {name: render_symbol_mask(name) for name in PATROL_SYMBOLS}
    for a, b in combinations(mask_by_symbol, 2):
        assert (mask_by_symbol[a] & mask_by_symbol[b]).sum() / (mask_by_symbol[a] | mask_by_symbol[b]).sum() < 0.8, (
            a,
            b,
        )
