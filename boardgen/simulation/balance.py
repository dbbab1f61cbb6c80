"""Combines the solver's result and the model players' win rates into a balance verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from boardgen.layout.map_layout import MapLayout
from boardgen.model.guard_cards import Decks
from boardgen.model.mission import Mission
from boardgen.routing.level_compiler import AnyLevel, ArrowLevel, CardLevel, build_arrow_level, build_card_level
from boardgen.simulation.card_player import CarefulCardPlayer
from boardgen.simulation.game_series import GameSeries, play_series
from boardgen.simulation.players import CarefulArrowPlayer, CarefulPlayer, CarelessPlayer
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import can_use_sweep, find_unseen_win

type Verdict = Literal["no-way", "no-unseen-route", "too-hard", "trivial", "no-unseen-return", "sound"]
TOO_HARD_WIN_RATE = 0.1  # too hard if the careful player's rate is lower
TRIVIAL_WIN_RATE = 0.75  # trivial if the careless player's rate reaches it


@dataclass(frozen=True)
class Balance:
    """The results for one play mode. `search_result` is None with cards."""

    search_result: SearchResult | None
    min_moves: float  # to win, ignoring guards
    careless_series: GameSeries
    careful_series: GameSeries

    @property
    def detour_rounds(self) -> float:
        """The number of rounds that staying unseen adds to the shortest win."""
        path = self.search_result and self.search_result.winning_path
        return len(path) - 1 - self.min_moves if path else math.inf

    @property
    def verdict(self) -> Verdict:
        if self.min_moves == math.inf:
            return "no-way"
        if self.careless_series.win_rate >= TRIVIAL_WIN_RATE or self.detour_rounds == 0:
            return "trivial"
        complete_result = self.search_result if self.search_result and self.search_result.is_complete else None
        if complete_result and not complete_result.goal_path:
            return "no-unseen-route"
        if self.careful_series.win_rate < TOO_HARD_WIN_RATE:
            return "too-hard"
        return "no-unseen-return" if complete_result and not complete_result.winning_path else "sound"


def build_levels(layout: MapLayout, decks: Decks) -> Sequence[AnyLevel]:
    """Return a level for each printed play mode, arrows first. With no guards, arrows are used."""
    game = layout.game
    levels: list[AnyLevel] = []
    if game.mission.has_arrow_mode or not game.map.patrols:
        levels.append(build_arrow_level(game.mission, layout.routing))
    if game.mission.has_card_mode:
        levels.append(build_card_level(game.mission, layout.routing, decks, layout.exit_directions))
    return levels


def count_min_moves(mission: Mission) -> float:
    """Return the fewest moves to win without guards or cameras, or infinity if no win is within the round limit."""
    if can_use_sweep(mission):
        player_graph = PlayerGraph(mission)
        return player_graph.min_moves_to_win if player_graph.is_winnable else math.inf
    winning_moves = find_unseen_win(mission.replace_map(patrols_by_color={}, cameras=())).winning_moves
    return len(winning_moves) if winning_moves else math.inf


def make_careful_player(level: AnyLevel, coverage: Mapping[str, float]) -> CarefulPlayer:
    if level.play_mode == "arrows":
        return CarefulArrowPlayer(cast(ArrowLevel, level), coverage)
    return CarefulCardPlayer(cast(CardLevel, level), coverage)


def play_both_players(
    level: AnyLevel, coverage: dict[str, float], game_count: int, seed: int
) -> tuple[GameSeries, GameSeries]:
    players = CarelessPlayer(level), make_careful_player(level, coverage)
    careless_series, careful_series = (play_series(level, player, game_count, seed) for player in players)
    return careless_series, careful_series
