"""Conversion of dataclasses to JSON values and back, directed by their type annotations."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import NoneType
from typing import Any, TypeAliasType, Union, get_args, get_origin


def encode_value(value: Any) -> object:
    """Convert a dataclass, a mapping or a frozenset for the `default` parameter of `json.dumps`."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return sorted(value) if isinstance(value, frozenset) else dict(value)


def decode_value(value_type: Any, data: Any) -> Any:
    """Return the instance of `value_type` that the JSON value `data` represents."""
    if isinstance(value_type, TypeAliasType):
        return decode_value(value_type.__value__, data)
    origin, arguments = get_origin(value_type), get_args(value_type)
    if origin is Union:
        return decode_value(next(member for member in arguments if _is_matching_member(member, data)), data)
    if origin is Mapping:
        key_type, item_type = arguments
        return {key_type(key): decode_value(item_type, item) for key, item in data.items()}
    if origin is frozenset or ... in arguments:
        return origin(decode_value(arguments[0], item) for item in data)
    if origin is tuple:
        return tuple(map(decode_value, arguments, data, strict=True))
    if isinstance(value_type, type) and is_dataclass(value_type):
        return value_type(*(decode_value(field.type, data[field.name]) for field in fields(value_type)))
    return data


def _is_matching_member(member: Any, data: Any) -> bool:
    """Return whether `data` represents the union member `member`. Dataclasses differ in their field names."""
    if data is None or member is NoneType:
        return data is None and member is NoneType
    return not is_dataclass(member) or data.keys() == {field.name for field in fields(member)}
