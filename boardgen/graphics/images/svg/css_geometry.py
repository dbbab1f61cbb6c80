"""Converts CSS geometry properties to attributes for resvg, and rejects those that it would ignore."""

import math
import re
from xml.etree.ElementTree import Element

from boardgen.graphics.images.svg.elements import get_tag

_SHAPE_TAGS = ("rect", "circle", "ellipse", "image")
_SHAPE_PROPERTIES = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_TRANSFORM_FUNCTION = re.compile(r"\s*(\w+)\(([^()]*)\)[\s,]*")
_QUANTITY = re.compile(r"([-+]?\d*\.?\d+(?:e[-+]?\d+)?)(px|deg|rad|turn|)")
_UNIT_FACTORS = {"rad": 180 / math.pi, "turn": 360}
_SVG_FUNCTIONS = {
    **{name.lower(): f"{name}({{}})" for name in ("matrix", "translate", "scale", "rotate", "skewX", "skewY")},
    "translatex": "translate({} 0)",
    "translatey": "translate(0 {})",
    "scalex": "scale({} 1)",
    "scaley": "scale(1 {})",
}


def move_geometry_to_attributes(element: Element, style: dict[str, str]) -> None:
    """Move the geometry in `style` to attributes of `element`. Raises ValueError if it is unsupported."""
    tag = get_tag(element)
    if tag in _SHAPE_TAGS:
        for name in style.keys() & _SHAPE_PROPERTIES:
            element.set(name, style.pop(name))
    if tag == "path" and "d" in style:
        element.set("d", style.pop("d").removeprefix("path(").strip("\"') "))
    if "transform" in style:
        element.set("transform", _convert_transform(style.pop("transform")))
    if "transform-origin" in style:
        element.set("transform-origin", style.pop("transform-origin"))
    unsupported_properties = [name for name in ("translate", "rotate", "scale") if style.get(name, "none") != "none"]
    if not re.match(r"url\(|none|inherit|initial", style.get("clip-path", "none")):
        unsupported_properties.append("clip-path")
    if element.get("transform") and style.get("transform-box", "view-box") != "view-box":
        unsupported_properties.append("transform-box")
    if unsupported_properties:
        raise _make_unsupported_css_error(unsupported_properties[0], style[unsupported_properties[0]])


def _convert_transform(value: str) -> str:
    """Return a CSS transform in the syntax of the `transform` attribute, which has no units."""
    functions = []
    for name, arguments in _TRANSFORM_FUNCTION.findall(value.lower()):
        quantities = [_QUANTITY.fullmatch(argument) for argument in arguments.replace(",", " ").split()]
        numbers = [str(float(match[1]) * _UNIT_FACTORS.get(match[2], 1)) for match in quantities if match]
        if name not in _SVG_FUNCTIONS or len(numbers) < len(quantities):
            raise _make_unsupported_css_error("transform", value)
        functions.append(_SVG_FUNCTIONS[name].format(" ".join(numbers)))
    if "(" in _TRANSFORM_FUNCTION.sub("", value):
        raise _make_unsupported_css_error("transform", value)
    return " ".join(functions)


def _make_unsupported_css_error(name: str, value: str) -> ValueError:
    return ValueError(f"has the CSS `{name}: {value[:60]}`, which cannot be drawn; save it as PNG")
