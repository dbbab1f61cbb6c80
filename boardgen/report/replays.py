"""Converts games to replay frames: one after the player's move, and one after each guard step."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from boardgen.diagnostics.errors import format_count, format_list
from boardgen.engine import create_initial_state
from boardgen.engine.cards import GuardCard, PatrolCard
from boardgen.engine.events import DrewCard, Event, GuardsTurnEnded, PlayerTurnEnded
from boardgen.engine.mechanic import Move, Throw
from boardgen.engine.round_sequence import apply_move
from boardgen.engine.state import GuardState, State
from boardgen.report.analysis import StealthAnalysis
from boardgen.report.page import messages
from boardgen.report.page.messages import Frame
from boardgen.routing.level_compiler import AnyLevel
from boardgen.routing.mission_queries import get_camera_view, is_camera_active
from boardgen.simulation.dealer import make_dealer

_OUTCOME_LABELS = {"won": "won", "lost": "lost", None: "given up"}
GUARDS_ONLY_ROUND_COUNT = 24
_MAX_COLORS_SHOWN = 3  # of a Patrol card's order


class _Replay(NamedTuple):
    title: str
    level: AnyLevel
    moves: Sequence[Move | None]  # None for a round with no player
    seed: str = ""


def build_replays(stealth: StealthAnalysis) -> list[messages.Replay]:
    replays = _list_unseen_replays(stealth)
    if stealth.best_plan and stealth.best_plan.is_win:
        replays.append(_Replay("A win that a search found", stealth.arrow_level, stealth.best_plan.moves))
    level_by_mode = {level.play_mode: level for level in stealth.levels}
    for series in sorted(stealth.series, key=lambda series: series.player_name):
        typical_game = series.typical_game
        title = f"A {series.player_name} game with {series.play_mode}, {_OUTCOME_LABELS[typical_game.outcome]}"
        replays.append(_Replay(title, level_by_mode[series.play_mode], typical_game.moves, typical_game.seed))
    # Games in a play mode that the kit does not print come last.
    replays.sort(key=lambda replay: replay.level not in stealth.levels)
    if not stealth.series and stealth.arrow_level.mission.map.patrols:
        for play_mode, level in level_by_mode.items():
            replays.append(_Replay(f"Calm guards, with {play_mode}", level, [None] * GUARDS_ONLY_ROUND_COUNT))
    return [
        {"title": f"{title} ({format_count(len(moves), 'round')})", "frames": build_frames(level, moves, seed)}
        for title, level, moves, seed in replays
    ]


def _list_unseen_replays(stealth: StealthAnalysis) -> list[_Replay]:
    result = stealth.search_result
    if not result:
        return []
    suffix = "" if stealth.arrow_level in stealth.levels else ", if it had arrows"
    title = "The unseen win" if result.winning_moves else "As far as anyone gets unseen"
    moves = result.winning_moves or result.closest_moves
    return [_Replay(title + suffix, stealth.arrow_level, moves)] if moves else []


def build_frames(level: AnyLevel, moves: Sequence[Move | None], seed: str) -> list[Frame]:
    state = create_initial_state(level)
    dealer = make_dealer(level, seed)
    if None in moves:
        state = state._replace(player=None)
    frames = [_build_frame(level, state, 0, "Everyone is in place.")]
    for round_number, move in enumerate(moves, 1):
        previous_state = state
        state, events = apply_move(level, previous_state, move, dealer.draw_card, report_phases=True)
        for event in events:
            if isinstance(event, PlayerTurnEnded):
                if move:
                    caption = _describe_move(move, event.state, previous_state) + _describe_look(
                        level, event.state, previous_state
                    )
                    frames.append(_build_frame(level, event.state, round_number, caption))
                previous_state = event.state
            elif isinstance(event, GuardsTurnEnded):
                # The last frame also shows the changes at the end of the round.
                frames += _build_guard_frames(level, previous_state, (*event.states[:-1], state), round_number, events)
    return frames


def _describe_move(move: Move, state: State, previous_state: State) -> str:
    if isinstance(move, Throw):
        return f"The player stays on {state.player}, and throws a coin to {move.to}."
    verb = "moves to" if state.moved else "waits on"
    collected_items = [f"the {item}" for item in state.items - previous_state.items]
    if state.goals != previous_state.goals:
        collected_items.append("the loot")
    return (
        f"The player {verb} {move}, and takes {format_list(collected_items)}."
        if collected_items
        else f"The player {verb} {move}."
    )


def _build_guard_frames(
    level: AnyLevel, previous_state: State, states: Sequence[State], round_number: int, events: Sequence[Event]
) -> list[Frame]:
    """Return a frame for each of `states`, which follow the steps of the guards' turn."""
    cards_by_guard = defaultdict(list)
    for event in events:
        if isinstance(event, DrewCard):
            cards_by_guard[event.guard].append(_describe_card(event.card))
    card_caption_by_guard = {guard: ", then ".join(descriptions) for guard, descriptions in cards_by_guard.items()}
    caption = "The guards move."
    if previous_state.head_start:
        caption = "The guards stand still for the head start."
    elif not previous_state.guards:
        caption = "The round ends."
    frames = []
    for state in states:
        frames.append(
            _build_frame(
                level,
                state,
                round_number,
                caption + _describe_look(level, state, previous_state),
                card_caption_by_guard,
            )
        )
        caption = "The fast guards move again."
        previous_state = state
    return frames


def _describe_look(level: AnyLevel, state: State, previous_state: State) -> str:
    """Return the result of the Look (the check of who sees the player), as a suffix for a frame's caption."""
    if state.outcome == "won":
        return " That wins the game."
    if state.lives < previous_state.lives:
        if not state.lives:
            return " Caught! Game over."
        return f" Caught! {format_count(state.lives, 'life', 'lives')} left."
    if state.outcome:
        return " Time is up."
    caption = ""
    if state.player in _list_camera_seen_nodes(level, state):
        caption = " Seen by a camera."
    guard_numbers = [
        str(guard.number) for guard in state.guards if state.player in level.guard_controller.get_visible_nodes(guard)
    ]
    if guard_numbers:
        noun = "guards" if len(guard_numbers) > 1 else "guard"
        caption += f" Seen by {noun} {format_list(guard_numbers)}."
    return caption


def _list_camera_seen_nodes(level: AnyLevel, state: State) -> list[str]:
    mission = level.mission
    cameras = [camera for camera in mission.map.cameras if is_camera_active(camera, state.items)]
    return sorted({node for camera in cameras for node in get_camera_view(mission, camera, state.camera_tick)})


def _describe_card(card: GuardCard) -> str:
    if isinstance(card, PatrolCard):
        colors = ", ".join(card.color_order[:_MAX_COLORS_SHOWN])
        if len(card.color_order) > _MAX_COLORS_SHOWN:
            colors += "…"
        return f"{card.id}: {colors}; {card.turn}"
    return f"{card.id}: if over {card.range}, {card.then_action.replace('-', ' ')}, else {card.else_action}"


def _serialize_guard(level: AnyLevel, guard: GuardState, card_caption: str) -> messages.GuardState:
    data: messages.GuardState = {"node": guard.node, "sees": list(level.guard_controller.get_visible_nodes(guard))}
    heading = level.guard_controller.get_heading(guard)
    if heading is not None:
        activity = guard.mode.capitalize()
        if guard.mode == "search":
            activity += f" {guard.search_countdown}"
        data = {**data, "facing": heading, "doing": activity, "card": card_caption}
    return data


def _build_frame(
    level: AnyLevel, state: State, round_number: int, caption: str, card_caption_by_guard: dict[int, str] | None = None
) -> Frame:
    captions = card_caption_by_guard or {}
    return {
        "round": round_number,
        "words": caption,
        "player": state.player,
        "lives": state.lives,
        "loot": state.loot,
        "head_start": state.head_start,
        "alert": state.alert,
        "countdown": state.countdown,
        "curiosity": state.curiosity,
        "noise": state.noise,
        "coins": state.coins,
        "items": sorted(state.items),
        "goals": sorted(state.goals),
        "filmed": _list_camera_seen_nodes(level, state),
        "guards": [_serialize_guard(level, guard, captions.get(guard.number, "")) for guard in state.guards],
    }
