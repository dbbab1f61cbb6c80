"""`LoadedLevel`: a level that is ready for any number of games, with its mechanics and their caches."""

from typing import Final

from boardgen.engine.guards.arrows.controller import ArrowGuardController
from boardgen.engine.guards.cards.controller import CardGuardController
from boardgen.engine.level import Level
from boardgen.engine.mechanic import GuardController, Mechanic
from boardgen.engine.mechanics import get_enabled_mechanics


class LoadedLevel[Controller: GuardController = GuardController]:
    def __init__(self, level: Level, controller: Controller) -> None:
        self.data = level
        self.guard_controller: Final = controller  # read-only, which makes this class covariant
        self.play_mode = "cards" if level.facing_table else "arrows"
        self.decks = level.decks
        self.start = level.start
        self.moves_by_node = level.moves_by_node
        self.mechanics = [mechanic_type(level, controller) for mechanic_type in get_enabled_mechanics(level)]
        self.extra_steps = [movers for mechanic in self.mechanics for movers in mechanic.get_extra_steps()]
        mechanics: list[Mechanic] = [*self.mechanics, controller]
        # Searches play millions of rounds, so each hook list has only the mechanics that override that hook.
        self.move_filters = [mechanic.filter_moves for mechanic in _select_hook_implementers(mechanics, "filter_moves")]
        self.arrival_hooks = [mechanic.on_arrival for mechanic in _select_hook_implementers(mechanics, "on_arrival")]
        self.look_hooks = [mechanic.on_look for mechanic in _select_hook_implementers(mechanics, "on_look")]
        self.freeze_checks = [
            mechanic.are_guards_frozen for mechanic in _select_hook_implementers(mechanics, "are_guards_frozen")
        ]
        self.guards_move_hooks = [
            mechanic.on_guards_move for mechanic in _select_hook_implementers(mechanics, "on_guards_move")
        ]
        self.round_end_hooks = [
            mechanic.on_round_end for mechanic in _select_hook_implementers(mechanics, "on_round_end")
        ]


def _select_hook_implementers(mechanics: list[Mechanic], hook_name: str) -> list[Mechanic]:
    return [
        mechanic for mechanic in mechanics if getattr(type(mechanic), hook_name) is not getattr(Mechanic, hook_name)
    ]


def load_level(level: Level) -> LoadedLevel:
    if level.facing_table:
        return LoadedLevel(level, CardGuardController(level, level.facing_table))
    return LoadedLevel(level, ArrowGuardController(level))
