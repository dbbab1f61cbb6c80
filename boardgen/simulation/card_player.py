"""The careful model player for card mode, which knows each deck's contents but not its order."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache

from boardgen.engine import Move, Throw, get_legal_moves
from boardgen.engine.guards.cards.pursuit import enter_search_mode
from boardgen.engine.mechanic import CACHE_SIZE, GuardStates, Moves
from boardgen.engine.mechanics.hiding import is_hidden_from
from boardgen.engine.state import GuardState, State, replace_guards
from boardgen.routing.level_compiler import CardLevel
from boardgen.routing.mission_queries import get_camera_view, is_camera_active
from boardgen.routing.sight import make_sight
from boardgen.simulation.players import CAMERA_COST_FACTOR, SCORE_TOLERANCE, CarefulPlayer, break_tie, select_best_moves
from boardgen.solver.planner import CATCH_COST, COIN_COST, SEEN_COST

_LAST_LIFE_FACTOR = 3  # multiplies the cost of a catch that ends the game
_HEAD_START_FACTOR = 0.1  # multiplies the cost of a catch while the guards are frozen
_DUMMY_STATE = State(None, (), 1)  # with cards, alertness depends only on the guard's state


class CarefulCardPlayer(CarefulPlayer):
    def __init__(self, level: CardLevel, coverage: Mapping[str, float]) -> None:
        super().__init__(level, coverage)
        mission = level.mission
        self.guard_controller = level.guard_controller
        self._sight = make_sight(mission)
        self._speed_by_guard = {guard.number: guard.patrol.speed for guard in mission.map.guards}
        self._noisy_nodes = set(mission.map.get_nodes_with_feature("noisy"))
        self._get_pursuer = lru_cache(CACHE_SIZE)(self._canonicalize_pursuer)
        self._get_risk = lru_cache(4 * CACHE_SIZE)(self._compute_risk)
        self._get_min_catch_probability = lru_cache(4 * CACHE_SIZE)(self._compute_min_catch_probability)
        self._get_best_moves = lru_cache(CACHE_SIZE)(self._find_best_moves)
        self._get_threat_zone = lru_cache(4096)(self._find_threat_zone)
        self._get_nearby_nodes = lru_cache(4096)(self._find_nearby_nodes)

    def _find_nearby_nodes(self, node: str) -> set[str]:
        """Return the nodes within three moves of `node`: one by the player and two by a guard."""
        nearby_nodes = {node}
        for _ in range(3):
            nearby_nodes.update(
                [neighbor for name in nearby_nodes for neighbor in self.level.mission.map.adjacency[name]]
            )
        return nearby_nodes

    def _find_threat_zone(self, node: str) -> set[str]:
        """Return the nodes from which a guard not yet in pursuit can affect a move from `node`."""
        moves = self.level.moves_by_node[node]
        nodes = {name for destination in moves for name in self._get_nearby_nodes(destination)}
        nodes.update(self._sight.find_visible_nodes(moves))
        neighbors = {destination for name in nodes for destination in self.level.mission.map.adjacency[name]}
        return nodes | neighbors

    def _canonicalize_guard(self, guard: GuardState) -> GuardState:
        """Renumber `guard` to share cache entries, if all guards have the same vision and speed."""
        return guard._replace(number=1) if self._are_guards_interchangeable else guard

    @cached_property
    def _are_guards_interchangeable(self) -> bool:
        level = self.level.data
        return len({(guard.vision, guard.speed) for guard in level.guards}) == 1

    def _canonicalize_pursuer(self, guard: GuardState) -> GuardState:
        return self._canonicalize_guard(self.guard_controller.get_alerted_state(guard))

    def _canonicalize_searcher(self, guard: GuardState) -> GuardState:
        """Cap the Search cards left to draw at 2, since more do not affect the next two rounds."""
        return guard if guard.search_countdown < 2 else self._canonicalize_guard(guard._replace(search_countdown=2))

    def _is_caught_by(self, guard: GuardState, player_node: str) -> bool:
        return guard.node == player_node and not is_hidden_from(self.guard_controller, _DUMMY_STATE, guard)

    def _predict_step(self, guard: GuardState, player_node: str, noise_node: str | None) -> dict[GuardState, float]:
        if self._is_caught_by(guard, player_node):
            return {guard: 1}
        if player_node in self.guard_controller.get_visible_nodes(guard):
            guard = self._get_pursuer(guard)
        if (
            noise_node
            and guard.node != noise_node
            and (lured_guard := self.guard_controller.move_toward_noise(guard, noise_node))
        ):
            return {lured_guard: 1}
        return self.guard_controller.get_move_probabilities(guard, player_node)

    def _predict_turn(
        self, guard: GuardState, player_node: str, noise_node: str | None = None
    ) -> dict[GuardState, float]:
        """Return the probability of each state of `guard` after the player moves to `player_node`."""
        first_distribution = self._predict_step(guard, player_node, noise_node)
        if self._speed_by_guard[guard.number] == 1:
            return first_distribution
        second_distribution: dict[GuardState, float] = defaultdict(float)
        for guard_state, probability in first_distribution.items():
            for next_state, step_probability in self._predict_step(guard_state, player_node, noise_node).items():
                second_distribution[next_state] += probability * step_probability
        return second_distribution

    def _compute_min_catch_probability(self, guard: GuardState, current_node: str) -> float:
        min_probability = 1.0
        for destination in reversed(self.level.moves_by_node[current_node]):
            distribution = self._predict_turn(guard, destination)
            catch_probability = sum(
                probability
                for guard_state, probability in distribution.items()
                if self._is_caught_by(guard_state, destination)
            )
            min_probability = min(min_probability, catch_probability)
            if not min_probability:
                break
        return min_probability

    def _compute_risk(self, guard: GuardState, destination: str, noise_node: str | None) -> tuple[float, float]:
        """Return the probability that `guard` catches the player within two rounds, and that it pursues."""
        catch_probability = 0.0
        pursuit_probability = 0.0
        nearby_nodes = self._get_nearby_nodes(destination)
        for guard_state, probability in self._predict_turn(guard, destination, noise_node).items():
            if self._is_caught_by(guard_state, destination):
                catch_probability += probability
                pursuit_probability += probability
                continue
            if destination in self.guard_controller.get_visible_nodes(guard_state):
                guard_state = self._get_pursuer(guard_state)
                pursuit_probability += probability
            elif guard_state.mode == "pursuit":
                guard_state = enter_search_mode(self.guard_controller.facing_model, guard_state)
            if guard_state.node in nearby_nodes:
                catch_probability += probability * self._get_min_catch_probability(guard_state, destination)
        return catch_probability, pursuit_probability

    def _is_seen_by_camera(self, state: State, node: str) -> bool:
        mission = self.level.mission
        cameras = (camera for camera in mission.map.cameras if is_camera_active(camera, state.items))
        camera_steps = (state.camera_tick, state.camera_tick + 1)
        return any(node in get_camera_view(mission, camera, step) for camera in cameras for step in camera_steps)

    def _filter_relevant_guards(self, state: State) -> GuardStates:
        """Return the canonical states of the guards that can reach or see the player."""
        threat_zone = self._get_threat_zone(str(state.player))
        guards = []
        for guard in state.guards:
            if guard.mode == "pursuit":
                guards.append(self._get_pursuer(guard))
            elif guard.node in threat_zone:
                guards.append(self._canonicalize_searcher(guard))
        return tuple(guards)

    def choose_best_move(self, state: State, progress_weight: float, rng: random.Random) -> Move:
        moves = get_legal_moves(self.level, state)
        # Dropping distant guards makes states repeat across games, which raises the cache hit rate.
        reduced_state = replace_guards(state, self._filter_relevant_guards(state))
        return break_tie(self._get_best_moves(reduced_state, moves, progress_weight), rng)

    def _find_best_moves(self, state: State, moves: Moves, progress_weight: float) -> list[Move]:
        """Return the lowest-cost `moves`, by branch and bound."""
        cost_by_node = self.risk_heuristic.get_costs_by_node(state)
        cost_by_move: dict[Move, float] = {}
        for move in moves:
            if isinstance(move, Throw):
                cost_by_move[move] = progress_weight * cost_by_node[str(state.player)] + COIN_COST
            else:
                cost_by_move[move] = progress_weight * cost_by_node[move]
        scored_moves = []
        min_score = math.inf
        for move in sorted(cost_by_move, key=cost_by_move.__getitem__):
            if cost_by_move[move] > min_score + SCORE_TOLERANCE:
                break  # the remaining moves cost more even with no risk
            score = self._add_risk_cost(cost_by_move[move], state, move)
            scored_moves.append((score, move))
            min_score = min(min_score, score)
        return select_best_moves(scored_moves)

    def _add_risk_cost(self, cost: float, state: State, move: Move) -> float:
        """Return `cost` plus the expected cost of the guards and cameras for `move`."""
        if not cost:  # a winning move has no risk
            return cost
        current_node = str(state.player)
        if isinstance(move, Throw):
            destination = current_node
            noise_node: str | None = move.to
        else:
            destination = move
            noise_node = (
                destination if destination != current_node and destination in self._noisy_nodes else state.noise
            )
        catch_cost: float = CATCH_COST
        if state.lives <= 1:
            catch_cost *= _LAST_LIFE_FACTOR
        if state.head_start:
            catch_cost *= _HEAD_START_FACTOR
        for guard in state.guards:
            catch_probability, pursuit_probability = self._get_risk(guard, destination, noise_node)
            cost += catch_cost * catch_probability + SEEN_COST * pursuit_probability
        if self.level.mission.map.cameras and self._is_seen_by_camera(state, destination):
            cost += CAMERA_COST_FACTOR * SEEN_COST
        return cost
