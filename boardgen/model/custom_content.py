"""Designer-defined content: custom decks, the automa, fonts, icons, chapters and tokens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import Problem, SourceLocation
from boardgen.model import value_types as types
from boardgen.model.automa import DEFAULT_AUTOMA_NAME, Horde
from boardgen.model.card_templates import CardFace
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.font_face import FontStack
from boardgen.model.images import SourceImage
from boardgen.model.print_settings import Size

# Each color is dark enough for white text, and differs from the guard decks' colors.
CUSTOM_DECK_COLORS = (
    *("#0F6B78", "#5B3A96", "#B8431F", "#4F6F1C", "#9C2A68", "#1F5AA8"),
    *("#7A5230", "#16694A", "#7B2D3A", "#44505F", "#80661A", "#6E3C7E"),
)


@dataclass(frozen=True)
class CustomCard:
    """A card defined by one row of a table."""

    location: SourceLocation
    name: str
    face: CardFace = field(compare=False)
    back: CardFace | None = field(default=None, compare=False)  # None selects the deck's back
    text: str = ""
    count: int = 1
    type: str = ""
    trigger: str = ""
    ruling: str = ""
    image: str = ""  # the file name as written
    stats: tuple[tuple[str, str], ...] = ()
    chance: tuple[str, SourceLocation] | None = None  # unparsed until a playtest needs it
    # Deferred until the faces are typeset, so that one run reports these together with text overflow.
    deferred_problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class DeckStyle:
    """A deck's appearance settings, other than its template."""

    size_override: Annotated[Size | None, Key("card", types.CardSizeType())] = None  # in portrait orientation
    landscape: Annotated[bool, Key("landscape", types.BooleanType())] = False
    """Its [size](#sizes) and orientation."""
    color: Annotated[str | None, Key("color", types.ColorType())] = None
    """A CSS name or quoted hex. By default, colours are assigned in spec order."""
    back: CardFace | None = field(default=None, compare=False)
    location: SourceLocation | None = field(default=None, compare=False)  # of the size setting

    def get_card_size(self, default: Size) -> Size:
        width, height = self.size_override or default
        return (height, width) if self.landscape else (width, height)


@dataclass(frozen=True)
class CustomDeck:
    """A custom deck or an automa's pile. `style_index` is unique within a game."""

    name: str
    style_index: int
    cards: tuple[CustomCard, ...]
    style: DeckStyle = DeckStyle()

    @property
    def color(self) -> str:
        return self.style.color or CUSTOM_DECK_COLORS[self.style_index % len(CUSTOM_DECK_COLORS)]

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    @property
    def card_count(self) -> int:
        return sum(card.count for card in self.cards)


@dataclass(frozen=True)
class QueueSettings:
    pile: Annotated[str, Key("from", types.TextType(), required=True)]
    """The pile that feeds it."""
    limit: Annotated[int, Key("limit", types.IntegerType(1, limits.QUEUE), label="the queue's limit")] = 4
    """How many cards stay after trimming, from $minimum to $maximum."""


@dataclass(frozen=True)
class TriggerSettings:
    pile: Annotated[str, Key("from", types.TextType(), required=True)]
    """The pile to draw from."""
    draw_count: Annotated[int, Key("draw", types.IntegerType(1, limits.TRIGGER_DRAW))] = 1
    """How many cards."""
    events: Annotated[tuple[str, ...], Key("when", types.TEXT_OR_LIST, required=True)] = ()
    """The list of moments."""


QUEUE = Section("queue", *list_keys(QueueSettings))
TRIGGERS = Section("triggers", *list_keys(TriggerSettings))
_PILE_RULES = types.MappingType(types.UnionType(types.EnumType(["rest"]), types.MappingType(types.TEXT_OR_LIST)))


@dataclass(frozen=True, kw_only=True)
class Automa:
    name: Annotated[
        str, Key("name", types.TextType(limits.NAME_CHARS), label="the automa's name", often_misplaced_in=())
    ] = DEFAULT_AUTOMA_NAME
    """The side's name."""
    piles: Annotated[tuple[CustomDeck, ...], Key("piles", _PILE_RULES)]
    """A rule for each [pile](#piles). The default is one pile."""
    excluded_cards: tuple[CustomCard, ...]
    queue: Annotated[QueueSettings | None, Key("queue", types.UnionType(types.TextType(), QUEUE))]
    triggers: Annotated[TriggerSettings | None, Key("triggers", TRIGGERS)]
    """Two ways to [react to the players](#the-queue)."""
    turn_steps: Annotated[tuple[str, ...], Key("turn", types.SentencesType(), label="the turn")] = ()
    """Its turn's steps. By default it plays one card from each pile."""
    priorities: Annotated[Mapping[str, tuple[str, ...]], Key("priorities", types.MappingType(types.SentencesType()))]
    """Named lists of choices, best first. Each entry breaks the previous one's ties."""
    tie_break: Annotated[str, Key("tie_break", types.TextType(limits.CARD_CHARS), often_misplaced_in=())] = ""
    """How to settle whatever remains. A horde's default is a die."""
    print_cards: Annotated[bool, Key("print_cards", types.BooleanType(), default_text="")] = True
    """`false` omits the cards, for players who own them."""
    horde: Horde = field(default_factory=Horde)

    def get_pile(self, name: str) -> CustomDeck:
        return next(pile for pile in self.piles if pile.name == name)


@dataclass(frozen=True)
class CustomContent:
    """The content that a designer adds to the components generated from the map."""

    decks: tuple[CustomDeck, ...] = ()
    automa: Automa | None = None
    fonts: FontStack = ()  # all fonts, as glyph fallbacks
    title_fonts: FontStack = ()
    body_fonts: FontStack = ()
    icons: Mapping[str, SourceImage] = field(default_factory=dict)
    chapters: Mapping[str, str] = field(default_factory=dict)
    tokens: Mapping[str, int] = field(default_factory=dict)

    @property
    def printed_decks(self) -> tuple[CustomDeck, ...]:
        if self.automa and self.automa.print_cards:
            return (*self.automa.piles, *self.decks)
        return self.decks
