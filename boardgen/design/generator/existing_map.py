"""Adds patrols and mechanics to an existing map, by editing the text of its spec."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from boardgen.design.generator.maps.venues import get_venue, split_word_list
from boardgen.design.generator.missions import GeneratedMission, find_best_mission, load_spec_bytes
from boardgen.design.generator.options import MIN_NODES, GenerationError, GeneratorOptions
from boardgen.design.generator.search.annealing import (
    INITIAL_SEARCH_COUNT,
    AnnealingSearch,
    StepCallback,
    run_successive_halving,
)
from boardgen.design.generator.search.constraints import SearchConstraints
from boardgen.design.generator.search.difficulty import make_difficulty_target
from boardgen.design.generator.search.verification import verify_mission
from boardgen.design.generator.start_and_goal import ensure_start_and_goal
from boardgen.design.mutations.mechanics import has_mechanic
from boardgen.design.mutations.vents import find_vent_candidates
from boardgen.diagnostics.errors import SpecError, format_list
from boardgen.files.encodings import detect_spec_encoding
from boardgen.loading import load_game
from boardgen.model.game import Game
from boardgen.model.mission import Mission
from boardgen.solver.explanations import explain_unwinnable
from boardgen.solver.player_graph import PlayerGraph
from boardgen.spec.rewriting import rewrite_spec
from boardgen.spec.yaml.patching import EditableDocument, YamlEditError

_MAX_NODES = 400
_MAX_ATTEMPTS = 6
_MAX_ATTEMPTS_KEEPING_PATROLS = 3


def populate_map(
    source_path: Path, output_path: Path, options: GeneratorOptions, rng: Random, on_step: StepCallback
) -> tuple[GeneratedMission, list[str]]:
    """Return a mission on the map at `source_path`, and warnings. Existing patrols are kept if possible."""
    original_game = load_game(source_path)
    raw = source_path.read_bytes()
    mechanics = options.mechanics
    mission_with_patrols = replace(original_game.mission, has_mission_keys=True)
    mission_with_patrols = mission_with_patrols.replace_map(has_proposed_patrols=False)
    if original_game.missions:
        raise GenerationError("this is a campaign; furnish its missions one at a time")
    _check_map(mission_with_patrols, mechanics)
    constraints = _make_constraints(mission_with_patrols, original_game.theme.setting, raw, mechanics)
    target = make_difficulty_target(options.difficulty)

    def try_generate(base_mission: Mission) -> GeneratedMission | None:
        best_search = run_successive_halving(
            AnnealingSearch(ensure_start_and_goal(base_mission, rng), mechanics, target, constraints, rng, on_step)
            for _ in range(INITIAL_SEARCH_COUNT)
        )
        if not (evaluation := best_search.tune_difficulty()):
            return None
        edited_bytes = _rewrite_spec(raw, original_game, evaluation.mission, source_path)
        game = _load_at_output_path(edited_bytes, output_path, source_path)
        win_rounds = verify_mission(game.mission, mechanics)
        text = edited_bytes.decode(detect_spec_encoding(edited_bytes))
        return GeneratedMission(text, game, win_rounds, evaluation) if win_rounds else None

    has_patrols = original_game.map.patrols and not original_game.map.has_proposed_patrols
    if has_patrols and (
        generated_mission := find_best_mission(
            partial(try_generate, mission_with_patrols), _MAX_ATTEMPTS_KEEPING_PATROLS
        )
    ):
        return generated_mission, []
    mission_without_patrols = mission_with_patrols.replace_map(
        patrols_by_color={
            name: patrol for name, patrol in original_game.map.patrols_by_color.items() if not patrol.guard_count
        }
    )
    if generated_mission := find_best_mission(partial(try_generate, mission_without_patrols), _MAX_ATTEMPTS):
        warning = "no such mission was found round the map's own patrols, so these are new"
        return generated_mission, [warning] if has_patrols else []
    raise GenerationError(
        f"no fair mission was found on {source_path} in which {format_list(('the guards', *mechanics))} matter; "
        "give it more loops for a player to dodge round, or try fewer mechanics or another seed"
    )


def _make_constraints(mission: Mission, setting: str, raw: bytes, mechanics: tuple[str, ...]) -> SearchConstraints:
    vent_candidates = (
        find_vent_candidates(mission.map) if "vents" in mechanics and mission.map.topology.has_listed_edges else []
    )
    if "vents" in mechanics and not (vent_candidates or has_mechanic(mission, "vents")):
        raise GenerationError("no two nodes have a clear line between them for a vent; leave out vents")
    key_names = [key for key in split_word_list(get_venue(setting).keys) if key not in mission.map.item_letters]
    indoor_nodes = [node for room in mission.map.rooms if not room.is_outdoor for node in room.nodes]
    declared_lives = EditableDocument(raw.decode(detect_spec_encoding(raw))).get("rules", "lives")
    return SearchConstraints(vent_candidates, key_names, indoor_nodes, can_set_lives=declared_lives is None)


def _check_map(mission: Mission, mechanics: tuple[str, ...]) -> None:
    if mission.map.topology.is_modular:
        raise GenerationError("a set of tiles has no map to furnish; give it a `grid`")
    if not MIN_NODES <= len(mission.map.nodes) <= _MAX_NODES:
        raise GenerationError(f"a map to furnish needs {MIN_NODES} to {_MAX_NODES} nodes, not {len(mission.map.nodes)}")
    if mission.rules.play == "cards" or not mission.map.has_arrows:
        raise GenerationError("only play with arrows can be proved; write `rules: {play: arrows}` in the map")
    edge_mechanics = [name for name in ("keys", "vents") if name in mechanics and not has_mechanic(mission, name)]
    if not mission.map.topology.has_listed_edges and edge_mechanics:
        raise GenerationError(
            f"{format_list(edge_mechanics)} cannot be added to a hex board; choose from hides, cameras, dogs and coins"
        )
    if mission.map.has_objective and (reason := explain_unwinnable(mission, PlayerGraph(mission))):
        raise GenerationError(f"the map cannot be won: {reason}")


def _rewrite_spec(raw: bytes, original_game: Game, updated_mission: Mission, source_path: Path) -> bytes:
    # A patrol that is already in the spec text keeps its position.
    names = [
        *([] if original_game.map.has_proposed_patrols else original_game.map.patrols_by_color),
        *updated_mission.map.patrols_by_color,
    ]
    patrols_by_color = {
        name: updated_mission.map.patrols_by_color[name]
        for name in names
        if name in updated_mission.map.patrols_by_color
    }
    updated_game = replace(original_game, mission=updated_mission.replace_map(patrols_by_color=patrols_by_color))
    try:
        return rewrite_spec(raw, original_game, updated_game, partial(load_spec_bytes, path=source_path))
    except YamlEditError as error:
        raise GenerationError(f"{source_path} cannot be furnished: {error}") from None


def _load_at_output_path(edited_bytes: bytes, output_path: Path, source_path: Path) -> Game:
    try:
        return load_spec_bytes(edited_bytes, output_path)
    except SpecError:
        raise GenerationError(f"{source_path} names files that lie beside it; write to its own folder") from None
