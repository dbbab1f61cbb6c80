"""Converts the labels of a diagram's edges to lengths, which are integers from 1 to 99."""

from collections.abc import Mapping, Sequence
from statistics import median

from boardgen.diagnostics import limits
from boardgen.importers.diagram import ImportLog
from boardgen.importers.keywords import has_length
from boardgen.importers.label_text import normalize_whitespace, quote_label
from boardgen.importers.quantities import Quantity, parse_quantity

_MAX_SINGLE_DIGIT = 9
# The permitted relative rounding errors of a length.
_LOOSE_TOLERANCE = 0.201
_TIGHT_TOLERANCE = 0.1
_LENGTH_KEYS = ("length", "distance", "weight", "cost", "value", "label", "edge label")
_SECONDS_PER_UNIT = {"s": 1.0, "min": 60.0, "minute": 60.0, "minutes": 60.0, "h": 3600.0}
_METERS_PER_UNIT = {"mm": 0.001, "cm": 0.01, "km": 1000.0, "ft": 0.3048, "feet": 0.3048}
_METERS_PER_UNIT |= dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1.0)
_METERS_PER_UNIT |= dict.fromkeys(("yd", "yard", "yards"), 0.9144) | dict.fromkeys(("mi", "mile", "miles"), 1609.344)


def compute_edge_lengths(edges: Sequence[tuple[str, tuple[str, ...]]], log: ImportLog) -> list[int | None]:
    """Return an integer length, or None, for each (name, label texts) pair in `edges`."""
    quantities = []
    ignored_labels = []
    for name, texts in edges:
        label_quantities = [parse_quantity(text) for text in texts]
        first_quantity = next(filter(None, label_quantities), None)
        quantities.append(first_quantity)
        ignored_labels += [
            f"{quote_label(text)} on {name}"
            for text, quantity in zip(texts, label_quantities)
            if normalize_whitespace(text)
            and not (quantity and first_quantity and quantity.value == first_quantity.value)
        ]
    log.warn_about(
        "left out edge labels",
        ignored_labels,
        "a label can hold a length, a kind (door, stairs, vent or window) and a lock, like `3, locked: key`",
    )
    values = _convert_to_common_unit(quantities)
    scale = _choose_scale([value for value in values if value])
    lengths = [None if value is None else _round_length(value * scale) for value in values]
    is_scaled = scale != 1 or values != [quantity and quantity.value for quantity in quantities]
    if is_scaled:
        _, text, length = max(
            (value, quantity.text, length) for value, quantity, length in zip(values, quantities, lengths) if quantity
        )
        log.warn(f"scaled all lengths to whole numbers from 1 to 99, in proportion: {text} is now {length}")
    change_descriptions = []
    for (name, _), quantity, value, length in zip(edges, quantities, values, lengths):
        if not quantity or value is None:
            continue
        if is_scaled and _is_representable(value * scale):
            continue  # already reported by the scaling warning
        if is_scaled or quantity.unit or value != length:
            change_descriptions.append(f"{quote_label(quantity.text)} to {length} on {name}")
    log.warn_about(
        "changed lengths", change_descriptions, f"a length is a whole number from 1 to {limits.LENGTH}, with no unit"
    )
    return lengths


def _convert_to_common_unit(quantities: list[Quantity | None]) -> list[float | None]:
    """Return the values of `quantities`, converted only if their units differ, as in 1 km and 400 m."""
    units = {quantity.unit.lower() for quantity in quantities if quantity}
    for factor_by_unit in (_METERS_PER_UNIT, _SECONDS_PER_UNIT):
        if len(units) > 1 and units <= factor_by_unit.keys():
            return [
                quantity.value * factor_by_unit[quantity.unit.lower()] if quantity else None for quantity in quantities
            ]
    return [quantity.value if quantity else None for quantity in quantities]


def _round_length(value: float) -> int:
    return max(1, int(min(limits.LENGTH, value + 0.5)))


def _is_representable(value: float) -> bool:
    return abs(_round_length(value) - value) <= _LOOSE_TOLERANCE * value


def _preserves_ratios(values: set[float], scale: float, tolerance: float) -> bool:
    """Return whether scaling and rounding change every ratio of two `values` by at most `tolerance`."""
    factors = [_round_length(value * scale) / value for value in values]
    return max(factors) <= (1 + tolerance) * min(factors)


def _choose_scale(values: list[float]) -> float:
    """Return the scale factor that gives the smallest integers proportional to `values`."""
    distinct_values = set(values)
    is_in_range = all(map(_is_representable, distinct_values)) and max(distinct_values, default=0) <= limits.LENGTH
    if len(values) < 2 or (is_in_range and _preserves_ratios(distinct_values, 1, _LOOSE_TOLERANCE)):
        return 1
    for max_length in range(1, limits.LENGTH + 1):
        scale = max_length / max(distinct_values)
        # Accept a larger error at the last scale that keeps every length to one digit.
        tolerance = _LOOSE_TOLERANCE if max_length == _MAX_SINGLE_DIGIT else _TIGHT_TOLERANCE
        if _preserves_ratios(distinct_values, scale, tolerance):
            return scale
    # The values span more than 1 to 99, so choose the scale that clamps the fewest.
    return max(
        (1, limits.LENGTH / max(distinct_values), 2 / median(values), 1 / min(distinct_values)),
        key=lambda scale: sum(_is_representable(value * scale) for value in values),
    )


def select_length_keys(edges: Sequence[Mapping[str, str]]) -> list[str]:
    """Return the attribute names of `edges` that may hold a length, in order of priority."""
    # Gephi and igraph give every edge a weight of 1, which is ignored if another key has a length.
    constant_keys = [key for key in ("weight", "value") if len({edge.get(key) for edge in edges}) == 1]
    informative_keys = [key for key in _LENGTH_KEYS if key not in constant_keys]
    for edge in edges:
        if any(has_length(edge[key]) for key in informative_keys if key in edge):
            return informative_keys
    return list(_LENGTH_KEYS)
