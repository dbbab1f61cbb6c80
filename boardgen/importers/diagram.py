"""The format-independent diagram that every reader returns, and the warning log of an import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation, SpecError, format_list, make_spec_error
from boardgen.importers.keywords import Feature, Passage
from boardgen.importers.label_text import normalize_whitespace, quote_label

MAX_CONNECTORS = 2 * limits.PATHS  # a two-way edge may be drawn as two arrows
MAX_ELEMENTS = 500_000  # XML elements, DOT tokens or table cells; more than any map needs
_MAX_LISTED_NAMES = 30


@dataclass(frozen=True)
class DiagramShape:
    location: SourceLocation
    label: str = ""
    name: str = ""  # set only if the author chose it; never an editor's internal id
    position: complex | None = None
    role: str = ""
    is_group: bool = False
    data: Mapping[str, str] = field(default_factory=dict)  # its attributes, where the format has them
    rows: tuple[str, ...] = ()  # list or table rows, which are not part of the name
    features: tuple[Feature, ...] = ()  # parsed from the label's lines and from `rows`


@dataclass(frozen=True)
class Connector:
    location: SourceLocation
    start: str | None  # a key of Diagram.shapes; any other value means unattached
    end: str | None
    texts: tuple[str, ...] = ()  # the first numeric text is the length
    colors: tuple[str, ...] = ()  # each in hex or by name
    has_arrow: bool = False  # a single arrowhead, at the end
    one_way: bool = False  # stated explicitly, whereas an arrowhead may be decorative
    data: Mapping[str, str] = field(default_factory=dict)
    passage: Passage = field(default_factory=Passage)  # set from `texts` and `data` by normalization


@dataclass(eq=False)
class ShapeGroup:
    """A container of nodes, which may become a room."""

    label: str
    members: list[str] = field(default_factory=list)  # keys of Diagram.shapes
    key: str | None = None  # the group's key in Diagram.shapes, if it is also a shape


@dataclass
class Diagram:
    shapes: dict[str, DiagramShape] = field(default_factory=dict)
    connectors: list[Connector] = field(default_factory=list)
    groups: list[ShapeGroup] = field(default_factory=list)  # with equal members, an inner group precedes an outer one


class ImportLog:
    """Collects the warnings about one imported file."""

    def __init__(self, file: str) -> None:
        self.location = SourceLocation(file)
        self.warnings: list[str] = []
        self.page_hint = ""  # set if the file has more pages and --page was not given

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def warn_about(self, description: str, names: Sequence[str], fix: str = "") -> None:
        """Add one warning that lists `names`, unless `names` is empty."""
        if names:
            message = f"{description}: {format_list(names, _MAX_LISTED_NAMES)}"
            if fix:
                message += f"; {fix}"
            self.warn(message)

    def select_page(self, page_names: Sequence[str], requested_page: str | None) -> int:
        """Return the index of the page whose number or name is `requested_page`, or 0 for None."""
        page_labels = [
            f"{number} ({quote_label(name)})" if name else str(number) for number, name in enumerate(page_names, 1)
        ]
        if requested_page is None:
            if len(page_labels) > 1:
                self.page_hint = f"--page picks {format_list(page_labels[1:], _MAX_LISTED_NAMES, 'or')}"
                self.warn(f"read only page {page_labels[0]}; {self.page_hint}")
            return 0
        page_numbers = [str(number) for number in range(1, len(page_names) + 1)]
        for choices in (page_numbers, [name.strip().casefold() for name in page_names]):
            if requested_page.strip().casefold() in choices:
                return choices.index(requested_page.strip().casefold())
        raise make_spec_error(
            self.location,
            f"no page {quote_label(requested_page)}; give --page {format_list(page_labels, conjunction='or')}",
        )


def describe_shape(shape: DiagramShape) -> str:
    if text := normalize_whitespace(shape.label) or normalize_whitespace(shape.name):
        return quote_label(text)
    if shape.position is None:
        return f"a shape on line {shape.location.line}"
    return f"a shape at ({shape.position.real:g}, {shape.position.imag:g})"


def casefold_keys(data: Mapping[str, str]) -> dict[str, str]:
    return {key.casefold(): value for key, value in data.items()}


def make_limit_error(location: SourceLocation, limit: int, unit: str) -> SpecError:
    return make_spec_error(location, f"the drawing is over the limit of {limit:,} {unit}; import a smaller part of it")


def make_nesting_error(location: SourceLocation) -> SpecError:
    return make_spec_error(location, f"this is nested past the limit of {limits.NESTING} levels; ungroup some of it")


def make_duplicate_id_error(location: SourceLocation, node_id: str) -> SpecError:
    return make_spec_error(location, f"two nodes have the id {quote_label(node_id)}; change one")


def parse_point(x: str | None, y: str | None) -> complex | None:
    """Return the point (`x`, `y`), or None unless both are numbers in the range of a spec."""
    try:
        x_value = float(x or "")
        y_value = float(y or "")
    except ValueError:
        return None
    return complex(x_value, y_value) if abs(x_value) + abs(y_value) < 1e10 else None


def make_connector(
    location: SourceLocation,
    endpoints: tuple[str | None, str | None],
    arrowheads: tuple[bool, bool],
    texts: Sequence[str],
    *colors: str,
    data: Mapping[str, str] | None = None,
) -> Connector:
    """Return a connector directed toward its arrowhead. `arrowheads` has a flag for each of `endpoints`."""
    start, end = endpoints
    if arrowheads == (True, False):
        start, end = end, start
    nonblank_texts = tuple(text for text in texts if text.strip())
    return Connector(
        location, start, end, nonblank_texts, colors, has_arrow=arrowheads[0] != arrowheads[1], data=data or {}
    )
