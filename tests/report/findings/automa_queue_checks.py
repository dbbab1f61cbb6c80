"""Check the claims about an automa's queue against an independent simulation of the manual's turn."""

import random
from collections import defaultdict
from functools import cache
from statistics import mean

import pytest

from boardgen.report.findings.codes import Code
from tests.report.findings.registry import register_check

TURN_COUNT = 20_000


@cache
def simulate_queue(case, limit=None):
    """Return, for each card, the turns that it waited each time it was queued, or None if evicted."""
    automa = case.spec["automa"]
    limit = limit or automa["queue"]["limit"]
    rng = random.Random(1)
    discards = [card for card in automa["cards"] for _ in range(card["count"])]
    draw_pile = []
    queue = []
    waits_by_card = defaultdict(list)
    for turn in range(TURN_COUNT):
        if not draw_pile:
            draw_pile, discards = discards, []
            rng.shuffle(draw_pile)
        queue += [(draw_pile.pop(), turn)] if draw_pile else []
        rolls = defaultdict(rng.random)
        played = [entry for entry in queue if rolls[entry[0]["trigger"].lower()] < entry[0]["chance"]]
        queue = [entry for entry in queue if entry not in played]
        evicted = [queue.pop(0) for _ in range(len(queue) - limit)]
        for card, queued_turn in played + evicted:
            waits_by_card[card["name"]].append(turn - queued_turn if (card, queued_turn) in played else None)
            discards.append(card)
    return waits_by_card


def compute_eviction_rate(waits):
    return mean(wait is None for wait in waits)


def flatten_waits(waits_by_card):
    return [wait for waits in waits_by_card.values() for wait in waits]


@register_check(Code.EVICTION_RATE)
def check_eviction_rate(case, rate):
    assert rate == pytest.approx(compute_eviction_rate(flatten_waits(simulate_queue(case))), abs=0.03)


@register_check(Code.EVICTION_RATE_WITH_LIMIT)
def check_eviction_rate_with_limit(case, limit, rate):
    assert rate == pytest.approx(compute_eviction_rate(flatten_waits(simulate_queue(case, limit))), abs=0.03)


@register_check(Code.MEAN_WAIT)
def check_mean_wait(case, turns):
    waits = [wait for wait in flatten_waits(simulate_queue(case)) if wait is not None]
    assert turns == pytest.approx(mean(waits), rel=0.1, abs=0.1)


@register_check(Code.OFTEN_EVICTED)
def check_often_evicted_cards(case, cards):
    for name, waits in simulate_queue(case).items():
        assert compute_eviction_rate(waits) > 0.45 if name in cards else compute_eviction_rate(waits) < 0.55


@register_check(Code.INCONSISTENT_CHANCES)
def check_inconsistent_chances(case, triggers):
    chances = defaultdict(set)
    for card in case.spec["automa"]["cards"]:
        chances[card["trigger"].lower()].add(card["chance"])
    assert triggers == sorted(trigger for trigger, values in chances.items() if len(values) > 1)


@register_check(Code.QUEUE_NOT_PLAYED, Code.ADD_CHANCE_COLUMN)
def check_chance_column_is_missing(case):
    assert not any("chance" in card for card in case.spec["automa"]["cards"])
