"""Derives the colors of a night scene from a theme's accent color."""

from typing import NamedTuple

from boardgen.model.colors import compute_luminance, mix_colors
from boardgen.model.theme import Theme

CREAM = "#FFF8E4"
LAMP_YELLOW = "#FFD877"
_BLACK = "#0A0C18"
_MAX_SKY_LUMINANCE = 0.06  # light text is legible on any darker color
_GLOW_COLORS_BY_SETTING = {
    "plain": "#BFDCF2",
    "manor": "#F9C9A0",
    "bank": "#E3EDBE",
    "station": "#9FDDE8",
    "dungeon": "#F8B868",
}


class Palette(NamedTuple):
    sky: str  # overhead
    glow: str  # the sky at the horizon
    distant: str
    shadow: str  # roofs and openings
    wall: str
    highlight: str  # moonlit surfaces
    ground: str


def darken_accent(accent: str) -> str:
    """Return `accent`, darkened until its luminance is at most `_MAX_SKY_LUMINANCE`."""
    while compute_luminance(accent) > _MAX_SKY_LUMINANCE:
        accent = mix_colors(accent, _BLACK, 0.1)
    return accent


def build_palette(theme: Theme) -> Palette:
    sky = darken_accent(theme.accent)
    glow = _GLOW_COLORS_BY_SETTING[theme.setting]
    return Palette(
        sky=sky,
        glow=glow,
        distant=mix_colors(sky, glow, 0.52),
        shadow=mix_colors(sky, _BLACK, 0.55),
        wall=mix_colors(sky, glow, 0.08),
        highlight=mix_colors(sky, glow, 0.36),
        ground=mix_colors(mix_colors(glow, CREAM, 0.55), sky, 0.14),
    )
