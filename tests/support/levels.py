"""Build levels for engine tests without laying out a board, which takes most of the time."""

import cmath
import json
import math
import tempfile
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

import boardgen
from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level, build_card_level

SEEDS = st.integers(0, 10**6)


def load_spec(spec):
    """Return the `Game` loaded from `spec`, which is YAML text or a dict."""
    return _load_spec_text(spec if isinstance(spec, str) else json.dumps(spec))


@cache
def _load_spec_text(text):
    with tempfile.TemporaryDirectory() as directory:
        (spec_path := Path(directory, "spec.yaml")).write_text(text, "utf-8")
        return boardgen.load(spec_path)


def _is_valid_spec(spec):
    try:
        load_spec(spec)
    except boardgen.SpecError:
        return False
    return True


def make_spec_strategy(generate_spec):
    """Return a strategy for the valid specs of `generate_spec`. A random hex patrol may have no route."""
    return SEEDS.map(generate_spec).filter(_is_valid_spec)


def build_test_level(spec, play_mode):
    """Return the level of `spec`. In card mode, each node's edges are evenly spaced, in the spec's order."""
    game = load_spec(spec)
    routing = compute_routing(game.mission)
    if play_mode == "arrows":
        return build_arrow_level(game.mission, routing)
    headings = {
        node: {neighbor: cmath.rect(1, math.tau * index / len(edges)) for index, neighbor in enumerate(edges)}
        for node, edges in game.map.adjacency.items()
    }
    return build_card_level(game.mission, routing, build_guard_decks(game), headings)
