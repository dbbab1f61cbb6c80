"""Card templates, which lay out a card face as boxes.

A slot is a `{name}` placeholder, filled from the card's column of that name. A stat is a column
with no role, printed as a label and a value.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, get_args

from boardgen.diagnostics.errors import SourceLocation
from boardgen.model import value_types as types
from boardgen.model.declarations import Key, Section, list_keys
from boardgen.model.font_face import FontStack
from boardgen.model.images import SourceImage
from boardgen.model.print_settings import Size

type HorizontalAlign = Literal["start", "left", "center", "right"]  # `start` is right for right-to-left text
VerticalAlign = Literal["top", "middle", "bottom"]
FitMode = Literal["contain", "cover", "stretch", "shrink", "none"]
BoxShape = Literal["rectangle", "circle", "diamond", "hexagon", "shield"]

MM_PER_POINT = 25.4 / 72
MIN_FONT_SIZE = 6.02 * MM_PER_POINT  # slightly over 6 pt, so that rounding never goes below it
SLOT_PATTERN = re.compile(r"\{([^{}\n]+)\}")
OVERFLOW_SLOT = "stat overflow"
# The slots that boardgen fills. A column of the same name overrides any of them except `stats`.
BUILTIN_SLOTS = ("id", "deck", "game", "color", "stats", OVERFLOW_SLOT)
STAT_SLOTS = ("label", "value")

FONT = Section(
    "font file",
    Key("file", types.TextType(), "The font's file.", required=True),
    Key("style", types.TextType(), "A named style or member. A wrong name lists the choices."),
)
FONT_LIST = types.UnionType(types.TextType(), FONT, types.ListType(types.UnionType(types.TextType(), FONT)))
IMAGE_BLEED = types.LengthType(0, 25)
_TEXT = types.TemplateTextType()


class BoxEdge(NamedTuple):
    """The offset of one side of a box. A negative offset is measured from the card's opposite edge."""

    millimeters: float = 0
    fraction: float = 0

    def resolve_offset(self, card_length: float, scale: float) -> float:
        distance = self.millimeters * scale + self.fraction * card_length
        return card_length + distance if distance < 0 else distance


@dataclass(frozen=True)
class Panel:
    """The sections of a panel: a box that stacks them vertically and sizes each automatically."""

    title: Annotated[str, Key("title", _TEXT)] = ""
    """The header."""
    type: Annotated[str, Key("type", _TEXT)] = ""
    trigger: Annotated[str, Key("trigger", _TEXT)] = ""
    """Lines under the title."""
    text: Annotated[str, Key("text", _TEXT)] = ""
    """The main text."""
    ruling: Annotated[str, Key("ruling", _TEXT)] = ""
    """A note at the foot."""
    has_stats: Annotated[bool, Key("stats", types.BooleanType())] = False
    """Whether stats show."""


PANEL = Section("panel", *list_keys(Panel))


@dataclass(frozen=True)
class TemplateBox:
    """One box of a template. Its texts, image and colors may contain slots."""

    location: SourceLocation
    edges: Annotated[tuple[BoxEdge, ...], Key("at", types.ListType(types.TextType(), 4, 4), required=True)]
    """Left, top, right and bottom, as lengths or percentages. Negative values count from the far edge."""
    text: Annotated[str, Key("text", _TEXT)] = ""
    image: Annotated[str, Key("image", _TEXT)] = ""
    """Its content. With neither, it is a plain shape."""
    panel: Annotated[Panel | None, Key("panel", PANEL)] = None
    """Makes it a [panel](#panels)."""
    shape: Annotated[BoxShape, Key("shape", types.EnumType(get_args(BoxShape)))] = "rectangle"
    """$options. It clips an image."""
    radius: Annotated[float, Key("radius", types.LengthType(0, 100))] = 0
    """A rectangle's corner radius."""
    fill: Annotated[str, Key("fill", _TEXT, default_text="none")] = ""
    """A CSS colour name or quoted hex."""
    tint: Annotated[float, Key("tint", types.PercentType(0, 100))] = 0
    """The percentage of white in the fill."""
    opacity: Annotated[float, Key("opacity", types.PercentType(1, 100))] = 1
    """How solid the fill and image are, from $minimum to $maximum."""
    stroke: Annotated[str, Key("stroke", _TEXT, default_text="none")] = ""
    """The outline's colour."""
    stroke_width: Annotated[float, Key("stroke_width", types.LengthType(0.05, 20))] = 0.3
    """The outline's width."""
    color: Annotated[str, Key("color", _TEXT)] = ""
    """The text's colour, by default dark or white to suit the fills beneath, so set it over pictures. It also recolours
    an all-black image on a clear ground."""
    font: Annotated[FontStack | Literal["title", "body"], Key("font", FONT_LIST)] = "body"
    """`title`, `body` or the text's own [font](card-text.md#fonts)."""
    size: Annotated[float, Key("size", types.FontSizeType())] = 9 * MM_PER_POINT
    """The type size, at least 6 pt."""
    # None selects the font's default.
    bold: Annotated[bool | None, Key("bold", types.BooleanType(), default_text="`false`")] = None
    """Bold text. A `title` is bold unless the spec has a title font."""
    italic: Annotated[bool, Key("italic", types.BooleanType())] = False
    """Italic text."""
    align: Annotated[
        HorizontalAlign, Key("align", types.EnumType(("left", "center", "centre", "right")), default_text="")
    ] = "start"
    """`left`, `center` or `right`."""
    valign: Annotated[VerticalAlign, Key("valign", types.EnumType(get_args(VerticalAlign)), default_text="")] = "top"
    """$options."""
    padding: Annotated[float, Key("padding", types.LengthType(0, 100))] = 0
    """The space inside a rectangle's edge."""
    fit: Annotated[FitMode, Key("fit", types.EnumType(get_args(FitMode)), default_text="`shrink` or `contain`")] = (
        "shrink"
    )
    """Long text can `shrink` to 6 pt; with `none`, overflow is an error. `contain` shows a whole image, `cover` crops
    it, and `stretch` distorts it."""
    snug: Annotated[bool, Key("snug", types.BooleanType())] = False
    """Shrinks the box to its text's height, anchored by `valign`."""
    rotation: Annotated[int, Key("turn", types.EnumType(("0", "90", "180", "270"), is_numeric=True))] = 0
    """Turns the content clockwise by 90, 180 or 270 degrees."""
    bleed: Annotated[float, Key("bleed", IMAGE_BLEED)] = 0
    """How much of the image lies outside each side of the box."""
    if_slots: Annotated[tuple[str, ...], Key("if", types.TEXT_OR_LIST)] = ()
    unless_slots: Annotated[tuple[str, ...], Key("unless", types.TEXT_OR_LIST)] = ()
    """Columns that must be filled, or empty, for it to show."""
    for_each_stat: Annotated[bool, Key("each", types.EnumType(("stat",)), default_text="")] = False
    """`each: stat` splits it into one part per stat, with slots `{label}` and `{value}`."""

    @property
    def texts(self) -> tuple[str, ...]:
        panel = self.panel or Panel()
        return self.text, panel.title, panel.type, panel.trigger, panel.text, panel.ruling

    @property
    def colors(self) -> tuple[str, ...]:
        return self.fill, self.stroke, self.color

    @property
    def slots(self) -> list[str]:
        """The names of all slots that the box uses, as written between the braces."""
        parts = (*self.texts, self.image, *self.colors, *self.if_slots, *self.unless_slots)
        return [slot for part in parts for slot in SLOT_PATTERN.findall(part)]

    @property
    def shows_stats(self) -> bool:
        return self.for_each_stat or bool(self.panel and self.panel.has_stats) or "stats" in self.slots


BOX = Section("box", *list_keys(TemplateBox))


@dataclass(frozen=True, eq=False)
class Template:
    name: str
    directory: Path
    boxes: Annotated[tuple[TemplateBox, ...], Key("boxes", types.ListType(BOX, 1), required=True)]
    """The boxes, from back to front."""
    design_size: Annotated[Size | None, Key("card", types.CardSizeType())] = None
    """The size it is drawn for. If given, lengths and type scale to other sizes."""
    landscape: Annotated[bool, Key("landscape", types.BooleanType())] = False
    """Its orientation, unless the deck sets one."""
    optional_columns: Annotated[tuple[str, ...], Key("optional", types.TEXT_OR_LIST)] = ()
    """Columns that a table may lack. Any other slot without a column is an error."""
    aliases: Annotated[Mapping[str, tuple[str, ...]], Key("aliases", types.MappingType(types.TEXT_OR_LIST))] = field(
        default_factory=dict
    )
    """Other headers for a slot, as in `{value: [rank, number]}`. The first filled one is used, and the rest are
    stats."""

    @property
    def requires_name(self) -> bool:
        return "name" not in self.optional_columns and any("name" in box.slots for box in self.boxes)

    @cached_property
    def shows_stats(self) -> bool:
        return any(box.shows_stats for box in self.boxes)

    @cached_property
    def has_overflow(self) -> bool:
        return any(OVERFLOW_SLOT in SLOT_PATTERN.findall(box.text) for box in self.boxes)

    @cached_property
    def shows_id(self) -> bool:
        return any("id" in box.slots for box in self.boxes)


TEMPLATE = Section("template", *list_keys(Template))


@dataclass(frozen=True, eq=False)
class CardFace:
    """A template together with one card's slot values."""

    template: Template
    cells: Mapping[str, str]  # by slot name
    images: Mapping[str, tuple[SourceImage, SourceLocation]] = field(default_factory=dict)  # by file name
    colors: Mapping[str, str] = field(default_factory=dict)  # by color name, as written
    stats: tuple[tuple[str, str], ...] = ()  # the columns that no slot uses
    labels: Mapping[str, str] = field(default_factory=dict)  # the header of each slot that can overflow


def fill_slots(text: str, text_by_slot: Mapping[str, str]) -> str:
    """Replace each slot in `text` with its value in `text_by_slot`.

    A line whose slots are all empty is dropped, and the result is "" if all slots are empty.
    A name in braces that is not in `text_by_slot` is an icon, and is left unchanged.
    """
    if "{" not in text:
        return text
    lines = []
    has_values = False
    has_slots = False
    for line in text.split("\n"):
        values = [text_by_slot[slot] for slot in SLOT_PATTERN.findall(line) if slot in text_by_slot]
        has_slots = has_slots or bool(values)
        has_values = has_values or any(values)
        if any(values) or not values:
            lines.append(SLOT_PATTERN.sub(lambda slot: text_by_slot.get(slot[1], slot[0]), line))
    return "\n".join(lines).strip() if has_values or not has_slots else ""


def is_box_visible(box: TemplateBox, text_by_slot: Mapping[str, str]) -> bool:
    """Return whether `text_by_slot` fills all of `box.if_slots` and none of `box.unless_slots`."""
    return all(fill_slots(slot, text_by_slot) for slot in box.if_slots) and not any(
        fill_slots(slot, text_by_slot) for slot in box.unless_slots
    )
