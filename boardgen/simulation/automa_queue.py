"""Simulates an automa's queue, to measure how long cards wait and how many are evicted unplayed."""

import random
from collections import Counter
from dataclasses import dataclass, field

from boardgen.model.custom_content import CustomCard, CustomDeck

TURNS_PER_GAME = 20


@dataclass
class QueueStatistics:
    max_length: int
    turn_count: int
    play_counts: Counter[str] = field(default_factory=Counter)
    eviction_counts: Counter[str] = field(default_factory=Counter)
    wait_turns: Counter[str] = field(default_factory=Counter)  # totals for the played cards

    def compute_mean_wait(self, card_name: str | None = None) -> float | None:
        wait_turns = self._get_count(self.wait_turns, card_name)
        play_count = self._get_count(self.play_counts, card_name)
        return wait_turns / play_count if play_count else None

    def compute_eviction_rate(self, card_name: str | None = None) -> float:
        eviction_count = self._get_count(self.eviction_counts, card_name)
        play_count = self._get_count(self.play_counts, card_name)
        return eviction_count / max(1, eviction_count + play_count)

    @staticmethod
    def _get_count(counts: Counter[str], card_name: str | None) -> int:
        return counts.total() if card_name is None else counts[card_name]


def simulate_queue(
    deck: CustomDeck, probabilities: list[float], max_length: int, game_count: int, seed: int
) -> QueueStatistics:
    """In each turn, enqueue a card, fire triggers at random, and trim the queue to `max_length`."""
    rng = random.Random(f"queue {seed}")
    statistics = QueueStatistics(max_length, game_count * TURNS_PER_GAME)
    discards = [(card, probability) for card, probability in zip(deck.cards, probabilities) for _ in range(card.count)]
    draw_pile: list[tuple[CustomCard, float]] = []
    queue: list[tuple[CustomCard, float, int]] = []
    for turn in range(statistics.turn_count):
        if not draw_pile:
            draw_pile = rng.sample(discards, len(discards))
            discards = []
        if draw_pile:
            queue.append((*draw_pile.pop(), turn))
        roll_by_trigger: dict[str, float] = {}  # one per trigger, shared by all the cards that name it
        waiting_entries = []
        for card, probability, enqueued_turn in queue:
            trigger = card.trigger.casefold() or card.name
            if roll_by_trigger.setdefault(trigger, rng.random()) < probability:
                statistics.play_counts[card.name] += 1
                statistics.wait_turns[card.name] += turn - enqueued_turn
                discards.append((card, probability))
            else:
                waiting_entries.append((card, probability, enqueued_turn))
        for card, probability, _ in waiting_entries[:-max_length]:
            statistics.eviction_counts[card.name] += 1
            discards.append((card, probability))
        queue = waiting_entries[-max_length:]
    return statistics
