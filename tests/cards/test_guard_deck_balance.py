"""Test guard deck balance: a pursuit can be escaped, and every deck and IF condition has an effect."""

from functools import cache

import pytest

import boardgen
from boardgen.simulation.levels import build_level
from tests.support.card_statistics import count_card_effects
from tests.support.project_files import MUSEUM_PATH

GAME_COUNT = 300
pytestmark = pytest.mark.parametrize("example", ["museum", "ice-station", "foundry"])


@cache
def count_example_effects(example):
    return count_card_effects(build_level(boardgen.load(MUSEUM_PATH.with_stem(example)), "cards"), GAME_COUNT)


@pytest.mark.slow
def test_pursuit_card_catch_rate_is_between_one_eighth_and_one_third(example):
    counts = count_example_effects(example)
    assert 1 / 8 < counts["PU", "on the player"] / counts["PU"] <= 1 / 3


@pytest.mark.slow
def test_both_pursuit_conditions_sometimes_fail(example):
    counts = count_example_effects(example)
    assert min(counts["outside the cone"], counts["too near"]) > counts["PU"] / 20


def test_search_is_frequent_and_rarely_idle(example):
    counts = count_example_effects(example)
    assert counts["games with a search"] > GAME_COUNT / 3
    assert counts["SE", "idle"] < counts["SE"] / 8


def test_most_patrol_and_search_draws_have_several_outcomes(example):
    counts = count_example_effects(example)
    assert [deck for deck in ("PA", "SE") if counts[deck, "a choice"] < 0.9 * counts[deck]] == []
