"""Matches the colors of a diagram to the named colors of boardgen's palette."""

import colorsys
import math
import re
from collections.abc import Iterable

from PIL import ImageColor

from boardgen.importers.label_text import normalize_whitespace
from boardgen.model.colors import PATROL_COLORS, parse_rgb

_UNSET_COLORS = ("", "default", "none", "inherit", "transparent", "invis", "-")
_HUE_UPPER_BOUNDS = (
    (15, "red"),
    (44, "orange"),
    (70, "yellow"),
    (165, "green"),
    (195, "cyan"),
    (255, "blue"),
    (305, "purple"),
    (345, "pink"),
    (361, "red"),
)


def to_hex_color(color: str) -> str | None:
    """Return `color` as #RRGGBB, or None if unknown. It accepts Graphviz shades like red3 and gray40."""
    if re.fullmatch(r"#[0-9a-f]{3}|#[0-9a-f]{6}([0-9a-f]{2})?", color):
        color = color[:7]
    elif gray_match := re.fullmatch(r"gr[ae]y([0-9]{1,2}|100)", color):
        level = round(2.55 * int(gray_match[1]))
        return f"#{level:02X}{level:02X}{level:02X}"
    else:
        color = re.sub(r"(?<=[a-z])[1-4]$", "", color).replace(" ", "")
        if color not in ImageColor.colormap:
            return None
    return "#{:02X}{:02X}{:02X}".format(*ImageColor.getrgb(color))


def normalize_color(color: str) -> str:
    """Return the canonical spelling of `color`, or "" for the black or white of an ordinary edge."""
    color = normalize_whitespace(color).lower()
    hex_color = to_hex_color(color)
    if color in _UNSET_COLORS or (hex_color and find_nearest_color_name(hex_color) in ("black", "white")):
        return ""
    return hex_color.lower() if hex_color and not re.fullmatch(r"[a-z]+[1-4]", color) else color


def find_nearest_color_name(hex_color: str) -> str:
    """Return the basic color name for `hex_color`, classified mainly by hue."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in parse_rgb(hex_color)))
    if saturation * value < 0.1:
        if value < 0.25:
            return "black"
        if value > 0.94:
            return "white"
        return "grey"
    name = next(name for upper_bound, name in _HUE_UPPER_BOUNDS if hue * 360 < upper_bound)
    if name == "red" and saturation < 0.35:
        return "pink"
    return "brown" if name == "orange" and value < 0.65 else name


def find_unused_color_name(preferred_name: str, used_names: Iterable[str]) -> str:
    """Return the palette name not in `used_names` that is nearest in RGB to `preferred_name`."""
    unused_names = [name for name in PATROL_COLORS if name not in set(used_names)]
    return min(
        unused_names,
        key=lambda name: math.dist(parse_rgb(PATROL_COLORS[name]), parse_rgb(PATROL_COLORS[preferred_name])),
    )
