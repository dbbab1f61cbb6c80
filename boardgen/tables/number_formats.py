"""Formats a number as a spreadsheet displays it, given the cell's number format code."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# The format codes that a workbook refers to by ID only.
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
}
_MAX_CODE_LENGTH = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISON_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_DIGIT_PLACEHOLDERS = ("0", "#", "?")  # only "0" pads with a zero
_HIGH_PRECISION_CONTEXT = Context(prec=1000, rounding=ROUND_HALF_UP)
type Tokens = list[str]


def format_general(value: float) -> str:
    """Format `value` in the General format, which applies to a cell with no format code."""
    return f"{round(value, 4):.15g}"


def format_number(value: float, format_code: str) -> str:
    sections: list[Tokens] = [[]]
    for token in _TOKEN.findall(format_code[:_MAX_CODE_LENGTH]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    tokens, needs_sign = _select_section(value, [section for section in sections if "@" not in section])
    text = " ".join(_format_section(abs(value), tokens).split())
    is_negative = needs_sign and value < 0 and re.search("[1-9]", text)
    return f"-{text}" if is_negative else text


def _select_section(value: float, sections: list[Tokens]) -> tuple[Tokens, bool]:
    """Return the positive, negative or zero section for `value`, and whether it needs a minus sign."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions):
            if not condition or _COMPARISON_OPERATORS[condition[1]](value, float(condition[2])):
                return section, "-" not in map(_format_literal, section)
    elif value < 0 and len(sections) > 1:
        return sections[1], False
    elif value == 0 and len(sections) > 2:
        return sections[2], False
    elif sections:
        return sections[0], True
    return ["General"], True


def _format_literal(token: str) -> str:
    if token.startswith("[$"):  # a currency symbol, then a dash and a locale ID
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    # The remaining tokens are quoted or escaped text, padding, and colors and fills, which print nothing.
    return {'"': token[1:-1], "\\": token[1:], "_": " "}.get(token[0], "")


def _format_section(value: float, tokens: Tokens) -> str:
    number = Decimal(f"{value:.15g}") * 100 ** tokens.count("%")
    if not any(token in _DIGIT_PLACEHOLDERS for token in tokens):
        return "".join(
            format_general(value) if token.lower() == "general" else _format_literal(token) for token in tokens
        )
    for index, token in enumerate(tokens):
        if token.lower() in ("e+", "e-"):
            return _format_scientific(number, tokens[:index], token, tokens[index + 1 :])
        if token == "/" and index and tokens[index - 1] in _DIGIT_PLACEHOLDERS:
            return _format_fraction(number, tokens[:index], tokens[index + 1 :])
    return _format_decimal(number, tokens)


def _format_decimal(number: Decimal, tokens: Tokens) -> str:
    # A comma between digit placeholders groups thousands, and each trailing comma divides by 1,000.
    placeholder_indexes = [index for index, token in enumerate(tokens) if token in _DIGIT_PLACEHOLDERS] or [0]
    is_grouped = "," in tokens[placeholder_indexes[0] : placeholder_indexes[-1]]
    end = placeholder_indexes[-1] + 1
    while tokens[end : end + 1] == [","]:
        number = number / 1000
        end = end + 1
    tokens = [token for index, token in enumerate(tokens) if token != "," or not placeholder_indexes[0] < index < end]
    point_index = tokens.index(".") if "." in tokens else len(tokens)
    integer_tokens = tokens[:point_index]
    decimal_tokens = tokens[point_index:]
    decimal_count = sum(token in _DIGIT_PLACEHOLDERS for token in decimal_tokens)
    rounded_number = number.quantize(Decimal(10) ** -decimal_count, context=_HIGH_PRECISION_CONTEXT)
    integer_digits, _, decimal_digits = f"{rounded_number:f}".partition(".")
    return _format_integer_part(integer_digits.lstrip("0"), integer_tokens, is_grouped) + _format_decimal_part(
        decimal_digits.rstrip("0"), decimal_tokens
    )


def _format_integer_part(digits: str, tokens: Tokens, is_grouped: bool) -> str:
    """Fill the placeholders in `tokens` from the right. The leftmost takes all remaining `digits`."""
    placeholder_indexes = [index for index, token in enumerate(tokens) if token in _DIGIT_PLACEHOLDERS]
    parts = ["" if token in _DIGIT_PLACEHOLDERS else _format_literal(token) for token in tokens]
    if not placeholder_indexes:
        return "".join(parts) + digits
    min_digits = next(
        (len(placeholder_indexes) - rank for rank, index in enumerate(placeholder_indexes) if tokens[index] == "0"), 0
    )
    digits = digits.zfill(min_digits)
    if is_grouped:
        digits = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)
    for index in reversed(placeholder_indexes[1:]):
        parts[index] = digits[-1:]
        digits = digits[:-1]
    parts[placeholder_indexes[0]] = digits
    return "".join(parts)


def _format_decimal_part(digits: str, tokens: Tokens) -> str:
    remaining_digits = iter(digits)
    parts = []
    for token in tokens:
        if token in _DIGIT_PLACEHOLDERS:
            padding = "0" if token == "0" else ""
            parts.append(next(remaining_digits, padding))
        else:
            parts.append(_format_literal(token))
    return "".join(parts)


def _format_scientific(number: Decimal, mantissa_tokens: Tokens, exponent_marker: str, exponent_tokens: Tokens) -> str:
    decimal_count = (
        sum(token in _DIGIT_PLACEHOLDERS for token in mantissa_tokens[mantissa_tokens.index(".") :])
        if "." in mantissa_tokens
        else 0
    )
    exponent = Context(prec=decimal_count + 1, rounding=ROUND_HALF_UP).plus(number).adjusted() if number else 0
    sign = "-" if exponent < 0 else exponent_marker[1].strip("-")
    mantissa = _format_decimal(number.scaleb(-exponent), mantissa_tokens)
    return f"{mantissa}{exponent_marker[0]}{sign}{_format_decimal(Decimal(abs(exponent)), exponent_tokens)}"


def _format_fraction(number: Decimal, leading_tokens: Tokens, trailing_tokens: Tokens) -> str:
    denominator_pattern = ""
    while trailing_tokens and (trailing_tokens[0] in _DIGIT_PLACEHOLDERS or trailing_tokens[0].isdecimal()):
        denominator_pattern = denominator_pattern + trailing_tokens[0]
        trailing_tokens = trailing_tokens[1:]
    while leading_tokens and leading_tokens[-1] in _DIGIT_PLACEHOLDERS:
        leading_tokens = leading_tokens[:-1]
    if denominator_pattern.isdecimal() and int(denominator_pattern):
        denominator = int(denominator_pattern)
        numerator = round(number * denominator)
    else:
        nearest_fraction = Fraction(number).limit_denominator(max(1, 10 ** len(denominator_pattern) - 1))
        numerator, denominator = nearest_fraction.as_integer_ratio()
    suffix = "".join(map(_format_literal, trailing_tokens))
    if not any(token in _DIGIT_PLACEHOLDERS for token in leading_tokens):
        return f"{''.join(map(_format_literal, leading_tokens))}{numerator}/{denominator}{suffix}"
    integer_part, remainder = divmod(numerator, denominator)
    if not remainder:
        return _format_integer_part(str(integer_part), leading_tokens, False).rstrip() + suffix
    return f"{_format_integer_part(str(integer_part or ''), leading_tokens, False)}{remainder}/{denominator}{suffix}"
