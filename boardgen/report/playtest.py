"""Runs a playtest of a game or a campaign, and renders the report's files."""

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.cards.guard_decks.campaign_decks import build_campaign_decks
from boardgen.i18n.translation import use_locale
from boardgen.layout.map_layout import lay_out_map
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.mission import Difficulty
from boardgen.report.analysis import PlaytestAnalysis, ProgressCallback, analyze_game
from boardgen.report.campaign import (
    MissionRow,
    compare_missions,
    format_campaign_summary,
    render_campaign_html,
    render_campaign_json,
)
from boardgen.report.findings.collection import collect_findings
from boardgen.report.findings.finding import Finding
from boardgen.report.html import render_playtest_html
from boardgen.report.json_export import render_playtest_json
from boardgen.report.summary import format_summary


def run_playtest(
    game: Game,
    game_count: int,
    seed: int,
    on_progress: ProgressCallback | None,
    target: Difficulty | None,
    allow_parallel: bool,
) -> tuple[dict[str, bytes], list[str]]:
    """Return the report's files by relative path, and the lines of its summary."""
    if game.missions:
        return _playtest_campaign(game, game_count, seed, on_progress, target, allow_parallel)
    with use_locale(game):
        decks = build_guard_decks(game)
        analysis, findings, files = _playtest_game(game, decks, game_count, seed, on_progress, target, allow_parallel)
    return files, format_summary(analysis, findings)


def _playtest_game(
    game: Game,
    decks: Decks,
    game_count: int,
    seed: int,
    on_progress: ProgressCallback | None,
    target: Difficulty | None,
    allow_parallel: bool,
) -> tuple[PlaytestAnalysis, list[Finding], dict[str, bytes]]:
    layout = lay_out_map(game) if game.mission.is_stealth else None
    analysis = analyze_game(game, layout, decks, game_count, seed, on_progress, target, allow_parallel)
    findings = collect_findings(analysis)
    files = {
        "playtest.html": render_playtest_html(analysis, layout, findings),
        "playtest.json": render_playtest_json(analysis, findings),
    }
    return analysis, findings, files


def _playtest_campaign(
    campaign: Game,
    game_count: int,
    seed: int,
    on_progress: ProgressCallback | None,
    target: Difficulty | None,
    allow_parallel: bool,
) -> tuple[dict[str, bytes], list[str]]:
    """Playtest each mission with the campaign's shared decks."""
    rows = []
    mission_files: dict[str, bytes] = {}
    _printed_decks, decks_by_mission = build_campaign_decks(campaign)
    for number, (name, game) in enumerate(campaign.missions.items(), 1):
        decks = decks_by_mission[name]
        with use_locale(game):
            analysis, findings, files = _playtest_game(game, decks, game_count, seed, None, target, allow_parallel)
        rows.append(MissionRow(number, name, analysis, findings))
        mission_files |= {f"missions/{name}/{file_name}": data for file_name, data in files.items()}
        if on_progress:
            on_progress(number, len(campaign.missions))
    findings = compare_missions(rows)
    files = {
        "playtest.html": render_campaign_html(campaign, rows, findings),
        "playtest.json": render_campaign_json(rows, findings),
    }
    return files | mission_files, format_campaign_summary(rows, findings)
