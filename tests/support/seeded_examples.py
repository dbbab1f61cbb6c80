"""Hypothesis settings for tests in which each example lays out a board or builds a kit."""

from hypothesis import Phase, settings
from hypothesis import strategies as st

SEEDS = st.integers(0, 999)


def limit_examples(count):
    """Return settings that generate `count` examples without shrinking: a smaller seed gives no simpler map."""
    return settings(max_examples=count, phases=[Phase.explicit, Phase.generate])
