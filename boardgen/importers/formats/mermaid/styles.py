"""Resolves the classes and CSS declarations of a Mermaid flowchart."""

import re
from collections import defaultdict
from collections.abc import Iterable

type Style = dict[str, str]  # CSS values by property name

_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*:\s*(#?[\w.]+(?:\([^()]*\))?)")
_ZERO = re.compile(r"0*\.?0+[a-z]*")


def _parse_style(source: str) -> Style:
    return dict(_DECLARATION.findall(source.lower()))


def is_invisible(style: Style) -> bool:
    return (
        style.get("stroke") in ("none", "transparent")
        or style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or any(_ZERO.fullmatch(style.get(name, "")) for name in ("opacity", "stroke-opacity", "stroke-width"))
    )


class StyleSheet:
    """The `classDef`, `class` and `linkStyle` statements of one flowchart."""

    def __init__(self) -> None:
        self._style_by_class: dict[str, Style] = defaultdict(dict)
        self._class_names_by_id: dict[str, list[str]] = defaultdict(list)  # by node id or edge id
        self._style_by_link: dict[str, Style] = {}  # by edge index, or "default"

    def define_classes(self, class_names: Iterable[str], source: str) -> None:
        """Merge the declarations in `source` into the style of each of `class_names`."""
        style = _parse_style(source)
        for class_name in class_names:
            self._style_by_class[class_name] |= style

    def assign_classes(self, element_ids: Iterable[str], class_names: list[str]) -> None:
        for element_id in element_ids:
            self._class_names_by_id[element_id] += class_names

    def set_link_style(self, selectors: Iterable[str], source: str) -> None:
        """Replace the style of each selector, unless `source` has no declaration (`interpolate basis`)."""
        if style := _parse_style(source):
            self._style_by_link |= dict.fromkeys(selectors, style)

    def get_class_names(self, element_id: str) -> list[str]:
        return self._class_names_by_id.get(element_id, [])

    def compute_edge_style(self, index: int, edge_id: str) -> Style:
        """Merge an edge's classes, `linkStyle default` and its own `linkStyle`, in increasing precedence."""
        style: Style = {}
        for class_name in self.get_class_names(edge_id):
            style |= self._style_by_class.get(class_name, {})
        return style | self._style_by_link.get("default", {}) | self._style_by_link.get(str(index), {})
