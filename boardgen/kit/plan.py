"""The plan of a kit: the layouts and decks that are computed before anything is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from boardgen.cards.typesetting.custom_cards import CustomCards
from boardgen.layout.map_layout import MapLayout
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.print_settings import PrintSettings
from boardgen.model.theme import to_low_ink_theme
from boardgen.routing.mission_queries import ParBySetup
from boardgen.solver.proof import MissionProofs


@dataclass(frozen=True)
class KitPlan:
    game: Game
    proofs: MissionProofs
    map: MapLayout | None
    arena: MapLayout | None
    decks: Decks
    custom_cards: CustomCards
    warnings: tuple[str, ...]
    missions: Mapping[str, KitPlan] = field(default_factory=dict)  # a campaign's missions, which share `decks`

    @property
    def plans_by_directory(self) -> dict[str, KitPlan]:
        """Each plan that may have a board, keyed by the directory prefix of its output files."""
        return {f"missions/{name}/": plan for name, plan in self.missions.items()} or {"": self}

    @property
    def setup_variants(self) -> list[tuple[Game, ParBySetup]]:
        """The game with all of its pars, then each alternate set-up as a game that has only its own par."""
        pars = self.proofs.par_by_difficulty
        variants = [(self.game, pars)]
        for difficulty, mission in self.game.mission.alternate_setups.items():
            own_pars: ParBySetup = {"normal": pars[difficulty]} if difficulty in pars else {}
            variants.append((replace(self.game, mission=mission), own_pars))
        return variants

    @property
    def modular_arena(self) -> MapLayout | None:
        """The layout whose hexes are printed as separate tiles, which the player can rearrange."""
        if self.game.map.topology.is_modular:
            return self.map
        return self.arena

    def with_print_settings(self, print_settings: PrintSettings) -> KitPlan:
        """Return the plan for different paper or ink. The card and board sizes must not change."""

        def update_game(game: Game) -> Game:
            theme = to_low_ink_theme(game.theme) if print_settings.low_ink else game.theme
            merged_settings = replace(
                print_settings, node_size=game.print_settings.node_size, board_size=game.print_settings.board_size
            )
            return replace(game, print_settings=merged_settings, theme=theme)

        def update_layout(layout: MapLayout | None) -> MapLayout | None:
            return replace(layout, game=update_game(layout.game)) if layout else None

        return replace(
            self,
            game=update_game(self.game),
            map=update_layout(self.map),
            arena=update_layout(self.arena),
            missions={name: plan.with_print_settings(print_settings) for name, plan in self.missions.items()},
        )
