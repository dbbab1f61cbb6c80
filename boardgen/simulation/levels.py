"""Builds the level of a `Game`, and caches it for the lifetime of that `Game`."""

import weakref
from dataclasses import dataclass, field
from functools import cached_property

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.i18n.translation import use_locale
from boardgen.layout.map_layout import lay_out_map
from boardgen.model.game import Game
from boardgen.model.mission import Mission
from boardgen.routing.arrows import compute_routing
from boardgen.routing.level_compiler import AnyLevel, build_arrow_level, build_card_level
from boardgen.solver.proof import prove_mission


def build_level(game: Game, play_mode: str) -> AnyLevel:
    if play_mode == "arrows":
        return build_arrow_level(game.mission, compute_routing(game.mission))
    with use_locale(game):
        layout = lay_out_map(game)
    return build_card_level(game.mission, layout.routing, build_guard_decks(game), layout.exit_directions)


@dataclass
class _CacheEntry:
    """The cached results for one `Game`. A reference to that `Game` here would prevent its garbage collection."""

    mission: Mission
    level_by_mode: dict[str, AnyLevel] = field(default_factory=dict)

    @cached_property
    def par(self) -> int | None:
        return prove_mission(self.mission).par if self.mission.has_mission_page else None


_entry_by_game_id: dict[int, _CacheEntry] = {}  # a Game is immutable, but not hashable


def _get_cache_entry(game: Game) -> _CacheEntry:
    if id(game) not in _entry_by_game_id:
        _entry_by_game_id[id(game)] = _CacheEntry(game.mission)
        weakref.finalize(game, _entry_by_game_id.pop, id(game), None)
    return _entry_by_game_id[id(game)]


def get_cached_level(game: Game, play_mode: str) -> AnyLevel:
    level_by_mode = _get_cache_entry(game).level_by_mode
    if play_mode not in level_by_mode:
        level_by_mode[play_mode] = build_level(game, play_mode)
    return level_by_mode[play_mode]


def get_cached_par(game: Game) -> int | None:
    """Return the par of `game`, or None if it has no solution. The first call runs the solver."""
    return _get_cache_entry(game).par
