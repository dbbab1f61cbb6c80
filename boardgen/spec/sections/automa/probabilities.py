"""Parses the `chance` column of a queue's cards. Only a playtest uses it; a build prints it as a stat."""

import re

from boardgen.diagnostics.errors import Problem, SpecError
from boardgen.model.custom_content import CustomDeck

_NUMBER = r"(\d{1,6}(?:[.,]\d*)?|[.,]\d+)"
_PROBABILITY_PATTERN = re.compile(rf"{_NUMBER}\s*(?:(%)|(?:/|in)\s*{_NUMBER})?")


def read_trigger_probabilities(pile: CustomDeck) -> list[float] | None:
    """Return each card's probability of triggering in a turn, or None if `pile` has no such column."""
    if not any(card.chance and card.chance[0] for card in pile.cards):
        return None
    cells = [card.chance or ("", card.location) for card in pile.cards]
    texts = [text for text, _ in cells]
    are_integers = all(map(str.isdecimal, texts))
    any_exceeds_one = any(text.strip("0") not in ("", "1") for text in texts)
    if are_integers and any_exceeds_one:
        texts = [f"{text}%" for text in texts]
    probabilities = [_parse_probability(text) for text in texts]
    problems = [
        Problem.from_location(location, f"the chance of '{card.name}' is '{text}'; write one like 30%, 0.3 or 1/6")
        for card, (text, location), probability in zip(pile.cards, cells, probabilities)
        if not 0 <= probability <= 1
    ]
    if problems:
        raise SpecError(problems)
    return probabilities


def _parse_probability(text: str) -> float:
    """Return the probability that `text` gives, or -1 if it cannot be parsed."""
    match = _PROBABILITY_PATTERN.fullmatch(text.lower())
    if not match:
        return -1
    numerator, percent_sign, denominator_text = match.groups()
    denominator = 100.0 if percent_sign else _parse_decimal(denominator_text or "1")
    if not denominator:
        return -1
    return _parse_decimal(numerator) / denominator


def _parse_decimal(text: str) -> float:
    return float(text.replace(",", "."))
