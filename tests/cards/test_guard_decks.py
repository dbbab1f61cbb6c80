"""Test the composition of the Patrol, Pursuit and Search decks."""

from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

import boardgen
from boardgen.cards.guard_decks.builder import build_guard_decks
from tests.support.map_generators import COLORS, generate_map_spec
from tests.support.project_files import SQUARE_SPEC


@pytest.mark.parametrize("color_count", range(1, 13))
def test_patrol_deck_is_balanced_across_colors_and_turns(write_file, color_count):
    colors = COLORS[:color_count]
    spokes = [["hub", f"end {index}"] for index in range(3)]
    patrols = {color: {"beat": spokes[index % 3]} for index, color in enumerate(colors)}
    patrols[colors[0]] = {"beat": ["end 0", "hub", "end 1"]}
    patrols[colors[-1]] = {"beat": ["end 2", "hub"]}
    # A single color has a junction only when a tile set gives it a fork.
    spec = {"paths": spokes, "patrols": patrols} if color_count > 1 else {"tiles": 12, "patrols": colors}
    cards = build_guard_decks(boardgen.load(write_file(spec)))["patrol"]
    assert 12 <= len(cards) <= 22
    assert all(sorted(card.color_order) == sorted(colors) for card in cards)
    assert Counter(card.color_order[0] for card in cards) == dict.fromkeys(colors, len(cards) / color_count)
    for a, b in combinations(colors, 2):
        assert 2 * sum(card.color_order.index(a) < card.color_order.index(b) for card in cards) == len(cards)
    assert 2 * sum(card.turn == "left" for card in cards) == len(cards)


@pytest.mark.parametrize("vision", [2, 3, 7, 50])
@pytest.mark.parametrize("kind", ["grid", "building", "towns"])
def test_decks_have_every_action_pair_and_satisfiable_ranges(write_file, kind, vision):
    spec = generate_map_spec(kind, 20) | {"rules": {"vision": vision}}
    decks = build_guard_decks(boardgen.load(write_file(spec)))
    graph = nx.Graph()
    graph.add_weighted_edges_from(spec["paths"])
    max_sight_distance = max(
        distance for _, distances in nx.all_pairs_dijkstra_path_length(graph, vision) for distance in distances.values()
    )
    for deck, expected_counts, range_limit in (
        ("pursuit", [2, 2, 2, 1, 5], max_sight_distance),
        ("search", [3, 3, 3, 1, 1, 1], max(edge[2] for edge in spec["paths"])),
    ):
        assert list(Counter((card.then_action, card.else_action) for card in decks[deck]).values()) == expected_counts
        assert all(0 <= card.range < range_limit for card in decks[deck])
    assert len({card.id for cards in decks.values() for card in cards}) == sum(map(len, decks.values()))


def test_search_ranges_allow_movement_on_short_edges(write_file):
    edges = [["A", "B", 1], ["B", "C", 1], ["C", "D", 1], ["D", "A", 3]]
    cards = build_guard_decks(boardgen.load(write_file(SQUARE_SPEC | {"paths": edges})))["search"]
    assert Counter(card.range for card in cards) == {0: 6, 1: 6}


def test_spec_sets_deck_size_ranges_and_weights(write_file):
    spec = SQUARE_SPEC | {"decks": {"pursuit": {"size": 18, "ranges": [1], "weights": {"forward-twice": 2}}}}
    cards = build_guard_decks(boardgen.load(write_file(spec)))["pursuit"]
    assert Counter(card.then_action for card in cards) == {"forward": 4, "forward-twice": 8, "strafe": 6}
    assert {card.range for card in cards} == {1}


def test_zero_vision_omits_pursuit_deck_with_warning(build_kit):
    result = build_kit(SQUARE_SPEC | {"rules": {"vision": 0}})
    assert any("no Pursuit deck" in warning for warning in result.warnings)
    assert b'"pursuit": []' in (result.folder / "cards.json").read_bytes()
