"""Generates a mission or campaign from a seed, or adds guards and mechanics to an existing map."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from boardgen.design.generator.campaigns import generate_campaign
from boardgen.design.generator.existing_map import populate_map
from boardgen.design.generator.maps.venues import VENUES
from boardgen.design.generator.missions import GeneratedMission, generate_mission
from boardgen.design.generator.options import (
    MECHANICS,
    GenerationError,
    GeneratorOptions,
    GeneratorResult,
    validate_options,
)
from boardgen.design.generator.progress import ProgressEstimator
from boardgen.design.generator.search.difficulty import make_difficulty_target
from boardgen.design.generator.spec_writer import format_header_comment
from boardgen.simulation.difficulty import classify_difficulty

__all__ = ["GenerationError", "GeneratorOptions", "GeneratorResult", "generate_specs", "validate_options"]


def generate_specs(
    options: GeneratorOptions, spec_path: Path, on_progress: Callable[[int, int], None] = lambda *_: None
) -> GeneratorResult:
    """Return the text of the spec for `spec_path`, and of any mission files, without writing them.

    Raise GenerationError if `options` cannot be satisfied, or SpecError if `options.source` is invalid.
    """
    validate_options(options)
    options = replace(options, mechanics=tuple(name for name in MECHANICS if name in options.mechanics))
    progress = ProgressEstimator(on_progress, options.mission_count or 1)
    if options.mission_count:
        return generate_campaign(options, spec_path, progress)
    warnings: list[str] = []
    rng = Random(f"mission {options.seed}")
    if options.source:
        generated_mission, warnings = populate_map(options.source, spec_path, options, rng, progress.record_iteration)
        text = generated_mission.text
    else:
        default_theme = list(VENUES)[options.seed % len(VENUES)]
        target = make_difficulty_target(options.difficulty)
        generated_mission = generate_mission(
            options.node_count,
            options.mechanics,
            options.theme or default_theme,
            target,
            rng,
            progress.record_iteration,
        )
        text = (
            format_header_comment(f"Made by `boardgen generate {options.cli_flags}`.", generated_mission.header_comment)
            + generated_mission.text
        )
    progress.finish_mission()
    return GeneratorResult(
        {spec_path.name: text},
        (generated_mission.summary,),
        (*warnings, *_get_difficulty_warnings(options, generated_mission)),
    )


def _get_difficulty_warnings(options: GeneratorOptions, generated_mission: GeneratedMission) -> tuple[str, ...]:
    difficulty = classify_difficulty(generated_mission.evaluation.difficulty)
    if difficulty == options.difficulty:
        return ()
    return (f"the nearest to {options.difficulty} that was found plays as {difficulty}; try another seed",)
