"""The jobs that worker processes run on one version of the spec: build, proof and advice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.cards.guard_decks.campaign_decks import build_campaign_decks
from boardgen.design.advice.evaluation import CONFIRMATION_GAME_COUNT
from boardgen.diagnostics.errors import Problem, SpecError
from boardgen.files.file_resolver import FileResolver
from boardgen.i18n.translation import use_locale
from boardgen.layout.map_layout import lay_out_map
from boardgen.loading import load_game
from boardgen.model.game import Game
from boardgen.model.mission import Difficulty
from boardgen.report.analysis import analyze_game
from boardgen.report.findings.verdict import describe_changes, make_verdict
from boardgen.report.summary import describe_advice
from boardgen.spec.rewriting import rewrite_spec
from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio import messages
from boardgen.studio.preview.kit_preview import KitPreview, build_preview
from boardgen.studio.preview.proof_status import iter_proof_updates
from boardgen.studio.server.workers import ResultCallback
from boardgen.studio.spec_sources import SpecSource


class BuildJobResult(NamedTuple):
    preview: KitPreview | None
    problems: tuple[Problem, ...]
    referenced_files: frozenset[Path] = frozenset()


class ProofJobResult(NamedTuple):
    mission: str
    data: messages.Proof


class AdviceJobResult(NamedTuple):
    data: messages.Advice
    patched_specs: tuple[bytes | None, ...] = ()  # the file's bytes after each advice


@dataclass(frozen=True)
class SpecSnapshot:
    """The data that a job needs to load one version of the spec."""

    path: Path
    raw: bytes
    allowed_directories: tuple[Path, ...]


def run_build_job(snapshot: SpecSnapshot, send_result: ResultCallback) -> None:
    resolver = FileResolver(snapshot.path.parent, snapshot.allowed_directories)
    try:
        preview = build_preview(load_game(snapshot.path, snapshot.raw, resolver), snapshot.raw)
    except SpecError as error:
        send_result(BuildJobResult(None, error.problems, frozenset(resolver.requested_paths)))
    else:
        send_result(BuildJobResult(preview, (), frozenset(resolver.requested_paths)))


def run_proof_job(game_by_mission: Mapping[str, Game], send_result: ResultCallback) -> None:
    for mission_name, game in game_by_mission.items():
        for data in iter_proof_updates(game):
            send_result(ProofJobResult(mission_name, data))


def run_advice_job(
    snapshot: SpecSnapshot,
    mission_name: str,
    source: SpecSource,
    target: Difficulty | None,
    send_result: ResultCallback,
) -> None:
    try:
        game = load_game(snapshot.path, snapshot.raw, FileResolver(snapshot.path.parent, snapshot.allowed_directories))
        decks = build_campaign_decks(game)[1][mission_name] if mission_name else build_guard_decks(game)
        game = game.missions[mission_name] if mission_name else game
        with use_locale(game):
            stealth = analyze_game(game, lay_out_map(game), decks, CONFIRMATION_GAME_COUNT, 0, target=target).stealth
    except SpecError as error:
        send_result(AdviceJobResult({"headline": "The playtest could not run.", "detail": error.problems[0].message}))
        return
    assert stealth
    finding = make_verdict(game, stealth)
    patched_specs = tuple(
        map(partial(_rewrite_spec, source, game), (advice.candidate.game for advice in stealth.advice))
    )
    changes: list[messages.AdvisedChange] = [
        {"change": change, "effect": effect, "can_apply": bool(patched_spec)}
        for (change, effect), patched_spec in zip(map(describe_advice, stealth.advice), patched_specs)
    ]
    # The changes are listed separately, so remove the first change from the verdict.
    redundant_prefix = f"Next: {describe_changes(stealth.advice[0])}. " if stealth.advice else ""
    detail = finding.detail.removeprefix(redundant_prefix)
    send_result(AdviceJobResult({"headline": finding.headline, "detail": detail, "changes": changes}, patched_specs))


def _rewrite_spec(source: SpecSource, old_game: Game, new_game: Game) -> bytes | None:
    try:
        return rewrite_spec(source.raw, old_game, new_game, lambda raw: source.parse_bytes(raw).game)
    except YamlEditError:
        return None
