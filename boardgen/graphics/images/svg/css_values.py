"""Rewrites CSS variables and colors in the older syntax that resvg supports; others render as black."""

from collections.abc import Iterator, Mapping, Sequence

import tinycss2
from tinycss2.ast import FunctionBlock, IdentToken, Node

COLOR_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
_COLOR_FUNCTIONS = {
    *("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"),
    *("color", "color-mix", "contrast-color", "device-cmyk"),
}
_KEYWORDS = {"currentcolor": "currentColor", "rebeccapurple": "#663399"}
_MAX_VALUE_CHARS = 10_000  # variables that hold other variables can double in length at each step


class UndefinedVariableError(Exception):
    """A `var()` has no value and no fallback, which makes its declaration invalid."""


def normalize_value(name: str, value: str, variables: Mapping[str, str]) -> str:
    """Return `value`, of the property `name`, with `var()`, `light-dark()` and colors resolved.

    Raises ValueError for an invalid color, and UndefinedVariableError for an undefined `var()`.
    """
    if "var(" in value.lower():
        value = substitute_variables(value, variables)
    if name in (*COLOR_PROPERTIES, "filter") and ("(" in value or value.lower() in _KEYWORDS):
        value = "".join(map(_normalize_colors, tinycss2.parse_component_value_list(value)))
    return value.strip()


def substitute_variables(value: str, variables: Mapping[str, str], ancestors: tuple[str, ...] = ()) -> str:
    """Replace each `var()`. `ancestors` names the variables that are being expanded, to detect a cycle."""

    def iter_parts(tokens: Sequence[Node]) -> Iterator[str]:
        for token in tokens:
            if not isinstance(token, FunctionBlock):
                yield token.serialize()
            elif token.lower_name == "var":
                yield expand_variable(*_split_first_argument(token))
            else:
                yield f"{token.name}({''.join(iter_parts(token.arguments))})"

    def expand_variable(variable: str, fallback: str | None) -> str:
        text = fallback if variable in ancestors else variables.get(variable, fallback)
        if text is None:
            raise UndefinedVariableError(variable)
        return substitute_variables(text, variables, (*ancestors, variable))

    result = "".join(iter_parts(tinycss2.parse_component_value_list(value)))
    if len(result) > _MAX_VALUE_CHARS:
        raise ValueError(f"has a CSS variable of over {_MAX_VALUE_CHARS:,} characters")
    return result


def _split_first_argument(function: FunctionBlock) -> tuple[str, str | None]:
    """Return the first argument, and all after the first comma if there is one."""
    tokens = function.arguments
    comma_index = next((index for index, token in enumerate(tokens) if token == ","), len(tokens))
    rest = tinycss2.serialize(tokens[comma_index + 1 :]).strip() if comma_index < len(tokens) else None
    return tinycss2.serialize(tokens[:comma_index]).strip(), rest


def _normalize_colors(token: Node) -> str:
    text: str = token.serialize()
    if isinstance(token, IdentToken):
        return _KEYWORDS.get(token.lower_value, text)
    if not isinstance(token, FunctionBlock):
        return text
    if token.lower_name == "icc-color":  # it follows an sRGB colour, which browsers use
        return ""
    if token.lower_name == "light-dark":  # paper counts as the light scheme
        return normalize_value("color", _split_first_argument(token)[0], {})
    if token.lower_name not in _COLOR_FUNCTIONS:
        return f"{token.name}({''.join(map(_normalize_colors, token.arguments))})"
    if token.lower_name in ("rgb", "rgba") and "," in token.arguments:
        return text
    from coloraide import Color  # slow to import, and few files need it

    try:
        color = Color(text)
    except ValueError:
        raise ValueError(f"has the colour {text[:60]}, which cannot be computed; write it in hex") from None
    return color.convert("srgb").to_string(hex=True, fit="clip")
