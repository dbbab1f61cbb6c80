"""Builds the Pursuit and Search decks. A card's range is the distance that its IF compares against."""

from collections import Counter
from itertools import product

from boardgen.diagnostics.errors import make_spec_error
from boardgen.engine.cards import ConditionalCard
from boardgen.model.guard_cards import ACTIONS_BY_DECK, MIN_DECK_SIZE
from boardgen.model.mission import DeckSettings, Mission
from boardgen.routing.hex_sight import compute_obstacle_distance
from boardgen.routing.sight import make_sight

_NODE_SAMPLE_SIZE = 200  # enough to estimate the distribution of distances


def _get_default_weights(mission: Mission, deck_key: str) -> dict[tuple[str, str], int]:
    """Return the weight of each (THEN, ELSE) pair of `deck_key`, before the designer's overrides."""
    pairs = list(product(*ACTIONS_BY_DECK[deck_key]))
    if deck_key == "search":
        # Favor "forward", since a searching guard that rarely moves is no threat.
        return {(then_action, else_action): 3 if then_action == "forward" else 1 for then_action, else_action in pairs}
    # A ("strafe", "rotate") card never catches the player. Node maps need more, as most sightings there are one step
    # away.
    non_catching_weight = 3 if mission.map.hex_map else 10
    weights = dict.fromkeys(pairs, 3)
    weights["strafe", "rotate"] = non_catching_weight
    return weights


def _sample_sight_distances(mission: Mission) -> list[int]:
    sight = make_sight(mission)
    distances = []
    if not mission.map.hex_map:
        distances += [
            edge.length
            for edge in mission.map.edges
            if edge.passability.sight and edge.length <= mission.vision_ranges[-1]
        ]
    for node in _sample_nodes(mission):
        distances += [distance for distance in sight.find_visible_nodes([node]).values() if distance]
    return distances


def build_pursuit_deck(mission: Mission, *other_missions: Mission) -> tuple[ConditionalCard, ...]:
    """Return the deck for `mission` and `other_missions`, which is empty if guards see no other node."""
    distances = [
        distance for each_mission in (mission, *other_missions) for distance in _sample_sight_distances(each_mission)
    ]
    if not distances:
        return ()
    # Range 0 lets a pursuing guard step onto an adjacent player.
    return _build_conditional_deck(
        mission, "pursuit", "PU", [0, *_compute_quantile_ranges(distances, 2)], max(distances)
    )


def _sample_obstacle_distances(mission: Mission) -> list[int]:
    if grid := mission.map.hex_map:
        return [compute_obstacle_distance(grid, node, side) for node in _sample_nodes(mission) for side in range(6)]
    return [edge.length for edge in mission.map.edges if edge.passability.guards] or [1]


def build_search_deck(mission: Mission, *other_missions: Mission) -> tuple[ConditionalCard, ...]:
    distances = [
        distance for each_mission in (mission, *other_missions) for distance in _sample_obstacle_distances(each_mission)
    ]
    if mission.map.hex_map:
        # Range 1 means that the next hex is free. Long ranges rarely match, so the guard would only turn.
        mean_distance = sum(distances) / len(distances)
        short_distances = [distance for distance in distances if distance <= 1 + mean_distance]
        ranges = sorted({1, *_compute_quantile_ranges(short_distances, 3)})
        return _build_conditional_deck(mission, "search", "SE", ranges, max(distances))
    # Range 0 matches any walkable edge. Without range 0, a guard among the shortest edges could only turn.
    return _build_conditional_deck(
        mission, "search", "SE", [0, *_compute_quantile_ranges(distances, 2)], max(distances)
    )


def _sample_nodes(mission: Mission) -> list[str]:
    stride = 1 + len(mission.map.nodes) // _NODE_SAMPLE_SIZE
    return list(mission.map.nodes)[::stride]


def _compute_quantile_ranges(distances: list[int], max_count: int) -> list[int]:
    """Return up to `max_count` quantiles of `distances`, each less than the maximum distance."""
    max_distance = max(distances, default=0)
    shorter_distances = sorted(distance for distance in distances if distance < max_distance)
    if not shorter_distances:
        return []
    # Split the distances into `max_count` equal parts, and take the median of each.
    median_indices = [(2 * part + 1) * len(shorter_distances) // (2 * max_count) for part in range(max_count)]
    return sorted({shorter_distances[index] for index in median_indices})


def _build_conditional_deck(
    mission: Mission, deck_key: str, id_prefix: str, ranges: list[int], max_distance: int
) -> tuple[ConditionalCard, ...]:
    settings = mission.deck_settings.get(deck_key, DeckSettings(mission.location))
    if settings.ranges and max(settings.ranges) >= max_distance:
        raise make_spec_error(
            settings.location,
            f"nothing on a {deck_key} card is ever farther than {max(settings.ranges)} on this map; "
            f"use ranges from 0 to {max_distance - 1}",
        )
    if settings.ranges:
        ranges = list(settings.ranges)
    weight_by_action = dict(settings.weights)
    weight_by_pair = {
        (then_action, else_action): default_weight
        * weight_by_action.get(then_action, 1)
        * weight_by_action.get(else_action, 1)
        for (then_action, else_action), default_weight in _get_default_weights(mission, deck_key).items()
    }
    # Start with one card of each pair, then apportion the rest by the Sainte-Laguë method.
    count_by_pair = Counter(weight_by_pair.keys())
    card_count = settings.size or MIN_DECK_SIZE
    while count_by_pair.total() < card_count:
        next_pair = max(weight_by_pair, key=lambda pair: weight_by_pair[pair] / (count_by_pair[pair] + 0.5))
        count_by_pair[next_pair] += 1
    cards = []
    for index, (then_action, else_action) in enumerate(count_by_pair.elements()):
        card_range = ranges[index % len(ranges)]
        cards.append(ConditionalCard(f"{id_prefix}{index + 1:02}", card_range, then_action, else_action))
    return tuple(cards)
