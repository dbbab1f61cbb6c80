"""Formats the rulebook's sentences as styled spans."""

from collections.abc import Iterable

from boardgen.graphics.paragraphs import format_spans
from boardgen.i18n.translation import _, translate_custom_text
from boardgen.model.map import Map
from boardgen.rulebook.writer import ListValue, NodeName, Sentence
from boardgen.typography.spans import Span


class SentenceFormatter:
    """Fills the placeholders of the rulebook's sentences, and returns spans."""

    def __init__(self, game_map: Map) -> None:
        self.map = game_map

    def format_node(self, name: str) -> list[Span]:
        """Return spans that identify the node `name` by its printed code and its label."""
        code = self.map.node_codes[name]
        label = self.map.nodes[name].label or name
        spans = [Span(code, True)]
        if code.isdecimal():  # a number alone could be mistaken for an edge length
            spans = format_spans(_("hex {number}") if self.map.hex_map else _("node {number}"), number=spans)
        if label != code:
            spans.append(Span(f" ({translate_custom_text(label)})"))
        return spans

    def format_sentences(self, sentences: Iterable[Sentence]) -> list[Span]:
        spans: list[Span] = []
        for template, values in sentences:
            if spans:
                spans.append(Span(" "))
            spans += format_spans(
                template, **{name: self._format_placeholder_value(value) for name, value in values.items()}
            )
        return spans

    def _format_placeholder_value(self, value: object) -> object:
        """Convert `value` to a type that `format_spans` accepts."""
        if isinstance(value, NodeName):
            return self.format_node(value.name)
        if not isinstance(value, ListValue):
            return value
        items = [format_spans("{item}", item=self._format_placeholder_value(item)) for item in value.items]
        if len(items) < 2:
            return items[0] if items else []
        leading_spans = [span for item in items[:-1] for span in (Span(", "), *item)][1:]
        template = _("{others} or {last}") if value.conjunction == "or" else _("{others} and {last}")
        return format_spans(template, others=leading_spans, last=items[-1])
