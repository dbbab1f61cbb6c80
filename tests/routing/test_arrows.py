"""Tests for the routing table, arrows and pips, including a brute-force comparison."""

import itertools
import math

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgen
from boardgen import lazy_imports
from boardgen.routing.arrows import compute_routing
from tests.support.map_generators import COLORS
from tests.support.project_files import MUSEUM_PATH, SQUARE_SPEC


def make_random_spec(rng):
    """Return a ring with chords, so every node is reachable; lengths of 1 and 2 make ties common."""
    names = [f"n{index}" for index in range(rng.randint(4, 9))]
    ring = list(zip(names, names[1:] + names[:1]))
    chords = [pair for pair in itertools.combinations(names, 2) if pair not in ring and pair[::-1] not in ring]
    pairs = ring + [pair[:: rng.choice([1, -1])] for pair in rng.sample(chords, min(len(chords), rng.randint(1, 7)))]
    return {
        "paths": [{"from": a, "to": b, "length": rng.randint(1, 2), "one_way": rng.random() < 0.4} for a, b in pairs],
        "patrols": {color: [rng.choice(names)] for color in COLORS[: rng.randint(1, 4)]},
        "destinations": {color: rng.sample(names, 2) for color in COLORS[4 : rng.randint(4, 6)]},
        "rules": {"metric": rng.choice(["length", "steps"])},
    }


def find_best_first_steps(spec, node, targets):
    """Return the distance from `node` to `targets` and the optimal first steps, by brute force."""
    adjacency = {}
    for edge in spec["paths"]:
        cost = edge["length"] if spec["rules"]["metric"] == "length" else 1
        adjacency.setdefault(edge["from"], {})[edge["to"]] = cost
        if not edge["one_way"]:
            adjacency.setdefault(edge["to"], {})[edge["from"]] = cost

    def compute_remaining_cost(path):
        if path[-1] in targets:
            return 0
        costs_via_neighbors = (
            cost + compute_remaining_cost([*path, neighbor])
            for neighbor, cost in adjacency[path[-1]].items()
            if neighbor not in path
        )
        return min(costs_via_neighbors, default=math.inf)

    costs = {neighbor: cost + compute_remaining_cost([node, neighbor]) for neighbor, cost in adjacency[node].items()}
    return min(costs.values()), [neighbor for neighbor in costs if costs[neighbor] == min(costs.values())]


@settings(max_examples=120)
@given(spec=st.randoms(use_true_random=True).map(make_random_spec))
@pytest.mark.slow
def test_arrows_match_brute_force_and_are_minimal(write_file, spec):
    game = boardgen.load(write_file(spec))
    routing = compute_routing(game.mission)
    for node in game.nodes:
        node_arrows = [(arrow.color_name, arrow.to) for arrow in routing.arrows if arrow.node == node]
        choices = []
        for color, targets in (spec["patrols"] | spec["destinations"]).items():
            if node not in targets:
                distance, steps = find_best_first_steps(spec, node, targets)
                assert (dict(node_arrows).get(color) or dict(node_arrows)["white"]) in steps
                assert routing.table[node][color].distance == distance
                choices.append(steps)
        min_arrow_count = min(
            len(selection) + 1 - max(map(selection.count, selection), default=1)
            for selection in itertools.product(*choices)
        )
        assert len(node_arrows) == min_arrow_count
        assert ("white" in dict(node_arrows)) == (min_arrow_count < len(choices))


def test_museum_has_50_arrows():
    assert len(compute_routing(boardgen.load(MUSEUM_PATH).mission).arrows) == 50


def test_patrol_arrows_follow_patrol_and_are_never_white(write_file):
    patrols = {"red": list("ADCB"), "blue": {"beat": list("ABC")}, "green": ["A"]}
    table = boardgen.route(write_file(SQUARE_SPEC | {"patrols": patrols}))
    assert [table[node]["red"] for node in "ABCD"] == [boardgen.Route(to, 0) for to in "DABC"]
    assert [(table[node]["blue"].to, table[node]["blue"].back) for node in "ABC"] == [
        ("B", None),
        ("C", "A"),
        (None, "B"),
    ]
    assert table["A"]["green"] == boardgen.Route(None, 0)


def test_pips_show_nearest_patrol_and_ignore_destinations(write_file):
    spec = SQUARE_SPEC | {"patrols": {"red": ["A"], "blue": ["C"]}, "destinations": {"black": ["D"]}}
    assert compute_routing(boardgen.load(write_file(spec)).mission).pips == {"B": "red", "D": "blue"}


def test_routing_runs_one_dijkstra_search_per_color(monkeypatch):
    game, calls, original_search = boardgen.load(MUSEUM_PATH), [], nx.multi_source_dijkstra_path_length
    monkeypatch.setattr(
        lazy_imports.nx, "multi_source_dijkstra_path_length", lambda *args: calls.append(1) or original_search(*args)
    )
    boardgen.route(game)
    assert len(calls) == 4
