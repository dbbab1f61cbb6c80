"""Builds the Patrol deck, whose cards are balanced permutations of the patrol colors."""

import math
import random
from dataclasses import dataclass, field

from boardgen.engine.cards import PatrolCard
from boardgen.model.game import Game
from boardgen.model.guard_cards import MIN_DECK_SIZE, get_min_patrol_deck_size
from boardgen.model.map import Patrol
from boardgen.routing.sight import find_junctions

_SHUFFLE_ATTEMPTS = 8


@dataclass(frozen=True)
class SharedPatrolCard(PatrolCard):
    """A campaign's Patrol card. It holds its patrols, because a mission may lack some of its colors."""

    patrols: tuple[Patrol, ...] = field(compare=False)  # one for each name in `color_order`


def build_patrol_deck(game: Game) -> tuple[PatrolCard, ...]:
    """Return the Patrol deck of `game`, which is empty if the map has no junction."""
    if not find_junctions(game.mission) and not (game.arena and find_junctions(game.arena.mission)):
        return ()
    settings = game.mission.deck_settings.get("patrol")
    return build_patrol_cards([patrol.name for patrol in game.map.patrols], settings.size if settings else None)


def build_patrol_cards(color_names: list[str], card_count: int | None = None) -> tuple[PatrolCard, ...]:
    """Return `card_count` cards, by default the fewest balanced sets that reach MIN_DECK_SIZE."""
    set_size = get_min_patrol_deck_size(len(color_names))
    card_count = card_count or math.ceil(MIN_DECK_SIZE / set_size) * set_size
    rng = random.Random(0)
    orders: list[tuple[str, ...]] = []
    while len(orders) < card_count:
        # Choose the shuffle that duplicates the fewest existing cards.
        candidates = []
        for _ in range(_SHUFFLE_ATTEMPTS):
            shuffled_names = sorted(color_names, key=lambda _: rng.random())
            candidates.append(_build_balanced_orders(shuffled_names))
        orders += min(candidates, key=lambda candidate: len(set(candidate) & set(orders)))
    # Sort, so that alternating left and right also splits each leading color's cards evenly.
    orders.sort(key=lambda order: [color_names.index(name) for name in order])
    return tuple(
        PatrolCard(f"PA{index + 1:02}", order, "right" if index % 2 else "left") for index, order in enumerate(orders)
    )


def _build_balanced_orders(names: list[str]) -> list[tuple[str, ...]]:
    """Return a Williams design: each name is first equally often, and each order has its reverse."""
    name_count = len(names)
    # 0, 1, -1, 2, -2, and so on.
    index_offsets = [(index + 1) // 2 if index % 2 else -(index // 2) for index in range(name_count)]
    orders = []
    for shift in range(name_count):
        orders.append(tuple(names[(shift + index_offset) % name_count] for index_offset in index_offsets))
    if name_count % 2:  # an even count already includes the reverses
        orders += [order[::-1] for order in orders]
    return orders
