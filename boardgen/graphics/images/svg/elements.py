"""Accessors for the elements of a parsed SVG file."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

_NUMBER = re.compile(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?")
_FRAGMENT_URL = re.compile(r"""url\(\s*["']?#([^"')\s]+)""")


def get_tag(element: Element) -> str:
    """Return the element's name, without its namespace."""
    return element.tag.rpartition("}")[2]


def list_href_keys(element: Element) -> list[str]:
    """Return the names of the non-empty `href` attributes of `element`, in any namespace."""
    return [key for key, target in element.items() if key.endswith("href") and target]


def index_by_id(root: Element) -> dict[str, Element]:
    return {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}


def iter_referenced_elements(element: Element, elements_by_id: dict[str, Element]) -> Iterator[Element]:
    """Yield each element that `element` refers to with `href="#id"` or `url(#id)`."""
    for key, value in element.items():
        if "#" not in value:
            continue
        is_link = key.endswith("href") and get_tag(element) != "a"
        for element_id in [value.strip()[1:]] if is_link else _FRAGMENT_URL.findall(value):
            if element_id in elements_by_id:
                yield elements_by_id[element_id]


def parse_numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]
