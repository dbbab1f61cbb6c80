"""Generates one mission, by searching random maps until a resulting spec passes verification."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from boardgen.design.generator.maps.base_game import build_base_game, label_hiding_places, shuffle_word_list
from boardgen.design.generator.maps.building import generate_building
from boardgen.design.generator.maps.footprint import FOOTPRINT_SHAPES
from boardgen.design.generator.maps.node_positions import list_layout_candidates, measure_layout_defects
from boardgen.design.generator.maps.venues import get_venue
from boardgen.design.generator.options import GenerationError
from boardgen.design.generator.search.annealing import (
    INITIAL_SEARCH_COUNT,
    AnnealingSearch,
    StepCallback,
    run_successive_halving,
)
from boardgen.design.generator.search.difficulty import DifficultyTarget, Evaluation
from boardgen.design.generator.search.verification import verify_mission
from boardgen.design.generator.spec_writer import format_mission_spec
from boardgen.diagnostics.errors import format_count, format_list
from boardgen.loading import load_game
from boardgen.model.game import Game
from boardgen.simulation.difficulty import classify_difficulty
from boardgen.solver.player_graph import PlayerGraph

_ATTEMPT_BUDGET = 400  # divided by the node count, since small maps fail more often and faster
_MAX_FALLBACK_MISSIONS = 3  # after this many valid missions outside the target, use the nearest


class GeneratedMission(NamedTuple):
    text: str
    game: Game  # loaded from `text`
    win_rounds: int  # the length of the shortest unseen win
    evaluation: Evaluation

    @property
    def win_description(self) -> str:
        unguarded_rounds = int(PlayerGraph(self.game.mission).min_moves_to_win)
        return (
            f"the shortest unseen win takes {self.win_rounds} rounds, "
            f"against {unguarded_rounds} with no guards or cameras"
        )

    @property
    def header_comment(self) -> str:
        return f"As it was made, {self.win_description}."

    @property
    def summary(self) -> str:
        game = self.game
        size = game.map.topology.format_space_count(len(game.nodes))
        difficulty = self.evaluation.difficulty
        return (
            f"{game.title}: {size}, {format_count(len(game.map.patrols), 'patrol')} and "
            f"{format_count(game.rules.lives, 'life', 'lives')}; {self.win_description}; "
            f"difficulty {difficulty:.0%} ({classify_difficulty(difficulty)})"
        )


def load_spec_bytes(raw: bytes, path: Path) -> Game:
    return load_game(path, raw)


def find_best_mission(
    try_generate: Callable[[], GeneratedMission | None], max_attempts: int
) -> GeneratedMission | None:
    """Return the first mission that meets its difficulty target, or else the nearest with acceptable win rates."""
    fallback_missions = []
    for _ in range(max_attempts):
        generated_mission = try_generate()
        if generated_mission and not generated_mission.evaluation.error:
            return generated_mission
        if generated_mission and generated_mission.evaluation.are_win_rates_within_limits:
            fallback_missions.append(generated_mission)
        if len(fallback_missions) == _MAX_FALLBACK_MISSIONS:
            break
    return min(fallback_missions, key=lambda generated_mission: generated_mission.evaluation.error, default=None)


def choose_best_layout(unpositioned_game: Game, theme: str, rng: Random) -> tuple[str, Game]:
    """Return the spec text and the loaded game for the layout with the fewest print defects."""
    guard_names = shuffle_word_list(get_venue(theme).guards, rng)
    results = []
    for candidate in list_layout_candidates(unpositioned_game):
        text = format_mission_spec(candidate, theme, guard_names)
        game = load_spec_bytes(text.encode(), Path("generated.yaml"))
        defects = measure_layout_defects(game)
        results.append((defects, text, game))
        if not any(defects):
            break
    _, text, game = min(results, key=lambda result: result[0])
    return text, game


def generate_mission(
    node_count: int,
    mechanics: tuple[str, ...],
    theme: str,
    target: DifficultyTarget,
    rng: Random,
    on_step: StepCallback,
    used_titles: Sequence[str] = (),
) -> GeneratedMission:
    """Return a verified mission whose venue name is not in `used_titles`, or raise GenerationError."""

    def try_generate() -> GeneratedMission | None:
        # All candidates of one attempt share a shape, or the shapes with the most cycles would always win.
        shape = rng.choice(FOOTPRINT_SHAPES)
        game_by_search = {}
        for _ in range(INITIAL_SEARCH_COUNT):
            game, constraints = build_base_game(generate_building(node_count, shape, rng), theme, rng, used_titles)
            game_by_search[AnnealingSearch(game.mission, mechanics, target, constraints, rng, on_step)] = game
        best_search = run_successive_halving(game_by_search)
        if not (evaluation := best_search.tune_difficulty()):
            return None
        game = replace(game_by_search[best_search], mission=label_hiding_places(evaluation.mission, theme, rng))
        text, game = choose_best_layout(game, theme, rng)
        win_rounds = verify_mission(game.mission, mechanics)
        return GeneratedMission(text, game, win_rounds, evaluation) if win_rounds else None

    if generated_mission := find_best_mission(try_generate, _ATTEMPT_BUDGET // node_count):
        return generated_mission
    raise GenerationError(
        f"no fair mission of {node_count} nodes was found in which "
        f"{format_list(('the guards', *mechanics))} matter; try more nodes, fewer mechanics or another seed"
    )
