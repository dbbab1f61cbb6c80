"""Plays a game for the browser, which sends all of its moves for the engine to replay each time."""

from boardgen.diagnostics.errors import format_count
from boardgen.engine import Move, State, Throw, create_initial_state, get_legal_moves
from boardgen.engine.mechanic import Moves
from boardgen.engine.round_sequence import apply_move
from boardgen.engine.stars import compute_stars
from boardgen.model.game import Game
from boardgen.report.replays import build_frames
from boardgen.routing.level_compiler import AnyLevel
from boardgen.routing.mission_queries import get_winning_nodes
from boardgen.rulebook.round_narration import format_printed_node_name, narrate_round
from boardgen.simulation.dealer import make_dealer
from boardgen.simulation.hints import Hint, find_hint
from boardgen.solver.proof import MissionProofs
from boardgen.studio import messages
from boardgen.studio.preview.proof_status import AUTOMA_GAME_MESSAGE
from boardgen.studio.request_body import BadRequest, RequestBody


def _parse_move(body: RequestBody) -> Move:
    return Throw(body.get_string("to")) if body.get_bool("throw") else body.get_string("to")


def _serialize_move(move: Move) -> messages.Move:
    return {"to": move.to, "throw": True} if isinstance(move, Throw) else {"to": move, "throw": False}


def explain_unplayable(game: Game) -> str:
    if game.mission.is_automa_only:
        return AUTOMA_GAME_MESSAGE
    return "a game needs a patrol" if game.map.has_objective else "a game needs a start, and a goal or an exit"


def replay_moves(game: Game, proofs: MissionProofs, level: AnyLevel, body: RequestBody) -> messages.ReplayedGame:
    moves: Moves = tuple(map(_parse_move, body.get_objects("moves")))
    seed = body.get_string("seed")
    dealer = make_dealer(level, seed)
    state = create_initial_state(level)
    was_seen = False
    narration_by_round: list[list[messages.NarrationLine]] = []
    for move in moves:
        if move not in get_legal_moves(level, state):
            raise BadRequest("the rules do not allow that move")
        previous_state = state
        state, events = apply_move(level, previous_state, move, dealer.draw_card, report_phases=True)
        was_seen = was_seen or state.seen
        narration_by_round.append(
            [{"guard": guard, "words": text} for guard, text in narrate_round(game, previous_state, events)]
        )
    mission = level.mission
    par = proofs.par
    hint = find_hint(level, state, moves, proofs.solution) if body.get_bool("hint") and not state.outcome else None
    return {
        "rules": level.play_mode,
        "frames": build_frames(level, moves, seed),
        "rounds": narration_by_round,
        "moves": list(map(_serialize_move, get_legal_moves(level, state))),
        "aim": _describe_objective(level, state),
        "outcome": state.outcome,
        "was_seen": was_seen,
        "alarm": _describe_detection_or_loss(state),
        "stars": compute_stars(len(moves), was_seen, par) if state.outcome == "won" else 0,
        "par": par,
        "limit": mission.round_limit,
        "hint": {**_serialize_move(hint.move), "words": _describe_hint(level, state, hint)} if hint else None,
    }


def _describe_detection_or_loss(state: State) -> str:
    """Return a message if the player lost, was caught or was seen in the last round, or else ""."""
    if state.outcome == "lost":
        return "Time is up." if state.lives else "You were caught, and that was your last life."
    if state.caught:
        return f"Caught! You lose a life, and the guards stand still for {format_count(state.head_start, 'round')}."
    return "You were seen!" if state.seen else ""


def _describe_objective(level: AnyLevel, state: State) -> str:
    mission = level.mission
    if state.loot:
        return (
            f"Get out at {' or '.join(format_printed_node_name(mission, node) for node in get_winning_nodes(mission))}."
        )
    order = mission.settings.goal_order
    remaining_goals = [
        format_printed_node_name(mission, node)
        for node in order or mission.map.get_nodes_with_role("goal")
        if node not in state.goals
    ]
    needed_count = (mission.settings.goals_needed) - len(state.goals)
    if order or needed_count == len(remaining_goals):
        return f"Take the loot at {(', then ' if order else ' and ').join(remaining_goals)}."
    if needed_count == 1:
        return f"Take the loot at {' or '.join(remaining_goals)}."
    return f"Take the loot at {needed_count} of {', '.join(remaining_goals)}."


def _describe_hint(level: AnyLevel, state: State, hint: Hint) -> str:
    if isinstance(hint.move, Throw):
        action = f"Throw a coin to {format_printed_node_name(level.mission, hint.move.to)}."
    elif hint.move == state.player:
        action = "Wait where you are."
    else:
        action = f"Move to {format_printed_node_name(level.mission, hint.move)}."
    if not hint.rounds_to_win:
        return f"{action} It is what a careful player would do, but nothing is certain."
    rounds_text = format_count(hint.rounds_to_win, "round")
    if hint.is_unseen:
        return f"{action} From here you can win in {rounds_text}, and nothing need see you."
    return f"{action} From here you can still win in {rounds_text}, though you may be seen."
