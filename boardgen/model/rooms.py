"""The rooms and floors of a map. They affect only the drawing, not the rules."""

from dataclasses import dataclass
from typing import Annotated

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model import value_types as types
from boardgen.model.declarations import Key
from boardgen.model.theme import GROUNDS


@dataclass(frozen=True)
class Room:
    name: str
    nodes: Annotated[tuple[str, ...], Key("nodes", types.NameListType(), required=True)]
    """The room's nodes."""
    is_outdoor: Annotated[bool, Key("outdoor", types.BooleanType())] = False
    """`true` makes it open ground, without walls."""
    ground: Annotated[str | None, Key("ground", types.EnumType(GROUNDS))] = None
    """Its floor's [material](layout.md#a-theme-of-your-own). By default the theme chooses."""
    is_named: bool = True  # False for a generated room, whose name is not printed
    location: SourceLocation | None = None


@dataclass(frozen=True)
class Floor:
    name: str  # empty for the default floor
    nodes: tuple[str, ...]
