"""Formats a key's description and default for the manual, editors and the studio."""

import ast
import inspect
from functools import cache
from string import Template

from boardgen.diagnostics.errors import format_list
from boardgen.model import value_types as types
from boardgen.model.declarations import Key
from boardgen.model.print_settings import CARD_SIZES, MM_PER_UNIT, PAPER_SIZES


def format_default(key: Key) -> str:
    """Return the default of `key` as Markdown, or "" if it has none."""
    if key.default_text is not None:
        return key.default_text
    if key.default in (None, "", ()):
        return ""
    match key.value_type:
        case types.IntegerType():
            return f"{key.default * (100 if isinstance(key.value_type, types.PercentType) else 1):g}"
        case types.BooleanType():
            return f"`{str(key.default).lower()}`"
        case types.LengthType():
            return f"`{key.default:g}mm`"
        case types.FontSizeType():
            return f"`{key.default / MM_PER_UNIT['pt']:g}pt`"
        case types.CardSizeType() | types.PaperSizeType():
            return next(f"`{name}`" for name, size in (CARD_SIZES | PAPER_SIZES).items() if size == key.default)
        case types.ListType():
            return f"`{list(key.default)}`"
    return f"`{key.default}`"


def format_description(key: Key) -> str:
    """Return the description of `key` as Markdown."""
    text = _read_field_docstrings(key.model)[key.attribute] if key.model else key.description
    parameters = dict(vars(key.value_type))
    if isinstance(key.value_type, types.EnumType):
        parameters["options"] = format_list([f"`{option}`" for option in key.value_type.options], 20, "or")
    return Template(text).substitute(parameters)


def format_description_and_default(key: Key) -> str:
    """Return the description of `key`, followed by its default unless that is zero or false."""
    default = format_default(key) if key.default or key.default_text else ""
    return format_description(key) + (default and f" The default is {default}.")


@cache
def _read_field_docstrings(model: type) -> dict[str, str]:
    """Return the first string below each field of `model`. Python keeps these only in the source."""
    docstring_by_field = {}
    docstring = ""
    class_node = ast.parse(inspect.getsource(model)).body[0]
    for node in reversed(list(ast.iter_child_nodes(class_node))):
        match node:
            case ast.Expr(ast.Constant(str(text))):
                docstring = " ".join(text.split())
            case ast.AnnAssign(ast.Name(name)):
                docstring_by_field[name] = docstring
    return docstring_by_field
