"""The `Mission`: a map with its rules and objective, the only input of the engine and the solver."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.model import value_types as types
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.guard_cards import MIN_DECK_SIZE
from boardgen.model.map import Map, Patrol

PlayMode = Literal["arrows", "cards", "both"]
DistanceMetric = Literal["length", "steps"]
Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
CARD_RANGE = types.IntegerType(0, limits.RANGE)
GOALS_KEYWORD = types.EnumType(("any", "all"))


@dataclass(frozen=True)
class RuleSettings:
    vision: Annotated[int, Key("vision", types.IntegerType(0, limits.VISION))] = 2
    """How far a guard sees."""
    countdown: Annotated[int, Key("countdown", types.IntegerType(1, limits.COUNTDOWN))] = 5
    """The rounds that an alert or search lasts."""
    lives: Annotated[int, Key("lives", types.IntegerType(1, limits.LIVES))] = 2
    """How many catches lose the game."""
    metric: Annotated[DistanceMetric, Key("metric", types.EnumType(get_args(DistanceMetric)))] = "length"
    """Whether arrows take the least total `length` or the fewest `steps`."""
    coins: Annotated[int, Key("coins", types.IntegerType(0, limits.COINS))] = 0
    """The player's [coins](missions.md#noise)."""
    hearing: Annotated[int, Key("hearing", types.IntegerType(0, limits.VISION))] = 4
    """How far a guard walks to a noise."""
    play: Annotated[PlayMode, Key("play", types.EnumType(get_args(PlayMode)))] = "both"
    """The ways to play that print: $options."""


@dataclass(frozen=True)
class DeckSettings:
    """A designer's overrides for one guard deck. Empty fields are derived from the map."""

    location: SourceLocation
    size: Annotated[
        int | None, Key("size", types.IntegerType(MIN_DECK_SIZE, limits.DECK_CARDS), label="a deck's size")
    ] = None
    """The number of cards."""
    ranges: Annotated[tuple[int, ...], Key("ranges", types.ListType(CARD_RANGE))] = ()
    """The "farther than" numbers, dealt to the cards in turn."""
    weights: Annotated[
        tuple[tuple[str, int], ...], Key("weights", types.MappingType(types.IntegerType(1, limits.WEIGHT)))
    ] = ()
    """How many times as likely each action becomes. The deck keeps its size, and every pair of THEN and ELSE keeps a
    card."""


@dataclass(frozen=True)
class Setup:
    """An alternate starting configuration of the board. Unset fields keep their normal values."""

    difficulty: Difficulty
    # By patrol: its guards' indexes in the walk.
    start_offsets: Annotated[
        tuple[tuple[str, tuple[int, ...]], ...],
        Key("guards", types.MappingType(types.ListType(types.UnionType(types.TextType(), types.NameListType()), 1))),
    ] = ()
    """The starting nodes for each patrol that differs. For a guard returning along a beat, add its next node: `[[C,
    B]]`."""
    lives: Annotated[int | None, Key("lives", types.IntegerType(1, limits.LIVES))] = None
    """The player's lives. The normal set-up needs two or more."""
    coins: Annotated[int | None, Key("coins", types.IntegerType(1, limits.COINS))] = None
    """The player's coins. The normal set-up needs at least one."""


SETUP = Section("set-up", *list_keys(Setup))
SETUPS = Section(
    "set-ups", Key("easy", SETUP, "Easier than the spec's own."), Key("hard", SETUP, "Harder than the spec's own.")
)


@dataclass(frozen=True)
class MissionSettings:
    # Ignored if the map has no goals.
    goals_needed: Annotated[
        int,
        Key(
            "goals",
            types.UnionType(GOALS_KEYWORD, types.IntegerType(1, limits.GOALS), types.NameListType()),
            default_text="`any`",
        ),
    ] = 1
    """The goals needed: `any`, `all`, a number, or an ordered list such as `[A, B]`."""
    goal_order: tuple[str, ...] = ()  # empty if any order is allowed
    round_limit: Annotated[int | None, Key("rounds", types.IntegerType(1, limits.ROUNDS))] = None
    """The player loses if this round ends without a win."""
    briefing: Annotated[str, Key("brief", types.TextType(limits.INTRO_CHARS))] = ""
    """Your text for the mission's page. An empty line starts a paragraph."""
    setups: Annotated[tuple[Setup, ...], Key("setups", types.UnionType(types.EnumType(("auto",)), SETUPS))] = ()
    """[Other set-ups](#easy-and-hard-set-ups) for the board."""
    auto_setups: bool = False  # whether boardgen generates the setups


@dataclass(frozen=True)
class Mission:
    map: Map
    rules: RuleSettings = RuleSettings()
    settings: MissionSettings = MissionSettings()
    has_mission_keys: bool = False  # whether the spec has `mission:` or a mechanic, or is in a campaign
    deck_settings: Mapping[str, DeckSettings] = field(default_factory=dict)
    has_automa: bool = False
    has_tile_set: bool = False  # whether the kit has modular hex tiles
    in_campaign: bool = False

    @property
    def location(self) -> SourceLocation:
        return self.map.location

    @property
    def is_automa_only(self) -> bool:
        """Whether the mission has an automa and no patrols, and so is not a stealth game."""
        return self.has_automa and not self.map.patrols

    @property
    def has_arrow_mode(self) -> bool:
        return bool(self.map.patrols) and self.map.has_arrows and self.rules.play != "cards"

    @property
    def has_card_mode(self) -> bool:
        return bool(self.map.patrols) and self.rules.play != "arrows"

    @property
    def play_modes(self) -> list[str]:
        return [
            name for name, is_enabled in (("arrows", self.has_arrow_mode), ("cards", self.has_card_mode)) if is_enabled
        ]

    @property
    def is_stealth(self) -> bool:
        """Whether the kit has the stealth game's rules and pieces. A bare map with no guards is only a board."""
        is_unguarded_mission = self.has_mission_keys and self.map.has_objective and not self.has_automa
        return bool(self.map.patrols) or is_unguarded_mission

    @property
    def has_mission_page(self) -> bool:
        """Whether this is a stealth mission on a fixed map with a start and an objective."""
        return self.is_stealth and self.map.has_objective and not self.map.topology.is_modular

    @property
    def round_limit(self) -> int | None:
        return self.settings.round_limit

    @cached_property
    def alternate_setups(self) -> Mapping[Difficulty, Mission]:
        return {setup.difficulty: self.apply_setup(setup) for setup in self.settings.setups}

    @property
    def setup_variants(self) -> list[Mission]:
        """This mission and its alternate setups. The rulebook and the pieces must cover all of them."""
        return [self, *self.alternate_setups.values()]

    def get_vision(self, patrol: Patrol) -> int:
        return self.rules.vision if patrol.vision is None else patrol.vision

    @cached_property
    def vision_ranges(self) -> list[int]:
        """The distinct vision ranges of the guards, in ascending order."""
        return sorted({self.get_vision(patrol) for patrol in self.map.patrols} or {self.rules.vision})

    def apply_setup(self, setup: Setup) -> Mission:
        patrols_by_color = dict(self.map.patrols_by_color)
        for name, offsets in setup.start_offsets:
            patrols_by_color[name] = patrols_by_color[name].with_start_offsets(offsets)
        rules = replace(self.rules, lives=setup.lives or self.rules.lives, coins=setup.coins or self.rules.coins)
        settings = replace(self.settings, setups=(), auto_setups=False)
        return replace(self, rules=rules, settings=settings).replace_map(patrols_by_color=patrols_by_color)

    def replace_map(self, **changes: Any) -> Self:
        """Return a copy in which the fields of `map` named in `changes` are replaced."""
        return replace(self, map=replace(self.map, **changes))
