"""Findings on a mission's unseen wins: route variety, timing, map usage and each element's effect."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from boardgen.model.game import Game
from boardgen.report.findings.codes import Code
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.formatting import LabeledNode, label_nodes
from boardgen.solver.metrics.mission_metrics import AblationResult, MissionMetrics, WinGraphMetrics

_MAX_ROUTES_SHOWN = 3


def iter_solution_findings(game: Game, metrics: MissionMetrics) -> Iterator[Finding]:
    if game.map.patrols or game.map.cameras:
        unguarded_rounds = metrics.unguarded_round_count
        yield Finding(
            "note", Code.ADDED_ROUNDS.bind(added_rounds=metrics.added_rounds, unguarded_rounds=unguarded_rounds)
        )
    if graph_metrics := metrics.graph_metrics:
        yield from _iter_route_findings(graph_metrics)
        yield from _iter_move_findings(game, graph_metrics)
        yield _make_map_usage_finding(game, graph_metrics)
    else:
        yield Finding("note", Code.TOO_MANY_WINS.bind(), is_minor=True)
    yield from _iter_ablation_findings(metrics.ablation_results)


def _iter_route_findings(metrics: WinGraphMetrics) -> Iterator[Finding]:
    routes = metrics.routes.paths
    values = {"max_rounds": metrics.max_rounds, "is_complete": metrics.routes.is_complete}
    if len(routes) == 1:
        yield Finding("note", Code.ONE_ROUTE.bind(**values))
        return
    yield Finding("good" if routes else "note", Code.SEVERAL_ROUTES.bind(count=len(routes), **values))
    for number, route in enumerate(routes[:_MAX_ROUTES_SHOWN], 1):
        yield Finding("note", Code.ROUTE_NODES.bind(number=number, route=route), nodes=route, is_minor=True)


def _iter_move_findings(game: Game, metrics: WinGraphMetrics) -> Iterator[Finding]:
    message = Code.STEPS_BACK.bind(count=len(metrics.retreat_nodes))
    yield Finding(
        "note", message, [Code.WAITS.bind(count=len(metrics.wait_nodes))], metrics.retreat_nodes + metrics.wait_nodes
    )
    if close_passes := metrics.close_pass_nodes:
        yield Finding("note", Code.CLOSE_PASSES.bind(count=len(close_passes)), nodes=close_passes, is_minor=True)
    tightest_windows = metrics.tightest_windows
    round_index, node, slack = tightest_windows[0]
    is_tied = len(tightest_windows) > 1
    message = Code.TIGHTEST_MOMENT.bind(
        is_tied=is_tied, round_number=round_index + 1, node=LabeledNode(node, game), slack=slack
    )
    details = (
        [Code.TIGHT_MOVES.bind(move_count=len(metrics.timing_windows), count=len(tightest_windows))] if is_tied else []
    )
    yield Finding("note", message, details, [window.node for window in tightest_windows], is_minor=True)


def _make_map_usage_finding(game: Game, metrics: WinGraphMetrics) -> Finding:
    used_nodes = metrics.near_shortest_win_nodes
    unused_nodes = label_nodes(game, (node for node in game.nodes if node not in used_nodes))
    message = Code.MAP_USAGE.bind(
        max_rounds=metrics.max_rounds, count=len(used_nodes), node_count=len(game.nodes), is_hex=bool(game.map.hex_map)
    )
    return Finding(
        "note",
        message,
        [Code.UNUSED_NODES.bind(nodes=unused_nodes)] if unused_nodes else [],
        unused_nodes,
        is_minor=True,
    )


def _iter_ablation_findings(results: tuple[AblationResult, ...]) -> Iterator[Finding]:
    if redundant_results := [result for result in results if result.is_significant is False]:
        yield _make_ablation_finding(Code.REDUNDANT_PARTS, redundant_results)
    results_by_outcome = defaultdict(list)
    for result in sorted(results, key=lambda result: result.round_count or 0):
        if result.is_significant:
            results_by_outcome[result.round_count, result.is_required].append(result)
    for (round_count, is_required), group in results_by_outcome.items():
        if round_count:
            yield _make_ablation_finding(Code.SIGNIFICANT_PARTS, group, rounds=round_count)
        else:
            yield _make_ablation_finding(Code.REQUIRED_PARTS, group, is_winnable=not is_required)
    if undecided_results := [result for result in results if result.is_significant is None]:
        yield _make_ablation_finding(Code.UNDECIDED_PARTS, undecided_results)


def _make_ablation_finding(code: Code, results: list[AblationResult], **values: Any) -> Finding:
    """Return the finding for `results`, which all have the same `is_significant`."""
    is_significant = results[0].is_significant
    return Finding(
        "good" if is_significant else "note",
        code.bind(parts=[result.ablation.description for result in results], **values),
        [Code.PARTS_TESTED_SEPARATELY.bind()] if len(results) > 1 and is_significant is not None else [],
        [node for result in results for node in result.ablation.nodes],
        is_minor=is_significant is not False,
    )
