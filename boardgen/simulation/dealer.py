"""Deals guard cards from shuffled decks, and reshuffles a deck when it is empty."""

import random

from boardgen.engine.cards import GuardCard, GuardDecks
from boardgen.engine.loaded_level import LoadedLevel


class Dealer:
    def __init__(self, decks: GuardDecks, rng: random.Random) -> None:
        self.decks = decks
        self.rng = rng
        self.piles: dict[str, list[GuardCard]] = {name: [] for name in decks}

    def draw_card(self, deck_name: str) -> GuardCard:
        if not (pile := self.piles[deck_name]):
            pile += self.decks[deck_name]
            self.rng.shuffle(pile)
        return pile.pop()


def make_dealer(level: LoadedLevel, seed: int | str) -> Dealer:
    return Dealer(level.decks, random.Random(f"cards {seed}"))
