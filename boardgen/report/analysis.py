"""Runs all playtest analyses of one game: coverage, solver, simulation, advice and automa queue."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from boardgen.design.advice.evaluation import Advice
from boardgen.design.advice.search import PROGRESS_STEP_COUNT, find_advice
from boardgen.diagnostics import limits
from boardgen.engine import create_initial_state
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.mission import Difficulty
from boardgen.routing.level_compiler import AnyLevel, ArrowLevel, build_arrow_level
from boardgen.simulation.alert_response import AlertResponseTimes, compute_alert_response_times
from boardgen.simulation.automa_queue import QueueStatistics, simulate_queue
from boardgen.simulation.background_process import has_multiple_cores, run_in_background
from boardgen.simulation.balance import Balance, build_levels, count_min_moves, make_careful_player
from boardgen.simulation.coverage import compute_arrow_coverage, estimate_card_coverage
from boardgen.simulation.game_series import GameSeries, play_series
from boardgen.simulation.players import CarelessPlayer, DistanceHeuristic
from boardgen.simulation.setup_selection import SetupResult, evaluate_setups
from boardgen.solver.metrics.mission_metrics import MissionMetrics, compute_mission_metrics
from boardgen.solver.node_bitsets import union_masks
from boardgen.solver.planner import Plan, Planner
from boardgen.solver.proof import Proof, prove_mission
from boardgen.solver.result import SearchResult
from boardgen.solver.solve import find_unseen_win
from boardgen.solver.visibility import VisibilityCache
from boardgen.spec.sections.automa.probabilities import read_trigger_probabilities

type ProgressCallback = Callable[[int, int], None]
_MAX_PROOF_STATES = 30_000
_MIN_PARALLEL_ROUNDS = 25_000  # simulated rounds from which the careless player runs in a second process


@dataclass
class StealthAnalysis:
    """Results for a guarded map or a mission. Fields from `search_result` on need a start and goal."""

    arrow_level: ArrowLevel
    levels: Sequence[AnyLevel]  # one for each play mode
    coverage_by_mode: dict[str, dict[str, float]]  # the fraction of rounds in which each node is seen
    is_coverage_exact: bool
    blind_spots: list[str]
    alert_times: AlertResponseTimes | None  # None if there are no guards
    search_result: SearchResult | None = None
    proof: Proof | None = None  # None for a tile set
    series: list[GameSeries] = field(default_factory=list)
    balance: Balance | None = None  # for the kit's first play mode
    card_balance: Balance | None = None  # if cards are the second play mode
    best_plan: Plan | None = None  # searched only if no other result proves a win with arrows
    metrics: MissionMetrics | None = None  # only with arrows and an unseen win
    setups: Sequence[SetupResult] = ()  # all except the normal set-up
    target: Difficulty | None = None
    baseline_balance: Balance | None = None  # the balance that `advice` improves
    advice: Sequence[Advice] = ()

    @property
    def is_partial(self) -> bool:
        if self.search_result and not self.search_result.is_complete:
            return True
        return not self.is_coverage_exact or bool(self.alert_times and not self.alert_times.is_exact)

    @property
    def is_winnable(self) -> bool | None:
        """Whether the game can be won in the kit's first play mode, or None if unknown."""
        balance = self.balance
        if not balance:
            return self.proof.status != "no way" if self.proof and not self.arrow_level.mission.map.patrols else None
        if balance.careful_series.win_rate or balance.careless_series.win_rate or balance.detour_rounds < math.inf:
            return True
        if balance.min_moves == math.inf:
            return False
        if self.best_plan and not self.best_plan.is_truncated:
            return self.best_plan.is_win
        return None


@dataclass(frozen=True)
class PlaytestAnalysis:
    game: Game
    game_count: int
    seed: int
    stealth: StealthAnalysis | None
    queue_statistics: list[QueueStatistics]  # for the spec's limit, then limit - 1 and limit + 1


class _ProgressCounter:
    """Counts one step per call, and reports the count to `on_progress`."""

    def __init__(self, total_count: int, on_progress: ProgressCallback | None) -> None:
        self.completed_count = 0
        self.total_count = total_count
        self.on_progress = on_progress

    def __call__(self) -> None:
        self.completed_count += 1
        if self.on_progress:
            self.on_progress(self.completed_count, self.total_count)

    def finish(self) -> None:
        while self.completed_count < self.total_count:
            self()


def analyze_game(
    game: Game,
    layout: MapLayout | None,
    decks: Decks,
    game_count: int,
    seed: int,
    on_progress: ProgressCallback | None = None,
    target: Difficulty | None = None,
    allow_parallel: bool = False,
) -> PlaytestAnalysis:
    queue_statistics = _simulate_queues(game, game_count, seed)
    stealth = None
    if layout and game.mission.is_stealth:
        stealth = _analyze_stealth(layout, decks, game_count, seed, on_progress, target, allow_parallel)
    return PlaytestAnalysis(game, game_count, seed, stealth, queue_statistics)


def _simulate_queues(game: Game, game_count: int, seed: int) -> list[QueueStatistics]:
    automa = game.custom.automa
    if not automa or not automa.queue:
        return []
    pile = automa.get_pile(automa.queue.pile)
    probabilities = read_trigger_probabilities(pile)
    if not probabilities:
        return []
    limit = automa.queue.limit
    return [
        simulate_queue(pile, probabilities, size, game_count, seed)
        for size in (limit, limit - 1, limit + 1)
        if 1 <= size <= limits.QUEUE
    ]


def _analyze_stealth(
    layout: MapLayout,
    decks: Decks,
    game_count: int,
    seed: int,
    on_progress: ProgressCallback | None,
    target: Difficulty | None,
    allow_parallel: bool,
) -> StealthAnalysis:
    game = layout.game
    visibility = VisibilityCache(game.mission)
    levels = build_levels(layout, decks)
    should_simulate = bool(game.map.patrols) and game.map.has_objective
    step_count = len(game.nodes)  # one alert analysis per node
    if should_simulate:
        step_count += 2 * game_count * len(levels) + PROGRESS_STEP_COUNT  # two players per mode, then advice
    report_progress = _ProgressCounter(step_count, on_progress)
    careless_job: AbstractContextManager[Callable[[], list[GameSeries] | None]] = nullcontext(lambda: None)
    if allow_parallel and should_simulate and _should_parallelize(levels[-1], game_count):
        careless_job = run_in_background(partial(_play_careless_series, layout, decks, game_count, seed))
    with careless_job as wait_for_careless:
        analysis = _run_static_analyses(layout, levels, visibility, seed, report_progress, target)
        if should_simulate:
            analysis.series = _play_all_series(analysis, game_count, seed, report_progress, wait_for_careless)
    if should_simulate:
        analysis.setups = evaluate_setups(game.mission, game_count, seed)
        analysis.baseline_balance = _assess_balance(analysis, game)
        analysis.advice = find_advice(layout, analysis.baseline_balance, target, seed, report_progress)
    report_progress.finish()
    return analysis


def _run_static_analyses(
    layout: MapLayout,
    levels: Sequence[AnyLevel],
    visibility: VisibilityCache,
    seed: int,
    report_progress: _ProgressCounter,
    target: Difficulty | None,
) -> StealthAnalysis:
    """Run the analyses that need no model player."""
    game = layout.game
    arrow_level = (
        cast(ArrowLevel, levels[0])
        if levels[0].play_mode == "arrows"
        else build_arrow_level(game.mission, layout.routing)
    )
    arrow_coverage, is_exact = compute_arrow_coverage(game.mission, visibility)
    coverage_by_mode = {"arrows": arrow_coverage}
    if game.mission.has_card_mode:
        coverage_by_mode["cards"] = estimate_card_coverage(levels[-1], seed)
    alert_times = compute_alert_response_times(arrow_level, report_progress) if game.map.patrols else None
    # A fast guard also looks halfway through its move, which the coverage omits.
    seen_mask = union_masks(mask for patrol in game.map.patrols for mask in visibility.get_patrol_round_masks(patrol))
    blind_spots = [
        node
        for node, fraction in arrow_coverage.items()
        if not fraction and not seen_mask & visibility.bit_by_node[node]
    ]
    analysis = StealthAnalysis(arrow_level, levels, coverage_by_mode, is_exact, blind_spots, alert_times, target=target)
    if game.map.has_objective:
        analysis.search_result = find_unseen_win(game.mission, visibility=visibility)
    if game.mission.has_mission_page:
        analysis.proof = prove_mission(game.mission, analysis.search_result)
    if analysis.search_result and (game.mission.has_arrow_mode or not game.map.patrols):
        analysis.metrics = compute_mission_metrics(game.mission, analysis.search_result, visibility)
    return analysis


def _should_parallelize(level: AnyLevel, game_count: int) -> bool:
    """Return whether the careless player's games take longer than starting a process for them."""
    if not level.mission.has_card_mode or not has_multiple_cores():  # games with arrows are nearly instant
        return False
    min_moves = DistanceHeuristic(level).get_remaining_cost(create_initial_state(level))
    return _MIN_PARALLEL_ROUNDS <= min_moves * game_count < math.inf


def _play_careless_series(layout: MapLayout, decks: Decks, game_count: int, seed: int) -> list[GameSeries]:
    """Rebuild the levels and play them, because a level cannot be pickled for another process."""
    return [play_series(level, CarelessPlayer(level), game_count, seed) for level in build_levels(layout, decks)]


def _play_all_series(
    analysis: StealthAnalysis,
    game_count: int,
    seed: int,
    report_progress: _ProgressCounter,
    wait_for_careless: Callable[[], list[GameSeries] | None],
) -> list[GameSeries]:
    """Return the careless and then the careful player's series for each play mode."""
    careful_series = []
    for level in analysis.levels:
        player = make_careful_player(level, analysis.coverage_by_mode[level.play_mode])
        careful_series.append(play_series(level, player, game_count, seed, report_progress))
    careless_series = wait_for_careless()
    if careless_series:
        for _ in range(game_count * len(careless_series)):
            report_progress()
    else:
        careless_series = [
            play_series(level, CarelessPlayer(level), game_count, seed, report_progress) for level in analysis.levels
        ]
    return [series for pair in zip(careless_series, careful_series) for series in pair]


def _assess_balance(analysis: StealthAnalysis, game: Game) -> Balance:
    """Set the balance fields of `analysis`, and return the balance that most needs advice."""
    level = analysis.arrow_level
    min_moves = count_min_moves(game.mission)
    search_result = analysis.search_result if game.mission.has_arrow_mode else None
    balance = Balance(search_result, min_moves, analysis.series[0], analysis.series[1])
    analysis.balance = balance
    if game.mission.has_arrow_mode and analysis.is_winnable is None:
        heuristic = DistanceHeuristic(level).get_remaining_cost
        analysis.best_plan = Planner(level).find_best_plan(
            create_initial_state(level), heuristic, math.inf, _MAX_PROOF_STATES
        )
    if game.mission.has_arrow_mode and game.mission.has_card_mode:
        analysis.card_balance = Balance(None, min_moves, analysis.series[2], analysis.series[3])
    if balance.verdict == "sound" and analysis.card_balance and not analysis.target:
        return analysis.card_balance
    return balance
