"""Run a playtest on a spec file, and build the cases that its findings are checked against."""

import json
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

import boardgen
from boardgen.layout.map_layout import MapLayout, lay_out_map
from boardgen.report.campaign import compare_missions
from boardgen.report.findings.collection import collect_findings
from boardgen.routing.arrows import compute_routing
from boardgen.solver.solve import find_unseen_win
from tests.report.findings.oracle import CampaignCase, ReportCase


def make_low_budget_patches(budget):
    """Return patches that make each search stop early, as it would on a much larger map."""
    return {
        "boardgen.report.analysis.find_unseen_win": lambda mission, *_, **__: find_unseen_win(mission, budget),
        "boardgen.solver.metrics.win_graph._MAX_STATES": 5,
        "boardgen.solver.metrics.mission_metrics._ABLATION_BUDGET": 30,
    }


def lay_out_for_cards_only(game):
    """Skip the board's layout unless there are cards, which depend on the order of the printed paths."""
    return lay_out_map(game) if game.mission.has_card_mode else MapLayout(game, compute_routing(game.mission), None)


def run_playtest(spec_path, output_directory=None, games=40, target=None, with_advice=False, budget=None):
    """Return the playtest's result, and the (input, findings) of each map and then of any campaign."""
    calls = []

    def record_call(make_findings, source):
        calls.append((source, make_findings(source)))
        return calls[-1][1]

    replacements = {
        "boardgen.report.playtest.collect_findings": partial(record_call, collect_findings),
        "boardgen.report.playtest.compare_missions": partial(record_call, compare_missions),
        "boardgen.report.playtest.lay_out_map": lay_out_for_cards_only,
        "boardgen.report.playtest.render_playtest_html": lambda *_: b"",
    }
    if budget:
        replacements |= make_low_budget_patches(budget)
    if not with_advice:  # Advice takes most of the run time.
        replacements["boardgen.report.analysis.find_advice"] = lambda *_: []
    output_directory = output_directory or spec_path.parent / "report"
    with ExitStack() as stack:
        for target_name, replacement in replacements.items():
            stack.enter_context(patch(target_name, replacement))
        return boardgen.playtest(spec_path, output_directory, games=games, target=target), calls


def build_cases(spec, write_file, **options):
    """Return one case for a map spec or, for a list of specs, a campaign case and one per mission."""
    if isinstance(spec, dict):
        result, (call,) = run_playtest(write_file(spec), **options)
        return [ReportCase(spec, write_file, result.facts, *call)]
    mission_paths = [write_file(mission_spec, f"m{number}.yaml") for number, mission_spec in enumerate(spec)]
    result, (*calls, (_, findings)) = run_playtest(
        write_file({"missions": [mission_path.name for mission_path in mission_paths]}), **options
    )
    report_paths = [result.folder / f"missions/{mission_path.stem}/playtest.json" for mission_path in mission_paths]
    missions = [
        ReportCase(mission_spec, write_file, json.loads(report_path.read_bytes()), *call)
        for mission_spec, report_path, call in zip(spec, report_paths, calls, strict=True)
    ]
    return [CampaignCase(dict(enumerate(missions, 1)), result.facts, findings), *missions]
