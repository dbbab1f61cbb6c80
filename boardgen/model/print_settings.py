"""Print settings, paper and card sizes, and parsers for lengths. All sizes are in millimeters."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from boardgen.diagnostics import limits
from boardgen.model import value_types as types
from boardgen.model.declarations import Key

type Size = tuple[float, float]
DuplexMode = Literal["none", "long-edge", "short-edge", "gutterfold"]
DUPLEX_MODES: tuple[DuplexMode, ...] = get_args(DuplexMode)

DEFAULT_MARGIN = 6.35  # home printers cannot print closer to the edge
SAFE_BORDER = 3.3  # print services require text to be 1/8 inch inside the trim
MAX_BACK_OFFSET = 10
BACK_OFFSET = types.LengthType(-MAX_BACK_OFFSET, MAX_BACK_OFFSET)
MIN_PRINTABLE_SIZE = (126, 187)  # required by the cover and the rulebook
MIN_GUARD_CARD_SIZE = (41, 63)  # smaller guard cards would have text under 6 pt
EXPORT_TARGETS = ("png", "tts", "gamecrafter", "mpc", "shop")
_SHOP_BLEED = 25.4 / 8
MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, '"': 25.4, "pt": 25.4 / 72}

PAPER_SIZES: dict[str, Size] = {
    "universal": (210, 279.4),  # as wide as A4 and as tall as Letter, so it fits both
    "a4": (210, 297),
    "a5": (148, 210),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297, 420),
    "tabloid": (279.4, 431.8),
}

CARD_SIZES: dict[str, Size] = {
    "poker": (63.5, 88.9),
    "euro-poker": (63, 88),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "mini-us": (41, 63),
    "mini-euro": (44, 68),
    "tarot": (69.85, 120.65),
    "square": (88.9, 88.9),
    "small-square": (63.5, 63.5),
    "jumbo": (88.9, 139.7),
}

_NODE_WIDTH = types.PositiveLengthType(18, 60, "{minimum}mm, room for a pawn, to {maximum}mm")
_LENGTH_PATTERN = r'\s*(\d+(?:\.\d*)?|\.\d+)\s*(mm|cm|m|in|pt|")?\s*'


@dataclass(frozen=True)
class Paper:
    size: Size
    margin: float = DEFAULT_MARGIN


@dataclass(frozen=True)
class PrintSettings:
    paper_size: Annotated[Size, Key("paper", types.PaperSizeType())] = PAPER_SIZES["universal"]
    """The paper size."""
    card_size: Annotated[Size, Key("card", types.CardSizeType())] = CARD_SIZES["poker"]
    """The card size."""
    duplex: Annotated[DuplexMode, Key("duplex", types.EnumType(DUPLEX_MODES))] = "long-edge"
    """How cards get their [backs](#card-backs)."""
    node_size: Annotated[float, Key("node", _NODE_WIDTH)] = 18.0
    """A node's diameter, from $minimum to $maximum mm."""
    board_size: Annotated[Size | None, Key("board", types.BoardSizeType(), default_text="smallest possible")] = None
    """The [board size](layout.md#a-given-board-size)."""
    margin: Annotated[float, Key("margin", types.LengthType(0, 40))] = DEFAULT_MARGIN
    """The bare edge of each page, up to $maximum mm, leaving at least 126 x 187 mm to print on."""
    gap: Annotated[float, Key("gap", types.LengthType(0, 30))] = 0
    """Space between cards besides bleed, up to $maximum mm."""
    bleed: Annotated[float, Key("bleed", types.LengthType(0, 10))] = 0
    """The cards' bleed, up to $maximum mm."""
    back_offset: Annotated[tuple[float, float], Key("back_offset", types.ListType(BACK_OFFSET, 2, 2))] = (0, 0)
    """Moves the backs right and down, by up to 10 mm."""
    dpi: Annotated[int, Key("dpi", types.IntegerType(100, 1200), often_misplaced_in=())] = 400
    """The highest resolution of card pictures, from $minimum to $maximum."""
    low_ink: Annotated[bool, Key("low_ink", types.BooleanType())] = False
    """Prints in [low ink](#low-ink)."""

    @property
    def sheet(self) -> Paper:
        return Paper(self.paper_size, self.margin)

    @property
    def shop_bleed(self) -> float:
        return max(self.bleed, _SHOP_BLEED)

    @property
    def is_double_sided(self) -> bool:
        return self.duplex in ("long-edge", "short-edge")

    @property
    def copy_paper_names(self) -> tuple[str, ...]:
        """The paper sizes that need a separate PDF for card backs to align with their fronts.

        Some viewers center a small page on the sheet, while Chromium can put it in the top left corner.
        No position of the backs suits both, so the page size must equal the sheet size. The file
        without a paper suffix uses the first entry.
        """
        return ("a4", "letter") if self.is_double_sided and self.paper_size == PAPER_SIZES["universal"] else ()


def to_portrait(size: Size) -> Size:
    return min(size), max(size)


def compute_scale_between(source_size: Size, target_size: Size) -> float:
    """Return the factor that scales `source_size` to fit `target_size`, ignoring orientation."""
    return min(min(target_size) / min(source_size), max(target_size) / max(source_size))


def format_pdf_name(stem: str, paper_name: str) -> str:
    return f"{stem}-{paper_name}.pdf"


def parse_length(text: str) -> float:
    match = re.fullmatch(_LENGTH_PATTERN, text.lower())
    if not match or not 0 < float(match[1]) < 1e9:
        raise ValueError(f"'{text}' is not a length; write it like 20mm or 0.75in")
    return float(match[1]) * MM_PER_UNIT[match[2] or "mm"]


def parse_bounded_length(text: str, minimum: float, maximum: float) -> float:
    """Parse a length from `minimum` to `maximum`, which may be zero or negative."""
    match = re.fullmatch(f"([-−+]?){_LENGTH_PATTERN}", text.lower())
    if not match:
        raise ValueError(f"'{text}' is not a length; write it like 3mm or 0.125in")
    length = float(match[2]) * MM_PER_UNIT[match[3] or "mm"]
    if match[1] in ("-", "−"):
        length = -length
    if not minimum <= length <= maximum:
        raise ValueError(f"'{text}' must be from {minimum:g}mm to {maximum:g}mm")
    return length


def parse_size(text: str) -> Size:
    match = re.fullmatch(f"{_LENGTH_PATTERN}[x×]{_LENGTH_PATTERN}", text.lower())
    if not match:
        raise ValueError(f"'{text}' is not a size; write it like 20in x 20in or 63mm x 88mm")
    width, width_unit, height, height_unit = match.groups("")
    width_unit = width_unit or height_unit
    height_unit = height_unit or width_unit
    return parse_length(width + width_unit), parse_length(height + height_unit)


def _parse_preset_or_size(text: str, kind: str, presets: dict[str, Size], min_size: Size, max_side: float) -> Size:
    if text.lower() in presets:
        return presets[text.lower()]
    try:
        width, height = sorted(parse_size(text))
    except ValueError:
        example = "{:g}mm x {:g}mm".format(*min_size) if kind == "paper" else "63mm x 88mm"
        raise ValueError(f"no {kind} '{text}'; use {', '.join(presets)}, or a size like {example}") from None
    if width < min_size[0] or height < min_size[1] or height > max_side:
        message = f"'{text}' must be at least {min_size[0]:g} x {min_size[1]:g} mm, and at most {max_side:g} mm a side"
        if height < 30:
            message += "; for inches, add `in`"
        raise ValueError(message)
    return width, height


def parse_paper_size(text: str) -> Size:
    return _parse_preset_or_size(re.sub(r"(?i)^us[ -]", "", text), "paper", PAPER_SIZES, (139, 200), 1200)


def parse_card_size(text: str) -> Size:
    return _parse_preset_or_size(text, "card", CARD_SIZES, (20, 20), 1200)


def parse_board_size(text: str) -> Size:
    try:
        size = PAPER_SIZES.get(text.lower()) or parse_size(text)
    except ValueError as error:
        raise ValueError(f"{error}, or name a paper: {', '.join(PAPER_SIZES)}") from None
    if max(size) > limits.BOARD_SIDE:
        raise ValueError(f"'{text}' is over the limit of 5 m a side")
    return size


def parse_font_size(text: str) -> float:
    """Parse a font size as millimeters. A number with no unit is in points."""
    size = parse_length(f"{text}pt" if text[-1:].isdecimal() else text)
    if not 6 <= round(size / MM_PER_UNIT["pt"], 2) <= 500:
        raise ValueError(f"'{text}' must be from 6pt to 500pt")
    return size


def is_landscape_size(text: str) -> bool:
    """Return whether the card size in `text` has its longer side first."""
    if text.lower() in CARD_SIZES:
        return False
    width, height = parse_size(text)
    return width > height


def parse_duplex(text: str) -> DuplexMode:
    for mode in DUPLEX_MODES:
        if mode == text.lower():
            return mode
    raise ValueError(f"no duplex method '{text}'; use {', '.join(DUPLEX_MODES)}")


def format_paper_name(paper_size: Size) -> str:
    for name, size in PAPER_SIZES.items():
        if size == paper_size:
            return "A4 or US Letter" if name == "universal" else name.capitalize()
    return f"{paper_size[0]:.0f} x {paper_size[1]:.0f} mm"
