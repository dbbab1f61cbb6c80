"""Renders the printed board's symbols as SVG icons, so that the canvas and its tools match it."""

from collections.abc import Callable
from functools import cache, partial

from boardgen.artwork.board.feature_icons import ICON_FACTORY_BY_FEATURE, draw_feature_icon, draw_item_icon
from boardgen.artwork.board.signs import draw_edge_kind_sign, draw_padlock
from boardgen.artwork.illustrations.icons import draw_icon
from boardgen.graphics.backends.svg import render_svg
from boardgen.graphics.shapes import Drawing, Shape
from boardgen.model.colors import DARK

_RADIUS = 5.0
_CENTER = complex(_RADIUS, _RADIUS)
_SIGN_RADIUS = _RADIUS * 1.1  # a sign does not fill its circle


def _draw_figure(name: str) -> list[Shape]:
    return [draw_icon(name, _CENTER, 1.8 * _RADIUS, DARK)]


ICONS: dict[str, Callable[[], list[Shape]]] = {
    **{
        kind: partial(draw_edge_kind_sign, kind, _CENTER, _SIGN_RADIUS) for kind in ("door", "stairs", "vent", "window")
    },
    **{name: partial(draw_feature_icon, name, _CENTER, 0.94 * _RADIUS) for name in ICON_FACTORY_BY_FEATURE},
    **{name: partial(_draw_figure, name) for name in ("exit", "loot", "guard")},
    "lock": partial(draw_padlock, "", _CENTER, _SIGN_RADIUS),
    "key": lambda: [*draw_item_icon("", _CENTER, _RADIUS), draw_icon("key", _CENTER, 1.1 * _RADIUS, DARK)],
}


@cache
def render_icon_svg(name: str) -> bytes:
    return render_svg(Drawing((2 * _RADIUS, 2 * _RADIUS), ICONS[name]()), name)
