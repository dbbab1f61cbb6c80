"""`Match`, which lets a Python program play one game a round at a time.

The engine is imported inside the methods, so that importing `Match` does not load it.
"""

from boardgen.api import Spec, to_single_map_game
from boardgen.diagnostics.errors import format_list, make_spec_error
from boardgen.simulation.round_view import GuardView, Round


class Match:
    """A game in which the caller moves the player. The same seed and moves give the same game."""

    def __init__(self, spec: Spec, rules: str | None = None, *, seed: int = 0) -> None:
        from boardgen.engine import create_initial_state
        from boardgen.simulation.dealer import make_dealer
        from boardgen.simulation.levels import get_cached_level

        game = to_single_map_game(spec)
        if not (game.mission.is_stealth and game.map.has_objective):
            raise make_spec_error(game.location, "a game needs patrols, a `role: start` and a `role: goal`")
        play_modes = game.mission.play_modes or ["arrows"]  # without guards, both modes are equivalent
        if rules is not None and rules not in play_modes:
            raise ValueError(f"this board is played with {format_list(play_modes, conjunction='or')}, not '{rules}'")
        self.rules = rules or play_modes[0]
        self._game = game
        self._level = get_cached_level(game, self.rules)
        self._dealer = make_dealer(self._level, seed)
        self._state = create_initial_state(self._level)
        self._collected_goals: tuple[str, ...] = ()
        self._was_ever_seen = False
        self.round = self._build_round_view(0, {})

    @property
    def moves(self) -> tuple[str, ...]:
        """The nodes that the player may move to, the current node first. Empty once the game is over."""
        from boardgen.engine import get_legal_moves

        return tuple(move for move in get_legal_moves(self._level, self._state) if isinstance(move, str))

    @property
    def throws(self) -> tuple[str, ...]:
        """The nodes that the player may throw a coin to."""
        from boardgen.engine import Throw, get_legal_moves

        return tuple(move.to for move in get_legal_moves(self._level, self._state) if isinstance(move, Throw))

    def play(self, to: str | None = None, *, throw: str | None = None) -> Round:
        """Play one round. The player moves to node `to`, or stays and optionally throws a coin to `throw`."""
        from boardgen.engine import Throw, apply_move
        from boardgen.engine.events import DrewCard

        self._validate_move(to, throw)
        previous_state = self._state
        move = Throw(throw) if throw is not None else to or previous_state.player
        self._state, events = apply_move(self._level, previous_state, move, self._dealer.draw_card)
        self._collected_goals += tuple(self._state.goals - previous_state.goals)
        self._was_ever_seen = self._was_ever_seen or self._state.seen
        card_id_by_guard = {event.guard: event.card.id for event in events if isinstance(event, DrewCard)}
        self.round = self._build_round_view(self.round.number + 1, card_id_by_guard)
        return self.round

    def _validate_move(self, to: str | None, throw: str | None) -> None:
        if not self.moves:
            raise ValueError(f"the game is over: the player has {self._state.outcome}")
        if to is not None and to not in self.moves:
            raise ValueError(f"the player cannot move to '{to}'; use {format_list(self.moves, conjunction='or')}")
        if throw is None:
            return
        if to not in (None, self._state.player):
            raise ValueError("a player who throws a coin stays; leave out the move or the throw")
        if not self._state.coins:
            raise ValueError("the player has no coin to throw")
        if throw not in self.throws:
            suggestion = (
                f"use {format_list(self.throws, conjunction='or')}" if self.throws else "no neighbour is in sight"
            )
            raise ValueError(f"the player cannot throw to '{throw}'; {suggestion}")

    def _compute_stars(self, round_count: int) -> int:
        from boardgen.engine.stars import compute_stars
        from boardgen.simulation.levels import get_cached_par

        if self._state.outcome != "won":
            return 0
        par = None if self._was_ever_seen else get_cached_par(self._game)  # par matters only for an unseen win
        return compute_stars(round_count, self._was_ever_seen, par)

    def _build_round_view(self, round_number: int, card_id_by_guard: dict[int, str]) -> Round:
        """Return the current state as a `Round`."""
        state = self._state
        level = self._level
        guards = []
        for guard, guard_state in zip(level.mission.map.guards, state.guards):
            heading = level.guard_controller.get_heading(guard_state)
            guards.append(
                GuardView(
                    number=guard.number,
                    color=guard.patrol.name,
                    node=guard_state.node,
                    sees=frozenset(level.guard_controller.get_visible_nodes(guard_state)),
                    state=None if heading is None else guard_state.mode,
                    heading=heading,
                    card=card_id_by_guard.get(guard.number),
                )
            )
        return Round(
            number=round_number,
            player=str(state.player),
            lives=state.lives,
            loot=state.loot,
            seen=state.seen,
            caught=state.caught,
            head_start=state.head_start,
            alert=state.alert,
            countdown=state.countdown,
            curiosity=state.curiosity,
            guards=tuple(guards),
            outcome=state.outcome,
            items=state.items,
            goals=self._collected_goals,
            coins=state.coins,
            noise=state.noise,
            stars=self._compute_stars(round_number),
        )
