"""Rejects an SVG that would take too long to render, before rendering starts."""

import math
import re
from xml.etree.ElementTree import Element

from boardgen.diagnostics import limits
from boardgen.graphics.images.svg.elements import get_tag, index_by_id, iter_referenced_elements, parse_numbers

_SCALING = re.compile(r"(matrix|scale)\s*\(([^)]*)")
_FILTER_PARAMETERS = {
    "feTurbulence": ("numOctaves", limits.SVG_OCTAVES),
    "feConvolveMatrix": ("order", limits.SVG_KERNEL_ORDER),
}
_TOO_DEEP_MESSAGE = f"is nested past the limit of {limits.SVG_DEPTH} levels; ungroup its groups"


def validate_tree_size(root: Element) -> None:
    """Raise ValueError if the depth or element count, with each `use` expanded, is over its limit."""
    elements_by_id = index_by_id(root)
    size_by_element: dict[Element, tuple[int, int]] = {}

    def measure_subtree(element: Element, depth: int) -> tuple[int, int]:
        if element not in size_by_element and depth <= limits.SVG_DEPTH:
            size_by_element[element] = (0, 0)  # resvg drops a reference that forms a cycle
            children = [
                *element,
                *(iter_referenced_elements(element, elements_by_id) if get_tag(element) == "use" else ()),
            ]
            count = height = 1
            for child in children:
                child_count, child_height = measure_subtree(child, depth + 1)
                count += child_count
                height = max(height, child_height + 1)
            size_by_element[element] = (count, height)
        if element not in size_by_element or depth + size_by_element[element][1] - 1 > limits.SVG_DEPTH:
            raise ValueError(_TOO_DEEP_MESSAGE)
        if size_by_element[element][0] > limits.SVG_ELEMENTS:
            raise ValueError(f"is over the limit of {limits.SVG_ELEMENTS:,} elements; save it as PNG")
        return size_by_element[element]

    measure_subtree(root, 1)


def validate_filters(root: Element) -> None:
    """Raise ValueError if a filter parameter that dominates the rendering time is over its limit."""
    elements_by_id = index_by_id(root)
    longer_side = max(parse_numbers(root.attrib["viewBox"])[2:], default=0)

    def visit_element(element: Element, scale: float) -> None:
        if element is not root and "viewBox" in element.attrib:
            scale = 0  # unknown, so only the renderer's timeout applies
        scale *= _measure_scale(element.get("transform", ""))
        for referenced_element in iter_referenced_elements(element, elements_by_id):
            if get_tag(referenced_element) == "filter":
                _validate_filter(referenced_element, scale / longer_side if longer_side > 0 else 0)
        for child in element:
            visit_element(child, 0 if get_tag(element) == "defs" else scale)

    if any(get_tag(element) == "filter" for element in elements_by_id.values()):
        visit_element(root, 1)


def _measure_scale(transform: str) -> float:
    """Return the factor by which a `transform` attribute scales lengths, as a geometric mean."""
    area = 1.0
    for function, arguments in _SCALING.findall(transform):
        match function, parse_numbers(arguments):
            case "matrix", [a, b, c, d, _, _]:
                area *= a * d - b * c
            case "scale", [_, *_] as factors:
                area *= factors[0] * factors[-1]
    return math.sqrt(abs(area))


def _validate_filter(filter_element: Element, unit_fraction: float) -> None:
    """Validate one filter. `unit_fraction` is one user unit as a fraction of the image's longer side."""
    advice = "save the picture as PNG"
    if len(filter_element) > limits.SVG_FILTER_STEPS:
        raise ValueError(f"has a filter over the limit of {limits.SVG_FILTER_STEPS} steps; {advice}")
    for primitive in filter_element:
        tag = get_tag(primitive)
        if tag in _FILTER_PARAMETERS:
            attribute, limit = _FILTER_PARAMETERS[tag]
            if max(parse_numbers(primitive.get(attribute, "")), default=0) > limit:
                raise ValueError(f"has an {tag} filter whose {attribute} is over the limit of {limit}; {advice}")
        radius = max(parse_numbers(primitive.get("radius", "")), default=0)
        if tag == "feMorphology" and 100 * radius * unit_fraction > limits.SVG_MORPHOLOGY_PERCENT:
            limit_text = f"{limits.SVG_MORPHOLOGY_PERCENT}% of the picture's longer side"
            raise ValueError(f"has an {tag} filter whose radius is over the limit of {limit_text}; {advice}")
