"""Count the effects of guard cards in seeded games with a player who moves at random."""

import random
from collections import Counter

from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.engine.events import DrewCard, EvaluatedPursuitCard
from boardgen.simulation.dealer import make_dealer


def count_card_effects(level, game_count):
    """Count draws and their effects, keyed by card id prefix: PA (Patrol), PU (Pursuit) or SE (Search)."""
    counts = Counter()
    for seed in range(game_count):
        game_counts = _count_effects_in_game(level, seed)
        counts.update(game_counts)
        counts["games with a search"] += game_counts["SE"] > 0
    return counts


def _count_effects_in_game(level, seed):
    counts = Counter()
    dealer = make_dealer(level, seed)
    rng = random.Random(seed)
    state = create_initial_state(level)
    while not state.outcome:
        previous_state = state
        state, events = apply_move(level, state, rng.choice(get_legal_moves(level, state)), dealer.draw_card)
        for event in events:
            if isinstance(event, EvaluatedPursuitCard):
                counts["outside the cone"] += event.distance is None
                counts["too near"] += event.distance is not None and event.distance <= event.range
            if isinstance(event, DrewCard):
                guard_before = previous_state.guards[event.guard - 1]
                guard_after = state.guards[event.guard - 1]
                deck_prefix = event.card.id[:2]
                counts[deck_prefix] += 1
                counts[deck_prefix, "on the player"] += guard_after.node == state.player
                counts[deck_prefix, "idle"] += (guard_before.node, guard_before.facing) == (
                    guard_after.node,
                    guard_after.facing,
                )
                counts[deck_prefix, "a choice"] += (
                    len(level.guard_controller.get_move_probabilities(guard_before, state.player)) > 1
                )
    return counts
