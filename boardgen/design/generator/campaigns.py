"""Generates a campaign whose missions grow in size and difficulty, and add mechanics one at a time."""

import math
import re
from pathlib import Path
from random import Random

from boardgen.design.generator.maps.venues import (
    CAMPAIGN_INTROS,
    CAMPAIGN_TITLES,
    NUMBER_WORDS,
    VENUES,
    split_word_list,
)
from boardgen.design.generator.missions import GeneratedMission, generate_mission
from boardgen.design.generator.options import GenerationError, GeneratorOptions, GeneratorResult, compute_min_node_count
from boardgen.design.generator.progress import ProgressEstimator
from boardgen.design.generator.search.difficulty import DifficultyTarget
from boardgen.design.generator.spec_writer import format_folded_scalar, format_header_comment
from boardgen.diagnostics.errors import format_list
from boardgen.model.mission import Difficulty
from boardgen.simulation.difficulty import classify_difficulty
from boardgen.spec.serialization import format_scalar

_PLAYTEST_GAME_COUNT = 1000  # as in a default playtest, so that the results are identical
_MIN_DIFFICULTY_INCREASE = 0.035  # a playtest reports closer missions as equally hard
_MIN_PLANNED_STEP = 0.06  # in difficulty, between consecutive missions
_DIFFICULTY_TOLERANCE = 0.045  # around a mission's planned difficulty
_MIN_DIFFICULTY = 0.17
# The planned difficulty of the first mission and of the last.
_DIFFICULTY_RANGES: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.17, 0.3),
    "normal": (0.22, 0.5),
    "hard": (0.3, 0.66),
}
_MAX_ATTEMPTS = 3


def get_missions_directory_name(spec_path: Path) -> str:
    return re.sub(r"[^\w-]+", "-", spec_path.stem) + "-missions"


def generate_campaign(options: GeneratorOptions, spec_path: Path, progress: ProgressEstimator) -> GeneratorResult:
    assert options.mission_count
    mission_count = options.mission_count
    rng = Random(f"campaign {options.seed}")
    themes = [options.theme] if options.theme else rng.sample(list(VENUES), len(VENUES))
    directory_name = get_missions_directory_name(spec_path)
    text_by_path = {}
    generated_missions: list[GeneratedMission] = []
    for index, (node_count, planned_difficulty) in enumerate(
        zip(_plan_node_counts(options, mission_count), _plan_difficulties(options.difficulty, mission_count))
    ):
        mechanics = _select_mechanics(options, index, mission_count)
        theme = themes[index % len(themes)]
        generated_mission = _generate_next_mission(
            node_count, mechanics, theme, planned_difficulty, generated_missions, rng, progress
        )
        generated_missions.append(generated_mission)
        new_mechanics = [
            name for name in mechanics if not index or name not in _select_mechanics(options, index - 1, mission_count)
        ]
        description = f"Mission {index + 1} of {mission_count}." + (
            f" New: {format_list(new_mechanics)}." if new_mechanics else ""
        )
        name = re.sub(r"\W+", "-", generated_mission.game.title.lower())
        text_by_path[f"{directory_name}/{index + 1}-{name}.yaml"] = (
            format_header_comment(description, generated_mission.header_comment) + generated_mission.text
        )
        progress.finish_mission()
    spec = _format_campaign_spec(options, list(text_by_path), rng)
    return GeneratorResult(
        {spec_path.name: spec, **text_by_path},
        tuple(generated_mission.summary for generated_mission in generated_missions),
    )


def _select_mechanics(options: GeneratorOptions, index: int, mission_count: int) -> tuple[str, ...]:
    """Return the mechanics of mission `index`. The first has none if there are enough missions."""
    mechanic_count = len(options.mechanics)
    if mission_count > mechanic_count:
        return options.mechanics[: math.ceil(mechanic_count * index / (mission_count - 1))]
    return options.mechanics[: mechanic_count - (mission_count - 1 - index)]


def _plan_node_counts(options: GeneratorOptions, mission_count: int) -> list[int]:
    """Return each mission's node count, rising linearly from about half of `options.node_count`."""
    first_count = max(options.node_count // 2, min(12, options.node_count - mission_count + 1))
    interpolated_counts = (
        first_count + (options.node_count - first_count) * index // (mission_count - 1)
        for index in range(mission_count)
    )
    return [
        max(node_count, compute_min_node_count(_select_mechanics(options, index, mission_count)))
        for index, node_count in enumerate(interpolated_counts)
    ]


def _plan_difficulties(difficulty: Difficulty, mission_count: int) -> list[float]:
    """Return each mission's planned difficulty, widening the range to keep the minimum step."""
    first_score, last_score = _DIFFICULTY_RANGES[difficulty]
    first_score = max(_MIN_DIFFICULTY, min(first_score, last_score - _MIN_PLANNED_STEP * (mission_count - 1)))
    step = max(_MIN_PLANNED_STEP, (last_score - first_score) / (mission_count - 1))
    return [first_score + step * index for index in range(mission_count)]


def _generate_next_mission(
    node_count: int,
    mechanics: tuple[str, ...],
    theme: str,
    planned_difficulty: float,
    previous_missions: list[GeneratedMission],
    rng: Random,
    progress: ProgressEstimator,
) -> GeneratedMission:
    min_difficulty = previous_missions[-1].evaluation.difficulty + _MIN_DIFFICULTY_INCREASE if previous_missions else 0
    lower_bound = max(min_difficulty, planned_difficulty - _DIFFICULTY_TOLERANCE)
    upper_bound = max(planned_difficulty, lower_bound) + _DIFFICULTY_TOLERANCE
    target = DifficultyTarget(classify_difficulty(planned_difficulty), (lower_bound, upper_bound), _PLAYTEST_GAME_COUNT)
    used_titles = [generated_mission.game.title for generated_mission in previous_missions]
    for _ in range(_MAX_ATTEMPTS):
        generated_mission = generate_mission(
            node_count, mechanics, theme, target, rng, progress.record_iteration, used_titles
        )
        if generated_mission.evaluation.difficulty >= min_difficulty:
            return generated_mission
    raise GenerationError(
        f"no mission {len(previous_missions) + 1} was found that is harder than the one before it; "
        "try fewer missions, more nodes or another seed"
    )


def _format_campaign_spec(options: GeneratorOptions, mission_paths: list[str], rng: Random) -> str:
    count_word = NUMBER_WORDS[len(mission_paths)]
    lines = [
        f"title: {format_scalar(rng.choice(split_word_list(CAMPAIGN_TITLES)).format(count_word.capitalize()))}",
        *format_folded_scalar("intro", rng.choice(split_word_list(CAMPAIGN_INTROS, ";")).format(count_word)),
        "",
        "# Each is an ordinary spec, which also builds on its own.",
        "missions:",
        *(f"  - {format_scalar(name)}" for name in mission_paths),
        "",
        "rules: {play: arrows}  # for every mission",
    ]
    return format_header_comment(f"Made by `boardgen generate {options.cli_flags}`.") + "\n".join(lines) + "\n"
