"""The settings of a horde (an automa that moves monsters), and the map data that they need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.model import value_types as types
from boardgen.model.declarations import Key, Section, list_keys

MoveCriterion = Literal["objective", "doorway", "hero", "centre"]
SpawnCriterion = Literal["empty", "fewer", "hunger", "objective", "centre", "die"]
UnplayableCardPolicy = Literal["discard", "replace", "shuffle"]
DiscardPolicy = Literal["separate", "shared"]

DEFAULT_AUTOMA_NAME = "The automa"
DEFAULT_PILE_NAME = "Main"
STATIC_SPAWN_CRITERIA: tuple[SpawnCriterion, ...] = ("fewer", "objective", "centre")  # independent of piece positions

type Zone = Mapping[str, SourceLocation]  # room name to its location in the spec
type Ranking = tuple[tuple[str, ...], ...]  # groups of tied nodes, best first
_HUNGER_RANGE = types.IntegerType(1, 20)


def _make_criteria_type(criterion_literal: object) -> types.UnionType:
    criterion_type = types.EnumType(get_args(criterion_literal))
    return types.UnionType(types.BooleanType(), criterion_type, types.ListType(criterion_type, min_items=1))


@dataclass(frozen=True)
class HungerSettings:
    """How far away a monster detects a hero, and which hero it targets."""

    range: Annotated[int, Key("range", _HUNGER_RANGE, label="the hunger range", required=True, default_text="")] = 1
    """From $minimum to $maximum steps. `hunger: 2` sets this alone."""
    targets: Annotated[tuple[str, ...], Key("targets", types.SentencesType(), label="the list of targets")] = ()
    """A ranked list that chooses among heroes in range, by default the nearest."""
    unlimited_zone: Annotated[Zone, Key("unlimited", types.TEXT_OR_LIST)] = field(default_factory=dict)
    """The rooms of a zone. Range is unlimited while monster and hero are both in it."""


HUNGER = Section("hunger", *list_keys(HungerSettings))


@dataclass(frozen=True)
class Area:
    """A room of the map. All nodes outside rooms form one additional area, with an empty `name`."""

    name: str
    nodes: tuple[str, ...]
    is_building: bool
    doorways: tuple[tuple[str, str], ...]  # from outside to inside


@dataclass(frozen=True)
class HordeMapData:
    """Precomputed map data for the horde's rules. Nodes are identified by their printed codes."""

    areas: tuple[Area, ...] = ()
    objectives: tuple[str, ...] = ()
    center_color: str = ""  # empty if no arrows lead to the center
    spawn_point_count: int = 0
    spawn_rankings: Mapping[SpawnCriterion, Ranking] = field(default_factory=dict)


@dataclass(frozen=True)
class Horde:
    """A horde's rules, all optional. `move` and `spawn` map each criterion to its location in the spec."""

    hunger: Annotated[HungerSettings | None, Key("hunger", types.UnionType(_HUNGER_RANGE, HUNGER))] = None
    """When a monster [chases a hero](#hunger)."""
    center_zone: Annotated[Zone, Key("centre", types.TEXT_OR_LIST)] = field(default_factory=dict)
    """The rooms of a horde's central zone."""
    move: Annotated[Mapping[MoveCriterion, SourceLocation], Key("move", _make_criteria_type(MoveCriterion))] = field(
        default_factory=dict
    )
    """The ranks of the [Move list](#the-move-list), in your order, or `true` for all. Without a map, use
    `priorities`."""
    move_pile: Annotated[str, Key("move_pile", types.TextType())] = ""
    """The pile whose card goes to the monster farthest from its nearest hero."""
    spawn: Annotated[Mapping[SpawnCriterion, SourceLocation], Key("spawn", _make_criteria_type(SpawnCriterion))] = (
        field(default_factory=dict)
    )
    """The ranks of the [Spawn list](#the-spawn-list), in your order, or `true` for all."""
    items: Annotated[
        tuple[str, ...], Key("items", types.SentencesType(), label="the list of items", often_misplaced_in=())
    ] = ()
    """A ranked list that chooses which item a card takes or breaks."""
    extra_draw_pile: Annotated[str, Key("extra_draws", types.TextType())] = ""
    """The pile to draw from when a card names none. The drawn card is played, unless that pile feeds the queue."""
    unplayable_policy: Annotated[
        UnplayableCardPolicy | None, Key("unplayable", types.EnumType(get_args(UnplayableCardPolicy)))
    ] = None
    """For a wholly unplayable card: `discard` it, `replace` it with its pile's next card (once only), or `shuffle` it
    back."""
    shares_discards: Annotated[
        bool, Key("discards", types.EnumType(get_args(DiscardPolicy)), default_text="`separate`")
    ] = False
    """With `shared`, a card that mentions the discards means those of all piles."""
    # Empty selects the default text.
    overriding_rule: Annotated[
        str | None, Key("overriding_rule", types.UnionType(types.BooleanType(), types.TextType(limits.CARD_CHARS)))
    ] = None
    """`true` settles open choices in the monsters' favour. You can write your own sentence instead."""
    arbiter_formula: Annotated[str, Key("arbiter", types.TextType())] = ""
    """A score formula, printed as written. The lowest-scoring player settles disagreements."""
    map_data: HordeMapData = field(default_factory=HordeMapData)

    @property
    def uses_distances(self) -> bool:
        return bool(self.hunger or self.move or self.move_pile or self.spawn)

    @property
    def badge_criteria(self) -> list[SpawnCriterion]:
        """The trailing static criteria of `spawn`, printed on the board as one rank per spawn point."""
        criteria: list[SpawnCriterion] = []
        for criterion in self.spawn:
            if criterion in STATIC_SPAWN_CRITERIA:
                criteria.append(criterion)
            elif criterion != "die":
                criteria = []
        return criteria
