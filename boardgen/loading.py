"""Loads a spec as a `Game`, including automatically proposed patrols and a campaign's missions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from boardgen.diagnostics.errors import Problem, SpecError, merge_warnings
from boardgen.files.file_resolver import FileResolver
from boardgen.model.game import Game
from boardgen.model.map import Patrol
from boardgen.spec.loader import ParsedSpec, complete_game, parse_spec
from boardgen.spec.schema.reader import MissingPart
from boardgen.spec.sections.automa.destinations import add_automa_destinations
from boardgen.spec.sections.campaign import (
    assemble_campaign,
    explain_invalid_mission,
    make_mission_resolver,
    read_mission_references,
)
from boardgen.spec.sections.locale_settings import DEFAULT_LOCALE_OPTIONS, LocaleOptions
from boardgen.spec.yaml.parser import YamlNode


@dataclass(frozen=True)
class PartialSpec:
    """The readable part of a spec that may be incomplete, with its errors."""

    game: Game
    parsed: ParsedSpec
    errors: tuple[Problem, ...]
    incomplete_errors: Mapping[Problem, MissingPart]
    mission_paths: Mapping[str, Path]  # empty unless the spec is a campaign

    @property
    def top_fields(self) -> Mapping[str, YamlNode]:
        return self.parsed.top_fields


def load_game(
    path: Path,
    data: bytes | None = None,
    resolver: FileResolver | None = None,
    locale_options: LocaleOptions = DEFAULT_LOCALE_OPTIONS,
) -> Game:
    """Load the spec in `path`, or in `data` if given. If it is invalid, raise `SpecError` with all its errors."""
    resolver = resolver or FileResolver(path.parent)
    return _load_parsed_spec(parse_spec(path, data, resolver, None, locale_options), resolver)


def load_partial_spec(
    path: Path, data: bytes, resolver: FileResolver, campaign: PartialSpec | None, known_patrols: Sequence[Patrol] = ()
) -> PartialSpec:
    """Load the valid parts of a spec, without a campaign's missions. Any `known_patrols` replace a new proposal."""
    spec = parse_spec(path, data, resolver, campaign.parsed if campaign else None)
    reader = spec.reader
    game = complete_game(spec, known_patrols or _propose_patrols(spec))
    missions_node = spec.top_fields.get("missions")
    references_by_name = read_mission_references(reader, missions_node, resolver) if missions_node else {}
    if not reader.problems:
        add_automa_destinations(game)  # only to validate the horde
    errors = tuple(sorted(set(reader.problems) - reader.incomplete_errors.keys()))
    mission_paths = {name: reference.path for name, reference in references_by_name.items()}
    return PartialSpec(game, spec, errors, reader.incomplete_errors, mission_paths)


def _propose_patrols(spec: ParsedSpec) -> list[Patrol]:
    if not spec.patrol_request:
        return []
    from boardgen.design.proposals.patrols import propose_patrols  # few specs need the solver

    return propose_patrols(spec.game.mission, *spec.patrol_request)


def _load_parsed_spec(spec: ParsedSpec, resolver: FileResolver) -> Game:
    game = complete_game(spec, _propose_patrols(spec))
    if spec.reader.problems:
        raise SpecError(spec.reader.problems)
    if "missions" in spec.top_fields:
        game = assemble_campaign(game, _load_missions(spec, resolver), has_theme="theme" in spec.top_fields)
    return add_automa_destinations(replace(game, warnings=merge_warnings(spec.reader.warnings)))


def _load_missions(campaign: ParsedSpec, resolver: FileResolver) -> dict[str, Game]:
    """Return the missions of `campaign` by name. If any is invalid, raise `SpecError` with the errors of all."""
    reader = campaign.reader
    games_by_name = {}
    for name, reference in read_mission_references(reader, campaign.top_fields["missions"], resolver).items():
        mission_resolver = make_mission_resolver(reference.path, resolver)
        try:
            spec = parse_spec(reference.path, None, mission_resolver, campaign)
            games_by_name[name] = _load_parsed_spec(spec, mission_resolver)
        except SpecError as error:
            reader.problems += error.problems
            continue
        if reason := explain_invalid_mission(games_by_name[name]):
            reader.add_error(reference.location, f"'{reference.file_name}' cannot be a mission: {reason}")
    if reader.problems:
        raise SpecError(reader.problems)
    return games_by_name
