"""Chooses an easy and a hard setup for a mission by random sampling, for `setups: auto`."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from boardgen.diagnostics import limits
from boardgen.model.map import Patrol
from boardgen.model.mission import Difficulty, Mission, Setup
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import build_arrow_level
from boardgen.routing.mission_queries import can_lure_guards
from boardgen.simulation.balance import TOO_HARD_WIN_RATE
from boardgen.simulation.difficulty import compute_difficulty_score, play_with_arrows
from boardgen.simulation.game_series import GameSeries, play_series
from boardgen.simulation.players import CarelessPlayer
from boardgen.solver.player_graph import PlayerGraph
from boardgen.solver.proof import Proof, prove_mission
from boardgen.solver.solve import QUICK_BUDGET, find_unseen_win
from boardgen.solver.visibility import VisibilityCache

MIN_SCORE_DIFFERENCE = 0.06  # in difficulty score, from the normal setup
GAME_COUNT = 150
_SAMPLE_BUDGET = 2_000  # setups solved per difficulty, times the node count
_MIN_SAMPLE_COUNT = 12
_NOISE_COST_FACTOR = 4
_MAX_SCREENED_SETUPS = 24
_SCREENING_GAME_COUNT = 30
_MAX_SIMULATED_SETUPS = 6
_SEARCH_BUDGET = 4 * QUICK_BUDGET


class SetupResult(NamedTuple):
    difficulty: Difficulty
    mission: Mission  # with the set-up applied
    series: tuple[GameSeries, GameSeries]
    proof: Proof

    @property
    def difficulty_score(self) -> float:
        return compute_difficulty_score(self.series)


def resolve_auto_setups(mission: Mission) -> tuple[Mission, list[str]]:
    """Return `mission` with deterministically chosen setups, and a warning for each one not found."""
    if not (mission.settings.auto_setups and mission.has_mission_page and mission.map.patrols):
        return mission, []
    normal_score = compute_difficulty_score(play_with_arrows(mission, GAME_COUNT))
    difficulties: tuple[Difficulty, ...] = ("easy", "hard")
    setup_by_difficulty = {difficulty: _choose_setup(mission, difficulty, normal_score) for difficulty in difficulties}
    warnings = [
        f"no {difficulty} set-up was found that has an unseen win and is clearly unlike the normal one; "
        "write your own under `setups`"
        for difficulty, setup in setup_by_difficulty.items()
        if not setup
    ]
    settings = replace(mission.settings, setups=tuple(filter(None, setup_by_difficulty.values())), auto_setups=False)
    return replace(mission, settings=settings), warnings


def _choose_setup(mission: Mission, difficulty: Difficulty, normal_score: float) -> Setup | None:
    """Prefer moving guards, which makes a new puzzle. Change the lives only if that is not enough."""
    difficulty_sign = 1 if difficulty == "hard" else -1
    candidates = _rank_setups(mission, difficulty, difficulty_sign)
    lives = mission.rules.lives - difficulty_sign
    if mission.rules.lives > 1 and lives <= limits.LIVES:
        candidates += [replace(setup, lives=lives) for setup in (*candidates[:2], Setup(difficulty))]
    for setup in candidates:
        careless_series, careful_series = play_with_arrows(mission.apply_setup(setup), GAME_COUNT)
        if (
            difficulty_sign * (compute_difficulty_score((careless_series, careful_series)) - normal_score)
            >= MIN_SCORE_DIFFERENCE
            and careful_series.win_rate > 2 * TOO_HARD_WIN_RATE
        ):
            return setup
    return None


def _rank_setups(mission: Mission, difficulty: Difficulty, difficulty_sign: int) -> list[Setup]:
    """Return setups with an unseen win, ranked by careless win rate and then by the win's length."""
    visibility = VisibilityCache(mission)
    player_graph = PlayerGraph(mission)
    routing = compute_routing(mission)
    sample_count = max(
        _MIN_SAMPLE_COUNT,
        _SAMPLE_BUDGET // (len(mission.map.nodes) * (_NOISE_COST_FACTOR if can_lure_guards(mission) else 1)),
    )
    win_rounds_by_setup = {}
    for setup in dict.fromkeys(_iter_random_setups(mission, difficulty, difficulty_sign, sample_count)):
        result = find_unseen_win(mission.apply_setup(setup), _SEARCH_BUDGET, visibility, player_graph)
        if result.winning_moves and result.is_complete and len(result.winning_moves) > player_graph.min_moves_to_win:
            win_rounds_by_setup[setup] = len(result.winning_moves)

    def get_sort_key(setup: Setup) -> tuple[float, int]:
        variant = mission.apply_setup(setup)
        level = build_arrow_level(variant, routing)
        win_rate = play_series(level, CarelessPlayer(level), _SCREENING_GAME_COUNT, 0).win_rate
        return difficulty_sign * round(win_rate, 1), -difficulty_sign * len(variant.map.guards)

    sorted_setups = sorted(win_rounds_by_setup, key=lambda setup: -difficulty_sign * win_rounds_by_setup[setup])
    return sorted(sorted_setups[:_MAX_SCREENED_SETUPS], key=get_sort_key)[:_MAX_SIMULATED_SETUPS]


def _iter_random_setups(
    mission: Mission, difficulty: Difficulty, difficulty_sign: int, sample_count: int
) -> Iterator[Setup]:
    rng = random.Random(difficulty)
    moving_patrols = [patrol for patrol in mission.map.patrols if patrol.walk]
    for _ in range(sample_count if moving_patrols else 0):
        changed_patrols = rng.sample(moving_patrols, rng.randint(1, len(moving_patrols)))
        offsets_by_color = {
            patrol.name: _sample_start_offsets(patrol, difficulty_sign * (rng.random() < 0.5), rng)
            for patrol in changed_patrols
        }
        setup = Setup(
            difficulty,
            tuple(
                (patrol.name, offsets_by_color[patrol.name])
                for patrol in moving_patrols
                if patrol.name in offsets_by_color
            ),
        )
        guards = mission.apply_setup(setup).map.guards
        if len(guards) <= limits.GUARDS and not any(mission.map.nodes[guard.node].role == "start" for guard in guards):
            yield setup


def _sample_start_offsets(patrol: Patrol, guard_count_change: int, rng: random.Random) -> tuple[int, ...]:
    """Return evenly spaced offsets into the walk of `patrol`, which may cover only part of it."""
    guard_count = max(1, min(patrol.guard_count + guard_count_change, patrol.cycle_length // 2))
    first_offset = rng.randrange(patrol.cycle_length)
    spacing = rng.randint(1, patrol.cycle_length // guard_count)
    return tuple((first_offset + index * spacing) % patrol.cycle_length for index in range(guard_count))


def evaluate_setups(mission: Mission, game_count: int, seed: int) -> list[SetupResult]:
    """Solve and simulate each setup that the kit prints besides the normal one."""
    mission, _ = resolve_auto_setups(mission)
    return [
        SetupResult(difficulty, variant, play_with_arrows(variant, game_count, seed), prove_mission(variant))
        for difficulty, variant in mission.alternate_setups.items()
    ]
