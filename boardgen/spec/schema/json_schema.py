"""Exports the key declarations as a JSON Schema for editors. The readers validate much more."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL import ImageColor

from boardgen.model import value_types as types
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.declarations import Section, remove_links
from boardgen.model.print_settings import CARD_SIZES, PAPER_SIZES
from boardgen.spec.schema import keys
from boardgen.spec.schema.descriptions import format_description_and_default

type JsonSchema = dict[str, Any]
_SIZE_PATTERN = r".*\d.*[xX×*].*\d.*"
SCHEMA_FILE_NAME = "boardgen.schema.json"
SCHEMA_MODELINE = f"# yaml-language-server: $schema=./{SCHEMA_FILE_NAME}"


def build_schema_json() -> str:
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "boardgen spec",
        **to_json_schema(keys.TOP_LEVEL),
        "type": "object",  # a section may be empty, but the spec may not
        # The color pattern lists every CSS name, so it is defined only once.
        "definitions": {"ink": _build_name_schema("#([0-9a-fA-F]{3}){1,2}", ImageColor.colormap, PATROL_COLORS)},
    }
    return json.dumps(schema, indent=1)


def build_schema_file_if_missing(directory: Path) -> dict[str, bytes]:
    """Return the schema file's contents by name, or an empty dict if `directory` already has it."""
    if os.path.lexists(directory / SCHEMA_FILE_NAME):
        return {}
    return {SCHEMA_FILE_NAME: f"{build_schema_json()}\n".encode()}


def to_json_schema(value_type: types.ValueType) -> JsonSchema:
    schema: JsonSchema
    match value_type:
        case types.IntegerType(minimum, maximum):
            return {"type": "integer", "minimum": minimum, "maximum": maximum}
        case types.PositiveNumberType():
            return {"type": "number", "exclusiveMinimum": 0}
        case types.BooleanType():
            return {"enum": [True, False, "yes", "no", "true", "false"]}
        case types.EnumType(options, is_numeric):
            return {"enum": list(map(int, options) if is_numeric else options)}
        case types.TextType():
            # boardgen reads 10 and true as text, but an editor sees a number and a boolean.
            return {"type": ["string", "number", "boolean"]}
        case types.SentencesType():
            text = types.TextType()
            return to_json_schema(types.UnionType(text, types.ListType(types.UnionType(text, types.MappingType(text)))))
        case types.NameListType():
            return to_json_schema(types.ListType(types.TextType()))
        case types.PointType(is_nullable):
            schema = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
            return {"anyOf": [schema, {"type": "null"}]} if is_nullable else schema
        case types.ColorType():
            return {"allOf": [{"$ref": "#/definitions/ink"}]}
        case types.LengthType():
            return {"type": ["string", "number"], "pattern": r"\d", "examples": ["3mm", "0.125in"]}
        case types.FontSizeType():
            return {"type": ["string", "number"], "pattern": r"\d", "examples": ["9pt"]}
        case types.CardSizeType():
            return _build_name_schema(_SIZE_PATTERN, CARD_SIZES, CARD_SIZES)
        case types.PaperSizeType():
            return _build_name_schema(_SIZE_PATTERN, [*PAPER_SIZES, "usletter", "uslegal"], PAPER_SIZES)
        case types.NullType():
            return {"type": "null"}
        case types.ListType(item_type, min_items, max_items):
            schema = {"type": "array", "items": to_json_schema(item_type), "minItems": min_items}
            return schema if max_items is None else schema | {"maxItems": max_items}
        case types.TupleType(item_types, min_items):
            items = list(map(to_json_schema, item_types))
            return {"type": "array", "items": items, "minItems": min_items, "maxItems": len(items)}
        case types.UnionType():
            return {"anyOf": list(map(to_json_schema, value_type.options))}
        case types.MappingType(item_type, overrides):
            schema = {"type": ["object", "null"], "additionalProperties": to_json_schema(item_type)}
            properties = {name: to_json_schema(override) for name, override in overrides.items()}
            return schema | {"properties": properties} if properties else schema
        case Section():
            return _build_section_schema(value_type)
    raise TypeError(f"value_type {type(value_type).__name__} has no JSON Schema")


def _build_section_schema(section: Section) -> JsonSchema:
    properties = {
        key.name: {"description": remove_links(format_description_and_default(key)), **to_json_schema(key.value_type)}
        for key in section.keys
    }
    schema: JsonSchema = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    required_names = [key.name for key in section.keys if key.required]
    return schema | {"type": "object", "required": required_names} if required_names else schema


def _build_name_schema(pattern: str, names: Iterable[str], examples: Iterable[str]) -> JsonSchema:
    spellings = "|".join(map(_make_case_insensitive_pattern, names))
    return {
        "type": "string",
        "pattern": f"^({pattern}|{spellings})$",
        "patternErrorMessage": "boardgen does not know this name",
        "examples": list(examples),
    }


def _make_case_insensitive_pattern(name: str) -> str:
    """Return a regex for `name` in any case and spacing, since JSON Schema patterns have no flags."""
    letters = name.replace("-", "")
    return "[ _-]?".join(f"[{letter}{letter.upper()}]" for letter in letters)
