"""Formats the values of findings, and expands the templates of their sentences.

A template has the syntax of `str.format`, with these additional format specifications:

    {rounds:#round}      a count and its noun, with an irregular plural after a slash
    {nodes:or 8}         a list joined by "and" or "or", optionally abbreviated after that many items
    {flag:?this|that}    one of two templates, chosen by the value's truth; the second is optional
    {rate:percent}       one of the formatters in `_FORMATTERS`
"""

from collections.abc import Callable, Iterable, Mapping
from string import Formatter
from typing import Any, Self

from boardgen.diagnostics.errors import format_count, format_list
from boardgen.model.game import Game
from boardgen.solver.explanations import format_node_name


class LabeledNode(str):
    """A node's name, which a template prints with the node's label."""

    display_name: str

    def __new__(cls, name: str, game: Game) -> Self:
        node = super().__new__(cls, name)
        node.display_name = format_node_name(game.mission, name)
        return node

    def __format__(self, format_spec: str) -> str:
        return self.display_name


def label_nodes(game: Game, nodes: Iterable[str]) -> list[LabeledNode]:
    return [LabeledNode(node, game) for node in nodes]


def format_percent(fraction: float) -> str:
    """Format `fraction` as a percentage, without rounding to exactly 0% or 100%."""
    is_near_bound = 0 < fraction < 0.01 or 0.99 < fraction < 1
    return f"{min(max(fraction, 0.001), 0.999):.1%}" if is_near_bound else f"{fraction:.0%}"


def format_percent_range(low: float, high: float, separator: str) -> str:
    """Format a range. A bound within 0.001 of 0 or 1 is rounded outward, so the range stays valid."""
    low_text = format_percent(0 if low < 0.001 else low).removesuffix("%")
    return low_text + separator + format_percent(1 if high > 0.999 else high)


def _capitalize_first(text: str) -> str:
    return text[0].upper() + text[1:]


def format_sentence(text: str) -> str:
    return f"{_capitalize_first(text)}."


_FORMATTERS: dict[str, Callable[[Any], str]] = {
    "percent": format_percent,
    "capitalized": lambda value: _capitalize_first(format(value)),
    "spaced": " ".join,
    "pairs": lambda pairs: "; ".join(f"{first} and {second}" for first, second in pairs),
}


def expand_template(template: str, values: Mapping[str, Any]) -> str:
    return "".join(
        literal + (_format_field(values[name], format_spec or "", values) if name else "")
        for literal, name, format_spec, _ in Formatter().parse(template)
    )


def _format_field(value: Any, format_spec: str, values: Mapping[str, Any]) -> str:
    if format_spec.startswith("?"):
        if_true, _, if_false = format_spec[1:].partition("|")
        return expand_template(if_true if value else if_false, values)
    if format_spec.startswith("#"):
        return format_count(value, *expand_template(format_spec[1:], values).split("/"))
    conjunction, _, max_items = format_spec.partition(" ")
    if conjunction in ("and", "or"):
        return format_list(list(map(format, value)), int(max_items or len(value)), conjunction)
    return _FORMATTERS[format_spec](value) if format_spec in _FORMATTERS else format(value, format_spec)
