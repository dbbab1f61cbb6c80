"""Plays a series of seeded games with one model player, and computes its statistics."""

import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from boardgen.engine import apply_move, create_initial_state
from boardgen.engine.mechanic import Move, Moves
from boardgen.engine.round_sequence import reject_draw
from boardgen.routing.level_compiler import AnyLevel
from boardgen.simulation.dealer import make_dealer
from boardgen.simulation.players import CarelessPlayer

Z_SCORE = 1.96  # for 95% confidence
# A player gives up after `_BASE_ROUNDS`, plus `_ROUNDS_PER_MOVE` for each move of the shortest win.
_BASE_ROUNDS = 60
_ROUNDS_PER_MOVE = 4


@dataclass(frozen=True)
class GameRecord:
    """The result of one game. `seed` and `moves` are enough to replay it."""

    seed: str
    moves: Moves
    outcome: str | None  # None if the player gave up
    catch_nodes: tuple[str, ...]
    was_seen: bool


@dataclass
class GameSeries:
    play_mode: str
    player_name: str
    max_rounds: int
    games: list[GameRecord] = field(default_factory=list)

    def count_outcome(self, outcome: str | None) -> int:
        return sum(record.outcome == outcome for record in self.games)

    @property
    def win_rate(self) -> float:
        return self.count_outcome("won") / len(self.games)

    @property
    def confidence_interval(self) -> tuple[float, float]:
        return compute_wilson_interval(self.count_outcome("won"), len(self.games))

    @property
    def length_percentiles(self) -> tuple[int, int, int]:
        """The 10th, 50th and 90th percentiles of the game length, in rounds."""
        round_counts = sorted(len(record.moves) for record in self.games)
        return (
            round_counts[len(round_counts) // 10],
            round_counts[len(round_counts) // 2],
            round_counts[len(round_counts) * 9 // 10],
        )

    @property
    def catch_counts(self) -> Counter[str]:
        return Counter(node for record in self.games for node in record.catch_nodes)

    @property
    def typical_game(self) -> GameRecord:
        """A median-length game with the most common outcome, with a sighting if any has one."""
        outcome_counts = Counter(record.outcome for record in self.games)
        modal_outcome, _ = outcome_counts.most_common(1)[0]
        games = [record for record in self.games if record.outcome == modal_outcome]
        games_with_sighting = [record for record in games if record.was_seen]
        if games_with_sighting:
            games = games_with_sighting
        games.sort(key=lambda record: len(record.moves))
        return games[len(games) // 2]


def compute_wilson_interval(win_count: int, game_count: int) -> tuple[float, float]:
    center = win_count + Z_SCORE**2 / 2
    spread = Z_SCORE * math.sqrt(win_count * (game_count - win_count) / game_count + Z_SCORE**2 / 4)
    # Floating-point error would keep the bounds from being exactly 0 and 1.
    low = (center - spread) / (game_count + Z_SCORE**2) if win_count else 0
    high = (center + spread) / (game_count + Z_SCORE**2) if win_count < game_count else 1
    return low, high


def play_series(
    level: AnyLevel,
    player: CarelessPlayer,
    game_count: int,
    seed: int,
    report_progress: Callable[[], None] = lambda: None,
) -> GameSeries:
    initial_state = create_initial_state(level)
    min_moves = player.heuristic.get_remaining_cost(initial_state)
    max_rounds = _BASE_ROUNDS
    if min_moves < math.inf:
        max_rounds += _ROUNDS_PER_MOVE * int(min_moves)
    max_rounds = level.mission.round_limit or max_rounds
    series = GameSeries(level.play_mode, player.name, max_rounds)
    rng = random.Random(f"{player.name} {seed}")
    for index in range(game_count):
        game_seed = f"{seed} {index}"
        state = initial_state
        draw_card = make_dealer(level, game_seed).draw_card if level.decks else reject_draw
        moves: list[Move] = []
        catch_nodes = []
        was_seen = False
        player.start_game()
        while not state.outcome and len(moves) < series.max_rounds:
            move = player.choose_move(state, rng)
            moves.append(move)
            state, _ = apply_move(level, state, move, draw_card)
            was_seen = was_seen or state.seen
            if state.caught:
                catch_nodes.append(str(state.player))
        series.games.append(GameRecord(game_seed, tuple(moves), state.outcome, tuple(catch_nodes), was_seen))
        report_progress()
    return series
