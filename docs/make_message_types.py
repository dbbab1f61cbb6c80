"""Generates the TypeScript declarations of the JSON that Python sends to the browser, from its TypedDicts."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType
from typing import Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints, is_typeddict

from boardgen.report.page import messages as report_messages
from boardgen.studio import messages as studio_messages

ROOT = Path(__file__).parents[1]
MODULES_BY_PATH = {
    ROOT / "boardgen/report/page/board-types.d.ts": report_messages,
    ROOT / "boardgen/studio/web/api-types.d.ts": studio_messages,
}
MODULE_NAMES = {module.__name__ for module in MODULES_BY_PATH.values()}
SCALAR_TYPES = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def format_type(annotation):
    """Return the TypeScript type for `annotation`. An alias from outside the message modules is expanded."""
    if is_typeddict(annotation):
        return annotation.__name__
    if isinstance(annotation, TypeAliasType):
        return annotation.__name__ if annotation.__module__ in MODULE_NAMES else format_type(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    types = list(map(format_type, arguments))
    if origin is Union:
        return " | ".join(types)
    if origin is tuple:
        return f"[{', '.join(types)}]"
    if origin is Mapping:
        return f"Record<{', '.join(types)}>"
    if origin is Sequence:
        return f"({types[0]})[]" if " | " in types[0] else f"{types[0]}[]"
    return SCALAR_TYPES[annotation]


def format_interface(message_type):
    bases = [base for base in message_type.__orig_bases__ if is_typeddict(base)]
    inherited_keys = {key for base in bases for key in get_type_hints(base)}
    extends_clause = f" extends {', '.join(map(format_type, bases))}" if bases else ""
    fields = [
        f"  {key}{'?' if key in message_type.__optional_keys__ else ''}: {format_type(annotation)};\n"
        for key, annotation in get_type_hints(message_type).items()
        if key not in inherited_keys
    ]
    return f"interface {message_type.__name__}{extends_clause} {{\n{''.join(fields)}}}\n"


def format_declarations(module):
    blocks = [f"// biome-ignore-all format: docs/make_message_types.py generates this from {module.__name__}.\n"]
    for name, value in vars(module).items():
        if getattr(value, "__module__", None) == module.__name__:
            is_alias = isinstance(value, TypeAliasType)
            blocks.append(f"type {name} = {format_type(value.__value__)};\n" if is_alias else format_interface(value))
    return "\n".join(blocks)


if __name__ == "__main__":
    for path, module in MODULES_BY_PATH.items():
        path.write_text(format_declarations(module), "utf-8", newline="\n")
