"""Serializes a playtest's results as playtest.json."""

import json
import math
from typing import Any

from boardgen.design.advice.evaluation import Advice
from boardgen.design.advice.spec_patch import make_patch
from boardgen.model.game import Game
from boardgen.report.analysis import PlaytestAnalysis, StealthAnalysis
from boardgen.report.findings.finding import Finding
from boardgen.report.summary import format_spec_snippet
from boardgen.simulation.alert_response import AlertResponseTimes
from boardgen.simulation.automa_queue import QueueStatistics
from boardgen.simulation.difficulty import classify_balance, compute_difficulty_score
from boardgen.simulation.game_series import GameSeries
from boardgen.solver.metrics.mission_metrics import MissionMetrics
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import find_unseen_win
from boardgen.solver.visibility import compute_common_period

type JsonObject = dict[str, Any]


def render_playtest_json(analysis: PlaytestAnalysis, findings: list[Finding]) -> bytes:
    data: JsonObject = {
        "format": 1,
        "seed": analysis.seed,
        "watched": {},
        "blind_spots": [],
        "unseen_route": None,
        "unseen_win": None,
        "throws": {},
        "par": None,
        "partial": False,
        "verdict": None,
        "difficulty": None,
        "grade": None,
        "interest": None,
        "winnable": None,
        "games": [],
        "advice": [],
    }
    if analysis.stealth:
        data |= {"period": compute_common_period(analysis.game.mission), **_serialize_stealth(analysis.stealth)}
    else:
        data |= _serialize_unguarded_map(analysis.game)
    if analysis.queue_statistics:
        data["queue"] = _serialize_queue(analysis.queue_statistics[0])
    return encode_report(data, findings)


def encode_report(data: JsonObject, findings: list[Finding]) -> bytes:
    entries = [
        {"level": finding.severity, "code": finding.message.code.slug, "text": finding.text} for finding in findings
    ]
    return (json.dumps(data | {"findings": entries}, indent=1, ensure_ascii=False) + "\n").encode()


def _round_optional(value: float | None) -> float | None:
    return None if value is None else round(value, 9)


def _serialize_unguarded_map(game: Game) -> JsonObject:
    data: JsonObject = {"watched": dict.fromkeys(game.nodes, 0), "blind_spots": list(game.nodes)}
    return data | _serialize_routes(find_unseen_win(game.mission)) if game.map.has_objective else data


def _serialize_routes(result: SearchResult) -> JsonObject:
    return {"unseen_route": result.goal_path, "unseen_win": result.winning_path, "throws": result.throws}


def _serialize_stealth(stealth: StealthAnalysis) -> JsonObject:
    arrow_coverage, card_coverage = (
        {node: _round_optional(fraction) for node, fraction in stealth.coverage_by_mode.get(play_mode, {}).items()}
        for play_mode in ("arrows", "cards")
    )
    data: JsonObject = {
        "watched": arrow_coverage,
        "watched_with_cards": card_coverage,
        "blind_spots": stealth.blind_spots,
        "partial": stealth.is_partial,
        "games": [serialize_series(series) for series in stealth.series],
        "advice": [_serialize_advice(advice) for advice in stealth.advice],
    }
    if stealth.alert_times:
        data["alerts"] = _serialize_alerts(stealth.alert_times)
    if result := stealth.search_result:
        data |= _serialize_routes(result)
        data |= {
            "unseen_round_trip": result.winning_path,
            "unseen_reach": {
                "nodes": result.reached_nodes,
                "closest": result.closest_path,
                "moves_short": result.goal_distance,
                "rounds_searched": result.rounds_searched,
                "complete": result.is_complete,
            },
            "winnable": stealth.is_winnable,
        }
    if stealth.setups:
        data["setups"] = {
            setup.difficulty: {
                "unseen_win": setup.proof.solution and setup.proof.solution.path,
                "par": setup.proof.par,
                "difficulty": _round_optional(setup.difficulty_score),
            }
            for setup in stealth.setups
        }
    if stealth.metrics:
        data["interest"] = _serialize_metrics(stealth.metrics)
    if stealth.proof:
        data["par"] = stealth.proof.par
    if stealth.balance:
        data["verdict"] = stealth.balance.verdict
        data["difficulty"] = _round_optional(compute_difficulty_score(stealth.series[:2]))
        data["grade"] = classify_balance(stealth.balance)
        if "cards" in stealth.coverage_by_mode:
            data["card_verdict"] = (stealth.card_balance or stealth.balance).verdict
    return data


def _serialize_metrics(metrics: MissionMetrics) -> JsonObject:
    data: JsonObject = {
        "dull": bool(metrics.dullness_reasons),
        "rounds_added": metrics.added_rounds,
        "parts": [
            {
                "kind": ablation.kind,
                "name": ablation.description,
                "matters": is_significant,
                "rounds_without": round_count,
            }
            for ablation, round_count, is_significant, _ in metrics.ablation_results
        ],
    }
    if graph_metrics := metrics.graph_metrics:
        data |= {
            "within": graph_metrics.max_rounds,
            "routes": graph_metrics.routes.paths,
            "all_routes": graph_metrics.routes.is_complete,
            "plainest": graph_metrics.path,
            "waits": len(graph_metrics.wait_nodes),
            "steps_back": len(graph_metrics.retreat_nodes),
            "close_passes": len(graph_metrics.close_pass_nodes),
            "slack": graph_metrics.tightest_windows[0].slack,
            "used": sorted(graph_metrics.near_shortest_win_nodes),
        }
    return data


def _serialize_alerts(alert_times: AlertResponseTimes) -> JsonObject:
    def to_finite_int(rounds: float) -> int | None:
        return int(rounds) if rounds < math.inf else None

    return {
        "arrival": {
            node: {"best": to_finite_int(best_rounds), "worst": to_finite_int(alert_times.max_rounds_by_node[node])}
            for node, best_rounds in alert_times.min_rounds_by_node.items()
        },
        "always_run_out": alert_times.always_late_nodes,
        "may_run_out": alert_times.sometimes_late_nodes,
        "countdown": alert_times.countdown,
        "suggested_countdown": alert_times.suggested_countdown,
    }


def serialize_series(series: GameSeries) -> JsonObject:
    return {
        "rules": series.play_mode,
        "player": series.player_name,
        "games": len(series.games),
        "won": series.count_outcome("won"),
        "lost": series.count_outcome("lost"),
        "unfinished": series.count_outcome(None),
        "win_rate": _round_optional(series.win_rate),
        "interval": [_round_optional(bound) for bound in series.confidence_interval],
        "rounds": dict(zip(("p10", "median", "p90"), series.length_percentiles)),
        "catches": dict(series.catch_counts.most_common()),
    }


def _serialize_advice(advice: Advice) -> JsonObject:
    balance = advice.balance
    game = advice.candidate.game
    return {
        "changes": [
            {"text": change.description, "section": change.section, "line": change.format_line(game)}
            for change in advice.changes
        ],
        "paste": format_spec_snippet(advice),
        "edit": make_patch(advice.candidate),
        "verdict": balance.verdict,
        "grade": classify_balance(balance),
        "unseen_route": balance.search_result and balance.search_result.goal_path,
        "unseen_round_trip": balance.search_result and balance.search_result.winning_path,
        "games": [serialize_series(balance.careless_series), serialize_series(balance.careful_series)],
    }


def _serialize_queue(statistics: QueueStatistics) -> JsonObject:
    def serialize_rates(card_name: str | None) -> JsonObject:
        return {
            "mean_wait": _round_optional(statistics.compute_mean_wait(card_name)),
            "pushed_out": _round_optional(statistics.compute_eviction_rate(card_name)),
        }

    cards = {name: serialize_rates(name) for name in sorted(statistics.play_counts + statistics.eviction_counts)}
    return {"limit": statistics.max_length, "turns": statistics.turn_count, **serialize_rates(None), "cards": cards}
