"""Validates an SVG file, and normalizes it so that resvg renders it as a browser would."""

import re
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

from boardgen.graphics.images.svg.complexity_limits import validate_filters, validate_tree_size
from boardgen.graphics.images.svg.css_cascade import inline_styles
from boardgen.graphics.images.svg.elements import get_tag, index_by_id, iter_referenced_elements, parse_numbers
from boardgen.graphics.images.svg.links import resolve_links
from boardgen.model.images import SourceImage
from boardgen.typography.fonts import text_metrics

DEFAULT_FONT_FAMILY = "IBM Plex Sans"
_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_FONT_RULE = re.compile(r"((?<![\w-])font(?:-family)?\s*:\s*)([^;}!]+)")
_BUILT_IN_FAMILIES = (DEFAULT_FONT_FAMILY, "DejaVu Sans", "sans-serif")
_UNSUPPORTED_PAINT = ("meshgradient", "meshGradient", "mesh", "hatch", "solidcolor", "solidColor")


def read_svg(data: bytes, name: str) -> SourceImage:
    """Return the normalized SVG in `data`. Raise ValueError, citing `name`, if it cannot be rendered."""
    if not find_spec("resvg"):
        version = "{}.{}".format(*sys.version_info)
        raise ValueError(
            f"cannot draw '{name}': SVG needs the resvg library, which has no build for Python {version}; "
            "save the picture as PNG, or install boardgen with Python 3.14"
        )
    try:
        root = _parse_svg(data)
        warning = _describe_missing_font(root, _add_fallback_font(root))
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"cannot read '{name}' as SVG: {error}") from None
    except RecursionError:
        raise ValueError(f"'{name}' has CSS that is nested too deeply; simplify it") from None
    except ValueError as error:
        raise ValueError(f"'{name}' {error}") from None
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    return SourceImage(name, ElementTree.tostring(root, "utf-8"), width, width / height, is_svg=True, warning=warning)


def _parse_svg(data: bytes, is_embedded: bool = False) -> ElementTree.Element:
    """Parse and normalize `data`. Raises ValueError, without the file name, if it cannot be rendered."""
    root = ElementTree.fromstring(data)
    if get_tag(root) != "svg":
        raise ValueError("holds no SVG drawing; export it again")
    if root.tag == "svg":  # as it is when copied from a web page
        root.set("xmlns", _NAMESPACE)
    validate_tree_size(root)
    width, height = _read_size(root)
    if "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {width} {height}")
    root.set("width", str(width))
    root.set("height", str(height))
    inline_styles(root)
    validate_filters(root)
    _validate_supported_features(root)
    if is_embedded and any(get_tag(element) == "image" for element in root.iter()):
        raise ValueError("has an embedded SVG with a picture of its own; save it as PNG")
    resolve_links(root, _normalize_embedded_svg)
    return root


def _normalize_embedded_svg(data: bytes) -> bytes:
    root = _parse_svg(data, is_embedded=True)
    _add_fallback_font(root)
    normalized_data: bytes = ElementTree.tostring(root, "utf-8")
    return normalized_data


def _validate_supported_features(root: ElementTree.Element) -> None:
    """Reject features that resvg would omit. Flowed text inside a `switch` has a plain fallback."""
    elements_by_id = index_by_id(root)
    for parent in root.iter():
        for element in parent:
            tag = get_tag(element)
            is_flowed_text = tag in ("flowRoot", "foreignObject") and get_tag(parent) != "switch"
            if is_flowed_text and "".join(element.itertext()).strip():
                raise ValueError(f"has text in a {tag}, which cannot be drawn; convert it to outlines")
        for paint in map(get_tag, iter_referenced_elements(parent, elements_by_id)):
            if paint in _UNSUPPORTED_PAINT:
                raise ValueError(f"is painted with a {paint}, which cannot be drawn; save it as PNG")


def _parse_length(text: str) -> float:
    """Return the length `text` in pixels, or 0 if it is a percentage or is missing."""
    match = re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*", text)
    return float(match[1]) * _PIXELS_PER_UNIT.get(match[2], 0) if match else 0


def _read_size(root: ElementTree.Element) -> tuple[float, float]:
    width = _parse_length(root.get("width", ""))
    height = _parse_length(root.get("height", ""))
    view_box = parse_numbers(root.get("viewBox", ""))
    if not (width and height) and len(view_box) == 4:
        width, height = view_box[2:]
    if not (0 < width < 1e9 and 0 < height < 1e9):
        raise ValueError("does not say how large it is; give its <svg> a viewBox")
    return width, height


def _add_fallback_font(root: ElementTree.Element) -> list[str]:
    """Append a bundled font to each font list, or resvg would omit the text. Return the original lists."""
    font_lists = []

    def append_fallback(families: str) -> str:
        font_lists.append(families)
        return f"{families}, '{DEFAULT_FONT_FAMILY}'"

    for element in root.iter():
        if families := element.get("font-family"):
            element.set("font-family", append_fallback(families))
        if style := element.get("style"):
            element.set("style", _FONT_RULE.sub(lambda rule: rule[1] + append_fallback(rule[2]), style))
    return font_lists


def _describe_missing_font(root: ElementTree.Element, font_lists: list[str]) -> str:
    text = "".join("".join(element.itertext()) for element in root.iter() if get_tag(element) == "text")
    if unprintable_chars := text_metrics.find_unprintable_characters(text):
        raise ValueError(f"has text that is not printable: {text_metrics.format_unprintable_error(unprintable_chars)}")
    available_families = [*_BUILT_IN_FAMILIES, *(face.family for face in text_metrics.get_custom_fonts())]
    first_choices = [families.partition(",")[0].strip() for families in font_lists]
    missing_families = [
        choice for choice in first_choices if not any(family in choice for family in available_families)
    ]
    if text.strip() and missing_families:
        return (
            f"has text in {missing_families[0]}, which prints in {DEFAULT_FONT_FAMILY}; convert the text to outlines, "
            f"or add that font's TTF or OTF file to `font:`"
        )
    return ""
