"""Parses XML into a tree with source locations. It rejects entities, and fetches no DTD."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, make_spec_error
from boardgen.importers.decoding.xml_limits import check_xml_size
from boardgen.importers.diagram import make_nesting_error, parse_point

_MAX_DEPTH = 4 * limits.NESTING  # a level of grouping takes several elements


@dataclass(slots=True, eq=False)
class XmlElement:
    tag: str  # without its namespace prefix
    attributes: dict[str, str]
    file_line_column: tuple[str, int, int]
    children: list[XmlElement]
    text: str = ""

    @property
    def location(self) -> SourceLocation:
        return SourceLocation(*self.file_line_column)

    def get_point(self, x_name: str, y_name: str) -> complex:
        return parse_point(self.get(x_name, "0"), self.get(y_name, "0")) or 0j

    def get(self, name: str, default: str = "") -> str:
        return self.attributes.get(name, default)

    def find_all(self, tag: str) -> list[XmlElement]:
        return [child for child in self.children if child.tag == tag]

    def find_first(self, tag: str) -> XmlElement:
        """Return the first child with `tag`, or an empty element if there is none."""
        return next(iter(self.find_all(tag)), None) or XmlElement(tag, {}, self.file_line_column, [])

    def iter_subtree(self) -> Iterator[XmlElement]:
        stack = [self]
        while stack:
            element = stack.pop()
            yield element
            stack += element.children[::-1]


def parse_xml(text: str, location: SourceLocation, is_embedded: bool = False) -> XmlElement:
    """Return the root element of `text`. If `is_embedded`, every element is located at `location`."""
    check_xml_size(text, location)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    # Blank lines above the declaration are a common mistake, which expat rejects.
    body = text.lstrip()
    skipped_line_count = text.count("\n", 0, len(text) - len(body))
    document = XmlElement("", {}, (location.file, location.line, location.column), [])
    stack: list[tuple[XmlElement, list[str]]] = [(document, [])]

    def get_current_position() -> tuple[str, int, int]:
        if is_embedded:
            return document.file_line_column
        return location.file, parser.CurrentLineNumber + skipped_line_count, parser.CurrentColumnNumber + 1

    def handle_start_tag(tag: str, attributes: dict[str, str]) -> None:
        element = XmlElement(tag.rpartition(":")[2], attributes, get_current_position(), [])
        stack[-1][0].children.append(element)
        stack.append((element, []))
        if len(stack) > _MAX_DEPTH:
            raise make_nesting_error(element.location)

    def handle_end_tag(_tag: str) -> None:
        element, chunks = stack.pop()
        element.text = "".join(chunks)

    def reject_entity(*_details: object) -> None:
        raise make_spec_error(
            SourceLocation(*get_current_position()), "XML entities are not read; remove the DOCTYPE, and write them out"
        )

    parser.StartElementHandler = handle_start_tag
    parser.EndElementHandler = handle_end_tag
    parser.CharacterDataHandler = lambda chunk: stack[-1][1].append(chunk)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = reject_entity
    try:
        parser.Parse(body.encode("utf-8", "replace").decode(), True)
    except expat.ExpatError as error:
        raise make_spec_error(
            SourceLocation(*get_current_position()),
            f"this XML is broken ({expat.ErrorString(error.code)}); mend it, or save the file again",
        ) from None
    return document.children[0]
