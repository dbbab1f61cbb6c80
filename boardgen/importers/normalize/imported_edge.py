"""The edge type of an imported map."""

from dataclasses import dataclass, field

from boardgen.importers.keywords import Passage
from boardgen.importers.label_text import quote_label
from boardgen.model.edge_kinds import PASSABILITY_BY_KIND, Passability


@dataclass
class ImportedEdge:
    """An edge of the spec, merged from all the connectors between its two nodes."""

    start: str
    end: str
    length: int | None
    one_way: bool
    passage: Passage
    colors: dict[str, tuple[str, str] | None] = field(default_factory=dict)  # each color's arrow, as (from, to)

    @property
    def passability(self) -> Passability:
        return PASSABILITY_BY_KIND[self.passage.kind]

    def __str__(self) -> str:
        return format_edge_name(self.start, self.end)


def format_edge_name(start: str, end: str) -> str:
    return f"{quote_label(start)}–{quote_label(end)}"
