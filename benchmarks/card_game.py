"""Measures the effect of the guard cards in three example games."""

from pathlib import Path

import boardgen
from boardgen.simulation.balance import make_careful_player
from boardgen.simulation.coverage import estimate_card_coverage
from boardgen.simulation.game_series import play_series
from boardgen.simulation.levels import build_level
from tests.support.card_statistics import count_card_effects

LAYOUTS_DIRECTORY = Path(__file__).parent.parent / "layouts"
EXAMPLES = ("museum", "ice-station", "foundry")
GAME_COUNT = 3000
CAREFUL_PLAYER_GAME_COUNT = 1000


def measure_fractions(example):
    level = build_level(boardgen.load(LAYOUTS_DIRECTORY / f"{example}.yaml"), "cards")
    effect_counts = count_card_effects(level, GAME_COUNT)
    player = make_careful_player(level, estimate_card_coverage(level, 0))
    seen_games = [game for game in play_series(level, player, CAREFUL_PLAYER_GAME_COUNT, 0).games if game.was_seen]
    caught_games = [game for game in seen_games if game.catch_nodes]
    return {
        "Pursuit cards that end on the player's node": effect_counts["PU", "on the player"] / effect_counts["PU"],
        "Pursuit cards drawn with the player outside the cone": effect_counts["outside the cone"] / effect_counts["PU"],
        "Pursuit cards drawn with the player too near for the IF": effect_counts["too near"] / effect_counts["PU"],
        "games in which a guard searches": effect_counts["games with a search"] / GAME_COUNT,
        "Search cards that neither move nor turn the guard": effect_counts["SE", "idle"] / effect_counts["SE"],
        "games with a sighting in which a careful player is also caught": len(caught_games) / len(seen_games),
    }


if __name__ == "__main__":
    columns = [measure_fractions(example) for example in EXAMPLES]
    print("| share of |", " | ".join(EXAMPLES), "|")
    print("| --- | --- | --- | --- |")
    for metric in columns[0]:
        print(f"| {metric} |", " | ".join(f"{column[metric]:.0%}" for column in columns), "|")
