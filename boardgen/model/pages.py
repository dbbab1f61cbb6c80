"""Designer-written pages, and the order of a kit's sections."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from boardgen.model import value_types as types
from boardgen.model.declarations import Key
from boardgen.model.images import SourceImage

TitlePlacement = Literal["above", "over", "none"]
# The default print order, which the spec can override. The cover is always first.
KIT_SECTIONS = ("story", "mission", "rules", "board", "pieces", "credits", "solution", "cards")
CAMPAIGN_SECTIONS = ("story", "rules", "missions", "record", "pieces", "cards", "credits", "solutions")
RULEBOOK_CHAPTERS = ("game", "set-up", "round", "arrows", "cards", "automa", "joining")


@dataclass(frozen=True)
class Cover:
    image: Annotated[SourceImage, Key("image", types.TextType(), required=True)]
    """A [picture](cards.md#pictures), which is never cropped. `cover: cover.jpg` sets this alone."""
    title_placement: Annotated[
        TitlePlacement, Key("title", types.EnumType(get_args(TitlePlacement)), label="the cover's title")
    ] = "above"
    """Where the title prints: `above` the picture, `over` its top (except in low ink), or `none`."""


@dataclass(frozen=True)
class MarkdownBlock:
    """One block of a Markdown page. `text` uses the card markup syntax."""

    kind: Literal["title", "heading", "text", "quote", "picture", "rule"]
    text: str = ""
    list_marker: str = ""
    depth: int = 0  # list nesting level
    image: SourceImage | None = None


@dataclass(frozen=True)
class CustomPage:
    blocks: tuple[MarkdownBlock, ...]
    role: Literal["story", "credits", "other"] = "other"
    file_stem: str = ""  # used as the name if the page has no title


@dataclass(frozen=True)
class PageSettings:
    cover: Cover | None = None
    contents: tuple[str | CustomPage, ...] = tuple(part for part in KIT_SECTIONS if part not in ("story", "credits"))
    rulebook: tuple[str, ...] | None = None  # RULEBOOK_CHAPTERS and custom chapter titles
