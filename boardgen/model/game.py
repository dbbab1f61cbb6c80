"""The `Game` that `load` returns: a mission, and the settings and content that its kit prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.model import value_types as types
from boardgen.model.custom_content import CustomContent
from boardgen.model.declarations import Key
from boardgen.model.locale import ENGLISH_LOCALE, Locale
from boardgen.model.map import Map, Node, Patrol
from boardgen.model.mission import Mission, RuleSettings
from boardgen.model.pages import PageSettings
from boardgen.model.print_settings import PrintSettings
from boardgen.model.theme import Theme


@dataclass(frozen=True)
class Metadata:
    title: Annotated[str, Key("title", types.TextType())]
    """The game's name; by default the file's."""
    author: Annotated[str, Key("author", types.TextType())] = ""
    """Text for the cover."""
    version: Annotated[str, Key("version", types.TextType(limits.VERSION_CHARS))] = ""
    """Text for every page; by default a fingerprint that tells drafts apart."""
    license: Annotated[str, Key("license", types.TextType())] = ""
    """Text for the cover."""
    intro: Annotated[str, Key("intro", types.TextType(limits.INTRO_CHARS))] = ""
    """Text for the cover. Over 450 characters, it opens the rules instead."""


@dataclass(frozen=True)
class Campaign:
    """A series of missions that share one rulebook, one set of pieces and the guard decks."""

    missions: Mapping[str, Game]  # by the name of each one's output directory


@dataclass(frozen=True)
class Game:
    """The contents of one spec file. Only `title`, `nodes` and `colors` are public."""

    metadata: Metadata
    mission: Mission
    theme: Theme
    print_settings: PrintSettings
    print_location: SourceLocation
    locale: Locale = ENGLISH_LOCALE
    pages: PageSettings = field(default_factory=PageSettings)
    custom: CustomContent = field(default_factory=CustomContent)
    arena: Game | None = None  # the sample layout of a tile set that accompanies a fixed hex board
    campaign: Campaign | None = None  # if present, `mission` is empty
    warnings: tuple[str, ...] = ()  # about ambiguous input

    @property
    def title(self) -> str:
        return self.metadata.title

    @property
    def nodes(self) -> Mapping[str, Node]:
        return self.map.nodes

    @property
    def colors(self) -> Mapping[str, Patrol]:
        return self.map.patrols_by_color

    @property
    def map(self) -> Map:
        return self.mission.map

    @property
    def missions(self) -> Mapping[str, Game]:
        """The campaign's missions by name, or an empty mapping if this game is not a campaign."""
        return self.campaign.missions if self.campaign else {}

    @property
    def rules(self) -> RuleSettings:
        return self.mission.rules

    @property
    def location(self) -> SourceLocation:
        return self.map.location

    @property
    def is_scenic(self) -> bool:
        """Whether the board is drawn with scenery from edge to edge."""
        return self.map.has_rooms or (self.theme.is_scenic and not self.map.background)

    def replace_mission(self, **changes: Any) -> Self:
        """Return a copy in which the fields of `mission` named in `changes` are replaced."""
        return replace(self, mission=replace(self.mission, **changes))

    def replace_map(self, **changes: Any) -> Self:
        """Return a copy in which the fields of `map` named in `changes` are replaced."""
        return replace(self, mission=self.mission.replace_map(**changes))
