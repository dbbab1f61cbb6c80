"""The cells (draw.io's shapes, edges and layers) of a page, with their styles, hierarchy and geometry."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.importers.decoding.xml_tree import XmlElement
from boardgen.importers.diagram import MAX_CONNECTORS, make_limit_error, make_nesting_error, parse_point
from boardgen.importers.formats.endpoints import ShapeBounds
from boardgen.importers.label_text import html_to_text, quote_label

_ROW_SHAPES = ("tableRow", "partialRectangle")
_OUTLINE_KIND_BY_STYLE = {"ellipse": "ellipse", "rhombus": "diamond"}
_COORDINATE_PAIR = re.compile(r"\[([^\[\],]+),([^\[\],]+)\]")


@dataclass(eq=False)
class DrawioCell:
    id: str
    xml: XmlElement
    data: dict[str, str]  # custom properties from the Edit Data dialog
    style: dict[str, str]
    label: str
    ancestors: list[DrawioCell] = field(default_factory=list)  # nearest first

    def has_flag(self, flag: str) -> bool:
        return self.xml.get(flag) in ("1", "true")

    @property
    def geometry(self) -> XmlElement:
        return self.xml.find_first("mxGeometry")

    @property
    def style_names(self) -> set[str]:
        """The style's keys and shape, since a shape is written as `ellipse` or `shape=ellipse`."""
        return {*self.style, self.style.get("shape", "")}

    @property
    def is_hidden(self) -> bool:
        return any(cell.xml.get("visible") == "0" for cell in (self, *self.ancestors))

    @property
    def origin(self) -> complex:
        """The absolute position of the origin of the cell's coordinates."""
        return sum((cell.geometry.get_point("x", "y") for cell in self.ancestors if cell.has_flag("vertex")), 0j)

    @cached_property
    def center(self) -> complex | None:
        if not self.geometry.attributes:
            return None
        return self.origin + self.geometry.get_point("x", "y") + self.geometry.get_point("width", "height") / 2

    @cached_property
    def box(self) -> ShapeBounds:
        outline_kind = next(
            (
                outline_kind
                for style_name, outline_kind in _OUTLINE_KIND_BY_STYLE.items()
                if style_name in self.style_names
            ),
            "rectangle",
        )
        degrees = (parse_point(self.style.get("rotation"), "0") or 0j).real
        size = self.geometry.get_point("width", "height")
        box = ShapeBounds(self.center or 0j, size, degrees, outline_kind, is_text="text" in self.style_names)
        # A polygon's vertices are fractions of its width and height.
        fractions = [parse_point(*pair) or 0j for pair in _COORDINATE_PAIR.findall(self.style.get("polyCoords", ""))]
        if len(fractions) < 3:
            return box
        offsets = [complex(vertex.real * size.real, vertex.imag * size.imag) - size / 2 for vertex in fractions]
        return replace(box, polygon=[box.center + offset * 1j ** (degrees / 90) for offset in offsets])

    def is_row_of(self, parent: DrawioCell) -> bool:
        """Return whether the cell is a row or a table cell of `parent`, rather than a node inside it."""
        has_row_shape = self.style.get("shape") in _ROW_SHAPES
        if parent.style.get("shape") in ("table", *_ROW_SHAPES):
            return has_row_shape or self.xml.get("connectable") == "0"
        has_side_ports = self.style.get("portConstraint") == "eastwest"
        has_row_style = has_row_shape or bool(self.style_names & {"text", "line"})
        if parent.style.get("childLayout") == "stackLayout":
            return has_row_style or has_side_ports
        # Without a layout, a row is recognized by its alignment with a labelled box.
        if "group" in parent.style_names or not parent.label.strip() or self.geometry.get_point("x", "y").real:
            return False
        has_full_width = self.box.size.real == parent.box.size.real
        return has_row_style + has_side_ports + has_full_width >= 2

    @cached_property
    def is_subshape(self) -> bool:
        """Whether the cell is a port, label or row, which represents its parent shape."""
        if not self.ancestors or not self.ancestors[0].has_flag("vertex"):
            return False
        is_port = self.geometry.get("relative") == "1"
        return is_port or self.style.get("part") == "1" or self.is_row_of(self.ancestors[0])

    @property
    def owner(self) -> DrawioCell:
        """The cell itself, or its nearest ancestor that is not a port, label or row."""
        return next(cell for cell in (self, *self.ancestors) if not cell.is_subshape)


def _read_cell(element: XmlElement) -> DrawioCell:
    is_wrapped = element.tag != "mxCell"
    xml = element.find_first("mxCell") if is_wrapped else element
    data = element.attributes if is_wrapped else {}
    style = {}
    for setting in xml.get("style").split(";"):
        key, _, value = setting.partition("=")
        style[key.strip()] = value
    label = element.get("label" if is_wrapped else "value")
    if data.get("placeholders") == "1":
        label = re.sub(r"%([^%\s]+)%", lambda name: data.get(name[1], name[0])[: limits.LINE_CHARS], label)
    if style.get("html") == "1":
        label = html_to_text(label, keep_newlines=style.get("nl2Br") != "0")
    return DrawioCell(element.get("id") or xml.get("id"), xml, data, style, label)


def read_cells(model: XmlElement) -> dict[str, DrawioCell]:
    elements = model.find_first("root").children
    # Each node and edge has at most one extra cell, for its label or caption.
    if len(elements) > 2 * (MAX_CONNECTORS + limits.NODES):
        raise make_limit_error(model.location, limits.NODES, f"nodes and {limits.PATHS:,} paths")
    cells_by_id: dict[str, DrawioCell] = {}
    for index, cell in enumerate(map(_read_cell, elements)):
        if cell.id in cells_by_id:
            raise make_spec_error(cell.xml.location, f"two cells have the id {quote_label(cell.id)}; change one")
        cell.id = cell.id or f"\0{index}"
        cells_by_id[cell.id] = cell
    for cell in cells_by_id.values():
        ancestor = cell
        while parent := cells_by_id.get(ancestor.xml.get("parent")):
            cell.ancestors.append(parent)
            ancestor = parent
            if len(cell.ancestors) > limits.NESTING + 2:  # the root and the layer do not count as levels
                raise make_nesting_error(cell.xml.location)
    return cells_by_id
