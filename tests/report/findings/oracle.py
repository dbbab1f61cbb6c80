"""A test oracle that computes a report's expected values by exhaustive search with the engine."""

import copy
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import boardgen
from boardgen.engine import apply_move, create_initial_state, get_legal_moves
from boardgen.engine.round_sequence import play_guards_turn, reject_draw
from boardgen.engine.state import clear_round_flags
from boardgen.routing.mission_queries import get_camera_view
from boardgen.simulation.dealer import make_dealer
from boardgen.simulation.levels import build_level
from boardgen.solver.visibility import compute_common_period


def make_level(game):
    """Return the level of `game` with arrows. The checks build levels only through this function."""
    return build_level(game, "arrows")


def iter_unseen_successors(level, state):
    for move in get_legal_moves(level, state):
        successor, _ = apply_move(level, state, move)
        if successor.outcome == "won" or not (successor.seen or successor.outcome):
            yield successor if successor.outcome else clear_round_flags(successor)


def iter_unseen_frontiers(level, initial_state):
    """Yield each breadth-first layer of the states that a player can reach unseen."""
    frontier = {initial_state}
    visited = set(frontier)
    while frontier:
        yield frontier
        frontier = {successor for state in frontier for successor in iter_unseen_successors(level, state)} - visited
        visited |= frontier


def has_won(state):
    return state.outcome == "won"


def has_loot(state):
    """Return whether the player has the loot or, in a game without goals, has escaped."""
    return state.loot and bool(state.goals or state.outcome)


def count_rounds_until(level, initial_state, is_target):
    frontiers = enumerate(iter_unseen_frontiers(level, initial_state))
    return next((round_number for round_number, states in frontiers if any(map(is_target, states))), None)


def find_min_unseen_rounds(game, is_target=has_won):
    """Return the fewest rounds to reach a state that satisfies `is_target` unseen, or None."""
    level = make_level(game)
    return count_rounds_until(level, create_initial_state(level), is_target)


def remove_guards(game):
    return game.replace_mission(rules=replace(game.rules, coins=0)).replace_map(patrols_by_color={}, cameras=())


def remove_round_limit(game):
    return game.replace_mission(settings=replace(game.mission.settings, round_limit=None))


def replay_series(level, series):
    """Replay `series` in the engine, and return the win rate and the catch count of each node."""
    win_count = 0
    catches = Counter()
    for record in series.games:
        state = create_initial_state(level)
        dealer = make_dealer(level, record.seed)
        for move in record.moves:
            assert move in get_legal_moves(level, state)
            state, _ = apply_move(level, state, move, dealer.draw_card)
            catches.update([state.player] * state.caught)
        win_count += has_won(state)
    return win_count / len(series.games), catches


class ReportCase:
    """A spec, its playtest report, and the games that the model players played for the report."""

    def __init__(self, spec, write_file, report, analysis, findings):
        self.spec = spec
        self.write_file = write_file
        self.report = report
        self.analysis = analysis
        self.findings = findings
        self.game = analysis.game
        self.get_remaining_moves = cache(self._count_remaining_moves)
        self.get_replay_result = cache(self._replay_player_series)
        self.get_unseen_successors = cache(lambda state: list(iter_unseen_successors(self.level, state)))
        self.build_win_graph = cache(self._build_win_graph)
        self.solve_without = cache(self._solve_without)

    def load_spec(self, spec):
        return boardgen.load(self.write_file(spec, "changed.yaml"))

    @cached_property
    def level(self):
        return make_level(self.game)

    @property
    def primary_play_mode(self):
        return self.game.mission.play_modes[0]

    def get_level(self, play_mode):
        """Return the level that was played in `play_mode`, which in a campaign has the shared decks."""
        return next(level for level in self.analysis.stealth.levels if level.play_mode == play_mode)

    def _replay_player_series(self, player, play_mode):
        series = next(
            candidate
            for candidate in self.analysis.stealth.series
            if (candidate.player_name, candidate.play_mode) == (player, play_mode)
        )
        return replay_series(self.get_level(play_mode), series)

    def get_win_rate(self, player, play_mode=None):
        return self.get_replay_result(player, play_mode or self.primary_play_mode)[0]

    @property
    def difficulty(self):
        return 1 - (self.get_win_rate("careless") + self.get_win_rate("careful")) / 2

    def compute_reference_win_rate(self, play_mode, game_count=100):
        """Return the win rate of a player who follows a shortest path, and waits one round in five."""
        level = self.get_level(play_mode)
        rng = random.Random(0)
        win_count = 0
        for game_index in range(game_count):
            state = create_initial_state(level)
            dealer = make_dealer(level, f"heedless {game_index}")
            while not state.outcome:
                destinations = [move for move in get_legal_moves(level, state) if isinstance(move, str)]
                rng.shuffle(destinations)
                best_destination = min(destinations, key=lambda node: self.count_moves_from(state, node))
                state, _ = apply_move(
                    level, state, state.player if rng.random() < 0.2 else best_destination, dealer.draw_card
                )
            win_count += has_won(state)
        return win_count / game_count

    @cached_property
    def unseen_win_rounds(self):
        return find_min_unseen_rounds(self.game)

    @cached_property
    def unguarded_win_rounds(self):
        return find_min_unseen_rounds(remove_guards(self.game))

    @cached_property
    def unseen_goal_rounds(self):
        return find_min_unseen_rounds(self.game, has_loot)

    @cached_property
    def reachable_states(self):
        """Every state that a player can reach unseen."""
        return set().union(*iter_unseen_frontiers(self.level, create_initial_state(self.level)))

    @cached_property
    def unguarded_level(self):
        """The level with no guards, cameras or round limit."""
        return make_level(remove_round_limit(remove_guards(self.game)))

    def _count_remaining_moves(self, node, items, goals, loot, is_target):
        start_state = create_initial_state(self.unguarded_level)._replace(
            player=node, items=items, goals=goals, loot=loot
        )
        arrival_state, _ = apply_move(self.unguarded_level, start_state, node)
        move_count = count_rounds_until(self.unguarded_level, arrival_state, is_target)
        return float("inf") if move_count is None else move_count

    def count_moves_from(self, state, node, is_target=has_won):
        """Return the moves that are needed from `node` with no guards and the inventory of `state`."""
        return self.get_remaining_moves(node, state.items, state.goals, state.loot, is_target)

    def is_step_back(self, state, successor):
        return self.count_moves_from(state, successor.player) > self.count_moves_from(state, state.player)

    def _build_win_graph(self, max_rounds):
        """Return, for each round, a map from each state on an unseen win to its successors."""
        layers = [{create_initial_state(self.level): []}]
        for _ in range(max_rounds):
            for state in layers[-1]:
                layers[-1][state] = self.get_unseen_successors(state)
            layers.append({successor: [] for transitions in layers[-1].values() for successor in transitions})
        next_layer = {state: [] for state in layers.pop() if state.outcome}
        winning_layers = [next_layer]
        for states in reversed(layers):
            transitions = {
                state: [successor for successor in states[state] if successor in next_layer] for state in states
            }
            next_layer = {state: successors for state, successors in transitions.items() if successors or state.outcome}
            winning_layers.insert(0, next_layer)
        return winning_layers

    def compute_min_cost(self, get_cost):
        """Return the lowest total of `get_cost` along any shortest unseen win."""
        min_costs = {}
        for states in reversed(self.build_win_graph(self.unseen_win_rounds)):
            min_costs = {
                state: min((get_cost(state, successor) + min_costs[successor] for successor in successors), default=0)
                for state, successors in states.items()
            }
        return min_costs[create_initial_state(self.level)]

    @cached_property
    def undisturbed_rounds(self):
        """For each round of the period: its state, the nodes seen at any Look, and those at the last."""
        state = create_initial_state(self.level)._replace(player=None)
        rounds = []
        for _ in range(compute_common_period(self.game.mission)):
            steps = play_guards_turn(self.level, state, reject_draw, [])
            views = [self.get_visible_nodes(self.level, look_state) for look_state in (state, *steps)]
            rounds.append((state, set().union(*views), views[-1]))
            state = apply_move(self.level, state, None)[0]._replace(round_count=0, outcome=None)
        return rounds

    @cached_property
    def undisturbed_card_views(self):
        """The visible nodes at the end of each of 3,000 rounds with cards, using the report's seed."""
        level = self.get_level("cards")
        dealer = make_dealer(level, self.report["seed"])
        state = create_initial_state(level)._replace(player=None)
        views = []
        for _ in range(3000):
            state = apply_move(level, state, None, dealer.draw_card)[0]._replace(round_count=0, outcome=None)
            views.append(self.get_visible_nodes(level, state))
        return views

    def get_visible_nodes(self, level, state):
        seen_by_guards = (node for guard in state.guards for node in level.guard_controller.get_visible_nodes(guard))
        seen_by_cameras = (
            node
            for camera in self.game.map.cameras
            for node in get_camera_view(self.game.mission, camera, state.camera_tick)
        )
        return {*seen_by_guards, *seen_by_cameras}

    def simulate_alerts(self, node, countdown):
        """Return, for each round in which an alert could start on `node`, whether a guard arrives in time."""
        arrivals = []
        for state, *_ in self.undisturbed_rounds:
            state = state._replace(alert=node, countdown=countdown)
            has_arrived = any(guard.node == node for guard in state.guards)
            while state.alert and not has_arrived:
                steps = play_guards_turn(self.level, clear_round_flags(state), reject_draw, [])
                has_arrived = any(guard.node == node for step in steps for guard in step.guards)
                state = apply_move(self.level, state, None)[0]._replace(round_count=0, outcome=None)
            arrivals.append(has_arrived)
        return arrivals

    def _solve_without(self, part):
        """Return the rounds of the shortest unseen win after removing `part` from the spec."""
        spec = copy.deepcopy(self.spec)
        spec.get("mission", {}).pop("setups", None)  # Setups may refer to the removed part.
        edges = [edge for edge in spec.get("paths", ()) if isinstance(edge, dict)]
        if match := re.fullmatch(r"the (\w+) patrol", part):
            del spec["patrols"][match[1]]
        elif match := re.fullmatch(r"the (\w+) camera", part):
            del spec["cameras"][match[1]]
        elif match := re.fullmatch(r"the speed of (\w+)", part):
            spec["patrols"][match[1]]["speed"] = 1
        elif match := re.fullmatch(r"the hiding place (\S+).*", part):
            del spec["nodes"][match[1]]["hide"]
        elif match := re.fullmatch(r"the (.*)'s locks?", part):
            for edge in (edge for edge in edges if edge.get("locked") == match[1]):
                edge.update(locked=None, kind=edge.get("kind", "door"))
        elif match := re.fullmatch(r"the vent (\S+)", part):
            remaining_edges = tuple(edge for edge in self.game.map.edges if edge.name != match[1])
            return find_min_unseen_rounds(self.game.replace_map(edges=remaining_edges))
        elif match := re.fullmatch(r"guard (\d+)", part):
            guard = self.game.map.guards[int(match[1]) - 1]
            patrol_guards = [other_guard for other_guard in self.game.map.guards if other_guard.patrol is guard.patrol]
            start_nodes = [
                start_node
                for start_node, other_guard in zip(guard.patrol.start_offsets, patrol_guards)
                if other_guard is not guard
            ]
            colors = self.game.colors | {guard.patrol.name: guard.patrol.with_start_offsets(start_nodes)}
            return find_min_unseen_rounds(self.game.replace_map(patrols_by_color=colors))
        elif part == "throwing coins":
            spec["rules"]["coins"] = 0
        else:
            for camera in spec["cameras"].values():
                if f"the {camera.get('off_with')}" == part:
                    del camera["off_with"]
        return find_min_unseen_rounds(self.load_spec(spec))


class CampaignCase(NamedTuple):
    """A campaign's report and findings, with a `ReportCase` for each mission number."""

    missions: dict
    report: dict
    findings: list

    def get_mission_pairs(self, number_pairs):
        return [[self.missions[number] for number in pair] for pair in number_pairs]
