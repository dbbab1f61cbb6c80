"""The patrol palette and symbols, and functions that mix and compare "#RRGGBB" colors."""

from functools import lru_cache

# These stay distinguishable under protan, deutan and tritan simulation, which a test verifies.
PATROL_COLORS = {
    "red": "#CF3814",
    "green": "#0C9E72",
    "yellow": "#FDD214",
    "blue": "#1D64DB",
    "purple": "#582C90",
    "orange": "#F77D17",
    "cyan": "#63DAFD",
    "pink": "#E497C2",
    "brown": "#6D392E",
    "black": "#1E1E1E",
    "lime": "#B6DE93",
    "grey": "#8C8390",
}

# One symbol for each entry of PATROL_COLORS, in order. Any other color takes the first unused symbol.
PATROL_SYMBOLS = (
    "plus",
    "dot",
    "star",
    "moon",
    "heart",
    "bolt",
    "bars",
    "hourglass",
    "square",
    "ring",
    "clover",
    "triangle",
)

WHITE = "#FFFFFF"
HALO_WHITE = "#FEFEFE"  # clears the background; the low-ink pass does not treat it as foreground
DARK = "#1B1F27"


def parse_rgb(color: str) -> tuple[int, int, int]:
    return int(color[1:3], 16), int(color[3:5], 16), int(color[5:7], 16)


def compute_luminance(color: str) -> float:
    red, green, blue = ((value / 255) ** 2.2 for value in parse_rgb(color))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def compute_contrast(color: str, background: str) -> float:
    """Return the contrast ratio of `color` and `background`, from 1 to 21."""
    min_luminance, max_luminance = sorted((compute_luminance(color), compute_luminance(background)))
    return (max_luminance + 0.05) / (min_luminance + 0.05)


def get_text_color(background: str) -> str:
    """Return DARK or WHITE, whichever is more legible on `background`."""
    return DARK if compute_luminance(background) > 0.3 else WHITE


def darken_for_white_text(color: str) -> str:
    """Return `color`, darkened as much as needed for white text to be legible on it."""
    while get_text_color(color) != WHITE:
        color = mix_colors(color, DARK, 0.1)
    return color


@lru_cache(4096)
def mix_colors(color: str, other: str, fraction: float) -> str:
    """Interpolate linearly from `color` to `other` by `fraction`."""
    pairs = zip(parse_rgb(color), parse_rgb(other))
    return "#" + "".join(f"{round(a + (b - a) * fraction):02X}" for a, b in pairs)
