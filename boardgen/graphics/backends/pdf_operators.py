"""Formats basic shapes as PDF operators, several times faster than reportlab's path API."""

from collections.abc import Sequence
from functools import cache, lru_cache

from boardgen.geometry.boxes import Box
from boardgen.graphics.shapes import Circle, CompoundPath, Polygon, Polyline, Polylines, Rect
from boardgen.model.colors import parse_rgb

_KAPPA = 0.5523  # the Bézier handle length that approximates a unit quarter circle
_ROUNDED_RECT_TEMPLATE = "%.2f %.2f m {curve} %.2f %.2f l {curve} %.2f %.2f l {curve} %.2f %.2f l {curve} h".format(
    curve="%.2f " * 6 + "c"
)


@cache
def format_rgb(color: str) -> str:
    return " ".join(f"{value / 255:.4g}" for value in parse_rgb(color))


def _format_polyline(points: Sequence[complex]) -> str:
    coordinates = tuple([coordinate for point in points for coordinate in (point.real, point.imag)])
    return ("%.2f %.2f m" + " %.2f %.2f l" * (len(points) - 1)) % coordinates


@lru_cache(4096)
def format_rect_path(box: Box, radius: float = 0) -> str:
    """Return the path of `box` with corner `radius`. It is a circle if `radius` is half of each side."""
    left, top, right, bottom = box
    if not radius:
        return f"{left:.3f} {top:.3f} {right - left:.3f} {bottom - top:.3f} re"
    inset = radius * (1 - _KAPPA)
    return _ROUNDED_RECT_TEMPLATE % (
        *(right, bottom - radius, right, bottom - inset, right - inset, bottom, right - radius, bottom),
        *(left + radius, bottom, left + inset, bottom, left, bottom - inset, left, bottom - radius),
        *(left, top + radius, left, top + inset, left + inset, top, left + radius, top),
        *(right - radius, top, right - inset, top, right, top + inset, right, top + radius),
    )


def format_closed_paths(polylines: Polylines) -> str:
    return " ".join([_format_polyline(polyline) + " h" for polyline in polylines])


def _format_compound_path(shape: CompoundPath) -> str:
    settings = []
    if shape.stroke:
        settings.append(f"{format_rgb(shape.stroke)} RG {shape.width:.3f} w")
    if shape.dash:
        settings.append(f"[{' '.join(f'{length:.3f}' for length in shape.dash)}] 0 d")
    if shape.has_round_caps:
        settings.append("1 J")
    if shape.fill:
        path = f"{format_rgb(shape.fill)} rg {format_closed_paths(shape.lines)} {'B*' if shape.stroke else 'f*'}"
    else:
        path = " ".join([_format_polyline(polyline) for polyline in shape.lines]) + " S"
    return f"q {' '.join(settings)} {path} Q"


def format_shape(shape: CompoundPath | Circle | Polygon | Polyline | Rect) -> str:
    match shape:
        case CompoundPath():
            return _format_compound_path(shape)
        case Polyline():
            operators = f"{format_rgb(shape.stroke)} RG {shape.width:.3f} w {_format_polyline(shape.points)} S"
            return f"[{' '.join(map(str, shape.dash))}] 0 d {operators} [] 0 d" if shape.dash else operators
        case Polygon():
            path = _format_polyline(shape.points) + " h"
        case Circle():
            path = format_rect_path(Box.from_center(shape.position, 2 * shape.radius, 2 * shape.radius), shape.radius)
        case Rect():
            path = format_rect_path(shape.box, shape.radius)
    fill = f"{format_rgb(shape.fill)} rg " if shape.fill else ""
    if not shape.stroke:
        return f"{fill}{path} f"
    return f"{fill}{format_rgb(shape.stroke)} RG {shape.width:.3f} w {path} {'B' if fill else 'S'}"
