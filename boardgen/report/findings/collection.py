"""Collects all findings of a playtest, including those on the proof, coverage, alerts and catches."""

import math
from collections.abc import Iterator

from boardgen.diagnostics import limits
from boardgen.model.game import Game
from boardgen.report.analysis import PlaytestAnalysis, StealthAnalysis
from boardgen.report.findings.automa_queue import iter_queue_findings
from boardgen.report.findings.codes import Code, Message
from boardgen.report.findings.finding import Finding
from boardgen.report.findings.formatting import label_nodes
from boardgen.report.findings.setups import iter_setup_findings
from boardgen.report.findings.solution_metrics import iter_solution_findings
from boardgen.report.findings.verdict import make_card_mode_problem, make_verdict
from boardgen.routing.mission_queries import can_lure_guards, is_hiding_place
from boardgen.simulation.alert_response import AlertResponseTimes
from boardgen.simulation.coverage import CARD_SAMPLE_ROUNDS
from boardgen.solver.proof import Proof, format_arrow_mode_settings
from boardgen.solver.visibility import compute_common_period


def collect_findings(analysis: PlaytestAnalysis) -> list[Finding]:
    """Return all findings, with the verdict first."""
    findings = list(_iter_stealth_findings(analysis.game, analysis.stealth)) if analysis.stealth else []
    findings += iter_queue_findings(analysis)
    return findings or [Finding("note", Code.NOTHING_TO_PLAY.bind(), [Code.PLAYTEST_REQUIREMENTS.bind()])]


def _iter_stealth_findings(game: Game, stealth: StealthAnalysis) -> Iterator[Finding]:
    yield make_verdict(game, stealth)
    if card_mode_problem := make_card_mode_problem(stealth):
        yield card_mode_problem
    if game.mission.has_arrow_mode and game.mission.has_card_mode:
        # Exact results apply only to arrows, since card guards see less and leave their patrols.
        yield Finding("note", Code.ARROWS_BY_DEFAULT.bind())
    if stealth.is_partial:
        yield Finding("note", Code.PARTIAL_RESULTS.bind(), [_explain_partial_results(game, stealth)])
    if stealth.proof:
        yield _make_proof_finding(game, stealth, stealth.proof)
    if stealth.metrics:
        yield from iter_solution_findings(game, stealth.metrics)
    yield from _iter_unused_item_findings(game)
    yield from iter_setup_findings(stealth)
    if game.map.patrols:
        yield from _iter_coverage_findings(game, stealth)
    if game.mission.has_arrow_mode and stealth.alert_times:
        yield from _iter_alert_findings(game, stealth.alert_times)
    yield from _iter_catch_findings(game, stealth)


def _explain_partial_results(game: Game, stealth: StealthAnalysis) -> Message:
    period = compute_common_period(game.mission)
    result = stealth.search_result
    if not result or result.is_complete or (result.rounds_searched < period and not can_lure_guards(game.mission)):
        return Code.PERIOD_TOO_LONG.bind(rounds=period)
    return Code.TOO_MANY_STATES.bind()


def _make_proof_finding(game: Game, stealth: StealthAnalysis, proof: Proof) -> Finding:
    result = stealth.search_result
    if proof.status == "by cards":
        rounds = len(result.winning_moves) if result and result.winning_moves else None
        detail = Code.RESULT_WITH_ARROWS.bind(settings=format_arrow_mode_settings(game.mission), rounds=rounds)
        return Finding("note", Code.NO_PROOF_WITH_CARDS.bind(), [detail])
    solution = proof.solution
    if not solution:
        if proof.status == "unknown":
            message = Code.PROOF_UNKNOWN.bind(explanation=proof.message)
        else:
            code = Code.PROOF_UNWINNABLE if proof.status == "no way" else Code.PROOF_ALWAYS_SEEN
            message = code.bind(reason=proof.message.partition(": ")[2])
        return Finding("problem", message, nodes=result.reached_nodes if result else ())
    details = [Code.COINS_THROWN.bind(count=len(solution.throws))] if solution.throws else []
    details.append(Code.PAR.bind(par=proof.par))
    if stealth.balance and not stealth.metrics:
        details.append(Code.UNGUARDED_WIN.bind(rounds=int(stealth.balance.min_moves)))
    message = Code.PROOF_WIN.bind(rounds=solution.round_count, is_shortest=solution.is_shortest)
    return Finding("good", message, details, solution.path)


def _iter_unused_item_findings(game: Game) -> Iterator[Finding]:
    for item in game.map.item_letters:
        if item not in game.map.referenced_items:
            nodes = [name for name, node in game.nodes.items() if node.item == item]
            yield Finding("note", Code.UNUSED_ITEM.bind(item=item), nodes=nodes)


def _iter_coverage_findings(game: Game, stealth: StealthAnalysis) -> Iterator[Finding]:
    coverage = stealth.coverage_by_mode[stealth.levels[0].play_mode]
    has_arrows = game.mission.has_arrow_mode
    unwatched_nodes = stealth.blind_spots if has_arrows else [node for node in coverage if not coverage[node]]
    if nodes := label_nodes(game, (node for node in unwatched_nodes if not is_hiding_place(game.mission, node))):
        if has_arrows:
            message = Code.BLIND_SPOTS.bind(has_cameras=bool(game.map.cameras), nodes=nodes)
        else:
            message = Code.BLIND_SPOTS_WITH_CARDS.bind(rounds=CARD_SAMPLE_ROUNDS, nodes=nodes)
        yield Finding("note", message, nodes=nodes)
    if max_coverage := max(coverage.values()):
        nodes = label_nodes(game, (node for node, fraction in coverage.items() if fraction > max_coverage - 1e-9))
        message = Code.MOST_WATCHED.bind(coverage=round(max_coverage, 9), nodes=nodes)
        yield Finding("note", message, nodes=nodes, is_minor=True)


def _iter_alert_findings(game: Game, alert_times: AlertResponseTimes) -> Iterator[Finding]:
    """Yield findings on the countdown at camera nodes only, since any other alert has a guard nearby."""
    camera_nodes = dict.fromkeys(
        node for camera in game.map.cameras for step in camera.watched_nodes_by_step for node in step
    )
    alert_nodes = label_nodes(game, (node for node in camera_nodes if not is_hiding_place(game.mission, node)))
    if nodes := [node for node in alert_nodes if alert_times.min_rounds_by_node[node] == math.inf]:
        yield Finding("note", Code.UNANSWERED_ALERTS.bind(nodes=nodes), [Code.EXTEND_PATROL.bind()], nodes)
    if nodes := [
        node for node in alert_nodes if alert_times.countdown < alert_times.max_rounds_by_node[node] < math.inf
    ]:
        countdown = int(max(alert_times.max_rounds_by_node[node] for node in nodes))
        details = [Code.SUFFICIENT_COUNTDOWN.bind(countdown=countdown)] if countdown <= limits.COUNTDOWN else []
        yield Finding("note", Code.EXPIRING_ALERTS.bind(nodes=nodes), details, nodes)


def _iter_catch_findings(game: Game, stealth: StealthAnalysis) -> Iterator[Finding]:
    for series in stealth.series:
        if series.player_name == "careful" and (catch_counts := series.catch_counts):
            total_count = catch_counts.total()
            top_nodes = [node for node, count in catch_counts.most_common(3) if count >= total_count / 10]
            nodes = label_nodes(game, top_nodes or [catch_counts.most_common(1)[0][0]])
            message = Code.MOST_CAUGHT.bind(play_mode=series.play_mode, nodes=nodes)
            detail = Code.CATCH_FRACTION.bind(
                fraction=sum(catch_counts[node] for node in nodes) / total_count, count=total_count
            )
            yield Finding("note", message, [detail], nodes, is_minor=True)
