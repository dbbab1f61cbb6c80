"""Builds the JSON of a mission's proof status after each edit, with the replay for the slider."""

from collections.abc import Iterator, Sequence

from boardgen.engine import Move
from boardgen.model.game import Game
from boardgen.report.findings.verdict import explain_dullness
from boardgen.report.replays import GUARDS_ONLY_ROUND_COUNT, build_frames
from boardgen.simulation.levels import build_level
from boardgen.solver.metrics.mission_metrics import MissionMetrics, compute_mission_metrics
from boardgen.solver.proof import prove_mission
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import find_unseen_win
from boardgen.solver.visibility import VisibilityCache
from boardgen.studio import messages

AUTOMA_GAME_MESSAGE = "this board is for an automa's own game, which the studio can print but not prove or play"
_CARD_MODE_MESSAGE = "cards make each game differ, so the mission has no proof; print the arrows to get one"


def iter_proof_updates(game: Game) -> Iterator[messages.Proof]:
    """Yield the status as soon as it is known, and again with the slower solution metrics."""
    if game.mission.is_automa_only:
        yield {"standing": "no stealth", "words": AUTOMA_GAME_MESSAGE, "is_final": True}
        return
    if not game.map.has_objective:
        yield _add_replay({"standing": "no aim", "words": "", "is_final": True}, game, None)
        return
    uses_arrows = game.mission.has_arrow_mode or not game.map.patrols
    visibility = VisibilityCache(game.mission)
    result = find_unseen_win(game.mission, visibility=visibility) if uses_arrows else None
    proof = prove_mission(game.mission, result)
    status: messages.Proof = {
        "standing": proof.status,
        "words": _CARD_MODE_MESSAGE if proof.status == "by cards" else proof.message,
        "is_final": not proof.solution,
    }
    status = _add_replay(status, game, result)
    yield status
    if result and proof.solution:
        metrics = compute_mission_metrics(game.mission, result, visibility)
        status = {**status, "is_final": True}
        yield {**status, "interest": _serialize_metrics(game, metrics)} if metrics else status


def _add_replay(status: messages.Proof, game: Game, result: SearchResult | None) -> messages.Proof:
    moves: Sequence[Move | None]
    if result and result.winning_moves:
        title = "The unseen win"
        moves = result.winning_moves
    elif result and result.closest_moves:
        title = "As far as anyone gets unseen"
        moves = result.closest_moves
    elif game.map.patrols or game.map.cameras:
        title = "The guards, undisturbed"
        moves = [None] * GUARDS_ONLY_ROUND_COUNT
    else:
        return status
    level = build_level(game, (game.mission.play_modes or ["arrows"])[0])
    return {**status, "replay": {"title": title, "frames": build_frames(level, moves, "")}}


def _serialize_metrics(game: Game, metrics: MissionMetrics) -> messages.Interest:
    is_guarded = bool(game.map.patrols or game.map.cameras)
    return {
        "added": metrics.added_rounds if is_guarded else None,
        "dull": explain_dullness(metrics) if is_guarded and metrics.dullness_reasons else "",
        "parts": [
            {
                "name": ablation_result.ablation.description,
                "nodes": ablation_result.ablation.nodes,
                "matters": ablation_result.is_significant,
            }
            for ablation_result in metrics.ablation_results
        ],
    }
